//! Greedy best-first search over single states, for a path of any length. Its failure proves
//! nothing, but it reaches depths at which the layers of a breadth-first search are too large.
//!
//! Its heuristic is novelty: it expands the state whose path has made the most facts true for the
//! first time.

use super::act::Act;
use super::budget::Bounded;
use super::diagram::Value;
use super::slot::{ELSEWHERE, Site, Slot, is_left};
use super::space::Space;
use super::states::States;
use super::walk::{Step, Walk, state_bytes};
use crate::game::interpreter::Interpreter;
use crate::game::{Game, RoomId, State};
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;

/// How many times a state may be revisited with a different state of the random generator, so that
/// a failed draw can be retried.
const RETRIES: u32 = 16;

/// A world has so many ways to put things down that they would swamp the search for anything new.
/// So each counts as this many more moves.
const DROP_PENALTY: usize = 16;

pub struct Scout<'a> {
    pub whole: &'a Game,
    pub start: RoomId,
    /// If set, the search stays within these states.
    pub within: Option<&'a States>,
    pub max_visits: usize,
}

struct Visit {
    state: State,
    /// The index of the previous visit, and the step taken from it.
    from: Option<(usize, Step)>,
    novelty: Novelty,
    moves: usize,
}

/// The facts that have been true along a path: the rooms visited and, for each slot, its values
/// hashed into 16 bits.
#[derive(Clone)]
struct Novelty {
    rooms: [bool; 1 << u8::BITS],
    values: Vec<u16>,
    score: u32,
}

impl Novelty {
    /// Adds the facts of the next state. A new value scores more than a new room, so that the
    /// search finishes with a room before leaving it.
    fn after(&self, room: RoomId, values: &[Value], space: &Space) -> Self {
        let mut novelty = self.clone();
        novelty.score += u32::from(!std::mem::replace(
            &mut novelty.rooms[usize::from(room.0)],
            true,
        ));
        for ((met, &value), slot) in novelty
            .values
            .iter_mut()
            .zip(values)
            .zip(&space.slice.layout.slots)
        {
            let value = match slot {
                Slot::Place(_) if is_left(value) => ELSEWHERE,
                Slot::Exit(..) | Slot::View(_) => {
                    value % 15 + u16::from(value <= u8::MAX.into()) * 16
                }
                _ => value,
            };
            let bit = 1 << (value % 16);
            novelty.score += 2 * u32::from(*met & bit == 0);
            *met |= bit;
        }
        novelty
    }
}

impl Scout<'_> {
    pub fn find(
        &self,
        space: &mut Space,
        is_goal: impl Fn(&State, &Space) -> Bounded<bool>,
    ) -> Bounded<Option<Walk>> {
        let layout = &space.slice.layout;
        let mut walk = Walk::new(self.start, 0);
        let state = walk.begin(self.whole).state;
        let nothing = Novelty {
            rooms: [false; _],
            values: vec![0; layout.slots.len()],
            score: 0,
        };
        let mut visit = Visit {
            novelty: nothing.after(state.room, &layout.encode(&state)?, space),
            state,
            from: None,
            moves: 0,
        };
        let (mut visits, mut met) = (Vec::<Visit>::new(), FxHashSet::default());
        let mut queue = BinaryHeap::new();
        while !is_goal(&visit.state, space)? {
            space.add_room(visit.state.room);
            for (rank, act) in space.acts(visit.state.room).enumerate() {
                let Some((state, _)) = self.after(&visit.state, act) else {
                    continue;
                };
                let (site, values) = (Site::of(&state), layout.encode(&state)?);
                let has_drawn = state.random != visit.state.random;
                let retry = has_drawn.then_some(state.random.0 % RETRIES);
                let is_worthwhile = |set: &States| space.diagrams.contains(set.at(site), &values);
                if site != Site::Lost
                    && self.within.is_none_or(is_worthwhile)
                    && met.insert(FxBuildHasher.hash_one((site, &values, retry)))
                {
                    let score = match is_goal(&state, space)? {
                        true => u32::MAX,
                        false => visit.novelty.after(state.room, &values, space).score,
                    };
                    let is_put_down = self.whole.world.is_some() && act.dropped().is_some();
                    let moves = visit.moves + if is_put_down { DROP_PENALTY } else { 0 };
                    queue.push((score, Reverse((moves, visits.len(), rank))));
                }
            }
            visits.push(visit);
            let visit_bytes = size_of::<Visit>() + state_bytes(self.whole);
            (space.diagrams).make_room_for(visits.len() * visit_bytes + 96 * met.len())?;
            let next = queue.pop().filter(|_| visits.len() < self.max_visits);
            let Some((_, Reverse((moves, index, rank)))) = next else {
                return Ok(None);
            };
            let before = &visits[index];
            let act = space.acts(before.state.room).nth(rank);
            let (state, step) = (act.and_then(|act| self.after(&before.state, act)))
                .expect("it was queued because it can be done");
            visit = Visit {
                novelty: (before.novelty).after(state.room, &layout.encode(&state)?, space),
                state,
                from: Some((index, step)),
                moves: moves + 1,
            };
        }
        let back = std::iter::successors(visit.from, |&(index, _)| visits[index].from);
        for (_, step) in Vec::from_iter(back).into_iter().rev() {
            walk.push(step);
        }
        Ok(Some(walk))
    }

    /// The state after an act and the step that it makes, or `None` if it is refused. A wait lasts
    /// until the first timer runs out.
    fn after(&self, state: &State, act: Act) -> Option<(State, Step)> {
        let mut play = Interpreter::resume(self.whole, state.clone());
        let times = match act {
            Act::Second => play.timers().map(|(_, left)| left as u32).min()?,
            Act::Command(_) | Act::Answer(..) => 1,
        };
        let done = (0..times).map_while(|_| act.perform(self.whole, &mut play));
        match done.count() as u32 {
            0 => None,
            times => Some((play.state, Step::of(act, times))),
        }
    }
}
