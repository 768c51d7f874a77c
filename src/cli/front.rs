//! Choosing the front end: a window if one can be opened, and otherwise the terminal.

#[cfg(feature = "desktop")]
use crate::desktop::run as window;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::host::HostStudio;
use crate::{signals, terminal};
use std::path::PathBuf;
use std::process::ExitCode;

#[cfg(not(feature = "desktop"))]
pub const NO_WINDOW: &str = "this dedale was built without its window";

#[derive(clap::Args)]
pub struct RecordOption {
    /// Write all that is played as a replay, with expectations
    #[arg(long, value_name = "REPLAY")]
    pub record: Option<PathBuf>,
}

impl RecordOption {
    /// Calls `play`, and then keeps the discs and the recording, however it ended.
    pub fn around(
        &self,
        mut studio: HostStudio,
        play: impl FnOnce(&mut HostStudio) -> Result<(), Diagnostic>,
    ) -> Result<ExitCode, Diagnostics> {
        signals::catch();
        if let Some(path) = &self.record {
            studio.record_to(path)?;
        }
        let ended = play(&mut studio).map_err(Diagnostics::from);
        finish(ended, &mut studio)
    }
}

pub fn show(studio: &mut HostStudio, title: &str, in_terminal: bool) -> Result<(), Diagnostic> {
    match (!in_terminal).then(|| window(studio, title)) {
        Some(Ok(ended)) => ended,
        Some(Err(why)) => {
            terminal::tell(&format!("playing in the terminal, since {why}"));
            terminal::run(studio)
        }
        None => terminal::run(studio),
    }
}

#[cfg(not(feature = "desktop"))]
fn window(_: &mut HostStudio, _: &str) -> Result<Result<(), Diagnostic>, String> {
    Err(NO_WINDOW.into())
}

/// Reports how a run ended, and writes all that is left to write.
pub fn finish(
    ended: Result<(), Diagnostics>,
    studio: &mut HostStudio,
) -> Result<ExitCode, Diagnostics> {
    super::report(&studio.session.hardware_warnings());
    let mut faults = ended.err().unwrap_or_default();
    faults.extend(studio.session.firmware_fault());
    let (notices, failures) = studio.finish();
    notices.iter().for_each(|notice| terminal::tell(notice));
    faults.extend(failures);
    if faults.is_empty() {
        Ok(ExitCode::SUCCESS)
    } else {
        Err(faults)
    }
}
