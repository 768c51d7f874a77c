//! What was worked out from a picture or a song is kept, so that a reload converts only those that changed.

use crate::game::Picture;
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Mutex;

/// A few times the largest game's views.
const MOST_ENTRIES: usize = 1024;

pub struct Memo<T>(Mutex<BTreeMap<u64, T>>);

impl<T: Clone> Memo<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(BTreeMap::new()))
    }

    /// `inputs` is all that `work` depends on. An error is not kept, since it names a place.
    pub fn get<E>(&self, inputs: impl Hash, work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        let mut hasher = DefaultHasher::new();
        inputs.hash(&mut hasher);
        let key = hasher.finish();
        let known = || self.0.lock().expect("nothing panics under this lock");
        if let Some(result) = known().get(&key) {
            return Ok(result.clone());
        }
        let result = work()?;
        let mut known = known();
        if known.len() >= MOST_ENTRIES {
            known.clear();
        }
        known.insert(key, result.clone());
        Ok(result)
    }
}

/// All of a picture but where it came from.
pub fn substance(picture: &Picture) -> impl Hash {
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
