//! The symbol table. It is filled in a first pass, so that a name may be used before its
//! declaration.
//!
//! Labels, variables, verbs and routines are identified by their *rank*: their index in order of
//! declaration. The other kinds have numbers, which this pass gives to those that have a name instead.

use super::arguments::{before, expected, is_in_word, keyword, number, trim};
use super::lines::{Line, Script};
use crate::diagnostic::{Diagnostic, Message, Span, tr};
use crate::game::{
    Entity, Game, LAST_ROOM, Name, Origin, RoutineId, TextId, Variable, VariableId, Verb,
};
use crate::script::report::Report;
use crate::text::{folded, parse_number};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use unicode_normalization::UnicodeNormalization;

/// No room, object or variable may have one of these names. The other words of expressions came
/// later, so a script's own names win over them.
pub const RESERVED_WORDS: [&str; 11] = [
    "SALLE", "GLOBALE", "ICI", "HASARD", "POSSEDE", "PRESENT", "ETAT", "MOD", "NON", "ET", "OU",
];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Label,
    Variable,
    Verb,
    Routine,
    Object,
    View,
    Room,
    Sprite,
    Tune,
    Sound,
}

impl Kind {
    /// Every kind, with the directives that declare it.
    const ALL: [(Self, &[&str]); 10] = [
        (Self::Label, &["LIBELLE"]),
        (Self::Variable, &["VARIABLE"]),
        (Self::Verb, &["VERBE"]),
        (Self::Routine, &["ROUTINE", "Z80"]),
        (Self::Object, &["OBJET"]),
        (Self::View, &["VUE"]),
        (Self::Room, &["SALLE"]),
        (Self::Sprite, &["SPRITE"]),
        (Self::Tune, &["MUSIQUE_JEU"]),
        (Self::Sound, &["SON_JEU"]),
    ];

    /// The kinds that expressions can name, and that therefore share one set of names.
    pub const SHARING: [Self; 3] = [Self::Variable, Self::Object, Self::Room];

    pub fn directive(self) -> &'static str {
        Self::ALL[self as usize].1[0]
    }

    /// The noun that a message puts before a name or a number of this kind.
    pub fn noun(self) -> Message {
        match self {
            Self::Label => tr!("label", "le libellé"),
            Self::Variable => tr!("variable", "la variable"),
            Self::Verb => tr!("verb", "le verbe"),
            Self::Routine => tr!("routine", "la routine"),
            Self::Object => tr!("object", "l'objet"),
            Self::View => tr!("view", "la vue"),
            Self::Room => tr!("room", "la salle"),
            Self::Sprite => tr!("sprite", "le sprite"),
            Self::Tune => tr!("tune", "la musique"),
            Self::Sound => tr!("sound", "le son"),
        }
    }

    pub fn any_one(self) -> Message {
        match self {
            Self::Label => tr!("a label", "un libellé"),
            Self::Variable => tr!("a variable", "une variable"),
            Self::Verb => tr!("a verb", "un verbe"),
            Self::Routine => tr!("a routine", "une routine"),
            Self::Object => tr!("an object", "un objet"),
            Self::View => tr!("a view", "une vue"),
            Self::Room => tr!("a room", "une salle"),
            Self::Sprite => tr!("a sprite", "un sprite"),
            Self::Tune => tr!("a tune", "une musique"),
            Self::Sound => tr!("a sound", "un son"),
        }
    }

    /// The valid numbers of this kind, or `None` if it has ranks instead.
    fn numbers(self) -> Option<RangeInclusive<u8>> {
        match self {
            Self::Label | Self::Variable | Self::Verb | Self::Routine => None,
            Self::Object | Self::View => Some(1..=u8::MAX),
            Self::Room => Some(0..=LAST_ROOM),
            Self::Sprite | Self::Tune | Self::Sound => Some(0..=u8::MAX),
        }
    }

    /// Whether this text is a number of this kind, as opposed to a name.
    pub fn is_number(self, span: &Span) -> bool {
        self.numbers().is_some() && parse_number(span.text()).is_some()
    }

    pub fn number(self, span: &Span, report: &mut Report) -> Option<u8> {
        let what = tr!("{}'s number", "le numéro d'{}", self.any_one());
        number(span, self.numbers()?, &what, report)
    }

    /// The entity of this kind that has a number or a rank.
    pub fn entity(self, value: usize) -> Entity {
        let number = value as u8;
        match self {
            Self::Label => Entity::Text(TextId(value)),
            Self::Variable => VariableId(value).into(),
            Self::Verb => Entity::Verb(Verb::Custom(number)),
            Self::Routine => Entity::Routine(RoutineId(number)),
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
            Self::Verb => {
                let word = keyword(name);
                word.strip_prefix("CMD_").unwrap_or(&word).to_owned()
            }
            _ if name.text().is_ascii() => name.text().to_ascii_uppercase(),
            _ => name.text().nfc().collect::<String>().to_uppercase(),
        }
    }
}

/// A declaration: the number or the rank that it gives, and where its name or number is written.
type Symbol = (usize, Span);

#[derive(Default)]
pub struct Symbols {
    /// For each kind, the declarations by their key, which is the name or the number in decimal.
    declared: [BTreeMap<String, Symbol>; Kind::ALL.len()],
    /// The kinds that have a declaration which could not be read. An unknown name of such a kind is
    /// not reported, since it may be that one.
    doubtful: BTreeSet<Kind>,
}

impl Symbols {
    pub fn declare(script: &mut Script, game: &mut Game, report: &mut Report) -> Self {
        let mut symbols = Self::default();
        for (kind, directives) in Kind::ALL {
            if script.is_partial {
                symbols.doubtful.insert(kind);
            }
            let mut lines = Vec::from_iter(&mut script.lines);
            lines.retain(|line| directives.contains(&line.directive.name));
            let mut free = free_numbers(kind, &lines).into_iter();
            for line in lines {
                line.declares = symbols.add(kind, line, &mut free, report);
            }
            for (key, (value, span)) in &symbols.declared[kind as usize] {
                let is_number = kind.is_number(span);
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
        symbols
    }

    fn add(
        &mut self,
        kind: Kind,
        line: &Line,
        free: &mut impl Iterator<Item = u8>,
        report: &mut Report,
    ) -> Option<usize> {
        let span = line.declared_name();
        let Some((key, value)) = self.key_and_value(kind, &span, free, report) else {
            self.doubtful.insert(kind);
            return None;
        };
        let shares = Kind::SHARING.contains(&kind) && !kind.is_number(&span);
        let mut rivals = (Kind::SHARING.into_iter().filter(|_| shares)).chain([kind]);
        let first =
            rivals.find_map(|rival| Some((rival, self.declared[rival as usize].get(&key)?)));
        if let Some((rival, (_, first))) = first {
            let (noun, name) = (rival.noun(), span.text());
            let fault = match rival == kind {
                true => tr!(
                    "{noun} `{name}` is declared twice",
                    "le script déclare deux fois {noun} `{name}`"; noun
                ),
                false => tr!(
                    "`{name}` also names {}: rooms, objects and variables share one set of names",
                    "`{name}` nomme aussi {} : salles, objets et variables ne peuvent pas porter le même nom",
                    rival.any_one()
                ),
            };
            report.push(
                Diagnostic::error("duplicate-name", fault)
                    .at(&span)
                    .related(first, tr!("first here", "la première fois ici")),
            );
            if rival == kind {
                return None;
            }
        }
        self.declared[kind as usize].insert(key, (value, span));
        Some(value)
    }

    fn key_and_value(
        &self,
        kind: Kind,
        span: &Span,
        free: &mut impl Iterator<Item = u8>,
        report: &mut Report,
    ) -> Option<(String, usize)> {
        if span.text().is_empty() {
            return report.fail(expected(&tr!("a name", "un nom"), span));
        }
        if kind.is_number(span) {
            return (kind.number(span, report)).map(|id| (id.to_string(), id.into()));
        }
        if !matches!(kind, Kind::Label | Kind::Verb)
            && let Err(fault) = check_name(kind, span)
        {
            return report.fail(fault);
        }
        let Some(numbers) = kind.numbers() else {
            return Some((kind.key(span), self.declared[kind as usize].len()));
        };
        let what = tr!(
            "a name in place of a number",
            "un nom à la place d'un numéro"
        );
        report.extension(span, &what);
        let id = free.next().or_else(|| {
            let message = tr!(
                "there is no number left for {} `{}`: a game has at most {} of them",
                "il ne reste aucun numéro pour {} `{}` : un jeu en a au plus {}",
                kind.noun(),
                span.text(),
                numbers.len()
            );
            report.fail(Diagnostic::error("too-many", message).at(span))
        })?;
        Some((kind.key(span), id.into()))
    }

    /// The number or the rank of what has this name.
    pub fn find(&self, kind: Kind, name: &Span) -> Option<usize> {
        let found = self.declared[kind as usize].get(&kind.key(name));
        found.filter(|_| !kind.is_number(name)).map(|it| it.0)
    }

    /// Whether the script declares this number, as opposed to a name that was given it.
    pub fn has(&self, kind: Kind, id: u8) -> bool {
        self.declared[kind as usize].contains_key(&id.to_string())
    }

    /// Which of the kinds that share their names has this one.
    pub fn kind_of(&self, name: &Span) -> Option<Kind> {
        (Kind::SHARING.into_iter()).find(|&kind| self.find(kind, name).is_some())
    }

    /// Whether every declaration of this kind is known.
    pub fn is_complete(&self, kind: Kind) -> bool {
        !self.doubtful.contains(&kind)
    }

    pub fn is_empty(&self, kind: Kind) -> bool {
        self.declared[kind as usize].is_empty()
    }

    /// All the names of a kind, as their declarations spell them.
    pub fn names(&self, kind: Kind) -> impl Iterator<Item = &str> {
        let spans = self.declared[kind as usize].values().map(|(_, span)| span);
        spans.filter(move |it| !kind.is_number(it)).map(Span::text)
    }
}

/// The numbers that these declarations leave for names, in the order in which they are given out.
/// They start above the script's own, so that a named room does not become the default start.
fn free_numbers(kind: Kind, lines: &[&mut Line]) -> Vec<u8> {
    let numbers = lines.iter().map(|line| line.declared_name());
    let taken = BTreeSet::from_iter(numbers.filter_map(|span| parse_number(span.text())));
    let highest = taken.last().copied().unwrap_or(0);
    let mut free = Vec::from_iter(kind.numbers().into_iter().flatten());
    free.retain(|&id| !taken.contains(&id.into()));
    free.sort_by_key(|&id| i64::from(id) <= highest);
    free
}

fn check_name(kind: Kind, name: &Span) -> Result<(), Diagnostic> {
    let (text, what) = (name.text(), kind.any_one());
    if Kind::SHARING.contains(&kind) && RESERVED_WORDS.contains(&folded(text).as_str()) {
        let message = tr!(
            "`{text}` is a word of the language, and cannot name {what}",
            "`{text}` est un mot du langage, et ne peut pas nommer {what}"; what
        );
        return Err(Diagnostic::error("reserved-word", message).at(name));
    }
    if !text.starts_with(char::is_numeric) && text.chars().all(is_in_word) {
        return Ok(());
    }
    let message = tr!(
        "`{text}` cannot name {what}",
        "`{text}` ne peut pas nommer {what}"; what
    );
    let hint = tr!(
        "a name is one word: letters, `_` and, after the first, digits. What follows it needs a comma",
        "un nom est un seul mot : des lettres, `_` et, sauf au début, des chiffres. Une virgule le sépare de la suite"
    );
    Err(Diagnostic::error("invalid-name", message)
        .at(name)
        .hint(hint))
}

impl Line {
    /// The number that the line declares.
    pub fn id<Id: From<u8>>(&self) -> Option<Id> {
        u8::try_from(self.declares?).ok().map(Id::from)
    }

    /// The name or the number that the line declares. A broken line may lack the comma after it.
    fn declared_name(&self) -> Span {
        let written = &self.arguments[0];
        let end = written.text().find(char::is_whitespace);
        trim(&before(written, end.filter(|_| self.is_broken)))
    }
}
