//! CSL, the script language in which Longshot's SHAKER drives an emulator through its test pages.

mod checks;
mod parse;
mod run;

pub use checks::self_checks;
pub use run::{Page, run};
