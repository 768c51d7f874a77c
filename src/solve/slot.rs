//! Encodes a state of play as a list of numbers, with one *slot* (state variable) for each part of
//! it that matters.

use super::budget::{Bounded, Limit};
use super::counters::Counter;
use super::diagram::Value;
use crate::game::{
    Direction, LAST_ROOM, OnceId, Outcome, Place, RoomId, State, Statuses, TextVariableId, ThingId,
    Variable, VariableId, ViewId,
};
use indexmap::IndexSet;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard};

/// A part of a [`State`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    Exit(RoomId, Direction),
    View(RoomId),
    RoomVariable(RoomId),
    Global,
    Named(VariableId),
    Text(TextVariableId),
    Spent(OnceId),
    Place(ThingId),
    Object(ThingId),
    Statuses(ThingId),
}

/// A set of slots, in insertion order.
pub type Slots = IndexSet<Slot, rustc_hash::FxBuildHasher>;

impl Slot {
    pub fn of(variable: Variable, room: RoomId) -> Self {
        match variable {
            Variable::Room => Self::RoomVariable(room),
            Variable::Global => Self::Global,
            Variable::Named(index) => Self::Named(index),
        }
    }
}

/// A room number that no game has. As a thing's place, it stands for any room that the turn does
/// not go through. As a variable's value, it stands for one that the turn does not read.
pub const ELSEWHERE: Value = LAST_ROOM as Value + 1;
pub const CARRIED: Value = ELSEWHERE + 1;
pub const NOWHERE: Value = ELSEWHERE + 2;
pub const WORN: Value = ELSEWHERE + 3;
const SHARED: Value = ELSEWHERE + 4;
/// The place of what is in or on a thing is this plus that thing's index.
pub const FIRST_HOLDER: Value = ELSEWHERE + 5;
/// The value of a closed exit, or of a room with no view.
const NONE: Value = 256;

pub fn place_value(place: Place) -> Value {
    match place {
        Place::Room(room) => room.0.into(),
        Place::Carried => CARRIED,
        Place::Nowhere => NOWHERE,
        Place::Worn => WORN,
        Place::Shared => SHARED,
        Place::In(holder) => FIRST_HOLDER + holder.0 as Value,
    }
}

/// Whether a place is one in which the player may leave a thing: a room, or another thing.
pub fn is_left(place: Value) -> bool {
    place <= ELSEWHERE || place >= FIRST_HOLDER
}

/// The player's room, or how the game ended. It is not a slot: a set of states has one diagram for
/// each site.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Site {
    Room(RoomId),
    Won,
    Lost,
}

impl Site {
    pub fn of(state: &State) -> Self {
        match state.outcome {
            None => Self::Room(state.room),
            Some(Outcome::Won) => Self::Won,
            Some(Outcome::Lost) => Self::Lost,
        }
    }
}

/// Converts between states and lists of values. A slot's index is its level in the diagrams.
///
/// States that cannot behave differently get the same list: see `counters` and `liveness`.
pub struct Layout {
    pub slots: Slots,
    /// Each counter, with whether one of its values has been replaced by another.
    counters: BTreeMap<VariableId, (Counter, AtomicBool)>,
    /// Each thing that counts as nowhere once all of these flags are set.
    lifetimes: BTreeMap<ThingId, Vec<OnceId>>,
    /// The texts seen so far. A text variable is encoded as an index into this set.
    texts: Mutex<IndexSet<String>>,
}

impl Layout {
    pub fn new(
        slots: Slots,
        counters: BTreeMap<VariableId, Counter>,
        lifetimes: BTreeMap<ThingId, Vec<OnceId>>,
    ) -> Self {
        let counters = counters.into_iter();
        Self {
            slots,
            counters: BTreeMap::from_iter(counters.map(|(id, it)| (id, (it, false.into())))),
            lifetimes,
            texts: Mutex::default(),
        }
    }

    /// The counters that have gone on past their last useful value, and are taken not to overflow.
    pub fn endless_counters(&self) -> impl Iterator<Item = VariableId> {
        let counters = self.counters.iter();
        counters.filter_map(|(&id, (it, was_cut))| {
            (!it.is_bounded && was_cut.load(Relaxed)).then_some(id)
        })
    }

    /// Adds the slots that are encoded together with one that is already in `slots`.
    pub fn add_companions(&self, slots: &mut Slots) {
        let mut count = 0;
        while std::mem::replace(&mut count, slots.len()) < count {
            for (&thing, flags) in &self.lifetimes {
                let group = || {
                    flags
                        .iter()
                        .map(|&it| Slot::Spent(it))
                        .chain([Slot::Place(thing)])
                };
                if group().any(|it| slots.contains(&it)) {
                    slots.extend(group());
                }
            }
        }
    }

    fn texts(&self) -> MutexGuard<'_, IndexSet<String>> {
        self.texts.lock().expect("nothing panics under this lock")
    }

    pub fn level(&self, slot: Slot) -> Option<usize> {
        self.slots.get_index_of(&slot)
    }

    pub fn encode(&self, state: &State) -> Bounded<Vec<Value>> {
        let levels = 0..self.slots.len();
        levels.map(|level| self.get(state, level)).collect()
    }

    pub fn get(&self, state: &State, level: usize) -> Bounded<Value> {
        let optional = |number: Option<u8>| number.map_or(NONE, Value::from);
        Ok(match self.slots[level] {
            Slot::Exit(room, way) => optional(state.rooms[&room].exits[way].map(u8::from)),
            Slot::View(room) => optional(state.rooms[&room].view.map(u8::from)),
            Slot::RoomVariable(room) => state.rooms[&room].variable.into(),
            Slot::Global => state.global.into(),
            Slot::Named(index) => {
                let mut value = state.variables[index];
                if let Some((counter, was_cut)) = self.counters.get(&index)
                    && counter.representative(value) != value
                {
                    was_cut.store(true, Relaxed);
                    value = counter.representative(value);
                }
                value as Value
            }
            Slot::Text(index) => {
                let text = state.text_variables[index].clone();
                let (rank, _) = self.texts().insert_full(text);
                rank.try_into().map_err(|_| Limit::Memory)?
            }
            Slot::Spent(index) => state.spent[index].into(),
            Slot::Place(thing) => match self.lifetimes.get(&thing) {
                Some(flags) if flags.iter().all(|&it| state.spent[it]) => NOWHERE,
                _ => place_value(state.things[thing].place),
            },
            Slot::Object(thing) => state.things[thing].object.0.into(),
            Slot::Statuses(thing) => state.things[thing].statuses.0.into(),
        })
    }

    pub fn set(&self, state: &mut State, level: usize, value: Value) {
        let (byte, optional) = (value as u8, u8::try_from(value).ok());
        let rooms = &mut state.rooms;
        match self.slots[level] {
            Slot::Exit(room, way) => {
                (rooms.entry(room)).and_modify(|room| room.exits[way] = optional.map(RoomId));
            }
            Slot::View(room) => {
                _ = rooms
                    .entry(room)
                    .and_modify(|room| room.view = optional.map(ViewId))
            }
            Slot::RoomVariable(room) => _ = rooms.entry(room).and_modify(|it| it.variable = byte),
            Slot::Global => state.global = byte,
            Slot::Named(index) => state.variables[index] = value as i16,
            Slot::Text(index) => {
                state.text_variables[index].clone_from(&self.texts()[usize::from(value)]);
            }
            Slot::Spent(index) => state.spent[index] = value != 0,
            Slot::Place(thing) => {
                state.things[thing].place = match value {
                    CARRIED => Place::Carried,
                    NOWHERE => Place::Nowhere,
                    WORN => Place::Worn,
                    SHARED => Place::Shared,
                    FIRST_HOLDER.. => Place::In(ThingId((value - FIRST_HOLDER).into())),
                    _ => Place::Room(RoomId(byte)),
                }
            }
            Slot::Object(thing) => state.things[thing].object = byte.into(),
            Slot::Statuses(thing) => state.things[thing].statuses = Statuses(byte),
        }
    }
}
