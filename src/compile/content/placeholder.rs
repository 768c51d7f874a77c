//! What a view with no picture shows: the game's name, in a frame of meanders.
//! `engine-z80/display/placeholder.asm` puts the two together.

use crate::compile::artwork::Bitmap;
use crate::game::{Game, VIEW_HEIGHT, VIEW_WIDTH};
use crate::media::font;
use crate::media::picture::Mode;

const WIDTH: usize = VIEW_WIDTH as usize;
const HEIGHT: usize = VIEW_HEIGHT as usize;
const GLYPH_SIZE: usize = 8;
const TEXT_PEN: u8 = 1;
const ACCENT_PEN: u8 = 2;
const PATTERN_PEN: u8 = 3;

/// Each of its dots is two pixels square.
const MEANDER: [&[u8; 8]; 8] = [
    b"########",
    b"........",
    b"#######.",
    b"#.....#.",
    b"#.###.#.",
    b"#.#...#.",
    b"#.#####.",
    b"#.......",
];
const BAND: usize = 2 * MEANDER.len() + 2;

/// The frame, in the inks of the text. All its strips are the same.
pub fn frame(game: &Game) -> Bitmap {
    let theme = &game.theme;
    let frame_pen = |at: usize| {
        let (x, y) = (at % WIDTH, at / WIDTH);
        let from_edge = y.min(HEIGHT - 1 - y);
        let pattern = theme.pattern.as_ref().map_or(0, |it| it.rows[y % 8]);
        match MEANDER.get(from_edge / 2) {
            Some(row) if row[x / 2 % 8] == b'#' => ACCENT_PEN,
            None if from_edge < BAND => ACCENT_PEN,
            None if pattern & 0x80 >> (x % 8) != 0 => PATTERN_PEN,
            _ => 0,
        }
    };
    let pens: Vec<_> = (0..WIDTH * HEIGHT).map(frame_pen).collect();
    let mut inks = [theme.paper; 16];
    inks[usize::from(TEXT_PEN)] = theme.ink;
    inks[usize::from(ACCENT_PEN)] = theme.accent;
    Bitmap {
        mode: Mode::One as u8,
        inks,
        bytes: Mode::One.encode(&pens),
    }
}

/// The dots of the game's name, a byte for each letter: the top row of them all, then the next row.
pub fn title_dots(game: &Game) -> Vec<u8> {
    let title = font::printable(&game.title).0;
    let glyphs = title.chars().filter_map(font::glyph);
    let glyphs = Vec::from_iter(glyphs.take(WIDTH / GLYPH_SIZE));
    let row = |row: usize| glyphs.iter().map(move |glyph| glyph[row]);
    (0..GLYPH_SIZE).flat_map(row).collect()
}
