//! Counting lines, rows and frames, where the types of CRTC differ most.

use super::{Crtc, HORIZONTAL_TOTAL, SYNC_WIDTHS, VERTICAL_ADJUST, VSYNC_POSITION};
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
    /// The extra lines of R5.
    Adjusting,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Vsync {
    #[default]
    Off,
    /// Type 0 does not count a line in the middle of which it started.
    InPartOfALine,
    Counting,
    /// It falls when the next line starts.
    Complete,
    /// On type 0, the PPI sees it for one more microsecond. This is inferred from Kevin Thacker's
    /// HSYNC width test, which needs that, and which a real type 1 fails.
    Lingering,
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

    /// Whether a VSYNC starts.
    #[inline(always)]
    pub(super) fn compare_vsync(&mut self) -> bool {
        let equal = self.row == self.registers[VSYNC_POSITION];
        match (self.vsync, self.kind) {
            (Vsync::Complete, CrtcType::Type0) => self.vsync = Vsync::Lingering,
            (Vsync::Complete | Vsync::Lingering, _) => self.vsync = Vsync::Off,
            _ => {}
        }
        let starts = equal && !self.vsync_row_seen && !self.counts_vsync();
        self.vsync_row_seen = equal;
        if starts {
            self.vsync = match (self.kind, self.column) {
                (CrtcType::Type0, 1..) => Vsync::InPartOfALine,
                _ => Vsync::Counting,
            };
        }
        starts
    }

    #[inline(always)]
    fn counts_vsync(&self) -> bool {
        matches!(self.vsync, Vsync::InPartOfALine | Vsync::Counting)
    }

    /// The pin, in the last microsecond that was run.
    pub fn in_vsync(&self) -> bool {
        self.vsync != Vsync::Off
    }

    #[inline(always)]
    pub(super) fn end_line(&mut self) {
        (self.column, self.past_last_column) = (0, false);
        match self.kind {
            CrtcType::Type0 => self.count_line_as_type_0(),
            CrtcType::Type1 => self.count_line_as_type_1(),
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

    fn count_vsync_line(&mut self) {
        if std::mem::replace(&mut self.vsync, Vsync::Counting) == Vsync::InPartOfALine {
            return;
        }
        let height = match self.kind {
            CrtcType::Type0 => self.registers[SYNC_WIDTHS] >> 4,
            CrtcType::Type1 => 0,
        };
        self.vsync_count = (self.vsync_count + 1) & 0x0F;
        if self.vsync_count == height {
            (self.vsync, self.vsync_count) = (Vsync::Complete, 0);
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
            Ending::NotYet => self.count_raster(),
            Ending::LastLine => self.start_frame(),
            // A line too short to reach column 2 is followed by at least one more.
            Ending::Undecided => {
                self.count_raster();
                self.ending = match adjust {
                    0 => Ending::LastLine,
                    _ => Ending::Adjusting,
                };
            }
            Ending::Adjusting => {
                if self.at_last_row() {
                    self.count_raster();
                } else {
                    self.raster = (self.raster + 1) & 0x1F;
                }
                if self.raster == adjust {
                    self.start_frame();
                }
            }
        }
    }

    #[inline(always)]
    fn count_line_as_type_1(&mut self) {
        let adjust = self.registers[VERTICAL_ADJUST];
        let last = self.at_last_row() && self.at_last_raster();
        if self.ending == Ending::Adjusting {
            self.extra_lines = (self.extra_lines + 1) & 0x1F;
            if adjust != 0 && self.extra_lines == adjust {
                return self.start_frame();
            }
        } else if last && adjust != 0 {
            // A frame of one row passes its hold on R12 and R13 to the extra lines.
            self.ending = Ending::Adjusting;
            return self.count_raster();
        }
        if last && adjust == 0 {
            // Clearing R5 during the extra lines does not end them.
            let adjustment = (self.ending, self.extra_lines);
            self.start_frame();
            (self.ending, self.extra_lines) = adjustment;
        } else {
            self.in_first_row &= !self.at_last_raster();
            self.count_raster();
        }
    }

    #[inline(always)]
    fn count_raster(&mut self) {
        if self.at_last_raster() {
            self.raster = 0;
            self.row = (self.row + 1) & 0x7F;
        } else {
            self.raster = (self.raster + 1) & 0x1F;
        }
    }

    fn start_frame(&mut self) {
        (self.row, self.raster, self.extra_lines) = (0, 0, 0);
        (self.ending, self.past_last_row) = (Ending::NotYet, false);
        match self.kind {
            CrtcType::Type0 => self.row_address = self.start_address(),
            CrtcType::Type1 => self.in_first_row = true,
        }
    }
}
