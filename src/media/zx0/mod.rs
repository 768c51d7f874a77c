//! Packs and unpacks ZX0, Einar Saukas's compression format.
//!
//! A stream is made of three kinds of block: literal bytes, a copy of earlier output from a new
//! distance back, and a copy that reuses the last distance.
//!
//! The `zx0` crate finds the shortest stream, and cannot unpack. Our packer finds one that is a
//! little longer, but that a CPC loads and unpacks in less time.

mod pack;
mod unpack;

pub use pack::pack;
pub(super) use unpack::copy_back;
pub use unpack::{Version, unpack};

/// The value that ends the stream when it appears as the high part of a distance.
const END_MARK: usize = 256;
