//! Parses and prints the name of a file on a disc: a user number, up to eight characters, and an
//! extension of up to three.

use std::fmt;
use std::str::FromStr;

pub(super) const LAST_USER: u8 = 15;
const STEM: usize = 8;
const EXTENSION: usize = 3;

/// A name is written `NAME.EXT`, or `3:NAME.EXT` for a user other than 0. Some real discs have
/// names that AMSDOS would refuse. Their unusual bytes are escaped, as in `%1B`, so that the name
/// is safe to print, is valid on the host, and parses back to the same bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FileName {
    pub(super) user: u8,
    /// The stem and the extension, each padded with spaces.
    pub(super) bytes: [u8; STEM + EXTENSION],
}

fn is_plain(byte: u8) -> bool {
    byte.is_ascii_uppercase() || byte.is_ascii_digit() || b"!#$&'+-@^_`{}~".contains(&byte)
}

impl FileName {
    /// The program that `RUN"DISC` starts.
    pub const DISC: Self = Self {
        user: 0,
        bytes: *b"DISC    BIN",
    };

    /// Reads a name from the first twelve bytes of a directory slot. The top bit of each character
    /// is an attribute, and is dropped.
    pub(super) fn of_entry(entry: &[u8]) -> Self {
        Self {
            user: entry[0],
            bytes: std::array::from_fn(|at| entry[1 + at] & 0x7F),
        }
    }

    pub(super) fn write(&self, to: &mut [u8]) {
        to[0] = self.user;
        to[1..=self.bytes.len()].copy_from_slice(&self.bytes);
    }

    /// The name without its user number.
    pub fn bare(&self) -> String {
        let spell = |part: &[u8], least: usize| -> String {
            let length = part
                .iter()
                .rposition(|&it| it != b' ')
                .map_or(least, |at| at + 1);
            let spell = |&byte: &u8| match is_plain(byte) {
                true => char::from(byte).to_string(),
                false => format!("%{byte:02X}"),
            };
            part[..length].iter().map(spell).collect()
        };
        let (stem, extension) = self.bytes.split_at(STEM);
        match spell(extension, 0) {
            extension if extension.is_empty() => spell(stem, 1),
            extension => format!("{}.{extension}", spell(stem, 1)),
        }
    }
}

impl fmt::Display for FileName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.user {
            0 => f.pad(&self.bare()),
            user => f.pad(&format!("{user}:{}", self.bare())),
        }
    }
}

impl FromStr for FileName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let fault = |why: &str| {
            let text = text.escape_debug();
            format!("`{text}` cannot name a file on a disc: {why}")
        };
        let (user, name) = text.split_once(':').unwrap_or(("0", text));
        let user = user.parse().ok().filter(|&user| user <= LAST_USER);
        let user = user.ok_or_else(|| fault("before a colon comes a user number, 0 to 15"))?;
        let (stem, extension) = name.split_once('.').unwrap_or((name, ""));
        let stem = unescape(stem).map_err(|why| fault(&why))?;
        let extension = unescape(extension).map_err(|why| fault(&why))?;
        if !(1..=STEM).contains(&stem.len()) || extension.len() > EXTENSION {
            return Err(fault("it takes 1 to 8 characters, then a dot and up to 3"));
        }
        let mut bytes = [b' '; STEM + EXTENSION];
        bytes[..stem.len()].copy_from_slice(&stem);
        bytes[STEM..][..extension.len()].copy_from_slice(&extension);
        Ok(Self { user, bytes })
    }
}

fn unescape(mut part: &str) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    while let Some(first) = part.chars().next() {
        let digits = part.strip_prefix('%').and_then(|rest| rest.get(..2));
        let escaped = digits.and_then(|digits| u8::from_str_radix(digits, 16).ok());
        let (byte, length) = match (escaped, u8::try_from(first.to_ascii_uppercase())) {
            (Some(byte @ ..0x80), _) => (byte, 3),
            (_, Ok(byte)) if is_plain(byte) => (byte, 1),
            _ => return Err(format!("AMSDOS has no `{}`", first.escape_debug())),
        };
        bytes.push(byte);
        part = &part[length..];
    }
    Ok(bytes)
}
