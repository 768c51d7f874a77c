//! Defines the screen's layout and the format of a palette, as the engine's Z80 drivers expect
//! them.

use super::{LINE_BYTES, SCREEN_LINES, hardware_colour};

pub const SCREEN: usize = 0xC000;
pub const ROW_LINES: usize = 8;
pub const SCREEN_ROWS: usize = SCREEN_LINES / ROW_LINES;
pub const PALETTE_BYTES: usize = 18;
const GA_MODE: u8 = 0x8C;
const SET_INK: u8 = 0x40;

/// The constants that `engine-z80/hardware.asm` and the display's drivers need.
pub fn driver_symbols() -> Vec<(String, i64)> {
    let symbols = [
        ("SCREEN", SCREEN),
        ("SCREEN_ROWS", SCREEN_ROWS),
        ("LINE_BYTES", LINE_BYTES),
        ("ROW_LINES", ROW_LINES),
        ("PALETTE_BYTES", PALETTE_BYTES),
        ("GA_MODE", GA_MODE.into()),
    ];
    Vec::from(symbols.map(|(name, value)| (name.to_owned(), value as i64)))
}

/// The Gate Array command that sets the selected pen to `colour`.
pub fn ink(colour: u8) -> u8 {
    SET_INK | hardware_colour(colour)
}

/// The Gate Array commands for the mode, the 16 pens and the border. Pens beyond `inks` get the
/// border's colour.
pub fn palette_bytes(mode: u8, inks: &[u8], border: u8) -> [u8; PALETTE_BYTES] {
    std::array::from_fn(|at| match at {
        0 => GA_MODE | mode,
        _ => ink(inks.get(at - 1).copied().unwrap_or(border)),
    })
}
