//! The files of a recording or a bug report. Neither they nor the user's own files are ever lost.

use super::capture;
use crate::diagnostic::Diagnostic;
use crate::files::{self, Files, HostFiles, Kind, Outputs};
use crate::playtest::Session;
use crate::replay::parse;
use crate::replay::record::{self, Destination};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

/// The file that play is recorded to.
pub struct Recording {
    outputs: Outputs<'static>,
    /// The script or the program.
    played: PathBuf,
    wanted: PathBuf,
    /// A free name, for when somebody edits the wanted file while play goes on.
    spare: PathBuf,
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
        let spares = (2u32..).map(|number| {
            let mut name = path.file_stem().unwrap_or_default().to_owned();
            name.push(format!("-{number}.replay"));
            path.with_file_name(name)
        });
        let spare = spares.into_iter().find(|it| outputs.allows(it, Kind::New));
        let recording = Self {
            earlier: earlier.map(|it| files::file_name(it).into()).collect(),
            played: played.into(),
            wanted: path.into(),
            spare: spare.unwrap_or_default(),
            outputs,
        };
        recording.write_draft(session)?;
        Ok(recording.into())
    }

    /// Writes the inputs so far, so that they are kept even if the process is killed.
    pub fn write_draft(&self, session: &Session) -> Result<(), Diagnostic> {
        let draft = record::draft(session, self)?;
        self.outputs.write(self.replay(), Kind::Recording, draft)
    }

    /// Writes the replay with its expectations, and beside it the files that it names. Returns what
    /// to tell the user.
    pub fn finish(self: &Arc<Self>, session: &Session) -> Result<String, Diagnostic> {
        let recorded = record::finish(session, self.clone())?;
        let (path, mut files) = (self.replay(), recorded.attachments);
        files.push((path.into(), Kind::Recording, recorded.text.into()));
        let paths = files.iter().map(|(path, ..)| path.display());
        let mut told = Vec::from_iter(paths.map(|path| format!("wrote {path}")));
        self.outputs.write_together(files)?;
        if path != self.wanted {
            let wanted = self.wanted.display();
            told.push(format!(
                "{wanted} was edited meanwhile, and is left as it is"
            ));
        }
        told.extend((recorded.fault).map(|it| format!("warning: when it is played again, {it}")));
        Ok(told.join("\n"))
    }

    /// Where the replay can go now: the wanted file, unless somebody has edited it.
    fn replay(&self) -> &Path {
        match self.outputs.allows(&self.wanted, Kind::Recording) {
            true => &self.wanted,
            false => &self.spare,
        }
    }
}

impl Destination for Recording {
    fn path(&self) -> &Path {
        &self.wanted
    }

    fn played(&self) -> &Path {
        &self.played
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
        let fault = |_| Diagnostic::error("the bug report has the inputs, but no expectations");
        self.0.join().map_err(fault)?
    }
}
