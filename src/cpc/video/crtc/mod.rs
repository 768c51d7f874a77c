//! The 6845: counters, and comparators that test them for equality with the registers.
//!
//! A microsecond has three steps: the Z80's write if there is one, [`Crtc::compare`], then
//! [`Crtc::advance`]. Counter names and the differences between types follow Longshot's
//! *Amstrad CPC CRTC Compendium*.

mod forecast;
mod interlace;
mod last_line;
mod latency;
mod readback;
mod vertical;
mod vsync;

pub use vertical::Ending;
pub use vsync::{Delay, Vsync};

use std::ops::Range;

use super::monitor::LINE_MICROS;
use crate::cpc::CrtcType;
use interlace::Interlace;
use last_line::LastLine;

const HORIZONTAL_TOTAL: usize = 0;
const HORIZONTAL_DISPLAYED: usize = 1;
const HSYNC_POSITION: usize = 2;
const SYNC_WIDTHS: usize = 3;
const VERTICAL_TOTAL: usize = 4;
const VERTICAL_ADJUST: usize = 5;
const VERTICAL_DISPLAYED: usize = 6;
const VSYNC_POSITION: usize = 7;
/// Interlace and skew.
const MODE: usize = 8;
const LAST_RASTER: usize = 9;
const START_HIGH: usize = 12;
const START_LOW: usize = 13;

/// The bits that each writable register has.
const WIDTHS: [u8; 16] = [
    0xFF, 0xFF, 0xFF, 0xFF, 0x7F, 0x1F, 0x7F, 0x7F, 0xF3, 0x1F, 0x7F, 0x1F, 0x3F, 0xFF, 0x3F, 0xFF,
];
/// The chip powers up with anything in its registers; these give a steady frame.
const AT_POWER_ON: [u8; 18] = [
    63, 40, 46, 0x8E, 38, 0, 25, 30, 0, 7, 0, 0, 0x30, 0, 0, 0, 0, 0,
];
pub const ADDRESS_MASK: u16 = 0x3FFF;

/// What the CRTC asks the Gate Array to show for one microsecond.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fetch {
    pub address: u16,
    pub raster: u8,
    /// False for the border.
    pub display: bool,
}

impl Fetch {
    #[inline(always)]
    pub fn after(self, micros: u16) -> Self {
        let address = (self.address + micros) & ADDRESS_MASK;
        Self { address, ..self }
    }

    /// Whether one stretch of characters, or of border, can hold both.
    #[inline(always)]
    pub fn leads_to(self, next: Self) -> bool {
        self.after(1) == next || !self.display && !next.display
    }

    /// The board leaves out address bits 10 and 11, and puts the raster in their place.
    #[inline(always)]
    pub fn ram_address(self) -> u16 {
        (self.address & 0x3000) << 2
            | u16::from(self.raster & 7) << 11
            | (self.address & 0x3FF) << 1
    }

    /// How many characters, from this one on, follow one another in RAM.
    #[inline(always)]
    pub fn left_in_2k(self) -> u16 {
        0x400 - (self.address & 0x3FF)
    }

    /// The fewest characters that the CRTC could count from `address` before it reads `ram_address`.
    #[inline(always)]
    pub fn distance(address: u16, ram_address: u16) -> u16 {
        (ram_address >> 1).wrapping_sub(address) & 0x3FF
    }

    /// Likewise, before it reads anything in a 16K block.
    #[inline(always)]
    pub fn distance_to_block(address: u16, block: u16) -> u16 {
        match address >> 12 == block {
            true => 0,
            false => (block << 12).wrapping_sub(address) & ADDRESS_MASK,
        }
    }
}

/// What the CRTC has asked for in a line that was run in one go.
pub struct PlainLine {
    pub vsync_starts: bool,
    pub first: Fetch,
    /// How many characters are like the first.
    pub displayed: u8,
    pub last: Fetch,
}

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
    /// C0.
    pub column: u8,
    /// C9.
    pub raster: u8,
    /// C4.
    pub row: u8,
    /// C5, which only types 1 and 2 have: the others count their extra lines on the raster.
    pub extra_lines: u8,
    pub ending: Ending,
    /// C3l and C3h.
    pub hsync_count: u8,
    pub vsync_count: u8,
    pub hsync: bool,
    /// An ASIC starts its HSYNC a microsecond after it has met R2.
    pub hsync_is_due: bool,
    pub vsync: Vsync,
    pub vsync_delay: Delay,
    /// The row has been equal to R7 since it was last looked at, so it starts no new VSYNC.
    pub vsync_row_seen: bool,
    /// Type 0 has had R7 set to its row too early in a line, and starts none before the next row.
    pub vsync_is_blocked: bool,
    pub past_last_column: bool,
    pub past_last_row: bool,
    /// The display signal of one and two microseconds ago, for the skew.
    pub display_history: u8,
    pub address: u16,
    pub row_address: u16,
    /// Type 1 takes R12 and R13 at the start of every line of the first row.
    pub in_first_row: bool,
    /// Type 0 stops counting lines while R0 is 0.
    pub frozen: bool,
    /// Setting R5 as a line ends makes type 1 take R12 and R13 again, and miss the ends of the rows
    /// of an even frame: Longshot's "rupture for dummies".
    pub compares_parity: bool,
    pub interlace: Interlace,
    pub last_line: LastLine,
    /// Five bits, of which an ASIC shows the highest.
    pub frames: u8,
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

    /// Without the effects of a write.
    pub fn load(&mut self, registers: [u8; 18]) {
        for (register, width) in WIDTHS.into_iter().enumerate() {
            self.registers[register] = registers[register] & width;
        }
    }

    pub fn select(&mut self, register: u8) {
        self.selected = register & 0x1F;
    }

    pub fn write(&mut self, value: u8) {
        let register = usize::from(self.selected);
        let Some(width) = WIDTHS.get(register) else {
            return;
        };
        let before = std::mem::replace(&mut self.registers[register], value & width);
        match (register, self.kind) {
            (MODE, _) => self.change_interlace(before),
            (VSYNC_POSITION, CrtcType::Type0) if self.previous_column() < 2 => {
                self.vsync_row_seen = self.row == self.registers[VSYNC_POSITION];
                self.vsync_is_blocked |= self.vsync_row_seen && before != self.row;
            }
            (VERTICAL_ADJUST, CrtcType::Type1) => {
                let ends_line = self.column == self.registers[HORIZONTAL_TOTAL];
                if ends_line && before == 0 && value & width != 0 {
                    self.compares_parity = true;
                    self.in_first_row = true;
                }
            }
            (VERTICAL_TOTAL, CrtcType::Type0 | CrtcType::Type1) => {
                let ends_line = self.column == self.registers[HORIZONTAL_TOTAL];
                let adjusts = match self.kind {
                    CrtcType::Type0 => self.ending == Ending::Adjusting,
                    _ => self.ending == Ending::NotYet,
                } && self.registers[VERTICAL_ADJUST] != 0;
                if ends_line && adjusts && self.row == before && self.at_last_raster() {
                    self.ending = Ending::AboutToAdjust;
                }
            }
            (VERTICAL_TOTAL | LAST_RASTER, CrtcType::Type2) => self.seek_last_line(),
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
    fn at_last_row(&self) -> bool {
        self.row == self.registers[VERTICAL_TOTAL]
    }

    #[inline(always)]
    fn start_address(&self) -> u16 {
        u16::from_be_bytes([self.registers[START_HIGH], self.registers[START_LOW]])
    }

    /// Sets the outputs for the microsecond that begins.
    #[inline(always)]
    pub fn compare(&mut self) -> Edges {
        let hsync_ends = self.compare_hsync();
        let starts_line_of_type_2 = self.column == 0 && self.kind == CrtcType::Type2;
        if starts_line_of_type_2 {
            self.past_last_column &= self.hsync;
        }
        if self.column == self.registers[HORIZONTAL_DISPLAYED] {
            self.past_last_column = true;
            if self.kind == CrtcType::Type2 {
                self.save_address_as_type_2();
            } else if self.saves_address() {
                self.row_address = self.address;
            }
        }
        if self.row == self.registers[VERTICAL_DISPLAYED]
            && (self.column == 0 || !self.kind.is_asic())
        {
            self.past_last_row = true;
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

    /// Whether an HSYNC ends.
    #[inline(always)]
    fn compare_hsync(&mut self) -> bool {
        let width = self.hsync_width();
        let mut starts = self.column == self.registers[HSYNC_POSITION];
        let mut ends = self.hsync && self.hsync_count == width;
        match self.kind {
            // It cannot start one in the microsecond in which it ends another.
            CrtcType::Type0 => starts &= width != 0 && !ends,
            CrtcType::Type1 if width == 0 => (starts, ends) = (false, self.hsync),
            CrtcType::Type1 | CrtcType::Type2 => {}
            CrtcType::Type3 | CrtcType::Type4 => {
                std::mem::swap(&mut starts, &mut self.hsync_is_due)
            }
        }
        if starts {
            // One that was to end goes on, until its counter has come round again.
            self.hsync = true;
        } else if ends {
            (self.hsync, self.hsync_count) = (false, 0);
        }
        // Only type 1 is quick enough to show the Gate Array a gap.
        ends && (!starts || self.kind == CrtcType::Type1)
    }

    /// The display signal before any skew.
    #[inline(always)]
    fn displays(&self) -> bool {
        // On type 1, R6 = 0 gives a border for just as long as it lasts.
        let forced = self.kind == CrtcType::Type1 && self.registers[VERTICAL_DISPLAYED] == 0;
        !(self.past_last_column || self.past_last_row || forced)
    }

    /// 1 and 2 delay the display signal by as many microseconds, and 3 turns it off.
    #[inline(always)]
    fn skew(&self) -> u8 {
        match self.kind {
            CrtcType::Type1 | CrtcType::Type2 => 0,
            _ => self.registers[MODE] >> 4 & 3,
        }
    }

    #[inline(always)]
    pub fn fetch(&self) -> Fetch {
        let signals = self.display_history << 1 | u8::from(self.displays());
        Fetch {
            address: self.address,
            raster: self.shown_raster(),
            display: signals >> self.skew() & 1 != 0,
        }
    }

    /// If the column is past R0, only until it wraps.
    #[inline(always)]
    pub fn micros_left_in_line(&self) -> u16 {
        let total = self.registers[HORIZONTAL_TOTAL];
        let last = if self.column <= total { total } else { u8::MAX };
        u16::from(last - self.column) + 1
    }

    #[inline(always)]
    fn awaits_sync(&self) -> bool {
        self.hsync_is_due || self.vsync_delay != Delay::None
    }

    /// For how long the outputs stay as [`Self::compare`] has just set them: at least 1.
    #[inline(always)]
    pub fn steady_micros(&self) -> u16 {
        let skewing = self.skew() != 0 && self.display_history != u8::from(self.displays()) * 3;
        if skewing || self.vsync == Vsync::Lingering || self.awaits_sync() {
            return 1;
        }
        let ahead = |target: u8, counter: u8| target.wrapping_sub(counter).wrapping_sub(1);
        let mut more = ahead(self.registers[HORIZONTAL_DISPLAYED], self.column)
            .min(ahead(self.registers[HSYNC_POSITION], self.column));
        if self.hsync {
            more = more.min(ahead(self.hsync_width(), self.hsync_count) & 0x0F);
        }
        self.micros_left_in_line().min(u16::from(more) + 1)
    }

    /// The columns of the HSYNC, if a plain line starts now: display, border, HSYNC and border
    /// again, in 64 µs. In overscan, the HSYNC ends with the line, as it did with the last.
    #[inline(always)]
    pub fn plain_line(&self) -> Option<Range<u8>> {
        if self.column != 0 {
            return None;
        }
        let position = self.registers[HSYNC_POSITION];
        let start = position.saturating_add(self.kind.is_asic().into());
        let hsync = start..start.saturating_add(self.hsync_width());
        let fits = match self.hsync {
            false => hsync.end < LINE_MICROS,
            true => {
                hsync.end == LINE_MICROS
                    && self.hsync_count == self.hsync_width()
                    && self.kind != CrtcType::Type2
            }
        };
        let plain = fits
            && !(self.awaits_sync() || self.interlaces())
            && self.skew() == 0
            && self.registers[HORIZONTAL_TOTAL] == LINE_MICROS - 1
            && (1..=position).contains(&self.registers[HORIZONTAL_DISPLAYED]);
        plain.then_some(hsync)
    }

    /// Its HSYNC is left to the caller.
    #[inline(always)]
    pub fn skip_plain_line(&mut self) -> PlainLine {
        let (hsync, count) = (self.hsync, self.hsync_count);
        let vsync_starts = self.compare().vsync_starts;
        let (first, displayed) = (self.fetch(), self.registers[HORIZONTAL_DISPLAYED]);
        self.skip_to(displayed);
        self.compare();
        if self.kind == CrtcType::Type2 {
            self.end_hsync_as_type_2();
        }
        self.skip_to(LINE_MICROS - 1);
        self.display_history = 0;
        (self.hsync, self.hsync_count) = (hsync, count - u8::from(hsync));
        self.hsync_is_due = false;
        let last = self.fetch();
        self.advance(1);
        PlainLine {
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

    /// Counts through a span of no more than [`Self::steady_micros`].
    #[inline(always)]
    pub fn advance(&mut self, micros: u16) {
        let last_column = self.column + (micros - 1) as u8;
        let display = u8::from(self.displays());
        self.display_history = match micros {
            1 => self.display_history << 1 & 2 | display,
            _ => display * 3,
        };
        if self.hsync {
            self.hsync_count = (self.hsync_count + micros as u8) & 0x0F;
            if self.kind == CrtcType::Type2 && self.hsync_count == self.hsync_width() {
                self.end_hsync_as_type_2();
            }
        }
        if self.ending == Ending::Undecided && last_column >= 2 {
            self.ending = match self.registers[VERTICAL_ADJUST] {
                0 => Ending::LastLine,
                _ => Ending::Adjusting,
            };
        }
        self.address = (self.address + micros) & ADDRESS_MASK;
        self.column = last_column.wrapping_add(1);
        if last_column == self.registers[HORIZONTAL_TOTAL] {
            self.end_line();
        }
    }
}
