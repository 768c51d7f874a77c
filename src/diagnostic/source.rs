//! Source files, and spans of text in them.
//!
//! Parsers read a normalised text, whose line ends and accents may differ from the file's. A source
//! remembers the edits that produced it, so a span's range and text are those that the parser saw,
//! while its line and column are those of the file in the author's editor.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The text of a file, whose lines end in `\n`. Clones share the text.
#[derive(Clone)]
pub struct Source(Arc<Contents>);

struct Contents {
    path: PathBuf,
    text: String,
    line_starts: Vec<usize>,
    /// The source that this one was made from, and the edits that made it, in order.
    edited_from: Option<(Source, Vec<Edit>)>,
}

/// A range of bytes in an earlier text, and the range that replaced it.
struct Edit {
    old: Range<u32>,
    new: Range<u32>,
}

impl Source {
    pub fn new(path: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        Self::with_history(path.into(), text.into(), None)
    }

    fn with_history(path: PathBuf, text: String, edited_from: Option<(Source, Vec<Edit>)>) -> Self {
        let after_breaks = text.match_indices('\n').map(|(at, _)| at + 1);
        let line_starts = std::iter::once(0).chain(after_breaks).collect();
        Self(Arc::new(Contents {
            path,
            text,
            line_starts,
            edited_from,
        }))
    }

    /// Replaces ranges of the text, which must be in order and must not overlap. Spans of the
    /// result still give their positions in the original file.
    pub fn edited(
        &self,
        replacements: impl IntoIterator<Item = (Range<usize>, impl AsRef<str>)>,
    ) -> Self {
        let (mut text, mut edits, mut copied) = (String::new(), Vec::new(), 0);
        for (old, replacement) in replacements {
            if self.text()[old.clone()] == *replacement.as_ref() {
                continue;
            }
            text += &self.text()[copied..old.start];
            let start = text.len();
            text += replacement.as_ref();
            copied = old.end;
            edits.push(Edit {
                old: old.start as u32..old.end as u32,
                new: start as u32..text.len() as u32,
            });
        }
        if edits.is_empty() {
            return self.clone();
        }
        text += &self.text()[copied..];
        Self::with_history(self.path().into(), text, Some((self.clone(), edits)))
    }

    /// Edits the text into `text`, which must have the same number of characters.
    pub fn with_characters_replaced(&self, text: &str) -> Self {
        let pairs = self.text().char_indices().zip(text.chars());
        let changed = pairs.filter(|((_, old), new)| old != new);
        self.edited(changed.map(|((at, old), new)| (at..at + old.len_utf8(), String::from(new))))
    }

    pub fn path(&self) -> &Path {
        &self.0.path
    }

    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// The text as it was before any edit.
    pub fn original_text(&self) -> &str {
        (self.0.edited_from.as_ref()).map_or(self.text(), |(source, _)| source.original_text())
    }

    /// The span of a range of bytes in [`Self::text`].
    pub fn span(&self, range: Range<usize>) -> Span {
        Span {
            source: self.clone(),
            start: range.start as u32,
            end: range.end as u32,
        }
    }

    /// Each line of [`Self::text`], without its line break.
    pub fn lines(&self) -> impl Iterator<Item = Span> + '_ {
        let lines = self
            .0
            .line_starts
            .iter()
            .zip(self.text().split_terminator('\n'));
        lines.map(|(&start, line)| self.span(start..start + line.len()))
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.path().fmt(f)
    }
}

/// A position in a file as an editor shows it. Only LF, CRLF and CR end a line there, as in the
/// Language Server Protocol, and a byte-order mark at the start takes no column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// The line, counted from 1.
    pub line: usize,
    /// The column in characters, counted from 1.
    pub column: usize,
    /// The column in UTF-16 code units, counted from 1.
    pub utf16_column: usize,
}

/// A range of text in a source. It displays as `file:line:column`.
#[derive(Clone)]
pub struct Span {
    source: Source,
    start: u32,
    end: u32,
}

impl Span {
    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn path(&self) -> &Path {
        self.source.path()
    }

    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn text(&self) -> &str {
        &self.source.text()[self.range()]
    }

    /// Whether both spans are the same range of the same file.
    pub fn is_at(&self, other: &Span) -> bool {
        self.range() == other.range() && self.path() == other.path()
    }

    /// A part of this span, given as a range of bytes in [`Self::text`].
    pub fn slice(&self, range: Range<usize>) -> Span {
        let start = self.start as usize;
        self.source.span(start + range.start..start + range.end)
    }

    /// The line of the file on which the span starts, counted from 1.
    pub fn line(&self) -> usize {
        self.unedited().line_in_text()
    }

    /// The column of the file at which the span starts, in characters and counted from 1.
    pub fn column(&self) -> usize {
        self.start_position().column
    }

    /// How many characters the span covers in the file.
    pub fn length(&self) -> usize {
        self.unedited().text().chars().count()
    }

    pub fn start_position(&self) -> Position {
        let span = self.unedited();
        let before = &span.source.text()[span.line_start()..span.start as usize];
        Position {
            line: span.line_in_text(),
            column: before.chars().count() + 1,
            utf16_column: before.encode_utf16().count() + 1,
        }
    }

    /// The position just after the span's last character.
    pub fn end_position(&self) -> Position {
        let mut span = self.unedited();
        span.start = span.end;
        span.start_position()
    }

    /// The same text in the file as it was before any edit. Characters that were deleted next to
    /// the span are left out of it.
    pub(super) fn unedited(&self) -> Span {
        let Some((source, edits)) = &self.source.0.edited_from else {
            return self.clone();
        };
        // Maps an offset that comes after the first `count` edits.
        let shifted = |offset: u32, count: usize| match edits[..count].last() {
            Some(edit) => edit.old.end + offset.saturating_sub(edit.new.end),
            None => offset,
        };
        let before_start = edits.partition_point(|edit| edit.new.end <= self.start);
        let start = match edits.get(before_start) {
            Some(edit) if edit.new.start < self.start => edit.old.start,
            _ => shifted(self.start, before_start),
        };
        let before_end = edits.partition_point(|edit| edit.new.start < self.end);
        let end = shifted(self.end, before_end).max(start);
        source.span(start as usize..end as usize).unedited()
    }

    /// Extends the span to the whole of the lines of [`Source::text`] that it touches.
    pub fn whole_lines(&self) -> Span {
        let rest = &self.source.text()[self.end as usize..];
        let end = self.end as usize + rest.find('\n').unwrap_or(rest.len());
        self.source.span(self.line_start()..end)
    }

    fn line_in_text(&self) -> usize {
        let line_starts = &self.source.0.line_starts;
        line_starts.partition_point(|&start| start <= self.start as usize)
    }

    fn line_start(&self) -> usize {
        self.source.0.line_starts[self.line_in_text() - 1]
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Position { line, column, .. } = self.start_position();
        write!(f, "{}:{line}:{column}", self.path().display())
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
