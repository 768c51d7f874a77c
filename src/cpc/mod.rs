//! The Amstrad CPC 464, 664 and 6128, as a value: no I/O, no clock, and the same run every time.

mod config;
mod keyboard;

pub use config::{Config, CrtcType, Model, ROM_SIZE, Rom, Roms, rom};
pub use keyboard::Key;
