//! One attempt of the best-first search. It is lazy: a state waits in the open lists with its
//! untried acts, and a successor is only made and estimated when its turn comes.

use super::estimate::Estimator;
use super::{Drift, Finder, Goal, Standing};
use crate::game::{Command, State, Verb};
use crate::solve::act::Act;
use crate::solve::budget::{Bounded, Meter};
use crate::solve::diagram::Value;
use crate::solve::slot::{ELSEWHERE, Slot, is_left};
use crate::solve::walk::{Step, state_bytes};
use fastrand::Rng;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;

/// The first attempt may visit this many states for each room, and each later one twice as many as
/// the one before, up to `MOST_VISITS`.
const VISITS_PER_ROOM: usize = 40;
const FEWEST_VISITS: usize = 500;
const MOST_VISITS: usize = 60_000;
/// How many times a state may be visited with a different state of the random generator, so that a
/// failed draw can be retried.
const RETRIES: u32 = 16;
/// The estimate of a state from which the relaxed game cannot be won.
const FAR: u32 = 1 << 20;
/// What a turn's fuel adds to the estimate, for each attempt in rotation.
const FUEL_PRICES: [u32; 3] = [2, 4, 1];

/// For each open list, whether it only tries the helpful acts. `Attempt::open` gives their keys.
const ONLY_HELPFUL: [bool; 5] = [true, false, true, false, false];

type Key = [u32; 4];

struct Visit {
    state: State,
    values: Vec<Value>,
    /// The index of the previous visit, and the step taken from it.
    from: Option<(usize, Step)>,
    /// The acts not tried yet, with the next at the end. The helpful ones are the last.
    acts: Vec<Act>,
    /// How many of `acts` are not helpful.
    others: usize,
    path: Path,
}

/// What is known of the path to a state.
#[derive(Clone, Default)]
struct Path {
    moves: u32,
    /// The number of turns in which fuel was spent.
    fuel: u32,
    /// The hashes of the helpful acts that it has done, each once. Their count measures progress
    /// where the estimate does not, as when a deed reveals more to do.
    deeds: Vec<u32>,
}

pub struct Attempt<'a> {
    finder: &'a Finder<'a>,
    goal: Goal<'a>,
    number: u32,
    rng: Rng,
    estimator: Estimator<'a>,
    visits: Vec<Visit>,
    lists: [BinaryHeap<Reverse<(Key, usize)>>; ONLY_HELPFUL.len()],
    /// The hashes of the states visited.
    closed: FxHashSet<u64>,
    /// For the hash of each state without its clocks: how often it was visited, and with how little fuel.
    repeats: FxHashMap<u64, (u32, u32)>,
    /// The hashes of the facts seen in each room, at each estimate and at each degree of progress.
    facts: FxHashSet<u64>,
}

impl<'a> Attempt<'a> {
    pub fn new(finder: &'a Finder<'a>, goal: Goal<'a>, number: u32) -> Self {
        Self {
            finder,
            goal,
            number,
            rng: Rng::with_seed(number.into()),
            estimator: Estimator::new(&finder.graph),
            visits: Vec::new(),
            lists: Default::default(),
            closed: FxHashSet::default(),
            repeats: FxHashMap::default(),
            facts: FxHashSet::default(),
        }
    }

    pub fn is_exhausted(&self) -> bool {
        self.lists.iter().all(BinaryHeap::is_empty)
    }

    pub fn run(&mut self, start: &State, meter: &Meter) -> Bounded<Option<Vec<Step>>> {
        let Finder { whole, slice, .. } = *self.finder;
        meter.check(0)?;
        match self.goal.standing(start)? {
            Standing::There => return Ok(Some(Vec::new())),
            Standing::Hopeless => return Ok(None),
            Standing::OnTheWay => {}
        }
        let first_limit = FEWEST_VISITS.max(VISITS_PER_ROOM * whole.rooms.len());
        let limit = MOST_VISITS.min(first_limit << self.number.min(8));
        self.open(
            start.clone(),
            slice.layout.encode(start)?,
            None,
            Path::default(),
        );
        let visit_bytes = size_of::<Visit>() + 2 * state_bytes(whole);
        for list in (0..self.lists.len()).cycle() {
            if self.visits.len() >= limit || self.is_exhausted() {
                break;
            }
            // A list keeps its turn until it has given a new state.
            while let Some((index, act, is_helpful)) = self.next(list) {
                meter.check(self.visits.len() * visit_bytes + 16 * self.facts.capacity())?;
                let before = &self.visits[index];
                let Some((state, step)) = self.finder.after(&before.state, act) else {
                    continue;
                };
                match self.goal.standing(&state)? {
                    Standing::There => return Ok(Some(self.steps_to(index, step))),
                    Standing::Hopeless => continue,
                    Standing::OnTheWay => {}
                }
                let values = slice.layout.encode(&state)?;
                let retry =
                    (state.random != before.state.random).then_some(state.random.0 % RETRIES);
                if (self.closed).insert(FxBuildHasher.hash_one((state.room, &values, retry))) {
                    let path = self.extend(before, (act, is_helpful), &values);
                    self.open(state, values, Some((index, step)), path);
                    break;
                }
            }
        }
        Ok(None)
    }

    /// Takes the next act of the best state of an open list. Returns it with the index of its
    /// visit, and whether it is helpful.
    fn next(&mut self, list: usize) -> Option<(usize, Act, bool)> {
        loop {
            let &Reverse((_, index)) = self.lists[list].peek()?;
            let Visit { acts, others, .. } = &mut self.visits[index];
            let is_helpful = acts.len() > *others;
            match acts.pop_if(|_| is_helpful || !ONLY_HELPFUL[list]) {
                Some(act) => return Some((index, act, is_helpful)),
                None => _ = self.lists[list].pop(),
            }
        }
    }

    fn extend(&self, before: &Visit, (act, is_helpful): (Act, bool), values: &[Value]) -> Path {
        let mut path = before.path.clone();
        let mut levels = self.finder.drifts.iter().zip(&before.values).zip(values);
        path.moves += 1;
        path.fuel += u32::from(levels.any(|((&it, old), new)| it == Drift::Fuel && old != new));
        let room = act.is_a_move().then_some(before.state.room);
        let deed = FxBuildHasher.hash_one((room, act)) as u32;
        if is_helpful && act.dropped().is_none() && !path.deeds.contains(&deed) {
            path.deeds.push(deed);
        }
        path
    }

    /// Estimates a new state, and puts it in the open lists.
    fn open(&mut self, state: State, values: Vec<Value>, from: Option<(usize, Step)>, path: Path) {
        let (distance, helpful) = match self.goal {
            Goal::Other(_) => (0, Vec::new()),
            _ => self.estimator.estimate(&state).unwrap_or((FAR, Vec::new())),
        };
        let (acts, others) = self.ranked_acts(&state, helpful);

        let Finder { slice, drifts, .. } = self.finder;
        let steady = (values.iter().copied().enumerate()).filter(|it| drifts[it.0] == Drift::None);
        let steady = Vec::from_iter(steady);
        let hash = FxBuildHasher.hash_one((state.room, &steady));
        let (count, least_fuel) = self.repeats.entry(hash).or_insert((0, path.fuel));
        let repeats = if path.fuel < *least_fuel { 0 } else { *count };
        (*count, *least_fuel) = (*count + 1, path.fuel.min(*least_fuel));

        let cost = distance + path.fuel * FUEL_PRICES[self.number as usize % FUEL_PRICES.len()];
        let lag = if distance == FAR {
            FAR
        } else {
            FAR - 1 - path.deeds.len() as u32
        };
        let [stale_by_cost, stale_by_lag] = [(0, cost), (1, lag)].map(|partition| {
            let mut is_novel = self
                .facts
                .insert(FxBuildHasher.hash_one((partition, state.room)));
            for &(level, value) in &steady {
                // There are so many ways to put things down that they would swamp all else.
                let is_put_down =
                    matches!(slice.layout.slots[level], Slot::Place(_)) && is_left(value);
                let fact = (
                    partition,
                    state.room,
                    level,
                    if is_put_down { ELSEWHERE } else { value },
                );
                is_novel |= self.facts.insert(FxBuildHasher.hash_one(fact));
            }
            u32::from(!is_novel || distance == FAR)
        });
        let (moves, tie) = (path.moves, self.rng.u32(..));
        let keys = [
            [cost + repeats, distance, moves, tie],
            [stale_by_cost, cost + repeats, moves, tie],
            [stale_by_lag, lag + repeats, cost, tie],
            [stale_by_lag, lag + repeats, cost, tie],
            [cost + repeats, moves, tie, 0],
        ];
        for (list, key) in self.lists.iter_mut().zip(keys) {
            list.push(Reverse((key, self.visits.len())));
        }
        self.visits.push(Visit {
            state,
            values,
            from,
            acts,
            others,
            path,
        });
    }

    /// The acts to try in a state, with the first at the end, and how many are not helpful.
    fn ranked_acts(&mut self, state: &State, mut helpful: Vec<Act>) -> (Vec<Act>, usize) {
        let (game, all) = (self.finder.whole, &self.finder.acts[&state.room]);
        let takes =
            |act: &&Act| matches!(act, Act::Command(Command::Do(it)) if it.verb == Verb::Take);
        self.rng.shuffle(&mut helpful);
        // What there is to do in a room comes before leaving it.
        helpful.sort_by_key(|it| !it.is_a_move());
        if helpful.iter().filter(takes).count() > 1 {
            helpful.push(Act::TAKE_ALL);
        }
        helpful.retain(|it| all.contains(it));
        let at_hand = Vec::from_iter(state.objects_at_hand(game));
        let is_possible = |act: &Act| match act {
            Act::Command(it) => it.objects().iter().flatten().all(|it| at_hand.contains(it)),
            _ => true,
        };
        let mut acts = Vec::from_iter(all.iter().copied().filter(is_possible));
        acts.retain(|it| !helpful.contains(it));
        self.rng.shuffle(&mut acts);
        let others = acts.len();
        acts.extend(helpful);
        (acts, others)
    }

    fn steps_to(&self, index: usize, last: Step) -> Vec<Step> {
        let back = std::iter::successors(Some((index, last)), |it| self.visits[it.0].from);
        let mut steps = Vec::from_iter(back.map(|it| it.1));
        steps.reverse();
        steps
    }
}
