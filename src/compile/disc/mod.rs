//! The sides: what goes on each, and their bytes.

mod boot;
mod plan;
mod write;

pub use plan::{Side, plan};
pub use write::write;

/// Starts each side's label, with the version of the format.
pub const LABEL_MARK: &[u8] = b"DEDALE\x01";
