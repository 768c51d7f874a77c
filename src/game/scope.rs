//! Which things are "at hand": those that the player can name in a command, and that rules can change.
//!
//! This is the only definition in Rust. The engine's is in `engine-z80/game/things.asm`.

use super::{ObjectId, Place, RoomId, State, Thing, ThingId};

impl State {
    /// The places whose things are at hand, in the order in which a name is looked for.
    fn places_at_hand(&self) -> [Place; 2] {
        [Place::Carried, Place::Room(self.room)]
    }

    pub fn is_thing_at_hand(&self, thing: ThingId) -> bool {
        self.places_at_hand().contains(&self.things[thing].place)
    }

    pub fn things_at_hand(&self) -> impl Iterator<Item = ThingId> {
        let things = (0..self.things.len()).map(ThingId);
        things.filter(|&thing| self.is_thing_at_hand(thing))
    }

    /// The object of each thing at hand. An object comes twice if two things at hand are that object.
    pub fn objects_at_hand(&self) -> impl Iterator<Item = ObjectId> {
        self.things_at_hand().map(|thing| self.things[thing].object)
    }

    /// The thing at hand that an object's name means: the first carried, else the first in the room.
    pub fn thing_at_hand(&self, object: ObjectId) -> Option<ThingId> {
        let mut places = self.places_at_hand().into_iter();
        places.find_map(|place| self.things_at(place, object).next())
    }

    pub fn is_at_hand(&self, object: ObjectId) -> bool {
        self.thing_at_hand(object).is_some()
    }

    /// The things in a place that are this object.
    pub fn things_at(&self, place: Place, object: ObjectId) -> impl Iterator<Item = ThingId> {
        ThingId::enumerate(&self.things).filter_map(move |(id, thing)| {
            ((thing.place, thing.object) == (place, object)).then_some(id)
        })
    }

    /// Whether some thing in a place is this object.
    pub fn holds(&self, place: Place, object: ObjectId) -> bool {
        self.things_at(place, object).next().is_some()
    }
}

impl Thing {
    /// Whether play could ever bring this thing to hand in a room. It errs towards yes.
    pub fn may_be_at_hand_in(&self, room: RoomId) -> bool {
        self.portable || self.home.is_none_or(|home| home == room)
    }
}
