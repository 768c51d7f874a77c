//! Opening a file in the debugger, at the place where a person would want to begin.

use super::Debugger;
use crate::compile::Options;
use crate::diagnostic::Diagnostics;
use crate::files::HostFiles;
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
    setup.program.check_for(path)?;
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let (mut debugger, ended) = match extension.to_str() {
        Some("replay") => {
            let mut runner = replay::prepare(path, &HostFiles, setup, options)?;
            let mut debugger = Debugger::new(runner.session.clone());
            let ended = debugger.act(|session| {
                std::mem::swap(session, &mut runner.session);
                let ended = runner.run();
                *session = runner.session;
                ended
            });
            (debugger, ended)
        }
        _ if script::is_script(path) => {
            let software = Software::Game(Compiled::load_with(path, &HostFiles, options)?);
            let mut debugger = Debugger::new(Session::new(software, setup)?);
            let ended = debugger.act(Session::run_to_prompt);
            (debugger, ended.map_err(Failure::from))
        }
        _ => {
            let software = Software::open_with(path, &HostFiles, &setup.program)?;
            let session = Session::new(software, setup)?;
            (Debugger::new(session), Ok(()))
        }
    };
    if debugger.input_left() > 0 {
        debugger.skip_to_end();
    }
    debugger.disc_files = Some(DiscFiles::copies_beside(debugger.session(), path));
    debugger.inputs.push(path.into());
    let failure = ended.err();
    Ok(Opened { debugger, failure })
}
