//! `dedale play`

use super::engine::EngineOption;
use super::front;
use super::machine::MachineOptions;
use crate::diagnostic::Diagnostics;
use crate::host::HostStudio;
use crate::session::Setup;
use std::path::PathBuf;
use std::process::ExitCode;

/// Builds a game, plays it, and reloads it whenever one of its files is saved
#[derive(clap::Args)]
pub struct Args {
    /// The game's .avg or .yaml file. Saved games go to NAME-saves.dsk, beside it
    script: PathBuf,
    /// Play in the terminal, or from piped input, rather than in a window
    #[arg(long)]
    terminal: bool,
    #[command(flatten)]
    record: front::RecordOption,
    #[command(flatten)]
    engine: EngineOption,
    #[command(flatten)]
    machine: MachineOptions,
}

impl Args {
    pub fn run(self) -> Result<ExitCode, Diagnostics> {
        let setup = Setup {
            seed: None,
            ..self.machine.setup()
        };
        let studio = HostStudio::of_script(&self.script, self.engine.folder.as_deref(), &setup)?;
        let compiled = studio.session.compiled().expect("a script gives a game");
        super::report(&compiled.build.warnings);
        let title = compiled.game.title.clone();
        self.record
            .around(studio, |studio| front::show(studio, &title, self.terminal))
    }
}
