//! The Z80 assembler. `docs/assembler.md` describes its language.
//!
//! Each file is cut into tokens once. Passes then run over the tokens, each taking forward
//! references from the one before, until no symbol changes. If that last pass met faults, one more
//! puts them into words.

mod assembler;
mod assets;
mod block;
mod directive;
mod disassemble;
mod encode;
mod expression;
mod instruction;
mod keyword;
mod lexer;
mod library;
mod memory;
mod names;
mod program;
mod statement;
mod symbols;

pub use disassemble::{Decoded, disassemble};
pub use lexer::{is_symbol_name, number};
pub(crate) use library::{DRIVERS, z80_sources};
pub use program::Program;

use crate::diagnostic::Diagnostics;
use crate::files::Files;
use std::path::Path;

/// Assembles the file `entry`, with `symbols` defined before its first line.
pub fn assemble(
    entry: &Path,
    files: &dyn Files,
    symbols: &[(String, i64)],
) -> Result<Program, Diagnostics> {
    assembler::Assembler::new(files, symbols).assemble(entry)
}
