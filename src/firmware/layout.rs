//! Which code each key gives, under the British, French and Spanish firmware.

use crate::cpc::Key;

/// The key codes that are not characters. From `KEYPAD` on come the keypad's ten digits, its dot,
/// ENTER and CONTROL-ENTER.
pub(super) const KEYPAD: u8 = 0x80;
pub(super) const CAPS_LOCK: u8 = 0xFD;
pub(super) const SHIFT_LOCK: u8 = 0xFE;
pub(super) const NOTHING: u8 = 0xFF;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    #[default]
    British,
    French,
    Spanish,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keystroke {
    pub key: Key,
    pub shift: bool,
}

/// The key numbers of the four rows of character keys, from the top left.
const ROWS: [&[u8]; 4] = [
    &[64, 65, 57, 56, 49, 48, 41, 40, 33, 32, 25, 24],
    &[67, 59, 58, 50, 51, 43, 42, 35, 34, 27, 26, 17],
    &[69, 60, 61, 53, 52, 44, 45, 37, 36, 29, 28, 19],
    &[71, 63, 62, 55, 54, 46, 38, 39, 31, 30, 22],
];

/// The other keys, with their codes alone, with SHIFT and with CONTROL, and whether they repeat.
const OTHER_KEYS: [(Key, [u8; 3], bool); 19] = [
    (Key::UP, [0xF0, 0xF4, 0xF8], true),
    (Key::DOWN, [0xF1, 0xF5, 0xF9], true),
    (Key::LEFT, [0xF2, 0xF6, 0xFA], true),
    (Key::RIGHT, [0xF3, 0xF7, 0xFB], true),
    (Key::COPY, [0xE0; 3], true),
    (Key::CLR, [0x10; 3], true),
    (Key::DEL, [0x7F; 3], true),
    (Key::SPACE, [b' ', b' ', NOTHING], true),
    (Key::RETURN, [b'\r'; 3], false),
    (Key::ENTER, [KEYPAD + 11, KEYPAD + 11, KEYPAD + 12], false),
    (Key::ESC, [0xFC; 3], false),
    (Key::TAB, [b'\t', b'\t', 0xE1], false),
    (Key::CAPS_LOCK, [CAPS_LOCK, CAPS_LOCK, SHIFT_LOCK], false),
    (Key::JOY_UP, [0x0B, 0x0B, NOTHING], true),
    (Key::JOY_DOWN, [0x0A, 0x0A, NOTHING], true),
    (Key::JOY_LEFT, [0x08, 0x08, NOTHING], true),
    (Key::JOY_RIGHT, [0x09, 0x09, NOTHING], true),
    (Key::JOY_FIRE, [b'X', b'X', NOTHING], false),
    (Key::JOY_FIRE2, [b'Z', b'Z', NOTHING], false),
];

/// The key numbers of the keypad's 0 to 9, and of its dot.
const KEYPAD_KEYS: [u8; 11] = [15, 13, 14, 5, 20, 12, 4, 10, 11, 3, 7];

impl Layout {
    /// The characters printed on the keys of [`ROWS`], without SHIFT and with it.
    #[rustfmt::skip]
    fn caps(self) -> [[&'static str; 4]; 2] {
        match self {
            Self::British => [
                ["1234567890-^", "qwertyuiop@[", "asdfghjkl:;]", "zxcvbnm,./\\"],
                ["!\"#$%&'()_=£", "QWERTYUIOP|{", "ASDFGHJKL*+}", "ZXCVBNM<>?`"],
            ],
            Self::French => [
                ["&é\"'(]è!çà)-", "azertyuiop^*", "qsdfghjklmù#", "wxcvbn,;:=$"],
                ["1234567890[_", "AZERTYUIOP|<", "QSDFGHJKLM%>", "WXCVBN?./+@"],
            ],
            Self::Spanish => [
                ["1234567890-^", "qwertyuiop@[", "asdfghjklñ;]", "zxcvbnm,./\\"],
                ["!\"#$%&'()_=₧", "QWERTYUIOP|*", "ASDFGHJKLÑ:+", "ZXCVBNM<>?`"],
            ],
        }
    }

    /// The firmware's code for a key's character. The French ROMs put their accented letters in the
    /// places of five ASCII characters.
    fn code(cap: char) -> u8 {
        match cap {
            'à' => b'@',
            'ç' => b'\\',
            'é' => b'{',
            'ù' => b'|',
            'è' => b'}',
            'Ñ' => 0xA1,
            '£' | '₧' => 0xA3,
            'ñ' => 0xAB,
            ascii => ascii as u8,
        }
    }

    fn strokes(self) -> impl Iterator<Item = (Keystroke, char)> {
        let layer = |(rows, shift): ([&'static str; 4], bool)| {
            let keys = ROWS.into_iter().flatten().filter_map(|&it| Key::new(it));
            keys.map(move |key| Keystroke { key, shift })
                .zip(rows.into_iter().flat_map(str::chars))
        };
        self.caps().into_iter().zip([false, true]).flat_map(layer)
    }

    /// The key that has this character on its cap, or else one that gives its ASCII code.
    pub fn keys_for(self, character: char) -> Option<Keystroke> {
        let key = match character {
            ' ' => Key::SPACE,
            '\n' | '\r' => Key::RETURN,
            '\t' => Key::TAB,
            '\x1b' => Key::ESC,
            '\x08' | '\x7f' => Key::DEL,
            _ => {
                let has_code = |cap| character.is_ascii() && Self::code(cap) == character as u8;
                let found = (self.strokes().find(|&(_, cap)| cap == character))
                    .or_else(|| self.strokes().find(|&(_, cap)| has_code(cap)));
                return found.map(|(stroke, _)| stroke);
            }
        };
        Some(Keystroke { key, shift: false })
    }
}

/// The keyboard tables of our firmware: the codes of the 80 keys alone, with SHIFT and with
/// CONTROL, then one bit for each key, which is set if it repeats.
pub(super) fn firmware_tables() -> Vec<u8> {
    let mut codes = [[NOTHING; 80]; 3];
    let mut repeats = [0; 10];
    let mut give = |key: u8, given: [u8; 3], repeating: bool| {
        for (table, code) in codes.iter_mut().zip(given) {
            table[usize::from(key)] = code;
        }
        repeats[usize::from(key / 8)] |= u8::from(repeating) << (key % 8);
    };
    let (plain, shifted): (Vec<_>, Vec<_>) = Layout::British.strokes().partition(|it| !it.0.shift);
    for ((stroke, cap), (_, shifted)) in plain.into_iter().zip(shifted) {
        let control = match cap {
            '@'..='z' => cap as u8 & 0x1F,
            '0' => 0x1F,
            '2' => b'~',
            _ => NOTHING,
        };
        give(
            stroke.key.number(),
            [cap as u8, Layout::code(shifted), control],
            true,
        );
    }
    for (key, given, repeating) in OTHER_KEYS {
        give(key.number(), given, repeating);
    }
    for (key, code) in KEYPAD_KEYS.into_iter().zip(KEYPAD..) {
        give(key, [code; 3], false);
    }
    [codes.as_flattened(), &repeats].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelt(layout: Layout, text: &str) -> String {
        let spell = |character| match layout.keys_for(character) {
            Some(Keystroke { key, shift: true }) => format!("^{key}"),
            Some(Keystroke { key, .. }) => key.to_string(),
            None => "none".into(),
        };
        text.chars().map(spell).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn each_layout_types_on_its_own_keys() {
        assert_eq!(
            spelt(Layout::British, "aM1\"|\né"),
            "A ^M 1 ^2 ^AT RETURN none"
        );
        assert_eq!(spelt(Layout::French, "aM1\",é{"), "Q ^COLON ^1 3 M 2 2");
        assert_eq!(
            spelt(Layout::Spanish, "ñÑ:\0"),
            "COLON ^COLON ^SEMICOLON none"
        );
    }
}
