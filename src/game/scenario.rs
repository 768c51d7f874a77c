//! What a YAML scenario adds to the model: buttons, sentences, timers and text variables.
//!
//! A scenario's rooms have no exits and no outcome, and the engine lists nothing in them: its
//! [`Signal::Describe`](super::Signal) rules say it all. It has no sprites and no zones.

use super::wording::{self, Typed};
use super::{Expr, Language, RoomId, TextId, Verb};
use std::collections::BTreeMap;

/// How many times in a row a scenario's rules may move the player before a prompt.
pub const MAX_REDIRECTIONS: u8 = 25;
/// How deep [`Effect::Call`](super::Effect) and `Perform` may nest.
pub const MAX_NESTING: u8 = 12;
/// The call that would be this one of a turn, or of a room's entry, is refused.
pub const CALL_BUDGET: u8 = 250;
/// In one room, with those of every room.
pub const MAX_BUTTONS: usize = 64;
pub const MAX_TIMERS: usize = 64;
pub const MAX_ROUTINES: usize = 256;
/// What a text variable holds, in characters. The rest of a longer text is dropped.
pub const MAX_WORDING: usize = 63;

/// A name that starts with this is the compiler's own: no author can write it, and no tool shows it.
/// Saved games find their variables by name, so it should outlast edits to the scenario.
pub const HIDDEN_MARK: char = '#';

#[derive(Clone, Debug, Default)]
pub struct Scenario {
    pub room_names: BTreeMap<RoomId, String>,
    /// Invisible objects: the variable that is 1 while the player has each.
    pub flags: BTreeMap<String, usize>,
    pub text_variables: Vec<TextVariable>,
    pub buttons: Vec<Button>,
    pub sentences: Vec<Sentence>,
    /// The name that the player is told if a chain of calls is stopped at each.
    pub routines: Vec<String>,
    /// The variable that holds each timer's seconds. A timer runs while that is above 0.
    pub timers: Vec<usize>,
    /// The variable that the engine sets to 1 more than the room that the player leaves for
    /// another. [`Effect::MoveBack`](super::Effect) needs it.
    pub previous: Option<usize>,
    /// Whether conditions look for more mixtures of words than the sentences spell.
    pub has_untried_words: bool,
}

#[derive(Clone, Debug)]
pub struct TextVariable {
    pub name: String,
    /// As [`super::wording::kept`] gives it.
    pub initial: String,
}

/// An index into [`Scenario::buttons`]. One rule of a list has it as its trigger.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ButtonId(pub u16);

/// Its two conditions draw no number.
#[derive(Clone, Debug)]
pub struct Button {
    pub label: TextId,
    pub visible: Option<Expr>,
    pub greyed: Option<Expr>,
}

/// An index into [`Scenario::sentences`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SentenceId(pub u16);

/// A line that a rule waits for: a verb, then words that need not name an object.
///
/// Lines are compared by [`super::wording::key`], and a number may follow a spelling. A line that
/// no sentence of the room or of every room matches goes to the usual parser, so a verb's word may
/// be a standard one too: `EXAMINER` as a [`Verb::Custom`] still examines things, and its synonyms
/// match its sentences.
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
        let mut keys = self.spellings.iter().map(|it| wording::key(it, language));
        self.verb == verb && (self.takes_any || keys.any(|key| typed.matches(&key)))
    }
}

impl Scenario {
    pub fn button(&self, id: ButtonId) -> &Button {
        &self.buttons[usize::from(id.0)]
    }

    pub fn sentence(&self, id: SentenceId) -> &Sentence {
        &self.sentences[usize::from(id.0)]
    }
}
