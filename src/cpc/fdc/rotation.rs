//! Where a track's fields lie, and when they pass the head.
//!
//! An image holds only sectors and one gap length, so the rest is laid out as the controller formats it.

use crate::media::dsk::{Sector, Track, sector_size};

pub const BYTE_MICROS: u64 = 32;
pub const TRACK_BYTES: u64 = 6250;
const TURN_MICROS: u64 = TRACK_BYTES * BYTE_MICROS;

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

/// The index hole passes at every multiple of a turn.
pub fn next_index(now: u64) -> u64 {
    (now / TURN_MICROS + 1) * TURN_MICROS
}

/// One reading of a sector's data: a weak sector has several.
fn reading(sector: &Sector, turn: u64) -> &[u8] {
    let length = sector.data.len() / sector.copies();
    &sector.data[(turn % sector.copies() as u64) as usize * length..][..length]
}

fn length_without_gap(sector: &Sector) -> u64 {
    ID_FIELD + ID_TO_DATA + reading(sector, 0).len() as u64 + CRC
}

/// The gap after each sector, narrowed if need be, and the length of the whole track with it.
fn fit(track: &Track) -> (u64, u64) {
    // The last gap runs on to the index hole, whatever its length.
    let count = track.sectors.len().saturating_sub(1) as u64;
    let used = PREAMBLE + track.sectors.iter().map(length_without_gap).sum::<u64>();
    let gap = u64::from(track.gap).min(TRACK_BYTES.saturating_sub(used) / count.max(1));
    (gap, TRACK_BYTES.max(used + gap * count))
}

/// Drops the sectors that one which has grown has written over.
pub fn make_room(track: &mut Track, slot: usize) {
    let too_long = |track: &Track| fit(track).1 > TRACK_BYTES;
    while too_long(track) && slot + 1 < track.sectors.len() {
        track.sectors.remove(slot + 1);
    }
}

/// The first sector whose ID is yet to come in this turn, and when that ID has been read.
pub fn next_id(track: &Track, now: u64) -> Option<(usize, u64)> {
    let (gap, length) = fit(track);
    let index = now - now % TURN_MICROS;
    let mut position = PREAMBLE;
    for (slot, sector) in track.sectors.iter().enumerate() {
        // A track that claims more than a turn can hold is squeezed into one.
        let mark = index + (position + SYNC as u64) * TURN_MICROS / length;
        if mark >= now {
            return Some((slot, mark + (ID_FIELD - SYNC as u64) * BYTE_MICROS));
        }
        position += length_without_gap(sector) + gap;
    }
    None
}

/// `length` bytes from the start of a sector's data. Past its end come its CRC, the gap and the
/// sectors that follow.
pub fn read_from(track: &Track, slot: usize, length: usize, now: u64) -> Vec<u8> {
    let turn = now / TURN_MICROS;
    let first = reading(&track.sectors[slot], turn);
    if let Some(bytes) = first.get(..length) {
        return bytes.to_vec();
    }
    let gap = fit(track).0 as usize;
    let mut bytes = Vec::new();
    for sector in &track.sectors[slot..] {
        push_field(&mut bytes, ID_MARK, &sector.id.to_bytes(), GAP_2);
        let deleted = sector.is_deleted();
        let mark = if deleted { DELETED_MARK } else { DATA_MARK };
        push_field(&mut bytes, mark, reading(sector, turn), gap);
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
