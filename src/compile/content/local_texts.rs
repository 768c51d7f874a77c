//! Chooses the texts that each room holds for its things: see `engine-z80/world/local_texts.asm`.
//!
//! A large game has no room in memory for the texts of all its objects, and reading one from the disc
//! can take a second. So they come with the room in which the player meets the object.

use super::{Id, Ids};
use crate::compile::words::PackedTexts;
use crate::game::{
    Expr, Game, ObjectId, Operator, Place, Quality, Random, RoomId, Rule, State, Target, TextId,
    ThingId, footprints,
};
use std::collections::{BTreeMap, BTreeSet};

/// The size of the cache for the texts of the things that the player carries from room to room.
const CACHE_BYTES: usize = 1280;
/// Texts that take less than this in all are better kept in memory than cached.
const LEAST_CACHED_BYTES: usize = 2048;
/// A room holds no more than this of such texts, since the largest room sets the size of a buffer.
const MOST_ROOM_BYTES: usize = 2048;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct LocalText {
    pub id: Id,
    pub text: TextId,
    pub thing: ThingId,
}

#[derive(Default)]
pub struct LocalTexts {
    pub by_room: BTreeMap<RoomId, BTreeSet<LocalText>>,
    /// The descriptions that need no resource, since every room that can show them holds them.
    pub only_in_rooms: BTreeSet<Id>,
    /// The other texts that rooms hold.
    pub also_in_rooms: BTreeSet<Id>,
    pub cache_bytes: usize,
}

impl LocalTexts {
    pub fn new(game: &Game, ids: &Ids, texts: &PackedTexts) -> Self {
        let mut local = Self::default();
        let mut others = Vec::new();
        for (object, _) in game.world_objects() {
            let Some(text) = game.objects[&object].description else {
                continue;
            };
            let id = ids.description(object);
            match game.rooms_of(object).filter(|rooms| !rooms.is_empty()) {
                Some(rooms) => {
                    local.add(game, rooms, object, id, text);
                    local.only_in_rooms.insert(id);
                }
                None => others.push((object, id, text)),
            }
        }
        for rule in &game.everywhere {
            let printed = rule
                .texts()
                .filter_map(|text| Some((*ids.texts.get(&text)?, text)));
            if let Some(object) = owner(game, rule) {
                others.extend(printed.map(|(id, text)| (object, id, text)));
            }
        }
        let bytes: usize = others.iter().map(|it| texts.text(it.2).len()).sum();
        if bytes >= LEAST_CACHED_BYTES {
            local.cache_bytes = CACHE_BYTES;
            let meetings = meeting_rooms(game);
            let mut room_bytes = BTreeMap::new();
            for (object, id, text) in others {
                let rooms = game.rooms_of(object).unwrap_or(&meetings[&object]);
                let mut rooms = rooms.clone();
                rooms.retain(|&room| {
                    let held = room_bytes.entry(room).or_insert(0);
                    *held += texts.text(text).len();
                    *held <= MOST_ROOM_BYTES
                });
                local.add(game, &rooms, object, id, text);
                local.also_in_rooms.extend(rooms.first().map(|_| id));
            }
        }
        local
    }

    fn add(
        &mut self,
        game: &Game,
        rooms: &BTreeSet<RoomId>,
        object: ObjectId,
        id: Id,
        text: TextId,
    ) {
        let thing = game
            .thing_of(object)
            .expect("each object of the world is a thing");
        for &room in rooms {
            let entry = LocalText { id, text, thing };
            self.by_room.entry(room).or_default().insert(entry);
        }
    }
}

/// An object of the world that must be at hand for a rule to fire. One that keeps to some rooms is best.
fn owner(game: &Game, rule: &Rule) -> Option<ObjectId> {
    let mut needed = Vec::from_iter(rule.trigger.objects().into_iter().flatten());
    let mut conditions = Vec::from_iter(&rule.condition);
    while let Some(condition) = conditions.pop() {
        match condition {
            Expr::Is(Target::Named(object), Quality::AtHand) => needed.push(*object),
            Expr::Binary(Operator::And, left, right) => conditions.extend([&**left, &**right]),
            _ => {}
        }
    }
    needed.retain(|&object| game.traits(object).is_some());
    needed
        .into_iter()
        .min_by_key(|&object| game.rooms_of(object).is_none())
}

/// For each object of the world, the room in which it starts, and those whose rules bring it into play.
fn meeting_rooms(game: &Game) -> BTreeMap<ObjectId, BTreeSet<RoomId>> {
    let first = State::initial(game, Random(1));
    let start = |object| {
        let outermost = game
            .thing_of(object)
            .and_then(|it| first.outwards(it).last());
        match outermost.map(|it| first.things[it].place) {
            Some(Place::Room(room)) => BTreeSet::from([room]),
            Some(Place::Carried | Place::Worn) => game.starts.iter().copied().collect(),
            _ => BTreeSet::new(),
        }
    };
    let mut rooms = BTreeMap::from_iter(
        game.world_objects()
            .map(|(object, _)| (object, start(object))),
    );
    for (&id, room) in &game.rooms {
        for object in footprints(&room.rules).filter_map(|it| it.brings) {
            rooms.entry(object).and_modify(|it| _ = it.insert(id));
        }
    }
    rooms
}
