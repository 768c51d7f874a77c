//! A lower bound on the length of a win. A win of exactly that length is proved shortest with no
//! search.
//!
//! This is the landmark-cut heuristic (LM-cut; Helmert and Domshlak, 2009). It works on the delete
//! relaxation, in which a fact that was once true stays true. It finds a set of acts of which every
//! win needs one, adds 1 to the bound, makes those acts free, and repeats until winning is free.

use super::act::Act;
use super::budget::Bounded;
use super::diagram::Value;
use super::drops::IdleDrops;
use super::slot::{CARRIED, ELSEWHERE, Site};
use super::space::Space;
use crate::game::{RoomId, State};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use std::collections::VecDeque;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Fact {
    At(Site),
    /// The slot on this level has this value.
    Is(usize, Value),
}

/// A relaxed planning operator, with its preconditions and its add effects. The numbers are indices
/// into the acts and facts of the [`Relaxation`].
#[derive(PartialEq, Eq, Hash)]
struct Operator {
    act: usize,
    needs: Vec<usize>,
    gives: Vec<usize>,
}

#[derive(Default)]
pub struct Relaxation {
    facts: IndexSet<Fact, FxBuildHasher>,
    acts: IndexSet<(Option<RoomId>, Act), FxBuildHasher>,
    operators: IndexSet<Operator, FxBuildHasher>,
    /// For each fact, the operators that need it.
    users: Vec<Vec<usize>>,
}

/// The index of `Fact::At(Site::Won)`.
const WON: usize = 0;
const OPERATOR_BYTES: usize = 256;
/// Each case gives an operator, and with more than this the bound costs more than the search.
const MOST_CASES: f64 = 200_000.0;

impl Relaxation {
    /// Builds the delete relaxation of a game, unless it would be too large. Every route must have
    /// been tried on every reachable state.
    pub fn new(space: &mut Space, idle_drops: &IdleDrops) -> Bounded<Option<Self>> {
        let cases = space.routes.iter().map(|it| space.diagrams.size(it.tried));
        if cases.sum::<f64>() > MOST_CASES {
            return Ok(None);
        }
        let mut this = Self::default();
        this.facts.insert(Fact::At(Site::Won));
        let diagrams = &mut space.diagrams;
        for route in (space.routes.iter()).filter(|it| !idle_drops.contains(it.room, it.act)) {
            // One wait may go through several rooms, so `Act::Second` counts as the same act in all
            // of them.
            let room = Some(route.room).filter(|_| route.act != Act::Second);
            let act = this.acts.insert_full((room, route.act)).0;
            let facts = |site, values: &[Value]| {
                let columns = route.columns.iter().zip(values);
                let exact =
                    columns.filter(|&(it, &value)| it.coarse.is_none() || value != ELSEWHERE);
                let facts = exact.map(|(column, &value)| Fact::Is(column.level, value));
                Vec::from_iter(facts.chain([Fact::At(site)]))
            };
            for case in diagrams.lists(route.tried)? {
                let needs = facts(Site::Room(route.room), &case);
                for ending in space
                    .runner
                    .try_case(route.act, (route, &case), diagrams)?
                    .endings
                {
                    this.add(act, &needs, &facts(ending.site, &ending.after));
                    for &level in &route.swept {
                        for &place in &route.reach {
                            let needs = [&needs[..], &[Fact::Is(level, place)]].concat();
                            this.add(act, &needs, &[Fact::Is(level, CARRIED)]);
                        }
                    }
                }
                diagrams.make_room_for(this.operators.len() * OPERATOR_BYTES)?;
            }
        }
        this.users = vec![Vec::new(); this.facts.len()];
        for (rank, operator) in this.operators.iter().enumerate() {
            (operator.needs.iter()).for_each(|&fact| this.users[fact].push(rank));
        }
        Ok(Some(this))
    }

    fn add(&mut self, act: usize, needs: &[Fact], after: &[Fact]) {
        let mut rank = |fact: &Fact| self.facts.insert_full(*fact).0;
        let gives = Vec::from_iter(after.iter().filter(|it| !needs.contains(it)).map(&mut rank));
        if !gives.is_empty() {
            let needs = needs.iter().map(rank).collect();
            self.operators.insert(Operator { act, needs, gives });
        }
    }

    /// A lower bound on the number of moves that win from any of these states.
    pub fn bound(&self, starts: impl Iterator<Item = State>, space: &Space) -> Bounded<usize> {
        let mut given = IndexSet::<_, FxBuildHasher>::default();
        for state in starts {
            let values = space.slice.layout.encode(&state)?.into_iter().enumerate();
            let facts = values.map(|(level, value)| Fact::Is(level, value));
            let facts = facts.chain([Fact::At(Site::of(&state))]);
            given.extend(facts.filter_map(|fact| self.facts.get_index_of(&fact)));
        }
        let (given, mut is_free) = (Vec::from_iter(given), vec![false; self.acts.len()]);
        let mut bound = 0;
        loop {
            space.diagrams.make_room_for(0)?;
            let cut = self.cut(&given, &is_free);
            if cut.is_empty() {
                return Ok(bound);
            }
            cut.into_iter().for_each(|act| is_free[act] = true);
            bound += 1;
        }
    }

    /// The next landmark: a set of acts, none of them free, of which every win needs one. It is
    /// empty once winning is free.
    fn cut(&self, given: &[usize], is_free: &[bool]) -> Vec<usize> {
        let last_needs = self.last_needs(given, is_free);
        let mut is_near_win = vec![false; self.facts.len()];
        let mut free_links = vec![Vec::new(); self.facts.len()];
        for &(rank, need) in &last_needs {
            let operator = &self.operators[rank];
            for &fact in operator.gives.iter().filter(|_| is_free[operator.act]) {
                free_links[fact].push(need);
            }
        }
        let mut stack = vec![WON];
        while let Some(fact) = stack.pop() {
            if !std::mem::replace(&mut is_near_win[fact], true) {
                stack.extend(&free_links[fact]);
            }
        }
        if given.iter().any(|&fact| is_near_win[fact]) {
            return Vec::new();
        }
        let mut triggered = vec![Vec::new(); self.facts.len()];
        (last_needs.iter()).for_each(|&(rank, need)| triggered[need].push(rank));
        let (mut cut, mut stack) = (Vec::new(), given.to_vec());
        while let Some(fact) = stack.pop() {
            for rank in std::mem::take(&mut triggered[fact]) {
                let Operator { act, gives, .. } = &self.operators[rank];
                match gives.iter().any(|&fact| is_near_win[fact]) {
                    true => cut.push(*act),
                    false => stack.extend(gives),
                }
            }
        }
        cut
    }

    /// Each reachable operator, with its costliest precondition (by the h-max heuristic), which is
    /// the last to become true.
    fn last_needs(&self, given: &[usize], is_free: &[bool]) -> Vec<(usize, usize)> {
        let mut missing = Vec::from_iter(self.operators.iter().map(|it| it.needs.len()));
        let mut is_met = vec![false; self.facts.len()];
        let (mut last_needs, mut queue) = (Vec::new(), VecDeque::from(given.to_vec()));
        while let Some(fact) = queue.pop_front() {
            if std::mem::replace(&mut is_met[fact], true) {
                continue;
            }
            for &rank in &self.users[fact] {
                missing[rank] -= 1;
                if missing[rank] == 0 {
                    last_needs.push((rank, fact));
                    let Operator { act, gives, .. } = &self.operators[rank];
                    match is_free[*act] {
                        true => gives.iter().for_each(|&fact| queue.push_front(fact)),
                        false => queue.extend(gives),
                    }
                }
            }
        }
        last_needs
    }
}
