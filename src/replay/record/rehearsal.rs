//! A replay that is run as it is written.

use super::Told;
use crate::diagnostic::{Diagnostic, Source};
use crate::files::{self, MemoryFiles};
use crate::playtest::{Diary, Session, Setup};
use crate::replay::{go_on, write};
use crate::text;
use std::path::{Path, PathBuf};

/// `expect text` quotes about this much of a line.
const QUOTED_CHARACTERS: usize = 60;

#[derive(Clone)]
pub struct Rehearsal {
    pub session: Session,
    pub lines: Vec<String>,
    path: PathBuf,
    attachments: Vec<(PathBuf, Vec<u8>)>,
    /// Why the replay does not do as the player did. Once there is one, no line is run.
    pub fault: Option<String>,
}

impl Rehearsal {
    pub fn new(
        path: &Path,
        played: &Session,
        diary: &Diary,
        mut set_up: Vec<String>,
    ) -> Result<Self, Diagnostic> {
        let setup = Setup {
            seed: diary.seed.or(Setup::default().seed),
            starts_disc: !super::types_its_start(played),
            warns: false,
            ..played.setup().clone()
        };
        let mut session = Session::new(played.subject().clone(), &setup)?;
        session.hides_disc_talk = true;
        if session.compiled().is_some() {
            session.open_diary(None);
        }
        set_up.push(String::new());
        let mut rehearsal = Self {
            session,
            lines: set_up,
            path: path.into(),
            attachments: Vec::new(),
            fault: None,
        };
        if let Some(disc) = &diary.in_drive_b {
            let name = rehearsal.attach("dsk", disc.to_bytes());
            rehearsal.step(format!("insert_b {name}"));
        }
        Ok(rehearsal)
    }

    /// Runs a step without writing it.
    pub fn run(&mut self, line: &str) {
        if self.fault.is_none() {
            let named = self
                .attachments
                .iter()
                .filter(|(path, _)| line.contains(&self.name(path)));
            let files = named.fold(MemoryFiles::default(), |files, (path, bytes)| {
                files.with(path, &bytes[..])
            });
            let ended = go_on(&mut self.session, &Source::new(&self.path, line), &files);
            let fault = ended
                .err()
                .and_then(|failure| failure.faults.first().cloned());
            self.fault = fault.map(|fault| format!("at `{line}`, {}", fault.message));
        }
    }

    pub fn step(&mut self, line: String) {
        self.run(&line);
        self.lines.push(line);
    }

    /// The first line of what was printed since the last input, but for the echo of that input.
    pub fn text_expectation(&self, echo: &str) -> Option<String> {
        let is_prose = |line: &&str| line.chars().filter(|it| it.is_alphanumeric()).count() > 1;
        let mut lines = self
            .session
            .text()
            .lines()
            .filter(|line| line.trim() != echo);
        let line = lines.find(is_prose)?;
        let mut length = 0;
        let words = line.split_whitespace().take_while(|word| {
            let fits = length == 0 || length + word.chars().count() <= QUOTED_CHARACTERS;
            length += word.chars().count() + 1;
            fits
        });
        let quoted = text::quoted(&Vec::from_iter(words).join(" "));
        Some(format!("expect text {quoted}"))
    }

    /// Names a file that will lie beside the replay.
    pub fn attach(&mut self, extension: &str, bytes: Vec<u8>) -> String {
        let known = self
            .attachments
            .iter()
            .position(|(_, known)| *known == bytes);
        let rank = known.unwrap_or(self.attachments.len());
        if known.is_none() {
            let path = self
                .path
                .with_extension(format!("{}.{extension}", rank + 1));
            self.attachments.push((path, bytes));
        }
        self.name(&self.attachments[rank].0)
    }

    fn name(&self, attachment: &Path) -> String {
        write::file_name(files::file_name(attachment))
    }

    pub fn write(mut self) -> Told {
        let text = self.lines.join("\n") + "\n";
        self.attachments.push((self.path, text.into()));
        files::write_together(&self.attachments)?;
        let paths = self.attachments.iter().map(|(path, _)| path.display());
        let mut told = Vec::from_iter(paths.map(|path| format!("wrote {path}")));
        told.extend((self.fault).map(|fault| format!("warning: when it is played again, {fault}")));
        Ok(told.join("\n"))
    }
}
