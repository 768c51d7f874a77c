//! Noting all that is done to a session, so that a copy can go through the same run exactly.

use super::Session;
use super::typist::Typist;
use super::watch::Watch;
use crate::cpc::{Hazard, Matrix, Memory, Observer, Output, PortAccess, Registers};
use std::ops::ControlFlow;
use std::sync::Arc;

#[derive(Clone)]
pub struct Cue {
    pub micros: u64,
    pub input: Input,
}

#[derive(Clone)]
pub enum Input {
    Keys(Matrix),
    /// A change of disc, a reset or a poke: these are rare, so the whole session is kept.
    Session(Arc<Session>),
}

#[derive(Clone)]
pub(super) struct Recording {
    cues: Vec<Cue>,
    keys: Matrix,
    edits: u64,
}

impl Session {
    pub fn set_recording(&mut self, records: bool) {
        self.recording = records.then(|| Recording {
            cues: Vec::new(),
            keys: self.machine.keys(),
            edits: self.machine.edits(),
        });
    }

    /// What was done since the last call, in order.
    pub fn take_cues(&mut self) -> Vec<Cue> {
        self.record();
        let recording = self.recording.as_mut();
        recording.map_or_else(Vec::new, |it| std::mem::take(&mut it.cues))
    }

    pub(super) fn record(&mut self) {
        let Some(mut recording) = self.recording.take() else {
            return;
        };
        let (keys, edits) = (self.machine.keys(), self.machine.edits());
        let input = match edits == recording.edits {
            true => (keys != recording.keys).then(|| Input::Keys(keys.clone())),
            false => Some(Input::Session(Arc::new(self.clone()))),
        };
        let micros = self.micros();
        (recording.cues).extend(input.map(|input| Cue { micros, input }));
        (recording.keys, recording.edits) = (keys, edits);
        self.recording = Some(recording);
    }

    /// Does again what was recorded. The text that is still to be taken stays.
    pub fn follow(&mut self, input: &Input) {
        match input {
            Input::Keys(keys) => self.machine.set_keys(keys),
            Input::Session(session) => {
                let text = self.take_text();
                *self = Self::clone(session);
                self.watch.text = text;
            }
        }
    }

    /// Runs with no hand on the keys or the drive, for `micros` at most: until any observer stops.
    pub fn run_observed(&mut self, micros: u64, output: &mut Output, observer: &mut impl Observer) {
        let mut both = Both(self.watch.ready(), observer);
        self.machine.run(micros, output, &mut both);
        self.take_event();
    }

    /// Makes a session that has followed a recording fit to go on by itself.
    pub fn take_over(&mut self) {
        self.machine.release_keys();
        self.typist = Typist::default();
        (self.watch.goal, self.watch.stops_mid_write) = (None, false);
        self.answered = None;
    }
}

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
