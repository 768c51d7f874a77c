//! Replay files: tests that play a game, or any program, on the emulated machine.

pub mod explore;
pub mod mentions;
pub mod record;

mod coverage;
mod evidence;
mod expect;
mod parse;
mod picture;
mod print;
mod references;
mod report;
mod run;
mod state;
mod suite;
mod syntax;
mod transcript;
mod words;
pub(crate) mod write;
mod z80;

pub use coverage::Coverage;
pub use evidence::wins;
pub use parse::{check_keywords, line_keywords, parse, parse_duration};
pub use report::{Failure, Verdict, renewals};
pub use run::{Runner, go_on};
pub use suite::{Case, Suite};

use crate::compile::Options;
use crate::diagnostic::Diagnostics;
use crate::files::{Files, is_mac_twin};
use crate::session::Setup;
use std::path::{Path, PathBuf};

/// The default folder for the files that failures leave. A search for replays skips it.
pub const FAILURES_FOLDER: &str = "dedale-failures";

pub fn is_replay(path: &Path) -> bool {
    crate::files::has_extension(path, "replay") && !is_mac_twin(path)
}

/// Runs replays one after another, building each game once. A replay's own lines overrule `setup`.
pub fn run_all(paths: &[PathBuf], files: &(dyn Files + Sync), setup: &Setup) -> Vec<Verdict> {
    let cases = Case::all(paths, files, std::slice::from_ref(setup));
    Suite::default().run(&cases, files, |_| {})
}

/// Reads one replay and builds its game, without running it.
pub fn prepare<'a>(
    path: &Path,
    files: &'a dyn Files,
    setup: &Setup,
    options: &Options,
) -> Result<Runner<'a>, Diagnostics> {
    Case::all(&[path.into()], files, std::slice::from_ref(setup))[0].prepare(files, options)
}

/// Returns the same path for any two spellings of one file. It is relative if the file lies below
/// the current folder.
pub fn shortest(path: &Path, files: &dyn Files) -> PathBuf {
    match (files.canonical(path), files.canonical(".".as_ref())) {
        (Some(whole), Some(here)) => whole.strip_prefix(here).unwrap_or(&whole).into(),
        _ => path.into(),
    }
}
