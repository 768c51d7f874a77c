//! Caches the conversions of pictures and songs, so that a reload converts only those that have
//! changed.

use crate::game::Picture;
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Mutex;

/// The cache is emptied at this size, which is a few times the number of views in the largest game.
const MAX_ENTRIES: usize = 1024;

/// A cache of a function's results, keyed by a hash of its inputs.
pub struct Memo<T>(Mutex<BTreeMap<u64, T>>);

impl<T: Clone> Memo<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(BTreeMap::new()))
    }

    /// Returns the cached result for `inputs`, or else runs `work`, which must depend on nothing
    /// else. Errors are not cached, since they name a place in a script that may have been edited.
    pub fn get<E>(&self, inputs: impl Hash, work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        let mut hasher = DefaultHasher::new();
        inputs.hash(&mut hasher);
        let key = hasher.finish();
        let entries = || self.0.lock().expect("nothing panics under this lock");
        if let Some(result) = entries().get(&key) {
            return Ok(result.clone());
        }
        let result = work()?;
        let mut entries = entries();
        if entries.len() >= MAX_ENTRIES {
            entries.clear();
        }
        entries.insert(key, result.clone());
        Ok(result)
    }
}

/// The parts of a picture that affect its conversion: everything but its path and its place in the
/// script.
pub fn cache_key(picture: &Picture) -> impl Hash {
    let Picture {
        asset,
        palette_file,
        mode,
        inks,
        dither,
    } = picture;
    let palette = palette_file.as_ref().map(|file| &file.bytes);
    (&asset.bytes, palette, mode, inks, dither)
}
