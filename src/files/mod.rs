//! Finding and reading users' files, through the [`Files`] trait. Only the `host` submodule touches
//! the real file system.

#[cfg(not(target_family = "wasm"))]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod host;
mod kind;
mod locate;
mod seal;

pub use crate::media::text::{MAX_TEXT_BYTES, decode};
#[cfg(not(target_family = "wasm"))]
pub use host::*;
pub use kind::{Kind, TRANSCRIPT_MARK};
pub use locate::{escaped, file_name, folder_of, has_extension, in_any_case, is_mac_twin, locate};
pub use seal::{mark_as_changed, sealed};

use crate::diagnostic::{Diagnostic, Source, tr};
use std::collections::BTreeMap;
use std::io;
use std::path::{Component, Path, PathBuf};

/// The size limit on any file that is read. It is far above the size of any script, picture or disc
/// image, and stops a device or a video that was named by mistake from filling memory.
pub const MAX_FILE_BYTES: u64 = 64 << 20;

/// Where sources and assets come from: the host's folders, or memory.
pub trait Files {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// Returns the sorted paths of a folder's entries, or an empty list if the folder cannot be
    /// read.
    fn list(&self, folder: &Path) -> Vec<PathBuf>;

    /// Returns the canonical path of a file or folder, with symbolic links resolved, or `None` if
    /// it does not exist.
    fn canonical(&self, path: &Path) -> Option<PathBuf>;

    fn exists(&self, path: &Path) -> bool {
        self.canonical(path).is_some()
    }

    /// Reads a file, and turns an I/O error into a diagnostic that names the file.
    fn bytes(&self, path: &Path) -> Result<Vec<u8>, Diagnostic> {
        self.read(path).map_err(|cause| match cause.kind() {
            io::ErrorKind::NotFound => Diagnostic::in_file(
                "missing-file",
                path,
                tr!("{cause}", "ce fichier n'existe pas"),
            ),
            io::ErrorKind::FileTooLarge => {
                let limit = MAX_FILE_BYTES >> 20;
                let cause = tr!(
                    "the file is larger than {limit} MB",
                    "le fichier dépasse {limit} Mo"
                );
                Diagnostic::in_file("input-too-large", path, cause)
            }
            _ => Diagnostic::in_file("cannot-read", path, cause),
        })
    }

    /// Reads a text file, and [`decode`]s it.
    fn source(&self, path: &Path) -> Result<Source, Diagnostic> {
        decode(path, &self.bytes(path)?)
    }
}

/// An in-memory file system. A folder exists if it holds a file.
#[derive(Clone, Default)]
pub struct MemoryFiles(BTreeMap<PathBuf, Vec<u8>>);

impl MemoryFiles {
    pub fn with(mut self, path: impl Into<PathBuf>, contents: impl Into<Vec<u8>>) -> Self {
        self.0.insert(path.into(), contents.into());
        self
    }
}

impl Files for MemoryFiles {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0
            .get(path)
            .cloned()
            .ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let children = self
            .0
            .keys()
            .filter_map(|path| path.strip_prefix(folder).ok()?.iter().next());
        let mut paths: Vec<_> = children.map(|child| folder.join(child)).collect();
        paths.dedup();
        paths
    }

    fn canonical(&self, path: &Path) -> Option<PathBuf> {
        let path = PathBuf::from_iter(path.components().filter(|&it| it != Component::CurDir));
        let exists = self.0.keys().any(|file| file.starts_with(&path));
        exists.then_some(path)
    }
}
