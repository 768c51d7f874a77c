//! A greedy search for any way at all, one state at a time. It proves nothing by failing, but it goes
//! deep where whole layers are too large.
//!
//! It goes on from the state whose way has made the most things true for the first time.

use super::act::Act;
use super::budget::Bounded;
use super::diagram::Value;
use super::slot::{ELSEWHERE, Site, Slot};
use super::space::Space;
use super::states::States;
use super::walk::{Step, Walk, state_bytes};
use crate::game::interpreter::Interpreter;
use crate::game::{Game, RoomId, State};
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;

/// How often a state may be met again with other draws to come, so that a throw can be tried again.
const RETRIES: u32 = 16;

pub struct Scout<'a> {
    pub whole: &'a Game,
    pub start: RoomId,
    /// The only states worth going through, if they are known.
    pub within: Option<&'a States>,
    pub max_visits: usize,
}

struct Visit {
    state: State,
    /// The visit before, and the step from there.
    from: Option<(usize, Step)>,
    firsts: Firsts,
    moves: usize,
}

/// What has been true on the way: the rooms, and a bit for each slot's values, folded to 16.
#[derive(Clone)]
struct Firsts {
    rooms: [bool; 1 << u8::BITS],
    values: Vec<u16>,
    score: u32,
}

impl Firsts {
    /// A slot counts for more than a room, so that a room's business is done before leaving it.
    fn after(&self, room: RoomId, values: &[Value], space: &Space) -> Self {
        let mut firsts = self.clone();
        firsts.score += u32::from(!std::mem::replace(
            &mut firsts.rooms[usize::from(room.0)],
            true,
        ));
        for ((met, &value), slot) in firsts
            .values
            .iter_mut()
            .zip(values)
            .zip(&space.slice.layout.slots)
        {
            let value = match slot {
                Slot::Place(_) => value.max(ELSEWHERE),
                Slot::Exit(..) | Slot::View(_) => {
                    value % 15 + u16::from(value <= u8::MAX.into()) * 16
                }
                _ => value,
            };
            let bit = 1 << (value % 16);
            firsts.score += 2 * u32::from(*met & bit == 0);
            *met |= bit;
        }
        firsts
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
        let nothing = Firsts {
            rooms: [false; _],
            values: vec![0; layout.slots.len()],
            score: 0,
        };
        let mut visit = Visit {
            firsts: nothing.after(state.room, &layout.encode(&state)?, space),
            state,
            from: None,
            moves: 0,
        };
        let (mut visits, mut met) = (Vec::<Visit>::new(), FxHashSet::default());
        let mut queue = BinaryHeap::new();
        while !is_goal(&visit.state, space)? {
            space.know(visit.state.room);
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
                        false => visit.firsts.after(state.room, &values, space).score,
                    };
                    queue.push((score, Reverse((visit.moves, visits.len(), rank))));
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
                firsts: (before.firsts).after(state.room, &layout.encode(&state)?, space),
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

    /// A wait lasts until the first timer runs out.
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
