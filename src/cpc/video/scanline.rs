//! The line under the beam: where bytes become pixels.

use std::{array::from_fn, ops::Range};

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
/// bits, for the left and the right half, with the leftmost pixel's pen highest.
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

/// In mode 2, the pixels of each half byte that have pen 1: &FF for each, from the lowest byte.
const LIT: [u32; 16] = {
    let mut table = [0; 16];
    let mut half = 0;
    while half < 16 {
        table[half as usize] =
            0xFF * u32::from_le_bytes([half >> 3, half >> 2 & 1, half >> 1 & 1, half & 1]);
        half += 1;
    }
    table
};

/// It is no part of the machine's state: it is only kept up while a picture is asked for.
#[derive(Clone)]
pub struct Scanline {
    pixels: [u8; LENGTH],
    /// The four pixels of each half byte, and the mode that they were worked out for. Only 16 are
    /// used, but any byte can index it unchecked.
    colours: [[u8; 4]; 256],
    colours_mode: Option<u8>,
}

impl Default for Scanline {
    fn default() -> Self {
        Self {
            pixels: [BLACK; LENGTH],
            colours: [[BLACK; 4]; 256],
            colours_mode: None,
        }
    }
}

impl Scanline {
    /// This pen has a new ink.
    #[inline]
    pub fn note_ink(&mut self, pen: u8) {
        if pen != BORDER {
            self.colours_mode = None;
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
        let start = usize::from(x) + if mode == 2 { 0 } else { MARGIN };
        let pixels = start..start + usize::from(count) * CHARACTER;
        if !first.display {
            return self.pixels[pixels].fill(gate_array.inks[usize::from(BORDER)]);
        }
        if self.colours_mode != Some(mode) {
            self.work_out_colours(mode, &gate_array.inks);
        }
        // The bytes follow one another up to the end of a 2K block.
        let unbroken = count.min(first.left_in_2k());
        let rest = start + usize::from(unbroken) * CHARACTER;
        self.draw_bytes(start..rest, first.ram_address(), mode, ram);
        if unbroken < count {
            let address = first.after(unbroken).ram_address();
            self.draw_bytes(rest..pixels.end, address, mode, ram);
        }
    }

    #[inline(never)]
    fn draw_bytes(&mut self, pixels: Range<usize>, address: u16, mode: u8, ram: &[u8; BASE_RAM]) {
        let halves = &HALVES[usize::from(mode & 3)];
        let characters = self.pixels[pixels].as_chunks_mut::<CHARACTER>().0;
        let words = ram[usize::from(address)..].as_chunks::<2>().0;
        for (character, word) in characters.iter_mut().zip(words) {
            for (pixels, &byte) in character.as_chunks_mut::<8>().0.iter_mut().zip(word) {
                let [left, right] = &halves[usize::from(byte)];
                pixels[..4].copy_from_slice(&self.colours[usize::from(*left)]);
                pixels[4..].copy_from_slice(&self.colours[usize::from(*right)]);
            }
        }
    }

    fn work_out_colours(&mut self, mode: u8, inks: &[u8; 17]) {
        let ink = |pen: usize, pixels: u32| u32::from(inks[pen]) * pixels;
        let colours: [u32; 16] = match mode {
            1 => from_fn(|half| ink(half >> 2, 0x0101) | ink(half & 3, 0x0101_0000)),
            2 => from_fn(|half| {
                let set = LIT[half];
                ink(0, 0x0101_0101) & !set | ink(1, 0x0101_0101) & set
            }),
            _ => from_fn(|half| ink(half, 0x0101_0101)),
        };
        self.colours[..16].copy_from_slice(&colours.map(u32::to_le_bytes));
        self.colours_mode = Some(mode);
    }
}
