//! How a game looks and sounds. Assets are still the bytes of their files.

use super::{Command, Phrase, TextId};
use crate::diagnostic::Span;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

/// Sprites and zones are placed on this grid, whatever the view's mode.
pub const VIEW_WIDTH: u16 = 320;
pub const VIEW_HEIGHT: u16 = 128;

/// A colour as the CPC's firmware numbers them, 0 to 26.
pub type Colour = u8;

/// A file, or the slice of one that the script names.
#[derive(Clone, Debug)]
pub struct Asset {
    pub path: PathBuf,
    pub bytes: Arc<[u8]>,
    pub span: Span,
}

/// What a published page says of the game. None of it goes on the discs.
#[derive(Clone, Debug, Default)]
pub struct About {
    pub author: Option<String>,
    /// A PNG or JPEG file.
    pub cover: Option<Asset>,
    /// The game's identifier under the Treaty of Babel, in capitals.
    pub ifid: Option<String>,
}

#[derive(Clone, Debug)]
pub struct View {
    pub label: TextId,
    /// The sides that hold it, as a mask whose bit 0 is side 2 of the game.
    pub sides: u8,
    pub picture: Option<Picture>,
    /// Where zones overlap, the first wins.
    pub zones: Vec<Zone>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Picture {
    pub asset: Asset,
    /// The `.PAL` file of the same name, if there is one.
    pub palette_file: Option<Asset>,
    /// The screen mode that the script asks for.
    pub mode: Option<u8>,
    /// The colours that the script gives, by pen.
    pub inks: BTreeMap<u8, Colour>,
    pub dither: bool,
}

#[derive(Clone, Debug)]
pub struct Sprite {
    pub picture: Picture,
    /// Its top left corner.
    pub at: Point,
}

pub type Point = (u16, u16);

#[derive(Clone, Debug)]
pub struct Zone {
    pub shape: Shape,
    /// The zone is offered only while the objects of this command are at hand.
    pub command: Command,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Top left and bottom right, both included.
    Rectangle(Point, Point),
    Circle(Point, u16),
    Polygon(Vec<Point>),
}

/// The intro or the ending: a picture, then a text, over a tune.
#[derive(Clone, Debug, Default)]
pub struct Screen {
    pub picture: Option<Picture>,
    pub lines: Vec<Phrase>,
    pub font: Option<Asset>,
    pub paper: Option<Colour>,
    pub ink: Option<Colour>,
    pub tune: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Theme {
    pub paper: Colour,
    pub ink: Colour,
    /// The colour of the player's words, of objects and of exits.
    pub accent: Colour,
    pub pattern: Option<Tile>,
}

impl Default for Theme {
    /// White and pastel yellow on black.
    fn default() -> Self {
        Self {
            paper: 0,
            ink: 26,
            accent: 25,
            pattern: None,
        }
    }
}

/// An 8×8 tile behind the text, and around a picture that is smaller than the view.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tile {
    /// The colour of the bits that are set. The others show the paper.
    pub colour: Colour,
    pub rows: [u8; 8],
}
