//! The optional features of a game: buttons, sentences, timers, routines and the settings that choose
//! how it plays. They are plain data that any front end may fill.

use super::words::{self, Typed};
use super::{Expr, Game, Language, RoomId, Rule, Signal, TextId, Trigger, Verb};

/// How deep [`Effect::Call`](super::Effect) and `Effect::Perform` may nest.
pub const MAX_NESTING: u8 = 12;
/// Calls are counted in each turn and each entry to a room, and the one with this number is refused.
pub const CALL_BUDGET: u8 = 250;
/// The most buttons in one room, counting those that every room has.
pub const MAX_BUTTONS: usize = 64;
pub const MAX_TIMERS: usize = 64;
pub const MAX_ROUTINES: usize = 256;
/// The most characters that a text variable holds. The rest of a longer text is dropped.
pub const MAX_TEXT_LENGTH: usize = 63;

/// Choices about how a game plays. Each is independent of the others.
#[derive(Clone, Debug)]
pub struct Settings {
    /// How many times in a row rules may move the player before a prompt. A further move is ignored.
    pub max_chained_moves: u8,
    /// Whether the player is told when such a move is ignored.
    pub reports_endless_moves: bool,
    pub room_description: RoomDescription,
    /// Whether the top of the screen is kept for pictures even if the game has none. A game with a
    /// world never keeps it.
    pub reserves_picture_area: bool,
    /// Whether the parser passes over "go" before any verb, as in "go open the door".
    pub skips_go: bool,
    /// How many of [`super::Convenience::ALL`] the parser has. The compiler lowers it until the game fits.
    pub convenience_count: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            max_chained_moves: 32,
            reports_endless_moves: false,
            room_description: RoomDescription::Automatic,
            reserves_picture_area: true,
            skips_go: true,
            convenience_count: super::Convenience::ALL.len(),
        }
    }
}

/// What the player reads when a room is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoomDescription {
    /// The engine prints the view's label, then lists the room's things and exits. On arrival, it shows
    /// the room as its entry rules leave it, but ahead of what they print.
    Automatic,
    /// The [`Signal::Describe`] rules print everything. On arrival, they run before the entry rules.
    ByRules,
}

/// A line of the menu. One rule of a list has it as its trigger. Its conditions draw no random number.
#[derive(Clone, Debug)]
pub struct Button {
    pub label: TextId,
    pub visible: Option<Expr>,
    pub greyed: Option<Expr>,
}

impl Button {
    pub fn conditions(&self) -> impl Iterator<Item = &Expr> {
        self.visible.iter().chain(&self.greyed)
    }
}

/// A line that a rule waits for: a verb, then words that need not name an object.
///
/// Lines are compared by [`words::key`], and a number may follow a spelling. A line that matches no
/// sentence of the room, or of every room, goes to the usual parser. So a verb's word may be a
/// standard one too: `EXAMINER` as a [`Verb::Custom`] still examines things, and its synonyms match
/// its sentences.
#[derive(Clone, Debug)]
pub struct Sentence {
    /// A [`Verb::Custom`]; or none, if a spelling is the whole line.
    pub verb: Option<Verb>,
    /// What may follow the verb, in ASCII as it would be typed; `""` for nothing. Never empty.
    pub spellings: Vec<String>,
    /// Whether any words match, or none. The spellings are then those that are worth trying.
    pub takes_any: bool,
}

impl Sentence {
    pub fn matches(&self, verb: Option<Verb>, typed: &Typed, language: Language) -> bool {
        let mut keys = self.spellings.iter().map(|it| words::key(it, language));
        self.verb == verb && (self.takes_any || keys.any(|key| typed.matches(&key)))
    }
}

impl Game {
    /// Whether there is anything to do at the prompt besides the standard commands.
    pub fn has_interactions(&self) -> bool {
        !(self.buttons.is_empty() && self.sentences.is_empty() && self.timers.is_empty())
    }

    pub fn has_status_line(&self) -> bool {
        (self.all_rules()).any(|rule| rule.trigger == Trigger::Signal(Signal::Status))
    }

    /// Whether the engine may have to tell the player that it has stopped a chain of moves or calls.
    pub fn reports_chains(&self) -> bool {
        self.settings.reports_endless_moves
            || self.world.is_none() && self.footprints().any(|it| it.runs_rules())
    }

    pub fn describes_by_rules(&self) -> bool {
        self.settings.room_description == RoomDescription::ByRules
    }

    /// The number of buttons in a room, counting those that may be hidden.
    pub fn button_count(&self, room: RoomId) -> usize {
        let is_button = |rule: &&Rule| matches!(rule.trigger, Trigger::Button(_));
        self.rules_in(room).filter(is_button).count()
    }
}
