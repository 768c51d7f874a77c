//! A game, or any other program, on a machine: typing, reading its state and swapping its discs.

mod boot;
mod buttons;
mod census;
mod checkpoints;
mod controls;
mod follow;
mod input_log;
mod intervene;
mod live;
mod misfit;
mod moves;
mod player;
mod reload;
pub(crate) mod screen;
mod session;
mod shelf;
mod subject;
mod taps;
mod typist;
mod warnings;
mod watch;

pub use buttons::{ShownButton, find_button, list_buttons};
pub use census::{Census, Visit};
pub use checkpoints::Checkpoints;
pub use input_log::{Input, InputLog};
pub use intervene::Cheat;
pub use live::{Carrier, Legend, NamedState, SaveOrigins, words};
pub use moves::GamePosition;

pub use session::{Session, Setup};
pub use shelf::{SectorPlace, Slot};
pub use subject::{Compiled, Subject, game_name, read_disc, side_paths};
pub use taps::Beat;

pub(crate) use live::Translation;
pub(crate) use taps::not_carried;

/// Times are in emulated microseconds.
pub const FRAME: u64 = crate::cpc::FRAME_MICROS;
pub const SECOND: u64 = 1_000_000;
