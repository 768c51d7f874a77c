//! Letting time pass. Before and after each frame, the session works the keys and the drive.

use super::game::hooks::Hook;
use super::typist::{Pace, Reader};
use super::watch::StopCause;
use super::{FRAME, Session};
use crate::compile::protocol::Wait;
use crate::cpc::{Output, Stop};
use crate::game::Random;

impl Session {
    /// Whether the session's deadline has passed.
    pub fn is_overdue(&self) -> bool {
        self.deadline.is_some_and(|end| self.micros() > end)
    }

    /// Runs to the monitor's next flyback.
    pub fn run_frame(&mut self, output: &mut Output) {
        self.run_frame_with(output, |_| {});
    }

    /// As [`Self::run_frame`], and calls `at_hook` each time that the Z80 reaches a hook.
    pub fn run_frame_with(&mut self, output: &mut Output, mut at_hook: impl FnMut(&Self)) {
        self.before_running();
        while self.machine.run_frame(output, self.watch.ready()) == Stop::Observer {
            if let Some(StopCause::Hook(_)) = self.handle_stop() {
                at_hook(self);
            }
        }
        self.after_running();
    }

    pub fn run_for(&mut self, micros: u64) {
        self.run_until(micros, |_| false);
    }

    /// Runs until `is_done`, which is asked now and after each frame. Returns false if `limit`
    /// microseconds pass first.
    pub fn run_until(&mut self, limit: u64, mut is_done: impl FnMut(&Self) -> bool) -> bool {
        let deadline = self.micros() + limit;
        while !is_done(self) {
            if self.micros() >= deadline || self.is_overdue() {
                return false;
            }
            self.run_to(deadline.min(self.micros() + FRAME));
        }
        true
    }

    /// Runs until the drive is half-way through writing a sector. False if `limit` passes first.
    pub fn run_to_mid_write(&mut self, limit: u64) -> bool {
        self.watch.stops_mid_write = true;
        let stopped = self.run_to_stop(limit);
        self.watch.stops_mid_write = false;
        stopped
    }

    /// Runs until the goal or the half-written sector that the watch waits for. Returns false if
    /// `limit` microseconds pass first.
    pub(super) fn run_to_stop(&mut self, limit: u64) -> bool {
        let deadline = self.micros() + limit;
        while self.micros() < deadline && !self.is_overdue() {
            if self.run_to(self.micros() + FRAME) == Stop::Observer {
                return true;
            }
        }
        false
    }

    /// Runs until the time `end`, which is at most a frame away so that no key stays down too long.
    fn run_to(&mut self, end: u64) -> Stop {
        self.before_running();
        let mut stop = Stop::Elapsed;
        while stop == Stop::Elapsed && self.micros() < end {
            let remaining = end - self.micros();
            self.machine
                .run(remaining, &mut Output::default(), self.watch.ready());
            if matches!(
                self.handle_stop(),
                Some(StopCause::Goal | StopCause::Hook(Hook::Goal) | StopCause::MidWrite)
            ) {
                stop = Stop::Observer;
            }
        }
        self.after_running();
        stop
    }

    fn before_running(&mut self) {
        if self.assists {
            self.answer_disc_request();
            self.turn_page_for_text();
        }
        if self.micros() >= self.types_from {
            let is_busy = match self.has_engine() {
                true => self.wait() == Wait::Busy,
                false => !self.typist.is_program_ready(self.micros()),
            };
            self.typist.begin_stroke(&mut self.machine, is_busy);
        }
        self.log_changes();
    }

    fn after_running(&mut self) {
        let pace = if self.watch.engine_has_started {
            Pace::ENGINE
        } else {
            Pace::FIRMWARE
        };
        let lines_read = std::mem::take(&mut self.watch.lines_read);
        let reader = match std::mem::take(&mut self.watch.has_asked) {
            true => Reader::Program,
            false if lines_read != 0 && !self.machine.motor_on() => Reader::Firmware,
            false => Reader::Busy,
        };
        self.typist.note_reader(reader, self.micros());
        self.typist
            .continue_stroke(&mut self.machine, lines_read, pace);
        if !matches!(self.wait(), Wait::Busy | Wait::Disc | Wait::More) {
            self.answered = None;
        }
    }

    /// Acts on the reason for which the watch stopped the machine, if it did, and returns it. This is
    /// where the set-up's seed and start room replace those that the engine drew.
    pub(super) fn handle_stop(&mut self) -> Option<StopCause> {
        let stop_cause = self.watch.stop_cause.take()?;
        match (
            stop_cause,
            &self.watch.probes,
            self.setup.seed,
            self.setup.start,
        ) {
            (StopCause::Hook(hook), ..) => self.reach_hook(hook),
            (StopCause::WrongFirmware, ..) => self.stop_at_wrong_firmware(),
            (StopCause::Started, ..) if self.hides_disc_talk => self.watch.text.clear(),
            (StopCause::Seeded, Some(probes), Some(seed), _) => {
                self.poke_all(probes.random, &Random::from_seed(seed).0.to_le_bytes());
            }
            (StopCause::StartDrawn, Some(probes), _, Some(room)) => {
                self.machine.poke(probes.room, room.0)
            }
            _ => {}
        }
        if stop_cause == StopCause::Seeded {
            self.log_seed();
        }
        Some(stop_cause)
    }
}
