//! Carries the places and the states of things.

use super::Transfer;
use crate::game::{ObjectId, Place, Status, ThingId, words::same_name};

impl Transfer<'_> {
    pub(super) fn things(&mut self) {
        let played = &self.played.things;
        let heirs = Vec::from_iter((0..played.len()).map(|it| self.heir(ThingId(it))));
        let changed = ThingId::enumerate(played).filter(|&(id, it)| *it != self.first.things[id]);
        for (id, thing) in Vec::from_iter(changed) {
            let heir = heirs[id.0];
            // An older script swaps two things where a world moves one. The one in play says where that is.
            let mut namesakes = played.iter().zip(&heirs).filter(|(_, its)| **its == heir);
            let is_succeeded = heir.is_some()
                && thing.place == Place::Nowhere
                && namesakes.any(|(it, _)| it.place != Place::Nowhere);
            if !is_succeeded && !heir.is_some_and(|heir| self.thing(id, heir, &heirs)) {
                let name = self.old.objects.get(&thing.object.0);
                let (number, name) = (thing.object, name.map_or("?", |name| name));
                self.lost.push(match self.old.has_named_rooms {
                    true => format!("what had become of {name}"),
                    false => format!("what had become of object {number}, {name}"),
                });
            }
        }
        // The new script may put a thing in another which play had put in it.
        for id in (0..self.state.things.len()).map(ThingId) {
            if self
                .state
                .outwards(id)
                .any(|it| self.state.things[it].place == Place::In(id))
            {
                self.state.things[id].place = Place::Room(self.state.room);
            }
        }
    }

    /// The thing of the new build that an old one has become. Several may become one object of a world.
    fn heir(&self, old: ThingId) -> Option<ThingId> {
        let of_world = self.thing_of_world(self.played.things[old].object);
        of_world.or(self.matching.things.get(old))
    }

    /// The thing of the object of the new world that an old object has become, or that alone has its name.
    fn thing_of_world(&self, old: ObjectId) -> Option<ThingId> {
        let namesake = || {
            let name = self
                .old
                .objects
                .get(&old.0)
                .filter(|_| !self.old.world_objects.contains_key(&old.0))?;
            let mut namesakes = self
                .new
                .objects
                .iter()
                .filter(|(_, it)| same_name(it, name));
            namesakes
                .next()
                .filter(|_| namesakes.next().is_none())
                .map(|(&id, _)| id)
        };
        let object = self.matching.objects.get(old.0).or_else(namesake)?;
        let is_it = |it: &(_, u8)| it.1 == object && self.new.world_objects.contains_key(&object);
        self.new.things.iter().position(is_it).map(ThingId)
    }

    /// Carries one thing to its heir. Returns false if a part of its state is lost.
    fn thing(&mut self, old: ThingId, heir: ThingId, heirs: &[Option<ThingId>]) -> bool {
        let (first, played) = (self.first.things[old], self.played.things[old]);
        let is_of_world = self
            .new
            .world_objects
            .contains_key(&self.new.things[heir.0].1);
        let is_replaced = played.object != first.object;
        let mut is_whole = true;
        if is_replaced && is_of_world {
            // What it was at first is another object of the world, which has left play.
            if let Some(former) = self.thing_of_world(first.object).filter(|&it| it != heir) {
                self.state.things[former].place = Place::Nowhere;
            }
        } else if is_replaced {
            let thing = &mut self.state.things[heir];
            match self.matching.objects.get(played.object) {
                Some(object) => (thing.object, thing.statuses) = (object, played.statuses),
                None => is_whole = false,
            }
        }
        if played.place != first.place || is_replaced && is_of_world {
            // If its container is gone, it is left where that was.
            let places = self
                .played
                .outwards(old)
                .map(|it| self.place(self.played.things[it].place, heirs));
            let places = Vec::from_iter(places);
            is_whole &= places[0].is_some();
            let thing = &mut self.state.things[heir];
            match places.into_iter().flatten().next() {
                Some(Place::Room(_)) if thing.place == Place::Shared => {}
                Some(Place::Shared) | None => {}
                Some(place) => thing.place = place,
            }
        }
        let statuses = &mut self.state.things[heir].statuses;
        for status in Status::ALL {
            let is_known = self.new.has_world() || Status::USUAL.contains(&status);
            if is_known && played.statuses.has(status) && !first.statuses.has(status) {
                *statuses = statuses.with(status);
            }
        }
        if statuses.has(Status::Open) && !played.statuses.has(Status::Locked) {
            *statuses = statuses.with(Status::Unlocked);
        }
        is_whole
    }

    fn place(&self, old: Place, heirs: &[Option<ThingId>]) -> Option<Place> {
        match old {
            Place::Room(room) => self.matching.rooms.get(room).map(Place::Room),
            Place::In(holder) => {
                let heir =
                    (*heirs.get(holder.0)?).filter(|it| self.new.layout.holders().contains(&it.0));
                heir.map(Place::In)
            }
            Place::Worn if !self.new.has_world() => Some(Place::Carried),
            place => Some(place),
        }
    }
}
