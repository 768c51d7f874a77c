//! Merging two versions of a game's save disc, slot by slot.
//!
//! A slot holds two copies of a saved game, and the engine chooses between them by their sequence
//! numbers. Those numbers mean nothing outside the pair, so a merge always takes both copies from
//! the same disc. The engine then loads the same game as it would from that disc.

use crate::compile::codes::{FIRST_SECTOR, SAVE_COPY_SECTORS, SAVE_SLOTS, TRACK_SECTORS};
use crate::media::amsdos;
use crate::media::dsk::Disc;
use std::ops::Range;

const DIRECTORY_TRACKS: Range<u8> = 0..1;
const SLOT_TRACKS: u8 = (2 * SAVE_COPY_SECTORS / TRACK_SECTORS) as u8;
const _: () = assert!(SAVE_COPY_SECTORS.is_multiple_of(TRACK_SECTORS));

/// A three-way merge: returns a copy of `theirs` with the slots that have changed from `base` to
/// `ours`. Returns `None` unless `ours` is a save disc, and `theirs` is a save disc or is blank.
pub fn merge(base: &Disc, ours: &Disc, theirs: &Disc) -> Option<Disc> {
    let is_blank = amsdos::list(theirs).is_ok_and(|files| files.is_empty());
    if !is_claimed(ours) || !(is_blank || is_claimed(theirs)) {
        return None;
    }
    let directory = (is_blank || differ(base, ours, DIRECTORY_TRACKS)).then_some(DIRECTORY_TRACKS);
    let tracks = changed(base, ours).map(tracks_of).chain(directory);
    let mut merged = theirs.clone();
    for track in tracks.flatten() {
        merged.set_track(track, 0, ours.track(track, 0)?.clone());
    }
    Some(merged)
}

/// The numbers of the slots that differ between two versions of the disc. The first slot is 1.
pub fn changed(one: &Disc, other: &Disc) -> impl Iterator<Item = u8> {
    (1..=SAVE_SLOTS as u8).filter(|&slot| differ(one, other, tracks_of(slot)))
}

/// Whether a game has made this disc its save disc. The first directory entry is then the file that
/// reserves the slots, whose name is eight hexadecimal digits with the extension `SAV`.
pub fn is_claimed(disc: &Disc) -> bool {
    let entry = disc
        .sector(0, FIRST_SECTOR)
        .and_then(<[u8]>::first_chunk::<12>);
    matches!(entry, Some([0, name @ .., b'S', b'A', b'V']) if name.iter().all(u8::is_ascii_hexdigit))
}

fn tracks_of(slot: u8) -> Range<u8> {
    let first = DIRECTORY_TRACKS.end + (slot - 1) * SLOT_TRACKS;
    first..first + SLOT_TRACKS
}

fn differ(one: &Disc, other: &Disc, mut tracks: Range<u8>) -> bool {
    tracks.any(|track| one.track(track, 0) != other.track(track, 0))
}
