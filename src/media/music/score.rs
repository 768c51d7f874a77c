//! A song laid out line by line: what `.SKS` files and the notation are read into.

use super::sk10::CHANNELS;

pub struct Score {
    /// Ticks per second.
    pub rate: u16,
    /// Ticks per line at the start, from 1.
    pub speed: u8,
    /// Instrument 0, silence, is left out: the first here is number 1.
    pub instruments: Vec<Instrument>,
    pub positions: Vec<Position>,
    pub loop_position: usize,
}

/// From 1 to [`Position::MAX_LINES`] lines, as many in each field.
pub struct Position {
    /// Changes to the ticks per line, from 1 to [`Position::MAX_SPEED`].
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
    pub start: Option<Start>,
    pub attenuation: Option<u8>,
    pub slide: i8,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Start {
    /// With no instrument, the channel keeps the one that it has.
    Note {
        pitch: u8,
        instrument: Option<u8>,
    },
    Cut,
}

#[derive(Clone, PartialEq)]
pub struct Instrument {
    /// Ticks per row, less one.
    pub slowness: u8,
    pub restarts_envelope: bool,
    /// In `SK10` form; at least one.
    pub rows: Vec<Vec<u8>>,
    pub loop_row: Option<usize>,
}

/// The number, from 1, of `item` among the instruments that a score uses, which it joins if new.
pub fn enrol<T: PartialEq>(used: &mut Vec<T>, item: T) -> Option<u8> {
    u8::try_from(index_of(used, item) + 1).ok()
}

/// Where `item` is in `items`, which it joins if new.
pub fn index_of<T: PartialEq>(items: &mut Vec<T>, item: T) -> usize {
    let known = items.iter().position(|other| *other == item);
    known.unwrap_or_else(|| {
        items.push(item);
        items.len() - 1
    })
}
