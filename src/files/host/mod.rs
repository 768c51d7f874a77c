//! Reads and writes the files of the user's computer. There are two ways to write: [`Outputs`]
//! makes a file, and [`update`] changes one.

mod outputs;
mod register;
mod update;
mod write;

pub use outputs::Outputs;
pub use update::update;
pub use write::create_folder;

use super::{Files, MAX_FILE_BYTES};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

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

    fn canonical(&self, path: &Path) -> Option<PathBuf> {
        Path::new(".").join(path).canonicalize().ok()
    }
}
