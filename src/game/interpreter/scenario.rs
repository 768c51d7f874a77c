//! A scenario's own commands: sentences, buttons and the seconds of its timers.

use super::{Chosen, Play, Reply};
use crate::game::wording::Typed;
use crate::game::{ButtonId, MAX_NESTING, Rule, Scenario, Sentence, Signal, Trigger, Verb};

/// A button that the player sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offer {
    pub button: ButtonId,
    pub is_greyed: bool,
}

impl<'a> Play<'a> {
    /// In the order of the menu.
    pub fn buttons(&mut self) -> Vec<Offer> {
        let is_playing = self.state.outcome.is_none();
        let rules = self.rules().filter(|_| is_playing);
        rules.filter_map(|rule| self.offer(rule)).collect()
    }

    /// As the menu has it, on one line.
    pub fn label(&self, button: ButtonId) -> String {
        (self.text(self.scenario().button(button).label)).replace(['\n', '\u{a0}'], " ")
    }

    /// Each timer that is running, with the seconds that it has left.
    pub fn timers(&self) -> impl Iterator<Item = (u8, i16)> {
        let variables = self.game.scenario.iter().flat_map(|it| &it.timers);
        let seconds = variables.map(|&variable| self.state.variables[variable]);
        ((0..).zip(seconds)).filter(|&(_, left)| left > 0 && self.state.outcome.is_none())
    }

    pub(super) fn scenario(&self) -> &'a Scenario {
        (self.game.scenario.as_ref()).expect("only a scenario has such a command or effect")
    }

    fn offer(&mut self, rule: &Rule) -> Option<Offer> {
        let Trigger::Button(id) = rule.trigger else {
            return None;
        };
        let button = self.scenario().button(id);
        let mut holds = |condition| self.value(condition, Chosen::default()) != 0;
        let is_visible = button.visible.as_ref().is_none_or(&mut holds);
        is_visible.then(|| Offer {
            button: id,
            is_greyed: button.greyed.as_ref().is_some_and(holds),
        })
    }

    pub(super) fn press(&mut self, id: ButtonId) -> Reply {
        let rule = self.rules().find(|it| it.trigger == Trigger::Button(id));
        let rule = rule.filter(|rule| self.offer(rule).is_some_and(|it| !it.is_greyed));
        self.fire_first(rule)
    }

    pub(super) fn sentence(&mut self, verb: Option<Verb>, words: &str) -> Reply {
        let (scenario, language) = (self.scenario(), self.game.language);
        let typed = Typed::new(words, language);
        let matches = |sentence: &Sentence| sentence.matches(verb, &typed, language);
        self.typed = typed.clone();
        self.fire_first(self.rules().filter(
            |rule| matches!(rule.trigger, Trigger::Sentence(id) if matches(scenario.sentence(id))),
        ))
    }

    fn fire_first(&mut self, rules: impl IntoIterator<Item = &'a Rule>) -> Reply {
        let mut rules = rules.into_iter();
        let Some(rule) = rules.find(|rule| self.may_fire(rule, Chosen::default())) else {
            return Reply::Refused;
        };
        self.fire(rule, Chosen::default());
        Reply::Done
    }

    pub(super) fn tick(&mut self, timer: u8) -> Reply {
        let variable = self.scenario().timers[usize::from(timer)];
        if self.state.variables[variable] <= 0 {
            return Reply::Refused;
        }
        self.state.variables[variable] -= 1;
        self.raise(Signal::Tick(timer));
        Reply::Done
    }

    /// Runs other rules from within a rule, unless the player is leaving or the chain must stop.
    pub(super) fn nest(&mut self, run: impl FnOnce(&mut Self)) {
        if self.leaving.is_some() || self.calls_left == 0 {
            return;
        }
        self.calls_left -= 1;
        if self.calls_left == 0 || self.nesting == MAX_NESTING {
            (self.calls_left, self.was_endless) = (0, true);
            return;
        }
        self.nesting += 1;
        run(self);
        self.nesting -= 1;
    }
}
