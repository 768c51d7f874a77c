//! When a write of the Z80's counts, which depends on the type, the register and the instruction.

use super::{Crtc, HORIZONTAL_TOTAL, VSYNC_POSITION};
use crate::cpc::CrtcType;

impl Crtc {
    /// The first microsecond to see a write whose IORQ falls in `micro`. It falls as that begins for
    /// `OUTI` and `OUT (n),A`, and a T-state later for `OUT (C),r`.
    pub fn takes_write_in(&self, micro: u64, as_it_begins: bool) -> u64 {
        match (self.kind, usize::from(self.selected)) {
            (CrtcType::Type0, VSYNC_POSITION) => micro + 1,
            // It has not yet decided whether the microsecond before ended the line.
            (CrtcType::Type1, HORIZONTAL_TOTAL) => micro.saturating_sub(as_it_begins.into()),
            (CrtcType::Type3 | CrtcType::Type4, _) => micro + u64::from(!as_it_begins),
            _ => micro,
        }
    }
}
