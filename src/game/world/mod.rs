//! The world model: what a game may know of its objects and rooms, besides its rules.
//!
//! A front end describes the world here. [`Game::finish`] then turns most of it into things and
//! ordinary rules, so that the engine and the interpreter only share a few primitives.

mod guards;
mod library;
mod lower;

use super::interpreter::Interpreter;
use super::{
    Asset, Direction, Game, Location, Name, ObjectId, Origin, Phrase, Place, RoomId, Rule,
    Statuses, ThingId, TopicId, VariableId, words,
};
use super::{Entity, Expr, State};
use crate::diagnostic::Span;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, Default)]
pub struct World {
    /// The objects that are exactly one thing each, and that no rule turns into another.
    pub objects: BTreeMap<ObjectId, Traits>,
    pub titles: BTreeMap<RoomId, Phrase>,
    /// Each room that is dark while a condition holds, unless a lamp lights it. The conditions draw
    /// no random number.
    pub dark_rooms: BTreeMap<RoomId, Expr>,
    pub doors: Vec<Door>,
    /// The most things that the player can take in hand.
    pub carry_limit: Option<u8>,
    /// The variable that is 1 while the player is in the dark, and otherwise 0.
    pub darkness: Option<VariableId>,
    pub score: Option<VariableId>,
    /// The variable that holds the number of the turn under way, or of the last one.
    pub turns: Option<VariableId>,
    /// The words of each topic or answer, from number 1. No word belongs to two.
    pub topics: Vec<Vec<Phrase>>,
    pub natives: Vec<Native>,
    /// For each object that cannot get to every room, the rooms in which it may ever be.
    /// [`Game::finish`] fills it.
    pub ranges: BTreeMap<ObjectId, BTreeSet<RoomId>>,
}

/// What a script says of an object of the world. [`Game::finish`] adds what that implies.
#[derive(Clone, Debug)]
pub struct Traits {
    pub natures: Natures,
    pub fixed: bool,
    pub statuses: Statuses,
    /// Whether the script says that it starts unlocked, though it has a key.
    pub starts_unlocked: bool,
    /// Where it starts, unless it has `rooms`. It is never [`Location::Here`].
    pub start: Location,
    /// The rooms that it is in all at once, as a door is. Most objects have none.
    pub rooms: Vec<RoomId>,
    pub key: Option<ObjectId>,
    pub capacity: Option<u8>,
    /// The rooms that it goes round, one after each turn. While it is in none of them, it stays still.
    pub route: Vec<RoomId>,
    /// The variable that holds its index in `route`, plus [`Traits::STOPPED`] while a rule has
    /// stopped it. [`Game::finish`] sets it.
    pub step: Option<VariableId>,
    /// The rules that apply while it is at hand. [`Game::finish`] moves them to the game's lists.
    pub rules: Vec<Rule>,
    pub span: Span,
}

impl Traits {
    pub const STOPPED: i16 = 0x100;

    /// The traits of a portable object that has no nature.
    pub fn new(start: Location, span: &Span) -> Self {
        Self {
            natures: Natures::default(),
            fixed: false,
            statuses: Statuses::default(),
            starts_unlocked: false,
            start,
            rooms: Vec::new(),
            key: None,
            capacity: None,
            route: Vec::new(),
            step: None,
            rules: Vec::new(),
            span: span.clone(),
        }
    }

    /// Whether it cannot be taken, because the script says so or because its other traits imply it.
    pub fn is_fixed(&self) -> bool {
        let has = |nature| self.natures.has(nature);
        self.fixed || has(Nature::Scenery) || has(Nature::Person) || !self.rooms.is_empty()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Nature {
    /// It is not listed.
    Scenery,
    Container,
    Supporter,
    Openable,
    Lamp,
    Wearable,
    Person,
    /// A container that hides nothing when it is closed. The library then lets nothing in it be touched.
    Transparent,
}

impl Nature {
    pub const ALL: [Self; 8] = [
        Self::Scenery,
        Self::Container,
        Self::Supporter,
        Self::Openable,
        Self::Lamp,
        Self::Wearable,
        Self::Person,
        Self::Transparent,
    ];

    pub fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// A set of [`Nature::bit`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Natures(pub u8);

impl Natures {
    pub fn has(self, nature: Nature) -> bool {
        self.0 & nature.bit() != 0
    }

    pub fn with(self, nature: Nature) -> Self {
        Self(self.0 | nature.bit())
    }

    /// Whether other things can be in it or on it.
    pub fn holds_things(self) -> bool {
        self.has(Nature::Container) || self.has(Nature::Supporter)
    }
}

/// An object that bars one exit of a room while it is closed.
#[derive(Clone, Debug)]
pub struct Door {
    pub room: RoomId,
    pub way: Direction,
    pub object: ObjectId,
    pub span: Span,
}

/// An author's Z80 code, which [`super::Effect::Native`] calls.
#[derive(Clone, Debug)]
pub struct Native {
    pub name: String,
    pub source: Asset,
}

impl World {
    /// Fills `topics` from the word lists of all the rules, and returns the topics of each list.
    /// Words that are in exactly the same lists make one topic. Returns `None` past 255 topics.
    pub fn number_topics(
        &mut self,
        lists: &[Vec<Phrase>],
        language: super::Language,
    ) -> Option<Vec<Vec<TopicId>>> {
        let mut words = indexmap::IndexMap::<_, (&Phrase, BTreeSet<usize>)>::new();
        for (rank, list) in lists.iter().enumerate() {
            for word in list {
                let entry = words.entry(words::key(&word.text, language));
                entry.or_insert((word, BTreeSet::new())).1.insert(rank);
            }
        }
        let mut topics = indexmap::IndexMap::<_, Vec<Phrase>>::new();
        for (word, users) in words.into_values() {
            topics.entry(users).or_default().push(word.clone());
        }
        let mut of_lists = vec![Vec::new(); lists.len()];
        for (index, users) in topics.keys().enumerate() {
            let id = TopicId((index + 1).try_into().ok()?);
            users.iter().for_each(|&rank| of_lists[rank].push(id));
        }
        self.topics = topics.into_values().collect();
        Some(of_lists)
    }

    /// The words of a topic, with the usual one first.
    pub fn topic(&self, id: TopicId) -> &[Phrase] {
        &self.topics[usize::from(id.0) - 1]
    }
}

impl Game {
    /// The game's world, which this makes if it has none yet.
    pub fn world_mut(&mut self) -> &mut World {
        self.world.get_or_insert_default()
    }

    pub fn darkness_variable(&mut self) -> VariableId {
        self.world_variable("darkness", |world| &mut world.darkness)
    }

    pub fn score_variable(&mut self) -> VariableId {
        self.world_variable("score", |world| &mut world.score)
    }

    pub fn turns_variable(&mut self) -> VariableId {
        self.world_variable("turns", |world| &mut world.turns)
    }

    /// One of the world's own variables, which is made at its first use.
    fn world_variable(
        &mut self,
        name: &str,
        field: fn(&mut World) -> &mut Option<VariableId>,
    ) -> VariableId {
        let known = *field(self.world_mut());
        let id = known.unwrap_or_else(|| self.add_variable(Name::new(name, Origin::Compiler), 0));
        *field(self.world_mut()).insert(id)
    }

    /// Each object of the world, with its traits.
    pub fn world_objects(&self) -> impl Iterator<Item = (ObjectId, &Traits)> {
        let objects = self.world.iter().flat_map(|world| &world.objects);
        objects.map(|(&id, traits)| (id, traits))
    }

    pub fn natives(&self) -> &[Native] {
        self.world.as_ref().map_or(&[], |world| &world.natives)
    }

    pub fn traits(&self, object: ObjectId) -> Option<&Traits> {
        self.world.as_ref()?.objects.get(&object)
    }

    /// The rooms in which an object of the world may ever be, or `None` if it may be in any.
    pub fn rooms_of(&self, object: ObjectId) -> Option<&BTreeSet<RoomId>> {
        self.world.as_ref()?.ranges.get(&object)
    }

    /// A thing's natures. Only the objects of the world have any.
    pub fn natures(&self, thing: ThingId) -> Natures {
        let traits = self.traits(self.things[thing].object);
        traits.map(|it| it.natures).unwrap_or_default()
    }

    /// The first thing that starts as this object. For an object of the world, it is the only one.
    pub fn thing_of(&self, object: ObjectId) -> Option<ThingId> {
        (self.things.iter().position(|thing| thing.object == object)).map(ThingId)
    }

    /// The containers and supporters, in the order of the things.
    pub fn holders(&self) -> impl Iterator<Item = ThingId> {
        let things = (0..self.things.len()).map(ThingId);
        things.filter(|&thing| self.natures(thing).holds_things())
    }

    /// The things that are in this room whenever their place is [`Place::Shared`].
    pub fn shared_in(&self, room: RoomId) -> impl Iterator<Item = ThingId> {
        let shared = self
            .world_objects()
            .filter(move |it| it.1.rooms.contains(&room));
        shared.filter_map(|(object, _)| self.thing_of(object))
    }

    /// Where a thing is when the game starts.
    pub fn first_place(&self, thing: &super::Thing) -> Place {
        let Some(traits) = self.traits(thing.object) else {
            let home = thing.home.filter(|_| !thing.hidden);
            return home.map_or(Place::Nowhere, Place::Room);
        };
        match traits.start {
            _ if !traits.rooms.is_empty() => Place::Shared,
            Location::Carried => Place::Carried,
            Location::Worn => Place::Worn,
            Location::Room(room) => Place::Room(room),
            Location::In(holder) => {
                (holder.object().and_then(|it| self.thing_of(it))).map_or(Place::Nowhere, Place::In)
            }
            Location::Nowhere | Location::Here | Location::Shared => Place::Nowhere,
        }
    }

    /// The directions that the game has: all twelve, or only the usual six if it needs no other.
    pub fn directions(&self) -> &'static [Direction] {
        let exits = self.rooms.values().flat_map(|room| room.exits.iter());
        let awaited = self.all_rules().filter_map(|rule| rule.trigger.way());
        let changed = self
            .footprints()
            .filter_map(|it| it.exit().or(it.exit_of().map(|(_, way)| way)));
        let mut ways = exits.map(|(way, _)| way).chain(awaited).chain(changed);
        match self.world.is_none() || ways.all(|way| Direction::USUAL.contains(&way)) {
            true => &Direction::USUAL,
            false => &Direction::ALL,
        }
    }

    /// Whether some rule names this room to open one of its exits.
    pub fn opens_exit_of(&self, room: RoomId) -> bool {
        let of_objects = self.world_objects().flat_map(|(_, it)| &it.rules);
        super::footprints(self.all_rules().chain(of_objects))
            .any(|it| it.leads_to.is_some() && it.exit_of().is_some_and(|(of, _)| of == room))
    }

    /// The [`Traits::step`] of an object, which is made at its first use. `None` if it has no route.
    pub fn step_variable(&mut self, object: ObjectId) -> Option<VariableId> {
        let traits = self.traits(object).filter(|it| !it.route.is_empty())?;
        if traits.step.is_some() {
            return traits.step;
        }
        let is_start = |&room: &RoomId| traits.start == Location::Room(room);
        let first = traits.route.iter().position(is_start).unwrap_or(0);
        let word = self.names.word(Entity::Object(object));
        let name = format!("route {}", word.map_or(object.to_string(), String::from));
        let step = self.add_variable(Name::new(name, Origin::Compiler), first as i16);
        Some(*self.world_mut().objects.get_mut(&object)?.step.insert(step))
    }

    /// A state that play did not lead to, with its darkness worked out afresh.
    pub fn relit(&self, state: State) -> State {
        let mut play = Interpreter::resume(self, state);
        play.update_light(true);
        play.state
    }

    /// The sum of all the points that rules can award.
    pub fn max_score(&self) -> i16 {
        let awards = BTreeMap::from_iter(self.all_rules().flat_map(Rule::awards));
        (awards.into_values().filter(|&it| it > 0)).fold(0, i16::saturating_add)
    }
}
