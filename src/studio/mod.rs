//! A session with all that its author has at hand: live reload, rewind, quick saves and the trace.
//!
//! A front end owns a [`Studio`], gives it [`Command`]s, and shows its session. The studio touches
//! no file, clock or thread: new builds are handed to it, and what it keeps goes to a [`Storage`].

mod command;
mod history;
mod keyboard;
mod latch;
mod transcript;

pub use command::{Command, Reply};
pub use history::History;
pub use keyboard::{HostKey, Keyboard};
pub use latch::{Chord, Latch};
pub use transcript::Transcript;

use crate::compile::saves::retitle;
use crate::cpc::{CrtcType, Key, Model, Output};
use crate::diagnostic::{Diagnostic, Diagnostics, Message};
use crate::session::{SaveOrigins, Session, Slot, Software, Translation, not_carried};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;

pub const QUICK_SLOTS: RangeInclusive<u8> = 1..=9;

/// Where a studio keeps what the user asks it to. Each write returns what to tell the user.
pub trait Storage {
    /// The name of a quick save, for messages, and its bytes.
    fn read_quick_save(&self, slot: u8) -> Result<(PathBuf, Vec<u8>), Diagnostic>;

    fn write_quick_save(&mut self, slot: u8, bytes: Vec<u8>) -> Result<String, Diagnostic>;

    fn write_screenshot(&mut self, png: &[u8]) -> Result<String, Diagnostic>;

    /// Keeps all the session's play so far, as a replay. See [`crate::replay::record`].
    fn write_bug_report(&mut self, session: &Session) -> Result<String, Diagnostic>;

    /// Notes that a rewind replaces the session `from` with `to`, whose discs may lack some writes.
    fn note_rewind(&mut self, _from: &Session, _to: &Session) {}

    /// What the user calls the disc of a slot.
    fn disc_name(&self, slot: Slot) -> String;
}

/// What came of a change to the files.
pub enum Reload {
    /// The last good build plays on.
    Failed(Diagnostics),
    /// The files are sound again, and give what is being played.
    Mended,
    Done {
        /// The warnings that the build before did not have.
        warnings: Diagnostics,
        /// A line for each thing that could not be carried over.
        notes: Vec<String>,
    },
}

pub struct Studio<S> {
    pub session: Session,
    pub storage: S,
    pub keyboard: Keyboard,
    pub save_origins: SaveOrigins,
    /// What has been played through [`Self::run_frame`].
    pub transcript: Transcript,
    history: History,
    translations: Arc<[Translation]>,
    traces: bool,
    /// The errors of the latest build, if it failed.
    faults: Option<Message>,
    /// The text to type each time that a program starts after a reload.
    opening: String,
}

impl<S: Storage> Studio<S> {
    pub fn new(session: Session, storage: S) -> Self {
        Self {
            session,
            storage,
            keyboard: Keyboard::default(),
            save_origins: SaveOrigins::default(),
            transcript: Transcript::default(),
            history: History::default(),
            translations: Arc::default(),
            traces: false,
            faults: None,
            opening: String::new(),
        }
    }

    /// Types a text once the program has started, and again after each reload.
    pub fn type_at_start(&mut self, text: &str) -> Result<(), Diagnostic> {
        self.session.check_typable(text)?;
        self.session.type_text(text);
        text.clone_into(&mut self.opening);
        Ok(())
    }

    /// Runs a frame, with the keyboard's keys and with those that a pad holds down.
    pub fn run_frame(&mut self, pad: BTreeSet<Key>, output: &mut Output) {
        self.keyboard.apply(&mut self.session, pad);
        let (logged, printed) = (self.session.inputs_logged(), self.session.text().len());
        self.session.run_frame(output);
        (self.session.moves_since(logged)).for_each(|made| self.transcript.add_move(made));
        (self.transcript).add(self.session.text().get(printed..).unwrap_or_default());
        self.history.record(&self.session);
    }

    /// Goes on with a new build, unless it failed. None if that gives nothing new to tell.
    pub fn take_build(&mut self, built: Result<Software, Diagnostics>) -> Option<Reload> {
        let reload = built.and_then(|software| Ok(self.adopt(software)?));
        let faults = reload.as_ref().err().map(Diagnostics::to_message);
        let before = std::mem::replace(&mut self.faults, faults);
        match reload {
            Err(faults) => (self.faults != before).then_some(Reload::Failed(faults)),
            Ok(reload) => reload.or(before.map(|_| Reload::Mended)),
        }
    }

    /// Why the files no longer give what is being played.
    pub fn faults(&self) -> Option<&Message> {
        self.faults.as_ref()
    }

    /// Replaces the session with one of the new build. None if that is the same program.
    fn adopt(&mut self, software: Software) -> Result<Option<Reload>, Diagnostic> {
        let (mut warnings, mut lost) = (Diagnostics::default(), Vec::new());
        let next = match (self.session.software(), &software) {
            (Software::Game(old), Software::Game(new)) if old.build.sides != new.build.sides => {
                let is_new = |it: &&Diagnostic| {
                    old.build
                        .warnings
                        .iter()
                        .all(|old| old.message != it.message)
                };
                warnings.extend(new.build.warnings.iter().filter(is_new).cloned());
                let played = self.session.settled_if_possible();
                let next;
                (next, lost) = played.rebuilt(new)?;
                self.save_origins.note(&played);
                self.history.retire(old);
                next
            }
            (Software::Code(old), Software::Code(new))
                if (old.origin, old.start(), &old.bytes)
                    != (new.origin, new.start(), &new.bytes) =>
            {
                let mut next = self.session.successor(software)?;
                next.type_text(&self.opening);
                // The past of another program would not fit this one's source.
                self.history = History::default();
                next
            }
            _ => {
                self.session.set_software(software);
                return Ok(None);
            }
        };
        self.go_on_with(self.session.micros(), next);
        let notes = lost.iter().map(|it| not_carried(it)).collect();
        Ok(Some(Reload::Done { warnings, notes }))
    }

    /// Replaces the session with one whose clock has nothing to do with the last one's. For rewind,
    /// it starts at `micros` on that last clock.
    fn go_on_with(&mut self, micros: u64, session: Session) {
        self.history.go_on_with(micros, &session);
        self.transcript.add_jump();
        self.session = session;
        self.keyboard.start_over();
        self.translate_saves();
    }

    /// Lets the game load what its other builds have saved. Call it after replacing the save disc,
    /// or adding to [`Self::save_origins`].
    pub fn translate_saves(&mut self) {
        let session = &mut self.session;
        if let Some((compiled, saves)) = session.compiled().zip(session.disc(Slot::Saves)) {
            self.translations = self.save_origins.translations(compiled, saves).into();
            let mut retitled = saves.clone();
            retitle(&mut retitled, &compiled.game);
            if retitled != *saves {
                session.put_disc(Slot::Saves, retitled);
            }
        }
        self.install_hooks();
    }

    /// Whether the trace of the rules is on.
    pub fn traces(&self) -> bool {
        self.traces
    }

    /// Switches the trace of the rules on or off. Its lines come out of [`Session::take_notes`].
    pub fn set_tracing(&mut self, traces: bool) {
        self.traces = traces;
        self.install_hooks();
    }

    /// Gives the session the hooks for the trace and for other builds' saved games. Call it after
    /// replacing the session.
    pub fn install_hooks(&mut self) {
        self.session
            .set_hooks(self.traces, Arc::clone(&self.translations));
    }

    /// Takes a checkpoint to rewind to.
    pub fn remember_now(&mut self) {
        self.history.mark(&self.session);
    }

    /// Goes back by more than `micros`, or as far as it can. False if it can go no further.
    /// Games that were saved meanwhile stay saved, and a state of an earlier build is carried over.
    pub fn rewind(&mut self, micros: u64) -> bool {
        let Some(mut past) = self.history.go_back(self.session.micros(), micros) else {
            return false;
        };
        for slot in self.session.slots() {
            let now = self.session.disc(slot);
            let stays = slot == Slot::Saves || past.disc(slot).is_none();
            if let Some(disc) = now.filter(|_| stays && past.disc(slot) != now) {
                past.put_disc(slot, disc.clone());
            }
        }
        if let (Software::Game(old), Software::Game(new)) =
            (past.software(), self.session.software())
            && !Arc::ptr_eq(old, new)
            && old.build.sides != new.build.sides
        {
            let Ok((mut next, lost)) = past.settled_if_possible().rebuilt(new) else {
                self.history.go_on_with(past.micros(), &self.session);
                return false;
            };
            next.add_notes(lost.iter().map(|it| not_carried(it)));
            self.storage.note_rewind(&self.session, &next);
            self.go_on_with(past.micros(), next);
            return true;
        }
        past.set_software(self.session.software().clone());
        past.release_controls();
        self.storage.note_rewind(&self.session, &past);
        self.session = past;
        self.transcript.add_jump();
        self.keyboard.start_over();
        self.install_hooks();
        true
    }

    /// Goes on with another machine, which rewinding takes back. Returns what to tell the user.
    pub fn change_machine(&mut self, model: Model, crtc: CrtcType) -> Result<String, Diagnostic> {
        let (mut session, lost) = self.session.on_machine(model, crtc)?;
        session.add_notes(lost.iter().map(|it| not_carried(it)));
        session.type_text(&self.opening);
        self.remember_now();
        self.go_on_with(self.session.micros() + 1, session);
        Ok(format!("CPC {model}, CRTC type {crtc}"))
    }

    /// Writes a quick save. Returns what to tell the user.
    pub fn save_quick(&mut self, slot: u8) -> Result<String, Diagnostic> {
        self.storage
            .write_quick_save(slot, self.session.quick_save()?)
    }

    /// Goes on from a quick save, which rewinding takes back. Returns what to tell the user.
    pub fn load_quick(&mut self, slot: u8) -> Result<String, Diagnostic> {
        let (path, bytes) = self.storage.read_quick_save(slot)?;
        let (session, lost) = self.session.quick_loaded(&path, &bytes)?;
        self.remember_now();
        self.go_on_with(self.session.micros() + 1, session);
        let lost = lost.iter().map(|it| format!("\n{}", not_carried(it)));
        Ok(format!(
            "loaded {}{}",
            path.display(),
            String::from_iter(lost)
        ))
    }
}
