//! File formats. Nothing here opens a file: bytes come in, and bytes go out.

pub mod amsdos;
pub mod font;
pub mod music;
pub mod picture;
pub mod sna;
pub mod text;
pub mod zip;
pub mod zx0;

pub mod dsk;

use crate::diagnostic::tr;
use std::fmt;

/// Why some bytes are not what they should be. The caller adds the file's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FormatError {
    cause: String,
    offset: Option<usize>,
}

impl FormatError {
    pub fn new(cause: impl Into<String>) -> Self {
        Self {
            cause: cause.into(),
            offset: None,
        }
    }

    pub fn at(offset: usize, cause: impl Into<String>) -> Self {
        Self {
            cause: cause.into(),
            offset: Some(offset),
        }
    }
}

impl fmt::Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.offset {
            Some(offset) => f.write_str(&tr!(
                "at byte {offset}: {}",
                "à l'octet {offset} : {}",
                self.cause
            )),
            None => f.write_str(&self.cause),
        }
    }
}

impl std::error::Error for FormatError {}
