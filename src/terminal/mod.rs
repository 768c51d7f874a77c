//! The emulated machine in a terminal, or between two pipes.

mod aids;
mod dialogue;
mod lines;
mod monitor;

use crate::diagnostic::Diagnostic;
use crate::host::HostStudio;
use crate::locale::{self, local};
use crate::signals;
use crate::studio::Reload;
use crate::text::harmless;
use std::io::{self, IsTerminal, Write};

/// Plays in the terminal, until the input ends, the user leaves or a signal comes.
pub fn run(studio: &mut HostStudio) -> Result<(), Diagnostic> {
    let is_interactive = io::stdin().is_terminal() && io::stdout().is_terminal();
    let ended = match is_interactive && !studio.session.has_engine() {
        true => monitor::run(studio),
        false => dialogue::run(studio, is_interactive),
    };
    match ended {
        // After a hang-up, the terminal is not there to be used.
        Err(Error::Terminal(_)) if signals::stop_requested() => Ok(()),
        Err(Error::Terminal(cause)) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Diagnostic::error(
                "terminal-failed",
                format!("cannot use the terminal: {cause}"),
            ))
        }
        Err(Error::Session(fault)) => Err(fault),
        _ => Ok(()),
    }
}

/// Prints a line on standard error.
pub fn tell(notice: &str) {
    let line = harmless(notice) + "\n";
    // With standard error closed there is nobody left to tell.
    signals::unless_stopped(move || _ = io::stderr().write_all(line.as_bytes()));
}

fn print(text: String) -> io::Result<()> {
    signals::unless_stopped(move || io::stdout().write_all(text.as_bytes())).unwrap_or(Ok(()))
}

/// The text that tells the user of a reload.
pub fn account(reload: &Reload) -> String {
    match reload {
        Reload::Failed(faults) => local!(
            "{}not reloaded: the last good build plays on",
            "{}rien n'est rechargé : la dernière version correcte continue",
            faults.to_message()
        ),
        Reload::Mended => local!("the errors are gone", "les erreurs sont corrigées"),
        Reload::Done { warnings, notes } => {
            let notes = String::from_iter(notes.iter().map(|note| format!("\n{note}")));
            local!(
                "{}reloaded{notes}",
                "{}rechargé{notes}",
                warnings.to_message()
            )
        }
    }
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

/// Writes the changed discs, and returns notices. A failure does not end the game, since the disc is
/// still in memory.
fn keep_discs(studio: &mut HostStudio) -> Vec<String> {
    studio
        .keep()
        .unwrap_or_else(|fault| vec![format!("error: {}", locale::text(&fault.message))])
}
