//! Lowers timers. Each is a variable that holds its remaining seconds, and runs while that is above
//! 0.

use super::values::Amount;
use super::{Context, Lowering, all, assign, compare, compiler_rule, get, set, when};
use crate::diagnostic::{Diagnostic, Span, tr};
use crate::game::{
    Effect, Expr, MAX_TIMERS, OnceId, Operator, Origin, Rule, Signal, TimerId, Trigger, Variable,
    VariableId,
};
use crate::script::yaml::scalar::Scalar;
use crate::script::yaml::syntax::{Event, GlobalTimer, Switch, Timer};
use crate::script::yaml::tree::given_twice;

impl<'a> Lowering<'a> {
    pub fn declare_timers(&mut self) {
        let globals = || (self.document.global_timers.iter()).map(|global| &global.timer);
        let (globals, others): (Vec<_>, Vec<_>) =
            (globals().collect(), self.local_timers().collect());
        for timer in globals.iter().chain(&others) {
            let (name, key) = (&timer.name, timer.name.key());
            if self.names.timers.contains_key(&key) {
                if let Some(first) = globals.iter().find(|global| global.name.key() == key) {
                    self.report.push(given_twice(name, &first.name));
                }
                continue;
            }
            let count = self.game.timers.len();
            if !self.fits(count, MAX_TIMERS, || "timers".into(), name.whole_span()) {
                return;
            }
            let variable = self.number_named(key.clone(), name, Origin::Author);
            self.game.variables[variable] = 0;
            self.game.timers.push(variable);
            self.names.timers.insert(key, TimerId(count as u8));
        }
    }

    fn local_timers(&self) -> impl Iterator<Item = &'a Timer> + use<'a> {
        self.document.events().flat_map(|event| &event.timer)
    }

    /// The id and the variable of the timer with this name.
    fn timer(&self, name: &Scalar) -> Option<(TimerId, VariableId)> {
        let timer = *self.names.timers.get(&name.key())?;
        Some((timer, self.game.timers[timer]))
    }

    pub fn is_stopped(&self, name: &Scalar) -> Option<Expr> {
        Some(is_out(self.timer(name)?.1))
    }

    pub fn global_timers(&mut self) {
        for global in &self.document.global_timers {
            let context = Context {
                owner: global.timer.name.key(),
                ..Context::default()
            };
            self.within(context, |this| this.global_timer(global));
        }
    }

    fn global_timer(&mut self, global: &GlobalTimer) {
        let Some((_, seconds)) = self.timer(&global.timer.name) else {
            return;
        };
        // This is lowered even if nothing starts the timer, so that its duration is checked.
        let start = self.start(&global.timer);
        if global.is_on {
            let variables = &mut self.game.variables;
            match start[..] {
                [Effect::StartTimer(_, Expr::Number(number))] => variables[seconds] = number,
                [
                    Effect::StartTimer(_, Expr::Variable(Variable::Named(other))),
                    _,
                ] => {
                    variables[seconds] = variables[other].max(1);
                }
                _ => {
                    let mut first = compiler_rule(Trigger::Entry, None, start, &global.span);
                    first.once = Some(OnceId(self.game.once_count));
                    self.game.once_count += 1;
                    self.add(first);
                }
            }
        }
        let expiry = self.deed(&global.expiry);
        self.each_second(&global.timer, None, expiry, &global.span);
    }

    /// Adds the rules of an event's timer, and gives the effects that start it.
    pub fn local_timer(&mut self, event: &Event, timer: &Timer) -> Vec<Effect> {
        let mut effects = self.start(timer);
        // Events that share a timer each have their own ticks and expiry.
        let key = timer.name.key();
        let is_namesake = |other: &&Timer| other.name.key() == key;
        let rivals: Vec<_> = match self.current_room() {
            Some(room) => {
                let globals = self.document.global_events.iter().map(|it| &it.event);
                let events = globals.chain(&room.events);
                events
                    .flat_map(|it| &it.timer)
                    .filter(is_namesake)
                    .collect()
            }
            None => self.local_timers().filter(is_namesake).collect(),
        };
        let rank = rivals.iter().position(|&it| std::ptr::eq(it, timer));
        let is_own = rank.filter(|_| rivals.len() > 1).map(|rank| {
            // Global and room events are numbered in different lists, so the sign keeps their marks
            // apart.
            let sign = if self.context.room.is_some() { 1 } else { -1 };
            let (starter, mark) = (
                self.hidden(&format!("starter {key}")),
                sign * (rank as i16 + 1),
            );
            effects.push(set(starter, mark));
            compare(starter, Operator::Equal, mark)
        });
        let exit = Vec::from_iter(event.deed.exit.iter().flat_map(|it| self.exit(it)));
        self.each_second(timer, is_own, exit, &timer.duration.span());
        effects
    }

    fn start(&mut self, timer: &Timer) -> Vec<Effect> {
        let Some((number, seconds)) = self.timer(&timer.name) else {
            return Vec::new();
        };
        let start = |duration| Effect::StartTimer(number, duration);
        let mut effects = self.with_amount(&Amount::of(&timer.duration), &start);
        match effects[..] {
            [Effect::StartTimer(_, Expr::Number(1..))] => {}
            [Effect::StartTimer(_, Expr::Number(_))] => {
                let message = tr!(
                    "a timer lasts at least 1 second",
                    "un timer dure au moins 1 seconde"
                );
                self.report
                    .push(Diagnostic::error("out-of-range", message).at(&timer.duration.span()));
            }
            _ => effects.push(at_least_one(seconds)),
        }
        effects
    }

    fn each_second(
        &mut self,
        timer: &Timer,
        is_own: Option<Expr>,
        expiry: Vec<Effect>,
        span: &Span,
    ) {
        let Some((number, seconds)) = self.timer(&timer.name) else {
            return;
        };
        let trigger = Trigger::Signal(Signal::Tick(number));
        // A tick may stop the timer, which must not count as its expiry.
        let was_due = (!timer.ticks.is_empty() && !expiry.is_empty()).then(|| self.hidden("due"));
        if let Some(was_due) = was_due {
            let note = vec![assign(was_due, is_out(seconds))];
            self.add(compiler_rule(trigger, is_own.clone(), note, span));
        }
        for tick in &timer.ticks {
            let condition = all([is_own.clone(), self.condition(&tick.guard)]);
            let effects = self.deed(&tick.deed);
            self.add(Rule::new(trigger, condition, effects, &tick.span));
        }
        if !expiry.is_empty() {
            let condition = all([is_own, was_due.map(get), Some(is_out(seconds))]);
            let effects = was_due.map(|it| set(it, 0)).into_iter().chain(expiry);
            self.add(Rule::new(trigger, condition, effects.collect(), span));
        }
    }

    pub fn cancel_local_timers(&self) -> Vec<Effect> {
        let globals = self.document.global_timers.len();
        let locals = self.game.timers.iter().skip(globals);
        locals.map(|&seconds| set(seconds, 0)).collect()
    }

    pub fn switch_timer(&mut self, id: &Scalar, switch: Switch) -> Vec<Effect> {
        let globals = || self.document.global_timers.iter().map(|it| &it.timer);
        let global = globals().find(|timer| timer.name.key() == id.key());
        match (self.timer(id), global, switch) {
            (Some((_, seconds)), _, Switch::Off) => vec![set(seconds, 0)],
            (Some((_, seconds)), Some(timer), _) => {
                let stop = (switch == Switch::Toggle).then(|| set(seconds, 0));
                vec![Effect::If(
                    is_out(seconds),
                    self.start(timer),
                    Vec::from_iter(stop),
                )]
            }
            _ => {
                let message = tr!(
                    "there is no global timer `{id}`",
                    "le timer global `{id}` n'existe pas"
                );
                let fault = Diagnostic::error("unknown-timer", message).at(&id.span());
                let fault = fault.suggest(id.text(), globals().map(|timer| timer.name.text()));
                self.report.fail(fault).unwrap_or_default()
            }
        }
    }
}

/// Guards arithmetic on a timer, so that it neither starts a stopped timer nor makes a running one
/// miss its expiry.
pub fn while_running(seconds: VariableId, mut effects: Vec<Effect>) -> Effect {
    effects.push(at_least_one(seconds));
    when(compare(seconds, Operator::Greater, 0), effects)
}

fn at_least_one(seconds: VariableId) -> Effect {
    when(is_out(seconds), vec![set(seconds, 1)])
}

fn is_out(seconds: VariableId) -> Expr {
    compare(seconds, Operator::LessOrEqual, 0)
}
