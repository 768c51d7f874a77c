//! The choices that a session starts from.

use super::SymbolTable;
use crate::cpc::{CrtcType, Drive, Model};
use crate::diagnostic::Diagnostic;
use crate::files::has_extension;
use crate::firmware::RomFolder;
use crate::game::RoomId;
use std::path::Path;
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
    pub program: ProgramOptions,
}

/// What the user adds to a program that is not a script.
#[derive(Clone, Debug, Default)]
pub struct ProgramOptions {
    /// The address to load a binary at, instead of the one in its header.
    pub load: Option<u16>,
    /// The address to start a binary at.
    pub entry: Option<u16>,
    /// The symbols to define before assembling a source. The first definition of a name holds.
    pub defines: Vec<(String, i64)>,
    pub symbols: Arc<SymbolTable>,
}

impl ProgramOptions {
    /// Refuses an option that would have no effect on this file. A replay may load any kind.
    pub fn check_for(&self, path: &Path) -> Result<(), Diagnostic> {
        let misplaced = [
            (self.load.is_some(), "a load address", "bin"),
            (self.entry.is_some(), "an entry point", "bin"),
            (!self.defines.is_empty(), "a definition", "asm"),
        ];
        let takes = |kind| has_extension(path, kind) || has_extension(path, "replay");
        match misplaced.iter().find(|it| it.0 && !takes(it.2)) {
            Some((_, what, kind)) => Err(Diagnostic::error(
                "option-has-no-effect",
                format!("only a .{kind} file takes {what}"),
            )),
            None => Ok(()),
        }
    }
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
            program: ProgramOptions::default(),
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
