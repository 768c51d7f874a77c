//! A game, or any other program, on a machine: typing, reading its state and swapping its discs.

mod boot;
mod controls;
mod disc_files;
mod player;
mod recording;
mod screen;
mod session;
mod shelf;
mod subject;
mod typist;
mod watch;

pub use disc_files::DiscFiles;
pub use recording::{Cue, Input};
pub use session::{Session, Setup};
pub use shelf::{SectorPlace, Slot};
pub use subject::{Compiled, Subject, read_disc};

/// Times are in emulated microseconds.
pub const FRAME: u64 = crate::cpc::FRAME_MICROS;
pub const SECOND: u64 = 1_000_000;
