//! Learns the transition relation of an act by running it on the interpreter.
//!
//! An act reads few slots, so it is run once for each *case*, or combination of their values, and
//! the result holds for every state that has those values. Which slots it reads depends on the
//! rooms that the turn enters. So the relation is partitioned into *routes*, and a route is only
//! added once some state is seen to take it.

use super::act::{Act, Part, Trace};
use super::budget::Bounded;
use super::diagram::{Change, Column, Diagrams, Levels, Node, Value};
use super::mentions::Mentions;
use super::seen::Seen;
use super::slice::Slice;
use super::slot::{CARRIED, ELSEWHERE, Site, Slot, WORN, place_value};
use crate::game::interpreter::Interpreter;
use crate::game::{Draws, Place, RoomId, RuleId, State, VariableId};
use indexmap::IndexMap;
use rustc_hash::FxHashSet;
use std::collections::{BTreeMap, BTreeSet};

/// What a turn does, as far as it tells one dead end from another.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Course {
    pub site: Site,
    pub changes_an_exit: bool,
    /// The author's rules that fire, in order.
    pub fired: Vec<RuleId>,
}

impl Course {
    pub fn staying(room: RoomId) -> Self {
        Self {
            site: Site::Room(room),
            changes_an_exit: false,
            fired: Vec::new(),
        }
    }

    pub fn then(&self, next: &Self) -> Self {
        Self {
            site: next.site,
            changes_an_exit: self.changes_an_exit || next.changes_an_exit,
            fired: [&self.fired[..], &next.fired].concat(),
        }
    }
}

/// One part of the transition relation: an act, performed in one room, in a turn that enters
/// certain rooms.
pub struct Route {
    pub room: RoomId,
    pub act: Act,
    /// How much of the act's turn it covers.
    part: Part,
    /// Whether `split` composes it with others.
    pub is_a_part: bool,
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
    /// For a part of a turn, the relation's diagram for each course.
    pub courses: IndexMap<Course, Node>,
    /// For a whole turn, what [`super::space::Space::parts_of`] has found, if it has been asked.
    pub parts: Option<Vec<usize>>,
    /// The rooms that a turn may enter next, after those in `entered`.
    pub beyond: BTreeSet<RoomId>,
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
        (room, part, entered): (RoomId, Part, Vec<RoomId>),
        (slice, [mentions, strict]): (&Slice, &[Mentions; 2]),
        diagrams: &mut Diagrams,
    ) -> Self {
        let act = match part {
            Part::Turn(act) => act,
            Part::Command(command) => Act::Command(command),
            Part::Taking(_) => Act::TAKE_ALL,
        };
        let takes_all = part == Part::Turn(Act::TAKE_ALL);
        let [slots, exact] = [mentions, strict].map(|it| part.slots((slice, it), room, &entered));
        let rooms = [&entered[..], &[room]].concat();
        let coarse = |level: usize| {
            let slot = slice.layout.slots[level];
            let apart = match (slot, exact.contains(&slot)) {
                (Slot::Place(_), false) if !takes_all => BTreeSet::from([CARRIED, WORN]),
                (Slot::Place(thing), _) => {
                    let places = mentions.places.apart(&slice.game, thing, &rooms);
                    BTreeSet::from_iter(places.into_iter().map(place_value).chain([WORN]))
                }
                (Slot::Named(_), false) if slice.has_spare_value[level] => BTreeSet::new(),
                _ => return None,
            };
            Some((Vec::from_iter(apart), ELSEWHERE))
        };
        let mut levels = Vec::from_iter(slots.iter().filter_map(|&it| slice.layout.level(it)));
        levels.sort_unstable();
        let columns = Vec::from_iter(levels.iter().map(|&level| Column {
            level,
            coarse: coarse(level),
        }));
        let (mut swept, reach) = (Vec::new(), mentions.places.within_reach(&slice.game, room));
        if takes_all {
            swept.extend(slice.portable().filter(|it| !levels.contains(it)));
            levels.extend(&swept);
            levels.sort_unstable();
        }
        Self {
            room,
            act,
            part,
            is_a_part: false,
            entered,
            projection: diagrams.levels(columns.clone()),
            columns,
            swept,
            reach: reach.into_iter().map(place_value).collect(),
            relation: diagrams.relation(levels),
            tried: Node::EMPTY,
            changes: BTreeMap::new(),
            courses: IndexMap::new(),
            parts: None,
            beyond: BTreeSet::new(),
            draws_numbers: false,
        }
    }

    /// Adds transitions that end at one site.
    pub fn add(&mut self, site: Site, changes: Node, diagrams: &mut Diagrams) -> Bounded<()> {
        let known = self.changes.get(&site).copied().unwrap_or_default();
        self.changes.insert(site, diagrams.union(known, changes)?);
        Ok(())
    }

    /// The relation's diagram for one ending of one case.
    fn change(&self, case: &[Value], ending: &Ending, diagrams: &mut Diagrams) -> Bounded<Node> {
        let mut levels = BTreeMap::new();
        for ((column, &before), &after) in self.columns.iter().zip(case).zip(&ending.after) {
            levels.insert(column.level, column.changes(before, after));
        }
        for (&level, taken) in self.swept.iter().zip(&ending.taken) {
            let mut changes = Change::all_but(&self.reach, None);
            let from =
                |(&place, &is_taken)| Change::of(place, if is_taken { CARRIED } else { place });
            changes.extend(self.reach.iter().zip(taken).map(from));
            levels.insert(level, changes);
        }
        diagrams.product(&Vec::from_iter(levels.into_values()))
    }
}

/// Runs cases on one reused interpreter. Only the slots of the route being tried are set in its
/// state.
pub struct CaseRunner<'a> {
    slice: &'a Slice,
    play: Interpreter<'a>,
    /// The variables of the timers that the slice leaves out.
    idle_timers: Vec<VariableId>,
    /// What the cases that `run` was given have shown.
    pub seen: Seen,
    /// For each level that holds a variable, the values that those cases have changed it to.
    pub values: Vec<FxHashSet<Value>>,
}

impl<'a> CaseRunner<'a> {
    /// `state` gives the slots that never change.
    pub fn new(slice: &'a Slice, state: State) -> Self {
        let timers = slice.game.timers.iter().copied();
        let is_idle = |&timer: &VariableId| slice.layout.level(Slot::Named(timer)).is_none();
        Self {
            slice,
            play: Interpreter::resume(&slice.game, state),
            seen: Seen::default(),
            values: vec![FxHashSet::default(); slice.layout.slots.len()],
            idle_timers: timers.filter(is_idle).collect(),
        }
    }

    /// Runs some cases of a route, and returns their relation for each course of the turn.
    pub fn run(
        &mut self,
        route: &mut Route,
        cases: Node,
        diagrams: &mut Diagrams,
    ) -> Bounded<Vec<(Course, Node)>> {
        let mut courses = IndexMap::<_, Vec<_>, rustc_hash::FxBuildHasher>::default();
        for case in diagrams.lists(cases)? {
            let trial = self.try_part(route.part, (route, &case), diagrams)?;
            for ending in &trial.endings {
                self.seen.add(&ending.trace);
                let mut course = Course {
                    site: ending.site,
                    changes_an_exit: false,
                    fired: ending
                        .trace
                        .fired
                        .iter()
                        .filter_map(|it| it.written())
                        .collect(),
                };
                let values = route.columns.iter().zip(&case).zip(&ending.after);
                for ((column, _), &after) in values.filter(|((_, before), after)| before != after) {
                    match self.slice.layout.slots[column.level] {
                        Slot::Exit(..) => course.changes_an_exit = true,
                        Slot::Named(_) => _ = self.values[column.level].insert(after),
                        _ => {}
                    }
                }
                // A part that changes nothing must still hand its states on to the next.
                let is_needless = !route.is_a_part
                    && ending.after == case
                    && ending.site == Site::Room(route.room)
                    && route.entered.is_empty()
                    && route.swept.is_empty();
                if !is_needless {
                    let change = route.change(&case, ending, diagrams)?;
                    courses.entry(course).or_default().push(change);
                }
            }
            route.beyond.extend(trial.beyond);
            route.draws_numbers |= trial.draws_numbers;
        }
        let united = |(course, changes): (_, Vec<_>)| Ok((course, diagrams.union_of(&changes)?));
        courses.into_iter().map(united).collect()
    }

    /// Runs an act on one case, with every combination of draws. The act must read only the route's
    /// slots.
    pub fn try_case(
        &mut self,
        act: Act,
        case: (&Route, &[Value]),
        diagrams: &mut Diagrams,
    ) -> Bounded<Trial<'a>> {
        self.try_part(Part::Turn(act), case, diagrams)
    }

    fn try_part(
        &mut self,
        part: Part,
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
                performed = part.perform(&self.slice.game, &mut self.play);
                for (taken, &level) in taken.iter_mut().zip(&route.swept) {
                    let things = &self.play.state.things;
                    let slot = layout.slots[level];
                    taken.push(
                        matches!(slot, Slot::Place(it) if things[it].place == Place::Carried),
                    );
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
