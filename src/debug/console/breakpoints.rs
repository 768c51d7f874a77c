//! The commands that set, list and remove breakpoints.

use super::{Reply, address_and_count, block_and_rest, bounded, file_and_line, first_word, lines};
use crate::debug::breakpoint::Direction;
use crate::debug::symbols::Home;
use crate::debug::{Breakpoint, Debugger, Trap};
use crate::diagnostic::Diagnostic;
use crate::game::RoomId;
use crate::session::Bank;
use std::ops::RangeInclusive;

fn with_condition(text: &str) -> (&str, Option<&str>) {
    match text.split_once(" if ") {
        Some((place, condition)) => (place.trim(), Some(condition.trim())),
        None => (text.trim(), None),
    }
}

fn announce(breakpoint: &Breakpoint) -> String {
    let notes = [
        (breakpoint.is_temporary, "temporary".to_owned()),
        (!breakpoint.is_enabled, "disabled".to_owned()),
        (breakpoint.hits == 1, "hit once".to_owned()),
        (
            breakpoint.hits > 1,
            format!("hit {} times", breakpoint.hits),
        ),
    ];
    let notes = notes
        .iter()
        .filter(|it| it.0)
        .map(|it| format!(" ({})", it.1));
    let (id, description) = (breakpoint.id, &breakpoint.description);
    format!("Breakpoint {id}: {description}{}", String::from_iter(notes))
}

/// Parses `[BLOCK:]ADDRESS[,LENGTH]`. With no block, `home_of` finds the memory from the address.
fn range_and_home(
    debugger: &Debugger,
    text: &str,
    home_of: impl Fn(&str, u16) -> Home,
) -> Result<(RangeInclusive<u16>, Home), Diagnostic> {
    let (block, text) = block_and_rest(debugger, text)?;
    let (start, length) = address_and_count(debugger, text, 1)?;
    let home = block.map_or_else(|| home_of(text, start), |it| Home::Bank(Bank::block(it)));
    Ok((start..=start.saturating_add(length - 1), home))
}

/// Reads the arguments of `break`.
pub fn breakpoint(debugger: &Debugger, text: &str) -> Result<Breakpoint, Diagnostic> {
    let (place, condition) = with_condition(text);
    if let Some((file, line)) = file_and_line(place) {
        return debugger.line_breakpoint(file, line, condition);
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
        (("rule", ""), Some(_)) => Trap::Rule(None),
        (("room", ""), Some(_)) => Trap::Room(None),
        (("room", name), Some(game)) => Trap::Room(Some(match game.room_named(name) {
            Ok(room) => room,
            Err(fault) => {
                let number = debugger.evaluate(name).ok();
                let room = number.and_then(|it| u8::try_from(it).ok()).map(RoomId);
                room.filter(|it| game.rooms.contains_key(it)).ok_or(fault)?
            }
        })),
        _ => {
            let home_of = |text: &str, address| debugger.symbols.code_home(text, address);
            let (range, home) = range_and_home(debugger, place, home_of)?;
            Trap::Address(range, home)
        }
    };
    debugger.breakpoint(place, trap, condition)
}

/// Reads the arguments of `watch`.
pub fn watchpoint(debugger: &Debugger, text: &str) -> Result<Breakpoint, Diagnostic> {
    let (place, condition) = with_condition(text);
    let (direction, what) = match first_word(place) {
        ("read", what) if !what.is_empty() => (Direction::Read, what),
        ("access", what) if !what.is_empty() => (Direction::Both, what),
        _ => (Direction::Write, place),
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
            let home_of = |text: &str, address| debugger.symbols.data_home(text, address);
            let (range, home) = range_and_home(debugger, what, home_of)?;
            Trap::Memory(range, direction, home)
        }
    };
    debugger.breakpoint(place, trap, condition)
}

pub fn add(debugger: &mut Debugger, text: &str) -> Reply {
    Ok(match (text, debugger.breakpoints()) {
        ("", []) => "There is no breakpoint".into(),
        ("", all) => lines(all.iter().map(announce)),
        _ => announce(debugger.break_at(text)?),
    })
}

pub fn add_temporary(debugger: &mut Debugger, text: &str) -> Reply {
    let mut breakpoint = breakpoint(debugger, text)?;
    breakpoint.is_temporary = true;
    Ok(announce(debugger.add(breakpoint)))
}

pub fn watch(debugger: &mut Debugger, text: &str) -> Reply {
    Ok(announce(debugger.add(watchpoint(debugger, text)?)))
}

/// Reads the numbers of breakpoints. An empty list stands for all of them.
fn ids(debugger: &Debugger, numbers: &str) -> Result<Vec<usize>, Diagnostic> {
    let all = debugger.breakpoints().iter().map(|it| it.id);
    if numbers.is_empty() {
        return Ok(all.collect());
    }
    let id = |number: &str| {
        all.clone()
            .find(|&id| number.parse() == Ok(id))
            .ok_or_else(|| {
                let message = format!("there is no breakpoint {number}");
                Diagnostic::error("unknown-breakpoint", message)
            })
    };
    let numbers = numbers.split([' ', ',']).filter(|it| !it.is_empty());
    numbers.map(id).collect()
}

pub fn delete(debugger: &mut Debugger, numbers: &str) -> Reply {
    let ids = ids(debugger, numbers)?;
    debugger.remove(|it| ids.contains(&it.id));
    Ok(String::new())
}

pub fn switch<const IS_ENABLED: bool>(debugger: &mut Debugger, numbers: &str) -> Reply {
    for id in ids(debugger, numbers)? {
        debugger.set_enabled(id, IS_ENABLED);
    }
    Ok(String::new())
}
