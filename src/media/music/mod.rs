//! Compiles songs of every supported format to STarKos's `SK10`, which the Z80 player plays.
//!
//! `sks` and `notation` read a source into a `Score`, and `write` encodes that as `SK10`.
//! `validate` checks every `SK10` song, whether ours or the author's, because the player itself
//! checks nothing.

mod notation;
mod score;
mod sk10;
mod sks;
mod validate;
mod write;

pub use sk10::player_symbols;

use crate::diagnostic::{Diagnostic, tr};
use crate::media::{FormatError, amsdos, text};
use std::path::Path;

/// A compiled song, checked along every path that the player can take through it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Song {
    /// The song as compiled for address 0.
    bytes: Vec<u8>,
    /// The offsets of the words that hold addresses.
    pointers: Vec<usize>,
}

impl Song {
    /// Reads a song, whose format is recognised from its contents. Extra bytes after a STarKos song
    /// are ignored.
    pub fn read(bytes: &[u8], path: &Path) -> Result<Self, Diagnostic> {
        let in_this_file = |error: FormatError| Diagnostic::in_file("invalid-song", path, error);
        if let Some(start) = start_of(bytes, sk10::MAGIC) {
            return validate::song(bytes, start).map_err(in_this_file);
        }
        if let Some(start) = start_of(bytes, sks::MAGIC) {
            let score = sks::score(bytes, start).map_err(in_this_file)?;
            return write::song(&score).map_err(in_this_file);
        }
        let source = text::decode(path, bytes).map_err(|error| {
            if !amsdos::strip_header(bytes).contains(&0) {
                return error;
            }
            Diagnostic::in_file(
                "invalid-song",
                path,
                tr!("this is not a song", "ceci n'est pas un morceau"),
            )
            .hint(tr!(
                "a song is a STarKos source (.SKS), a compiled one, which starts with `SK10`, \
                 or text in the .mus notation",
                "un morceau est un source STarKos (.SKS), un morceau compilé, qui commence par \
                 `SK10`, ou un texte en notation .mus"
            ))
        })?;
        notation::song(&source)
    }

    /// The song's size in bytes.
    #[allow(clippy::len_without_is_empty, reason = "no song is empty")]
    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    /// The song as compiled for `address`, which the player needs to be 256 or more.
    pub fn relocated(&self, address: u16) -> Vec<u8> {
        let mut bytes = self.bytes.clone();
        for &at in &self.pointers {
            let pointer = u16::from_le_bytes([bytes[at], bytes[at + 1]]).wrapping_add(address);
            bytes[at..at + 2].copy_from_slice(&pointer.to_le_bytes());
        }
        bytes
    }
}

/// The offset of `magic`, if it is at the start of the file or just after an AMSDOS header.
fn start_of(bytes: &[u8], magic: &[u8]) -> Option<usize> {
    [0, amsdos::HEADER_SIZE].into_iter().find(|&start| {
        bytes
            .get(start..)
            .is_some_and(|rest| rest.starts_with(magic))
    })
}
