//! When a write by the Z80 takes effect, which depends on the type, the register and the
//! instruction.

use super::{Crtc, HORIZONTAL_TOTAL, VSYNC_POSITION};
use crate::cpc::{
    CrtcType,
    time::{Micros, TStates},
};

impl Crtc {
    /// The first microsecond that sees a write to the selected register, given when IORQ falls. It
    /// falls as a microsecond begins for `OUTI` and `OUT (n),A`, and a T-state later for `OUT
    /// (C),r`.
    pub fn write_time(&self, request: TStates) -> Micros {
        let (micro, is_early) = (request.to_micros_floor(), request.is_aligned());
        match (self.kind, usize::from(self.selected)) {
            (CrtcType::Type0, VSYNC_POSITION) => micro + Micros(1),
            // An early write lands before type 1 decides if the last microsecond ended the line.
            (CrtcType::Type1, HORIZONTAL_TOTAL) => micro.saturating_sub(Micros(is_early.into())),
            (CrtcType::Type3 | CrtcType::Type4, _) => micro + Micros((!is_early).into()),
            _ => micro,
        }
    }
}
