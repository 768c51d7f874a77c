//! Rules: a trigger, a condition and effects.

use super::{Direction, ObjectId, RoomId, Status, TextId, ViewId};
use crate::diagnostic::Span;

/// How many times in a row rules may move the player before a prompt; a further move is ignored.
pub const MAX_CHAINED_MOVES: u8 = 32;

/// The deepest that an [`Expr`] nests, which bounds the engine's stack.
pub const MAX_EXPR_DEPTH: usize = 48;

#[derive(Clone, Debug)]
pub struct Rule {
    pub trigger: Trigger,
    pub condition: Option<Expr>,
    pub effects: Vec<Effect>,
    /// For a rule that fires only once, its index in [`super::State::spent`].
    pub once: Option<usize>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    /// Only the first rule that matches fires.
    Command(Order),
    /// On entering the room.
    Entry,
    /// Before each prompt, and once in a room that ends the game.
    Action,
    /// Before each prompt, after the `Action` rules of the same list.
    EachTurn,
}

/// A verb with the objects that the player named.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Order {
    pub verb: Verb,
    pub first: Option<ObjectId>,
    pub second: Option<ObjectId>,
}

impl Order {
    pub fn objects(self) -> impl Iterator<Item = ObjectId> {
        self.first.into_iter().chain(self.second)
    }
}

/// What the player can do as a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Command {
    /// `Up` and `Down` are the orders `Climb` and `Descend` with no object.
    Go(Direction),
    Do(Order),
    /// A `Take` order for each portable thing that is in the room when its turn comes, in the order
    /// of the things, until a rule moves the player.
    TakeAll,
    /// Pointing at a zone that leads to a room.
    Jump(RoomId),
    Look,
    Inventory,
    Wait,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verb {
    Open,
    Close,
    Lift,
    Examine,
    Light,
    Extinguish,
    Fill,
    Empty,
    Climb,
    Descend,
    Take,
    Drop,
    Read,
    Talk,
    Give,
    /// The author's own, from 0 and below [`Verb::MAX_CUSTOM`].
    Custom(u8),
}

impl Verb {
    pub const MAX_CUSTOM: u8 = 100;

    /// With their names in scripts.
    pub const STANDARD: [(Self, &'static str); 15] = [
        (Self::Open, "CMD_OUVRIR"),
        (Self::Close, "CMD_FERMER"),
        (Self::Lift, "CMD_SOULEVER"),
        (Self::Examine, "CMD_EXAMINER"),
        (Self::Light, "CMD_ALLUMER"),
        (Self::Extinguish, "CMD_ETEINDRE"),
        (Self::Fill, "CMD_REMPLIR"),
        (Self::Empty, "CMD_VIDER"),
        (Self::Climb, "CMD_MONTER"),
        (Self::Descend, "CMD_DESCENDRE"),
        (Self::Take, "CMD_PRENDRE"),
        (Self::Drop, "CMD_POSER"),
        (Self::Read, "CMD_LIRE"),
        (Self::Talk, "CMD_PARLER"),
        (Self::Give, "CMD_DONNER"),
    ];
}

/// Which thing an effect or a condition means. When there is none, nothing happens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// The thing chosen for the first object typed, while it is at hand.
    First,
    /// Among the things at hand that now have this number: the first typed, else the second typed,
    /// else the first carried, else the first in the room.
    Object(ObjectId),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    SetExit(Direction, Option<RoomId>),
    /// Brings here the thing (this room, object), or else the homeless one, if it is nowhere.
    Appear(ObjectId),
    Vanish(Target),
    Replace(Target, ObjectId),
    SetStatus(Target, Status),
    /// Happens when the rule ends; the last one wins, and the room's remaining rules are skipped.
    Move(RoomId),
    Assign(Variable, Expr),
    Print(TextId),
    SetView(ViewId),
    /// `None` stops the music.
    PlayTune(Option<u8>),
    PlaySound(u8),
    /// Shown until the next turn begins, or the player moves.
    ShowSprite(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variable {
    /// The byte of the player's room.
    Room,
    /// The game's one byte.
    Global,
    /// An index into [`super::Game::variables`].
    Named(usize),
}

/// Signed 16-bit and wrapping. Any value but 0 is true, and a test gives 0 or 1.
/// Both sides of an operator are always evaluated, the left one first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expr {
    Number(i16),
    Variable(Variable),
    /// The number of the player's room.
    Here,
    Carried(ObjectId),
    InRoom(ObjectId),
    HasStatus(Target, Status),
    Not(Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
}

impl Expr {
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        Self::Binary(operator, Box::new(left), Box::new(right))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Rounds towards 0; by 0 it gives 0.
    Divide,
    /// Has the sign of its left side; by 0 it gives 0.
    Remainder,
    BitAnd,
    BitOr,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    And,
    Or,
    /// One draw between the two values, both included, whichever is the lower.
    Random,
}
