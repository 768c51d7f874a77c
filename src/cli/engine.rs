//! `dedale engine`, and the option that chooses the engine's sources.

use crate::compile::{EngineSources, Options};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::{self, HostFiles, Kind, Outputs};
use crate::host;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Writes the game engine's Z80 sources to a folder, to be changed and given to --engine
#[derive(clap::Args)]
pub struct Args {
    /// Where to write them. A file that is there already is left as it is
    #[arg(required_unless_present = "list")]
    dir: Option<PathBuf>,
    /// Only these files or folders of the engine, such as display/text.asm or parser
    #[arg(value_name = "PART")]
    parts: Vec<String>,
    /// Print the names of the engine's files, and write nothing
    #[arg(long, conflicts_with = "dir")]
    list: bool,
}

impl Args {
    pub fn run(self) -> Result<ExitCode, Diagnostics> {
        let mut sources = Vec::from_iter(EngineSources::built_in());
        sources.sort_unstable();
        let Some(dir) = self.dir else {
            super::print(String::from_iter(
                sources.iter().flat_map(|&(name, _)| [name, "\n"]),
            ))?;
            return Ok(ExitCode::SUCCESS);
        };
        let is_in = |name: &str, part: &str| Path::new(name).starts_with(part.replace('\\', "/"));
        if let Some(part) =
            (self.parts.iter()).find(|part| !sources.iter().any(|it| is_in(it.0, part)))
        {
            let error =
                Diagnostic::error("unknown-engine-file", format!("the engine has no `{part}`"));
            let names = sources.iter().map(|&(name, _)| name);
            return Err(error
                .hint("`dedale engine --list` names its files")
                .suggest(part, names)
                .into());
        }
        sources
            .retain(|it| self.parts.is_empty() || self.parts.iter().any(|part| is_in(it.0, part)));
        let all = sources
            .iter()
            .map(|&(name, text)| (dir.join(name), Kind::New, Vec::from(text)));
        let (kept, new): (Vec<_>, Vec<_>) =
            all.partition(|(path, ..)| path.symlink_metadata().is_ok());
        for (path, ..) in &new {
            files::create_folder(files::folder_of(path))?;
        }
        let (written, kept, dir) = (new.len(), kept.len(), super::new::as_typed(&dir));
        Outputs::default().write_together(new)?;
        super::print(format!(
            "{dir}: {written} written, {kept} already there. To use them: dedale play SCRIPT --engine {dir}\n"
        ))?;
        Ok(ExitCode::SUCCESS)
    }
}

#[derive(clap::Args)]
pub struct EngineOption {
    /// A folder of Z80 sources that replace those of the built-in engine. `dedale engine` writes them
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
