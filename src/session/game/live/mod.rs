//! Carrying a game's state from one build of its script to another, by the names of its parts.

mod carry;
mod matching;
mod names;
mod quick;
mod saves;

pub use carry::{Carried, Carrier, CarryTarget, carry};
pub use names::{StateNames, verb_name, words};
pub use quick::{NamedState, Quick, quick_bytes, read_quick};
pub use saves::{SaveOrigins, Translation};
