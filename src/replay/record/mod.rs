//! Writing a replay from what a player has done.
//!
//! The inputs are played again on a fresh machine. So the expectations suit the files as they are
//! now, and a replay that would not lead where the player went is found out. That is left out only
//! where the log shows that the player did exactly what the replay will do.

mod game;
mod program;
mod verification;

use super::write;
use crate::diagnostic::Diagnostic;
use crate::files::Kind;
use crate::session::{InputLog, Session, Software};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use verification::Verification;

const MARK: &str = "# Recorded by dedale";

/// Names the files of a recording. It is for the caller to write them.
pub trait Destination {
    /// The path of the replay.
    fn path(&self) -> &Path;

    /// The script or the program that is played, as the replay names it.
    fn played_name(&self) -> String;

    /// A path for a file that the replay names. `last` is the number in the last such path, which
    /// this raises.
    fn attachment(&self, last: &mut u32, extension: &str, kind: Kind) -> PathBuf;
}

/// A finished replay.
pub struct Recorded {
    pub text: String,
    /// The transcript, screenshots, quick saves and discs that it names.
    pub attachments: Vec<(PathBuf, Kind, Vec<u8>)>,
    /// Why it does not lead where the player went, if it does not.
    pub fault: Option<String>,
}

/// The text of a replay with the inputs alone, which takes no time to make.
pub fn draft(session: &Session, destination: &dyn Destination) -> Result<String, Diagnostic> {
    let log = log_of(session)?;
    let mut lines = set_up(session, &log, destination);
    match session.compiled() {
        Some(_) => lines.extend(game::moves(&log).map(|(made, _)| made.to_string())),
        None => lines.extend(program::draft(&log)),
    }
    Ok(lines.join("\n") + "\n")
}

/// The replay with its expectations. The play may be run again for those.
pub fn finish(
    session: &Session,
    destination: Arc<dyn Destination>,
) -> Result<Recorded, Diagnostic> {
    let (log, end) = match session.log_after_turn() {
        Some((log, end)) => (log, Some(end)),
        None => (log_of(session)?, None),
    };
    let set_up = set_up(session, &log, &*destination);
    let start = || Verification::new(&destination, session, &log, set_up.clone());
    let verification = match session.compiled() {
        Some(_) => game::verify(start()?, session, &log, end.as_ref()),
        None => program::verify(start, &log, session)?,
    };
    Ok(verification.finish())
}

/// The replay's first lines, which say what is played and on which machine.
fn set_up(session: &Session, log: &InputLog, destination: &dyn Destination) -> Vec<String> {
    let mut lines = vec![format!("{MARK} {}.", env!("CARGO_PKG_VERSION"))];
    if session.setup().roms.is_some() {
        lines.push("# It was played on Amstrad's ROMs: give --roms.".into());
    }
    let played = destination.played_name();
    match session.software() {
        Software::Bare => {}
        Software::Game(_) => lines.push(format!("game {played}")),
        _ => lines.push(format!("load {played}")),
    }
    lines.extend(write::machine(session.setup()));
    lines.extend(log.seed.map(|seed| format!("seed {seed}")));
    if types_its_start(session) {
        lines.push("autostart no".into());
    }
    lines
}

/// Under Amstrad's ROMs, the keys that start a disc are in the log like any others.
fn types_its_start(session: &Session) -> bool {
    matches!(session.software(), Software::Discs(_)) && session.setup().roms.is_some()
}

fn log_of(session: &Session) -> Result<InputLog, Diagnostic> {
    let fault = || {
        Diagnostic::error(
            "not-recording",
            "only `play` and `run` record what is played",
        )
    };
    session.input_log().ok_or_else(fault)
}
