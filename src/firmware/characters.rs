//! Our firmware's character set: ASCII, the CPC's blocks and lines, then Latin-9 for the accents.

use crate::media::font;

/// The characters from &80. Bits 0 to 3 of the code fill the top left, top right, bottom left and
/// bottom right.
const BLOCKS: &str = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";
/// The characters from &90. Bits 0 to 3 of the code join the middle to the top, right, bottom and
/// left.
const LINES: &str = "·╵╶└╷│┌├╴┘─┴┐┤┬┼";

/// The character shown for a code sent to [`super::TXT_OUTPUT`], or `None` for a control code.
pub fn character(code: u8) -> Option<char> {
    match code {
        ..b' ' => None,
        0x7F => Some('▒'),
        0x80..0x90 => BLOCKS.chars().nth(usize::from(code & 0xF)),
        0x90..0xA0 => LINES.chars().nth(usize::from(code & 0xF)),
        // Latin-9 has the euro sign here, but every CPC has the copyright sign.
        0xA4 => Some('©'),
        // Where Latin-9 differs from Latin-1. A library's decoder would double the web player's size.
        0xA6 => Some('Š'),
        0xA8 => Some('š'),
        0xB4 => Some('Ž'),
        0xB8 => Some('ž'),
        0xBC => Some('Œ'),
        0xBD => Some('œ'),
        0xBE => Some('Ÿ'),
        _ => Some(code.into()),
    }
}

/// The 8×8 bitmap of a character. One that the font lacks is drawn as the shaded block, &7F.
pub(super) fn matrix(code: u8) -> [u8; 8] {
    const SHADE: [u8; 8] = [0xAA, 0x55, 0xAA, 0x55, 0xAA, 0x55, 0xAA, 0x55];
    let part = |bit: usize, pixels: u8| pixels * (code >> bit & 1);
    match code {
        0x80..0x90 => {
            std::array::from_fn(|row| part(row / 4 * 2, 0xF0) | part(row / 4 * 2 + 1, 0x0F))
        }
        0x90..0xA0 => std::array::from_fn(|row| match row {
            0..3 => part(0, 0x18),
            3..5 => part(3, 0xE0) | 0x18 | part(1, 0x07),
            _ => part(2, 0x18),
        }),
        _ => character(code).and_then(font::glyph).unwrap_or(SHADE),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_show_what_they_are_read_as() {
        let shown: String = b"A\xA3\xE9\xBD\x85\x96"
            .iter()
            .filter_map(|&it| character(it))
            .collect();
        assert_eq!(shown, "A£éœ▌┌");
        assert_eq!(Some(matrix(0xE9)), font::glyph('é'));
        assert_eq!(matrix(0x85), [0xF0; 8]);
        assert_eq!(matrix(0x96), [0, 0, 0, 0x1F, 0x1F, 0x18, 0x18, 0x18]);
    }
}
