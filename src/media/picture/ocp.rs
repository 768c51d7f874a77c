//! Reads the files of the Advanced OCP Art Studio: packed screens, windows, palettes and fonts.

use super::colour::from_hardware;
use super::screen::{Mode, Native, Palette, SCREEN_BYTES};
use crate::diagnostic::tr;
use crate::media::FormatError;
use crate::media::amsdos::{strip_header, unpadded};

pub(super) const PACKED_TAG: &[u8] = b"MJH";

/// Decodes OCP's run-length encoding. It stops after the last block or after a whole screen, so
/// other data may follow.
pub(super) fn unpack(packed: &[u8]) -> Result<Vec<u8>, FormatError> {
    const RUN: u8 = 1;
    let cut_short = || {
        FormatError::at(
            packed.len(),
            tr!(
                "this packed OCP picture is cut short",
                "cette image OCP compressée est tronquée"
            ),
        )
    };
    let mut rest = packed;
    let mut output = Vec::new();
    while output.len() < SCREEN_BYTES
        && let Some(block) = rest.strip_prefix(PACKED_TAG)
    {
        let (length, items) = block.split_first_chunk().ok_or_else(cut_short)?;
        let end = output.len() + usize::from(u16::from_le_bytes(*length));
        rest = items;
        while output.len() < end {
            let (count, value, after) = match *rest {
                [RUN, 0, value, ref after @ ..] => (256, value, after),
                [RUN, count, value, ref after @ ..] => (count.into(), value, after),
                [] | [RUN, ..] => return Err(cut_short()),
                [value, ref after @ ..] => (1, value, after),
            };
            if output.len() + count > end {
                let cause = tr!(
                    "this packed OCP picture is damaged: a run crosses the end of its block",
                    "cette image OCP compressée est abîmée : une \
                     répétition dépasse la fin de son bloc"
                );
                return Err(FormatError::at(packed.len() - rest.len(), cause));
            }
            output.resize(output.len() + count, value);
            rest = after;
        }
    }
    Ok(output)
}

/// Reads a `.WIN` file, which is a rectangle cut from a screen. It is recognised by its last five
/// bytes, whose dimensions must match the file's length.
pub(super) fn window(bytes: &[u8]) -> Option<Native> {
    let (pixels, &[unused, low, high, height, _]) = bytes.split_last_chunk()?;
    let unused = usize::from(unused);
    let dots = unused..unused + usize::from(u16::from_le_bytes([low, high]));
    let line_bytes = dots.end.div_ceil(8);
    let fits = unused < 8
        && !dots.is_empty()
        && height > 0
        && pixels.len() == line_bytes * usize::from(height);
    fits.then(|| Native {
        dots,
        ..Native::from_lines(pixels.chunks(line_bytes).map(<[u8]>::to_vec))
    })
}

/// Reads a `.PAL` file. It gives each pen twelve colours to cycle through, of which only the first
/// is used.
pub fn read_palette(file: &[u8]) -> Result<Palette, FormatError> {
    const LENGTH: usize = 239;
    let bytes = strip_header(file);
    if !(LENGTH..=LENGTH.next_multiple_of(128)).contains(&bytes.len())
        && unpadded(bytes).all(|start| start.len() != LENGTH)
    {
        let found = bytes.len();
        return Err(FormatError::new(tr!(
            "an OCP palette has {LENGTH} bytes, and this has {found}",
            "une palette OCP fait {LENGTH} octets, et celle-ci {found}"
        )));
    }
    Ok(Palette {
        mode: Mode::from_number(bytes[0])?,
        inks: std::array::from_fn(|pen| from_hardware(bytes[3 + 12 * pen])),
    })
}

/// The glyphs of a `.FNT` file, for the characters 32 to 127.
pub struct Font(Vec<[u8; 8]>);

impl Font {
    const LENGTH: usize = 96 * 8;

    /// Reads a font. With `runs_on`, other data may follow it, provided that its first glyph, the
    /// space, is blank.
    pub fn read(file: &[u8], runs_on: bool) -> Result<Self, FormatError> {
        let bytes = strip_header(file);
        let (glyphs, _) = bytes.as_chunks();
        // A file taken from a disc may be padded to the end of its block.
        let whole = (Self::LENGTH..=1024).contains(&bytes.len());
        if whole || runs_on && bytes.len() > Self::LENGTH && glyphs[0] == [0; 8] {
            return Ok(Self(glyphs[..Self::LENGTH / 8].to_vec()));
        }
        let (length, found) = (Self::LENGTH, bytes.len());
        Err(FormatError::new(tr!(
            "an OCP font has {length} bytes, and this has {found}",
            "une police OCP fait {length} octets, et celle-ci {found}"
        )))
    }

    /// A character's glyph, or `None` if the font lacks it or leaves it blank.
    pub fn glyph(&self, character: char) -> Option<[u8; 8]> {
        let code = match character {
            '!'..='~' => character as usize,
            '£' => 127,
            _ => return None,
        };
        Some(self.0[code - 32]).filter(|glyph| *glyph != [0; 8])
    }
}
