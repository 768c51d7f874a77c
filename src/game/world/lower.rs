//! Turns what a script says of its world into things and rules.

use super::{Nature, Traits, World, guards, library};
use crate::game::{
    Action, Effect, Expr, Game, Location, ObjectId, Quality, RoomId, Rule, Status, Target, Thing,
    Trigger,
};
use std::collections::{BTreeMap, BTreeSet};

/// The rules of an object that keeps to this many rooms, or fewer, are copied into each. They then
/// stay on disc with those rooms, and take no memory elsewhere.
const MAX_COPIES: usize = 8;

/// Some rooms, or `None` for any room.
type Range = Option<BTreeSet<RoomId>>;

impl Game {
    pub(in crate::game) fn lower_world(&mut self) {
        if self.world.is_none() {
            return;
        }
        self.add_world_variables();
        let mut world = self.world.take().unwrap_or_default();
        world.add_what_is_implied();
        guards::add(self, &mut world);
        world.ranges = ranges(self, &world);
        (self.things).extend(world.objects.keys().map(|&object| world.thing(object)));
        (self.things).sort_by_key(|thing| (thing.home.is_none(), thing.home, thing.object));
        self.file_rules(&mut world);
        if let Some(room) = self.rooms.values().next() {
            let rules = library::rules(self, &world, &room.span);
            self.everywhere.extend(rules);
        }
        self.world = Some(world);
    }

    fn add_world_variables(&mut self) {
        if !self.world_mut().dark_rooms.is_empty() {
            self.darkness_variable();
        }
        let rules = (self.all_rules()).chain(self.world_objects().flat_map(|(_, it)| &it.rules));
        if rules.flat_map(Rule::awards).next().is_some() {
            self.score_variable();
        }
        for object in Vec::from_iter(self.world_objects().map(|(id, _)| id)) {
            self.step_variable(object);
        }
    }

    /// Moves the rules of objects to where the engine looks for them: after the room's own, and
    /// before those of every room.
    fn file_rules(&mut self, world: &mut World) {
        let mut everywhere = Vec::new();
        for (&object, traits) in &mut world.objects {
            let mut rules = std::mem::take(&mut traits.rules);
            for rule in rules
                .iter_mut()
                .filter(|it| !it.trigger.objects().contains(&Some(object)))
            {
                rule.require(Expr::Is(Target::Named(object), Quality::AtHand));
            }
            let Some(range) = world
                .ranges
                .get(&object)
                .filter(|it| (1..=MAX_COPIES).contains(&it.len()))
            else {
                everywhere.extend(rules);
                continue;
            };
            for (_, room) in self.rooms.iter_mut().filter(|(id, _)| range.contains(id)) {
                room.rules.extend(rules.iter().cloned());
            }
        }
        self.everywhere.splice(..0, everywhere);
        for door in &world.doors {
            (self.rooms.entry(door.room)).and_modify(|it| it.rules.push(library::door_rule(door)));
        }
        let of_rooms = self.rooms.values_mut().map(|room| &mut room.rules);
        for rules in of_rooms.chain([&mut self.everywhere]) {
            rules.sort_by_key(|rule| {
                let action = rule.trigger.pattern().map(|it| it.action);
                matches!(action, Some(Action::Ask(None) | Action::Answer(None)))
            });
        }
    }
}

impl World {
    fn add_what_is_implied(&mut self) {
        for (&object, traits) in &mut self.objects {
            let doors = self.doors.iter().filter(|door| door.object == object);
            let mut rooms = BTreeSet::from_iter(doors.map(|door| door.room));
            if !rooms.is_empty() {
                traits.natures = traits.natures.with(Nature::Openable);
                rooms.extend(traits.start.room().iter().chain(&traits.rooms));
                traits.rooms = rooms.into_iter().collect();
            }
            traits.add_what_is_implied();
        }
    }

    fn thing(&self, object: ObjectId) -> Thing {
        let traits = &self.objects[&object];
        let keeps_to_one_room = self.ranges.get(&object).is_some_and(|it| it.len() == 1);
        let first_room = traits.rooms.first().copied().or(traits.start.room());
        Thing {
            home: first_room.filter(|_| !traits.fixed || keeps_to_one_room),
            object,
            portable: !traits.fixed,
            hidden: traits.start == Location::Nowhere && traits.rooms.is_empty(),
            statuses: traits.statuses,
            span: traits.span.clone(),
        }
    }
}

impl Traits {
    fn add_what_is_implied(&mut self) {
        let (natures, statuses) = (&mut self.natures, &mut self.statuses);
        if self.key.is_some() && !self.starts_unlocked && !statuses.has(Status::Open) {
            *statuses = statuses.with(Status::Locked);
        }
        if self.key.is_some() || statuses.has(Status::Locked) {
            *natures = natures.with(Nature::Openable);
        }
        if self.start == Location::Worn {
            *natures = natures.with(Nature::Wearable);
        }
        for (nature, status) in [
            (Nature::Openable, Status::Closed),
            (Nature::Lamp, Status::Unlit),
        ] {
            if natures.has(nature) && !statuses.has(status.opposite()) {
                *statuses = statuses.with(status);
            }
        }
        self.fixed = self.is_fixed();
    }
}

/// For each fixed object that cannot get to every room, the rooms in which it may ever be.
fn ranges(game: &Game, world: &World) -> BTreeMap<ObjectId, BTreeSet<RoomId>> {
    let mut ranges = BTreeMap::from_iter(world.objects.iter().filter(|(_, it)| it.fixed).map(
        |(&object, it)| {
            (
                object,
                BTreeSet::from_iter(it.rooms.iter().chain(&it.route).copied()),
            )
        },
    ));
    // Each move has the object moved, its destination, and where the player then is.
    let mut moves = Vec::from_iter(
        world
            .objects
            .iter()
            .map(|(&id, it)| (id, it.start, Location::Nowhere)),
    );
    let of_lists =
        (game.rule_lists()).map(|(room, it)| (room.map_or(Location::Carried, Location::Room), it));
    let of_objects =
        (world.objects.iter()).map(|(&id, it)| (Location::In(Target::Named(id)), &it.rules[..]));
    for (here, rules) in of_lists.chain(of_objects) {
        moves.extend(
            rules
                .iter()
                .flat_map(Rule::all_effects)
                .filter_map(|effect| match *effect {
                    Effect::Put(target, location) => Some((target.object()?, location, here)),
                    Effect::Appear(object) => Some((object, Location::Here, here)),
                    _ => None,
                }),
        );
    }
    loop {
        let before = ranges.clone();
        for &(object, location, here) in &moves {
            let more: Range = match if location == Location::Here {
                here
            } else {
                location
            } {
                Location::Nowhere | Location::Shared => Some(BTreeSet::new()),
                Location::Room(room) => Some([room].into()),
                Location::In(holder) => holder.object().and_then(|it| before.get(&it).cloned()),
                Location::Carried | Location::Worn | Location::Here => None,
            };
            match more {
                Some(rooms) => _ = ranges.entry(object).and_modify(|it| it.extend(rooms)),
                None => _ = ranges.remove(&object),
            }
        }
        if ranges == before {
            return ranges;
        }
    }
}

impl Trigger {
    /// The first and the second object that it names.
    pub fn objects(self) -> [Option<ObjectId>; 2] {
        match self {
            Self::Command(phrase) => [phrase.first, phrase.second],
            Self::On(_, pattern) => [pattern.first, pattern.second],
            _ => [None, None],
        }
    }
}
