//! Chooses a drawing's position, scale and screen mode, and resamples it to fit.
//!
//! Widths are counted in dots, the pixels of mode 2. A line is as tall as two dots are wide.

use super::drawing::Drawing;
use crate::game::{Point, VIEW_HEIGHT};
use crate::media::picture::{LINE_BYTES, Mode, SCREEN_LINES};
use std::ops::Range;

const LINE_DOTS: usize = 8 * LINE_BYTES;
/// The width of a square pixel.
const SQUARE_DOTS: usize = 2;

/// The area of the screen that a picture is to fill. It always has the screen's full width.
#[derive(Clone, Copy)]
pub struct Frame {
    pub lines: usize,
    /// The screen modes allowed, in order of preference.
    pub modes: &'static [Mode],
}

pub const VIEW: Frame = Frame {
    lines: VIEW_HEIGHT as usize,
    modes: &[Mode::Zero, Mode::One],
};

pub const SCREEN: Frame = Frame {
    lines: SCREEN_LINES,
    modes: &[Mode::Zero, Mode::One, Mode::Two],
};

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub mode: Mode,
    /// Whether every pixel and every colour of the drawing is shown unchanged.
    pub is_lossless: bool,
    lines: usize,
    /// The width in dots of one of the drawing's pixels, before zooming.
    pixel_dots: usize,
    /// The scale, as a numerator and a denominator.
    zoom: (usize, usize),
    /// The left margin, in dots.
    left: usize,
    /// The top margin, in lines. It is negative when blank lines at the top of the drawing are
    /// cropped.
    top: isize,
}

impl Layout {
    pub fn new(drawing: &Drawing, frame: Frame, asked: Option<Mode>) -> Self {
        let asked = asked.or(drawing.native.map(|native| native.mode));
        // A view shows mode 2 art in mode 1.
        let asked = asked.map(|mode| {
            if frame.modes.contains(&mode) {
                mode
            } else {
                Mode::One
            }
        });
        let modes = asked.as_ref().map_or(frame.modes, std::slice::from_ref);
        Self::exact(drawing, frame, modes).unwrap_or_else(|| Self::scaled(drawing, frame, modes[0]))
    }

    /// Lays out pixel art at its original size, in a mode that loses nothing if there is one.
    /// Returns `None` if the drawing has colours that the CPC lacks, or has to be resampled to fit.
    fn exact(drawing: &Drawing, frame: Frame, modes: &[Mode]) -> Option<Self> {
        let colours = drawing.colours.as_ref()?.len();
        let (across, down) = block_size(drawing);
        let own_dots = pixel_dots(drawing);
        let width = drawing.width() * own_dots;
        let shown_from = first_line_shown(drawing, frame).filter(|_| width <= LINE_DOTS);
        // Editors and emulators often export pixel art enlarged by a whole factor, which is undone
        // here.
        let enlargement = match shown_from {
            Some(_) => 1,
            None => width
                .div_ceil(LINE_DOTS)
                .max(drawing.height().div_ceil(frame.lines)),
        };
        if down % enlargement != 0 {
            return None;
        }
        let is_lossless_in = |mode: Mode, dots: usize| {
            colours <= mode.pens() && (across * dots).is_multiple_of(enlargement * mode.dots())
        };
        let same_proportions = modes
            .iter()
            .map(|&mode| (mode, own_dots))
            .find(|&(mode, dots)| is_lossless_in(mode, dots));
        // Small art with too many colours for square pixels must have been drawn for mode 0's wide
        // ones.
        let wide_dots = Mode::Zero.dots();
        let may_widen = drawing.native.is_none()
            && modes[0] == Mode::Zero
            && drawing.width() * wide_dots <= LINE_DOTS * enlargement;
        let (mode, pixel_dots) = same_proportions
            .or(may_widen.then_some((Mode::Zero, wide_dots)))
            .unwrap_or((modes[0], own_dots));
        let layout = Self {
            is_lossless: is_lossless_in(mode, pixel_dots),
            ..Self::centred(drawing, frame, mode, pixel_dots, (1, enlargement))
        };
        Some(match shown_from {
            Some(line) if drawing.height() > frame.lines => Self {
                top: -(line as isize),
                ..layout
            },
            _ => layout,
        })
    }

    /// Lays out a drawing as large as fits in the frame, keeping its proportions.
    fn scaled(drawing: &Drawing, frame: Frame, mode: Mode) -> Self {
        let pixel_dots = pixel_dots(drawing);
        let width = drawing.width() * pixel_dots;
        let zoom = if width * frame.lines > LINE_DOTS * drawing.height() {
            (LINE_DOTS, width)
        } else {
            (frame.lines, drawing.height())
        };
        Self::centred(drawing, frame, mode, pixel_dots, zoom)
    }

    fn centred(
        drawing: &Drawing,
        frame: Frame,
        mode: Mode,
        pixel_dots: usize,
        zoom: (usize, usize),
    ) -> Self {
        let margin = |room: usize, size: usize| room.saturating_sub(size * zoom.0 / zoom.1) / 2;
        let left = margin(LINE_DOTS, drawing.width() * pixel_dots);
        Self {
            mode,
            is_lossless: false,
            lines: frame.lines,
            pixel_dots,
            zoom,
            left: (left + mode.dots() / 2) / mode.dots() * mode.dots(),
            top: margin(frame.lines, drawing.height()) as isize,
        }
    }

    /// The layout of a sprite placed on this view, at the view's scale.
    pub fn of_sprite(&self, sprite: &Drawing, (x, y): Point) -> Self {
        Self {
            pixel_dots: sprite
                .native
                .map_or(self.pixel_dots, |native| native.mode.dots()),
            left: usize::from(x) * SQUARE_DOTS / self.mode.dots() * self.mode.dots(),
            top: y as isize,
            ..*self
        }
    }

    /// The frame's width, in pixels of the chosen mode.
    pub fn width(&self) -> usize {
        LINE_DOTS / self.mode.dots()
    }

    /// Resamples the drawing. Each pixel of the frame is the mean of the pixels that it covers, or
    /// is transparent if it lies outside the drawing.
    pub fn render(&self, drawing: &Drawing) -> Vec<[u8; 4]> {
        let (numerator, denominator) = self.zoom;
        let spans =
            |count: usize, size: usize, origin: isize, source_size, source_count| -> Vec<_> {
                let start = |at: usize| ((at * size) as i64 - origin as i64) * denominator as i64;
                (0..count)
                    .map(|at| overlaps(start(at)..start(at + 1), source_size as i64, source_count))
                    .collect()
            };
        let columns = spans(
            self.width(),
            self.mode.dots(),
            self.left as isize,
            self.pixel_dots * numerator,
            drawing.width(),
        );
        let lines = spans(self.lines, 1, self.top, numerator, drawing.height());
        let pixels = lines.iter().flat_map(|lines| {
            columns
                .iter()
                .map(move |columns| mean(drawing, columns, lines))
        });
        pixels.collect()
    }
}

/// The width in dots of a drawing's pixels. They are those of its mode if it is a CPC file or
/// exactly fills a frame in that mode, and otherwise they are square.
fn pixel_dots(drawing: &Drawing) -> usize {
    let frame_tall = [VIEW.lines, SCREEN.lines].contains(&drawing.height());
    let fills = |mode: &Mode| frame_tall && drawing.width() * mode.dots() == LINE_DOTS;
    let mode = drawing.native.map(|native| native.mode).or(SCREEN
        .modes
        .iter()
        .copied()
        .find(fills));
    mode.map_or(SQUARE_DOTS, Mode::dots)
}

/// The width and the height of the largest single-colour blocks that tile the drawing.
fn block_size(drawing: &Drawing) -> (usize, usize) {
    fn gcd(a: usize, b: usize) -> usize {
        if b == 0 { a } else { gcd(b, a % b) }
    }
    let (mut across, mut down) = (drawing.width(), drawing.height());
    for y in 0..drawing.height() {
        let line = drawing.line(y);
        across = (1..line.len())
            .filter(|&x| line[x] != line[x - 1])
            .fold(across, gcd);
        if y > 0 && line != drawing.line(y - 1) {
            down = gcd(down, y);
        }
    }
    (across, down)
}

/// The first line to show so that the drawing fits the frame's height, or `None` if it cannot fit
/// without loss. Only a full-screen drawing is ever cropped, and only of blank lines.
fn first_line_shown(drawing: &Drawing, frame: Frame) -> Option<usize> {
    let Some(spare) = drawing
        .height()
        .checked_sub(frame.lines)
        .filter(|&spare| spare > 0)
    else {
        return Some(0);
    };
    if drawing.height() != SCREEN.lines {
        return None;
    }
    let blank = drawing.line(SCREEN.lines - 1)[0];
    let mut drawn =
        (0..SCREEN.lines).filter(|&y| drawing.line(y).iter().any(|&pixel| pixel != blank));
    let first = drawn.next().unwrap_or(0);
    let end = drawn.next_back().unwrap_or(first) + 1;
    let slack = frame.lines.checked_sub(end - first)?;
    Some(if end <= frame.lines {
        0
    } else {
        first.saturating_sub(slack / 2).min(spare)
    })
}

/// Along one axis, the source pixels that `span` covers, each with the length covered. The list is
/// empty if they fill less than half of `span`.
fn overlaps(span: Range<i64>, pixel_size: i64, pixels: usize) -> Vec<(usize, u64)> {
    let (start, end) = (span.start.max(0), span.end.min(pixel_size * pixels as i64));
    if 2 * (end - start) < span.end - span.start {
        return Vec::new();
    }
    let covered = |pixel: i64| end.min((pixel + 1) * pixel_size) - start.max(pixel * pixel_size);
    (start / pixel_size..=(end - 1) / pixel_size)
        .map(|pixel| (pixel as usize, covered(pixel) as u64))
        .collect()
}

/// The mean colour of a rectangle of source pixels, weighted by their covered area and their alpha.
fn mean(drawing: &Drawing, columns: &[(usize, u64)], lines: &[(usize, u64)]) -> [u8; 4] {
    let (mut sums, mut opacity, mut area) = ([0; 3], 0, 0);
    for &(y, height) in lines {
        let line = drawing.line(y);
        for &(x, width) in columns {
            let weight = width * height * u64::from(line[x][3]);
            for (sum, value) in sums.iter_mut().zip(line[x]) {
                *sum += weight * u64::from(value);
            }
            opacity += weight;
            area += width * height;
        }
    }
    if opacity == 0 {
        return [0; 4];
    }
    let [red, green, blue] = sums.map(|sum| ((sum + opacity / 2) / opacity) as u8);
    [red, green, blue, opacity.div_ceil(area) as u8]
}
