//! A picture of any format, as coloured pixels.

use crate::diagnostic::Diagnostic;
use crate::game::{Asset, Colour, Picture};
use crate::media::FormatError;
use crate::media::picture::{self, Art, Mode, Native, POWER_ON_INKS, Palette};
use image::{Rgba, RgbaImage};

/// A pixel with less alpha is transparent.
pub const OPAQUE: u8 = 128;

pub struct Drawing {
    pub pixels: RgbaImage,
    /// Its colours, rising, if all are the CPC's. The pixels then have their nominal values.
    pub colours: Option<Vec<Colour>>,
    /// How a CPC file was read.
    pub native: Option<Palette>,
}

#[derive(Clone, Copy)]
pub enum Role<'a> {
    View,
    /// The script gives an intro's or ending's place in its file, and no length.
    Screen,
    Sprite {
        on: &'a Drawing,
        mode: Mode,
    },
}

pub fn fault(asset: &Asset, cause: FormatError) -> Diagnostic {
    Diagnostic::in_file(&asset.path, cause).at(&asset.span)
}

pub fn asked_mode(picture: &Picture) -> Result<Option<Mode>, Diagnostic> {
    let mode = picture.mode.map(Mode::from_number).transpose();
    mode.map_err(|cause| fault(&picture.asset, cause))
}

/// The picture's file, with what the `.PAL` beside it adds.
pub fn read(picture: &Picture, role: Role) -> Result<Art, Diagnostic> {
    // Any long file would pass for a screen that runs on, so the script must vouch for it with a mode.
    let runs_on = matches!(role, Role::Screen) && picture.mode.is_some();
    let art = picture::read(&picture.asset.bytes, runs_on)
        .map_err(|cause| fault(&picture.asset, cause))?;
    match (art, &picture.palette_file) {
        (Art::Native(native), Some(file)) => {
            let palette = picture::read_palette(&file.bytes).map_err(|cause| fault(file, cause))?;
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
                *alpha = if *alpha < OPAQUE { 0 } else { u8::MAX };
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
            _ => (asked_mode(picture)?, None),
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

fn cpc_colours(pixels: &RgbaImage) -> Option<Vec<Colour>> {
    let mut used = [false; picture::COLOURS as usize];
    for &[red, green, blue, alpha] in pixels.as_raw().as_chunks().0 {
        if alpha >= OPAQUE {
            used[usize::from(picture::recognise([red, green, blue])?)] = true;
        }
    }
    Some(
        (0..picture::COLOURS)
            .filter(|&colour| used[usize::from(colour)])
            .collect(),
    )
}
