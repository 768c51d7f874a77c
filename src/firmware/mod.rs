//! The ROMs that a machine starts from: our own, assembled from `roms/`, or Amstrad's.

mod amstrad;
mod characters;
mod layout;
mod maker;
mod own;

pub use amstrad::RomFolder;
pub use characters::character;
pub use layout::{Keystroke, Layout};
pub use maker::Maker;

use crate::cpc::{Model, Roms};
use crate::diagnostic::Diagnostic;

/// The entry that prints the character in A.
pub const TXT_OUTPUT: u16 = 0xBB5A;
/// The entries that tell which keys are down: KM TEST KEY and KM GET JOYSTICK.
pub const KEY_TESTS: [u16; 2] = [0xBB1E, 0xBB24];

#[derive(Clone, Debug)]
pub struct Firmware {
    pub maker: Maker,
    pub roms: Roms,
    pub layout: Layout,
    /// Ours starts `DISC` unasked. Amstrad's waits for `RUN"DISC`.
    pub starts_disc: bool,
    /// Where ours stays, in the lower ROM, once it has said which entry it lacks.
    pub stop: Option<u16>,
    /// The routine of the lower ROM through which every typed key leaves its buffer: KM READ KEY.
    pub read_key: u16,
}

impl Firmware {
    /// Amstrad's if there is a folder to take it from, or else our own.
    pub fn select(model: Model, folder: Option<&RomFolder>) -> Result<Self, Diagnostic> {
        match folder {
            Some(folder) => Self::amstrad(model, folder),
            None => Ok(Self::own(model)),
        }
    }
}
