//! Which things are "at hand": those that the player can name in a command, and that rules can change.
//!
//! This is the only definition in Rust. The engine's is in `engine-z80/world/scope.asm` or, for a game
//! with no world, in `engine-z80/game/things.asm`.

use super::{Game, Nature, ObjectId, Place, RoomId, State, Status, Thing, ThingId};

/// Where a thing is in the end, once its containers and supporters have been followed outwards.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Root {
    Player,
    Here,
    Away,
}

impl State {
    /// The thing, then what it is in or on, and so on outwards.
    pub fn outwards(&self, thing: ThingId) -> impl Iterator<Item = ThingId> {
        let holder = |&inner: &ThingId| match self.things[inner].place {
            Place::In(outer) => Some(outer),
            _ => None,
        };
        // Play never makes a loop, but a damaged state may hold one.
        std::iter::successors(Some(thing), holder).take(self.things.len())
    }

    fn root(&self, game: &Game, thing: ThingId) -> Root {
        let outermost = self.outwards(thing).last().unwrap_or(thing);
        match self.things[outermost].place {
            Place::Carried | Place::Worn => Root::Player,
            _ if self.is_directly_here(game, outermost) => Root::Here,
            _ => Root::Away,
        }
    }

    /// Whether a thing is in the player's room, and not in or on another thing.
    pub fn is_directly_here(&self, game: &Game, thing: ThingId) -> bool {
        match self.things[thing].place {
            Place::Shared => (game.traits(game.things[thing].object))
                .is_some_and(|traits| traits.rooms.contains(&self.room)),
            place => place == Place::Room(self.room),
        }
    }

    /// Whether a thing is inside a closed container that is not transparent, at any depth.
    fn is_shut_away(&self, game: &Game, thing: ThingId) -> bool {
        self.outwards(thing).skip(1).any(|holder| {
            self.things[holder].statuses.has(Status::Closed)
                && game.natures(holder).has(Nature::Container)
                && !game.natures(holder).has(Nature::Transparent)
        })
    }

    /// Whether a thing is carried or worn, or is in or on something that is.
    pub fn is_held(&self, game: &Game, thing: ThingId) -> bool {
        self.root(game, thing) == Root::Player
    }

    /// Whether a thing that the player does not hold could be seen in the room, given light.
    pub fn is_present(&self, game: &Game, thing: ThingId) -> bool {
        self.root(game, thing) == Root::Here && !self.is_shut_away(game, thing)
    }

    pub fn is_dark(&self, game: &Game) -> bool {
        let darkness = game.world.as_ref().and_then(|world| world.darkness);
        darkness.is_some_and(|id| self.variables[id] != 0)
    }

    /// Whether a lit lamp shines in the player's room.
    pub(super) fn has_lamplight(&self, game: &Game) -> bool {
        ThingId::enumerate(&self.things).any(|(id, thing)| {
            thing.statuses.has(Status::Lit)
                && game.natures(id).has(Nature::Lamp)
                && self.root(game, id) != Root::Away
                && !self.is_shut_away(game, id)
        })
    }

    pub fn is_thing_at_hand(&self, game: &Game, thing: ThingId) -> bool {
        let is_near = match self.root(game, thing) {
            Root::Player => true,
            Root::Here => !self.is_dark(game),
            Root::Away => false,
        };
        is_near && !self.is_shut_away(game, thing)
    }

    pub fn things_at_hand(&self, game: &Game) -> impl Iterator<Item = ThingId> {
        let things = (0..self.things.len()).map(ThingId);
        things.filter(|&thing| self.is_thing_at_hand(game, thing))
    }

    /// The object of each thing at hand. An object comes twice if two things at hand are that object.
    pub fn objects_at_hand(&self, game: &Game) -> impl Iterator<Item = ObjectId> {
        (self.things_at_hand(game)).map(|thing| self.things[thing].object)
    }

    /// The things that are this object, wherever they are.
    pub fn things_of(&self, object: ObjectId) -> impl Iterator<Item = ThingId> {
        ThingId::enumerate(&self.things)
            .filter_map(move |(id, thing)| (thing.object == object).then_some(id))
    }

    /// The thing at hand that an object's name means: the first carried or worn, else the first.
    pub fn thing_at_hand(&self, game: &Game, object: ObjectId) -> Option<ThingId> {
        let at_hand = (self.things_of(object)).filter(|&id| self.is_thing_at_hand(game, id));
        at_hand.min_by_key(|&id| !self.things[id].place.is_on_player())
    }

    pub fn is_at_hand(&self, game: &Game, object: ObjectId) -> bool {
        self.thing_at_hand(game, object).is_some()
    }

    /// The zones of the room's view whose objects are at hand, in their order.
    pub fn offered_zones<'a>(&'a self, game: &'a Game) -> impl Iterator<Item = &'a super::Zone> {
        // A dark room shows no view.
        let view = self.rooms[&self.room].view.filter(|_| !self.is_dark(game));
        let zones = view.into_iter().flat_map(|it| &game.views[&it].zones);
        zones.filter(|zone| match zone.command {
            super::Command::Do(phrase) => phrase.objects().all(|it| self.is_at_hand(game, it)),
            _ => true,
        })
    }

    /// The things directly in a place that are this object.
    pub fn things_at(&self, place: Place, object: ObjectId) -> impl Iterator<Item = ThingId> {
        (self.things_of(object)).filter(move |&id| self.things[id].place == place)
    }

    /// Whether some thing directly in a place is this object.
    pub fn holds(&self, place: Place, object: ObjectId) -> bool {
        self.things_at(place, object).next().is_some()
    }
}

impl Place {
    pub fn is_on_player(self) -> bool {
        matches!(self, Self::Carried | Self::Worn)
    }
}

impl Thing {
    /// Whether this thing could ever be at hand in a room. The test is conservative: it may be true
    /// of a thing that no play brings there.
    pub fn may_be_at_hand_in(&self, room: RoomId) -> bool {
        self.portable || self.home.is_none_or(|home| home == room)
    }
}
