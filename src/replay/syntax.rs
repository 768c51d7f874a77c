//! The syntax tree of a replay. `parse` builds it, `print` writes its steps back, and `run` carries
//! them out.

use super::references::Kind;
use crate::cpc::{CrtcType, Drive, Key, Model};
use crate::diagnostic::Span;
use crate::game::{Direction, Outcome, Point, Status, ViewId};
use std::path::{Path, PathBuf};

/// A value, with the span of the words that it was parsed from.
#[derive(Clone, Debug)]
pub struct Placed<T> {
    pub value: T,
    pub span: Span,
}

/// The name of a room or an object, or its number.
pub type Name = Placed<String>;

#[derive(Clone, Debug, Default)]
pub struct Replay {
    /// What the replay runs. Without a target, it runs the bare machine.
    pub target: Option<Placed<Target>>,
    pub model: Option<Placed<Model>>,
    pub crtc: Option<Placed<CrtcType>>,
    pub drive: Option<Placed<Drive>>,
    pub seed: Option<Placed<u32>>,
    pub start: Option<Name>,
    pub starts_disc: Option<Placed<bool>>,
    pub budget: Option<Placed<u64>>,
    pub steps: Vec<Placed<Step>>,
}

impl Replay {
    /// The discs, snapshots, screens and transcripts that its steps read.
    pub fn files_of_steps(&self) -> impl Iterator<Item = &Path> {
        self.steps.iter().filter_map(|step| match &step.value {
            Step::Insert(Insertion::File(path))
            | Step::InsertInDriveB(path)
            | Step::Restore(path)
            | Step::Expect {
                check: Check::Reference(_, path),
                ..
            } => Some(path.as_path()),
            _ => None,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    Script(PathBuf),
    Program(PathBuf),
}

/// A line of a replay, other than its set-up. Times are in emulated microseconds.
#[derive(Clone, Debug)]
pub enum Step {
    Command(String),
    Type(String),
    Key(Vec<Key>),
    Hold(Vec<Key>, u64),
    Insert(Insertion),
    InsertInDriveB(PathBuf),
    Eject,
    Protect(bool),
    /// Damages one sector of a track of the disc in the drive, or the whole track.
    Damage(u8, Option<u8>),
    Repair,
    Reset,
    Restore(PathBuf),
    /// Puts a game in a state, which is given with its names in JSON.
    Resume(Vec<u8>),
    Press(String),
    Click(Point),
    Wait(u64),
    WaitForText(String, u64),
    WaitForMemory(Contents, u64),
    WaitForPrompt,
    WaitForTimer(Span),
    WaitForWrite,
    Expect {
        negated: bool,
        check: Check,
    },
}

impl Step {
    /// Whether this step is an input, which clears the text that `expect text` searches.
    pub fn is_input(&self) -> bool {
        use Step::*;
        matches!(
            self,
            Command(_)
                | Type(_)
                | Key(_)
                | Hold(..)
                | Reset
                | Restore(_)
                | Resume(_)
                | Press(_)
                | Click(_)
                | WaitForTimer(_)
        )
    }
}

#[derive(Clone, Debug)]
pub enum Insertion {
    File(PathBuf),
    Side(u8),
    Saves,
}

#[derive(Clone, Debug)]
pub enum Check {
    State(StateCheck),
    Button(String),
    Greyed(String),
    Status(String),
    Text(String),
    /// A text that the screen's pixels spell.
    Shown(String),
    Memory(Contents),
    Reference(Kind, PathBuf),
}

#[derive(Clone, Debug)]
pub enum StateCheck {
    Room(Name),
    View(Placed<ViewId>),
    Has(Name),
    Here(Name),
    Status(Name, Status),
    /// An object, and the place that it is directly in.
    At(Name, Name),
    Score(Placed<i16>),
    Exit(Direction, Option<Name>),
    Variable(Span, i16),
    TextVariable(Span, String),
    /// How the game ended, or `None` while it goes on.
    Outcome(Option<Outcome>),
}

/// The `ADDRESS = VALUE` of a line that looks at memory.
#[derive(Clone, Debug)]
pub struct Contents {
    pub address: Placed<Operand>,
    pub value: Placed<Operand>,
    pub is_word: bool,
}

#[derive(Clone, Debug)]
pub enum Operand {
    Number(u16),
    /// A symbol, and the offset that follows its `+`.
    Symbol(String, u16),
}
