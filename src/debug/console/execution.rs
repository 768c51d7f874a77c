//! The commands that run the machine forwards or backwards, or change it.

use super::{Reply, bounded, duration, first_word, position};
use crate::cpc::Key;
use crate::debug::expression::Expression;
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
    debugger.go(motion, debugger.input_left() + RUN_LIMIT)
}

fn repeat(
    debugger: &mut Debugger,
    count: &str,
    once: impl Fn(&mut Debugger) -> Result<(), Diagnostic>,
) -> Reply {
    let count = if count.is_empty() { "1" } else { count };
    for _ in 0..bounded(debugger, count, 1..=10_000)? {
        once(debugger)?;
        if debugger.stop() != Some(&Stop::Step) {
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

pub fn step(debugger: &mut Debugger, count: &str) -> Reply {
    repeat(debugger, count, |debugger| go(debugger, Motion::Step))
}

pub fn next(debugger: &mut Debugger, count: &str) -> Reply {
    repeat(debugger, count, |debugger| go(debugger, Motion::Over))
}

pub fn finish(debugger: &mut Debugger, _: &str) -> Reply {
    repeat(debugger, "", |debugger| go(debugger, Motion::Out))
}

pub fn back(debugger: &mut Debugger, text: &str) -> Reply {
    let (motion, count) = match first_word(text) {
        ("write", address) => {
            debugger.go_back_to_write(debugger.address(address)?)?;
            return Ok(stop_report(debugger));
        }
        ("step" | "s", count) => (Motion::Step, count),
        ("next" | "n", count) => (Motion::Over, count),
        ("finish" | "f", "") => (Motion::Out, ""),
        ("continue" | "c", "") => (Motion::Continue, ""),
        _ => (Motion::Step, text),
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
    go(debugger, Motion::Continue)?;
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
    let value = debugger.evaluate(value)?;
    let fitted = |bits: u16| match (-(1 << (bits - 1))..1 << bits).contains(&value) {
        true => Ok(value as u16),
        false => Err(Diagnostic::error(
            "out-of-range",
            format!("{value} does not fit in {bits} bits"),
        )),
    };
    match Expression::parse(place, &debugger.symbols)? {
        Expression::Register(register) => {
            let value = fitted(register.bits.into())?;
            debugger.act(|session| {
                let registers = session.machine_mut().registers_mut();
                (register.set)(registers, value);
                registers.halted &= register.name != "pc";
            });
        }
        Expression::Memory(address, size) => {
            let (start, value) = (
                address.evaluate(debugger.session(), 0) as u16,
                fitted(8 * size)?,
            );
            debugger.act(|session| {
                for (at, byte) in (0..size).zip(value.to_le_bytes()) {
                    session.machine_mut().poke(start.wrapping_add(at), byte);
                }
            });
        }
        _ => {
            return Err(Diagnostic::error(
                "cannot-be-set",
                "only a register or memory can be set",
            ));
        }
    }
    Ok(String::new())
}
