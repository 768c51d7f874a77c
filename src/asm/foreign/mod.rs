//! What other assemblers' dialects add to dedale's own, or read differently.
//!
//! The rest of the assembler calls in here only for a foreign dialect. What a dialect has and this
//! module lacks must be an error, never other bytes: so `keywords` lists unsupported directives too,
//! which would otherwise pass for labels.

mod arithmetic;
mod directives;
pub mod keywords;
mod naming;
mod saves;
mod shorthands;
mod structures;
mod substitution;

pub use saves::{Container, Save};

use super::lexer::{Place, Token};
use super::names::Name;
use crate::diagnostic::Diagnostics;
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

/// The part of a pass's state that only foreign dialects use.
#[derive(Default)]
pub struct State {
    /// The tokens that each of sjasmplus's `define` names stands for.
    defines: FxHashMap<Name, Rc<[Token]>>,
    /// How many times each of sjasmplus's numbered labels has been defined so far.
    numbered_labels: FxHashMap<i64, usize>,
    /// The modules that are open, outermost first.
    modules: Vec<Name>,
    structures: FxHashMap<Name, Rc<structures::Structure>>,
    open_structure: Option<structures::Structure>,
    saves: Vec<saves::Request>,
    /// The file to which `output` or `write` is sending the bytes.
    stream: Option<saves::Request>,
    /// Whether sjasmplus's `disp` is in force.
    is_displaced: bool,
    /// The labels that have no colon and might be misspelt instructions.
    bare_labels: Vec<(Name, Place)>,
    used_symbols: FxHashSet<Name>,
    pub warnings: Diagnostics,
}
