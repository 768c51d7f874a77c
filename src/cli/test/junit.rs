//! The results of `test` as JUnit XML, which CI servers read.

use crate::diagnostic::{Diagnostic, Language, Localize};
use crate::replay::{Failure, Verdict};
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

pub fn junit(verdicts: &[Verdict], language: Language) -> Result<String, Diagnostic> {
    let mut suite = TestSuite::new("replays");
    suite.add_test_cases(verdicts.iter().map(|verdict| {
        let status = verdict
            .failure
            .as_ref()
            .map_or_else(TestCaseStatus::success, |it| junit_status(it, language));
        let mut case = TestCase::new(verdict.name(), status);
        case.set_classname("replays").set_time(verdict.took);
        if !verdict.warnings().is_empty() {
            case.set_system_err(verdict.warnings().to_message().localize(language));
        }
        case
    }));
    suite.set_time(verdicts.iter().map(|verdict| verdict.took).sum());
    let mut report = Report::new("dedale");
    report.add_test_suite(suite);
    let xml = report
        .to_string()
        .map_err(|cause| Diagnostic::error("cannot-write", cause.to_string()))?;
    Ok(xml.replace(is_forbidden_in_xml, "\u{fffd}"))
}

/// XML 1.0 has no way to write these, even as references.
fn is_forbidden_in_xml(character: char) -> bool {
    !matches!(character, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..)
}

fn junit_status(failure: &Failure, language: Language) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(match failure.screen {
        Some(_) => NonSuccessKind::Failure,
        None => NonSuccessKind::Error,
    });
    if let Some(first) = failure.faults.first() {
        status.set_message(first.message.localize(language));
    }
    status.set_description(failure.plain_text(language));
    status
}
