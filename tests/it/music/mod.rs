//! Songs, the Z80 player, and the language's music directives.

mod directives;
mod flagship;
pub mod listen;
mod notation;
mod player;
pub mod rig;
pub mod sks;
mod starkos;
