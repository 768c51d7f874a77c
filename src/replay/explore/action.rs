//! The actions of random play, and the faults that it may find.

use crate::compile::{MetaCommand, Move};
use crate::diagnostic::Diagnostic;
use crate::game::interpreter::{Interpreter, Reply};
use crate::game::{Command, ObjectId, SentenceId};

#[derive(Clone, Debug)]
pub enum Intent {
    Type(Command),
    /// A line that the parser must rewrite, which the phrasebook makes from these two commands: a chain, a
    /// list, a pronoun, "all", "back", "go to", "oops", an abbreviation, or words that do not matter.
    Compound([Command; 2]),
    Point(Command),
    /// An answer to the question "with what?".
    Answer(ObjectId),
    /// A sentence that accepts any words, and the words to type.
    Improvise(SentenceId, String),
    /// A wait at the prompt, in seconds.
    Idle(u8),
    MetaCommand(MetaCommand),
    Nonsense,
    /// A line that must change nothing: SCORE, EXITS or a tester's remark.
    Query,
    /// A move from a replay. The interpreter has no parser, so it copies the engine's state
    /// afterwards.
    Given(Move),
}

#[derive(Clone, Debug)]
pub struct Action {
    pub intent: Intent,
    /// The seed for the choice of words. Without one, the usual words are typed.
    pub wording: Option<u64>,
}

impl Action {
    pub(super) fn plain(intent: Intent) -> Self {
        let wording = None;
        Self { intent, wording }
    }
}

/// A hook that is called after the interpreter has played each action, with its reply if the action
/// took a turn.
pub type Watcher<'a> = &'a mut dyn FnMut(&Intent, Option<Reply>, &Interpreter);

pub enum Fault {
    /// The Z80 has left the engine's code.
    Crash(Diagnostic),
    Hang(Diagnostic),
    Disagreement {
        /// The `expect` lines that hold for the interpreter, and not for the engine.
        expectations: Vec<String>,
        /// An error that points at the rules that the interpreter fired.
        account: Diagnostic,
    },
}

impl Fault {
    pub fn summary(&self) -> &'static str {
        match self {
            Self::Crash(_) => "the engine crashes",
            Self::Hang(_) => "the engine hangs",
            Self::Disagreement { .. } => "the engine and the interpreter disagree",
        }
    }

    pub fn account(&self) -> &Diagnostic {
        match self {
            Self::Crash(account) | Self::Hang(account) | Self::Disagreement { account, .. } => {
                account
            }
        }
    }
}
