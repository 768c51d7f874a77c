//! The place of a page or a file within a site, and how a link spells it.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use std::fmt;
use unicode_normalization::UnicodeNormalization;

/// Every character but those that mean nothing special in a web address.
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');

/// The names that lead from the site's folder to something in it. The default is the folder itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Address(Vec<String>);

impl Address {
    /// Reads the path of a request. Names such as `..` stay as they are, and match no file.
    pub fn from_request(path: &str) -> Self {
        let names = path.split('/').filter(|name| !name.is_empty());
        Self(names.map(decoded).collect())
    }

    pub fn names(&self) -> &[String] {
        &self.0
    }

    pub fn is_root(&self) -> bool {
        self.0.is_empty()
    }

    /// The last name, which is empty for the site's folder.
    pub fn name(&self) -> &str {
        self.0.last().map_or("", String::as_str)
    }

    pub fn join(&self, name: impl Into<String>) -> Self {
        let mut names = self.0.clone();
        names.push(name.into());
        Self(names)
    }

    /// The folder that holds this. The site's folder is its own.
    pub fn folder(&self) -> Self {
        Self(self.0[..self.0.len().saturating_sub(1)].to_vec())
    }

    /// This address, then each folder above it, up to the site's.
    pub fn ancestors(&self) -> impl DoubleEndedIterator<Item = Self> {
        (0..=self.0.len())
            .rev()
            .map(|end| Self(self.0[..end].to_vec()))
    }

    /// The address of a file beside this one, whose name is this one's followed by `suffix`.
    pub fn with_suffix(&self, suffix: &str) -> Self {
        self.folder().join(format!("{}{suffix}", self.name()))
    }

    /// The link to this address from anywhere on the server.
    pub fn link_from_root(&self) -> String {
        format!(
            "/{}",
            Vec::from_iter(self.0.iter().map(|name| encoded(name))).join("/")
        )
    }

    /// The link to this address from a page in `folder`.
    pub fn link_from(&self, folder: &Self) -> String {
        let pairs = self.0.iter().zip(&folder.0);
        let shared = pairs.take_while(|(one, other)| one == other).count();
        let up = folder.0[shared..].iter().map(|_| "..".to_owned());
        let down = self.0[shared..].iter().map(|name| encoded(name));
        let link = Vec::from_iter(up.chain(down)).join("/");
        if link.is_empty() { ".".into() } else { link }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.join("/"))
    }
}

pub fn encoded(name: &str) -> String {
    utf8_percent_encode(name, RESERVED).to_string()
}

/// Undoes a web address's escapes, and composes its accents as those of files' names are.
pub fn decoded(name: &str) -> String {
    percent_decode_str(name).decode_utf8_lossy().nfc().collect()
}

/// A key that sorts names as people do: whatever their case and accents, and with 9 before 10.
pub fn sort_key(name: &str) -> String {
    let letters = Vec::from_iter(crate::text::folded_letters(name).chars());
    let runs = letters.chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit());
    let padded = runs.map(|run| match run[0].is_ascii_digit() {
        true => format!("{:0>20}", String::from_iter(run)),
        false => String::from_iter(run),
    });
    padded.collect()
}
