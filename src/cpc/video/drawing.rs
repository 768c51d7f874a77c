//! Draws spans into the scan line.
//!
//! A change of ink affects no counter, so the video need not catch up for it. The change waits in a
//! queue with its time, and is applied when the drawing gets there.

use super::{Video, crtc::Character, monitor::PIXELS_PER_CHARACTER};
use crate::cpc::{memory::BASE_RAM, time::Micros};

#[derive(Clone, Copy)]
pub struct InkChange {
    /// The first microsecond that shows the new colour.
    time: Micros,
    pen: u8,
    colour: u8,
}

impl Video {
    /// Changes an ink at once, without the queue.
    #[inline]
    pub fn set_ink(&mut self, pen: u8, colour: u8) {
        self.gate_array.set_ink(pen, colour);
        self.scanline.ink_changed(pen);
    }

    /// Queues a change of ink.
    #[inline]
    pub fn set_ink_at(&mut self, time: Micros, pen: u8, colour: u8) {
        self.ink_changes.push_back(InkChange { time, pen, colour });
    }

    /// Applies the queued changes up to and including `time`.
    #[inline(always)]
    pub(super) fn apply_inks_until(&mut self, time: Micros) {
        while let Some(change) = self.ink_changes.pop_front_if(|change| change.time <= time) {
            self.set_ink(change.pen, change.colour);
        }
    }

    /// Draws the span that starts now, at the beam's position. `character` is its first one, which
    /// the Gate Array shows after the one that it has already latched.
    #[inline(always)]
    pub(super) fn draw_span(&mut self, character: Character, length: u16, ram: &[u8; BASE_RAM]) {
        if self.crtc.hsync || self.gate_array.blanks_vertically() {
            self.scanline.blank(self.monitor.x, length);
        } else if self.delayed.leads_to(character) {
            self.draw(0, self.monitor.x, self.delayed, length, ram);
        } else {
            self.draw(0, self.monitor.x, self.delayed, 1, ram);
            let x = self.monitor.x + PIXELS_PER_CHARACTER;
            self.draw(1, x, character, length - 1, ram);
        }
    }

    /// Draws `count` characters at pixel `x`. The beam reaches the first `delay` characters from
    /// now.
    #[inline(always)]
    pub(super) fn draw(
        &mut self,
        delay: u16,
        x: u16,
        first: Character,
        count: u16,
        ram: &[u8; BASE_RAM],
    ) {
        let time = self.time + Micros::of_characters(delay);
        match self.ink_changes.front() {
            Some(change) if change.time < time + Micros::of_characters(count) => {
                self.draw_across_inks(time, x, first, count, ram)
            }
            _ => self.scanline.draw(x, first, count, &self.gate_array, ram),
        }
    }

    fn draw_across_inks(
        &mut self,
        mut time: Micros,
        mut x: u16,
        mut first: Character,
        count: u16,
        ram: &[u8; BASE_RAM],
    ) {
        let end = time + Micros::of_characters(count);
        while time < end {
            self.apply_inks_until(time);
            let until = self
                .ink_changes
                .front()
                .map_or(end, |next| next.time.min(end));
            let count = (until - time).characters() as u16;
            self.scanline.draw(x, first, count, &self.gate_array, ram);
            (time, x, first) = (until, x + count * PIXELS_PER_CHARACTER, first.after(count));
        }
    }
}
