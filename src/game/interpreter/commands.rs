//! The standard commands, and the things that they and the rules mean.

use super::{Chosen, Interpreter, Leaving, Reply};
use crate::game::{
    Action, Command, Direction, Phase, Place, Target, ThingId, Trigger, Verb, VerbPhrase,
};

impl Interpreter<'_> {
    pub(super) fn leave(&mut self, way: Direction) -> Reply {
        let exit = self.state.rooms[&self.state.room].exits[way];
        self.leaving = exit.map(Leaving::For);
        exit.map_or(Reply::Refused, |_| Reply::Done)
    }

    pub(super) fn take_all(&mut self) -> Reply {
        let things = (0..self.game.things.len()).map(ThingId);
        let replies = things.filter_map(|thing| self.take_among_all(thing));
        replies.last().unwrap_or(Reply::Refused)
    }

    /// The share of "take all" that concerns one thing. Returns `None` if the thing is passed over.
    pub fn take_among_all(&mut self, thing: ThingId) -> Option<Reply> {
        let take = VerbPhrase::with_object(Verb::Take, self.state.things[thing].object);
        (self.game.things[thing].portable && self.lies_about(thing) && self.leaving.is_none())
            .then(|| self.command(Command::Do(take)))
    }

    pub(super) fn verb_phrase(&mut self, phrase: VerbPhrase) -> Reply {
        let Some(chosen) = self.choose(phrase) else {
            return Reply::Refused;
        };
        if self.fire_command(phrase, chosen) {
            return Reply::Done;
        }
        match (phrase.verb, phrase.first, phrase.second) {
            (Verb::Climb, None, None) => self.leave(Direction::Up),
            (Verb::Descend, None, None) => self.leave(Direction::Down),
            (Verb::Examine, Some(object), None) => {
                if let Some(description) = self.game.objects[&object].description {
                    self.gather(description, chosen);
                }
                Reply::Done
            }
            (verb, Some(_), None) if self.carry(verb, chosen) => Reply::Done,
            (_, Some(_), None) if self.wants_a_second(phrase) => Reply::WithWhat,
            _ => Reply::Refused,
        }
    }

    /// Fires the first `#COMMANDE` rule that can answer, and returns whether there was one.
    pub(super) fn fire_command(&mut self, phrase: VerbPhrase, chosen: Chosen) -> bool {
        for rule in self.rules() {
            if rule.trigger == Trigger::Command(phrase) && self.may_fire(rule, chosen) {
                self.carry(phrase.verb, chosen);
                self.fire(rule, chosen);
                return true;
            }
        }
        false
    }

    /// `None` if an object is not where the verb wants it.
    fn choose(&self, phrase: VerbPhrase) -> Option<Chosen> {
        let first = phrase.first.map(|object| match phrase.verb {
            Verb::Take => (self.state.things_at(self.here(), object))
                .min_by_key(|&id| !self.game.things[id].portable),
            Verb::Drop | Verb::Give => self.state.things_at(Place::Carried, object).next(),
            _ => self.state.thing_at_hand(self.game, object),
        });
        let second = phrase
            .second
            .map(|object| self.state.thing_at_hand(self.game, object));
        (first != Some(None) && second != Some(None)).then(|| Chosen {
            first: first.flatten(),
            second: second.flatten(),
            origin: first.flatten().map(|id| self.state.things[id].place),
            command: None,
        })
    }

    /// Takes or drops the first thing, if the verb does that and the thing is portable.
    fn carry(&mut self, verb: Verb, chosen: Chosen) -> bool {
        let portable = (chosen.first).filter(|&id| self.game.things[id].portable);
        let (id, place) = match (portable, verb) {
            (Some(id), Verb::Take) => (id, Place::Carried),
            (Some(id), Verb::Drop) => (id, self.here()),
            _ => return false,
        };
        self.state.things[id].place = place;
        true
    }

    pub(super) fn wants_a_second(&self, typed: VerbPhrase) -> bool {
        self.rules().any(|rule| {
            let (action, first, second) = match rule.trigger {
                Trigger::Command(it) => (Action::Verb(it.verb), it.first, it.second),
                Trigger::On(Phase::Instead, it) => (it.action, it.first, it.second),
                _ => return false,
            };
            second.is_some()
                && (action, first) == (Action::Verb(typed.verb), typed.first)
                && !self.is_spent(rule)
        })
    }

    pub(in crate::game) fn meant(&self, target: Target, chosen: Chosen) -> Option<ThingId> {
        let things = &self.state.things;
        let is_at_hand = |&thing: &ThingId| self.state.is_thing_at_hand(self.game, thing);
        match target {
            Target::First => chosen.first.filter(is_at_hand),
            Target::Object(object) => (chosen.first.into_iter().chain(chosen.second))
                .filter(is_at_hand)
                .find(|&id| things[id].object == object)
                .or_else(|| self.state.thing_at_hand(self.game, object)),
            Target::Named(object) => self.game.thing_of(object),
            Target::Noun => chosen.first,
            Target::Second => chosen.second,
            Target::Key => self
                .game
                .thing_of(self.game.traits(things[chosen.first?].object)?.key?),
        }
    }

    pub(in crate::game) fn here(&self) -> Place {
        Place::Room(self.state.room)
    }
}
