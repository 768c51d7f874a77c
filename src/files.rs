//! Reading and writing users' files.

use crate::diagnostic::{Diagnostic, Source};
use atomic_write_file::AtomicWriteFile;
use encoding_rs::{UTF_8, WINDOWS_1252};
use std::collections::BTreeMap;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// Far above any script, picture or disc image: it stops a device or a film from filling memory.
const MAX_FILE_BYTES: u64 = 64 << 20;

/// Where sources and assets come from: the host's folders, or memory.
pub trait Files {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// The paths of what a folder holds, sorted; none if it cannot be read.
    fn list(&self, folder: &Path) -> Vec<PathBuf>;

    fn bytes(&self, path: &Path) -> Result<Vec<u8>, Diagnostic> {
        self.read(path)
            .map_err(|cause| Diagnostic::in_file(path, cause))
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
            let limit = MAX_FILE_BYTES >> 20;
            return Err(io::Error::other(format!(
                "the file is larger than {limit} MB"
            )));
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

/// Reads UTF-8, UTF-16 with its mark, or Windows-1252, with any line end and a final Ctrl-Z.
pub fn decode(path: &Path, bytes: &[u8]) -> Result<Source, Diagnostic> {
    let unmarked = if std::str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        WINDOWS_1252
    };
    let (text, encoding, damaged) = unmarked.decode(bytes);
    let text = text
        .trim_end_matches('\x1a')
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    if text.contains('\0') {
        let hint = "save it as UTF-8";
        return Err(
            Diagnostic::in_file(path, "this is not a text file: it holds zero bytes").hint(hint),
        );
    }
    let source = Source::new(path, text);
    match source
        .text()
        .find(char::REPLACEMENT_CHARACTER)
        .filter(|_| damaged)
    {
        Some(at) => Err(
            Diagnostic::error(format!("this is not valid {}", encoding.name()))
                .at(&source.span(at..at)),
        ),
        None => Ok(source),
    }
}

/// Writes all of the file or none of it.
pub fn write(path: &Path, contents: &[u8]) -> Result<(), Diagnostic> {
    let attempt = || {
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(contents)?;
        file.commit()
    };
    attempt().map_err(|cause| Diagnostic::in_file(path, format!("cannot write: {cause}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_and_line_end_reads_alike() {
        let spellings: [&[u8]; 5] = [
            b"\xc3\xa9\na",
            b"\xef\xbb\xbf\xc3\xa9\r\na",
            b"\xe9\ra\x1a",
            b"\xff\xfe\xe9\0\r\0\n\0a\0",
            b"\xfe\xff\0\xe9\0\n\0a",
        ];
        for bytes in spellings {
            assert_eq!(decode(Path::new("a"), bytes).unwrap().text(), "é\na");
        }
    }

    #[test]
    fn binary_and_damaged_text_are_refused() {
        let refusal = |bytes| decode(Path::new("a"), bytes).unwrap_err().to_string();
        assert!(refusal(b"a\0b\0").contains("not a text file"));
        assert!(refusal(b"\xef\xbb\xbf\nab\xe9").contains("a:2:3"));
    }
}
