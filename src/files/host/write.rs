//! Writing files so that a full disc or a kill leaves the old ones whole.

use crate::diagnostic::{Diagnostic, tr};
use crate::locale::local;
use atomic_write_file::AtomicWriteFile;
use std::io::{self, Write};
use std::path::Path;

/// Writes all of the file or none of it.
pub(super) fn write(path: &Path, contents: &[u8]) -> Result<(), Diagnostic> {
    write_together(&[(path, contents)])
}

/// For files that belong together: none is replaced until all have found room.
pub(super) fn write_together(
    files: &[(impl AsRef<Path>, impl AsRef<[u8]>)],
) -> Result<(), Diagnostic> {
    let mut drafts = Vec::new();
    for (path, contents) in files {
        let path = path.as_ref();
        let draft = draft(path, contents.as_ref()).map_err(|cause| cannot_write(path, cause))?;
        drafts.extend(draft.map(|draft| (path, draft)));
    }
    (drafts.into_iter())
        .try_for_each(|(path, draft)| draft.commit().map_err(|cause| cannot_write(path, cause)))
}

pub(super) fn cannot_write(path: &Path, cause: io::Error) -> Diagnostic {
    let cause = tr!("cannot write: {cause}", "écriture impossible : {cause}");
    Diagnostic::in_file("cannot-write", path, cause)
}

/// The new file, whole on the disc under another name. None for a device or a pipe, which has had the bytes.
fn draft(path: &Path, contents: &[u8]) -> io::Result<Option<AtomicWriteFile>> {
    // Renaming over a device, a link or a read-only file would put an end to what it is.
    let target = match path.metadata() {
        Ok(old) if !old.is_file() => return std::fs::write(path, contents).map(|()| None),
        Ok(old) if old.permissions().readonly() => {
            return Err(io::Error::other(local!(
                "the file is read-only",
                "le fichier est en lecture seule"
            )));
        }
        Ok(_) => path.canonicalize().unwrap_or_else(|_| path.to_owned()),
        Err(_) => path.to_owned(),
    };
    let mut file = AtomicWriteFile::open(target)?;
    file.write_all(contents)?;
    file.sync_all()?;
    Ok(Some(file))
}

/// Makes a folder and those above it, unless they exist.
pub fn create_folder(path: &Path) -> Result<(), Diagnostic> {
    std::fs::create_dir_all(path).map_err(|cause| {
        Diagnostic::in_file(
            "cannot-write",
            path,
            tr!(
                "cannot make this folder: {cause}",
                "impossible de créer ce dossier : {cause}"
            ),
        )
    })
}
