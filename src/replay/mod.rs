//! Replay files: tests that play a game, or any program, on the emulated machine.

pub mod explore;
pub mod record;

mod coverage;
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
mod words;
pub(crate) mod write;

pub use coverage::Coverage;
pub use parse::{parse, parse_duration};
pub use report::{Failure, Verdict, junit, renewals};
pub use run::{Runner, go_on};
pub use suite::{Case, Suite};

use crate::compile::Options;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::{Files, is_mac_twin};
use crate::session::Setup;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// Where failures leave their files, unless told otherwise. A search for replays passes it by.
pub const FAILURES_FOLDER: &str = "dedale-failures";

/// The files named, and the replays below the folders named, each once and in order.
pub fn find(paths: &[PathBuf], files: &dyn Files) -> Result<Vec<PathBuf>, Diagnostic> {
    let mut replays = Vec::new();
    for path in paths {
        let found = match path.is_dir() {
            true => below(path, files)?,
            false => vec![path.clone()],
        };
        if found.is_empty() {
            let cause = "there is no .replay file in this folder";
            return Err(Diagnostic::in_file(path, cause));
        }
        replays.extend(found);
    }
    let mut seen = BTreeSet::new();
    replays.retain(|path| seen.insert(path.clone()));
    Ok(replays)
}

fn below(folder: &Path, files: &dyn Files) -> Result<Vec<PathBuf>, Diagnostic> {
    // A folder that cannot be read would list as empty.
    std::fs::read_dir(folder).map_err(|cause| Diagnostic::in_file(folder, cause))?;
    let mut replays = Vec::new();
    for path in files.list(folder) {
        // A link could lead in a circle.
        if path.is_dir() && !path.is_symlink() && !path.ends_with(FAILURES_FOLDER) {
            replays.extend(below(&path, files)?);
        } else if is_replay(&path) {
            replays.push(path);
        }
    }
    Ok(replays)
}

pub fn is_replay(path: &Path) -> bool {
    crate::files::has_extension(path, "replay") && !is_mac_twin(path)
}

/// Runs replays in parallel, building each game once. A replay's own lines overrule `setup`.
pub fn run_all(paths: &[PathBuf], files: &(dyn Files + Sync), setup: &Setup) -> Vec<Verdict> {
    let cases = Case::all(paths, files, std::slice::from_ref(setup));
    Suite::default().run(&cases, files, |_| {})
}

/// One replay, ready to run.
pub fn prepare<'a>(
    path: &Path,
    files: &'a dyn Files,
    setup: &Setup,
    options: &Options,
) -> Result<Runner<'a>, Diagnostics> {
    Case::all(&[path.into()], files, std::slice::from_ref(setup))[0].prepare(files, options)
}

/// The same for two spellings of one file: from the current folder if it lies below it.
pub fn shortest(path: &Path) -> PathBuf {
    match (path.canonicalize(), Path::new(".").canonicalize()) {
        (Ok(whole), Ok(here)) => whole.strip_prefix(here).unwrap_or(&whole).into(),
        _ => path.into(),
    }
}
