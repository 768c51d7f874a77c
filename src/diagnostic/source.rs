//! Text files, and places in them.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A decoded text file whose lines end in `\n`. Clones share the text.
#[derive(Clone)]
pub struct Source(Arc<Contents>);

struct Contents {
    path: PathBuf,
    text: String,
    line_starts: Vec<usize>,
}

impl Source {
    pub fn new(path: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        let text = text.into();
        let after_breaks = text.match_indices('\n').map(|(at, _)| at + 1);
        let line_starts = std::iter::once(0).chain(after_breaks).collect();
        Self(Arc::new(Contents {
            path: path.into(),
            text,
            line_starts,
        }))
    }

    pub fn path(&self) -> &Path {
        &self.0.path
    }

    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// `range` counts bytes of [`Self::text`].
    pub fn span(&self, range: Range<usize>) -> Span {
        Span {
            source: self.clone(),
            start: range.start as u32,
            end: range.end as u32,
        }
    }

    /// Each line, without its break.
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

/// A stretch of a source. It displays as `file:line:column`.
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

    /// Whether both are the same stretch of the same file.
    pub fn is_at(&self, other: &Span) -> bool {
        self.range() == other.range() && self.path() == other.path()
    }

    /// A part of this span: `range` counts bytes of [`Self::text`].
    pub fn slice(&self, range: Range<usize>) -> Span {
        let start = self.start as usize;
        self.source.span(start + range.start..start + range.end)
    }

    /// From 1.
    pub fn line(&self) -> usize {
        self.source
            .0
            .line_starts
            .partition_point(|&start| start <= self.start as usize)
    }

    /// From 1, in characters.
    pub fn column(&self) -> usize {
        self.source.text()[self.line_start()..self.start as usize]
            .chars()
            .count()
            + 1
    }

    /// The whole of the lines that this span touches.
    pub fn whole_lines(&self) -> Span {
        let rest = &self.source.text()[self.end as usize..];
        let end = self.end as usize + rest.find('\n').unwrap_or(rest.len());
        self.source.span(self.line_start()..end)
    }

    fn line_start(&self) -> usize {
        self.source.0.line_starts[self.line() - 1]
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{}:{}:{}",
            self.path().display(),
            self.line(),
            self.column()
        )
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
