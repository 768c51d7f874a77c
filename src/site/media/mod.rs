//! Makes what a browser can show of a site's pictures, tunes and games.

pub mod games;
pub mod pictures;
pub mod sounds;
