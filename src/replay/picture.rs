//! Comparing the screen with a PNG file.

use super::expect::Finding;
use crate::cpc::Frame;
use crate::diagnostic::Diagnostic;
use crate::files::Files;
use crate::game::VIEW_HEIGHT;
use crate::playtest::Session;
use image::ImageFormat;
use std::path::Path;

const SCREEN_WIDTH: usize = 640;
const SCREEN_HEIGHT: usize = 200;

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

/// A CPC drives each gun off, half or full; tools differ on what half is.
fn levels(rgb: [u8; 3]) -> [u8; 3] {
    rgb.map(|value| u8::from(value >= 64) + u8::from(value >= 192))
}

pub fn compare(session: &Session, path: &Path, files: &dyn Files) -> Result<Finding, Diagnostic> {
    let hint = "`dedale test --screenshots DIR` saves the screen where a replay stops";
    let bytes = files.bytes(path).map_err(|fault| fault.hint(hint))?;
    let picture = image::load_from_memory_with_format(&bytes, ImageFormat::Png)
        .map_err(|cause| Diagnostic::in_file(path, cause))?
        .into_rgb8();
    let (width, height) = (picture.width() as usize, picture.height() as usize);
    let [left, top, columns, lines] = area(width, height, session.screen_origin()).ok_or_else(|| {
        Diagnostic::in_file(path, format!("a picture of {width}×{height} matches no part of the screen"))
            .hint("a screenshot is 768×544; without the border, 160, 320 or 640 by 200, or by 128 for the view")
    })?;

    let frame = session.screenshot();
    // Whichever is finer sets the grid, so that no pixel of either goes unseen.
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
    Ok(Finding {
        holds: differences.is_empty(),
        wanted,
        found,
    })
}
