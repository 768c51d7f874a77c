//! The trace of the rules: a line for each rule that fires, and for why a command fired none.

use super::hooks::Hook;
use super::live::verb_name;
use crate::compile::{self, protocol};
use crate::game::{Game, Rule, Signal, Trigger, VerbPhrase};
use crate::session::Session;

/// The most rules that the trace lists as near misses for a command.
const MOST_NEAR_MISSES: usize = 4;

/// Lines of the trace, and the hook that withdraws the last of them if it is the next to be reached.
type Traced = (Vec<String>, Option<Hook>);

impl Session {
    /// Traces the engine's command, before any rule is tried.
    pub(super) fn trace_command(&self) -> Option<Traced> {
        let game = &self.compiled()?.game;
        let command = compile::order_of(self.bytes_at(protocol::COMMAND)?)?;
        let (room, spelt) = (self.state().room, spell(game, command));
        let rules =
            || (game.rooms.get(&room).into_iter().flat_map(|it| &it.rules)).chain(&game.everywhere);
        let is_for_it = |rule: &&Rule| rule.trigger == Trigger::Command(command);
        if let Some(rule) = rules().find(is_for_it) {
            let note = note(
                rule,
                game,
                "has an object that is not where the verb wants it",
            );
            return Some((vec![note], Some(Hook::RuleTried)));
        }
        let is_near = |rule: &&Rule| {
            matches!(rule.trigger, Trigger::Command(other) if other.verb == command.verb
                && (other.first == command.first || other.second.is_some() && other.second == command.first))
        };
        let near = (rules().filter(is_near)).map(|rule| note(rule, game, "names other objects"));
        let elsewhere = game.rooms.iter().filter_map(|(id, room)| {
            let rule = room.rules.iter().find(is_for_it)?;
            Some(note(rule, game, &format!("is in room {id}")))
        });
        let none = format!("no rule of room {room} or #PARTOUT is for {spelt}");
        let misses = near.chain(elsewhere).take(MOST_NEAR_MISSES);
        Some(([none].into_iter().chain(misses).collect(), None))
    }

    /// Traces the rule that the engine is trying or firing.
    pub(super) fn trace_rule(&self, hook: Hook) -> Option<Traced> {
        let (game, machine) = (&self.compiled()?.game, &self.machine);
        let rule =
            (self.hook_state.finder?).rule(game, machine.memory(), machine.registers().iy)?;
        if rule.written().is_none() || rule.trigger == Trigger::Signal(Signal::Status) {
            return None;
        }
        if hook == Hook::RuleFires {
            return Some((vec![note(rule, game, "fires")], None));
        }
        let why_not = match (rule.trigger, rule.once) {
            (Trigger::Command(_), Some(index)) if self.state().spent[index] => {
                "is UNIQUE, and has fired before"
            }
            (Trigger::Command(_) | Trigger::Sentence(_) | Trigger::Button(_), _) => {
                "has a condition that is false"
            }
            // Most automatic rules fail on most turns.
            _ => return None,
        };
        Some((vec![note(rule, game, why_not)], Some(Hook::RuleFires)))
    }
}

fn note(rule: &Rule, game: &Game, verdict: &str) -> String {
    let what = match rule.trigger {
        Trigger::Command(command) => spell(game, command),
        _ => (rule.keyword.clone()).unwrap_or_else(|| {
            format!("`{}`", rule.span.text().lines().next().unwrap_or_default())
        }),
    };
    let (path, line) = (rule.span.path().display(), rule.span.line());
    format!("{path}:{line}: {what} {verdict}")
}

fn spell(game: &Game, command: VerbPhrase) -> String {
    let objects = [command.first, command.second].into_iter().flatten();
    let names =
        objects.filter_map(|id| Some(format!(" {}({id})", game.objects.get(&id)?.name.text)));
    verb_name(game, command.verb) + &String::from_iter(names)
}
