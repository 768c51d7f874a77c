//! Lowers a deed: what an event, a choice or an action does.

use super::{Context, Lowering, any, assign, compare, compiler_rule, get, not, set, when};
use crate::diagnostic::{Diagnostic, tr};
use crate::game::{Effect, Entity, Expr, Operator, Trigger};
use crate::script::yaml::scalar::Scalar;
use crate::script::yaml::syntax::{Deed, Exit, Step, Switch};

impl Lowering<'_> {
    pub fn deed(&mut self, deed: &Deed) -> Vec<Effect> {
        let mut effects = self.deed_before_exit(deed);
        if let Some(exit) = &deed.exit {
            let leaving = Vec::from_iter(self.exit(exit));
            effects.extend(match exit {
                Exit::To(room) | Exit::Chosen(room) => self.written_at(room.whole_span(), leaving),
                Exit::End(_) => leaving,
            });
        }
        effects
    }

    pub fn deed_before_exit(&mut self, deed: &Deed) -> Vec<Effect> {
        let mut effects = self.steps(&deed.steps);
        effects.extend(self.cues(&deed.cues));
        let prose = self.prose(&deed.text);
        effects.extend(match deed.text.first() {
            Some((_, text)) => self.written_at(text.whole_span(), prose),
            None => prose,
        });
        effects
    }

    /// The test that a deed would change something, or `None` unless all that it does is give and
    /// remove objects or flags.
    pub fn would_change(&mut self, deed: &Deed) -> Option<Expr> {
        let changes = deed.steps.iter().map(|step| match step {
            Step::Give(name, _) => Some(not(self.things.carried(name)?)),
            Step::Flag(name) => Some(not(get(self.things.flag(name)?))),
            Step::Remove(name) => Some(self.possession(name)),
            _ => None,
        });
        let changes: Vec<_> = changes.collect::<Option<_>>()?;
        (!changes.is_empty() && deed.exit.is_none()).then(|| any(changes))
    }

    /// Lowers the steps of a `do`. The engine only moves the player when a rule ends, so the steps
    /// after a command that moves them go into a global rule, which runs once they have arrived.
    fn steps(&mut self, steps: &[Step]) -> Vec<Effect> {
        let mut stages = steps.split_inclusive(|step| match step {
            Step::Command(line) => super::commands::may_move(line),
            _ => false,
        });
        let first = stages.next().unwrap_or_default();
        let mut effects = self.plain_steps(first);
        let stages: Vec<_> = stages.collect();
        let (Some(Step::Command(line)), [_, ..]) = (first.last(), &stages[..]) else {
            return effects;
        };
        let next_stage = self.hidden_of_owner("stage");
        effects.push(set(next_stage, 1));
        let anywhere = Context {
            room: None,
            ..self.context.clone()
        };
        let count = i16::try_from(stages.len()).unwrap_or(i16::MAX);
        for (number, stage) in (1..=count).zip(stages) {
            let mut rest = vec![set(next_stage, if number < count { number + 1 } else { 0 })];
            rest.extend(self.within(anywhere.clone(), |this| this.plain_steps(stage)));
            effects.push(when(not(Expr::IsLeaving), rest.clone()));
            let is_due = Some(compare(next_stage, Operator::Equal, number));
            let resumed = compiler_rule(Trigger::Action, is_due, rest, line.whole_span());
            self.game.everywhere.push(resumed);
        }
        effects
    }

    fn plain_steps(&mut self, steps: &[Step]) -> Vec<Effect> {
        let mut effects = Vec::new();
        for step in steps {
            if !self.report.is_full() {
                let lowered = self.step(step);
                effects.extend(self.written_at(step.subject().whole_span(), lowered));
            }
        }
        effects
    }

    pub fn raise_flag(&mut self, name: &Scalar) -> Option<Effect> {
        self.note_use(name);
        self.things.flag(name).map(|flag| set(flag, 1))
    }

    pub fn switch_event(&mut self, id: &Scalar, switch: Switch) -> Option<Effect> {
        let state = self.names.switches.get(&id.key()).copied();
        let state = state.or_else(|| self.no_such_event(id))?;
        Some(match switch {
            Switch::On => set(state, 1),
            Switch::Off => set(state, 0),
            Switch::Toggle => assign(state, not(get(state))),
        })
    }

    pub fn trigger(&mut self, id: &Scalar) -> Option<Effect> {
        let routine = self.names.triggered.get(&id.key()).copied();
        routine.inspect(|&it| self.game.names.add_use(Entity::Routine(it), &id.span()));
        routine.map(Effect::Call).or_else(|| self.no_such_event(id))
    }

    fn no_such_event<T>(&mut self, id: &Scalar) -> Option<T> {
        let message = tr!(
            "there is no global event `{id}`",
            "l'événement global `{id}` n'existe pas"
        );
        let ids = self.document.global_events.iter().flat_map(|it| &it.id);
        let fault = Diagnostic::error("unknown-event", message).at(&id.span());
        self.report
            .fail(fault.suggest(id.text(), ids.map(Scalar::text)))
    }
}
