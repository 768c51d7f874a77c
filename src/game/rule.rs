//! Rules: a trigger, a condition and effects.

use super::{
    Action, ButtonId, Direction, Effect, Footprint, Nature, ObjectId, OnceId, Origin, Pattern,
    Phase, RoomId, RoutineId, RuleId, SentenceId, Status, TextId, TimerId, TopicId, VariableId,
};
use crate::diagnostic::Span;
use std::sync::Arc;

/// The deepest that an [`Expr`] nests, which bounds the engine's stack.
pub const MAX_EXPR_DEPTH: usize = 48;

#[derive(Clone, Debug)]
pub struct Rule {
    pub trigger: Trigger,
    pub condition: Option<Expr>,
    pub effects: Vec<Effect>,
    /// Set if the rule fires only once. When one of the rules that share an id has fired, none of
    /// them can fire again.
    pub once: Option<OnceId>,
    pub origin: Origin,
    /// The keyword that opens the rule in its script, if there is one. Traces call the rule by it.
    pub keyword: Option<String>,
    /// Where the author wrote the rule. For a rule that the compiler added, it is a place nearby.
    pub span: Span,
    pub lines: Arc<RuleLines>,
    /// The rule's number in the whole game. [`super::Game::finish`] sets this and `first_copy`, and
    /// a copy of the game with some rules removed keeps both.
    pub id: RuleId,
    /// The compiler may turn one rule of the author's into several. This is the first of them.
    pub first_copy: RuleId,
}

/// The lines that a rule is written on, for the debugger.
#[derive(Debug)]
pub struct RuleLines {
    /// The text from the rule's head to the line of its last effect. Its wordings share it.
    pub whole: Span,
    /// For each of [`Rule::all_effects`], the line that starts with it, if any.
    pub effects: Vec<Option<Span>>,
}

impl RuleLines {
    pub fn new(head: &Span, effects: Vec<Option<Span>>) -> Arc<Self> {
        let lines = effects
            .iter()
            .flatten()
            .filter(|it| it.path() == head.path());
        let end = lines
            .map(|it| it.range().end)
            .fold(head.range().end, usize::max);
        let whole = head.source().span(head.range().start..end);
        Arc::new(Self { whole, effects })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    /// Fires when the player types this command. Only the first rule that matches fires.
    Command(VerbPhrase),
    /// Fires when the player enters the room.
    Entry,
    /// Fires before each prompt, and once in a room that ends the game.
    Action,
    /// Fires before each prompt, after the `Action` rules of the same list.
    EachTurn,
    /// Fires when the typed line matches this sentence. Only the first rule that matches, and whose
    /// condition holds, fires.
    Sentence(SentenceId),
    /// Fires when the player presses this button. The rule's condition is tested at the press, and
    /// does not hide the button.
    Button(ButtonId),
    /// Fires when this signal is raised. The signal's rules fire in turn, the room's first, until
    /// one of them moves the player or ends the game.
    Signal(Signal),
    /// Fires at one phase of an action. Only a game with a [`super::World`] has such rules.
    On(Phase, Pattern),
}

impl Trigger {
    pub fn pattern(self) -> Option<Pattern> {
        match self {
            Self::On(_, pattern) => Some(pattern),
            _ => None,
        }
    }

    /// The direction that its pattern names.
    pub fn way(self) -> Option<Direction> {
        match self.pattern()?.action {
            Action::Go(way) => way,
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    /// Raised whenever the room is shown: on entering it, before its `Entry` rules; on `Look`;
    /// after an undo or a load. Its rules only test and print, and draw no random number.
    Describe,
    /// Raised before each prompt. What its rules print is the status line, and they too only test
    /// and print.
    Status,
    /// This timer has just lost a second.
    Tick(TimerId),
    /// [`Effect::Call`] raises it.
    Routine(RoutineId),
}

/// A verb with the objects that the player named.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VerbPhrase {
    pub verb: Verb,
    pub first: Option<ObjectId>,
    pub second: Option<ObjectId>,
}

impl VerbPhrase {
    pub fn alone(verb: Verb) -> Self {
        let (first, second) = (None, None);
        Self {
            verb,
            first,
            second,
        }
    }

    pub fn with_object(verb: Verb, object: ObjectId) -> Self {
        Self {
            first: Some(object),
            ..Self::alone(verb)
        }
    }

    pub fn objects(self) -> impl Iterator<Item = ObjectId> {
        self.first.into_iter().chain(self.second)
    }
}

/// What the player can do as a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Command {
    /// Takes an exit. Going `Up` or `Down` is the same as the verb `Climb` or `Descend` with no
    /// object.
    Go(Direction),
    Do(VerbPhrase),
    /// A `Take` for each portable thing that is in the room when its turn comes, in the order
    /// of the things, until a rule moves the player.
    TakeAll,
    /// The player points at a zone that leads to a room.
    Jump(RoomId),
    Look,
    Inventory,
    Wait,
    /// A sentence, with the index of one of its spellings. Any rule that matches those words may answer.
    Say(SentenceId, u8),
    /// Presses a button. The press is refused if the button is hidden or greyed.
    Press(ButtonId),
    /// A second of this timer passes at the prompt. The clock gives this command, not the player,
    /// and each timer counts its seconds from its own start. Undo takes ticks back together with
    /// the player's last turn.
    Tick(TimerId),
    /// Asking a person about a topic. `None` stands for words that are no topic.
    Ask(ObjectId, Option<TopicId>),
    /// Saying a password or a code. `None` stands for words that are no answer.
    Answer(Option<TopicId>),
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
    PutIn,
    PutOn,
    Wear,
    Remove,
    Lock,
    Unlock,
    Push,
    Pull,
    Turn,
    Touch,
    Smell,
    Listen,
    Eat,
    Drink,
    Hit,
    Use,
    Show,
    Throw,
    /// A verb that the author declares, numbered from 0 and below [`Verb::MAX_CUSTOM`].
    Custom(u8),
}

impl Verb {
    pub const MAX_CUSTOM: u8 = 100;

    /// The verbs that every game has, with their names in scripts.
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

    /// The verbs that the world model adds, with their names in scripts.
    pub const ADDED: [(Self, &'static str); 18] = [
        (Self::PutIn, "CMD_METTRE_DANS"),
        (Self::PutOn, "CMD_METTRE_SUR"),
        (Self::Wear, "CMD_ENFILER"),
        (Self::Remove, "CMD_ENLEVER"),
        (Self::Lock, "CMD_VERROUILLER"),
        (Self::Unlock, "CMD_DEVERROUILLER"),
        (Self::Push, "CMD_POUSSER"),
        (Self::Pull, "CMD_TIRER"),
        (Self::Turn, "CMD_TOURNER"),
        (Self::Touch, "CMD_TOUCHER"),
        (Self::Smell, "CMD_SENTIR"),
        (Self::Listen, "CMD_ECOUTER"),
        (Self::Eat, "CMD_MANGER"),
        (Self::Drink, "CMD_BOIRE"),
        (Self::Hit, "CMD_FRAPPER"),
        (Self::Use, "CMD_UTILISER"),
        (Self::Show, "CMD_MONTRER"),
        (Self::Throw, "CMD_LANCER"),
    ];

    /// The verb's name in scripts, or `None` for a verb that the author declared.
    pub fn keyword(self) -> Option<&'static str> {
        let mut verbs = Self::STANDARD.into_iter().chain(Self::ADDED);
        verbs.find_map(|(verb, name)| (verb == self).then_some(name))
    }

    /// The verb that its words mean in a game with no world. That verb's `#COMMANDE` rules answer it too.
    pub fn older(self) -> Option<Self> {
        match self {
            Self::PutIn | Self::PutOn => Some(Self::Drop),
            Self::Lock => Some(Self::Close),
            Self::Unlock => Some(Self::Open),
            _ => None,
        }
    }

    /// Whether it is no action at all without an object.
    pub fn needs_object(self) -> bool {
        !matches!(
            self,
            Self::Climb | Self::Descend | Self::Smell | Self::Listen | Self::Custom(_)
        )
    }
}

/// Which thing an effect or a condition means. When there is none, nothing happens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// The thing chosen for the first object typed, while it is at hand.
    First,
    /// Among the things at hand that are now this object: the first typed, else the second typed,
    /// else the first carried, else the first in the room.
    Object(ObjectId),
    /// The one thing of this object, wherever it is.
    Named(ObjectId),
    /// The thing chosen for the first object typed, wherever it now is.
    Noun,
    /// As `Noun`, for the second object.
    Second,
    /// The key of `Noun`, wherever it is.
    Key,
}

impl Target {
    /// The object that it names, if that does not depend on what was typed.
    pub fn object(self) -> Option<ObjectId> {
        match self {
            Self::Object(object) | Self::Named(object) => Some(object),
            Self::First | Self::Noun | Self::Second | Self::Key => None,
        }
    }
}

/// A [`super::Place`], as a rule names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Location {
    Nowhere,
    Carried,
    Worn,
    /// The player's room.
    Here,
    Room(RoomId),
    In(Target),
    Shared,
}

impl Location {
    pub fn room(self) -> Option<RoomId> {
        match self {
            Self::Room(room) => Some(room),
            _ => None,
        }
    }
}

/// Something that a condition can ask of a thing. [`super::State`] defines the last three.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quality {
    Nature(Nature),
    Portable,
    Held,
    Present,
    AtHand,
}

/// The footprint of every effect of these rules, including the effects nested in an [`Effect::If`].
pub fn footprints<'a>(
    rules: impl IntoIterator<Item = &'a Rule>,
) -> impl Iterator<Item = Footprint<'a>> {
    rules.into_iter().flat_map(Rule::footprints)
}

impl Rule {
    /// Makes a rule of the author's that may fire any number of times.
    pub fn new(
        trigger: Trigger,
        condition: Option<Expr>,
        effects: Vec<Effect>,
        span: &Span,
    ) -> Self {
        Self {
            trigger,
            condition,
            effects,
            once: None,
            origin: Origin::Author,
            keyword: None,
            span: span.clone(),
            lines: RuleLines::new(span, Vec::new()),
            id: RuleId::default(),
            first_copy: RuleId::default(),
        }
    }

    /// Adds a condition to the one that the rule has.
    pub fn require(&mut self, condition: Expr) {
        self.condition = (self.condition.take().into_iter().chain([condition])).reduce(Expr::and);
    }

    /// Identifies the author's rule of which this is a copy. `None` if the compiler added the rule.
    pub fn written(&self) -> Option<RuleId> {
        (self.origin == Origin::Author).then_some(self.first_copy)
    }

    /// The footprint of each of [`Self::all_effects`].
    pub fn footprints(&self) -> impl Iterator<Item = Footprint<'_>> {
        self.all_effects().map(Effect::footprint)
    }

    /// Each [`Effect::Award`] of the rule, as its bit and its points.
    pub fn awards(&self) -> impl Iterator<Item = (OnceId, i16)> {
        self.all_effects().filter_map(|effect| match *effect {
            Effect::Award(once, points) => Some((once, points)),
            _ => None,
        })
    }

    /// The texts that the rule may print.
    pub fn texts(&self) -> impl Iterator<Item = TextId> {
        self.footprints().filter_map(|it| it.prints)
    }

    /// The rule's effects in the order written, including those nested in an [`Effect::If`].
    pub fn all_effects(&self) -> impl Iterator<Item = &Effect> {
        with_nested(&self.effects)
    }
}

/// These effects in the order written, including those nested in an [`Effect::If`].
pub fn with_nested(effects: &[Effect]) -> impl Iterator<Item = &Effect> {
    let mut lists = vec![effects.iter()];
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Variable {
    /// The one-byte variable of the room that the player is in.
    Room,
    /// The game's global one-byte variable.
    Global,
    Named(VariableId),
}

/// An expression on signed 16-bit values, which wrap. Any value but 0 is true, and a test gives 0
/// or 1. Both sides of an operator are always evaluated, the left one first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expr {
    Number(i16),
    Variable(Variable),
    /// The number of the player's room.
    Here,
    /// Whether some thing of this object is [`Quality::Held`].
    Carried(ObjectId),
    /// Whether some thing of this object is [`Quality::Present`].
    InRoom(ObjectId),
    HasStatus(Target, Status),
    Not(Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
    /// Whether an effect has asked to move the player or to end the game, and that is still
    /// pending.
    IsLeaving,
    /// The number at the end of the sentence typed in this turn, or 0. Entering a room clears it,
    /// along with the typed words.
    TypedNumber,
    /// Whether two texts are equal once stored as in a text variable, ignoring case and accents.
    SameText(TextId, TextId),
    /// Whether the first text is a part of the second, compared as for `SameText`.
    TextWithin(TextId, TextId),
    Is(Target, Quality),
    /// Whether a thing is directly there. One that rooms share is `Here` in each of them.
    At(Target, Location),
    /// How many things have exactly that place.
    Count(Location),
    /// Whether the second thing is the first, or is in or on it at any depth.
    Encloses(Target, Target),
    /// The number of a thing's object, or 0 if there is no such thing.
    ObjectOf(Target),
    /// Whether the action under way matches.
    Matches(Pattern),
    /// Whether the player's room has this exit.
    HasExit(Direction),
}

impl Expr {
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        Self::Binary(operator, Box::new(left), Box::new(right))
    }

    /// The expression and all those within it.
    pub fn parts(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let part = pending.pop()?;
            match part {
                Self::Not(inner) => pending.push(inner),
                Self::Binary(_, left, right) => pending.extend([&**right, left]),
                _ => {}
            }
            Some(part)
        })
    }

    /// The things that it asks about, without those of the expressions within it.
    pub fn targets(&self) -> impl Iterator<Item = Target> {
        let targets = match *self {
            Self::At(one, Location::In(other)) | Self::Encloses(one, other) => {
                [Some(one), Some(other)]
            }
            Self::HasStatus(one, _)
            | Self::Is(one, _)
            | Self::At(one, _)
            | Self::ObjectOf(one)
            | Self::Count(Location::In(one)) => [Some(one), None],
            _ => [None, None],
        };
        targets.into_iter().flatten()
    }

    pub fn and(self, other: Self) -> Self {
        Self::binary(Operator::And, self, other)
    }

    pub fn or(self, other: Self) -> Self {
        Self::binary(Operator::Or, self, other)
    }
}

impl std::ops::Not for Expr {
    type Output = Self;

    fn not(self) -> Self {
        Self::Not(Box::new(self))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// The quotient is rounded towards 0. Dividing by 0 gives 0.
    Divide,
    /// The remainder has the sign of the left side. Dividing by 0 gives 0.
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
    /// A random number between the two values, both included. Either value may be the lower.
    Random,
    /// The quotient is rounded to the nearest integer, and a tie to the even one. Dividing by 0
    /// gives 0.
    DivideRounded,
    /// A negative power gives 0.
    Power,
}
