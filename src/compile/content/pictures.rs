//! Pictures and sprites, cut into the pieces that the engine unpacks.

use crate::compile::Context;
use crate::compile::artwork::{Bitmap, Patch};
use crate::compile::codes::{ROW_LINES, SCREEN, STRIP_COLUMNS, STRIP_LINES, word};
use crate::compile::pack::pack_all;
use crate::media::picture::LINE_BYTES;

const END_OF_LIST: [u8; 2] = [0, 0];

/// A header, and bytes that are still to be packed.
pub struct Piece {
    header: Vec<u8>,
    bytes: Vec<u8>,
}

pub fn strips(bitmap: &Bitmap) -> Vec<Piece> {
    let mut strips = Vec::new();
    for (band, lines) in bitmap.bytes.chunks(STRIP_LINES * LINE_BYTES).enumerate() {
        let height = lines.len() / LINE_BYTES;
        for left in (0..LINE_BYTES).step_by(STRIP_COLUMNS) {
            let address = SCREEN + band * STRIP_LINES / ROW_LINES * LINE_BYTES + left;
            // A short band is padded with its last line, which packs to almost nothing.
            let column =
                |x| (0..STRIP_LINES).map(move |y| lines[y.min(height - 1) * LINE_BYTES + x]);
            strips.push(Piece {
                header: [&word(address)[..], &[(height / ROW_LINES) as u8]].concat(),
                bytes: (left..left + STRIP_COLUMNS).flat_map(column).collect(),
            });
        }
    }
    strips
}

/// Cuts a sprite into columns. Each byte comes as a mask of the pixels to keep, and the pixels to
/// add.
pub fn patch_bytes(patch: &Patch, columns: std::ops::Range<usize>) -> Vec<u8> {
    let column = |x| (x..patch.bytes.len()).step_by(patch.width.into());
    let places = columns.flat_map(column);
    places
        .flat_map(|at| [patch.keep[at], patch.bytes[at]])
        .collect()
}

pub fn sprite_pieces(rank: u8, patch: &Patch) -> Vec<Piece> {
    let (left, width) = (usize::from(patch.column), usize::from(patch.width));
    let most_columns = STRIP_COLUMNS * STRIP_LINES / (2 * usize::from(patch.height));
    let piece = |first: usize| {
        let columns = first..width.min(first + most_columns);
        let strips = columns
            .clone()
            .fold(0, |strips, x| strips | 1 << ((left + x) / STRIP_COLUMNS));
        Piece {
            header: vec![
                (left + first) as u8,
                patch.line,
                columns.len() as u8,
                patch.height,
                rank,
                strips,
            ],
            bytes: patch_bytes(patch, columns),
        }
    };
    (0..width).step_by(most_columns).map(piece).collect()
}

/// Packs all the lists in one go. Each piece becomes its length, its header and its packed bytes.
pub fn pack(lists: &[Vec<Piece>], context: &Context) -> Vec<Vec<Vec<u8>>> {
    let inputs: Vec<_> = lists
        .iter()
        .flatten()
        .map(|piece| piece.bytes.clone())
        .collect();
    let mut packed = pack_all(&inputs, context).into_iter();
    let mut finish = |piece: &Piece| {
        let packed = packed.next().expect("each input is packed");
        [
            &word(piece.header.len() + packed.len())[..],
            &piece.header,
            &packed,
        ]
        .concat()
    };
    lists
        .iter()
        .map(|list| list.iter().map(&mut finish).collect())
        .collect()
}

pub fn list(packed: &[Vec<u8>]) -> Vec<u8> {
    [&packed.concat()[..], &END_OF_LIST].concat()
}
