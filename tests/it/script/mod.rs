//! Reading scripts, without playing them.

mod commands;
mod faults;
mod mutations;
mod names;
mod reading;
mod world_faults;

use dedale::internals::diagnostic::Diagnostics;
use dedale::internals::files::MemoryFiles;
use dedale::internals::game::Game;
use std::path::Path;

const NAME: &str = "jeu.avg";

fn load(files: &MemoryFiles, strict: bool) -> (Option<Game>, Diagnostics) {
    dedale::internals::script::load(Path::new(NAME), files, strict)
}

fn alone(script: &str) -> MemoryFiles {
    MemoryFiles::default().with(NAME, script)
}

fn game_of(files: &MemoryFiles) -> Game {
    let (game, diagnostics) = load(files, false);
    game.unwrap_or_else(|| panic!("{diagnostics}"))
}

/// The game of a script that names no other file.
pub fn game(script: &str) -> Game {
    game_of(&alone(script))
}
