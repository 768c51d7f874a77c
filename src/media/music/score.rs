//! A song as a tracker shows it. Both `.SKS` files and the text notation are read into this form.
//!
//! A song is a list of positions (patterns, in other trackers). A position has a track for each
//! channel, and a track has a cell for each line. A line lasts a number of ticks, called the speed.

use super::sk10::CHANNELS;

pub struct Score {
    /// Ticks per second.
    pub rate: u16,
    /// Ticks per line at the start, from 1.
    pub speed: u8,
    /// The instruments from number 1 on. Instrument 0 is always silence, and is not listed.
    pub instruments: Vec<Instrument>,
    pub positions: Vec<Position>,
    /// The index of the position at which the song resumes after its end.
    pub loop_position: usize,
}

/// A section of the song, of 1 to [`Position::MAX_LINES`] lines. Each vector has one element per
/// line.
pub struct Position {
    /// The new speed on each line that changes it, from 1 to [`Position::MAX_SPEED`].
    pub speeds: Vec<Option<u8>>,
    pub tracks: [Vec<Cell>; CHANNELS],
}

impl Position {
    pub const MAX_LINES: usize = 128;
    pub const MAX_SPEED: u8 = 64;
}

/// One line of one channel.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Cell {
    pub start: Option<Trigger>,
    /// How much to lower the volume from this line on, from 0 to 15.
    pub attenuation: Option<u8>,
    /// The amount added to the tone's period at each tick of this line, in halves.
    pub slide: i8,
}

/// What happens at the start of a line.
#[derive(Clone, Copy, PartialEq)]
pub enum Trigger {
    /// A note starts. With no instrument, the channel keeps its current one.
    Note { pitch: u8, instrument: Option<u8> },
    /// The channel falls silent.
    Cut,
}

#[derive(Clone, PartialEq)]
pub struct Instrument {
    /// The number of ticks that each row lasts, minus one.
    pub extra_ticks_per_row: u8,
    pub restarts_envelope: bool,
    /// The successive steps of the sound, each encoded as in `SK10`. There is at least one.
    pub rows: Vec<Vec<u8>>,
    pub loop_row: Option<usize>,
}

/// Returns the number, from 1, of `item` among the instruments in use, adding it if it is new.
/// Returns `None` past 255.
pub fn instrument_number_of<T: PartialEq>(used: &mut Vec<T>, item: T) -> Option<u8> {
    u8::try_from(index_or_append(used, item) + 1).ok()
}

/// Returns the index of `item` in `items`, appending it if it is new.
pub fn index_or_append<T: PartialEq>(items: &mut Vec<T>, item: T) -> usize {
    let known = items.iter().position(|other| *other == item);
    known.unwrap_or_else(|| {
        items.push(item);
        items.len() - 1
    })
}
