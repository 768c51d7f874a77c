//! Coverage: the rooms entered, texts printed and rules fired in any case that the solver has
//! tried.

use super::act::Trace;
use crate::game::{RoomId, Rule, RuleId, TextId, VariableId};
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;

#[derive(Clone, Default)]
pub struct Seen {
    pub rooms: BTreeSet<RoomId>,
    pub texts: FxHashSet<TextId>,
    rules: FxHashSet<RuleId>,
    /// The counters that were taken not to overflow.
    pub counters: BTreeSet<VariableId>,
}

impl Seen {
    pub fn add(&mut self, trace: &Trace) {
        self.rooms.extend(&trace.entered);
        self.texts.extend(&trace.printed);
        self.rules
            .extend(trace.fired.iter().filter_map(|it| it.written()));
    }

    pub fn add_all(&mut self, other: &Self) {
        self.rooms.extend(&other.rooms);
        self.texts.extend(&other.texts);
        self.rules.extend(&other.rules);
        self.counters.extend(&other.counters);
    }

    /// How many rooms, texts and rules have been seen.
    pub fn count(&self) -> usize {
        self.rooms.len() + self.texts.len() + self.rules.len()
    }

    /// Whether a rule has fired. One that the author did not write always counts as fired.
    pub fn has_fired(&self, rule: &Rule) -> bool {
        rule.written().is_none_or(|id| self.rules.contains(&id))
    }

    /// Whether a rule has fired and all of its texts have been printed.
    pub fn has_all_of(&self, rule: &Rule) -> bool {
        self.has_fired(rule) && rule.texts().all(|text| self.texts.contains(&text))
    }
}
