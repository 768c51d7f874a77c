//! Declares variables of every kind, and resolves names. A *hidden* variable is one that the
//! compiler adds for its own use.

use super::{Lowering, Phase, room_id};
use crate::diagnostic::{Diagnostic, Span, tr};
use crate::game::{
    Entity, MAX_ROUTINES, MAX_TEXT_LENGTH, Name, Origin, Piece, RoomId, RoutineId, TextVariableId,
    TimerId, VariableId, words,
};
use crate::script::yaml::scalar::{Scalar, is_word, name_key};
use crate::script::yaml::syntax::{Declaration, Step};
use crate::script::yaml::tree::given_twice;
use std::collections::{BTreeMap, BTreeSet};

/// JDR-Bot's count of games started. A CPC has no server to count them, so each game is the first.
const GAMES_STARTED: &str = "nb_parties_o";

/// The symbol tables, indexed by each name's normalised key.
#[derive(Default)]
pub struct Names {
    pub numbers: BTreeMap<String, VariableId>,
    pub texts: BTreeMap<String, TextVariableId>,
    pub timers: BTreeMap<String, TimerId>,
    /// The variable that holds the state of each global event that an effect switches.
    pub switches: BTreeMap<String, VariableId>,
    /// The routine of each global event that an effect triggers.
    pub triggered: BTreeMap<String, RoutineId>,
    hidden: BTreeMap<String, VariableId>,
    /// How many hidden variables have asked for each name, so that each gets a distinct number.
    namesakes: BTreeMap<String, usize>,
    routines: BTreeMap<String, RoutineId>,
    /// The limits and the useless markup that have been reported.
    pub said_once: BTreeSet<String>,
}

/// A built-in variable, which the game fills from a draw or from what the player types.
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

    /// The variable's key, which is the same for both of its spellings.
    fn key(self) -> String {
        name_key(self.spellings()[0])
    }
}

/// The entry for the table of names of a variable that is first met at `name`.
fn entry(name: &Scalar, origin: Origin) -> Name {
    match origin {
        Origin::Author => Name::written(name.text(), name.span()),
        _ => Name::new(name.text(), origin),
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
            self.game.variables[variable] = initial.unwrap_or(0).saturating_add(games);
        }
        for Declaration { name, value, .. } in &document.text_variables {
            let variable = self.declare_text(name);
            if let Some(value) = value {
                let text = self.printable(value);
                self.check_wording(&text, value);
                self.game.text_variables[variable] = words::kept(&text);
            }
        }
        self.declare_timers();
        self.declare_the_undeclared();
    }

    /// Declares the variables that only an `init` or an effect names. They start at 0, or empty.
    fn declare_the_undeclared(&mut self) {
        for init in self.document.rooms.iter().flat_map(|room| &room.init) {
            match init.is_text {
                true => _ = self.declare_text(&init.variable.name),
                false => _ = self.declare_number(&init.variable.name),
            }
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

    pub fn declare_number(&mut self, name: &Scalar) -> VariableId {
        self.check_name(name);
        let built_in = BuiltIn::number(name);
        self.found.read.extend(built_in.map(|it| (it, None)));
        match built_in {
            Some(built_in) => self.number_named(built_in.key(), name, Origin::BuiltIn),
            None => self.number_named(name.key(), name, Origin::Author),
        }
    }

    /// The variable that has this key, which is added if it is new. This records a use of `name`.
    pub fn number_named(&mut self, key: String, name: &Scalar, origin: Origin) -> VariableId {
        let variable = self.number_with_key(key, entry(name, origin));
        self.game.names.add_use(variable, &name.span());
        variable
    }

    fn number_with_key(&mut self, key: String, name: Name) -> VariableId {
        *(self.names.numbers.entry(key)).or_insert_with(|| self.game.add_variable(name, 0))
    }

    pub fn declare_text(&mut self, name: &Scalar) -> TextVariableId {
        self.check_name(name);
        match BuiltIn::text(name) {
            Some(built_in) => self.text_named(built_in.key(), name, Origin::BuiltIn),
            None => self.text_named(name.key(), name, Origin::Author),
        }
    }

    /// As [`Self::number_named`], for a text variable.
    fn text_named(&mut self, key: String, name: &Scalar, origin: Origin) -> TextVariableId {
        let variable = self.text_with_key(key, entry(name, origin));
        (self.game.names).add_use(Entity::TextVariable(variable), &name.span());
        variable
    }

    fn text_with_key(&mut self, key: String, name: Name) -> TextVariableId {
        *(self.names.texts.entry(key)).or_insert_with(|| self.game.add_text_variable(name))
    }

    fn check_name(&mut self, name: &Scalar) {
        if !is_word(name.text()) {
            let message = tr!(
                "`{name}` cannot name a variable: use only letters, digits and `_`",
                "`{name}` ne peut pas nommer une variable : n'employez que des lettres, des chiffres et `_`"
            );
            self.report
                .push(Diagnostic::error("invalid-name", message).at(&name.span()));
        }
    }

    pub fn check_wording(&mut self, text: &str, written: &Scalar) {
        if text.chars().count() > MAX_TEXT_LENGTH {
            let message = tr!(
                "a text variable holds {MAX_TEXT_LENGTH} characters: the rest of this is dropped",
                "une variable de texte contient {MAX_TEXT_LENGTH} caractères : le reste sera perdu"
            );
            self.report
                .push(Diagnostic::warning("text-too-long", message).at(&written.span()));
        }
    }

    /// The variable that `v_name_v` reads, if there is one.
    pub fn find_number(&mut self, name: &Scalar) -> Option<VariableId> {
        if let Some(built_in) = BuiltIn::number(name) {
            self.found.read.insert((built_in, self.context.room));
            return Some(self.number_named(built_in.key(), name, Origin::BuiltIn));
        }
        let known = self.names.numbers.get(&name.key()).copied();
        known.inspect(|&it| self.game.names.add_use(it, &name.span()));
        known.or_else(|| {
            name.is(&[GAMES_STARTED]).then(|| {
                let built_in = Name::new(GAMES_STARTED, Origin::BuiltIn);
                let variable = self.number_with_key(name.key(), built_in);
                self.game.variables[variable] = 1;
                variable
            })
        })
    }

    /// What `t_name_t` reads, if there is such a variable.
    pub fn find_text(&mut self, name: &Scalar) -> Option<Piece> {
        let Some(built_in) = BuiltIn::text(name) else {
            let variable = *self.names.texts.get(&name.key())?;
            (self.game.names).add_use(Entity::TextVariable(variable), &name.span());
            return Some(Piece::TextVariable(variable));
        };
        Some(match (built_in, self.context.phase) {
            (_, Phase::ActionAccepted) | (BuiltIn::Target, Phase::ActionTried) => Piece::TypedName,
            _ => {
                self.found.read.insert((built_in, self.context.room));
                Piece::TextVariable(self.text_named(built_in.key(), name, Origin::BuiltIn))
            }
        })
    }

    /// The variable in which to store a built-in number, or `None` if nothing reads it.
    pub fn upkeep(&mut self, built_in: BuiltIn) -> Option<VariableId> {
        Some(self.number_with_key(built_in.key(), self.name_if_read(built_in)?))
    }

    /// The variable in which to store a built-in text, or `None` if nothing reads it.
    pub fn text_upkeep(&mut self, built_in: BuiltIn) -> Option<TextVariableId> {
        Some(self.text_with_key(built_in.key(), self.name_if_read(built_in)?))
    }

    fn name_if_read(&self, built_in: BuiltIn) -> Option<Name> {
        let is_read = self.known.read.iter().any(|(read, _)| *read == built_in);
        is_read.then(|| Name::new(self.in_language(built_in.spellings()), Origin::BuiltIn))
    }

    /// The error for a `v_name_v` or a `t_name_t` that names no variable of its kind.
    pub fn no_such_variable(&self, written: &Scalar, name: &Scalar) -> Diagnostic {
        let message = tr!(
            "`{written}` names no variable: nothing declares or sets it",
            "`{written}` ne désigne aucune variable : rien ne la déclare ni ne la modifie"
        );
        let numbers = (self.names.numbers.values()).map(|&it| &self.game.names[it].text[..]);
        let numbers = numbers.chain(BuiltIn::NUMBERS.into_iter().flat_map(BuiltIn::spellings));
        let texts = self.game.names.text_variables().map(|(_, it)| &it.text[..]);
        let texts = texts.chain(BuiltIn::TEXTS.into_iter().flat_map(BuiltIn::spellings));
        let marked = (numbers.map(|it| (it, 'v'))).chain(texts.map(|it| (it, 't')));
        let marks = BTreeMap::from_iter(marked);
        let fault = Diagnostic::error("unknown-variable", message).at(&written.span());
        match crate::diagnostic::nearest(name.text(), marks.keys().copied()) {
            Some(near) => {
                fault.did_you_mean(written.text(), &format!("{0}_{near}_{0}", marks[near]))
            }
            None => fault.hint(tr!(
                "declare it under `vars` or `text_vars`",
                "déclarez-la sous `vars` ou `text_vars`"
            )),
        }
    }

    /// The hidden variable of this name, which is created on first use.
    pub fn hidden(&mut self, name: &str) -> VariableId {
        self.names.hidden.get(name).copied().unwrap_or_else(|| {
            let variable = self.game.add_variable(Name::new(name, Origin::Compiler), 0);
            self.names.hidden.insert(name.to_owned(), variable);
            variable
        })
    }

    /// Creates a new hidden variable, named after what is being lowered.
    pub fn hidden_of_owner(&mut self, purpose: &str) -> VariableId {
        let name = format!("{purpose} {}", self.context.owner);
        let namesakes = self.names.namesakes.entry(name.clone()).or_default();
        *namesakes += 1;
        let name = format!("{name} ({namesakes})");
        self.hidden(&name)
    }

    /// The routine with this key, which is created on first use.
    pub fn routine(&mut self, key: &str, name: &str, span: &Span) -> RoutineId {
        if let Some(&routine) = self.names.routines.get(key) {
            return routine;
        }
        let count = self.game.routines.len();
        let kind = || tr!("triggered events", "événements déclenchés");
        if !self.fits(count, MAX_ROUTINES, kind, span) {
            return RoutineId(0);
        }
        let (name, _) = crate::media::font::printable(name);
        self.game.routines.push(name);
        self.names
            .routines
            .insert(key.to_owned(), RoutineId(count as u8));
        RoutineId(count as u8)
    }

    pub fn room_named(&mut self, name: &Scalar) -> Option<RoomId> {
        let room = self.document.room(name).map(room_id);
        room.inspect(|&it| self.game.names.add_use(Entity::Room(it), &name.span()));
        room.or_else(|| {
            let message = tr!(
                "there is no room `{name}`",
                "la salle `{name}` n'existe pas"
            );
            let ids = self.document.rooms.iter().map(|room| room.id.text());
            let fault = Diagnostic::error("unknown-room", message).at(&name.span());
            self.report.fail(fault.suggest(name.text(), ids))
        })
    }
}
