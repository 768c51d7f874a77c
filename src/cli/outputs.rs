//! What `asm` and `disc` share: changing a disc image, and keeping an output off an input.

use crate::diagnostic::Diagnostic;
use crate::files::{self, Files, HostFiles};
use crate::media::FormatError;
use crate::media::dsk::Disc;
use crate::playtest::read_disc;
use std::path::{Path, PathBuf};

/// A disc, and the file that holds it.
pub struct Image<'a> {
    path: &'a Path,
    disc: Disc,
}

impl<'a> Image<'a> {
    pub fn new(path: &'a Path, disc: Disc) -> Self {
        Self { path, disc }
    }

    pub fn open(path: &'a Path) -> Result<Self, Diagnostic> {
        Ok(Self::new(path, read_disc(path, &HostFiles)?))
    }

    pub fn read<T>(
        &self,
        read: impl FnOnce(&Disc) -> Result<T, FormatError>,
    ) -> Result<T, Diagnostic> {
        read(&self.disc).map_err(|why| Diagnostic::in_file(self.path, why))
    }

    pub fn change(
        mut self,
        change: impl FnOnce(&mut Disc) -> Result<(), FormatError>,
    ) -> Result<(), Diagnostic> {
        if files::has_extension(self.path, "zip") {
            let fault = Diagnostic::in_file(self.path, "a disc in an archive cannot be changed");
            return Err(fault.hint("unpack it first"));
        }
        change(&mut self.disc).map_err(|why| Diagnostic::in_file(self.path, why))?;
        let old = HostFiles.read(self.path).unwrap_or_default();
        files::write(self.path, &self.disc.to_bytes_like(&old))
    }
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
