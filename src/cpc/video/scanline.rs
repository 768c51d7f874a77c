//! The line under the beam: where bytes become pixels.

use std::ops::Range;

use super::{
    Frame,
    colours::Colours,
    crtc::Fetch,
    gate_array::{BLACK, BORDER, GateArray},
    monitor::{FIRST_VISIBLE_PIXEL, LONGEST_LINE, PIXELS_PER_MICRO},
};
use crate::cpc::memory::BASE_RAM;

const CHARACTER: usize = PIXELS_PER_MICRO as usize;
/// Mode 2 comes out a pixel early, so the other modes are stored one pixel in.
const MARGIN: usize = 1;
const LENGTH: usize = MARGIN + LONGEST_LINE as usize + CHARACTER;

/// It is no part of the machine's state: it is only kept up while a picture is asked for.
#[derive(Clone)]
pub struct Scanline {
    pixels: [u8; LENGTH],
    colours: Colours,
}

impl Default for Scanline {
    fn default() -> Self {
        Self {
            pixels: [BLACK; LENGTH],
            colours: Colours::default(),
        }
    }
}

impl Scanline {
    /// This pen has a new ink.
    #[inline]
    pub fn note_ink(&mut self, pen: u8) {
        if pen != BORDER {
            self.colours.forget_inks();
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
        // The bytes follow one another up to the end of a 2K block.
        let unbroken = count.min(first.left_in_2k());
        let rest = start + usize::from(unbroken) * CHARACTER;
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
