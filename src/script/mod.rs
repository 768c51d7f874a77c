//! The compiler's front ends, which read a script into the game model. `avg` and `yaml` are the two
//! languages, and the other modules serve both.

pub mod about;
mod assets;
pub mod avg;
mod checks;
mod gender;
mod messages;
mod report;
pub mod yaml;

use crate::diagnostic::Diagnostics;
use crate::files::{Files, has_extension};
use crate::game::Game;
use report::Report;
use std::path::Path;

/// Whether a file is in one of the languages, by its name.
pub fn is_script(path: &Path) -> bool {
    has_extension(path, "avg") || is_scenario(path)
}

/// Whether a file is a YAML scenario, by its name.
pub fn is_scenario(path: &Path) -> bool {
    has_extension(path, "yaml") || has_extension(path, "yml")
}

/// Like [`read`], but returns the game only if there is no error.
pub fn load(path: &Path, files: &dyn Files, strict: bool) -> (Option<Game>, Diagnostics) {
    let (game, diagnostics) = read(path, files, strict);
    ((!diagnostics.has_errors()).then_some(game), diagnostics)
}

/// Reads a script and all that it names. After an error, the game is only what could be read.
///
/// `strict` refuses what V0.2 of the `.avg` language does not allow.
pub fn read(path: &Path, files: &dyn Files, strict: bool) -> (Game, Diagnostics) {
    let source = match files.source(path) {
        Ok(source) => source,
        Err(fault) => return (Game::default(), fault.into()),
    };
    let mut report = Report::new(strict);
    let mut game = match is_scenario(path) {
        true => yaml::read(&source, files, &mut report),
        false => avg::read(&source, files, &mut report),
    };
    checks::hidden_rules(&game, &mut report);
    game.finish();
    checks::words(&game, &mut report);
    checks::rules(&game, &mut report);
    // After an error these checks would mislead, since what they find missing may be on a refused
    // line.
    if !report.has_errors() {
        checks::whole_game(&game, &mut report);
        if is_scenario(path) {
            checks::no_victory(&game, &mut report);
        }
    }
    (game, report.finish())
}
