//! A replay that is verified as it is written: each line is run on a fresh session.

use super::{Destination, Recorded};
use crate::diagnostic::{Diagnostic, Source};
use crate::files::{Kind, MemoryFiles};
use crate::replay::run::go_on_with_transcript;
use crate::replay::transcript::{self, Transcript};
use crate::replay::write;
use crate::session::{InputLog, Session, Setup};
use std::path::PathBuf;
use std::sync::Arc;

pub struct Verification {
    pub session: Session,
    pub lines: Vec<String>,
    pub transcript: Transcript,
    destination: Arc<dyn Destination>,
    attachments: Vec<(PathBuf, Kind, Vec<u8>)>,
    /// The number in the name of the last attachment.
    last_number: u32,
    /// Why the replay does not do as the player did. Once there is one, no line is run.
    pub fault: Option<String>,
}

impl Verification {
    pub fn new(
        destination: &Arc<dyn Destination>,
        played: &Session,
        log: &InputLog,
        mut set_up: Vec<String>,
    ) -> Result<Self, Diagnostic> {
        let setup = Setup {
            seed: log.seed.or(Setup::default().seed),
            starts_disc: !super::types_its_start(played),
            warns: false,
            ..played.setup().clone()
        };
        let mut session = Session::new(played.software().clone(), &setup)?;
        session.hides_disc_talk = true;
        if session.compiled().is_some() {
            session.log_for_replay();
        }
        set_up.push(String::new());
        let mut verification = Self {
            session,
            lines: set_up,
            transcript: Transcript::default(),
            destination: Arc::clone(destination),
            last_number: 0,
            attachments: Vec::new(),
            fault: None,
        };
        if let Some(disc) = &log.in_drive_b {
            let name = verification.attach("dsk", disc.to_bytes());
            verification.step(format!("insert_b {name}"));
        }
        Ok(verification)
    }

    /// Runs a step without writing it.
    pub fn run(&mut self, line: &str) {
        if self.fault.is_none() {
            let named = self
                .attachments
                .iter()
                .filter(|(path, ..)| line.contains(&write::file_name(path)));
            let files = named.fold(MemoryFiles::default(), |files, (path, _, bytes)| {
                files.with(path, &bytes[..])
            });
            let ended = go_on_with_transcript(
                &mut self.session,
                &Source::new(self.destination.path(), line),
                &files,
                &mut self.transcript,
            );
            let fault = ended
                .err()
                .and_then(|failure| failure.faults.first().cloned());
            self.fault = fault.map(|fault| format!("at `{line}`, {}", fault.message.english()));
        }
    }

    pub fn step(&mut self, line: String) {
        self.run(&line);
        self.lines.push(line);
    }

    /// A copy on which to try some steps. If they suit, [`Self::adopt`] takes them.
    pub fn trial(&self) -> Self {
        Self {
            session: self.session.clone(),
            lines: Vec::new(),
            transcript: self.transcript.sequel(),
            destination: Arc::clone(&self.destination),
            attachments: Vec::new(),
            last_number: self.last_number,
            fault: self.fault.clone(),
        }
    }

    pub fn adopt(&mut self, trial: Self) {
        self.lines.extend(trial.lines);
        self.transcript.append(trial.transcript);
        (self.session, self.fault) = (trial.session, trial.fault);
    }

    /// Puts the transcript beside the replay and expects it, if anything was printed.
    pub fn expect_transcript(&mut self) {
        self.transcript.note_output(&self.session);
        if self.transcript.has_output() {
            let file = transcript::file(&self.transcript.take_lines());
            let name = self.attach("txt", file);
            self.lines.push(format!("expect transcript {name}"));
        }
    }

    /// Names a file that will lie beside the replay.
    pub fn attach(&mut self, extension: &str, bytes: Vec<u8>) -> String {
        let known = self
            .attachments
            .iter()
            .position(|(.., known)| *known == bytes);
        let index = known.unwrap_or(self.attachments.len());
        if known.is_none() {
            let kind = match extension {
                "png" => Kind::Screenshot,
                "sna" => Kind::QuickSave,
                "txt" => Kind::Transcript,
                _ => Kind::Disc,
            };
            let path = (self.destination).attachment(&mut self.last_number, extension, kind);
            self.attachments.push((path, kind, bytes));
        }
        write::file_name(&self.attachments[index].0)
    }

    pub fn finish(self) -> Recorded {
        Recorded {
            text: self.lines.join("\n") + "\n",
            attachments: self.attachments,
            fault: self.fault,
        }
    }
}
