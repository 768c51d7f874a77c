//! The game model that scripts lower to, and its reference interpreter.

pub mod interpreter;
pub mod messages;
mod presentation;
mod rule;
mod state;
mod world;

pub use presentation::*;
pub use rule::*;
pub use state::*;
pub use world::*;
