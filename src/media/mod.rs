//! Reads and writes file formats. Nothing here opens a file: the functions take and return bytes.

pub mod amsdos;
pub mod dsk;
pub mod font;
pub mod music;
pub mod picture;
pub mod sna;
pub mod text;
pub mod zip;
pub mod zx0;

use crate::diagnostic::tr;
use std::fmt;

/// Why a file's bytes are not valid in their format. The caller adds the file's name.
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
