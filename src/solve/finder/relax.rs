//! Builds the AND/OR graph of the relaxed game from the rules of a slice. A condition that it does
//! not understand is taken to hold.

use super::estimate::{Fact, Graph, NodeId, compares};
use super::formulas::{Formulas, TRUE};
use crate::game::{
    Command, Destination, Direction, Effect, Expr, Game, Location, Operator, Outcome, Phase, Place,
    RoomId, Rule, Signal, Status, Target, ThingId, Trigger, Variable, Verb, VerbPhrase,
};
use crate::solve::act::Act;
use crate::solve::counters::{range, step};
use crate::solve::ground::command_of;
use crate::solve::jumps;
use crate::solve::mentions::{Applied, Mentions, applied};
use crate::solve::slice::Slice;
use crate::solve::slot::{Slot, Slots};
use indexmap::IndexSet;
use rustc_hash::FxHashMap;

/// The rules that a rule runs are followed to this depth.
const CALL_DEPTH: usize = 3;

/// A change to a slot. Which facts it achieves is only known once all the conditions have been read.
#[derive(Clone, Copy)]
enum Change {
    Put(Place),
    /// The player puts a thing down. That only serves a rule that asks where the thing is.
    Leave(Place),
    Status(Status),
    /// A variable gets a value from this range.
    Set([i16; 2]),
    Add(i32),
}

/// What makes some effects happen.
#[derive(Clone, Copy)]
struct Cause<'a> {
    applied: Applied<'a>,
    /// It is `None` for what happens on entering a room.
    act: Option<Act>,
    condition: NodeId,
    depth: usize,
}

struct Builder<'a> {
    game: &'a Game,
    mentions: &'a Mentions<'a>,
    formulas: Formulas<'a>,
    /// Each exit that a rule may open, with the room that it is in and the room that it leads to.
    openings: IndexSet<(RoomId, Direction, RoomId)>,
    changes: FxHashMap<Slot, Vec<(Change, NodeId)>>,
    /// For each act of the current room, the condition that none of the rules so far stops it.
    unstopped: FxHashMap<Act, NodeId>,
    /// For each act of the current room, the condition that its standard action succeeds.
    successes: FxHashMap<Act, NodeId>,
}

pub fn graph<'a>(slice: &'a Slice, mentions: &'a Mentions<'a>) -> Graph {
    let game = &slice.game;
    let mut builder = Builder {
        game,
        mentions,
        formulas: Formulas::new(game, mentions),
        openings: applied(game)
            .flat_map(|it| {
                it.0.all_effects()
                    .filter_map(move |effect| opening(effect, it, mentions))
            })
            .collect(),
        changes: FxHashMap::default(),
        unstopped: FxHashMap::default(),
        successes: FxHashMap::default(),
    };
    let portable = Vec::from_iter(slice.portable_things().map(|it| it.0));
    for (&room, its) in &game.rooms {
        let here = builder.formulas.fact(Fact::At(room));
        match its.outcome {
            Some(Outcome::Won) => builder.formulas.achieve(Fact::Won, here),
            Some(Outcome::Lost) => {}
            None => builder.room(room, &portable),
        }
    }
    builder.link();
    builder.formulas.into_graph()
}

impl<'a> Builder<'a> {
    fn room(&mut self, room: RoomId, portable: &[ThingId]) {
        let (game, here) = (self.game, self.formulas.fact(Fact::At(room)));
        self.unstopped.clear();
        self.successes.clear();
        let idle = Act::idle(game, room);
        game.rules_in(room)
            .for_each(|rule| self.rule((rule, room), idle));
        let opened = self.openings.iter().filter(|it| it.0 == room);
        let opened = Vec::from_iter(opened.map(|&(_, way, to)| (way, to)));
        for (way, to) in game.rooms[&room].exits.iter().chain(opened) {
            self.exit(room, way, to);
        }
        for to in jumps::of_room(game, self.mentions, room).into_keys() {
            let jump = self.formulas.act(Act::Command(Command::Jump(to)), here);
            self.formulas.achieve(Fact::At(to), jump);
        }
        // In a world, it is rules that take and drop.
        for &thing in portable.iter().filter(|_| game.world.is_none()) {
            let (lying, carried) = (Place::Room(room), Place::Carried);
            let ways = [
                (Verb::Take, lying, Change::Put(carried)),
                (Verb::Drop, carried, Change::Leave(lying)),
            ];
            for object in self.mentions.objects_of(thing) {
                for (verb, from, change) in ways {
                    let needs = [
                        here,
                        self.formulas.fact(Fact::Lies(thing, from)),
                        self.formulas.is(thing, object),
                    ];
                    let command = Command::Do(VerbPhrase::with_object(verb, object));
                    let condition = self.formulas.all(needs);
                    let done = self.formulas.act(Act::Command(command), condition);
                    self.change(Slot::Place(thing), change, done);
                }
            }
        }
        let walkers = game.world_objects().filter(|it| it.1.route.contains(&room));
        for thing in walkers.filter_map(|it| game.thing_of(it.0)) {
            let waited = self.formulas.act(idle, here);
            self.change(Slot::Place(thing), Change::Put(Place::Room(room)), waited);
            self.change(Slot::Place(thing), Change::Leave(Place::Nowhere), waited);
        }
        if let Some(turns) = game.world.as_ref().and_then(|it| it.turns) {
            let waited = self.formulas.act(idle, here);
            self.change(Slot::Named(turns), Change::Add(1), waited);
        }
    }

    fn exit(&mut self, room: RoomId, way: Direction, to: RoomId) {
        let act = Act::Command(Command::Go(way));
        let needs = [
            self.formulas.fact(Fact::At(room)),
            self.formulas.fact(Fact::Exit(room, way, to)),
            self.unstopped.get(&act).copied().unwrap_or(TRUE),
        ];
        let condition = self.formulas.all(needs);
        let done = self.formulas.act(act, condition);
        self.formulas.achieve(Fact::At(to), done);
    }

    fn rule(&mut self, applied @ (rule, room): Applied<'a>, idle: Act) {
        let mut needs = vec![self.formulas.fact(Fact::At(room))];
        let command = match rule.trigger {
            Trigger::Command(_) | Trigger::On(..) => command_of(rule.trigger),
            Trigger::Sentence(id) => Some(Command::Say(id, 0)),
            Trigger::Button(id) => {
                let button = &self.game.buttons[id];
                for (condition, wanted) in [(&button.visible, true), (&button.greyed, false)] {
                    needs.extend(
                        condition
                            .as_ref()
                            .map(|it| self.formulas.of(it, wanted, applied)),
                    );
                }
                Some(Command::Press(id))
            }
            _ => None,
        };
        let act = match rule.trigger {
            Trigger::Entry => None,
            Trigger::Action | Trigger::EachTurn => Some(idle),
            Trigger::Signal(Signal::Tick(_)) => Some(Act::Second),
            Trigger::Signal(_) => return,
            _ => command.map(Act::Command),
        };
        if let Some((command, act)) = command.zip(act) {
            let takes = command.phrase().is_some_and(|it| it.verb == Verb::Take);
            let [first, second] = command.objects();
            if takes && second.is_some() && rule.written().is_none() {
                // To take a thing from its holder does no more than to take it.
                return;
            }
            needs.extend(first.map(|it| self.formulas.object_at_hand(it, takes, room)));
            needs.extend(second.map(|it| self.formulas.object_at_hand(it, false, room)));
            let unstopped = self.unstopped.get(&act).copied().unwrap_or(TRUE);
            needs.push(unstopped);
            if matches!(rule.trigger, Trigger::On(Phase::After, _)) {
                needs.extend(self.successes.get(&act));
            } else if rule.once.is_none()
                && !rule
                    .footprints()
                    .any(|it| it.continues || it.calls.is_some())
            {
                let condition = rule.condition.as_ref().unwrap_or(&Expr::Number(1));
                let fails = self.formulas.of(condition, false, applied);
                self.unstopped
                    .insert(act, self.formulas.all([unstopped, fails]));
            }
        }
        let condition = self.formulas.all(needs);
        self.fire(Cause {
            applied,
            act,
            condition,
            depth: 0,
        });
    }

    /// Adds the effects of the cause's rule, under the rule's own condition too.
    fn fire(&mut self, mut cause: Cause<'a>) {
        let rule = cause.applied.0;
        let mut needs = vec![cause.condition];
        needs.extend(
            rule.condition
                .as_ref()
                .map(|it| self.formulas.of(it, true, cause.applied)),
        );
        needs.extend(rule.once.map(|it| self.formulas.fact(Fact::Unspent(it))));
        cause.condition = self.formulas.all(needs);
        rule.effects.iter().for_each(|it| self.effect(it, cause));
    }

    fn effect(&mut self, effect: &'a Effect, cause: Cause<'a>) {
        let Cause {
            applied: applied @ (rule, room),
            act,
            condition,
            ..
        } = cause;
        let done = act.map_or(condition, |it| self.formulas.act(it, condition));
        let mut change_things = |target, slot: fn(ThingId) -> Slot, change| {
            for thing in self.mentions.meant(target, applied) {
                self.changes
                    .entry(slot(thing))
                    .or_default()
                    .push((change, done));
            }
        };
        match *effect {
            Effect::If(ref test, ref then, ref otherwise) => {
                for (wanted, effects) in [(true, then), (false, otherwise)] {
                    let holds = self.formulas.of(test, wanted, applied);
                    let condition = self.formulas.all([condition, holds]);
                    (effects.iter()).for_each(|it| self.effect(it, Cause { condition, ..cause }));
                }
            }
            Effect::Move(Destination::Room(to)) => self.formulas.achieve(Fact::At(to), done),
            Effect::End(Outcome::Won) => self.formulas.achieve(Fact::Won, done),
            Effect::Appear(it) => change_things(
                Target::Object(it),
                Slot::Place,
                Change::Put(Place::Room(room)),
            ),
            Effect::Give(it) => {
                change_things(Target::Object(it), Slot::Place, Change::Put(Place::Carried))
            }
            Effect::Vanish(it) => change_things(it, Slot::Place, Change::Put(Place::Nowhere)),
            Effect::SetStatus(it, status) => {
                change_things(it, Slot::Statuses, Change::Status(status))
            }
            Effect::Put(target, location) => {
                let is_left = rule.written().is_none()
                    && matches!(location, Location::Here | Location::In(_));
                for place in self.formulas.places(location, applied) {
                    let change = if is_left {
                        Change::Leave(place)
                    } else {
                        Change::Put(place)
                    };
                    change_things(target, Slot::Place, change);
                }
            }
            Effect::Replace(target, object) => {
                for thing in self.mentions.meant(target, applied) {
                    self.formulas.achieve(Fact::Is(thing, object), done);
                }
            }
            Effect::Assign(variable, ref value) => self.assign((variable, room), value, done),
            Effect::Award(_, points) => {
                if let Some(score) = self.game.world.as_ref().and_then(|it| it.score) {
                    self.change(Slot::Named(score), Change::Add(points.into()), done);
                }
            }
            Effect::Continue if matches!(rule.trigger, Trigger::On(Phase::Standard, _)) => {
                self.successes.extend(act.map(|it| (it, condition)));
            }
            Effect::Call(_) | Effect::Perform(_) if cause.depth < CALL_DEPTH => {
                let (footprint, mentions) = (effect.footprint(), self.mentions);
                let routine = footprint
                    .calls
                    .map(|it| Trigger::Signal(Signal::Routine(it)));
                let is_run = |it: &&Rule| {
                    Some(it.trigger) == routine
                        || (footprint.performs)
                            .is_some_and(|command| mentions.answers(it.trigger, command))
                };
                for called in self.game.rules_in(room).filter(is_run) {
                    let (applied, depth) = ((called, room), cause.depth + 1);
                    self.fire(Cause {
                        applied,
                        depth,
                        ..cause
                    });
                }
            }
            _ => {
                if let Some((room, way, to)) = opening(effect, applied, self.mentions) {
                    self.formulas.achieve(Fact::Exit(room, way, to), done);
                }
            }
        }
    }

    fn assign(&mut self, (variable, room): (Variable, RoomId), value: &Expr, done: NodeId) {
        let change = match step(value, variable) {
            Some(step) => Change::Add(step),
            None => Change::Set(range(value).unwrap_or([i16::MIN, i16::MAX])),
        };
        self.change(Slot::of(variable, room), change, done);
    }

    fn change(&mut self, slot: Slot, change: Change, cause: NodeId) {
        self.changes.entry(slot).or_default().push((change, cause));
    }

    /// Makes each change an input of the facts that it achieves.
    fn link(&mut self) {
        for &timer in &self.game.timers {
            let waited = self.formulas.act(Act::Second, TRUE);
            self.change(Slot::Named(timer), Change::Set([0, i16::MAX]), waited);
        }
        for fact in self.formulas.facts() {
            let slot = match fact {
                Fact::Lies(thing, _) | Fact::LiesNot(thing, _) => Slot::Place(thing),
                Fact::Status(thing, ..) => Slot::Statuses(thing),
                Fact::Compares(slot, ..) => slot,
                _ => continue,
            };
            let is_named = self.formulas.is_named(fact);
            for &(change, cause) in self.changes.get(&slot).into_iter().flatten() {
                if achieves(change, fact, is_named) {
                    self.formulas.achieve(fact, cause);
                }
            }
        }
    }
}

/// The exit that an effect opens, with the room that it is in and the room that it leads to.
fn opening(
    effect: &Effect,
    applied: Applied,
    mentions: &Mentions,
) -> Option<(RoomId, Direction, RoomId)> {
    let (footprint, mut writes) = (effect.footprint(), Slots::default());
    let to = footprint.leads_to?;
    mentions.writes(&footprint, applied, &mut writes);
    match *writes.first()? {
        Slot::Exit(room, way) => Some((room, way, to)),
        _ => None,
    }
}

/// `is_named` says whether a condition of the author's asks for this very fact.
fn achieves(change: Change, fact: Fact, is_named: bool) -> bool {
    use Operator::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual};
    match (change, fact) {
        (Change::Put(to), Fact::Lies(_, place)) => to == place,
        (Change::Leave(to), Fact::Lies(_, place)) => to == place && is_named,
        (Change::Put(to) | Change::Leave(to), Fact::LiesNot(_, place)) => to != place,
        (Change::Status(new), Fact::Status(_, status, true)) => new == status,
        (Change::Status(new), Fact::Status(_, status, false)) => new == status.opposite(),
        (Change::Set([low, high]), Fact::Compares(_, Equal, number)) => {
            (low..=high).contains(&number)
        }
        (Change::Set(ends), Fact::Compares(_, operator, number)) => {
            ends.into_iter().any(|it| compares(it, operator, number))
        }
        (Change::Add(step), Fact::Compares(_, Greater | GreaterOrEqual, _)) => step > 0,
        (Change::Add(step), Fact::Compares(_, Less | LessOrEqual, _)) => step < 0,
        // What only runs down does not come back from 0.
        (Change::Add(step), Fact::Compares(_, operator, number)) => {
            operator == Equal || step > 0 || number != 0
        }
        _ => false,
    }
}
