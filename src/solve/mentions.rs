//! Static analysis of the slots that a rule or a command may read or write. It over-approximates:
//! it may name too many slots, but never too few.

use super::ground::command_of;
use super::places::{Places, lamps};
use super::slot::{Slot, Slots};
use crate::game::words::Typed;
use crate::game::{
    Command, Expr, Footprint, Game, Location, Nature, ObjectId, Piece, Quality, RoomId, Rule,
    Sentence, SentenceId, Signal, StatePart, Target, TextId, ThingId, TimerId, Trigger, Variable,
    Verb,
};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone)]
pub struct Mentions<'a> {
    game: &'a Game,
    /// For each object number, the things that have it at first or may be transformed to have it.
    bearers: BTreeMap<ObjectId, BTreeSet<ThingId>>,
    pub places: Places,
    /// Whether to leave out the slots whose exact value does not matter: a variable that is only
    /// written, and the place of a thing of which it is only asked whether the player has it.
    is_strict: bool,
}

/// A rule, in one of the rooms where it applies.
pub type Applied<'a> = (&'a Rule, RoomId);

type SlotOfThing = fn(ThingId) -> Slot;

/// Each rule, once for each room where it applies.
pub fn applied(game: &Game) -> impl Iterator<Item = Applied<'_>> {
    (game.rooms.keys()).flat_map(|&room| game.rules_in(room).map(move |rule| (rule, room)))
}

impl<'a> Mentions<'a> {
    pub fn new(game: &'a Game) -> Self {
        let mut this = Self {
            game,
            bearers: BTreeMap::new(),
            places: Places::default(),
            is_strict: false,
        };
        for (index, thing) in ThingId::enumerate(&game.things) {
            this.bearers.entry(thing.object).or_default().insert(index);
        }
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            this.places = Places::new(game, |target, rule| this.meant_anywhere(target, rule));
            for (rule, room) in applied(game) {
                for (target, new) in rule.footprints().filter_map(|it| it.transforms) {
                    for thing in this.meant(target, (rule, room)) {
                        has_grown |= this.bearers.entry(new).or_default().insert(thing);
                    }
                }
            }
        }
        this
    }

    /// A copy that only adds the slots whose exact value matters.
    pub fn strict(&self) -> Self {
        Self {
            is_strict: true,
            ..self.clone()
        }
    }

    /// The object numbers that a thing may have.
    pub fn objects_of(&self, thing: ThingId) -> impl Iterator<Item = ObjectId> {
        let bearers = self.bearers.iter();
        bearers.filter_map(move |(&object, things)| things.contains(&thing).then_some(object))
    }

    /// Whether a thing always has the same object number, which no other may have.
    pub fn has_no_twin(&self, thing: ThingId) -> bool {
        self.keeps_its_number(thing) && self.bearers[&self.game.things[thing].object].len() == 1
    }

    /// The things that may be at hand in a room with this object number.
    pub fn things(&self, object: Option<ObjectId>, room: RoomId) -> impl Iterator<Item = ThingId> {
        let bearers = object.and_then(|object| self.bearers.get(&object));
        (bearers.into_iter().flatten().copied())
            .filter(move |&thing| self.places.may_be_in(self.game, thing, room))
    }

    /// The things that a target may mean in a rule, if any, whatever the room.
    fn meant_anywhere(&self, target: Target, rule: Option<&Rule>) -> Vec<ThingId> {
        let trigger = rule.map(|it| it.trigger);
        let [first, second] = trigger.map_or([None; 2], Trigger::objects);
        let object = match target {
            Target::Named(object) => return Vec::from_iter(self.game.thing_of(object)),
            Target::Object(object) => Some(object),
            Target::First | Target::Noun => first,
            Target::Second => second,
            Target::Key => None,
        };
        // In a world, a routine sees the objects of its caller.
        let may_be_any = matches!(
            trigger,
            Some(Trigger::On(..) | Trigger::Signal(Signal::Routine(_)))
        );
        match object {
            Some(object) => {
                Vec::from_iter(self.bearers.get(&object).into_iter().flatten().copied())
            }
            None if may_be_any && self.game.world.is_some() => {
                Vec::from_iter((0..self.game.things.len()).map(ThingId))
            }
            None => Vec::new(),
        }
    }

    /// The things that a target may mean in a rule.
    pub fn meant(&self, target: Target, (rule, room): Applied) -> Vec<ThingId> {
        let mut things = self.meant_anywhere(target, Some(rule));
        things.retain(|&it| {
            matches!(target, Target::Named(_)) || self.places.may_be_in(self.game, it, room)
        });
        things
    }

    /// The object numbers that the portable things whose places are among these slots may have.
    pub fn portable_objects(&self, slots: &Slots) -> Vec<ObjectId> {
        let is_among = |&thing: &ThingId| {
            self.game.things[thing].portable && slots.contains(&Slot::Place(thing))
        };
        let bearers = self.bearers.iter();
        let among = bearers.filter(|(_, things)| things.iter().any(is_among));
        among.map(|(&object, _)| object).collect()
    }

    /// Adds the slots of the portable things that may share an object number with one already in
    /// `slots`, since a command could take or drop either.
    pub fn add_twins(&self, slots: &mut Slots) {
        let mut count = 0;
        while std::mem::replace(&mut count, slots.len()) < count {
            for object in self.portable_objects(slots) {
                let things = self.bearers[&object].iter();
                let portable = things.filter(|&&thing| self.game.things[thing].portable);
                slots.extend(portable.flat_map(|&it| [Slot::Place(it), Slot::Object(it)]));
            }
        }
    }

    /// Adds the slots that decide which of these things are at hand, but for the darkness.
    fn locate(&self, things: impl IntoIterator<Item = ThingId>, room: RoomId, slots: &mut Slots) {
        let mut may_be_enclosed = false;
        for thing in things {
            slots.extend([Slot::Place(thing), Slot::Object(thing)]);
            may_be_enclosed |= self.places.may_be_enclosed(self.game, thing);
        }
        if may_be_enclosed {
            self.holders(room, slots);
        }
    }

    /// Adds the slots that decide whether what is in or on a thing is at hand.
    pub fn holders(&self, room: RoomId, slots: &mut Slots) {
        for holder in self.places.holders_in(self.game, room) {
            slots.insert(Slot::Place(holder));
            slots.extend(
                self.game
                    .natures(holder)
                    .has(Nature::Container)
                    .then_some(Slot::Statuses(holder)),
            );
        }
    }

    /// Adds the slots that decide which thing a target means.
    fn find(&self, target: Target, applied @ (_, room): Applied, slots: &mut Slots) {
        if matches!(target, Target::First | Target::Object(_)) {
            self.locate(self.meant(target, applied), room, slots);
        }
    }

    pub fn expression(&self, expression: &Expr, (rule, room): Applied, slots: &mut Slots) {
        (expression.targets()).for_each(|target| self.find(target, (rule, room), slots));
        let meant = |target| self.meant(target, (rule, room)).into_iter();
        match *expression {
            Expr::Number(_) | Expr::Here | Expr::IsLeaving | Expr::TypedNumber => {}
            Expr::Is(_, Quality::Nature(_) | Quality::Portable) | Expr::Matches(_) => {}
            Expr::Variable(variable) => _ = slots.insert(Slot::of(variable, room)),
            Expr::Carried(object) if self.is_strict && self.places.holders.is_empty() => {
                slots.extend(self.things(Some(object), room).map(Slot::Object))
            }
            Expr::Count(Location::Carried | Location::Worn) if self.is_strict => {}
            Expr::Carried(object) | Expr::InRoom(object) => {
                self.locate(self.things(Some(object), room), room, slots);
            }
            Expr::Is(target, Quality::Held | Quality::Present | Quality::AtHand) => {
                self.locate(meant(target), room, slots)
            }
            Expr::HasStatus(target, _) => slots.extend(meant(target).map(Slot::Statuses)),
            Expr::At(target, _) => slots.extend(meant(target).map(Slot::Place)),
            Expr::ObjectOf(target) => slots.extend(meant(target).map(Slot::Object)),
            Expr::HasExit(way) => _ = slots.insert(Slot::Exit(room, way)),
            Expr::Count(location) => {
                let is_near = matches!(location, Location::Carried | Location::Worn);
                let things = (0..self.game.things.len()).map(ThingId);
                slots.extend(
                    things
                        .filter(|&it| !is_near || self.places.may_be_in(self.game, it, room))
                        .map(Slot::Place),
                );
            }
            // The library only asks about things that are at hand.
            Expr::Encloses(_, inner) if rule.written().is_none() => {
                self.locate(meant(inner), room, slots)
            }
            Expr::Encloses(_, inner) => {
                slots.extend(
                    meant(inner)
                        .chain(self.places.holders.iter().copied())
                        .map(Slot::Place),
                );
            }
            Expr::Not(ref inner) => self.expression(inner, (rule, room), slots),
            Expr::Binary(_, ref left, ref right) => {
                self.expression(left, (rule, room), slots);
                self.expression(right, (rule, room), slots);
            }
            Expr::SameText(one, other) | Expr::TextWithin(one, other) => {
                self.text(one, room, slots);
                self.text(other, room, slots);
            }
        }
    }

    fn text(&self, text: TextId, room: RoomId, slots: &mut Slots) {
        let pieces = self.game.texts[text].pieces.iter();
        slots.extend(pieces.filter_map(|piece| match *piece {
            Piece::Value(variable) => Some(Slot::of(variable, room)),
            Piece::TextVariable(index) => Some(Slot::Text(index)),
            _ => None,
        }));
    }

    /// Adds the slots that decide whether a rule fires.
    pub fn guard(&self, (rule, room): Applied, slots: &mut Slots) {
        let mut conditions = Vec::from_iter(&rule.condition);
        match rule.trigger {
            Trigger::Command(_) | Trigger::On(..) => {
                (command_of(rule.trigger).into_iter()).for_each(|it| self.command(it, room, slots));
            }
            Trigger::Button(id) => conditions.extend(self.game.buttons[id].conditions()),
            Trigger::Signal(Signal::Tick(timer)) => _ = slots.insert(self.timer(timer)),
            _ => {}
        }
        slots.extend(rule.once.map(Slot::Spent));
        for condition in conditions {
            self.expression(condition, (rule, room), slots);
        }
    }

    pub fn timer(&self, timer: TimerId) -> Slot {
        Slot::Named(self.game.timers[timer])
    }

    /// The slot of the variable that holds the previous room, if the game has one.
    pub fn previous(&self) -> Option<Slot> {
        self.game.previous_room.map(Slot::Named)
    }

    /// Adds the slots that a command reads by itself, without those of the rules that answer it.
    pub fn command(&self, command: Command, room: RoomId, slots: &mut Slots) {
        slots.extend(command.way().map(|way| Slot::Exit(room, way)));
        for object in command.objects() {
            self.locate(self.things(object, room), room, slots);
        }
    }

    /// Adds the slots that the engine reads to know whether a room is dark, and the one that it writes.
    pub fn light(&self, room: RoomId, slots: &mut Slots) {
        let Some(world) = &self.game.world else {
            return;
        };
        slots.extend(world.darkness.map(Slot::Named));
        if let Some(condition) = world.dark_rooms.get(&room) {
            let rule = Rule::new(
                Trigger::Entry,
                None,
                Vec::new(),
                &self.game.rooms[&room].span,
            );
            self.expression(condition, (&rule, room), slots);
            let lamps =
                || lamps(self.game).filter(|&it| self.places.may_be_in(self.game, it, room));
            self.locate(lamps(), room, slots);
            slots.extend(lamps().map(Slot::Statuses));
        }
    }

    /// The groups of slots that change by themselves at each turn of a world: the count of turns, and
    /// the place and the step of each thing that has a route.
    pub fn clocks(&self) -> Vec<Vec<Slot>> {
        let routes = self.game.world_objects().filter_map(|(object, traits)| {
            Some(vec![
                Slot::Named(traits.step?),
                Slot::Place(self.game.thing_of(object)?),
            ])
        });
        let turns = self.game.world.as_ref().and_then(|world| world.turns);
        routes
            .chain(turns.map(|it| vec![Slot::Named(it)]))
            .collect()
    }

    /// Adds the slots that an effect reads, without those of the effects that it holds or of the rules
    /// that it runs.
    pub fn reads(&self, effect: &Footprint, (rule, room): Applied, slots: &mut Slots) {
        for &part in &effect.reads {
            match part.target() {
                Some(target) => self.find(target, (rule, room), slots),
                None => self.parts(&[part], (rule, room), slots),
            }
        }
        if let Some(value) = effect.value {
            self.expression(value, (rule, room), slots);
        }
        if let Some(text) = effect.copies {
            self.text(text, room, slots);
        }
        match effect.performs {
            Some(Command::TakeAll) => {
                let things = ThingId::enumerate(&self.game.things);
                let portable = things.filter(|(_, thing)| thing.portable);
                slots.extend(portable.flat_map(|(it, _)| [Slot::Place(it), Slot::Object(it)]));
            }
            Some(command) => self.command(command, room, slots),
            None => {}
        }
    }

    /// Adds the slots that an effect writes. Taking and dropping are left out: any portable thing may move.
    pub fn writes(&self, effect: &Footprint, applied: Applied, slots: &mut Slots) {
        self.parts(&effect.writes, applied, slots);
    }

    /// Adds the slots that may hold these parts of the state. Those of one thing are added together,
    /// which keeps them close in the diagrams.
    fn parts(&self, parts: &[StatePart], (rule, room): Applied, slots: &mut Slots) {
        let mut of_things: Vec<(Target, SlotOfThing)> = Vec::new();
        for &part in parts {
            match part {
                StatePart::Exit(way) => _ = slots.insert(Slot::Exit(room, way)),
                StatePart::ExitOf(room, way) => _ = slots.insert(Slot::Exit(room, way)),
                StatePart::View => _ = slots.insert(Slot::View(room)),
                StatePart::Variable(Variable::Named(_)) if self.is_strict => {}
                StatePart::Variable(variable) => _ = slots.insert(Slot::of(variable, room)),
                StatePart::TextVariable(id) => _ = slots.insert(Slot::Text(id)),
                StatePart::Spent(once) => _ = slots.insert(Slot::Spent(once)),
                StatePart::Score => slots.extend(
                    self.game
                        .world
                        .as_ref()
                        .and_then(|it| it.score)
                        .map(Slot::Named),
                ),
                StatePart::Timer(timer) => _ = slots.insert(self.timer(timer)),
                StatePart::PreviousRoom => slots.extend(self.previous()),
                StatePart::Place(target) => of_things.push((target, Slot::Place)),
                StatePart::Object(target) => of_things.push((target, Slot::Object)),
                StatePart::Statuses(target) => of_things.push((target, Slot::Statuses)),
                // The room and the outcome are the `Site`, not slots. No rule can test the tune or
                // the sprites.
                StatePart::Room | StatePart::Outcome | StatePart::Tune | StatePart::Sprites => {}
            }
        }
        for same in of_things.chunk_by(|one, next| one.0 == next.0) {
            for thing in self.meant(same[0].0, (rule, room)) {
                slots.extend(same.iter().map(|(_, slot)| slot(thing)));
            }
        }
    }

    /// Whether a thing's object number never changes.
    pub fn keeps_its_number(&self, thing: ThingId) -> bool {
        self.objects_of(thing).count() == 1
    }

    /// Whether a command may fire the rules that have this trigger.
    pub fn answers(&self, trigger: Trigger, command: Command) -> bool {
        match (trigger, command) {
            (Trigger::Command(order), Command::Do(typed)) => order == typed,
            (Trigger::Command(order), Command::Go(way)) => Command::Do(order).way() == Some(way),
            (Trigger::Command(order), Command::TakeAll) => {
                order.verb == Verb::Take && order.second.is_none()
            }
            (Trigger::On(_, pattern), _) => pattern.matches(command),
            (Trigger::Button(button), Command::Press(pressed)) => button == pressed,
            (Trigger::Signal(signal), Command::Tick(timer)) => signal == Signal::Tick(timer),
            (Trigger::Signal(signal), Command::Look) => signal == Signal::Describe,
            (_, Command::Say(said, rank)) => {
                self.hears(trigger, said, |it| it.spellings[usize::from(rank)].clone())
            }
            _ => false,
        }
    }

    /// Whether a sentence's verb, followed by some words, may fire the rules that have this trigger.
    pub fn hears(
        &self,
        trigger: Trigger,
        said: SentenceId,
        words: impl Fn(&Sentence) -> String,
    ) -> bool {
        let Trigger::Sentence(id) = trigger else {
            return false;
        };
        let (said, sentence) = (&self.game.sentences[said], &self.game.sentences[id]);
        let language = self.game.language;
        said.verb == sentence.verb
            && sentence.matches(said.verb, &Typed::new(&words(said), language), language)
    }

    /// Adds every slot that the chosen rules of a room may read or write, and those of the rules
    /// that they run.
    pub fn rules(&self, room: RoomId, is_chosen: impl Fn(Trigger) -> bool, slots: &mut Slots) {
        let rules = self.game.rules_in(room);
        let (mut chosen, mut others): (Vec<_>, Vec<_>) =
            rules.partition(|it| is_chosen(it.trigger));
        while let Some(rule) = chosen.pop() {
            self.guard((rule, room), slots);
            for effect in rule.footprints() {
                self.reads(&effect, (rule, room), slots);
                self.writes(&effect, (rule, room), slots);
                let called = effect.calls.map(|id| Trigger::Signal(Signal::Routine(id)));
                let runs = |other: &mut &Rule| {
                    Some(other.trigger) == called
                        || (effect.performs).is_some_and(|it| self.answers(other.trigger, it))
                };
                chosen.extend(others.extract_if(.., runs));
            }
        }
    }
}
