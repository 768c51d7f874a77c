//! When a VSYNC starts, and how long it lasts.

use super::{Crtc, HORIZONTAL_TOTAL, SYNC_WIDTHS, VSYNC_POSITION};
use crate::cpc::CrtcType;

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
    /// Type 2 counts the lines of one that started in an HSYNC, but never raises the pin.
    Ghost,
}

/// What interlace makes a VSYNC wait for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Delay {
    #[default]
    None,
    MidLine,
    NextLine,
}

impl Crtc {
    /// Whether the pin rises.
    #[inline(always)]
    pub(super) fn compare_vsync(&mut self, hsync_ends: bool) -> bool {
        let equal = self.row == self.registers[VSYNC_POSITION];
        let is_new = !std::mem::replace(&mut self.vsync_row_seen, equal);
        match (self.vsync, self.kind) {
            (Vsync::Complete, CrtcType::Type0) => self.vsync = Vsync::Lingering,
            (Vsync::Complete | Vsync::Lingering, _) => self.vsync = Vsync::Off,
            _ => {}
        }
        (equal || self.vsync_delay != Delay::None) && self.start_vsync(equal, is_new, hsync_ends)
    }

    fn start_vsync(&mut self, equal: bool, is_new: bool, hsync_ends: bool) -> bool {
        let is_asked = match self.kind.is_asic() {
            true => self.column == 0 && self.raster <= u8::from(self.in_video_mode()),
            false => is_new && !self.vsync_is_blocked,
        };
        let is_due = match self.vsync_delay {
            Delay::None if equal && is_asked && !self.counts_vsync() => {
                self.vsync_delay = self.interlace_delay();
                self.vsync_delay == Delay::None
                    || self.vsync_delay == Delay::MidLine && self.in_mid_line()
            }
            Delay::None => false,
            Delay::MidLine => self.in_mid_line(),
            Delay::NextLine => self.column == 0,
        };
        if !is_due {
            return false;
        }
        self.vsync_delay = Delay::None;
        let in_hsync = hsync_ends || self.hsync && (self.column, self.hsync_count) != (0, 0);
        self.vsync = match (self.kind, self.column) {
            (CrtcType::Type0, 1..) => Vsync::InPartOfALine,
            (CrtcType::Type2, _) if in_hsync => Vsync::Ghost,
            _ => Vsync::Counting,
        };
        self.vsync != Vsync::Ghost
    }

    fn in_mid_line(&self) -> bool {
        self.column == self.registers[HORIZONTAL_TOTAL] / 2
    }

    fn interlace_delay(&self) -> Delay {
        // An ASIC looks at R7 before it changes the frame's parity.
        let is_stale = self.kind.is_asic() && self.row == 0;
        let has_spare_line = self.in_video_mode() && self.row_swaps_rasters();
        match self.interlace.odd_frame ^ is_stale {
            false if self.interlaces() => Delay::MidLine,
            true if has_spare_line && self.kind != CrtcType::Type1 => Delay::NextLine,
            _ => Delay::None,
        }
    }

    #[inline(always)]
    pub(super) fn counts_vsync(&self) -> bool {
        matches!(
            self.vsync,
            Vsync::InPartOfALine | Vsync::Counting | Vsync::Ghost
        )
    }

    /// The pin, in the last microsecond that was run.
    pub fn in_vsync(&self) -> bool {
        !matches!(self.vsync, Vsync::Off | Vsync::Ghost)
    }

    /// Whether the VSYNC's lines, with this one, are as many as R3 asks for. There are none outside
    /// a VSYNC, which is also how 16 is written.
    pub(super) fn has_vsync_height(&self) -> bool {
        let height = match self.kind {
            CrtcType::Type1 | CrtcType::Type2 => 0,
            _ => self.registers[SYNC_WIDTHS] >> 4,
        };
        let lines = (self.vsync_count + 1) * u8::from(self.counts_vsync());
        lines & 0x0F == height
    }

    pub(super) fn count_vsync_line(&mut self) {
        (self.vsync, self.vsync_count) = match (self.vsync, self.has_vsync_height()) {
            (Vsync::InPartOfALine, _) => (Vsync::Counting, self.vsync_count),
            (Vsync::Ghost, true) => (Vsync::Off, 0),
            (_, true) => (Vsync::Complete, 0),
            (vsync, false) => (vsync, (self.vsync_count + 1) & 0x0F),
        };
    }
}
