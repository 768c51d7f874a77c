//! The files that `site new` writes.

use crate::diagnostic::{Diagnostic, tr};
use crate::files::{self, HostFiles};
use crate::script;
use std::path::{Path, PathBuf};

/// Embeds the files of one language as a slice of (name, text) pairs.
macro_rules! templates {
    ($language:literal: $($name:literal)*) => {
        &[$(($name, include_str!(concat!("starter/", $language, "/", $name)))),*]
    };
}

struct Starter {
    /// In these, `{GAME}` stands for the path of the script, and `{TITLE}` for the game's title.
    templates: &'static [(&'static str, &'static str)],
    /// The name and the text of the script of a site that is given none.
    game: (&'static str, &'static str),
}

const ENGLISH: Starter = Starter {
    templates: templates!("en": "index.page" "index.settings" "manual.page" "_testers/index.page" "_testers/index.rights"),
    game: (
        "game.avg",
        include_str!("../../examples/first-steps/first-steps.avg"),
    ),
};

const FRENCH: Starter = Starter {
    templates: templates!("fr": "index.page" "index.settings" "manuel.page" "_testeurs/index.page" "_testeurs/index.rights"),
    game: (
        "jeu.avg",
        include_str!("../../examples/premiers-pas/premiers-pas.avg"),
    ),
};

/// The path and the text of each file of a new site in `folder`, which is made.
pub fn starter(
    folder: &Path,
    game: Option<&Path>,
    is_english: bool,
) -> Result<Vec<(PathBuf, String)>, Diagnostic> {
    let Starter {
        templates,
        game: (own_name, own_script),
    } = if is_english { ENGLISH } else { FRENCH };
    if let Some(path) = game.filter(|path| !script::is_script(path) || !path.is_file()) {
        let cause = tr!(
            "expected a script: an .avg or .yaml file",
            "il faut un script : un fichier .avg ou .yaml"
        );
        return Err(Diagnostic::in_file("missing-script", path, cause));
    }
    files::create_folder(folder)?;
    let (title, script) = match game {
        Some(path) => (
            script::read(path, &HostFiles, false).0.title,
            relative(path, folder),
        ),
        None => {
            let files = files::MemoryFiles::default().with(own_name, own_script);
            (
                script::read(own_name.as_ref(), &files, false).0.title,
                own_name.to_owned(),
            )
        }
    };
    let mut new_files = Vec::from_iter(
        game.is_none()
            .then(|| (folder.join(own_name), own_script.to_owned())),
    );
    let ignored = folder.join(".gitignore");
    new_files.extend((!ignored.exists()).then(|| (ignored, ".accounts\nreports/\n".into())));
    for (name, text) in templates {
        let up = "../".repeat(name.matches('/').count());
        let text = text.replace("{GAME}", &format!("{up}{}", escaped(&script)));
        new_files.push((folder.join(name), text.replace("{TITLE}", &escaped(&title))));
    }
    Ok(new_files)
}

/// The path by which a page in `folder` names `file`. Both exist.
fn relative(file: &Path, folder: &Path) -> String {
    let [file, folder] =
        [file, folder].map(|path| path.canonicalize().unwrap_or_else(|_| path.into()));
    let shared = file
        .iter()
        .zip(&folder)
        .take_while(|(one, other)| one == other)
        .count();
    let up = folder.iter().skip(shared).map(|_| "..".to_owned());
    Vec::from_iter(up.chain(file.iter().skip(shared).map(files::escaped))).join("/")
}

/// Puts a backslash before each character that a page would take for markup.
fn escaped(text: &str) -> String {
    let is_markup = |character| "\\<[|=".contains(character);
    text.chars()
        .flat_map(|it| is_markup(it).then_some('\\').into_iter().chain([it]))
        .collect()
}
