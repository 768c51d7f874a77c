//! Chooses a picture's inks, and then a pen for each pixel, with ordered dithering if asked. All
//! the arithmetic is in integers, so that every platform gives the same result.

use crate::game::Colour;
use crate::media::picture::{self, COLOURS};
use std::collections::BTreeMap;

pub type Rgb = [u8; 3];

/// A colour as its luma and two colour differences, scaled so that the distance between two shades
/// approximates how different they look.
#[derive(Clone, Copy, Default)]
struct Shade([i32; 3]);

impl Shade {
    fn new(rgb: Rgb) -> Self {
        let [red, green, blue] = rgb.map(i32::from);
        let luma = (77 * red + 150 * green + 29 * blue) / 64;
        Self([luma, (4 * red - luma) * 6 / 8, (4 * blue - luma) * 4 / 8])
    }

    fn of(colour: Colour) -> Self {
        Self::new(picture::rgb(colour))
    }

    fn minus(self, other: Self) -> Self {
        Self(std::array::from_fn(|axis| self.0[axis] - other.0[axis]))
    }

    fn dot(self, other: Self) -> i32 {
        (0..3).map(|axis| self.0[axis] * other.0[axis]).sum()
    }

    /// The square of the distance between two shades.
    fn distance(self, other: Self) -> i32 {
        self.minus(other).dot(self.minus(other))
    }

    /// Approximates this shade by dithering `from` with `to`. Returns how many of a dither cell's
    /// pixels get `to`, and the visible error of that mix.
    fn mix(self, from: Self, to: Self) -> (i32, i32) {
        let step = to.minus(from);
        let contrast = step.dot(step);
        if contrast == 0 {
            return (0, self.distance(from));
        }
        let share = ((self.minus(from).dot(step) * CELL_PIXELS + contrast / 2) / contrast)
            .clamp(0, CELL_PIXELS);
        let seen = Self(std::array::from_fn(|axis| {
            from.0[axis] + step.0[axis] * share / CELL_PIXELS
        }));
        let grain = contrast / (CELL_PIXELS * CELL_PIXELS) * share * (CELL_PIXELS - share);
        (share, self.distance(seen) + grain / GRAIN_TOLERANCE)
    }
}

/// The Bayer matrix, which gives the order in which the pixels of a dither cell change colour.
const THRESHOLDS: [[i32; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
/// The number of pixels in a dither cell.
const CELL_PIXELS: i32 = 16;
/// The error due to a dither's grain is divided by this, since it is less visible than the same
/// error over a flat area.
const GRAIN_TOLERANCE: i32 = 8;

/// The weighted number of pixels of each colour, and whether they are dithered. Colours are
/// rounded, so that similar ones are counted together.
#[derive(Default)]
pub struct Histogram(BTreeMap<(Rgb, bool), u64>);

impl Histogram {
    pub fn add(&mut self, pixels: impl Iterator<Item = Rgb>, weight: u64, dither: bool) {
        let pixels: Vec<_> = pixels.collect();
        for run in pixels.chunk_by(|a, b| a == b) {
            let rounded =
                run[0].map(|value| value.checked_add(8).map_or(u8::MAX, |value| value & !15));
            *self.0.entry((rounded, dither)).or_default() += weight * run.len() as u64;
        }
    }

    /// Chooses up to `pens` inks: those in `required`, then the colours that reduce the error most.
    /// It stops early if no other colour would reduce it.
    pub fn choose(&self, required: &[Colour], pens: usize) -> Vec<Colour> {
        let costs = Costs::new(self);
        let mut inks = required.to_vec();
        loop {
            let before = inks.clone();
            while inks.len() < pens
                && let Some(colour) = costs.best_addition(&inks)
            {
                inks.push(colour);
            }
            // Choose each ink again: one that was a good compromise among few may be a poor one
            // among many.
            for pen in (required.len()..inks.len()).rev() {
                inks.remove(pen);
                if let Some(colour) = costs.best_addition(&inks) {
                    inks.insert(pen, colour);
                }
            }
            if inks == before {
                return inks;
            }
        }
    }
}

/// For each entry of a histogram, its weight, and the error of showing it with each pair of CPC
/// colours.
struct Costs(Vec<(u64, [[i32; COLOURS as usize]; COLOURS as usize])>);

impl Costs {
    fn new(histogram: &Histogram) -> Self {
        let shades: [Shade; COLOURS as usize] =
            std::array::from_fn(|colour| Shade::of(colour as u8));
        let entries = histogram.0.iter().map(|(&(rgb, dither), &weight)| {
            let wanted = Shade::new(rgb);
            let cost = |from: Shade, to| {
                if dither {
                    wanted.mix(from, to).1
                } else {
                    wanted.distance(from).min(wanted.distance(to))
                }
            };
            let pair = |a: usize, b: usize| cost(shades[a.min(b)], shades[a.max(b)]);
            (
                weight,
                std::array::from_fn(|a| std::array::from_fn(|b| pair(a, b))),
            )
        });
        Self(entries.collect())
    }

    /// The colour that would reduce the error most if added to `inks`, if any would. Ties go to the
    /// lowest number, so that the loop in `choose` terminates.
    fn best_addition(&self, inks: &[Colour]) -> Option<Colour> {
        let mut gains = [0; COLOURS as usize];
        for (weight, pairs) in &self.0 {
            let with = |colour: usize| {
                inks.iter()
                    .map(|&ink| pairs[colour][usize::from(ink)])
                    .fold(pairs[colour][colour], i32::min)
            };
            let now = inks
                .iter()
                .map(|&ink| with(ink.into()))
                .min()
                .unwrap_or(i32::MAX);
            for (colour, gain) in gains.iter_mut().enumerate() {
                *gain += weight * (now - with(colour)).max(0) as u64;
            }
        }
        (0..COLOURS)
            .rev()
            .filter(|&colour| gains[usize::from(colour)] > 0)
            .max_by_key(|&colour| gains[usize::from(colour)])
    }
}

pub fn darkest(inks: &[Colour]) -> Option<Colour> {
    inks.iter().copied().min_by_key(|&ink| Shade::of(ink).0[0])
}

/// Maps pixels to pens.
pub struct PenMapper {
    /// The usable pens from darkest to lightest, so that the dots of neighbouring mixes in a
    /// gradient line up.
    pens: Vec<(u8, Shade)>,
    /// The last colour asked for and its mix, since neighbouring pixels are often alike.
    last: Option<((Rgb, bool), Mix)>,
}

/// A darker pen, a lighter one, and the lighter one's share of a dither cell.
type Mix = (u8, u8, i32);

impl PenMapper {
    /// `inks` gives the ink of each pen. Only the pens whose ink is in `allowed` are used.
    pub fn new(inks: &[Colour], allowed: &[Colour]) -> Self {
        let pens = (0..).zip(inks).filter(|(_, ink)| allowed.contains(ink));
        let mut pens: Vec<_> = pens.map(|(pen, &ink)| (pen, Shade::of(ink))).collect();
        pens.sort_by_key(|(_, shade)| shade.0[0]);
        Self { pens, last: None }
    }

    pub fn pen(&mut self, rgb: Rgb, dither: bool, (x, y): (usize, usize)) -> u8 {
        let known = self.last.filter(|(asked, _)| *asked == (rgb, dither));
        let mix = known.map_or_else(|| self.best_mix(Shade::new(rgb), dither), |(_, mix)| mix);
        self.last = Some(((rgb, dither), mix));
        let (darker, lighter, share) = mix;
        if THRESHOLDS[y % 4][x % 4] < share {
            lighter
        } else {
            darker
        }
    }

    fn best_mix(&self, wanted: Shade, dither: bool) -> Mix {
        let mut best = (i32::MAX, (0, 0, 0));
        for (rank, &(darker, from)) in self.pens.iter().enumerate() {
            // When dithering, only pairs are tried. A single pen would often beat a sparse mix,
            // which would flatten shadows and highlights.
            let partners = if dither && self.pens.len() > 1 {
                &self.pens[rank + 1..]
            } else {
                &self.pens[rank..=rank]
            };
            for &(lighter, to) in partners {
                let (share, cost) = wanted.mix(from, to);
                best = best.min((cost, (darker, lighter, share)));
            }
        }
        best.1
    }
}
