//! Our own firmware: its source, and the tables and numbers that Rust hands to it.

use super::layout::{self, Layout};
use super::{Firmware, Maker, TXT_OUTPUT, characters};
use crate::asm;
use crate::cpc::{self, Key, Model, Roms};
use crate::files::MemoryFiles;
use crate::media::amsdos::Header;
use crate::media::picture::{COLOURS, hardware_colour};
use std::path::Path;
use std::sync::OnceLock;

macro_rules! sources {
    ($($name:literal)*) => {
        [$(($name, include_str!(concat!("../../roms/", $name)))),*]
    };
}

const SOURCES: &[(&str, &str)] = &sources!(
    "firmware.asm" "hardware.asm" "memory.asm" "restarts.asm" "kernel.asm" "jumpblock.asm"
    "machine.asm" "events.asm" "keyboard.asm" "screen.asm" "boxes.asm" "inks.asm" "text.asm"
    "glyphs.asm" "controls.asm" "graphics.asm" "controller.asm" "directory.asm" "files.asm"
    "messages.asm" "launcher.asm" "kicks.asm" "cpm.asm"
);

/// The Gate Array's second numbers for five colours, which the firmware calls 27 to 31.
const SPARE_COLOURS: [u8; 5] = [1, 8, 9, 16, 17];

impl Firmware {
    /// Returns our firmware for a model. It is a constant, which is assembled at its first use.
    pub fn own(model: Model) -> Self {
        static BUILT: [OnceLock<Firmware>; Model::ALL.len()] = [const { OnceLock::new() }; _];
        BUILT[model as usize].get_or_init(|| build(model)).clone()
    }
}

fn build(model: Model) -> Firmware {
    let program = asm::assemble(Path::new(SOURCES[0].0), &files(), &symbols(model));
    let program = program.unwrap_or_else(|faults| panic!("roms/ does not assemble:\n{faults}"));
    Firmware {
        maker: Maker::Dedale,
        roms: Roms {
            lower: cpc::rom(&program.bytes).expect("the source limits itself to 16K"),
            ..Roms::default()
        },
        layout: Layout::British,
        starts_disc: true,
        stop: program.symbol("stopped").map(|address| address as u16),
        read_key: program.symbol("km_read_key").expect("keyboard.asm has it") as u16,
    }
}

fn files() -> MemoryFiles {
    let font: Vec<_> = (0..=u8::MAX).flat_map(characters::matrix).collect();
    let colours: Vec<_> = (0..COLOURS)
        .map(hardware_colour)
        .chain(SPARE_COLOURS)
        .collect();
    let tables = MemoryFiles::default()
        .with("font.bin", font)
        .with("colours.bin", colours)
        .with("keys.bin", layout::firmware_tables());
    (SOURCES.iter()).fold(tables, |files, &(name, text)| files.with(name, text))
}

fn symbols(model: Model) -> Vec<(String, i64)> {
    let model = match model {
        Model::Cpc464 => 464,
        Model::Cpc664 => 664,
        Model::Cpc6128 => 6128,
    };
    let own = [
        ("MODEL", model),
        ("TXT_OUTPUT_ENTRY", TXT_OUTPUT.into()),
        ("KEY_ESC", Key::ESC.number().into()),
        ("CODE_KEYPAD", layout::KEYPAD.into()),
        ("CODE_CAPS_LOCK", layout::CAPS_LOCK.into()),
        ("CODE_SHIFT_LOCK", layout::SHIFT_LOCK.into()),
        ("CODE_NONE", layout::NOTHING.into()),
    ];
    let all = own.into_iter().chain(Header::SYMBOLS);
    all.map(|(name, value)| (name.to_owned(), value as i64))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_assembles_for_every_model_with_the_font_where_programs_look() {
        for firmware in Model::ALL.map(Firmware::own) {
            let letter = &firmware.roms.lower[0x3800 + 8 * usize::from(b'A')..][..8];
            assert_eq!(letter, crate::media::font::glyph('A').unwrap());
            assert!(firmware.stop.is_some());
        }
    }
}
