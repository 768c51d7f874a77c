//! Testers' reports: each sitting is kept as a replay, and an admin's page sums them up.
//!
//! The replay is the whole record. Comments at its head say who played and where they stopped.

mod store;
mod summary;

pub use store::{Refusal, Upload, store};
pub use summary::page;

use crate::diagnostic::{Message, tr};

/// The folder, beside a private page, that holds the replays of its games.
pub const FOLDER: &str = "reports";

/// The keys of the comments at the head of a report, in their order.
const HEADER: [&str; 5] = ["tester", "game", "date", "room", "outcome"];
/// The comment that the player writes when its page opens, before an identifier of the sitting.
const SITTING: &str = "# Sitting ";
/// The comment that the player writes after a command which the game did not understand.
const NOT_UNDERSTOOD: &str = "# not understood";

pub fn title() -> Message {
    tr!("Testers' reports", "Rapports des testeurs")
}
