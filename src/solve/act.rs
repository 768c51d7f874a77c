//! The *acts* that a player can perform in a room, which label the transitions, and how to run one
//! on the interpreter.

use super::answers::reads_a_number;
use super::ground::{command_of, idle_command};
use super::jumps;
use super::mentions::Mentions;
use super::slice::Slice;
use super::slot::{Slot, Slots};
use crate::game::interpreter::{Interpreter, Reply};
use crate::game::{
    Command, Direction, Draws, Game, ObjectId, Random, RoomId, Rule, Sentence, SentenceId, Signal,
    State, TextId, ThingId, TimerId, Trigger, Verb, VerbPhrase,
};
use indexmap::IndexSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Act {
    Command(Command),
    /// Typing a sentence followed by a number.
    Answer(SentenceId, i16),
    /// Letting one second pass on each running timer.
    Second,
}

/// What the interpreter runs for one route: a whole turn, or one of the parts that `split` makes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Part {
    Turn(Act),
    /// A command, without the automatic rules that end its turn.
    Command(Command),
    /// What "take all" does about one thing.
    Taking(ThingId),
}

impl Part {
    /// The commands that it may give, unless it is a whole turn.
    pub fn commands(self, mentions: &Mentions) -> Vec<Command> {
        let take = |object| Command::Do(VerbPhrase::with_object(Verb::Take, object));
        match self {
            Self::Turn(_) => Vec::new(),
            Self::Command(command) => vec![command],
            Self::Taking(thing) => mentions.objects_of(thing).map(take).collect(),
        }
    }

    /// As [`Act::perform`].
    pub fn perform<'a>(self, game: &Game, play: &mut Interpreter<'a>) -> Option<Trace<'a>> {
        play.open_turn();
        match self {
            Self::Turn(act) => return act.perform(game, play),
            Self::Command(command) => {
                (play.command(command) == Reply::Done || has_been_answered(play)).then_some(())?
            }
            Self::Taking(thing) => _ = play.take_among_all(thing),
        }
        let mut trace = Trace::default();
        trace.add(play);
        Some(trace)
    }

    /// Every slot that it may read or write if the player enters only the `entered` rooms.
    pub fn slots(self, context: (&Slice, &Mentions), room: RoomId, entered: &[RoomId]) -> Slots {
        let (slice, mentions) = context;
        let mut slots = match self {
            Self::Turn(act) => act.slots(context, room, entered),
            Self::Command(_) | Self::Taking(_) => Slots::default(),
        };
        for command in self.commands(mentions) {
            mentions.command(command, room, &mut slots);
            mentions.rules(room, |it| mentions.answers(it, command), &mut slots);
            mentions.light(room, &mut slots);
        }
        slice.layout.add_companions(&mut slots);
        slots
    }
}

/// Whether a rule of the author's has fired for the action. In a world, it may do so before a refusal.
fn has_been_answered(play: &Interpreter) -> bool {
    (play.fired.iter()).any(|it| it.trigger.pattern().is_some() && it.written().is_some())
}

/// What took place during an act.
#[derive(Default)]
pub struct Trace<'a> {
    pub fired: Vec<&'a Rule>,
    pub printed: Vec<TextId>,
    /// The rooms entered, in order and without repeats.
    pub entered: Vec<RoomId>,
}

impl<'a> Trace<'a> {
    fn add(&mut self, play: &Interpreter<'a>) {
        self.fired.extend(&play.fired);
        self.printed.extend(&play.printed);
        for room in &play.entered {
            if !self.entered.contains(room) {
                self.entered.push(*room);
            }
        }
    }
}

/// Runs `act` from a state once for each combination of draws, and yields each final state with
/// what `act` returned.
pub fn outcomes<'a, T>(
    game: &'a Game,
    state: State,
    act: impl Fn(&mut Interpreter<'a>) -> T,
) -> impl Iterator<Item = (State, T)> {
    let mut draws = Some(Draws::default());
    std::iter::from_fn(move || {
        let mut play = Interpreter::resume(game, state.clone());
        play.draws = Some(draws.take()?);
        let result = act(&mut play);
        draws = play.draws.take_if(|draws| draws.advance());
        Some((play.state, result))
    })
}

/// The state and the trace at the first prompt, for each combination of draws.
pub fn openings(game: &Game, start: RoomId) -> impl Iterator<Item = (State, Trace<'_>)> {
    outcomes(game, State::initial(game, Random(1)), move |play| {
        let mut trace = Trace::default();
        play.begin(Some(start));
        trace.add(play);
        trace
    })
}

impl Act {
    pub const WAIT: Self = Self::Command(Command::Wait);
    pub const TAKE_ALL: Self = Self::Command(Command::TakeAll);

    /// The act that only lets a turn pass in a room.
    pub fn idle(game: &Game, room: RoomId) -> Self {
        Self::Command(idle_command(game, room))
    }

    /// The object dropped, if this act only drops it, or puts it in or on something.
    pub fn dropped(self) -> Option<ObjectId> {
        match self {
            Self::Command(Command::Do(order)) if order.verb == Verb::Drop => {
                order.first.filter(|_| order.second.is_none())
            }
            Self::Command(Command::Do(order)) if order.verb.older() == Some(Verb::Drop) => {
                order.first
            }
            _ => None,
        }
    }

    /// Whether the act is a direction, or a click on a way out.
    pub fn is_a_move(self) -> bool {
        matches!(self, Self::Command(Command::Go(_) | Command::Jump(_)))
    }

    /// Whether every object that the act names is at hand. It is refused otherwise.
    pub fn names_things_at_hand(self, game: &Game, state: &State) -> bool {
        let Self::Command(command) = self else {
            return true;
        };
        (command.objects().into_iter().flatten()).all(|it| state.is_at_hand(game, it))
    }

    /// Whether the act either leaves the room or is refused, so that the room's automatic rules
    /// never run for it.
    pub fn only_leaves(self, game: &Game) -> bool {
        use Direction::{East, North, South, West};
        let Self::Command(command) = self else {
            return false;
        };
        matches!(command, Command::Jump(_))
            || game.world.is_none() && matches!(command, Command::Go(North | South | East | West))
    }

    /// Performs the act. Returns `None` if it is impossible or refused, in which case it does no
    /// more than waiting would.
    pub fn perform<'a>(self, game: &Game, play: &mut Interpreter<'a>) -> Option<Trace<'a>> {
        let mut trace = Trace::default();
        match self {
            Self::Command(Command::Jump(to)) if !jumps::is_offered(game, &play.state, to) => {
                return None;
            }
            Self::Command(command) => {
                // The reply to "take all" is only the reply for the last thing, so it does not show
                // a refusal.
                let is_done = play.turn(command) == Reply::Done || self == Self::TAKE_ALL;
                let lacks_object =
                    |it: VerbPhrase| it.verb.needs_object() && it.objects().next().is_none();
                let is_idle = game.world.is_some() && command.phrase().is_some_and(lacks_object);
                if !(is_done || has_been_answered(play) || is_idle) {
                    return None;
                }
                trace.add(play);
            }
            Self::Answer(id, number) => {
                let sentence = &game.sentences[id];
                if play.say(sentence.verb, &answer_words(sentence, number)) != Reply::Done {
                    return None;
                }
                trace.add(play);
            }
            Self::Second => {
                let timers = Vec::from_iter(play.timers());
                if timers.is_empty() {
                    return None;
                }
                for (timer, _) in timers {
                    if play.timers().any(|(running, _)| running == timer) {
                        play.turn(Command::Tick(timer));
                        trace.add(play);
                    }
                }
            }
        }
        Some(trace)
    }

    /// The acts to try in a room: waiting, and every act that may do more than waiting does.
    pub fn all(slice: &Slice, mentions: &Mentions, room: RoomId) -> IndexSet<Self> {
        let Slice {
            game,
            layout,
            answers,
            shadowed,
            ..
        } = slice;
        let may_open = |&way: &Direction| {
            game.rooms[&room].exits[way].is_some() || layout.level(Slot::Exit(room, way)).is_some()
        };
        let mut commands =
            Vec::from_iter(Direction::ALL.into_iter().filter(may_open).map(Command::Go));
        for rule in game.rules_in(room) {
            match rule.trigger {
                Trigger::Command(_) | Trigger::On(..) => commands.extend(command_of(rule.trigger)),
                Trigger::Button(button) => commands.push(Command::Press(button)),
                Trigger::Sentence(id) => {
                    let ranks = (0..=u8::MAX).take(game.sentences[id].spellings.len());
                    commands.extend(ranks.map(|spelling| Command::Say(id, spelling)));
                }
                Trigger::Signal(Signal::Describe) => commands.push(Command::Look),
                _ => {}
            }
        }
        let objects = mentions.portable_objects(&layout.slots);
        let each = |verb| {
            objects
                .iter()
                .map(move |&object| Command::Do(VerbPhrase::with_object(verb, object)))
        };
        // In a world, it is rules that take and drop.
        let is_native = game.world.is_none();
        commands.extend(each(Verb::Take).filter(|_| is_native));
        let takes = |it: &Command| it.phrase().is_some_and(|it| it.verb == Verb::Take);
        if !objects.is_empty() || !is_native && commands.iter().any(takes) {
            commands.push(Command::TakeAll);
        }
        commands.extend(each(Verb::Drop).filter(|_| is_native));
        commands.extend(
            jumps::of_room(game, mentions, room)
                .into_keys()
                .map(Command::Jump),
        );
        commands.retain(|&command| !shadowed.contains(&(room, command)));
        commands.extend([Command::Wait, idle_command(game, room)]);
        let mut acts = IndexSet::from_iter(commands.into_iter().map(Self::Command));
        for rule in game.rules_in(room).filter(|rule| reads_a_number(rule)) {
            if let Trigger::Sentence(id) = rule.trigger {
                acts.extend(
                    answers
                        .numbers
                        .iter()
                        .map(|&number| Self::Answer(id, number)),
                );
            }
        }
        acts.extend(timers(slice).next().map(|_| Self::Second));
        acts
    }

    /// Every slot that the act may read or write if the player enters only the `entered` rooms. The
    /// places of things that "take all" takes without firing a rule are left out.
    fn slots(
        self,
        (slice, mentions): (&Slice, &Mentions),
        room: RoomId,
        entered: &[RoomId],
    ) -> Slots {
        let mut slots = Slots::default();
        let commands = match self {
            Self::Command(command) => vec![command],
            Self::Answer(id, number) => {
                let hears = |trigger| mentions.hears(trigger, id, |it| answer_words(it, number));
                mentions.rules(room, hears, &mut slots);
                Vec::new()
            }
            Self::Second => timers(slice).map(Command::Tick).collect(),
        };
        for command in commands {
            mentions.command(command, room, &mut slots);
            for &room in
                std::iter::once(&room).chain(entered.iter().filter(|_| self == Self::Second))
            {
                mentions.rules(room, |it| mentions.answers(it, command), &mut slots);
            }
            match command {
                Command::TakeAll if slice.game.world.is_some() => {
                    taking_all(&slice.game, mentions, room, &mut slots)
                }
                Command::Tick(timer) => _ = slots.insert(mentions.timer(timer)),
                Command::Jump(to) => {
                    slots.extend(&jumps::of_room(&slice.game, mentions, room)[&to])
                }
                _ => {}
            }
        }
        let is_each_turn = |trigger| {
            use Trigger::{Action, EachTurn};
            matches!(trigger, Action | EachTurn | Trigger::Signal(Signal::Status))
        };
        slots.extend(mentions.clocks().concat());
        for &room in entered.iter().chain([&room]) {
            mentions.light(room, &mut slots);
        }
        if !self.only_leaves(&slice.game) {
            mentions.rules(room, is_each_turn, &mut slots);
        }
        for &room in entered {
            let is_entry = |it| matches!(it, Trigger::Entry | Trigger::Signal(Signal::Describe));
            mentions.rules(room, |it| is_entry(it) || is_each_turn(it), &mut slots);
            slots.extend(mentions.previous());
        }
        if self == Self::TAKE_ALL {
            mentions.add_twins(&mut slots);
        }
        slots
    }
}

/// Adds the slots of "take all" in a world, but for the things that it just picks up.
fn taking_all(game: &Game, mentions: &Mentions, room: RoomId, slots: &mut Slots) {
    let has_limit = game
        .world
        .as_ref()
        .is_some_and(|it| it.carry_limit.is_some());
    let special = game
        .rules_in(room)
        .filter(|it| has_limit || it.written().is_some());
    let is_taking = |it: &Command| {
        matches!(
            it,
            Command::Do(VerbPhrase {
                verb: Verb::Take,
                first: Some(_),
                second: None
            })
        )
    };
    let commands = Vec::from_iter(
        special
            .filter_map(|it| command_of(it.trigger))
            .filter(is_taking),
    );
    mentions.rules(
        room,
        |it| command_of(it).is_some_and(|it| commands.contains(&it)),
        slots,
    );
    mentions.holders(room, slots);
}

/// The timers whose variables are in the slice's layout.
fn timers(Slice { game, layout, .. }: &Slice) -> impl Iterator<Item = TimerId> {
    let timers = TimerId::enumerate(&game.timers);
    timers.filter_map(|(timer, &variable)| layout.level(Slot::Named(variable)).map(|_| timer))
}

/// The words to type after the verb, to answer a sentence with a number.
pub fn answer_words(sentence: &Sentence, number: i16) -> String {
    match sentence.takes_any {
        true => number.to_string(),
        false => format!("{} {number}", sentence.spellings[0]),
    }
}
