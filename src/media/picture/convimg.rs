//! Reads the standard-size screens of the converter ConvImgCpc, which may be packed and may include
//! their palette.

use super::colour::{COLOURS, from_levels};
use super::screen::{LINE_BYTES, Mode, Native, Palette, SCREEN_BYTES, SCREEN_LINES, VISIBLE_BYTES};
use crate::diagnostic::tr;
use crate::media::FormatError;
use crate::media::zx0::{self, Version, copy_back};

/// The offsets of a small viewer program and of the palette, which are stored in bytes that the
/// screen does not display.
const VIEWER_AT: usize = 0x07D0;
const PALETTE_AT: usize = 0x17D0;
/// The first bytes of each known viewer program.
const VIEWERS: [&[u8]; 2] = [b"\x3A\xD0\xD7\xCD", b"\xF3\x01\x11\xBC"];

pub(super) const OVERSCAN_BYTES: usize = 31936;
/// The excess that is tolerated, since a stream often unpacks to a little more than its picture.
const SURPLUS: usize = 256;

pub(super) fn overscan_refusal() -> FormatError {
    FormatError::new(tr!(
        "this is an overscan screen: save it at the standard size, or as a PNG",
        "cet écran est en overscan : enregistrez-le à la taille normale, ou en PNG"
    ))
}

/// Reads a copy of screen memory, with the palette that may be stored in it.
pub(super) fn screen(memory: &[u8]) -> Result<Native, FormatError> {
    let hidden = &memory[PALETTE_AT..];
    let palette = if VIEWERS
        .iter()
        .any(|viewer| memory[VIEWER_AT..].starts_with(viewer))
    {
        Some(palette(hidden)?)
    } else {
        // Other programs may leave anything in these bytes, but they save the whole 16K, and
        // ConvImgCpc only the visible part.
        let written = memory.len() == VISIBLE_BYTES && hidden[1..17] != [0; 16];
        palette(hidden).ok().filter(|_| written)
    };
    Ok(Native::from_memory(memory).with(palette))
}

/// Reads a mode byte followed by the inks. A mode from &8C to &8E marks a CPC Plus palette, whose
/// 12-bit colours are rounded to the CPC's.
fn palette(bytes: &[u8]) -> Result<Palette, FormatError> {
    if let plus_mode @ 0x8C..=0x8E = bytes[0] {
        let ink = |pen: usize| {
            let (red_and_blue, green) = (bytes[1 + 2 * pen], bytes[2 + 2 * pen]);
            from_levels(
                [red_and_blue >> 4, green & 15, red_and_blue & 15].map(|level| (level + 4) / 8),
            )
        };
        return Ok(Palette {
            mode: Mode::from_number(plus_mode - 0x8C)?,
            inks: std::array::from_fn(ink),
        });
    }
    let mode = Mode::from_number(bytes[0])?;
    // Pens that the picture does not use may hold 0xFF.
    let ink = |pen: usize| match bytes[1 + pen] {
        ink @ ..COLOURS => Ok(ink),
        ink if ink == 0xFF || pen >= mode.pens() => Ok(0),
        ink => Err(FormatError::new(tr!(
            "pen {pen} has colour {ink}, and colours stop at 26",
            "l'encre {pen} a la couleur {ink}, et les couleurs s'arrêtent à 26"
        ))),
    };
    let mut inks = [0; 16];
    for (pen, slot) in inks.iter_mut().enumerate() {
        *slot = ink(pen)?;
    }
    Ok(Palette { mode, inks })
}

/// Reads a packed screen that starts with one of ConvImgCpc's tags, or returns `None` if there is
/// no such tag.
pub(super) fn tagged(bytes: &[u8]) -> Option<Result<Native, FormatError>> {
    let (tag, rest) = bytes.split_first_chunk()?;
    let unpacked = |stream: Option<&[u8]>, length: usize| {
        let plain = stream.and_then(|stream| unpack(stream, SCREEN_BYTES + SURPLUS));
        let whole = plain.filter(|plain| plain.len() >= length);
        whole.ok_or_else(|| {
            FormatError::new(tr!(
                "this packed ConvImgCpc screen is damaged or cut short",
                "cet écran compressé par ConvImgCpc est abîmé ou tronqué"
            ))
        })
    };
    Some(match tag {
        b"PKSL" => unpacked(rest.get(17..), LINE_BYTES * SCREEN_LINES).and_then(|columns| {
            let line = |y| {
                (0..LINE_BYTES)
                    .map(|x| columns[SCREEN_LINES * x + y])
                    .collect()
            };
            // This tag has room only for a CPC palette, so a Plus mode byte is refused.
            Mode::from_number(rest[0])?;
            Ok(Native::from_lines((0..SCREEN_LINES).map(line)).with(Some(palette(rest)?)))
        }),
        b"PKSP" => {
            unpacked(Some(rest), VISIBLE_BYTES).and_then(|memory| screen(&memory[..VISIBLE_BYTES]))
        }
        b"PKVL" | b"PKVP" => Err(overscan_refusal()),
        b"PKS3" => Err(FormatError::new(tr!(
            "this screen changes mode from line to line: save it in mode 0, 1 or 2",
            "cet écran change de mode d'une ligne à l'autre : enregistrez-le en mode 0, 1 ou 2"
        ))),
        _ => return None,
    })
}

/// Reads a packed screen that has no tag, as recent versions write them. Each method is tried until
/// one gives the size of a screen.
pub(super) fn untagged(bytes: &[u8]) -> Option<Result<Native, FormatError>> {
    let limit = OVERSCAN_BYTES + SURPLUS;
    let trials = [
        zx0::unpack(bytes, Version::Two, limit),
        zx0::unpack(bytes, Version::One, limit),
        unpack(bytes, limit),
    ];
    trials
        .into_iter()
        .flatten()
        .find_map(|memory| match memory.len() {
            OVERSCAN_BYTES.. => Some(Err(overscan_refusal())),
            length if (VISIBLE_BYTES..VISIBLE_BYTES + SURPLUS).contains(&length) => {
                Some(screen(&memory[..VISIBLE_BYTES]))
            }
            _ => None,
        })
}

/// Decodes the sliding-window compression that ConvImgCpc calls "Standard".
fn unpack(mut stream: &[u8], limit: usize) -> Option<Vec<u8>> {
    let mut next = || stream.split_off_first().map(|&byte| usize::from(byte));
    let mut output = Vec::new();
    while output.len() <= limit {
        let flags = next()?;
        for item in 0..8 {
            let code = next()?;
            if flags >> item & 1 == 0 {
                output.push(code as u8);
                continue;
            }
            let (distance, count) = match code {
                0x00 => return Some(output),
                0x01 => (256, 256),
                0x02..=0x0E => (code, code),
                0x0F => next().map(|both| (both + 1, both + 1))?,
                0x10..=0x1F => ((code & 15) * 256 + next()? + 1, next()? + 1),
                0x20..=0x3F => (next()? + 1, (code & 31) + 2),
                0x40..=0x7F => ((code & 63) + 1, 2),
                _ => ((code & 15) * 256 + next()? + 1, (code >> 4 & 7) + 3),
            };
            copy_back(&mut output, distance, count, limit)?;
        }
    }
    None
}
