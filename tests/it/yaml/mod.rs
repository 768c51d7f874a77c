//! YAML scenarios, from their text to the emulated machine.
//!
//! `tests/replays/yaml` has a replay for each construct. Here is what a replay cannot tell.

mod bot;
mod chance;
mod examples;
mod faults;
mod format;
mod hostile;
pub mod random;
mod timers;
mod values;

use crate::support::{compiled_as, replay_as};
use dedale::internals::diagnostic::Diagnostics;
use dedale::internals::files::MemoryFiles;
use dedale::internals::game::Game;
use dedale::internals::session::{Session, Setup};

const NAME: &str = "game.yaml";

fn load(scenario: &str) -> (Option<Game>, Diagnostics) {
    let files = MemoryFiles::default().with(NAME, scenario);
    dedale::internals::script::load(NAME.as_ref(), &files, false)
}

fn game(scenario: &str) -> Game {
    let (game, diagnostics) = load(scenario);
    game.unwrap_or_else(|| panic!("{diagnostics}"))
}

/// The warnings about a scenario that builds, but for the one that it cannot be won.
fn warnings(scenario: &str) -> Vec<(usize, String)> {
    let (game, diagnostics) = load(scenario);
    assert!(game.is_some(), "{diagnostics}");
    let placed = diagnostics
        .iter()
        .filter_map(|it| Some((it.span.as_ref()?.line(), it.message.english().to_owned())));
    placed.collect()
}

/// At its first prompt.
fn play(scenario: &str) -> Session {
    let compiled = compiled_as(NAME, MemoryFiles::default(), scenario);
    Session::at_first_prompt(&compiled, &Setup::default()).unwrap_or_else(|fault| panic!("{fault}"))
}

fn replay(scenario: &str, lines: &str) {
    replay_as(NAME, MemoryFiles::default(), scenario, lines);
}
