//! What each effect does to the state.

use super::{Chosen, Leaving, Play};
use crate::game::{
    Effect, ObjectId, Place, RoomId, RoomState, Signal, Statuses, Target, ThingState, Variable,
};

impl<'a> Play<'a> {
    pub(super) fn apply(&mut self, effects: &'a [Effect], chosen: Chosen) {
        for effect in effects {
            self.effect(effect, chosen);
        }
    }

    fn effect(&mut self, effect: &'a Effect, chosen: Chosen) {
        match *effect {
            Effect::SetExit(way, room) => self.room_mut().exits[way as usize] = room,
            Effect::Appear(object) => self.appear(object),
            Effect::Vanish(target) => {
                self.change(target, chosen, |thing| thing.place = Place::Nowhere);
            }
            Effect::Replace(target, object) => self.change(target, chosen, |thing| {
                (thing.object, thing.statuses) = (object, Statuses::default());
            }),
            Effect::SetStatus(target, status) => {
                self.change(target, chosen, |thing| {
                    thing.statuses = thing.statuses.with(status)
                });
            }
            Effect::Move(room) => self.move_to(room),
            Effect::Assign(variable, ref expression) => {
                let value = self.value(expression, chosen);
                match variable {
                    Variable::Room => self.room_mut().variable = value as u8,
                    Variable::Global => self.state.global = value as u8,
                    Variable::Named(index) => self.state.variables[index] = value,
                }
            }
            Effect::SetView(view) => self.room_mut().view = Some(view),
            Effect::PlayTune(tune) => self.state.tune = tune,
            Effect::ShowSprite(sprite) => _ = self.state.sprites.insert(sprite),
            Effect::Print(text) => {
                self.printed.push(text);
                self.gather(text);
            }
            Effect::PlaySound(_) => {}
            Effect::If(ref condition, ref then, ref otherwise) => {
                let holds = self.value(condition, chosen) != 0;
                self.apply(if holds { then } else { otherwise }, chosen);
            }
            Effect::Call(routine) => self.nest(|play| play.raise(Signal::Routine(routine))),
            Effect::Perform(command) => self.nest(|play| _ = play.command(command)),
            Effect::MoveBack => {
                let previous = self.scenario().previous.map(|it| self.state.variables[it]);
                if let Some(room @ 1..) = previous {
                    self.move_to((room - 1) as RoomId);
                }
            }
            Effect::End(outcome) => {
                self.state.outcome.get_or_insert(outcome);
                self.leaving = Some(Leaving::TheGame);
            }
            Effect::Give(object) => {
                if let Some(index) = self.thing_from(None, object)
                    && !self.holds(Place::Carried, object)
                {
                    self.state.things[index].place = Place::Carried;
                }
            }
            Effect::PutBack => {
                if let (Some(index), Some(origin)) = (chosen.first, chosen.origin) {
                    self.state.things[index].place = origin;
                }
            }
            Effect::StartTimer(timer, ref seconds) => {
                let variable = self.scenario().timers[usize::from(timer)];
                self.state.variables[variable] = self.value(seconds, chosen);
            }
            Effect::SetText(variable, text) => {
                self.state.text_variables[variable] = self.kept(text);
            }
        }
    }

    fn move_to(&mut self, room: RoomId) {
        match self.leaving {
            Some(Leaving::TheGame) => {}
            _ if self.moves_left > 0 => self.leaving = Some(Leaving::For(room)),
            _ => self.was_endless |= self.state.outcome.is_none(),
        }
    }

    fn appear(&mut self, object: ObjectId) {
        let own = self.thing_from(Some(self.state.room), object);
        if let Some(index) = own.or_else(|| self.thing_from(None, object))
            && self.state.things[index].place == Place::Nowhere
        {
            self.state.things[index] = ThingState {
                object,
                place: self.here(),
                statuses: self.game.things[index].statuses,
            };
        }
    }

    fn thing_from(&self, home: Option<RoomId>, object: ObjectId) -> Option<usize> {
        (self.game.things.iter()).position(|thing| (thing.home, thing.object) == (home, object))
    }

    fn change(&mut self, target: Target, chosen: Chosen, change: impl FnOnce(&mut ThingState)) {
        if let Some(index) = self.meant(target, chosen) {
            change(&mut self.state.things[index]);
        }
    }

    fn room_mut(&mut self) -> &mut RoomState {
        let room = self.state.rooms.get_mut(&self.state.room);
        room.expect("the player is in one of the game's rooms")
    }
}
