//! A room's resource, and what may be seen and heard there.

use super::bytecode::Coder;
use super::{Kind, Resource};
use crate::compile::codes::{ROOM_OUTCOME, ROOM_RULES, ROOM_SETS_VIEW, ROOM_TUNE};
use crate::compile::layout::{NO_VIEW, outcome_code, tune_code};
use crate::diagnostic::{Diagnostic, tr};
use crate::game::{
    Footprint, Game, Piece, Room, RoomId, Rule, StatePart, Trigger, ViewId, footprints,
};

pub fn resource(coder: &Coder, number: RoomId, room: &Room) -> Resource {
    let game = coder.game;
    let mut bytes = vec![0; ROOM_RULES];
    bytes[ROOM_OUTCOME] = outcome_code(room.outcome);
    if footprints(arrival_rules(game, room)).any(|it| it.changes(StatePart::View)) {
        bytes[ROOM_OUTCOME] |= ROOM_SETS_VIEW;
    }
    bytes[ROOM_TUNE..][..2].copy_from_slice(&tune_code(certain_tune(game, room)).to_le_bytes());
    bytes.extend(coder.room_rules(number));
    let has_picture = |view| game.views.get(&view).is_some_and(|it| it.picture.is_some());
    let kind = match possible_views(game, room).into_iter().all(has_picture) {
        true => Kind::Room,
        false => Kind::PlainRoom,
    };
    Resource::new(
        kind,
        bytes,
        tr!("room {}", "la salle {}", game.room_name(number)),
        Some(&room.span),
    )
}

/// The views that a room may show: its first, then those that rules may give it.
pub fn possible_views(game: &Game, room: &Room) -> Vec<ViewId> {
    let mut views = vec![room.view.unwrap_or(ViewId(NO_VIEW))];
    for view in footprints(room.rules.iter().chain(&game.everywhere)).filter_map(|it| it.view) {
        if !views.contains(&view) {
            views.push(view);
        }
    }
    views
}

/// The rules that may run between the player's arrival in a room and its first prompt.
fn arrival_rules<'a>(game: &'a Game, room: &'a Room) -> impl Iterator<Item = &'a Rule> {
    let runs = |rule: &&Rule| match rule.trigger {
        Trigger::EachTurn => room.outcome.is_none(),
        trigger => matches!(trigger, Trigger::Entry | Trigger::Action),
    };
    room.rules.iter().chain(&game.everywhere).filter(runs)
}

/// Refuses the first rule that the engine could not run as the interpreter does when the player arrives.
pub fn unsupported_rule(game: &Game, room: &Room) -> Option<Diagnostic> {
    // The queue of output has a fixed size, and keeps the values of numeric variables only.
    let defeats_the_queue = |effect: &Footprint| {
        let mut pieces = effect
            .prints
            .iter()
            .flat_map(|&text| &game.texts[text].pieces);
        effect.runs_rules()
            || pieces.any(|it| matches!(it, Piece::TextVariable(_) | Piece::Inventory))
    };
    let is_unsupported = |effect: Footprint| {
        !game.describes_by_rules() && defeats_the_queue(&effect)
            || room.outcome.is_some() && effect.outcome.is_some()
    };
    let rule = arrival_rules(game, room).find(|rule| rule.footprints().any(is_unsupported))?;
    Some(
        Diagnostic::error(
            "invalid-entry-rule",
            tr!(
                "the engine cannot run this rule when the player enters a room",
                "le moteur ne peut pas appliquer cette règle à l'arrivée dans une salle"
            ),
        )
        .at(&rule.span),
    )
}

/// The most bytes that can wait for a room's description: see `engine-z80/game/output.asm`.
pub fn output_queue_bytes(game: &Game) -> usize {
    let words = |effect: Footprint| {
        let pieces = effect
            .prints
            .iter()
            .flat_map(|&text| &game.texts[text].pieces);
        let values = pieces.filter(|it| matches!(it, Piece::Value(_))).count();
        usize::from(effect.prints.is_some()) + values + usize::from(effect.sound.is_some())
    };
    let in_room = |room| {
        footprints(arrival_rules(game, room))
            .map(words)
            .sum::<usize>()
    };
    let rooms = game.rooms.values().filter(|_| !game.describes_by_rules());
    2 * (rooms.map(in_room).max().unwrap_or(0) + 1)
}

/// The tune that will be playing at the room's first prompt, whatever the state.
fn certain_tune(game: &Game, room: &Room) -> Option<u8> {
    let mut tunes = Vec::new();
    let mut certain = false;
    for rule in arrival_rules(game, room) {
        for effect in rule.all_effects() {
            let footprint = effect.footprint();
            if footprint.changes(StatePart::Room) {
                return None;
            }
            if footprint.changes(StatePart::Tune) {
                tunes.push(footprint.tune);
                certain |= rule.condition.is_none()
                    && rule.once.is_none()
                    && rule.effects.contains(effect);
            }
        }
    }
    let tune = *tunes.first()?;
    tune.filter(|_| certain && tunes.iter().all(|&other| other == tune))
}
