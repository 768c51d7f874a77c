//! Embeds the engine's Z80 drivers, which any source may include as `dedale:NAME`.

use crate::diagnostic::{Diagnostic, Source};
use crate::media::{music, picture};
use std::path::{Path, PathBuf};

/// The prefix that marks a file name as a driver's.
const PREFIX: &str = "dedale:";
/// The imaginary folder in which messages and the debugger show the drivers.
const FOLDER: &str = "<dedale>";
/// The name of a generated file, which defines the constants that the drivers share with Rust.
const SYMBOLS: &str = "symbols.asm";

/// Embeds files of `engine-z80` as a slice of (name, text) pairs.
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

/// The path of a driver, or `None` if `name` does not start with `dedale:`.
pub(super) fn path(name: &str) -> Option<PathBuf> {
    Some(Path::new(FOLDER).join(name.strip_prefix(PREFIX)?.trim_start_matches('/')))
}

/// The source of a driver, or `None` if `path` is not in the drivers' folder.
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
                Diagnostic::error(
                    "unknown-driver",
                    format!("dedale has no driver `{}`", name.display()),
                )
                .hint(format!("it has {}", Vec::from_iter(names()).join(", ")))
                .suggest(&name.to_string_lossy(), names())
            }),
    )
}
