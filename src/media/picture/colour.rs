//! Converts the CPC's 27 colours between firmware numbers, Gate Array numbers and RGB.
//!
//! A colour's firmware number is 9 × green + 3 × red + blue, where each is 0 (off), 1 (half) or 2
//! (full).

pub const COLOURS: u8 = 27;

/// The ink that the firmware gives each pen at power-on. The last two pens flash, and their first
/// colour is listed.
pub const POWER_ON_INKS: [u8; 16] = [1, 24, 20, 6, 26, 0, 2, 8, 10, 12, 14, 16, 18, 22, 1, 16];

/// The firmware number of each of the Gate Array's 32 numbers. Five colours appear twice.
const FIRMWARE_NUMBERS: [u8; 32] = [
    13, 13, 19, 25, 1, 7, 10, 16, 7, 25, 24, 26, 6, 8, 15, 17, 1, 19, 18, 20, 0, 2, 9, 11, 4, 22,
    21, 23, 3, 5, 12, 14,
];

/// The Gate Array's 5-bit number for a colour.
pub fn hardware_colour(colour: u8) -> u8 {
    let number = FIRMWARE_NUMBERS.iter().position(|&known| known == colour);
    number.expect("colours run from 0 to 26") as u8
}

pub fn from_hardware(code: u8) -> u8 {
    FIRMWARE_NUMBERS[usize::from(code & 31)]
}

pub(super) fn from_levels([red, green, blue]: [u8; 3]) -> u8 {
    9 * green + 3 * red + blue
}

pub fn rgb(colour: u8) -> [u8; 3] {
    [colour / 3 % 3, colour / 9, colour % 3].map(|level| [0, 128, 255][usize::from(level)])
}

/// The CPC colour that a tool or an emulator meant by an RGB value, if any. Tools put the half
/// level anywhere from 0x60 to 0x80, and those that measured a real machine are up to 16 away from
/// off and from full.
pub fn recognise(rgb: [u8; 3]) -> Option<u8> {
    let [red, green, blue] = rgb.map(|value| match value {
        ..=0x14 => Some(0),
        0x5C..=0x8C => Some(1),
        0xEB.. => Some(2),
        _ => None,
    });
    Some(from_levels([red?, green?, blue?]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hardware_numbers_are_the_firmware_s() {
        let codes = b"\x54\x44\x55\x5C\x58\x5D\x4C\x45\x4D\x56\x46\x57\x5E\x40\x5F\x4E\x47\x4F\x52\x42\x53\x5A\x59\x5B\x4A\x43\x4B";
        for (colour, &code) in (0..).zip(codes) {
            assert_eq!(hardware_colour(colour) | 0x40, code);
            assert_eq!(from_hardware(code), colour);
        }
        assert_eq!(
            [0x41, 0x48, 0x49, 0x50, 0x51].map(from_hardware),
            [13, 7, 25, 1, 19]
        );
    }

    #[test]
    fn nominal_and_measured_colours_are_recognised() {
        assert!((0..COLOURS).all(|colour| recognise(rgb(colour)) == Some(colour)));
        assert_eq!(recognise([0xF3, 0x7D, 0x0D]), Some(15));
        assert_eq!(recognise([0x0F, 0xF3, 0xF2]), Some(20));
        assert_eq!(recognise([0x60, 0x00, 0x60]), Some(4));
        assert_eq!(recognise([0xC0, 0x00, 0x00]), None);
    }
}
