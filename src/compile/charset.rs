//! The codes of a game's characters: ASCII, then only the other characters that it prints.

use crate::media::font;
use std::collections::BTreeSet;

pub(super) const NEW_LINE: u8 = b'\n';
pub(super) const FIRST_GLYPH: u8 = b' ';
/// A space that word wrap does not break at.
pub(super) const GLUE: u8 = 0x7F;
pub(super) const FIRST_EXTRA: u8 = 0x80;

#[derive(Clone, Debug)]
pub struct Charset {
    /// The characters beyond ASCII, sorted.
    extras: Vec<char>,
}

impl Charset {
    pub(super) fn new(characters: impl IntoIterator<Item = char>) -> Self {
        let is_extra = |&character: &char| !character.is_ascii() && character != '\u{a0}';
        let extras: BTreeSet<_> = characters.into_iter().filter(is_extra).collect();
        let printable = extras
            .into_iter()
            .filter(|&character| font::glyph(character).is_some());
        Self {
            extras: printable.take(usize::from(u8::MAX - FIRST_EXTRA)).collect(),
        }
    }

    /// The charset that has these [`Self::extras`].
    pub(super) fn with_extras(extras: Vec<char>) -> Self {
        Self { extras }
    }

    /// The characters beyond ASCII, in the order of their codes.
    pub(super) fn extras(&self) -> &[char] {
        &self.extras
    }

    /// The first code that is no character.
    pub(super) fn end(&self) -> u8 {
        FIRST_EXTRA + self.extras.len() as u8
    }

    pub(super) fn code(&self, character: char) -> u8 {
        match character {
            '\n' | ' '..='~' => character as u8,
            '\u{a0}' => GLUE,
            _ => self
                .extras
                .binary_search(&character)
                .map_or(b'?', |rank| FIRST_EXTRA + rank as u8),
        }
    }

    pub fn character(&self, code: u8) -> Option<char> {
        match code {
            NEW_LINE | FIRST_GLYPH..GLUE => Some(char::from(code)),
            GLUE => Some(' '),
            _ => self
                .extras
                .get(usize::from(code.checked_sub(FIRST_EXTRA)?))
                .copied(),
        }
    }

    /// Each character with its picture in our font, in the order of their codes.
    pub fn glyphs(&self) -> impl Iterator<Item = (char, [u8; 8])> + '_ {
        let characters = (FIRST_GLYPH..self.end()).filter_map(|code| self.character(code));
        characters.map(|character| (character, font::glyph(character).unwrap_or_default()))
    }
}
