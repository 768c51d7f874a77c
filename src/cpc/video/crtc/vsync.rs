//! When a VSYNC starts, and how long it lasts.

use super::{Crtc, HORIZONTAL_TOTAL, SYNC_WIDTHS, VSYNC_POSITION};
use crate::cpc::CrtcType;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Vsync {
    #[default]
    Off,
    /// Type 0 has started a VSYNC in the middle of a line, and does not count that line.
    StartedMidLine,
    Counting,
    /// The VSYNC has had all its lines, and ends as the next line starts.
    Complete,
    /// On type 0, the PPI sees the VSYNC for one more microsecond. This is inferred from Kevin
    /// Thacker's HSYNC width test, which needs it, and which a real type 1 fails.
    Lingering,
    /// On type 2, a VSYNC that starts in an HSYNC counts its lines, but never raises the pin.
    Ghost,
}

/// The moment for which interlace makes a VSYNC wait.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum VsyncDelay {
    #[default]
    None,
    MidLine,
    NextLine,
}

impl Crtc {
    /// Starts or ends the VSYNC. Returns whether the pin rises.
    #[inline(always)]
    pub(super) fn compare_vsync(&mut self, hsync_ends: bool) -> bool {
        let equal = self.row == self.registers[VSYNC_POSITION];
        let is_new = !std::mem::replace(&mut self.vsync_row_seen, equal);
        match (self.vsync, self.kind) {
            (Vsync::Complete, CrtcType::Type0) => self.vsync = Vsync::Lingering,
            (Vsync::Complete | Vsync::Lingering, _) => self.vsync = Vsync::Off,
            _ => {}
        }
        (equal || self.vsync_delay != VsyncDelay::None)
            && self.start_vsync(equal, is_new, hsync_ends)
    }

    /// `equal` says that the row matches R7, and `is_new` that it did not at the last comparison.
    /// Returns whether the pin rises.
    fn start_vsync(&mut self, equal: bool, is_new: bool, hsync_ends: bool) -> bool {
        let is_asked = match self.kind.is_asic() {
            true => self.column == 0 && self.raster <= u8::from(self.in_video_mode()),
            false => is_new && !self.vsync_is_blocked,
        };
        let is_due = match self.vsync_delay {
            VsyncDelay::None if equal && is_asked && !self.counts_vsync() => {
                self.vsync_delay = self.interlace_delay();
                self.vsync_delay == VsyncDelay::None
                    || self.vsync_delay == VsyncDelay::MidLine && self.in_mid_line()
            }
            VsyncDelay::None => false,
            VsyncDelay::MidLine => self.in_mid_line(),
            VsyncDelay::NextLine => self.column == 0,
        };
        if !is_due {
            return false;
        }
        self.vsync_delay = VsyncDelay::None;
        let in_hsync = hsync_ends || self.hsync && (self.column, self.hsync_count) != (0, 0);
        self.vsync = match (self.kind, self.column) {
            (CrtcType::Type0, 1..) => Vsync::StartedMidLine,
            (CrtcType::Type2, _) if in_hsync => Vsync::Ghost,
            _ => Vsync::Counting,
        };
        self.vsync != Vsync::Ghost
    }

    fn in_mid_line(&self) -> bool {
        self.column == self.registers[HORIZONTAL_TOTAL] / 2
    }

    fn interlace_delay(&self) -> VsyncDelay {
        // An ASIC compares R7 before it changes the frame's parity, so in row 0 it sees the old
        // one.
        let is_stale = self.kind.is_asic() && self.row == 0;
        let has_spare_line = self.in_video_mode() && self.row_swaps_rasters();
        match self.interlace.odd_frame ^ is_stale {
            false if self.interlaces() => VsyncDelay::MidLine,
            true if has_spare_line && self.kind != CrtcType::Type1 => VsyncDelay::NextLine,
            _ => VsyncDelay::None,
        }
    }

    #[inline(always)]
    pub(super) fn counts_vsync(&self) -> bool {
        matches!(
            self.vsync,
            Vsync::StartedMidLine | Vsync::Counting | Vsync::Ghost
        )
    }

    /// The level of the VSYNC pin, in the last microsecond that was run.
    pub fn in_vsync(&self) -> bool {
        !matches!(self.vsync, Vsync::Off | Vsync::Ghost)
    }

    /// Whether the VSYNC, with this line, has as many lines as R3 asks for. Outside a VSYNC the
    /// count is 0, which matches a height of 16, since R3 writes that as 0.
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
            (Vsync::StartedMidLine, _) => (Vsync::Counting, self.vsync_count),
            (Vsync::Ghost, true) => (Vsync::Off, 0),
            (_, true) => (Vsync::Complete, 0),
            (vsync, false) => (vsync, (self.vsync_count + 1) & 0x0F),
        };
    }
}
