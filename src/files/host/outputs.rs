//! The one rule for all that dedale writes: an output replaces only dedale's own earlier output of
//! the same kind, and never a file that the command reads.

use super::write::write_together;
use super::{HostFiles, register};
use crate::diagnostic::{Diagnostic, Message, tr};
use crate::files::{Files, Kind, folder_of, seal};
use std::collections::BTreeSet;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Writes a command's outputs. The command also reads through it, so that it knows the inputs.
pub struct Outputs<'a> {
    files: &'a (dyn Files + Sync),
    inputs: Mutex<BTreeSet<PathBuf>>,
    reserved: Mutex<BTreeSet<PathBuf>>,
}

impl Default for Outputs<'_> {
    fn default() -> Self {
        Self::reading(&HostFiles)
    }
}

impl<'a> Outputs<'a> {
    pub fn reading(files: &'a (dyn Files + Sync)) -> Self {
        Self {
            files,
            inputs: Mutex::default(),
            reserved: Mutex::default(),
        }
    }

    /// Protects a file that the command reads later, or by other means.
    pub fn add_input(&self, path: &Path) {
        locked(&self.inputs).insert(path.to_owned());
    }

    /// Refuses now what [`Self::write`] would refuse after the work, and a name that two outputs share.
    pub fn reserve(&self, path: &Path, kind: Kind) -> Result<(), Diagnostic> {
        self.claim_name(path)?;
        self.check(path, kind, None)
    }

    /// As [`Self::reserve`], for an output whose bytes are known.
    pub fn reserve_for(&self, path: &Path, kind: Kind, bytes: &[u8]) -> Result<(), Diagnostic> {
        self.claim_name(path)?;
        self.check(path, kind, Some(bytes))
    }

    fn claim_name(&self, path: &Path) -> Result<(), Diagnostic> {
        let folder = HostFiles.canonical(folder_of(path));
        let name = path.file_name().unwrap_or_default();
        let whole = (path.canonicalize().ok()).or_else(|| Some(folder?.join(name)));
        let is_device = path.exists() && !path.is_file();
        if !is_device && !locked(&self.reserved).insert(whole.unwrap_or_else(|| path.into())) {
            return Err(in_use(path));
        }
        Ok(())
    }

    /// Whether an output may go to this path, as far as can be told without its bytes.
    pub fn allows(&self, path: &Path, kind: Kind) -> bool {
        self.check(path, kind, None).is_ok()
    }

    /// Writes all of the file or none of it.
    pub fn write(
        &self,
        path: &Path,
        kind: Kind,
        bytes: impl Into<Vec<u8>>,
    ) -> Result<(), Diagnostic> {
        self.write_together([(path.to_owned(), kind, bytes.into())])
    }

    /// For files that belong together: none is replaced until all are allowed and have found room.
    pub fn write_together(
        &self,
        files: impl IntoIterator<Item = (PathBuf, Kind, Vec<u8>)>,
    ) -> Result<(), Diagnostic> {
        let files = Vec::from_iter(files);
        for (path, kind, bytes) in &files {
            self.check(path, *kind, Some(bytes))?;
        }
        let mut sealed = Vec::new();
        for (path, kind, bytes) in files {
            if kind == Kind::Raw {
                register::add(&path, &bytes)?;
            }
            sealed.push((path, seal::sealed(kind, bytes)));
        }
        write_together(&sealed)
    }

    fn check(&self, path: &Path, kind: Kind, new: Option<&[u8]>) -> Result<(), Diagnostic> {
        if kind == Kind::New && path.symlink_metadata().is_ok() {
            let cause = tr!("this already exists", "ce fichier existe déjà");
            return Err(Diagnostic::in_file("file-exists", path, cause).hint(way_out()));
        }
        // A device or a pipe has nothing to lose.
        if !path.is_file() {
            return Ok(());
        }
        let is_output = |input: &PathBuf| {
            input.is_file() && same_file::is_same_file(input, path).unwrap_or(false)
        };
        if locked(&self.inputs).iter().any(is_output) {
            return Err(in_use(path));
        }
        let mut old = Vec::new();
        std::fs::File::open(path)
            .and_then(|file| file.take(kind.most_bytes()).read_to_end(&mut old))
            .map_err(|cause| Diagnostic::in_file("cannot-read", path, cause))?;
        let is_ours = || match kind {
            Kind::Raw => register::has(path, &old),
            _ => kind.may_replace(path, &old, new),
        };
        if old.is_empty() || new == Some(&old) || is_ours() {
            return Ok(());
        }
        let cause = tr!(
            "this may be your own work, so it is left as it is: dedale only replaces its own \
             unchanged output of the same kind",
            "ce fichier est peut-être votre travail, et reste donc tel quel : dedale ne remplace \
             que ses propres fichiers du même genre, non modifiés"
        );
        Err(Diagnostic::in_file("would-replace-work", path, cause).hint(way_out()))
    }
}

impl Files for Outputs<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.add_input(path);
        self.files.read(path)
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.files.list(folder)
    }

    fn canonical(&self, path: &Path) -> Option<PathBuf> {
        self.files.canonical(path)
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn in_use(path: &Path) -> Diagnostic {
    let cause = tr!(
        "this command already reads or writes this file, and will not overwrite it",
        "cette commande lit ou écrit déjà ce fichier, et ne l'écrasera pas"
    );
    Diagnostic::in_file("would-replace-input", path, cause).hint(tr!(
        "give the output another name",
        "donnez un autre nom au fichier à écrire"
    ))
}

fn way_out() -> Message {
    tr!(
        "write the output elsewhere, or first move or delete this file",
        "écrivez ailleurs, ou déplacez ou supprimez d'abord ce fichier"
    )
}
