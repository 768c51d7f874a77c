//! Reads the words of one line of a replay, from left to right.

use super::syntax::Placed;
use crate::diagnostic::{Diagnostic, Span};
use crate::files::{Files, folder_of, locate};
use crate::text::{closing_quote, escape_meaning, unquoted};
use std::ops::RangeInclusive;
use std::path::PathBuf;

pub struct Words<'a> {
    files: &'a dyn Files,
    line: Span,
    /// How many bytes of the line have been read.
    at: usize,
}

impl<'a> Words<'a> {
    pub fn new(line: Span, files: &'a dyn Files) -> Self {
        Self { files, line, at: 0 }
    }

    /// Skips spaces, and returns the rest of the line.
    fn rest(&mut self) -> &str {
        let text = self.line.text();
        self.at = text.len() - text[self.at..].trim_start().len();
        &text[self.at..]
    }

    fn take(&mut self, length: usize) -> Span {
        self.at += length;
        self.line.slice(self.at - length..self.at)
    }

    fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> Span {
        let rest = self.rest();
        let length = rest.find(|next| !belongs(next)).unwrap_or(rest.len());
        self.take(length)
    }

    /// Calls `read`, and returns its result with the span of the words that it consumed.
    pub fn placed<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, Diagnostic>,
    ) -> Result<Placed<T>, Diagnostic> {
        self.rest();
        let start = self.at;
        let value = read(self)?;
        let length = self.line.text()[start..self.at].trim_end().len();
        let span = self.line.slice(start..start + length);
        Ok(Placed { value, span })
    }

    /// Whether only a comment, or nothing, is left.
    pub fn is_done(&mut self) -> bool {
        matches!(self.rest().chars().next(), None | Some('#'))
    }

    pub fn finish(&mut self) -> Result<(), Diagnostic> {
        if self.is_done() {
            return Ok(());
        }
        let extra = self.free_text();
        Err(
            Diagnostic::error("unexpected-text", "the line should end before this")
                .at(&extra)
                .hint("a replay has one step a line, and a comment starts with `#`"),
        )
    }

    /// Makes the error that says `what` was expected at the next word.
    pub fn missing(&mut self, what: &str) -> Diagnostic {
        let found = self.take_while(|next| !next.is_whitespace());
        Diagnostic::error("expected-value", format!("expected {what}")).at(&found)
    }

    pub fn starts_with(&mut self, test: impl Fn(char) -> bool) -> bool {
        self.rest().starts_with(test)
    }

    pub fn eat_sign(&mut self, sign: char) -> bool {
        let found = self.starts_with(|next| next == sign);
        if found {
            self.take(sign.len_utf8());
        }
        found
    }

    pub fn sign(&mut self, sign: char) -> Result<(), Diagnostic> {
        match self.eat_sign(sign) {
            true => Ok(()),
            false => Err(self.missing(&format!("`{sign}`"))),
        }
    }

    /// Takes these signs, such as `<=`, if they come next.
    pub fn eat_signs(&mut self, signs: &str) -> bool {
        let found = self.rest().starts_with(signs);
        if found {
            self.take(signs.len());
        }
        found
    }

    /// Takes the next word if it is `keyword`, in any case, and stands alone.
    pub fn eat(&mut self, keyword: &str) -> bool {
        let next = self.rest().split_whitespace().next().unwrap_or_default();
        let found = next.eq_ignore_ascii_case(keyword);
        if found {
            self.take(keyword.len());
        }
        found
    }

    pub fn name(&mut self, what: &str) -> Result<Span, Diagnostic> {
        let name = self.take_while(|next| next.is_alphanumeric() || "_.".contains(next));
        match name.text() {
            "" => Err(self.missing(what)),
            _ => Ok(name),
        }
    }

    /// Reads a word that is one of `choices`, in any case, and returns its meaning.
    pub fn choice<T: Clone>(&mut self, what: &str, choices: &[(&str, T)]) -> Result<T, Diagnostic> {
        let spellings = || choices.iter().map(|(spelling, _)| *spelling);
        let list = || {
            format!(
                "write one of: {}",
                spellings().collect::<Vec<_>>().join(", ")
            )
        };
        let word = self.name(what).map_err(|fault| fault.hint(list()))?;
        let chosen = choices
            .iter()
            .find(|(spelling, _)| spelling.eq_ignore_ascii_case(word.text()));
        chosen.map(|(_, meaning)| meaning.clone()).ok_or_else(|| {
            Diagnostic::error("expected-value", format!("`{}` is not {what}", word.text()))
                .at(&word)
                .hint(list())
                .suggest(word.text(), spellings())
        })
    }

    /// Reads a whole number, spelt as in scripts.
    pub fn number<T>(&mut self, what: &str, range: RangeInclusive<T>) -> Result<T, Diagnostic>
    where
        T: Copy + Into<i64> + TryFrom<i64>,
    {
        let Some((value, length)) = leading_number(self.rest()) else {
            return Err(self.missing(what));
        };
        let spelling = self.take(length);
        let (least, most) = ((*range.start()).into(), (*range.end()).into());
        let allowed = T::try_from(value)
            .ok()
            .filter(|_| (least..=most).contains(&value));
        allowed.ok_or_else(|| {
            Diagnostic::error(
                "out-of-range",
                format!("{what} goes from {least} to {most}"),
            )
            .at(&spelling)
        })
    }

    /// Reads a number or a name, which is quoted or ends the line. Only the game can tell which it
    /// is.
    pub fn number_or_name(&mut self, what: &str) -> Result<String, Diagnostic> {
        if self.starts_with(|first| first == '"') {
            self.quoted()
        } else if let Some((_, length)) = leading_number(self.rest())
            && matches!(
                self.rest()[length..].trim_start().chars().next(),
                None | Some('#')
            )
        {
            // A number may start with `#`, or be followed at once by a comment.
            Ok(self.take(length).text().to_owned())
        } else if self.is_done() {
            Err(self.missing(&format!("{what}'s number or name")))
        } else {
            Ok(self.free_text().text().to_owned())
        }
    }

    /// Reads a number or a name that more words follow. A name with a space in it must be quoted.
    pub fn number_or_word(&mut self, what: &str) -> Result<String, Diagnostic> {
        match leading_number(self.rest()) {
            _ if self.starts_with(|first| first == '"') => self.quoted(),
            Some((_, length)) => Ok(self.take(length).text().to_owned()),
            None => Ok(self
                .name(&format!("{what}'s number or name"))?
                .text()
                .to_owned()),
        }
    }

    /// Reads a decimal number, which may have a fraction.
    pub fn decimal(&mut self, what: &str) -> Result<f64, Diagnostic> {
        let spelling = self.take_while(|next| next.is_ascii_digit() || ".,".contains(next));
        spelling.text().parse().map_err(|_| {
            self.at -= spelling.text().len();
            self.missing(what)
        })
    }

    /// The opening and closing quotation marks, if a quotation comes next.
    fn quotes(&mut self) -> Option<(char, char)> {
        let opening = self.rest().chars().next()?;
        Some((opening, closing_quote(opening)?))
    }

    pub fn starts_quotation(&mut self) -> bool {
        self.quotes().is_some()
    }

    /// Reads a text between double quotes, and replaces its escapes.
    pub fn quoted(&mut self) -> Result<String, Diagnostic> {
        let Some((opening, closing)) = self.quotes() else {
            return Err(self.missing("a text between double quotes"));
        };
        self.take(opening.len_utf8());
        let start = self.at;
        let mut text = String::new();
        let line = self.line.clone();
        let mut characters = line.text()[start..].char_indices();
        while let Some((offset, character)) = characters.next() {
            match character {
                _ if character == closing => {
                    self.at = start + offset + closing.len_utf8();
                    // French quotes come with spaces, which are not part of the text.
                    return Ok(if closing == '»' {
                        text.trim().into()
                    } else {
                        text
                    });
                }
                '\\' => {
                    let meaning = match characters.next() {
                        Some((_, '"')) => Some('"'),
                        next => next.and_then(|(_, letter)| escape_meaning(letter)),
                    };
                    text.push(meaning.ok_or_else(|| {
                        Diagnostic::error("unknown-escape", "this escape is not known")
                            .at(&line.slice(start + offset..start + characters.offset()))
                            .hint(r#"write \n for Return, \" for a quote and \\ for a backslash"#)
                    })?);
                }
                other => text.push(other),
            }
        }
        Err(
            Diagnostic::error("unclosed-quote", "this text has no closing quote")
                .at(&line.slice(start - opening.len_utf8()..line.text().len())),
        )
    }

    /// Reads the rest of the line, up to a `#` that follows a space.
    pub fn free_text(&mut self) -> Span {
        let rest = self.rest();
        let comment = rest
            .match_indices('#')
            .map(|(at, _)| &rest[..at])
            .find(|before| before.is_empty() || before.ends_with(char::is_whitespace));
        let length = comment.unwrap_or(rest).trim_end().len();
        self.take(length)
    }

    /// Reads a file's name, quoted or not, and locates the file from the replay's folder.
    pub fn path(&mut self) -> Result<PathBuf, Diagnostic> {
        let quoted_length = self.quotes().and_then(|(opening, closing)| {
            let inside = self.rest()[opening.len_utf8()..].find(closing)?;
            Some(opening.len_utf8() + inside + closing.len_utf8())
        });
        let written = match quoted_length {
            Some(length) => self.take(length),
            None => self.free_text(),
        };
        match unquoted(written.text()) {
            "" => Err(self.missing("a file's name")),
            name => Ok(locate(self.files, folder_of(self.line.path()), name)),
        }
    }
}

/// The whole number that a text starts with, and the length of its spelling.
/// A number that overflows is clamped.
fn leading_number(text: &str) -> Option<(i64, usize)> {
    let mut ends = text.char_indices().skip(1);
    let end = ends.find(|&(_, next)| !next.is_alphanumeric() && !"&$%.".contains(next));
    let length = end.map_or(text.len(), |(at, _)| at);
    let value = crate::text::parse_number(&text[..length].replacen('$', "&", 1))?;
    Some((value, length))
}
