//! What can be told of the CRTC's future and past, if its registers are left alone.

use super::{
    ADDRESS_MASK, Crtc, Delay, Ending, HORIZONTAL_DISPLAYED, HORIZONTAL_TOTAL, HSYNC_POSITION,
    LAST_RASTER, START_HIGH, START_LOW, VERTICAL_ADJUST, VERTICAL_DISPLAYED, VERTICAL_TOTAL,
    VSYNC_POSITION, Vsync,
};
use crate::cpc::CrtcType;

impl Crtc {
    fn line_micros(&self) -> u32 {
        u32::from(self.registers[HORIZONTAL_TOTAL]) + 1
    }

    /// A lower bound on the microseconds before the one in which the `count`th HSYNC from now ends.
    pub fn micros_to_hsync_end(&self, count: u8) -> u32 {
        if self.hsync_is_due {
            return 0;
        }
        let width = self.hsync_width();
        let Some(whole_lines) = count.checked_sub(1 + u8::from(self.hsync)) else {
            return width.saturating_sub(self.hsync_count).into();
        };
        let position = self.registers[HSYNC_POSITION];
        let to_start = match position.checked_sub(self.column) {
            Some(ahead) => u32::from(ahead),
            None => u32::from(self.micros_left_in_line()) + u32::from(position),
        };
        to_start + u32::from(whole_lines) * self.line_micros() + u32::from(width)
    }

    /// A lower bound on the microseconds before the one in which a VSYNC starts.
    pub fn micros_to_vsync(&self) -> u32 {
        let target = self.registers[VSYNC_POSITION];
        let repeats = self.kind.is_asic() && self.row == target;
        if self.row == target && !self.vsync_row_seen
            || repeats && self.column == 0
            || self.vsync_delay != Delay::None
        {
            return 0;
        }
        let whole_rows = match repeats || self.in_video_mode() {
            true => 0,
            false => target.checked_sub(self.row + 1).unwrap_or(target),
        };
        let whole_lines = u32::from(whole_rows) * (u32::from(self.registers[LAST_RASTER]) + 1);
        u32::from(self.micros_left_in_line()) + whole_lines * self.line_micros()
    }

    /// The addresses that it may go to as a line ends, besides those that it counts up to.
    #[inline(always)]
    pub fn jumps(&self) -> [u16; 2] {
        [self.row_address, self.start_address()]
    }

    /// Whether the selected register is only looked at as a line ends.
    #[inline(always)]
    pub fn selects_next_line(&self) -> bool {
        matches!(usize::from(self.selected), START_HIGH | START_LOW) && self.kind != CrtcType::Type2
    }

    /// After a plain line: how many more will change nothing but the raster. Type 2 has other counters.
    #[inline(always)]
    pub fn uneventful_lines(&self) -> u8 {
        let is_calm = self.ending == Ending::NotYet
            && self.vsync == Vsync::Off
            && self.vsync_delay == Delay::None
            && !self.interlace.in_extra_line
            && self.kind != CrtcType::Type2;
        match is_calm && self.raster != 0 {
            true => self.registers[LAST_RASTER].saturating_sub(self.raster),
            false => 0,
        }
    }

    /// As much of the next `micros` as finishes lines.
    #[inline(always)]
    pub fn whole_lines_in(&self, micros: u64) -> u64 {
        match micros.checked_sub(self.micros_left_in_line().into()) {
            None => 0,
            // The column has only wrapped by then.
            Some(_) if self.column > self.registers[HORIZONTAL_TOTAL] => micros,
            Some(beyond) => micros - beyond % u64::from(self.line_micros()),
        }
    }

    /// Whether a write could move a sync. R10 to R15 are the cursor and the start address.
    #[inline(always)]
    pub fn selects_timing(&self) -> bool {
        usize::from(self.selected) <= LAST_RASTER
    }

    /// Works out the latches from the counters, as if the registers had not changed in this frame.
    pub fn assume_steady_frame(&mut self) {
        let width = self.registers[HORIZONTAL_DISPLAYED];
        let row_start = self.start_address() + u16::from(self.row) * u16::from(width);
        self.past_last_column = self.column > width;
        self.past_last_row = self.row >= self.registers[VERTICAL_DISPLAYED];
        self.vsync_row_seen = self.row == self.registers[VSYNC_POSITION];
        self.in_first_row = self.kind == CrtcType::Type1 && self.row == 0;
        let row_done = self.past_last_column && self.at_last_raster();
        self.row_address = (row_start + u16::from(width) * u16::from(row_done)) & ADDRESS_MASK;
        self.address = (row_start + u16::from(self.column)) & ADDRESS_MASK;
        self.interlace.odd_next_frame = self.past_last_row;
        if self.kind == CrtcType::Type2 {
            self.last_line.began_on_last_raster = self.at_last_raster();
            self.begin_line_as_type_2();
            if self.past_last_column && self.last_line.is_found {
                self.save_address_as_type_2();
            }
        }
    }

    /// In such a frame: the microseconds since an HSYNC started, and the lines since a VSYNC did.
    pub fn time_since_syncs(&self) -> (u16, u16) {
        let r = self.registers.map(u16::from);
        let since = |now: u16, then: u16, period: u16| (now + period - then % period) % period;
        let row_lines = r[LAST_RASTER] + 1;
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
