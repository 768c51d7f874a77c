//! Effects: what a rule can do. This file defines each effect, says what it reads and writes, and
//! carries it out in the interpreter. Tools ask for an effect's [`Footprint`] and do not match on it.

use super::interpreter::{Chosen, Interpreter, Leaving};
use super::{
    Command, Direction, Expr, Location, NativeId, ObjectId, OnceId, Outcome, Place, RoomId,
    RoomState, RoutineId, Signal, Status, Statuses, Target, TextId, TextVariableId, ThingState,
    TimerId, Variable, ViewId,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Opens, redirects or closes an exit of the player's room.
    SetExit(Direction, Option<RoomId>),
    /// As `SetExit`, for the room that it names. The engine never reports it.
    SetExitOf(RoomId, Direction, Option<RoomId>),
    /// Brings a thing that is nowhere into the player's room, in its first state. It is the thing of
    /// this object whose home is that room, or else the one that has no home.
    Appear(ObjectId),
    Vanish(Target),
    /// Makes a thing another object, and clears its statuses.
    Replace(Target, ObjectId),
    SetStatus(Target, Status),
    /// Moves the player when the rule ends. The last move wins, and the room's other rules are skipped.
    Move(Destination),
    Assign(Variable, Expr),
    Print(TextId),
    SetView(ViewId),
    /// `None` stops the music.
    PlayTune(Option<u8>),
    PlaySound(u8),
    /// Shows a sprite until the next turn begins, or the player moves.
    ShowSprite(u8),
    /// Runs the first list if the condition holds, else the second.
    If(Expr, Vec<Effect>, Vec<Effect>),
    /// Raises [`Signal::Routine`] now, unless the player is leaving. Past [`super::MAX_NESTING`] or
    /// [`super::CALL_BUDGET`], the engine names it and refuses each call until the next room or turn.
    /// In a game with a world, a routine always runs, as a part of its caller, and never calls itself.
    Call(RoutineId),
    /// Runs a command now, within the same limits as `Call`. It is not a `Press`, a `Tick` or a `Jump`.
    Perform(Command),
    /// Ends the game here. The rule's other effects still happen, but no later `Move` or `End` does.
    End(Outcome),
    /// Gives the player the thing of this object that has no home, unless they carry the object.
    Give(ObjectId),
    /// Returns the thing that the command has just taken or dropped, if any, to where it was. The
    /// engine then says nothing by itself for that rule.
    PutBack,
    /// Sets the timer's variable, and starts its first second afresh.
    StartTimer(TimerId, Expr),
    /// Fills a text variable with what the text would print.
    SetText(TextVariableId, TextId),
    /// Moves a thing, with no check. [`super::Game::finish`] guards those that could go wrong.
    Put(Target, Location),
    /// Lets the action go on when the rule ends: see [`super::Phase`].
    Continue,
    /// Adds to [`super::World::score`], the first time only.
    Award(OnceId, i16),
    Tell(Report),
    /// Lists what is in or on a thing, if that can be seen.
    ListContents(Target),
    /// Calls the author's Z80 code. The interpreter takes it to change nothing.
    Native(NativeId),
}

/// One of the engine's messages, with the things that it is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Report {
    /// The name of the message in [`super::messages`].
    pub message: &'static str,
    pub object: Option<Target>,
    pub second: Option<Target>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    Room(RoomId),
    /// The room in [`super::Game::previous_room`]. If there is none, the player stays.
    Previous,
}

/// A part of the state, as a rule sees it from the player's room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StatePart {
    /// The room that the player is in.
    Room,
    PreviousRoom,
    Outcome,
    Exit(Direction),
    /// An exit of a room that the player need not be in.
    ExitOf(RoomId, Direction),
    View,
    Variable(Variable),
    TextVariable(TextVariableId),
    Timer(TimerId),
    /// Where a thing is.
    Place(Target),
    /// Which object a thing is.
    Object(Target),
    Statuses(Target),
    Tune,
    Sprites,
    Spent(OnceId),
    Score,
}

impl StatePart {
    /// The thing that it is a part of.
    pub fn target(self) -> Option<Target> {
        match self {
            Self::Place(it) | Self::Object(it) | Self::Statuses(it) => Some(it),
            _ => None,
        }
    }
}

/// All that one effect may read, write or bring into play. It leaves out the effects that it holds
/// and the rules that it runs.
#[derive(Default)]
pub struct Footprint<'a> {
    /// The expression that it evaluates.
    pub value: Option<&'a Expr>,
    /// The text whose words it copies into the state.
    pub copies: Option<TextId>,
    /// The parts of the state that it reads, besides those that `value` and `copies` read.
    pub reads: Vec<StatePart>,
    pub writes: Vec<StatePart>,
    /// The room to which it moves the player or opens an exit.
    pub leads_to: Option<RoomId>,
    /// How it ends the game.
    pub outcome: Option<Outcome>,
    /// The object of the thing that it brings from elsewhere.
    pub brings: Option<ObjectId>,
    /// The thing that it makes into another object, and that object.
    pub transforms: Option<(Target, ObjectId)>,
    pub prints: Option<TextId>,
    pub view: Option<ViewId>,
    pub sprite: Option<u8>,
    pub tune: Option<u8>,
    pub sound: Option<u8>,
    /// The routine whose rules it runs.
    pub calls: Option<RoutineId>,
    /// The command that it runs, with the rules that answer it.
    pub performs: Option<Command>,
    /// How the engine reports it, when it answers a command and its rule prints nothing.
    pub narration: Option<Narration>,
    /// The thing that it moves, and where to.
    pub puts: Option<(Target, Location)>,
    /// The name of the engine's message that it says.
    pub tells: Option<&'static str>,
    /// Whether it lets the action go on.
    pub continues: bool,
    /// The author's Z80 code that it calls.
    pub native: Option<NativeId>,
}

/// The kinds of change that the engine can put into words by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Narration {
    Exit,
    Appearance,
    Disappearance,
    Transformation,
    Status,
    /// The engine must say nothing by itself for the whole rule.
    Silence,
}

impl Footprint<'_> {
    pub fn changes(&self, part: StatePart) -> bool {
        self.writes.contains(&part)
    }

    pub fn runs_rules(&self) -> bool {
        self.calls.is_some() || self.performs.is_some()
    }

    /// The direction of the exit that it opens or closes.
    pub fn exit(&self) -> Option<Direction> {
        self.writes.iter().find_map(|part| match *part {
            StatePart::Exit(way) => Some(way),
            _ => None,
        })
    }

    /// The room and the direction of the exit that it opens or closes, if it names the room.
    pub fn exit_of(&self) -> Option<(RoomId, Direction)> {
        self.writes.iter().find_map(|part| match *part {
            StatePart::ExitOf(room, way) => Some((room, way)),
            _ => None,
        })
    }

    /// The room to which it moves the player, if that is known before play.
    pub fn moves_to(&self) -> Option<RoomId> {
        self.leads_to.filter(|_| self.changes(StatePart::Room))
    }
}

impl Effect {
    pub fn move_to(room: RoomId) -> Self {
        Self::Move(Destination::Room(room))
    }

    pub fn footprint(&self) -> Footprint<'_> {
        use StatePart as Part;
        let mut it = Footprint::default();
        // Finding the thing that a target means reads where each thing is, and which object it is.
        let find = |target| vec![Part::Place(target), Part::Object(target)];
        match *self {
            Self::SetExit(way, to) => {
                (it.writes, it.leads_to) = (vec![Part::Exit(way)], to);
                it.narration = Some(Narration::Exit);
            }
            Self::SetExitOf(room, way, to) => {
                (it.writes, it.leads_to) = (vec![Part::ExitOf(room, way)], to);
            }
            Self::Appear(object) => {
                let target = Target::Object(object);
                (it.reads, it.brings) = (find(target), Some(object));
                it.writes = [Part::Place, Part::Object, Part::Statuses]
                    .map(|of| of(target))
                    .into();
                it.narration = Some(Narration::Appearance);
            }
            Self::Vanish(target) => {
                (it.reads, it.writes) = (find(target), vec![Part::Place(target)]);
                it.narration = Some(Narration::Disappearance);
            }
            Self::Replace(target, object) => {
                (it.reads, it.transforms) = (find(target), Some((target, object)));
                it.writes = vec![Part::Object(target), Part::Statuses(target)];
                it.narration = Some(Narration::Transformation);
            }
            Self::SetStatus(target, _) => {
                (it.reads, it.writes) = (find(target), vec![Part::Statuses(target)]);
                it.narration = Some(Narration::Status);
            }
            Self::Move(Destination::Room(room)) => {
                (it.writes, it.leads_to) = (vec![Part::Room], Some(room));
            }
            Self::Move(Destination::Previous) => {
                (it.reads, it.writes) = (vec![Part::PreviousRoom], vec![Part::Room]);
            }
            Self::Assign(variable, ref value) => {
                (it.value, it.writes) = (Some(value), vec![Part::Variable(variable)]);
            }
            Self::Print(text) => it.prints = Some(text),
            Self::SetView(view) => (it.writes, it.view) = (vec![Part::View], Some(view)),
            Self::PlayTune(tune) => (it.writes, it.tune) = (vec![Part::Tune], tune),
            Self::PlaySound(sound) => it.sound = Some(sound),
            Self::ShowSprite(id) => (it.writes, it.sprite) = (vec![Part::Sprites], Some(id)),
            Self::If(ref condition, ..) => it.value = Some(condition),
            Self::Call(routine) => it.calls = Some(routine),
            Self::Perform(command) => it.performs = Some(command),
            Self::End(outcome) => (it.writes, it.outcome) = (vec![Part::Outcome], Some(outcome)),
            Self::Give(object) => {
                let target = Target::Object(object);
                (it.reads, it.writes) = (find(target), vec![Part::Place(target)]);
                it.brings = Some(object);
            }
            Self::PutBack => {
                (it.reads, it.writes) = (find(Target::First), vec![Part::Place(Target::First)]);
                it.narration = Some(Narration::Silence);
            }
            Self::StartTimer(timer, ref seconds) => {
                (it.value, it.writes) = (Some(seconds), vec![Part::Timer(timer)]);
            }
            Self::SetText(variable, text) => {
                (it.copies, it.writes) = (Some(text), vec![Part::TextVariable(variable)]);
            }
            Self::Put(target, location) => {
                (it.reads, it.writes) = (find(target), vec![Part::Place(target)]);
                if let Location::In(holder) = location {
                    it.reads.extend(find(holder));
                }
                it.puts = Some((target, location));
                it.brings = target.object().filter(|_| location != Location::Nowhere);
            }
            Self::Continue => it.continues = true,
            Self::Award(once, _) => {
                (it.reads, it.writes) = (
                    vec![Part::Spent(once)],
                    vec![Part::Spent(once), Part::Score],
                );
            }
            Self::Tell(report) => it.tells = Some(report.message),
            Self::ListContents(_) => {}
            Self::Native(id) => it.native = Some(id),
        }
        it
    }

    /// A short code that helps to recognise a once-only rule after its script is edited. Users' files
    /// hold hashes of these codes, so those of existing effects must never change.
    pub fn signature(&self) -> String {
        match *self {
            Self::SetExit(way, to) => format!("x{}{}", way.keyword(), to.unwrap_or_default()),
            Self::SetExitOf(_, way, _) => format!("X{}", way.keyword()),
            Self::Appear(object) => format!("a{object}"),
            Self::Vanish(_) => "d".into(),
            Self::Replace(_, object) => format!("r{object}"),
            Self::SetStatus(_, status) => status.keyword().into(),
            Self::Move(Destination::Room(room)) => format!("m{room}"),
            Self::Assign(..) => "=".into(),
            Self::SetView(view) => format!("v{view}"),
            Self::Put(..) => "p".into(),
            Self::Move(Destination::Previous)
            | Self::Continue
            | Self::Award(..)
            | Self::Tell(_)
            | Self::ListContents(_)
            | Self::Native(_)
            | Self::Print(_)
            | Self::PlayTune(_)
            | Self::PlaySound(_)
            | Self::ShowSprite(_)
            | Self::If(..)
            | Self::Call(_)
            | Self::Perform(_)
            | Self::End(_)
            | Self::Give(_)
            | Self::PutBack
            | Self::StartTimer(..)
            | Self::SetText(..) => String::new(),
        }
    }
}

impl<'a> Interpreter<'a> {
    pub(super) fn apply(&mut self, effects: &'a [Effect], chosen: Chosen) {
        for effect in effects {
            self.effect(effect, chosen);
        }
    }

    fn effect(&mut self, effect: &'a Effect, chosen: Chosen) {
        match *effect {
            Effect::SetExit(way, room) => self.room_mut().exits[way] = room,
            Effect::SetExitOf(room, way, to) => {
                (self.state.rooms.entry(room)).and_modify(|it| it.exits[way] = to);
            }
            Effect::Appear(object) => self.appear(object),
            Effect::Vanish(target) => self.change(target, chosen, |it| it.place = Place::Nowhere),
            Effect::Replace(target, object) => self.change(target, chosen, |thing| {
                (thing.object, thing.statuses) = (object, Statuses::default());
            }),
            Effect::SetStatus(target, status) => {
                self.change(target, chosen, |it| it.statuses = it.statuses.with(status));
            }
            Effect::Move(Destination::Room(room)) => self.move_to(room),
            Effect::Move(Destination::Previous) => {
                let previous = self.game.previous_room.map(|it| self.state.variables[it]);
                if let Some(number @ 1..) = previous {
                    self.move_to(RoomId((number - 1) as u8));
                }
            }
            Effect::Assign(variable, ref expression) => {
                let value = self.value(expression, chosen);
                self.state.set_variable(variable, value);
            }
            Effect::SetView(view) => self.room_mut().view = Some(view),
            Effect::PlayTune(tune) => self.state.tune = tune,
            Effect::ShowSprite(sprite) => _ = self.state.sprites.insert(sprite),
            Effect::Print(text) => {
                self.printed.push(text);
                self.gather(text, chosen);
            }
            Effect::Tell(report) => {
                self.told.push(report.message);
                self.gather_message(report.message);
            }
            Effect::Native(_) => self.ran_native_code = true,
            Effect::PlaySound(_) | Effect::ListContents(_) => {}
            Effect::If(ref condition, ref then, ref otherwise) => {
                let holds = self.value(condition, chosen) != 0;
                self.apply(if holds { then } else { otherwise }, chosen);
            }
            Effect::Call(routine) if self.game.world.is_some() => {
                self.call_in_world(routine, chosen)
            }
            Effect::Call(routine) => self.nest(|this| this.raise(Signal::Routine(routine))),
            Effect::Perform(command) => self.nest(|this| _ = this.command(command)),
            Effect::End(outcome) => {
                self.state.outcome.get_or_insert(outcome);
                self.leaving = Some(Leaving::TheGame);
            }
            Effect::Give(object) => {
                if let Some(thing) = self.game.thing_from(None, object)
                    && !self.state.holds(Place::Carried, object)
                {
                    self.state.things[thing].place = Place::Carried;
                }
            }
            Effect::PutBack => {
                if let (Some(thing), Some(origin)) = (chosen.first, chosen.origin) {
                    self.state.things[thing].place = origin;
                }
            }
            Effect::StartTimer(timer, ref seconds) => {
                self.state.variables[self.game.timers[timer]] = self.value(seconds, chosen);
            }
            Effect::SetText(variable, text) => {
                self.state.text_variables[variable] = self.kept(text);
            }
            Effect::Put(target, location) => {
                if let Some(place) = self.place(location, chosen) {
                    self.change(target, chosen, |it| it.place = place);
                }
            }
            Effect::Continue => self.goes_on = true,
            Effect::Award(once, points) => {
                let score = self.game.world.as_ref().and_then(|world| world.score);
                if !std::mem::replace(&mut self.state.spent[once], true)
                    && let Some(score) = score
                {
                    self.state.variables[score] = self.state.variables[score].wrapping_add(points);
                }
            }
        }
    }

    fn move_to(&mut self, room: RoomId) {
        match self.leaving {
            Some(Leaving::TheGame) => {}
            _ if self.moves_left > 0 => self.leaving = Some(Leaving::For(room)),
            _ => self.was_endless |= self.state.outcome.is_none(),
        }
    }

    fn appear(&mut self, object: ObjectId) {
        let own = self.game.thing_from(Some(self.state.room), object);
        if let Some(thing) = own.or_else(|| self.game.thing_from(None, object))
            && self.state.things[thing].place == Place::Nowhere
        {
            self.state.things[thing] = ThingState {
                object,
                place: self.here(),
                statuses: self.game.things[thing].statuses,
            };
        }
    }

    fn change(&mut self, target: Target, chosen: Chosen, change: impl FnOnce(&mut ThingState)) {
        if let Some(thing) = self.meant(target, chosen) {
            change(&mut self.state.things[thing]);
        }
    }

    fn room_mut(&mut self) -> &mut RoomState {
        let room = self.state.rooms.get_mut(&self.state.room);
        room.expect("the player is in one of the game's rooms")
    }
}
