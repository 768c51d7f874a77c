//! Drawing a span. An ink that changes alters no signal, so it waits in a queue for the beam.

use super::{Video, crtc::Fetch, monitor::PIXELS_PER_MICRO};
use crate::cpc::memory::BASE_RAM;

#[derive(Clone, Copy)]
pub struct InkChange {
    /// The first microsecond that shows it.
    time: u64,
    pen: u8,
    colour: u8,
}

impl Video {
    /// At once, for a run that draws nothing.
    #[inline]
    pub fn set_ink(&mut self, pen: u8, colour: u8) {
        self.gate_array.set_ink(pen, colour);
        self.scanline.note_ink(pen);
    }

    #[inline]
    pub fn set_ink_at(&mut self, time: u64, pen: u8, colour: u8) {
        self.ink_changes.push_back(InkChange { time, pen, colour });
    }

    #[inline(always)]
    pub(super) fn change_inks_until(&mut self, time: u64) {
        while let Some(change) = self.ink_changes.pop_front_if(|change| change.time <= time) {
            self.set_ink(change.pen, change.colour);
        }
    }

    /// The span that starts now, under the beam.
    #[inline(always)]
    pub(super) fn draw_span(&mut self, fetch: Fetch, length: u16, ram: &[u8; BASE_RAM]) {
        if self.crtc.hsync || self.gate_array.blanks_vertically() {
            self.scanline.blank(self.monitor.x, length);
        } else if self.delayed.leads_to(fetch) {
            self.draw(0, self.monitor.x, self.delayed, length, ram);
        } else {
            self.draw(0, self.monitor.x, self.delayed, 1, ram);
            self.draw(1, self.monitor.x + PIXELS_PER_MICRO, fetch, length - 1, ram);
        }
    }

    /// Draws `count` characters from `x` on, of which the first is shown in `micros` from now.
    #[inline(always)]
    pub(super) fn draw(
        &mut self,
        micros: u16,
        x: u16,
        first: Fetch,
        count: u16,
        ram: &[u8; BASE_RAM],
    ) {
        let time = self.time + u64::from(micros);
        match self.ink_changes.front() {
            Some(change) if change.time < time + u64::from(count) => {
                self.draw_across_inks(time, x, first, count, ram)
            }
            _ => self.scanline.draw(x, first, count, &self.gate_array, ram),
        }
    }

    fn draw_across_inks(
        &mut self,
        mut time: u64,
        mut x: u16,
        mut first: Fetch,
        count: u16,
        ram: &[u8; BASE_RAM],
    ) {
        let end = time + u64::from(count);
        while time < end {
            self.change_inks_until(time);
            let until = self
                .ink_changes
                .front()
                .map_or(end, |next| next.time.min(end));
            let count = (until - time) as u16;
            self.scanline.draw(x, first, count, &self.gate_array, ram);
            (time, x, first) = (until, x + count * PIXELS_PER_MICRO, first.after(count));
        }
    }
}
