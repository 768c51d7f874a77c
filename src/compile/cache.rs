//! The results of the slow parts of a build, kept so that a rebuild redoes only what has changed.

use super::artwork::{Bitmap, ViewArt};
use crate::diagnostic::Message;
use crate::game::Picture;
use crate::media::music::Song;
use quick_cache::sync::Cache;
use std::hash::{DefaultHasher, Hash, Hasher};

/// This is a few times the number of views in the largest game.
const MAX_CONVERSIONS: usize = 1024;
/// This is enough for several of the largest games, and takes about 24 MB.
const MAX_PACKED_BLOCKS: usize = 8192;

pub struct Caches {
    pub(super) views: Memo<ViewArt>,
    pub(super) screens: Memo<Bitmap>,
    /// The warning about a picture and its hint, if it needs one.
    pub(super) picture_warnings: Memo<Option<(Message, Message)>>,
    pub(super) songs: Memo<Song>,
    /// The ZX0 stream of each block of bytes.
    pub(super) packed: Cache<Vec<u8>, Vec<u8>>,
}

impl Default for Caches {
    fn default() -> Self {
        Self {
            views: Memo::new(),
            screens: Memo::new(),
            picture_warnings: Memo::new(),
            songs: Memo::new(),
            packed: Cache::new(MAX_PACKED_BLOCKS),
        }
    }
}

/// A cache of a function's results, keyed by a hash of its inputs.
pub(super) struct Memo<T>(Cache<u64, T>);

impl<T: Clone> Memo<T> {
    fn new() -> Self {
        Self(Cache::new(MAX_CONVERSIONS))
    }

    /// Returns the cached result for `inputs`, or else runs `work`, which must depend on nothing
    /// else. Errors are not cached, since they name a place in a script that may have been edited.
    pub fn get<E>(&self, inputs: impl Hash, work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        let mut hasher = DefaultHasher::new();
        inputs.hash(&mut hasher);
        self.0.get_or_insert_with(&hasher.finish(), work)
    }
}

/// The parts of a picture that affect its conversion: everything but its path and its place in the
/// script.
pub(super) fn cache_key(picture: &Picture) -> impl Hash {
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
