//! The CRTC: a 6845 video controller, which makes the screen addresses, the border and the syncs.
//!
//! It is three nested counters. The *column* counts the characters of a line, the *raster* counts
//! the lines of a row of characters, and the *row* counts the rows of a frame. After the last row
//! come the lines of the *vertical adjust*. Comparators test the counters for equality with the
//! registers R0 to R9, so a counter that misses its register runs on until it wraps.
//!
//! A microsecond has three steps: the Z80's write if there is one, [`Crtc::compare`], then
//! [`Crtc::advance`]. The counters' short names (C0, C4…) and the differences between the five
//! types follow Longshot's *Amstrad CPC CRTC Compendium*. "An ASIC" is type 3 or 4.

mod forecast;
mod interlace;
mod last_line;
mod latency;
mod readback;
mod vertical;
mod vsync;

pub use vertical::FrameEnd;
pub use vsync::{Vsync, VsyncDelay};

use std::ops::Range;

use super::monitor::LINE_CHARACTERS;
use crate::cpc::CrtcType;
use interlace::Interlace;
use last_line::LastLine;

// The registers, by number: R0 is the horizontal total.
const HORIZONTAL_TOTAL: usize = 0;
const HORIZONTAL_DISPLAYED: usize = 1;
const HSYNC_POSITION: usize = 2;
/// The HSYNC's characters in the low four bits, and the VSYNC's lines in the high four.
const SYNC_WIDTHS: usize = 3;
const VERTICAL_TOTAL: usize = 4;
const VERTICAL_ADJUST: usize = 5;
const VERTICAL_DISPLAYED: usize = 6;
const VSYNC_POSITION: usize = 7;
/// Interlace and skew.
const MODE: usize = 8;
const MAX_RASTER: usize = 9;
const START_HIGH: usize = 12;
const START_LOW: usize = 13;

/// The bits that each writable register has.
const REGISTER_MASKS: [u8; 16] = [
    0xFF, 0xFF, 0xFF, 0xFF, 0x7F, 0x1F, 0x7F, 0x7F, 0xF3, 0x1F, 0x7F, 0x1F, 0x3F, 0xFF, 0x3F, 0xFF,
];
/// A real chip powers up with any values in its registers. These ones give a steady frame.
const AT_POWER_ON: [u8; 18] = [
    63, 40, 46, 0x8E, 38, 0, 25, 30, 0, 7, 0, 0, 0x30, 0, 0, 0, 0, 0,
];
pub const ADDRESS_MASK: u16 = 0x3FFF;

/// The CRTC's outputs for one microsecond, which tell the Gate Array what to show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Character {
    pub address: u16,
    pub raster: u8,
    /// The display enable signal, which is false in the border.
    pub display: bool,
}

impl Character {
    /// The character that comes this many later, if only the address changes in between.
    #[inline(always)]
    pub fn after(self, characters: u16) -> Self {
        let address = (self.address + characters) & ADDRESS_MASK;
        Self { address, ..self }
    }

    /// Whether `next` can be drawn in one piece with this one: it has the next address, or both are
    /// border.
    #[inline(always)]
    pub fn leads_to(self, next: Self) -> bool {
        self.after(1) == next || !self.display && !next.display
    }

    /// The address of the character's first byte. The board ignores bits 10 and 11 of the CRTC's
    /// address, and uses the raster to choose one of eight parts of 2K.
    #[inline(always)]
    pub fn ram_address(self) -> u16 {
        (self.address & 0x3000) << 2
            | u16::from(self.raster & 7) << 11
            | (self.address & 0x3FF) << 1
    }

    /// How many characters, from this one on, are consecutive in RAM.
    #[inline(always)]
    pub fn left_in_2k(self) -> u16 {
        0x400 - (self.address & 0x3FF)
    }

    /// The fewest characters that the CRTC could count from `address` before it reads `ram_address`.
    #[inline(always)]
    pub fn distance(address: u16, ram_address: u16) -> u16 {
        (ram_address >> 1).wrapping_sub(address) & 0x3FF
    }

    /// The fewest characters that the CRTC could count from `address` before it reads from a 16K
    /// block.
    #[inline(always)]
    pub fn distance_to_block(address: u16, block: u16) -> u16 {
        match address >> 12 == block {
            true => 0,
            false => (block << 12).wrapping_sub(address) & ADDRESS_MASK,
        }
    }
}

/// The CRTC's outputs during a standard line.
pub struct StandardLine {
    pub vsync_starts: bool,
    pub first: Character,
    /// How many characters come before the right border.
    pub displayed: u8,
    /// The line's last character, which is border.
    pub last: Character,
}

/// The changes of the syncs that the Gate Array reacts to.
#[derive(Clone, Copy, Default)]
pub struct Edges {
    pub hsync_ends: bool,
    pub vsync_starts: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Crtc {
    pub kind: CrtcType,
    pub registers: [u8; 18],
    pub selected: u8,
    /// C0, the character in the line.
    pub column: u8,
    /// C9, the line in the row.
    pub raster: u8,
    /// C4, the row in the frame.
    pub row: u8,
    /// C5, the lines of vertical adjust so far. Only types 1 and 2 have it: the others count those
    /// lines on the raster.
    pub adjust_lines: u8,
    pub frame_end: FrameEnd,
    /// C3l, the characters of HSYNC so far.
    pub hsync_count: u8,
    /// C3h, the lines of VSYNC so far.
    pub vsync_count: u8,
    pub hsync: bool,
    /// Whether an HSYNC starts in the next microsecond. An ASIC starts it one after the column
    /// matches R2.
    pub hsync_is_due: bool,
    pub vsync: Vsync,
    pub vsync_delay: VsyncDelay,
    /// Whether the row already matched R7 at the last comparison. Only a new match starts a VSYNC.
    pub vsync_row_seen: bool,
    /// On type 0, setting R7 to the current row too early in a line prevents any VSYNC until the
    /// next row.
    pub vsync_is_blocked: bool,
    /// Set from the column R1 to the end of the line.
    pub horizontal_border: bool,
    /// Set from the row R6 to the end of the frame.
    pub vertical_border: bool,
    /// The display enable of one microsecond ago in bit 0, and of two in bit 1, for the skew.
    pub display_history: u8,
    /// The address of the current character, which the data sheet calls MA.
    pub address: u16,
    /// The address from which the next line starts.
    pub row_address: u16,
    /// Type 1 takes R12 and R13 at the start of every line of the first row.
    pub in_first_row: bool,
    /// Type 0 stops counting lines while R0 is 0.
    pub frozen: bool,
    /// Set by Longshot's "rupture for dummies" on type 1: changing R5 from 0 as a line ends. The
    /// chip then takes R12 and R13 again, and in an even frame no longer saves the address as a row
    /// ends.
    pub rupture_for_dummies: bool,
    pub interlace: Interlace,
    pub last_line: LastLine,
    /// A five-bit count of frames, whose top bit an ASIC shows in its status.
    pub frame_count: u8,
}

impl Crtc {
    pub fn new(kind: CrtcType) -> Self {
        Self {
            kind,
            registers: AT_POWER_ON,
            ..Self::default()
        }
    }

    /// Clears the counters, and keeps the registers.
    pub fn reset(&mut self) {
        *self = Self {
            kind: self.kind,
            registers: self.registers,
            ..Self::default()
        };
    }

    /// Sets the registers from a snapshot, without the side effects of writing them.
    pub fn load(&mut self, registers: [u8; 18]) {
        for (register, mask) in REGISTER_MASKS.into_iter().enumerate() {
            self.registers[register] = registers[register] & mask;
        }
    }

    pub fn select(&mut self, register: u8) {
        self.selected = register & 0x1F;
    }

    /// Writes the selected register. The special cases are writes that race with a comparison.
    pub fn write(&mut self, value: u8) {
        let register = usize::from(self.selected);
        let Some(mask) = REGISTER_MASKS.get(register) else {
            return;
        };
        let before = std::mem::replace(&mut self.registers[register], value & mask);
        match (register, self.kind) {
            (MODE, _) => self.change_interlace(before),
            (VSYNC_POSITION, CrtcType::Type0) if self.previous_column() < 2 => {
                self.vsync_row_seen = self.row == self.registers[VSYNC_POSITION];
                self.vsync_is_blocked |= self.vsync_row_seen && before != self.row;
            }
            (VERTICAL_ADJUST, CrtcType::Type1) => {
                let ends_line = self.at_last_column();
                if ends_line && before == 0 && value & mask != 0 {
                    self.rupture_for_dummies = true;
                    self.in_first_row = true;
                }
            }
            (VERTICAL_TOTAL, CrtcType::Type0 | CrtcType::Type1) => {
                let ends_line = self.at_last_column();
                let adjusts = match self.kind {
                    CrtcType::Type0 => self.frame_end == FrameEnd::Adjusting,
                    _ => self.frame_end == FrameEnd::NotYet,
                } && self.registers[VERTICAL_ADJUST] != 0;
                if ends_line && adjusts && self.row == before && self.at_last_raster() {
                    self.frame_end = FrameEnd::AboutToAdjust;
                }
            }
            (VERTICAL_TOTAL | MAX_RASTER, CrtcType::Type2) => self.recheck_last_line(),
            _ => {}
        }
    }

    fn previous_column(&self) -> u8 {
        let total = self.registers[HORIZONTAL_TOTAL];
        self.column.checked_sub(1).unwrap_or(total)
    }

    #[inline(always)]
    fn hsync_width(&self) -> u8 {
        self.registers[SYNC_WIDTHS] & 0x0F
    }

    #[inline(always)]
    fn at_last_column(&self) -> bool {
        self.column == self.registers[HORIZONTAL_TOTAL]
    }

    #[inline(always)]
    fn at_last_row(&self) -> bool {
        self.row == self.registers[VERTICAL_TOTAL]
    }

    /// Whether this is the last line of the last row. The vertical adjust may still follow.
    #[inline(always)]
    fn at_last_line(&self) -> bool {
        self.at_last_row() && self.at_last_raster()
    }

    #[inline(always)]
    fn start_address(&self) -> u16 {
        u16::from_be_bytes([self.registers[START_HIGH], self.registers[START_LOW]])
    }

    /// Compares the counters with the registers, and sets the outputs for the microsecond that
    /// begins.
    #[inline(always)]
    pub fn compare(&mut self) -> Edges {
        let hsync_ends = self.compare_hsync();
        let starts_line_of_type_2 = self.column == 0 && self.kind == CrtcType::Type2;
        if starts_line_of_type_2 {
            self.horizontal_border &= self.hsync;
        }
        if self.column == self.registers[HORIZONTAL_DISPLAYED] {
            self.horizontal_border = true;
            if self.kind == CrtcType::Type2 {
                self.save_address_as_type_2();
            } else if self.saves_address() {
                self.row_address = self.address;
            }
        }
        if self.row == self.registers[VERTICAL_DISPLAYED]
            && (self.column == 0 || !self.kind.is_asic())
        {
            self.vertical_border = true;
            self.interlace.odd_next_frame = !self.interlace.odd_frame;
        }
        if self.kind == CrtcType::Type0 && self.column < 2 {
            self.look_for_last_line();
        } else if starts_line_of_type_2 {
            self.begin_line_as_type_2();
        }
        Edges {
            hsync_ends,
            vsync_starts: self.compare_vsync(hsync_ends),
        }
    }

    /// Starts or ends the HSYNC. Returns whether the Gate Array sees one end.
    #[inline(always)]
    fn compare_hsync(&mut self) -> bool {
        let width = self.hsync_width();
        let mut starts = self.column == self.registers[HSYNC_POSITION];
        let mut ends = self.hsync && self.hsync_count == width;
        match self.kind {
            // Type 0 cannot start an HSYNC in the microsecond in which it ends another.
            CrtcType::Type0 => starts &= width != 0 && !ends,
            CrtcType::Type1 if width == 0 => (starts, ends) = (false, self.hsync),
            CrtcType::Type1 | CrtcType::Type2 => {}
            CrtcType::Type3 | CrtcType::Type4 => {
                std::mem::swap(&mut starts, &mut self.hsync_is_due)
            }
        }
        if starts {
            // An HSYNC that was about to end goes on, until its counter has wrapped to R3 again.
            self.hsync = true;
        } else if ends {
            (self.hsync, self.hsync_count) = (false, 0);
        }
        // When one HSYNC runs into the next, only type 1 leaves a gap that the Gate Array sees.
        ends && (!starts || self.kind == CrtcType::Type1)
    }

    /// The display enable signal, before any skew.
    #[inline(always)]
    fn displays(&self) -> bool {
        // On type 1, R6 = 0 forces the border, but only for as long as R6 stays 0.
        let forced = self.kind == CrtcType::Type1 && self.registers[VERTICAL_DISPLAYED] == 0;
        !(self.horizontal_border || self.vertical_border || forced)
    }

    /// The skew in R8: 1 and 2 delay the display enable by as many characters, and 3 turns it off.
    #[inline(always)]
    fn skew(&self) -> u8 {
        match self.kind {
            CrtcType::Type1 | CrtcType::Type2 => 0,
            _ => self.registers[MODE] >> 4 & 3,
        }
    }

    #[inline(always)]
    pub fn character(&self) -> Character {
        let signals = self.display_history << 1 | u8::from(self.displays());
        Character {
            address: self.address,
            raster: self.output_raster(),
            display: signals >> self.skew() & 1 != 0,
        }
    }

    /// The number of characters until the line ends or, if the column is past R0, until it wraps to
    /// 0.
    #[inline(always)]
    pub fn characters_left_in_line(&self) -> u16 {
        let total = self.registers[HORIZONTAL_TOTAL];
        let last = if self.column <= total { total } else { u8::MAX };
        u16::from(last - self.column) + 1
    }

    /// Whether a sync has been triggered, and is waiting to start.
    #[inline(always)]
    fn awaits_sync(&self) -> bool {
        self.hsync_is_due || self.vsync_delay != VsyncDelay::None
    }

    /// For how many characters the outputs stay as [`Self::compare`] has just set them: at least 1.
    #[inline(always)]
    pub fn steady_characters(&self) -> u16 {
        let skewing = self.skew() != 0 && self.display_history != u8::from(self.displays()) * 3;
        if skewing || self.vsync == Vsync::Lingering || self.awaits_sync() {
            return 1;
        }
        let steps_before = |target: u8, counter: u8| target.wrapping_sub(counter).wrapping_sub(1);
        let mut more = steps_before(self.registers[HORIZONTAL_DISPLAYED], self.column)
            .min(steps_before(self.registers[HSYNC_POSITION], self.column));
        if self.hsync {
            more = more.min(steps_before(self.hsync_width(), self.hsync_count) & 0x0F);
        }
        self.characters_left_in_line().min(u16::from(more) + 1)
    }

    /// If a standard line starts now, returns the columns of its HSYNC. Such a line is 64
    /// characters of display, border, HSYNC and border again. In overscan the second border is
    /// missing: the HSYNC ends with the line, and must have done so in the previous line too.
    #[inline(always)]
    pub fn standard_line(&self) -> Option<Range<u8>> {
        if self.column != 0 {
            return None;
        }
        let position = self.registers[HSYNC_POSITION];
        let start = position.saturating_add(self.kind.is_asic().into());
        let hsync = start..start.saturating_add(self.hsync_width());
        let fits = match self.hsync {
            false => hsync.end < LINE_CHARACTERS,
            true => {
                hsync.end == LINE_CHARACTERS
                    && self.hsync_count == self.hsync_width()
                    && self.kind != CrtcType::Type2
            }
        };
        let is_standard = fits
            && !(self.awaits_sync() || self.interlaces())
            && self.skew() == 0
            && self.registers[HORIZONTAL_TOTAL] == LINE_CHARACTERS - 1
            && (1..=position).contains(&self.registers[HORIZONTAL_DISPLAYED]);
        is_standard.then_some(hsync)
    }

    /// Advances the counters through a whole standard line. The caller tells the Gate Array about
    /// its HSYNC.
    #[inline(always)]
    pub fn skip_standard_line(&mut self) -> StandardLine {
        let (hsync, count) = (self.hsync, self.hsync_count);
        let vsync_starts = self.compare().vsync_starts;
        let (first, displayed) = (self.character(), self.registers[HORIZONTAL_DISPLAYED]);
        self.skip_to(displayed);
        self.compare();
        if self.kind == CrtcType::Type2 {
            self.end_hsync_as_type_2();
        }
        self.skip_to(LINE_CHARACTERS - 1);
        self.display_history = 0;
        (self.hsync, self.hsync_count) = (hsync, count - u8::from(hsync));
        self.hsync_is_due = false;
        let last = self.character();
        self.advance(1);
        StandardLine {
            vsync_starts,
            first,
            displayed,
            last,
        }
    }

    #[inline(always)]
    fn skip_to(&mut self, column: u8) {
        self.address = (self.address + u16::from(column - self.column)) & ADDRESS_MASK;
        self.column = column;
    }

    /// Advances the counters by this many characters, which must be no more than
    /// [`Self::steady_characters`].
    #[inline(always)]
    pub fn advance(&mut self, characters: u16) {
        let last_column = self.column + (characters - 1) as u8;
        let display = u8::from(self.displays());
        self.display_history = match characters {
            1 => self.display_history << 1 & 2 | display,
            _ => display * 3,
        };
        if self.hsync {
            self.hsync_count = (self.hsync_count + characters as u8) & 0x0F;
            if self.kind == CrtcType::Type2 && self.hsync_count == self.hsync_width() {
                self.end_hsync_as_type_2();
            }
        }
        if self.frame_end == FrameEnd::Undecided && last_column >= 2 {
            self.frame_end = FrameEnd::after_last_line(self.registers[VERTICAL_ADJUST]);
        }
        self.address = (self.address + characters) & ADDRESS_MASK;
        self.column = last_column.wrapping_add(1);
        if last_column == self.registers[HORIZONTAL_TOTAL] {
            self.end_line();
        }
    }
}
