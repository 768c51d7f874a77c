//! All that changes during play. The engine holds the same values in the CPC's memory.

use super::{Game, ObjectId, Outcome, RoomId, ViewId};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub room: RoomId,
    pub outcome: Option<Outcome>,
    pub global: u8,
    pub random: Random,
    pub tune: Option<u8>,
    pub sprites: BTreeSet<u8>,
    pub rooms: BTreeMap<RoomId, RoomState>,
    /// In the order of [`Game::things`].
    pub things: Vec<ThingState>,
    pub variables: Vec<i16>,
    pub spent: Vec<bool>,
    pub text_variables: Vec<String>,
}

impl State {
    /// The number of each thing that is carried or in the room.
    pub fn at_hand(&self) -> impl Iterator<Item = ObjectId> {
        let places = [Place::Carried, Place::Room(self.room)];
        let things = self.things.iter();
        things.filter_map(move |thing| places.contains(&thing.place).then_some(thing.object))
    }

    pub fn is_at_hand(&self, object: ObjectId) -> bool {
        self.at_hand().any(|other| other == object)
    }

    /// Before the start room is drawn and entered.
    pub fn initial(game: &Game, random: Random) -> Self {
        let rooms = game.rooms.iter().map(|(&id, room)| {
            (
                id,
                RoomState {
                    exits: room.exits,
                    view: room.view,
                    variable: room.variable,
                },
            )
        });
        let things = game.things.iter().map(|thing| ThingState {
            object: thing.object,
            place: thing
                .home
                .filter(|_| !thing.hidden)
                .map_or(Place::Nowhere, Place::Room),
            statuses: thing.statuses,
        });
        Self {
            room: game.starts[0],
            outcome: None,
            global: 0,
            random,
            tune: None,
            sprites: BTreeSet::new(),
            rooms: rooms.collect(),
            things: things.collect(),
            variables: game
                .variables
                .iter()
                .map(|variable| variable.initial)
                .collect(),
            spent: vec![false; game.once_count],
            text_variables: (game.scenario.iter())
                .flat_map(|scenario| &scenario.text_variables)
                .map(|variable| variable.initial.clone())
                .collect(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RoomState {
    pub exits: [Option<RoomId>; 6],
    pub view: Option<ViewId>,
    pub variable: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ThingState {
    pub object: ObjectId,
    pub place: Place,
    pub statuses: Statuses,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    Nowhere,
    Carried,
    Room(RoomId),
}

/// Opposites are neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    Open,
    Closed,
    Lit,
    Unlit,
    Full,
    Empty,
}

impl Status {
    pub const ALL: [Self; 6] = [
        Self::Open,
        Self::Closed,
        Self::Lit,
        Self::Unlit,
        Self::Full,
        Self::Empty,
    ];

    /// As scripts and replays spell it.
    pub fn keyword(self) -> &'static str {
        [
            "OBJ_OUVERT",
            "OBJ_FERME",
            "OBJ_ALLUME",
            "OBJ_ETEIND",
            "OBJ_REMPLI",
            "OBJ_VIDE",
        ][self as usize]
    }

    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    pub fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// A set of [`Status::bit`]s that never holds two opposites.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Statuses(pub u8);

impl Statuses {
    pub fn has(self, status: Status) -> bool {
        self.0 & status.bit() != 0
    }

    pub fn with(self, status: Status) -> Self {
        Self(self.0 & !status.opposite().bit() | status.bit())
    }
}

/// Marsaglia's 32-bit xorshift (13, 17, 5). It is never 0, and only draws advance it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Random(pub u32);

impl Random {
    const MIXER: u32 = 0x9E37_79B1;

    /// Scrambles the seed, so that neighbouring seeds give unrelated games.
    pub fn from_seed(seed: u32) -> Self {
        let mix = |x: u32| (x ^ x >> 15).wrapping_mul(Self::MIXER);
        Self(mix(mix(mix(!seed))).max(1))
    }

    /// The seed that gives this.
    pub fn seed(self) -> u32 {
        let inverse = Self::MIXER.wrapping_pow(u32::MAX >> 1);
        let unmix = |mixed: u32| {
            let x = mixed.wrapping_mul(inverse);
            x ^ x >> 15 ^ x >> 30
        };
        !unmix(unmix(unmix(self.0)))
    }

    /// A value below `count`, which is 1 to 65,536.
    pub fn draw(&mut self, count: u32) -> u32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        self.0 % count
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_generator_follows_its_paper() {
        // The seed of "Xorshift RNGs" (2003), and its well-known first output.
        let mut random = Random(2_463_534_242);
        random.draw(1);
        assert_eq!(random.0, 723_471_715);
    }
}
