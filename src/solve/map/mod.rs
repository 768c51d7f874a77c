//! The map of a game, as its script declares it: rooms, the ways between them, locks and objects.
//!
//! `chart` builds the graph, `grid` places its rooms, `router` routes its links, and `svg` or `dot`
//! writes it.

mod chart;
mod dot;
mod grid;
mod locks;
mod notes;
mod router;
mod svg;

pub use chart::title as room_title;

use crate::diagnostic::Language;
use crate::game::Game;
use chart::Chart;
use grid::Grid;

pub fn svg(game: &Game, language: Language) -> String {
    let chart = Chart::new(game, language);
    svg::draw(&chart, &Grid::new(&chart))
}

/// The map in Graphviz's DOT language.
pub fn dot(game: &Game, language: Language) -> String {
    let chart = Chart::new(game, language);
    dot::write(&chart, &Grid::new(&chart))
}

/// Replaces with spaces the characters that XML forbids or that a terminal would obey.
fn printable(text: &str) -> String {
    let is_forbidden = |it: char| it.is_control() || ('\u{fffe}'..='\u{ffff}').contains(&it);
    text.replace(is_forbidden, " ")
}
