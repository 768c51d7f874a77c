//! Reading and writing users' files. There are two ways to write: [`Outputs`] makes a file, and
//! [`update`] changes one.

mod kind;
mod locate;
mod outputs;
mod register;
mod seal;
mod update;
mod write;

pub use crate::media::text::{MAX_TEXT_BYTES, decode};
pub use kind::{Kind, TRANSCRIPT_MARK};
pub use locate::{escaped, file_name, folder_of, has_extension, in_any_case, is_mac_twin, locate};
pub use outputs::Outputs;
pub use seal::{mark_as_changed, sealed};
pub use update::update;
pub use write::create_folder;

use crate::diagnostic::{Diagnostic, Source, tr};
use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// Far above any script, picture or disc image: it stops a device or a film from filling memory.
pub const MAX_FILE_BYTES: u64 = 64 << 20;

/// Where sources and assets come from: the host's folders, or memory.
pub trait Files {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// The paths of what a folder holds, sorted; none if it cannot be read.
    fn list(&self, folder: &Path) -> Vec<PathBuf>;

    fn bytes(&self, path: &Path) -> Result<Vec<u8>, Diagnostic> {
        self.read(path).map_err(|cause| match cause.kind() {
            io::ErrorKind::NotFound => {
                Diagnostic::in_file(path, tr!("{cause}", "ce fichier n'existe pas"))
            }
            io::ErrorKind::FileTooLarge => {
                let limit = MAX_FILE_BYTES >> 20;
                let cause = tr!(
                    "the file is larger than {limit} MB",
                    "le fichier dépasse {limit} Mo"
                );
                Diagnostic::in_file(path, cause)
            }
            _ => Diagnostic::in_file(path, cause),
        })
    }

    fn source(&self, path: &Path) -> Result<Source, Diagnostic> {
        decode(path, &self.bytes(path)?)
    }
}

pub struct HostFiles;

impl Files for HostFiles {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        std::fs::File::open(path)?
            .take(MAX_FILE_BYTES + 1)
            .read_to_end(&mut bytes)?;
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        Ok(bytes)
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let entries = std::fs::read_dir(Path::new(".").join(folder))
            .into_iter()
            .flatten()
            .flatten();
        let mut paths: Vec<_> = entries
            .map(|entry| folder.join(entry.file_name()))
            .collect();
        paths.sort();
        paths
    }
}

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
}
