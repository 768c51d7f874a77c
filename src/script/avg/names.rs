//! Reads the arguments that refer to something by its name or its number, and records each use.

use super::Reader;
use super::arguments::{expected, keyword};
use super::keywords::{ArgumentKind, Word};
use super::symbols::Kind;
use crate::diagnostic::{Diagnostic, Span, tr};
use crate::game::{ObjectId, RoomId, Verb, ViewId};
use crate::text::parse_number;

impl Reader<'_> {
    /// Reads the name or the number of something declared.
    pub fn id<Id: From<u8>>(&mut self, kind: Kind, span: &Span) -> Option<Id> {
        if !kind.is_number(span) {
            return self.rank(kind, span, &[]).map(|id| (id as u8).into());
        }
        let id = kind.number(span, self.report)?;
        if self.symbols.has(kind, id) {
            self.game.names.add_use(kind.entity(id.into()), span);
            return Some(id.into());
        }
        self.undeclared(kind, span, &[])
    }

    /// Reads a view. The name of a room stands for the view that it starts with.
    pub fn view(&mut self, span: &Span) -> Option<ViewId> {
        let room = (self.symbols.find(Kind::Room, span)).map(|id| RoomId(id as u8));
        match room.and_then(|room| self.room_views.get(&room).copied()) {
            Some(view) if self.symbols.find(Kind::View, span).is_none() => {
                self.find(Kind::Room, span).map(|_| view)
            }
            _ => self.id(Kind::View, span),
        }
    }

    /// Reads an object. Returns `Some(None)` for 0 or no argument, and `None` after an error.
    pub fn optional_object(&mut self, span: Option<&Span>) -> Option<Option<ObjectId>> {
        match span.filter(|span| parse_number(span.text()) != Some(0)) {
            Some(span) => self.id(Kind::Object, span).map(Some),
            None => Some(None),
        }
    }

    /// The rank or the number of a name. If it is not declared, this reports an error, which may
    /// suggest one of `built_in`.
    pub fn rank(&mut self, kind: Kind, span: &Span, built_in: &[&str]) -> Option<usize> {
        self.find(kind, span)
            .or_else(|| self.undeclared(kind, span, built_in))
    }

    /// The rank or the number of a name, if it is declared. This records a use of the name.
    pub fn find(&mut self, kind: Kind, span: &Span) -> Option<usize> {
        let rank = self.symbols.find(kind, span)?;
        self.game.names.add_use(kind.entity(rank), span);
        Some(rank)
    }

    /// The keyword of this kind that `span` spells, unless the script has a name spelt so.
    pub fn built_in(&self, kind: ArgumentKind, span: &Span) -> Option<&'static str> {
        let word = Word::find(kind, span.text());
        word.filter(|_| self.symbols.kind_of(span).is_none())
            .map(|word| word.name)
    }

    /// Reads a verb that takes objects. The script's own verbs win over the built-in ones.
    pub fn verb(&mut self, span: &Span) -> Option<Verb> {
        if let Some(rank) = self.find(Kind::Verb, span) {
            return custom_verb(rank);
        }
        let Some(word) = self.keyword(ArgumentKind::Verb, span) else {
            let prefix = if keyword(span).starts_with("CMD_") {
                "CMD_"
            } else {
                ""
            };
            let words = Word::all(ArgumentKind::Verb).chain(Word::all(ArgumentKind::Direction));
            let spellings = words.flat_map(|word| [word.name, word.english]);
            let spellings = Vec::from_iter(spellings.map(|it| format!("{prefix}{it}")));
            let spellings = Vec::from_iter(spellings.iter().map(String::as_str));
            return self.undeclared(Kind::Verb, span, &spellings);
        };
        if let Some(verb) = verb_among(&Verb::STANDARD, word) {
            return Some(verb);
        }
        self.report.extension(span, &tr!("`{}`", keyword(span)));
        self.world();
        verb_among(&Verb::ADDED, word).or_else(|| {
            let (name, instead) = (span.text(), self.script.spell("AU_LIEU"));
            let message = tr!(
                "`{name}` cannot stand here: it takes no object",
                "`{name}` n'a pas sa place ici : il ne prend pas d'objet"
            );
            let hint = tr!(
                "a rule for it starts with `{instead} {name}`",
                "une règle pour lui commence par `{instead} {name}`"
            );
            (self.report).fail(
                Diagnostic::error("misplaced-verb", message)
                    .at(span)
                    .hint(hint),
            )
        })
    }

    /// Reports a name or a number that the script does not declare as this kind.
    pub fn undeclared<T>(&mut self, kind: Kind, span: &Span, built_in: &[&str]) -> Option<T> {
        let (noun, name) = (kind.noun(), span.text());
        if name.is_empty() {
            return self.report.fail(expected(&kind.any_one(), span));
        }
        if !self.symbols.is_complete(kind) || self.report.is_full() {
            return None;
        }
        if let Some(other) = self.symbols.kind_of(span)
            && Kind::SHARING.contains(&kind)
        {
            self.find(other, span);
            let message = tr!(
                "`{name}` is {}, and {} is wanted here",
                "`{name}` est {}, et il faut ici {}",
                other.any_one(),
                kind.any_one()
            );
            return (self.report).fail(Diagnostic::error("wrong-kind", message).at(span));
        }
        let message = tr!(
            "there is no {noun} `{name}`",
            "{noun} `{name}` n'existe pas"; noun
        );
        let directive = self.script.spell(kind.directive());
        let hint = match kind {
            Kind::Label if self.symbols.is_empty(kind) || name.contains(' ') => tr!(
                "put a text between double quotes: `\"{name}\"`",
                "mettez un texte entre guillemets : `\"{name}\"`"
            ),
            Kind::Object if self.built_in(ArgumentKind::Place, span) == Some("JOUEUR") => {
                let message = self.script.spell("LIBELLE_MOTEUR");
                tr!(
                    "the player is no object: to answer EXAMINE ME, write `{message} REPONSE_MOI,text`",
                    "le joueur n'est pas un objet : pour répondre à EXAMINE-MOI, écrivez `{message} REPONSE_MOI,texte`"
                )
            }
            _ => tr!(
                "declare it in a `{directive}` line",
                "ajoutez sa déclaration, sur une ligne `{directive}`"
            ),
        };
        let fault = Diagnostic::error("unknown-name", message)
            .at(span)
            .hint(hint);
        // The script's own names come last, since the last suggestion is the one that stays.
        let fault = match kind.is_number(span) {
            true => fault,
            false => (fault.suggest(name, built_in.iter().copied()))
                .suggest(name, self.symbols.names(kind)),
        };
        self.report.fail(fault)
    }
}

/// The verb of a list that a keyword names.
pub fn verb_among(verbs: &[(Verb, &str)], word: &Word) -> Option<Verb> {
    let is_it = |name: &str| name.strip_prefix("CMD_") == Some(word.name);
    (verbs.iter()).find_map(|&(verb, name)| is_it(name).then_some(verb))
}

pub fn custom_verb(rank: usize) -> Option<Verb> {
    let rank = u8::try_from(rank).ok();
    rank.filter(|&rank| rank < Verb::MAX_CUSTOM)
        .map(Verb::Custom)
}
