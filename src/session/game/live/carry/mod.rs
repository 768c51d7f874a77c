//! From one build's state to another's. Only what play has changed is carried: the rest is the new
//! build's own, so that an edit to it takes effect.

mod things;

use super::matching::Matching;
use super::names::{HIDDEN_MARK, StateNames};
use crate::compile::StateLayout;
use crate::game::{Direction, Game, Outcome, RoomId, State};
use crate::session::Compiled;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The compiler's variables whose loss a player would notice: how their names start, and what an author
/// would call it. The others serve within a turn, or only choose a wording.
const LASTING_VARIABLES: [(&str, &str); 3] = [
    ("flag ", "the invisible object"),
    ("uses ", "the count of uses of"),
    ("stop_cause ", "the state of the stop_cause"),
];

pub struct Carried {
    pub state: State,
    /// Whether the player's room is gone, and the state has the first start in its place.
    pub is_displaced: bool,
    /// A phrase for each change that found no place.
    pub lost: Vec<String>,
}

/// Carries the state `played`, whose parts `old` names, to another build.
pub fn carry(old: &StateNames, played: &State, compiled: &Compiled) -> Carried {
    Carrier::new(old, &compiled.game).carry(played)
}

/// All that must be known of a build to carry a state to it. A published page holds this in the place
/// of the game.
#[derive(Serialize, Deserialize)]
pub struct CarryTarget {
    pub names: StateNames,
    pub layout: StateLayout,
    /// The rooms in which arriving ends the game, each with whether it is won. None if a rule can end it.
    endings: Option<Vec<(RoomId, bool)>>,
}

impl CarryTarget {
    pub fn of(game: &Game) -> Arc<Self> {
        let rooms = game.rooms.iter();
        let endings = rooms.filter_map(|(&id, room)| Some((id, room.outcome? == Outcome::Won)));
        let rules_end_it = game.footprints().any(|it| it.outcome.is_some());
        Arc::new(Self {
            names: StateNames::of_game(game),
            layout: StateLayout::new(game),
            endings: (!rules_end_it).then(|| endings.collect()),
        })
    }
}

/// Carries any number of states from one build to another.
pub struct Carrier<'a> {
    old: &'a StateNames,
    new: Arc<CarryTarget>,
    matching: Matching,
}

impl<'a> Carrier<'a> {
    pub fn new(old: &'a StateNames, game: &Game) -> Self {
        Self::to_target(old, CarryTarget::of(game))
    }

    pub fn to_target(old: &'a StateNames, new: Arc<CarryTarget>) -> Self {
        let matching = Matching::new(old, &new.names);
        Self { old, new, matching }
    }

    pub fn carry(&self, played: &State) -> Carried {
        let mut transfer = Transfer {
            old: self.old,
            new: &self.new.names,
            matching: &self.matching,
            played,
            first: self.old.first_state(),
            state: self.new.names.first_state(),
            lost: Vec::new(),
        };
        let is_displaced = transfer.player();
        transfer.variables();
        transfer.text_variables();
        transfer.rooms();
        transfer.things();
        transfer.spent_rules();
        let Transfer {
            mut state, lost, ..
        } = transfer;
        // Unless a rule can end it, a game that was over goes on if its room no longer ends it.
        if let Some(endings) = &self.new.endings {
            let ending = endings.iter().find(|(room, _)| *room == state.room);
            state.outcome = state.outcome.and(ending).map(|(_, is_won)| match is_won {
                true => Outcome::Won,
                false => Outcome::Lost,
            });
        }
        Carried {
            state,
            is_displaced,
            lost,
        }
    }
}

/// One state, while it is being carried.
struct Transfer<'a> {
    old: &'a StateNames,
    new: &'a StateNames,
    matching: &'a Matching,
    played: &'a State,
    /// The old build's state before the game starts.
    first: State,
    state: State,
    lost: Vec<String>,
}

impl Transfer<'_> {
    /// Carries the player's room, the tune and the sprites. Returns true if that room is gone.
    fn player(&mut self) -> bool {
        let (played, state, matching) = (self.played, &mut self.state, self.matching);
        (state.random, state.global) = (played.random, played.global);
        match matching.tunes.get_optional(played.tune) {
            Some(tune) => state.tune = tune,
            None => self.lost.push("the tune that was playing".into()),
        }
        let Some(room) = matching.rooms.get(played.room) else {
            let gone = self.old.room_name(played.room);
            (self.lost).push(format!("your place in room {gone}: you are at the start"));
            return true;
        };
        (state.room, state.outcome) = (room, played.outcome);
        for &sprite in &played.sprites {
            match matching.sprites.get(sprite) {
                Some(sprite) => _ = state.sprites.insert(sprite),
                None => self.lost.push(format!("sprite {sprite}")),
            }
        }
        false
    }

    fn variables(&mut self) {
        for (index, name) in self.old.variables.iter().enumerate() {
            let value = self.played.variables[index];
            match self.matching.variables.get(index) {
                _ if value == self.first.variables[index] => {}
                Some(to) if self.old.previous == Some(index) => self.previous_room(value, to),
                Some(to) => match self.renumbered(index, value) {
                    Some(value) => self.state.variables[to] = value,
                    None => self.lost.push(format!("the room or the object in {name}")),
                },
                None => self.lost.extend(lost_variable(name, value)),
            }
        }
    }

    /// The value of the old variable `index` in the new build, which may number its rooms and objects
    /// otherwise. `None` if it stands for one that is gone.
    fn renumbered(&self, index: usize, value: i16) -> Option<i16> {
        let (old, matching) = (self.old, self.matching);
        match u8::try_from(value) {
            Ok(id) if old.room_variables.contains(&index) && old.rooms.contains_key(&id) => {
                matching.rooms.get(id).map(i16::from)
            }
            Ok(id) if old.object_variables.contains(&index) && old.objects.contains_key(&id) => {
                matching.objects.get(id).map(i16::from)
            }
            _ => Some(value),
        }
    }

    /// Carries the previous room. `value` is its number plus 1, and `to` is the index of its new
    /// variable.
    fn previous_room(&mut self, value: i16, to: usize) {
        let Ok(room) = u8::try_from(value.wrapping_sub(1)).map(RoomId) else {
            return;
        };
        match self.matching.rooms.get(room) {
            Some(room) => self.state.variables[to] = i16::from(room.0) + 1,
            None => {
                let room = self.old.room_name(room);
                self.lost.push(format!("the way back to room {room}"));
            }
        }
    }

    fn text_variables(&mut self) {
        for (index, name) in self.old.text_variables.iter().enumerate() {
            let text = &self.played.text_variables[index];
            match self.new.text_variables.iter().position(|it| it == name) {
                _ if *text == self.first.text_variables[index] => {}
                Some(index) => self.state.text_variables[index].clone_from(text),
                None if name.starts_with(HIDDEN_MARK) => {}
                None => self.lost.push(format!("{name} = {text:?}")),
            }
        }
    }

    fn rooms(&mut self) {
        let Matching { rooms, views, .. } = self.matching;
        for (&id, played) in &self.played.rooms {
            let (first, name) = (&self.first.rooms[&id], self.old.room_name(id));
            let room = rooms.get(id);
            let Some(room) = room.and_then(|room| self.state.rooms.get_mut(&room)) else {
                let what = format!("what had changed in room {name}");
                self.lost.extend((played != first).then_some(what));
                continue;
            };
            if played.variable != first.variable {
                room.variable = played.variable;
            }
            match views.get_optional(played.view) {
                _ if played.view == first.view => {}
                Some(view) => room.view = view,
                None => self.lost.push(format!("the changed view of room {name}")),
            }
            for way in Direction::ALL {
                match rooms.get_optional(played.exits[way]) {
                    _ if played.exits[way] == first.exits[way] => {}
                    Some(exit) => room.exits[way] = exit,
                    None => self
                        .lost
                        .push(format!("the exit {} of room {name}", way.keyword())),
                }
            }
        }
    }

    fn spent_rules(&mut self) {
        for (index, rule) in self.old.once.iter().enumerate() {
            match self.matching.once.get(index) {
                _ if !self.played.spent[index] => {}
                Some(index) => self.state.spent[index] = true,
                None => {
                    let place = (rule.room).map_or("#PARTOUT".into(), |id| {
                        format!("room {}", self.old.room_name(id.into()))
                    });
                    (self.lost).push(format!("a spent {} of {place}", rule.trigger));
                }
            }
        }
    }
}

/// What to tell of a changed variable that has no place, if anything.
fn lost_variable(name: &str, value: i16) -> Option<String> {
    let Some(hidden) = name.strip_prefix(HIDDEN_MARK) else {
        return Some(format!("{name} = {value}"));
    };
    let told =
        |(start, what): &(&str, &str)| Some(format!("{what} {}", hidden.strip_prefix(start)?));
    LASTING_VARIABLES.iter().find_map(told)
}
