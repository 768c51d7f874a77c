//! The game's cover, for its page and for its archive.

use super::Publication;
use crate::compile::protocol::Wait;
use crate::diagnostic::{Diagnostic, tr};
use crate::game::Asset;
use crate::session::{SECOND, Session};
use image::ImageFormat;
use std::io::Cursor;

/// A larger cover is scaled down for the page, which every player has to load.
const MOST_BYTES: usize = 100_000;
/// The width of a cover on itch.io.
const SIDE: u32 = 630;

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
        let (format, mut file) = (ImageFormat::Jpeg, Cursor::new(Vec::new()));
        image::load_from_memory(&asset.bytes)
            .and_then(|it| {
                it.thumbnail(SIDE, SIDE)
                    .into_rgb8()
                    .write_to(&mut file, format)
            })
            .map_err(|cause| {
                let cause = tr!(
                    "cannot read this cover: {cause}",
                    "impossible de lire cette couverture : {cause}"
                );
                Diagnostic::in_file("invalid-cover", &asset.path, cause)
            })?;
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
