//! The commands that set and remove breakpoints.

use super::{Reply, address_and_count, bounded, file_and_line, first_word, lines};
use crate::debug::breakpoint::Direction;
use crate::debug::{Breakpoint, Debugger, Trap};
use crate::diagnostic::Diagnostic;
use crate::game::RoomId;
use crate::session::Session;

fn with_condition(text: &str) -> (&str, Option<&str>) {
    match text.split_once(" if ") {
        Some((place, condition)) => (place.trim(), Some(condition.trim())),
        None => (text, None),
    }
}

fn announce(breakpoint: &Breakpoint) -> String {
    format!("Breakpoint {}: {}", breakpoint.id, breakpoint.description)
}

pub fn add_breakpoint(debugger: &mut Debugger, text: &str) -> Reply {
    if text.is_empty() {
        return Ok(match debugger.breakpoints() {
            [] => "There is no breakpoint".into(),
            all => lines(all.iter().map(announce)),
        });
    }
    let (place, condition) = with_condition(text);
    if let Some((file, line)) = file_and_line(place) {
        return debugger.add_at_line(file, line, condition).map(announce);
    }
    let trap = match (first_word(place), debugger.symbols.game()) {
        (("interrupt", ""), _) => Trap::Interrupt,
        (("raster", position), _) if !position.is_empty() => {
            let (line, column) = first_word(position);
            let column = if column.is_empty() { "0" } else { column };
            Trap::Raster {
                line: bounded(debugger, line, 0..=4095)?,
                column: bounded(debugger, column, 0..=255)? as u8,
            }
        }
        (("room", ""), Some(_)) => Trap::Room(None),
        (("room", number), Some(game)) => {
            let room = u8::try_from(debugger.evaluate(number)?).ok().map(RoomId);
            let room = room.filter(|room| game.rooms.contains_key(room));
            Trap::Room(Some(room.ok_or_else(|| {
                Diagnostic::error("unknown-room", format!("there is no room {number}"))
            })?))
        }
        _ => {
            let (address, symbols) = (debugger.address(place)?, &debugger.symbols);
            let is_own = symbols
                .program()
                .is_some_and(|it| it.line_at(address).is_some());
            match is_own && place.starts_with(|first: char| first.is_alphabetic() || first == '_') {
                true => Trap::Code(vec![address]),
                false => Trap::Address(address),
            }
        }
    };
    debugger.add(place, trap, condition).map(announce)
}

pub fn watch(debugger: &mut Debugger, text: &str) -> Reply {
    let (description, condition) = with_condition(text);
    let (direction, what) = match first_word(description) {
        ("read", what) if !what.is_empty() => (Direction::Read, what),
        ("access", what) if !what.is_empty() => (Direction::Both, what),
        _ => (Direction::Write, description),
    };
    let trap = match (first_word(what), debugger.symbols.variable(what)) {
        (("port", port), _) if !port.is_empty() => Trap::Port(debugger.address(port)?, direction),
        (_, Some(variable)) if direction == Direction::Write => Trap::Variable(variable),
        (_, Some(_)) => {
            return Err(Diagnostic::error(
                "invalid-watch",
                "a script's variable is watched for changes only",
            ));
        }
        _ => {
            let (address, length) = address_and_count(debugger, what, 1)?;
            Trap::Memory(address..=address.saturating_add(length - 1), direction)
        }
    };
    debugger.add(description, trap, condition).map(announce)
}

/// Restarts the debugger on a session that may come from another build, and sets each breakpoint
/// again from its description.
/// Returns an error for each breakpoint that cannot be set in that build.
pub fn start_over(debugger: &mut Debugger, session: Session) -> Vec<Diagnostic> {
    let old = std::mem::replace(debugger, Debugger::new(session));
    let set_again = |it: &Breakpoint| match it.trap {
        Trap::Memory(..) | Trap::Port(..) | Trap::Variable(_) => watch(debugger, &it.description),
        _ => add_breakpoint(debugger, &it.description),
    };
    old.breakpoints()
        .iter()
        .map(set_again)
        .filter_map(Result::err)
        .collect()
}

pub fn delete(debugger: &mut Debugger, number: &str) -> Reply {
    match debugger.remove(|it| number.is_empty() || number.parse() == Ok(it.id))
        || number.is_empty()
    {
        true => Ok(String::new()),
        false => Err(Diagnostic::error(
            "unknown-breakpoint",
            format!("there is no breakpoint {number}"),
        )),
    }
}
