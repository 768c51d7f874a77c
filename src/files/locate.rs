//! Finding the file that another file names, wherever that one was written.

use super::Files;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use unicode_normalization::UnicodeNormalization;

/// Where the file is, or else where it should have been. `name` is as written in a file of `folder`.
///
/// Case, the composition of accents and the direction of slashes do not matter. For a full path
/// from another machine, the file is sought in `folder`.
pub fn locate(files: &dyn Files, folder: &Path, name: &str) -> PathBuf {
    let is_listed = |path: &Path| {
        files
            .list(folder_of(path))
            .iter()
            .any(|entry| entry == path)
    };
    if Path::new(name).is_absolute() && is_listed(name.as_ref()) {
        return name.into();
    }
    let has_drive = matches!(name.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic());
    let steps: Vec<_> = name[if has_drive { 2 } else { 0 }..]
        .split(['/', '\\'])
        .filter(|step| !matches!(*step, "" | "."))
        .collect();
    let walk = |start: &Path, steps: &[&str]| {
        steps.iter().fold(start.to_owned(), |path, step| {
            in_any_case(files, &path, step).unwrap_or_else(|| path.join(step))
        })
    };
    let beside = || walk(folder, &steps[steps.len().saturating_sub(1)..]);
    if has_drive || name.starts_with('\\') {
        return beside();
    }
    if !name.starts_with('/') {
        return walk(folder, &steps);
    }
    let from_root = walk(Path::new("/"), &steps);
    let moved = (!is_listed(&from_root))
        .then(beside)
        .filter(|path| is_listed(path));
    moved.unwrap_or(from_root)
}

/// The entry of a folder that has this name, or else one that differs only by case.
pub fn in_any_case(files: &dyn Files, folder: &Path, name: &str) -> Option<PathBuf> {
    let fold = |name: &str| name.nfc().collect::<String>().to_lowercase();
    let (entries, folded) = (files.list(folder), fold(name));
    let exact = entries.iter().find(|path| file_name(path) == name);
    exact
        .or_else(|| entries.iter().find(|path| fold(file_name(path)) == folded))
        .cloned()
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

pub fn file_name(path: &Path) -> &str {
    path.file_name().and_then(OsStr::to_str).unwrap_or_default()
}

/// Whether this is the twin in which macOS keeps a file's attributes, on a stick or in an archive.
pub fn is_mac_twin(path: &Path) -> bool {
    file_name(path).starts_with("._")
}

/// In any case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    (path.extension()).is_some_and(|end| end.eq_ignore_ascii_case(extension))
}
