//! Plays the game at random, to see as many of its rooms, rules and texts as is cheap. Whatever is
//! seen needs no proof, which spares `unreached` most of its work.

use super::act::{Act, openings};
use super::budget::{Bounded, Meter};
use super::mentions::Mentions;
use super::seen::Seen;
use super::slice::{Focus, Slice};
use super::slot::Slots;
use super::unreached::is_all_seen;
use super::walk::{Walk, state_bytes};
use crate::game::interpreter::Interpreter;
use crate::game::{Game, Random, Rule, State};
use fastrand::Rng;
use std::collections::{BTreeMap, BTreeSet};

/// Play stops when nothing is new for this many turns, times the square of the number of rules.
const PATIENCE: usize = 5;
const MOST_PATIENCE: usize = 30_000;
const TURNS_IN_A_ROW: usize = 24;

/// Adds to `seen` what random play shows. Play sets out from the starts, from along the wins, and
/// from wherever it has shown something new.
pub fn run<'a>(
    whole: &Game,
    ground: &Game,
    wins: impl Iterator<Item = &'a Walk>,
    seen: &mut Seen,
    meter: &Meter,
) -> Bounded<()> {
    meter.check(0)?;
    if is_all_seen(ground, seen) {
        return Ok(());
    }
    let except = &Slots::default();
    let slice = Slice::new(ground, Focus::Rules { seen, except });
    let mentions = Mentions::new(&slice.game);
    let rooms = ground.rooms.keys();
    let acts = BTreeMap::from_iter(rooms.map(|&it| (it, Act::all(&slice, &mentions, it))));

    let mut origins = Vec::new();
    for (state, trace) in (ground.starts.iter()).flat_map(|&it| openings(ground, it).take(1)) {
        seen.add(&trace);
        origins.push(state);
    }
    for walk in wins {
        let mut play = walk.begin(whole);
        for step in &walk.steps {
            origins.push(play.state.clone());
            step.take(whole, &mut play);
        }
    }
    // Returns whether the act was done and showed something new.
    let perform = |act: Act, play: &mut Interpreter, seen: &mut Seen| {
        let count = seen.count();
        act.perform(ground, play).inspect(|it| seen.add(it));
        seen.count() > count
    };
    let possible = |state: &State| {
        let acts = acts[&state.room].iter().filter(|_| state.outcome.is_none());
        Vec::from_iter(
            acts.copied()
                .filter(|it| it.names_things_at_hand(ground, state)),
        )
    };
    let rules = BTreeSet::from_iter(ground.all_rules().filter_map(Rule::written));
    let patience = MOST_PATIENCE.min(PATIENCE * (rules.len() + 1).pow(2));
    let (mut rng, mut tried, mut idle_turns) = (Rng::with_seed(0), 0, 0);
    while idle_turns < patience {
        meter.check(origins.len() * state_bytes(ground))?;
        let count = seen.count();
        if let Some(origin) = origins.get(tried).cloned() {
            for act in possible(&origin) {
                let mut play = Interpreter::resume(ground, origin.clone());
                if perform(act, &mut play, seen) && !origins.contains(&play.state) {
                    origins.push(play.state);
                }
            }
            tried += 1;
        } else {
            let mut play = Interpreter::resume(ground, origins[rng.usize(..tried)].clone());
            play.state.random = Random::from_seed(rng.u32(..));
            for _ in 0..TURNS_IN_A_ROW {
                let mut acts = possible(&play.state);
                // A room has few ways out among its many acts, so they get a better chance.
                if rng.bool() && acts.iter().any(|it| it.is_a_move()) {
                    acts.retain(|it| it.is_a_move());
                }
                let Some(act) = rng.choice(acts) else { break };
                if perform(act, &mut play, seen) {
                    origins.push(play.state.clone());
                }
            }
            idle_turns += TURNS_IN_A_ROW;
        }
        if seen.count() > count {
            idle_turns = 0;
        }
    }
    Ok(())
}
