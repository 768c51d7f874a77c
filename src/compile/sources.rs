//! The engine's Z80 sources, which are part of the program.

use super::codes;
use crate::asm::{self, Program};
use crate::diagnostic::Diagnostics;
use crate::files::MemoryFiles;
use std::path::Path;

const FOLDER: &str = "engine-z80";

macro_rules! sources {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../engine-z80/", $name)))),*]
    };
}

const SOURCES: &[(&str, &str)] = sources! {
    "audio.asm"
    "loader.asm"
    "picture_side.asm"
    "firmware_print.asm"
    "disc/cache.asm"
    "disc/drive.asm"
    "disc/fdc.asm"
    "disc/resource.asm"
    "disc/save.asm"
    "disc/sides.asm"
    "disc/stream.asm"
    "display/cells.asm"
    "display/frame.asm"
    "display/patch.asm"
    "display/picture.asm"
    "display/screens.asm"
    "display/sprites.asm"
    "display/text.asm"
    "display/view.asm"
    "display/window.asm"
    "display/zx0.asm"
    "engine.asm"
    "game/arithmetic.asm"
    "game/bytecode.asm"
    "game/effects.asm"
    "game/order.asm"
    "game/room.asm"
    "game/rules.asm"
    "game/state.asm"
    "game/things.asm"
    "game/turn.asm"
    "hardware.asm"
    "input/composer.asm"
    "input/editor.asm"
    "input/keyboard.asm"
    "input/keys.asm"
    "input/menu.asm"
    "input/pointer.asm"
    "interrupt.asm"
    "lookup.asm"
    "memory.asm"
    "music/instrument.asm"
    "music/player.asm"
    "music/psg.asm"
    "music/song.asm"
    "music/state.asm"
    "music/track.asm"
    "parser/command.asm"
    "parser/nouns.asm"
    "parser/phrases.asm"
    "parser/verb.asm"
    "parser/words.asm"
    "start.asm"
};

/// Assembles `entry`, beside one file made for this game, with the shared symbols and these.
pub fn assemble(
    entry: &str,
    made: (&str, &str),
    symbols: &[(String, i64)],
) -> Result<Program, Diagnostics> {
    let folder = Path::new(FOLDER);
    let add =
        |files: MemoryFiles, &(name, text): &(&str, &str)| files.with(folder.join(name), text);
    let files = SOURCES
        .iter()
        .chain([&made])
        .fold(MemoryFiles::default(), add);
    let symbols = [&codes::symbols()[..], symbols].concat();
    asm::assemble(&folder.join(entry), &files, &symbols)
}
