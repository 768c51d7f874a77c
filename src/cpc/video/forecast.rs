//! For how long the video can be left behind the Z80, if the CRTC is not written to.

use super::{Video, crtc::Fetch};

impl Video {
    /// A time up to which it is sure to bring no interrupt and no flyback.
    pub fn quiet_until(&self) -> u64 {
        let to_interrupt = self.gate_array.hsyncs_to_interrupt();
        let to_frame_sync = match self.gate_array.hsyncs_to_frame_sync() {
            Some(hsyncs) => self.crtc.micros_to_hsync_end(hsyncs),
            None => self.crtc.micros_to_vsync(),
        };
        let quiet = to_frame_sync.min(self.crtc.micros_to_hsync_end(to_interrupt));
        self.time + u64::from(quiet.min(self.monitor.micros_to_free_flyback()))
    }

    /// When the line that holds `now` starts, or the video's own time if that is later.
    #[inline]
    pub fn line_start(&self, now: u64) -> u64 {
        self.time + self.crtc.whole_lines_in(now.saturating_sub(self.time))
    }

    /// How far it must have run before the CRTC takes a write that is made at `now`.
    #[inline]
    pub fn due_before_crtc_write(&self, now: u64) -> u64 {
        match self.crtc.selects_next_line() {
            true => self.line_start(now),
            false => now,
        }
    }

    /// How many microseconds are sure to draw nothing from one of the first four 16K blocks.
    #[inline]
    pub fn micros_without_block(&self, block: u16) -> u64 {
        let [next_row, next_frame] = self.crtc.jumps();
        let sources = [
            self.delayed.address,
            self.crtc.address,
            next_row,
            next_frame,
        ];
        let distances = sources.map(|source| Fetch::distance_to_block(source, block));
        distances.into_iter().fold(u16::MAX, u16::min).into()
    }

    /// Whether catching up to `now` might draw the byte at this place in a block.
    #[inline]
    pub fn may_have_shown(&self, address: u16, now: u64) -> bool {
        let behind = now - self.time;
        let leads_there = |source| u64::from(Fetch::distance(source, address)) < behind;
        let ends_line = behind > self.crtc.micros_left_in_line().into();
        leads_there(self.crtc.address)
            || Fetch::distance(self.delayed.address, address) == 0
            || ends_line && self.crtc.jumps().into_iter().any(leads_there)
    }
}
