//! A room's resource, and what may be seen and heard there.

use super::bytecode::Coder;
use super::{Kind, Resource};
use crate::compile::codes::{ROOM_OUTCOME, ROOM_RULES, ROOM_TUNE};
use crate::compile::layout::{NO_VIEW, outcome_code, tune_code};
use crate::diagnostic::tr;
use crate::game::{Effect, Game, Room, RoomId, Rule, Trigger, ViewId, effects};

pub fn resource(coder: &Coder, number: RoomId, room: &Room) -> Resource {
    let game = coder.game;
    let mut bytes = vec![0; ROOM_RULES];
    bytes[ROOM_OUTCOME] = outcome_code(room.outcome);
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

/// Its first view, then those that rules may give it.
pub fn possible_views(game: &Game, room: &Room) -> Vec<ViewId> {
    let mut views = vec![room.view.unwrap_or(NO_VIEW)];
    for effect in effects(&room.rules).chain(effects(&game.everywhere)) {
        match *effect {
            Effect::SetView(view) if !views.contains(&view) => views.push(view),
            _ => {}
        }
    }
    views
}

/// The tune that will be playing at the room's first prompt, whatever the state.
fn certain_tune(game: &Game, room: &Room) -> Option<u8> {
    let runs = |rule: &&Rule| match rule.trigger {
        Trigger::EachTurn => room.outcome.is_none(),
        trigger => matches!(trigger, Trigger::Entry | Trigger::Action),
    };
    let mut tunes = Vec::new();
    let mut certain = false;
    for rule in room.rules.iter().chain(&game.everywhere).filter(runs) {
        for effect in rule.all_effects() {
            match *effect {
                Effect::Move(_) | Effect::MoveBack => return None,
                Effect::PlayTune(tune) => {
                    tunes.push(tune);
                    certain |= rule.condition.is_none()
                        && rule.once.is_none()
                        && rule.effects.contains(effect);
                }
                _ => {}
            }
        }
    }
    let tune = *tunes.first()?;
    tune.filter(|_| certain && tunes.iter().all(|&other| other == tune))
}
