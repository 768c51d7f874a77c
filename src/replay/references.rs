//! The files that a replay compares with, which `--bless` renews: screens and transcripts.

use super::expect::Finding;
use super::picture;
use super::transcript::{self, Transcript};
use crate::diagnostic::Diagnostic;
use crate::files::{self, Files};
use crate::session::Session;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Screen,
    Transcript,
}

impl Kind {
    fn of_output(self) -> files::Kind {
        match self {
            Self::Screen => files::Kind::Screenshot,
            Self::Transcript => files::Kind::Transcript,
        }
    }
}

pub type Renewals = BTreeMap<PathBuf, (files::Kind, Vec<u8>)>;

#[derive(Default)]
pub struct References {
    pub blesses: bool,
    /// The files that `--bless` would write.
    pub renewals: Renewals,
    /// Files that show why a comparison failed, each with the suffix for its name.
    pub evidence: Vec<(&'static str, files::Kind, Vec<u8>)>,
    pub transcript: Transcript,
}

impl References {
    /// Compares the screen or the transcript with the file at `path`. Under `--bless`, a file that
    /// is missing, or that dedale wrote and that differs, is renewed instead.
    pub fn verify(
        &mut self,
        (kind, path): (Kind, &Path),
        negated: bool,
        session: &Session,
        files: &dyn Files,
    ) -> Result<Finding, Diagnostic> {
        let mut printed = Vec::new();
        if let Kind::Transcript = kind {
            self.transcript.note_output(session);
            printed = self.transcript.take_lines();
        }
        let actual = || match kind {
            Kind::Screen => session.screenshot().to_png(),
            Kind::Transcript => transcript::file(&printed),
        };
        let may_renew = self.blesses && !negated && !self.renewals.contains_key(path);
        let bytes = match self
            .renewals
            .get(path)
            .map_or_else(|| files.read(path), |(_, bytes)| Ok(bytes.clone()))
        {
            Ok(bytes) => bytes,
            Err(cause) if cause.kind() == io::ErrorKind::NotFound && may_renew => {
                self.renewals
                    .insert(path.into(), (kind.of_output(), actual()));
                actual()
            }
            Err(cause) => {
                let hint = "`dedale test --bless` writes it, unless the line says `not`";
                return Err(Diagnostic::in_file("invalid-reference", path, cause).hint(hint));
            }
        };
        let (mut finding, evidence) = match kind {
            Kind::Screen => {
                let (finding, difference) = picture::compare(session, path, &bytes)?;
                let evidence = difference.map(|png| ("diff.png", files::Kind::Screenshot, png));
                (finding, evidence)
            }
            Kind::Transcript => {
                let source = files::decode(path, &bytes)?;
                let finding = compare(&transcript::lines_of_file(source.text()), &printed, path);
                (finding, Some(("txt", files::Kind::Transcript, actual())))
            }
        };
        let is_ours = may_renew && kind.of_output().may_replace(path, &bytes, None);
        match (finding.holds, is_ours) {
            (true, ..) => {}
            (false, true) => {
                self.renewals
                    .insert(path.into(), (kind.of_output(), actual()));
                finding.holds = true;
            }
            (false, ..) if negated => {}
            (false, ..) => {
                self.evidence.extend(evidence);
                if may_renew {
                    finding.found += "; dedale did not write this file, so --bless leaves it";
                } else if kind.of_output().may_replace(path, &bytes, None) && !self.blesses {
                    finding.found += "; if that is right, --bless renews the file";
                }
            }
        }
        Ok(finding)
    }
}

fn compare(wanted: &[String], printed: &[String], path: &Path) -> Finding {
    let alike = wanted
        .iter()
        .zip(printed)
        .take_while(|(one, other)| one == other);
    let at = alike.count();
    let after = wanted[..at].iter().rfind(|line| line.starts_with("> "));
    let after = after.map_or_else(String::new, |line| format!("after `{line}`, "));
    let found = match (wanted.get(at), printed.get(at)) {
        (None, None) => "every line is the same".to_owned(),
        (Some(wanted), None) => format!("{after}{wanted:?} is missing"),
        (None, Some(printed)) => format!("{after}{printed:?} is new"),
        (Some(wanted), Some(printed)) => format!("{after}{wanted:?} has become {printed:?}"),
    };
    Finding {
        holds: wanted == printed,
        wanted: format!("the transcript {}", path.display()),
        found,
    }
}
