//! Finds the *traps*: moves from a winnable state to a state in which the game goes on but cannot
//! be won.
//!
//! In a state where merely waiting is such a move, time is the cause, so the other moves from that
//! state are not reported.

use super::act::Act;
use super::budget::Bounded;
use super::diagram::{Change, Levels, Node, Value};
use super::route::{Course, Route};
use super::slot::{CARRIED, FIRST_HOLDER, Site, Slot};
use super::space::{RouteId, Space};
use super::states::States;
use super::survey::Survey;
use crate::game::{Effect, Game, LAST_ROOM, ObjectId, RoomId, Target, Trigger, Verb, VerbPhrase};
use std::collections::BTreeSet;

/// A fatal act in one room, whose turn takes the same [`Course`] in all of its states.
pub struct Trap {
    pub room: RoomId,
    pub act: Act,
    pub entered: Vec<RoomId>,
    /// The states in which the act is fatal.
    pub before: Node,
    pub after: States,
    /// Set if the act would be harmless with more things carried. It holds the objects that, in
    /// some state, are the only one missing.
    pub left_behind: Option<BTreeSet<ObjectId>>,
    /// The levels of the things that the shortest path to the trap may have to drop.
    pub drops: Vec<usize>,
}

/// A relation in which each of some things, if carried, may be left in any room or thing, or kept.
struct Scatter(Levels, Node);

impl Scatter {
    fn new(levels: Vec<usize>, space: &mut Space) -> Bounded<Self> {
        let places = [0..=LAST_ROOM.into(), FIRST_HOLDER..=Value::MAX];
        let changes = levels.iter().map(|_| {
            let left = places
                .clone()
                .map(|it| Change::to_any(CARRIED..=CARRIED, it));
            Vec::from_iter([Change::keep(0..=Value::MAX)].into_iter().chain(left))
        });
        let changes = space.diagrams.product(&Vec::from_iter(changes))?;
        Ok(Self(space.diagrams.relation(levels), changes))
    }

    /// The states of `within` that differ from a state of `set` at most in that carried things have
    /// been left.
    fn of(&self, set: Node, within: Node, space: &mut Space) -> Bounded<Node> {
        let scattered = space.diagrams.image(set, 0, &self.0, self.1)?;
        space.diagrams.intersection(scattered, within)
    }
}

struct Finder<'s, 'a> {
    space: &'s mut Space<'a>,
    survey: &'s Survey,
    dead: States,
    all_things: Scatter,
    /// A relation for each portable thing alone, with the level of its place.
    each_thing: Vec<(usize, Scatter)>,
    traps: Vec<Trap>,
}

pub fn find(space: &mut Space, survey: &Survey) -> Bounded<Vec<Trap>> {
    let mut dead = (survey.reached).without(&survey.winnable, &mut space.diagrams)?;
    dead.set(Site::Lost, Node::EMPTY);
    let levels = Vec::from_iter(space.slice.portable());
    let each_thing = levels
        .iter()
        .map(|&it| Ok((it, Scatter::new(vec![it], space)?)));
    let mut finder = Finder {
        each_thing: each_thing.collect::<Bounded<_>>()?,
        all_things: Scatter::new(levels, space)?,
        space,
        survey,
        dead,
        traps: Vec::new(),
    };
    for (room, winnable) in survey.winnable.rooms() {
        let (space, dead) = (&mut *finder.space, &finder.dead);
        let waiting_is_fatal =
            space.preimage((room, winnable), dead, |it, _| it.act == Act::WAIT)?;
        let waiting_is_safe = space.diagrams.difference(winnable, waiting_is_fatal)?;
        for id in space.rooms[&room].routes.clone() {
            let is_wait = finder.space.routes[id].act == Act::WAIT;
            finder.search(
                id,
                if is_wait {
                    waiting_is_fatal
                } else {
                    waiting_is_safe
                },
            )?;
        }
    }
    Ok(finder.traps)
}

/// Whether, in every room, a dropped object is out of play for good. Dropping it is then the only
/// way to leave it behind.
fn is_destroyed_by_dropping(game: &Game, object: ObjectId) -> bool {
    let drop = Trigger::Command(VerbPhrase::with_object(Verb::Drop, object));
    let mut rules = game.everywhere.iter().filter(|it| it.trigger == drop);
    rules.any(|it| it.condition.is_none() && it.effects == [Effect::Vanish(Target::First)])
}

impl Finder<'_, '_> {
    fn search(&mut self, id: RouteId, within: Node) -> Bounded<()> {
        let (diagrams, route) = (&mut self.space.diagrams, &self.space.routes[id]);
        let mut fatal = Node::EMPTY;
        for (&site, &changes) in &route.changes {
            let preimage =
                diagrams.preimage([within, self.dead.at(site)], 0, &route.relation, changes)?;
            fatal = diagrams.union(fatal, preimage)?;
        }
        if fatal.is_empty() {
            return Ok(());
        }
        let cases = diagrams.project(fatal, 0, &route.projection)?;
        for (course, changes) in self.space.transitions(id, cases, true)? {
            let (diagrams, route) = (&mut self.space.diagrams, &self.space.routes[id]);
            let Course { site, .. } = course;
            let separates = site != Site::Room(route.room) || course.changes_an_exit;
            let before =
                diagrams.preimage([fatal, self.dead.at(site)], 0, &route.relation, changes)?;
            for (before, left_behind) in self.split_left_behind(id, before, separates)? {
                let (diagrams, route) = (&mut self.space.diagrams, &self.space.routes[id]);
                let after = diagrams.image(before, 0, &route.relation, changes)?;
                let trap = Trap {
                    room: route.room,
                    act: route.act,
                    entered: route.entered.clone(),
                    before,
                    after: States::only(site, after).within(&self.dead, diagrams)?,
                    left_behind,
                    drops: self.drops(self.space.routes[id].room, before)?,
                };
                self.traps.push(trap);
            }
        }
        Ok(())
    }

    /// Splits the fatal states into those where only things left behind make the act fatal, and the
    /// rest. `separates` says whether the act can separate the player from things, by leaving the
    /// room or changing an exit.
    fn split_left_behind(
        &mut self,
        id: RouteId,
        fatal: Node,
        separates: bool,
    ) -> Bounded<Vec<(Node, Option<BTreeSet<ObjectId>>)>> {
        let (space, winnable) = (&mut *self.space, &self.survey.winnable);
        let Route { room, act, .. } = space.routes[id];
        let mut kinds = vec![(fatal, None)];
        let is_discarded = |&object: &ObjectId| is_destroyed_by_dropping(&space.slice.game, object);
        if let Some(object) = act.dropped().filter(is_discarded) {
            kinds = vec![(fatal, Some([object].into()))];
        } else if separates {
            let (here, is_act) = ((room, winnable.at(Site::Room(room))), |it: &Route, _| {
                it.act == act
            });
            let helpful = space.preimage(here, winnable, is_act)?;
            let harmful = space.preimage(here, &self.dead, is_act)?;
            let harmless = space.diagrams.difference(helpful, harmful)?;
            let left = self.all_things.of(harmless, fatal, space)?;
            let mut objects = BTreeSet::new();
            for (level, scatter) in &self.each_thing {
                if let Slot::Place(thing) = space.slice.layout.slots[*level]
                    && !scatter.of(harmless, left, space)?.is_empty()
                {
                    objects.insert(space.slice.game.things[thing].object);
                }
            }
            kinds = vec![
                (space.diagrams.difference(fatal, left)?, None),
                (left, Some(objects)),
            ];
        }
        kinds.retain(|(states, _)| !states.is_empty());
        Ok(kinds)
    }

    /// The levels of the things whose idle drops may be needed to reach the `fatal` states. For any
    /// other thing, carrying it instead of dropping it leads to another of those states.
    fn drops(&mut self, room: RoomId, fatal: Node) -> Bounded<Vec<usize>> {
        let reached = self.survey.reached.at(Site::Room(room));
        let others = self.space.diagrams.difference(reached, fatal)?;
        let (idle, mut levels) = (self.survey.idle_drops.levels(), Vec::new());
        for (level, scatter) in self.each_thing.iter().filter(|(it, _)| idle.contains(it)) {
            if !scatter.of(others, fatal, self.space)?.is_empty() {
                levels.push(*level);
            }
        }
        Ok(levels)
    }
}
