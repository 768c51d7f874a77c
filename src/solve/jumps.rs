//! Finds the *jumps* that a room offers: the zones of its pictures that lead to a room when
//! clicked. They are the only commands that cannot be typed.

use super::mentions::Mentions;
use super::slot::{Slot, Slots};
use crate::compile::zone_point;
use crate::game::{Command, Game, RoomId, State, Zone, footprints};
use std::collections::{BTreeMap, BTreeSet};

/// The zones of each view that a room may come to show.
pub fn zone_lists(game: &Game, room: RoomId) -> impl Iterator<Item = &[Zone]> {
    let later = footprints(game.rules_in(room)).filter_map(|it| it.view);
    let views = BTreeSet::from_iter(later.chain(game.rooms[&room].view));
    views.into_iter().map(|view| &game.views[&view].zones[..])
}

/// The destinations of a room's zones, each with the slots that decide whether the jump is offered.
pub fn of_room(game: &Game, mentions: &Mentions, room: RoomId) -> BTreeMap<RoomId, Slots> {
    let mut jumps = BTreeMap::<_, Slots>::new();
    for zones in zone_lists(game, room) {
        for (rank, zone) in zones.iter().enumerate() {
            let Command::Jump(to) = zone.command else {
                continue;
            };
            let slots = jumps.entry(to).or_default();
            slots.insert(Slot::View(room));
            if !shows_through(zone, &zones[..rank], |_| true) {
                let orders = zones[..rank].iter().map(|it| it.command);
                orders.for_each(|command| mentions.command(command, room, slots));
            }
        }
    }
    jumps
}

/// Whether the player can click a zone that leads to room `to`.
pub fn is_offered(game: &Game, state: &State, to: RoomId) -> bool {
    let view = state.rooms[&state.room]
        .view
        .filter(|_| !state.is_dark(game));
    let zones = view.map_or(&[][..], |view| &game.views[&view].zones);
    let is_live = |zone: &Zone| match zone.command {
        Command::Do(order) => order.objects().all(|object| state.is_at_hand(game, object)),
        _ => true,
    };
    (zones.iter().enumerate()).any(|(rank, zone)| {
        zone.command == Command::Jump(to) && shows_through(zone, &zones[..rank], is_live)
    })
}

/// Whether some point of a zone is not covered by an earlier zone that is live.
fn shows_through(zone: &Zone, earlier: &[Zone], is_live: impl Fn(&Zone) -> bool) -> bool {
    let hiding = Vec::from_iter(earlier.iter().filter(|zone| is_live(zone)));
    zone_point(zone, &hiding).is_some()
}
