//! Editing a game while it is played: watching its files, and carrying its state over by name.

mod carry;
mod legend;
mod matching;
mod quick;
mod saves;
mod watcher;

pub use carry::{Carried, Carrier, carry};
pub use legend::{Legend, verb_name, words};
pub use quick::{NamedState, Quick, load_quick, quick_bytes, read_quick, save_quick};
pub use saves::{SaveLegends, Translation};
pub use watcher::{NotedFiles, Watcher};
