//! Chooses the variable order of the diagrams. A diagram is small if the slots that change together
//! are on nearby levels.
//!
//! This is the FORCE heuristic (Aloul, Markov and Sakallah, 2003). The slots that one rule uses
//! form a group, and each round moves every slot to the mean of the centres of its groups.

use super::mentions::{Mentions, applied};
use super::slot::Slots;
use crate::game::Game;
use std::collections::BTreeSet;

const ROUNDS: usize = 50;

/// Sorts the slots into the order, of those that the rounds give, in which the groups span the
/// fewest levels.
pub fn arrange(game: &Game, mentions: &Mentions, slots: &Slots) -> Slots {
    let (mut first_order, mut groups) = (Slots::default(), Vec::new());
    let own =
        (game.rooms.iter()).flat_map(|(&id, room)| room.rules.iter().map(move |rule| (rule, id)));
    for (rule, room) in own.chain(applied(game)) {
        let (mut group, mut writes) = (Slots::default(), Slots::default());
        mentions.guard((rule, room), &mut group);
        for effect in rule.footprints() {
            mentions.reads(&effect, (rule, room), &mut group);
            mentions.writes(&effect, (rule, room), &mut writes);
        }
        group.extend(&writes);
        group.retain(|slot| slots.contains(slot));
        first_order.extend(&group);
        // A rule that only tests slots does not tie them together.
        if !writes.is_disjoint(slots) {
            groups.push(group);
        }
    }
    first_order.extend(slots);
    let ranks = |group: &Slots| {
        BTreeSet::from_iter(group.iter().filter_map(|it| first_order.get_index_of(it)))
    };
    let groups = BTreeSet::from_iter(groups.iter().map(ranks).filter(|it| it.len() > 1));

    let rounds = std::iter::successors(Some(Vec::from_iter(0..first_order.len())), |levels| {
        Some(force_round(levels, &groups))
    });
    let spread = |levels: &Vec<usize>| -> usize {
        let spans = groups.iter().filter_map(|group| {
            let levels = group.iter().map(|&slot| levels[slot]);
            Some(levels.clone().max()? - levels.min()?)
        });
        spans.sum()
    };
    let levels = rounds.take(ROUNDS).min_by_key(spread).unwrap_or_default();
    let mut arranged = first_order.clone();
    arranged.sort_by_cached_key(|slot| first_order.get_index_of(slot).map(|it| levels[it]));
    arranged
}

/// Runs one round of FORCE. It takes the level of each slot, and returns the new levels.
fn force_round(levels: &[usize], groups: &BTreeSet<BTreeSet<usize>>) -> Vec<usize> {
    let mut pulls = Vec::from_iter(levels.iter().map(|&level| (level as f64, 1.0)));
    for group in groups {
        let sum: usize = group.iter().map(|&slot| levels[slot]).sum();
        for &slot in group {
            pulls[slot].0 += sum as f64 / group.len() as f64;
            pulls[slot].1 += 1.0;
        }
    }
    let mean = |slot: usize| pulls[slot].0 / pulls[slot].1;
    let mut slots = Vec::from_iter(0..levels.len());
    slots.sort_by(|&one, &other| mean(one).total_cmp(&mean(other)));
    let mut next = vec![0; levels.len()];
    (slots.into_iter().enumerate()).for_each(|(level, slot)| next[slot] = level);
    next
}
