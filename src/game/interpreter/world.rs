//! What only a game with a [`World`](crate::game::World) has: the phases of an action, light, and routes.

use super::{Chosen, Interpreter, Leaving, Reply};
use crate::game::{
    Action, Command, Location, ObjectId, Phase, Place, Quality, RoutineId, Rule, Signal, ThingId,
    Traits, Trigger, Verb, VerbPhrase,
};

impl<'a> Interpreter<'a> {
    /// Takes one command through the phases. It is not `TakeAll` or `Jump`.
    pub(super) fn action(&mut self, command: Command) -> Reply {
        let Some(chosen) = self.choose_in_world(command) else {
            return Reply::Refused;
        };
        let lacks_object = chosen.first.is_none()
            && (command.phrase()).is_some_and(|phrase| phrase.verb.needs_object());
        if lacks_object {
            return self.command_rules(chosen).unwrap_or(Reply::Refused);
        }
        if self.is_stopped(self.awaiting(Phase::Check, command), chosen) {
            return Reply::Refused;
        }
        if self.is_stopped(self.awaiting(Phase::Instead, command), chosen) {
            return Reply::Done;
        }
        match command {
            Command::Answer(_) => Reply::Refused,
            Command::Ask(person, _) => self.talk(person, chosen),
            _ => self.carry_out(command, chosen),
        }
    }

    /// Asking about something that no rule answers is talking. The rules for any action have had
    /// their turn already.
    fn talk(&mut self, person: ObjectId, asked: Chosen) -> Reply {
        let talk = Command::Do(VerbPhrase::with_object(Verb::Talk, person));
        let chosen = Chosen {
            command: Some(talk),
            ..asked
        };
        let rules = self.awaiting(Phase::Instead, talk);
        let rules =
            rules.filter(|it| it.trigger.pattern().map(|it| it.action) != Some(Action::Any));
        match self.is_stopped(rules, chosen) {
            true => Reply::Done,
            false => self.carry_out(talk, chosen),
        }
    }

    fn carry_out(&mut self, command: Command, chosen: Chosen) -> Reply {
        if let Some(reply) = self.command_rules(chosen) {
            return reply;
        }
        let mut rules = self.awaiting(Phase::Standard, command);
        let reply = match rules.find(|rule| self.may_fire(rule, chosen)) {
            Some(rule) if self.goes_on_after(rule, chosen) => Reply::Done,
            Some(_) => Reply::Refused,
            None => self.by_default(command, chosen),
        };
        if reply == Reply::Done {
            self.update_light(false);
            for rule in self.awaiting(Phase::After, command) {
                if self.leaving != Some(Leaving::TheGame) && self.may_fire(rule, chosen) {
                    self.fire(rule, chosen);
                }
            }
        }
        reply
    }

    /// Tries the `#COMMANDE` rules of the verb, then those of the older verb that it once stood for.
    fn command_rules(&mut self, chosen: Chosen) -> Option<Reply> {
        let phrase = chosen.command?.phrase()?;
        let mut verbs = std::iter::once(phrase.verb).chain(phrase.verb.older());
        (verbs.any(|verb| self.fire_command(VerbPhrase { verb, ..phrase }, chosen)))
            .then_some(Reply::Done)
    }

    fn by_default(&mut self, command: Command, chosen: Chosen) -> Reply {
        if let Some(way) = command.way() {
            return self.leave(way);
        }
        let Command::Do(phrase) = command else {
            if command == Command::Look {
                self.describe();
            }
            return Reply::Done;
        };
        let (Some(object), None) = (phrase.first, phrase.second) else {
            return Reply::Refused;
        };
        match (phrase.verb, self.game.objects[&object].description) {
            (Verb::Examine | Verb::Read, Some(description)) => {
                self.gather(description, chosen);
                Reply::Done
            }
            (Verb::Examine, None) => Reply::Done,
            // The engine may still ask, but what a rule has done stands, so the turn passes.
            _ if !self.fired.is_empty() => Reply::Refused,
            (Verb::PutIn | Verb::PutOn | Verb::Show, _) => Reply::WithWhat,
            _ if self.wants_a_second(phrase) => Reply::WithWhat,
            _ => Reply::Refused,
        }
    }

    /// The rules of a phase whose patterns match the command.
    fn awaiting(&self, phase: Phase, command: Command) -> impl Iterator<Item = &'a Rule> + use<'a> {
        self.rules().filter(move |rule| {
            matches!(rule.trigger, Trigger::On(its, pattern) if its == phase && pattern.matches(command))
        })
    }

    /// Fires rules in turn, and returns whether one of them stopped the action.
    fn is_stopped(&mut self, mut rules: impl Iterator<Item = &'a Rule>, chosen: Chosen) -> bool {
        rules.any(|rule| {
            self.may_fire(rule, chosen)
                && (!self.goes_on_after(rule, chosen) || self.leaving.is_some())
        })
    }

    /// Fires a rule, and returns whether it ran `Continue`.
    fn goes_on_after(&mut self, rule: &'a Rule, chosen: Chosen) -> bool {
        self.goes_on = false;
        self.fire(rule, chosen);
        self.goes_on
    }

    /// `None` if an object is not at hand.
    fn choose_in_world(&self, command: Command) -> Option<Chosen> {
        let (game, state) = (self.game, &self.state);
        let is_taking = command.phrase().is_some_and(|it| it.verb == Verb::Take);
        let [first, second] = command.objects();
        let first = first.map(|object| match is_taking {
            true => (state.things_of(object))
                .filter(|&id| state.is_thing_at_hand(game, id))
                .min_by_key(|&id| match state.things[id].place.is_on_player() {
                    true => (true, false),
                    false => (false, !game.things[id].portable),
                }),
            false => state.thing_at_hand(game, object),
        });
        let second = second.map(|object| state.thing_at_hand(game, object));
        (first != Some(None) && second != Some(None)).then(|| Chosen {
            first: first.flatten(),
            second: second.flatten(),
            origin: None,
            command: Some(command),
        })
    }

    /// Whether "take all" tries this portable thing: it lies in the room, or in or on its furniture.
    pub(super) fn lies_about(&self, thing: ThingId) -> bool {
        let (game, state) = (self.game, &self.state);
        let is_loose = match state.things[thing].place {
            Place::In(holder) => !game.things[holder].portable && !state.is_held(game, holder),
            place => place == self.here(),
        };
        is_loose && state.is_thing_at_hand(game, thing)
    }

    pub(super) fn count_turns(&mut self, more: i16) {
        if let Some(turns) = self.game.world.as_ref().and_then(|world| world.turns) {
            self.state.variables[turns] = self.state.variables[turns].wrapping_add(more);
        }
    }

    /// Runs a routine as a part of the rule that calls it.
    pub(in crate::game) fn call_in_world(&mut self, routine: RoutineId, chosen: Chosen) {
        let trigger = Trigger::Signal(Signal::Routine(routine));
        for rule in self.rules().filter(|rule| rule.trigger == trigger) {
            if self.may_fire(rule, chosen) {
                self.fire(rule, chosen);
            }
        }
    }

    /// Works out whether the player is in the dark, and shows the room if light has just come.
    pub(in crate::game) fn update_light(&mut self, is_arriving: bool) {
        let Some(world) = &self.game.world else {
            return;
        };
        let Some(darkness) = world.darkness else {
            return;
        };
        let is_dark = (world.dark_rooms.get(&self.state.room))
            .is_some_and(|condition| self.value(condition, Chosen::default()) != 0)
            && !self.state.has_lamplight(self.game);
        let was_dark = std::mem::replace(&mut self.state.variables[darkness], is_dark.into()) != 0;
        if was_dark && !is_dark && !is_arriving && self.leaving.is_none() {
            self.describe();
        }
    }

    /// Moves each thing that has a route to its next room, unless a rule has stopped it, or taken it
    /// off the route.
    pub(super) fn follow_routes(&mut self) {
        for (object, traits) in self.game.world_objects() {
            let Some((step, thing)) = traits
                .step
                .and_then(|it| Some((it, self.game.thing_of(object)?)))
            else {
                continue;
            };
            if self.state.variables[step] >= Traits::STOPPED {
                continue;
            }
            let place = self.state.things[thing].place;
            let is_there =
                |&index: &usize| traits.route.get(index).map(|&it| Place::Room(it)) == Some(place);
            let expected = std::iter::once(self.state.variables[step] as usize);
            if let Some(index) = expected.chain(0..traits.route.len()).find(is_there) {
                let next = (index + 1) % traits.route.len();
                self.state.variables[step] = next as i16;
                self.state.things[thing].place = Place::Room(traits.route[next]);
            }
        }
        self.update_light(false);
    }

    /// The place that a rule means, unless it is in a thing that there is not.
    pub(in crate::game) fn place(&self, location: Location, chosen: Chosen) -> Option<Place> {
        Some(match location {
            Location::Nowhere => Place::Nowhere,
            Location::Carried => Place::Carried,
            Location::Shared => Place::Shared,
            Location::Worn => Place::Worn,
            Location::Here => self.here(),
            Location::Room(room) => Place::Room(room),
            Location::In(holder) => Place::In(self.meant(holder, chosen)?),
        })
    }

    pub(super) fn has_quality(&self, thing: ThingId, quality: Quality) -> bool {
        match quality {
            Quality::Nature(nature) => self.game.natures(thing).has(nature),
            Quality::Portable => self.game.things[thing].portable,
            Quality::Held => self.state.is_held(self.game, thing),
            Quality::Present => self.state.is_present(self.game, thing),
            Quality::AtHand => self.state.is_thing_at_hand(self.game, thing),
        }
    }
}
