//! The pixels of the line that the beam is drawing. Its visible part is copied to the frame when it
//! ends.

use std::ops::Range;

use super::{
    Frame,
    colours::ColourTables,
    crtc::Character,
    gate_array::{BLACK, BORDER, GateArray},
    monitor::{FIRST_VISIBLE_PIXEL, LONGEST_LINE, PIXELS_PER_CHARACTER},
};
use crate::cpc::memory::BASE_RAM;

const CHARACTER_WIDTH: usize = PIXELS_PER_CHARACTER as usize;
/// The Gate Array outputs mode 2 a pixel early, so the other modes are drawn this far to the right.
const MARGIN: usize = 1;
const LENGTH: usize = MARGIN + LONGEST_LINE as usize + CHARACTER_WIDTH;

/// This is not part of the emulated state, and is only updated while a run asks for a picture.
#[derive(Clone)]
pub struct Scanline {
    pixels: [u8; LENGTH],
    colours: ColourTables,
}

impl Default for Scanline {
    fn default() -> Self {
        Self {
            pixels: [BLACK; LENGTH],
            colours: ColourTables::default(),
        }
    }
}

impl Scanline {
    /// Called when a pen gets a new ink. The border is not in the colour tables.
    #[inline]
    pub fn ink_changed(&mut self, pen: u8) {
        if pen != BORDER {
            self.colours.invalidate();
        }
    }

    /// Returns the visible part of a line that ended at `x`. If it ended early, the rest is black.
    #[inline]
    pub fn finish(&mut self, x: u16) -> &[u8] {
        let start = MARGIN + usize::from(FIRST_VISIBLE_PIXEL);
        let end = start + Frame::WIDTH;
        if let Some(unreached) = self.pixels.get_mut(usize::from(x)..end) {
            unreached.fill(BLACK);
        }
        &self.pixels[start..end]
    }

    /// Draws black characters. It covers the margin too, since the mode may change meanwhile.
    #[inline]
    pub fn blank(&mut self, x: u16, characters: u16) {
        self.pixels[usize::from(x)..][..MARGIN + usize::from(characters) * CHARACTER_WIDTH]
            .fill(BLACK);
    }

    /// Draws `count` characters, from `first` on.
    #[inline(always)]
    pub fn draw(
        &mut self,
        x: u16,
        first: Character,
        count: u16,
        gate_array: &GateArray,
        ram: &[u8; BASE_RAM],
    ) {
        let mode = gate_array.mode & 3;
        let start = usize::from(x) + if mode == 2 { 0 } else { MARGIN };
        let pixels = start..start + usize::from(count) * CHARACTER_WIDTH;
        if !first.display {
            return self.pixels[pixels].fill(gate_array.inks[usize::from(BORDER)]);
        }
        // The bytes are consecutive up to the end of 2K of RAM, where the address wraps.
        let unbroken = count.min(first.left_in_2k());
        let rest = start + usize::from(unbroken) * CHARACTER_WIDTH;
        self.draw_bytes(start..rest, first.ram_address(), gate_array, ram);
        if unbroken < count {
            let address = first.after(unbroken).ram_address();
            self.draw_bytes(rest..pixels.end, address, gate_array, ram);
        }
    }

    #[inline(never)]
    fn draw_bytes(
        &mut self,
        pixels: Range<usize>,
        address: u16,
        gate_array: &GateArray,
        ram: &[u8; BASE_RAM],
    ) {
        let characters = self.pixels[pixels].as_chunks_mut().0.as_chunks_mut().0;
        let bytes = &ram[usize::from(address)..];
        self.colours
            .draw(characters, bytes, gate_array.mode & 3, &gate_array.inks);
    }
}
