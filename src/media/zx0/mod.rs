//! ZX0, the packed format of Einar Saukas.
//!
//! The `zx0` crate finds the shortest stream, and cannot unpack. Our packer finds one that is a
//! little longer, but that a CPC reads and unpacks sooner.

mod pack;
mod unpack;

pub use pack::pack;
pub(super) use unpack::copy_back;
pub use unpack::{Version, unpack};

/// As the high part of a distance, it ends the stream.
const END_MARK: usize = 256;
