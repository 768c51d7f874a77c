//! Lays the rooms out on a grid, with one panel for each level that the script gives.
//!
//! Rooms that have a position in the script are pinned. The others are placed greedily beside a
//! neighbour, then moved or swapped while that shortens their links.

use super::chart::{Chart, Link};
use crate::game::{Direction, Outcome, RoomId};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// A column and a row.
pub type Cell = (i32, i32);

/// How many cells from its neighbour a room's place is first looked for.
const REACH: i32 = 4;
const PASSES: usize = 8;
/// The cost of placing a room outside the page. For comparison, a link to the next cell costs 4.
const OFF_THE_PAGE: i32 = 100;

/// Which panel of the map a room is drawn on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sheet {
    Level(i32),
    /// The losing rooms that the script does not place.
    Defeats,
}

pub struct Panel {
    pub sheet: Sheet,
    pub corner: Cell,
    pub size: Cell,
}

pub struct Grid {
    pub cells: BTreeMap<RoomId, Cell>,
    pub sheets: BTreeMap<RoomId, Sheet>,
    pub panels: Vec<Panel>,
    pub size: Cell,
}

/// How far a direction leads on the map, if it is a point of the compass.
pub fn step(way: Direction) -> Option<Cell> {
    Some(match way {
        Direction::North => (0, -1),
        Direction::South => (0, 1),
        Direction::East => (1, 0),
        Direction::West => (-1, 0),
        Direction::NorthEast => (1, -1),
        Direction::SouthWest => (-1, 1),
        Direction::NorthWest => (-1, -1),
        Direction::SouthEast => (1, 1),
        Direction::Up | Direction::Down | Direction::In | Direction::Out => return None,
    })
}

/// The side of a card by which a line leaves in a direction. A diagonal one may take any.
pub fn side(way: Direction) -> Option<Cell> {
    step(way).filter(|&(x, y)| x == 0 || y == 0)
}

impl Grid {
    pub fn new(chart: &Chart) -> Self {
        let mut placer = Placer::new(chart);
        placer.pin();
        placer.place_the_rest();
        let mut sheets = BTreeMap::<_, BTreeMap<_, _>>::new();
        for (&room, &(sheet, cell)) in &placer.places {
            sheets.entry(sheet).or_default().insert(room, cell);
        }
        let mut sheets = Vec::from_iter(sheets);
        sheets.iter_mut().for_each(|(_, cells)| close_up(cells));
        let largest = sheets.iter().map(|(_, cells)| cells.len()).max();
        sheets.sort_by_key(|(sheet, cells)| (Some(cells.len()) != largest, *sheet));
        Self::of_shelves(sheets)
    }

    /// Packs the panels in rows, from left to right (shelf packing).
    fn of_shelves(sheets: Vec<(Sheet, BTreeMap<RoomId, Cell>)>) -> Self {
        let size = |cells: &BTreeMap<_, Cell>| {
            (cells.values()).fold((0, 0), |size: Cell, it| {
                (size.0.max(it.0 + 1), size.1.max(it.1 + 1))
            })
        };
        let sizes = Vec::from_iter(sheets.iter().map(|(_, cells)| size(cells)));
        let area: i32 = sizes.iter().map(|(width, height)| width * height).sum();
        let width = sizes
            .iter()
            .map(|size| size.0)
            .fold(area.isqrt() + 1, i32::max);
        let mut grid = Self {
            cells: BTreeMap::new(),
            sheets: BTreeMap::new(),
            panels: Vec::new(),
            size: (0, 0),
        };
        let mut corner = (0, 0);
        for ((sheet, cells), size) in sheets.into_iter().zip(sizes) {
            if corner.0 + size.0 > width {
                corner = (0, grid.size.1);
            }
            for (room, (x, y)) in cells {
                grid.cells.insert(room, (corner.0 + x, corner.1 + y));
                grid.sheets.insert(room, sheet);
            }
            grid.panels.push(Panel {
                sheet,
                corner,
                size,
            });
            corner.0 += size.0;
            grid.size = (
                grid.size.0.max(corner.0),
                grid.size.1.max(corner.1 + size.1),
            );
        }
        grid
    }
}

/// Removes the empty columns and rows.
fn close_up(cells: &mut BTreeMap<RoomId, Cell>) {
    let columns = BTreeSet::from_iter(cells.values().map(|cell| cell.0));
    let rows = BTreeSet::from_iter(cells.values().map(|cell| cell.1));
    for (x, y) in cells.values_mut() {
        (*x, *y) = (
            columns.range(..*x).count() as i32,
            rows.range(..*y).count() as i32,
        );
    }
}

struct Placer<'a> {
    chart: &'a Chart,
    /// Each room's neighbours, with the step to them if an exit gives one.
    neighbours: BTreeMap<RoomId, Vec<(RoomId, Option<Cell>)>>,
    places: BTreeMap<RoomId, (Sheet, Cell)>,
    taken: BTreeMap<(Sheet, Cell), RoomId>,
    /// The columns to stay within, if neither exits nor positions give the map a shape.
    page: Option<Range<i32>>,
}

impl<'a> Placer<'a> {
    fn new(chart: &'a Chart) -> Self {
        let mut neighbours = BTreeMap::from_iter(chart.rooms.keys().map(|&it| (it, Vec::new())));
        for link @ Link { there, back } in &chart.links {
            let backwards = back.as_ref().and_then(|back| step(back.way?));
            let step = (there.way.and_then(step)).or(backwards.map(|(x, y)| (-x, -y)));
            if !chart.is_deadly(link) && there.from != there.to {
                neighbours
                    .entry(there.from)
                    .or_default()
                    .push((there.to, step));
                let back = step.map(|(x, y)| (-x, -y));
                neighbours
                    .entry(there.to)
                    .or_default()
                    .push((there.from, back));
            }
        }
        // The exits that have a direction have the first claim on cells.
        (neighbours.values_mut()).for_each(|list| list.sort_by_key(|(_, step)| step.is_none()));
        let has_shape = neighbours
            .values()
            .flatten()
            .any(|(_, step)| step.is_some())
            || chart.rooms.values().any(|card| card.position.is_some());
        Self {
            page: (!has_shape).then(|| 0..chart.rooms.len().isqrt() as i32 + 1),
            chart,
            neighbours,
            places: BTreeMap::new(),
            taken: BTreeMap::new(),
        }
    }

    fn put(&mut self, room: RoomId, place: (Sheet, Cell)) {
        self.places.insert(room, place);
        self.taken.insert(place, room);
    }

    /// Places the rooms that have a position in the script. The script's y may grow either way, so
    /// it is flipped if need be to put north at the top.
    fn pin(&mut self) {
        let position = |room| self.chart.rooms[&room].position;
        let southwards = self.neighbours.iter().flat_map(|(&room, neighbours)| {
            neighbours.iter().filter_map(move |&(other, step)| {
                Some(position(other)?.1.cmp(&position(room)?.1) as i32 * step?.1)
            })
        });
        let sign = if southwards.sum::<i32>() < 0 { -1 } else { 1 };
        let given =
            (self.chart.rooms.iter()).filter_map(|(&room, card)| Some((room, card.position?)));
        let mut cells = BTreeMap::from_iter(given.clone().map(|(room, (x, y, _))| (room, (x, y))));
        close_up(&mut cells);
        for (room, (_, _, level)) in given {
            let (sheet, (x, y)) = (Sheet::Level(level), cells[&room]);
            self.put(room, (sheet, self.best_cell(room, sheet, (x, y * sign), 0)));
        }
    }

    fn place_the_rest(&mut self) {
        let mut stack = Vec::from_iter(self.chart.rooms.keys().rev().map(|&room| (room, None)));
        let starts = self.chart.rooms.iter().filter(|(_, card)| card.is_start);
        stack.extend(starts.take(1).map(|(&room, _)| (room, None)));
        stack.extend(self.places.keys().map(|&room| (room, None)));
        let (mut visited, mut free) = (BTreeSet::new(), Vec::new());
        while let Some((room, beside)) = stack.pop() {
            if !visited.insert(room) {
                continue;
            }
            if !self.places.contains_key(&room) {
                let (sheet, near) = beside.unwrap_or_else(|| self.apart(room));
                self.put(room, (sheet, self.best_cell(room, sheet, near, REACH)));
                free.push(room);
            }
            let neighbours = self.neighbours[&room].iter().rev();
            stack.extend(neighbours.map(|&(other, _)| (other, Some(self.places[&room]))));
        }
        for _ in 0..PASSES {
            free.iter().for_each(|&room| self.improve(room, &free));
        }
    }

    /// Where to start looking for a place for a room that has no placed neighbour.
    fn apart(&self, room: RoomId) -> (Sheet, Cell) {
        let is_lost = self.chart.rooms[&room].outcome == Some(Outcome::Lost);
        let main = self
            .taken
            .keys()
            .next()
            .filter(|(sheet, _)| *sheet != Sheet::Defeats);
        match is_lost && self.neighbours[&room].is_empty() {
            true => (Sheet::Defeats, (0, 0)),
            false => main.copied().unwrap_or((Sheet::Level(0), (0, 0))),
        }
    }

    /// The cheapest free cell within `reach` of `near`. If none is free, the reach is widened.
    fn best_cell(&self, room: RoomId, sheet: Sheet, near: Cell, reach: i32) -> Cell {
        let free = around(near, reach).filter(|&cell| !self.taken.contains_key(&(sheet, cell)));
        let best = free.min_by_key(|&(x, y)| {
            let away = (x - near.0).abs() + 2 * (y - near.1).abs();
            let cost = self.cost(room, (sheet, (x, y))) + self.crowding(room, (sheet, (x, y)));
            (cost, away, -x, -y)
        });
        best.unwrap_or_else(|| self.best_cell(room, sheet, near, reach + 1))
    }

    /// The cost of a place, from the length and direction of the links to rooms that are already
    /// placed.
    fn cost(&self, room: RoomId, (sheet, (x, y)): (Sheet, Cell)) -> i32 {
        let costs = self.neighbours[&room].iter().filter_map(|&(other, step)| {
            let &(_, cell) = self.places.get(&other).filter(|place| place.0 == sheet)?;
            let (across, down) = (cell.0 - x, cell.1 - y);
            let bends = match step {
                None => i32::from(across != 0 && down != 0),
                Some((east, south)) => {
                    match (across * east + down * south, across * south + down * east) {
                        (1.., 0) => 0,
                        (1.., _) => 3,
                        (0, _) => 5,
                        _ => 8,
                    }
                }
            };
            Some(4 * (across.abs() + down.abs()) + 2 * bends)
        });
        let is_off = self
            .page
            .as_ref()
            .is_some_and(|page| !page.contains(&x) || y < 0);
        costs.sum::<i32>() + OFF_THE_PAGE * i32::from(is_off)
    }

    /// How much a place would hem in the rooms that are still to be placed.
    fn crowding(&self, room: RoomId, (sheet, (x, y)): (Sheet, Cell)) -> i32 {
        let is_taken =
            |(east, south): Cell| self.taken.contains_key(&(sheet, (x + east, y + south)));
        let to_come = (self.neighbours[&room].iter()).filter(|it| !self.places.contains_key(&it.0));
        let costs = to_come.map(|&(_, step)| match step {
            Some(step) => 3 * i32::from(is_taken(step)),
            None => around((0, 0), 1).filter(|&step| is_taken(step)).count() as i32 / 3,
        });
        costs.sum()
    }

    /// Moves a room, or swaps it with another of the `free` (unpinned) rooms, if that shortens the
    /// links.
    fn improve(&mut self, room: RoomId, free: &[RoomId]) {
        let (sheet, near) = self.places[&room];
        for cell in around(near, REACH) {
            let (old, new) = (self.places[&room], (sheet, cell));
            let other = self.taken.get(&new).copied();
            if other.is_some_and(|other| other == room || !free.contains(&other)) {
                continue;
            }
            let total = |this: &Self| {
                let rooms = other.into_iter().chain([room]);
                rooms.map(|it| this.cost(it, this.places[&it])).sum::<i32>()
            };
            let swap = |this: &mut Self, from, to| {
                this.taken.remove(&from);
                this.put(room, to);
                other.inspect(|&other| this.put(other, from));
            };
            let before = total(self);
            swap(self, old, new);
            if total(self) >= before {
                swap(self, new, old);
            }
        }
    }
}

fn around((x, y): Cell, reach: i32) -> impl Iterator<Item = Cell> {
    (y - reach..=y + reach).flat_map(move |y| (x - reach..=x + reach).map(move |x| (x, y)))
}
