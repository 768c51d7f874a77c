//! Runs scripts in CSL, a language that drives a CPC emulator: it inserts discs, types and waits.
//!
//! Longshot's SHAKER, a test suite for the CPC's video chips, comes with such scripts. They go
//! through its test pages, which this module captures and checks. `docs/accuracy.md` has the
//! results.

mod checks;
mod parse;
mod run;

pub use checks::self_checks;
pub use run::{Page, run};
