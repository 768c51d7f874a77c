//! Reads the arguments that say which thing a rule means, and where it is or goes.

use super::Reader;
use super::keywords::{ArgumentKind, Word};
use super::symbols::Kind;
use crate::diagnostic::{Diagnostic, Span, tr};
use crate::game::{Location, ObjectId, Target};

impl Reader<'_> {
    /// The thing typed that `span` stands for, if it is `OBJET1` or `OBJET2`.
    pub fn typed_thing(&mut self, span: &Span) -> Option<Target> {
        let word = self
            .built_in(ArgumentKind::Object, span)
            .filter(|&it| it != "TOUT")?;
        self.report.extension(span, &tr!("`{}`", span.text()));
        if !self.scope.has_nouns {
            let message = tr!(
                "`{}` means an object typed, and here there is none",
                "`{}` désigne un objet tapé, et il n'y en a pas ici",
                span.text()
            );
            (self.report).push(Diagnostic::warning("no-first-object", message).at(span));
        }
        Some(self.in_world(match word {
            "OBJET1" => Target::Noun,
            _ => Target::Second,
        }))
    }

    /// Reads the object of a V0.2 result, which acts only on a thing at hand. 0 means the first
    /// object typed.
    pub fn thing_at_hand(&mut self, span: &Span) -> Option<Target> {
        if let Some(target) = self.typed_thing(span) {
            return Some(target);
        }
        let object = self.optional_object(Some(span))?;
        if object.is_none() && !self.scope.has_first {
            let message = tr!(
                "0 means the first object typed, and here there is none",
                "0 désigne le premier objet tapé, et il n'y en a pas ici"
            );
            self.report
                .push(Diagnostic::warning("no-first-object", message).at(span));
        }
        Some(object.map_or(Target::First, Target::Object))
    }

    /// Reads a thing whose state is tested or set. An object that is a single thing is meant
    /// wherever it is, and any other only while it is at hand.
    pub fn thing_with_state(&mut self, span: &Span) -> Option<Target> {
        Some(match self.thing_at_hand(span)? {
            Target::Object(id) if self.game.traits(id).is_some() => Target::Named(id),
            target => target,
        })
    }

    /// Reads a thing that is meant wherever it is.
    pub fn thing(&mut self, span: &Span) -> Option<Target> {
        let typed = self.typed_thing(span);
        typed.or_else(|| self.single_thing(span).map(Target::Named))
    }

    /// Reads an object that must be one thing. For an object that rooms hold, that is only known
    /// once they are all read, so [`Self::check_single_things`] checks it.
    pub fn single_thing(&mut self, span: &Span) -> Option<ObjectId> {
        let id = self.id(Kind::Object, span)?;
        if self.game.traits(id).is_none() {
            self.single_things.push((id, span.clone()));
        }
        Some(self.in_world(id))
    }

    pub fn check_single_things(&mut self) {
        let footprints = self.rules_read().flat_map(|rule| rule.footprints());
        let changes = Vec::from_iter(footprints.filter_map(|it| it.transforms));
        for (id, span) in std::mem::take(&mut self.single_things) {
            let count = self.game.things.iter().filter(|it| it.object == id).count();
            let may_change = |&(old, new): &(Target, ObjectId)| {
                new == id || !matches!(old, Target::Object(other) if other != id)
            };
            let name = span.text();
            let message = match count {
                _ if changes.iter().any(may_change) => tr!(
                    "this needs one thing, and a replacement may make or unmake object `{name}`",
                    "il faut ici un objet unique, et un remplacement peut créer ou changer l'objet `{name}`"
                ),
                1 => continue,
                _ => tr!(
                    "this needs one thing, and {count} rooms hold object `{name}`",
                    "il faut ici un objet unique, et {count} salles contiennent l'objet `{name}`"
                ),
            };
            let object = self.script.spell("OBJET");
            let hint = tr!(
                "declare it with its article: `{object} {name},\"a lamp\"`",
                "déclarez-le avec son article : `{object} {name},\"une lampe\"`"
            );
            (self.report).push(
                Diagnostic::error("not-one-thing", message)
                    .at(&span)
                    .hint(hint),
            );
        }
    }

    /// Reads a place. A number is a room's.
    pub fn location(&mut self, span: &Span) -> Option<Location> {
        self.world();
        if let Some(word) = self.built_in(ArgumentKind::Place, span) {
            return Some(match word {
                "JOUEUR" => Location::Carried,
                "SUR_SOI" => Location::Worn,
                "ICI" => Location::Here,
                _ => Location::Nowhere,
            });
        }
        if let Some(target) = self.typed_thing(span) {
            return Some(Location::In(target));
        }
        if let Some(id) = self.find(Kind::Object, span) {
            let id = ObjectId(id as u8);
            return (self.check_holder(id, span)).then_some(Location::In(Target::Named(id)));
        }
        if Kind::Room.is_number(span) || self.symbols.kind_of(span).is_some() {
            return self.id(Kind::Room, span).map(Location::Room);
        }
        let is_certain = self.symbols.is_complete(Kind::Object);
        if !is_certain || !self.symbols.is_complete(Kind::Room) {
            return None;
        }
        let words = Word::all(ArgumentKind::Place);
        let spelt = words.clone().map(|it| it.spelling(self.script.spelling));
        let spelt = Vec::from_iter(spelt).join(", ");
        let message = tr!(
            "there is no place `{}`",
            "le lieu `{}` n'existe pas",
            span.text()
        );
        let hint = tr!(
            "a place is a room, a container, a supporter, or one of {spelt}",
            "un lieu est une salle, un contenant, un support, ou au choix {spelt}"
        );
        let names = (words.flat_map(|word| [word.name, word.english]))
            .chain(self.symbols.names(Kind::Room))
            .chain(self.symbols.names(Kind::Object));
        let fault = Diagnostic::error("unknown-name", message)
            .at(span)
            .hint(hint);
        self.report.fail(fault.suggest(span.text(), names))
    }
}
