//! Building again whenever a file that the last build read has changed.
//!
//! It looks at paths rather than listening to the host, so that saving by renaming, links and
//! network drives all work alike.

use crate::diagnostic::Diagnostics;
use crate::files::{Files, HostFiles};
use crate::session::Software;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, SystemTime};

const LOOK_EVERY: Duration = Duration::from_millis(20);
/// How long a changed file must stay the same before it is built, since a save may take several writes.
const SETTLE: Duration = Duration::from_millis(8);
/// How long to wait instead if the file is missing or empty, as it is half-way through some editors' saves.
const SETTLE_WHEN_BLANK: Duration = Duration::from_millis(250);

type Built = Result<Software, Diagnostics>;

pub struct Watcher {
    builds: Receiver<Built>,
    /// The thread ends once this is dropped.
    _life: Arc<()>,
}

impl Watcher {
    /// Builds now, and from then on in a thread.
    pub fn start(
        build: impl Fn(&dyn Files) -> Built + Send + 'static,
    ) -> Result<(Self, Software), Diagnostics> {
        let mut noted = NotedFiles::default();
        let software = build(&noted)?;
        let (sender, builds) = mpsc::channel();
        let _life = Arc::new(());
        let life = Arc::downgrade(&_life);
        thread::spawn(move || {
            while noted.wait_for_change(|| life.strong_count() > 0) {
                noted = NotedFiles::default();
                // It fails only once nobody is listening.
                let _ = sender.send(build(&noted));
            }
        });
        Ok((Self { builds, _life }, software))
    }

    /// The latest build, if one has ended since the last call or does within `patience`.
    pub fn next_build(&self, patience: Duration) -> Option<Built> {
        let first = self.builds.recv_timeout(patience).ok()?;
        Some(self.builds.try_iter().last().unwrap_or(first))
    }
}

#[derive(PartialEq, Eq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    /// Tells a file from one that was moved into its place with the same date.
    created: Option<SystemTime>,
}

fn stamp(path: &Path) -> Option<Stamp> {
    let file = Path::new(".").join(path).metadata().ok()?;
    Some(Stamp {
        length: file.len(),
        modified: file.modified().ok(),
        created: file.created().ok(),
    })
}

/// The host's files, noting how each was just before it was read.
#[derive(Default)]
pub struct NotedFiles(Mutex<BTreeMap<PathBuf, Option<Stamp>>>);

impl NotedFiles {
    fn stamps(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Option<Stamp>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn note(&self, path: &Path) {
        (self.stamps().entry(path.to_owned())).or_insert_with(|| stamp(path));
    }

    /// Notes the folders as they are now, so that the files added to them meanwhile are not a change.
    pub fn note_folders_again(&self) {
        for (path, noted) in self.stamps().iter_mut() {
            if Path::new(".").join(path).is_dir() {
                *noted = stamp(path);
            }
        }
    }

    /// The present stamps of the files that have changed.
    fn changes(&self) -> Vec<Option<Stamp>> {
        let stamps = self.stamps();
        let now = stamps.iter().map(|(path, noted)| (stamp(path), noted));
        now.filter_map(|(now, noted)| (now != *noted).then_some(now))
            .collect()
    }

    /// Waits until a noted file has changed and settled. Returns false if `goes_on` says to stop first.
    pub fn wait_for_change(&self, goes_on: impl Fn() -> bool) -> bool {
        let (mut seen, mut steady) = (Vec::new(), Duration::ZERO);
        while goes_on() {
            let pause = if seen.is_empty() { LOOK_EVERY } else { SETTLE };
            thread::sleep(pause);
            let changes = self.changes();
            steady = if changes == seen {
                steady + pause
            } else {
                Duration::ZERO
            };
            seen = changes;
            let is_blank = |stamp: &Option<Stamp>| stamp.as_ref().is_none_or(|it| it.length == 0);
            let settle = if seen.iter().any(is_blank) {
                SETTLE_WHEN_BLANK
            } else {
                SETTLE
            };
            if !seen.is_empty() && steady >= settle {
                return true;
            }
        }
        false
    }
}

impl Files for NotedFiles {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.note(path);
        HostFiles.read(path)
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.note(folder);
        HostFiles.list(folder)
    }

    fn canonical(&self, path: &Path) -> Option<PathBuf> {
        HostFiles.canonical(path)
    }
}
