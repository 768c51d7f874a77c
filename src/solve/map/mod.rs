//! The map of a game, as its script declares it: rooms, the ways between them, locks and objects.

mod chart;
mod dot;
mod grid;
mod locks;
mod notes;
mod router;
mod svg;

use crate::diagnostic::Language;
use crate::game::Game;
use chart::Chart;
use grid::Grid;

pub fn svg(game: &Game, language: Language) -> String {
    let chart = Chart::new(game, language);
    svg::draw(&chart, &Grid::new(&chart))
}

/// Text for Graphviz.
pub fn dot(game: &Game, language: Language) -> String {
    let chart = Chart::new(game, language);
    dot::write(&chart, &Grid::new(&chart))
}

/// Without what XML forbids or a terminal would obey.
fn printable(text: &str) -> String {
    let is_forbidden = |it: char| it.is_control() || ('\u{fffe}'..='\u{ffff}').contains(&it);
    text.replace(is_forbidden, " ")
}
