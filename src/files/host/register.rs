//! The checksums of outputs that have no room for one. A hidden file in their folder keeps them,
//! with a line for each: the checksum, then the file's name.

use super::{HostFiles, update};
use crate::diagnostic::{Diagnostic, tr};
use crate::files::seal::checksum;
use crate::files::{Files, escaped, file_name};
use std::path::{Path, PathBuf};

const NAME: &str = ".dedale-outputs";

/// Whether dedale wrote these bytes to this file.
pub(super) fn has(path: &Path, bytes: &[u8]) -> bool {
    let (register, name) = place(path);
    let (text, wanted) = (HostFiles.read(&register), line(&name, bytes));
    String::from_utf8_lossy(&text.unwrap_or_default())
        .lines()
        .any(|line| line == wanted)
}

/// Records an output that is about to be written. The file that it replaces stays on record, in
/// case the write fails.
pub(super) fn add(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    // A device or a pipe keeps nothing.
    if path.exists() && !path.is_file() {
        return Ok(());
    }
    let (register, name) = place(path);
    // A project from elsewhere may hold such a link, and its source chooses names that are written here.
    if register.is_symlink() {
        let cause = tr!(
            "dedale notes its outputs in this file, which may not be a link",
            "dedale note ses sorties dans ce fichier, qui ne peut pas être un lien"
        );
        return Err(Diagnostic::in_file("cannot-write", &register, cause));
    }
    let replaced = HostFiles.read(path).ok().map(|old| line(&name, &old));
    let added = line(&name, bytes);
    let is_outdated = |line: &str| {
        line.split_once(' ').is_some_and(|(_, of)| of == name) && Some(line) != replaced.as_deref()
    };
    let written = update(&register, |old| {
        let old = String::from_utf8_lossy(old.as_deref().unwrap_or_default());
        let kept = (old.lines()).filter(|&line| !is_outdated(line) && line != added);
        let lines = kept.chain([added.as_str()]).flat_map(|line| [line, "\n"]);
        Ok(Some(String::from_iter(lines).into_bytes()))
    });
    // The user knows the output, and not the register.
    written.map_err(|cause| Diagnostic::in_file("cannot-write", path, cause.message))
}

/// The register for a file, and the file's name in it. Every link to a file leads to the same.
fn place(path: &Path) -> (PathBuf, String) {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    (path.with_file_name(NAME), escaped(file_name(&path)))
}

fn line(name: &str, bytes: &[u8]) -> String {
    format!("{} {name}", checksum(bytes))
}
