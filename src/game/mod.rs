//! The game model that scripts lower to, and its reference interpreter.
//!
//! The model is the same for every script language, and keeps no trace of which one a game came from.

mod conveniences;
mod direction;
mod draws;
mod effect;
mod features;
mod ids;
pub mod interpreter;
pub mod messages;
mod names;
mod parts;
mod pattern;
mod presentation;
mod rule;
mod scope;
mod state;
pub mod words;
mod world;

pub use crate::diagnostic::Language;
pub use conveniences::{Convenience, Conveniences};
pub use direction::*;
pub use draws::Draws;
pub use effect::*;
pub use features::*;
pub use ids::*;
pub use names::*;
pub use parts::*;
pub use pattern::*;
pub use presentation::*;
pub use rule::*;
pub use state::*;
pub use world::*;
