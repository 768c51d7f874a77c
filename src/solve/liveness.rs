//! Liveness of things. Where a key is no longer matters once the one-time rule that uses it has
//! fired, so all its places then count as one. This keeps the states of a long game from growing
//! with every key that has served.

use super::jumps;
use super::mentions::{Mentions, applied};
use super::slot::{Slot, Slots};
use crate::game::{Game, OnceId, ThingId};
use std::collections::BTreeMap;

/// Each portable thing that only one-time rules use, with the flags of those rules. Taking it and
/// putting it down are not uses.
pub fn find(game: &Game, mentions: &Mentions) -> BTreeMap<ThingId, Vec<OnceId>> {
    let things = ThingId::enumerate(&game.things)
        .filter(|&(id, thing)| thing.portable && mentions.has_no_twin(id));
    let mut users = BTreeMap::from_iter(things.map(|(id, _)| (id, Vec::new())));
    let mut always_live = Slots::default();
    for &room in game.rooms.keys() {
        mentions.light(room, &mut always_live);
        mentions.holders(room, &mut always_live);
        always_live.extend(jumps::of_room(game, mentions, room).into_values().flatten());
    }
    always_live.extend(mentions.clocks().concat());
    for (rule, room) in applied(game) {
        let (mut used, mut writes) = (Slots::default(), Slots::default());
        mentions.guard((rule, room), &mut used);
        for effect in rule.footprints() {
            mentions.reads(&effect, (rule, room), &mut used);
            mentions.writes(&effect, (rule, room), &mut writes);
        }
        let is_standard = rule.written().is_none() && rule.trigger.pattern().is_some();
        for &slot in used.union(&writes) {
            let Slot::Place(thing) = slot else { continue };
            let only_moves_it = is_standard
                && rule.trigger.objects()[0] == Some(game.things[thing].object)
                && writes.iter().all(|&it| it == slot);
            match (users.get_mut(&thing), rule.once) {
                _ if only_moves_it => {}
                (Some(flags), Some(once)) => flags.extend((!flags.contains(&once)).then_some(once)),
                _ => _ = always_live.insert(slot),
            }
        }
    }
    users.retain(|&thing, flags| !flags.is_empty() && !always_live.contains(&Slot::Place(thing)));
    users
}
