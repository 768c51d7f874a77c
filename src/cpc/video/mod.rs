//! From counters to pixels: the CRTC, the Gate Array and the monitor, run together in spans.
//!
//! A span is a stretch of microseconds in which no signal changes. A standard line has four,
//! and with no picture to draw it is run in one go.

pub mod crtc;
mod frame;
pub mod gate_array;
pub mod monitor;
mod scanline;

pub use frame::{Frame, rgb};

use super::{CrtcType, memory::BASE_RAM};
use crtc::{Crtc, Fetch};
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

    pub fn set_ink(&mut self, colour: u8) {
        self.gate_array.set_ink(colour);
        self.scanline.note_ink(&self.gate_array);
    }

    pub fn catch_up(&mut self, now: u64, ram: &[u8; BASE_RAM], frame: Option<&mut Frame>) {
        // Two copies of the loop, so that the one with no picture has nothing to test.
        match frame {
            Some(frame) => self.run_spans(now, ram, Some(frame)),
            None => self.run_spans(now, ram, None),
        }
    }

    #[inline(always)]
    fn run_spans(&mut self, now: u64, ram: &[u8; BASE_RAM], mut frame: Option<&mut Frame>) {
        while self.time < now {
            if frame.is_none() && now - self.time >= LINE_MICROS.into() && self.skip_plain_line() {
                continue;
            }
            let edges = self.crtc.compare();
            if edges.vsync_starts {
                self.gate_array.start_vsync();
            }
            if edges.hsync_ends {
                self.end_hsync(frame.as_deref_mut());
            }
            let steady = self.crtc.steady_micros().min(self.monitor.micros_left());
            let length = u64::from(steady).min(now - self.time) as u16;
            if self.crtc.hsync {
                self.gate_array.spend_in_hsync(length);
            }
            let fetch = self.crtc.fetch();
            if frame.is_some() && self.monitor.row().is_some() {
                self.draw(fetch, length, ram);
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

    /// False unless the CRTC is at the start of a plain line, and the monitor is locked on it.
    #[inline(always)]
    fn skip_plain_line(&mut self) -> bool {
        let Some(hsync) = self.crtc.plain_line() else {
            return false;
        };
        let width = hsync.end - hsync.start;
        let age = gate_array::pulse_age(width).map(|age| age + self.monitor_offset());
        if !age.is_some_and(|age| self.monitor.is_locked_on(hsync.end.into(), age)) {
            return false;
        }
        let (edges, last) = self.crtc.skip_plain_line();
        if edges.vsync_starts {
            self.gate_array.start_vsync();
        }
        self.delayed = last;
        self.monitor.count_line();
        self.gate_array.spend_in_hsync(width.into());
        if self.count_hsync(self.time + u64::from(hsync.end)).vertical {
            self.monitor.sync_frame();
        }
        self.time += u64::from(LINE_MICROS);
        true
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
            let unreached = self.monitor.row();
            if self.monitor.sync_frame()
                && let (Some(frame), Some(row)) = (frame, unreached)
            {
                frame.blank_from(row);
            }
        }
    }

    #[inline(always)]
    fn draw(&mut self, fetch: Fetch, length: u16, ram: &[u8; BASE_RAM]) {
        let (x, line, gate_array) = (self.monitor.x, &mut self.scanline, &self.gate_array);
        if self.crtc.hsync || gate_array.blanks_vertically() {
            line.blank(x, length);
        } else {
            line.draw(x, self.delayed, 1, gate_array, ram);
            let x = x + monitor::PIXELS_PER_MICRO;
            line.draw(x, fetch, length - 1, gate_array, ram);
        }
    }

    /// How many microseconds are sure to bring no interrupt and no flyback, if the CRTC is left alone.
    pub fn quiet_micros(&self) -> u64 {
        let to_interrupt = self.gate_array.hsyncs_to_interrupt();
        let to_frame_sync = match self.gate_array.hsyncs_to_frame_sync() {
            Some(hsyncs) => self.crtc.micros_to_hsync_end(hsyncs),
            None => self.crtc.micros_to_vsync(),
        };
        let quiet = to_frame_sync.min(self.crtc.micros_to_hsync_end(to_interrupt));
        quiet.min(self.monitor.micros_to_free_flyback()).into()
    }

    /// Whether catching up to `now` might draw the byte at this address, in any block of RAM.
    #[inline(always)]
    pub fn may_have_shown(&self, address: u16, now: u64) -> bool {
        let behind = now - self.time;
        behind > self.crtc.micros_left_in_line().into()
            || u64::from(Fetch::distance(self.crtc.address, address)) < behind
            || Fetch::distance(self.delayed.address, address) == 0
    }
}
