//! Checks the calls of routines, which may not go round in a circle or nest too deep.

use super::Reader;
use crate::diagnostic::{Diagnostic, tr};
use crate::game::{Effect, Entity, MAX_NESTING, RoutineId, Rule, Signal, Trigger};
use std::collections::{BTreeMap, BTreeSet};

impl Reader<'_> {
    /// Every rule read so far, with those that objects still hold.
    pub fn rules_read(&self) -> impl Iterator<Item = &Rule> {
        let of_objects = self
            .game
            .world_objects()
            .flat_map(|(_, traits)| &traits.rules);
        self.game.all_rules().chain(of_objects)
    }

    pub fn check_calls(&mut self) {
        let routines = self
            .game
            .everywhere
            .iter()
            .filter_map(|rule| match rule.trigger {
                Trigger::Signal(Signal::Routine(id)) => Some((id, rule)),
                _ => None,
            });
        let routines = BTreeMap::from_iter(routines);
        let callees = |id: &RoutineId| {
            let rule = routines.get(id).into_iter();
            rule.flat_map(|rule| rule.footprints().filter_map(|it| it.calls))
        };
        let mut faulty = Vec::new();
        for (id, rule) in &routines {
            // These are the routines that run at each depth of calls below this one.
            let mut level = BTreeSet::from([*id]);
            let mut is_recursive = false;
            for _ in 0..MAX_NESTING {
                level = level.iter().flat_map(callees).collect();
                is_recursive |= level.contains(id);
            }
            if is_recursive || !level.is_empty() {
                faulty.push((!is_recursive, *id, rule.span.clone()));
            }
        }
        if let Some((is_just_deep, id, span)) = faulty.iter().min_by_key(|it| (it.0, it.1)) {
            let name = &self.game.routines[usize::from(id.0)];
            let message = match is_just_deep {
                false => tr!(
                    "routine `{name}` calls itself, directly or through others",
                    "la routine `{name}` s'appelle elle-même, directement ou non"
                ),
                true => tr!(
                    "calls nest more than {MAX_NESTING} deep from routine `{name}`",
                    "les appels s'imbriquent sur plus de {MAX_NESTING} niveaux depuis la routine `{name}`"
                ),
            };
            (self.report).push(Diagnostic::error("endless-calls", message).at(span));
            // What follows calls through the game must come to an end.
            let is_faulty = |rule: &Rule| faulty.iter().any(|it| it.2.is_at(&rule.span));
            self.game.everywhere.retain(|rule| !is_faulty(rule));
        }
        self.check_continuations();
        self.unused_routines();
    }

    /// Reports each `#COMMANDE` that reaches a `#CONTINUER` through its calls.
    fn check_continuations(&mut self) {
        let mut going_on = BTreeSet::new();
        let goes_on = |rule: &Rule, known: &BTreeSet<RoutineId>| {
            (rule.footprints())
                .any(|it| it.continues || it.calls.is_some_and(|id| known.contains(&id)))
        };
        for _ in 0..MAX_NESTING {
            for rule in &self.game.everywhere {
                if let Trigger::Signal(Signal::Routine(id)) = rule.trigger
                    && goes_on(rule, &going_on)
                {
                    going_on.insert(id);
                }
            }
        }
        let commands = self
            .rules_read()
            .filter(|it| matches!(it.trigger, Trigger::Command(_)));
        let faulty = commands.filter(|rule| goes_on(rule, &going_on));
        let [command, go_on, instead] =
            ["COMMANDE", "CONTINUER", "AU_LIEU"].map(|it| self.script.spell(it));
        for span in Vec::from_iter(faulty.map(|rule| rule.span.clone())) {
            let message = tr!(
                "this calls a routine that has `{go_on}`, and a `{command}` cannot go on",
                "ceci appelle une routine qui contient `{go_on}`, or une `{command}` ne peut pas se poursuivre"
            );
            let hint = tr!(
                "start the rule with `{instead}`",
                "commencez la règle par `{instead}`"
            );
            (self.report).push(Diagnostic::error("no-effect", message).at(&span).hint(hint));
        }
    }

    fn unused_routines(&mut self) {
        for (&rank, call) in &self.calls {
            let name = self.game.names.get(Entity::Routine(RoutineId(rank as u8)));
            let unused = name.filter(|name| name.uses.is_empty() && !self.report.has_errors());
            if let Some(span) = unused.and_then(|name| name.definition.as_ref()) {
                let what = match call {
                    Effect::Native(_) => tr!("this Z80 code", "ce code Z80"),
                    _ => tr!("this routine", "cette routine"),
                };
                let message = tr!("nothing calls {what}", "rien n'appelle {what}"; what);
                (self.report).push(Diagnostic::warning("never-fires", message).at(span));
            }
        }
    }
}
