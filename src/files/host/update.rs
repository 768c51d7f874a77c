//! Changing a file that other processes may be changing too.

use super::HostFiles;
use super::write::{cannot_write, write};
use crate::diagnostic::Diagnostic;
use crate::files::Files;
use same_file::Handle;
use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

/// Reads the file, and replaces it with what `change` returns, unless that is `None`. `change` is
/// given `None` if there is no such file. Updates of one file, by any process, take turns.
pub fn update(
    path: &Path,
    change: impl FnOnce(Option<Vec<u8>>) -> Result<Option<Vec<u8>>, Diagnostic>,
) -> Result<(), Diagnostic> {
    let _lock = Lock::beside(path).map_err(|cause| cannot_write(path, cause))?;
    let old = match HostFiles.read(path) {
        Ok(old) => Some(old),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => None,
        Err(cause) => return Err(Diagnostic::in_file("cannot-read", path, cause)),
    };
    change(old)?.map_or(Ok(()), |new| write(path, &new))
}

/// A locked `.NAME.lock`, which is removed when this is dropped. The file itself cannot hold the
/// lock, since it may not exist yet, and each write renames another file into its place.
struct Lock {
    path: PathBuf,
    _file: Handle,
}

impl Lock {
    fn beside(file: &Path) -> io::Result<Self> {
        // Every link to a file must lead to the same lock.
        let file = file.canonicalize().unwrap_or_else(|_| file.to_owned());
        let mut name = OsString::from(".");
        name.extend([file.file_name().unwrap_or_default(), ".lock".as_ref()]);
        let path = file.with_file_name(name);
        loop {
            let file = File::options()
                .create(true)
                .append(true)
                .read(true)
                .open(&path)?;
            file.lock()?;
            // The process that held the lock has removed its file, and a third may have made another.
            let _file = Handle::from_file(file)?;
            match Handle::from_path(&path) {
                Ok(current) if current == _file => return Ok(Self { path, _file }),
                Err(cause) if cause.kind() != io::ErrorKind::NotFound => return Err(cause),
                _ => {}
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // If the file stays, the next update takes it over.
        let _ = std::fs::remove_file(&self.path);
    }
}
