//! Errors and warnings about a user's input, held as data. `render` turns them into text.

mod language;
mod message;
mod render;
mod source;

pub use language::Language;
pub(crate) use message::tr;
pub use message::{Localize, Message};
pub use source::{Position, Source, Span};

use std::cmp::Ordering;
use std::path::Path;

/// The most errors that are kept, and also the most warnings. A file with more is probably not in
/// the expected format at all.
const MAX_PER_SEVERITY: usize = 500;
/// Longer words get no suggestion, since the edit distance takes quadratic time.
const MAX_MISSPELLING_BYTES: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Warning,
    Error,
}

#[derive(Clone, Debug)]
pub struct Diagnostic {
    /// Names the kind of fault, such as `unknown-room`. It is the same in both languages and stays
    /// when the message is reworded, so tools may rely on it.
    pub code: &'static str,
    pub severity: Severity,
    pub message: Message,
    pub span: Option<Span>,
    /// Other places that explain this one, such as a first declaration.
    pub related: Vec<(Span, Message)>,
    /// What to do about it.
    pub hint: Option<Message>,
    /// The correction that the hint proposes, for an editor to apply.
    pub suggestion: Option<Box<Suggestion>>,
}

/// A text within a diagnostic's span, and what was probably meant in its place.
#[derive(Clone, Debug)]
pub struct Suggestion {
    pub written: String,
    pub meant: String,
}

impl Diagnostic {
    pub fn error(code: &'static str, message: impl Into<Message>) -> Self {
        Self {
            code,
            severity: Severity::Error,
            message: message.into(),
            span: None,
            related: Vec::new(),
            hint: None,
            suggestion: None,
        }
    }

    pub fn warning(code: &'static str, message: impl Into<Message>) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::error(code, message)
        }
    }

    /// An error about a file as a whole, or about one that has no lines.
    pub fn in_file(code: &'static str, path: &Path, cause: impl Localize) -> Self {
        Self::error(
            code,
            tr!("{}: {cause}", "{} : {cause}", path.display(); cause),
        )
    }

    pub fn at(mut self, span: &Span) -> Self {
        self.span = Some(span.clone());
        self
    }

    pub fn related(mut self, span: &Span, note: impl Into<Message>) -> Self {
        self.related.push((span.clone(), note.into()));
        self
    }

    pub fn hint(mut self, hint: impl Into<Message>) -> Self {
        (self.hint, self.suggestion) = (Some(hint.into()), None);
        self
    }

    /// Adds a hint that `meant` should replace `written`.
    pub fn did_you_mean(self, written: &str, meant: &str) -> Self {
        let hint = tr!("did you mean `{meant}`?", "vouliez-vous dire `{meant}` ?");
        let (written, meant) = (written.to_owned(), meant.to_owned());
        Self {
            suggestion: Some(Box::new(Suggestion { written, meant })),
            ..self.hint(hint)
        }
    }

    /// Adds a "did you mean" hint, if one of the candidates is near enough to the misspelt word.
    pub fn suggest<'a>(self, word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        match nearest(word, candidates) {
            Some(candidate) => self.did_you_mean(word, candidate),
            None => self,
        }
    }
}

/// The candidate nearest to a misspelt word, if one is near enough.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > MAX_MISSPELLING_BYTES {
        return None;
    }
    let word = word.to_uppercase();
    let tolerance = word.chars().count().div_ceil(3);
    let distance = |candidate: &str| strsim::osa_distance(&word, &candidate.to_uppercase());
    let nearest = candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(word.len()) <= 2 * tolerance)
        .map(|candidate| (distance(candidate), candidate))
        .filter(|(distance, _)| *distance <= tolerance)
        .min();
    nearest.map(|(_, candidate)| candidate)
}

/// The errors and warnings of one run, in the order in which they were found.
#[derive(Clone, Debug, Default)]
pub struct Diagnostics {
    list: Vec<Diagnostic>,
    /// The number of diagnostics of each severity.
    counts: [usize; 2],
}

impl Diagnostics {
    pub fn push(&mut self, diagnostic: Diagnostic) {
        let severity = diagnostic.severity;
        match self.counts[severity as usize].cmp(&MAX_PER_SEVERITY) {
            Ordering::Less => self.list.push(diagnostic),
            Ordering::Equal => self.list.push(Diagnostic {
                severity,
                ..Diagnostic::error(
                    "too-many-diagnostics",
                    tr!(
                        "there are more than {MAX_PER_SEVERITY} of these: the others are not shown",
                        "il y en a plus de {MAX_PER_SEVERITY} : les autres ne sont pas affichés"
                    ),
                )
            }),
            Ordering::Greater => return,
        }
        self.counts[severity as usize] += 1;
    }

    /// Whether further diagnostics of this severity would be dropped.
    pub fn is_full(&self, severity: Severity) -> bool {
        self.counts[severity as usize] > MAX_PER_SEVERITY
    }

    pub fn has_errors(&self) -> bool {
        self.counts[Severity::Error as usize] > 0
    }

    /// Sorts by file, then by position in the file. Diagnostics without a span come last.
    pub fn sort(&mut self) {
        self.list.sort_by_cached_key(|diagnostic| {
            let place = diagnostic.span.as_ref();
            (
                place.is_none(),
                place.map(|span| (span.path().to_owned(), span.range().start)),
            )
        });
    }
}

impl std::ops::Deref for Diagnostics {
    type Target = [Diagnostic];

    fn deref(&self) -> &[Diagnostic] {
        &self.list
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        let mut all = Self::default();
        all.push(diagnostic);
        all
    }
}

impl Extend<Diagnostic> for Diagnostics {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, diagnostics: I) {
        diagnostics
            .into_iter()
            .for_each(|diagnostic| self.push(diagnostic));
    }
}

impl IntoIterator for Diagnostics {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.list.into_iter()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggests_only_near_words() {
        let hint = |word| {
            Diagnostic::error("example", "")
                .suggest(word, ["SALLE", "OBJET"])
                .hint
        };
        assert_eq!(hint("sale").unwrap().english(), "did you mean `SALLE`?");
        assert_eq!(hint("MUSIQUE"), None);
    }

    #[test]
    fn renders_the_line_with_a_caret_and_no_control_codes() {
        let source = Source::new("a.avg", "one\né two\x1b[2J\n");
        let text = Diagnostic::error("example", "bad \x1b[0m")
            .at(&source.span(7..10))
            .to_string();
        assert!(text.contains("a.avg:2:3"), "{text}");
        assert!(text.contains("|   ^^^"), "{text}");
        assert!(!text.contains('\x1b'), "{text}");
    }
}
