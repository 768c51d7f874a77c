//! Rules: a trigger, a condition and effects.

use super::{ButtonId, Direction, ObjectId, Outcome, RoomId, SentenceId, Status, TextId, ViewId};
use crate::diagnostic::Span;

/// See [`super::Game::max_chained_moves`].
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
    /// Only the first rule that matches, and whose condition holds, fires.
    Sentence(SentenceId),
    /// The rule's condition is tried at the press, and does not hide the button.
    Button(ButtonId),
    /// Each of these rules fires in turn, the room's first, until the player is leaving.
    Signal(Signal),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    /// Whenever the room is shown: on entering it, before its `Entry` rules; on `Look`; after an
    /// undo or a load. These rules only test and print, and draw no number.
    Describe,
    /// Before each prompt: what they print is the status line. They are as pure as `Describe`.
    Status,
    /// This timer has just lost a second.
    Tick(u8),
    /// [`Effect::Call`] raises it.
    Routine(u8),
}

/// A verb with the objects that the player named.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Order {
    pub verb: Verb,
    pub first: Option<ObjectId>,
    pub second: Option<ObjectId>,
}

impl Order {
    pub fn alone(verb: Verb) -> Self {
        let (first, second) = (None, None);
        Self {
            verb,
            first,
            second,
        }
    }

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
    /// A sentence, in the spelling of this rank. Any rule that matches those words may answer.
    Say(SentenceId, u8),
    /// Refused unless the button is offered, and not greyed.
    Press(ButtonId),
    /// Not the player's doing: a second of this timer passes at the prompt. Each timer counts its
    /// seconds from its own start. Undo goes back past it, to before the player's last turn.
    Tick(u8),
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

    // The rest are for scenarios alone.
    /// The first list if the condition holds, else the second.
    If(Expr, Vec<Effect>, Vec<Effect>),
    /// Raises [`Signal::Routine`] now, unless the player is leaving. Past [`super::MAX_NESTING`] or
    /// [`super::CALL_BUDGET`], the engine names it and refuses each call until the next room or turn.
    Call(u8),
    /// Runs a command now, within the same limits as `Call`. It is not a `Press`, a `Tick` or a `Jump`.
    Perform(Command),
    /// A `Move` to the room in [`super::Scenario::previous`], if there is one.
    MoveBack,
    /// Ends the game here. The rule's other effects still happen, but no later `Move` or `End` does.
    End(Outcome),
    /// Unless the player carries this object, the homeless thing that it is goes into their hands.
    Give(ObjectId),
    /// The thing that the order has just taken or dropped, if any, is back where it was. Its rule
    /// says nothing by itself.
    PutBack,
    /// Sets the timer's variable, and starts its first second afresh.
    StartTimer(u8, Expr),
    /// Fills a text variable with what the text would print.
    SetText(usize, TextId),
}

/// Each effect of the rules, with those that an [`Effect::If`] holds.
pub fn effects(rules: &[Rule]) -> impl Iterator<Item = &Effect> {
    rules.iter().flat_map(Rule::all_effects)
}

impl Rule {
    /// In the order written, with those that an [`Effect::If`] holds.
    pub fn all_effects(&self) -> impl Iterator<Item = &Effect> {
        let mut lists = vec![self.effects.iter()];
        std::iter::from_fn(move || {
            loop {
                let Some(effect) = lists.last_mut()?.next() else {
                    lists.pop();
                    continue;
                };
                if let Effect::If(_, then, otherwise) = effect {
                    lists.extend([otherwise.iter(), then.iter()]);
                }
                return Some(effect);
            }
        })
    }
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

    // The rest are for scenarios alone.
    /// Whether a move or the end of the game is on its way.
    IsLeaving,
    /// The number that ends the turn's sentence, or 0. Like its words, it is gone in the next room.
    TypedNumber,
    /// Whether two texts would fill a text variable alike, whatever their case and accents.
    SameText(TextId, TextId),
    /// Likewise, whether the first is a part of the second.
    TextWithin(TextId, TextId),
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

    // The rest are for scenarios alone.
    /// To the nearest, and a tie to the even one; by 0 it gives 0.
    DivideRounded,
    /// A negative power gives 0.
    Power,
}
