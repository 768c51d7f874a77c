//! Tells a player whether the game can still be won from where they stand, and how.

use super::budget::{Allowance, Bounded, Budget, Meter, Stage, Worker};
use super::diagram::Diagrams;
use super::finder::{Finder, Goal, Standing};
use super::ground::ground;
use super::route::CaseRunner;
use super::slice::{Focus, Slice};
use super::slot::Site;
use super::space::Space;
use super::states::States;
use super::walk::Step;
use crate::game::interpreter::Interpreter;
use crate::game::{Game, State};
use crate::platform::Clock;
use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Advice {
    /// These steps win, with the draws that the state's generator will give. They may not be the
    /// fewest.
    Steps(Vec<Step>),
    /// It is proved that some draws allow a win, but no steps were found for those to come.
    Winnable,
    /// It is proved that no play wins.
    Hopeless,
    Unknown,
}

/// `earlier` are the steps last advised. They are kept if the rest of them still wins, so that a
/// player who follows the advice is never sent back and forth.
pub fn advise(
    game: &Game,
    state: &State,
    earlier: &[Step],
    budget: Budget,
    clock: Clock,
) -> Advice {
    let wins = |steps: &&[Step]| {
        let mut play = Interpreter::resume(game, state.clone());
        steps.iter().for_each(|it| it.take(game, &mut play));
        Site::of(&play.state) == Site::Won
    };
    // The player may have gone a few steps further, or aside.
    const MOST_STEPS_TAKEN: usize = 64;
    let taken = (0..=earlier.len().min(MOST_STEPS_TAKEN)).rev();
    if let Some(rest) = taken.map(|count| &earlier[count..]).find(wins) {
        return Advice::Steps(rest.to_vec());
    } else if state.outcome.is_some() {
        return Advice::Hopeless;
    }
    let allowance = &Allowance::new(budget, clock, &|_| {});
    let meter = &allowance.meter(Worker::Main);
    // A tester may have set a variable that no rule changes.
    let game = &Game {
        variables: state.variables.clone(),
        ..game.clone()
    };
    let slice = &Slice::new(&ground(game), Focus::Outcome);
    let finder = Finder::new(game, slice);
    let search = |goal: Goal, mut attempts: Range<u32>, share| {
        meter.begin(Stage::Scouting, share);
        let steps = attempts.find_map(|it| finder.steps(state, goal, it, meter).ok().flatten());
        steps.map(Advice::Steps)
    };
    if let Some(advice) = search(Goal::Win, 0..3, 0.4) {
        return advice;
    }
    match winnable_states(slice, state, meter) {
        Ok((winnable, _)) if winnable.is_empty() && slice.blind_spot.is_none() => Advice::Hopeless,
        Ok((winnable, space)) if !winnable.is_empty() => {
            let standing = |state: &State| Standing::within(&winnable, state, &space);
            search(Goal::WinWithin(&standing), 0..8, 1.0).unwrap_or(Advice::Winnable)
        }
        _ => search(Goal::Win, 3..8, 1.0).unwrap_or(Advice::Unknown),
    }
}

/// The states that can be reached from this one, and that lead to a win.
fn winnable_states<'a>(
    slice: &'a Slice,
    state: &State,
    meter: &'a Meter<'a>,
) -> Bounded<(States, Space<'a>)> {
    meter.begin(Stage::Exploring, 0.7);
    let mut space = Space::new(slice, Diagrams::new(meter));
    space.runner = CaseRunner::new(slice, state.clone());
    let here = space.single(state)?;
    let reached = space.reachable(&here)?;
    Ok((space.winnable(&reached)?, space))
}
