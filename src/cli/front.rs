//! Putting a session before a person: in a window if one can be had, else in the terminal.

#[cfg(feature = "desktop")]
use crate::desktop::run as window;
#[cfg(not(feature = "desktop"))]
use crate::diagnostic::Diagnostic;
use crate::diagnostic::Diagnostics;
use crate::playtest::Studio;
use crate::terminal;
use std::process::ExitCode;

#[cfg(not(feature = "desktop"))]
pub const NO_WINDOW: &str = "this dedale was built without its window";

pub fn show(mut studio: Studio, title: &str, in_terminal: bool) -> Result<ExitCode, Diagnostics> {
    let in_window = (!in_terminal).then(|| window(&mut studio, title));
    let ended = match in_window {
        Some(Ok(ended)) => ended,
        Some(Err(why)) => {
            terminal::tell(&format!("playing in the terminal, since {why}"));
            terminal::run(&mut studio)
        }
        None => terminal::run(&mut studio),
    };
    finish(ended.map_err(Diagnostics::from), &mut studio)
}

#[cfg(not(feature = "desktop"))]
fn window(_: &mut Studio, _: &str) -> Result<Result<(), Diagnostic>, String> {
    Err(NO_WINDOW.into())
}

/// However a run ended, what it wrote to its discs is kept.
pub fn finish(
    ended: Result<(), Diagnostics>,
    studio: &mut Studio,
) -> Result<ExitCode, Diagnostics> {
    super::report(&studio.session.hardware_warnings());
    let mut faults = ended.err().unwrap_or_default();
    match studio.keep() {
        Ok(notices) => notices.iter().for_each(|notice| terminal::tell(notice)),
        Err(fault) => faults.push(fault),
    }
    if faults.is_empty() {
        Ok(ExitCode::SUCCESS)
    } else {
        Err(faults)
    }
}
