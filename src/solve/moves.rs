//! The successors and predecessors of a set of states after one move, using the routes as far as
//! they have been learnt.

use super::budget::Bounded;
use super::diagram::{Diagrams, Levels, Node, Operation};
use super::route::Route;
use super::slot::Site;
use super::space::Space;
use super::states::States;
use crate::game::RoomId;
use std::collections::BTreeMap;

/// A relation, with its diagram for one destination.
type Move<'a> = (&'a Levels, Node);

impl Space<'_> {
    pub fn successors(
        &mut self,
        states: &States,
        is_chosen: impl Fn(&Route, Site) -> bool,
    ) -> Bounded<States> {
        let mut successors = States::default();
        for (room, set) in states.rooms() {
            for (site, moves) in moves(&self.routes, self.route_ids(room), &is_chosen) {
                let image = apply_all(&mut self.diagrams, &moves, [set, Node::EMPTY])?;
                successors.add(site, image, &mut self.diagrams)?;
            }
        }
        Ok(successors)
    }

    /// The states of `within` from which one of the chosen routes may lead into `target`.
    pub fn preimage(
        &mut self,
        (room, within): (RoomId, Node),
        target: &States,
        is_chosen: impl Fn(&Route, Site) -> bool,
    ) -> Bounded<Node> {
        let is_chosen = |route: &Route, site| !target.at(site).is_empty() && is_chosen(route, site);
        let mut preimage = Node::EMPTY;
        for (site, moves) in moves(&self.routes, self.route_ids(room), is_chosen) {
            let more = apply_all(&mut self.diagrams, &moves, [within, target.at(site)])?;
            preimage = self.diagrams.union(preimage, more)?;
        }
        Ok(preimage)
    }

    /// Like `preimage`, for the states of `within` in every room.
    pub fn predecessors(
        &mut self,
        within: &States,
        target: &States,
        is_chosen: impl Fn(&Route, Site) -> bool,
    ) -> Bounded<States> {
        let mut preimage = States::default();
        for (room, set) in within.rooms() {
            let set = self.preimage((room, set), target, &is_chosen)?;
            preimage.set(Site::Room(room), set);
        }
        Ok(preimage)
    }

    fn route_ids(&self, room: RoomId) -> Vec<usize> {
        let known = self.rooms.get(&room);
        known.map(|it| it.routes.clone()).unwrap_or_default()
    }
}

/// The relations of the chosen routes, grouped by destination and sorted by top level. Duplicates,
/// which come from different commands with the same effect, are removed.
fn moves(
    routes: &[Route],
    ids: Vec<usize>,
    is_chosen: impl Fn(&Route, Site) -> bool,
) -> BTreeMap<Site, Vec<Move<'_>>> {
    let mut moves = BTreeMap::<_, Vec<_>>::new();
    for route in ids.into_iter().map(|id| &routes[id]) {
        for (&site, &changes) in (route.changes.iter()).filter(|(site, _)| is_chosen(route, **site))
        {
            moves
                .entry(site)
                .or_default()
                .push((&route.relation, changes));
        }
    }
    for moves in moves.values_mut() {
        moves.sort_by_key(|&(relation, changes)| (relation.top(), changes));
        moves.dedup();
    }
    moves
}

/// Applies all the moves to `sets`, which is `[set, target]`. The result is the image of `set` if
/// `target` is empty, and otherwise the states of `set` that may lead into `target`.
fn apply_all(diagrams: &mut Diagrams, moves: &[Move], sets: [Node; 2]) -> Bounded<Node> {
    let operation = diagrams.new_operation();
    below(diagrams, (operation, !sets[1].is_empty()), moves, sets, 0)
}

/// The recursion of `apply_all`. The levels above a move's top level are traversed once for all the
/// moves, not once for each.
fn below(
    diagrams: &mut Diagrams,
    way @ (operation, is_backwards): (Operation, bool),
    moves: &[Move],
    sets @ [set, target]: [Node; 2],
    level: usize,
) -> Bounded<Node> {
    let apply = |diagrams: &mut Diagrams, &(relation, changes): &Move| match is_backwards {
        true => diagrams.preimage(sets, level, relation, changes),
        false => diagrams.image(set, level, relation, changes),
    };
    match moves {
        _ if set.is_empty() || is_backwards && target.is_empty() => return Ok(Node::EMPTY),
        [] => return Ok(Node::EMPTY),
        [only] => return apply(diagrams, only),
        _ => {}
    }
    let key = (operation, [set, target, Node::EMPTY]);
    if let Some(answer) = diagrams.recall(key) {
        return Ok(answer);
    }
    let (here, lower) = moves.split_at(moves.partition_point(|it| it.0.top() <= Some(level)));
    let visit = |diagrams: &mut Diagrams, set, target| {
        below(diagrams, way, lower, [set, target], level + 1)
    };
    let mut answer = Diagrams::zip(diagrams, |it| it, sets, visit)?;
    for step in here {
        let more = apply(diagrams, step)?;
        answer = diagrams.union(answer, more)?;
    }
    diagrams.remember(key, answer)
}
