//! Putting a session before a person: in a window if one can be had, else in the terminal.

use crate::diagnostic::Diagnostics;
use crate::playtest::{DiscFiles, Session};
use crate::terminal;
use std::process::ExitCode;

pub fn show(
    mut session: Session,
    mut files: DiscFiles,
    _title: &str,
    _in_terminal: bool,
) -> Result<ExitCode, Diagnostics> {
    let ended = terminal::run(&mut session, &mut files);
    finish(ended.map_err(Diagnostics::from), &session, &mut files)
}

/// However a run ended, what it wrote to its discs is kept.
pub fn finish(
    ended: Result<(), Diagnostics>,
    session: &Session,
    files: &mut DiscFiles,
) -> Result<ExitCode, Diagnostics> {
    let mut faults = ended.err().unwrap_or_default();
    match files.keep(session) {
        Ok(notices) => notices.iter().for_each(|notice| terminal::tell(notice)),
        Err(fault) => faults.push(fault),
    }
    if faults.is_empty() {
        Ok(ExitCode::SUCCESS)
    } else {
        Err(faults)
    }
}
