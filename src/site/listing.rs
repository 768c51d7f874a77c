//! Lists a folder of the site, and sorts what it holds into what may be served and what never is.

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
/// The extensions that editors add to the name of a file or of its copy.
const COPIES: [&str; 8] = ["bak", "old", "orig", "rej", "save", "swp", "tmp", "txt"];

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
    Ok(entries)
}

/// Whether a name in lower case is that of a source, or of an editor's copy of one.
fn is_source(name: &str) -> bool {
    let parts = name.trim_end_matches(['~', '#']).split('.').skip(1);
    let extension = parts.filter(|part| !COPIES.contains(part)).last();
    extension.is_some_and(|it| SOURCES.contains(&it)) || name.ends_with("-saves.json")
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
