//! Reading and changing a disc image, for `asm` and `disc`.

use crate::diagnostic::Diagnostic;
use crate::files::{self, HostFiles};
use crate::media::FormatError;
use crate::media::dsk::Disc;
use crate::playtest::read_disc;
use std::path::{Path, PathBuf};

pub fn read<T>(
    path: &Path,
    read: impl FnOnce(&Disc) -> Result<T, FormatError>,
) -> Result<T, Diagnostic> {
    read(&read_disc(path, &HostFiles)?).map_err(|why| Diagnostic::in_file(path, why))
}

/// If there is no such file, the change is made to `blank`, or is refused without one.
pub fn change(
    path: &Path,
    blank: Option<Disc>,
    change: impl FnOnce(&mut Disc) -> Result<(), FormatError>,
) -> Result<(), Diagnostic> {
    if files::has_extension(path, "zip") {
        let fault = Diagnostic::in_file(path, "a disc in an archive cannot be changed");
        return Err(fault.hint("unpack it first"));
    }
    let fault = |why| Diagnostic::in_file(path, why);
    files::update(path, |old| {
        let mut disc = match (&old, blank) {
            (Some(old), _) => Disc::parse(old).map_err(fault)?,
            (None, Some(blank)) => blank,
            (None, None) => read_disc(path, &HostFiles)?,
        };
        change(&mut disc).map_err(fault)?;
        Ok(Some(disc.to_bytes_like(&old.unwrap_or_default())))
    })
}

pub fn refuse_to_overwrite(output: &Path, others: &[PathBuf]) -> Result<(), Diagnostic> {
    let identity = |path: &Path| {
        path.canonicalize()
            .or_else(|_| std::path::absolute(path))
            .ok()
    };
    match others
        .iter()
        .any(|other| identity(other) == identity(output))
    {
        true => Err(
            Diagnostic::in_file(output, "this command already reads or writes this file")
                .hint("give the output another name"),
        ),
        false => Ok(()),
    }
}
