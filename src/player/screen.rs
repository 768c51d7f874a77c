//! The picture, as a canvas takes it.

use crate::cpc::{self, Frame};

/// A game draws nothing in the border, so it is shown with only this much of it on each side.
const MARGIN: (usize, usize) = (8, 4);
const GAME_SIZE: (usize, usize) = (640 + 2 * MARGIN.0, 200 + 2 * MARGIN.1);

pub struct Screen {
    frame: Frame,
    /// The frame that `picture` shows.
    shown: Option<Frame>,
    picture: Vec<[u8; 4]>,
    is_cropped: bool,
}

impl Screen {
    pub fn new(is_cropped: bool) -> Self {
        Self {
            frame: Frame::new(),
            shown: None,
            picture: Vec::new(),
            is_cropped,
        }
    }

    /// Where the machine draws.
    pub fn frame(&mut self) -> &mut Frame {
        &mut self.frame
    }

    pub fn size(&self) -> (usize, usize) {
        match self.is_cropped {
            true => GAME_SIZE,
            false => (Frame::WIDTH, Frame::HEIGHT),
        }
    }

    /// The pixel of the frame that is at this pixel of the picture. `origin` is the screen's corner.
    pub fn in_frame(&self, (x, y): (usize, usize), origin: (usize, usize)) -> (usize, usize) {
        let (width, height) = self.size();
        let left = origin.0.saturating_sub(MARGIN.0).min(Frame::WIDTH - width);
        let top = origin.1.saturating_sub(MARGIN.1);
        (left + x, top.min(Frame::HEIGHT - height) + y)
    }

    pub fn take_picture(&mut self, origin: (usize, usize)) -> Option<&[[u8; 4]]> {
        if (self.shown.as_ref()).is_some_and(|shown| are_alike(shown, &self.frame)) {
            return None;
        }
        let ((width, height), (left, top)) = (self.size(), self.in_frame((0, 0), origin));
        let palette: [_; 32] = std::array::from_fn(|colour| {
            let [red, green, blue] = cpc::rgb(colour as u8);
            [red, green, blue, u8::MAX]
        });
        self.picture.resize(width * height, [0; 4]);
        for (y, row) in (top..).zip(self.picture.chunks_mut(width)) {
            let colours = &self.frame.pixels()[y * Frame::WIDTH + left..];
            for (pixel, colour) in row.iter_mut().zip(colours) {
                *pixel = palette[usize::from(colour & 0x1F)];
            }
        }
        self.shown = Some(self.frame.clone());
        Some(&self.picture)
    }
}

/// Compares eight pixels at a time, since WebAssembly's `memcmp` takes one byte at a time.
fn are_alike(one: &Frame, other: &Frame) -> bool {
    let [one, other] = [one, other].map(|frame| frame.pixels().as_chunks().0);
    (one.iter().zip(other)).all(|(&a, &b)| u64::from_ne_bytes(a) == u64::from_ne_bytes(b))
}
