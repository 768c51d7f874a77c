//! The line under the beam: where bytes become pixels.

use super::{
    Frame,
    crtc::Fetch,
    gate_array::{BLACK, BORDER, GateArray},
    monitor::{FIRST_VISIBLE_PIXEL, LONGEST_LINE, PIXELS_PER_MICRO},
};
use crate::cpc::memory::BASE_RAM;

const CHARACTER: usize = PIXELS_PER_MICRO as usize;
/// Mode 2 comes out a pixel early, so the other modes are stored one pixel in.
const MARGIN: usize = 1;
const LENGTH: usize = MARGIN + LONGEST_LINE as usize + CHARACTER;

/// In every mode, each half of a byte's eight pixels depends on four of its bits. These are those
/// bits, for the left and the right half, in the order that [`pens`] reads them.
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

const fn gather(byte: u8, [a, b, c, d]: [u8; 4]) -> u8 {
    (byte >> a & 1) << 3 | (byte >> b & 1) << 2 | (byte >> c & 1) << 1 | byte >> d & 1
}

#[inline(always)]
fn pens(mode: u8, half: usize) -> [usize; 4] {
    match mode {
        1 => [half >> 2, half >> 2, half & 3, half & 3],
        2 => [half >> 3, half >> 2 & 1, half >> 1 & 1, half & 1],
        _ => [half; 4],
    }
}

/// It is no part of the machine's state: it is only kept up while a picture is asked for.
#[derive(Clone)]
pub struct Scanline {
    pixels: [u8; LENGTH],
    /// The four pixels of each half byte, and the mode that they were worked out for.
    colours: [[u8; 4]; 16],
    colours_mode: Option<u8>,
}

impl Default for Scanline {
    fn default() -> Self {
        Self {
            pixels: [BLACK; LENGTH],
            colours: Default::default(),
            colours_mode: None,
        }
    }
}

impl Scanline {
    /// The selected pen has a new ink.
    pub fn note_ink(&mut self, gate_array: &GateArray) {
        let pen = usize::from(gate_array.pen);
        match self.colours_mode {
            _ if gate_array.pen == BORDER => {}
            Some(0) => self.colours[pen] = [gate_array.inks[pen]; 4],
            _ => self.colours_mode = None,
        }
    }

    /// The visible part of a line that ended at `x`. One cut short is black on the right.
    #[inline]
    pub fn finish(&mut self, x: u16) -> &[u8] {
        let start = MARGIN + usize::from(FIRST_VISIBLE_PIXEL);
        let end = start + Frame::WIDTH;
        if let Some(unreached) = self.pixels.get_mut(usize::from(x)..end) {
            unreached.fill(BLACK);
        }
        &self.pixels[start..end]
    }

    /// Wide enough for any mode, since it may change meanwhile.
    #[inline]
    pub fn blank(&mut self, x: u16, micros: u16) {
        self.pixels[usize::from(x)..][..MARGIN + usize::from(micros) * CHARACTER].fill(BLACK);
    }

    /// Draws `count` characters, from `first` on.
    #[inline(always)]
    pub fn draw(
        &mut self,
        x: u16,
        first: Fetch,
        count: u16,
        gate_array: &GateArray,
        ram: &[u8; BASE_RAM],
    ) {
        let mode = gate_array.mode & 3;
        if first.display && self.colours_mode != Some(mode) {
            self.work_out_colours(mode, &gate_array.inks);
        }
        let start = usize::from(x) + if mode == 2 { 0 } else { MARGIN };
        let pixels = &mut self.pixels[start..][..usize::from(count) * CHARACTER];
        if !first.display {
            return pixels.fill(gate_array.inks[usize::from(BORDER)]);
        }
        let halves = &HALVES[usize::from(mode)];
        let (mut rest, mut fetch) = (pixels.as_chunks_mut::<CHARACTER>().0, first);
        while !rest.is_empty() {
            // The bytes follow one another up to the end of a 2K block.
            let address = usize::from(fetch.ram_address());
            let words = ram[address..=address | 0x7FF].as_chunks::<2>().0;
            let (run, after) = rest.split_at_mut(words.len().min(rest.len()));
            for (character, word) in run.iter_mut().zip(words) {
                let quarters = word.map(|byte| halves[usize::from(byte)]);
                let quarters = quarters.as_flattened();
                for (pixels, half) in character.as_chunks_mut().0.iter_mut().zip(quarters) {
                    *pixels = self.colours[usize::from(half & 0x0F)];
                }
            }
            (fetch, rest) = (fetch.after(run.len() as u16), after);
        }
    }

    fn work_out_colours(&mut self, mode: u8, inks: &[u8; 17]) {
        for (half, pixels) in self.colours.iter_mut().enumerate() {
            let [a, b, c, d] = pens(mode, half);
            *pixels = [inks[a], inks[b], inks[c], inks[d]];
        }
        self.colours_mode = Some(mode);
    }
}
