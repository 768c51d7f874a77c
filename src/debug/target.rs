//! Opening a file in the debugger, at the place where a person would want to begin.

use super::Debugger;
use crate::compile::Options;
use crate::diagnostic::Diagnostics;
use crate::files::{HostFiles, has_extension};
use crate::host::DiscFiles;
use crate::replay::{self, Failure};
use crate::script;
use crate::session::{Compiled, Session, Setup, Software};
use std::path::Path;

pub struct Opened {
    pub debugger: Debugger,
    /// Why a replay, or a game's start, did not reach its end.
    pub failure: Option<Failure>,
}

/// A replay is run to its failing step, and a script to its first prompt, with all before in the
/// history. Anything else stands at its start.
pub fn open(path: &Path, setup: &Setup, options: &Options) -> Result<Opened, Diagnostics> {
    if !has_extension(path, "replay") {
        let mut debugger = open_at_start(path, setup, options)?.debugger;
        let is_game = debugger.session().compiled().is_some();
        let ended = is_game.then(|| debugger.act(Session::run_to_prompt));
        return Ok(at_end(
            debugger,
            ended.and_then(Result::err).map(Failure::from),
        ));
    }
    let mut runner = replay::prepare(path, &HostFiles, setup, options)?;
    let mut debugger = Debugger::new(runner.session.clone());
    let ended = debugger.act(|session| {
        std::mem::swap(session, &mut runner.session);
        let ended = runner.run();
        *session = runner.session;
        ended
    });
    let mut opened = at_end(debugger, ended.err());
    keep_files_beside(&mut opened.debugger, path);
    Ok(opened)
}

/// Opens a script or a program, and lets no time pass.
pub(super) fn open_at_start(
    path: &Path,
    setup: &Setup,
    options: &Options,
) -> Result<Opened, Diagnostics> {
    setup.program.check_for(path)?;
    let software = match script::is_script(path) {
        true => Software::Game(Compiled::load_with(path, &HostFiles, options)?),
        false => Software::open_with(path, &HostFiles, &setup.program)?,
    };
    let mut debugger = Debugger::new(Session::new(software, setup)?);
    keep_files_beside(&mut debugger, path);
    Ok(at_end(debugger, None))
}

fn at_end(mut debugger: Debugger, failure: Option<Failure>) -> Opened {
    if debugger.input_left() > 0 {
        debugger.skip_to_end();
    }
    Opened { debugger, failure }
}

fn keep_files_beside(debugger: &mut Debugger, path: &Path) {
    debugger.disc_files = Some(DiscFiles::copies_beside(debugger.session(), path));
    debugger.inputs.push(path.into());
}
