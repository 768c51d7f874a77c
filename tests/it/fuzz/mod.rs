//! Damaged files of every kind are refused in words, or else taken through to what uses them.
//!
//! `DEDALE_SEEDS=5000` runs that many trials of each kind, and `DEDALE_FIRST_SEED` says from where.

mod binaries;
pub mod damage;
mod debugger;
mod machine;
mod texts;

use crate::support::setting;
use fastrand::Rng;
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Runs a trial for each seed. It gives the refusal, if the file was refused.
pub fn trials<E: Display>(usual_count: u64, trial: impl Fn(&mut Rng) -> Result<(), E>) {
    let first = setting("DEDALE_FIRST_SEED", 0) as u64;
    let count = setting("DEDALE_SEEDS", usual_count as usize) as u64;
    let is_accepted = |seed| {
        let refusal = trial(&mut Rng::with_seed(seed))
            .err()
            .map(|it| it.to_string());
        if let Some(words) = &refusal {
            let is_obeyed = |next: char| next.is_control() && next != '\n';
            assert!(
                !words.trim().is_empty() && !words.contains(is_obeyed),
                "{words:?}"
            );
        }
        refusal.is_none()
    };
    let (mut accepted, mut failed) = (0, Vec::new());
    for seed in first..first + count {
        match catch_unwind(AssertUnwindSafe(|| is_accepted(seed))) {
            Ok(is_accepted) => accepted += u64::from(is_accepted),
            Err(_) => failed.push(seed),
        }
    }
    assert!(failed.is_empty(), "these seeds fail: {failed:?}");
    // Otherwise the trials would test nothing but the first check.
    // A shorter run than usual, to repeat one seed, may well have none.
    let least = (count / 20).max(u64::from(count >= usual_count));
    assert!(
        accepted >= least,
        "only {accepted} of {count} were accepted"
    );
}
