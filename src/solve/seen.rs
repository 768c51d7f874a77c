//! What was seen to happen, in any case that was tried.

use super::act::Trace;
use crate::game::{Effect, RoomId, Rule, TextId};
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;

#[derive(Clone, Default)]
pub struct Seen {
    pub rooms: BTreeSet<RoomId>,
    pub texts: FxHashSet<TextId>,
    rules: FxHashSet<Identity>,
}

/// The address and length of a rule's source, which are the same for all its copies and slices.
pub type Identity = (usize, usize);

pub fn identity(rule: &Rule) -> Identity {
    let text = rule.span.text();
    (text.as_ptr().addr(), text.len())
}

pub fn printed(rule: &Rule) -> impl Iterator<Item = TextId> {
    rule.all_effects().filter_map(|effect| match *effect {
        Effect::Print(text) => Some(text),
        _ => None,
    })
}

impl Seen {
    pub fn add(&mut self, trace: &Trace) {
        self.rooms.extend(&trace.entered);
        self.texts.extend(&trace.printed);
        self.rules.extend(trace.fired.iter().map(|it| identity(it)));
    }

    /// A rule that the author did not write counts as fired.
    pub fn has_fired(&self, rule: &Rule) -> bool {
        rule.span.range().is_empty() || self.rules.contains(&identity(rule))
    }

    /// Whether there is nothing more to learn of a rule.
    pub fn has_all_of(&self, rule: &Rule) -> bool {
        self.has_fired(rule) && printed(rule).all(|text| self.texts.contains(&text))
    }
}
