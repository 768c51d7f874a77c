//! Lowers the objects of one room: those given or removed on entry, taking the others, and
//! examining the furniture that holds them.

use super::conditions::tokens;
use super::things::rank_of;
use super::verbs::Basic;
use super::{Lowering, all, any, compiler_rule, get, not, set, when};
use crate::game::{Effect, Expr, ObjectId, Rule, Trigger, Verb, VerbPhrase};
use crate::script::yaml::scalar::Scalar;
use crate::script::yaml::syntax::{Object, Place, Prose, Room};
use std::collections::BTreeMap;

impl Lowering<'_> {
    pub fn objects_on_entry(&mut self, room: &Room) -> Vec<Effect> {
        let mut effects = Vec::new();
        for object in &room.objects {
            let name = &object.name;
            match object.place {
                Place::Furniture(_) => {}
                Place::Invisible => {
                    let flag = self.things.flag(name);
                    let given = Vec::from_iter(flag.map(|flag| set(flag, 1)));
                    effects.extend(self.receive(object, flag.map(get), given));
                }
                Place::Inventory => {
                    let given = self.give(name, &object.description);
                    effects.extend(self.receive(object, self.things.carried(name), given));
                }
                Place::Confiscated => {
                    let taken = [self.remove(name), self.prose(&object.remove_text)].concat();
                    effects.push(when(self.possession(name), taken));
                }
            }
        }
        effects
    }

    /// Adds an object's `pickup_text` after the effects that give it, unless the player already had
    /// it.
    fn receive(
        &mut self,
        object: &Object,
        had_it: Option<Expr>,
        given: Vec<Effect>,
    ) -> Vec<Effect> {
        let text = self.prose(&object.pickup_text);
        match had_it.filter(|_| !text.is_empty()) {
            Some(had_it) => vec![Effect::If(had_it, given.clone(), [given, text].concat())],
            None => given,
        }
    }

    pub fn room_objects(&mut self, room: &Room) {
        let mut furniture: BTreeMap<ObjectId, Vec<&Object>> = BTreeMap::new();
        let mut seen = Vec::new();
        for object in &room.objects {
            let holder = match &object.place {
                Place::Furniture(holder) => self.things.find(holder).map(|id| (id, holder)),
                _ => None,
            };
            let Some(id) = self.things.find(&object.name) else {
                continue;
            };
            if let Some((holder, name)) = holder.filter(|_| !seen.contains(&id)) {
                seen.push(id);
                self.taking(id, object, room);
                let neighbours = furniture.entry(holder).or_default();
                if neighbours
                    .iter()
                    .all(|other| other.furniture_label.is_none())
                {
                    let is_inside = |it: &&Object| matches!(&it.place, Place::Furniture(other) if other.key() == name.key());
                    let inside = room.objects.iter().filter(is_inside);
                    let has_a_text = any(inside.map(|it| self.is_mentioned(it)));
                    self.reaction(
                        &object.furniture_label,
                        Basic::Examine,
                        (holder, name),
                        Some(has_a_text),
                    );
                }
                neighbours.push(object);
                let is_here = Some(Expr::InRoom(id));
                self.reaction(
                    &object.pickup_label,
                    Basic::Take,
                    (id, &object.name),
                    is_here,
                );
            }
            let is_at_hand = Some(any([Expr::InRoom(id), Expr::Carried(id)]));
            self.reaction(
                &object.examine_label,
                Basic::Examine,
                (id, &object.name),
                is_at_hand,
            );
        }
        for (id, objects) in furniture {
            self.furniture(id, &objects);
        }
    }

    fn taking(&mut self, id: ObjectId, object: &Object, room: &Room) {
        let note = self.note_description(&object.name, &object.description);
        if note.is_some() {
            let trigger = Trigger::Command(VerbPhrase::with_object(Verb::Examine, id));
            let effects = self.prose(&object.description);
            let is_not_carried = Some(not(Expr::Carried(id)));
            self.add(compiler_rule(
                trigger,
                is_not_carried,
                effects,
                &object.span,
            ));
        }
        if let Some(has_one) = self.things.other_carried(&object.name) {
            let words = self.in_language(["You already have one.", "Vous en avez déjà."]);
            let refusal = vec![Effect::PutBack, self.print(words, &object.span)];
            let trigger = Trigger::Command(VerbPhrase::with_object(Verb::Take, id));
            self.add(compiler_rule(trigger, Some(has_one), refusal, &object.span));
        }
        let mut effects = Vec::from_iter(note);
        effects.extend(self.prose(&object.pickup_text));
        effects.extend(self.run_events(room));
        self.add(Rule::new(
            Trigger::Command(VerbPhrase::with_object(Verb::Take, id)),
            None,
            effects,
            &object.span,
        ));
    }

    /// The test that examining an object's furniture describes the object. It holds while the
    /// object can be taken, and also while it is carried if the furniture's text has a block for
    /// that.
    fn is_mentioned(&self, object: &Object) -> Expr {
        let (name, id) = (&object.name, self.things.find(&object.name));
        let is_here = any(id.map(Expr::InRoom));
        let guards = object
            .furniture_description
            .iter()
            .flat_map(|(guard, _)| guard);
        let mut terms = guards.flat_map(tokens);
        if terms.any(|term| term.strip_prefix("-").unwrap_or(term).key() == name.key()) {
            return any([is_here].into_iter().chain(id.map(Expr::Carried)));
        }
        any(all([
            Some(is_here),
            self.things.other_carried(name).map(not),
        ]))
    }

    /// Adds the rule for examining furniture, which prints the text of each object in it, or the
    /// name of one that has no text. If there is nothing to print, the engine gives its usual
    /// reply.
    fn furniture(&mut self, id: ObjectId, objects: &[&Object]) {
        // A text that several objects share is printed once.
        let mut groups: Vec<Vec<&Object>> = Vec::new();
        for &object in objects {
            let text = furniture_text(object);
            let said = Vec::from_iter(groups.iter().map(|group| furniture_text(group[0])));
            match rank_of(text, &said).filter(|_| !text.is_empty()) {
                Some(rank) => groups[rank].push(object),
                None => groups.push(vec![object]),
            }
        }
        let mut effects = Vec::new();
        for group in &groups {
            let told = match furniture_text(group[0]) {
                text if !text.is_empty() => self.prose(text),
                _ => {
                    let lead = self.in_language(["You see: ", "Vous voyez\u{a0}: "]);
                    let words = format!("{lead}{}.", self.wording(&group[0].name).text);
                    vec![self.print(&words, &group[0].span)]
                }
            };
            match groups.len() {
                1 => effects = told,
                _ => effects.push(when(
                    any(group.iter().map(|it| self.is_mentioned(it))),
                    told,
                )),
            }
        }
        let trigger = Trigger::Command(VerbPhrase::with_object(Verb::Examine, id));
        let has_a_text = any(objects.iter().map(|it| self.is_mentioned(it)));
        self.add(compiler_rule(
            trigger,
            Some(has_a_text),
            effects,
            &objects[0].span,
        ));
    }

    fn reaction(
        &mut self,
        label: &Option<Scalar>,
        basic: Basic,
        (id, name): (ObjectId, &Scalar),
        visible: Option<Expr>,
    ) {
        let (Some(label), Some(verb)) = (label, basic.standard()) else {
            return;
        };
        let words = format!("{} {}", self.in_language(basic.words())[0], name.spaced());
        let span = label.whole_span();
        let text = self.label(label, Some(&words));
        let trigger = self.button(text, visible, None);
        let effects = self.plain_order(VerbPhrase::with_object(verb, id));
        self.add(compiler_rule(trigger, None, effects, span));
    }
}

fn furniture_text(object: &Object) -> &Prose {
    match object.furniture_description.is_empty() {
        true => &object.description,
        false => &object.furniture_description,
    }
}
