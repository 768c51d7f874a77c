//! The 64K that a pass fills, and which statement put each byte there.

use super::lexer::Place;
use std::ops::Range;

pub const SIZE: usize = 0x10000;

/// The bytes of one statement, or of one macro call.
pub struct Piece {
    /// Where they run.
    pub address: usize,
    /// Where they are stored.
    pub stored: Range<usize>,
    pub place: Place,
}

pub enum Clash {
    /// With the first address, and the statement that has it.
    Overlap(usize, Place),
    /// With the last address allowed.
    Beyond(usize),
}

pub struct Memory {
    pub bytes: Vec<u8>,
    is_written: Vec<bool>,
    pub pieces: Vec<Piece>,
    /// Where each instruction runs.
    pub instructions: Vec<u16>,
    /// The value of `$`.
    pub address: usize,
    stored_at: usize,
    pub limit: usize,
    /// False after `nocode`: addresses advance, and nothing is stored.
    pub is_storing: bool,
    /// One clash spoils every statement up to the next `org`: only the first is worth telling.
    has_clashed: bool,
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
            has_clashed: false,
        }
    }

    pub fn move_to(&mut self, address: usize, stored_at: usize) {
        (self.address, self.stored_at, self.has_clashed) = (address, stored_at, false);
    }

    pub fn put(&mut self, bytes: &[u8], place: Place) -> Result<(), Clash> {
        let (address, stored) = (self.address, self.stored_at..self.stored_at + bytes.len());
        self.address += bytes.len();
        self.stored_at = stored.end;
        if bytes.is_empty() || self.has_clashed {
            return Ok(());
        }
        if let Some(clash) = self.clash(&stored) {
            self.has_clashed = true;
            return Err(clash);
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

    fn clash(&self, stored: &Range<usize>) -> Option<Clash> {
        if self.address > SIZE {
            return Some(Clash::Beyond(SIZE - 1));
        }
        if stored.end > self.limit + 1 {
            return Some(Clash::Beyond(self.limit));
        }
        let taken = (stored.clone()).find(|&at| self.is_storing && self.is_written[at])?;
        let owner = (self.pieces.iter()).find(|piece| piece.stored.contains(&taken))?;
        Some(Clash::Overlap(taken, owner.place))
    }

    /// From the lowest byte stored to the highest.
    pub fn extent(&self) -> Range<usize> {
        let ranges = self.pieces.iter().map(|piece| piece.stored.clone());
        let whole = ranges.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end));
        whole.unwrap_or_default()
    }
}
