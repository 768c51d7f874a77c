//! The `expect` lines that read a game's state.

use super::expect::Finding;
use super::syntax::{Name, StateCheck};
use crate::diagnostic::{Diagnostic, Span};
use crate::game::{
    Entity, Game, ObjectId, Outcome, Place, RoomId, State, Status, ThingId, ThingState, Variable,
};
use crate::text::folded;

/// Compares the game's state with what one `expect` line asks for.
pub fn verify(check: &StateCheck, game: &Game, state: &State) -> Result<Finding, Diagnostic> {
    let here = game.room_name(state.room);
    let room_state = state.rooms.get(&state.room).ok_or_else(|| {
        Diagnostic::error(
            "unknown-room",
            format!("the player is in room {}, which the game lacks", state.room),
        )
    })?;
    let (holds, wanted, found) = match check {
        StateCheck::Room(wanted) => (
            state.room == room(game, wanted)?,
            format!("room {}", wanted.value),
            format!("the player is in room {here}"),
        ),
        StateCheck::View(wanted) => {
            if !game.views.contains_key(&wanted.value) {
                let message = format!("the game has no view {}", wanted.value);
                return Err(Diagnostic::error("unknown-view", message).at(&wanted.span));
            }
            let shown =
                (room_state.view).map_or("no view".to_owned(), |view| format!("view {view}"));
            (
                room_state.view == Some(wanted.value),
                format!("view {}", wanted.value),
                format!("room {here} shows {shown}"),
            )
        }
        StateCheck::Has(name) => {
            let flag = game.flag_named(&name.value);
            let has_flag = flag.is_some_and(|flag| state.variables[flag] != 0);
            match object(game, name) {
                Ok(object) if !has_flag => {
                    let wanted = format!("the player to carry {}", object_name(game, object));
                    let (holds, list) =
                        objects_among(|it| state.is_held(game, it), object, game, state);
                    (holds, wanted, format!("the player carries {list}"))
                }
                Err(fault) if flag.is_none() => return Err(fault),
                _ => (
                    has_flag,
                    format!("the flag {}", name.value),
                    format!("it is {}", if has_flag { "set" } else { "clear" }),
                ),
            }
        }
        StateCheck::Here(name) => {
            let object = object(game, name)?;
            let wanted = format!("{} in the room", object_name(game, object));
            let (holds, list) = objects_among(|it| state.is_present(game, it), object, game, state);
            (holds, wanted, format!("room {here} holds {list}"))
        }
        StateCheck::Status(name, status) => {
            let object = object(game, name)?;
            let wanted = format!("{} to be {}", object_name(game, object), status.keyword());
            match thing_meant(object, game, state) {
                Some(thing) => (thing.statuses.has(*status), wanted, statuses(thing)),
                None => (false, wanted, "it is not at hand".to_owned()),
            }
        }
        StateCheck::At(name, place) => {
            let object = object(game, name)?;
            let wanted =
                (game.place_named(&place.value, state.room)).map_err(|it| it.at(&place.span))?;
            let places = Vec::from_iter(
                state
                    .things_of(object)
                    .flat_map(|it| places(it, game, state)),
            );
            let names = Vec::from_iter(places.iter().map(|&it| game.place_name(it)));
            (
                places.contains(&wanted),
                format!("{} to be at {}", object_name(game, object), place.value),
                format!("it is at {}", names.join(", ")),
            )
        }
        StateCheck::Score(comparison, wanted) => {
            let none = || {
                Diagnostic::error("unknown-variable", "the game keeps no score").at(&wanted.span)
            };
            let found = state.variable(score_variable(game).ok_or_else(none)?);
            (
                comparison.holds(found, wanted.value),
                format!("a score of {}{}", comparison.phrase(), wanted.value),
                format!("it is {found}"),
            )
        }
        StateCheck::Exit(direction, wanted) => {
            let wanted = wanted.as_ref().map(|name| room(game, name)).transpose()?;
            let found = room_state.exits[*direction];
            let to = |room: Option<RoomId>| {
                room.map_or("nowhere".to_owned(), |room| {
                    format!("to room {}", game.room_name(room))
                })
            };
            (
                found == wanted,
                format!("the exit {} to lead {}", direction.keyword(), to(wanted)),
                format!("from room {here} it leads {}", to(found)),
            )
        }
        StateCheck::Variable(name, comparison, wanted) => {
            let found = variable(name, game, state)?;
            (
                comparison.holds(found, *wanted),
                format!("{} {comparison} {wanted}", name.text()),
                format!("it is {found}"),
            )
        }
        StateCheck::TextVariable(name, wanted) => {
            let rank = game.text_variable_named(name.text()).ok_or_else(|| {
                Diagnostic::error(
                    "unknown-variable",
                    format!("the game has no text variable `{}`", name.text()),
                )
                .at(name)
            })?;
            let found = &state.text_variables[rank];
            (
                folded(found) == folded(wanted),
                format!("{} = {wanted:?}", name.text()),
                format!("it is {found:?}"),
            )
        }
        StateCheck::Outcome(wanted) => (
            state.outcome == *wanted,
            format!("the game to be {}", describe_outcome(*wanted)),
            format!("it is {}, in room {here}", describe_outcome(state.outcome)),
        ),
    };
    Ok(Finding {
        holds,
        wanted,
        found,
    })
}

pub fn score_variable(game: &Game) -> Option<Variable> {
    let of_world = game.world.as_ref().and_then(|it| it.score);
    of_world
        .map(Variable::Named)
        .or(game.variable_named("score"))
}

pub fn room(game: &Game, name: &Name) -> Result<RoomId, Diagnostic> {
    (game.room_named(&name.value)).map_err(|fault| fault.at(&name.span))
}

fn object(game: &Game, name: &Name) -> Result<ObjectId, Diagnostic> {
    (game.object_named(&name.value)).map_err(|fault| fault.at(&name.span))
}

fn object_name(game: &Game, number: ObjectId) -> String {
    let name = (game.objects.get(&number)).map_or("?", |object| &object.name.text);
    match game.names.word(Entity::Object(number)) {
        Some(word) => word.to_owned(),
        None => format!("object {number} ({name})"),
    }
}

/// A thing's place, or each of the rooms that share it.
fn places(thing: ThingId, game: &Game, state: &State) -> Vec<Place> {
    match (
        state.things[thing].place,
        game.traits(game.things[thing].object),
    ) {
        (Place::Shared, Some(traits)) => {
            Vec::from_iter(traits.rooms.iter().copied().map(Place::Room))
        }
        (place, _) => vec![place],
    }
}

/// Returns whether `sought` is among the chosen things, and the names of them all.
fn objects_among(
    is_chosen: impl Fn(ThingId) -> bool,
    sought: ObjectId,
    game: &Game,
    state: &State,
) -> (bool, String) {
    let things = ThingId::enumerate(&state.things).filter(|&(id, _)| is_chosen(id));
    let objects: Vec<_> = things.map(|(_, thing)| thing.object).collect();
    let names: Vec<_> = objects
        .iter()
        .map(|&object| object_name(game, object))
        .collect();
    let list = if names.is_empty() {
        "nothing".to_owned()
    } else {
        names.join(", ")
    };
    (objects.contains(&sought), list)
}

/// The thing at hand that is this object, or else the only one in play.
pub fn thing_meant<'a>(object: ObjectId, game: &Game, state: &'a State) -> Option<&'a ThingState> {
    let exists = |thing: &&ThingState| thing.object == object && thing.place != Place::Nowhere;
    let things: Vec<_> = state.things.iter().filter(exists).collect();
    let of_world = game
        .traits(object)
        .and(game.thing_of(object))
        .map(|id| &state.things[id]);
    let only = of_world.or(things.first().copied().filter(|_| things.len() == 1));
    (state
        .thing_at_hand(game, object)
        .map(|id| &state.things[id]))
    .or(only)
}

fn statuses(thing: &ThingState) -> String {
    match thing
        .statuses
        .iter()
        .map(Status::keyword)
        .collect::<Vec<_>>()
        .as_slice()
    {
        [] => "it has no state".to_owned(),
        keywords => format!("it is {}", keywords.join(", ")),
    }
}

fn variable(name: &Span, game: &Game, state: &State) -> Result<i16, Diagnostic> {
    let found = game.variable_named(name.text());
    found.map(|it| state.variable(it)).ok_or_else(|| {
        Diagnostic::error(
            "unknown-variable",
            format!("the game has no variable `{}`", name.text()),
        )
        .at(name)
        .suggest(
            name.text(),
            game.names.public_variables().map(|(_, known)| known),
        )
    })
}

fn describe_outcome(outcome: Option<Outcome>) -> &'static str {
    match outcome {
        Some(Outcome::Won) => "won",
        Some(Outcome::Lost) => "lost",
        None => "going on",
    }
}
