//! Replay files: tests that play a game, or any program, on the emulated machine.

mod expect;
mod parse;
mod picture;
mod report;
mod run;
mod syntax;
mod words;

pub use report::{Failure, Verdict, junit};
pub use run::{Runner, go_on};

use crate::compile::Options;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::Files;
use crate::playtest::{Compiled, Setup, Subject};
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Instant;
use syntax::{Placed, Replay, Target};

/// The files named, and the replays below the folders named, each once and in order.
pub fn find(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Diagnostic> {
    let mut replays = Vec::new();
    for path in paths {
        let found = if path.is_dir() {
            below(path)?
        } else {
            vec![path.clone()]
        };
        if found.is_empty() {
            return Err(Diagnostic::in_file(
                path,
                "there is no .replay file in this folder",
            ));
        }
        let new: Vec<_> = found
            .into_iter()
            .filter(|path| !replays.contains(path))
            .collect();
        replays.extend(new);
    }
    Ok(replays)
}

fn below(folder: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    let entries = std::fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let mut entries = entries.map_err(|cause| Diagnostic::in_file(folder, cause))?;
    entries.sort_by_key(std::fs::DirEntry::file_name);
    let mut replays = Vec::new();
    for entry in entries {
        let path = entry.path();
        // Unlike the path's, the entry's type does not follow a link, which could lead in a circle.
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            replays.extend(below(&path)?);
        } else if path
            .extension()
            .is_some_and(|end| end.eq_ignore_ascii_case("replay"))
        {
            replays.push(path);
        }
    }
    Ok(replays)
}

/// Runs replays in parallel, building each game once. A replay's own lines overrule `setup`.
pub fn run_all(paths: &[PathBuf], files: &(dyn Files + Sync), setup: &Setup) -> Vec<Verdict> {
    let read = |path: &PathBuf| parse::parse(&files.source(path)?);
    let replays: Vec<_> = paths.iter().map(read).collect();

    let targets = replays
        .iter()
        .flatten()
        .filter_map(|replay| replay.target.as_ref());
    let targets: BTreeMap<_, _> = targets.map(|target| (identity(target), target)).collect();
    let subjects: BTreeMap<_, _> = targets
        .into_par_iter()
        .map(|(key, target)| (key, open(target, files, &Options::default())))
        .collect();

    let start = |replay: Result<Replay, Diagnostics>| {
        let replay = replay?;
        let subject = match &replay.target {
            Some(target) => subjects[&identity(target)]
                .clone()
                .map_err(|faults| at_target(faults, target))?,
            None => Subject::Bare,
        };
        Ok::<_, Diagnostics>(Runner::new(replay, subject, setup, files)?)
    };
    let judge = |(path, replay): (&PathBuf, _)| {
        let began = Instant::now();
        let (failure, session) = match start(replay) {
            Ok(mut runner) => (runner.run().err(), Some(runner.session)),
            Err(faults) => (Some(faults.into()), None),
        };
        Verdict {
            path: path.clone(),
            took: began.elapsed(),
            failure,
            session,
        }
    };
    paths.par_iter().zip(replays).map(judge).collect()
}

/// One replay, ready to run.
pub fn prepare<'a>(
    path: &Path,
    files: &'a dyn Files,
    setup: &Setup,
    options: &Options,
) -> Result<Runner<'a>, Diagnostics> {
    let replay = parse::parse(&files.source(path)?)?;
    let subject = match &replay.target {
        Some(target) => open(target, files, options).map_err(|faults| at_target(faults, target))?,
        None => Subject::Bare,
    };
    Ok(Runner::new(replay, subject, setup, files)?)
}

fn at_target(faults: Diagnostics, target: &Placed<Target>) -> Diagnostics {
    let mut placed = Diagnostics::default();
    placed.extend(
        faults
            .into_iter()
            .map(|fault| run::placed(fault, &target.span)),
    );
    placed
}

/// The same for two spellings of one file.
fn identity(target: &Placed<Target>) -> Target {
    let canonical = |path: &PathBuf| path.canonicalize().unwrap_or_else(|_| path.clone());
    match &target.value {
        Target::Script(path) => Target::Script(canonical(path)),
        Target::Program(path) => Target::Program(canonical(path)),
    }
}

fn open(
    target: &Placed<Target>,
    files: &dyn Files,
    options: &Options,
) -> Result<Subject, Diagnostics> {
    match &target.value {
        Target::Script(path) => Compiled::load_with(path, files, options).map(Subject::Game),
        Target::Program(path) => Subject::open(path, files),
    }
}
