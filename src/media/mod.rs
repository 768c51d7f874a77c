//! Reads and writes file formats. Nothing here opens a file: the functions take and return bytes.

pub mod amsdos;
pub mod dsk;
pub mod font;
pub mod music;
pub mod picture;
pub mod sna;
pub mod text;
#[cfg(not(target_family = "wasm"))]
pub mod zip;
/// Built for the browser, the `zip` crate would bring `wasm-bindgen` and its imports into the web player.
#[cfg(target_family = "wasm")]
pub mod zip {
    use super::FormatError;

    pub fn extract(_: &[u8], _: &str) -> Result<Vec<(String, Vec<u8>)>, FormatError> {
        Err(FormatError::new("a build for the browser reads no archive"))
    }
}
pub mod zx0;

use crate::diagnostic::{Language, Localize, Message, tr};

/// Why a file's bytes are not valid in their format. The caller adds the file's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FormatError(pub Message);

impl FormatError {
    pub fn new(cause: impl Into<Message>) -> Self {
        Self(cause.into())
    }

    pub fn at(offset: usize, cause: impl Into<Message>) -> Self {
        let cause = cause.into();
        Self(tr!("at byte {offset}: {cause}", "à l'octet {offset} : {cause}"; cause))
    }

    pub fn english(&self) -> String {
        self.0.english().to_owned()
    }
}

impl Localize for FormatError {
    type Text = str;

    fn localize(&self, language: Language) -> &str {
        self.0.localize(language)
    }
}
