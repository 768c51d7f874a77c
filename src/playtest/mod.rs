//! A game, or any other program, on a machine: typing, reading its state and swapping its discs.

pub mod capture;

mod boot;
mod census;
mod checkpoints;
mod controls;
mod disc_files;
mod follow;
mod history;
mod input_log;
mod intervene;
mod live;
mod misfit;
mod moves;
mod player;
mod reload;
mod scenario;
pub(crate) mod screen;
mod session;
mod shelf;
mod studio;
mod subject;
mod taps;
mod typist;
mod warnings;
mod watch;

pub use census::{Census, Visit};
pub use checkpoints::Checkpoints;
pub use disc_files::DiscFiles;
pub use history::History;
pub use input_log::{Input, InputLog};
pub use intervene::Cheat;
pub use live::{Carrier, Legend, NamedState, NotedFiles, words};
pub use moves::GamePosition;
pub use scenario::{ShownButton, find_button, list_buttons};
pub use session::{Session, Setup};
pub use shelf::{SectorPlace, Slot};
pub use studio::{QUICK_SLOTS, Reload, Studio};
pub use subject::{Compiled, Subject, read_disc};
pub use taps::Beat;

/// Times are in emulated microseconds.
pub const FRAME: u64 = crate::cpc::FRAME_MICROS;
pub const SECOND: u64 = 1_000_000;
