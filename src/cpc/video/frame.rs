//! The picture on the monitor.

use std::fmt;

use super::gate_array::BLACK;
use crate::media::picture;

/// The red, green and blue of a hardware colour. Only its low five bits count.
pub fn rgb(hardware_colour: u8) -> [u8; 3] {
    picture::rgb(picture::from_hardware(hardware_colour))
}

/// Hardware colours, a mode 2 pixel wide and a scan line high: twice as high as they are wide.
#[derive(Clone, PartialEq, Eq)]
pub struct Frame {
    pixels: Box<[u8]>,
}

impl Frame {
    pub const WIDTH: usize = 768;
    pub const HEIGHT: usize = 272;
    /// Where the firmware's 640 × 200 screen starts. In mode 2 it is one pixel further left.
    pub const SCREEN_X: usize = 64;
    pub const SCREEN_Y: usize = 36;

    /// A black frame.
    pub fn new() -> Self {
        Self {
            pixels: vec![BLACK; Self::WIDTH * Self::HEIGHT].into(),
        }
    }

    /// Row by row.
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    pub fn pixel(&self, x: usize, y: usize) -> u8 {
        self.pixels[y * Self::WIDTH..][..Self::WIDTH][x]
    }

    pub fn rgb(&self, x: usize, y: usize) -> [u8; 3] {
        rgb(self.pixel(x, y))
    }

    /// Fills a buffer of four bytes a pixel, with these shades for the hardware colours.
    pub fn write_rgba(&self, palette: &[[u8; 3]; 32], buffer: &mut [u8]) {
        let palette = palette.map(|[red, green, blue]| [red, green, blue, 0xFF]);
        for (rgba, colour) in buffer.as_chunks_mut().0.iter_mut().zip(&self.pixels) {
            *rgba = palette[usize::from(colour & 0x1F)];
        }
    }

    /// With each row twice, so that it has the monitor's proportions.
    pub fn to_png(&self) -> Vec<u8> {
        self.to_png_in(&std::array::from_fn(|colour| rgb(colour as u8)))
    }

    /// Encodes a PNG with each row doubled, using this RGB value for each hardware colour.
    pub fn to_png_in(&self, palette: &[[u8; 3]; 32]) -> Vec<u8> {
        let rows = self.pixels.chunks(Self::WIDTH);
        let doubled = rows.flat_map(|row| [row, row]).collect::<Vec<_>>().concat();
        let size = (Self::WIDTH as u32, 2 * Self::HEIGHT as u32);
        picture::indexed_png(size, palette.as_flattened(), &doubled)
    }

    pub(super) fn set_row(&mut self, row: usize, pixels: &[u8]) {
        self.pixels[row * Self::WIDTH..][..Self::WIDTH].copy_from_slice(pixels);
    }

    pub(super) fn blank_from(&mut self, row: usize) {
        self.pixels[row * Self::WIDTH..].fill(BLACK);
    }
}

impl Default for Frame {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Frame {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Frame(CRC {:08X})", crc32fast::hash(&self.pixels))
    }
}
