//! `solve` and `map`.

mod cases;
mod exhaustive;
mod finding;
mod gamebooks;
mod map;
mod puzzles;
mod quests;
mod random;
mod scenarios;

use dedale::internals::files::MemoryFiles;
use dedale::internals::game::Game;
use dedale::internals::host::CLOCK;
use dedale::internals::platform::Threads;
use dedale::internals::script;
use dedale::internals::solve::{self, Analysis, Budget};
use std::time::Duration;

fn game(name: &str, text: &str) -> Game {
    let files = MemoryFiles::default().with(name, text);
    let (game, faults) = script::load(name.as_ref(), &files, false);
    game.unwrap_or_else(|| panic!("{faults}"))
}

/// With more time than any host needs.
pub fn analysed(game: &Game) -> Analysis {
    let budget = Budget {
        time: Duration::from_secs(3600),
        ..Budget::default()
    };
    solve::analyse(game, budget, (CLOCK, Threads::default()), &|_| {})
}
