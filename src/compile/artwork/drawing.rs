//! Decodes a picture of any format to RGBA pixels.

use crate::diagnostic::Diagnostic;
use crate::game::{Asset, Colour, Picture};
use crate::media::FormatError;
use crate::media::picture::{self, Art, Mode, Native, POWER_ON_INKS, Palette};
use image::{Rgba, RgbaImage};

/// A pixel whose alpha is lower than this is transparent.
pub const MIN_OPAQUE_ALPHA: u8 = 128;

/// A decoded picture, at its original size.
pub struct Drawing {
    pub pixels: RgbaImage,
    /// The CPC colours used, in ascending order, if the picture has no others. Its pixels are then
    /// set to the exact RGB values of those colours.
    pub colours: Option<Vec<Colour>>,
    /// The mode and the inks that were used to decode it, if the file is in one of the CPC's own
    /// formats.
    pub native: Option<Palette>,
}

/// What a picture is used for, which affects how its file is read.
#[derive(Clone, Copy)]
pub enum Role<'a> {
    View,
    /// An intro or an ending. The script gives its offset in a file but no length, so other data
    /// may follow it.
    Screen,
    /// A sprite on the view `on`, which is shown in `mode`. In a CPC format, it defaults to that
    /// view's mode and inks, and its pen 0 is transparent.
    Sprite {
        on: &'a Drawing,
        mode: Mode,
    },
}

/// An error about an asset's file, placed where the script names that file.
pub fn asset_error(asset: &Asset, cause: FormatError) -> Diagnostic {
    Diagnostic::in_file("invalid-picture", &asset.path, cause).at(&asset.span)
}

pub fn requested_mode(picture: &Picture) -> Result<Option<Mode>, Diagnostic> {
    let mode = picture.mode.map(Mode::from_number).transpose();
    mode.map_err(|cause| asset_error(&picture.asset, cause))
}

/// Reads a picture's file, and applies the `.PAL` file beside it, if there is one.
pub fn read(picture: &Picture, role: Role) -> Result<Art, Diagnostic> {
    // Any long file could be read as a screen followed by other data, so that is only allowed when
    // the script gives a mode.
    let allows_trailing_data = matches!(role, Role::Screen) && picture.mode.is_some();
    let art = picture::read(&picture.asset.bytes, allows_trailing_data)
        .map_err(|cause| asset_error(&picture.asset, cause))?;
    match (art, &picture.palette_file) {
        (Art::Native(native), Some(file)) => {
            let palette =
                picture::read_palette(&file.bytes).map_err(|cause| asset_error(file, cause))?;
            Ok(Art::Native(native.with(Some(palette))))
        }
        (art, _) => Ok(art),
    }
}

impl Drawing {
    pub fn load(picture: &Picture, role: Role) -> Result<Self, Diagnostic> {
        Self::new(read(picture, role)?, picture, role)
    }

    pub fn new(art: Art, picture: &Picture, role: Role) -> Result<Self, Diagnostic> {
        match art {
            Art::Modern(pixels) => Ok(Self::from_modern(pixels)),
            Art::Native(native) => Self::from_native(&native, picture, role),
        }
    }

    fn from_modern(mut pixels: RgbaImage) -> Self {
        let colours = cpc_colours(&pixels);
        if colours.is_some() {
            for Rgba([red, green, blue, alpha]) in pixels.pixels_mut() {
                [*red, *green, *blue] =
                    picture::rgb(picture::recognise([*red, *green, *blue]).unwrap_or(0));
                *alpha = if *alpha < MIN_OPAQUE_ALPHA {
                    0
                } else {
                    u8::MAX
                };
            }
        }
        Self {
            pixels,
            colours,
            native: None,
        }
    }

    fn from_native(native: &Native, picture: &Picture, role: Role) -> Result<Self, Diagnostic> {
        let (mode, inks) = match role {
            Role::Sprite { on, mode } => (
                Some(on.native.map_or(mode, |view| view.mode)),
                on.native.map(|view| view.inks),
            ),
            _ => (requested_mode(picture)?, None),
        };
        let mode = native.mode.or(mode).unwrap_or_else(|| native.likely_mode());
        let inks = native.inks.or(inks).unwrap_or(POWER_ON_INKS);
        let inks = std::array::from_fn(|pen| *picture.inks.get(&(pen as u8)).unwrap_or(&inks[pen]));
        let pens = native.pens(mode);
        let pixels = RgbaImage::from_fn(pens[0].len() as u32, pens.len() as u32, |x, y| {
            match (pens[y as usize][x as usize], role) {
                (0, Role::Sprite { .. }) => Rgba([0; 4]),
                (pen, _) => opaque(inks[usize::from(pen)]),
            }
        });
        Ok(Self {
            colours: cpc_colours(&pixels),
            pixels,
            native: Some(Palette { mode, inks }),
        })
    }

    pub fn width(&self) -> usize {
        self.pixels.width() as usize
    }

    pub fn height(&self) -> usize {
        self.pixels.height() as usize
    }

    pub fn line(&self, y: usize) -> &[[u8; 4]] {
        &self.pixels.as_raw().as_chunks().0[y * self.width()..][..self.width()]
    }
}

fn opaque(colour: Colour) -> Rgba<u8> {
    let [red, green, blue] = picture::rgb(colour);
    Rgba([red, green, blue, u8::MAX])
}

/// The CPC colours of the opaque pixels, or `None` if any of them has another colour.
fn cpc_colours(pixels: &RgbaImage) -> Option<Vec<Colour>> {
    let mut used = [false; picture::COLOURS as usize];
    for &[red, green, blue, alpha] in pixels.as_raw().as_chunks().0 {
        if alpha >= MIN_OPAQUE_ALPHA {
            used[usize::from(picture::recognise([red, green, blue])?)] = true;
        }
    }
    Some(
        (0..picture::COLOURS)
            .filter(|&colour| used[usize::from(colour)])
            .collect(),
    )
}
