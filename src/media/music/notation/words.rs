//! Cuts the notation's text into statements, and reads the numbers in their words.

use super::Result;
use crate::diagnostic::{Diagnostic, Source, Span, tr};
use std::ops::RangeInclusive;

pub const KEYWORDS: [&str; 3] = ["tempo", "meter", "loop"];

/// A keyword or a word that ends in a colon, and the words up to the next.
/// A blank line is a statement whose head is empty.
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

/// A blank line gives one empty word; a comment gives none.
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

pub fn fault(span: &Span, cause: impl Into<String>) -> Diagnostic {
    Diagnostic::error(cause).at(span)
}

/// What is left to read of one word.
pub struct Letters<'a> {
    word: &'a Span,
    rest: &'a str,
}

impl<'a> Letters<'a> {
    pub fn of(word: &'a Span) -> Self {
        let rest = word.text();
        Self { word, rest }
    }

    /// Steps over `text` if it comes next, in either case.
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

    /// `what` names it in the error, with its article.
    pub fn number(&mut self, what: &str, range: RangeInclusive<i32>) -> Result<i32> {
        let sign = usize::from(self.at_sign());
        let digits = self.rest.bytes().skip(sign).take_while(u8::is_ascii_digit);
        let (text, rest) = self.rest.split_at(sign + digits.count());
        self.rest = rest;
        (text.parse().ok().filter(|number| range.contains(number))).ok_or_else(|| {
            let (low, high) = range.into_inner();
            self.fault(tr!(
                "{what} is a number from {low} to {high}",
                "{what} est un nombre de {low} à {high}"
            ))
        })
    }

    /// In lower case.
    pub fn name(&mut self) -> Result<String> {
        let rest = (self.rest).trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        let name = &self.rest[..self.rest.len() - rest.len()];
        self.rest = rest;
        if name.is_empty() {
            return Err(self.fault(tr!(
                "a name is missing: use letters, digits and `_`",
                "il manque un nom : employez des lettres, des chiffres et `_`"
            )));
        }
        Ok(name.to_lowercase())
    }

    /// Reads the end of the word, where `*3` may ask for it three times.
    pub fn times(&mut self) -> Result<usize> {
        let times = match self.skip("*") {
            true => self.number(&tr!("a repeat", "une répétition"), 1..=255)?,
            false => 1,
        };
        self.end()?;
        Ok(times as usize)
    }

    pub fn end(&self) -> Result<()> {
        if self.rest.is_empty() {
            return Ok(());
        }
        let length = self.word.text().len();
        let rest = self.word.slice(length - self.rest.len()..length);
        Err(fault(
            &rest,
            tr!("this has no meaning here", "ceci n'a pas de sens ici"),
        ))
    }

    pub fn fault(&self, cause: impl Into<String>) -> Diagnostic {
        fault(self.word, cause)
    }
}
