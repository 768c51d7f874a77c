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
mod asm;
mod cli;
mod compile;
mod cpc;
mod csl;
mod debug;
#[cfg(feature = "desktop")]
mod desktop;
mod diagnostic;
mod files;
mod firmware;
mod game;
mod host;
#[doc(hidden)]
pub mod internals;
mod locale;
mod media;
mod replay;
mod script;
mod session;
mod signals;
mod solve;
mod studio;
mod terminal;
mod text;

pub use api::{Error, Game, Playthrough};
