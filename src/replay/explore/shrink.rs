//! Shrinks the list of actions that led to a fault.

use super::differential::DifferentialRun;
use super::{Action, Fault, Intent};
use std::mem::discriminant;

/// The most commands that shrinking may play. A try that ends in a hang or a crash counts as
/// `STALL_COST` more.
const EFFORT: usize = 100_000;
const STALL_COST: usize = 100;

/// A fault, and the lines of the replay that leads to it.
type Found = (Fault, Vec<String>);

struct Shrinker<'a, 'g> {
    first: &'a DifferentialRun<'g>,
    actions: Vec<Action>,
    found: Found,
    effort: usize,
}

/// Leaves out ever smaller runs of actions, for as long as a fault of the same kind remains.
pub fn shrink(first: &DifferentialRun, actions: Vec<Action>, found: Found) -> Found {
    let mut shrinker = Shrinker {
        first,
        actions,
        found,
        effort: 0,
    };
    shrinker.adopt_if_failing(one_command_each(first, &shrinker.actions));
    loop {
        let length = shrinker.actions.len();
        let halves = std::iter::successors(Some(length), |&run| (run > 1).then(|| run.div_ceil(2)));
        // Short runs are tried again, since a walk there and back can only be removed as a whole.
        for run in halves.skip(1).chain([4, 3, 2]) {
            shrinker.drop_runs(run);
        }
        if shrinker.actions.len() == length {
            break;
        }
    }
    let plain = (shrinker.actions.iter()).map(|action| Action::plain(action.intent.clone()));
    shrinker.adopt_if_failing(plain.collect());
    shrinker.found
}

/// Returns `actions` with each line of several commands replaced by those commands.
fn one_command_each(first: &DifferentialRun, actions: &[Action]) -> Vec<Action> {
    let (mut game_run, mut simpler) = (first.clone(), Vec::new());
    for action in actions {
        let mut parts = Vec::new();
        let played = game_run.perform(action, &mut |intent, _, _| {
            parts.push(Action::plain(intent.clone()));
        });
        match action.intent {
            Intent::Compound(_) if !parts.is_empty() => simpler.extend(parts),
            _ => simpler.push(action.clone()),
        }
        if played.is_err() {
            break;
        }
    }
    simpler
}

impl Shrinker<'_, '_> {
    fn drop_runs(&mut self, run: usize) {
        let stride = if run > 4 { run } else { 1 };
        let mut start = 0;
        while start < self.actions.len() {
            let end = (start + run).min(self.actions.len());
            let rest = [&self.actions[..start], &self.actions[end..]].concat();
            if !self.adopt_if_failing(rest) {
                start += stride;
            }
        }
    }

    /// Plays `actions`, and keeps them if they lead to the same kind of fault. Returns whether they
    /// do.
    fn adopt_if_failing(&mut self, actions: Vec<Action>) -> bool {
        if self.effort > EFFORT {
            return false;
        }
        let (mut game_run, mut played) = (self.first.clone(), Vec::new());
        for action in actions {
            self.effort += 1;
            match game_run.perform(&action, &mut |_, _, _| {}) {
                Ok(false) => {}
                Ok(true) => played.push(action),
                Err(fault) => {
                    if !matches!(fault, Fault::Disagreement { .. }) {
                        self.effort += STALL_COST;
                    }
                    let is_alike = discriminant(&fault) == discriminant(&self.found.0);
                    if is_alike {
                        played.push(action);
                        (self.actions, self.found) = (played, (fault, game_run.lines));
                    }
                    return is_alike;
                }
            }
        }
        false
    }
}
