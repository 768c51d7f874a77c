//! The files of a recording or a bug report. Neither they nor the user's own files are ever lost.

use super::capture;
use crate::diagnostic::Diagnostic;
use crate::files::{self, Files, HostFiles, Kind, Outputs};
use crate::replay::record::{self, Destination};
use crate::replay::{parse, write};
use crate::session::Session;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

/// The file that play is recorded to.
pub struct Recording {
    outputs: Outputs<'static>,
    /// The script or the program.
    played: PathBuf,
    wanted: PathBuf,
    /// The file that the replay goes to, and what it held when this process last saw it.
    current: Mutex<(PathBuf, Option<Vec<u8>>)>,
    /// The attachments of the recording that this one replaces.
    earlier: Vec<PathBuf>,
}

impl Recording {
    /// Writes a draft of the session's replay. `played` is the script or the program.
    pub fn begin(path: &Path, played: &Path, session: &Session) -> Result<Arc<Self>, Diagnostic> {
        let outputs = Outputs::default();
        outputs.add_input(played);
        outputs.reserve(path, Kind::Recording)?;
        let source = path.is_file().then(|| HostFiles.source(path).ok());
        let replay = (source.flatten()).and_then(|source| parse(&source, &HostFiles).ok());
        let earlier = replay.iter().flat_map(|replay| replay.files_of_steps());
        let recording = Self {
            earlier: earlier.map(|it| files::file_name(it).into()).collect(),
            played: played.into(),
            wanted: path.into(),
            current: Mutex::new((path.into(), contents(path))),
            outputs,
        };
        recording.write_draft(session)?;
        Ok(recording.into())
    }

    /// Writes the inputs so far, so that they are kept even if the process is killed.
    pub fn write_draft(&self, session: &Session) -> Result<(), Diagnostic> {
        let draft = record::draft(session, self)?;
        self.write(vec![(self.replay(), Kind::Recording, draft.into())])
    }

    /// Writes the replay with its expectations, and beside it the files that it names. Returns what
    /// to tell the user.
    pub fn finish(self: &Arc<Self>, session: &Session) -> Result<String, Diagnostic> {
        let recorded = record::finish(session, self.clone())?;
        let (path, mut files) = (self.replay(), recorded.attachments);
        files.push((path.clone(), Kind::Recording, recorded.text.into()));
        let paths = files.iter().map(|(path, ..)| path.display());
        let mut told = Vec::from_iter(paths.map(|path| format!("wrote {path}")));
        self.write(files)?;
        if path != self.wanted {
            let wanted = self.wanted.display();
            told.push(format!(
                "{wanted} was changed meanwhile, and is left as it is"
            ));
        }
        told.extend((recorded.fault).map(|it| format!("warning: when it is played again, {it}")));
        Ok(told.join("\n"))
    }

    fn write(&self, files: Vec<(PathBuf, Kind, Vec<u8>)>) -> Result<(), Diagnostic> {
        self.outputs.write_together(files)?;
        let (path, seen) = &mut *self.current();
        *seen = contents(path);
        Ok(())
    }

    /// Where the replay can go now. If a person or another dedale has changed its file, it moves to
    /// the first free name of `NAME-2.replay`, `NAME-3.replay` and so on.
    fn replay(&self) -> PathBuf {
        let (path, seen) = &mut *self.current();
        if contents(path).is_some_and(|now| Some(now) != *seen) {
            let mut spares = (2u32..).map(|number| {
                let mut name = self.wanted.file_stem().unwrap_or_default().to_owned();
                name.push(format!("-{number}.replay"));
                self.wanted.with_file_name(name)
            });
            let spare = spares.find(|it| self.outputs.allows(it, Kind::New));
            (*path, *seen) = (spare.unwrap_or_default(), None);
        }
        path.clone()
    }

    fn current(&self) -> MutexGuard<'_, (PathBuf, Option<Vec<u8>>)> {
        self.current.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// None unless it is a plain file, since reading a pipe could wait for ever.
fn contents(path: &Path) -> Option<Vec<u8>> {
    path.is_file().then(|| HostFiles.read(path).ok()).flatten()
}

impl Destination for Recording {
    fn path(&self) -> &Path {
        &self.wanted
    }

    fn played_name(&self) -> String {
        write::path(&self.played, files::folder_of(self.path()), &HostFiles)
    }

    /// `NAME.N.EXTENSION`, with the first number after `last` whose name can be used.
    fn attachment(&self, last: &mut u32, extension: &str, kind: Kind) -> PathBuf {
        let replay = self.replay();
        loop {
            *last += 1;
            let path = replay.with_extension(format!("{last}.{extension}"));
            // Even a screenshot of dedale's may belong to another replay.
            let is_earlier = self.earlier.iter().any(|it| it == files::file_name(&path));
            if (self.outputs).allows(&path, if is_earlier { kind } else { Kind::New }) {
                return path;
            }
        }
    }
}

/// All play so far as `dedale-001.replay`, with the screen and the machine as they are.
pub struct BugReport(JoinHandle<Result<String, Diagnostic>>);

impl BugReport {
    /// Writes all but the replay's expectations, which a thread adds so that play can go on.
    pub fn begin(played: &Path, session: Session) -> Result<Self, Diagnostic> {
        let replay = capture::free_name(&["replay", "seen.png", "seen.sna"]);
        let recording = Recording::begin(&replay, played, &session)?;
        let (png, sna) = (session.screenshot().to_png(), session.machine().snapshot());
        let mut told = String::new();
        for (end, kind, bytes) in [
            ("seen.png", Kind::Screenshot, png),
            ("seen.sna", Kind::Snapshot, sna.to_bytes()),
        ] {
            let path = replay.with_extension(end);
            recording.outputs.write(&path, kind, bytes)?;
            told += &format!("wrote {}\n", path.display());
        }
        let finish = move || Ok(told + &recording.finish(&session)?);
        Ok(Self(thread::spawn(finish)))
    }

    pub fn is_written(&self) -> bool {
        self.0.is_finished()
    }

    /// Waits until the report is written. Returns what to tell the user.
    pub fn wait(self) -> Result<String, Diagnostic> {
        let fault = |_| {
            Diagnostic::error(
                "incomplete-bug-report",
                "the bug report has the inputs, but no expectations",
            )
        };
        self.0.join().map_err(fault)?
    }
}
