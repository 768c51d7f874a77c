//! Compares the screen with a PNG file.

use super::expect::Finding;
use crate::cpc::Frame;
use crate::diagnostic::Diagnostic;
use crate::game::VIEW_HEIGHT;
use crate::session::Session;
use image::{ImageFormat, ImageReader, Rgb, RgbImage};
use std::io::Cursor;
use std::path::Path;

const SCREEN_WIDTH: usize = 640;
const SCREEN_HEIGHT: usize = 200;
/// The colour that marks a differing pixel. No CPC can show it.
const DIFFERING: Rgb<u8> = Rgb([255, 0, 96]);

/// The part of a frame that a picture of this size stands for: its left, top, width and height.
fn area(width: usize, height: usize, (left, top): (usize, usize)) -> Option<[usize; 4]> {
    let is_whole = (width, height) == (Frame::WIDTH, 2 * Frame::HEIGHT);
    let is_inside = [160, 320, SCREEN_WIDTH].contains(&width)
        && [usize::from(VIEW_HEIGHT), SCREEN_HEIGHT].contains(&height);
    match (is_whole, is_inside) {
        (true, _) => Some([0, 0, Frame::WIDTH, Frame::HEIGHT]),
        (_, true) => Some([left, top, SCREEN_WIDTH, height]),
        _ => None,
    }
}

/// Rounds red, green and blue to the CPC's three levels: off, half and full. Tools differ on the
/// value of half.
fn levels(rgb: [u8; 3]) -> [u8; 3] {
    rgb.map(|value| u8::from(value >= 64) + u8::from(value >= 192))
}

/// Compares the screen with the PNG file in `bytes`. If they differ, it also returns a PNG file of
/// the picture in grey, with the differing pixels in red.
pub fn compare(
    session: &Session,
    path: &Path,
    bytes: &[u8],
) -> Result<(Finding, Option<Vec<u8>>), Diagnostic> {
    let reader = || ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png);
    let unreadable = |cause| Diagnostic::in_file("invalid-picture", path, cause);
    // The size comes first, since a small file may unpack to any.
    let (width, height) = reader().into_dimensions().map_err(unreadable)?;
    let (width, height) = (width as usize, height as usize);
    let [left, top, columns, lines] = area(width, height, session.screen_origin()).ok_or_else(|| {
        Diagnostic::in_file("wrong-picture-size", path, format!("a picture of {width}×{height} matches no part of the screen"))
            .hint("a screenshot is 768×544; without the border, 160, 320 or 640 by 200, or by 128 for the view")
    })?;

    let picture = reader().decode().map_err(unreadable)?.into_rgb8();
    let frame = session.screenshot();
    // The finer of the two images sets the grid, so that every pixel of both is compared.
    let rows = height.max(lines);
    let grid = (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y)));
    let mut differences: Vec<_> = grid
        .map(|(x, y)| {
            (
                (x * width / columns, y * height / rows),
                frame.rgb(left + x, top + y * lines / rows),
            )
        })
        .filter(|&((x, y), shown)| levels(picture[(x as u32, y as u32)].0) != levels(shown))
        .map(|(place, _)| place)
        .collect();
    differences.dedup();
    let found = match differences.first() {
        Some((x, y)) => format!(
            "{} of its pixels differ, the first at {x},{y}",
            differences.len()
        ),
        None => "every pixel is the same".to_owned(),
    };
    let wanted = format!("the screen to show {}", path.display());
    let holds = differences.is_empty();
    let marked = (!holds).then(|| marked(picture, &differences));
    Ok((
        Finding {
            holds,
            wanted,
            found,
        },
        marked,
    ))
}

fn marked(mut picture: RgbImage, differences: &[(usize, usize)]) -> Vec<u8> {
    for Rgb(rgb) in picture.pixels_mut() {
        *rgb = [rgb.iter().map(|level| level / 6).sum(); 3];
    }
    for &(x, y) in differences {
        picture[(x as u32, y as u32)] = DIFFERING;
    }
    let mut file = Cursor::new(Vec::new());
    (picture.write_to(&mut file, ImageFormat::Png)).expect("memory takes any picture");
    file.into_inner()
}
