//! What each type of CRTC returns from its read port and its status port.

use super::{
    Crtc, FrameEnd, HORIZONTAL_DISPLAYED, HORIZONTAL_TOTAL, HSYNC_POSITION, VERTICAL_ADJUST,
    VERTICAL_DISPLAYED, VSYNC_POSITION,
};
use crate::cpc::CrtcType;

impl Crtc {
    /// Reads the selected register. Most are write-only, and read as 0. An ASIC decodes only three
    /// bits of the register's number.
    pub fn read(&self) -> u8 {
        use CrtcType::{Type0, Type1, Type2, Type3, Type4};
        let selected = usize::from(self.selected);
        match (self.kind, selected) {
            (Type3 | Type4, _) => match selected & 7 {
                light_pen @ 0..2 => self.registers[16 + light_pen],
                2 => self.line_status(),
                3 => self.frame_status(),
                address => self.registers[8 + address],
            },
            (Type0, 12..=17) | (Type1 | Type2, 14..=17) => self.registers[selected],
            (Type1, 31) => 0xFF,
            _ => 0,
        }
    }

    /// Reads the status port. Returns `None` on a type that leaves the bus floating.
    pub fn status(&self) -> Option<u8> {
        match self.kind {
            CrtcType::Type0 | CrtcType::Type2 => None,
            CrtcType::Type1 => Some(u8::from(self.vertical_border) << 5),
            CrtcType::Type3 | CrtcType::Type4 => Some(self.read()),
        }
    }

    /// What an ASIC returns for R10: the horizontal comparators, in the microsecond that is about
    /// to run.
    fn line_status(&self) -> u8 {
        let (total, width) = (
            self.registers[HORIZONTAL_TOTAL],
            self.registers[HORIZONTAL_DISPLAYED],
        );
        let hsync = self.registers[HSYNC_POSITION];
        let low_byte_wraps = match self.column == total {
            true => self.row_address & 0xFF == 0,
            false => self.address & 0xFF == 0xFF,
        };
        // A VSYNC that starts in this microsecond already shows.
        let mut compared = self.clone();
        compared.compare();
        bits([
            self.column == total,
            self.column != total / 2,
            self.column != width.wrapping_sub(1) || width > total,
            self.column != hsync,
            self.column != hsync.wrapping_add(self.hsync_width()),
            !compared.has_vsync_height(),
            true,
            !low_byte_wraps,
        ])
    }

    /// What an ASIC returns for R11: the vertical comparators, in the microsecond that is about to
    /// run.
    fn frame_status(&self) -> u8 {
        let ends_line = self.at_last_column();
        let ends_row = ends_line && self.at_last_raster();
        let precedes = |register: usize| ends_row && self.row + 1 == self.registers[register];
        let adjusts = self.frame_end == FrameEnd::Adjusting;
        let lines_added = u8::from(adjusts) * (self.raster + u8::from(ends_line));
        bits([
            !(ends_row && self.at_last_row() && !adjusts),
            !precedes(VERTICAL_DISPLAYED),
            !precedes(VSYNC_POSITION),
            self.frame_count & 0x10 != 0,
            lines_added == self.registers[VERTICAL_ADJUST],
            !self.at_last_raster(),
            false,
            ends_row || self.raster == 0 && !ends_line,
        ])
    }
}

/// Packs eight levels into a byte, with the first in bit 0.
fn bits(levels: [bool; 8]) -> u8 {
    let from_the_top = levels.iter().rev();
    from_the_top.fold(0, |byte, &level| byte << 1 | u8::from(level))
}
