//! Reads and writes the files of AMSDOS, the CPC's disc system: their headers, and the CP/M 2.2
//! file system that holds them.

mod directory;
mod header;
mod name;
mod start;
#[cfg(test)]
mod tests;
mod volume;

pub use directory::{Attributes, Entry, free_bytes, get, list, put, remove};
pub use header::{HEADER_SIZE, Header, binary, may_be_padded, strip_header, unpadded};
pub use name::FileName;
pub use start::start_command;
pub use volume::{BLOCK, DIRECTORY_BLOCKS, Format};

use super::FormatError;
use super::dsk::Disc;

/// A data disc on which `RUN"DISC` starts this program.
pub fn bootable(load: u16, entry: u16, program: &[u8]) -> Result<Disc, FormatError> {
    let mut disc = Disc::data_format();
    let file = binary(&FileName::DISC, load, entry, program)?;
    put(&mut disc, &FileName::DISC, &file, Attributes::default())?;
    Ok(disc)
}
