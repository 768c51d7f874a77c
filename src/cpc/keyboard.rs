//! The keyboard: a matrix of 10 lines of 8 switches, which the joysticks share.
//!
//! A program selects a line through the PPI's port C, and reads it through the PSG's I/O port.

use std::fmt;

/// The keys' names, as on a British keyboard. Each row here is one line of the matrix.
#[rustfmt::skip]
const NAMES: [&str; 80] = [
    "UP", "RIGHT", "DOWN", "F9", "F6", "F3", "ENTER", "F_DOT",
    "LEFT", "COPY", "F7", "F8", "F5", "F1", "F2", "F0",
    "CLR", "LEFT_BRACKET", "RETURN", "RIGHT_BRACKET", "F4", "SHIFT", "BACKSLASH", "CONTROL",
    "CARET", "MINUS", "AT", "P", "SEMICOLON", "COLON", "SLASH", "DOT",
    "0", "9", "O", "I", "L", "K", "M", "COMMA",
    "8", "7", "U", "Y", "H", "J", "N", "SPACE",
    "6", "5", "R", "T", "G", "F", "B", "V",
    "4", "3", "E", "W", "S", "D", "C", "X",
    "1", "2", "ESC", "Q", "TAB", "A", "CAPS_LOCK", "Z",
    "JOY_UP", "JOY_DOWN", "JOY_LEFT", "JOY_RIGHT", "JOY_FIRE", "JOY_FIRE2", "JOY_FIRE3", "DEL",
];

/// A key or joystick switch, by its place in the matrix: eight times its line, plus its bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(u8);

impl Key {
    pub const UP: Self = Self(0);
    pub const RIGHT: Self = Self(1);
    pub const DOWN: Self = Self(2);
    pub const LEFT: Self = Self(8);
    pub const ENTER: Self = Self(6);
    pub const COPY: Self = Self(9);
    pub const CLR: Self = Self(16);
    pub const RETURN: Self = Self(18);
    pub const SHIFT: Self = Self(21);
    pub const CONTROL: Self = Self(23);
    pub const SPACE: Self = Self(47);
    pub const ESC: Self = Self(66);
    pub const TAB: Self = Self(68);
    pub const CAPS_LOCK: Self = Self(70);
    pub const DEL: Self = Self(79);
    pub const JOY_UP: Self = Self(72);
    pub const JOY_DOWN: Self = Self(73);
    pub const JOY_LEFT: Self = Self(74);
    pub const JOY_RIGHT: Self = Self(75);
    pub const JOY_FIRE: Self = Self(76);
    pub const JOY_FIRE2: Self = Self(77);

    pub const fn new(number: u8) -> Option<Self> {
        if (number as usize) < NAMES.len() {
            Some(Self(number))
        } else {
            None
        }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..NAMES.len() as u8).map(Self)
    }

    /// Case is ignored.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::all().find(|key| key.name().eq_ignore_ascii_case(name))
    }

    pub const fn number(self) -> u8 {
        self.0
    }

    pub fn name(self) -> &'static str {
        NAMES[usize::from(self.0)]
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Which keys are down: one byte for each line, and in it one bit for each key.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Matrix([u8; NAMES.len() / 8]);

impl Matrix {
    pub fn holds(&self, key: Key) -> bool {
        self.0[usize::from(key.0 / 8)] & 1 << (key.0 % 8) != 0
    }

    pub fn set(&mut self, key: Key, down: bool) {
        let (line, bit) = (&mut self.0[usize::from(key.0 / 8)], 1 << (key.0 % 8));
        *line = if down { *line | bit } else { *line & !bit };
    }

    /// Reads a line, with a 0 bit for each key that is down.
    ///
    /// The matrix has no diodes, so current also flows through other lines that share a closed
    /// column. Holding three corners of a rectangle thus makes the fourth a ghost key.
    pub fn scan(&self, line: u8) -> u8 {
        let mut columns = self.0.get(usize::from(line)).copied().unwrap_or(0);
        loop {
            let joined = self.0.iter().filter(|&&other| other & columns != 0);
            let reached = joined.fold(columns, |all, other| all | other);
            if reached == columns {
                return !columns;
            }
            columns = reached;
        }
    }
}
