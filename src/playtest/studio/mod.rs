//! A session with all that its author has at hand: live reload, rewind, quick saves and the trace.

mod keep;

use super::live::{self, SaveLegends, Translation, Watcher};
use super::taps::not_carried;
use super::{Compiled, DiscFiles, History, Session, Setup, Slot, Subject};
use crate::compile::{EngineSources, Options};
use crate::diagnostic::{Diagnostic, Diagnostics};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

pub const QUICK_SLOTS: RangeInclusive<u8> = 1..=9;

/// What came of a change to the files.
pub enum Reload {
    /// The last good build plays on.
    Failed(Diagnostics),
    /// The files are sound again, and give what is being played.
    Mended,
    Done {
        /// Those that the build before did not have.
        warnings: Diagnostics,
        /// A line for each thing that could not be carried over.
        notes: Vec<String>,
    },
}

pub struct Studio {
    pub session: Session,
    pub files: DiscFiles,
    /// The script or program, beside which quick saves go.
    path: PathBuf,
    history: History,
    watcher: Option<Watcher>,
    legends: Option<SaveLegends>,
    translations: Arc<[Translation]>,
    traces: bool,
    /// Of the latest build, if it failed.
    faults: Option<String>,
    /// Typed again when a program starts again.
    opening: String,
    keeper: Option<Keeper>,
    finisher: Option<keep::Finisher>,
}

type Keeper = Box<dyn FnMut(&Session) -> Result<(), Diagnostic> + Send>;

impl Studio {
    /// For a session that has nothing to watch.
    pub fn new(session: Session, files: DiscFiles, path: &Path) -> Self {
        Self {
            session,
            files,
            path: path.to_owned(),
            history: History::default(),
            watcher: None,
            legends: None,
            translations: Arc::default(),
            traces: false,
            faults: None,
            opening: String::new(),
            keeper: None,
            finisher: None,
        }
    }

    /// A game at power-on. `engine` is a folder of sources, to use instead of the built-in engine.
    pub fn of_script(
        path: &Path,
        engine: Option<&Path>,
        setup: &Setup,
    ) -> Result<Self, Diagnostics> {
        let (script, engine) = (path.to_owned(), engine.map(Path::to_owned));
        let (watcher, subject) = Watcher::start(move |files| {
            let options = Options {
                engine: EngineSources::select(engine.as_deref(), files)?,
                ..Options::default()
            };
            Compiled::load_with(&script, files, &options).map(Subject::Game)
        })?;
        let mut session = Session::new(subject, setup)?;
        let files = DiscFiles::of_script(&mut session, path)?;
        let mut studio = Self::new(session, files, path);
        studio.legends = Some(SaveLegends::open(studio.beside("-saves.json"))?);
        studio.watcher = Some(watcher);
        studio.session.log_for_replay();
        studio.translate_saves();
        Ok(studio)
    }

    /// Whatever [`Subject::open`] takes, with a text to type. Z80 source is watched.
    pub fn of_program(path: Option<&Path>, setup: &Setup, text: &str) -> Result<Self, Diagnostics> {
        let mut studio = match path {
            Some(path) => {
                let program = path.to_owned();
                let (watcher, subject) =
                    Watcher::start(move |files| Subject::open(&program, files))?;
                let watcher = matches!(subject, Subject::Code(_)).then_some(watcher);
                let mut session = Session::new(subject, setup)?;
                let files = DiscFiles::of_program(&mut session, path)?;
                Self {
                    watcher,
                    ..Self::new(session, files, path)
                }
            }
            None => {
                let session = Session::new(Subject::Bare, setup)?;
                Self::new(session, DiscFiles::default(), Path::new("dedale"))
            }
        };
        studio.session.log_for_replay();
        studio.session.check_typable(text)?;
        studio.session.type_text(text);
        text.clone_into(&mut studio.opening);
        Ok(studio)
    }

    fn beside(&self, suffix: &str) -> PathBuf {
        let mut name = self.path.file_stem().unwrap_or_default().to_owned();
        name.push(suffix);
        self.path.with_file_name(name)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Takes up the latest build, if the files have changed or do within `patience`.
    /// None too if that gives nothing new to tell.
    pub fn reload(&mut self, patience: Duration) -> Option<Reload> {
        let built = self.watcher.as_ref()?.next_build(patience)?;
        let reload = built.and_then(|subject| Ok(self.adopt(subject)?));
        let faults = reload.as_ref().err().map(Diagnostics::to_string);
        let before = std::mem::replace(&mut self.faults, faults);
        match reload {
            Err(faults) => (self.faults != before).then_some(Reload::Failed(faults)),
            Ok(reload) => reload.or(before.map(|_| Reload::Mended)),
        }
    }

    /// Why the files no longer give what is being played.
    pub fn faults(&self) -> Option<&str> {
        self.faults.as_deref()
    }

    /// None if it is the same program.
    fn adopt(&mut self, subject: Subject) -> Result<Option<Reload>, Diagnostic> {
        let (mut warnings, mut lost) = (Diagnostics::default(), Vec::new());
        let next = match (self.session.subject(), &subject) {
            (Subject::Game(old), Subject::Game(new)) if old.build.sides != new.build.sides => {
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
                (self.legends.iter_mut()).for_each(|legends| legends.note(&played));
                self.history.retire(old);
                next
            }
            (Subject::Code(old), Subject::Code(new))
                if (old.origin, old.start(), &old.bytes)
                    != (new.origin, new.start(), &new.bytes) =>
            {
                let mut next = self.session.successor(subject)?;
                next.type_text(&self.opening);
                // The past of another program would not fit this one's source.
                self.history = History::default();
                next
            }
            _ => {
                // Its lines may have moved.
                self.session.subject = subject;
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
        self.session = session;
        self.translate_saves();
    }

    pub fn traces(&self) -> bool {
        self.traces
    }

    /// The trace comes out of [`Session::take_notes`].
    pub fn set_tracing(&mut self, traces: bool) {
        self.traces = traces;
        self.session
            .set_taps(traces, Arc::clone(&self.translations));
    }

    /// Call it as time passes, so that there are moments to rewind to.
    pub fn remember(&mut self) {
        self.history.record(&self.session);
    }

    /// Makes this very moment one to rewind to.
    pub fn remember_now(&mut self) {
        self.history.mark(&self.session);
    }

    /// Goes back by more than `micros`, or as far as it can. False if it can go no further.
    /// Games that were saved meanwhile stay saved, and a moment of an earlier build is carried over.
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
        if let (Subject::Game(old), Subject::Game(new)) = (past.subject(), self.session.subject())
            && !Arc::ptr_eq(old, new)
            && old.build.sides != new.build.sides
        {
            let Ok((mut next, lost)) = past.settled_if_possible().rebuilt(new) else {
                self.history.go_on_with(past.micros(), &self.session);
                return false;
            };
            (next.tapping.notes).extend(lost.iter().map(|it| not_carried(it)));
            self.go_on_with(past.micros(), next);
            return true;
        }
        past.subject = self.session.subject.clone();
        past.let_go();
        self.session = past;
        self.set_tracing(self.traces);
        true
    }

    fn quick_path(&self, slot: u8) -> PathBuf {
        self.beside(&format!("-quick{slot}.sna"))
    }

    /// Returns what to tell the user.
    pub fn save_quick(&self, slot: u8) -> Result<String, Diagnostic> {
        let path = self.quick_path(slot);
        live::save_quick(&self.session, &path)?;
        Ok(format!("wrote {}", path.display()))
    }

    /// Returns what to tell the user. Rewind takes it back.
    pub fn load_quick(&mut self, slot: u8) -> Result<String, Diagnostic> {
        let path = self.quick_path(slot);
        let (session, lost) = live::load_quick(&self.session, &path)?;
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
