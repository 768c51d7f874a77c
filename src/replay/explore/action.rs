//! What the explorer does, and what it may find.

use crate::compile::{MetaCommand, Move};
use crate::diagnostic::Diagnostic;
use crate::game::interpreter::{Interpreter, Reply};
use crate::game::{Command, ObjectId, SentenceId};

#[derive(Clone, Debug)]
pub enum Intent {
    Type(Command),
    Point(Command),
    /// To "with what?".
    Answer(ObjectId),
    /// A sentence that takes any words, with these.
    Improvise(SentenceId, String),
    /// Seconds at the prompt.
    Idle(u8),
    MetaCommand(MetaCommand),
    Nonsense,
    /// From a replay. The interpreter has no parser, so it takes the engine's word for the result.
    Given(Move),
}

#[derive(Clone, Debug)]
pub struct Action {
    pub intent: Intent,
    /// Seeds the choice of words. Without it, they are the usual ones.
    pub wording: Option<u64>,
}

impl Action {
    pub(super) fn plain(intent: Intent) -> Self {
        let wording = None;
        Self { intent, wording }
    }
}

/// Sees each action once the interpreter has played it, with its reply if it was a turn.
pub type Watcher<'a> = &'a mut dyn FnMut(&Intent, Option<Reply>, &Interpreter);

pub enum Fault {
    /// The Z80 has left the engine's code.
    Crash(Diagnostic),
    Hang(Diagnostic),
    Disagreement {
        /// Replay lines that the interpreter meets, and the engine does not.
        expectations: Vec<String>,
        /// At the rules that the interpreter fired.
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
