//! A line with nothing unusual in it, run in one go instead of span by span.

use super::{
    Frame, Video,
    crtc::PlainLine,
    gate_array,
    monitor::{LINE, LINE_MICROS, PIXELS_PER_MICRO},
};
use crate::cpc::memory::BASE_RAM;

impl Video {
    /// False unless the CRTC is at the start of a plain line, and the monitor is locked on it.
    #[inline(always)]
    pub(super) fn run_plain_line(
        &mut self,
        ram: &[u8; BASE_RAM],
        mut frame: Option<&mut Frame>,
    ) -> bool {
        let Some(hsync) = self.crtc.plain_line() else {
            return false;
        };
        let width = hsync.end - hsync.start;
        let (start, end) = (u16::from(hsync.start), u16::from(hsync.end));
        let age = gate_array::pulse_age(width).map(|age| age + self.monitor_offset());
        if !age.is_some_and(|age| self.monitor.is_locked_on(end, age)) {
            return false;
        }
        let line = self.crtc.skip_plain_line();
        if line.vsync_starts {
            self.gate_array.start_vsync();
        }
        if let (Some(frame), Some(row)) = (frame.as_deref_mut(), self.monitor.row()) {
            self.draw_to_right_edge(&line, ram);
            frame.set_row(row, self.scanline.finish(LINE));
        }
        // The beam has gone back to the left by the time that the HSYNC starts, and is out of sight.
        self.monitor.count_line();
        let x_at = |column, x| x + column * PIXELS_PER_MICRO - LINE;
        self.gate_array.spend_in_hsync(width.into());
        if frame.is_some() && self.monitor.row().is_some() {
            self.scanline
                .blank(x_at(start, self.monitor.x), width.into());
        }
        if self.count_hsync(self.time + u64::from(end)).vertical {
            self.sync_frame(frame.as_deref_mut());
        }
        if frame.is_some() && self.monitor.row().is_some() {
            let (x, count) = (x_at(end, self.monitor.x), u16::from(LINE_MICROS) - end);
            match self.gate_array.blanks_vertically() {
                true => self.scanline.blank(x, count),
                false => self.draw(end, x, line.last, count, ram),
            }
        }
        self.delayed = line.last;
        self.time += u64::from(LINE_MICROS);
        true
    }

    #[inline(always)]
    fn draw_to_right_edge(&mut self, line: &PlainLine, ram: &[u8; BASE_RAM]) {
        let (x, count) = (self.monitor.x, self.monitor.micros_left());
        if self.gate_array.blanks_vertically() {
            return self.scanline.blank(x, count);
        }
        if !line.first.display && !self.delayed.display {
            return self.draw(0, x, line.last, count, ram);
        }
        let x_at = |column| x + column * PIXELS_PER_MICRO;
        let border = count.min(1 + u16::from(line.displayed));
        self.draw(0, x, self.delayed, 1, ram);
        self.draw(1, x_at(1), line.first, border - 1, ram);
        self.draw(border, x_at(border), line.last, count - border, ram);
    }
}
