//! Turns a game's pictures and fonts into screen bytes.

mod drawing;
mod faults;
mod font;
mod guesses;
mod layout;
mod memo;
mod palette;
#[cfg(test)]
mod tests;

pub use faults::faults;
pub use font::font;
pub use guesses::guesses;

use crate::diagnostic::Diagnostic;
use crate::game::{Colour, Game, Picture, Sprite, Theme, ViewId};
use crate::media::picture::{LINE_BYTES, Mode, rgb};
use drawing::{Drawing, OPAQUE, Role};
use layout::{Frame, Layout};
pub(super) use memo::Memo;
use memo::substance;
use palette::{Census, Painter, Rgb};

/// A sprite is small, but it is what the player looks at.
const SPRITE_WEIGHT: u64 = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bitmap {
    pub mode: u8,
    /// Unused pens repeat pen 0.
    pub inks: [Colour; 16],
    /// Screen bytes, 80 a line, the lines in plain order.
    pub bytes: Vec<u8>,
}

/// A rectangle within a view, drawn as `screen & keep | bytes`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Patch {
    pub column: u8,
    pub line: u8,
    /// In bytes.
    pub width: u8,
    pub height: u8,
    pub keep: Vec<u8>,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ViewArt {
    pub bitmap: Bitmap,
    /// By number. A sprite of which nothing shows is left out.
    pub sprites: Vec<(u8, Patch)>,
}

/// A view that has a picture, with the sprites that may appear on it.
pub fn view(game: &Game, view: ViewId, sprites: &[u8]) -> Result<ViewArt, Diagnostic> {
    let picture = game.views[&view]
        .picture
        .as_ref()
        .expect("the view has a picture");
    let sprites = sprites
        .iter()
        .filter_map(|number| Some((*number, game.sprites.get(number)?)));
    let sprites = Vec::from_iter(sprites);
    let placed = (sprites.iter()).map(|(number, it)| (number, it.at, substance(&it.picture)));
    let inputs = (substance(picture), &game.theme, Vec::from_iter(placed));
    static VIEWS: Memo<ViewArt> = Memo::new();
    VIEWS.get(inputs, || {
        let drawing = Drawing::load(picture, Role::View)?;
        convert(picture, &drawing, layout::VIEW, &game.theme, &sprites)
    })
}

/// The picture of an intro or an ending.
pub fn screen(picture: &Picture) -> Result<Bitmap, Diagnostic> {
    static SCREENS: Memo<Bitmap> = Memo::new();
    SCREENS.get(substance(picture), || convert_screen(picture))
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

/// A drawing at the frame's size. `None` is transparent.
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
    let layout = Layout::new(drawing, frame, drawing::asked_mode(picture)?);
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
                .map(|[red, green, blue, alpha]| (alpha >= OPAQUE).then_some([red, green, blue]))
                .collect(),
            dither: sprite.picture.dither,
        })
    });
    let layers = layers.collect::<Result<Vec<_>, Diagnostic>>()?;

    let margins: Vec<_> = (0..rendered.len())
        .filter(|&at| main.pixels[at].is_none())
        .map(backdrop)
        .collect();
    let mut census = Census::default();
    census.add(margins.iter().copied(), 1, false);
    census.add(main.pixels.iter().flatten().copied(), 1, main.dither);
    for layer in &layers {
        census.add(
            layer.pixels.iter().flatten().copied(),
            SPRITE_WEIGHT,
            layer.dither,
        );
    }
    let paper_shows = margins.contains(&rgb(theme.paper));
    let (inks, own) = choose_inks(picture, drawing, &census, mode, theme.paper, paper_shows);

    // The picture keeps to its own inks, so that a pen given to the paper or a sprite adds no stray dots.
    let mut painters = [Painter::new(&inks, &own), Painter::new(&inks, &inks)];
    let place = |at: usize| (at % width, at / width);
    let pen = |(at, pixel): (usize, &Option<Rgb>)| match *pixel {
        Some(pixel) => painters[0].pen(pixel, main.dither, place(at)),
        None => painters[1].pen(backdrop(at), false, place(at)),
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
                pixel.map(|pixel| painters[1].pen(pixel, layer.dither, place(at)))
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

/// The inks by pen, and those of them that the picture itself may use.
fn choose_inks(
    picture: &Picture,
    drawing: &Drawing,
    census: &Census,
    mode: Mode,
    paper: Colour,
    paper_shows: bool,
) -> (Vec<Colour>, Vec<Colour>) {
    // The script's inks have already coloured a CPC file's pens; an image is converted to them.
    let given = picture.inks.range(..mode.pens() as u8).map(|(_, &ink)| ink);
    let given: Vec<_> = given.filter(|_| drawing.native.is_none()).collect();
    let closed = given.len() > 1;
    let fitting = drawing
        .colours
        .iter()
        .filter(|colours| !closed && colours.len() <= mode.pens());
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
    let mut inks = census.choose(&required, mode.pens());
    let own = if closed { given } else { inks.clone() };
    if inks.len() < mode.pens() && !inks.contains(&paper) {
        inks.push(paper);
    }
    // Pen 0 also shows outside the picture.
    let first = Some(paper)
        .filter(|paper| inks.contains(paper))
        .or(palette::darkest(&inks));
    inks.sort_by_key(|&ink| Some(ink) != first);
    (inks, own)
}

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

/// The smallest rectangle of bytes that holds a sprite's pens.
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
