//! The language server. `docs/editors.md` describes what it offers.
//!
//! `documents` holds the editor's unsaved texts. `workspace` finds the first file of the project
//! that a document belongs to, and `project` reads that project again after each change, with the
//! compiler's own readers. That is quick enough for each keystroke. Building the discs and solving
//! the game are not, so `background` runs them on other threads. `problems` sends the diagnostics
//! of all three, and `server` answers requests with `navigation`, `completion`, `outline` and `rename`.

mod background;
mod completion;
mod documents;
mod languages;
mod navigation;
mod outline;
mod problems;
mod project;
mod rename;
mod server;
mod symbols;
mod workspace;

pub use server::serve;
