//! Draws the map as an SVG picture, which is also legible in black and white.

use super::chart::{Chart, Link, Passage};
use super::grid::{Grid, Panel, Sheet};
use super::notes::{self, Kind, Note, way_name};
use super::printable;
use super::router::{self, CARD, LANES, Point};
use crate::diagnostic::{Localize, tr};
use crate::game::{Direction, Outcome, RoomId};
use std::collections::BTreeMap;

const STYLE: &str = include_str!("style.svg");

const CARD_WIDTH: i32 = 196;
const GUTTER: i32 = 64;
const MARGIN: i32 = 28;
const HEADER: i32 = 56;
const LEGEND: i32 = 76;
/// The width that the legend needs.
const MIN_WIDTH: i32 = 760;
const LINE: i32 = 14;
const PADDING: i32 = 9;

fn escaped(text: &str) -> String {
    (printable(text).replace('&', "&amp;").replace('<', "&lt;")).replace('>', "&gt;")
}

/// The cells along one axis: where each card begins, and its extent.
struct Axis(Vec<(i32, i32)>);

impl Axis {
    /// `breaks` says whether a panel begins at a cell, which then needs room for the panel's frame.
    fn new(start: i32, extents: impl Iterator<Item = i32>, breaks: impl Fn(i32) -> bool) -> Self {
        let mut next = start;
        Self(Vec::from_iter((0..).zip(extents).map(|(cell, extent)| {
            let begins = next + if breaks(cell) { GUTTER * 3 / 4 } else { 0 };
            next = begins + extent + GUTTER;
            (begins, extent)
        })))
    }

    fn card(&self, cell: i32) -> (i32, i32) {
        self.0[cell as usize]
    }

    fn end(&self, cell: i32) -> i32 {
        self.card(cell).0 + self.card(cell).1
    }

    /// The coordinate of a lane. The lane between two cells belongs to the earlier cell, unless the
    /// later one is `first`, where the panel begins.
    fn lane(&self, lane: i32, first: i32) -> i32 {
        let cell = ((lane - 1).div_euclid(LANES)).max(first);
        let ((start, extent), lane) = (self.card(cell), lane - cell * LANES);
        match lane {
            _ if lane < *CARD.start() => start - (CARD.start() - lane) * GUTTER / 4,
            _ if lane > *CARD.end() => start + extent + (lane - CARD.end()) * GUTTER / 4,
            _ => start + (lane - CARD.start() + 1) * extent / 4,
        }
    }
}

struct Drawing<'a> {
    chart: &'a Chart,
    grid: &'a Grid,
    columns: Axis,
    rows: Axis,
    lines: Vec<String>,
}

pub fn draw(chart: &Chart, grid: &Grid) -> String {
    let paths = router::paths(chart, grid);
    let cards = chart.rooms.keys();
    let cards = cards.map(|&room| (room, notes::all(chart, room, |rank| paths[rank].is_some())));
    let cards = BTreeMap::from_iter(cards);
    let heights = (0..grid.size.1).map(|row| {
        let cards = cards.iter().filter(|(room, _)| grid.cells[room].1 == row);
        let lines = cards.map(|(_, notes)| notes.iter().map(|it| it.lines.len() as i32).sum());
        lines.fold(3, i32::max) * LINE + 2 * PADDING + 4
    });
    let corners = || grid.panels.iter().map(|panel| panel.corner);
    let widths = (0..grid.size.0).map(|_| CARD_WIDTH);
    let mut drawing = Drawing {
        chart,
        grid,
        columns: Axis::new(MARGIN, widths, |cell| {
            corners().any(|it| it.0 == cell && it.1 == 0)
        }),
        rows: Axis::new(MARGIN + HEADER, heights, |cell| {
            corners().any(|it| it.1 == cell)
        }),
        lines: Vec::new(),
    };
    let width = (drawing.columns.end(grid.size.0 - 1) + GUTTER * 3 / 4 + MARGIN).max(MIN_WIDTH);
    let height = drawing.rows.end(grid.size.1 - 1) + GUTTER + LEGEND;
    grid.panels.iter().for_each(|panel| drawing.panel(panel));
    for (link, path) in chart.links.iter().zip(&paths) {
        path.as_ref().inspect(|path| drawing.link(link, path));
    }
    cards
        .iter()
        .for_each(|(&room, notes)| drawing.card(room, notes));
    drawing.legend(height - LEGEND + 12);
    let (title, body) = (escaped(&chart.title), drawing.lines.join("\n"));
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<title>{title}</title>
{STYLE}<rect width="100%" height="100%" fill="white"/>
<text class="game" x="{MARGIN}" y="{HEADER}">{title}</text>
{body}
</svg>
"#
    )
}

fn look(kind: Kind) -> &'static str {
    match kind {
        Kind::Title => "title",
        Kind::Portable => "portable",
        Kind::Hidden => "hidden",
        Kind::Fixed => "fixed",
        Kind::Lock => "lock",
        Kind::Way => "way",
        Kind::Victory => "victory",
        Kind::Defeat => "defeat",
    }
}

impl Drawing<'_> {
    fn text(&mut self, class: &str, (x, y): Point, text: &str) {
        let text = escaped(text);
        (self.lines).push(format!(
            r#"<text class="{class}" x="{x}" y="{y}">{text}</text>"#
        ));
    }

    fn icon(&mut self, name: &str, (x, y): Point) {
        (self.lines).push(format!(r##"<use href="#{name}" x="{x}" y="{y}"/>"##));
    }

    fn frame(&mut self, class: &str, (x, y): Point, (width, height): Point) {
        self.lines.push(format!(
            r#"<rect class="{class}" x="{x}" y="{y}" width="{width}" height="{height}" rx="7"/>"#
        ));
    }

    fn line(&mut self, class: &str, points: &[Point]) {
        let points = Vec::from_iter(points.iter().map(|(x, y)| format!("{x},{y}"))).join(" ");
        (self.lines).push(format!(r#"<polyline class="{class}" points="{points}"/>"#));
    }

    fn panel(
        &mut self,
        &Panel {
            sheet,
            corner,
            size,
        }: &Panel,
    ) {
        if self.grid.panels.len() == 1 {
            return;
        }
        let border = GUTTER / 2 - 6;
        let (x, y) = (self.columns.card(corner.0).0, self.rows.card(corner.1).0);
        let width = self.columns.end(corner.0 + size.0 - 1) - x;
        let height = self.rows.end(corner.1 + size.1 - 1) - y;
        let (at, size) = (
            (x - border, y - border),
            (width + 2 * border, height + 2 * border),
        );
        self.frame("panel", at, size);
        let levels = self
            .grid
            .panels
            .iter()
            .filter(|it| it.sheet != Sheet::Defeats);
        let name = match sheet {
            Sheet::Level(_) if levels.count() == 1 => return,
            Sheet::Level(level) => tr!("Level {level}", "Niveau {level}"),
            Sheet::Defeats => tr!("Defeats", "Défaites"),
        };
        self.text(
            "sheet",
            (at.0 + 4, at.1 - 8),
            name.localize(self.chart.language),
        );
    }

    fn card(&mut self, room: RoomId, notes: &[Note]) {
        let (card, (column, row)) = (&self.chart.rooms[&room], self.grid.cells[&room]);
        let ((x, width), (top, height)) = (self.columns.card(column), self.rows.card(row));
        let class = match (card.outcome, card.is_start) {
            (Some(Outcome::Won), _) => "room won",
            (Some(Outcome::Lost), _) => "room lost",
            (None, true) => "room start",
            (None, false) => "room",
        };
        self.lines.push(format!(r#"<g id="room-{room}">"#));
        self.frame(class, (x, top), (width, height));
        if let Some(outcome) = card.outcome {
            let kind = [Kind::Victory, Kind::Defeat][usize::from(outcome == Outcome::Lost)];
            self.icon(look(kind), (x + width - 12, top + height - 12));
        }
        let mut y = top + PADDING + LINE - 3;
        for Note { kind, lines } in notes {
            let is_title = *kind == Kind::Title;
            if !is_title {
                self.icon(look(*kind), (x + PADDING + 4, y - 4));
            }
            for line in lines {
                self.text(
                    look(*kind),
                    (x + PADDING + if is_title { 0 } else { 13 }, y),
                    line,
                );
                y += LINE;
            }
            y += if is_title { 4 } else { 0 };
        }
        self.lines.push("</g>".into());
    }

    fn link(&mut self, link: &Link, path: &[Point]) {
        let sheet = self.grid.sheets[&link.there.from];
        let panel = self.grid.panels.iter().find(|panel| panel.sheet == sheet);
        let corner = panel.map_or((0, 0), |panel| panel.corner);
        let place = |&(x, y): &Point| (self.columns.lane(x, corner.0), self.rows.lane(y, corner.1));
        let mut points = Vec::from_iter(path.iter().map(place));
        // Each end moves from within its card to the card's edge.
        let last = points.len() - 1;
        let ends =
            [(0, 1, link.there.from), (last, last - 1, link.there.to)].map(|(end, next, room)| {
                let (column, row) = self.grid.cells[&room];
                let (x, y) = points[next];
                let edge = (
                    x.clamp(self.columns.card(column).0, self.columns.end(column)),
                    y.clamp(self.rows.card(row).0, self.rows.end(row)),
                );
                (end, edge, ((x - edge.0).signum(), (y - edge.1).signum()))
            });
        ends.iter().for_each(|&(end, edge, _)| points[end] = edge);
        let turns = |rank: &usize| {
            let around = points.get(rank.wrapping_sub(1)).zip(points.get(rank + 1));
            around.is_none_or(|(before, after)| before.0 != after.0 && before.1 != after.1)
        };
        let corners = Vec::from_iter((0..=last).filter(turns).map(|rank| points[rank]));
        let mut class = String::from("link");
        if link.passages().all(|passage| passage.is_event) {
            class += " event";
        }
        if link.back.is_none() {
            class += " one-way";
        }
        self.line(&class, &corners);
        for (passage, (_, edge, outwards)) in link.passages().zip(ends) {
            self.marks(passage, edge, outwards);
        }
    }

    /// Draws a passage's stairs and padlock, just outside its door.
    fn marks(&mut self, passage: &Passage, (x, y): Point, (east, south): Point) {
        let stairs = match passage.way {
            Some(Direction::Up) => Some("up"),
            Some(Direction::Down) => Some("down"),
            _ => None,
        };
        let marks = stairs
            .into_iter()
            .chain(passage.lock.as_ref().map(|_| "padlock"));
        for (mark, away) in marks.zip([10, 28]) {
            self.icon(mark, (x + east * away, y + south * away));
        }
    }

    fn legend(&mut self, top: i32) {
        let icons = [
            ("portable", tr!("to take", "à prendre")),
            ("hidden", tr!("to be found", "à découvrir")),
            ("fixed", tr!("fixed", "fixe")),
            ("padlock", tr!("lock, and its key", "verrou, et sa clé")),
            ("up", way_name(Direction::Up)),
            ("down", way_name(Direction::Down)),
        ];
        let column = |rank: usize| MARGIN + 8 + rank as i32 * 122;
        for (rank, (icon, meaning)) in icons.into_iter().enumerate() {
            self.icon(icon, (column(rank), top));
            self.text(
                "way",
                (column(rank) + 13, top + 4),
                meaning.localize(self.chart.language),
            );
        }
        let y = top + 26;
        let rest = [
            ("room start", tr!("start", "départ")),
            ("victory", tr!("victory", "victoire")),
            ("defeat", tr!("defeat", "défaite")),
            ("link one-way", tr!("one way", "sens unique")),
            ("link event", tr!("by a rule", "par une règle")),
        ];
        for (rank, (look, meaning)) in rest.into_iter().enumerate() {
            let x = column(rank);
            match look.split_once(' ') {
                Some(("room", _)) => self.frame(look, (x - 8, y - 7), (16, 14)),
                Some(_) => self.line(look, &[(x - 22, y), (x + 8, y)]),
                None => self.icon(look, (x, y)),
            }
            self.text(
                "way",
                (x + 13, y + 4),
                meaning.localize(self.chart.language),
            );
        }
    }
}
