//! The fast path for a standard line: it is run in one step, with the same result as span by span.
//!
//! The CRTC's line starts at the left of the display, but the monitor's starts with the HSYNC. So
//! one line of the CRTC finishes one row of the frame and begins the next.

use super::{
    Frame, Video,
    crtc::{Character, StandardLine},
    gate_array,
    monitor::{LINE_CHARACTERS, LINE_PIXELS, LINE_TIME, LONGEST_FRAME, PIXELS_PER_CHARACTER},
};
use crate::cpc::{memory::BASE_RAM, time::Micros};

impl Video {
    /// Runs one line, if the CRTC is at the start of a standard one and the monitor is locked on to
    /// it. Returns whether it did.
    #[inline(always)]
    pub(super) fn run_standard_line(
        &mut self,
        ram: &[u8; BASE_RAM],
        mut frame: Option<&mut Frame>,
    ) -> bool {
        let Some(hsync) = self.crtc.standard_line() else {
            return false;
        };
        let width = hsync.end - hsync.start;
        let (start, end) = (u16::from(hsync.start), u16::from(hsync.end));
        let age = gate_array::pulse_age(width).map(|age| age + self.monitor_offset());
        let is_overscan = hsync.end == LINE_CHARACTERS;
        let last_was_on_time = match is_overscan {
            true => self.gate_array.hsync_length == width,
            false => self.monitor.phase_error == Some(0),
        };
        if !(last_was_on_time && age.is_some_and(|age| self.monitor.expects_pulse(end, age))) {
            return false;
        }
        let line = self.crtc.skip_standard_line();
        if line.vsync_starts {
            self.gate_array.start_vsync();
        }
        if is_overscan {
            self.end_hsync(frame.as_deref_mut());
        }
        if let (Some(frame), Some(row)) = (frame.as_deref_mut(), self.monitor.row()) {
            self.draw_to_right_edge(&line, ram);
            frame.set_row(row, self.scanline.finish(LINE_PIXELS));
        }
        // The beam has gone back to the left by the time that the HSYNC starts, and is out of sight.
        self.monitor.count_line();
        self.gate_array.spend_in_hsync(width.into());
        if frame.is_some() && self.monitor.row().is_some() {
            self.scanline
                .blank(self.x_in_next_line(start), width.into());
        }
        match is_overscan {
            true => self.monitor.phase_error = None,
            false => self.run_from_hsync_end(end, line.last, ram, frame),
        }
        self.delayed = line.last;
        self.time += LINE_TIME;
        true
    }

    /// Runs the border between the end of the HSYNC, at `column`, and the end of the CRTC's line.
    #[inline(always)]
    fn run_from_hsync_end(
        &mut self,
        column: u16,
        border: Character,
        ram: &[u8; BASE_RAM],
        mut frame: Option<&mut Frame>,
    ) {
        let now = self.time + Micros::of_characters(column);
        if self.count_hsync(now).vertical {
            self.sync_frame(frame.as_deref_mut());
        }
        if frame.is_some() && self.monitor.row().is_some() {
            let x = self.x_in_next_line(column);
            let count = u16::from(LINE_CHARACTERS) - column;
            match self.gate_array.blanks_vertically() {
                true => self.scanline.blank(x, count),
                false => self.draw(column, x, border, count, ram),
            }
        }
    }

    /// Where a column of the CRTC's line falls in the monitor's next line.
    #[inline(always)]
    fn x_in_next_line(&self, column: u16) -> u16 {
        self.monitor.x + column * PIXELS_PER_CHARACTER - LINE_PIXELS
    }

    /// After a standard line with no picture, skips the lines that follow for as long as they only
    /// increment counters. It leaves at least one line to run before `now`, which sets the latches
    /// as the skipped lines would have.
    #[inline(always)]
    pub(super) fn skip_middle_of_row(&mut self, now: Micros) {
        let lines = self.crtc.uneventful_lines();
        if lines == 0 || self.gate_array.blanks_vertically() {
            return;
        }
        let in_time = ((now - self.time) / LINE_TIME).saturating_sub(1);
        let lines = u64::from(lines.min(self.gate_array.hsyncs_to_interrupt() - 1))
            .min((LONGEST_FRAME - 1 - self.monitor.y).into())
            .min(in_time) as u8;
        self.crtc.raster += lines;
        self.gate_array.interrupt_count += lines;
        self.monitor.y += u16::from(lines);
        self.time += LINE_TIME * u64::from(lines);
    }

    /// Draws the display and the right border, up to the end of the monitor's line.
    #[inline(always)]
    fn draw_to_right_edge(&mut self, line: &StandardLine, ram: &[u8; BASE_RAM]) {
        let (x, count) = (self.monitor.x, self.monitor.characters_left());
        if self.gate_array.blanks_vertically() {
            return self.scanline.blank(x, count);
        }
        if !line.first.display && !self.delayed.display {
            return self.draw(0, x, line.last, count, ram);
        }
        let x_at = |column| x + column * PIXELS_PER_CHARACTER;
        let border = count.min(1 + u16::from(line.displayed));
        self.draw(0, x, self.delayed, 1, ram);
        self.draw(1, x_at(1), line.first, border - 1, ram);
        self.draw(border, x_at(border), line.last, count - border, ram);
    }
}
