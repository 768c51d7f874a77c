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

/// The entry of a folder that has this name, or else one that differs only by case, or else one
/// whose name is [`escaped`] so.
pub fn in_any_case(files: &dyn Files, folder: &Path, name: impl AsRef<OsStr>) -> Option<PathBuf> {
    let fold = |name: &str| match name.is_ascii() {
        true => name.to_ascii_lowercase(),
        false => name.nfc().collect::<String>().to_lowercase(),
    };
    let (entries, name) = (files.list(folder), name.as_ref());
    let folded = name.to_str().map(fold);
    let is_alike = |entry: &OsStr| match entry.to_str() {
        Some(entry) => Some(fold(entry)) == folded,
        None => entry.eq_ignore_ascii_case(name),
    };
    let find = |test: &dyn Fn(&OsStr) -> bool| entries.iter().find(|path| test(file_name(path)));
    find(&|entry| entry == name)
        .or_else(|| find(&is_alike))
        .or_else(|| find(&|entry| Some(fold(&escaped(entry))) == folded))
        .cloned()
}

/// A file's name as text that [`locate`] finds it by. Each byte that is not UTF-8, or that belongs
/// to a character which a reader would drop or take for syntax, is written as in `%5C`.
pub fn escaped(name: &OsStr) -> String {
    let bytes = name.as_encoded_bytes();
    let percent = |bytes: &[u8]| String::from_iter(bytes.iter().map(|it| format!("%{it:02X}")));
    let (mut text, mut at) = (String::new(), 0);
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            let end = at + character.len_utf8();
            let is_plain = match character {
                ' ' => at > 0 && end < bytes.len(),
                '\\' | ':' | '"' | '“' | '”' | '«' | '»' => false,
                '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => false,
                _ => !character.is_control() && !character.is_whitespace(),
            };
            match is_plain {
                true => text.push(character),
                false => text += &percent(&bytes[at..end]),
            }
            at = end;
        }
        text += &percent(chunk.invalid());
        at += chunk.invalid().len();
    }
    text
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

pub fn file_name(path: &Path) -> &OsStr {
    path.file_name().unwrap_or_default()
}

/// Whether this is the twin in which macOS keeps a file's attributes, on a stick or in an archive.
pub fn is_mac_twin(path: &Path) -> bool {
    file_name(path).as_encoded_bytes().starts_with(b"._")
}

/// In any case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    (path.extension()).is_some_and(|end| end.eq_ignore_ascii_case(extension))
}
