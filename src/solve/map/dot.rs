//! Writes the map in Graphviz's DOT language, with the rooms pinned where the SVG has them.

use super::chart::{Chart, Link, Passage};
use super::grid::Grid;
use super::notes::{self, Kind, way_name};
use super::printable;
use crate::diagnostic::Localize;
use crate::game::Outcome;

/// The distance from one cell to the next, across and down, in inches.
const PITCH: (f32, f32) = (3.2, 2.1);

/// With more rooms than this, Graphviz is slow to bend the lines around them.
const MAX_ROOMS_FOR_BENDS: usize = 80;

/// Escapes a label. `&` is escaped too, because Graphviz reads entities such as `&amp;` even in a
/// plain label.
fn escaped(text: &str) -> String {
    (printable(text).replace('\\', "\\\\").replace('"', "\\\"")).replace('&', "&amp;")
}

pub fn write(chart: &Chart, grid: &Grid) -> String {
    let (title, bends) = (
        escaped(&chart.title),
        chart.rooms.len() <= MAX_ROOMS_FOR_BENDS,
    );
    let mut lines = vec![
        "digraph map {".to_owned(),
        format!("  graph [label=\"{title}\", labelloc=t, fontsize=28, fontname=Helvetica, layout=neato, splines={bends}, pad=0.3];"),
        "  node [shape=box, style=\"rounded,filled\", fillcolor=white, width=2, fontsize=11, fontname=Helvetica];".into(),
        "  edge [fontsize=10, fontname=Helvetica];".into(),
    ];
    // Links between panels would cross the whole map. They are invisible edges, and the cards name
    // them.
    let is_drawn = |link: &Link| grid.sheets[&link.there.from] == grid.sheets[&link.there.to];
    for (room, card) in &chart.rooms {
        let notes = notes::all(chart, *room, |rank| is_drawn(&chart.links[rank]));
        let label = notes.into_iter().flat_map(|note| {
            let text = note.lines.join("\n");
            let marked = match note.kind {
                Kind::Portable => format!("● {text}"),
                Kind::Hidden => format!("○ {text}"),
                Kind::Victory => format!("★ {text}"),
                Kind::Defeat => format!("† {text}"),
                _ => text,
            };
            Vec::from_iter(marked.lines().map(String::from))
        });

        let label = Vec::from_iter(label.map(|line| escaped(&line))).join("\\n");
        let (column, row) = grid.cells[room];
        let (x, y) = (
            column as f32 * PITCH.0,
            (grid.size.1 - row) as f32 * PITCH.1,
        );
        let style = match (card.outcome, card.is_start) {
            (Some(Outcome::Won), _) => ", peripheries=2, fillcolor=\"#e3f2df\"",
            (Some(Outcome::Lost), _) => ", fillcolor=\"#f6e0dd\"",
            (None, true) => ", penwidth=3, fillcolor=\"#e2edf8\"",
            (None, false) => "",
        };
        lines.push(format!(
            "  r{room} [label=\"{label}\", pos=\"{x:.1},{y:.1}!\"{style}];"
        ));
    }
    for link in &chart.links {
        let Passage { from, to, .. } = link.there;
        let mut attributes = Vec::new();
        for (passage, end) in link.passages().zip(["taillabel", "headlabel"]) {
            attributes.extend(
                passage
                    .way
                    .map(|way| format!("{end}=\"{}\"", way_name(way).localize(chart.language))),
            );
        }
        if link.passages().any(|passage| passage.lock.is_some()) {
            attributes.push("color=\"#b3541e\", penwidth=3".into());
        }
        attributes.extend(link.back.as_ref().map(|_| "dir=none".into()));
        if !is_drawn(link) {
            attributes.push("style=invis".into());
        } else if link.passages().all(|passage| passage.is_event) {
            attributes.push("style=dashed".into());
        }
        lines.push(format!("  r{from} -> r{to} [{}];", attributes.join(", ")));
    }
    lines.join("\n") + "\n}\n"
}
