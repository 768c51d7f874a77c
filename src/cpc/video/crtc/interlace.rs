//! Interlace: the parity of frames, and the rasters that each type shows in video mode.

use super::{Crtc, LAST_RASTER, MODE};
use crate::cpc::CrtcType;

/// True is odd. Frames alternate even when R8 asks for no interlace.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Interlace {
    pub odd_frame: bool,
    /// Types 0 and 2 decide it when the row reaches R6, and repeat a parity if it never does.
    pub odd_next_frame: bool,
    /// Types 1, 3 and 4: which rasters this row shows.
    pub odd_rasters: bool,
    /// The line that an even frame has after those of R5.
    pub in_extra_line: bool,
    /// Type 0 shows twice its raster, from the line after it enters video mode.
    pub doubles: bool,
    /// Type 2 keeps its rows as long, and counts their two halves on this.
    pub half_raster: u8,
}

impl Crtc {
    #[inline(always)]
    pub(super) fn interlaces(&self) -> bool {
        self.registers[MODE] & 1 != 0
    }

    /// A frame then shows every other raster.
    #[inline(always)]
    pub(super) fn in_video_mode(&self) -> bool {
        self.registers[MODE] & 3 == 3
    }

    /// Even and odd rasters then take turns from row to row, so that both frames are as long.
    pub(super) fn has_odd_rows(&self) -> bool {
        let is_odd = self.registers[LAST_RASTER] & 1 != 0;
        match self.kind {
            CrtcType::Type1 => !is_odd,
            CrtcType::Type2 => false,
            _ => is_odd,
        }
    }

    pub(super) fn row_swaps_rasters(&self) -> bool {
        self.has_odd_rows() && self.row & 1 != 0
    }

    fn raster_parity(&self) -> u8 {
        u8::from(self.interlace.odd_frame ^ self.row_swaps_rasters())
    }

    /// The raster on the chip's pins.
    #[inline(always)]
    pub(super) fn shown_raster(&self) -> u8 {
        let counted = if self.interlace.doubles {
            self.raster
        } else if self.in_video_mode() && self.kind == CrtcType::Type2 {
            self.interlace.half_raster
        } else {
            return self.raster;
        };
        (counted << 1 | self.raster_parity()) & 0x1F
    }

    #[inline(always)]
    pub(super) fn at_last_raster(&self) -> bool {
        let last = self.registers[LAST_RASTER];
        match self.kind {
            CrtcType::Type3 | CrtcType::Type4 => self.raster >= last,
            CrtcType::Type0 if self.in_video_mode() => {
                self.shown_raster() == (last + (last & 1 ^ self.raster_parity())) & 0x1F
            }
            CrtcType::Type0 => self.shown_raster() == last,
            CrtcType::Type1 if self.in_video_mode() => {
                (self.raster + (!last & 1)) & 0x1E == last & 0x1E
            }
            CrtcType::Type1 | CrtcType::Type2 => self.raster == last,
        }
    }

    #[inline(always)]
    pub(super) fn first_raster(&self) -> u8 {
        let steps_by_two = self.in_video_mode() && self.counts_pairs();
        u8::from(steps_by_two && self.interlace.odd_rasters)
    }

    #[inline(always)]
    pub(super) fn next_raster(&self) -> u8 {
        let next = match self.in_video_mode() && self.counts_pairs() {
            true if self.kind.is_asic() => (self.raster + 2) | self.first_raster(),
            true => self.raster + 2,
            false => self.raster + 1,
        };
        next & 0x1F
    }

    #[inline(always)]
    fn counts_pairs(&self) -> bool {
        !matches!(self.kind, CrtcType::Type0 | CrtcType::Type2)
    }

    pub(super) fn wants_extra_line(&self) -> bool {
        let ends_even_frame = match self.counts_pairs() {
            true => !self.interlace.odd_frame,
            false => self.interlace.odd_next_frame,
        };
        self.interlaces() && ends_even_frame
    }

    pub(super) fn alternate_frame(&mut self) {
        let odd_frame = match self.counts_pairs() {
            true => !self.interlace.odd_frame,
            false => self.interlace.odd_next_frame,
        };
        self.interlace = Interlace {
            odd_frame,
            odd_rasters: odd_frame,
            in_extra_line: false,
            half_raster: 0,
            ..self.interlace
        };
    }

    /// R8 has just changed from `before`.
    pub(super) fn change_interlace(&mut self, before: u8) {
        let toggles = (before & 3 == 3) != self.in_video_mode();
        let odd_raster = self.raster & 1 != 0;
        match self.kind {
            CrtcType::Type1 if toggles => {
                let (swaps, enters) = (self.row_swaps_rasters(), self.in_video_mode());
                let parity = &mut self.interlace;
                parity.odd_rasters = odd_raster ^ swaps;
                if enters && !parity.odd_frame {
                    parity.odd_rasters = swaps;
                }
                parity.odd_frame = match enters {
                    true => parity.odd_frame && odd_raster,
                    false => parity.odd_rasters,
                };
                self.raster = self.raster & !1 | u8::from(parity.odd_rasters);
            }
            CrtcType::Type2 if toggles && self.in_video_mode() => {
                let in_first_line = (self.row, self.raster) == (0, 0);
                self.interlace.in_extra_line |= in_first_line && self.interlace.odd_frame;
            }
            CrtcType::Type3 | CrtcType::Type4
                if self.interlaces() && (toggles || before & 1 == 0) =>
            {
                self.interlace.odd_rasters = odd_raster;
            }
            _ => {}
        }
    }
}
