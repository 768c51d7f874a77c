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
//! play.replay("expect has key\nexpect room yard")?;
//! # Ok::<(), dedale::Error>(())
//! ```
//!
//! The three types below are the whole of the supported interface. Depend on dedale with
//! `default-features = false` to leave out the window, its system libraries and the web server.

// These macros panic on a closed pipe.
#![cfg_attr(not(test), deny(clippy::print_stdout, clippy::print_stderr))]
// clippy.toml lists what the core may not use. Tests may use anything.
#![cfg_attr(not(test), deny(clippy::disallowed_macros))]
#![cfg_attr(not(test), deny(clippy::disallowed_methods, clippy::disallowed_types))]
// Some parts of the core serve only the edge, which the browser's build leaves out.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

// The core. It reaches the host only through its arguments, and builds for the browser too.
mod asm;
mod compile;
mod cpc;
#[cfg(not(dedale_player))]
mod csl;
mod diagnostic;
mod files;
mod firmware;
mod game;
mod media;
mod platform;
mod player;
#[cfg(not(target_family = "wasm"))]
mod publish;
#[cfg(not(dedale_player))]
mod replay;
mod script;
mod session;
#[cfg(not(dedale_player))]
mod solve;
mod studio;
mod text;

// The edge: the modules that may use files, threads, the clock and the terminal. `files::host`
// belongs to it too, and is marked in the same way where it is declared.
#[cfg(not(target_family = "wasm"))]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod api;
#[cfg(not(target_family = "wasm"))]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod cli;
#[cfg(not(target_family = "wasm"))]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod debug;
#[cfg(feature = "desktop")]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod desktop;
#[cfg(not(target_family = "wasm"))]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod host;
#[cfg(not(target_family = "wasm"))]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod locale;
#[cfg(not(target_family = "wasm"))]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod lsp;
#[cfg(not(target_family = "wasm"))]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod signals;
#[cfg(feature = "site")]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod site;
#[cfg(not(target_family = "wasm"))]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod terminal;

#[cfg(not(dedale_player))]
#[doc(hidden)]
pub mod internals;

#[cfg(not(target_family = "wasm"))]
pub use api::{Error, Game, Playthrough};
