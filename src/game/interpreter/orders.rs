//! Orders, and the things that they and the rules mean.

use super::{Chosen, Leaving, Play, Reply};
use crate::game::{Direction, ObjectId, Order, Place, Target, ThingState, Trigger, Verb};

impl Play<'_> {
    pub(super) fn leave(&mut self, way: Direction) -> Reply {
        let exit = self.state.rooms[&self.state.room].exits[way as usize];
        self.leaving = exit.map(Leaving::For);
        exit.map_or(Reply::Refused, |_| Reply::Done)
    }

    pub(super) fn take_all(&mut self) -> Reply {
        let mut reply = Reply::Refused;
        for (index, thing) in self.game.things.iter().enumerate() {
            let ThingState { object, place, .. } = self.state.things[index];
            if thing.portable && place == self.here() && self.leaving.is_none() {
                reply = self.order(Order {
                    verb: Verb::Take,
                    first: Some(object),
                    second: None,
                });
            }
        }
        reply
    }

    pub(super) fn order(&mut self, order: Order) -> Reply {
        let Some(chosen) = self.choose(order) else {
            return Reply::Refused;
        };
        for rule in self.rules() {
            if rule.trigger == Trigger::Command(order) && self.may_fire(rule, chosen) {
                self.carry(order.verb, chosen);
                self.fire(rule, chosen);
                return Reply::Done;
            }
        }
        match (order.verb, order.first, order.second) {
            (Verb::Climb, None, None) => self.leave(Direction::Up),
            (Verb::Descend, None, None) => self.leave(Direction::Down),
            (Verb::Examine, Some(object), None) => {
                if let Some(description) = self.game.objects[&object].description {
                    self.gather(description);
                }
                Reply::Done
            }
            (verb, Some(_), None) if self.carry(verb, chosen) => Reply::Done,
            (_, Some(_), None) if self.wants_a_second(order) => Reply::WithWhat,
            _ => Reply::Refused,
        }
    }

    /// `None` if an object is not where the verb wants it.
    fn choose(&self, order: Order) -> Option<Chosen> {
        let first = order.first.map(|object| match order.verb {
            Verb::Take => (self.things_at(self.here(), object))
                .min_by_key(|&index| !self.game.things[index].portable),
            Verb::Drop | Verb::Give => self.things_at(Place::Carried, object).next(),
            _ => self.at_hand(object),
        });
        let second = order.second.map(|object| self.at_hand(object));
        (first != Some(None) && second != Some(None)).then(|| Chosen {
            first: first.flatten(),
            second: second.flatten(),
            origin: first.flatten().map(|index| self.state.things[index].place),
        })
    }

    /// Takes or drops the first thing, if the verb does that and the thing is portable.
    fn carry(&mut self, verb: Verb, chosen: Chosen) -> bool {
        let portable = (chosen.first).filter(|&index| self.game.things[index].portable);
        let (index, place) = match (portable, verb) {
            (Some(index), Verb::Take) => (index, Place::Carried),
            (Some(index), Verb::Drop) => (index, self.here()),
            _ => return false,
        };
        self.state.things[index].place = place;
        true
    }

    fn wants_a_second(&self, typed: Order) -> bool {
        self.rules().any(|rule| {
            matches!(rule.trigger, Trigger::Command(order)
                if order.second.is_some() && (order.verb, order.first) == (typed.verb, typed.first))
                && !self.is_spent(rule)
        })
    }

    pub(super) fn meant(&self, target: Target, chosen: Chosen) -> Option<usize> {
        let things = &self.state.things;
        let is_at_hand =
            |&index: &usize| [Place::Carried, self.here()].contains(&things[index].place);
        match target {
            Target::First => chosen.first.filter(is_at_hand),
            Target::Object(object) => (chosen.first.into_iter().chain(chosen.second))
                .filter(is_at_hand)
                .find(|&index| things[index].object == object)
                .or_else(|| self.at_hand(object)),
        }
    }

    fn at_hand(&self, object: ObjectId) -> Option<usize> {
        let carried = self.things_at(Place::Carried, object);
        carried.chain(self.things_at(self.here(), object)).next()
    }

    pub(super) fn holds(&self, place: Place, object: ObjectId) -> bool {
        self.things_at(place, object).next().is_some()
    }

    fn things_at(&self, place: Place, object: ObjectId) -> impl Iterator<Item = usize> {
        let things = self.state.things.iter().enumerate();
        things.filter_map(move |(index, thing)| {
            ((thing.place, thing.object) == (place, object)).then_some(index)
        })
    }

    pub(super) fn here(&self) -> Place {
        Place::Room(self.state.room)
    }
}
