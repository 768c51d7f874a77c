//! Reading the zip archives that disc images are passed around in.

use super::FormatError;
use ::zip::ZipArchive;
use std::io::{Cursor, Read};

/// For all that is unpacked: far more than the discs of any program.
const MOST_BYTES: u64 = 64 << 20;
const MOST_ENTRIES: usize = 10_000;
const ENTRY_MARK: &[u8] = b"PK\x01\x02";

/// The names and contents of the files that have an extension, by name.
pub fn extract(archive: &[u8], extension: &str) -> Result<Vec<(String, Vec<u8>)>, FormatError> {
    // Opening an archive reads its whole directory, so the entries are counted first.
    if archive
        .windows(ENTRY_MARK.len())
        .filter(|&run| run == ENTRY_MARK)
        .nth(MOST_ENTRIES)
        .is_some()
    {
        return Err(FormatError::new(format!(
            "an archive has at most {MOST_ENTRIES} files"
        )));
    }
    let mut archive = ZipArchive::new(Cursor::new(archive))
        .map_err(|_| FormatError::new("this is not a whole zip archive"))?;
    // macOS adds a twin of each file, for its attributes.
    let is_wanted = |name: &String| {
        name.to_lowercase().ends_with(&format!(".{extension}"))
            && !name.starts_with("__MACOSX/")
            && !name.starts_with("._")
            && !name.contains("/._")
    };
    let names = archive.file_names().flatten().map(String::from);
    let mut names: Vec<_> = names.filter(is_wanted).collect();
    names.sort_by_key(|name| name.to_lowercase());

    let (mut files, mut room) = (Vec::new(), MOST_BYTES);
    for name in names {
        let fault = |cause: String| FormatError::new(format!("{name:?} in the archive {cause}"));
        let file = archive.by_name(&name);
        let file = file.map_err(|cause| fault(format!("cannot be read: {cause}")))?;
        let mut contents = Vec::new();
        let size = file.take(room + 1).read_to_end(&mut contents);
        let size = size.map_err(|_| fault("is damaged".into()))?;
        room = (room.checked_sub(size as u64)).ok_or_else(|| {
            fault(format!(
                "is too large: at most {} MB are unpacked",
                MOST_BYTES >> 20
            ))
        })?;
        files.push((name, contents));
    }
    Ok(files)
}
