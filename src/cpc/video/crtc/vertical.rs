//! Counting lines, rows and frames, where the types of CRTC differ most.

use super::{Crtc, HORIZONTAL_TOTAL, VERTICAL_ADJUST, VSYNC_POSITION};
use crate::cpc::CrtcType;

/// How near the frame is to its end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ending {
    #[default]
    NotYet,
    /// Type 0 has found the last line, and will look at R5 when the column reaches 2.
    Undecided,
    /// Type 0 will start a frame after this line, whatever is written meanwhile.
    LastLine,
    /// R4 was changed in the last microsecond of the last line: too late to put off R5's lines.
    AboutToAdjust,
    /// The extra lines of R5.
    Adjusting,
}

impl Crtc {
    #[inline(always)]
    pub(super) fn look_for_last_line(&mut self) {
        let last = self.at_last_row() && self.at_last_raster();
        match self.ending {
            Ending::NotYet if last => self.ending = Ending::Undecided,
            Ending::Undecided if !last => self.ending = Ending::Adjusting,
            _ => {}
        }
    }

    #[inline(always)]
    pub(super) fn end_line(&mut self) {
        self.column = 0;
        // Type 2 waits to see whether the line starts in an HSYNC.
        self.past_last_column &= self.kind == CrtcType::Type2;
        match self.kind {
            CrtcType::Type0 => self.count_line_as_type_0(),
            CrtcType::Type1 => self.count_line_as_type_1(),
            CrtcType::Type2 => self.count_line_as_type_2(),
            CrtcType::Type3 | CrtcType::Type4 => self.count_line_as_asic(),
        }
        self.address = if self.in_first_row {
            self.start_address()
        } else {
            self.row_address
        };
        if self.counts_vsync() && !self.frozen {
            self.count_vsync_line();
        }
        // Type 0 only allows a VSYNC after a line that has reached column 2.
        if self.kind == CrtcType::Type0 && self.registers[HORIZONTAL_TOTAL] < 2 {
            self.vsync_row_seen = self.row == self.registers[VSYNC_POSITION];
        }
    }

    #[inline(always)]
    fn count_line_as_type_0(&mut self) {
        let was_frozen = self.frozen;
        self.frozen = self.registers[HORIZONTAL_TOTAL] == 0;
        if self.frozen {
            // The row had already been told to count.
            if !was_frozen && self.at_last_raster() {
                self.row = (self.row + 1) & 0x7F;
            }
            return;
        }
        let adjust = self.registers[VERTICAL_ADJUST];
        match self.ending {
            _ if self.interlace.in_extra_line => self.end_frame(),
            Ending::NotYet => self.count_raster(),
            Ending::LastLine => {
                self.count_raster();
                self.end_frame();
            }
            // A line too short to reach column 2 is followed by at least one more.
            Ending::Undecided => {
                self.count_raster();
                self.ending = match adjust {
                    0 => Ending::LastLine,
                    _ => Ending::Adjusting,
                };
            }
            Ending::AboutToAdjust => {
                self.count_raster();
                self.ending = Ending::Adjusting;
            }
            Ending::Adjusting => {
                if self.at_last_row() {
                    self.count_raster();
                } else {
                    self.raster = (self.raster + 1) & 0x1F;
                }
                if self.raster == adjust {
                    self.end_frame();
                }
            }
        }
        self.interlace.doubles = self.in_video_mode();
    }

    #[inline(always)]
    fn count_line_as_type_1(&mut self) {
        let adjust = self.registers[VERTICAL_ADJUST];
        let last = self.at_last_row() && self.at_last_raster();
        let was_adjusting = self.ending == Ending::Adjusting;
        // A frame of one row passes its hold on R12 and R13 to the extra lines.
        let starts_adjusting =
            last && adjust != 0 && !was_adjusting || self.ending == Ending::AboutToAdjust;
        self.in_first_row &= starts_adjusting || !self.saves_address();
        self.count_raster();
        if self.interlace.in_extra_line {
            return self.end_frame();
        }
        if starts_adjusting {
            self.ending = Ending::Adjusting;
        } else if was_adjusting {
            self.extra_lines = (self.extra_lines + 1) & 0x1F;
            if adjust != 0 && self.extra_lines == adjust {
                return self.end_frame();
            }
        }
        if last && adjust == 0 {
            // Extra lines whose R5 was cleared run on to here.
            self.end_frame();
        }
    }

    /// The raster cannot overflow, and the extra lines belong to the last row.
    fn count_line_as_asic(&mut self) {
        let lines_added = match self.ending {
            Ending::Adjusting => self.raster + 1,
            _ if self.at_last_row() && self.at_last_raster() => 0,
            _ => return self.count_raster(),
        };
        (self.ending, self.raster) = (Ending::Adjusting, lines_added);
        if self.interlace.in_extra_line || lines_added >= self.registers[VERTICAL_ADJUST] {
            self.raster = 0;
            self.end_frame();
        }
    }

    /// Whether the next row starts at the address that this line has reached at R1.
    #[inline(always)]
    pub(super) fn saves_address(&self) -> bool {
        let is_stuck = self.compares_parity && !self.interlace.odd_frame
            || self.ending == Ending::Adjusting && self.kind.is_asic();
        self.at_last_raster() && !is_stuck
    }

    #[inline(always)]
    pub(super) fn count_raster(&mut self) {
        if self.at_last_raster() {
            self.vsync_is_blocked = false;
            self.interlace.odd_rasters ^= self.has_odd_rows();
            self.raster = self.first_raster();
            self.row = (self.row + 1) & 0x7F;
        } else {
            self.raster = self.next_raster();
        }
    }

    /// The counters are those of one more line, which interlace may want.
    pub(super) fn end_frame(&mut self) {
        if !self.interlace.in_extra_line && self.wants_extra_line() {
            self.interlace.in_extra_line = true;
            return;
        }
        self.alternate_frame();
        self.vsync_is_blocked = false;
        (self.row, self.raster, self.extra_lines) = (0, self.first_raster(), 0);
        (self.ending, self.past_last_row) = (Ending::NotYet, false);
        (self.frames, self.compares_parity) = ((self.frames + 1) & 0x1F, false);
        match self.kind {
            CrtcType::Type1 => self.in_first_row = true,
            CrtcType::Type2 => {}
            _ => self.row_address = self.start_address(),
        }
    }
}
