//! The option that chooses the engine's sources.

use crate::compile::{EngineSources, Options};
use crate::diagnostic::Diagnostic;
use crate::files::HostFiles;
use crate::host;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct EngineOption {
    /// A folder of Z80 sources, laid out like engine-z80, to use instead of the built-in engine
    #[arg(long = "engine", value_name = "DIR")]
    pub folder: Option<PathBuf>,
}

impl EngineOption {
    pub fn options(&self) -> Result<Options, Diagnostic> {
        Ok(Options {
            engine: EngineSources::select(self.folder.as_deref(), &HostFiles)?,
            ..host::build_options()
        })
    }
}
