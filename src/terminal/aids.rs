//! The play-testing aids, as lines that start with a slash.

use crate::diagnostic::Diagnostic;
use crate::host::HostStudio;
use crate::session::{Cheat, SECOND};
use crate::studio::{Command, QUICK_SLOTS};

/// In seconds.
const LONGEST_WAIT: u64 = 3600;

const AIDS: [(&str, &str); 12] = [
    ("/go ROOM", "go to a room, by its name or number"),
    ("/give OBJECT", "take an object, by its name or number"),
    ("/set NAME VALUE", "set a variable, SALLE or GLOBALE"),
    ("/wait SECONDS", "let a scenario's timers run for that long"),
    ("/trace", "show which rules fire or why none does, or stop"),
    (
        "/hint",
        "tell whether the game can still be won, and the next move",
    ),
    ("/back", "rewind to before the last line"),
    ("/save [1-9]", "write a quick save"),
    ("/load [1-9]", "go on from a quick save"),
    ("/screenshot", "write the screen as dedale-001.png"),
    ("/bug", "write all play so far as dedale-001.replay"),
    ("/help", "this list"),
];

/// Carries out a line. Returns what to tell the user.
pub fn obey(studio: &mut HostStudio, line: &str) -> Result<String, Diagnostic> {
    if line.trim().eq_ignore_ascii_case("/hint") {
        let search = studio.storage.adviser.ask(&studio.session)?;
        return Ok(search.join().expect("the search does not panic"));
    }
    let Some(command) = parse(studio, line)? else {
        return Ok(AIDS
            .map(|(usage, job)| format!("{usage:17}{job}"))
            .join("\n"));
    };
    let is_trace = matches!(command, Command::ToggleTrace);
    let is_rewind = matches!(command, Command::Rewind(_));
    let reply = studio.execute(command)?;
    if is_trace {
        let state = if studio.traces() { "on" } else { "off" };
        Ok(format!("the trace is {state}"))
    } else if is_rewind && reply.has_jumped {
        let (session, room) = (&studio.session, studio.session.state().room);
        let room = session.compiled().map(|it| it.game.room_name(room));
        Ok(format!("rewound, to room {}", room.unwrap_or_default()))
    } else if is_rewind {
        Err(Diagnostic::error(
            "nothing-to-rewind",
            "there is nothing to rewind",
        ))
    } else {
        Ok(reply.notice)
    }
}

/// The command that a line stands for. None if it asks for help.
fn parse(studio: &HostStudio, line: &str) -> Result<Option<Command>, Diagnostic> {
    let spaced = line.replace('=', " ");
    let words = Vec::from_iter(spaced.split_whitespace());
    let (name, arguments) = words.split_first().unwrap_or((&"", &[]));
    Ok(Some(match (&name.to_lowercase()[..], arguments) {
        ("/go", [_, ..]) => Command::Cheat(Cheat::Go(arguments.join(" "))),
        ("/give", [_, ..]) => Command::Cheat(Cheat::Give(arguments.join(" "))),
        ("/set", [name, value @ ..]) if !value.is_empty() => {
            Command::Cheat(Cheat::Set(name.to_string(), value.join(" ")))
        }
        ("/wait", [seconds]) => {
            let seconds = seconds.parse::<u64>().ok().filter(|it| *it <= LONGEST_WAIT);
            let refusal = || {
                Diagnostic::error(
                    "out-of-range",
                    format!("a wait is 0 to {LONGEST_WAIT} seconds"),
                )
            };
            Command::Wait(seconds.ok_or_else(refusal)? * SECOND)
        }
        ("/trace", []) => Command::ToggleTrace,
        ("/back", []) => Command::Rewind(0),
        ("/save", [] | [_]) => Command::QuickSave(slot(arguments)?),
        ("/load", [] | [_]) => Command::QuickLoad(slot(arguments)?),
        ("/screenshot", []) => Command::Screenshot(studio.session.screenshot().to_png()),
        ("/bug", []) => Command::BugReport,
        ("/help" | "/", _) => return Ok(None),
        (name, _) => {
            let is_its = |(usage, _): &&(&str, &str)| usage.split(' ').next() == Some(name);
            return Err(match AIDS.iter().find(is_its) {
                Some((usage, _)) => {
                    Diagnostic::error("expected-value", format!("expected `{usage}`"))
                }
                None => Diagnostic::error("unknown-command", format!("there is no aid `{name}`"))
                    .hint("/help lists them"),
            });
        }
    }))
}

fn slot(arguments: &[&str]) -> Result<u8, Diagnostic> {
    let slot = arguments.first().map_or(Some(1), |slot| slot.parse().ok());
    (slot.filter(|slot| QUICK_SLOTS.contains(slot)))
        .ok_or_else(|| Diagnostic::error("out-of-range", "quick saves are numbered 1 to 9"))
}
