//! Interlace, which bits 0 and 1 of R8 turn on.
//!
//! In *sync mode* (1), an even frame has one extra line, and its VSYNC starts in the middle of a
//! line. *Video mode* (3) does the same, and also shows only the even rasters in one frame and the
//! odd ones in the next. Each type of CRTC counts those rasters in its own way.

use super::{Crtc, MAX_RASTER, MODE};
use crate::cpc::CrtcType;

/// The parities that interlace uses. Frames alternate between even and odd even when it is off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Interlace {
    pub odd_frame: bool,
    /// The next frame's parity on types 0 and 2. They set it when the row reaches R6, so if the row
    /// never does, the parity repeats.
    pub odd_next_frame: bool,
    /// Whether this row shows the odd rasters, on types 1, 3 and 4.
    pub odd_rasters: bool,
    /// Whether this is the extra line, which an even frame has after its vertical adjust.
    pub in_extra_line: bool,
    /// Whether type 0 outputs twice its raster count, as it does from the line after it enters
    /// video mode.
    pub doubles: bool,
    /// Type 2 keeps the height of its rows in video mode, and counts the lines of each half here.
    pub half_raster: u8,
}

impl Crtc {
    #[inline(always)]
    pub(super) fn interlaces(&self) -> bool {
        self.registers[MODE] & 1 != 0
    }

    /// Whether R8 asks for video mode, in which a frame shows every other raster.
    #[inline(always)]
    pub(super) fn in_video_mode(&self) -> bool {
        self.registers[MODE] & 3 == 3
    }

    /// Whether the two frames together give a row an odd number of lines. Even and odd rasters then
    /// alternate from row to row, so that both frames have the same length.
    pub(super) fn has_odd_row_height(&self) -> bool {
        let is_odd = self.registers[MAX_RASTER] & 1 != 0;
        match self.kind {
            CrtcType::Type1 => !is_odd,
            CrtcType::Type2 => false,
            _ => is_odd,
        }
    }

    pub(super) fn row_swaps_rasters(&self) -> bool {
        self.has_odd_row_height() && self.row & 1 != 0
    }

    fn raster_parity(&self) -> u8 {
        u8::from(self.interlace.odd_frame ^ self.row_swaps_rasters())
    }

    /// The raster address on the chip's pins, which in video mode may differ from the counter.
    #[inline(always)]
    pub(super) fn output_raster(&self) -> u8 {
        let counted = if self.interlace.doubles {
            self.raster
        } else if self.in_video_mode() && self.kind == CrtcType::Type2 {
            self.interlace.half_raster
        } else {
            return self.raster;
        };
        (counted << 1 | self.raster_parity()) & 0x1F
    }

    /// Whether this is the last line of its row, by each type's comparison of the raster with R9.
    #[inline(always)]
    pub(super) fn at_last_raster(&self) -> bool {
        let last = self.registers[MAX_RASTER];
        match self.kind {
            CrtcType::Type3 | CrtcType::Type4 => self.raster >= last,
            CrtcType::Type0 if self.in_video_mode() => {
                self.output_raster() == (last + (last & 1 ^ self.raster_parity())) & 0x1F
            }
            CrtcType::Type0 => self.output_raster() == last,
            CrtcType::Type1 if self.in_video_mode() => {
                (self.raster + (!last & 1)) & 0x1E == last & 0x1E
            }
            CrtcType::Type1 | CrtcType::Type2 => self.raster == last,
        }
    }

    #[inline(always)]
    pub(super) fn first_raster(&self) -> u8 {
        let steps_by_two = self.in_video_mode() && self.steps_raster_by_two();
        u8::from(steps_by_two && self.interlace.odd_rasters)
    }

    #[inline(always)]
    pub(super) fn next_raster(&self) -> u8 {
        let next = match self.in_video_mode() && self.steps_raster_by_two() {
            true if self.kind.is_asic() => (self.raster + 2) | self.first_raster(),
            true => self.raster + 2,
            false => self.raster + 1,
        };
        next & 0x1F
    }

    /// Whether this type adds 2 to its raster in video mode. Types 0 and 2 double their output
    /// instead.
    #[inline(always)]
    fn steps_raster_by_two(&self) -> bool {
        !matches!(self.kind, CrtcType::Type0 | CrtcType::Type2)
    }

    fn next_frame_is_odd(&self) -> bool {
        match self.steps_raster_by_two() {
            true => !self.interlace.odd_frame,
            false => self.interlace.odd_next_frame,
        }
    }

    pub(super) fn wants_extra_line(&self) -> bool {
        self.interlaces() && self.next_frame_is_odd()
    }

    /// Sets the parities for a new frame.
    pub(super) fn alternate_frame(&mut self) {
        let odd_frame = self.next_frame_is_odd();
        self.interlace = Interlace {
            odd_frame,
            odd_rasters: odd_frame,
            in_extra_line: false,
            half_raster: 0,
            ..self.interlace
        };
    }

    /// Applies the immediate effects of a write to R8, which held `before`.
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
