//! All that changes during play. The engine holds the same values in the CPC's memory.

use super::{ByDirection, Game, ObjectId, Outcome, RoomId, ThingId, Variable, ViewId};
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
    /// Whether each once-only rule has fired.
    pub spent: Vec<bool>,
    pub text_variables: Vec<String>,
}

impl State {
    pub fn variable(&self, variable: Variable) -> i16 {
        match variable {
            Variable::Room => self
                .rooms
                .get(&self.room)
                .map_or(0, |it| it.variable.into()),
            Variable::Global => self.global.into(),
            Variable::Named(id) => self.variables[id],
        }
    }

    /// The room's variable and the global one keep only the low byte of `value`.
    pub fn set_variable(&mut self, variable: Variable, value: i16) {
        match variable {
            Variable::Room => {
                _ = self
                    .rooms
                    .entry(self.room)
                    .and_modify(|it| it.variable = value as u8)
            }
            Variable::Global => self.global = value as u8,
            Variable::Named(id) => self.variables[id] = value,
        }
    }

    /// The state before the start room is drawn and entered.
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
            place: game.first_place(thing),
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
            variables: game.variables.clone(),
            spent: vec![false; game.once_count],
            text_variables: game.text_variables.clone(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RoomState {
    pub exits: ByDirection<RoomId>,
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
    Worn,
    /// In each of its [`super::Traits::rooms`].
    Shared,
    /// In a container, or on a supporter.
    In(ThingId),
}

/// A state that a thing can be in. Opposite states are neighbours in this list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    Open,
    Closed,
    Lit,
    Unlit,
    Full,
    Empty,
    Locked,
    /// It has no bit: a thing that is not locked is unlocked.
    Unlocked,
}

impl Status {
    pub const ALL: [Self; 8] = [
        Self::Open,
        Self::Closed,
        Self::Lit,
        Self::Unlit,
        Self::Full,
        Self::Empty,
        Self::Locked,
        Self::Unlocked,
    ];

    /// The states that every game has, and that the engine tells of.
    pub const USUAL: [Self; 6] = [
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
            "OBJ_VERROUILLE",
            "OBJ_DEVERROUILLE",
        ][self as usize]
    }

    pub fn english_keyword(self) -> &'static str {
        [
            "OPEN", "CLOSED", "LIT", "UNLIT", "FULL", "EMPTY", "LOCKED", "UNLOCKED",
        ][self as usize]
    }

    /// Each way to write it: with and without `OBJ_`, in French and in English.
    pub fn spellings(self) -> impl Iterator<Item = &'static str> {
        let french = [self.keyword()]
            .into_iter()
            .chain((self == Self::Unlit).then_some("OBJ_ETEINT"));
        (french.flat_map(|it| [it, &it["OBJ_".len()..]])).chain([self.english_keyword()])
    }

    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    pub fn bit(self) -> u8 {
        match self {
            Self::Unlocked => 0,
            _ => 1 << self as u8,
        }
    }
}

/// A set of [`Status::bit`]s that never holds two opposites.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Statuses(pub u8);

impl Statuses {
    pub fn has(self, status: Status) -> bool {
        match status {
            Status::Unlocked => !self.has(Status::Locked),
            _ => self.0 & status.bit() != 0,
        }
    }

    /// The statuses whose bits are set.
    pub fn iter(self) -> impl Iterator<Item = Status> {
        Status::ALL
            .into_iter()
            .filter(move |it| self.0 & it.bit() != 0)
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

    /// The seed from which [`Self::from_seed`] makes this generator.
    pub fn seed(self) -> u32 {
        let inverse = Self::MIXER.wrapping_pow(u32::MAX >> 1);
        let unmix = |mixed: u32| {
            let x = mixed.wrapping_mul(inverse);
            x ^ x >> 15 ^ x >> 30
        };
        !unmix(unmix(unmix(self.0)))
    }

    /// Draws a value below `count`, which is 1 to 65,536.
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
