//! Decodes picture files. The format is recognised from the contents, since a picture may be a part
//! of a larger file and have no name of its own.

mod colour;
mod convimg;
mod hardware;
mod indexed;
mod modern;
mod ocp;
mod screen;
#[cfg(test)]
mod tests;

pub use colour::{COLOURS, POWER_ON_INKS, from_hardware, hardware_colour, recognise, rgb};
pub use hardware::{
    PALETTE_BYTES, ROW_LINES, SCREEN, SCREEN_ROWS, driver_symbols, ink, palette_bytes,
};
pub use indexed::{indexed_png, is_our_indexed_png};
pub use modern::read as read_modern;
pub use ocp::{Font, read_palette};
pub use screen::{LINE_BYTES, Mode, Native, Palette, SCREEN_LINES};

use super::FormatError;
use super::amsdos::{strip_header, unpadded};
use crate::diagnostic::tr;
use screen::{SCREEN_BYTES, VISIBLE_BYTES};

/// The size of a headerless picture of 160×100 in mode 1, stored line after line. The V0.2 language
/// suggests this size for a view.
const BARE_BYTES: usize = 4000;
const BARE_LINE_BYTES: usize = 40;

#[derive(Debug, PartialEq)]
pub enum Art {
    /// A PNG, JPEG, GIF or BMP picture.
    Modern(image::RgbaImage),
    /// A picture in one of the CPC's own formats.
    Native(Native),
}

/// Decodes a picture of any format. With `runs_on`, an unrecognised file that is longer than screen
/// memory is read as a screen followed by other data.
pub fn read(file: &[u8], runs_on: bool) -> Result<Art, FormatError> {
    let bytes = strip_header(file);
    let as_native = || native(bytes, runs_on).map(Art::Native);
    let as_modern = |format| modern::read(bytes, format).map(Art::Modern);
    match image::guess_format(bytes) {
        Ok(format) if modern::is_modern(bytes) => as_modern(format),
        // The signature may be a coincidence. If the file is not a CPC picture either, the
        // decoder's error says what is wrong with its header.
        Ok(format) if format.reading_enabled() => as_native().or_else(|_| as_modern(format)),
        _ => as_native(),
    }
}

fn native(bytes: &[u8], runs_on: bool) -> Result<Native, FormatError> {
    if bytes.starts_with(ocp::PACKED_TAG) {
        let plain = ocp::unpack(bytes)?;
        return unpacked(&plain).unwrap_or_else(|| {
            let length = plain.len();
            Err(FormatError::new(tr!(
                "this packed OCP picture yields {length} bytes, which \
                 are neither a screen nor a window",
                "cette image OCP compressée donne {length} octets, qui \
                 ne sont ni un écran ni une fenêtre"
            )))
        });
    }
    let known = convimg::tagged(bytes)
        .or_else(|| unpacked(bytes))
        .or_else(|| convimg::untagged(bytes))
        .or_else(|| unpadded(bytes).find_map(ocp::window).map(Ok));
    let of_length = |length| unpadded(bytes).find(|start| start.len() == length);
    known.unwrap_or_else(|| match bytes.len() {
        _ if let Some(bare) = of_length(BARE_BYTES) => Ok(Native {
            mode: Some(Mode::One),
            ..Native::from_lines(bare.chunks(BARE_LINE_BYTES).map(<[u8]>::to_vec))
        }),
        _ if of_length(convimg::OVERSCAN_BYTES).is_some() => Err(convimg::overscan_refusal()),
        SCREEN_BYTES.. if runs_on => convimg::screen(bytes),
        length => Err(FormatError::new(tr!(
            "these {length} bytes are no known picture: PNG, JPEG, GIF, BMP, an OCP screen or window, \
             a ConvImgCpc screen, or {BARE_BYTES} bytes of 160×100 in mode 1",
            "ces {length} octets ne sont pas une image connue : PNG, JPEG, GIF, BMP, écran ou \
             fenêtre OCP, écran ConvImgCpc, ou {BARE_BYTES} octets de 160×100 en mode 1"
        ))),
    })
}

/// Reads an uncompressed OCP window or screen, or returns `None` if the bytes are neither.
fn unpacked(bytes: &[u8]) -> Option<Result<Native, FormatError>> {
    let is_screen = (VISIBLE_BYTES..=SCREEN_BYTES).contains(&bytes.len());
    ocp::window(bytes)
        .map(Ok)
        .or_else(|| is_screen.then(|| convimg::screen(bytes)))
}
