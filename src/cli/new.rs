//! `dedale new`

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::files::{self, Kind, Outputs};
use crate::locale::local;
use crate::script::about::ifid_line_start;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use uuid::Uuid;

/// A game of `examples/`. Wherever its files hold its name, the new game's takes its place.
struct Template {
    name: &'static str,
    extension: &'static str,
    script: &'static str,
    replay: &'static str,
}

const FRENCH: Template = Template {
    name: "premiers-pas",
    extension: "avg",
    script: include_str!("../../examples/premiers-pas/premiers-pas.avg"),
    replay: include_str!("../../examples/premiers-pas/premiers-pas.replay"),
};

const ENGLISH: Template = Template {
    name: "first-steps",
    extension: "avg",
    script: include_str!("../../examples/first-steps/first-steps.avg"),
    replay: include_str!("../../examples/first-steps/first-steps.replay"),
};

const FRENCH_SCENARIO: Template = Template {
    name: "premier-scenario",
    extension: "yaml",
    script: include_str!("../../examples/premier-scenario/premier-scenario.yaml"),
    replay: include_str!("../../examples/premier-scenario/premier-scenario.replay"),
};

const ENGLISH_SCENARIO: Template = Template {
    name: "first-scenario",
    extension: "yaml",
    script: include_str!("../../examples/first-scenario/first-scenario.yaml"),
    replay: include_str!("../../examples/first-scenario/first-scenario.replay"),
};

/// Starts a game: a small working script, and a replay that wins it
#[derive(clap::Args)]
pub struct Args {
    /// The folder to write in, which also names the files. Nothing in it is overwritten
    dir: PathBuf,
    /// Start from a game in English, rather than in French
    #[arg(long)]
    english: bool,
    /// Write a YAML scenario, with buttons and timers, rather than an .avg script
    #[arg(long)]
    yaml: bool,
}

impl Args {
    pub fn run(self) -> Result<ExitCode, Diagnostics> {
        files::create_folder(&self.dir)?;
        let template = match (self.yaml, self.english) {
            (false, false) => FRENCH,
            (false, true) => ENGLISH,
            (true, false) => FRENCH_SCENARIO,
            (true, true) => ENGLISH_SCENARIO,
        };
        let name = game_name(&self.dir);
        let [script, replay] =
            [template.extension, "replay"].map(|kind| self.dir.join(format!("{name}.{kind}")));
        let ifid = format!("{} {:X}", ifid_line_start(&script), Uuid::new_v4());
        let identified = format!("{}\n{ifid}\n", template.script);
        let new_files = [(&script, &identified[..]), (&replay, template.replay)];
        if let Some((path, _)) = new_files
            .iter()
            .find(|(path, _)| path.symlink_metadata().is_ok())
        {
            let cause = local!(
                "this file exists, so nothing was written",
                "ce fichier existe déjà : rien n'a été écrit"
            );
            let hint = local!("choose another folder", "choisissez un autre dossier");
            return Err(Diagnostic::in_file("file-exists", path, cause)
                .hint(hint)
                .into());
        }
        Outputs::default().write_together(new_files.map(|(path, text)| {
            (
                path.clone(),
                Kind::New,
                text.replace(template.name, &name).into(),
            )
        }))?;
        let done = local!(
            "Created a game. To play it, and to test it:",
            "Le jeu est créé. Pour y jouer, et pour le tester :"
        );
        let (script, replay) = (as_typed(&script), as_typed(&replay));
        super::print(format!(
            "{done}\n  dedale play {script}\n  dedale test {replay}\n"
        ))?;
        Ok(ExitCode::SUCCESS)
    }
}

/// In the quotes that the usual shells all take, if it needs any.
pub(super) fn as_typed(path: &Path) -> String {
    let path = crate::text::harmless(&path.to_string_lossy());
    let is_plain = |letter: char| letter.is_alphanumeric() || "/\\:._-".contains(letter);
    if path.chars().all(is_plain) {
        path
    } else {
        format!("\"{path}\"")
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
