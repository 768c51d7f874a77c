//! Lowers events, which run automatically, from a button, or when an effect triggers them.

use super::{Context, Lowering, all, assign, compiler_rule, get, not, set, when};
use crate::diagnostic::{Diagnostic, Span, tr};
use crate::game::{Effect, Entity, Expr, Name, Operator, Origin, RoutineId, Rule, Signal, Trigger};
use crate::script::yaml::scalar::Scalar;
use crate::script::yaml::syntax::{Event, GlobalEvent, Room, Step};
use crate::script::yaml::tree::given_twice;
use std::collections::{BTreeMap, BTreeSet};

/// An event, before it is given a trigger.
struct Lowered {
    condition: Option<Expr>,
    effects: Vec<Effect>,
    visible: Option<Expr>,
    greyed: Option<Expr>,
}

impl Lowering<'_> {
    /// Makes an on/off variable for each global event that an effect switches, and a routine for
    /// each that an effect triggers.
    pub fn declare_global_events(&mut self) {
        let (mut switched, mut triggered) = (BTreeSet::new(), BTreeSet::new());
        for step in self.document.steps() {
            match step {
                Step::SwitchEvent(id, _) => _ = switched.insert(id.key()),
                Step::Trigger(id) => _ = triggered.insert(id.key()),
                _ => {}
            }
        }
        let mut ids = BTreeMap::new();
        for global in &self.document.global_events {
            let Some(id) = &global.id else { continue };
            let key = id.key();
            if let Some(first) = ids.insert(key.clone(), id) {
                self.report.push(given_twice(id, first));
            }
            if switched.contains(&key) {
                let state = self.hidden(&format!("event {key}"));
                self.game.variables[state] = global.is_on.into();
                self.names.switches.insert(key.clone(), state);
            }
            if triggered.contains(&key) {
                let routine = self.routine(&key, id.text(), id.whole_span());
                self.names.triggered.insert(key, routine);
                let name = Name::written(id.text(), id.span());
                self.game.names.define(Entity::Routine(routine), name);
            }
        }
    }

    pub fn global_events(&mut self) {
        for global in &self.document.global_events {
            self.global_event(global);
        }
    }

    fn global_event(&mut self, global: &GlobalEvent) {
        let (event, key) = (&global.event, global.id.as_ref().map(Scalar::key));
        let key = key.unwrap_or_else(|| identity(event));
        let state = self.names.switches.get(&key).copied();
        let routine = self.names.triggered.get(&key).copied();
        let mut lowered = self.event(event, key);
        let (span, mut origin) = (&event.span, Origin::Author);
        if let Some(routine) = routine {
            let effects = std::mem::replace(&mut lowered.effects, vec![Effect::Call(routine)]);
            let trigger = Trigger::Signal(Signal::Routine(routine));
            self.add(Rule::new(trigger, lowered.condition.clone(), effects, span));
            // The routine stands for the event, so the rule that calls it is the compiler's.
            origin = Origin::Compiler;
        }
        if global.is_on || state.is_some() {
            self.add_event(event, lowered, state.map(get), origin);
        } else if routine.is_none() {
            let message = tr!(
                "this global event never happens: it is off, and nothing switches or triggers it",
                "cet événement global n'a jamais lieu : il est éteint, et rien ne l'active ni ne le déclenche"
            );
            let hint = tr!("give it `state: ON`", "donnez-lui `etat: ON`");
            self.report.push(
                Diagnostic::warning("never-fires", message)
                    .at(span)
                    .hint(hint),
            );
        }
    }

    pub fn room_events(&mut self, room: &Room) {
        for event in &room.events {
            let owner = format!("{} {}", self.context.owner, identity(event));
            let lowered = self.event(event, owner);
            self.add_event(event, lowered, None, Origin::Author);
        }
    }

    fn add_event(&mut self, event: &Event, lowered: Lowered, is_on: Option<Expr>, origin: Origin) {
        let span = &event.span;
        let (trigger, condition) = match &event.menu.label {
            Some(label) => {
                let label = self.label(label, None);
                let button = self.button(label, all([is_on, lowered.visible]), lowered.greyed);
                (button, lowered.condition)
            }
            None => {
                let routine = self.automatic(self.context.room.is_none(), span);
                let trigger = Trigger::Signal(Signal::Routine(routine));
                (trigger, all([is_on, lowered.condition]))
            }
        };
        self.add(match origin {
            Origin::Compiler => compiler_rule(trigger, condition, lowered.effects, span),
            _ => Rule::new(trigger, condition, lowered.effects, span),
        });
    }

    fn event(&mut self, event: &Event, owner: String) -> Lowered {
        let context = Context {
            room: self.context.room,
            owner,
            ..Context::default()
        };
        self.within(context, |this| {
            let mut effects = Vec::from_iter(event.max.as_ref().map(|max| this.count_use(max)));
            let has_uses = this.context.is_exhausted.clone().map(not);
            let mut condition = all([has_uses.clone(), this.condition(&event.guard)]);
            let is_automatic = event.menu.label.is_none();
            match &event.timer {
                Some(timer) => {
                    // Events run again each time that an object is taken, and that must not restart
                    // the timer.
                    let is_stopped = this.is_stopped(&timer.name).filter(|_| is_automatic);
                    condition = all([condition, is_stopped]);
                    effects.extend(this.local_timer(event, timer));
                    effects.extend(this.deed_before_exit(&event.deed));
                }
                None => match (this.would_change(&event.deed), this.deed(&event.deed)) {
                    (Some(changes), deed) => effects.push(when(changes, deed)),
                    (None, deed) => effects.extend(deed),
                },
            }
            Lowered {
                condition,
                effects,
                visible: all([has_uses, this.condition(&event.menu.visible)]),
                greyed: this.condition(&event.menu.greyed),
            }
        })
    }

    fn count_use(&mut self, max: &Scalar) -> Effect {
        let (uses, max) = (self.hidden_of_owner("uses"), self.reported_operand(max));
        self.context.is_exhausted = Some(Expr::binary(Operator::GreaterOrEqual, get(uses), max));
        assign(
            uses,
            Expr::binary(Operator::Add, get(uses), Expr::Number(1)),
        )
    }

    /// The routine that runs automatic events. The engine tries a room's rules before global ones,
    /// so global events only need a routine of their own if they must come first.
    fn automatic(&mut self, is_global: bool, span: &Span) -> RoutineId {
        match is_global && self.document.global_events_come_first {
            true => self.routine(
                "global",
                self.in_language(["global events", "événements globaux"]),
                span,
            ),
            false => self.routine("local", self.in_language(["events", "événements"]), span),
        }
    }

    /// The effects that run the automatic events of the room being lowered.
    pub fn run_events(&mut self, room: &Room) -> Vec<Effect> {
        self.run_events_of(std::slice::from_ref(room))
    }

    /// The effects that run the automatic events, for a player who may be in any of these rooms.
    pub fn run_events_of(&mut self, rooms: &[Room]) -> Vec<Effect> {
        let span = &rooms[0].span;
        let is_automatic = |event: &Event| event.menu.label.is_none();
        let mut globals = self.document.global_events.iter();
        let mut calls = Vec::new();
        if globals.any(|global| is_automatic(&global.event)) {
            calls.push(Effect::Call(self.automatic(true, span)));
        }
        if rooms.iter().flat_map(|room| &room.events).any(is_automatic) {
            calls.push(Effect::Call(self.automatic(false, span)));
        }
        calls.dedup();
        if calls.is_empty() || !self.verbs.has_commands {
            return calls;
        }
        // An event that takes an object with a `command` effect must not start the events over.
        let is_running = self.hidden("events running");
        let calls = [vec![set(is_running, 1)], calls, vec![set(is_running, 0)]].concat();
        vec![when(not(get(is_running)), calls)]
    }
}

/// A name for an event that stays the same when the scenario is edited: its label, or else its
/// timer, condition or text.
fn identity(event: &Event) -> String {
    let timer = event.timer.as_ref().map(|timer| &timer.name);
    let text = event.deed.text.first().map(|(_, text)| text);
    let name = (event.menu.label.as_ref().or(timer)).or(event.guard.first().or(text));
    name.map(ToString::to_string).unwrap_or_default()
}
