//! The emulated machine in a terminal, or between two pipes.

mod dialogue;
mod monitor;

use crate::diagnostic::Diagnostic;
use crate::playtest::{DiscFiles, Session};
use crate::text::harmless;
use std::io::{self, IsTerminal, Write};

/// Until the input ends or the user leaves.
pub fn run(session: &mut Session, files: &mut DiscFiles) -> Result<(), Diagnostic> {
    let is_interactive = io::stdin().is_terminal() && io::stdout().is_terminal();
    let ended = match is_interactive && !session.has_engine() {
        true => monitor::run(session, files),
        false => dialogue::run(session, files, is_interactive),
    };
    match ended {
        Err(Error::Terminal(cause)) if cause.kind() != io::ErrorKind::BrokenPipe => Err(
            Diagnostic::error(format!("cannot use the terminal: {cause}")),
        ),
        Err(Error::Session(fault)) => Err(fault),
        _ => Ok(()),
    }
}

/// Prints a line on standard error.
pub fn tell(notice: &str) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{}", harmless(notice));
}

enum Error {
    Terminal(io::Error),
    Session(Diagnostic),
}

impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        Self::Terminal(cause)
    }
}

impl From<Diagnostic> for Error {
    fn from(fault: Diagnostic) -> Self {
        Self::Session(fault)
    }
}

/// A file that cannot be written is no reason to end the game: the disc is still in memory.
fn keep_discs(session: &Session, files: &mut DiscFiles) -> Vec<String> {
    files
        .keep(session)
        .unwrap_or_else(|fault| vec![format!("error: {}", fault.message)])
}
