//! Reads and writes the 128-byte header that precedes a binary or a BASIC file, and removes a
//! file's padding.

use super::FileName;
use super::volume::{BLOCK, RECORD};
use crate::media::FormatError;

pub const HEADER_SIZE: usize = 128;

// The offsets of the header's fields.
const KIND: usize = 18;
const LOAD: usize = 21;
const LENGTH: usize = 24;
const ENTRY: usize = 26;
const LONG_LENGTH: usize = 64;
const CHECKSUM: usize = 67;

const BINARY: u8 = 2;
/// The bytes that padding is made of: the zeros that tools write, Ctrl-Z, and the byte that fills a
/// freshly formatted disc.
const FILLERS: [u8; 3] = [0, 0x1A, 0xE5];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    /// Bit 0 marks a protected file, and bits 1 to 3 give the type.
    pub kind: u8,
    pub load: u16,
    pub entry: u16,
    /// The length of the file, not counting the header.
    pub length: usize,
}

fn checksum(header: &[u8]) -> u16 {
    header[..CHECKSUM].iter().map(|&byte| u16::from(byte)).sum()
}

impl Header {
    /// Reads the header, if the file has one. A header has no signature and is recognised by its
    /// checksum. A block of zeros has a valid checksum too, so it is excluded.
    pub fn read(file: &[u8]) -> Option<Self> {
        let header = file.get(..HEADER_SIZE)?;
        let word = |at: usize| u16::from_le_bytes([header[at], header[at + 1]]);
        let sum = checksum(header);
        // Some tools fill in only the short length.
        let length =
            match usize::from(word(LONG_LENGTH)) | usize::from(header[LONG_LENGTH + 2]) << 16 {
                0 => word(LENGTH).into(),
                length => length,
            };
        (sum != 0 && sum == word(CHECKSUM)).then_some(Self {
            kind: header[KIND],
            load: word(LOAD),
            entry: word(ENTRY),
            length,
        })
    }

    pub fn is_binary(&self) -> bool {
        self.kind & 0x0F == BINARY
    }

    pub fn kind_name(&self) -> &'static str {
        match self.kind & 0x0F {
            0 => "BASIC",
            1 => "protected BASIC",
            BINARY => "binary",
            3 => "protected binary",
            _ => "other",
        }
    }

    /// The offsets of the fields, for Z80 source.
    pub const SYMBOLS: [(&str, usize); 7] = [
        ("HEADER_SIZE", HEADER_SIZE),
        ("HEADER_KIND", KIND),
        ("HEADER_LOAD", LOAD),
        ("HEADER_LENGTH", LENGTH),
        ("HEADER_ENTRY", ENTRY),
        ("HEADER_LONG_LENGTH", LONG_LENGTH),
        ("HEADER_CHECKSUM", CHECKSUM),
    ];
}

/// Returns what follows the header, up to the length that it states. A file with no header is
/// returned whole.
pub fn strip_header(file: &[u8]) -> &[u8] {
    Header::read(file).map_or(file, |header| {
        let body = &file[HEADER_SIZE..];
        &body[..header.length.min(body.len())]
    })
}

/// Whether the file's size is a multiple of the 128-byte record, as it is when a tool copies it
/// from a disc without knowing its exact length.
pub fn may_be_padded(file: &[u8]) -> bool {
    file.len().is_multiple_of(RECORD)
}

/// The file's possible contents without padding, from the shortest to the whole file. Padding is a
/// final run of filler bytes, shorter than a block.
pub fn unpadded(file: &[u8]) -> impl Iterator<Item = &[u8]> {
    let fillers = file.iter().rev().take_while(|byte| FILLERS.contains(byte));
    let most = if may_be_padded(file) {
        fillers.take(BLOCK - 1).count()
    } else {
        0
    };
    (0..=most)
        .rev()
        .map(|padding| &file[..file.len() - padding])
}

/// Makes a binary file: a header, followed by `bytes`.
pub fn binary(
    name: &FileName,
    load: u16,
    entry: u16,
    bytes: &[u8],
) -> Result<Vec<u8>, FormatError> {
    let length = u16::try_from(bytes.len()).ok();
    let Some(length) = length.filter(|_| usize::from(load) + bytes.len() <= 0x1_0000) else {
        let size = bytes.len();
        return Err(FormatError::new(format!(
            "{size} bytes are too many for a binary file that loads at &{load:04X}"
        )));
    };
    let mut file = vec![0; HEADER_SIZE];
    name.write(&mut file);
    file[KIND] = BINARY;
    for (at, word) in [
        (LOAD, load),
        (LENGTH, length),
        (ENTRY, entry),
        (LONG_LENGTH, length),
    ] {
        file[at..at + 2].copy_from_slice(&word.to_le_bytes());
    }
    let sum = checksum(&file);
    file[CHECKSUM..CHECKSUM + 2].copy_from_slice(&sum.to_le_bytes());
    file.extend(bytes);
    Ok(file)
}
