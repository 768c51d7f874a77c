//! The commands that run the machine forwards or backwards, or change it.

use super::{Reply, bounded, duration, first_word, position};
use crate::cpc::{Key, Output};
use crate::debug::{Debugger, Motion, Stop};
use crate::diagnostic::Diagnostic;
use crate::locale;
use crate::session::{SECOND, Session};
use crate::text::unescaped;

/// How long a run goes on once its input has ended, so that no command hangs.
const RUN_LIMIT: u64 = 10 * SECOND;

/// Reports what the program printed during a run, and then where it stopped.
fn stop_report(debugger: &mut Debugger) -> String {
    let text = debugger.take_text();
    let quoted = text
        .trim_matches('\n')
        .lines()
        .map(|line| format!("| {line}").trim_end().to_owned());
    super::lines(quoted.chain([position(debugger)]))
}

fn go(debugger: &mut Debugger, motion: Motion) -> Result<(), Diagnostic> {
    debugger.start(motion)?;
    finish_run(debugger);
    Ok(())
}

fn finish_run(debugger: &mut Debugger) {
    debugger.advance(debugger.input_left() + RUN_LIMIT, &mut Output::default());
    debugger.pause();
}

/// Reads the `script` that may follow a move, and makes it go by a script's lines.
fn by_unit(motion: Motion, text: &str) -> (Motion, &str) {
    match (motion, first_word(text)) {
        (Motion::Step, ("script", rest)) => (Motion::LineStep, rest),
        (Motion::Over, ("script", rest)) => (Motion::LineOver, rest),
        (Motion::Out, ("script", rest)) => (Motion::LineOut, rest),
        _ => (motion, text),
    }
}

fn forwards(debugger: &mut Debugger, motion: Motion, text: &str) -> Reply {
    let (motion, count) = by_unit(motion, text);
    repeat(debugger, count, |debugger| go(debugger, motion))
}

fn repeat(
    debugger: &mut Debugger,
    count: &str,
    once: impl Fn(&mut Debugger) -> Result<(), Diagnostic>,
) -> Reply {
    let count = if count.is_empty() { "1" } else { count };
    for _ in 0..bounded(debugger, count, 1..=10_000)? {
        once(debugger)?;
        if !matches!(debugger.stop(), Some(Stop::Step | Stop::ScriptStep)) {
            break;
        }
    }
    Ok(stop_report(debugger))
}

pub fn resume(debugger: &mut Debugger, time: &str) -> Reply {
    match duration(time)? {
        Some(limit) => debugger.go(Motion::Continue, limit)?,
        None => go(debugger, Motion::Continue)?,
    }
    Ok(stop_report(debugger))
}

pub fn step(debugger: &mut Debugger, text: &str) -> Reply {
    forwards(debugger, Motion::Step, text)
}

pub fn next(debugger: &mut Debugger, text: &str) -> Reply {
    forwards(debugger, Motion::Over, text)
}

pub fn finish(debugger: &mut Debugger, text: &str) -> Reply {
    forwards(debugger, Motion::Out, text)
}

pub fn until(debugger: &mut Debugger, place: &str) -> Reply {
    let registers = debugger.machine().registers();
    // A halted Z80 already points past its `halt`.
    let below = debugger
        .disassembly(registers.pc)
        .nth(usize::from(!registers.halted))
        .map_or(0, |it| it.address);
    let below = below.to_string();
    debugger.run_to(if place.is_empty() { &below } else { place })?;
    finish_run(debugger);
    Ok(stop_report(debugger))
}

pub fn back(debugger: &mut Debugger, text: &str) -> Reply {
    let (motion, count) = match first_word(text) {
        ("write", address) => {
            if let Some(variable) = debugger.symbols.variable(address) {
                debugger.go_back_to_change(address, variable)?;
            } else {
                let (block, address) = super::block_and_rest(debugger, address)?;
                debugger.go_back_to_write(block, debugger.address(address)?)?;
            }
            return Ok(stop_report(debugger));
        }
        ("until" | "u", place) => {
            debugger.go_back_to(place)?;
            return Ok(stop_report(debugger));
        }
        ("step" | "s", rest) => by_unit(Motion::Step, rest),
        ("next" | "n", rest) => by_unit(Motion::Over, rest),
        ("finish" | "f", rest) => by_unit(Motion::Out, rest),
        ("continue" | "c", "") => (Motion::Continue, ""),
        _ => by_unit(Motion::Step, text),
    };
    repeat(debugger, count, |debugger| debugger.go_back(motion))
}

/// Plays an input with the breakpoints armed. If the input makes the program hang, they can still
/// show where.
fn play(
    debugger: &mut Debugger,
    input: impl FnOnce(&mut Session) -> Result<(), Diagnostic>,
) -> Reply {
    let played = debugger.act(input);
    if debugger.input_left() == 0 {
        return played.map(|()| String::new());
    }
    // An editor may have left a step waiting for this input.
    if debugger.stop().is_some() {
        debugger.start(Motion::Continue)?;
    }
    finish_run(debugger);
    Ok(match played {
        Err(fault) if debugger.input_left() == 0 => {
            format!(
                "{}\n{}",
                locale::text(&fault.message),
                stop_report(debugger)
            )
        }
        _ => stop_report(debugger),
    })
}

pub fn line(debugger: &mut Debugger, text: &str) -> Reply {
    debugger.session().check_line(text)?;
    play(debugger, |session| session.command(text).map(drop))
}

pub fn type_text(debugger: &mut Debugger, text: &str) -> Reply {
    let text = unescaped(text);
    debugger.session().check_typable(&text)?;
    play(debugger, |session| {
        session.type_text(&text);
        session.finish_typing()
    })
}

pub fn key(debugger: &mut Debugger, names: &str) -> Reply {
    let key = |name| {
        Key::from_name(name).ok_or_else(|| {
            let fault = Diagnostic::error("unknown-key", format!("there is no key `{name}`"));
            fault.suggest(name, Key::all().map(Key::name))
        })
    };
    let keys: Vec<_> = names
        .split_whitespace()
        .map(key)
        .collect::<Result<_, _>>()?;
    if keys.is_empty() {
        return Err(Diagnostic::error(
            "expected-value",
            "expected the name of a key",
        ));
    }
    play(debugger, |session| {
        session.tap(&keys);
        session.finish_typing()
    })
}

pub fn set(debugger: &mut Debugger, text: &str) -> Reply {
    let (place, value) = text
        .split_once('=')
        .ok_or_else(|| Diagnostic::error("expected-value", "expected `=`"))?;
    debugger.assign(place, value)?;
    Ok(String::new())
}
