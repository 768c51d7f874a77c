//! Static analysis of where the things of a world may be, and of which places its rules tell apart.

use crate::game::{Expr, Game, Location, Nature, Place, RoomId, Rule, Target, ThingId};
use std::collections::BTreeSet;

/// It is empty for a game with no world.
#[derive(Clone, Default)]
pub struct Places {
    pub holders: Vec<ThingId>,
    /// The fixed things that a rule may move, if they are not of the world.
    moved: BTreeSet<ThingId>,
    /// The fixed things that may be in or on another.
    enclosed: BTreeSet<ThingId>,
    /// The places that a condition asks about from afar, each with the thing that it asks about, or
    /// `None` for any.
    noted: Vec<(Option<ThingId>, Place)>,
}

impl Places {
    /// `meant` gives the things that a target may mean in a rule, wherever the player is.
    pub fn new(game: &Game, meant: impl Fn(Target, Option<&Rule>) -> Vec<ThingId>) -> Self {
        let Some(world) = &game.world else {
            return Self::default();
        };
        let mut this = Self {
            holders: game.holders().collect(),
            ..Self::default()
        };
        for (id, thing) in ThingId::enumerate(&game.things) {
            this.enclosed
                .extend(matches!(game.first_place(thing), Place::In(_)).then_some(id));
            let route = game
                .traits(thing.object)
                .into_iter()
                .flat_map(|it| &it.route);
            this.noted
                .extend(route.map(|&room| (Some(id), Place::Room(room))));
        }
        for rule in game.all_rules() {
            for (target, location) in rule.footprints().filter_map(|it| it.puts) {
                let things = meant(target, Some(rule));
                this.enclosed.extend(
                    things
                        .iter()
                        .filter(|_| matches!(location, Location::In(_))),
                );
                this.moved.extend(things);
            }
        }
        let of_rules = game.all_rules().flat_map(|rule| {
            let values = rule.footprints().filter_map(|it| it.value);
            rule.condition
                .iter()
                .chain(values)
                .map(move |it| (it, Some(rule)))
        });
        for (expression, rule) in of_rules.chain(world.dark_rooms.values().map(|it| (it, None))) {
            for part in expression.parts() {
                let places = |location| match location {
                    Location::Room(room) => vec![Place::Room(room)],
                    Location::In(holder) => {
                        Vec::from_iter(meant(holder, rule).into_iter().map(Place::In))
                    }
                    _ => Vec::new(),
                };
                // The library only asks about things that are at hand.
                let is_library = rule.is_some_and(|it| it.written().is_none());
                let (things, places) = match *part {
                    _ if is_library => continue,
                    Expr::At(target, location) => (
                        Vec::from_iter(meant(target, rule).into_iter().map(Some)),
                        places(location),
                    ),
                    Expr::Count(location) => (vec![None], places(location)),
                    Expr::Encloses(..) => (
                        vec![None],
                        Vec::from_iter(this.holders.iter().map(|&it| Place::In(it))),
                    ),
                    _ => continue,
                };
                for thing in things {
                    this.noted
                        .extend(places.iter().map(|&place| (thing, place)));
                }
            }
        }
        this
    }

    /// Whether play could ever bring a thing to a room, or to hand there. It errs towards yes.
    pub fn may_be_in(&self, game: &Game, thing: ThingId, room: RoomId) -> bool {
        let object = game.things[thing].object;
        match game.traits(object) {
            Some(_) => game
                .rooms_of(object)
                .is_none_or(|rooms| rooms.contains(&room)),
            None => game.things[thing].may_be_at_hand_in(room) || self.moved.contains(&thing),
        }
    }

    /// Whether a thing may ever be in or on another.
    pub fn may_be_enclosed(&self, game: &Game, thing: ThingId) -> bool {
        !self.holders.is_empty() && (game.things[thing].portable || self.enclosed.contains(&thing))
    }

    pub fn holders_in(&self, game: &Game, room: RoomId) -> impl Iterator<Item = ThingId> {
        (self.holders.iter().copied()).filter(move |&holder| self.may_be_in(game, holder, room))
    }

    /// The places of a thing that a turn in these rooms may tell from a distant room.
    pub fn apart(&self, game: &Game, thing: ThingId, rooms: &[RoomId]) -> Vec<Place> {
        let mut places = Vec::from_iter(rooms.iter().map(|&room| Place::Room(room)));
        places.extend([Place::Carried, Place::Nowhere]);
        if game.world.is_some() {
            places.extend([Place::Worn, Place::Shared]);
        }
        if self.may_be_enclosed(game, thing) {
            places.extend(
                rooms
                    .iter()
                    .flat_map(|&room| self.holders_in(game, room))
                    .map(Place::In),
            );
        }
        let noted = self
            .noted
            .iter()
            .filter(|it| it.0.is_none_or(|noted| noted == thing));
        places.extend(noted.map(|it| it.1));
        places
    }

    /// The places from which "take all" may take a thing.
    pub fn within_reach(&self, game: &Game, room: RoomId) -> Vec<Place> {
        let furniture = self
            .holders_in(game, room)
            .filter(|&it| !game.things[it].portable);
        [Place::Room(room)]
            .into_iter()
            .chain(furniture.map(Place::In))
            .collect()
    }
}

pub fn lamps(game: &Game) -> impl Iterator<Item = ThingId> {
    let things = (0..game.things.len()).map(ThingId);
    things.filter(|&thing| game.natures(thing).has(Nature::Lamp))
}
