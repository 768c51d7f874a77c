//! Replays as evidence that a game can be won.

use super::run::Runner;
use super::syntax::{Check, Insertion, Placed, StateCheck, Step, Target};
use crate::files::Files;
use crate::game::Outcome;
use crate::session::{Compiled, Setup, Software};
use std::path::Path;
use std::sync::Arc;

/// Whether a replay expects to win this script's game, and wins it from the start by fair play.
/// The replay's other expectations are left out, so that a reworded text does not hide a win.
pub fn wins(path: &Path, script: &Path, compiled: &Arc<Compiled>, files: &dyn Files) -> bool {
    let source = files.source(path).ok();
    let Some(mut replay) = source.and_then(|it| super::parse(&it, files).ok()) else {
        return false;
    };
    let is_for_the_script = matches!(replay.target.as_ref().map(|it| &it.value),
        Some(Target::Script(its)) if files.canonical(its) == files.canonical(script));
    let expects_a_win = |step: &Placed<Step>| {
        let Step::Expect { negated, check, .. } = &step.value else {
            return false;
        };
        !negated && matches!(check, Check::State(StateCheck::Outcome(Some(Outcome::Won))))
    };
    let Some(end) = replay.steps.iter().position(expects_a_win) else {
        return false;
    };
    replay.steps.truncate(end);
    (replay.steps).retain(|it| !matches!(it.value, Step::Expect { .. }));
    let brings_a_state = replay.steps.iter().any(|it| {
        use Step::{Call, Insert, InsertInDriveB, Poke, Restore, Resume, Set};
        matches!(
            it.value,
            Insert(Insertion::File(_))
                | InsertInDriveB(_)
                | Restore(_)
                | Resume(_)
                | Poke(_)
                | Set(..)
                | Call(_)
        )
    });
    let starts_elsewhere = replay.start.as_ref().is_some_and(|it| {
        let room = super::state::room(&compiled.game, it);
        !room.is_ok_and(|it| compiled.game.starts.contains(&it))
    });
    if !is_for_the_script || brings_a_state || starts_elsewhere {
        return false;
    }
    let game = Software::Game(compiled.clone());
    Runner::new(replay, game, &Setup::default(), files).is_ok_and(|mut runner| {
        runner.run().is_ok()
            && runner.session.settled_if_possible().state().outcome == Some(Outcome::Won)
    })
}
