//! Runs the directives that convert palettes, pictures, songs and dedale's font to bytes.

use super::assembler::{Assembler, Outcome};
use super::expression::Bounds;
use super::lexer::{self, Token};
use crate::diagnostic::Diagnostic;
use crate::media::music::Song;
use crate::media::picture::{self, Art, COLOURS, Mode};
use crate::media::{font, zx0};
use image::RgbaImage;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use unicode_normalization::UnicodeNormalization;

/// The lowest address for a song: the player treats a pointer whose high byte is 0 as null.
const MIN_SONG_ADDRESS: usize = 0x100;
/// A pixel whose alpha is lower than this is transparent.
const MIN_OPAQUE_ALPHA: u8 = 128;
/// The number of mode 2 pixels that fill the whole 64K.
const MAX_PIXELS: usize = 8 << 16;

type Cache<T> = HashMap<PathBuf, Result<Rc<T>, Diagnostic>>;

/// Caches the conversions that are too slow to repeat in each pass.
#[derive(Default)]
pub struct Assets {
    pictures: Cache<RgbaImage>,
    songs: Cache<Song>,
    packed: HashMap<Vec<u8>, Vec<u8>>,
}

/// The screen mode and the colour of each pen, as set by the last `defpal`.
#[derive(Clone)]
pub struct Pens {
    mode: Mode,
    colours: Vec<u8>,
}

impl Pens {
    /// The pen for a pixel. If several pens have its colour, the last is chosen, because pen 0 is
    /// transparent in sprites.
    fn pen_for(&self, [red, green, blue, alpha]: [u8; 4]) -> Result<u8, String> {
        if alpha < MIN_OPAQUE_ALPHA {
            return Ok(0);
        }
        let colour = picture::recognise([red, green, blue]).ok_or_else(|| {
            format!("is #{red:02X}{green:02X}{blue:02X}, which is none of the CPC's colours")
        })?;
        let pen = self.colours.iter().rposition(|&known| known == colour);
        (pen.map(|pen| pen as u8))
            .ok_or_else(|| format!("has colour {colour}, which the last `defpal` lacks"))
    }
}

fn read_picture(bytes: &[u8], path: &Path) -> Result<RgbaImage, Diagnostic> {
    match picture::read(bytes, false)
        .map_err(|cause| Diagnostic::in_file("invalid-picture", path, cause))?
    {
        Art::Modern(image) => Ok(image),
        Art::Native(_) => Err(Diagnostic::in_file(
            "invalid-picture",
            path,
            "this is no PNG, GIF or BMP picture",
        )
        .hint("`incbin` takes a CPC's own picture as it is")),
    }
}

impl Assembler<'_> {
    pub fn define_palette(&mut self, rest: &[Token]) -> Outcome {
        let items = lexer::split_at_commas(rest);
        let [mode, colours @ ..] = &items[..] else {
            return Err(self.expected("a mode", rest));
        };
        let number = self.required_value(mode, Bounds("a mode", 0..=2))? as u8;
        let mode = Mode::from_number(number).expect("it is within bounds");
        if !(1..=mode.pens()).contains(&colours.len()) {
            let (most, given) = (mode.pens(), colours.len());
            let message = format!("mode {number} takes 1 to {most} colours, not {given}");
            return Err(self.error(self.pass.statement, message));
        }
        let bounds = || Bounds("a colour", 0..=i64::from(COLOURS - 1));
        let colours = (colours.iter())
            .map(|colour| Ok(self.required_value(colour, bounds())? as u8))
            .collect::<Outcome<Vec<_>>>()?;
        let bytes = picture::palette_bytes(number, &colours, colours[0]);
        self.pass.pens = Some(Pens { mode, colours });
        self.emit(&bytes)
    }

    pub fn include_picture(&mut self, rest: &[Token]) -> Outcome {
        let bytes = self.picture_bytes(rest)?;
        self.emit(&bytes)
    }

    pub fn include_packed_picture(&mut self, rest: &[Token]) -> Outcome {
        let bytes = self.picture_bytes(rest)?;
        let packed = self.assets.packed.entry(bytes);
        let packed = packed.or_insert_with_key(|bytes| zx0::pack(bytes)).clone();
        self.emit(&packed)
    }

    /// Converts a picture, or a rectangle of it, to screen bytes, with its lines from top to
    /// bottom.
    fn picture_bytes(&mut self, rest: &[Token]) -> Outcome<Vec<u8>> {
        let ([name], [left, top, width, height]) = self.arguments(rest)?;
        let image = self.asset(name, |assets| &mut assets.pictures, read_picture)?;
        let Some(pens) = self.pass.pens.clone() else {
            return Err(self.error(self.pass.statement, "a picture needs a `defpal` above it"));
        };
        let columns = self.crop_range(["x", "a width"], left, width, image.width())?;
        let lines = self.crop_range(["y", "a height"], top, height, image.height())?;
        let (per_byte, pixels) = (pens.mode.pixels_per_byte(), columns.len() * lines.len());
        if pixels > MAX_PIXELS {
            return Err(self.error(self.place(name), "this picture is larger than memory"));
        }
        if columns.len() % per_byte != 0 {
            let width = columns.len();
            let message = format!("{width} pixels are not whole bytes, of {per_byte} pixels each");
            return Err(self.error(self.pass.statement, message));
        }
        self.count_work(pixels)?;
        let places = lines.flat_map(|y| columns.clone().map(move |x| (x, y)));
        let pen_at = |(x, y)| {
            (pens.pen_for(image[(x, y)].0)).map_err(|error| format!("the pixel at {x},{y} {error}"))
        };
        match places.map(pen_at).collect::<Result<Vec<_>, _>>() {
            Ok(pixels) => Ok(pens.mode.encode(&pixels)),
            Err(message) => Err(self.error(self.place(name), message)),
        }
    }

    /// Evaluates the optional start and length of a crop along one axis of `size` pixels. They
    /// default to the whole axis. The two names are for error messages.
    fn crop_range(
        &mut self,
        [start_name, length_name]: [&'static str; 2],
        start: Option<&[Token]>,
        length: Option<&[Token]>,
        size: u32,
    ) -> Outcome<std::ops::Range<u32>> {
        let mut given = |tokens: Option<&[Token]>, bounds, default| {
            tokens.map_or(
                Ok(default),
                |it| Ok(self.required_value(it, bounds)? as u32),
            )
        };
        let start = given(start, Bounds(start_name, 0..=i64::from(size) - 1), 0)?;
        let most = size - start;
        Ok(start..start + given(length, Bounds(length_name, 1..=most.into()), most)?)
    }

    pub fn include_song(&mut self, rest: &[Token]) -> Outcome {
        let ([name], []) = self.arguments(rest)?;
        let song = self.asset(name, |assets| &mut assets.songs, Song::read)?;
        let address = self.pass.memory.address;
        if address < MIN_SONG_ADDRESS {
            let message = format!("a song must lie at &{MIN_SONG_ADDRESS:04X} or above");
            self.error(self.pass.statement, message);
        }
        self.emit(&song.relocated(address as u16))
    }

    /// Reads and converts the file called `name`, unless it is already in the cache.
    fn asset<T>(
        &mut self,
        name: &[Token],
        cache: fn(&mut Assets) -> &mut Cache<T>,
        read: fn(&[u8], &Path) -> Result<T, Diagnostic>,
    ) -> Outcome<Rc<T>> {
        let path = self.path(name)?;
        let asset = (cache(&mut self.assets).entry(path))
            .or_insert_with_key(|path| read(&self.files.bytes(path)?, path).map(Rc::new));
        asset.clone().map_err(|error| self.unreadable(name, error))
    }

    pub fn define_font(&mut self, rest: &[Token]) -> Outcome {
        let ([], [extras]) = self.arguments(rest)?;
        let extras = extras.map_or(Ok(String::new()), |it| self.quoted(it))?;
        self.pass.extra_characters = extras.nfc().collect();
        if self.pass.extra_characters.len() > lexer::EXTRA_CODES {
            let message = format!("a font has {} extra characters at most", lexer::EXTRA_CODES);
            self.pass.extra_characters.truncate(lexer::EXTRA_CODES);
            return Err(self.error(self.place(rest), message));
        }
        // Code 127 is blank.
        let characters = (' '..='~').chain([' ']).chain(extras.nfc());
        let glyphs = characters.map(|character| font::glyph(character).ok_or(character));
        match glyphs.collect::<Result<Vec<_>, _>>() {
            Ok(glyphs) => self.emit(glyphs.as_flattened()),
            Err(missing) => {
                let message = format!("dedale's font has no `{}`", missing.escape_debug());
                Err(self.error(self.place(rest), message))
            }
        }
    }
}
