//! The Amstrad CPC 464, 664 and 6128. A [`Machine`] is a plain value: it does no I/O, reads no
//! clock, and runs the same way every time.
//!
//! | Module | Hardware |
//! | --- | --- |
//! | `z80` | the processor |
//! | `bus`, `board`, `memory` | its wait states, its I/O ports, and its RAM and ROM |
//! | `video` | the CRTC (video timing), the Gate Array (pixels and interrupts) and the monitor |
//! | `ppi`, `keyboard` | the parallel interface, and the keys that are read through it |
//! | `psg` | the sound chip |
//! | `fdc` | the floppy disc controller and the drives |
//!
//! The Z80 runs ahead, and each other chip *catches up* when it is accessed. `docs/emulator.md`
//! explains why that gives the same result as stepping them all together.

mod board;
mod bus;
mod config;
mod duration;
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
mod time;
mod video;
pub mod z80;

pub use board::Output;
pub use config::{Config, CrtcType, Model, ROM_SIZE, Rom, Roms, rom};
pub use duration::instruction_micros;
pub use fdc::Drive;
pub use hazards::{Hazard, Inspector, Place};
pub use inspect::{Chip, Raster};
pub use keyboard::{Key, Matrix};
pub use machine::{FRAME_MICROS, Machine, Stop};
pub use memory::Memory;
pub use observer::{Observer, PortAccess};
pub use psg::SAMPLE_RATE;
pub use time::Micros;
pub use video::{Frame, rgb};
pub use z80::{REGISTERS, Register, Registers};
