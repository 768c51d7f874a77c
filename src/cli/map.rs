//! `dedale map`

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::{Kind, Outputs};
use crate::locale;
use crate::script;
use crate::solve::map;
use std::path::PathBuf;
use std::process::ExitCode;

/// Draws a game's rooms, exits, locks and objects
#[derive(clap::Args)]
pub struct Args {
    /// A script or a scenario
    script: PathBuf,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// [default: dot if FILE ends in .dot or .gv, else svg]
    #[arg(long)]
    format: Option<Format>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A picture, to view or print
    Svg,
    /// Text for Graphviz
    #[value(alias = "graphviz")]
    Dot,
}

impl Args {
    pub fn run(self) -> Result<ExitCode, Diagnostics> {
        let format = self.format.map_or_else(|| self.format_of_the_file(), Ok)?;
        let outputs = Outputs::default();
        let (game, diagnostics) = script::load(&self.script, &outputs, false);
        let game = game.ok_or(diagnostics)?;
        let (kind, text) = match format {
            Format::Svg => (Kind::SvgMap, map::svg(&game, locale::language())),
            Format::Dot => (Kind::DotMap, map::dot(&game, locale::language())),
        };
        match &self.output {
            Some(path) => outputs.write(path, kind, text)?,
            None => super::print(text)?,
        }
        Ok(ExitCode::SUCCESS)
    }

    /// Any other extension is refused: it may be the script's own, or promise another kind of picture.
    fn format_of_the_file(&self) -> Result<Format, Diagnostic> {
        let Some((path, end)) = (self.output.as_ref()).and_then(|it| Some((it, it.extension()?)))
        else {
            return Ok(Format::Svg);
        };
        match end.to_ascii_lowercase().to_str() {
            Some("svg") => Ok(Format::Svg),
            Some("dot" | "gv") => Ok(Format::Dot),
            _ => Err(Diagnostic::in_file(
                "unknown-file-type",
                path,
                "a map is a .svg, .dot or .gv file",
            )
            .hint("to use this name all the same, add `--format svg` or `--format dot`")),
        }
    }
}
