//! Splits the notation's text into statements and words, and provides a cursor to read within a
//! word.

use super::Result;
use crate::diagnostic::{Diagnostic, Message, Source, Span, tr};
use std::ops::RangeInclusive;

pub const KEYWORDS: [&str; 3] = ["tempo", "meter", "loop"];

/// A head, which is a keyword or a word that ends in a colon, and the words up to the next head. A
/// blank line is a statement whose head is empty.
pub struct Statement {
    pub head: Span,
    pub words: Vec<Span>,
}

pub fn statements(source: &Source) -> Vec<Statement> {
    let mut statements: Vec<Statement> = Vec::new();
    for word in source.lines().flat_map(words) {
        let text = word.text().to_lowercase();
        let is_head = text.is_empty() || text.ends_with(':') || KEYWORDS.contains(&&*text);
        match statements.last_mut() {
            Some(last) if !is_head && !last.head.text().is_empty() => last.words.push(word),
            _ => statements.push(Statement {
                head: word,
                words: Vec::new(),
            }),
        }
    }
    statements
}

/// Splits a line into words. A blank line gives one empty word, but a line with only a comment
/// gives none.
fn words(line: Span) -> Vec<Span> {
    if line.text().trim().is_empty() {
        return vec![line.slice(0..0)];
    }
    let code = line.text().split(';').next().unwrap_or_default();
    let mut words = Vec::new();
    let mut start = 0;
    let mut cut = |end: usize, resume: usize| {
        if start < end {
            words.push(line.slice(start..end));
        }
        start = resume;
    };
    for (at, character) in code.char_indices() {
        let after = at + character.len_utf8();
        match character {
            '(' | '|' => {
                cut(at, at);
                cut(after, after);
            }
            ')' => cut(at, at),
            ':' => cut(after, after),
            _ if character.is_whitespace() => cut(at, after),
            _ => {}
        }
    }
    cut(code.len(), code.len());
    words
}

pub fn error_at(span: &Span, cause: impl Into<Message>) -> Diagnostic {
    Diagnostic::error("invalid-notation", cause).at(span)
}

/// A cursor over the characters of one word.
pub struct Cursor<'a> {
    word: &'a Span,
    rest: &'a str,
}

impl<'a> Cursor<'a> {
    pub fn of(word: &'a Span) -> Self {
        let rest = word.text();
        Self { word, rest }
    }

    /// Consumes `text` if it comes next, ignoring case, and returns whether it did.
    pub fn skip(&mut self, text: &str) -> bool {
        let next = self.rest.get(..text.len());
        let found = next.is_some_and(|next| next.eq_ignore_ascii_case(text));
        if found {
            self.rest = &self.rest[text.len()..];
        }
        found
    }

    pub fn rest(&self) -> &str {
        self.rest
    }

    pub fn at_number(&self) -> bool {
        let digits = self.rest.strip_prefix(['+', '-']).unwrap_or(self.rest);
        digits.starts_with(|character: char| character.is_ascii_digit())
    }

    pub fn at_sign(&self) -> bool {
        self.rest.starts_with(['+', '-'])
    }

    /// Reads a number in `range`. `what` names it in the error message, as in "a volume".
    pub fn number(&mut self, what: &Message, range: RangeInclusive<i32>) -> Result<i32> {
        let sign = usize::from(self.at_sign());
        let digits = self.rest.bytes().skip(sign).take_while(u8::is_ascii_digit);
        let (text, rest) = self.rest.split_at(sign + digits.count());
        self.rest = rest;
        (text.parse().ok().filter(|number| range.contains(number))).ok_or_else(|| {
            let (low, high) = range.into_inner();
            self.error(tr!(
                "{what} is a number from {low} to {high}",
                "{what} est un nombre de {low} à {high}"; what
            ))
        })
    }

    /// Reads a name, and returns it in lower case.
    pub fn name(&mut self) -> Result<String> {
        let rest = (self.rest).trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        let name = &self.rest[..self.rest.len() - rest.len()];
        self.rest = rest;
        if name.is_empty() {
            return Err(self.error(tr!(
                "a name is missing: use letters, digits and `_`",
                "il manque un nom : employez des lettres, des chiffres et `_`"
            )));
        }
        Ok(name.to_lowercase())
    }

    /// Reads an optional repeat count such as `*3`, which must end the word. The default is 1.
    pub fn repeat_count(&mut self) -> Result<usize> {
        let repeat_count = match self.skip("*") {
            true => self.number(&tr!("a repeat", "une répétition"), 1..=255)?,
            false => 1,
        };
        self.end()?;
        Ok(repeat_count as usize)
    }

    /// Fails if any of the word is left.
    pub fn end(&self) -> Result<()> {
        if self.rest.is_empty() {
            return Ok(());
        }
        let length = self.word.text().len();
        let rest = self.word.slice(length - self.rest.len()..length);
        Err(error_at(
            &rest,
            tr!("this has no meaning here", "ceci n'a pas de sens ici"),
        ))
    }

    pub fn error(&self, cause: impl Into<Message>) -> Diagnostic {
        error_at(self.word, cause)
    }
}
