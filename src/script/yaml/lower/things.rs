//! Declares objects, the furniture that holds them, and the invisible objects that are only flags,
//! and lowers giving, removing and testing them.

use super::conditions::{alternatives, not_allowed};
use super::grammar::Articles;
use super::verbs::typable;
use super::{Lowering, any, compare, compiler_rule, first_of, get, set, when};
use crate::diagnostic::{Diagnostic, tr};
use crate::game::{
    self, Effect, Entity, Expr, Language, Name, ObjectId, Operator, Phrase, RoomId, Statuses,
    Target, Thing, Trigger, VariableId, Verb, VerbPhrase, words,
};
use crate::script::yaml::scalar::Scalar;
use crate::script::yaml::syntax::{Object, Place, Prose, Step};
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Things<'a> {
    /// The objects, by their name's key, as `flags` are too.
    objects: BTreeMap<String, DeclaredObject<'a>>,
    flags: BTreeMap<String, (VariableId, &'a Scalar)>,
}

struct DeclaredObject<'a> {
    id: ObjectId,
    name: &'a Scalar,
    /// How many portable things are this object.
    copies: usize,
    /// The object's distinct descriptions. If there are several, the one shown is the one that the
    /// player got it with.
    descriptions: Vec<&'a Prose>,
    synonyms: Vec<&'a Scalar>,
    article: Option<&'a Scalar>,
}

impl<'a> Things<'a> {
    pub fn find(&self, name: &Scalar) -> Option<ObjectId> {
        self.objects.get(&name.key()).map(|known| known.id)
    }

    /// Like `find`, but also accepts synonyms and ignores articles, as in a typed command.
    pub fn find_typed(&self, words: &Scalar, language: Language) -> Option<ObjectId> {
        let key = |words: &Scalar| words::key(&typable(words.text()), language);
        let typed = key(words);
        let is_meant = |it: &&DeclaredObject| {
            it.synonyms
                .iter()
                .chain([&it.name])
                .any(|it| key(it) == typed)
        };
        (self.find(words)).or_else(|| self.objects.values().find(is_meant).map(|it| it.id))
    }

    pub fn flag(&self, name: &Scalar) -> Option<VariableId> {
        self.flags.get(&name.key()).map(|&(variable, _)| variable)
    }

    pub fn carried(&self, name: &Scalar) -> Option<Expr> {
        let known = self.objects.get(&name.key()).filter(|it| it.copies > 0);
        known.map(|known| Expr::Carried(known.id))
    }

    /// The test that the player carries this object, or `None` if it has only one copy, which then
    /// cannot also lie in a room.
    pub fn other_carried(&self, name: &Scalar) -> Option<Expr> {
        let known = self.objects.get(&name.key()).filter(|it| it.copies > 1);
        known.map(|known| Expr::Carried(known.id))
    }

    pub fn synonyms(&self, name: &Scalar) -> impl Iterator<Item = &Scalar> {
        let known = self.objects.get(&name.key());
        known.into_iter().flat_map(|it| it.synonyms.iter().copied())
    }

    pub fn unknown(&self, name: &Scalar) -> Diagnostic {
        let message = tr!(
            "the player can never have `{name}`: no room holds it, and no effect gives it",
            "le joueur ne peut jamais avoir `{name}` : aucune salle ne le contient, aucun effet ne le donne"
        );
        let portable = self.objects.values().filter(|it| it.copies > 0);
        let names = (portable.map(|it| it.name)).chain(self.flags.values().map(|it| it.1));
        let fault = Diagnostic::warning("never-obtained", message).at(&name.span());
        fault.suggest(name.text(), names.map(Scalar::text))
    }
}

impl<'a> Lowering<'a> {
    pub fn declare_things(&mut self) {
        for (id, room) in self.rooms() {
            for object in &room.objects {
                self.declare_object(id, object);
            }
        }
        for step in self.document.steps() {
            match step {
                Step::Give(name, description) => self.declare_thing(None, name, Some(description)),
                Step::Flag(name) => self.declare_flag(name),
                _ => {}
            }
        }
        (self.game.things).sort_by_key(|it| (it.home.is_none(), it.home, it.object));
        self.name_objects();
    }

    fn declare_object(&mut self, room: RoomId, object: &'a Object) {
        let (name, description) = (&object.name, Some(&object.description));
        match &object.place {
            Place::Furniture(furniture) => {
                self.declare_thing(Some(room), name, description);
                self.declare_thing(Some(room), furniture, None);
            }
            Place::Inventory => self.declare_thing(None, name, description),
            Place::Invisible => self.declare_flag(name),
            Place::Confiscated => {}
        }
        if let Some(known) = self.things.objects.get_mut(&name.key()) {
            known.synonyms.extend(&object.synonyms);
            known.article = known.article.or(object.article.as_ref());
        }
    }

    fn declare_flag(&mut self, name: &'a Scalar) {
        if self.things.flag(name).is_none() {
            let variable = self.hidden(&format!("flag {}", name.key()));
            self.things.flags.insert(name.key(), (variable, name));
            let written = Name::written(name.text(), name.span());
            self.game.names.define(Entity::Flag(variable), written);
        }
    }

    /// Declares a thing. `description` is `None` for furniture, which cannot be taken.
    fn declare_thing(
        &mut self,
        home: Option<RoomId>,
        name: &'a Scalar,
        description: Option<&'a Prose>,
    ) {
        let (count, span) = (self.things.objects.len(), name.whole_span());
        let kind = || tr!("objects, with the furniture", "objets, meubles compris");
        if self.things.find(name).is_none() && !self.fits(count, u8::MAX.into(), kind, span) {
            return;
        }
        let known = self
            .things
            .objects
            .entry(name.key())
            .or_insert_with(|| DeclaredObject {
                id: ObjectId(count as u8 + 1),
                name,
                copies: 0,
                descriptions: Vec::new(),
                synonyms: Vec::new(),
                article: None,
            });
        let is_new = |it: &&Prose| !it.is_empty() && rank_of(it, &known.descriptions).is_none();
        known.descriptions.extend(description.filter(is_new));

        let things = &mut self.game.things;
        let same = things
            .iter()
            .position(|it| (it.home, it.object) == (home, known.id));
        let index = same.unwrap_or(things.len());
        things.extend(same.is_none().then(|| Thing {
            home,
            object: known.id,
            portable: false,
            hidden: false,
            statuses: Statuses::default(),
            span: name.span(),
        }));
        if description.is_some() && !std::mem::replace(&mut things[index].portable, true) {
            known.copies += 1;
        }
    }

    fn name_objects(&mut self) {
        let objects = std::mem::take(&mut self.things.objects);
        let articles = Articles::new(self.nowhere().source().text(), self.game.language);
        for known in objects.values() {
            let name = self.wording(known.name);
            let written = Name::written(&name.text, name.span.clone());
            self.game.names.define(Entity::Object(known.id), written);
            let object = game::Object {
                grammar: articles.grammar(&name.text, known.article, self.report),
                name,
                synonyms: known.synonyms.iter().map(|it| self.wording(it)).collect(),
                description: None,
            };
            self.game.objects.insert(known.id, object);
        }
        self.things.objects = objects;
    }

    pub fn wording(&mut self, name: &Scalar) -> Phrase {
        Phrase {
            text: self.printable(name).replace(['_', '\n'], " "),
            span: name.span(),
        }
    }

    /// Records that the script mentions an object or a flag here.
    pub fn note_use(&mut self, name: &Scalar) {
        let object = self.things.find(name).map(Entity::Object);
        for entity in object
            .into_iter()
            .chain(self.things.flag(name).map(Entity::Flag))
        {
            self.game.names.add_use(entity, &name.span());
        }
    }

    /// The test that the player has the object or the flag of this name.
    pub fn possession(&mut self, name: &Scalar) -> Expr {
        self.note_use(name);
        let tests = [self.things.carried(name), self.things.flag(name).map(get)];
        if tests == [None, None] {
            let mut fault = self.things.unknown(name);
            if name.text() == "or" {
                fault = not_allowed(name, alternatives());
            } else if self.names.numbers.contains_key(&name.key()) {
                fault = fault.hint(tr!(
                    "to test the variable, write `v_{name}_v > 0`",
                    "pour tester la variable, écrivez `v_{name}_v > 0`"
                ));
            }
            self.report.push(fault);
        }
        any(tests.into_iter().flatten())
    }

    pub fn give(&mut self, name: &Scalar, description: &Prose) -> Vec<Effect> {
        self.note_use(name);
        let give = self.things.find(name).map(Effect::Give);
        give.into_iter()
            .chain(self.note_description(name, description))
            .collect()
    }

    pub fn note_description(&mut self, name: &Scalar, description: &Prose) -> Option<Effect> {
        let descriptions = &self.things.objects.get(&name.key())?.descriptions;
        let rank = rank_of(description, descriptions).filter(|_| descriptions.len() > 1)?;
        Some(set(self.description_variable(name), rank as i16))
    }

    fn description_variable(&mut self, name: &Scalar) -> VariableId {
        self.hidden(&format!("description {}", name.key()))
    }

    pub fn remove(&mut self, name: &Scalar) -> Vec<Effect> {
        self.note_use(name);
        let mut effects = Vec::from_iter(self.things.flag(name).map(|flag| set(flag, 0)));
        let known = self
            .things
            .objects
            .get(&name.key())
            .filter(|it| it.copies > 0);
        match known.map(|known| (known.id, known.copies)) {
            Some((id, copies)) if self.may_copy(copies - 1, name.whole_span()) => {
                let vanish = Effect::Vanish(Target::Object(id));
                effects.extend(vec![when(Expr::Carried(id), vec![vanish]); copies]);
            }
            None if effects.is_empty() => self.report.push(self.things.unknown(name)),
            _ => {}
        }
        effects
    }

    /// Adds the global rules for examining and dropping portable objects.
    pub fn things_everywhere(&mut self) {
        let portable = self.things.objects.values().filter(|it| it.copies > 0);
        let portable = Vec::from_iter(portable.map(|it| (it.id, it.name, it.descriptions.clone())));
        for (id, name, descriptions) in portable {
            let span = name.whole_span();
            let vanish = vec![Effect::Vanish(Target::First)];
            self.add(compiler_rule(
                Trigger::Command(VerbPhrase::with_object(Verb::Drop, id)),
                None,
                vanish,
                span,
            ));

            let mut branches = Vec::new();
            for (rank, description) in (0..).zip(&descriptions) {
                let is_it = (descriptions.len() > 1)
                    .then(|| compare(self.description_variable(name), Operator::Equal, rank));
                branches.push((is_it, self.prose(description)));
            }
            match (first_of(branches), self.game.objects.get_mut(&id)) {
                (effects, _) if effects.is_empty() => {}
                (effects, Some(object)) if let [Effect::Print(text)] = effects[..] => {
                    object.description = Some(text);
                }
                (effects, _) => {
                    self.add(compiler_rule(
                        Trigger::Command(VerbPhrase::with_object(Verb::Examine, id)),
                        None,
                        effects,
                        span,
                    ));
                }
            }
        }
    }
}

/// The index of the first of `known` that has the same texts as `prose`.
pub fn rank_of(prose: &Prose, known: &[&Prose]) -> Option<usize> {
    fn texts(prose: &Prose) -> impl Iterator<Item = &str> {
        prose.iter().map(|(_, text)| text.text())
    }
    known.iter().position(|other| texts(other).eq(texts(prose)))
}
