//! What the core borrows from the user's computer: its cores, its clock and its folders.

use crate::compile::{Context, Options};
use crate::diagnostic::Diagnostic;
use crate::files::{Files, HostFiles};
use crate::firmware::RomFolder;
use crate::platform::{Clock, Threads};
use crate::replay::{FAILURES_FOLDER, is_replay};
use rayon::iter::{ParallelBridge, ParallelIterator};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::time::Instant;

pub const ALL_CORES: Threads = Threads(|count, job| (0..count).par_bridge().for_each(job));

pub const CLOCK: Clock = Clock(|| FIRST_READING.elapsed());
static FIRST_READING: LazyLock<Instant> = LazyLock::new(Instant::now);

/// The default options, but for a build on every core. Their caches start empty.
pub fn build_options() -> Options {
    let context = Context {
        threads: ALL_CORES,
        ..Context::default()
    };
    Options {
        context,
        ..Options::default()
    }
}

/// Reads a folder of Amstrad's ROMs. What it lacks is reported when a machine needs it.
pub fn rom_folder(folder: impl AsRef<Path>) -> Arc<RomFolder> {
    let folder = folder.as_ref();
    let contents = |path: PathBuf| match path.is_file() {
        true => HostFiles.read(&path).unwrap_or_default(),
        // Reading a pipe would wait for ever.
        false => Vec::new(),
    };
    let files = HostFiles.list(folder).into_iter().map(contents);
    Arc::new(RomFolder::new(folder, files))
}

/// Returns the files named, and the replays below the folders named, each once and in order.
pub fn find_replays(paths: &[PathBuf], files: &dyn Files) -> Result<Vec<PathBuf>, Diagnostic> {
    let mut replays = Vec::new();
    for path in paths {
        let found = match path.is_dir() {
            true => replays_below(path, files)?,
            false => vec![path.clone()],
        };
        if found.is_empty() {
            let cause = "there is no .replay file in this folder";
            return Err(Diagnostic::in_file("nothing-to-test", path, cause));
        }
        replays.extend(found);
    }
    let mut seen = BTreeSet::new();
    replays.retain(|path| seen.insert(path.clone()));
    Ok(replays)
}

fn replays_below(folder: &Path, files: &dyn Files) -> Result<Vec<PathBuf>, Diagnostic> {
    // A folder that cannot be read would list as empty.
    std::fs::read_dir(folder).map_err(|cause| Diagnostic::in_file("cannot-read", folder, cause))?;
    let mut replays = Vec::new();
    for path in files.list(folder) {
        // A link could lead in a circle.
        if path.is_dir() && !path.is_symlink() && !path.ends_with(FAILURES_FOLDER) {
            replays.extend(replays_below(&path, files)?);
        } else if is_replay(&path) {
            replays.push(path);
        }
    }
    Ok(replays)
}
