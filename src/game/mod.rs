//! The game model that scripts lower to, and its reference interpreter.

mod draws;
pub mod interpreter;
pub mod messages;
mod presentation;
mod rule;
mod scenario;
mod state;
pub mod wording;
mod world;

pub use draws::Draws;
pub use presentation::*;
pub use rule::*;
pub use scenario::*;
pub use state::*;
pub use world::*;
