//! What the window shows: the CPC's picture, and the window's own words over it.

use super::controls::Control;
use crate::cpc::{CrtcType, Frame, Model};
use crate::host::capture::Monitor;
use crate::media::font;
use crate::session::{Compiled, Target};
use std::sync::Arc;

/// Each scan line is shown twice, which makes a mode 1 pixel square.
pub const WIDTH: usize = Frame::WIDTH;
pub const HEIGHT: usize = 2 * Frame::HEIGHT;

const PIXEL_BYTES: usize = 4;
pub const ROW_BYTES: usize = WIDTH * PIXEL_BYTES;
/// A character's cell, in dots and scan lines.
const CELL_WIDTH: usize = 8;
const CELL_LINES: usize = 10;
const COLUMNS: usize = WIDTH / CELL_WIDTH - 4;
const MAX_NOTICE_ROWS: usize = 6;

#[derive(Clone, Default, PartialEq)]
pub struct Scene {
    pub frame: Frame,
    /// The text in the top border.
    pub status: String,
    /// The text in the bottom border.
    pub notice: String,
    /// The window's title, once another file has been opened.
    pub title: Option<String>,
    pub machine: (Model, CrtcType),
    pub monitor: Monitor,
    /// The controls that are switched on.
    pub on: Vec<Control>,
    pub quick_slot: u8,
    /// Why the files do not build.
    pub faults: String,
    pub trace: Vec<String>,
    pub transcript: Arc<String>,
    /// What is under the mouse, with the command that it gives.
    pub hovered: Option<(Target, Option<String>)>,
    pub game: Option<Played>,
    pub debugger: Option<super::panels::Shared>,
}

/// A shared value that is compared by its address, which is quick.
#[derive(Clone)]
pub struct Played(pub Arc<Compiled>);

impl PartialEq for Played {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Scene {
    /// Fills [`WIDTH`] × [`HEIGHT`] pixels.
    pub fn draw(&self, rgba: &mut [u8]) {
        let lines = &mut rgba[..Frame::HEIGHT * ROW_BYTES];
        self.frame.write_rgba(&self.monitor.palette(), lines);
        panel(lines, &wrap(&self.status), |_| CELL_LINES);
        panel(lines, &wrap(&self.notice), |spare| spare - CELL_LINES);
        for line in (0..Frame::HEIGHT).rev() {
            for row in [2 * line + 1, 2 * line] {
                rgba.copy_within(line * ROW_BYTES..(line + 1) * ROW_BYTES, row * ROW_BYTES);
            }
        }
    }
}

fn wrap(text: &str) -> Vec<String> {
    let rows = text.lines().flat_map(|line| {
        let characters: Vec<_> = font::printable(line).0.chars().collect();
        Vec::from_iter(characters.chunks(COLUMNS).map(String::from_iter))
    });
    rows.take(MAX_NOTICE_ROWS).collect()
}

/// Draws white text on a dark box, centred across. `top` gives its first scan line, from the number
/// that it leaves free.
fn panel(lines: &mut [u8], rows: &[String], top: impl Fn(usize) -> usize) {
    let Some(columns) = rows.iter().map(|row| row.chars().count() + 2).max() else {
        return;
    };
    let left = (WIDTH - columns * CELL_WIDTH) / 2;
    let top = top(Frame::HEIGHT - rows.len() * CELL_LINES);
    let (pixels, _) = lines.as_chunks_mut::<PIXEL_BYTES>();
    for (y, line) in pixels
        .chunks_mut(WIDTH)
        .skip(top)
        .take(rows.len() * CELL_LINES)
        .enumerate()
    {
        let padded = format!(" {:1$}", rows[y / CELL_LINES], columns - 1);
        for (character, cell) in padded.chars().zip(line[left..].chunks_mut(CELL_WIDTH)) {
            let glyph = font::glyph(character).unwrap_or_default();
            let bits = (y % CELL_LINES)
                .checked_sub(1)
                .and_then(|y| glyph.get(y))
                .unwrap_or(&0);
            for (x, [colour @ .., _]) in cell.iter_mut().enumerate() {
                let lit = bits << x & 0x80 != 0;
                *colour = [if lit { u8::MAX } else { 32 }; 3];
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_notice_keeps_to_the_bottom_of_the_picture_however_long() {
        let drawn = |notice: String| {
            let mut rgba = vec![0; ROW_BYTES * HEIGHT];
            Scene {
                notice,
                ..Scene::default()
            }
            .draw(&mut rgba);
            rgba
        };
        let plain = drawn(String::new());
        let screen_end = 2 * (Frame::SCREEN_Y + 200) * ROW_BYTES;
        let short = drawn("Side 2".into());
        assert!(short != plain && short[..screen_end] == plain[..screen_end]);
        let half = plain.len() / 2;
        assert!(drawn("é\x1b漢".repeat(999))[..half] == plain[..half]);
    }
}
