//! Compiles adventure scripts to Amstrad CPC discs, and plays them on a cycle-accurate CPC.
//!
//! The supported interface is the `dedale` command. The modules are public only so that the
//! command, the tests and the benchmarks can share them: they may change in any release.

// These macros panic on a closed pipe.
#![cfg_attr(not(test), deny(clippy::print_stdout, clippy::print_stderr))]

#[doc(hidden)]
pub mod asm;
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod compile;
#[doc(hidden)]
pub mod cpc;
mod csl;
#[doc(hidden)]
pub mod debug;
#[cfg(feature = "desktop")]
mod desktop;
#[doc(hidden)]
pub mod diagnostic;
#[doc(hidden)]
pub mod files;
#[doc(hidden)]
pub mod firmware;
#[doc(hidden)]
pub mod game;
#[doc(hidden)]
pub mod internals;
#[doc(hidden)]
pub mod media;
#[doc(hidden)]
pub mod playtest;
#[doc(hidden)]
pub mod replay;
#[doc(hidden)]
pub mod script;
#[doc(hidden)]
pub mod terminal;
#[doc(hidden)]
pub mod text;
