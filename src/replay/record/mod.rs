//! Writing a replay from what a player has done.
//!
//! The inputs are played again on a fresh machine. So the expectations suit the files as they are
//! now, and a replay that would not lead where the player went is found out.

mod destination;
mod game;
mod program;
mod rehearsal;

use super::write;
use crate::diagnostic::Diagnostic;
use crate::files::{self, Kind};
use crate::playtest::{InputLog, Session, Studio, Subject, capture};
use destination::Destination;
use rehearsal::Rehearsal;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

const MARK: &str = "# Recorded by dedale";

/// What to tell the user.
type Told = Result<String, Diagnostic>;

/// The file that play is recorded to.
#[derive(Clone)]
pub struct Recording {
    destination: Arc<Destination>,
    /// The script or the program.
    played: PathBuf,
}

impl Recording {
    fn new(path: &Path, studio: &Studio) -> Result<Self, Diagnostic> {
        Ok(Self {
            destination: Destination::new(path, studio.path())?.into(),
            played: studio.path().into(),
        })
    }

    /// From now on the file holds the inputs so far, in case the process is killed.
    pub fn begin(path: &Path, studio: &mut Studio) -> Result<Self, Diagnostic> {
        let recording = Self::new(path, studio)?;
        recording.draft(&studio.session)?;
        let (draft, mut written) = (recording.clone(), 0);
        studio.on_keeping(move |session| {
            let length = session.input_log().map_or(0, |log| log.inputs().count());
            match std::mem::replace(&mut written, length) == length {
                true => Ok(()),
                false => draft.draft(session),
            }
        });
        Ok(recording)
    }

    fn draft(&self, session: &Session) -> Result<(), Diagnostic> {
        let log = log_of(session)?;
        let mut lines = self.set_up(session, &log);
        match session.compiled() {
            Some(_) => lines.extend(game::moves(&log).map(|(made, _)| made.to_string())),
            None => lines.extend(program::draft(&log)),
        }
        let Destination { outputs, .. } = &*self.destination;
        outputs.write(
            self.destination.replay(),
            Kind::Recording,
            lines.join("\n") + "\n",
        )
    }

    /// Writes the replay with its expectations, and beside it the files that it names.
    pub fn finish(&self, session: &Session) -> Told {
        let finished = session.log_after_turn();
        let (log, end) = match finished {
            Some((log, end)) => (log, Some(end)),
            None => (log_of(session)?, None),
        };
        let start = || Rehearsal::new(&self.destination, session, &log, self.set_up(session, &log));
        let rehearsal = match session.compiled() {
            Some(_) => game::rehearse(start()?, &log, end.as_ref()),
            None => program::rehearse(start, &log, session)?,
        };
        rehearsal.write()
    }

    fn set_up(&self, session: &Session, log: &InputLog) -> Vec<String> {
        let mut lines = vec![format!("{MARK} {}.", env!("CARGO_PKG_VERSION"))];
        if session.setup().roms.is_some() {
            lines.push("# It was played on Amstrad's ROMs: give --roms.".into());
        }
        let played = write::path(&self.played, files::folder_of(self.destination.wanted()));
        match session.subject() {
            Subject::Bare => {}
            Subject::Game(_) => lines.push(format!("game {played}")),
            _ => lines.push(format!("load {played}")),
        }
        lines.extend(write::machine(session.setup()));
        lines.extend(log.seed.map(|seed| format!("seed {seed}")));
        if types_its_start(session) {
            lines.push("autostart no".into());
        }
        lines
    }
}

/// Under Amstrad's ROMs, the keys that start a disc are in the log like any others.
fn types_its_start(session: &Session) -> bool {
    matches!(session.subject(), Subject::Discs(_)) && session.setup().roms.is_some()
}

fn log_of(session: &Session) -> Result<InputLog, Diagnostic> {
    let fault = || Diagnostic::error("only `play` and `run` record what is played");
    session.input_log().ok_or_else(fault)
}

/// All play so far as `dedale-001.replay`, with the screen and the machine as they are.
pub struct BugReport(JoinHandle<Told>);

impl BugReport {
    /// The replay is finished in a thread, so that play goes on.
    pub fn begin(studio: &Studio) -> Result<Self, Diagnostic> {
        let session = studio.session.clone();
        let replay = capture::free_name(&["replay", "seen.png", "seen.sna"]);
        let recording = Recording::new(&replay, studio)?;
        recording.draft(&session)?;
        let mut told = String::new();
        for (end, kind, bytes) in [
            ("seen.png", Kind::Screenshot, session.screenshot().to_png()),
            (
                "seen.sna",
                Kind::Snapshot,
                session.machine().snapshot().to_bytes(),
            ),
        ] {
            let path = replay.with_extension(end);
            recording.destination.outputs.write(&path, kind, bytes)?;
            told += &format!("wrote {}\n", path.display());
        }
        let finish = move || Ok(told + &recording.finish(&session)?);
        Ok(Self(thread::spawn(finish)))
    }

    pub fn is_written(&self) -> bool {
        self.0.is_finished()
    }

    pub fn wait(self) -> Told {
        let fault = |_| Diagnostic::error("the bug report has the inputs, but no expectations");
        self.0.join().map_err(fault)?
    }
}
