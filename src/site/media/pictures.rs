//! Measures pictures, converts those in the CPC's formats, and makes thumbnails.

use crate::diagnostic::Diagnostic;
use crate::files::Files;
use crate::media::picture::{self, Art, Mode, Native, POWER_ON_INKS};
use crate::site::address::Address;
use crate::site::cache::Made;
use crate::site::listing::{has_any_extension, stem};
use crate::site::visit::Visit;
use axum::body::Bytes;
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::{DynamicImage, Rgba, RgbaImage, imageops};
use rustc_hash::FxHashSet;
use std::path::Path;
use std::sync::Arc;

pub const EXTENSIONS: &[&str] = &["png", "jpg", "jpeg", "gif", "bmp", "scr", "win"];
/// A picture with another extension is converted to PNG.
const FOR_BROWSERS: &[&str] = &["png", "jpg", "jpeg", "gif"];
/// The most pixels on a side of a thumbnail. A picture that is no larger is its own thumbnail.
const THUMBNAIL_SIDE: u32 = 480;
/// A picture with no more colours than this is pixel art. The CPC has 27.
const PIXEL_ART_COLOURS: usize = 32;
const JPEG_QUALITY: u8 = 85;

pub struct Picture {
    /// The width and height in the picture's own pixels, in which gates are placed.
    pub size: (u32, u32),
    /// The width and height once its pixels have the shape that they have on a CPC.
    pub shown_size: (u32, u32),
    pub is_pixel_art: bool,
    /// The picture as a PNG file, if browsers do not read its format.
    pub converted: Option<Derived>,
    pub thumbnail: Option<Derived>,
}

/// A file that is published beside a picture, under the picture's name followed by `suffix`.
pub struct Derived {
    pub suffix: &'static str,
    pub bytes: Bytes,
}

impl Visit<'_> {
    /// Reads a picture that the reader may see, with the `.PAL` file beside it.
    pub fn picture(&self, address: &Address) -> Option<Arc<Made<Result<Picture, Diagnostic>>>> {
        let (path, folder) = (self.file(address)?, self.folder(&address.folder())?);
        let mut palette = None;
        if !has_any_extension(address.name(), FOR_BROWSERS) {
            let wanted = format!("{}.pal", stem(address.name()));
            let name = folder
                .entries
                .keys()
                .find(|name| name.eq_ignore_ascii_case(&wanted));
            palette = name.and_then(|name| self.file(&folder.address.join(name)));
        }
        // A palette that appears later makes this another picture.
        let key = path.join(
            palette
                .as_deref()
                .and_then(Path::file_name)
                .unwrap_or_default(),
        );
        Some(
            self.site
                .pictures
                .get(&key, |files| read(&path, palette.as_deref(), files)),
        )
    }
}

fn read(path: &Path, palette: Option<&Path>, files: &dyn Files) -> Result<Picture, Diagnostic> {
    let invalid = |path, cause| Diagnostic::in_file("invalid-picture", path, cause);
    let art = picture::read(&files.bytes(path)?, false).map_err(|cause| invalid(path, cause))?;
    let name = path.to_string_lossy();
    let needs_converting = matches!(art, Art::Native(_)) || !has_any_extension(&name, FOR_BROWSERS);
    let (pixels, mode) = match (art, palette) {
        (Art::Modern(pixels), _) => (pixels, None),
        (Art::Native(native), None) => painted(&native),
        (Art::Native(native), Some(path)) => {
            let palette =
                picture::read_palette(&files.bytes(path)?).map_err(|cause| invalid(path, cause))?;
            painted(&native.with(Some(palette)))
        }
    };
    let mut colours = FxHashSet::default();
    let is_pixel_art = pixels.pixels().all(|pixel| {
        colours.insert(u32::from_ne_bytes(pixel.0));
        colours.len() <= PIXEL_ART_COLOURS
    });
    let (width, height) = pixels.dimensions();
    // A game's own PNG files have a view's or a screen's size, which tells their mode.
    let shown_size = match (mode, width, height) {
        (Some(Mode::Zero), ..) => (2 * width, height),
        (Some(Mode::Two), ..) => (width, 2 * height),
        (None, 160, 128 | 200) if is_pixel_art => (2 * width, height),
        (None, 640, 200) if is_pixel_art => (width, 2 * height),
        _ => (width, height),
    };
    let converted = needs_converting.then(|| {
        let stretched = RgbaImage::from_fn(shown_size.0, shown_size.1, |x, y| {
            *pixels.get_pixel(x / (shown_size.0 / width), y / (shown_size.1 / height))
        });
        Derived {
            suffix: ".png",
            bytes: png(&stretched),
        }
    });
    let thumbnail = (width.max(height) > THUMBNAIL_SIDE).then(|| {
        let longest = shown_size.0.max(shown_size.1);
        let reduced = |side: u32| (side * THUMBNAIL_SIDE / longest).max(1);
        let small = imageops::thumbnail(&pixels, reduced(shown_size.0), reduced(shown_size.1));
        match has_any_extension(&name, &["jpg", "jpeg"]) {
            true => Derived {
                suffix: ".thumb.jpg",
                bytes: jpeg(small),
            },
            false => Derived {
                suffix: ".thumb.png",
                bytes: png(&small),
            },
        }
    });
    Ok(Picture {
        size: (width, height),
        shown_size,
        is_pixel_art,
        converted,
        thumbnail,
    })
}

/// The pixels of a CPC picture, and its mode. What its files do not give is as in a game.
fn painted(native: &Native) -> (RgbaImage, Option<Mode>) {
    let mode = native.mode.unwrap_or_else(|| native.likely_mode());
    let (inks, pens) = (native.inks.unwrap_or(POWER_ON_INKS), native.pens(mode));
    let pixels = RgbaImage::from_fn(pens[0].len() as u32, pens.len() as u32, |x, y| {
        let [red, green, blue] = picture::rgb(inks[usize::from(pens[y as usize][x as usize])]);
        Rgba([red, green, blue, u8::MAX])
    });
    (pixels, Some(mode))
}

fn png(pixels: &RgbaImage) -> Bytes {
    let mut bytes = Vec::new();
    let written = pixels.write_with_encoder(PngEncoder::new(&mut bytes));
    written.expect("a picture can be written to memory");
    bytes.into()
}

fn jpeg(pixels: RgbaImage) -> Bytes {
    let mut bytes = Vec::new();
    let encoder = JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY);
    let written = DynamicImage::from(pixels)
        .into_rgb8()
        .write_with_encoder(encoder);
    written.expect("a picture can be written to memory");
    bytes.into()
}
