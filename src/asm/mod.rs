//! The Z80 assembler. `docs/assembler.md` describes its language.
//!
//! Each file is tokenized once. Passes then run over the tokens until no symbol changes, and each
//! pass resolves forward references with the values that the previous one found. If the last pass
//! met errors, it is run once more to build their messages.
//!
//! There is no syntax tree. `block` walks the statements and handles conditionals, macros and
//! loops; `statement` defines labels and hands the rest to `instruction` or `directive`. All of
//! them add methods to the one `Assembler`. So does `foreign`, for the dialects of other assemblers,
//! among which `detect` chooses.

mod assembler;
mod assets;
mod block;
mod conditional;
mod detect;
mod dialect;
mod directive;
mod disassemble;
mod encode;
mod expression;
mod foreign;
pub(crate) mod grammar;
mod instruction;
mod keyword;
mod lexer;
mod library;
mod memory;
mod names;
pub mod outline;
mod program;
mod statement;
mod symbols;

pub use detect::assemble_any;
pub use dialect::Dialect;
pub use disassemble::{Decoded, disassemble};
pub use foreign::{Container, Save};
#[cfg(feature = "desktop")]
pub(crate) use keyword::{Keyword, all as keywords};
pub(crate) use lexer::LONG_PUNCTUATION;
pub use lexer::{is_symbol_name, number};
pub(crate) use library::{DRIVERS, z80_sources};
pub use program::Program;

use crate::diagnostic::Diagnostics;
use crate::files::Files;
use std::path::Path;

/// Assembles the file `entry` in dedale's own dialect, with `symbols` defined before its first line.
pub fn assemble(
    entry: &Path,
    files: &dyn Files,
    symbols: &[(String, i64)],
) -> Result<Program, Diagnostics> {
    assembler::Assembler::new(files, symbols, Dialect::Dedale).assemble(entry)
}
