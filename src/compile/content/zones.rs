//! A view's zones, as boxes of the pointer's cells, and the pointer itself.

use super::pictures::patch_bytes;
use crate::compile::artwork::{Bitmap, Patch};
use crate::compile::codes::{self, POINTER_HEIGHT, POINTER_WIDTH};
use crate::compile::protocol::POINTER_CELL;
use crate::game::{Point, Shape, VIEW_HEIGHT, VIEW_WIDTH, Zone};
use crate::media::picture::{Mode, rgb};
use std::collections::BTreeSet;

/// The pointer, in pixels of mode 0: `#` is light and `o` is dark.
const ARROW: [&[u8; 2 * POINTER_WIDTH]; POINTER_HEIGHT] = [
    b"oo....", b"o#o...", b"o#o...", b"o##o..", b"o##o..", b"o###o.", b"o###o.", b"o####o",
    b"o#oooo", b"oo....", b"o.....",
];

pub fn encode(zones: &[Zone], view: &Bitmap) -> Vec<u8> {
    let mut bytes = patch_bytes(&pointer(view), 0..POINTER_WIDTH);
    for zone in zones {
        for boxes in boxes(&zone.shape).chunks(u8::MAX.into()) {
            bytes.extend(codes::command(zone.command));
            bytes.push(boxes.len() as u8);
            bytes.extend(boxes.as_flattened());
        }
    }
    bytes.push(0);
    bytes
}

/// Whether the pointer is on a zone when it is at this column and row.
pub fn zone_holds(zone: &Zone, cell: (u8, u8)) -> bool {
    touches(&zone.shape, cell)
}

fn touches(shape: &Shape, (column, row): (u8, u8)) -> bool {
    let (width, height) = POINTER_CELL;
    let (left, top) = (u16::from(column) * width, u16::from(row) * height);
    (top..top + height).any(|y| (left..left + width).any(|x| contains(shape, (x, y))))
}

/// The point nearest to the middle of a zone that none of the `earlier` ones hides.
pub fn zone_point(zone: &Zone, earlier: &[&Zone]) -> Option<Point> {
    let cells = |zone: &Zone| {
        let cells_of = |[top, bottom, left, right]: [u8; 4]| {
            (top..=bottom).flat_map(move |row| (left..=right).map(move |column| (column, row)))
        };
        boxes(&zone.shape).into_iter().flat_map(cells_of)
    };
    let hidden = BTreeSet::from_iter(earlier.iter().flat_map(|it| cells(it)));
    let (first, last) = bounds(&zone.shape);
    let (width, height) = POINTER_CELL;
    (cells(zone).filter(|cell| !hidden.contains(cell)))
        .map(|(column, row)| (u16::from(column) * width, u16::from(row) * height))
        .min_by_key(|&(x, y)| {
            u32::from(x.abs_diff(first.0.midpoint(last.0)))
                + u32::from(y.abs_diff(first.1.midpoint(last.1)))
        })
}

fn pointer(view: &Bitmap) -> Patch {
    let mode = Mode::from_number(view.mode).expect("a bitmap has a real mode");
    let lightness = |&pen: &u8| {
        let [red, green, blue] = rgb(view.inks[usize::from(pen)]).map(u32::from);
        3 * red + 6 * green + blue
    };
    let pens = 0..mode.pens() as u8;
    let light = pens.clone().max_by_key(lightness).unwrap_or(0);
    let dark = pens.min_by_key(lightness).unwrap_or(0);
    let encode = |pen: &dyn Fn(u8) -> u8| {
        let dots = ARROW.iter().copied().flatten();
        let pens = dots.flat_map(|&dot| std::iter::repeat_n(pen(dot), mode.pixels_per_byte() / 2));
        mode.encode(&pens.collect::<Vec<_>>())
    };
    Patch {
        column: 0,
        line: 0,
        width: POINTER_WIDTH as u8,
        height: POINTER_HEIGHT as u8,
        keep: encode(&|dot| if dot == b'.' { u8::MAX } else { 0 }),
        bytes: encode(&|dot| match dot {
            b'#' => light,
            b'o' => dark,
            _ => 0,
        }),
    }
}

/// Boxes, as `[top, bottom, left, right]`, that together cover each cell that the shape touches.
fn boxes(shape: &Shape) -> Vec<[u8; 4]> {
    let (width, height) = POINTER_CELL;
    let mut boxes: Vec<[u8; 4]> = Vec::new();
    let (first, last) = bounds(shape);
    let cells = |first: u16, last: u16, size: u16, end: u16| {
        (first.min(end) / size) as u8..=(last.min(end - 1) / size) as u8
    };
    for row in cells(first.1, last.1, height, VIEW_HEIGHT) {
        let touches = |column: &u8| touches(shape, (*column, row));
        let columns: Vec<_> = cells(first.0, last.0, width, VIEW_WIDTH)
            .filter(touches)
            .collect();
        for run in columns.chunk_by(|left, right| left + 1 == *right) {
            let (left, right) = (run[0], run[run.len() - 1]);
            match boxes
                .iter_mut()
                .find(|it| it[1] + 1 == row && it[2..] == [left, right])
            {
                Some(above) => above[1] = row,
                None => boxes.push([row, row, left, right]),
            }
        }
    }
    boxes
}

/// Two corners, between which the whole shape lies.
fn bounds(shape: &Shape) -> (Point, Point) {
    match *shape {
        Shape::Rectangle(first, last) => (first, last),
        Shape::Circle((x, y), radius) => (
            (x.saturating_sub(radius), y.saturating_sub(radius)),
            (x.saturating_add(radius), y.saturating_add(radius)),
        ),
        Shape::Polygon(ref corners) => {
            let widen = |(first, last): (Point, Point), &(x, y): &Point| {
                (
                    (first.0.min(x), first.1.min(y)),
                    (last.0.max(x), last.1.max(y)),
                )
            };
            corners.iter().fold(((u16::MAX, u16::MAX), (0, 0)), widen)
        }
    }
}

fn contains(shape: &Shape, point: Point) -> bool {
    let from_point = |(x, y): Point| {
        (
            i64::from(x) - i64::from(point.0),
            i64::from(y) - i64::from(point.1),
        )
    };
    match shape {
        Shape::Rectangle(first, last) => {
            (first.0..=last.0).contains(&point.0) && (first.1..=last.1).contains(&point.1)
        }
        Shape::Circle(centre, radius) => {
            let (x, y) = from_point(*centre);
            x * x + y * y <= i64::from(*radius).pow(2)
        }
        Shape::Polygon(corners) => {
            let mut inside = false;
            for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                let ((x1, y1), (x2, y2)) = (from_point(from), from_point(to));
                let cross = x1 * y2 - x2 * y1;
                if cross == 0 && x1 * x2 + y1 * y2 <= 0 {
                    return true;
                }
                inside ^= (y1 > 0) != (y2 > 0) && (cross > 0) == (y2 > y1);
            }
            inside
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rectangle_is_one_box_however_it_is_written() {
        let expected = [[5, 10, 2, 7]];
        assert_eq!(boxes(&Shape::Rectangle((9, 10), (30, 21))), expected);
        assert_eq!(
            boxes(&Shape::Polygon(vec![(9, 10), (9, 21), (30, 21), (30, 10)])),
            expected
        );
    }

    #[test]
    fn a_hollow_in_a_polygon_is_outside_it() {
        let cup = Shape::Polygon(vec![(0, 0), (20, 50), (40, 0), (40, 80), (0, 80)]);
        assert!(!contains(&cup, (20, 10)));
        assert!(contains(&cup, (20, 60)) && contains(&cup, (2, 20)));
    }
}
