//! A machine with something running on it, and the passing of time.

use super::shelf::{Shelf, Slot};
use super::taps::{Tap, Tapping};
use super::typist::{Pace, Reader, Typist};
use super::watch::{Event, Watch};
use super::{Compiled, FRAME, InputLog, Subject, screen};
use crate::compile::{self, protocol::Wait};
use crate::cpc::{Config, CrtcType, Drive, Frame, Machine, Model, Output, Stop};
use crate::diagnostic::{Diagnostic, tr};
use crate::firmware::{Firmware, Maker};
use crate::game::{Random, RoomId, State};
use crate::media::sna::UNKNOWN_MACHINE;
use std::path::PathBuf;

#[derive(Clone, Debug)]
pub struct Setup {
    pub model: Model,
    pub crtc: CrtcType,
    /// A folder of Amstrad's ROMs, to use instead of our firmware.
    pub roms: Option<PathBuf>,
    pub drive: Drive,
    /// Whether to type what starts the disc, where the firmware does not start it.
    pub starts_disc: bool,
    /// Without one, the timing of the keys seeds the game.
    pub seed: Option<u32>,
    pub start: Option<RoomId>,
    /// Whether to look for hardware warnings.
    pub warns: bool,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            model: Model::default(),
            crtc: CrtcType::default(),
            roms: None,
            drive: Drive::A,
            starts_disc: true,
            seed: Some(0),
            start: None,
            warns: false,
        }
    }
}

/// Like the machine, a session is a value: a clone goes on from the same moment.
#[derive(Clone)]
pub struct Session {
    pub(super) machine: Machine,
    pub(super) firmware: Firmware,
    pub(super) subject: Subject,
    pub(super) setup: Setup,
    pub(super) watch: Watch,
    pub(super) typist: Typist,
    /// When the firmware will be ready for keys.
    pub(super) types_from: u64,
    pub(super) shelf: Shelf,
    /// Whether, as time passes, discs are swapped on request and pages turned for a queued text.
    pub assists: bool,
    /// Whether [`Self::text`] leaves out the loader's words, and the disc requests that are answered.
    pub hides_disc_talk: bool,
    /// The time at which [`Self::run_until`] gives up, whatever its own limit.
    pub deadline: Option<u64>,
    /// The disc last given to the engine, and how many times in a row it was.
    pub(super) answered: Option<(Slot, u8)>,
    /// Whether the engine has ever refused the save disc.
    pub has_refused_save_disc: bool,
    pub(super) tapping: Tapping,
    pub(super) log: InputLog,
}

impl Session {
    /// At power-on; Z80 source, at its first instruction.
    pub fn new(subject: Subject, setup: &Setup) -> Result<Self, Diagnostic> {
        let model = match &subject {
            Subject::Snapshot(snapshot) => match Maker::of_ram(&snapshot.ram) {
                // It does not name its model, but it needs that model's ROMs.
                Some((_, Some(model))) if snapshot.machine_type == UNKNOWN_MACHINE => model,
                _ => snapshot.model(),
            },
            _ => setup.model,
        };
        let firmware = Firmware::select(model, setup.roms.as_deref())?;
        let mut session = Self {
            machine: Machine::new(Config {
                model,
                crtc: setup.crtc,
                roms: firmware.roms.clone(),
            }),
            firmware,
            setup: setup.clone(),
            watch: Watch::default(),
            typist: Typist::default(),
            types_from: 0,
            shelf: Shelf::new(setup.drive, subject.sides()),
            assists: true,
            hides_disc_talk: false,
            deadline: None,
            answered: None,
            has_refused_save_disc: false,
            tapping: Tapping::default(),
            log: InputLog::default(),
            subject: subject.clone(),
        };
        session.watch.inspector = setup.warns.then(Default::default);
        session.watch.read_key = session.firmware.read_key;
        session.insert(Slot::Side(1));
        if session.watch.probes.is_some() {
            session.put_disc(Slot::Saves, compile::blank_save_disc());
        }
        match &subject {
            Subject::Snapshot(snapshot) => {
                (session.machine.restore(snapshot)).map_err(|cause| {
                    Diagnostic::error(tr!("cannot run the snapshot: {cause}"; cause))
                })?;
                session.check_firmware()?;
            }
            _ => session.boot()?,
        }
        Ok(session)
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    pub fn machine_mut(&mut self) -> &mut Machine {
        &mut self.machine
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn subject(&self) -> &Subject {
        &self.subject
    }

    /// Takes another build of the same bytes, whose source lines may have moved.
    pub(crate) fn set_subject(&mut self, subject: Subject) {
        self.subject = subject;
    }

    /// Adds lines to those that [`Self::take_notes`] returns.
    pub(crate) fn add_notes(&mut self, notes: impl IntoIterator<Item = String>) {
        self.tapping.notes.extend(notes);
    }

    pub fn compiled(&self) -> Option<&Compiled> {
        match &self.subject {
            Subject::Game(compiled) => Some(compiled),
            _ => None,
        }
    }

    /// Since power-on.
    pub fn micros(&self) -> u64 {
        self.machine.micros()
    }

    pub fn is_overdue(&self) -> bool {
        self.deadline.is_some_and(|end| self.micros() > end)
    }

    /// Runs to the monitor's next flyback.
    pub fn run_frame(&mut self, output: &mut Output) {
        self.before_running();
        while self.machine.run_frame(output, self.watch.ready()) == Stop::Observer {
            self.take_event();
        }
        self.after_running();
    }

    pub fn run_for(&mut self, micros: u64) {
        self.run_until(micros, |_| false);
    }

    /// Asks `is_done` now and after each frame. False if `limit` microseconds pass first.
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

    /// Runs until the watch stops the machine where it was told to.
    pub(super) fn run_to_stop(&mut self, limit: u64) -> bool {
        let deadline = self.micros() + limit;
        while self.micros() < deadline && !self.is_overdue() {
            if self.run_to(self.micros() + FRAME) == Stop::Observer {
                return true;
            }
        }
        false
    }

    /// `end` is at most a frame away, so that no key stays down too long.
    fn run_to(&mut self, end: u64) -> Stop {
        self.before_running();
        let mut stop = Stop::Elapsed;
        while stop == Stop::Elapsed && self.micros() < end {
            let remaining = end - self.micros();
            self.machine
                .run(remaining, &mut Output::default(), self.watch.ready());
            if matches!(
                self.take_event(),
                Some(Event::Goal | Event::Tap(Tap::Goal) | Event::MidWrite)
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

    /// Overrules the engine's draws where the set-up says so.
    pub(super) fn take_event(&mut self) -> Option<Event> {
        let event = self.watch.event.take()?;
        match (event, &self.watch.probes, self.setup.seed, self.setup.start) {
            (Event::Tap(tap), ..) => self.tapped(tap),
            (Event::WrongFirmware, ..) => self.stop_at_wrong_firmware(),
            (Event::Started, ..) if self.hides_disc_talk => self.watch.text.clear(),
            (Event::Seeded, Some(probes), Some(seed), _) => {
                self.poke_all(probes.random, &Random::from_seed(seed).0.to_le_bytes());
            }
            (Event::StartDrawn, Some(probes), _, Some(room)) => {
                self.machine.poke(probes.room, room.0)
            }
            _ => {}
        }
        if event == Event::Seeded {
            self.log_seed();
        }
        Some(event)
    }

    /// Whether our engine is running, or about to start from the disc in the drive.
    pub fn has_engine(&self) -> bool {
        let starts_unasked = self.firmware.starts_disc || self.setup.starts_disc;
        self.engine_has_started() || self.watch.probes.is_some() && starts_unasked
    }

    pub fn engine_has_started(&self) -> bool {
        self.watch.engine_has_started
    }

    /// Whether the program called an entry that our firmware lacks, which then said so and stopped.
    pub fn firmware_has_stopped(&self) -> bool {
        let pc = self.machine.registers().pc;
        // It halts there, and a halted Z80 points past its `halt`.
        let is_there = |stop: u16| (stop..=stop + 1).contains(&pc);
        self.firmware.stop.is_some_and(is_there) && self.machine.memory().is_rom(pc)
    }

    /// [`Wait::Busy`] unless the engine is running.
    pub fn wait(&self) -> Wait {
        match &self.watch.probes {
            Some(probes) if self.engine_has_started() => {
                Wait::from_byte(self.machine.peek(probes.wait))
            }
            _ => Wait::Busy,
        }
    }

    /// # Panics
    /// If the subject is not a game.
    pub fn state(&self) -> State {
        let compiled = self.compiled().expect("only a game has a state");
        compiled.build.layout.read(self.machine.ram())
    }

    /// What was printed since the last input: by the engine, or else through the firmware.
    pub fn text(&self) -> &str {
        &self.watch.text
    }

    pub fn take_text(&mut self) -> String {
        std::mem::take(&mut self.watch.text)
    }

    /// The next whole frame, drawn by a copy of the machine so that no time passes here.
    pub fn screenshot(&self) -> Frame {
        screen::next_frame(&self.machine)
    }

    /// The top left corner of the 640×200 screen, within its border.
    pub fn screen_origin(&self) -> (usize, usize) {
        screen::origin(self.machine.crtc_registers())
    }

    /// The 25 rows of the screen, read from its pixels by font.
    pub fn screen_rows(&self) -> Vec<String> {
        screen::read(&self.screenshot(), self.screen_origin(), &self.firmware)
    }

    /// [`Self::screen_rows`] from the first that holds text to the last.
    pub fn screen_text(&self) -> String {
        self.screen_rows().join("\n").trim_matches('\n').to_owned()
    }
}
