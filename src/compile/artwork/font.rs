//! Loads an author's font, and completes it with accents and other characters from dedale's own.

use super::drawing::asset_error;
use crate::diagnostic::Diagnostic;
use crate::files::has_extension;
use crate::game::Asset;
use crate::media::font::glyph as our_glyph;
use crate::media::picture::Font;
use unicode_normalization::UnicodeNormalization;

type Glyph = [u8; 8];

const CEDILLA: char = '\u{327}';

/// Returns the glyphs of `characters`, in the same order, from a font in the format of the OCP Art
/// Studio.
pub fn font(asset: &Asset, characters: &[char]) -> Result<Vec<Glyph>, Diagnostic> {
    // A font may be embedded in a longer file. But a `.FNT` file of the wrong length is in some
    // other format.
    let allows_trailing_data = !has_extension(&asset.path, "fnt");
    let font = Font::read(&asset.bytes, allows_trailing_data)
        .map_err(|cause| asset_error(asset, cause))?;
    let glyph = |&character: &char| {
        let found = font.glyph(character).or_else(|| accented(&font, character));
        found.or_else(|| our_glyph(character)).unwrap_or_default()
    };
    Ok(characters.iter().map(glyph).collect())
}

/// Builds an accented letter from the author's plain letter and dedale's accent.
fn accented(font: &Font, character: char) -> Option<Glyph> {
    let [letter, mark] = character.nfd().collect::<Vec<_>>()[..] else {
        return None;
    };
    let mut rows = font.glyph(letter)?.to_vec();
    if letter == 'i' {
        remove_dot(&mut rows);
    }
    let mut accent = our_accent(mark)?;
    if mark == CEDILLA {
        rows.reverse();
        accent.reverse();
    }
    let mut glyph = add_accent(rows, &accent);
    if mark == CEDILLA {
        glyph.reverse();
    }
    Some(glyph)
}

/// The rows of pixels that a combining mark adds to a lower-case letter in dedale's font.
fn our_accent(mark: char) -> Option<Vec<u8>> {
    ['a', 'c'].into_iter().find_map(|letter| {
        let marked = our_glyph(
            [letter, mark]
                .into_iter()
                .nfc()
                .next()
                .filter(|&marked| marked != letter)?,
        )?;
        let rows = marked.into_iter().zip(our_glyph(letter)?);
        Some(
            rows.filter(|&(marked, plain)| plain == 0 && marked != 0)
                .map(|(marked, _)| marked)
                .collect(),
        )
    })
}

fn remove_dot(rows: &mut [u8]) {
    let gap = (1..4).find(|&y| rows[y] == 0 && rows[y - 1] != 0);
    rows[..gap.unwrap_or(0)].fill(0);
}

/// Puts an accent above a letter. If there is no room, the letter is shortened, keeping its
/// baseline, by removing the rows that differ least from the row above.
fn add_accent(mut rows: Vec<u8>, accent: &[u8]) -> Glyph {
    let top = |rows: &[u8]| rows.iter().take_while(|&&row| row == 0).count();
    let shift = (centre_offset(&rows) - centre_offset(accent)) / 2;
    while top(&rows) < accent.len() {
        let change =
            |&y: &usize| (rows[y] ^ rows[y - 1]).count_ones() + u32::from(rows[y] == 0) * 8;
        let redundant_row = (top(&rows) + 1..rows.len()).min_by_key(change).unwrap_or(0);
        rows.remove(redundant_row);
        rows.insert(0, 0);
    }
    let start = (top(&rows) - accent.len()).saturating_sub(1);
    for (row, &bits) in rows[start..].iter_mut().zip(accent) {
        *row = if shift < 0 {
            bits << -shift
        } else {
            bits >> shift
        };
    }
    std::array::from_fn(|y| rows[y])
}

/// How far the centre of the set pixels is to the right of the cell's centre, in half pixels.
fn centre_offset(rows: &[u8]) -> i32 {
    let columns = rows.iter().fold(0, |columns, row| columns | row);
    columns.leading_zeros() as i32 - columns.trailing_zeros() as i32
}
