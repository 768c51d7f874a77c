use super::*;
use crate::diagnostic::Source;
use crate::game::{Asset, Tile, View, ViewId};
use crate::media::font::glyph;
use image::{ImageFormat, Rgba, RgbaImage};
use std::collections::BTreeSet;

/// Colours by line, then by pixel of the mode.
type Shown = Vec<Vec<Colour>>;

fn view(game: &Game, view: ViewId, sprites: &[u8]) -> Result<ViewArt, Diagnostic> {
    super::view(game, view, sprites, &Context::default())
}

fn screen(picture: &Picture) -> Result<Bitmap, Diagnostic> {
    super::screen(picture, &Context::default())
}

fn guesses(game: &Game) -> Vec<Diagnostic> {
    super::guesses(game, &Context::default())
}

fn asset(name: &str, bytes: &[u8]) -> Asset {
    Asset {
        path: name.into(),
        bytes: bytes.into(),
        span: Source::new("game.avg", name).span(0..name.len()),
    }
}

fn file(bytes: &[u8]) -> Picture {
    Picture {
        asset: asset("art", bytes),
        palette_file: None,
        mode: None,
        inks: Default::default(),
        dither: false,
    }
}

fn png(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Picture {
    let mut bytes = std::io::Cursor::new(Vec::new());
    let image = RgbaImage::from_fn(width, height, |x, y| Rgba(pixel(x, y)));
    image.write_to(&mut bytes, ImageFormat::Png).unwrap();
    file(bytes.get_ref())
}

fn solid(colour: Colour) -> [u8; 4] {
    let [red, green, blue] = rgb(colour);
    [red, green, blue, 255]
}

fn art(width: u32, height: u32, colour: impl Fn(u32, u32) -> Colour) -> Picture {
    png(width, height, |x, y| solid(colour(x, y)))
}

/// No two neighbours alike, in colours 1 to `colours`.
fn busy(colours: u32) -> impl Fn(u32, u32) -> Colour + Copy {
    move |x, y| ((x + y * y + y / 3) % colours + 1) as u8
}

fn grid(width: u32, height: u32, colour: impl Fn(u32, u32) -> Colour) -> Shown {
    (0..height)
        .map(|y| (0..width).map(|x| colour(x, y)).collect())
        .collect()
}

fn game(picture: Picture) -> Game {
    let view = View {
        label: crate::game::TextId(0),
        sides: 1,
        span: picture.asset.span.clone(),
        picture: Some(picture),
        zones: Vec::new(),
    };
    Game {
        views: [(ViewId(1), view)].into(),
        ..Game::default()
    }
}

fn shown(bitmap: &Bitmap) -> Shown {
    let mode = Mode::from_number(bitmap.mode).unwrap();
    let colours = |line: &[u8]| {
        line.iter()
            .flat_map(|&byte| mode.decode(byte))
            .map(|pen| bitmap.inks[usize::from(pen)])
            .collect()
    };
    bitmap.bytes.chunks(LINE_BYTES).map(colours).collect()
}

fn viewed(picture: Picture) -> Shown {
    shown(&view(&game(picture), ViewId(1), &[]).unwrap().bitmap)
}

fn with_sprite(picture: Picture, sprite: Picture, at: (u16, u16)) -> Shown {
    let mut game = game(picture);
    game.sprites.insert(
        4,
        Sprite {
            picture: sprite,
            at,
        },
    );
    let ViewArt {
        mut bitmap,
        sprites,
    } = view(&game, ViewId(1), &[4]).unwrap();
    for (_, patch) in sprites {
        for (at, (keep, byte)) in patch.keep.iter().zip(&patch.bytes).enumerate() {
            let (x, y) = (at % usize::from(patch.width), at / usize::from(patch.width));
            let screen = &mut bitmap.bytes
                [(usize::from(patch.line) + y) * LINE_BYTES + usize::from(patch.column) + x];
            *screen = *screen & keep | byte;
        }
    }
    shown(&bitmap)
}

/// `inner` with its corner at (`left`, `top`), over `outer`.
fn inset(
    (left, top, width, height): (u32, u32, u32, u32),
    inner: impl Fn(u32, u32) -> Colour,
    outer: impl Fn(u32, u32) -> Colour,
) -> impl Fn(u32, u32) -> Colour {
    move |x, y| {
        let inside = (left..left + width).contains(&x) && (top..top + height).contains(&y);
        if inside {
            inner(x - left, y - top)
        } else {
            outer(x, y)
        }
    }
}

#[test]
fn cpc_art_passes_pixel_for_pixel() {
    let (sixteen, four, two) = (busy(16), busy(4), busy(2));
    assert_eq!(viewed(art(160, 128, sixteen)), grid(160, 128, sixteen));
    assert_eq!(
        viewed(art(320, 128, |x, y| sixteen(x / 2, y))),
        grid(160, 128, sixteen)
    );
    assert_eq!(viewed(art(320, 128, four)), grid(320, 128, four));
    assert_eq!(
        viewed(art(640, 256, |x, y| four(x / 2, y / 2))),
        grid(320, 128, four)
    );
    let full = |picture| shown(&screen(&picture).unwrap());
    assert_eq!(full(art(160, 200, sixteen)), grid(160, 200, sixteen));
    assert_eq!(full(art(320, 200, four)), grid(320, 200, four));
    assert_eq!(full(art(640, 200, two)), grid(640, 200, two));
    assert_eq!(
        full(art(640, 400, |x, y| two(x, y / 2))),
        grid(640, 200, two)
    );
}

#[test]
fn measured_colours_pass_too_and_are_never_dithered() {
    let measured = |x, y| {
        solid(busy(16)(x, y)).map(|value| [0x02, 0x6B, 0xF3][usize::from(value).div_ceil(128)])
    };
    let picture = Picture {
        dither: true,
        ..png(160, 128, measured)
    };
    assert_eq!(viewed(picture), grid(160, 128, busy(16)));
}

#[test]
fn small_art_is_centred_on_the_pattern() {
    let mut game = game(art(100, 60, busy(2)));
    game.theme.paper = 9;
    game.theme.pattern = Some(Tile {
        colour: 18,
        rows: [0x40, 0, 0, 0, 0, 0, 0, 0],
    });
    let pattern = |x, y| if (x % 8, y % 8) == (1, 0) { 18 } else { 9 };
    let bitmap = view(&game, ViewId(1), &[]).unwrap().bitmap;
    assert_eq!(
        shown(&bitmap),
        grid(320, 128, inset((110, 34, 100, 60), busy(2), pattern))
    );
    assert_eq!(
        viewed(art(100, 60, busy(9))),
        grid(160, 128, inset((30, 34, 100, 60), busy(9), |_, _| 0))
    );
}

#[test]
fn pen_0_is_the_paper_if_there_is_room_and_else_the_darkest() {
    let first_ink = |paper, picture| {
        let mut game = game(picture);
        game.theme.paper = paper;
        view(&game, ViewId(1), &[]).unwrap().bitmap.inks[0]
    };
    assert_eq!(first_ink(12, art(160, 128, busy(16))), 12);
    assert_eq!(first_ink(26, art(160, 128, busy(15))), 26);
    assert_eq!(first_ink(26, art(160, 128, busy(16))), 1);
}

#[test]
fn other_pictures_keep_their_proportions() {
    let reddish = |_, _| [220, 30, 30, 255];
    assert_eq!(
        viewed(png(500, 500, reddish)),
        grid(160, 128, inset((48, 0, 64, 128), |_, _| 6, |_, _| 0))
    );
    assert_eq!(
        viewed(png(50, 10, reddish)),
        grid(160, 128, inset((0, 32, 160, 64), |_, _| 6, |_, _| 0))
    );
    assert_eq!(viewed(png(1, 9000, reddish)), grid(160, 128, |_, _| 0));
    assert_eq!(viewed(png(8, 8, |_, _| [0; 4])), grid(160, 128, |_, _| 0));
}

#[test]
fn the_search_keeps_the_colours_that_cover_most() {
    let bands = |x: u32, _| {
        if x < 316 {
            [6, 18, 2, 26][x as usize / 80]
        } else {
            25
        }
    };
    let picture = Picture {
        mode: Some(1),
        ..art(320, 128, bands)
    };
    assert_eq!(viewed(picture), grid(320, 128, |x, y| bands(x.min(315), y)));
}

#[test]
fn dithering_keeps_the_mean_of_a_tone() {
    let grey = png(320, 128, |_, _| [64, 64, 64, 255]);
    let tones = |picture| {
        viewed(picture)
            .concat()
            .into_iter()
            .map(rgb)
            .collect::<Vec<_>>()
    };
    assert_eq!(BTreeSet::from_iter(tones(grey.clone())).len(), 1);
    let dithered = tones(Picture {
        dither: true,
        ..grey
    });
    for channel in 0..3 {
        let mean = dithered
            .iter()
            .map(|pixel| usize::from(pixel[channel]))
            .sum::<usize>()
            / dithered.len();
        assert_eq!(mean, 64);
    }
}

#[test]
fn the_script_s_inks_bind_an_image_and_recolour_a_cpc_file() {
    let inks = [(0, 3), (1, 16)].into();
    let ramp = Picture {
        inks,
        ..png(320, 128, |x, _| {
            [(x * 4 / 5) as u8, (x * 4 / 5) as u8, 99, 255]
        })
    };
    assert_eq!(
        BTreeSet::from_iter(viewed(ramp.clone()).concat()),
        [3, 16].into()
    );
    let bare = Picture {
        inks: ramp.inks,
        ..file(&[0xA0; 4000])
    };
    assert_eq!(viewed(bare)[64][80..84], [16, 3, 16, 3]);
}

#[test]
fn a_whole_screen_loses_its_blank_lines_or_else_shrinks() {
    let drawn = |top, lines| art(160, 200, inset((0, top, 160, lines), busy(9), |_, _| 0));
    assert_eq!(viewed(drawn(0, 128)), grid(160, 128, busy(9)));
    assert_eq!(
        viewed(drawn(50, 120)),
        grid(160, 128, inset((0, 4, 160, 120), busy(9), |_, _| 0))
    );
    let halves = viewed(art(320, 200, |_, y| {
        if y < 99 {
            6
        } else {
            24 - (y % 2 * (y / 199)) as u8
        }
    }));
    assert_eq!(
        (
            halves[0][28],
            halves[0][29],
            halves[120][130],
            halves[120][131]
        ),
        (0, 6, 24, 0)
    );
}

#[test]
fn a_sprite_brings_its_colours_and_is_clipped() {
    let ring = png(
        4,
        4,
        |x, y| if (x, y) == (1, 1) { [0; 4] } else { solid(24) },
    );
    let under = busy(15);
    let expected = inset(
        (158, 125, 1, 1),
        |_, _| under(158, 125),
        inset((157, 124, 4, 4), |_, _| 24, under),
    );
    assert_eq!(
        with_sprite(art(160, 128, under), ring.clone(), (314, 124)),
        grid(160, 128, expected)
    );
    assert_eq!(
        with_sprite(art(160, 128, under), ring, (320, 0)),
        grid(160, 128, under)
    );
}

#[test]
fn a_sprite_has_the_scale_of_its_view() {
    let photograph = png(1280, 512, |_, _| [40, 40, 220, 255]);
    let shown = with_sprite(
        photograph,
        png(80, 40, |_, _| [230, 230, 40, 255]),
        (100, 50),
    );
    assert_eq!(
        shown,
        grid(160, 128, inset((50, 50, 10, 10), |_, _| 24, |_, _| 2))
    );
}

#[test]
fn a_window_as_a_sprite_borrows_the_view_s_palette_and_pen_0_is_clear() {
    let picture = Picture {
        inks: [(1, 6), (2, 18)].into(),
        ..file(&[0xF0; 4000])
    };
    let shown = with_sprite(picture, file(&[0x09, 0, 8, 0, 1, 0]), (101, 50));
    assert_eq!(shown[50][100..106], [6, 18, 6, 6, 18, 6]);
}

#[test]
fn faults_and_guesses_name_the_file() {
    let screen_only = file(&[0; 16384]);
    let bad = Picture {
        palette_file: Some(asset("ART.PAL", b"JASC")),
        ..screen_only.clone()
    };
    assert!(
        screen(&bad)
            .unwrap_err()
            .message
            .english()
            .starts_with("ART.PAL: an OCP palette")
    );
    let warnings = guesses(&game(screen_only.clone()));
    assert!(
        warnings[0]
            .message
            .english()
            .starts_with("art has no palette, so it is shown in mode 0, with")
    );
    assert!(
        guesses(&game(Picture {
            mode: Some(1),
            inks: [(0, 0)].into(),
            ..screen_only
        }))
        .is_empty()
    );
}

#[test]
fn cpc_art_that_cannot_pass_whole_is_reported() {
    let warnings = |width, height, colours| guesses(&game(art(width, height, busy(colours))));
    for (width, height, colours) in [(160, 128, 17), (320, 128, 5), (160, 129, 2)] {
        let expected = format!("art is {width}×{height} in {colours} CPC colours");
        assert!(
            warnings(width, height, colours)[0]
                .message
                .english()
                .starts_with(&expected)
        );
    }
    for (width, height, colours) in [(160, 128, 16), (320, 128, 4), (99, 60, 9)] {
        assert!(warnings(width, height, colours).is_empty());
    }
    assert!(guesses(&game(png(500, 500, |_, _| [220, 30, 30, 255]))).is_empty());
}

#[test]
fn an_author_s_font_gains_accents() {
    let small_e = [0, 0, 0, 0x3C, 0x7E, 0x60, 0x3C, 0];
    let capital_e = [0x7E, 0x60, 0x60, 0x78, 0x60, 0x60, 0x7E, 0];
    let mut glyphs = [[0; 8]; 96];
    (
        glyphs[usize::from(b'e' - 32)],
        glyphs[usize::from(b'E' - 32)],
        glyphs[95],
    ) = (small_e, capital_e, [9; 8]);
    let found = font(
        &asset("A.FNT", glyphs.as_flattened()),
        &['e', 'é', 'è', 'É', '£', 'œ', 'z', ' '],
    )
    .unwrap();
    assert_eq!(found[0], small_e);
    assert_eq!(
        (&found[1][3..], &found[2][3..]),
        (&small_e[3..], &small_e[3..])
    );
    assert!(found[1] != found[2] && found[1] != small_e);
    assert!(
        found[3][0] != 0 && found[3].ends_with(&[0x78, 0x60, 0x7E, 0])
            || found[3].ends_with(&[0x78, 0x60, 0x60, 0x7E, 0])
    );
    assert_eq!(
        found[4..],
        [[9; 8], glyph('œ').unwrap(), glyph('z').unwrap(), [0; 8]]
    );
    assert!(font(&asset("A.FNT", &[0; 2048]), &[]).is_err());
    assert!(font(&asset("INTRO.PJA", &[0; 2048]), &[]).is_ok());
}
