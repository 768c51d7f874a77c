//! A YAML scalar as a string that can be sliced, where each slice knows its place in the source.

use crate::diagnostic::Span;
use crate::text::folded;
use std::fmt;
use std::ops::Range;
use std::rc::Rc;

#[derive(Clone)]
pub struct Scalar {
    /// The whole value, with its escapes and folded lines resolved.
    value: Rc<str>,
    /// The whole value as written, without its quotes.
    written: Span,
    part: Range<usize>,
}

impl Scalar {
    pub fn new(value: &str, written: Span) -> Self {
        Self {
            value: value.into(),
            written,
            part: 0..value.len(),
        }
    }

    pub fn text(&self) -> &str {
        &self.value[self.part.clone()]
    }

    /// The normalised form by which names are compared.
    pub fn key(&self) -> String {
        name_key(self.text())
    }

    /// The text with spaces for its underscores, as a name is shown and typed.
    pub fn spaced(&self) -> String {
        self.text().replace('_', " ")
    }

    /// The span of the whole value that this is a slice of. Unlike [`Self::span`], it needs no
    /// search.
    pub fn whole_span(&self) -> &Span {
        &self.written
    }

    /// The span of this slice in the source.
    pub fn span(&self) -> Span {
        let written = self.written.text();
        if written == &*self.value {
            return self.written.slice(self.part.clone());
        }
        // Escapes and indentation only add to what is written, so match the characters in order.
        let (mut start, mut end) = (None, 0);
        let seen = self.value[..self.part.end].char_indices();
        for (at, character) in seen.filter(|(_, it)| !it.is_whitespace()) {
            let Some(skipped) = written[end..].find(character) else {
                return self.written.clone();
            };
            if at >= self.part.start {
                start.get_or_insert(end + skipped);
            }
            end += skipped + character.len_utf8();
        }
        self.written.slice(start.unwrap_or(end)..end)
    }

    /// Narrows the scalar to `inner`, which must be a slice of [`Self::text`].
    pub fn part(&self, inner: &str) -> Self {
        let start = inner.as_ptr().addr() - self.value.as_ptr().addr();
        Self {
            part: start..start + inner.len(),
            ..self.clone()
        }
    }

    pub fn trim(&self) -> Self {
        self.part(self.text().trim())
    }

    /// Splits at the first separator, and trims both sides.
    pub fn split_once(&self, separator: &str) -> Option<(Self, Self)> {
        let (before, after) = self.text().split_once(separator)?;
        Some((self.part(before.trim()), self.part(after.trim())))
    }

    /// Splits at every separator, and trims each part.
    pub fn split(&self, separator: &str) -> Vec<Self> {
        let parts = self.text().split(separator);
        parts.map(|part| self.part(part.trim())).collect()
    }

    pub fn strip_prefix(&self, prefix: &str) -> Option<Self> {
        Some(self.part(self.text().strip_prefix(prefix)?))
    }

    /// The name between two marks: `name` for the text `v_name_v` and the mark `v`.
    pub fn marked(&self, mark: char) -> Option<Self> {
        let name = self.text().strip_prefix(mark)?.strip_prefix('_')?;
        let name = name.strip_suffix(mark)?.strip_suffix('_')?;
        is_word(name).then(|| self.part(name))
    }

    /// The whole number that YAML 1.2's core schema reads here: `-7`, `0x10`, `0o17`, `2.0` or `1e3`.
    /// One too large for an `i64` gives the nearest that fits.
    pub fn whole_number(&self) -> Option<i64> {
        let text = self.text();
        let (digits, radix) = match text.split_at_checked(2) {
            Some(("0x", digits)) => (digits, 16),
            Some(("0o", digits)) => (digits, 8),
            // Rust parses the same floats as YAML, and also `inf` and `nan`, which the test of the
            // fraction rejects.
            _ => {
                return (text.parse::<f64>().ok())
                    .and_then(|it| (it.fract() == 0.0).then_some(it as i64));
            }
        };
        let is_number = !digits.is_empty() && digits.chars().all(|it| it.is_digit(radix));
        is_number.then(|| i64::from_str_radix(digits, radix).unwrap_or(i64::MAX))
    }

    /// The result of [`Self::whole_number`], if `T` can hold it.
    pub fn number<T: TryFrom<i64>>(&self) -> Option<T> {
        self.whole_number()?.try_into().ok()
    }

    /// The name in `v_name_v` or `t_name_t`.
    pub fn variable(&self) -> Option<Self> {
        self.marked('v').or_else(|| self.marked('t'))
    }

    /// Whether it is one of these words, whatever its case and accents.
    pub fn is(&self, words: &[&str]) -> bool {
        let key = self.key();
        words.iter().any(|word| name_key(word) == key)
    }
}

impl fmt::Display for Scalar {
    /// Writes the start of the first line, short enough to quote in a message.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const LONGEST: usize = 60;
        let line = self.text().lines().next().unwrap_or_default();
        let shown: String = line.chars().take(LONGEST).collect();
        let is_cut = shown.len() < self.text().trim_end().len();
        write!(f, "{shown}{}", if is_cut { "…" } else { "" })
    }
}

/// Normalises a name for comparison: case and accents are ignored, and `_` stands for a space.
pub fn name_key(name: &str) -> String {
    folded(&name.replace('_', " "))
}

pub fn is_word_character(character: char) -> bool {
    character.is_alphanumeric()
        || character == '_'
        || unicode_normalization::char::is_combining_mark(character)
}

/// Whether it could be a variable's name.
pub fn is_word(text: &str) -> bool {
    !text.is_empty() && text.chars().all(is_word_character)
}
