//! Saved games as `engine-z80/disc/save.asm` lays them on their disc.

use super::codes::*;
use super::fixed_state::FixedState;
use super::identities::identities;
use super::layout::{LayoutVersion, StateLayout, fingerprint};
use crate::game::{Game, Random, RoomId, State};
use crate::media::dsk::Disc;

const MARK: u8 = b'D';

/// A saved game's checksum, sequence number and stamp, which tell it from any other.
pub type Header = [u8; SAVE_HEADER_BYTES];
/// The format's mark and version, then a hash that tells which games can load it.
pub type Stamp = [u8; SAVE_STAMP_BYTES];

/// The stamp that the game's saves get. It covers the state's first values as well as its layout,
/// since a save holds the whole state, and would otherwise undo an author's later edit to them.
/// It also covers which object and which once-only rule each part of the state belongs to.
pub fn stamp(game: &Game) -> Stamp {
    let mut first = State::initial(game, Random(1));
    // The room in which a new game starts does not affect a saved one.
    first.room = RoomId(0);
    let mut hasher = crc32fast::Hasher::new_with_initial(fingerprint(game));
    hasher.update(&StateLayout::new(game).encode(&first));
    hasher.update(identities(game).join("\n").as_bytes());
    stamp_of(LayoutVersion::of(game).stamp_version(), hasher.finalize())
}

/// The stamp that version 1 gave the game's saves, which covers only the layout.
pub(super) fn stamp_of_version_1(game: &Game) -> Stamp {
    stamp_of(1, fingerprint(game))
}

fn stamp_of(version: u8, hash: u32) -> Stamp {
    let [a, b, c, d] = hash.to_le_bytes();
    [MARK, version, a, b, c, d]
}

/// The name of the file of saves, as its directory entry starts: user 0, then the name.
pub fn file_name(game: &Game) -> String {
    format!("\0{:08X}SAV", crc32fast::hash(game.title.as_bytes()))
}

/// Makes a save disc this game's, whatever title the game had then. Any other disc is left alone.
pub fn retitle(disc: &mut Disc, game: &Game) {
    rename(disc, &file_name(game));
}

/// As [`retitle`], given the [`file_name`] of the game.
pub fn rename(disc: &mut Disc, name: &str) {
    let is_saves = |old: &&[u8]| {
        old[0] == 0 && old[1..9].iter().all(u8::is_ascii_hexdigit) && old.ends_with(b"SAV")
    };
    let first = disc.sector(0, FIRST_SECTOR);
    let old = first.and_then(|sector| sector.get(..name.len()).filter(is_saves));
    if let Some(old) = old.filter(|&old| old != name.as_bytes()).map(Vec::from) {
        let directory = disc.sector_mut(0, FIRST_SECTOR).unwrap_or_default();
        let entries = directory.chunks_mut(ENTRY_BYTES);
        for entry in entries.filter(|entry| entry.starts_with(&old)) {
            entry[..name.len()].copy_from_slice(name.as_bytes());
        }
    }
}

/// Writes `bytes` over each saved game that starts with `header`.
pub fn replace(disc: &mut Disc, header: &Header, bytes: &[u8]) {
    for copy in 0..2 * SAVE_SLOTS {
        if SavedGame::read(disc, copy).is_none_or(|saved| saved.header != *header) {
            continue;
        }
        for ((track, id), part) in sectors_of(copy).zip(bytes.chunks(SECTOR_BYTES)) {
            let sector = disc.sector_mut(track, id).unwrap_or_default();
            (sector.iter_mut().zip(part)).for_each(|(old, &new)| *old = new);
        }
    }
}

/// The track and the number of each sector of a copy.
fn sectors_of(copy: usize) -> impl Iterator<Item = (u8, u8)> {
    let sectors = (TRACK_SECTORS + copy * SAVE_COPY_SECTORS..).take(SAVE_COPY_SECTORS);
    sectors.map(|sector| {
        let track = sector / TRACK_SECTORS;
        let rank = (sector + track * STREAM_SKEW) % TRACK_SECTORS;
        (track as u8, FIRST_SECTOR + rank as u8)
    })
}

/// One of the two copies of a slot.
pub struct SavedGame {
    pub header: Header,
    /// The state, and whatever follows it.
    rest: Vec<u8>,
}

impl SavedGame {
    pub fn all(disc: &Disc) -> impl Iterator<Item = Self> {
        (0..2 * SAVE_SLOTS).filter_map(|copy| Self::read(disc, copy))
    }

    fn read(disc: &Disc, copy: usize) -> Option<Self> {
        let sectors = sectors_of(copy).map_while(|(track, id)| disc.sector(track, id));
        let bytes = Vec::from_iter(sectors).concat();
        let (&header, rest) = bytes.split_first_chunk::<SAVE_HEADER_BYTES>()?;
        let rest = rest.to_vec();
        (header[SAVE_STAMP_AT] == MARK).then_some(Self { header, rest })
    }

    pub fn has_stamp(&self, stamp: &Stamp) -> bool {
        self.header.ends_with(stamp)
    }

    /// Whether the game's engine would take it for one of its own.
    pub fn fits(&self, game: &Game) -> bool {
        self.has_stamp(&stamp(game))
            || self.has_stamp(&stamp_of_version_1(game)) && FixedState::of(game).admits(&self.rest)
    }

    /// The saved state, unless it has another size or fails its checksum.
    pub fn state(&self, size: usize) -> Option<&[u8]> {
        let state = self.rest.get(..size)?;
        let checked = [&self.header[SAVE_SEQUENCE_AT..], state].concat();
        self.header.starts_with(&crc(&checked)).then_some(state)
    }

    /// The bytes that another build would have saved in its place.
    pub fn rewritten(&self, stamp: &Stamp, state: &[u8]) -> Vec<u8> {
        let checked = [&[self.header[SAVE_SEQUENCE_AT]], &stamp[..], state].concat();
        [&crc(&checked)[..], &checked].concat()
    }
}

/// CRC-16/CCITT, low byte first.
fn crc(bytes: &[u8]) -> [u8; 2] {
    let shift = |crc: u16, _| crc << 1 ^ if crc & 0x8000 == 0 { 0 } else { 0x1021 };
    let add = |crc: u16, &byte: &u8| (0..8).fold(crc ^ u16::from(byte) << 8, shift);
    bytes.iter().fold(0xFFFF, add).to_le_bytes()
}
