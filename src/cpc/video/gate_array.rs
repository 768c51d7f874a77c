//! The Gate Array: Amstrad's own chip, which turns screen memory into colours, raises the
//! interrupts, and shapes the CRTC's syncs for the monitor.
//!
//! This file has its registers and its counters, which count HSYNCs. A pixel holds the number of a
//! *pen*, and each pen has an *ink*, which is one of 32 hardware colours.

use super::monitor::PIXELS_PER_CHARACTER;

/// The pen of the border.
pub const BORDER: u8 = 16;
/// A hardware colour.
pub const BLACK: u8 = 20;
pub const LINES_PER_INTERRUPT: u8 = 52;
/// The monitor's vertical sync starts this many HSYNCs after the start of the CRTC's VSYNC.
pub const FRAME_SYNC_AT: u8 = 2;
/// The picture is black for this many HSYNCs after the start of the CRTC's VSYNC.
pub const BLANKED_LINES: u8 = 26;
// The monitor's horizontal pulse starts 2 characters into the CRTC's HSYNC, and ends after 6, or
// with the HSYNC if that is shorter.
const PULSE_START: u8 = 2;
const PULSE_END: u8 = 6;
/// The length of an HSYNC is counted up to this. A longer one is no different to the monitor.
pub const LONGEST_HSYNC: u8 = 32;

/// The sync pulses that the monitor has been sent by the end of an HSYNC.
pub struct SyncPulses {
    /// How many pixels ago the middle of the horizontal pulse was, if there was one.
    pub horizontal: Option<u16>,
    pub vertical: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GateArray {
    /// The selected pen, whose ink the next colour written will change.
    pub pen: u8,
    pub inks: [u8; 17],
    pub mode: u8,
    /// The mode that was last written, which becomes `mode` in the next HSYNC.
    pub next_mode: u8,
    /// The HSYNCs counted towards the next interrupt. It is often called R52.
    pub interrupt_count: u8,
    /// Whether the Z80's INT pin is active.
    pub interrupt: bool,
    /// How many characters the current HSYNC has lasted.
    pub hsync_length: u8,
    /// This stops counting at [`BLANKED_LINES`].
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
            hsync_length: 0,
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

    pub fn reset_interrupt_counter(&mut self) {
        (self.interrupt_count, self.interrupt) = (0, false);
    }

    /// Called when the Z80 takes the interrupt. It also clears bit 5 of the counter, which keeps
    /// the next interrupt at least 20 lines away when this one is taken late.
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

    /// Counts some characters of an HSYNC. The new mode is latched while the screen is black, from
    /// the HSYNC's second character to its sixth.
    #[inline(always)]
    pub fn spend_in_hsync(&mut self, characters: u16) {
        let before = self.hsync_length;
        self.hsync_length = (before + characters as u8).min(LONGEST_HSYNC);
        if before < PULSE_END && self.hsync_length >= PULSE_START {
            self.mode = self.next_mode;
        }
    }

    /// Counts an HSYNC that has ended, and raises an interrupt if one is due.
    #[inline(always)]
    pub fn end_hsync(&mut self) -> SyncPulses {
        self.interrupt_count += 1;
        let mut vertical = false;
        if self.blanks_vertically() {
            self.hsyncs_since_vsync += 1;
            vertical = self.hsyncs_since_vsync == FRAME_SYNC_AT;
        }
        // The vertical sync also resets the counter. It interrupts only if the count has reached
        // 32.
        if vertical || self.interrupt_count == LINES_PER_INTERRUPT {
            self.interrupt |= self.interrupt_count >= 32;
            self.interrupt_count = 0;
        }
        let horizontal = pulse_age(std::mem::take(&mut self.hsync_length));
        SyncPulses {
            horizontal,
            vertical,
        }
    }

    pub fn hsyncs_to_interrupt(&self) -> u8 {
        LINES_PER_INTERRUPT - self.interrupt_count
    }

    /// The HSYNCs left before the monitor's vertical sync, or `None` if no VSYNC is leading to one.
    pub fn hsyncs_to_frame_sync(&self) -> Option<u8> {
        (self.hsyncs_since_vsync < FRAME_SYNC_AT).then(|| FRAME_SYNC_AT - self.hsyncs_since_vsync)
    }
}

/// How many pixels lie between the middle of the monitor's pulse and the end of an HSYNC of this
/// length. Returns `None` if the HSYNC is too short to give a pulse.
#[inline(always)]
pub fn pulse_age(hsync_length: u8) -> Option<u16> {
    (hsync_length > PULSE_START).then(|| {
        let half_characters = 2 * hsync_length - PULSE_START - hsync_length.min(PULSE_END);
        u16::from(half_characters) * PIXELS_PER_CHARACTER / 2
    })
}
