//! The state space of a sliced game. Its transition relation is learnt on the fly, as exploration
//! reaches new rooms and new states.

use super::act::{Act, Part, openings};
use super::budget::Bounded;
use super::diagram::{Diagrams, Node, Value};
use super::mentions::Mentions;
use super::route::{CaseRunner, Course, Route};
use super::slice::Slice;
use super::slot::Site;
use super::states::States;
use crate::game::{Random, RoomId, State};

use indexmap::IndexMap;
use std::collections::BTreeMap;

/// So few cases are quicker to run as whole turns than in parts.
const FEW_CASES: f64 = 4.0;

/// An index into [`Space::routes`].
pub type RouteId = usize;

/// The routes that start in one room that the player has reached.
#[derive(Default)]
pub struct RoomRoutes {
    pub routes: Vec<RouteId>,
    /// The routes that enter no room, grouped by the top level that they touch, as saturation needs
    /// them.
    pub local: BTreeMap<usize, Vec<RouteId>>,
}

pub struct Space<'a> {
    pub slice: &'a Slice,
    /// The static analysis of the slice, and its [`Mentions::strict`] copy.
    pub mentions: [Mentions<'a>; 2],
    pub diagrams: Diagrams<'a>,
    pub runner: CaseRunner<'a>,
    pub routes: Vec<Route>,
    /// The rooms reached so far, in the order in which they were reached.
    pub rooms: IndexMap<RoomId, RoomRoutes>,
    /// The parts of turns that `split` has made, by their room and the rooms that they enter.
    pub parts: IndexMap<(RoomId, Part, Vec<RoomId>), Route>,
}

impl<'a> Space<'a> {
    pub fn new(slice: &'a Slice, diagrams: Diagrams<'a>) -> Self {
        let mentions = Mentions::new(&slice.game);
        let strict = mentions.strict();
        Self {
            slice,
            mentions: [mentions, strict],
            diagrams,
            runner: CaseRunner::new(slice, State::initial(&slice.game, Random(1))),
            routes: Vec::new(),
            rooms: IndexMap::new(),
            parts: IndexMap::new(),
        }
    }

    pub fn mentions(&self) -> &Mentions<'a> {
        &self.mentions[0]
    }

    pub fn single(&mut self, state: &State) -> Bounded<States> {
        let node = self.diagrams.single(&self.slice.layout.encode(state)?);
        Ok(States::only(Site::of(state), node))
    }

    /// Whether a set contains a state.
    pub fn holds(&self, states: &States, state: &State) -> Bounded<bool> {
        let values = self.slice.layout.encode(state)?;
        Ok(self.diagrams.contains(states.at(Site::of(state)), &values))
    }

    /// Decodes a list of values into a state of the sliced game.
    pub fn state(&self, room: RoomId, values: &[Value]) -> State {
        let mut state = State::initial(&self.slice.game, Random(1));
        state.room = room;
        for (level, &value) in values.iter().enumerate() {
            self.slice.layout.set(&mut state, level, value);
        }
        state
    }

    /// The states at the first prompt of a game that starts in this room, for all draws.
    pub fn start(&mut self, room: RoomId) -> Bounded<States> {
        let mut states = States::default();
        for (state, trace) in openings(&self.slice.game, room) {
            self.runner.seen.add(&trace);
            states.add_all(&self.single(&state)?, &mut self.diagrams)?;
            self.diagrams.step()?;
        }
        Ok(states)
    }

    pub fn starts(&mut self) -> Bounded<States> {
        let mut states = States::default();
        for &room in &self.slice.game.starts {
            states.add_all(&self.start(room)?, &mut self.diagrams)?;
        }
        Ok(states)
    }

    /// The acts of a room, which `add_room` must have added.
    pub fn acts(&self, room: RoomId) -> impl Iterator<Item = Act> {
        let routes = self.rooms[&room].routes.iter().map(|&id| &self.routes[id]);
        (routes.take_while(|route| route.entered.is_empty())).map(|route| route.act)
    }

    /// Adds a room, with a route for each of its acts, unless it has been added already.
    pub fn add_room(&mut self, room: RoomId) {
        if self.rooms.contains_key(&room) {
            return;
        }
        self.rooms.insert(room, RoomRoutes::default());
        for act in Act::all(self.slice, self.mentions(), room) {
            self.add_route(room, act, Vec::new());
        }
    }

    fn find_route(&self, room: RoomId, act: Act, entered: &[RoomId]) -> Option<RouteId> {
        let mut routes = self.rooms[&room].routes.iter().copied();
        routes.find(|&id| self.routes[id].act == act && self.routes[id].entered == entered)
    }

    fn add_route(&mut self, room: RoomId, act: Act, entered: Vec<RoomId>) {
        let slice = (self.slice, &self.mentions);
        let route = Route::new((room, Part::Turn(act), entered), slice, &mut self.diagrams);
        let known = &mut self.rooms[&room];
        known.routes.push(self.routes.len());
        if let (Some(top), []) = (route.relation.top(), &route.entered[..]) {
            known.local.entry(top).or_default().push(self.routes.len());
        }
        self.routes.push(route);
    }

    /// Extends a route's relation to cover a set of states, by running the cases that it has not
    /// yet tried. A case that enters a further room adds a longer route. `level` is the level of
    /// the set's node.
    pub fn learn(&mut self, id: RouteId, set: Node, level: usize) -> Bounded<()> {
        let route = &self.routes[id];
        let cases = self.diagrams.project(set, level, &route.projection)?;
        let new = self.diagrams.difference(cases, route.tried)?;
        if new.is_empty() {
            return Ok(());
        }
        for (course, changes) in self.transitions(id, new, false)? {
            self.routes[id].add(course.site, changes, &mut self.diagrams)?;
        }
        let Route { room, act, .. } = self.routes[id];
        for next in self.routes[id].beyond.clone() {
            let entered = [&self.routes[id].entered[..], &[next]].concat();
            if self.find_route(room, act, &entered).is_none() {
                self.add_route(room, act, entered);
            }
        }
        let route = &mut self.routes[id];
        route.tried = self.diagrams.union(route.tried, new)?;
        Ok(())
    }

    /// The relation of a route on some of its cases, for each course of the turn. Courses that end
    /// at the same site may be merged, unless `tells_rules_apart`.
    pub fn transitions(
        &mut self,
        id: RouteId,
        cases: Node,
        tells_rules_apart: bool,
    ) -> Bounded<Vec<(Course, Node)>> {
        let are_many = self.routes[id].draws_numbers || self.diagrams.size(cases) > FEW_CASES;
        match are_many && !self.parts_of(id).is_empty() {
            true => self.compose(id, cases, tells_rules_apart),
            false => (self.runner).run(&mut self.routes[id], cases, &mut self.diagrams),
        }
    }

    /// Calls `learn` with a set of a room's states for each chosen route of that room, including
    /// the routes that this adds.
    pub fn learn_room(
        &mut self,
        (room, set): (RoomId, Node),
        is_chosen: impl Fn(&Route) -> bool,
    ) -> Bounded<()> {
        self.add_room(room);
        let mut rank = 0;
        while let Some(&id) = self.rooms[&room].routes.get(rank) {
            if is_chosen(&self.routes[id]) {
                self.learn(id, set, 0)?;
            }
            rank += 1;
        }
        Ok(())
    }
}
