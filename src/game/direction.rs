//! The directions in which a room may have exits.

use std::ops::{Index, IndexMut};

/// Opposite directions are neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    North,
    South,
    East,
    West,
    Up,
    Down,
}

impl Direction {
    pub const COUNT: usize = Self::Down as usize + 1;

    pub const ALL: [Self; Self::COUNT] = [
        Self::North,
        Self::South,
        Self::East,
        Self::West,
        Self::Up,
        Self::Down,
    ];

    /// The direction as scripts and replays spell it.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::North => "NORD",
            Self::South => "SUD",
            Self::East => "EST",
            Self::West => "OUEST",
            Self::Up => "HAUT",
            Self::Down => "BAS",
        }
    }

    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }
}

/// A map from directions to values, such as a room's exits. It is empty by default.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ByDirection<T>([Option<T>; Direction::COUNT]);

impl<T> ByDirection<T> {
    pub fn from_fn(value: impl FnMut(Direction) -> Option<T>) -> Self {
        Self(Direction::ALL.map(value))
    }
}

impl<T: Copy> ByDirection<T> {
    /// Each direction that has a value, with that value.
    pub fn iter(self) -> impl Iterator<Item = (Direction, T)> {
        (Direction::ALL.into_iter()).filter_map(move |way| Some((way, self[way]?)))
    }

    pub fn values(self) -> impl Iterator<Item = T> {
        self.0.into_iter().flatten()
    }
}

impl<T> Default for ByDirection<T> {
    fn default() -> Self {
        Self::from_fn(|_| None)
    }
}

impl<T> Index<Direction> for ByDirection<T> {
    type Output = Option<T>;

    fn index(&self, way: Direction) -> &Option<T> {
        &self.0[way as usize]
    }
}

impl<T> IndexMut<Direction> for ByDirection<T> {
    fn index_mut(&mut self, way: Direction) -> &mut Option<T> {
        &mut self.0[way as usize]
    }
}
