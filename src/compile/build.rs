//! A game's discs, and what tools need to watch it.

use super::{Charset, StateLayout};
use crate::asm::Program;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::game::Game;
use crate::media::dsk::Disc;

#[derive(Default)]
pub struct Options {}

pub struct Build {
    pub sides: Vec<Disc>,
    pub engine: Program,
    pub layout: StateLayout,
    pub charset: Charset,
    pub warnings: Diagnostics,
}

pub fn build(_game: &Game, _options: &Options) -> Result<Build, Diagnostics> {
    Err(Diagnostic::error("this version cannot build discs").into())
}

pub fn blank_save_disc() -> Disc {
    Disc::data_format()
}
