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
    NorthEast,
    SouthWest,
    NorthWest,
    SouthEast,
    In,
    Out,
}

impl Direction {
    pub const COUNT: usize = Self::Out as usize + 1;

    /// The directions that every game has.
    pub const USUAL: [Self; 6] = [
        Self::North,
        Self::South,
        Self::East,
        Self::West,
        Self::Up,
        Self::Down,
    ];

    pub const ALL: [Self; Self::COUNT] = [
        Self::North,
        Self::South,
        Self::East,
        Self::West,
        Self::Up,
        Self::Down,
        Self::NorthEast,
        Self::SouthWest,
        Self::NorthWest,
        Self::SouthEast,
        Self::In,
        Self::Out,
    ];

    /// The direction as scripts and replays spell it in French, then in English.
    pub fn keywords(self) -> [&'static str; 2] {
        match self {
            Self::North => ["NORD", "NORTH"],
            Self::South => ["SUD", "SOUTH"],
            Self::East => ["EST", "EAST"],
            Self::West => ["OUEST", "WEST"],
            Self::Up => ["HAUT", "UP"],
            Self::Down => ["BAS", "DOWN"],
            Self::NorthEast => ["NORD_EST", "NORTHEAST"],
            Self::SouthWest => ["SUD_OUEST", "SOUTHWEST"],
            Self::NorthWest => ["NORD_OUEST", "NORTHWEST"],
            Self::SouthEast => ["SUD_EST", "SOUTHEAST"],
            Self::In => ["DEDANS", "IN"],
            Self::Out => ["DEHORS", "OUT"],
        }
    }

    /// The French one of [`Self::keywords`], which stored files use.
    pub fn keyword(self) -> &'static str {
        self.keywords()[0]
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
