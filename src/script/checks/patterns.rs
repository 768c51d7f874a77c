//! Checks of the rules that wait for an action by a pattern.

use super::object_name;
use crate::diagnostic::{Diagnostic, tr};
use crate::game::{Action, Game, Nature, Origin, Pattern, Phase, Rule, Traits, Trigger, Verb};
use crate::script::report::Report;

/// Whether a verb can succeed by itself. Any other only gives an answer.
pub fn has_standard_action(verb: Verb) -> bool {
    use Verb::{Climb, Descend, Examine, Read};
    matches!(verb, Examine | Read | Climb | Descend) || allows(verb).is_some()
}

/// The test that a verb's first object must pass for the verb to succeed, if there is one.
fn allows(verb: Verb) -> Option<fn(&Traits) -> bool> {
    Some(match verb {
        Verb::Take | Verb::Drop | Verb::PutIn | Verb::PutOn => |it| !it.fixed,
        Verb::Open | Verb::Close => |it| it.natures.has(Nature::Openable),
        Verb::Lock | Verb::Unlock => |it| it.key.is_some(),
        Verb::Light | Verb::Extinguish => |it| it.natures.has(Nature::Lamp),
        Verb::Wear | Verb::Remove => |it| it.natures.has(Nature::Wearable),
        _ => return None,
    })
}

/// Warns of the rules that follow an action which can never succeed.
pub fn hopeless_actions(game: &Game, report: &mut Report) {
    for rule in game.all_rules().filter(|it| it.origin == Origin::Author) {
        let Trigger::On(
            Phase::After,
            Pattern {
                action: Action::Verb(verb),
                first,
                ..
            },
        ) = rule.trigger
        else {
            continue;
        };
        let traits = first.and_then(|id| Some((id, game.traits(id)?)));
        let message = match (traits, allows(verb)) {
            _ if !has_standard_action(verb) => tr!(
                "this may never fire: its verb only gives an answer, and so never succeeds",
                "ceci risque de ne jamais se déclencher : son verbe ne fait que répondre, et ne réussit donc jamais"
            ),
            (Some((id, traits)), Some(allows)) if !allows(traits) => tr!(
                "this may never fire: the nature of `{}` does not let its verb succeed",
                "ceci risque de ne jamais se déclencher : la nature de `{}` ne permet pas à son verbe de réussir",
                object_name(game, id)
            ),
            _ => continue,
        };
        let hint = tr!(
            "a rule that gives the answer itself starts with `#INSTEAD`",
            "une règle qui répond elle-même commence par `#AU_LIEU`"
        );
        report.push(
            Diagnostic::warning("never-fires", message)
                .at(&rule.span)
                .hint(hint),
        );
    }
}

/// Warns of the rules that an earlier one of their room or object always comes before. It needs the
/// lists as the author wrote them, before [`Game::finish`] merges them.
pub fn hidden_rules(game: &Game, report: &mut Report) {
    let of_objects = game.world_objects().map(|(_, traits)| &traits.rules[..]);
    for rules in game.rule_lists().map(|(_, rules)| rules).chain(of_objects) {
        let mut always_fire: Vec<(Pattern, &Rule)> = Vec::new();
        for copies in rules.chunk_by(|one, other| one.span.is_at(&other.span)) {
            let patterns = Vec::from_iter(copies.iter().filter_map(|rule| match rule.trigger {
                Trigger::On(Phase::Instead, pattern) => Some(pattern),
                _ => None,
            }));
            let hider = |&pattern: &Pattern| always_fire.iter().find(|it| covers(it.0, pattern));
            let hiders: Option<Vec<_>> = patterns.iter().map(hider).collect();
            let rule = &copies[0];
            if let Some([(_, earlier), ..]) = hiders.as_deref() {
                report.push(super::hidden(rule, earlier));
                continue;
            }
            let may_go_on = rule
                .footprints()
                .any(|it| it.continues || it.calls.is_some());
            if rule.condition.is_none() && rule.once.is_none() && !may_go_on {
                always_fire.extend(patterns.into_iter().map(|pattern| (pattern, rule)));
            }
        }
    }
}

/// Whether every command that `narrow` matches is one that `wide` does. A rule for any topic or
/// answer covers no other, since it is tried last.
fn covers(wide: Pattern, narrow: Pattern) -> bool {
    let is_wider = match (wide.action, narrow.action) {
        (Action::Any, _) | (Action::Go(None), Action::Go(_)) => true,
        (wide, narrow) => wide == narrow,
    };
    let objects = [(wide.first, narrow.first), (wide.second, narrow.second)];
    is_wider && (objects.iter()).all(|(wide, narrow)| wide.is_none() || wide == narrow)
}
