//! The folder of a static build. Its manifest lists the files that dedale wrote there, with their
//! checksums, and no other file is ever replaced or deleted.

use super::address::Address;
use super::listing::MANIFEST;
use crate::diagnostic::{Diagnostic, Diagnostics, Message, tr};
use crate::files::{self, Files, HostFiles, create_folder};
use axum::body::Bytes;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, BufRead, BufReader};
use std::path::{Component, Path, PathBuf};

/// Each file is written under this name and then renamed, so that none is ever half written.
const DRAFT: &str = ".dedale-site.draft";

pub enum OutputFile {
    Copy(PathBuf),
    Made(Bytes),
}

#[derive(Default, Serialize, Deserialize)]
struct Manifest {
    /// The checksums by path. While a build is under way, a file may have its old one or its new one.
    files: BTreeMap<String, BTreeSet<u32>>,
}

pub struct OutputFolder<'a> {
    path: &'a Path,
    manifest: Manifest,
}

impl<'a> OutputFolder<'a> {
    pub fn open(path: &'a Path) -> Result<Self, Diagnostic> {
        let file = path.join(MANIFEST);
        let mut manifest = Manifest::default();
        if file.exists() {
            manifest = serde_json::from_slice(&HostFiles.bytes(&file)?).map_err(|cause| {
                let hint = tr!(
                    "delete the folder, or build into a new one",
                    "supprimez ce dossier, ou choisissez-en un nouveau"
                );
                Diagnostic::in_file("cannot-read", &file, cause).hint(hint)
            })?;
        }
        let is_a_name = |part: Component| matches!(part, Component::Normal(_));
        manifest
            .files
            .retain(|name, _| Path::new(name).components().all(is_a_name));
        Ok(Self { path, manifest })
    }

    /// Whether the earlier build has a file that is not among these, and whose path starts with none of `prefixes`.
    pub fn has_other_than(
        &self,
        files: &BTreeMap<Address, OutputFile>,
        prefixes: &[String],
    ) -> bool {
        let names = BTreeSet::from_iter(files.keys().map(Address::to_string));
        self.manifest
            .files
            .keys()
            .any(|name| !names.contains(name) && !prefixes.iter().any(|it| name.starts_with(it)))
    }

    /// Deletes what is no longer wanted, and writes what has changed. A file in the way is reported
    /// and left alone, and the others are still renewed. Returns how many files were deleted.
    pub fn renew(
        mut self,
        files: &BTreeMap<Address, OutputFile>,
        faults: &mut Diagnostics,
    ) -> usize {
        let mut wanted = BTreeMap::new();
        for (address, file) in files {
            let checksum = match file {
                OutputFile::Made(bytes) => Ok(crc32fast::hash(bytes)),
                OutputFile::Copy(path) => {
                    checksum(path).map_err(|cause| Diagnostic::in_file("cannot-read", path, cause))
                }
            };
            match checksum {
                Ok(checksum) => _ = wanted.insert(address.to_string(), (file, checksum)),
                Err(fault) => faults.push(fault),
            }
        }
        let stale = Vec::from_iter(
            self.manifest
                .files
                .keys()
                .filter(|name| !wanted.contains_key(*name))
                .cloned(),
        );
        let removed = stale
            .iter()
            .filter(|name| {
                self.remove(name)
                    .map_err(|fault| faults.push(fault))
                    .is_ok()
            })
            .count();

        // The manifest is saved first, so that a build which is cut short leaves no file unlisted.
        wanted.retain(|name, (_, checksum)| {
            self.claim(name, *checksum)
                .map_err(|fault| faults.push(fault))
                == Ok(true)
        });
        let written = create_folder(self.path)
            .and_then(|()| self.save())
            .and_then(|()| {
                for (name, (file, checksum)) in wanted {
                    self.write(&name, file, checksum)?;
                }
                self.save()
            });
        faults.extend(written.err());
        removed
    }

    /// The checksum of what is at `name`, if anything is. A link is never written or deleted through.
    fn current(&self, name: &str) -> Result<Option<u32>, Diagnostic> {
        let path = self.path.join(name);
        if path
            .ancestors()
            .take(name.split('/').count())
            .any(Path::is_symlink)
        {
            return Err(in_the_way(
                &path,
                tr!(
                    "this is, or is behind, a symbolic link",
                    "ceci est un lien symbolique, ou se trouve derrière un lien"
                ),
            ));
        }
        match checksum(&path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
            found => found
                .map(Some)
                .map_err(|cause| Diagnostic::in_file("cannot-read", &path, cause)),
        }
    }

    fn is_ours(&self, name: &str, checksum: u32) -> bool {
        self.manifest
            .files
            .get(name)
            .is_some_and(|it| it.contains(&checksum))
    }

    fn remove(&mut self, name: &str) -> Result<(), Diagnostic> {
        let path = self.path.join(name);
        if let Some(checksum) = self.current(name)? {
            if !self.is_ours(name, checksum) {
                return Err(in_the_way(
                    &path,
                    tr!(
                        "this is no longer public, but it has changed since dedale wrote it",
                        "ce fichier n'est plus public, mais il a changé depuis que dedale l'a écrit"
                    ),
                ));
            }
            std::fs::remove_file(&path)
                .map_err(|cause| Diagnostic::in_file("cannot-write", &path, cause))?;
        }
        self.manifest.files.remove(name);
        // This fails, as it should, for a folder that still holds something.
        for folder in path.ancestors().take(name.split('/').count()).skip(1) {
            let _ = std::fs::remove_dir(folder);
        }
        Ok(())
    }

    /// Lists a file that is about to be written, unless one of the user's is in its place. Returns
    /// false if theirs has the very bytes that are wanted, and so stays theirs.
    fn claim(&mut self, name: &str, checksum: u32) -> Result<bool, Diagnostic> {
        match self.current(name)? {
            Some(old) if old == checksum && !self.manifest.files.contains_key(name) => {
                return Ok(false);
            }
            Some(old) if old != checksum && !self.is_ours(name, old) => {
                let cause = tr!(
                    "dedale did not write this, or it has changed since",
                    "dedale n'a pas écrit ce fichier, ou il a changé depuis"
                );
                return Err(in_the_way(&self.path.join(name), cause));
            }
            _ => {}
        }
        self.manifest
            .files
            .entry(name.into())
            .or_default()
            .insert(checksum);
        Ok(true)
    }

    fn write(&mut self, name: &str, file: &OutputFile, checksum: u32) -> Result<(), Diagnostic> {
        let (path, draft) = (self.path.join(name), self.path.join(DRAFT));
        if self.current(name)? != Some(checksum) {
            create_folder(files::folder_of(&path))?;
            let written = std::fs::File::create(&draft).and_then(|mut draft| match file {
                OutputFile::Made(bytes) => io::copy(&mut &bytes[..], &mut draft),
                OutputFile::Copy(source) => io::copy(&mut std::fs::File::open(source)?, &mut draft),
            });
            let renamed = written.and_then(|_| std::fs::rename(&draft, &path));
            renamed.map_err(|cause| Diagnostic::in_file("cannot-write", &path, cause))?;
        }
        self.manifest.files.insert(name.into(), [checksum].into());
        Ok(())
    }

    fn save(&self) -> Result<(), Diagnostic> {
        let json =
            serde_json::to_vec(&self.manifest).expect("names and numbers can be written as JSON");
        files::update(&self.path.join(MANIFEST), |_| Ok(Some(json)))
    }
}

fn checksum(path: &Path) -> io::Result<u32> {
    let (mut file, mut hasher) = (
        BufReader::new(std::fs::File::open(path)?),
        crc32fast::Hasher::new(),
    );
    loop {
        let bytes = file.fill_buf()?;
        let length = bytes.len();
        if length == 0 {
            return Ok(hasher.finalize());
        }
        hasher.update(bytes);
        file.consume(length);
    }
}

fn in_the_way(path: &Path, cause: Message) -> Diagnostic {
    let hint = tr!(
        "it is left as it is: move it or delete it, and build again",
        "il reste tel quel : déplacez-le ou supprimez-le, puis recommencez"
    );
    Diagnostic::in_file("would-replace-work", path, cause).hint(hint)
}
