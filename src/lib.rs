//! Compiles adventure scripts to Amstrad CPC discs, and plays them on a cycle-accurate CPC.
//!
//! Most people want the `dedale` command, which the README introduces. The library is for driving
//! a game from Rust, as a test does here. The game runs on the emulated Z80, from its discs.
//!
//! ```
//! use dedale::Game;
//!
//! let game = Game::build("examples/first-steps/first-steps.avg")?;
//! let mut play = game.play(0)?;
//! assert!(play.text().contains("The mill yard"));
//!
//! let answer = play.command("lift the pot")?;
//! assert!(answer.contains("a key"));
//!
//! // The river is a mistake, so try it on a copy.
//! let mut swimmer = play.clone();
//! swimmer.command("east")?;
//! swimmer.command("down")?;
//! assert!(swimmer.is_lost());
//!
//! play.command("take the key")?;
//! play.replay("expect has 3\nexpect room 1")?;
//! # Ok::<(), dedale::Error>(())
//! ```
//!
//! The three types below are the whole of the supported interface. Depend on dedale with
//! `default-features = false` to leave out the window and its system libraries.

// These macros panic on a closed pipe.
#![cfg_attr(not(test), deny(clippy::print_stdout, clippy::print_stderr))]

mod api;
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

pub use api::{Error, Game, Playthrough};
