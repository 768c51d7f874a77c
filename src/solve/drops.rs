//! Dominance pruning: finds the *idle* drops, which no shortest path needs.
//!
//! Carrying a thing *dominates* having left it if, in every reachable case, whatever an act does
//! with the thing left in a room, the same act or a wait does with the thing carried. Any path that
//! drops the thing can then wait instead, and be no longer. This is checked on the interpreter. So
//! dropping a key is idle, but dropping a lamp that must be put down before a powder keg is opened
//! is not.

use super::act::Act;
use super::budget::Bounded;
use super::diagram::Value;
use super::route::{Ending, Route};
use super::slot::{CARRIED, ELSEWHERE, Slot, is_left};
use super::space::{RouteId, Space};
use crate::game::RoomId;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

/// A route with more cases than this is not checked, and the things that it reads are never dominant.
const MOST_CASES: f64 = 20_000.0;

/// Every idle drop, with the diagram level that holds the place of the thing dropped.
#[derive(Clone, Default)]
pub struct IdleDrops(FxHashMap<(RoomId, Act), usize>);

impl IdleDrops {
    /// Finds the idle drops. Every route must have been tried on every reachable state.
    pub fn find(space: &mut Space) -> Bounded<Self> {
        let mut dominant = BTreeSet::from_iter(space.slice.portable());
        let (mut drops, mut useful) = (FxHashMap::default(), Vec::new());
        for route in &space.routes {
            if space.diagrams.size(route.tried) > MOST_CASES {
                route
                    .columns
                    .iter()
                    .for_each(|it| _ = dominant.remove(&it.level));
            }
        }
        for id in 0..space.routes.len() {
            let route = &space.routes[id];
            let key = (route.room, route.act);
            let levels = Vec::from_iter(route.columns.iter().map(|column| column.level));
            let idle = Act::idle(&space.slice.game, route.room);
            let dropped = dropped_level(space, route);
            drops.extend(dropped.map(|level| (key, level)));
            if !levels.iter().any(|it| dominant.contains(it)) {
                continue;
            }
            for case in space.diagrams.lists(route.tried)? {
                for (rank, level) in levels.iter().enumerate() {
                    if case[rank] == CARRIED
                        && dominant.contains(level)
                        && !dominates(space, (id, idle), &case, rank)?
                    {
                        dominant.remove(level);
                    }
                }
                if let Some(rank) = levels.iter().position(|&level| Some(level) == dropped) {
                    let waits = endings(space, id, idle, &case)?;
                    if !all_matched(&endings(space, id, key.1, &case)?, &waits, rank) {
                        useful.push(key);
                    }
                }
            }
        }
        useful.iter().for_each(|key| _ = drops.remove(key));
        drops.retain(|_, level| dominant.contains(level));
        Ok(Self(drops))
    }

    pub fn contains(&self, room: RoomId, act: Act) -> bool {
        self.0.contains_key(&(room, act))
    }

    pub fn levels(&self) -> BTreeSet<usize> {
        self.0.values().copied().collect()
    }

    pub fn except(&self, levels: &[usize]) -> Self {
        let mut fewer = self.clone();
        fewer.0.retain(|_, level| !levels.contains(level));
        fewer
    }
}

/// The level of the place of the thing that a route drops, or `None` unless exactly one thing can
/// be meant.
fn dropped_level(space: &Space, route: &Route) -> Option<usize> {
    let things = space.mentions().things(route.act.dropped(), route.room);
    let portable = things.filter(|&thing| space.slice.game.things[thing].portable);
    match Vec::from_iter(portable)[..] {
        [thing] => space.slice.layout.level(Slot::Place(thing)),
        _ => None,
    }
}

fn endings<'a>(
    space: &mut Space<'a>,
    id: RouteId,
    act: Act,
    case: &[Value],
) -> Bounded<Vec<Ending<'a>>> {
    let trial = (space.runner).try_case(act, (&space.routes[id], case), &mut space.diagrams)?;
    Ok(trial.endings)
}

/// Whether carrying a thing dominates having left it, in one case of one route. `case[rank]` is the
/// thing's place, which is `CARRIED`.
fn dominates(
    space: &mut Space,
    (id, idle): (RouteId, Act),
    case: &[Value],
    rank: usize,
) -> Bounded<bool> {
    let Route { act, .. } = space.routes[id];
    let mut carrying = endings(space, id, act, case)?;
    if !act.only_leaves(&space.slice.game) {
        carrying.extend(endings(space, id, idle, case)?);
    }
    let route = &space.routes[id];
    let apart = route.columns[rank]
        .coarse
        .iter()
        .flat_map(|(apart, _)| apart);
    for place in apart.copied().filter(|&it| is_left(it)).chain([ELSEWHERE]) {
        let mut left = case.to_vec();
        left[rank] = place;
        if !space.diagrams.contains(route.tried, &left) {
            continue;
        }
        let trial = (space.runner).try_case(act, (route, &left), &mut space.diagrams)?;
        if !all_matched(&trial.endings, &carrying, rank) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether each of `endings` is among `matches`, either as it is or with the thing at `rank`
/// carried.
fn all_matched(endings: &[Ending], matches: &[Ending], rank: usize) -> bool {
    let key = |ending: &Ending| (ending.site, ending.after.clone(), ending.taken.clone());
    let matches = BTreeSet::from_iter(matches.iter().map(key));
    endings.iter().map(key).all(|same| {
        let mut carried = same.clone();
        if is_left(carried.1[rank]) {
            carried.1[rank] = CARRIED;
        }
        matches.contains(&same) || matches.contains(&carried)
    })
}
