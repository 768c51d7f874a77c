//! `dedale new`

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const TEMPLATE_NAME: &str = "premiers-pas";
const SCRIPT: &str = include_str!("../../examples/premiers-pas/premiers-pas.avg");
const REPLAY: &str = include_str!("../../examples/premiers-pas/premiers-pas.replay");

/// Starts a game: a small working script, and a replay that wins it
#[derive(clap::Args)]
pub struct Args {
    /// The folder to write in, which also names the files. Nothing in it is overwritten
    dir: PathBuf,
}

impl Args {
    pub fn run(self) -> Result<ExitCode, Diagnostics> {
        std::fs::create_dir_all(&self.dir).map_err(|cause| {
            Diagnostic::in_file(&self.dir, format!("cannot make this folder: {cause}"))
        })?;
        let name = game_name(&self.dir);
        let [script, replay] =
            ["avg", "replay"].map(|kind| self.dir.join(format!("{name}.{kind}")));
        let new_files = [(&script, SCRIPT), (&replay, REPLAY)];
        if let Some((path, _)) = new_files
            .iter()
            .find(|(path, _)| path.symlink_metadata().is_ok())
        {
            let fault = Diagnostic::in_file(path, "this file exists, so nothing was written");
            return Err(fault.hint("choose another folder").into());
        }
        for (path, template) in new_files {
            files::write(path, template.replace(TEMPLATE_NAME, &name).as_bytes())?;
        }
        let (script, replay) = (script.display(), replay.display());
        // The files are written, whether or not anyone reads this.
        let _ = writeln!(
            std::io::stdout(),
            "Created a game. To play it, and to test it:\n  dedale play {script}\n  dedale test {replay}"
        );
        Ok(ExitCode::SUCCESS)
    }
}

/// The folder's name, as one word that a replay and a shell both take as it is.
fn game_name(folder: &Path) -> String {
    let folder = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let words = name.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    if words.is_empty() {
        "jeu".into()
    } else {
        words.join("-")
    }
}
