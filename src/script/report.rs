//! Collects the diagnostics of a script. It drops duplicates, and follow-on errors on a line that
//! is already known to be broken.

use crate::diagnostic::{Diagnostic, Diagnostics, Message, Severity, Span, tr};
use crate::game::Phrase;
use crate::media::font;
use std::collections::HashSet;
use std::path::PathBuf;

pub struct Report {
    strict: bool,
    diagnostics: Diagnostics,
    said: HashSet<(Option<(PathBuf, usize)>, Message)>,
    muted_lines: HashSet<(PathBuf, usize)>,
}

impl Report {
    pub fn new(strict: bool) -> Self {
        Self {
            strict,
            diagnostics: Diagnostics::default(),
            said: HashSet::new(),
            muted_lines: HashSet::new(),
        }
    }

    pub fn push(&mut self, diagnostic: Diagnostic) {
        if self.diagnostics.is_full(diagnostic.severity) {
            return;
        }
        let related = diagnostic.related.iter().map(|(span, _)| span);
        let muted = (diagnostic.span.iter().chain(related))
            .any(|span| self.muted_lines.contains(&line_of(span)));
        let place = diagnostic.span.as_ref();
        let place = place.map(|span| (span.path().to_owned(), span.range().start));
        if !muted && self.said.insert((place, diagnostic.message.clone())) {
            self.diagnostics.push(diagnostic);
        }
    }

    /// Reports a diagnostic and returns `None`, for the caller to return in place of its value.
    pub fn fail<T>(&mut self, diagnostic: Diagnostic) -> Option<T> {
        self.push(diagnostic);
        None
    }

    /// Reports an error that makes the rest of its line unreliable, and mutes later diagnostics on
    /// that line.
    pub fn push_last_of_line(&mut self, diagnostic: Diagnostic) {
        let line = diagnostic.span.as_ref().map(line_of);
        self.push(diagnostic);
        self.muted_lines.extend(line);
    }

    /// Reports an error if `--strict` is set, and otherwise does nothing.
    pub fn if_strict(&mut self, span: &Span, message: impl Into<Message>) {
        if self.strict {
            let hint = tr!(
                "this is accepted without `--strict`",
                "ceci est accepté sans `--strict`"
            );
            self.push(Diagnostic::error("not-strict", message).at(span).hint(hint));
        }
    }

    /// Notes that the script uses an extension to V0.2, which is an error under `--strict`.
    pub fn extension(&mut self, span: &Span, what: &Message) {
        self.if_strict(
            span,
            tr!(
                "{what} is not part of V0.2",
                "{what} ne fait pas partie de la V0.2"; what
            ),
        );
    }

    /// Converts `text`, written at `span`, to what the CPC will print, and reports the characters
    /// that it cannot.
    pub fn printable(&mut self, text: &str, span: &Span) -> String {
        let (printed, missing) = font::printable(text);
        if !missing.is_empty() {
            let mut characters = span.text().char_indices();
            let first = characters.find(|(_, character)| missing.contains(character));
            let place = first.map(|(at, character)| span.slice(at..at + character.len_utf8()));
            let name = |&character: &char| {
                format!(
                    "`{}` (U+{:04X})",
                    character.escape_debug(),
                    u32::from(character)
                )
            };
            let names: Vec<_> = missing.iter().map(name).collect();
            let message = tr!(
                "{} cannot be printed, and will show as `?`",
                "le CPC ne sait pas afficher {}, et mettra `?` à la place",
                names.join(", ")
            );
            self.push(
                Diagnostic::warning("unprintable-character", message)
                    .at(place.as_ref().unwrap_or(span)),
            );
        }
        printed
    }

    pub fn wording(&mut self, span: &Span) -> Phrase {
        Phrase {
            text: self.printable(span.text(), span),
            span: span.clone(),
        }
    }

    /// Whether the limit on errors has been reached, so that looking for more is pointless.
    pub fn is_full(&self) -> bool {
        self.diagnostics.is_full(Severity::Error)
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.has_errors()
    }

    pub fn finish(mut self) -> Diagnostics {
        self.diagnostics.sort();
        self.diagnostics
    }
}

/// Identifies a line as the parser sees it. An editor may show several of those as one.
fn line_of(span: &Span) -> (PathBuf, usize) {
    (span.path().to_owned(), span.whole_lines().range().start)
}
