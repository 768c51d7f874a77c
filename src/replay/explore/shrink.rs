//! From the long way to a fault, a short one.

use super::duet::Duet;
use super::{Action, Fault};
use std::mem::discriminant;

/// Bounds the search, in commands played. A try that ends in a hang costs as much as a hundred.
const EFFORT: usize = 100_000;
const STALL_COST: usize = 100;

type Found = (Fault, Vec<String>);

struct Shrinker<'a, 'g> {
    first: &'a Duet<'g>,
    actions: Vec<Action>,
    found: Found,
    effort: usize,
}

/// Leaves out ever smaller runs of actions, for as long as a fault of the same kind remains.
pub fn shrink(first: &Duet, actions: Vec<Action>, found: Found) -> Found {
    let mut shrinker = Shrinker {
        first,
        actions,
        found,
        effort: 0,
    };
    loop {
        let length = shrinker.actions.len();
        let halves = std::iter::successors(Some(length), |&run| (run > 1).then(|| run.div_ceil(2)));
        // A walk there and back goes only as a whole.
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

    fn adopt_if_failing(&mut self, actions: Vec<Action>) -> bool {
        if self.effort > EFFORT {
            return false;
        }
        let (mut duet, mut played) = (self.first.clone(), Vec::new());
        for action in actions {
            self.effort += 1;
            match duet.perform(&action, &mut |_, _, _| {}) {
                Ok(false) => {}
                Ok(true) => played.push(action),
                Err(fault) => {
                    if !matches!(fault, Fault::Disagreement { .. }) {
                        self.effort += STALL_COST;
                    }
                    let is_alike = discriminant(&fault) == discriminant(&self.found.0);
                    if is_alike {
                        played.push(action);
                        (self.actions, self.found) = (played, (fault, duet.lines));
                    }
                    return is_alike;
                }
            }
        }
        false
    }
}
