//! Keeps what is slow to make, for as long as the files that it was made from stay the same.

use crate::files::{Files, HostFiles};
use std::cell::RefCell;
use std::convert::Infallible;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

/// A file's time and size, which change when it is saved. A missing file has none.
pub type Stamp = Option<(SystemTime, u64)>;

pub fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// A value, and the files that were read to make it.
pub struct Made<T> {
    pub value: T,
    pub inputs: Vec<(PathBuf, Stamp)>,
}

/// Values by the path of their main file.
pub struct Cache<T>(quick_cache::sync::Cache<PathBuf, Arc<Made<T>>>);

impl<T> Cache<T> {
    pub fn new(capacity: usize) -> Self {
        // One shard holds as many values as was asked, however their keys are spread.
        let mut options = quick_cache::OptionsBuilder::new();
        let options = options
            .shards(1)
            .estimated_items_capacity(capacity)
            .weight_capacity(capacity as u64);
        let options = options.build().expect("both capacities are given");
        Self(quick_cache::sync::Cache::with_options(
            options,
            Default::default(),
            Default::default(),
            Default::default(),
        ))
    }

    /// Calls `make` unless its result is known. Threads that want the same value wait for the first.
    pub fn get(&self, path: &Path, make: impl FnOnce(&dyn Files) -> T) -> Arc<Made<T>> {
        if let Some(made) = self.0.get(path) {
            if made.inputs.iter().all(|(path, then)| stamp(path) == *then) {
                return made;
            }
            self.0
                .remove_if(path, |current| Arc::ptr_eq(current, &made));
        }
        let Ok(made) = self.0.get_or_insert_with(path, || {
            let files = Recorder::default();
            let value = make(&files);
            Ok::<_, Infallible>(Arc::new(Made {
                value,
                inputs: files.0.into_inner(),
            }))
        });
        made
    }
}

/// The host's files, with a note of each that is read.
#[derive(Default)]
struct Recorder(RefCell<Vec<(PathBuf, Stamp)>>);

impl Files for Recorder {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0.borrow_mut().push((path.to_owned(), stamp(path)));
        HostFiles.read(path)
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        HostFiles.list(folder)
    }

    fn canonical(&self, path: &Path) -> Option<PathBuf> {
        HostFiles.canonical(path)
    }
}
