//! Counting lines, rows and frames, where the types of CRTC differ most.

use super::{Crtc, HORIZONTAL_TOTAL, VERTICAL_ADJUST, VSYNC_POSITION};
use crate::cpc::CrtcType;

/// How far the CRTC has got towards ending the frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FrameEnd {
    #[default]
    NotYet,
    /// Type 0 has found the last line, and will look at R5 when the column reaches 2.
    Undecided,
    /// Type 0 will start a frame after this line, whatever is written meanwhile.
    LastLine,
    /// R4 was changed in the last microsecond of the last line, too late to put off the vertical
    /// adjust.
    AboutToAdjust,
    /// The lines of the vertical adjust are being counted.
    Adjusting,
}

impl FrameEnd {
    /// What type 0 decides once it has found the last line, given R5.
    #[inline(always)]
    pub(super) fn after_last_line(adjust: u8) -> Self {
        match adjust {
            0 => Self::LastLine,
            _ => Self::Adjusting,
        }
    }
}

impl Crtc {
    /// Type 0 tests for the last line in columns 0 and 1 only.
    #[inline(always)]
    pub(super) fn look_for_last_line(&mut self) {
        let last = self.at_last_line();
        match self.frame_end {
            FrameEnd::NotYet if last => self.frame_end = FrameEnd::Undecided,
            FrameEnd::Undecided if !last => self.frame_end = FrameEnd::Adjusting,
            _ => {}
        }
    }

    #[inline(always)]
    pub(super) fn end_line(&mut self) {
        self.column = 0;
        // Type 2 waits to see whether the line starts in an HSYNC.
        self.horizontal_border &= self.kind == CrtcType::Type2;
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
            // Counting stops, but an increment of the row that was already decided still happens.
            if !was_frozen && self.at_last_raster() {
                self.row = (self.row + 1) & 0x7F;
            }
            return;
        }
        let adjust = self.registers[VERTICAL_ADJUST];
        match self.frame_end {
            _ if self.interlace.in_extra_line => self.end_frame(),
            FrameEnd::NotYet => self.count_raster(),
            FrameEnd::LastLine => {
                self.count_raster();
                self.end_frame();
            }
            // A line too short to reach column 2 is followed by at least one more.
            FrameEnd::Undecided => {
                self.count_raster();
                self.frame_end = FrameEnd::after_last_line(adjust);
            }
            FrameEnd::AboutToAdjust => {
                self.count_raster();
                self.frame_end = FrameEnd::Adjusting;
            }
            FrameEnd::Adjusting => {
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
        let last = self.at_last_line();
        let was_adjusting = self.frame_end == FrameEnd::Adjusting;
        let starts_adjusting =
            last && adjust != 0 && !was_adjusting || self.frame_end == FrameEnd::AboutToAdjust;
        // In a frame of one row, the vertical adjust also takes R12 and R13 on each line.
        self.in_first_row &= starts_adjusting || !self.saves_address();
        self.count_raster();
        if self.interlace.in_extra_line {
            return self.end_frame();
        }
        if starts_adjusting {
            self.frame_end = FrameEnd::Adjusting;
        } else if was_adjusting {
            self.adjust_lines = (self.adjust_lines + 1) & 0x1F;
            if adjust != 0 && self.adjust_lines == adjust {
                return self.end_frame();
            }
        }
        if last && adjust == 0 {
            // This also ends a vertical adjust during which R5 was cleared.
            self.end_frame();
        }
    }

    /// On an ASIC, the raster cannot run past R9, and the vertical adjust lengthens the last row.
    fn count_line_as_asic(&mut self) {
        let lines_added = match self.frame_end {
            FrameEnd::Adjusting => self.raster + 1,
            _ if self.at_last_line() => 0,
            _ => return self.count_raster(),
        };
        (self.frame_end, self.raster) = (FrameEnd::Adjusting, lines_added);
        if self.interlace.in_extra_line || lines_added >= self.registers[VERTICAL_ADJUST] {
            self.raster = 0;
            self.end_frame();
        }
    }

    /// Whether the next row starts at the address that this line has reached at R1.
    #[inline(always)]
    pub(super) fn saves_address(&self) -> bool {
        let is_stuck = self.rupture_for_dummies && !self.interlace.odd_frame
            || self.frame_end == FrameEnd::Adjusting && self.kind.is_asic();
        self.at_last_raster() && !is_stuck
    }

    /// Moves on to the next raster, or to the next row after the last raster.
    #[inline(always)]
    pub(super) fn count_raster(&mut self) {
        if self.at_last_raster() {
            self.vsync_is_blocked = false;
            self.interlace.odd_rasters ^= self.has_odd_row_height();
            self.raster = self.first_raster();
            self.row = (self.row + 1) & 0x7F;
        } else {
            self.raster = self.next_raster();
        }
    }

    /// Starts a new frame, unless interlace adds its extra line first. The counters must already be
    /// those of a next line, in case it does.
    pub(super) fn end_frame(&mut self) {
        if !self.interlace.in_extra_line && self.wants_extra_line() {
            self.interlace.in_extra_line = true;
            return;
        }
        self.alternate_frame();
        self.vsync_is_blocked = false;
        (self.row, self.raster, self.adjust_lines) = (0, self.first_raster(), 0);
        (self.frame_end, self.vertical_border) = (FrameEnd::NotYet, false);
        (self.frame_count, self.rupture_for_dummies) = ((self.frame_count + 1) & 0x1F, false);
        match self.kind {
            CrtcType::Type1 => self.in_first_row = true,
            CrtcType::Type2 => {}
            _ => self.row_address = self.start_address(),
        }
    }
}
