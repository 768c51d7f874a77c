//! Finding and reading the files that a script names, wherever the script was written.

use crate::diagnostic::{Diagnostic, Span, tr};
use crate::files::Files;
use crate::game::{Asset, Picture};
use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use unicode_normalization::UnicodeNormalization;

/// The file whose name is written at `span`.
pub fn open(files: &dyn Files, span: &Span) -> Result<Asset, Diagnostic> {
    let written = span.text();
    let unquoted = (written.strip_prefix('"')).and_then(|rest| rest.strip_suffix('"'));
    open_named(files, unquoted.unwrap_or(written), span)
}

/// The file of this name, from the folder of the script that `span` is in.
pub fn open_named(files: &dyn Files, name: &str, span: &Span) -> Result<Asset, Diagnostic> {
    if name.is_empty() {
        return Err(Diagnostic::error(tr!(
            "a file's name is missing",
            "il manque un nom de fichier"
        ))
        .at(span));
    }
    let path = locate(files, folder_of(span.path()), name);
    read(files, &path, span).map_err(|cause| {
        if cause.kind() != ErrorKind::NotFound {
            return Diagnostic::error(tr!("cannot read `{}`: {cause}", "impossible de lire `{}` : {cause}", path.display()))
                .at(span);
        }
        let fault = Diagnostic::error(tr!("there is no file `{}`", "le fichier `{}` n'existe pas", path.display())).at(span);
        if name.contains(';') {
            return fault.hint(tr!("a comment cannot follow a file's name: give it a line of its own", "un commentaire ne peut pas suivre un nom de fichier : mettez-le sur une ligne à part"));
        }
        let neighbours = files.list(folder_of(&path));
        let names = neighbours.iter().map(|path| file_name(path));
        fault.suggest(file_name(&path), names)
    })
}

/// The part of a file that starts at `start`, and has `length` bytes or runs to the end.
pub fn slice(
    file: &Asset,
    start: u64,
    length: Option<u64>,
    span: &Span,
) -> Result<Asset, Diagnostic> {
    let (size, name) = (file.bytes.len() as u64, file.path.display());
    let end = length.map_or(size, |length| start + length);
    if start >= size || end > size {
        let wanted = match length {
            Some(_) => tr!(
                "bytes {start} to {} run",
                "les octets {start} à {} dépassent",
                end.saturating_sub(1)
            ),
            None => tr!("byte {start} is", "l'octet {start} dépasse"),
        };
        let message = tr!(
            "{wanted} past the end of `{name}`, which has {size} bytes",
            "{wanted} la fin de `{name}`, qui fait {size} octets"
        );
        return Err(Diagnostic::error(message).at(span));
    }
    Ok(Asset {
        path: file.path.clone(),
        bytes: file.bytes[start as usize..end as usize].into(),
        span: span.clone(),
    })
}

/// A picture with the `.PAL` file that lies beside it, if one does.
pub fn picture(files: &dyn Files, asset: Asset) -> Result<Picture, Diagnostic> {
    let name = asset.path.with_extension("PAL");
    let palette_file = in_any_case(files, folder_of(&asset.path), file_name(&name))
        .map(|path| {
            read(files, &path, &asset.span)
                .map_err(|cause| Diagnostic::in_file(&path, cause).at(&asset.span))
        })
        .transpose()?;
    Ok(Picture {
        asset,
        palette_file,
        mode: None,
        inks: BTreeMap::new(),
        dither: false,
    })
}

fn read(files: &dyn Files, path: &Path, span: &Span) -> std::io::Result<Asset> {
    Ok(Asset {
        path: path.to_owned(),
        bytes: files.read(path)?.into(),
        span: span.clone(),
    })
}

/// Where the file is, or else where it should have been.
fn locate(files: &dyn Files, folder: &Path, name: &str) -> PathBuf {
    if Path::new(name).is_absolute() && in_its_folder(files, Path::new(name)) {
        return name.into();
    }
    let has_drive = matches!(name.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic());
    let from_another_machine = has_drive || name.starts_with('\\');
    let mut steps: Vec<_> = name[if has_drive { 2 } else { 0 }..]
        .split(['/', '\\'])
        .filter(|step| !matches!(*step, "" | "."))
        .collect();
    let mut path = folder.to_owned();
    if from_another_machine {
        steps.drain(..steps.len().saturating_sub(1));
    } else if name.starts_with('/') {
        path = "/".into();
    }
    for step in steps {
        path = in_any_case(files, &path, step).unwrap_or_else(|| path.join(step));
    }
    path
}

fn in_its_folder(files: &dyn Files, path: &Path) -> bool {
    (files.list(folder_of(path)).iter()).any(|neighbour| neighbour == path)
}

/// The entry of a folder that has this name, or else one that differs only by case.
fn in_any_case(files: &dyn Files, folder: &Path, name: &str) -> Option<PathBuf> {
    let fold = |name: &str| name.nfc().collect::<String>().to_lowercase();
    let (entries, folded) = (files.list(folder), fold(name));
    let exact = entries.iter().find(|path| file_name(path) == name);
    exact
        .or_else(|| entries.iter().find(|path| fold(file_name(path)) == folded))
        .cloned()
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

fn file_name(path: &Path) -> &str {
    path.file_name().and_then(OsStr::to_str).unwrap_or_default()
}
