//! Whose firmware has set up a machine's RAM. A snapshot holds no ROM, so this is all that tells.

use crate::cpc::Model;

/// Every firmware copies a table of jumps here, each to a routine of its own.
const HIGH_JUMP_BLOCK: usize = 0xB900;
const JP: u8 = 0xC3;

/// Where the first two of those jumps lead. Amstrad's 664 has the 6128's.
const TARGETS: [(Maker, Option<Model>, [u16; 2]); 3] = [
    (Maker::Dedale, None, [0xB9B4, 0xB9BE]),
    (Maker::Amstrad, Some(Model::Cpc464), [0xBA5E, 0xBA68]),
    (Maker::Amstrad, None, [0xBA5F, 0xBA66]),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Maker {
    Dedale,
    Amstrad,
}

impl Maker {
    /// With the model, if the firmware is of one alone. None if a program has taken that memory,
    /// or no firmware has started yet.
    pub fn of_ram(ram: &[u8]) -> Option<(Self, Option<Model>)> {
        let found = ram.get(HIGH_JUMP_BLOCK..)?;
        let jump = |target: u16| [JP, target as u8, (target >> 8) as u8];
        let mut known = TARGETS.into_iter();
        let known = known.find(|it| found.starts_with(it.2.map(jump).as_flattened()));
        known.map(|(maker, model, _)| (maker, model))
    }
}
