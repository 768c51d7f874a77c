//! The symbol table. It is filled in a first pass, so that a name may be used before its
//! declaration.
//!
//! Labels, variables and verbs have names, and are identified by their *rank*: their index in order
//! of declaration. The other kinds have numbers.

use super::Reader;
use super::arguments::{before, expected, keyword, number, trim};
use super::lines::{Line, Script};
use crate::diagnostic::{Diagnostic, Message, Span, tr};
use crate::game::{
    Entity, Game, LAST_ROOM, Name, ObjectId, Origin, TextId, Variable, VariableId, Verb,
};
use crate::script::report::Report;
use crate::text::parse_number;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use unicode_normalization::UnicodeNormalization;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Label,
    Variable,
    Verb,
    Object,
    View,
    Room,
    Sprite,
    Tune,
    Sound,
}

impl Kind {
    /// Every kind, with the directive that declares it.
    const ALL: [(Self, &str); 9] = [
        (Self::Label, "LIBELLE"),
        (Self::Variable, "VARIABLE"),
        (Self::Verb, "VERBE"),
        (Self::Object, "OBJET"),
        (Self::View, "VUE"),
        (Self::Room, "SALLE"),
        (Self::Sprite, "SPRITE"),
        (Self::Tune, "MUSIQUE_JEU"),
        (Self::Sound, "SON_JEU"),
    ];

    fn directive(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    /// The noun that a message puts before a name or a number of this kind.
    fn noun(self) -> Message {
        match self {
            Self::Label => tr!("label", "le libellé"),
            Self::Variable => tr!("variable", "la variable"),
            Self::Verb => tr!("verb", "le verbe"),
            Self::Object => tr!("object", "l'objet"),
            Self::View => tr!("view", "la vue"),
            Self::Room => tr!("room", "la salle"),
            Self::Sprite => tr!("sprite", "le sprite"),
            Self::Tune => tr!("tune", "la musique"),
            Self::Sound => tr!("sound", "le son"),
        }
    }

    fn any_one(self) -> Message {
        match self {
            Self::Label => tr!("a label", "un libellé"),
            Self::Variable => tr!("a variable", "une variable"),
            Self::Verb => tr!("a verb", "un verbe"),
            Self::Object => tr!("an object", "un objet"),
            Self::View => tr!("a view", "une vue"),
            Self::Room => tr!("a room", "une salle"),
            Self::Sprite => tr!("a sprite", "un sprite"),
            Self::Tune => tr!("a tune", "une musique"),
            Self::Sound => tr!("a sound", "un son"),
        }
    }

    /// The valid numbers of this kind, or `None` if it has names instead.
    fn numbers(self) -> Option<RangeInclusive<u8>> {
        match self {
            Self::Label | Self::Variable | Self::Verb => None,
            Self::Object | Self::View => Some(1..=u8::MAX),
            Self::Room => Some(0..=LAST_ROOM),
            Self::Sprite | Self::Tune | Self::Sound => Some(0..=u8::MAX),
        }
    }

    pub fn number(self, span: &Span, report: &mut Report) -> Option<u8> {
        let what = tr!("{}'s number", "le numéro d'{}", self.any_one());
        number(span, self.numbers()?, &what, report)
    }

    /// The entity of this kind that has a number or a rank.
    fn entity(self, value: usize) -> Entity {
        let number = value as u8;
        match self {
            Self::Label => Entity::Text(TextId(value)),
            Self::Variable => VariableId(value).into(),
            Self::Verb => Entity::Verb(Verb::Custom(number)),
            Self::Object => Entity::Object(number.into()),
            Self::View => Entity::View(number.into()),
            Self::Room => Entity::Room(number.into()),
            Self::Sprite => Entity::Sprite(number),
            Self::Tune => Entity::Tune(number),
            Self::Sound => Entity::Sound(number),
        }
    }

    fn key(self, name: &Span) -> String {
        match self {
            Self::Verb => keyword(name),
            _ => name.text().nfc().collect::<String>().to_uppercase(),
        }
    }
}

#[derive(Default)]
pub struct Names {
    /// For each kind, a map from each key to its number or rank and to the span that declares it.
    declared: [BTreeMap<String, (usize, Span)>; Kind::ALL.len()],
    /// The kinds that have a declaration which could not be read. An unknown name of such a kind is
    /// not reported, since it may be that one.
    doubtful: BTreeSet<Kind>,
}

impl Names {
    pub fn declare(script: &mut Script, game: &mut Game, report: &mut Report) -> Self {
        let mut names = Self::default();
        for (kind, directive) in Kind::ALL {
            if script.is_partial {
                names.doubtful.insert(kind);
            }
            let lines = script.lines.iter_mut();
            for line in lines.filter(|line| line.directive.name == directive) {
                line.declares = names.add(kind, line, report);
            }
        }
        for (kind, _) in Kind::ALL {
            for (key, (value, span)) in &names.declared[kind as usize] {
                let is_number = kind.numbers().is_some();
                let text = if is_number { key } else { span.text() };
                let name = Name {
                    is_number,
                    ..Name::written(text, span.clone())
                };
                game.names.define(kind.entity(*value), name);
            }
        }
        for (variable, text) in [(Variable::Room, "SALLE"), (Variable::Global, "GLOBALE")] {
            (game.names).define(Entity::Variable(variable), Name::new(text, Origin::BuiltIn));
        }
        names
    }

    fn add(&mut self, kind: Kind, line: &Line, report: &mut Report) -> Option<usize> {
        let written = &line.arguments[0];
        let end = match kind {
            Kind::Room => written.text().find(['(', ',']),
            _ if line.is_broken => written.text().find(char::is_whitespace),
            _ => None,
        };
        let span = trim(&before(written, end));
        let declared = &mut self.declared[kind as usize];
        let entry = match kind.numbers() {
            Some(_) => (kind.number(&span, report)).map(|id| (id.to_string(), id.into())),
            None if span.text().is_empty() => {
                report.fail(expected(&tr!("a name", "un nom"), &span))
            }
            None => Some((kind.key(&span), declared.len())),
        };
        let Some((key, value)) = entry else {
            self.doubtful.insert(kind);
            return None;
        };
        if let Some((_, first)) = declared.get(&key) {
            let message = tr!(
                "{} `{}` is declared twice",
                "le script déclare deux fois {} `{}`",
                kind.noun(),
                span.text()
            );
            return report.fail(
                Diagnostic::error("duplicate-name", message)
                    .at(&span)
                    .related(first, tr!("first here", "la première fois ici")),
            );
        }
        declared.insert(key, (value, span));
        Some(value)
    }

    pub fn find(&self, kind: Kind, name: &Span) -> Option<usize> {
        let found = self.declared[kind as usize].get(&kind.key(name));
        found.map(|&(rank, _)| rank)
    }

    pub fn has(&self, kind: Kind, id: u8) -> bool {
        self.declared[kind as usize].contains_key(&id.to_string())
    }

    /// Whether every declaration of this kind is known.
    pub fn is_complete(&self, kind: Kind) -> bool {
        !self.doubtful.contains(&kind)
    }

    /// All the names of a kind, as their declarations spell them.
    pub fn all(&self, kind: Kind) -> impl Iterator<Item = &str> {
        let declared = self.declared[kind as usize].values();
        declared.map(|(_, span)| span.text())
    }
}

impl Line {
    /// The number that the line declares.
    pub fn id<Id: From<u8>>(&self) -> Option<Id> {
        u8::try_from(self.declares?).ok().map(Id::from)
    }
}

impl Reader<'_> {
    /// Reads the number of something declared, and records the use. An undeclared number is an
    /// error.
    pub fn id<Id: From<u8>>(&mut self, kind: Kind, span: &Span) -> Option<Id> {
        let id = kind.number(span, self.report)?;
        if self.names.has(kind, id) {
            self.game.names.add_use(kind.entity(id.into()), span);
            return Some(id.into());
        }
        self.undeclared(kind, span, &[])
    }

    /// Reads an object's number. Returns `Some(None)` for 0 or no argument, and `None` after an
    /// error.
    pub fn optional_object(&mut self, span: Option<&Span>) -> Option<Option<ObjectId>> {
        match span.filter(|span| parse_number(span.text()) != Some(0)) {
            Some(span) => self.id(Kind::Object, span).map(Some),
            None => Some(None),
        }
    }

    /// The rank of a name. If it is not declared, this reports an error, which may suggest one of
    /// `built_in`.
    pub fn rank(&mut self, kind: Kind, span: &Span, built_in: &[&str]) -> Option<usize> {
        self.find(kind, span)
            .or_else(|| self.undeclared(kind, span, built_in))
    }

    /// The rank of a name, if it is declared. This records a use of the name.
    pub fn find(&mut self, kind: Kind, span: &Span) -> Option<usize> {
        let rank = self.names.find(kind, span)?;
        self.game.names.add_use(kind.entity(rank), span);
        Some(rank)
    }

    /// Reads a label, given by its name or by its rank.
    pub fn label(&mut self, span: &Span) -> Option<TextId> {
        let (named, count) = (self.names.find(Kind::Label, span), self.game.texts.len());
        if named.is_none() && count > 0 && parse_number(span.text()).is_some() {
            let is_complete = self.names.is_complete(Kind::Label);
            let rank = is_complete.then(|| {
                self.number(
                    span,
                    0..=count - 1,
                    &tr!("a label's rank", "le rang d'un libellé"),
                )
            });
            return rank.flatten().map(TextId);
        }
        self.rank(Kind::Label, span, &[]).map(TextId)
    }

    pub fn verb(&mut self, span: &Span) -> Option<Verb> {
        standard_verb(span).or_else(|| {
            let rank = self.rank(Kind::Verb, span, &Verb::STANDARD.map(|(_, name)| name))?;
            custom_verb(rank)
        })
    }

    fn undeclared<T>(&mut self, kind: Kind, span: &Span, built_in: &[&str]) -> Option<T> {
        let (noun, name) = (kind.noun(), span.text());
        if name.is_empty() {
            return self.report.fail(expected(&kind.any_one(), span));
        }
        if !self.names.is_complete(kind) || self.report.is_full() {
            return None;
        }
        let fault = Diagnostic::error(
            "unknown-name",
            tr!(
                "there is no {noun} `{name}`",
                "{noun} `{name}` n'existe pas"; noun
            ),
        )
        .at(span)
        .hint(tr!(
            "declare it in a `#{}` line",
            "ajoutez sa déclaration, sur une ligne `#{}`",
            kind.directive()
        ));
        let known = self.names.all(kind).chain(built_in.iter().copied());
        let fault = match kind.numbers() {
            Some(_) => fault,
            None => fault.suggest(name, known),
        };
        self.report.fail(fault)
    }
}

pub fn standard_verb(span: &Span) -> Option<Verb> {
    let word = keyword(span);
    let found = Verb::STANDARD.into_iter().find(|(_, name)| *name == word);
    found.map(|(verb, _)| verb)
}

pub fn custom_verb(rank: usize) -> Option<Verb> {
    let rank = u8::try_from(rank).ok();
    rank.filter(|&rank| rank < Verb::MAX_CUSTOM)
        .map(Verb::Custom)
}
