//! Reading the text of a frame from its pixels, by font.

use crate::cpc::{Frame, Machine, Output};
use crate::firmware::Firmware;
use crate::media::font;
use std::collections::HashMap;

const ROWS: usize = 25;
const WIDTH: usize = 640;
/// How many of the frame's pixels make one of the screen's, in modes 1, 2 and 0.
const PIXEL_WIDTHS: [usize; 3] = [2, 1, 4];
/// Where Amstrad's lower ROM keeps the glyph of code 0.
const ROM_FONT: usize = 0x3800;

type Glyph = [u8; 8];
/// The colours of a character's place, row by row.
type Cell = [[u8; 8]; 8];

/// The next whole frame, drawn by a copy of the machine so that no time passes for it.
pub fn next_frame(machine: &Machine) -> Frame {
    let (mut machine, mut frame) = (machine.clone(), Frame::new());
    for _ in 0..2 {
        let mut output = Output {
            frame: Some(&mut frame),
            samples: None,
        };
        machine.run_frame(&mut output, &mut ());
    }
    frame
}

/// Where the CRTC's two syncs put the 640×200 screen in a frame.
pub fn origin(crtc: [u8; 18]) -> (usize, usize) {
    let place = |usual: usize, usual_sync: usize, sync: u8, step: usize, most: usize| {
        (usual + usual_sync * step)
            .saturating_sub(usize::from(sync) * step)
            .min(most)
    };
    (
        place(Frame::SCREEN_X, 46, crtc[2], 16, Frame::WIDTH - WIDTH),
        place(Frame::SCREEN_Y, 30, crtc[7], 8, Frame::HEIGHT - 8 * ROWS),
    )
}

/// A line for each row of characters, in whichever mode reads best. A row of a picture is empty.
pub fn read(frame: &Frame, (left, top): (usize, usize), firmware: &Firmware) -> Vec<String> {
    let mut glyphs: HashMap<Glyph, char> = HashMap::new();
    if !firmware.starts_disc {
        let (rom_glyphs, _) = firmware.roms.lower[ROM_FONT..].as_chunks();
        glyphs.extend((b'!'..=b'~').map(|code| (rom_glyphs[usize::from(code)], char::from(code))));
    }
    glyphs.extend(font::glyphs().map(|(character, glyph)| (glyph, character)));
    // A cell of one colour would match a glyph that is all paper or all ink.
    glyphs.retain(|&glyph, _| glyph != [0; 8] && glyph != [0xFF; 8]);

    let read_row = |row: usize| {
        let readings = PIXEL_WIDTHS
            .map(|width| read_cells(&cells(frame, left, top + 8 * row, width), &glyphs));
        let best = readings.into_iter().rev().max_by_key(|(score, _)| *score);
        best.filter(|(score, _)| *score > 0)
            .map(|(_, text)| text)
            .unwrap_or_default()
    };
    (0..ROWS).map(read_row).collect()
}

fn cells(frame: &Frame, left: usize, top: usize, pixel_width: usize) -> Vec<Cell> {
    // Mode 2 comes out a pixel early.
    let left = left.saturating_sub(usize::from(pixel_width == 1));
    let cell = |start: usize| -> Cell {
        std::array::from_fn(|y| {
            std::array::from_fn(|x| frame.pixel(left + start + x * pixel_width, top + y))
        })
    };
    (0..WIDTH).step_by(8 * pixel_width).map(cell).collect()
}

/// Reads a row. Returns a score, which rises with each character and falls with each unknown shape, and
/// the text.
fn read_cells(cells: &[Cell], glyphs: &HashMap<Glyph, char>) -> (isize, String) {
    let mut text = String::new();
    let mut score = 0;
    let mut strangers = Vec::new();
    for cell in cells {
        let character = read_cell(cell, glyphs);
        text.push(character.unwrap_or(' '));
        match character {
            // These do not score, since the edges in a picture look like them.
            Some('_' | '-' | '.' | '|') => {}
            Some(character) => score += if character.is_alphanumeric() { 2 } else { 1 },
            None if is_plain(cell) || strangers.contains(&cell) => {}
            None => strangers.push(cell),
        }
    }
    // A background pattern and a cursor are no reason to doubt a row.
    let doubts = strangers.len().saturating_sub(2) as isize;
    (score - 4 * doubts, text.trim_end().to_owned())
}

fn is_plain(cell: &Cell) -> bool {
    cell.as_flattened()
        .iter()
        .all(|&colour| colour == cell[0][0])
}

/// The character that a cell shows, with any of its colours as the ink.
fn read_cell(cell: &Cell, glyphs: &HashMap<Glyph, char>) -> Option<char> {
    let present = cell
        .as_flattened()
        .iter()
        .fold(0u32, |set, &colour| set | 1 << colour);
    let inks = (0..32).filter(|ink| present >> ink & 1 != 0);
    let shape = |ink| {
        cell.map(|row| {
            row.iter()
                .fold(0, |bits, &colour| bits << 1 | u8::from(colour == ink))
        })
    };
    let characters = inks.filter_map(|ink| glyphs.get(&shape(ink)).copied());
    characters.max_by_key(|character| character.is_alphanumeric())
}
