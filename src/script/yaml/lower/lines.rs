//! Finds the line of each effect of a scenario's rules, for the debugger.
//!
//! Lowering copies, nests and filters effects freely. So each step is noted with the first effect
//! that it gives, and that effect is looked for in the finished rules.

use super::Lowering;
use crate::diagnostic::Span;
use crate::game::{Effect, Rule, RuleLines};
use std::collections::BTreeSet;

impl Lowering<'_> {
    /// Notes that `effects` are written at `span`, and returns them.
    pub(super) fn written_at(&mut self, span: &Span, effects: Vec<Effect>) -> Vec<Effect> {
        if let Some(first) = effects.first() {
            let noted = self.written.entry(span.range().start).or_default();
            noted.push((span.clone(), first.clone()));
        }
        effects
    }

    pub(super) fn find_lines(&mut self) {
        let start = |rule: &Rule| rule.span.range().start;
        let authors = self.game.all_rules().filter(|it| it.written().is_some());
        let starts = BTreeSet::from_iter(authors.map(start));
        let of_rooms = self.game.rooms.values_mut().flat_map(|it| &mut it.rules);
        for rule in of_rooms.chain(&mut self.game.everywhere) {
            if rule.written().is_none() {
                continue;
            }
            // A rule's text ends where the next one's starts, at the latest.
            let end = starts.range(start(rule) + 1..).next();
            let within = self.written.range(start(rule)..*end.unwrap_or(&usize::MAX));
            let mut unmatched = Vec::from_iter(within.map(|(_, noted)| noted));
            let line_of = |effect: &Effect| {
                let mut all = unmatched.iter();
                let rank = all.position(|noted| noted.iter().any(|it| it.1 == *effect))?;
                Some(unmatched.remove(rank)[0].0.clone())
            };
            let effects = Vec::from_iter(rule.all_effects().map(line_of));
            rule.lines = RuleLines::new(&rule.span, effects);
        }
    }
}
