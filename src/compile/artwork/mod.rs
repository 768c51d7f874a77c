//! Converts a game's pictures and fonts to the CPC's screen bytes.
//!
//! A picture is decoded to RGBA (`drawing`), scaled and placed in its frame (`layout`), then
//! reduced to the inks of its screen mode (`palette`). A pen is a pixel's value in screen memory,
//! and its ink is the colour that it shows. The paper is the theme's background colour.

mod drawing;
mod faults;
mod font;
mod guesses;
mod layout;
mod palette;
#[cfg(test)]
mod tests;

pub use faults::faults;
pub use font::font;
pub use guesses::guesses;

use super::Context;
use super::cache::cache_key;
use crate::diagnostic::Diagnostic;
use crate::game::{Colour, Game, Picture, Sprite, Theme, ViewId};
use crate::media::picture::{LINE_BYTES, Mode, rgb};
use drawing::{Drawing, MIN_OPAQUE_ALPHA, Role};
use layout::{Frame, Layout};
use palette::{Histogram, PenMapper, Rgb};

/// How much more a sprite's pixel counts than the picture's when inks are chosen. A sprite is
/// small, but it is what the player looks at.
const SPRITE_WEIGHT: u64 = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bitmap {
    pub mode: u8,
    /// The ink of each pen. Unused pens have the ink of pen 0.
    pub inks: [Colour; 16],
    /// The screen bytes, 80 to a line, from top to bottom rather than in the CPC's interleaved
    /// order.
    pub bytes: Vec<u8>,
}

/// A sprite as a rectangle of screen bytes within a view. It is drawn as `screen & keep | bytes`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Patch {
    pub column: u8,
    pub line: u8,
    /// The width in bytes.
    pub width: u8,
    pub height: u8,
    pub keep: Vec<u8>,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ViewArt {
    pub bitmap: Bitmap,
    /// Each sprite with its number. One that has no visible pixel is left out.
    pub sprites: Vec<(u8, Patch)>,
}

/// Converts a view's picture and the sprites that may appear on it, which share its inks. The view
/// must have a picture.
pub fn view(
    game: &Game,
    view: ViewId,
    sprites: &[u8],
    context: &Context,
) -> Result<ViewArt, Diagnostic> {
    let picture = game.views[&view]
        .picture
        .as_ref()
        .expect("the view has a picture");
    let sprites = sprites
        .iter()
        .filter_map(|number| Some((*number, game.sprites.get(number)?)));
    let sprites = Vec::from_iter(sprites);
    let placed = (sprites.iter()).map(|(number, it)| (number, it.at, cache_key(&it.picture)));
    let inputs = (cache_key(picture), &game.theme, Vec::from_iter(placed));
    context.caches.views.get(inputs, || {
        let drawing = Drawing::load(picture, Role::View)?;
        convert(picture, &drawing, layout::VIEW, &game.theme, &sprites)
    })
}

/// Converts the full-screen picture of an intro or an ending.
pub fn screen(picture: &Picture, context: &Context) -> Result<Bitmap, Diagnostic> {
    let cache = &context.caches.screens;
    cache.get(cache_key(picture), || convert_screen(picture))
}

fn convert_screen(picture: &Picture) -> Result<Bitmap, Diagnostic> {
    let drawing = Drawing::load(picture, Role::Screen)?;
    let first_ink = drawing
        .native
        .map(|native| native.inks[0])
        .or(picture.inks.get(&0).copied());
    let theme = Theme {
        paper: first_ink.unwrap_or(0),
        ..Theme::default()
    };
    Ok(convert(picture, &drawing, layout::SCREEN, &theme, &[])?.bitmap)
}

/// A picture or a sprite rendered at the frame's size. A pixel that is `None` is transparent.
struct Layer {
    pixels: Vec<Option<Rgb>>,
    dither: bool,
}

fn convert(
    picture: &Picture,
    drawing: &Drawing,
    frame: Frame,
    theme: &Theme,
    sprites: &[(u8, &Sprite)],
) -> Result<ViewArt, Diagnostic> {
    let layout = Layout::new(drawing, frame, drawing::requested_mode(picture)?);
    let (mode, width) = (layout.mode, layout.width());
    let rendered = layout.render(drawing);
    let backdrop = |at: usize| rgb(backdrop(theme, at % width, at / width));
    let blended = rendered
        .iter()
        .enumerate()
        .map(|(at, &pixel)| (pixel[3] > 0).then(|| blend(pixel, backdrop(at))));
    let main = Layer {
        pixels: blended.collect(),
        dither: picture.dither,
    };
    let layers = sprites.iter().map(|(_, sprite)| {
        let art = Drawing::load(&sprite.picture, Role::Sprite { on: drawing, mode })?;
        let rendered = layout.of_sprite(&art, sprite.at).render(&art).into_iter();
        Ok(Layer {
            pixels: rendered
                .map(|[red, green, blue, alpha]| {
                    (alpha >= MIN_OPAQUE_ALPHA).then_some([red, green, blue])
                })
                .collect(),
            dither: sprite.picture.dither,
        })
    });
    let layers = layers.collect::<Result<Vec<_>, Diagnostic>>()?;

    let margins: Vec<_> = (0..rendered.len())
        .filter(|&at| main.pixels[at].is_none())
        .map(backdrop)
        .collect();
    let mut histogram = Histogram::default();
    histogram.add(margins.iter().copied(), 1, false);
    histogram.add(main.pixels.iter().flatten().copied(), 1, main.dither);
    for layer in &layers {
        histogram.add(
            layer.pixels.iter().flatten().copied(),
            SPRITE_WEIGHT,
            layer.dither,
        );
    }
    let paper_shows = margins.contains(&rgb(theme.paper));
    let (inks, own_inks) =
        choose_inks(picture, drawing, &histogram, mode, theme.paper, paper_shows);

    // The picture uses only its own inks, so that a pen added for the paper or a sprite puts no
    // stray dots in it.
    let mut own_pens = PenMapper::new(&inks, &own_inks);
    let mut all_pens = PenMapper::new(&inks, &inks);
    let place = |at: usize| (at % width, at / width);
    let pen = |(at, pixel): (usize, &Option<Rgb>)| match *pixel {
        Some(pixel) => own_pens.pen(pixel, main.dither, place(at)),
        None => all_pens.pen(backdrop(at), false, place(at)),
    };
    let bitmap = Bitmap {
        mode: mode as u8,
        inks: std::array::from_fn(|pen| *inks.get(pen).unwrap_or(&inks[0])),
        bytes: mode.encode(&main.pixels.iter().enumerate().map(pen).collect::<Vec<_>>()),
    };
    let patches = sprites
        .iter()
        .zip(&layers)
        .filter_map(|((number, _), layer)| {
            let pen = |(at, pixel): (usize, &Option<Rgb>)| {
                pixel.map(|pixel| all_pens.pen(pixel, layer.dither, place(at)))
            };
            Some((
                *number,
                patch(
                    mode,
                    &layer.pixels.iter().enumerate().map(pen).collect::<Vec<_>>(),
                )?,
            ))
        });
    Ok(ViewArt {
        bitmap,
        sprites: patches.collect(),
    })
}

/// Returns the ink of each pen, and the subset of those inks that the picture itself may use.
fn choose_inks(
    picture: &Picture,
    drawing: &Drawing,
    histogram: &Histogram,
    mode: Mode,
    paper: Colour,
    paper_shows: bool,
) -> (Vec<Colour>, Vec<Colour>) {
    // The script's inks are the palette that a modern image is reduced to. For a CPC file they have
    // already been applied to its pens.
    let given = picture.inks.range(..mode.pens() as u8).map(|(_, &ink)| ink);
    let given: Vec<_> = given.filter(|_| drawing.native.is_none()).collect();
    let is_palette_fixed = given.len() > 1;
    let fitting = drawing
        .colours
        .iter()
        .filter(|colours| !is_palette_fixed && colours.len() <= mode.pens());
    let mut required = Vec::new();
    for &colour in given
        .iter()
        .chain(fitting.flatten())
        .chain(paper_shows.then_some(&paper))
    {
        if required.len() < mode.pens() && !required.contains(&colour) {
            required.push(colour);
        }
    }
    let mut inks = histogram.choose(&required, mode.pens());
    let own_inks = if is_palette_fixed {
        given
    } else {
        inks.clone()
    };
    if inks.len() < mode.pens() && !inks.contains(&paper) {
        inks.push(paper);
    }
    // Pen 0 also shows outside the picture, so it gets the paper's ink, or else the darkest.
    let first = Some(paper)
        .filter(|paper| inks.contains(paper))
        .or(palette::darkest(&inks));
    inks.sort_by_key(|&ink| Some(ink) != first);
    (inks, own_inks)
}

/// The colour behind the picture at a pixel: the theme's pattern, or its paper.
fn backdrop(theme: &Theme, x: usize, y: usize) -> Colour {
    let pattern = theme
        .pattern
        .as_ref()
        .filter(|pattern| pattern.rows[y % 8] & 0x80 >> (x % 8) != 0);
    pattern.map_or(theme.paper, |pattern| pattern.colour)
}

fn blend(pixel: [u8; 4], behind: Rgb) -> Rgb {
    let alpha = u16::from(pixel[3]);
    std::array::from_fn(|at| {
        ((u16::from(pixel[at]) * alpha + u16::from(behind[at]) * (255 - alpha)) / 255) as u8
    })
}

/// Crops a sprite to the smallest rectangle of bytes that holds its visible pixels, if it has any.
fn patch(mode: Mode, pens: &[Option<u8>]) -> Option<Patch> {
    let encode =
        |pen: fn(&Option<u8>) -> u8| mode.encode(&pens.iter().map(pen).collect::<Vec<_>>());
    let keep = encode(|pen| if pen.is_some() { 0 } else { u8::MAX });
    let bytes = encode(|pen| pen.unwrap_or(0));
    let drawn = || (0..keep.len()).filter(|&at| keep[at] != u8::MAX);
    let columns =
        drawn().map(|at| at % LINE_BYTES).min()?..drawn().map(|at| at % LINE_BYTES).max()? + 1;
    let lines = drawn().next()? / LINE_BYTES..drawn().next_back()? / LINE_BYTES + 1;
    let crop = |frame: &[u8]| {
        lines
            .clone()
            .flat_map(|y| &frame[y * LINE_BYTES..][columns.clone()])
            .copied()
            .collect()
    };
    Some(Patch {
        column: columns.start as u8,
        line: lines.start as u8,
        width: columns.len() as u8,
        height: lines.len() as u8,
        keep: crop(&keep),
        bytes: crop(&bytes),
    })
}
