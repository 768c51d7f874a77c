//! Turns bytes of screen memory into pixels, through lookup tables that are rebuilt when the mode
//! or an ink changes.
//!
//! A byte always fills eight pixels of the frame, whatever the mode. The table for half bytes has
//! 16 entries, and is cheap enough to rebuild in the middle of a line. The table for whole bytes
//! has 256.

use std::array::from_fn;

/// The table of whole bytes draws twice as fast, but building it only pays after about this many
/// characters. So it is built once that many have been drawn with the same inks.
const CHARACTERS_FOR_WHOLE_BYTES: usize = 256;

/// In every mode, each half of a byte's eight pixels depends on four of its bits. Indexed by mode
/// and byte, this gives those bits for the left and the right half, with the pen of the leftmost
/// pixel in the high bits.
const HALVES: [[[u8; 2]; 256]; 4] = {
    let mut table = [[[0; 2]; 256]; 4];
    let mut index = 0;
    while index < 256 {
        let byte = index as u8;
        let mode_0 = [gather(byte, [1, 5, 3, 7]), gather(byte, [0, 4, 2, 6])];
        table[0][index] = mode_0;
        table[1][index] = [gather(byte, [3, 7, 2, 6]), gather(byte, [1, 5, 0, 4])];
        table[2][index] = [byte >> 4, byte & 0x0F];
        table[3][index] = [mode_0[0] & 3, mode_0[1] & 3];
        index += 1;
    }
    table
};

/// Packs the four numbered bits of `byte` into a half byte, with the first of them highest.
const fn gather(byte: u8, [a, b, c, d]: [u8; 4]) -> u8 {
    (byte >> a & 1) << 3 | (byte >> b & 1) << 2 | (byte >> c & 1) << 1 | byte >> d & 1
}

/// For each half byte in mode 2, a mask of its four pixels, with &FF for each that has pen 1. The
/// leftmost pixel is the low byte.
const MODE_2_MASKS: [u32; 16] = {
    let mut table = [0; 16];
    let mut half = 0;
    while half < 16 {
        table[half as usize] =
            0xFF * u32::from_le_bytes([half >> 3, half >> 2 & 1, half >> 1 & 1, half & 1]);
        half += 1;
    }
    table
};

#[derive(Clone)]
pub struct ColourTables {
    /// The mode that the tables were built for, or `None` if an ink has changed since.
    mode: Option<u8>,
    /// The pixels of each half byte. Only 16 entries are used, but with 256 there is no bounds
    /// check.
    halves: [[u8; 4]; 256],
    /// The pixels of each whole byte, valid once `characters` has reached its threshold.
    bytes: [[u8; 8]; 256],
    /// The characters drawn by halves since the mode or an ink changed.
    characters: usize,
}

impl Default for ColourTables {
    fn default() -> Self {
        Self {
            mode: None,
            halves: [[0; 4]; 256],
            bytes: [[0; 8]; 256],
            characters: 0,
        }
    }
}

impl ColourTables {
    #[inline]
    pub fn invalidate(&mut self) {
        self.mode = None;
    }

    /// Draws each of `characters` from two of `bytes`.
    #[inline(always)]
    pub fn draw(
        &mut self,
        characters: &mut [[[u8; 8]; 2]],
        bytes: &[u8],
        mode: u8,
        inks: &[u8; 17],
    ) {
        if self.mode != Some(mode) {
            self.build_half_table(mode, inks);
        }
        let count = characters.len();
        let words = characters.iter_mut().zip(bytes.as_chunks::<2>().0);
        if self.characters >= CHARACTERS_FOR_WHOLE_BYTES {
            return words.for_each(|(pixels, word)| {
                *pixels = word.map(|byte| self.bytes[usize::from(byte)])
            });
        }
        for (pixels, word) in words {
            by_halves(&mut pixels[0], word[0], mode, &self.halves);
            by_halves(&mut pixels[1], word[1], mode, &self.halves);
        }
        self.characters += count;
        if self.characters >= CHARACTERS_FOR_WHOLE_BYTES {
            self.build_byte_table(mode);
        }
    }

    #[inline(never)]
    fn build_byte_table(&mut self, mode: u8) {
        for (byte, pixels) in self.bytes.iter_mut().enumerate() {
            by_halves(pixels, byte as u8, mode, &self.halves);
        }
    }

    #[inline(never)]
    fn build_half_table(&mut self, mode: u8, inks: &[u8; 17]) {
        // Multiplying by `pixels` copies the ink to each byte in which that has a 1.
        let ink = |pen: usize, pixels: u32| u32::from(inks[pen]) * pixels;
        let halves = self.halves[..16].iter_mut().enumerate();
        match mode {
            1 => {
                let rights: [_; 4] = from_fn(|pen| ink(pen, 0x0101_0000));
                for (pen, row) in self.halves[..16].as_chunks_mut().0.iter_mut().enumerate() {
                    *row = rights.map(|right| (ink(pen, 0x0101) | right).to_le_bytes());
                }
            }
            2 => {
                let [dark, lit] = [0, 1].map(|pen| ink(pen, 0x0101_0101));
                halves.for_each(|(half, it)| {
                    *it = (dark & !MODE_2_MASKS[half] | lit & MODE_2_MASKS[half]).to_le_bytes()
                });
            }
            _ => halves.for_each(|(half, it)| *it = [inks[half]; 4]),
        }
        (self.mode, self.characters) = (Some(mode), 0);
    }
}

#[inline(always)]
fn by_halves(pixels: &mut [u8; 8], byte: u8, mode: u8, halves: &[[u8; 4]; 256]) {
    let [left, right] = &HALVES[usize::from(mode & 3)][usize::from(byte)];
    pixels[..4].copy_from_slice(&halves[usize::from(*left)]);
    pixels[4..].copy_from_slice(&halves[usize::from(*right)]);
}
