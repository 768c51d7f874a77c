//! Reading the zip archives that disc images are passed around in: stored or deflated, and small.

use super::FormatError;
use std::io::Read;

const END_OF_DIRECTORY: &[u8] = b"PK\x05\x06";
const DIRECTORY_ENTRY: &[u8] = b"PK\x01\x02";
const DIRECTORY_ENTRY_SIZE: usize = 46;
const FILE_HEADER_SIZE: usize = 30;
const IS_ENCRYPTED: usize = 1;
const STORED: usize = 0;
const DEFLATED: usize = 8;
/// For all that is unpacked: far more than the discs of any program.
const MOST_BYTES: usize = 64 << 20;

/// The names and contents of the files that have an extension, by name.
pub fn extract(archive: &[u8], extension: &str) -> Result<Vec<(String, Vec<u8>)>, FormatError> {
    let entries = directory(archive);
    let entries = entries.ok_or_else(|| FormatError::new("this is not a whole zip archive"))?;
    let (mut files, mut room) = (Vec::new(), MOST_BYTES);
    for (name, entry) in entries {
        let is_wanted = name.to_lowercase().ends_with(&format!(".{extension}"));
        // macOS adds a twin of each file, for its attributes.
        if is_wanted && !name.starts_with("__MACOSX/") {
            let contents = unpack(archive, entry, room)
                .map_err(|cause| FormatError::new(format!("{name:?} in the archive {cause}")))?;
            room -= contents.len();
            files.push((name, contents));
        }
    }
    files.sort_by_key(|(name, _)| name.to_lowercase());
    Ok(files)
}

/// A little-endian number.
fn field(bytes: &[u8], offset: usize, size: usize) -> Option<usize> {
    let digits = bytes.get(offset..)?.get(..size)?.iter().rev();
    Some(digits.fold(0, |number, &byte| number << 8 | usize::from(byte)))
}

fn directory(archive: &[u8]) -> Option<Vec<(String, &[u8])>> {
    let end = archive.windows(4).rposition(|it| it == END_OF_DIRECTORY)?;
    let mut rest = archive.get(field(archive, end + 16, 4)?..)?;
    let entry = |_| {
        let entry = rest.split_off(..DIRECTORY_ENTRY_SIZE)?;
        let name = rest.split_off(..field(entry, 28, 2)?)?;
        rest.split_off(..field(entry, 30, 2)? + field(entry, 32, 2)?)?;
        let name = String::from_utf8_lossy(name).into_owned();
        entry.starts_with(DIRECTORY_ENTRY).then_some((name, entry))
    };
    (0..field(archive, end + 10, 2)?).map(entry).collect()
}

fn unpack(archive: &[u8], entry: &[u8], room: usize) -> Result<Vec<u8>, &'static str> {
    const DAMAGED: &str = "is damaged";
    let [flags, method, checksum, packed_size, size, start] =
        [(8, 2), (10, 2), (16, 4), (20, 4), (24, 4), (42, 4)]
            .map(|(offset, size)| field(entry, offset, size).unwrap_or_default());
    let packed = archive.get(start..).and_then(|file| {
        let names = field(file, 26, 2)? + field(file, 28, 2)?;
        file.get(FILE_HEADER_SIZE + names..)?.get(..packed_size)
    });
    let (packed, mut contents) = (packed.ok_or(DAMAGED)?, Vec::new());
    match method {
        _ if flags & IS_ENCRYPTED != 0 => return Err("is encrypted"),
        _ if size > room => return Err("is too large"),
        STORED => contents.extend(packed),
        DEFLATED => {
            let mut stream = flate2::read::DeflateDecoder::new(packed).take(size as u64);
            stream.read_to_end(&mut contents).map_err(|_| DAMAGED)?;
        }
        _ => return Err("is packed by another method than deflate"),
    }
    let is_whole = contents.len() == size && crc32fast::hash(&contents) as usize == checksum;
    is_whole.then_some(contents).ok_or(DAMAGED)
}
