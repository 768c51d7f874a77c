//! From one build's state to another's. Only what play has changed is carried: the rest is the new
//! build's own, so that an edit to it takes effect.

use super::legend::{Legend, Names, Once};
use crate::game::{Direction, HIDDEN_MARK, Place, State, Status, ThingState};
use crate::playtest::Compiled;
use std::collections::{BTreeMap, BTreeSet};

pub struct Carried {
    pub state: State,
    /// Whether the player's room is gone, and the state has the first start in its place.
    pub is_displaced: bool,
    /// A phrase for each change that found no place.
    pub lost: Vec<String>,
}

/// `played` is a state that `old` describes.
pub fn carry(old: &Legend, played: &State, compiled: &Compiled) -> Carried {
    let new = &Legend::of(compiled);
    let mut carrier = Carrier {
        old,
        new,
        played,
        first: old.first_state(),
        rooms: Numbers::new(&old.rooms, &new.rooms),
        objects: Numbers::new(&old.objects, &new.objects),
        state: new.first_state(),
        lost: Vec::new(),
    };
    let is_displaced = carrier.player();
    carrier.variables();
    carrier.text_variables();
    carrier.rooms();
    carrier.things();
    carrier.spent_rules();
    // A game that was over goes on if its room no longer ends it.
    let state = &mut carrier.state;
    if !new.is_scenario {
        state.outcome = state.outcome.and(compiled.game.rooms[&state.room].outcome);
    }
    Carried {
        state: carrier.state,
        is_displaced,
        lost: carrier.lost,
    }
}

struct Carrier<'a> {
    old: &'a Legend,
    new: &'a Legend,
    played: &'a State,
    /// The old build's.
    first: State,
    rooms: Numbers,
    objects: Numbers,
    state: State,
    lost: Vec<String>,
}

impl Carrier<'_> {
    /// True if the player's room is gone.
    fn player(&mut self) -> bool {
        let (played, state) = (self.played, &mut self.state);
        (state.random, state.global) = (played.random, played.global);
        let tunes = Numbers::new(&self.old.tunes, &self.new.tunes);
        state.tune = played.tune.and_then(|tune| tunes.get(tune));
        let Some(room) = self.rooms.get(played.room) else {
            let gone = self.old.room_name(played.room);
            (self.lost).push(format!("your place in room {gone}: you are at the start"));
            return true;
        };
        (state.room, state.outcome) = (room, played.outcome);
        let sprites = Numbers::new(&self.old.sprites, &self.new.sprites);
        let shown = played.sprites.iter();
        state.sprites = shown.filter_map(|&sprite| sprites.get(sprite)).collect();
        false
    }

    fn variables(&mut self) {
        for (rank, name) in self.old.variables.iter().enumerate() {
            let mut value = self.played.variables[rank];
            if self.old.previous == Some(rank) {
                let room = value
                    .checked_sub(1)
                    .and_then(|room| u8::try_from(room).ok());
                let room = room.and_then(|room| self.rooms.get(room));
                value = room.map_or(0, |room| i16::from(room) + 1);
            }
            let is_same = |other: &String| other.to_uppercase() == name.to_uppercase();
            match self.new.variables.iter().position(is_same) {
                _ if value == self.first.variables[rank] => {}
                Some(rank) => self.state.variables[rank] = value,
                None if name.starts_with(HIDDEN_MARK) => {}
                None => self.lost.push(format!("{name} = {value}")),
            }
        }
    }

    fn text_variables(&mut self) {
        for (rank, name) in self.old.text_variables.iter().enumerate() {
            let text = &self.played.text_variables[rank];
            match self.new.text_variables.iter().position(|it| it == name) {
                _ if *text == self.first.text_variables[rank] => {}
                Some(rank) => self.state.text_variables[rank].clone_from(text),
                None if name.starts_with(HIDDEN_MARK) => {}
                None => self.lost.push(format!("{name} = {text:?}")),
            }
        }
    }

    fn rooms(&mut self) {
        let views = Numbers::new(&self.old.views, &self.new.views);
        for (id, played) in &self.played.rooms {
            let first = &self.first.rooms[id];
            let room = self.rooms.get(*id);
            let Some(room) = room.and_then(|room| self.state.rooms.get_mut(&room)) else {
                let what = format!("what had changed in room {id}");
                self.lost.extend((played != first).then_some(what));
                continue;
            };
            if played.variable != first.variable {
                room.variable = played.variable;
            }
            match views.get_optional(played.view) {
                _ if played.view == first.view => {}
                Some(view) => room.view = view,
                None => self.lost.push(format!("the changed view of room {id}")),
            }
            for (rank, way) in Direction::ALL.map(Direction::keyword).iter().enumerate() {
                match self.rooms.get_optional(played.exits[rank]) {
                    _ if played.exits[rank] == first.exits[rank] => {}
                    Some(exit) => room.exits[rank] = exit,
                    None => self.lost.push(format!("the exit {way} of room {id}")),
                }
            }
        }
    }

    fn things(&mut self) {
        let renumbered = self
            .old
            .things
            .iter()
            .map(|&(home, object)| (self.rooms.get_optional(home), self.objects.get(object)));
        let old = Vec::from_iter(renumbered);
        let new = (self.new.things.iter()).map(|&(home, object)| (Some(home), Some(object)));
        let new = Vec::from_iter(new);
        let mut pairs = Pairs::new(&old, &new);
        pairs.join(|&thing| Some(thing));
        // The author has given it another home.
        pairs.join(|&(_, object)| object);
        for (rank, played) in self.played.things.iter().enumerate() {
            let first = self.first.things[rank];
            let is_carried = *played == first
                || pairs
                    .get(rank)
                    .is_some_and(|to| self.thing(first, *played, to));
            if !is_carried {
                let name = self.old.objects.get(&played.object);
                let (number, name) = (played.object, name.map_or("?", |name| name));
                self.lost.push(match self.old.is_scenario {
                    true => format!("what had become of {name}"),
                    false => format!("what had become of object {number}, {name}"),
                });
            }
        }
    }

    /// False if a part of it is lost.
    fn thing(&mut self, first: ThingState, played: ThingState, to: usize) -> bool {
        let thing = &mut self.state.things[to];
        let mut is_whole = true;
        if played.object != first.object {
            match self.objects.get(played.object) {
                Some(object) => (thing.object, thing.statuses) = (object, played.statuses),
                None => is_whole = false,
            }
        }
        match played.place {
            place if place == first.place => {}
            Place::Room(room) => match self.rooms.get(room) {
                Some(room) => thing.place = Place::Room(room),
                None => is_whole = false,
            },
            place => thing.place = place,
        }
        for status in Status::ALL {
            if played.statuses.has(status) && !first.statuses.has(status) {
                thing.statuses = thing.statuses.with(status);
            }
        }
        is_whole
    }

    fn spent_rules(&mut self) {
        let renumbered = |rule: &Once| {
            let [first, second] = rule.objects.map(|it| self.objects.get_optional(it));
            Some(Once {
                room: self.rooms.get_optional(rule.room)?,
                objects: [first?, second?],
                ..rule.clone()
            })
        };
        let old = Vec::from_iter(self.old.once.iter().map(renumbered));
        let new = Vec::from_iter(self.new.once.iter().cloned().map(Some));
        let mut pairs = Pairs::new(&old, &new);
        // An edit seldom changes more than one side of a rule.
        for (trigger, says, does) in [
            (true, true, true),
            (true, true, false),
            (true, false, true),
            (false, true, true),
            (true, false, false),
        ] {
            pairs.join(|rule| {
                let rule = rule.as_ref()?;
                let trigger = trigger.then_some((&rule.trigger, rule.objects));
                let content = (says.then_some(rule.says), does.then_some(rule.does));
                Some((rule.room, trigger, content))
            });
        }
        for (rank, rule) in self.old.once.iter().enumerate() {
            match pairs.get(rank) {
                _ if !self.played.spent[rank] => {}
                Some(rank) => self.state.spent[rank] = true,
                None => {
                    let place = (rule.room).map_or("#PARTOUT".into(), |id| format!("room {id}"));
                    (self.lost).push(format!("a spent {} of {place}", rule.trigger));
                }
            }
        }
    }
}

/// The new number of each old one that still has a bearer.
struct Numbers(BTreeMap<u8, u8>);

impl Numbers {
    fn new(old: &Names, new: &Names) -> Self {
        let (old, new) = (Vec::from_iter(old), Vec::from_iter(new));
        let mut pairs = Pairs::new(&old, &new);
        pairs.join(|&both| Some(both));
        pairs.join(|&(_, name)| Some(name).filter(|name| !name.is_empty()));
        pairs.join(|&(number, _)| Some(number));
        let numbers = (pairs.ranks.iter()).map(|(&from, &to)| (*old[from].0, *new[to].0));
        Self(numbers.collect())
    }

    fn get(&self, old: u8) -> Option<u8> {
        self.0.get(&old).copied()
    }

    /// None if there was a number, and it is gone.
    fn get_optional(&self, old: Option<u8>) -> Option<Option<u8>> {
        old.map_or(Some(None), |old| self.get(old).map(Some))
    }
}

/// Which of a new list each of an old list has become, found by ever looser likenesses.
struct Pairs<'a, T> {
    old: &'a [T],
    new: &'a [T],
    ranks: BTreeMap<usize, usize>,
}

impl<'a, T> Pairs<'a, T> {
    fn new(old: &'a [T], new: &'a [T]) -> Self {
        let ranks = BTreeMap::new();
        Self { old, new, ranks }
    }

    /// Of those still single, pairs in order the ones that share a key, if each list has as many.
    fn join<Key: Ord>(&mut self, key: impl Fn(&'a T) -> Option<Key>) {
        let taken: [BTreeSet<&usize>; 2] =
            [self.ranks.keys().collect(), self.ranks.values().collect()];
        let mut groups = BTreeMap::<Key, [Vec<usize>; 2]>::new();
        for (side, list) in [self.old, self.new].into_iter().enumerate() {
            for (rank, item) in list.iter().enumerate() {
                if let Some(key) = key(item).filter(|_| !taken[side].contains(&rank)) {
                    groups.entry(key).or_default()[side].push(rank);
                }
            }
        }
        let even = (groups.into_values()).filter(|[old, new]| old.len() == new.len());
        (self.ranks).extend(even.flat_map(|[old, new]| old.into_iter().zip(new)));
    }

    fn get(&self, old: usize) -> Option<usize> {
        self.ranks.get(&old).copied()
    }
}
