//! Lowers a room: its description, and what happens on entering it.

use super::attempts::Lowered;
use super::{Lowering, compiler_rule};
use crate::diagnostic::{Diagnostic, tr};
use crate::game::{self, Effect, Entity, MAX_BUTTONS, Name, Rule, Signal, Trigger};
use crate::script::yaml::syntax::{Declaration, Room};

impl Lowering<'_> {
    pub fn declare_rooms(&mut self) {
        for (id, room) in self.rooms() {
            let name = Name::written(room.id.text(), room.id.span());
            self.game.names.define(Entity::Room(id), name);
            let empty = game::Room {
                exits: Default::default(),
                exit_spans: Default::default(),
                view: None,
                variable: 0,
                rules: Vec::new(),
                outcome: None,
                position: None,
                span: room.span.clone(),
            };
            self.game.rooms.insert(id, empty);
        }
    }

    pub fn room(&mut self, room: &Room, global_actions: &[Lowered]) {
        // The description may be printed many times, so the sounds and pictures in it are played on
        // entry instead.
        let text = self.prose(&room.text);
        let is_print = |effect: &Effect| matches!(effect, Effect::Print(_));
        let description = keep(&text, &is_print);
        if !description.is_empty() {
            let trigger = Trigger::Signal(Signal::Describe);
            self.add(Rule::new(trigger, None, description, &room.span));
        }

        let mut arrival = self.cancel_local_timers();
        arrival.extend(self.room_cues(room, keep(&text, &|effect| !is_print(effect))));
        for init in &room.init {
            let Declaration { name, value, .. } = &init.variable;
            match value {
                Some(value) if init.is_text => arrival.push(self.set_text(name, value)),
                Some(value) => arrival.extend(self.adjustment(name, value)),
                None => {}
            }
        }
        arrival.extend(self.objects_on_entry(room));
        arrival.extend(self.run_events(room));
        if !arrival.is_empty() {
            self.add(compiler_rule(Trigger::Entry, None, arrival, &room.span));
        }

        self.room_events(room);
        self.choices(room);
        self.room_actions(room, global_actions);
        self.room_objects(room);
        self.choice_shortcuts(room);
        self.answering(room);
    }

    pub fn count_buttons(&mut self) {
        for (&id, room) in &self.game.rooms {
            let count = self.game.button_count(id);
            if count > MAX_BUTTONS {
                let message = tr!(
                    "this room has {count} buttons, and a menu has at most {MAX_BUTTONS}",
                    "cette salle a {count} boutons, et un menu en a au plus {MAX_BUTTONS}"
                );
                self.report
                    .push(Diagnostic::error("too-many", message).at(&room.span));
            }
        }
    }
}

/// Filters a list of effects, keeping the `If` effects around those that remain.
pub fn keep(effects: &[Effect], is_wanted: &dyn Fn(&Effect) -> bool) -> Vec<Effect> {
    let kept = effects.iter().filter_map(|effect| match effect {
        Effect::If(condition, then, otherwise) => {
            let (then, otherwise) = (keep(then, is_wanted), keep(otherwise, is_wanted));
            let is_empty = then.is_empty() && otherwise.is_empty();
            (!is_empty).then(|| Effect::If(condition.clone(), then, otherwise))
        }
        other => is_wanted(other).then(|| other.clone()),
    });
    kept.collect()
}
