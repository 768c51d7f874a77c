//! Extracts files from the zip archives in which disc images are often distributed.

use super::FormatError;
use ::zip::ZipArchive;
use std::io::{Cursor, Read};

/// The limit on the total extracted size, which is far more than the discs of any program need.
const MAX_BYTES: u64 = 64 << 20;
const MAX_ENTRIES: usize = 10_000;
/// The signature of an entry in an archive's central directory.
const ENTRY_SIGNATURE: &[u8] = b"PK\x01\x02";

/// Returns the name and contents of each file that has the given extension, sorted by name.
pub fn extract(archive: &[u8], extension: &str) -> Result<Vec<(String, Vec<u8>)>, FormatError> {
    // Opening an archive reads its whole directory, so the entries are counted first.
    if archive
        .windows(ENTRY_SIGNATURE.len())
        .filter(|&run| run == ENTRY_SIGNATURE)
        .nth(MAX_ENTRIES)
        .is_some()
    {
        return Err(FormatError::new(format!(
            "an archive has at most {MAX_ENTRIES} files"
        )));
    }
    let mut archive = ZipArchive::new(Cursor::new(archive))
        .map_err(|_| FormatError::new("this is not a whole zip archive"))?;
    // macOS stores each file's attributes in a companion file with the same extension.
    let is_wanted = |name: &String| {
        name.to_lowercase().ends_with(&format!(".{extension}"))
            && !name.starts_with("__MACOSX/")
            && !name.starts_with("._")
            && !name.contains("/._")
    };
    let names = archive.file_names().flatten().map(String::from);
    let mut names: Vec<_> = names.filter(is_wanted).collect();
    names.sort_by_key(|name| name.to_lowercase());

    let (mut files, mut bytes_left) = (Vec::new(), MAX_BYTES);
    for name in names {
        let error = |cause: String| FormatError::new(format!("{name:?} in the archive {cause}"));
        let file = archive.by_name(&name);
        let file = file.map_err(|cause| error(format!("cannot be read: {cause}")))?;
        let mut contents = Vec::new();
        let size = file.take(bytes_left + 1).read_to_end(&mut contents);
        let size = size.map_err(|_| error("is damaged".into()))?;
        bytes_left = (bytes_left.checked_sub(size as u64)).ok_or_else(|| {
            error(format!(
                "is too large: at most {} MB are unpacked",
                MAX_BYTES >> 20
            ))
        })?;
        files.push((name, contents));
    }
    Ok(files)
}
