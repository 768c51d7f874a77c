//! The Gate Array's inks, its mode, and the counters that turn the CRTC's syncs into interrupts and
//! into the monitor's syncs.

use super::monitor::PIXELS_PER_MICRO;

pub const BORDER: u8 = 16;
pub const BLACK: u8 = 20;
pub const LINES_PER_INTERRUPT: u8 = 52;
/// Counted in HSYNCs from the start of the CRTC's VSYNC.
pub const FRAME_SYNC_AT: u8 = 2;
pub const BLANKED_LINES: u8 = 26;
/// The monitor's pulse lasts from the second microsecond of HSYNC to the sixth, if it is that long.
const PULSE_START: u8 = 2;
const PULSE_END: u8 = 6;
/// An HSYNC that goes on for longer than this is all the same to the monitor.
pub const LONGEST_HSYNC: u8 = 32;

/// What the monitor is sent by the time an HSYNC ends.
pub struct Sync {
    /// How many pixels ago the middle of the line's pulse was.
    pub horizontal: Option<u16>,
    pub vertical: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GateArray {
    pub pen: u8,
    pub inks: [u8; 17],
    pub mode: u8,
    /// It waits for an HSYNC.
    pub next_mode: u8,
    pub interrupt_count: u8,
    /// The INT line.
    pub interrupt: bool,
    pub hsync_micros: u8,
    /// It stops at [`BLANKED_LINES`].
    pub hsyncs_since_vsync: u8,
}

impl Default for GateArray {
    fn default() -> Self {
        Self {
            pen: 0,
            inks: [BLACK; 17],
            mode: 0,
            next_mode: 0,
            interrupt_count: 0,
            interrupt: false,
            hsync_micros: 0,
            hsyncs_since_vsync: BLANKED_LINES,
        }
    }
}

impl GateArray {
    pub fn select_pen(&mut self, pen: u8) {
        self.pen = (pen & 0x1F).min(BORDER);
    }

    pub(super) fn set_ink(&mut self, pen: u8, colour: u8) {
        self.inks[usize::from(pen)] = colour & 0x1F;
    }

    pub fn restart_interrupts(&mut self) {
        (self.interrupt_count, self.interrupt) = (0, false);
    }

    /// Clearing bit 5 keeps the next interrupt at least 20 lines after a late one.
    pub fn acknowledge(&mut self) {
        self.interrupt_count &= 0x1F;
        self.interrupt = false;
    }

    #[inline(always)]
    pub fn start_vsync(&mut self) {
        self.hsyncs_since_vsync = 0;
    }

    #[inline(always)]
    pub fn blanks_vertically(&self) -> bool {
        self.hsyncs_since_vsync < BLANKED_LINES
    }

    /// The mode is taken while the screen is black, from an HSYNC's second microsecond to its sixth.
    #[inline(always)]
    pub fn spend_in_hsync(&mut self, micros: u16) {
        let before = self.hsync_micros;
        self.hsync_micros = (before + micros as u8).min(LONGEST_HSYNC);
        if before < PULSE_END && self.hsync_micros >= PULSE_START {
            self.mode = self.next_mode;
        }
    }

    #[inline(always)]
    pub fn end_hsync(&mut self) -> Sync {
        self.interrupt_count += 1;
        let mut vertical = false;
        if self.blanks_vertically() {
            self.hsyncs_since_vsync += 1;
            vertical = self.hsyncs_since_vsync == FRAME_SYNC_AT;
        }
        if vertical || self.interrupt_count == LINES_PER_INTERRUPT {
            self.interrupt |= self.interrupt_count >= 32;
            self.interrupt_count = 0;
        }
        let horizontal = pulse_age(std::mem::take(&mut self.hsync_micros));
        Sync {
            horizontal,
            vertical,
        }
    }

    pub fn hsyncs_to_interrupt(&self) -> u8 {
        LINES_PER_INTERRUPT - self.interrupt_count
    }

    /// None until a VSYNC starts.
    pub fn hsyncs_to_frame_sync(&self) -> Option<u8> {
        (self.hsyncs_since_vsync < FRAME_SYNC_AT).then(|| FRAME_SYNC_AT - self.hsyncs_since_vsync)
    }
}

/// How many pixels before the end of an HSYNC the middle of its pulse is. None if it is too short for one.
#[inline(always)]
pub fn pulse_age(hsync_micros: u8) -> Option<u16> {
    (hsync_micros > PULSE_START).then(|| {
        let half_micros = 2 * hsync_micros - PULSE_START - hsync_micros.min(PULSE_END);
        u16::from(half_micros) * PIXELS_PER_MICRO / 2
    })
}
