//! The 128 bytes in front of a binary or BASIC file.

use super::FileName;
use super::volume::{BLOCK, RECORD};
use crate::media::FormatError;

pub const HEADER_SIZE: usize = 128;

// Offsets.
const KIND: usize = 18;
const LOAD: usize = 21;
const LENGTH: usize = 24;
const ENTRY: usize = 26;
const LONG_LENGTH: usize = 64;
const CHECKSUM: usize = 67;

const BINARY: u8 = 2;
/// What tools pad with, what ends a text, and what a formatted disc holds.
const FILLERS: [u8; 3] = [0, 0x1A, 0xE5];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    /// Bit 0 marks a protected file, and bits 1 to 3 give the type.
    pub kind: u8,
    pub load: u16,
    pub entry: u16,
    /// Of what follows the header.
    pub length: usize,
}

fn checksum(header: &[u8]) -> u16 {
    header[..CHECKSUM].iter().map(|&byte| u16::from(byte)).sum()
}

impl Header {
    /// There is no signature but the checksum. Zeros would pass that, so they are no header.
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

/// What follows the header, up to its stated length. A file with no header is left whole.
pub fn strip_header(file: &[u8]) -> &[u8] {
    Header::read(file).map_or(file, |header| {
        let body = &file[HEADER_SIZE..];
        &body[..header.length.min(body.len())]
    })
}

/// Whether the file is of whole records, as it is when a tool copies it from a disc without its length.
pub fn may_be_padded(file: &[u8]) -> bool {
    file.len().is_multiple_of(RECORD)
}

/// Each start of the file that leaves out only filler of less than a block, from the shortest.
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

/// A binary file: a header, then `bytes`.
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
