//! The assembler: its opcodes, its language, its errors and its command.

mod assets;
mod command;
mod dialects;
mod errors;
mod language;
mod opcodes;

use crate::support::Folder;
use dedale::internals::asm::{self, Program};
use dedale::internals::diagnostic::Diagnostics;
use dedale::internals::files::MemoryFiles;
use std::path::Path;

fn assemble(source: &str) -> Result<Program, Diagnostics> {
    let files = MemoryFiles::default()
        .with("main.asm", source)
        .with("lib/one.asm", "one: db 1\n include \"two.asm\"")
        .with("lib/two.asm", "two: db 2\n end\n db 3")
        .with("five.bin", [10, 11, 12, 13, 14]);
    asm::assemble(Path::new("main.asm"), &files, &[("GIVEN".into(), 7)])
}

fn bytes(source: &str) -> Vec<u8> {
    assemble(source)
        .unwrap_or_else(|faults| panic!("{faults}"))
        .bytes
}

fn pasmo(source: &str) -> Vec<u8> {
    let folder = Folder::new().with("a.asm", source);
    folder.tool("pasmo a.asm a.bin");
    folder.read("a.bin")
}
