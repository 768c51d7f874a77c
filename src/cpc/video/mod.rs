//! The video: the CRTC counts addresses and makes the syncs, the Gate Array turns the bytes at
//! those addresses into colours, and the monitor places them on its screen.
//!
//! The CRTC counts one *character* each microsecond: two bytes of RAM, or 16 pixels of mode 2.
//! Times on the machine's clock are [`Micros`], and lengths within a line are plain counts of
//! characters.
//!
//! The three parts advance together by *spans*: runs of characters in which no signal changes. A
//! standard line has four (display, border, HSYNC and border again), and `standard_line.rs` runs it
//! in one step when nothing interrupts it.

mod colours;
pub mod crtc;
mod drawing;
mod forecast;
mod frame;
pub mod gate_array;
pub mod monitor;
mod scanline;
mod standard_line;

pub use frame::{Frame, rgb};

use std::collections::VecDeque;

use super::{CrtcType, memory::BASE_RAM, time::Micros};
use crtc::{Character, Crtc};
use drawing::InkChange;
use gate_array::{GateArray, SyncPulses};
use monitor::{LINE_TIME, Monitor};
use scanline::Scanline;

#[derive(Clone)]
pub struct Video {
    /// The first microsecond that has not been run.
    pub time: Micros,
    pub crtc: Crtc,
    pub gate_array: GateArray,
    pub monitor: Monitor,
    /// The character that the CRTC addressed in the last microsecond, which the Gate Array shows in
    /// the next.
    pub delayed: Character,
    /// The end of the microsecond in which INT last became active.
    pub interrupt_since: Micros,
    /// The changes that the beam has yet to reach, earliest first. It is empty between runs.
    ink_changes: VecDeque<InkChange>,
    scanline: Scanline,
}

impl Video {
    pub fn new(crtc: CrtcType) -> Self {
        let mut video = Self {
            time: Micros::ZERO,
            crtc: Crtc::new(crtc),
            gate_array: GateArray::default(),
            monitor: Monitor::default(),
            delayed: Character::default(),
            interrupt_since: Micros::ZERO,
            ink_changes: VecDeque::new(),
            scanline: Scanline::default(),
        };
        video.assume_steady_frame();
        video
    }

    /// Derives the rest of the state from the CRTC's registers and counters, as if the registers
    /// had long been constant and the monitor had locked on to the syncs.
    pub fn assume_steady_frame(&mut self) {
        self.crtc.assume_steady_frame();
        let (characters, lines) = self.crtc.time_since_syncs();
        self.monitor.x = characters * monitor::PIXELS_PER_CHARACTER % monitor::LINE_PIXELS;
        let since_flyback = lines.checked_sub(gate_array::FRAME_SYNC_AT.into());
        self.monitor.y = since_flyback.unwrap_or(monitor::SHORTEST_FRAME) % monitor::LONGEST_FRAME;
    }

    pub fn reset(&mut self) {
        self.crtc.reset();
        self.gate_array.next_mode = 0;
        self.gate_array.reset_interrupt_counter();
    }

    #[inline(never)]
    pub fn catch_up(&mut self, now: Micros, ram: &[u8; BASE_RAM], frame: Option<&mut Frame>) {
        // The loop is inlined twice, so that the copy with no picture never tests for one.
        match frame {
            Some(frame) => {
                self.run_spans(now, ram, Some(frame));
                self.apply_inks_until(now);
            }
            None => self.run_spans(now, ram, None),
        }
    }

    #[inline(always)]
    fn run_spans(&mut self, now: Micros, ram: &[u8; BASE_RAM], mut frame: Option<&mut Frame>) {
        while self.time < now {
            if now - self.time >= LINE_TIME && self.run_standard_line(ram, frame.as_deref_mut()) {
                if frame.is_none() {
                    self.skip_middle_of_row(now);
                }
                continue;
            }
            let edges = self.crtc.compare();
            // The order matters: an HSYNC that ends as a VSYNC starts is not counted in the VSYNC.
            if edges.hsync_ends {
                self.end_hsync(frame.as_deref_mut());
            }
            if edges.vsync_starts {
                self.gate_array.start_vsync();
            }
            let steady = self.crtc.steady_characters();
            let steady = steady.min(self.monitor.characters_left());
            let length = u64::from(steady).min((now - self.time).characters()) as u16;
            if self.crtc.hsync {
                self.gate_array.spend_in_hsync(length);
            }
            let character = self.crtc.character();
            if frame.is_some() && self.monitor.row().is_some() {
                self.draw_span(character, length, ram);
            }
            self.delayed = character.after(length - 1);
            self.crtc.advance(length);
            let row = self.monitor.row();
            let reached = self.monitor.x + length * monitor::PIXELS_PER_CHARACTER;
            if self.monitor.advance(length)
                && let (Some(frame), Some(row)) = (frame.as_deref_mut(), row)
            {
                frame.set_row(row, self.scanline.finish(reached));
            }
            self.time += Micros::of_characters(length);
        }
    }

    /// How many pixels the monitor shifts the picture by. An ASIC's HSYNC is a character late, and
    /// the monitor sold with it was adjusted to hide that.
    #[inline(always)]
    fn monitor_offset(&self) -> u16 {
        u16::from(self.crtc.kind.is_asic()) * monitor::PIXELS_PER_CHARACTER
    }

    /// Tells the Gate Array that an HSYNC ends in the microsecond `now`.
    #[inline(always)]
    fn count_hsync(&mut self, now: Micros) -> SyncPulses {
        let was_raised = self.gate_array.interrupt;
        let mut sync = self.gate_array.end_hsync();
        // An ASIC only sends the vertical pulse if the CRTC's VSYNC is still on.
        sync.vertical = sync.vertical && (self.crtc.in_vsync() || !self.crtc.kind.is_asic());
        if self.gate_array.interrupt && !was_raised {
            self.interrupt_since = now + Micros(1);
        }
        sync
    }

    #[inline(always)]
    fn end_hsync(&mut self, frame: Option<&mut Frame>) {
        let sync = self.count_hsync(self.time);
        if let Some(age) = sync.horizontal {
            self.monitor.sync_line(age + self.monitor_offset());
        }
        if sync.vertical {
            self.sync_frame(frame);
        }
    }

    /// Sends the monitor a vertical pulse. If the beam flies back, the rows that it did not reach
    /// are black.
    fn sync_frame(&mut self, frame: Option<&mut Frame>) {
        let unreached = self.monitor.row();
        if self.monitor.sync_frame()
            && let (Some(frame), Some(row)) = (frame, unreached)
        {
            frame.blank_from(row);
        }
    }
}
