//! Learns the transition relation of an act by running it on the interpreter.
//!
//! An act reads few slots, so it is run once for each *case*, or combination of their values, and
//! the result holds for every state that has those values. Which slots it reads depends on the
//! rooms that the turn enters. So the relation is partitioned into *routes*, and a route is only
//! added once some state is seen to take it.

use super::act::{Act, Trace};
use super::budget::Bounded;
use super::diagram::{Change, Column, Diagrams, Levels, Node, Value};
use super::mentions::Mentions;
use super::slice::Slice;
use super::slot::{CARRIED, ELSEWHERE, Site, Slot, place_value};
use crate::game::interpreter::Interpreter;
use crate::game::{Draws, Random, RoomId, State, VariableId};
use std::collections::{BTreeMap, BTreeSet};

/// One part of the transition relation: an act, performed in one room, in a turn that enters
/// certain rooms.
pub struct Route {
    pub room: RoomId,
    pub act: Act,
    /// The rooms that the turn enters, in order and without repeats.
    pub entered: Vec<RoomId>,
    /// The slots that the turn may read or write. A *case* is a value for each of them.
    pub columns: Vec<Column>,
    /// For "take all", the diagram level that holds the location of each portable thing that is not
    /// in `columns`.
    pub swept: Vec<usize>,
    /// The places from which a swept thing may be taken, in ascending order. The first is the room.
    pub reach: Vec<Value>,
    /// Projects a set of states onto its cases.
    pub projection: Levels,
    /// The levels of `columns` and `swept`.
    pub relation: Levels,
    /// The set of cases that have already been run on the interpreter.
    pub tried: Node,
    /// The relation's diagram for each way that the turn may end: in a given room, won or lost.
    pub changes: BTreeMap<Site, Node>,
    pub draws_numbers: bool,
}

/// The result of running one case, for one combination of random draws.
pub struct Ending<'a> {
    pub site: Site,
    /// The value of each of the route's `columns` after the turn.
    pub after: Vec<Value>,
    /// For each of the route's `swept` things and each place of its `reach`, whether it is taken from there.
    pub taken: Vec<Vec<bool>>,
    pub trace: Trace<'a>,
}

/// The results of one case, for all combinations of draws.
#[derive(Default)]
pub struct Trial<'a> {
    /// The endings that enter exactly the route's rooms.
    pub endings: Vec<Ending<'a>>,
    /// For the turns that enter the route's rooms and then go further, the next room that they
    /// enter.
    pub beyond: Vec<RoomId>,
    pub draws_numbers: bool,
}

impl Route {
    pub fn new(
        (room, act, entered): (RoomId, Act, Vec<RoomId>),
        (slice, mentions): (&Slice, &Mentions),
        diagrams: &mut Diagrams,
    ) -> Self {
        let slots = act.slots((slice, mentions), room, &entered);
        let rooms = [&entered[..], &[room]].concat();
        let coarse = |level: usize| {
            let Slot::Place(thing) = slice.layout.slots[level] else {
                return None;
            };
            let places = mentions.places.apart(&slice.game, thing, &rooms);
            let values = BTreeSet::from_iter(places.into_iter().map(place_value));
            Some((Vec::from_iter(values), ELSEWHERE))
        };
        let mut levels = Vec::from_iter(slots.iter().filter_map(|&it| slice.layout.level(it)));
        levels.sort_unstable();
        let columns = Vec::from_iter(levels.iter().map(|&level| Column {
            level,
            coarse: coarse(level),
        }));
        let (mut swept, reach) = (Vec::new(), mentions.places.within_reach(&slice.game, room));
        if act == Act::TAKE_ALL {
            swept.extend(slice.portable().filter(|it| !levels.contains(it)));
            levels.extend(&swept);
            levels.sort_unstable();
        }
        Self {
            room,
            act,
            entered,
            projection: diagrams.levels(columns.clone()),
            columns,
            swept,
            reach: reach.into_iter().map(place_value).collect(),
            relation: diagrams.relation(levels),
            tried: Node::EMPTY,
            changes: BTreeMap::new(),
            draws_numbers: false,
        }
    }

    /// The relation's diagram for one ending of one case.
    pub fn change(
        &self,
        case: &[Value],
        ending: &Ending,
        diagrams: &mut Diagrams,
    ) -> Bounded<Node> {
        let mut levels = BTreeMap::new();
        for ((column, &before), &after) in self.columns.iter().zip(case).zip(&ending.after) {
            let changes = match &column.coarse {
                Some((apart, _)) if before == ELSEWHERE => all_but(apart, after),
                _ => vec![Change::of(before, after)],
            };
            levels.insert(column.level, changes);
        }
        for (&level, taken) in self.swept.iter().zip(&ending.taken) {
            let mut changes = all_but(&self.reach, ELSEWHERE);
            let from =
                |(&place, &is_taken)| Change::of(place, if is_taken { CARRIED } else { place });
            changes.extend(self.reach.iter().zip(taken).map(from));
            levels.insert(level, changes);
        }
        diagrams.product(&Vec::from_iter(levels.into_values()))
    }
}

/// The changes for a thing that is in none of `places`, which are in ascending order. It moves to
/// `after`, or stays where it is if that is `ELSEWHERE`.
fn all_but(places: &[Value], after: Value) -> Vec<Change> {
    let firsts = std::iter::once(0).chain(places.iter().map(|place| place + 1));
    let ends = places.iter().copied().chain([Value::MAX]);
    let gaps = firsts.zip(ends).filter(|(first, end)| first < end);
    Vec::from_iter(gaps.map(|(first, end)| match after {
        ELSEWHERE => Change::keep(first..=end - 1),
        _ => Change::to_any(first..=end - 1, after..=after),
    }))
}

/// Runs cases on one reused interpreter. Only the slots of the route being tried are set in its
/// state.
pub struct CaseRunner<'a> {
    slice: &'a Slice,
    play: Interpreter<'a>,
    /// The variables of the timers that the slice leaves out.
    idle_timers: Vec<VariableId>,
}

impl<'a> CaseRunner<'a> {
    pub fn new(slice: &'a Slice) -> Self {
        let timers = slice.game.timers.iter().copied();
        let is_idle = |&timer: &VariableId| slice.layout.level(Slot::Named(timer)).is_none();
        Self {
            slice,
            play: Interpreter::resume(&slice.game, State::initial(&slice.game, Random(1))),
            idle_timers: timers.filter(is_idle).collect(),
        }
    }

    /// Runs an act on one case, with every combination of draws. The act must read only the route's
    /// slots.
    pub fn try_case(
        &mut self,
        act: Act,
        (route, case): (&Route, &[Value]),
        diagrams: &mut Diagrams,
    ) -> Bounded<Trial<'a>> {
        let (layout, mut trial) = (&self.slice.layout, Trial::default());
        self.play.draws = Some(Draws::default());
        loop {
            diagrams.step()?;
            let mut taken = vec![Vec::new(); route.swept.len()];
            // No condition reads a swept thing's place, so every run takes the same course.
            let (draws, mut performed) = (self.play.draws.clone(), None);
            for &place in &route.reach[..if taken.is_empty() {
                1
            } else {
                route.reach.len()
            }] {
                self.set_up(route, case, place);
                self.play.draws.clone_from(&draws);
                performed = act.perform(&self.slice.game, &mut self.play);
                for (taken, &level) in taken.iter_mut().zip(&route.swept) {
                    taken.push(layout.get(&self.play.state, level)? != place);
                }
            }
            if let Some(trace) = performed {
                let state = &self.play.state;
                match trace.entered.strip_prefix(&route.entered[..]) {
                    Some([]) => trial.endings.push(Ending {
                        site: Site::of(state),
                        after: (route.columns.iter())
                            .map(|column| layout.get(state, column.level))
                            .collect::<Bounded<_>>()?,
                        taken,
                        trace,
                    }),
                    Some([next, ..]) if !trial.beyond.contains(next) => trial.beyond.push(*next),
                    _ => {}
                }
            }
            if !self.play.draws.as_mut().is_some_and(Draws::advance) {
                return Ok(trial);
            }
            trial.draws_numbers = true;
            diagrams.make_room_for(trial.endings.len() * ENDING_BYTES)?;
        }
    }

    /// `place` is where the swept things are put.
    fn set_up(&mut self, route: &Route, case: &[Value], place: Value) {
        let (layout, state) = (&self.slice.layout, &mut self.play.state);
        (state.room, state.outcome) = (route.room, None);
        for (column, &value) in route.columns.iter().zip(case) {
            layout.set(state, column.level, value);
        }
        for &level in &route.swept {
            layout.set(state, level, place);
        }
        for &timer in &self.idle_timers {
            state.variables[timer] = 0;
        }
    }
}

/// A rough size for an ending, including what it holds on the heap.
const ENDING_BYTES: usize = 2 * size_of::<Ending>();
