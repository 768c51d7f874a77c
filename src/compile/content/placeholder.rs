//! What a view with no picture shows: the game's name, in a frame of meanders.

use crate::compile::artwork::Bitmap;
use crate::game::{Game, VIEW_HEIGHT, VIEW_WIDTH};
use crate::media::font;
use crate::media::picture::Mode;

const WIDTH: usize = VIEW_WIDTH as usize;
const HEIGHT: usize = VIEW_HEIGHT as usize;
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

/// In the inks of the text.
pub fn bitmap(game: &Game) -> Bitmap {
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
    let mut pens: Vec<_> = (0..WIDTH * HEIGHT).map(frame_pen).collect();
    write_title(&mut pens, &font::printable(&game.title).0);
    let mut inks = [theme.paper; 16];
    inks[usize::from(TEXT_PEN)] = theme.ink;
    inks[usize::from(ACCENT_PEN)] = theme.accent;
    Bitmap {
        mode: Mode::One as u8,
        inks,
        bytes: Mode::One.encode(&pens),
    }
}

/// Twice as tall, and twice as wide too if it fits.
fn write_title(pens: &mut [u8], title: &str) {
    let glyphs: Vec<_> = title
        .chars()
        .filter_map(font::glyph)
        .take(WIDTH / 8)
        .collect();
    let stretch = if glyphs.len() * 16 <= WIDTH - 16 {
        2
    } else {
        1
    };
    let width = glyphs.len() * 8 * stretch;
    for y in 0..16 {
        let line = &mut pens[(HEIGHT / 2 - 8 + y) * WIDTH + (WIDTH - width) / 2..][..width];
        for (x, pen) in line.iter_mut().enumerate() {
            let dot = x / stretch;
            if glyphs[dot / 8][y / 2] & 0x80 >> (dot % 8) != 0 {
                *pen = TEXT_PEN;
            }
        }
    }
}
