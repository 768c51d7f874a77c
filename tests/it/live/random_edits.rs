//! Random edits to random maps, where it is known what each room, object and rule has become.
//! Whatever is carried over must be right, and whatever is not must be reported.

use super::matching::{game, legends};
use crate::support::setting;
use dedale::internals::files::MemoryFiles;
use dedale::internals::game::{Game, Place, Random, RoomId, State, ViewId};
use dedale::internals::session::Carrier;
use std::collections::BTreeMap;

/// Opposites are neighbours.
const WAYS: [&str; 4] = ["NORD", "SUD", "EST", "OUEST"];
/// The label that the rooms of a maze share.
const MAZE: u32 = 0;

/// Tells a room, with its object and its rule, through every edit.
type Identity = u8;

#[derive(Clone)]
struct Room {
    number: u8,
    label: u32,
    exits: [Option<Identity>; 4],
    /// Its number, and its name.
    object: Option<(u8, u32)>,
    /// What its UNIQUE rule prints.
    greeting: Option<u32>,
    /// No room is edited twice, or takes the place of one that is edited: it would be impossible to
    /// tell, even for a reader, a room that is replaced from one that is reworded.
    is_edited: bool,
}

#[derive(Clone)]
struct World {
    /// The first is the start.
    rooms: BTreeMap<Identity, Room>,
    next_identity: Identity,
    random: Random,
}

impl World {
    fn new(seed: u32) -> Self {
        let mut world = Self {
            rooms: BTreeMap::new(),
            next_identity: 1,
            random: Random::from_seed(seed),
        };
        for _ in 0..5 + world.draw(10) {
            world.insert(false);
            (world.rooms.values_mut()).for_each(|room| room.is_edited = false);
        }
        world
    }

    fn draw(&mut self, count: usize) -> usize {
        self.random.draw(count as u32) as usize
    }

    fn new_words(&mut self) -> u32 {
        self.draw(2);
        self.random.0
    }

    fn room(&mut self, identity: Identity) -> &mut Room {
        self.rooms.get_mut(&identity).unwrap()
    }

    /// Any room that has not been edited, nor any of its neighbours.
    fn pick(&mut self) -> Option<Identity> {
        let is_untouched = |room: &Room| {
            let mut neighbours = room.exits.iter().flatten();
            !room.is_edited && neighbours.all(|it| !self.rooms[it].is_edited)
        };
        let rooms = self.rooms.iter().filter(|(_, room)| is_untouched(room));
        let rooms = Vec::from_iter(rooms.map(|(&identity, _)| identity));
        (!rooms.is_empty()).then(|| rooms[self.draw(rooms.len())])
    }

    fn objects(&mut self) -> impl Iterator<Item = &mut (u8, u32)> {
        self.rooms.values_mut().flat_map(|room| &mut room.object)
    }

    /// Adds a room at a new exit, or on the way between two rooms.
    fn insert(&mut self, shifts: bool) {
        let (identity, neighbour) = (self.next_identity, self.pick());
        if neighbour.is_none() && !self.rooms.is_empty() {
            return;
        }
        let last = self.rooms.values().map(|it| it.number).max().unwrap_or(0);
        let last_object = self.objects().map(|it| it.0).max().unwrap_or(0);
        let [number, object] = [last, last_object].map(|last| match shifts {
            true => 1 + self.draw(usize::from(last) + 1) as u8,
            false => last + 1,
        });
        (self.rooms.values_mut()).for_each(|it| it.number += u8::from(it.number >= number));
        let is_in_maze = self.draw(3) == 0;
        let has_object = is_in_maze || self.draw(2) == 0;
        (self.objects()).for_each(|it| it.0 += u8::from(has_object && it.0 >= object));
        let mut room = Room {
            number,
            label: if is_in_maze { MAZE } else { self.new_words() },
            exits: [None; 4],
            object: has_object.then(|| (object, self.new_words())),
            greeting: (self.draw(3) == 0).then(|| self.new_words()),
            is_edited: true,
        };
        if let Some(neighbour) = neighbour {
            let way = self.draw(WAYS.len());
            room.exits[way ^ 1] = Some(neighbour);
            room.exits[way] = self.room(neighbour).exits[way].replace(identity);
            if let Some(beyond) = room.exits[way] {
                self.room(beyond).exits[way ^ 1] = Some(identity);
            }
        }
        self.rooms.insert(identity, room);
        self.next_identity += 1;
    }

    /// Joins the rooms on opposite sides of it.
    fn delete(&mut self, identity: Identity, shifts: bool) {
        let gone = self.rooms.remove(&identity).unwrap();
        for (way, exit) in gone.exits.into_iter().enumerate() {
            if let Some(neighbour) = exit.map(|it| self.room(it)) {
                (neighbour.exits[way ^ 1], neighbour.is_edited) = (gone.exits[way ^ 1], true);
            }
        }
        if shifts {
            (self.rooms.values_mut()).for_each(|it| it.number -= u8::from(it.number > gone.number));
            let object = gone.object.map_or(u8::MAX, |it| it.0);
            (self.objects()).for_each(|it| it.0 -= u8::from(it.0 > object));
        }
    }

    /// Swaps the numbers of two rooms, and of their objects.
    fn renumber(&mut self, one: Identity, other: Identity) {
        let before = [one, other].map(|it| self.room(it).clone());
        for (identity, from) in [other, one].into_iter().zip(before) {
            let room = self.room(identity);
            (room.number, room.is_edited) = (from.number, true);
            if let (Some(object), Some((number, _))) = (&mut room.object, from.object) {
                object.0 = number;
            }
        }
    }

    fn edit(&mut self) {
        let (Some(identity), Some(other)) = (self.pick(), self.pick()) else {
            return;
        };
        let (shifts, words) = (self.draw(2) == 0, self.new_words());
        match self.draw(6) {
            0 => return self.insert(shifts),
            1 if identity != 1 => return self.delete(identity, shifts),
            2 => self.renumber(identity, other),
            3 => (self.room(identity).object.iter_mut()).for_each(|it| it.1 = words),
            4 => (self.room(identity).greeting.iter_mut()).for_each(|it| *it = words),
            _ => self.room(identity).label = words,
        }
        self.room(identity).is_edited = true;
    }

    fn script(&self) -> String {
        let start = self.rooms[&1].number;
        let mut text = format!("#LANGUE EN\n#DEPART_MIN {start}\n#DEPART_MAX {start}\n");
        text += "#ARRIVEE 99\n#SALLE 99\n";
        for room @ Room { number, label, .. } in self.rooms.values() {
            text += &format!("#LIBELLE V{number},Place {label}.\n#VUE {number},1,V{number}\n");
            if let Some((id, name)) = room.object {
                text += &format!("#LIBELLE O{id},T{name:08X}\n#OBJET {id},M,O{id}\n");
            }
            text.extend(
                room.greeting
                    .map(|it| format!("#LIBELLE G{number},Hello {it}.\n")),
            );
            text += &format!("#SALLE {number}\n#CHGT_VUE {number}\n");
            for (way, to) in WAYS.iter().zip(room.exits) {
                text.extend(to.map(|to| format!("#{way} {}\n", self.rooms[&to].number)));
            }
            text.extend(room.object.map(|(id, _)| format!("#OBJET_VISIBLE {id}\n")));
            if room.greeting.is_some() {
                text += &format!("#ENTREE UNIQUE\n#RESULTAT RES_CMD_AFFLIBELLE,G{number}\n");
            }
        }
        text
    }
}

/// Makes one change that has to do with a room, if that has what it takes.
type Change = fn(&Game, u8, &mut State) -> Option<()>;

/// Its edits reword the start room, renumber it, and give its number to a new room.
const SEED_THAT_LOSES_THE_START: u32 = 1167;

const VIEW_CHANGE: usize = 4;
const CHANGES: [Change; 5] = [
    |_, room, state| {
        (std::mem::replace(&mut state.room, RoomId(room)) != RoomId(room)).then_some(())
    },
    |_, room, state| state.rooms.get_mut(&RoomId(room)).map(|it| it.variable = 7),
    |game, room, state| {
        let rank = game
            .things
            .iter()
            .position(|it| it.home == Some(RoomId(room)))?;
        state
            .things
            .get_mut(rank)
            .map(|it| it.place = Place::Carried)
    },
    |game, room, state| {
        let rank = game.rooms[&RoomId(room)].rules.first()?.once?.0;
        state.spent.get_mut(rank).map(|it| *it = true)
    },
    // The start takes its view, which has its number.
    |game, room, state| {
        let start = state.rooms.get_mut(&game.starts[0])?;
        (start.view.replace(ViewId(room)) != Some(ViewId(room))).then_some(())
    },
];

#[test]
fn whatever_the_edits_a_change_is_carried_rightly_or_reported() {
    let (mut possible, mut reported) = (0, 0);
    for seed in (0..setting("DEDALE_SEEDS", 400) as u32).chain([SEED_THAT_LOSES_THE_START]) {
        let before = World::new(seed);
        let mut after = before.clone();
        (0..1 + after.draw(3)).for_each(|_| after.edit());
        let scripts = [&before, &after].map(World::script);
        let [old, new] = (scripts.each_ref()).map(|it| game("a.avg", it, MemoryFiles::default()));
        let changed = |game: &Game, room: &Room, change: Change| {
            let mut state = State::initial(game, Random(1));
            change(game, room.number, &mut state).map(|()| state)
        };
        for legend in legends(&old) {
            let carrier = Carrier::new(&legend, &new);
            // The player stands in the start room through most changes. If that room cannot be found
            // again, that is reported too, and says nothing about the change.
            let lost_anyway = carrier.carry(&State::initial(&old, Random(1))).lost;
            for (identity, room) in &before.rooms {
                for (rank, change) in CHANGES.into_iter().enumerate() {
                    let Some(played) = changed(&old, room, change) else {
                        continue;
                    };
                    let carried = carrier.carry(&played);
                    // A view is its text, which may outlive its room.
                    let mut others = after.rooms.values();
                    let namesake = others.find(|it| rank == VIEW_CHANGE && it.label == room.label);
                    let heir = after.rooms.get(identity).or(namesake);
                    let right = heir.and_then(|it| changed(&new, it, change));
                    possible += usize::from(right.is_some());
                    let is_right = Some(&carried.state) == right.as_ref();
                    let is_reported = carried.lost.iter().any(|it| !lost_anyway.contains(it));
                    let is_left_out = carried.state == State::initial(&new, Random(1));
                    reported += usize::from(is_reported && right.is_some());
                    assert!(
                        is_right && !is_reported || is_reported && is_left_out,
                        "seed {seed}, change {rank} of room {}:\n{}",
                        room.number,
                        scripts.join("\nbecomes\n")
                    );
                }
            }
        }
    }
    println!("{reported} of {possible} changes that had a place were reported instead");
    assert!(reported * 20 < possible);
}
