//! Where the engine keeps each part of the game's state. Saved games hold these same bytes.

use crate::game::{
    ByDirection, Direction, Entity, Game, MAX_TEXT_LENGTH, Outcome, Place, Random, RoomId,
    RoomState, State, Statuses, ThingId, ThingState, Variable, VariableId, ViewId, words,
};
use serde::{Deserialize, Serialize};

pub(super) const NO_ROOM: u8 = 0xFF;
pub(super) const NO_VIEW: u8 = 0;
pub(super) const NOWHERE: u8 = 0xFF;
pub(super) const CARRIED: u8 = 0xFE;
pub(super) const WORN: u8 = 0xFD;
pub(super) const SHARED: u8 = 0xFC;
/// The place of what is in or on the first holder. Those of the others count down from it.
pub(super) const FIRST_HOLDER: u8 = 0xFB;
/// This flag shares a byte with a thing's statuses.
pub(super) const PORTABLE: u8 = 0x80;
pub(super) const WON: u8 = 1;
pub(super) const LOST: u8 = 2;

const RANDOM: usize = 0;
/// A restart resets the state from here on, and keeps the random generator, which comes before.
pub(super) const ROOM: usize = 4;
const OUTCOME: usize = 5;
const GLOBAL: usize = 6;
/// A word: 0 for silence, else the tune's number plus 1.
const TUNE: usize = 7;
const SPRITES: usize = 9;
const TEXT_VARIABLE_SIZE: usize = MAX_TEXT_LENGTH + 1;

/// A version of the state's layout. Users keep states of every released version, so none may change.
///
/// To make the state grow, add a version, and let [`StateLayout`] read the new parts only in states of
/// that version. The stored names of a state record its version, and such states are decoded to a [`State`] and
/// carried into the new build from there.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum LayoutVersion {
    /// The default is what a file means if it names no version.
    #[default]
    #[serde(rename = "1")]
    V1,
    /// The layout of a game with a world, whose things may be locked, worn, or in other things.
    #[serde(rename = "2")]
    V2 {
        /// Whether a room's record has all twelve exits, and not only the usual six.
        has_all_directions: bool,
        /// The things that hold others, by their indices.
        holders: Vec<usize>,
    },
}

impl LayoutVersion {
    /// The version that a game's engine uses.
    pub fn of(game: &Game) -> Self {
        match game.world {
            None => Self::V1,
            Some(_) => Self::V2 {
                has_all_directions: game.directions() == Direction::ALL,
                holders: game.holders().map(|thing| thing.0).collect(),
            },
        }
    }

    /// The directions whose exits a room's record holds, in order. Its view and its variable follow.
    fn exits(&self) -> &'static [Direction] {
        match self {
            Self::V2 {
                has_all_directions: true,
                ..
            } => &Direction::ALL,
            _ => &Direction::USUAL,
        }
    }

    fn room_size(&self) -> usize {
        self.exits().len() + 2
    }

    pub fn holders(&self) -> &[usize] {
        match self {
            Self::V1 => &[],
            Self::V2 { holders, .. } => holders,
        }
    }

    /// The version in the stamp of a game that is saved with this layout. Stamps of version 1, which
    /// have a weaker hash, also stand for `V1`.
    pub(super) fn stamp_version(&self) -> u8 {
        match self {
            Self::V1 => 2,
            Self::V2 { .. } => 3,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StateLayout {
    version: LayoutVersion,
    /// Where the state lies in the CPC's memory.
    pub(super) address: usize,
    room_ids: Vec<RoomId>,
    sprite_ids: Vec<u8>,
    portable: Vec<bool>,
    once_count: usize,
    spent: usize,
    variables: usize,
    rooms: usize,
    /// Three arrays of a byte a thing, so that one instruction can search each: places, objects, statuses.
    places: usize,
    text_variable_count: usize,
}

impl StateLayout {
    pub fn new(game: &Game) -> Self {
        Self::of_parts(
            LayoutVersion::of(game),
            game.rooms.keys().copied().collect(),
            game.sprites.keys().copied().collect(),
            game.things.iter().map(|thing| thing.portable).collect(),
            game.once_count,
            game.variables.len(),
            game.text_variables.len(),
        )
    }

    /// The numbers of rooms and sprites must be in rising order. `portable` has a flag for each thing.
    pub fn of_parts(
        version: LayoutVersion,
        room_ids: Vec<RoomId>,
        sprite_ids: Vec<u8>,
        portable: Vec<bool>,
        once_count: usize,
        variable_count: usize,
        text_variable_count: usize,
    ) -> Self {
        let spent = SPRITES + sprite_ids.len().div_ceil(8);
        let variables = spent + once_count.div_ceil(8);
        let rooms = variables + 2 * variable_count;
        let room_slots = room_ids.last().map_or(0, |&last| usize::from(last.0) + 1);
        Self {
            places: rooms + version.room_size() * room_slots,
            version,
            address: 0,
            room_ids,
            sprite_ids,
            portable,
            once_count,
            spent,
            variables,
            rooms,
            text_variable_count,
        }
    }

    pub fn size(&self) -> usize {
        self.text_variable(self.text_variable_count)
    }

    /// The offset of a text variable. The text variables come last in the state.
    pub(super) fn text_variable(&self, rank: usize) -> usize {
        self.places + 3 * self.portable.len() + TEXT_VARIABLE_SIZE * rank
    }

    /// The offset of each part, by its name in the engine.
    pub(super) fn parts(&self) -> [(&'static str, usize); 12] {
        let things = self.portable.len();
        [
            ("state_random", RANDOM),
            ("state_room", ROOM),
            ("state_outcome", OUTCOME),
            ("state_global", GLOBAL),
            ("state_tune", TUNE),
            ("state_sprites", SPRITES),
            ("state_spent", self.spent),
            ("state_variables", self.variables),
            ("state_rooms", self.rooms),
            ("state_places", self.places),
            ("state_objects", self.places + things),
            ("state_statuses", self.places + 2 * things),
        ]
    }

    /// The operand that names a variable: its offset, or 0 for that of the player's room.
    pub(super) fn variable(&self, variable: Variable) -> usize {
        match variable {
            Variable::Room => 0,
            Variable::Global => GLOBAL,
            Variable::Named(rank) => self.variables + 2 * rank.0,
        }
    }

    /// How many exits a room's record starts with. That is also the offset of its view, which its
    /// variable follows.
    pub(super) fn exit_count(&self) -> usize {
        self.version.exits().len()
    }

    /// The byte that stands for a place.
    pub(super) fn place_code(&self, place: Place) -> u8 {
        match place {
            Place::Nowhere => NOWHERE,
            Place::Carried => CARRIED,
            Place::Worn => WORN,
            Place::Shared => SHARED,
            Place::Room(room) => room.0,
            Place::In(thing) => (self.version.holders().binary_search(&thing.0))
                .map_or(NOWHERE, |rank| FIRST_HOLDER.saturating_sub(rank as u8)),
        }
    }

    fn place(&self, code: u8) -> Place {
        match code {
            NOWHERE => Place::Nowhere,
            CARRIED => Place::Carried,
            WORN => Place::Worn,
            SHARED => Place::Shared,
            _ => (self.version.holders().get(usize::from(FIRST_HOLDER - code)))
                .map_or(Place::Room(RoomId(code)), |&thing| {
                    Place::In(ThingId(thing))
                }),
        }
    }

    pub(super) fn sprite_rank(&self, sprite: u8) -> u8 {
        self.sprite_ids.partition_point(|&id| id < sprite) as u8
    }

    /// `ram` is the machine's memory, from address 0.
    pub fn read(&self, ram: &[u8]) -> State {
        self.decode(&ram[self.address..][..self.size()])
    }

    pub fn decode(&self, bytes: &[u8]) -> State {
        let bit = |start: usize, index: usize| bytes[start + index / 8] >> (index % 8) & 1 != 0;
        let word = |at: usize| u16::from_le_bytes([bytes[at], bytes[at + 1]]);
        let room = |id: RoomId| {
            let ways = self.version.exits();
            let (exits, rest) = bytes[self.room_offset(id)..].split_at(ways.len());
            let exit = |way| Some(exits[ways.iter().position(|&it| it == way)?]);
            RoomState {
                exits: ByDirection::from_fn(|way| {
                    exit(way).filter(|&to| to != NO_ROOM).map(RoomId)
                }),
                view: Some(rest[0]).filter(|&view| view != NO_VIEW).map(ViewId),
                variable: rest[1],
            }
        };
        let things = self.portable.len();
        let thing = |at: usize| ThingState {
            place: self.place(bytes[at]),
            object: bytes[at + things].into(),
            statuses: Statuses(bytes[at + 2 * things] & !PORTABLE),
        };
        let sprites = self
            .sprite_ids
            .iter()
            .enumerate()
            .filter(|(rank, _)| bit(SPRITES, *rank));
        State {
            room: RoomId(bytes[ROOM]),
            outcome: match bytes[OUTCOME] {
                WON => Some(Outcome::Won),
                LOST => Some(Outcome::Lost),
                _ => None,
            },
            global: bytes[GLOBAL],
            random: Random(u32::from(word(RANDOM)) | u32::from(word(RANDOM + 2)) << 16),
            tune: word(TUNE).checked_sub(1).map(|tune| tune as u8),
            sprites: sprites.map(|(_, &id)| id).collect(),
            rooms: self.room_ids.iter().map(|&id| (id, room(id))).collect(),
            things: (self.places..self.places + things).map(thing).collect(),
            variables: (self.variables..self.rooms)
                .step_by(2)
                .map(|at| word(at) as i16)
                .collect(),
            spent: (0..self.once_count)
                .map(|index| bit(self.spent, index))
                .collect(),
            text_variables: (0..self.text_variable_count)
                .map(|rank| {
                    let held = &bytes[self.text_variable(rank)..][..MAX_TEXT_LENGTH];
                    let text = held.split(|&byte| byte == 0).next().unwrap_or_default();
                    words::from_bytes(text)
                })
                .collect(),
        }
    }

    pub fn encode(&self, state: &State) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(self.size());
        bytes.extend(state.random.0.to_le_bytes());
        bytes.extend([state.room.0, outcome_code(state.outcome), state.global]);
        bytes.extend(tune_code(state.tune).to_le_bytes());
        let sprites: Vec<_> = self
            .sprite_ids
            .iter()
            .map(|id| state.sprites.contains(id))
            .collect();
        for flags in sprites.chunks(8).chain(state.spent.chunks(8)) {
            bytes.push(
                flags
                    .iter()
                    .rev()
                    .fold(0, |byte, &flag| byte << 1 | u8::from(flag)),
            );
        }
        bytes.extend(state.variables.iter().flat_map(|value| value.to_le_bytes()));
        for (&id, room) in &state.rooms {
            bytes.resize(self.room_offset(id), 0);
            bytes.extend(
                self.version
                    .exits()
                    .iter()
                    .map(|&way| room_code(room.exits[way])),
            );
            bytes.extend([view_code(room.view), room.variable]);
        }
        bytes.extend(
            state
                .things
                .iter()
                .map(|thing| self.place_code(thing.place)),
        );
        bytes.extend(state.things.iter().map(|thing| thing.object.0));
        let statuses = state.things.iter().zip(&self.portable);
        bytes.extend(statuses.map(|(thing, &portable)| status_byte(thing.statuses, portable)));
        for (rank, text) in state.text_variables.iter().enumerate() {
            bytes.extend(text.chars().take(MAX_TEXT_LENGTH).map(words::byte));
            bytes.resize(self.text_variable(rank + 1), 0);
        }
        bytes
    }

    /// The offsets of a thing's place, object and statuses.
    pub(super) fn thing_offsets(&self, rank: usize) -> [usize; 3] {
        [0, 1, 2].map(|array| self.places + array * self.portable.len() + rank)
    }

    pub(super) fn room_offset(&self, id: RoomId) -> usize {
        self.rooms + self.version.room_size() * usize::from(id.0)
    }
}

/// A hash that changes when a saved state could mean something else, or name what the game lacks.
/// Saved games hold it, so what goes into it can never change.
pub(super) fn fingerprint(game: &Game) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    let mut part = |bytes: Vec<u8>| {
        hasher.update(&(bytes.len() as u32).to_le_bytes());
        hasher.update(&bytes);
    };
    part(game.rooms.keys().map(|it| it.0).collect());
    part(game.objects.keys().map(|it| it.0).collect());
    part(game.views.keys().map(|it| it.0).collect());
    part(game.sprites.keys().copied().collect());
    part(game.tunes.keys().copied().collect());
    let things = game.things.iter();
    part(
        things
            .flat_map(|it| [room_code(it.home), it.object.0, it.portable.into()])
            .collect(),
    );
    part((game.once_count as u32).to_le_bytes().into());
    let variables = (0..game.variables.len()).map(|id| game.names[VariableId(id)].stored());
    // The number of a named room or object is only its position in the script, so its name counts too.
    let rooms = game.rooms.keys().map(|&id| Entity::Room(id));
    let objects = game.objects.keys().map(|&id| Entity::Object(id));
    let named = rooms
        .chain(objects)
        .filter_map(|it| game.names.word(it).map(String::from));
    let texts = game.names.text_variables().map(|(_, name)| name.stored());
    for name in variables.chain(named).chain(texts) {
        part(name.to_uppercase().into());
    }
    if game.world.is_some() {
        part(
            game.holders()
                .map(|thing| game.things[thing].object.0)
                .collect(),
        );
    }
    hasher.finalize()
}

pub(super) fn room_code(room: Option<RoomId>) -> u8 {
    room.map_or(NO_ROOM, |it| it.0)
}

pub(super) fn view_code(view: Option<ViewId>) -> u8 {
    view.map_or(NO_VIEW, |it| it.0)
}

pub(super) fn status_byte(statuses: Statuses, portable: bool) -> u8 {
    statuses.0 | if portable { PORTABLE } else { 0 }
}

pub(super) fn outcome_code(outcome: Option<Outcome>) -> u8 {
    match outcome {
        None => 0,
        Some(Outcome::Won) => WON,
        Some(Outcome::Lost) => LOST,
    }
}

pub(super) fn tune_code(tune: Option<u8>) -> u16 {
    tune.map_or(0, |tune| u16::from(tune) + 1)
}
