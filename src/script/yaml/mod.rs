//! YAML scenarios, in the format of JDR-Bot. `docs/yaml.md` describes it.
//!
//! `tree` parses the text into nodes with their spans. `read` checks their keys and builds a
//! `syntax::Document`, and `lower` compiles that into the rules of the game model.

mod chains;
pub mod keys;
mod lower;
mod read;
mod scalar;
mod steps;
mod syntax;
mod tree;
mod typography;

use super::report::Report;
use crate::diagnostic::Source;
use crate::files::Files;
use crate::game::Game;

/// Reads a scenario. The game is complete only if no error was reported.
pub(super) fn read(source: &Source, files: &dyn Files, report: &mut Report) -> Game {
    let root = match tree::parse(&typography::plain(source)) {
        Ok(root) => root,
        Err(fault) => return report.fail(fault).unwrap_or_default(),
    };
    let Some(document) = read::document(&root, report) else {
        return Game::default();
    };
    chains::refuse_endless(&document, report);
    lower::game(&document, files, report)
}
