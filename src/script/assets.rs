//! Finds and reads the files that a script names, whichever system the script was written on.

use crate::diagnostic::{Diagnostic, Span, tr};
use crate::files::{Files, file_name, folder_of, in_any_case, locate};
use crate::game::{Asset, Picture};
use crate::text::unquoted;
use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::Path;

/// Opens the file whose name is written at `span`.
pub fn open(files: &dyn Files, span: &Span) -> Result<Asset, Diagnostic> {
    open_named(files, unquoted(span.text()), span)
}

/// Opens the file with this name, relative to the folder of the script that `span` is in.
pub fn open_named(files: &dyn Files, name: &str, span: &Span) -> Result<Asset, Diagnostic> {
    if name.is_empty() {
        return Err(Diagnostic::error(
            "expected-value",
            tr!("a file's name is missing", "il manque un nom de fichier"),
        )
        .at(span));
    }
    let path = locate(files, folder_of(span.path()), name);
    read(files, &path, span).map_err(|cause| {
        if cause.kind() != ErrorKind::NotFound {
            return Diagnostic::error(
                "cannot-read",
                tr!(
                    "cannot read `{}`: {cause}",
                    "impossible de lire `{}` : {cause}",
                    path.display()
                ),
            )
            .at(span);
        }
        let fault = Diagnostic::error(
            "missing-file",
            tr!(
                "there is no file `{}`",
                "le fichier `{}` n'existe pas",
                path.display()
            ),
        )
        .at(span);
        if name.contains(';') {
            return fault.hint(tr!(
                "a comment cannot follow a file's name: give it a line of its own",
                "un commentaire ne peut pas suivre un nom de fichier : \
                 mettez-le sur une ligne à part"
            ));
        }
        let neighbours = files.list(folder_of(&path));
        let names = neighbours
            .iter()
            .filter_map(|path| file_name(path).to_str());
        fault.suggest(&file_name(&path).to_string_lossy(), names)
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
            "{wanted} la fin de `{name}`, qui fait {size} octets"; wanted
        );
        return Err(Diagnostic::error("past-end-of-file", message).at(span));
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
                .map_err(|cause| Diagnostic::in_file("cannot-read", &path, cause).at(&asset.span))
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
