//! Converts between pixels and the bytes of the CPC's screen memory, in each mode.

use crate::diagnostic::tr;
use crate::media::FormatError;

pub const LINE_BYTES: usize = 80;
pub const SCREEN_LINES: usize = 200;
pub(super) const SCREEN_BYTES: usize = 16384;
/// The size of screen memory up to the last byte that is displayed.
pub(super) const VISIBLE_BYTES: usize = 16336;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Zero,
    One,
    Two,
}

impl Mode {
    pub fn from_number(number: u8) -> Result<Self, FormatError> {
        let mode = [Self::Zero, Self::One, Self::Two]
            .get(usize::from(number))
            .copied();
        mode.ok_or_else(|| {
            FormatError::new(tr!(
                "mode {number} is not 0, 1 or 2",
                "le mode {number} n'est ni 0, ni 1, ni 2"
            ))
        })
    }

    /// The width of a pixel in dots, of which a line has 640. This is also its number of bits.
    pub fn dots(self) -> usize {
        4 >> self as usize
    }

    pub fn pens(self) -> usize {
        1 << self.dots()
    }

    pub fn pixels_per_byte(self) -> usize {
        8 / self.dots()
    }

    /// Which bits of a byte hold a pixel's pen, from the pen's lowest bit up.
    fn bits(self, pixel: usize) -> impl Iterator<Item = (usize, usize)> {
        let of_first_pixel = [7, 3, 5, 1].into_iter().take(self.dots());
        of_first_pixel.map(move |bit| bit - pixel).enumerate()
    }

    /// The pens of a byte's pixels, from the left.
    pub fn decode(self, byte: u8) -> impl Iterator<Item = u8> {
        (0..self.pixels_per_byte()).map(move |pixel| {
            self.bits(pixel)
                .map(|(rank, bit)| (byte >> bit & 1) << rank)
                .sum()
        })
    }

    /// Encodes pixels as bytes. There must be enough to fill whole bytes. A pen's bits beyond those
    /// of the mode are dropped.
    pub fn encode(self, pens: &[u8]) -> Vec<u8> {
        let spread = |(pixel, &pen): (usize, &u8)| -> u8 {
            self.bits(pixel)
                .map(|(rank, bit)| (pen >> rank & 1) << bit)
                .sum()
        };
        let bytes = pens.chunks(self.pixels_per_byte());
        bytes
            .map(|pens| pens.iter().enumerate().map(spread).sum::<u8>())
            .collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette {
    pub mode: Mode,
    pub inks: [u8; 16],
}

/// A picture in one of the CPC's own formats: a rectangle of screen bytes, with the mode and the
/// inks if its file gives them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Native {
    /// The lines from top to bottom, of which there is at least one.
    pub(super) lines: Vec<Vec<u8>>,
    /// The part of each line that belongs to the picture, in dots.
    pub(super) dots: std::ops::Range<usize>,
    pub mode: Option<Mode>,
    pub inks: Option<[u8; 16]>,
}

impl Native {
    pub(super) fn from_lines(lines: impl Iterator<Item = Vec<u8>>) -> Self {
        let lines: Vec<_> = lines.collect();
        Self {
            dots: 0..8 * lines[0].len(),
            lines,
            mode: None,
            inks: None,
        }
    }

    /// Reads a copy of screen memory, which must have at least [`VISIBLE_BYTES`].
    pub(super) fn from_memory(memory: &[u8]) -> Self {
        let line = |y| memory[y % 8 * 2048 + y / 8 * LINE_BYTES..][..LINE_BYTES].to_vec();
        Self::from_lines((0..SCREEN_LINES).map(line))
    }

    /// Replaces the mode and the inks with those of `palette`, if there is one.
    pub fn with(self, palette: Option<Palette>) -> Self {
        Self {
            mode: palette.map(|palette| palette.mode).or(self.mode),
            inks: palette.map(|palette| palette.inks).or(self.inks),
            ..self
        }
    }

    /// Decodes each line to the pens of its pixels.
    pub fn pens(&self, mode: Mode) -> Vec<Vec<u8>> {
        let pixels = self.dots.start / mode.dots()..self.dots.end.div_ceil(mode.dots());
        let pens = |line: &Vec<u8>| {
            let whole = line.iter().flat_map(|&byte| mode.decode(byte));
            whole.take(pixels.end).skip(pixels.start).collect()
        };
        self.lines.iter().map(pens).collect()
    }

    /// Guesses from the statistics of the bytes whether the picture is in mode 0 or mode 1.
    pub fn likely_mode(&self) -> Mode {
        // In mode 1, the bits of `LEFT` are a byte's two left pixels and the other bits its two
        // right ones, so both halves have about the same histogram. In mode 0 they are the low and
        // the high bits of the pens, whose histograms differ.
        const LEFT: u8 = 0xCC;
        let mut surplus = [0isize; 256];
        let mut drawn = 0;
        for &byte in self.lines.iter().flatten().filter(|&&byte| byte != 0) {
            surplus[usize::from(byte & LEFT)] += 1;
            surplus[usize::from(byte << 2 & LEFT)] -= 1;
            drawn += 1;
        }
        let unmatched: isize = surplus.iter().filter(|&&count| count > 0).sum();
        if 4 * unmatched >= drawn {
            Mode::Zero
        } else {
            Mode::One
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pens_sit_in_the_hardware_s_bits() {
        assert_eq!(
            Mode::Zero.encode(&[1, 0, 2, 0, 4, 0, 8, 0, 0, 15]),
            [0x80, 0x08, 0x20, 0x02, 0x55]
        );
        assert_eq!(Mode::One.encode(&[1, 0, 0, 2, 0, 3, 0, 0]), [0x81, 0x44]);
        assert_eq!(Mode::Two.encode(&[1, 0, 0, 0, 0, 0, 1, 0]), [0x82]);
        for mode in [Mode::Zero, Mode::One, Mode::Two] {
            assert!(
                (0..=255).all(|byte| mode.encode(&mode.decode(byte).collect::<Vec<_>>()) == [byte])
            );
        }
    }
}
