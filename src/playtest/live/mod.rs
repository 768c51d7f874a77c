//! Carrying a game's state from one build of its script to another, by the names of its parts.

mod carry;
mod legend;
mod matching;
mod quick;
mod saves;

pub use carry::{Carried, Carrier, carry};
pub use legend::{Legend, verb_name, words};
pub use quick::{NamedState, Quick, quick_bytes, read_quick};
pub use saves::{SaveOrigins, Translation};
