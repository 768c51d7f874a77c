//! How replays went, for people and for JUnit readers.

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::playtest::Session;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use std::path::PathBuf;
use std::time::Duration;

pub struct Verdict {
    pub path: PathBuf,
    pub took: Duration,
    pub failure: Option<Failure>,
    /// The machine as the replay left it, if it could start.
    pub session: Option<Session>,
}

impl Verdict {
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
}

impl From<Diagnostics> for Failure {
    fn from(faults: Diagnostics) -> Self {
        Self {
            faults,
            screen: None,
        }
    }
}

impl From<Diagnostic> for Failure {
    fn from(fault: Diagnostic) -> Self {
        Diagnostics::from(fault).into()
    }
}

impl Failure {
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
        f.write_str(&self.render(Diagnostic::to_string))
    }
}

pub fn junit(verdicts: &[Verdict]) -> Result<String, Diagnostic> {
    let mut suite = TestSuite::new("replays");
    suite.add_test_cases(verdicts.iter().map(|verdict| {
        let status = verdict
            .failure
            .as_ref()
            .map_or_else(TestCaseStatus::success, junit_status);
        let mut case = TestCase::new(verdict.path.display().to_string(), status);
        case.set_classname("replays").set_time(verdict.took);
        case
    }));
    let mut report = Report::new("dedale");
    report.add_test_suite(suite);
    report
        .to_string()
        .map_err(|cause| Diagnostic::error(cause.to_string()))
}

fn junit_status(failure: &Failure) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(match failure.screen {
        Some(_) => NonSuccessKind::Failure,
        None => NonSuccessKind::Error,
    });
    if let Some(first) = failure.faults.first() {
        status.set_message(first.message.as_str());
    }
    status.set_description(failure.to_string());
    status
}
