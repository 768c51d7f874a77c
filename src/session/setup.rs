//! The choices that a session starts from.

use crate::cpc::{CrtcType, Drive, Model};
use crate::firmware::RomFolder;
use crate::game::RoomId;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Setup {
    pub model: Model,
    pub crtc: CrtcType,
    /// A folder of Amstrad's ROMs, to use instead of our firmware.
    pub roms: Option<Arc<RomFolder>>,
    /// The drive that the software's discs go in.
    pub drive: Drive,
    /// Whether to type what starts the disc, where the firmware does not start it.
    pub starts_disc: bool,
    /// The seed of a game's random numbers. Without one, the timing of the keys gives it.
    pub seed: Option<u32>,
    /// The room to start in, instead of the one that the game draws.
    pub start: Option<RoomId>,
    /// Whether to look for hardware warnings.
    pub warns: bool,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            model: Model::default(),
            crtc: CrtcType::default(),
            roms: None,
            drive: Drive::A,
            starts_disc: true,
            seed: Some(0),
            start: None,
            warns: false,
        }
    }
}

impl Setup {
    /// Leaves the disc for the user to start, if the first thing typed is a disc command of BASIC's.
    pub fn before_typing(mut self, first_typed: &str) -> Self {
        let typed = first_typed.trim_start().to_lowercase();
        let first_word = typed.split(|next: char| !next.is_alphabetic()).next();
        self.starts_disc &=
            !typed.starts_with('|') && !matches!(first_word, Some("run" | "load" | "cat"));
        self
    }
}
