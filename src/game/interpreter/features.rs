//! The commands of optional features: sentences, buttons and the seconds of timers.

use super::{Chosen, Interpreter, Reply};
use crate::game::words::Typed;
use crate::game::{ButtonId, MAX_NESTING, Rule, Sentence, Signal, TimerId, Trigger, Verb};

/// A button that the player sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OfferedButton {
    pub button: ButtonId,
    pub is_greyed: bool,
}

impl<'a> Interpreter<'a> {
    /// The buttons that the player sees, in the order of the menu.
    pub fn buttons(&mut self) -> Vec<OfferedButton> {
        let is_playing = self.state.outcome.is_none();
        let rules = self.rules().filter(|_| is_playing);
        rules.filter_map(|rule| self.offer(rule)).collect()
    }

    /// A button's label as the menu shows it, on one line.
    pub fn label(&self, button: ButtonId) -> String {
        (self.text(self.game.buttons[button].label)).replace(['\n', '\u{a0}'], " ")
    }

    /// Each timer that is running, with the seconds that it has left.
    pub fn timers(&self) -> impl Iterator<Item = (TimerId, i16)> {
        let seconds = self
            .game
            .timers
            .iter()
            .map(|&variable| self.state.variables[variable]);
        TimerId::enumerate(seconds).filter(|&(_, left)| left > 0 && self.state.outcome.is_none())
    }

    fn offer(&mut self, rule: &Rule) -> Option<OfferedButton> {
        let Trigger::Button(id) = rule.trigger else {
            return None;
        };
        let button = &self.game.buttons[id];
        let mut holds = |condition| self.value(condition, Chosen::default()) != 0;
        let is_visible = button.visible.as_ref().is_none_or(&mut holds);
        is_visible.then(|| OfferedButton {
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
        let (game, language) = (self.game, self.game.language);
        let typed = Typed::new(words, language);
        let matches = |sentence: &Sentence| sentence.matches(verb, &typed, language);
        self.typed = typed.clone();
        self.fire_first(self.rules().filter(
            |rule| matches!(rule.trigger, Trigger::Sentence(id) if matches(&game.sentences[id])),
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

    pub(super) fn tick(&mut self, timer: TimerId) -> Reply {
        let variable = self.game.timers[timer];
        if self.state.variables[variable] <= 0 {
            return Reply::Refused;
        }
        self.state.variables[variable] -= 1;
        self.raise(Signal::Tick(timer));
        Reply::Done
    }

    /// Runs other rules from within a rule, unless the player is leaving or the chain must stop.
    pub(in crate::game) fn nest(&mut self, run: impl FnOnce(&mut Self)) {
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
