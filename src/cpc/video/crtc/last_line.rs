//! Type 2's way to find the end of a frame, which depends on where the HSYNC falls.

use super::{Crtc, Ending, HSYNC_POSITION, LAST_RASTER, VERTICAL_ADJUST};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LastLine {
    /// Nothing clears it before the next line.
    pub is_found: bool,
    /// A write to R4 or R9 can still make this line the last.
    pub is_sought: bool,
    /// The latest HSYNC ended in a last line, so the next line does not start as one.
    pub was_found_in_hsync: bool,
    /// A write to R9 in a line's first microsecond comes after this is noted.
    pub began_on_last_raster: bool,
}

impl Crtc {
    pub(super) fn begin_line_as_type_2(&mut self) {
        let is_sought = (self.row, self.raster) != (0, 0);
        let ends_row = match self.last_line.began_on_last_raster {
            true => !self.last_line.was_found_in_hsync,
            false => is_sought && self.at_last_raster(),
        };
        self.last_line.is_found = ends_row && self.at_last_row() && !self.hsync;
        self.last_line.is_sought = is_sought;
    }

    /// In the last microsecond of an HSYNC.
    pub(super) fn end_hsync_as_type_2(&mut self) {
        let is_last = self.at_last_row() && self.at_last_raster();
        self.last_line.was_found_in_hsync = is_last;
        self.last_line.is_sought |= !is_last;
    }

    /// R4 or R9 has just been written.
    pub(super) fn seek_last_line(&mut self) {
        let in_hsync = self.hsync && self.hsync_count != self.hsync_width()
            || self.column == self.registers[HSYNC_POSITION];
        let is_last = self.at_last_row() && self.at_last_raster();
        self.last_line.is_found |= self.last_line.is_sought && is_last && !in_hsync;
    }

    /// Whether the lines of R4, R9 and R5 end with this one.
    fn completes_frame(&self) -> bool {
        let adjust = self.registers[VERTICAL_ADJUST];
        match self.ending {
            Ending::Adjusting => (self.extra_lines + 1) & 0x1F == adjust,
            _ => self.last_line.is_found && adjust == 0,
        }
    }

    /// The column has reached R1: this is when it takes R12 and R13.
    pub(super) fn save_address_as_type_2(&mut self) {
        let is_last = match self.interlace.in_extra_line {
            true => self.interlaces(),
            false => self.completes_frame() && !self.wants_extra_line(),
        };
        let ends_row = match self.in_video_mode() {
            true => self.interlace.half_raster == self.registers[LAST_RASTER] / 2,
            false => self.at_last_raster(),
        };
        if is_last {
            self.row_address = self.start_address();
        } else if ends_row {
            self.row_address = self.address;
        }
    }

    pub(super) fn count_line_as_type_2(&mut self) {
        let ends_half = self.at_last_raster() || self.raster == self.registers[LAST_RASTER] / 2;
        let half_raster = &mut self.interlace.half_raster;
        *half_raster = if ends_half {
            0
        } else {
            (*half_raster + 1) & 0x1F
        };
        if self.interlace.in_extra_line && !self.interlaces() {
            // It forgets that the frame was over.
            (self.interlace.in_extra_line, self.ending) = (false, Ending::NotYet);
            self.extra_lines = 0;
            self.count_raster();
        } else if self.interlace.in_extra_line || self.completes_frame() {
            self.count_raster();
            self.end_frame();
        } else {
            if self.ending == Ending::Adjusting {
                self.extra_lines = (self.extra_lines + 1) & 0x1F;
            } else if self.last_line.is_found {
                self.ending = Ending::Adjusting;
            }
            self.count_raster();
        }
        self.last_line.began_on_last_raster = self.at_last_raster();
    }
}
