//! The trace of the rules: a line for each rule that fires, and for why a command fired none.

use super::hooks::Hook;
use super::live::verb_name;
use crate::compile::{self, protocol};
use crate::game::{
    Action, Entity, Expr, Game, ObjectId, Operator, Quality, Rule, Signal, Trigger, VerbPhrase,
};
use crate::session::Session;

/// The most rules that the trace lists as near misses for a command.
const MOST_NEAR_MISSES: usize = 4;

/// Lines of the trace, and the hook that withdraws the last of them if it is the next to be reached.
type Traced = (Vec<String>, Option<Hook>);

impl Session {
    /// Traces the engine's command, before any rule is tried.
    pub(super) fn trace_command(&self) -> Option<Traced> {
        let game = &self.compiled()?.game;
        let typed = compile::command_of(self.bytes_at(protocol::COMMAND)?)?;
        let room = self.state().room;
        let rules = || {
            let own = game.rooms.get(&room).into_iter().flat_map(|it| &it.rules);
            own.chain(&game.everywhere)
                .filter(|it| it.written().is_some() || game.world.is_none())
        };
        let command = typed.phrase()?;
        let is_for_it = |rule: &&Rule| match rule.trigger {
            Trigger::Command(it) => {
                let verb = (game.world.as_ref())
                    .and(command.verb.older())
                    .unwrap_or(command.verb);
                it == command || it == VerbPhrase { verb, ..command }
            }
            trigger => trigger.pattern().is_some_and(|it| it.matches(typed)),
        };
        if let Some(rule) = rules().find(is_for_it) {
            let note = note(
                rule,
                game,
                "has an object that is not where the verb wants it",
            );
            // In a world, the library's rules come first, and may refuse the action.
            return game
                .world
                .is_none()
                .then(|| (vec![note], Some(Hook::RuleTried)));
        }
        let is_near = |rule: &&Rule| {
            let ([first, second], action) =
                (rule.trigger.objects(), Some(Action::Verb(command.verb)));
            let has_verb = matches!(rule.trigger, Trigger::Command(it) if it.verb == command.verb)
                || rule.trigger.pattern().map(|it| it.action) == action;
            has_verb && (first == command.first || second.is_some() && second == command.first)
        };
        let near = (rules().filter(is_near)).map(|rule| note(rule, game, "names other objects"));
        let elsewhere = game
            .rooms
            .iter()
            .filter(|it| *it.0 != room)
            .filter_map(|(&id, other)| {
                let rule = (other.rules.iter().filter(is_for_it))
                    .find(|it| it.trigger.objects()[0] == command.first)?;
                Some(note(
                    rule,
                    game,
                    &format!("is in room {}", game.room_name(id)),
                ))
            });
        let (room, spelt) = (game.room_name(room), spell(game, command));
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
        if let Some(owner) = owner(rule).filter(|&it| !self.state().is_at_hand(game, it)) {
            let name = game
                .names
                .word(Entity::Object(owner))
                .unwrap_or("its object");
            let why_not = format!("needs {name} at hand");
            return Some((vec![note(rule, game, &why_not)], Some(Hook::RuleFires)));
        }
        let why_not = match (rule.trigger, rule.once) {
            (Trigger::Command(_) | Trigger::On(..), Some(index)) if self.state().spent[index] => {
                "is UNIQUE, and has fired before"
            }
            (
                Trigger::Command(_) | Trigger::On(..) | Trigger::Sentence(_) | Trigger::Button(_),
                _,
            ) => "has a condition that is false",
            // Most automatic rules fail on most turns.
            _ => return None,
        };
        Some((vec![note(rule, game, why_not)], Some(Hook::RuleFires)))
    }
}

/// The object that a rule for an action needs at hand, as its last condition. A rule gets that
/// condition from the object under which it is written.
fn owner(rule: &Rule) -> Option<ObjectId> {
    rule.trigger.pattern()?;
    let last = match rule.condition.as_ref()? {
        Expr::Binary(Operator::And, _, last) => last,
        only => only,
    };
    match *last {
        Expr::Is(target, Quality::AtHand) => target.object(),
        _ => None,
    }
}

fn note(rule: &Rule, game: &Game, verdict: &str) -> String {
    let what = match rule.trigger {
        Trigger::Command(command) => spell(game, command),
        Trigger::On(..) => Vec::from_iter(rule.span.text().split_whitespace()).join(" "),
        _ => (rule.keyword.clone()).unwrap_or_else(|| {
            format!("`{}`", rule.span.text().lines().next().unwrap_or_default())
        }),
    };
    let (path, line) = (rule.span.path().display(), rule.span.line());
    format!("{path}:{line}: {what} {verdict}")
}

fn spell(game: &Game, command: VerbPhrase) -> String {
    let objects = [command.first, command.second].into_iter().flatten();
    let names = objects.filter_map(|id| match game.names.word(Entity::Object(id)) {
        Some(word) => Some(format!(" {word}")),
        None => Some(format!(" {}({id})", game.objects.get(&id)?.name.text)),
    });
    verb_name(game, command.verb) + &String::from_iter(names)
}
