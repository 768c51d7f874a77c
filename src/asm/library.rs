//! The drivers that are part of dedale: the engine's own, which any source may include.

use crate::diagnostic::{Diagnostic, Source};
use crate::media::{music, picture};
use std::path::{Path, PathBuf};

/// How a source names them.
const PREFIX: &str = "dedale:";
/// Where they seem to be, in messages and in the debugger.
const FOLDER: &str = "<dedale>";
/// The one that is made here, of the numbers that Rust defines.
const SYMBOLS: &str = "symbols.asm";

/// Files of `engine-z80`, each with its text.
macro_rules! z80_sources {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../engine-z80/", $name)))),*]
    };
}
pub(crate) use z80_sources;

pub(crate) const DRIVERS: &[(&str, &str)] = z80_sources! {
    "display/cells.asm"
    "display/frame.asm"
    "display/zx0.asm"
    "hardware.asm"
    "input/keyboard.asm"
    "input/keys.asm"
    "input/layout.asm"
    "interrupt.asm"
    "kit.asm"
    "kit/pad.asm"
    "kit/random.asm"
    "kit/screens.asm"
    "kit/sprite.asm"
    "kit/text.asm"
    "lookup.asm"
    "machine.asm"
    "music/instrument.asm"
    "music/player.asm"
    "music/psg.asm"
    "music/song.asm"
    "music/state.asm"
    "music/track.asm"
};

/// The path of a driver, if the name is written as one.
pub(super) fn path(name: &str) -> Option<PathBuf> {
    Some(Path::new(FOLDER).join(name.strip_prefix(PREFIX)?.trim_start_matches('/')))
}

/// None if the path is not a driver's.
pub(super) fn source(path: &Path) -> Option<Result<Source, Diagnostic>> {
    let name = path.strip_prefix(FOLDER).ok()?;
    if name == Path::new(SYMBOLS) {
        let symbols = [picture::driver_symbols(), music::player_symbols()].concat();
        let line = |(name, value)| format!("{name} equ {value}\n");
        let text: String = symbols.into_iter().map(line).collect();
        return Some(Ok(Source::new(path, text)));
    }
    let found = DRIVERS.iter().find(|(known, _)| name == Path::new(known));
    Some(
        found
            .map(|&(_, text)| Source::new(path, text))
            .ok_or_else(|| {
                let names = || DRIVERS.iter().map(|&(name, _)| name).chain([SYMBOLS]);
                Diagnostic::error(format!("dedale has no driver `{}`", name.display()))
                    .hint(format!("it has {}", Vec::from_iter(names()).join(", ")))
                    .suggest(&name.to_string_lossy(), names())
            }),
    )
}
