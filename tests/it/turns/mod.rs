//! What a turn shows and what undo takes back.

mod arrival;
mod lookalikes;
mod saving_words;
mod stack;
mod undo;
mod world;

use crate::support::replay_as;
use dedale::internals::files::MemoryFiles;

fn replay_scenario(scenario: &str, lines: &str) {
    replay_as("game.yaml", MemoryFiles::default(), scenario, lines);
}
