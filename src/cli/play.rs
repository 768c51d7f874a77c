//! `dedale play`

use super::front;
use super::machine::MachineOptions;
use crate::diagnostic::Diagnostics;
use crate::files::HostFiles;
use crate::playtest::{Compiled, DiscFiles, Session, Setup, Subject};
use std::path::PathBuf;
use std::process::ExitCode;

/// Builds a game and plays it
#[derive(clap::Args)]
pub struct Args {
    /// The game's .avg file. Saved games go to NAME-saves.dsk, beside it
    script: PathBuf,
    /// Play in the terminal, or from piped input, rather than in a window
    #[arg(long)]
    terminal: bool,
    #[command(flatten)]
    machine: MachineOptions,
}

impl Args {
    pub fn run(self) -> Result<ExitCode, Diagnostics> {
        let compiled = Compiled::load(&self.script, &HostFiles)?;
        super::report(&compiled.build.warnings);
        let setup = Setup {
            seed: None,
            ..self.machine.setup()
        };
        let mut session = Session::new(Subject::Game(compiled.clone()), &setup)?;
        let files = DiscFiles::of_script(&mut session, &self.script)?;
        front::show(session, files, &compiled.game.title, self.terminal)
    }
}
