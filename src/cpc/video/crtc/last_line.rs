//! How type 2 finds the last line of a frame. It latches its comparisons with R4 and R9 at a few
//! moments only, and an HSYNC can hide them.

use super::{Crtc, FrameEnd, HSYNC_POSITION, MAX_RASTER, VERTICAL_ADJUST};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LastLine {
    /// Whether this line has been found to be the last. Nothing clears this before the next line.
    pub is_found: bool,
    /// Whether a write to R4 or R9 can still make this line the last.
    pub can_still_be_found: bool,
    /// Whether the counters matched R4 and R9 as the latest HSYNC ended. If so, the next line does
    /// not start as a last line.
    pub was_found_in_hsync: bool,
    /// Whether the raster matched R9 as this line began, before any write in its first microsecond.
    pub began_on_last_raster: bool,
}

impl Crtc {
    pub(super) fn begin_line_as_type_2(&mut self) {
        let can_still_be_found = (self.row, self.raster) != (0, 0);
        let ends_row = match self.last_line.began_on_last_raster {
            true => !self.last_line.was_found_in_hsync,
            false => can_still_be_found && self.at_last_raster(),
        };
        self.last_line.is_found = ends_row && self.at_last_row() && !self.hsync;
        self.last_line.can_still_be_found = can_still_be_found;
    }

    /// Called in the last microsecond of an HSYNC.
    pub(super) fn end_hsync_as_type_2(&mut self) {
        let is_last = self.at_last_line();
        self.last_line.was_found_in_hsync = is_last;
        self.last_line.can_still_be_found |= !is_last;
    }

    /// Called after a write to R4 or R9, which outside an HSYNC can make this line the last.
    pub(super) fn recheck_last_line(&mut self) {
        let in_hsync = self.hsync && self.hsync_count != self.hsync_width()
            || self.column == self.registers[HSYNC_POSITION];
        let is_last = self.at_last_line();
        self.last_line.is_found |= self.last_line.can_still_be_found && is_last && !in_hsync;
    }

    /// Whether this line ends the frame, with its vertical adjust but without interlace's extra
    /// line.
    fn completes_frame(&self) -> bool {
        let adjust = self.registers[VERTICAL_ADJUST];
        match self.frame_end {
            FrameEnd::Adjusting => (self.adjust_lines + 1) & 0x1F == adjust,
            _ => self.last_line.is_found && adjust == 0,
        }
    }

    /// Called when the column reaches R1, where type 2 latches the address of the next line. In a
    /// frame's last line, it takes that from R12 and R13.
    pub(super) fn save_address_as_type_2(&mut self) {
        let is_last = match self.interlace.in_extra_line {
            true => self.interlaces(),
            false => self.completes_frame() && !self.wants_extra_line(),
        };
        let ends_row = match self.in_video_mode() {
            true => self.interlace.half_raster == self.registers[MAX_RASTER] / 2,
            false => self.at_last_raster(),
        };
        if is_last {
            self.row_address = self.start_address();
        } else if ends_row {
            self.row_address = self.address;
        }
    }

    pub(super) fn count_line_as_type_2(&mut self) {
        let ends_half = self.at_last_raster() || self.raster == self.registers[MAX_RASTER] / 2;
        let half_raster = &mut self.interlace.half_raster;
        *half_raster = if ends_half {
            0
        } else {
            (*half_raster + 1) & 0x1F
        };
        if self.interlace.in_extra_line && !self.interlaces() {
            // Interlace was turned off during the extra line, so the frame does not end after all.
            (self.interlace.in_extra_line, self.frame_end) = (false, FrameEnd::NotYet);
            self.adjust_lines = 0;
            self.count_raster();
        } else if self.interlace.in_extra_line || self.completes_frame() {
            self.count_raster();
            self.end_frame();
        } else {
            if self.frame_end == FrameEnd::Adjusting {
                self.adjust_lines = (self.adjust_lines + 1) & 0x1F;
            } else if self.last_line.is_found {
                self.frame_end = FrameEnd::Adjusting;
            }
            self.count_raster();
        }
        self.last_line.began_on_last_raster = self.at_last_raster();
    }
}
