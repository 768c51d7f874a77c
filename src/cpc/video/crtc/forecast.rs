//! What can be calculated of the CRTC's future and past, provided that its registers do not change.

use super::{
    ADDRESS_MASK, Crtc, FrameEnd, HORIZONTAL_DISPLAYED, HORIZONTAL_TOTAL, HSYNC_POSITION,
    MAX_RASTER, START_HIGH, START_LOW, VERTICAL_ADJUST, VERTICAL_DISPLAYED, VERTICAL_TOTAL,
    VSYNC_POSITION, Vsync, VsyncDelay,
};
use crate::cpc::{CrtcType, time::Micros};

impl Crtc {
    fn line_time(&self) -> Micros {
        Micros::of_characters(self.registers[HORIZONTAL_TOTAL]) + Micros(1)
    }

    /// A lower bound on the time before the microsecond in which the `count`th HSYNC from now ends.
    pub fn micros_to_hsync_end(&self, count: u8) -> Micros {
        if self.hsync_is_due {
            return Micros::ZERO;
        }
        let width = self.hsync_width();
        let Some(whole_lines) = count.checked_sub(1 + u8::from(self.hsync)) else {
            return Micros::of_characters(width.saturating_sub(self.hsync_count));
        };
        let position = self.registers[HSYNC_POSITION];
        let to_start = match position.checked_sub(self.column) {
            Some(ahead) => u32::from(ahead),
            None => u32::from(self.characters_left_in_line()) + u32::from(position),
        };
        Micros::of_characters(to_start + u32::from(width)) + self.line_time() * whole_lines.into()
    }

    /// A lower bound on the time before the microsecond in which a VSYNC starts.
    pub fn micros_to_vsync(&self) -> Micros {
        let target = self.registers[VSYNC_POSITION];
        let repeats = self.kind.is_asic() && self.row == target;
        if self.row == target && !self.vsync_row_seen
            || repeats && self.column == 0
            || self.vsync_delay != VsyncDelay::None
        {
            return Micros::ZERO;
        }
        let whole_rows = match repeats || self.in_video_mode() {
            true => 0,
            false => target.checked_sub(self.row + 1).unwrap_or(target),
        };
        let whole_lines = u64::from(whole_rows) * (u64::from(self.registers[MAX_RASTER]) + 1);
        Micros::of_characters(self.characters_left_in_line()) + self.line_time() * whole_lines
    }

    /// The addresses that the next line may start from: that of the row, and that of a new frame.
    #[inline(always)]
    pub fn reload_addresses(&self) -> [u16; 2] {
        [self.row_address, self.start_address()]
    }

    /// Whether the selected register is only read at the end of a line.
    #[inline(always)]
    pub fn selects_late_register(&self) -> bool {
        matches!(usize::from(self.selected), START_HIGH | START_LOW) && self.kind != CrtcType::Type2
    }

    /// After a standard line, how many more lines will change nothing but the raster. There are
    /// none on type 2, which updates other counters on every line.
    #[inline(always)]
    pub fn uneventful_lines(&self) -> u8 {
        let is_uneventful = self.frame_end == FrameEnd::NotYet
            && self.vsync == Vsync::Off
            && self.vsync_delay == VsyncDelay::None
            && !self.interlace.in_extra_line
            && self.kind != CrtcType::Type2;
        match is_uneventful && self.raster != 0 {
            true => self.registers[MAX_RASTER].saturating_sub(self.raster),
            false => 0,
        }
    }

    /// The part of the next `duration` that goes up to the last end of a line in it.
    #[inline(always)]
    pub fn whole_lines_in(&self, duration: Micros) -> Micros {
        match duration.checked_sub(Micros::of_characters(self.characters_left_in_line())) {
            None => Micros::ZERO,
            // A column past R0 wraps without ending the line, so no part is safe to leave out.
            Some(_) if self.column > self.registers[HORIZONTAL_TOTAL] => duration,
            Some(beyond) => duration - beyond % self.line_time(),
        }
    }

    /// Whether writing the selected register could move a sync. R10 to R15 cannot: they are the
    /// cursor and the start address.
    #[inline(always)]
    pub fn selects_timing(&self) -> bool {
        usize::from(self.selected) <= MAX_RASTER
    }

    /// Derives the latches from the counters, as if the registers had not changed in this frame.
    pub fn assume_steady_frame(&mut self) {
        let width = self.registers[HORIZONTAL_DISPLAYED];
        let row_start = self.start_address() + u16::from(self.row) * u16::from(width);
        self.horizontal_border = self.column > width;
        self.vertical_border = self.row >= self.registers[VERTICAL_DISPLAYED];
        self.vsync_row_seen = self.row == self.registers[VSYNC_POSITION];
        self.in_first_row = self.kind == CrtcType::Type1 && self.row == 0;
        let row_done = self.horizontal_border && self.at_last_raster();
        self.row_address = (row_start + u16::from(width) * u16::from(row_done)) & ADDRESS_MASK;
        self.address = (row_start + u16::from(self.column)) & ADDRESS_MASK;
        self.interlace.odd_next_frame = self.vertical_border;
        if self.kind == CrtcType::Type2 {
            self.last_line.began_on_last_raster = self.at_last_raster();
            self.begin_line_as_type_2();
            if self.horizontal_border && self.last_line.is_found {
                self.save_address_as_type_2();
            }
        }
    }

    /// The characters since an HSYNC started, and the lines since a VSYNC did, if the registers
    /// have not changed in this frame.
    pub fn time_since_syncs(&self) -> (u16, u16) {
        let r = self.registers.map(u16::from);
        let since = |now: u16, then: u16, period: u16| (now + period - then % period) % period;
        let row_lines = r[MAX_RASTER] + 1;
        let line = u16::from(self.row) * row_lines + u16::from(self.raster);
        let frame_lines = (r[VERTICAL_TOTAL] + 1) * row_lines + r[VERTICAL_ADJUST];
        (
            since(
                self.column.into(),
                r[HSYNC_POSITION],
                r[HORIZONTAL_TOTAL] + 1,
            ),
            since(line, r[VSYNC_POSITION] * row_lines, frame_lines),
        )
    }
}
