//! `dedale build`

use super::progress::with_bar;
use crate::compile::{self, Options};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::{self, Kind, Outputs};
use crate::locale::{self, local};
use crate::script;
use crate::text::harmless;
use std::path::PathBuf;
use std::process::ExitCode;

/// Writes a game's discs, NAME-1.dsk and so on, and says what fills the memory and each side
#[derive(clap::Args)]
pub struct Args {
    /// The game's .avg or .yaml file
    script: PathBuf,
    /// The folder for the discs
    #[arg(short, long, value_name = "DIR", default_value = ".")]
    output: PathBuf,
    /// Ignore the script's sides, and fill as few as hold the game
    #[arg(long)]
    pack: bool,
    #[command(flatten)]
    engine: super::engine::EngineOption,
}

impl Args {
    pub fn run(self) -> Result<ExitCode, Diagnostics> {
        let outputs = Outputs::default();
        let (game, mut diagnostics) = script::read(&self.script, &outputs, false);
        outputs.reserve(&self.disc_path("1"), Kind::Disc)?;
        let options = Options {
            pack_sides: self.pack,
            ..self.engine.options()?
        };
        let build = with_bar(options, |options| {
            compile::build_noting(&game, options, &mut diagnostics)
        });
        let Some(build) = build else {
            return Err(diagnostics);
        };
        super::report(&diagnostics);

        files::create_folder(&self.output)?;
        let mut summary = build.report.render(locale::language());
        let mut discs = Vec::new();
        for (number, side) in (1..).zip(&build.sides) {
            let path = self.disc_path(&number.to_string());
            summary += &local!("Wrote {}\n", "Écrit : {}\n", path.display());
            discs.push((path, Kind::Disc, side.to_bytes()));
        }
        let saves = self.disc_path("saves");
        if saves.symlink_metadata().is_err() {
            summary += &local!(
                "Wrote {}, a blank disc for saved games\n",
                "Écrit : {}, une disquette vierge pour les sauvegardes\n",
                saves.display()
            );
            discs.push((saves, Kind::New, compile::blank_save_disc().to_bytes()));
        }
        outputs.write_together(discs)?;
        let stale = self.disc_path(&(build.sides.len() + 1).to_string());
        if stale.exists() {
            let warning = local!(
                "{} is not part of this build",
                "{} ne fait plus partie du jeu",
                stale.display()
            );
            super::report(&Diagnostic::warning("stale-side", warning).into());
        }
        super::print(harmless(&summary))?;
        Ok(ExitCode::SUCCESS)
    }

    fn disc_path(&self, suffix: &str) -> PathBuf {
        let mut name = self.script.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{suffix}.dsk"));
        self.output.join(name)
    }
}
