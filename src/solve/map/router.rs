//! Routes each link between the cards, along horizontal and vertical lanes that no two links share.
//!
//! A cell is six lanes wide and six high. Its card covers three of them each way, so each side of a
//! card has three *doors* by which a link may leave.

use super::chart::{Chart, Link, Passage};
use super::grid::{self, Cell, Grid};
use crate::game::Direction;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub const LANES: i32 = 6;
/// The lanes of a cell that cross its card.
pub const CARD: std::ops::RangeInclusive<i32> = 2..=4;

/// The crossing of two lanes.
pub type Point = (i32, i32);

// A path costs 1 for each step. These are the extra costs of a bend, of crossing another link, and
// of a door that is not in the middle of its side.
const BEND: u32 = 4;
const CROSSING: u32 = 12;
const SIDE_DOOR: u32 = 2;
/// A link whose path would cost more than this is not drawn. Its cards name it instead.
const MAX_COST: u32 = 160;

const STEPS: [Point; 4] = [(0, -1), (0, 1), (1, 0), (-1, 0)];

/// Returns the path of each link of the chart, from a point in its first card to a point in the
/// other, or `None` if the link is not drawn. Links with a compass direction are routed first, and
/// shorter ones before longer.
pub fn paths(chart: &Chart, grid: &Grid) -> Vec<Option<Vec<Point>>> {
    let mut router = Router {
        cards: grid.cells.values().copied().collect(),
        used: FxHashMap::default(),
    };
    let length = |Link { there, .. }: &Link| {
        let (from, to) = (grid.cells[&there.from], grid.cells[&there.to]);
        (
            there.way.and_then(grid::side).is_none(),
            (from.0 - to.0).abs() + (from.1 - to.1).abs(),
        )
    };
    let mut ranks = Vec::from_iter(0..chart.links.len());
    ranks.sort_by_key(|&rank| length(&chart.links[rank]));
    let mut paths = vec![None; ranks.len()];
    for rank in ranks {
        let link @ Link { there, back } = &chart.links[rank];
        let sheet = grid.sheets[&there.from];
        if chart.is_deadly(link) || there.from == there.to || sheet != grid.sheets[&there.to] {
            continue;
        }
        let side = |passage: &Passage| passage.way.and_then(grid::side);
        let arrival = match back {
            Some(back) => side(back),
            None => there
                .way
                .map(Direction::opposite)
                .and_then(grid::side)
                .filter(|_| length(link).1 == 1),
        };
        let ends = [
            (grid.cells[&there.from], side(there)),
            (grid.cells[&there.to], arrival),
        ];
        let panel = grid.panels.iter().find(|panel| panel.sheet == sheet);
        paths[rank] = panel.and_then(|panel| router.route(ends, (panel.corner, panel.size)));
    }
    paths
}

struct Router {
    cards: FxHashSet<Cell>,
    /// For each point, whether a link runs through it horizontally, and whether one does
    /// vertically.
    used: FxHashMap<Point, [bool; 2]>,
}

fn cell_of((x, y): Point) -> Cell {
    (x.div_euclid(LANES), y.div_euclid(LANES))
}

/// Returns 0 for a horizontal step, and 1 for a vertical one.
fn axis(step: Point) -> usize {
    usize::from(step.0 == 0)
}

/// The doors of a card on one side, or on all four. Each comes with the step that leaves it and its
/// cost.
fn doors((cell, side): (Cell, Option<Point>)) -> impl Iterator<Item = (Point, Point, u32)> {
    let middle = CARD.start().midpoint(*CARD.end());
    let (x, y) = (cell.0 * LANES + middle, cell.1 * LANES + middle);
    let sides = STEPS
        .into_iter()
        .filter(move |&step| side.is_none_or(|side| side == step));
    sides.flat_map(move |(east, south)| {
        [0, -1, 1].map(|along: i32| {
            let door = (x + east + along * south, y + south + along * east);
            (door, (east, south), SIDE_DOOR * along.unsigned_abs())
        })
    })
}

impl Router {
    fn is_in_a_card(&self, point: Point) -> bool {
        let crosses = |lane: i32| CARD.contains(&lane.rem_euclid(LANES));
        crosses(point.0) && crosses(point.1) && self.cards.contains(&cell_of(point))
    }

    /// Finds the cheapest path by Dijkstra's algorithm, and marks it as used. A search state is a
    /// point and the step that led to it.
    fn route(
        &mut self,
        [from, to]: [(Cell, Option<Point>); 2],
        (corner, size): (Cell, Cell),
    ) -> Option<Vec<Point>> {
        let is_in_the_panel = |(x, y): Point| {
            (corner.0 * LANES..=(corner.0 + size.0) * LANES).contains(&x)
                && (corner.1 * LANES..=(corner.1 + size.1) * LANES).contains(&y)
        };
        let arrivals = doors(to).map(|(door, (east, south), cost)| ((door, (-east, -south)), cost));
        let arrivals = FxHashMap::from_iter(arrivals);
        let starts = doors(from).map(|(door, step, cost)| Reverse((cost, (door, step), None)));
        let (mut queue, mut before) = (BinaryHeap::from_iter(starts), FxHashMap::default());
        while let Some(Reverse((cost, here @ (point, heading), last))) = queue.pop() {
            if cost > MAX_COST || before.contains_key(&here) {
                continue;
            }
            before.insert(here, last);
            if last.is_some() && arrivals.contains_key(&here) {
                let back = std::iter::successors(Some(here), |here| before[here]);
                let mut path = Vec::from_iter(back.map(|(point, _)| point));
                path.reverse();
                self.occupy(&path);
                return Some(path);
            }
            let may_turn = last.is_some() && !self.used.contains_key(&point);
            for step in STEPS {
                let next = (point.0 + step.0, point.1 + step.1);
                let used = self.used.get(&next).copied().unwrap_or_default();
                let arrival = arrivals.get(&(next, step));
                let is_open = match self.is_in_a_card(next) {
                    true => arrival.is_some(),
                    false => is_in_the_panel(next) && !used[axis(step)],
                };
                if is_open && (step == heading || may_turn && axis(step) != axis(heading)) {
                    let cost = cost
                        + 1
                        + arrival.unwrap_or(&0)
                        + BEND * u32::from(step != heading)
                        + CROSSING * u32::from(used[1 - axis(step)]);
                    queue.push(Reverse((cost, (next, step), Some(here))));
                }
            }
        }
        None
    }

    fn occupy(&mut self, path: &[Point]) {
        for pair in path.windows(2) {
            let axis = axis((pair[1].0 - pair[0].0, pair[1].1 - pair[0].1));
            pair.iter()
                .for_each(|&point| self.used.entry(point).or_default()[axis] = true);
        }
    }
}
