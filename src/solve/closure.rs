//! Forward and backward reachability, computed as fixed points over sets of states.
//!
//! Within a room this is *saturation* (Ciardo, Lüttgen and Siminiceanu, 2001): the lower levels of
//! a diagram are closed under their own acts first, so the interleavings of independent acts are
//! never built. Between rooms it is a worklist, which `tour` orders.

use super::act::Act;
use super::budget::Bounded;
use super::diagram::{Diagrams, Node, Operation};
use super::route::Route;
use super::slot::Site;
use super::space::Space;
use super::states::States;
use super::tour::Tour;
use crate::game::RoomId;
use std::collections::{BTreeMap, BTreeSet};

/// Whether a route's transitions to this site stay in the room, so that saturation handles them.
fn is_local(route: &Route, site: Site) -> bool {
    route.entered.is_empty() && site == Site::Room(route.room)
}

type RouteFilter<'a> = &'a dyn Fn(&Route) -> bool;

/// The parameters of a saturation: the room, the operation that keys its cache, and the filter on
/// routes.
type Closure<'a> = (RoomId, Operation, RouteFilter<'a>);

impl Space<'_> {
    pub fn reachable(&mut self, starts: &States) -> Bounded<States> {
        let carrying = self.without_drops(starts)?;
        self.with_drops(&carrying)
    }

    pub fn without_drops(&mut self, starts: &States) -> Bounded<States> {
        self.grow(std::slice::from_ref(starts), &|it| {
            it.act.dropped().is_none()
        })
    }

    /// Extends the states reached without dropping anything to all the reachable states.
    ///
    /// It starts from the rooms reached last. Their states carry the most things, so one tour from
    /// there scatters those things everywhere. Dropping from the start would make large, irregular
    /// intermediate sets.
    pub fn with_drops(&mut self, carrying: &States) -> Bounded<States> {
        let sites = self.rooms.keys().rev().map(|&room| Site::Room(room));
        let mut seeds = Vec::from_iter(sites.map(|site| States::only(site, carrying.at(site))));
        seeds.push(carrying.clone());
        self.grow(&seeds, &|_| true)
    }

    /// All the states that the chosen routes reach from the seeds. Each seed is explored to a fixed
    /// point before the next is added.
    pub fn grow(&mut self, seeds: &[States], is_chosen: RouteFilter) -> Bounded<States> {
        let (mut reached, mut tour) = (States::default(), Tour::default());
        let mut operations = BTreeMap::new();
        for seed in seeds {
            self.spread(seed, &mut reached, &mut tour)?;
            while let Some(room) = tour.next_room() {
                self.add_room(room);
                let operation = operations.entry(room);
                let operation = *operation.or_insert_with(|| self.diagrams.new_operation());
                let site = Site::Room(room);
                let set = self.saturate((room, operation, is_chosen), reached.at(site), 0)?;
                reached.set(site, set);
                self.learn_room((room, set), |route| {
                    is_chosen(route)
                        && (!route.entered.is_empty() || route.relation.top().is_none())
                })?;
                let leaving = |route: &Route, site| is_chosen(route) && !is_local(route, site);
                let successors = self.successors(&States::only(site, set), leaving)?;
                self.spread(&successors, &mut reached, &mut tour)?;
            }
        }
        Ok(reached)
    }

    fn spread(&mut self, new: &States, reached: &mut States, tour: &mut Tour) -> Bounded<()> {
        for (site, set) in new.iter() {
            if let (true, Site::Room(room)) = (reached.add(site, set, &mut self.diagrams)?, site) {
                tour.add(room);
            }
        }
        Ok(())
    }

    fn local_routes(&self, (room, _, is_chosen): Closure, level: usize) -> Vec<usize> {
        let local = (self.rooms.get(&room).and_then(|it| it.local.get(&level)))
            .into_iter()
            .flatten();
        local
            .copied()
            .filter(|&id| is_chosen(&self.routes[id]))
            .collect()
    }

    /// Closes a set under the chosen local routes whose top level is `level` or below.
    fn saturate(
        &mut self,
        closure @ (room, operation, _): Closure,
        set: Node,
        level: usize,
    ) -> Bounded<Node> {
        if set <= Node::END {
            return Ok(set);
        }
        let key = |set| (operation, [set, Node::EMPTY]);
        if let Some(answer) = self.diagrams.closures.get(&key(set)).copied() {
            return Ok(answer);
        }
        let below = |this: &mut Self, set| {
            let visit = |this: &mut Self, child, _| this.saturate(closure, child, level + 1);
            Diagrams::zip(this, |it| &mut it.diagrams, [set, Node::EMPTY], visit)
        };
        let (mut closed, mut before) = (below(self, set)?, Node::EMPTY);
        let routes = self.local_routes(closure, level);
        while std::mem::replace(&mut before, closed) != closed {
            for &id in &routes {
                self.learn(id, closed, level)?;
                let route = &self.routes[id];
                let changes = route.changes.get(&Site::Room(room)).copied();
                let changes = changes.unwrap_or_default();
                let image = (self.diagrams).image(closed, level, &route.relation, changes)?;
                let grown = self.diagrams.union(closed, image)?;
                if grown != closed {
                    closed = below(self, grown)?;
                }
            }
        }
        (self.diagrams.closures).extend([set, closed].map(|set| (key(set), closed)));
        self.diagrams.step().map(|()| closed)
    }

    /// The states of `reached` that lead to a win.
    pub fn winnable(&mut self, reached: &States) -> Bounded<States> {
        let won = States::only(Site::Won, reached.at(Site::Won));
        self.leading_to(&won, reached, &|_| true)
    }

    /// Backward reachability: `goal`, and the states from which the chosen routes may lead to it
    /// without leaving `within`.
    pub fn leading_to(
        &mut self,
        goal: &States,
        within: &States,
        is_chosen: RouteFilter,
    ) -> Bounded<States> {
        let mut entrances = BTreeMap::<_, BTreeSet<_>>::new();
        for route in self.routes.iter().filter(|route| is_chosen(route)) {
            for &site in route.changes.keys().filter(|&&site| !is_local(route, site)) {
                entrances.entry(site).or_default().insert(route.room);
            }
        }
        let (mut leading, mut tour) = (goal.clone(), Tour::default());
        goal.rooms().for_each(|(room, _)| tour.add(room));
        let near = goal.iter().filter_map(|(site, _)| entrances.get(&site));
        near.flatten().for_each(|&room| tour.add(room));
        let mut operations = BTreeMap::new();
        while let Some(room) = tour.next_room() {
            let (site, within) = (Site::Room(room), within.at(Site::Room(room)));
            let before = leading.at(site);
            if before == within {
                continue;
            }
            let leaving = |route: &Route, site| !is_local(route, site) && is_chosen(route);
            let preimage = self.preimage((room, within), &leading, leaving)?;
            let set = self.diagrams.union(before, preimage)?;
            let operation = operations.entry(room);
            let operation = *operation.or_insert_with(|| self.diagrams.new_operation());
            leading.set(
                site,
                self.saturate_backwards((room, operation, is_chosen), [set, within], 0)?,
            );
            if leading.at(site) != before {
                entrances
                    .get(&site)
                    .into_iter()
                    .flatten()
                    .for_each(|&room| tour.add(room));
            }
        }
        Ok(leading)
    }

    fn saturate_backwards(
        &mut self,
        closure @ (room, operation, _): Closure,
        [set, within]: [Node; 2],
        level: usize,
    ) -> Bounded<Node> {
        if set.is_empty() || set == within {
            return Ok(set);
        }
        let key = |set| (operation, [set, within]);
        if let Some(answer) = self.diagrams.closures.get(&key(set)).copied() {
            return Ok(answer);
        }
        let below = |this: &mut Self, set| {
            let visit = |this: &mut Self, child, within| {
                this.saturate_backwards(closure, [child, within], level + 1)
            };
            Diagrams::zip(this, |it| &mut it.diagrams, [set, within], visit)
        };
        let (mut closed, mut before) = (below(self, set)?, Node::EMPTY);
        let routes = self.local_routes(closure, level);
        while closed != within && std::mem::replace(&mut before, closed) != closed {
            for &id in &routes {
                let route = &self.routes[id];
                let changes = route.changes.get(&Site::Room(room)).copied();
                let (sets, changes) = ([within, closed], changes.unwrap_or_default());
                let preimage = (self.diagrams).preimage(sets, level, &route.relation, changes)?;
                let grown = self.diagrams.union(closed, preimage)?;
                if grown != closed {
                    closed = below(self, grown)?;
                }
            }
        }
        (self.diagrams.closures).extend([set, closed].map(|set| (key(set), closed)));
        self.diagrams.step().map(|()| closed)
    }

    /// Almost-sure reachability: the states of `winnable` from which a player wins in the end
    /// whatever is drawn, if need be by trying again.
    ///
    /// This is a greatest fixed point. Each round forbids the acts that a bad draw may take out of
    /// the set, and keeps the states that can still win.
    pub fn sure_to_win(&mut self, reached: &States, winnable: &States) -> Bounded<States> {
        let random_acts = self.routes.iter().filter(|route| route.draws_numbers);
        let random_acts =
            indexmap::IndexSet::<(RoomId, Act)>::from_iter(random_acts.map(|it| (it.room, it.act)));
        let mut sure = winnable.clone();
        while !random_acts.is_empty() {
            let unsure = reached.without(&sure, &mut self.diagrams)?;
            let mut safe = indexmap::IndexMap::new();
            for &(room, act) in &random_acts {
                let within = sure.at(Site::Room(room));
                let gambles = self.preimage((room, within), &unsure, |it, _| it.act == act)?;
                if !gambles.is_empty() {
                    safe.insert((room, act), self.diagrams.difference(within, gambles)?);
                }
            }
            if safe.is_empty() && sure == *winnable {
                break;
            }
            let is_certain = |route: &Route| !safe.contains_key(&(route.room, route.act));
            let mut winning = States::only(Site::Won, sure.at(Site::Won));
            let mut has_grown = true;
            while std::mem::take(&mut has_grown) {
                winning = self.leading_to(&winning, &sure, &is_certain)?;
                for (&(room, act), &within) in &safe {
                    let set = self.preimage((room, within), &winning, |it, _| it.act == act)?;
                    has_grown |= winning.add(Site::Room(room), set, &mut self.diagrams)?;
                }
            }
            if std::mem::replace(&mut sure, winning) == sure {
                break;
            }
        }
        Ok(sure)
    }
}
