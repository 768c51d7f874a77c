//! The Amstrad CPC 464, 664 and 6128, as a value: no I/O, no clock, and the same run every time.
//!
//! The Z80 runs ahead, and the other chips catch up when they are touched. `docs/emulator.md`
//! explains why that gives the same result as stepping them all together.

mod board;
mod bus;
mod config;
mod fdc;
mod hazards;
mod inspect;
mod keyboard;
mod machine;
mod memory;
mod observer;
mod ppi;
mod psg;
mod snapshot;
#[cfg(test)]
mod tests;
mod video;
pub mod z80;

pub use board::Output;
pub use config::{Config, CrtcType, Model, ROM_SIZE, Rom, Roms, rom};
pub use fdc::Drive;
pub use hazards::{Hazard, Inspector, Place};
pub use inspect::{Chip, Raster};
pub use keyboard::{Key, Matrix};
pub use machine::{FRAME_MICROS, Machine, Stop};
pub use memory::Memory;
pub use observer::{Observer, PortAccess};
pub use psg::SAMPLE_RATE;
pub use video::{Frame, rgb};
pub use z80::Registers;
