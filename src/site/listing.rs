//! Lists a folder of the site, and sorts what it holds into what may be served and what never is.

use super::media::pictures;
use crate::files::has_extension;
use crate::replay::FAILURES_FOLDER;
use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use unicode_normalization::UnicodeNormalization;

/// The file in which `site build` lists what it wrote. A folder that has one is no part of a site.
pub const MANIFEST: &str = ".dedale-site";

/// The extensions of the files that only the author sees.
const SOURCES: [&str; 7] = ["page", "rights", "settings", "avg", "yaml", "yml", "replay"];
/// The extensions that editors add to the name of a file's copy.
const COPIES: [&str; 8] = ["backup", "bak", "old", "orig", "rej", "save", "swp", "tmp"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Folder,
    Page,
    File,
    /// A source or a hidden file, which is never served.
    Withheld,
    /// A symbolic link, a pipe or a device, which is never opened.
    Special,
}

#[derive(Clone)]
pub struct Entry {
    pub path: PathBuf,
    pub kind: Kind,
}

/// What a folder holds, by name.
pub fn list(folder: &Path) -> std::io::Result<BTreeMap<String, Entry>> {
    let mut entries = BTreeMap::new();
    for entry in std::fs::read_dir(folder)? {
        let entry = entry?;
        let mut name = name_of(&entry.file_name());
        let (path, file_type) = (entry.path(), entry.file_type()?);
        if name == MANIFEST {
            return Ok(BTreeMap::new());
        }
        let kind = match () {
            _ if !file_type.is_dir() && !file_type.is_file() => Kind::Special,
            _ if name.starts_with('.') || name == FAILURES_FOLDER => Kind::Withheld,
            _ if file_type.is_dir() => Kind::Folder,
            _ if has_extension(&path, "page") => Kind::Page,
            _ if is_source(&name.to_lowercase()) => Kind::Withheld,
            _ => Kind::File,
        };
        // These names have a meaning whatever their case, which some systems change.
        let is = |special: &str| name.eq_ignore_ascii_case(special);
        if is("index.page") || is("index.rights") || is("index.settings") {
            name.make_ascii_lowercase();
        }
        entries.insert(name, Entry { path, kind });
    }
    let saves = Vec::from_iter(
        entries
            .keys()
            .filter(|name| is_saved_play(name, &entries))
            .cloned(),
    );
    for name in saves {
        entries
            .entry(name)
            .and_modify(|entry| entry.kind = Kind::Withheld);
    }
    Ok(entries)
}

/// Whether a name in lower case is that of a source, or of an editor's copy of any file.
fn is_source(name: &str) -> bool {
    let mut extensions = name.trim_end_matches('#').split('.').skip(1);
    let is_picture = has_any_extension(name, pictures::EXTENSIONS);
    !is_picture && extensions.any(|it| SOURCES.contains(&it))
        || has_any_extension(name, &COPIES)
        || name.ends_with('~')
        || name.ends_with("-saves.json")
}

/// Whether `dedale play` keeps saved games under this name, for a script among these entries.
fn is_saved_play(name: &str, entries: &BTreeMap<String, Entry>) -> bool {
    name.rsplit_once('-').is_some_and(|(game, rest)| {
        let is_beside = |end: &&str| entries.contains_key(&format!("{game}.{end}"));
        let is_save = rest == "saves.dsk" || rest.starts_with("quick") && rest.ends_with(".sna");
        is_save && ["avg", "yaml", "yml"].iter().any(is_beside)
    })
}

/// A file's name as pages and addresses spell it, with its accents composed.
pub fn name_of(name: &OsStr) -> String {
    name.to_string_lossy().nfc().collect()
}

/// A name without its extension.
pub fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// Whether a name has one of these extensions, in any case.
pub fn has_any_extension(name: &str, extensions: &[&str]) -> bool {
    extensions.iter().any(|it| has_extension(name.as_ref(), it))
}
