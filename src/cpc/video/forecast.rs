//! Forecasts that tell how long the video can lag behind the Z80 without that showing.
//!
//! Each errs on the safe side, and holds only until a register of the CRTC is written.

use super::{Video, crtc::Character};
use crate::cpc::time::Micros;

impl Video {
    /// A time before which the video raises no interrupt and starts no flyback.
    pub fn earliest_event(&self) -> Micros {
        let to_interrupt = self.gate_array.hsyncs_to_interrupt();
        let to_frame_sync = match self.gate_array.hsyncs_to_frame_sync() {
            Some(hsyncs) => self.crtc.micros_to_hsync_end(hsyncs),
            None => self.crtc.micros_to_vsync(),
        };
        let to_either = to_frame_sync.min(self.crtc.micros_to_hsync_end(to_interrupt));
        self.time + to_either.min(self.monitor.micros_to_free_flyback())
    }

    /// When the line that contains `now` starts, or the video's own time if that is later.
    #[inline]
    pub fn line_start(&self, now: Micros) -> Micros {
        self.time + self.crtc.whole_lines_in(now.saturating_sub(self.time))
    }

    /// How far the video must catch up before the CRTC's selected register is written at `now`.
    #[inline]
    pub fn catch_up_time_for_write(&self, now: Micros) -> Micros {
        match self.crtc.selects_late_register() {
            true => self.line_start(now),
            false => now,
        }
    }

    /// A lower bound on the time before the video reads from this block of the base RAM.
    #[inline]
    pub fn micros_to_block(&self, block: u16) -> Micros {
        let [next_row, next_frame] = self.crtc.reload_addresses();
        let sources = [
            self.delayed.address,
            self.crtc.address,
            next_row,
            next_frame,
        ];
        let distances = sources.map(|source| Character::distance_to_block(source, block));
        Micros::of_characters(distances.into_iter().fold(u16::MAX, u16::min))
    }

    /// Whether catching up to `now` might draw the byte at `address`. Only the byte's offset in its
    /// 2K of RAM is compared.
    #[inline]
    pub fn may_have_displayed(&self, address: u16, now: Micros) -> bool {
        let behind = (now - self.time).characters();
        let leads_there = |source| u64::from(Character::distance(source, address)) < behind;
        let ends_line = behind > self.crtc.characters_left_in_line().into();
        leads_there(self.crtc.address)
            || Character::distance(self.delayed.address, address) == 0
            || ends_line && self.crtc.reload_addresses().into_iter().any(leads_there)
    }
}
