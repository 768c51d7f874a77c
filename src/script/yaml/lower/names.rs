//! Variables of every kind, and finding what a name means.

use super::{Lowering, Moment, room_id};
use crate::diagnostic::{Diagnostic, Span, tr};
use crate::game::{HIDDEN_MARK, MAX_ROUTINES, MAX_WORDING, Piece, RoomId, TextVariable, wording};
use crate::script::yaml::scalar::{Scalar, is_word, name_key};
use crate::script::yaml::syntax::{Declaration, Step};
use crate::script::yaml::tree::given_twice;
use std::collections::{BTreeMap, BTreeSet};

/// With no server, each game is the first.
const GAMES_STARTED: &str = "nb_parties_o";

/// Each is by its name's key.
#[derive(Default)]
pub struct Names {
    pub numbers: BTreeMap<String, usize>,
    pub texts: BTreeMap<String, usize>,
    /// An index into the scenario's timers.
    pub timers: BTreeMap<String, u8>,
    /// The variable that holds the state of each global event that an effect switches.
    pub switches: BTreeMap<String, usize>,
    /// The routine of each global event that an effect triggers.
    pub triggered: BTreeMap<String, u8>,
    hidden: BTreeMap<String, usize>,
    /// How many hidden variables have asked for each name.
    namesakes: BTreeMap<String, usize>,
    routines: BTreeMap<String, u8>,
    /// The limits and the useless markup that have been reported.
    pub said_once: BTreeSet<String>,
}

/// A variable that the engine fills.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum BuiltIn {
    Draw,
    Code,
    Answer,
    Target,
    AcceptedTarget,
}

impl BuiltIn {
    const NUMBERS: [Self; 3] = [Self::Draw, Self::Code, Self::Answer];
    const TEXTS: [Self; 2] = [Self::Target, Self::AcceptedTarget];

    fn spellings<'s>(self) -> [&'s str; 2] {
        match self {
            Self::Draw => ["result", "resultat"],
            Self::Code => ["value", "valeur"],
            Self::Answer => ["answer", "reponse"],
            Self::Target => ["action_target", "action_cible"],
            Self::AcceptedTarget => ["action_target_ok", "action_cible_ok"],
        }
    }

    pub fn number(name: &Scalar) -> Option<Self> {
        (Self::NUMBERS.into_iter()).find(|it| name.is(&it.spellings()))
    }

    pub fn text(name: &Scalar) -> Option<Self> {
        Self::TEXTS.into_iter().find(|it| name.is(&it.spellings()))
    }

    /// The same for both of its spellings.
    fn key(self) -> String {
        name_key(self.spellings()[0])
    }
}

impl Lowering<'_> {
    pub fn declare_variables(&mut self) {
        let document = self.document;
        let mut declared = BTreeMap::new();
        for Declaration { name, .. } in document.variables.iter().chain(&document.text_variables) {
            if let Some(first) = declared.insert(name.key(), name) {
                self.report.push(given_twice(name, first));
            }
        }
        for Declaration { name, value, .. } in &document.variables {
            let variable = self.declare_number(name);
            let initial = value.as_ref().and_then(|value| self.integer(value));
            let games = i16::from(name.is(&[GAMES_STARTED]));
            self.game.variables[variable].initial = initial.unwrap_or(0).saturating_add(games);
        }
        for Declaration { name, value, .. } in &document.text_variables {
            let variable = self.declare_text(name);
            if let Some(value) = value {
                let text = self.printable(value);
                self.check_wording(&text, value);
                self.scenario.text_variables[variable].initial = wording::kept(&text);
            }
        }
        self.declare_timers();
        self.declare_the_undeclared();
    }

    /// A variable that only an `init` or an effect names starts from nothing.
    fn declare_the_undeclared(&mut self) {
        for init in self.document.rooms.iter().flat_map(|room| &room.init) {
            match init.is_text {
                true => self.declare_text(&init.variable.name),
                false => self.declare_number(&init.variable.name),
            };
        }
        for step in self.document.steps() {
            if let Step::SetText(Declaration { name, .. }) = step {
                self.declare_text(name);
            }
        }
        for step in self.document.steps() {
            match step {
                Step::Assign(name, ..) if self.names.texts.contains_key(&name.key()) => {}
                Step::Assign(name, ..) | Step::SetNumber(Declaration { name, .. }) => {
                    _ = self.declare_number(name)
                }
                _ => {}
            }
        }
    }

    pub fn declare_number(&mut self, name: &Scalar) -> usize {
        self.check_name(name);
        let built_in = BuiltIn::number(name);
        self.found.read.extend(built_in.map(|it| (it, None)));
        self.number_named(
            built_in.map_or_else(|| name.key(), BuiltIn::key),
            name.text(),
        )
    }

    pub fn number_named(&mut self, key: String, name: &str) -> usize {
        self.names.numbers.get(&key).copied().unwrap_or_else(|| {
            let variable = self.new_variable(name.to_owned());
            self.names.numbers.insert(key, variable);
            variable
        })
    }

    pub fn declare_text(&mut self, name: &Scalar) -> usize {
        self.check_name(name);
        let key = BuiltIn::text(name).map_or_else(|| name.key(), BuiltIn::key);
        self.text_named(key, name.text())
    }

    fn text_named(&mut self, key: String, name: &str) -> usize {
        let variables = &mut self.scenario.text_variables;
        *self.names.texts.entry(key).or_insert_with(|| {
            variables.push(TextVariable {
                name: name.to_owned(),
                initial: String::new(),
            });
            variables.len() - 1
        })
    }

    fn check_name(&mut self, name: &Scalar) {
        if !is_word(name.text()) {
            let message = tr!(
                "`{name}` cannot name a variable: use only letters, digits and `_`",
                "`{name}` ne peut pas nommer une variable : n'employez que des lettres, des chiffres et `_`"
            );
            self.report
                .push(Diagnostic::error(message).at(&name.span()));
        }
    }

    pub fn check_wording(&mut self, text: &str, written: &Scalar) {
        if text.chars().count() > MAX_WORDING {
            let message = tr!(
                "a text variable holds {MAX_WORDING} characters: the rest of this is dropped",
                "une variable de texte contient {MAX_WORDING} caractères : le reste sera perdu"
            );
            self.report
                .push(Diagnostic::warning(message).at(&written.span()));
        }
    }

    /// The variable that `v_name_v` reads, if there is one.
    pub fn find_number(&mut self, name: &Scalar) -> Option<usize> {
        if let Some(built_in) = BuiltIn::number(name) {
            self.found.read.insert((built_in, self.context.room));
            return Some(self.number_named(built_in.key(), name.text()));
        }
        let known = self.names.numbers.get(&name.key()).copied();
        known.or_else(|| {
            name.is(&[GAMES_STARTED]).then(|| {
                let variable = self.number_named(name.key(), GAMES_STARTED);
                self.game.variables[variable].initial = 1;
                variable
            })
        })
    }

    /// What `t_name_t` reads, if there is such a variable.
    pub fn find_text(&mut self, name: &Scalar) -> Option<Piece> {
        let Some(built_in) = BuiltIn::text(name) else {
            return (self.names.texts.get(&name.key())).map(|&it| Piece::TextVariable(it));
        };
        Some(match (built_in, self.context.moment) {
            (_, Moment::ActionAccepted) | (BuiltIn::Target, Moment::ActionTried) => {
                Piece::TypedName
            }
            _ => {
                self.found.read.insert((built_in, self.context.room));
                Piece::TextVariable(self.text_named(built_in.key(), name.text()))
            }
        })
    }

    /// The number or the text variable that the engine must fill, if anything reads it.
    pub fn upkeep(&mut self, built_in: BuiltIn) -> Option<usize> {
        let mut reads = self.known.read.iter();
        reads.find(|(read, _)| *read == built_in)?;
        let name = self.in_language(built_in.spellings());
        Some(match BuiltIn::TEXTS.contains(&built_in) {
            true => self.text_named(built_in.key(), name),
            false => self.number_named(built_in.key(), name),
        })
    }

    /// For a `v_name_v` or a `t_name_t` that names nothing of its kind.
    pub fn no_such_variable(&self, written: &Scalar, name: &Scalar) -> Diagnostic {
        let message = tr!(
            "`{written}` names no variable: nothing declares or sets it",
            "`{written}` ne désigne aucune variable : rien ne la déclare ni ne la modifie"
        );
        let numbers = (self.names.numbers.values()).map(|&it| &self.game.variables[it].name[..]);
        let numbers = numbers.chain(BuiltIn::NUMBERS.into_iter().flat_map(BuiltIn::spellings));
        let texts = self.scenario.text_variables.iter().map(|it| &it.name[..]);
        let texts = texts.chain(BuiltIn::TEXTS.into_iter().flat_map(BuiltIn::spellings));
        let marked = (numbers.map(|it| (it, 'v'))).chain(texts.map(|it| (it, 't')));
        let marks = BTreeMap::from_iter(marked);
        let hint = match crate::diagnostic::nearest(name.text(), marks.keys().copied()) {
            Some(near) => tr!(
                "did you mean `{0}_{near}_{0}`?",
                "vouliez-vous dire `{0}_{near}_{0}` ?",
                marks[near]
            ),
            None => tr!(
                "declare it under `vars` or `text_vars`",
                "déclarez-la sous `vars` ou `text_vars`"
            ),
        };
        Diagnostic::error(message).at(&written.span()).hint(hint)
    }

    /// The same variable each time that it is asked for by this name.
    pub fn hidden(&mut self, name: &str) -> usize {
        self.names.hidden.get(name).copied().unwrap_or_else(|| {
            let variable = self.new_variable(format!("{HIDDEN_MARK}{name}"));
            self.names.hidden.insert(name.to_owned(), variable);
            variable
        })
    }

    /// A new variable, named after what is being lowered.
    pub fn hidden_of_owner(&mut self, purpose: &str) -> usize {
        let name = format!("{purpose} {}", self.context.owner);
        let namesakes = self.names.namesakes.entry(name.clone()).or_default();
        *namesakes += 1;
        let name = format!("{name} ({namesakes})");
        self.hidden(&name)
    }

    /// The same routine each time that it is asked for by this key.
    pub fn routine(&mut self, key: &str, name: &str, span: &Span) -> u8 {
        if let Some(&routine) = self.names.routines.get(key) {
            return routine;
        }
        let count = self.scenario.routines.len();
        let kind = || tr!("triggered events", "événements déclenchés");
        if !self.fits(count, MAX_ROUTINES, kind, span) {
            return 0;
        }
        let (name, _) = crate::media::font::printable(name);
        self.scenario.routines.push(name);
        self.names.routines.insert(key.to_owned(), count as u8);
        count as u8
    }

    pub fn room_named(&mut self, name: &Scalar) -> Option<RoomId> {
        self.document.room(name).map(room_id).or_else(|| {
            let message = tr!(
                "there is no room `{name}`",
                "la salle `{name}` n'existe pas"
            );
            let ids = self.document.rooms.iter().map(|room| room.id.text());
            let fault = Diagnostic::error(message).at(&name.span());
            self.report.fail(fault.suggest(name.text(), ids))
        })
    }
}
