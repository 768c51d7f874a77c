//! Parses the text of a `.page` file. Nothing here looks at other files.

mod blocks;
mod gate;
mod inline;

pub use blocks::parse;
pub use inline::{plain_text, unescaped};

use crate::diagnostic::Span;

#[derive(Debug)]
pub enum Block {
    /// A `TITLE`, `CHAPTER` or `SECTION`, at level 1, 2 or 3. Links reach it by its anchor.
    Heading {
        level: u8,
        text: Vec<Inline>,
        anchor: String,
    },
    Paragraph(Vec<Inline>),
    Note(Vec<Vec<Inline>>),
    /// A `CODE`, `CONF`, `CMD` or `OUTPUT`. The tag is in lower case.
    Verbatim {
        tag: String,
        text: String,
    },
    Articles {
        folders: Vec<Item>,
        title: Vec<Inline>,
        synopsis: Vec<Inline>,
        is_centred: bool,
    },
    Images {
        pictures: Vec<Item>,
        is_descending: bool,
    },
    Image(Item),
    Sounds(Vec<Item>),
    Tree(Item),
    Screen {
        tag: Span,
        picture: Option<Span>,
        title: Vec<Inline>,
        gates: Vec<Gate>,
    },
    Game(Item),
    Map(Item),
}

/// A line of a block that names files: `PATH` or `PATH|title`.
#[derive(Debug)]
pub struct Item {
    pub path: Span,
    pub title: Vec<Inline>,
}

#[derive(Debug)]
pub enum Inline {
    Text(Run),
    Link(Vec<Run>, Target),
}

/// Text that has one style throughout.
#[derive(Debug)]
pub struct Run {
    pub text: String,
    pub style: Style,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    pub bold: bool,
    pub italic: bool,
    pub underlined: bool,
}

/// Where a link or a gate leads.
#[derive(Debug)]
pub enum Target {
    /// An `http`, `https` or `mailto` address.
    Web(String),
    /// A path within the site, which may end in `#anchor`.
    Local(Span),
}

/// A part of a `SCREEN`'s picture that is a link.
#[derive(Debug)]
pub struct Gate {
    pub shape: Shape,
    pub target: Target,
    pub span: Span,
}

/// Coordinates are pixels of the picture.
#[derive(Debug)]
pub enum Shape {
    Circle {
        centre: [f32; 2],
        radius: f32,
    },
    /// A `POLY`, or the four corners of a `RECT`.
    Polygon(Vec<[f32; 2]>),
}

/// The span without the white space at its ends.
pub fn trimmed(span: &Span) -> Span {
    let start = span.text().len() - span.text().trim_start().len();
    span.slice(start..start + span.text().trim().len())
}

/// Cuts a span at the first `separator` that no backslash escapes, and trims both parts.
pub fn split_once(span: &Span, separator: char) -> Option<(Span, Span)> {
    let (at, _) = inline::unescaped_characters(span.text()).find(|&(_, it)| it == separator)?;
    let after = span.slice(at + separator.len_utf8()..span.text().len());
    Some((trimmed(&span.slice(0..at)), trimmed(&after)))
}
