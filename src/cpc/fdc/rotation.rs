//! The layout of a track, and the times at which its parts pass under the head.
//!
//! After the index hole and a preamble, each sector is an ID field, a gap, a data field and another
//! gap. A field is sync bytes, an address mark, its contents and a CRC. A disc image holds only the
//! sectors and one gap length, so the rest is laid out as the controller would format it. Lengths
//! are in bytes.

use crate::cpc::time::Micros;
use crate::media::dsk::{Sector, Track, sector_size};

pub const BYTE_TIME: Micros = Micros(32);
pub const TRACK_BYTES: u64 = 6250;
const TURN_TIME: Micros = Micros(TRACK_BYTES * BYTE_TIME.0);

/// From the index hole to the first sector.
pub const PREAMBLE: u64 = 146;
const SYNC: usize = 12;
/// The sync bytes and the address mark before a field.
pub const MARK: u64 = SYNC as u64 + 4;
pub const CRC: u64 = 2;
pub const ID_FIELD: u64 = MARK + 4 + CRC;
const GAP_2: usize = 22;
/// From the end of an ID to the first byte of its data.
pub const ID_TO_DATA: u64 = GAP_2 as u64 + MARK;
const GAP_BYTE: u8 = 0x4E;

const ID_MARK: u8 = 0xFE;
const DATA_MARK: u8 = 0xFB;
const DELETED_MARK: u8 = 0xF8;

/// When the index hole next passes, which it does at every multiple of a turn since power-on.
pub fn next_index(now: Micros) -> Micros {
    TURN_TIME * (now / TURN_TIME + 1)
}

/// The data that a sector gives in this turn of the disc. An image stores several copies of a weak
/// sector, which are given in rotation.
fn data_in_turn(sector: &Sector, turn: u64) -> &[u8] {
    let length = sector.data.len() / sector.copies();
    &sector.data[(turn % sector.copies() as u64) as usize * length..][..length]
}

fn length_without_gap(sector: &Sector) -> u64 {
    ID_FIELD + ID_TO_DATA + data_in_turn(sector, 0).len() as u64 + CRC
}

/// Returns the gap after each sector, narrowed if the track would not otherwise fit in a turn, and
/// the length of the whole track with that gap.
fn gap_and_length(track: &Track) -> (u64, u64) {
    // The last gap runs on to the index hole, whatever its length.
    let count = track.sectors.len().saturating_sub(1) as u64;
    let used = PREAMBLE + track.sectors.iter().map(length_without_gap).sum::<u64>();
    let gap = u64::from(track.gap).min(TRACK_BYTES.saturating_sub(used) / count.max(1));
    (gap, TRACK_BYTES.max(used + gap * count))
}

/// Drops the sectors that were overwritten when this one was written with a larger size.
pub fn make_room(track: &mut Track, sector_index: usize) {
    let too_long = |track: &Track| gap_and_length(track).1 > TRACK_BYTES;
    while too_long(track) && sector_index + 1 < track.sectors.len() {
        track.sectors.remove(sector_index + 1);
    }
}

/// The index of the next sector whose ID passes in this turn, and the time at which that ID ends.
pub fn next_id(track: &Track, now: Micros) -> Option<(usize, Micros)> {
    let (gap, length) = gap_and_length(track);
    let turn_start = now - now % TURN_TIME;
    let mut position = PREAMBLE;
    for (sector_index, sector) in track.sectors.iter().enumerate() {
        // A track with more bytes than a turn can hold is squeezed into one turn.
        let mark = turn_start + TURN_TIME * (position + SYNC as u64) / length;
        if mark >= now {
            return Some((sector_index, mark + BYTE_TIME * (ID_FIELD - SYNC as u64)));
        }
        position += length_without_gap(sector) + gap;
    }
    None
}

/// Reads `length` bytes from the start of a sector's data. Past its end come its CRC, the gap and
/// the sectors that follow.
pub fn read_from(track: &Track, sector_index: usize, length: usize, now: Micros) -> Vec<u8> {
    let turn = now / TURN_TIME;
    let first = data_in_turn(&track.sectors[sector_index], turn);
    if let Some(bytes) = first.get(..length) {
        return bytes.to_vec();
    }
    let gap = gap_and_length(track).0 as usize;
    let mut bytes = Vec::new();
    for sector in &track.sectors[sector_index..] {
        push_field(&mut bytes, ID_MARK, &sector.id.to_bytes(), GAP_2);
        let deleted = sector.is_deleted();
        let mark = if deleted { DELETED_MARK } else { DATA_MARK };
        push_field(&mut bytes, mark, data_in_turn(sector, turn), gap);
    }
    bytes.drain(..(ID_FIELD + ID_TO_DATA) as usize);
    bytes.resize(length, GAP_BYTE);
    bytes
}

/// Whether reading a sector as if it had this size code ends on a good CRC.
pub fn reads_cleanly(sector: &Sector, size_code: u8) -> bool {
    !sector.has_data_error() && sector_size(size_code) == sector_size(sector.id.size_code)
}

fn push_field(bytes: &mut Vec<u8>, mark: u8, data: &[u8], gap: usize) {
    bytes.extend([0; SYNC]);
    let start = bytes.len();
    bytes.extend([0xA1, 0xA1, 0xA1, mark]);
    bytes.extend(data);
    bytes.extend(crc_ccitt(&bytes[start..]).to_be_bytes());
    bytes.extend(std::iter::repeat_n(GAP_BYTE, gap));
}

fn crc_ccitt(bytes: &[u8]) -> u16 {
    let shift = |crc: u16, _| (crc << 1) ^ ((crc >> 15) * 0x1021);
    let add = |crc, &byte| (0..8).fold(crc ^ u16::from(byte) << 8, shift);
    bytes.iter().fold(0xFFFF, add)
}
