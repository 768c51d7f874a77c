//! The monitor's two oscillators. They run by themselves, and the sync pulses only pull on them.
//!
//! The lock ranges and the strength of the pull are estimates: real sets differ, and have a knob.

use super::Frame;

/// In mode 2.
pub const PIXELS_PER_MICRO: u16 = 16;
pub const LINE_MICROS: u8 = 64;
pub const LINE: u16 = LINE_MICROS as u16 * PIXELS_PER_MICRO;
/// Where the middle of the pulse falls once the line is locked. A line then starts with a standard HSYNC.
const PULSE_MIDDLE: u16 = 4 * PIXELS_PER_MICRO;
pub const FIRST_VISIBLE_PIXEL: u16 = 15 * PIXELS_PER_MICRO;
/// The most that a pulse can add to a line, or take from it.
const STRONGEST_PULL: u16 = 24;
pub const LONGEST_LINE: u16 = LINE + STRONGEST_PULL;
const SHORTEST_LINE: u16 = LINE - STRONGEST_PULL;

const FIRST_VISIBLE_LINE: u16 = 34;
/// A vertical pulse that comes before this line is ignored.
pub const SHORTEST_FRAME: u16 = 256;
/// With no pulse, the beam flies back here, and the picture rolls.
pub const LONGEST_FRAME: u16 = 352;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Monitor {
    pub x: u16,
    pub y: u16,
    /// How late this line's best pulse was, in pixels.
    pub phase_error: Option<i16>,
    /// How many times the beam has flown back.
    pub frames: u64,
}

impl Monitor {
    /// Each line makes up half of the error.
    #[inline(always)]
    fn line_length(&self) -> u16 {
        let Some(error) = self.phase_error.filter(|&error| error != 0) else {
            return LINE;
        };
        std::hint::cold_path();
        let limit = STRONGEST_PULL as i16;
        LINE.wrapping_add_signed((error - error / 2).clamp(-limit, limit))
    }

    /// Until the line ends: at least 1.
    #[inline(always)]
    pub fn micros_left(&self) -> u16 {
        let pixels = self.line_length().saturating_sub(self.x);
        pixels.div_ceil(PIXELS_PER_MICRO).max(1)
    }

    /// The row of the frame that the beam is on.
    #[inline(always)]
    pub fn row(&self) -> Option<usize> {
        let row = usize::from(self.y.wrapping_sub(FIRST_VISIBLE_LINE));
        (row < Frame::HEIGHT).then_some(row)
    }

    /// Whether the line has ended.
    #[inline(always)]
    pub fn advance(&mut self, micros: u16) -> bool {
        self.x += micros * PIXELS_PER_MICRO;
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

    /// Whether a pulse that is `age` old in `micros` from now, in the next line, will be on time.
    #[inline(always)]
    pub fn expects_pulse(&self, micros: u16, age: u16) -> bool {
        self.x + micros * PIXELS_PER_MICRO == LINE + PULSE_MIDDLE + age && self.x < LINE
    }

    /// A horizontal pulse whose middle was `age` pixels ago. Of several in a line, the nearest wins.
    #[inline(always)]
    pub fn sync_line(&mut self, age: u16) {
        let late = self.x.wrapping_sub(age + PULSE_MIDDLE);
        let error = (late.wrapping_add(LINE / 2) % LINE) as i16 - (LINE / 2) as i16;
        if self.phase_error.is_none_or(|best| error.abs() < best.abs()) {
            self.phase_error = Some(error);
        }
    }

    /// Whether the pulse makes the beam fly back.
    pub fn sync_frame(&mut self) -> bool {
        let accepted = self.y >= SHORTEST_FRAME;
        if accepted {
            self.fly_back();
        }
        accepted
    }

    fn fly_back(&mut self) {
        self.y = 0;
        self.frames = self.frames.wrapping_add(1);
    }

    /// A lower bound on the microseconds before the one in which the beam flies back by itself.
    pub fn micros_to_free_flyback(&self) -> u32 {
        let pixels = u32::from(LONGEST_FRAME - self.y) * u32::from(SHORTEST_LINE);
        pixels.saturating_sub(u32::from(self.x) + 1) / u32::from(PIXELS_PER_MICRO)
    }
}
