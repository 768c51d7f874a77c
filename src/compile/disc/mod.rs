//! The sides: what goes on each, and their bytes.

mod boot;
mod plan;
mod write;

pub use plan::{Side, plan};
pub use write::write;

/// The bytes that start each side's label. They include the version of the format.
pub const LABEL_MARK: &[u8] = b"DEDALE\x01";
