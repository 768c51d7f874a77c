//! The syntax tree of a replay. `parse` builds it, `print` writes its steps back, and `run` carries
//! them out.

use super::references::Kind;
use crate::cpc::{CrtcType, Drive, Key, Model, Register};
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
    Poke(Contents),
    Set(&'static Register, Placed<Operand>),
    Call(Call),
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
                | Call(_)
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
    Register(&'static Register, Comparison, Placed<Operand>),
    /// How long the last call took.
    Time(Comparison, u64),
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
    Score(Comparison, Placed<i16>),
    Exit(Direction, Option<Name>),
    Variable(Span, Comparison, i16),
    TextVariable(Span, String),
    /// How the game ended, or `None` while it goes on.
    Outcome(Option<Outcome>),
}

/// The `ADDRESS = VALUE` of a line about memory. Several values lie one after another.
#[derive(Clone, Debug)]
pub struct Contents {
    pub address: Placed<Operand>,
    pub comparison: Comparison,
    pub values: Vec<Placed<Operand>>,
    pub is_word: bool,
}

impl Contents {
    /// The number of bytes in each value.
    pub fn width(&self) -> usize {
        1 + usize::from(self.is_word)
    }

    /// The highest value that fits.
    pub fn capacity(&self) -> u16 {
        if self.is_word {
            u16::MAX
        } else {
            u8::MAX.into()
        }
    }

    pub fn unit(&self) -> &'static str {
        if self.is_word { "word" } else { "byte" }
    }
}

#[derive(Clone, Debug)]
pub struct Call {
    pub address: Placed<Operand>,
    pub takes_interrupts: bool,
    pub limit: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    NotEqual,
    AtMost,
    AtLeast,
    Less,
    More,
}

impl Comparison {
    /// Each with its sign. A sign comes before any other that it starts with.
    pub const SIGNS: [(&str, Self); 6] = [
        ("=", Self::Equal),
        ("!=", Self::NotEqual),
        ("<=", Self::AtMost),
        (">=", Self::AtLeast),
        ("<", Self::Less),
        (">", Self::More),
    ];

    pub fn holds<T: Ord>(self, found: T, wanted: T) -> bool {
        match self {
            Self::Equal => found == wanted,
            Self::NotEqual => found != wanted,
            Self::AtMost => found <= wanted,
            Self::AtLeast => found >= wanted,
            Self::Less => found < wanted,
            Self::More => found > wanted,
        }
    }

    /// The words that go before the wanted value in a message.
    pub fn phrase(self) -> &'static str {
        match self {
            Self::Equal => "",
            Self::NotEqual => "other than ",
            Self::AtMost => "at most ",
            Self::AtLeast => "at least ",
            Self::Less => "less than ",
            Self::More => "more than ",
        }
    }
}

#[derive(Clone, Debug)]
pub enum Operand {
    Number(u16),
    /// A symbol, and the offset that follows its `+`.
    Symbol(String, u16),
}
