//! Holds the 64K that a pass fills, and records which statement emitted each byte.

use super::lexer::Place;
use std::ops::Range;

pub const SIZE: usize = 0x10000;

/// The bytes of one statement, or of one macro call.
pub struct Piece {
    /// The address at which the bytes will run.
    pub address: usize,
    /// The addresses at which the bytes are stored. They differ after an `org` with two arguments.
    pub stored: Range<usize>,
    pub place: Place,
}

/// Why bytes could not be stored.
pub enum StoreError {
    /// They would overwrite this address, which the statement at this place has filled.
    Overlap(usize, Place),
    /// They would go past this address, which is the last one allowed.
    PastLimit(usize),
}

pub struct Memory {
    pub bytes: Vec<u8>,
    is_written: Vec<bool>,
    pub pieces: Vec<Piece>,
    /// The address at which each instruction will run.
    pub instructions: Vec<u16>,
    /// The address at which the next byte will run.
    pub address: usize,
    /// The address at which the next byte is stored.
    pub stored_at: usize,
    /// The last address that may be filled, as set by `limit`.
    pub limit: usize,
    /// This is false after `nocode`, when addresses advance but nothing is stored.
    pub is_storing: bool,
    /// After one error, every statement up to the next `org` would fail too, so only the first is
    /// reported.
    has_failed: bool,
}

impl Memory {
    pub fn new() -> Self {
        Self {
            bytes: vec![0; SIZE],
            is_written: vec![false; SIZE],
            pieces: Vec::new(),
            instructions: Vec::new(),
            address: 0,
            stored_at: 0,
            limit: SIZE - 1,
            is_storing: true,
            has_failed: false,
        }
    }

    pub fn move_to(&mut self, address: usize, stored_at: usize) {
        (self.address, self.stored_at, self.has_failed) = (address, stored_at, false);
    }

    /// How far the next byte is stored from where it will run.
    pub fn shift(&self) -> isize {
        self.stored_at as isize - self.address as isize
    }

    pub fn put(&mut self, bytes: &[u8], place: Place) -> Result<(), StoreError> {
        let (address, stored) = (self.address, self.stored_at..self.stored_at + bytes.len());
        self.address += bytes.len();
        self.stored_at = stored.end;
        if bytes.is_empty() || self.has_failed {
            return Ok(());
        }
        if let Some(store_error) = self.store_error(&stored) {
            self.has_failed = true;
            return Err(store_error);
        }
        if self.is_storing {
            self.bytes[stored.clone()].copy_from_slice(bytes);
            self.is_written[stored.clone()].fill(true);
            match self.pieces.last_mut() {
                Some(last)
                    if (last.place, last.stored.end) == (place, stored.start)
                        && last.address + last.stored.len() == address =>
                {
                    last.stored.end = stored.end;
                }
                _ => self.pieces.push(Piece {
                    address,
                    stored,
                    place,
                }),
            }
        }
        Ok(())
    }

    fn store_error(&self, stored: &Range<usize>) -> Option<StoreError> {
        if self.address > SIZE {
            return Some(StoreError::PastLimit(SIZE - 1));
        }
        if stored.end > self.limit + 1 {
            return Some(StoreError::PastLimit(self.limit));
        }
        let taken = (stored.clone()).find(|&at| self.is_storing && self.is_written[at])?;
        let owner = (self.pieces.iter()).find(|piece| piece.stored.contains(&taken))?;
        Some(StoreError::Overlap(taken, owner.place))
    }

    /// The range from the lowest address filled to the highest.
    pub fn extent(&self) -> Range<usize> {
        let ranges = self.pieces.iter().map(|piece| piece.stored.clone());
        let whole = ranges.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end));
        whole.unwrap_or_default()
    }
}
