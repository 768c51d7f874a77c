//! From counters to pixels: the CRTC, the Gate Array and the monitor, run together in spans.
//!
//! A span is a stretch of microseconds in which no signal changes. A standard line has four,
//! and is run in one go when nothing interrupts it.

mod colours;
pub mod crtc;
mod drawing;
mod forecast;
mod frame;
pub mod gate_array;
pub mod monitor;
mod plain_line;
mod scanline;

pub use frame::{Frame, rgb};

use std::collections::VecDeque;

use super::{CrtcType, memory::BASE_RAM};
use crtc::{Crtc, Fetch};
use drawing::InkChange;
use gate_array::{GateArray, Sync};
use monitor::{LINE_MICROS, Monitor};
use scanline::Scanline;

#[derive(Clone)]
pub struct Video {
    /// The first microsecond that has not been run.
    pub time: u64,
    pub crtc: Crtc,
    pub gate_array: GateArray,
    pub monitor: Monitor,
    /// The Gate Array shows a character one microsecond after the CRTC has addressed it.
    pub delayed: Fetch,
    /// The end of the microsecond in which INT last rose.
    pub interrupt_since: u64,
    /// Those that the beam has yet to reach, the earliest first. None is left between two runs.
    ink_changes: VecDeque<InkChange>,
    scanline: Scanline,
}

impl Video {
    pub fn new(crtc: CrtcType) -> Self {
        let mut video = Self {
            time: 0,
            crtc: Crtc::new(crtc),
            gate_array: GateArray::default(),
            monitor: Monitor::default(),
            delayed: Fetch::default(),
            interrupt_since: 0,
            ink_changes: VecDeque::new(),
            scanline: Scanline::default(),
        };
        video.assume_steady_frame();
        video
    }

    /// Works out the rest of the state from the CRTC's registers and counters, as if these had
    /// long been left alone and the monitor had locked on them.
    pub fn assume_steady_frame(&mut self) {
        self.crtc.assume_steady_frame();
        let (micros, lines) = self.crtc.time_since_syncs();
        self.monitor.x = micros * monitor::PIXELS_PER_MICRO % monitor::LINE;
        let since_flyback = lines.checked_sub(gate_array::FRAME_SYNC_AT.into());
        self.monitor.y = since_flyback.unwrap_or(monitor::SHORTEST_FRAME) % monitor::LONGEST_FRAME;
    }

    pub fn reset(&mut self) {
        self.crtc.reset();
        self.gate_array.next_mode = 0;
        self.gate_array.restart_interrupts();
    }

    #[inline(never)]
    pub fn catch_up(&mut self, now: u64, ram: &[u8; BASE_RAM], frame: Option<&mut Frame>) {
        // Two copies of the loop, so that the one with no picture has nothing to test.
        match frame {
            Some(frame) => {
                self.run_spans(now, ram, Some(frame));
                self.change_inks_until(now);
            }
            None => self.run_spans(now, ram, None),
        }
    }

    #[inline(always)]
    fn run_spans(&mut self, now: u64, ram: &[u8; BASE_RAM], mut frame: Option<&mut Frame>) {
        while self.time < now {
            if now - self.time >= LINE_MICROS.into()
                && self.run_plain_line(ram, frame.as_deref_mut())
            {
                if frame.is_none() {
                    self.skip_middle_of_row(now);
                }
                continue;
            }
            let edges = self.crtc.compare();
            // In this order: an HSYNC that ends as a VSYNC starts is not one of the VSYNC's.
            if edges.hsync_ends {
                self.end_hsync(frame.as_deref_mut());
            }
            if edges.vsync_starts {
                self.gate_array.start_vsync();
            }
            let steady = self.crtc.steady_micros().min(self.monitor.micros_left());
            let length = u64::from(steady).min(now - self.time) as u16;
            if self.crtc.hsync {
                self.gate_array.spend_in_hsync(length);
            }
            let fetch = self.crtc.fetch();
            if frame.is_some() && self.monitor.row().is_some() {
                self.draw_span(fetch, length, ram);
            }
            self.delayed = fetch.after(length - 1);
            self.crtc.advance(length);
            let row = self.monitor.row();
            let reached = self.monitor.x + length * monitor::PIXELS_PER_MICRO;
            if self.monitor.advance(length)
                && let (Some(frame), Some(row)) = (frame.as_deref_mut(), row)
            {
                frame.set_row(row, self.scanline.finish(reached));
            }
            self.time += u64::from(length);
        }
    }

    /// An ASIC's HSYNC is a microsecond late, and the monitor sold with it was set to hide that.
    #[inline(always)]
    fn monitor_offset(&self) -> u16 {
        u16::from(self.crtc.kind.is_asic()) * monitor::PIXELS_PER_MICRO
    }

    #[inline(always)]
    fn count_hsync(&mut self, now: u64) -> Sync {
        let was_raised = self.gate_array.interrupt;
        let mut sync = self.gate_array.end_hsync();
        // An ASIC passes on only as much of a VSYNC as is left.
        sync.vertical = sync.vertical && (self.crtc.in_vsync() || !self.crtc.kind.is_asic());
        if self.gate_array.interrupt && !was_raised {
            self.interrupt_since = now + 1;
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

    fn sync_frame(&mut self, frame: Option<&mut Frame>) {
        let unreached = self.monitor.row();
        if self.monitor.sync_frame()
            && let (Some(frame), Some(row)) = (frame, unreached)
        {
            frame.blank_from(row);
        }
    }
}
