//! The game's cover, for its page and for its archive.

use super::Publication;
use crate::compile::protocol::Wait;
use crate::diagnostic::Diagnostic;
use crate::game::Asset;
use crate::media::picture;
use crate::session::{SECOND, Session};
use image::{DynamicImage, ImageFormat, Rgba, RgbaImage, imageops};
use std::io::Cursor;

/// A larger cover is scaled down for the page, which every player has to load.
const MOST_BYTES: usize = 100_000;
/// The width of a cover on itch.io.
const SIDE: u32 = 630;
const BACKGROUND: Rgba<u8> = Rgba([0x17, 0x19, 0x23, 0xFF]);

pub struct Cover {
    pub format: ImageFormat,
    pub bytes: Vec<u8>,
}

impl Cover {
    fn of(asset: &Asset) -> Self {
        Self {
            format: image::guess_format(&asset.bytes).unwrap_or(ImageFormat::Png),
            bytes: asset.bytes.to_vec(),
        }
    }

    /// The author's cover, at a size that suits a page.
    pub fn for_page(asset: &Asset) -> Result<Self, Diagnostic> {
        if asset.bytes.len() <= MOST_BYTES {
            return Ok(Self::of(asset));
        }
        let picture = picture::read_modern(&asset.bytes, Self::of(asset).format)
            .map_err(|cause| Diagnostic::in_file("invalid-cover", &asset.path, cause))?;
        let small = DynamicImage::from(picture).thumbnail(SIDE, SIDE);
        // A JPEG has no transparency, so the picture is laid on the colour of the page's menu.
        let mut opaque = RgbaImage::from_pixel(small.width(), small.height(), BACKGROUND);
        imageops::overlay(&mut opaque, &small, 0, 0);
        let (format, mut file) = (ImageFormat::Jpeg, Cursor::new(Vec::new()));
        let written = DynamicImage::from(opaque)
            .into_rgb8()
            .write_to(&mut file, format);
        written.expect("a small picture can be encoded in memory");
        let bytes = file.into_inner();
        Ok(Self { format, bytes })
    }

    /// The author's cover as it is, or else a picture of the title screen.
    pub fn for_archive(publication: &Publication) -> Result<Self, Diagnostic> {
        if let Some(asset) = &publication.about.cover {
            return Ok(Self::of(asset));
        }
        let mut session = publication.session()?;
        session.type_text(&publication.start());
        let is_shown = |it: &Session| it.wait() != Wait::Busy;
        let seconds = match session.software().sides() {
            [] => 3,
            _ => 30,
        };
        session.run_until(seconds * SECOND, is_shown);
        Ok(Self {
            format: ImageFormat::Png,
            bytes: session.screenshot().to_png(),
        })
    }
}
