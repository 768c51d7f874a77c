//! The result of a replay, and the text of a failure.

use super::Coverage;
use super::references::Renewals;
use crate::cpc::{CrtcType, Model};
use crate::diagnostic::{Diagnostic, Diagnostics, Language, Localize};
use crate::files::Kind;
use crate::session::Session;
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(Default)]
pub struct Verdict {
    pub path: PathBuf,
    /// The machine that ran it, if the suite uses several.
    pub machine: Option<(Model, CrtcType)>,
    pub took: Duration,
    pub failure: Option<Failure>,
    /// The machine as the replay left it, if it could start.
    pub session: Option<Session>,
    pub coverage: Coverage,
    pub(super) renewals: Renewals,
}

impl Verdict {
    pub fn of(path: &Path) -> Self {
        let path = path.into();
        Self {
            path,
            ..Self::default()
        }
    }

    pub fn name(&self) -> String {
        let path = self.path.display();
        match self.machine {
            Some((model, crtc)) => format!("{path} [{model}, CRTC {crtc}]"),
            None => path.to_string(),
        }
    }

    pub fn warnings(&self) -> Diagnostics {
        let session = self.session.as_ref();
        session.map(Session::hardware_warnings).unwrap_or_default()
    }
}

#[derive(Debug)]
pub struct Failure {
    pub faults: Diagnostics,
    /// The text on the screen when a step failed; `None` if the replay could not start.
    pub screen: Option<String>,
    /// Files that show what differs, each with the end of its name.
    pub evidence: Vec<(&'static str, Kind, Vec<u8>)>,
}

impl From<Diagnostics> for Failure {
    fn from(faults: Diagnostics) -> Self {
        Self {
            faults,
            screen: None,
            evidence: Vec::new(),
        }
    }
}

impl From<Diagnostic> for Failure {
    fn from(fault: Diagnostic) -> Self {
        Diagnostics::from(fault).into()
    }
}

impl Failure {
    pub fn plain_text(&self, language: Language) -> String {
        self.render(|fault| fault.to_message().localize(language).to_owned())
    }

    pub fn render(&self, render_fault: impl Fn(&Diagnostic) -> String) -> String {
        let mut parts: Vec<_> = self.faults.iter().map(render_fault).collect();
        parts.extend(self.screen.as_deref().map(|screen| match screen.trim() {
            "" => "There is no text on the screen.".to_owned(),
            _ => {
                let rows = screen
                    .lines()
                    .map(|row| format!("  | {row}").trim_end().to_owned());
                format!("The screen shows:\n{}", rows.collect::<Vec<_>>().join("\n"))
            }
        }));
        parts.join("\n\n")
    }
}

impl std::fmt::Display for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.plain_text(Language::English))
    }
}

/// Returns the files that `--bless` writes. A replay that fails renews none. If two replays renew
/// one file, the first wins.
pub fn renewals(verdicts: Vec<Verdict>) -> Renewals {
    let passed = verdicts.into_iter().filter(|it| it.failure.is_none());
    passed.rev().flat_map(|verdict| verdict.renewals).collect()
}
