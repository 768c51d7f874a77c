//! Which slots a rule or a command may read or write. It may name too many, never too few.

use super::slot::{Slot, Slots};
use crate::game::wording::Typed;
use crate::game::{
    Command, Direction, Effect, Expr, Game, ObjectId, Order, Piece, RoomId, Rule, Sentence,
    SentenceId, Signal, Target, TextId, Trigger, Verb,
};
use std::collections::{BTreeMap, BTreeSet};

pub struct Mentions<'a> {
    game: &'a Game,
    /// The things that have each number, or may come to have it.
    bearers: BTreeMap<ObjectId, BTreeSet<usize>>,
}

/// A rule, in one of the rooms where it applies.
pub type Applied<'a> = (&'a Rule, RoomId);

/// The object that a target means in a rule.
fn object_of(target: Target, rule: &Rule) -> Option<ObjectId> {
    match (target, rule.trigger) {
        (Target::Object(object), _) => Some(object),
        (Target::First, Trigger::Command(order)) => order.first,
        (Target::First, _) => None,
    }
}

/// Each rule, once for each room where it applies.
pub fn applied(game: &Game) -> impl Iterator<Item = Applied<'_>> {
    (game.rooms.keys()).flat_map(|&room| game.rules_in(room).map(move |rule| (rule, room)))
}

/// The exit that a command takes, when no rule answers it.
pub fn way_of(command: Command) -> Option<Direction> {
    match command {
        Command::Go(way) => Some(way),
        Command::Do(order) if order == Order::alone(Verb::Climb) => Some(Direction::Up),
        Command::Do(order) if order == Order::alone(Verb::Descend) => Some(Direction::Down),
        _ => None,
    }
}

impl<'a> Mentions<'a> {
    pub fn new(game: &'a Game) -> Self {
        let mut this = Self {
            game,
            bearers: BTreeMap::new(),
        };
        for (index, thing) in game.things.iter().enumerate() {
            this.bearers.entry(thing.object).or_default().insert(index);
        }
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for (rule, room) in applied(game) {
                for effect in rule.all_effects() {
                    if let Effect::Replace(target, new) = *effect {
                        for thing in Vec::from_iter(this.things(object_of(target, rule), room)) {
                            has_grown |= this.bearers.entry(new).or_default().insert(thing);
                        }
                    }
                }
            }
        }
        this
    }

    /// Those that may be at hand in a room, under this number.
    pub fn things(&self, object: Option<ObjectId>, room: RoomId) -> impl Iterator<Item = usize> {
        let bearers = object.and_then(|object| self.bearers.get(&object));
        bearers
            .into_iter()
            .flatten()
            .copied()
            .filter(move |&index| {
                let thing = &self.game.things[index];
                thing.portable || thing.home.is_none_or(|home| home == room)
            })
    }

    /// The numbers that the portable things among these slots may have.
    pub fn portable_objects(&self, slots: &Slots) -> Vec<ObjectId> {
        let is_among = |&thing: &usize| {
            self.game.things[thing].portable && slots.contains(&Slot::Place(thing))
        };
        let bearers = self.bearers.iter();
        let among = bearers.filter(|(_, things)| things.iter().any(is_among));
        among.map(|(&object, _)| object).collect()
    }

    /// Adds the portable things that could be taken or dropped in place of those already there.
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

    fn locate(&self, object: Option<ObjectId>, room: RoomId, slots: &mut Slots) {
        let things = self.things(object, room);
        slots.extend(things.flat_map(|thing| [Slot::Place(thing), Slot::Object(thing)]));
    }

    pub fn expression(&self, expression: &Expr, (rule, room): Applied, slots: &mut Slots) {
        match *expression {
            Expr::Number(_) | Expr::Here | Expr::IsLeaving | Expr::TypedNumber => {}
            Expr::Variable(variable) => _ = slots.insert(Slot::of(variable, room)),
            Expr::Carried(object) | Expr::InRoom(object) => self.locate(Some(object), room, slots),
            Expr::HasStatus(target, _) => {
                let object = object_of(target, rule);
                self.locate(object, room, slots);
                slots.extend(self.things(object, room).map(Slot::Statuses));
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
        let pieces = self.game.texts[text.0].pieces.iter();
        slots.extend(pieces.filter_map(|piece| match *piece {
            Piece::Value(variable) => Some(Slot::of(variable, room)),
            Piece::TextVariable(index) => Some(Slot::Text(index)),
            _ => None,
        }));
    }

    /// What decides whether a rule fires.
    pub fn guard(&self, (rule, room): Applied, slots: &mut Slots) {
        let mut conditions = Vec::from_iter(&rule.condition);
        match (rule.trigger, &self.game.scenario) {
            (Trigger::Command(order), _) => self.command(Command::Do(order), room, slots),
            (Trigger::Button(id), Some(scenario)) => {
                let button = scenario.button(id);
                conditions.extend(button.visible.iter().chain(&button.greyed));
            }
            (Trigger::Signal(Signal::Tick(timer)), _) => slots.extend(self.timer(timer)),
            _ => {}
        }
        slots.extend(rule.once.map(Slot::Spent));
        for condition in conditions {
            self.expression(condition, (rule, room), slots);
        }
    }

    pub fn timer(&self, timer: u8) -> Option<Slot> {
        let scenario = self.game.scenario.as_ref()?;
        Some(Slot::Named(scenario.timers[usize::from(timer)]))
    }

    /// The variable that entering a room sets.
    pub fn previous(&self) -> Option<Slot> {
        self.game.scenario.as_ref()?.previous.map(Slot::Named)
    }

    /// What a command reads by itself, without the rules that answer it.
    pub fn command(&self, command: Command, room: RoomId, slots: &mut Slots) {
        slots.extend(way_of(command).map(|way| Slot::Exit(room, way)));
        if let Command::Do(order) = command {
            (order.objects()).for_each(|object| self.locate(Some(object), room, slots));
        }
    }

    /// Without those of the effects that it holds, or of the rules that it runs.
    pub fn reads(&self, effect: &Effect, (rule, room): Applied, slots: &mut Slots) {
        match *effect {
            Effect::Vanish(target) | Effect::Replace(target, _) | Effect::SetStatus(target, _) => {
                self.locate(object_of(target, rule), room, slots)
            }
            Effect::Appear(object) | Effect::Give(object) => self.locate(Some(object), room, slots),
            Effect::Assign(_, ref value)
            | Effect::StartTimer(_, ref value)
            | Effect::If(ref value, ..) => self.expression(value, (rule, room), slots),
            Effect::SetText(_, text) => self.text(text, room, slots),
            Effect::Perform(Command::TakeAll) => {
                let things = self.game.things.iter().enumerate();
                let portable = things.filter(|(_, thing)| thing.portable);
                slots.extend(portable.flat_map(|(it, _)| [Slot::Place(it), Slot::Object(it)]));
            }
            Effect::Perform(command) => self.command(command, room, slots),
            Effect::PutBack => self.locate(object_of(Target::First, rule), room, slots),
            Effect::MoveBack => slots.extend(self.previous()),
            Effect::SetExit(..)
            | Effect::Move(_)
            | Effect::Print(_)
            | Effect::SetView(_)
            | Effect::PlayTune(_)
            | Effect::PlaySound(_)
            | Effect::ShowSprite(_)
            | Effect::Call(_)
            | Effect::End(_) => {}
        }
    }

    /// Likewise. Taking and dropping are left out: any portable thing may move.
    pub fn writes(&self, effect: &Effect, (rule, room): Applied, slots: &mut Slots) {
        let things = |target| self.things(object_of(target, rule), room);
        match *effect {
            Effect::SetExit(way, _) => _ = slots.insert(Slot::Exit(room, way)),
            Effect::Appear(object) => slots.extend(
                (things(Target::Object(object)))
                    .flat_map(|it| [Slot::Place(it), Slot::Object(it), Slot::Statuses(it)]),
            ),
            Effect::Give(object) => slots.extend(things(Target::Object(object)).map(Slot::Place)),
            Effect::Vanish(target) => slots.extend(things(target).map(Slot::Place)),
            Effect::PutBack => slots.extend(things(Target::First).map(Slot::Place)),
            Effect::Replace(target, _) => {
                slots.extend(things(target).flat_map(|it| [Slot::Object(it), Slot::Statuses(it)]))
            }
            Effect::SetStatus(target, _) => slots.extend(things(target).map(Slot::Statuses)),
            Effect::Assign(variable, _) => _ = slots.insert(Slot::of(variable, room)),
            Effect::SetView(_) => _ = slots.insert(Slot::View(room)),
            Effect::StartTimer(timer, _) => slots.extend(self.timer(timer)),
            Effect::SetText(index, _) => _ = slots.insert(Slot::Text(index)),
            Effect::Move(_)
            | Effect::MoveBack
            | Effect::End(_)
            | Effect::If(..)
            | Effect::Call(_)
            | Effect::Perform(_)
            | Effect::Print(_)
            | Effect::PlayTune(_)
            | Effect::PlaySound(_)
            | Effect::ShowSprite(_) => {}
        }
    }

    /// Whether a thing has one number for good.
    pub fn keeps_its_number(&self, thing: usize) -> bool {
        let bearers = self.bearers.values();
        bearers.filter(|things| things.contains(&thing)).count() == 1
    }

    /// Whether a command may fire the rules that have this trigger.
    pub fn answers(&self, trigger: Trigger, command: Command) -> bool {
        match (trigger, command) {
            (Trigger::Command(order), Command::Do(typed)) => order == typed,
            (Trigger::Command(order), Command::Go(way)) => way_of(Command::Do(order)) == Some(way),
            (Trigger::Command(order), Command::TakeAll) => {
                order.verb == Verb::Take && order.second.is_none()
            }
            (Trigger::Button(button), Command::Press(pressed)) => button == pressed,
            (Trigger::Signal(signal), Command::Tick(timer)) => signal == Signal::Tick(timer),
            (Trigger::Signal(signal), Command::Look) => signal == Signal::Describe,
            (_, Command::Say(said, rank)) => {
                self.hears(trigger, said, |it| it.spellings[usize::from(rank)].clone())
            }
            _ => false,
        }
    }

    /// Likewise, for a sentence's verb with some words.
    pub fn hears(
        &self,
        trigger: Trigger,
        said: SentenceId,
        words: impl Fn(&Sentence) -> String,
    ) -> bool {
        let (Trigger::Sentence(id), Some(scenario)) = (trigger, &self.game.scenario) else {
            return false;
        };
        let (said, sentence) = (scenario.sentence(said), scenario.sentence(id));
        let language = self.game.language;
        said.verb == sentence.verb
            && sentence.matches(said.verb, &Typed::new(&words(said), language), language)
    }

    /// All that the chosen rules of a room read or write, with the rules that they run.
    pub fn rules(&self, room: RoomId, is_chosen: impl Fn(Trigger) -> bool, slots: &mut Slots) {
        let rules = self.game.rules_in(room);
        let (mut chosen, mut others): (Vec<_>, Vec<_>) =
            rules.partition(|it| is_chosen(it.trigger));
        while let Some(rule) = chosen.pop() {
            self.guard((rule, room), slots);
            for effect in rule.all_effects() {
                self.reads(effect, (rule, room), slots);
                self.writes(effect, (rule, room), slots);
                let runs = |other: &mut &Rule| match *effect {
                    Effect::Call(id) => other.trigger == Trigger::Signal(Signal::Routine(id)),
                    Effect::Perform(command) => self.answers(other.trigger, command),
                    _ => false,
                };
                chosen.extend(others.extract_if(.., runs));
            }
        }
    }
}
