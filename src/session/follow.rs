//! Going through a run again exactly, for the debugger. One session leads, and logs all that is done
//! to it. An earlier copy follows that log, with its own log's length as its place in it.

use super::typist::Typist;
use super::watch::Watch;
use super::{Input, Session};
use crate::cpc::{Hazard, Memory, Observer, Output, PortAccess, Registers};
use std::ops::ControlFlow;

impl Session {
    /// Starts logging every key and every edit of the machine. Returns a copy that can follow.
    pub fn lead(&mut self) -> Self {
        self.log.edits = Some(self.machine.edits());
        self.log_changes();
        let mut follower = self.clone();
        follower.log.edits = None;
        follower
    }

    /// Runs `act` on a session that leads, and sees that all that it did is in the log.
    pub fn logging<T>(&mut self, act: impl FnOnce(&mut Self) -> T) -> T {
        let outcome = act(self);
        self.log_changes();
        outcome
    }

    /// The time of the next input that `leader` has logged and this session has not followed.
    pub fn next_input_time(&self, leader: &Self) -> Option<u64> {
        Some(leader.log.entries.get(self.log.entries.len())?.micros)
    }

    /// Repeats the inputs that `leader` has logged up to this session's time.
    pub fn follow(&mut self, leader: &Self) {
        let now = self.micros();
        while let Some(entry) = leader.log.entries.get(self.log.entries.len())
            && entry.micros <= now
        {
            match &entry.input {
                Input::Keys { down, .. } => {
                    self.machine.set_keys(down);
                    self.log.keys = down.clone();
                }
                Input::Wait(_) => self.log.waited_until = entry.micros,
                Input::Edit(edited) => {
                    let text = self.take_text();
                    self.without_log_entries(|session| session.clone_from(edited));
                    self.watch.text = text;
                }
                // What the other inputs did to the machine is logged too, as keys and edits.
                _ => {}
            }
            self.log.entries.push(entry.clone());
        }
    }

    /// Runs a follower for `micros` at most, or until an observer stops it. Nothing is typed, and
    /// no disc is changed.
    pub fn run_observed(&mut self, micros: u64, output: &mut Output, observer: &mut impl Observer) {
        let mut both = Both(self.watch.ready(), observer);
        self.machine.run(micros, output, &mut both);
        // A move that is made here comes from the leader's log.
        self.without_log_entries(Self::handle_stop);
    }

    /// Makes a follower fit to go on by itself: no key is down or queued, and no stop is pending.
    pub fn take_over(&mut self) {
        self.machine.release_keys();
        self.typist = Typist::default();
        (self.watch.goal, self.watch.stops_mid_write) = (None, false);
        self.watch.return_address = None;
        (self.answered, self.log.is_automatic) = (None, false);
    }
}

/// The session's own observer, and the debugger's.
struct Both<'a, O>(&'a mut Watch, &'a mut O);

impl<O: Observer> Observer for Both<'_, O> {
    #[inline]
    fn fetch(&mut self, registers: &Registers, memory: &Memory) -> ControlFlow<()> {
        let first = self.0.fetch(registers, memory);
        self.1.fetch(registers, memory)?;
        first
    }

    #[inline]
    fn instant(&mut self, micros: u64) {
        self.1.instant(micros);
    }

    fn interrupt(&mut self, registers: &Registers, memory: &Memory) {
        self.1.interrupt(registers, memory);
    }

    #[inline]
    fn read(&mut self, address: u16, value: u8) {
        self.1.read(address, value);
    }

    #[inline]
    fn write(&mut self, address: u16, value: u8) {
        self.0.write(address, value);
        self.1.write(address, value);
    }

    fn heeds_hazards(&self) -> bool {
        self.0.heeds_hazards()
    }

    fn hazard(&mut self, hazard: Hazard) {
        self.0.hazard(hazard);
    }

    fn port(&mut self, access: PortAccess) {
        self.0.port(access);
        self.1.port(access);
    }
}
