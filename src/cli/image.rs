//! Reading and changing a disc image, for `asm` and `disc`.

use crate::diagnostic::Diagnostic;
use crate::files::{self, HostFiles};
use crate::media::FormatError;
use crate::media::dsk::Disc;
use crate::session::read_disc;
use std::path::Path;

pub fn read<T>(
    path: &Path,
    read: impl FnOnce(&Disc) -> Result<T, FormatError>,
) -> Result<T, Diagnostic> {
    read(&read_disc(path, &HostFiles)?)
        .map_err(|why| Diagnostic::in_file("invalid-disc", path, why))
}

/// If there is no such file, the change is made to `blank`, or is refused without one.
pub fn change(
    path: &Path,
    blank: Option<Disc>,
    change: impl FnOnce(&mut Disc) -> Result<(), FormatError>,
) -> Result<(), Diagnostic> {
    if files::has_extension(path, "zip") {
        let fault = Diagnostic::in_file(
            "disc-in-archive",
            path,
            "a disc in an archive cannot be changed",
        );
        return Err(fault.hint("unpack it first"));
    }
    let fault = |why| Diagnostic::in_file("cannot-change-disc", path, why);
    files::update(path, |old| {
        let mut disc = match (&old, blank) {
            (Some(old), _) => Disc::parse(old).map_err(fault)?,
            (None, Some(blank)) => blank,
            (None, None) => read_disc(path, &HostFiles)?,
        };
        change(&mut disc).map_err(fault)?;
        let mut image = disc.to_bytes_like(&old.unwrap_or_default());
        files::mark_as_changed(&mut image);
        Ok(Some(image))
    })
}
