//! From a game to its discs: bytecode, packed text, the memory map and the sides.

pub mod artwork;
pub mod pack;
pub mod protocol;

#[expect(dead_code)]
mod charset;
#[expect(dead_code)]
mod layout;

pub use charset::Charset;
pub use layout::StateLayout;

mod build;
pub use build::{Build, Options, blank_save_disc, build};
