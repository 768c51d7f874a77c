//! The `expect` lines: what each looks at, and how it words what it found.

use super::references::References;
use super::syntax::{Address, Check, Placed, StateCheck};
use crate::diagnostic::{Diagnostic, Span};
use crate::files::Files;
use crate::game::{Game, ObjectId, Outcome, Place, RoomId, State, Status, ThingState};
use crate::playtest::{Session, Subject};
use crate::text::folded;
use std::collections::BTreeMap;

/// How much of a long transcript a failure quotes, from its end.
const QUOTED_CHARACTERS: usize = 600;

/// Reads as "expected `wanted`, but `found`".
pub struct Finding {
    pub holds: bool,
    pub wanted: String,
    pub found: String,
}

/// Naming something that the game lacks is an error even after `not`, where it would always pass.
pub fn verify(
    check: &Check,
    negated: bool,
    session: &Session,
    (references, files): (&mut References, &dyn Files),
) -> Result<(), Diagnostic> {
    let Finding {
        holds,
        wanted,
        found,
    } = match check {
        Check::State(check) => match session.compiled() {
            Some(compiled) if session.engine_has_started() => {
                in_state(check, &compiled.game, &session.state())?
            }
            _ => {
                return Err(Diagnostic::error("the game is not running yet")
                    .hint("`wait prompt` lets it start"));
            }
        },
        Check::Button => return Err(no_buttons()),
        Check::Text(sought) => Finding {
            holds: contains_text(session.text(), sought),
            wanted: format!("the text {sought:?}"),
            found: printed(session.text()),
        },
        Check::Memory(address, wanted) => {
            let address = resolve(address, session.subject())?;
            let byte = session.machine().peek(address);
            Finding {
                holds: byte == *wanted,
                wanted: format!("{wanted} (&{wanted:02X}) at &{address:04X}"),
                found: format!("the byte there is {byte} (&{byte:02X})"),
            }
        }
        Check::Reference(kind, path) => {
            references.verify((*kind, path), negated, session, files)?
        }
    };
    match (holds, negated) {
        (false, false) => Err(Diagnostic::error(format!("expected {wanted}, but {found}"))),
        (true, true) => Err(Diagnostic::error(format!(
            "did not expect {wanted}, but {found}"
        ))),
        _ => Ok(()),
    }
}

pub fn no_buttons() -> Diagnostic {
    Diagnostic::error("there are no buttons here: an .avg game takes typed commands")
        .hint("give a command with `> text`, or point at a zone with `click X,Y`")
}

/// A line break in the text stands for a space, or for nothing.
pub fn contains_text(text: &str, sought: &str) -> bool {
    let sought = folded(sought);
    folded(text).contains(&sought) || folded(&text.replace('\n', "")).contains(&sought)
}

pub fn printed(text: &str) -> String {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    match text.char_indices().nth_back(QUOTED_CHARACTERS) {
        _ if text.is_empty() => "nothing was printed since the last input".to_owned(),
        Some((at, _)) => format!("what was printed ends \"…{}\"", &text[at..]),
        None => format!("what was printed is \"{text}\""),
    }
}

fn resolve(address: &Placed<Address>, subject: &Subject) -> Result<u16, Diagnostic> {
    let (name, offset) = match &address.value {
        Address::Number(number) => return Ok(*number),
        Address::Symbol(name, offset) => (name, offset),
    };
    let fault = |cause: String| Diagnostic::error(cause).at(&address.span);
    let program = match subject {
        Subject::Game(compiled) => &compiled.build.engine,
        Subject::Code(program) => program,
        _ => {
            return Err(fault(
                "only a script or an .asm file has symbols".to_owned(),
            ));
        }
    };
    let value = program.symbol(name).ok_or_else(|| {
        fault(format!("there is no symbol `{name}`"))
            .suggest(name, program.symbols().map(|(name, _)| name))
    })?;
    let value = value.saturating_add(i64::from(*offset));
    u16::try_from(value).map_err(|_| fault(format!("this is {value}, which is not an address")))
}

fn in_state(check: &StateCheck, game: &Game, state: &State) -> Result<Finding, Diagnostic> {
    let room = state.rooms.get(&state.room).ok_or_else(|| {
        Diagnostic::error(format!(
            "the player is in room {}, which the game lacks",
            state.room
        ))
    })?;
    let (holds, wanted, found) = match check {
        StateCheck::Room(wanted) => {
            known_room(game, wanted)?;
            let found = format!("the player is in room {}", state.room);
            (
                state.room == wanted.value,
                format!("room {}", wanted.value),
                found,
            )
        }
        StateCheck::View(wanted) => {
            declared(&game.views, wanted, "view")?;
            let shown = room
                .view
                .map_or("no view".to_owned(), |view| format!("view {view}"));
            let found = format!("room {} shows {shown}", state.room);
            (
                room.view == Some(wanted.value),
                format!("view {}", wanted.value),
                found,
            )
        }
        StateCheck::Has(object) => {
            let wanted = format!("the player to carry {}", known_object(game, object)?);
            let (holds, list) = objects_at(Place::Carried, object.value, game, state);
            (holds, wanted, format!("the player carries {list}"))
        }
        StateCheck::Here(object) => {
            let wanted = format!("{} in the room", known_object(game, object)?);
            let (holds, list) = objects_at(Place::Room(state.room), object.value, game, state);
            (holds, wanted, format!("room {} holds {list}", state.room))
        }
        StateCheck::Status(object, status) => {
            let wanted = format!("{} to be {}", known_object(game, object)?, status.keyword());
            match thing_meant(object.value, state) {
                Some(thing) => (thing.statuses.has(*status), wanted, statuses(thing)),
                None => (false, wanted, "it is not at hand".to_owned()),
            }
        }
        StateCheck::Exit(direction, wanted) => {
            wanted.iter().try_for_each(|room| known_room(game, room))?;
            let wanted = wanted.as_ref().map(|room| room.value);
            let found = room.exits[*direction as usize];
            let to = |room: Option<RoomId>| {
                room.map_or("nowhere".to_owned(), |room| format!("to room {room}"))
            };
            (
                found == wanted,
                format!("the exit {} to lead {}", direction.keyword(), to(wanted)),
                format!("from room {} it leads {}", state.room, to(found)),
            )
        }
        StateCheck::Variable(name, wanted) => {
            let found = variable(name, game, state, room.variable)?;
            (
                found == *wanted,
                format!("{} = {wanted}", name.text()),
                format!("it is {found}"),
            )
        }
        StateCheck::Outcome(wanted) => (
            state.outcome == *wanted,
            format!("the game to be {}", outcome(*wanted)),
            format!("it is {}, in room {}", outcome(state.outcome), state.room),
        ),
    };
    Ok(Finding {
        holds,
        wanted,
        found,
    })
}

fn declared<T>(all: &BTreeMap<u8, T>, number: &Placed<u8>, kind: &str) -> Result<(), Diagnostic> {
    match all.contains_key(&number.value) {
        true => Ok(()),
        false => Err(
            Diagnostic::error(format!("the game has no {kind} {}", number.value)).at(&number.span),
        ),
    }
}

pub fn known_room(game: &Game, room: &Placed<RoomId>) -> Result<(), Diagnostic> {
    declared(&game.rooms, room, "room")
}

fn known_object(game: &Game, object: &Placed<ObjectId>) -> Result<String, Diagnostic> {
    declared(&game.objects, object, "object")?;
    Ok(object_name(game, object.value))
}

fn object_name(game: &Game, number: ObjectId) -> String {
    let name = game
        .objects
        .get(&number)
        .map_or("?", |object| &object.name.text);
    format!("object {number} ({name})")
}

/// Whether `sought` is at the place, and a list of all that is.
fn objects_at(place: Place, sought: ObjectId, game: &Game, state: &State) -> (bool, String) {
    let things = state.things.iter().filter(|thing| thing.place == place);
    let objects: Vec<_> = things.map(|thing| thing.object).collect();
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

/// The one carried, else the one in the room, else the only one there is.
pub fn thing_meant(object: ObjectId, state: &State) -> Option<&ThingState> {
    let exists = |thing: &&ThingState| thing.object == object && thing.place != Place::Nowhere;
    let things: Vec<_> = state.things.iter().filter(exists).collect();
    let at = |place| things.iter().find(|thing| thing.place == place);
    let only = things.first().filter(|_| things.len() == 1);
    at(Place::Carried)
        .or(at(Place::Room(state.room)))
        .or(only)
        .copied()
}

fn statuses(thing: &ThingState) -> String {
    let held = Status::ALL
        .into_iter()
        .filter(|&status| thing.statuses.has(status));
    match held.map(Status::keyword).collect::<Vec<_>>().as_slice() {
        [] => "it has no state".to_owned(),
        keywords => format!("it is {}", keywords.join(", ")),
    }
}

fn variable(name: &Span, game: &Game, state: &State, of_room: u8) -> Result<i16, Diagnostic> {
    let named = game.variables.iter().map(|variable| variable.name.as_str());
    let mut all = vec![
        ("SALLE", i16::from(of_room)),
        ("GLOBALE", i16::from(state.global)),
    ];
    all.extend(named.zip(state.variables.iter().copied()));
    let spelling = name.text().to_uppercase();
    let found = all
        .iter()
        .find(|(known, _)| known.to_uppercase() == spelling);
    found.map(|&(_, value)| value).ok_or_else(|| {
        Diagnostic::error(format!("the game has no variable `{}`", name.text()))
            .at(name)
            .suggest(name.text(), all.iter().map(|&(known, _)| known))
    })
}

fn outcome(outcome: Option<Outcome>) -> &'static str {
    match outcome {
        Some(Outcome::Won) => "won",
        Some(Outcome::Lost) => "lost",
        None => "going on",
    }
}
