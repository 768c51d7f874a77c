//! The monitor, which moves the beam with a horizontal and a vertical oscillator. Both run freely,
//! and the sync pulses only pull them into phase. The beam's return to the top is the *flyback*,
//! which ends a frame.
//!
//! The lock ranges and the strength of the pull are estimates: real monitors differ, and can be
//! adjusted.

use super::Frame;
use crate::cpc::time::Micros;

/// Pixels here are those of mode 2, the narrowest.
pub const PIXELS_PER_CHARACTER: u16 = 16;
pub const LINE_CHARACTERS: u8 = 64;
pub const LINE_TIME: Micros = Micros(LINE_CHARACTERS as u64);
/// The length of a line that no pulse corrects, in pixels.
pub const LINE_PIXELS: u16 = LINE_CHARACTERS as u16 * PIXELS_PER_CHARACTER;
/// The beam's `x` at the middle of the horizontal pulse, once it has locked. This puts the start of
/// a standard HSYNC at 0.
const PULSE_MIDDLE: u16 = 4 * PIXELS_PER_CHARACTER;
pub const FIRST_VISIBLE_PIXEL: u16 = 15 * PIXELS_PER_CHARACTER;
/// The most pixels that a pulse can add to a line, or take from it.
const STRONGEST_PULL: u16 = 24;
pub const LONGEST_LINE: u16 = LINE_PIXELS + STRONGEST_PULL;
const SHORTEST_LINE: u16 = LINE_PIXELS - STRONGEST_PULL;

const FIRST_VISIBLE_LINE: u16 = 34;
/// A vertical pulse that comes before this line is ignored.
pub const SHORTEST_FRAME: u16 = 256;
/// With no pulse, the beam flies back here, and the picture rolls.
pub const LONGEST_FRAME: u16 = 352;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Monitor {
    /// The beam's position: pixels since its line started, and lines since the flyback.
    pub x: u16,
    pub y: u16,
    /// How many pixels late this line's pulse was. Of several pulses, the nearest to its time
    /// counts.
    pub phase_error: Option<i16>,
    /// How many times the beam has flown back.
    pub flybacks: u64,
}

impl Monitor {
    /// The length of this line in pixels, which corrects half of the phase error.
    #[inline(always)]
    fn line_length(&self) -> u16 {
        let Some(error) = self.phase_error.filter(|&error| error != 0) else {
            return LINE_PIXELS;
        };
        std::hint::cold_path();
        let limit = STRONGEST_PULL as i16;
        LINE_PIXELS.wrapping_add_signed((error - error / 2).clamp(-limit, limit))
    }

    /// The characters until the line ends, which are at least 1.
    #[inline(always)]
    pub fn characters_left(&self) -> u16 {
        let pixels = self.line_length().saturating_sub(self.x);
        pixels.div_ceil(PIXELS_PER_CHARACTER).max(1)
    }

    /// The row of the [`Frame`] that the beam is on, if it is in the visible part.
    #[inline(always)]
    pub fn row(&self) -> Option<usize> {
        let row = usize::from(self.y.wrapping_sub(FIRST_VISIBLE_LINE));
        (row < Frame::HEIGHT).then_some(row)
    }

    /// Moves the beam to the right. Returns whether that ended the line.
    #[inline(always)]
    pub fn advance(&mut self, characters: u16) -> bool {
        self.x += characters * PIXELS_PER_CHARACTER;
        let Some(x) = self.x.checked_sub(self.line_length()) else {
            return false;
        };
        (self.x, self.phase_error) = (x, None);
        self.count_line();
        true
    }

    #[inline(always)]
    pub fn count_line(&mut self) {
        self.y += 1;
        if self.y >= LONGEST_FRAME {
            self.fly_back();
        }
    }

    /// Whether a pulse in the next line will be exactly on time, if its HSYNC ends `characters`
    /// from now and its middle is then `age` pixels past.
    #[inline(always)]
    pub fn expects_pulse(&self, characters: u16, age: u16) -> bool {
        self.x + characters * PIXELS_PER_CHARACTER == LINE_PIXELS + PULSE_MIDDLE + age
            && self.x < LINE_PIXELS
    }

    /// Receives a horizontal pulse whose middle was `age` pixels ago.
    #[inline(always)]
    pub fn sync_line(&mut self, age: u16) {
        let late = self.x.wrapping_sub(age + PULSE_MIDDLE);
        let error =
            (late.wrapping_add(LINE_PIXELS / 2) % LINE_PIXELS) as i16 - (LINE_PIXELS / 2) as i16;
        if self.phase_error.is_none_or(|best| error.abs() < best.abs()) {
            self.phase_error = Some(error);
        }
    }

    /// Receives a vertical pulse. Returns whether the beam flies back.
    pub fn sync_frame(&mut self) -> bool {
        let accepted = self.y >= SHORTEST_FRAME;
        if accepted {
            self.fly_back();
        }
        accepted
    }

    fn fly_back(&mut self) {
        self.y = 0;
        self.flybacks = self.flybacks.wrapping_add(1);
    }

    /// A lower bound on the time before the microsecond in which the beam flies back with no pulse.
    pub fn micros_to_free_flyback(&self) -> Micros {
        let pixels = u32::from(LONGEST_FRAME - self.y) * u32::from(SHORTEST_LINE);
        let left = pixels.saturating_sub(u32::from(self.x) + 1);
        Micros::of_characters(left / u32::from(PIXELS_PER_CHARACTER))
    }
}
