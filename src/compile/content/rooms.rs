//! A room's resource, and what may be seen and heard there.

use super::bytecode::Coder;
use super::{Body, Kind, Resource};
use crate::compile::codes::{ROOM_OUTCOME, ROOM_RULES, ROOM_SETS_VIEW, ROOM_TUNE};
use crate::compile::layout::{NO_VIEW, outcome_code, tune_code};
use crate::diagnostic::{Diagnostic, tr};
use crate::game::{
    Footprint, Game, Piece, Room, RoomId, RoutineId, Rule, Signal, StatePart, Trigger, ViewId,
    footprints,
};
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

/// A rule that could queue more than this on arrival, through routines that call others, is refused.
const MOST_QUEUED_WORDS: usize = 4096;

pub fn resource(coder: &Coder, number: RoomId, room: &Room) -> Resource {
    let game = coder.game;
    let mut bytes = vec![0; ROOM_RULES];
    bytes[ROOM_OUTCOME] = outcome_code(room.outcome);
    if footprints(with_routines(game, arrival_rules(game, room)))
        .any(|it| it.changes(StatePart::View))
    {
        bytes[ROOM_OUTCOME] |= ROOM_SETS_VIEW;
    }
    bytes[ROOM_TUNE..][..2].copy_from_slice(&tune_code(certain_tune(game, room)).to_le_bytes());
    let (rules, mut sounds) = coder.room_rules(number);
    bytes.extend(rules);
    sounds.iter_mut().for_each(|(at, _)| *at += ROOM_RULES);
    let has_picture = |view| game.views.get(&view).is_some_and(|it| it.picture.is_some());
    let kind = match possible_views(game, room).into_iter().all(has_picture) {
        true => Kind::Room,
        false => Kind::PlainRoom,
    };
    Resource {
        kind,
        body: Body::Room(bytes, sounds),
        name: tr!("room {}", "la salle {}", game.room_name(number)),
        span: Some(room.span.clone()),
    }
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

/// These rules and, in a game with a world, each routine that they may call, once.
pub fn with_routines<'a>(
    game: &'a Game,
    rules: impl IntoIterator<Item = &'a Rule>,
) -> Vec<&'a Rule> {
    let mut rules = Vec::from_iter(rules);
    let (mut next, mut seen) = (0, BTreeSet::new());
    while let Some(&rule) = rules.get(next).filter(|_| game.world.is_some()) {
        let calls = rule.footprints().filter_map(|it| it.calls);
        rules
            .extend((calls.filter(|it| seen.insert(it.0))).filter_map(|it| routine_rule(game, it)));
        next += 1;
    }
    rules
}

/// The one rule of a routine, in a game with a world.
pub fn routine_rule(game: &Game, routine: RoutineId) -> Option<&Rule> {
    let trigger = Trigger::Signal(Signal::Routine(routine));
    game.everywhere.iter().find(|it| it.trigger == trigger)
}

/// Refuses the first rule that the engine could not run as the interpreter does when the player arrives.
pub fn unsupported_rule(game: &Game, room: &Room) -> Option<Diagnostic> {
    // The queue of output has a fixed size, and keeps the values of numeric variables only.
    let defeats_the_queue = |effect: Footprint| {
        let mut pieces = (effect.prints.iter()).flat_map(|&text| &game.texts[text].pieces);
        effect.performs.is_some()
            || effect.calls.is_some() && game.world.is_none()
            || pieces.any(|it| matches!(it, Piece::TextVariable(_) | Piece::Inventory))
    };
    let rules = with_routines(
        game,
        arrival_rules(game, room).filter(|_| !game.describes_by_rules()),
    );
    let mut routines = BTreeMap::new();
    let rule = rules.into_iter().find(|rule| {
        rule.footprints().any(defeats_the_queue)
            || queued_words(game, rule, &mut routines) > MOST_QUEUED_WORDS
    })?;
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
    let mut routines = BTreeMap::new();
    let in_room = |room| {
        let words = arrival_rules(game, room).map(|rule| queued_words(game, rule, &mut routines));
        words.sum::<usize>()
    };
    let rooms = game.rooms.values().filter(|_| !game.describes_by_rules());
    2 * (rooms.map(in_room).max().unwrap_or(0) + 1)
}

/// The most words that one rule adds to that queue. `routines` keeps the answer for each routine.
fn queued_words(game: &Game, rule: &Rule, routines: &mut BTreeMap<u8, usize>) -> usize {
    let mut words = 0_usize;
    for effect in rule.footprints() {
        let pieces = (effect.prints.iter()).flat_map(|&text| &game.texts[text].pieces);
        words += pieces
            .filter(|it| matches!(it, Piece::Value(_) | Piece::Computed(_) | Piece::If(_)))
            .count();
        words += usize::from(effect.prints.is_some()) + usize::from(effect.sound.is_some());
        if let Some(routine) = effect.calls {
            if let Entry::Vacant(entry) = routines.entry(routine.0) {
                entry.insert(0);
                let called =
                    routine_rule(game, routine).map_or(0, |it| queued_words(game, it, routines));
                routines.insert(routine.0, called.min(MOST_QUEUED_WORDS + 1));
            }
            words += routines[&routine.0];
        }
    }
    words
}

/// The tune that will be playing at the room's first prompt, whatever the state.
fn certain_tune(game: &Game, room: &Room) -> Option<u8> {
    let mut tunes = Vec::new();
    let mut certain = false;
    for rule in with_routines(game, arrival_rules(game, room)) {
        for effect in rule.all_effects() {
            let footprint = effect.footprint();
            if footprint.changes(StatePart::Room) {
                return None;
            }
            if footprint.changes(StatePart::Tune) {
                tunes.push(footprint.tune);
                certain |= rule.condition.is_none()
                    && !matches!(rule.trigger, Trigger::Signal(_))
                    && rule.once.is_none()
                    && rule.effects.contains(effect);
            }
        }
    }
    let tune = *tunes.first()?;
    tune.filter(|_| certain && tunes.iter().all(|&other| other == tune))
}
