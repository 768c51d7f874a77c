//! The console's commands. The editor's and the window's consoles take the same ones.

mod breakpoints;
mod commands;
mod execution;
mod inspection;
mod memory;

pub use super::reload::start_over;
pub(super) use breakpoints::{breakpoint, watchpoint};
pub use commands::complete;
pub use inspection::{position, value};

use super::Debugger;
use crate::diagnostic::Diagnostic;
use crate::locale;
use crate::replay;
use crate::session::SECOND;
use commands::Command;

type Reply = Result<String, Diagnostic>;

/// Splits a line into its command and its arguments.
fn parse(line: &str) -> Result<(&'static Command, &str), Diagnostic> {
    let typed = line.strip_prefix('>').map(|text| (">", text.trim()));
    let (word, arguments) = typed.unwrap_or(first_word(line));
    Ok((Command::named(word)?, arguments))
}

/// Whether a line starts with the name of a command.
pub fn is_command(line: &str) -> bool {
    parse(line.trim()).is_ok()
}

/// Carries out a line. A blank one, or one that starts with `#`, does nothing.
pub fn execute(debugger: &mut Debugger, line: &str) -> Reply {
    let line = line.trim();
    if line.is_empty() || line.starts_with('#') {
        return Ok(String::new());
    }
    let (command, arguments) = parse(line)?;
    let reply = match command.arguments.is_empty() && !arguments.is_empty() {
        true => Err(Diagnostic::error(
            "wrong-argument-count",
            format!("`{}` takes no argument", command.name),
        )),
        false => (command.run)(debugger, arguments),
    };
    let reply = reply.map_err(|fault| match fault.hint {
        Some(_) => fault,
        None => fault.hint(format!("usage: {}", command.usage())),
    })?;
    let notices = (debugger.keep_discs())
        .unwrap_or_else(|it| vec![format!("error: {}", locale::text(&it.message))]);
    Ok(lines([reply].into_iter().chain(notices)))
}

fn lines(lines: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(lines).join("\n")
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim())
}

/// Parses `FILE:LINE`.
fn file_and_line(text: &str) -> Option<(&std::path::Path, usize)> {
    let (file, line) = text.rsplit_once(':')?;
    let is_block = crate::asm::number(file.trim()).is_some();
    Some((file.as_ref(), line.parse().ok().filter(|_| !is_block)?))
}

/// Splits off the `BLOCK:` that may come before an address.
fn block_and_rest<'a>(
    debugger: &Debugger,
    text: &'a str,
) -> Result<(Option<usize>, &'a str), Diagnostic> {
    let Some((block, rest)) = text.split_once(':') else {
        return Ok((None, text));
    };
    let block = bounded(debugger, block, 0..=debugger.block_count() as u16 - 1)?;
    Ok((Some(block.into()), rest))
}

/// Splits at the first comma that is not between brackets.
fn split_outside_brackets(text: &str) -> Option<(&str, &str)> {
    let mut depth = 0;
    text.split_once(|next| {
        depth += i32::from(next == '(') - i32::from(next == ')');
        depth == 0 && next == ','
    })
}

/// Evaluates an expression whose value must be in `range`.
fn bounded(
    debugger: &Debugger,
    text: &str,
    range: std::ops::RangeInclusive<u16>,
) -> Result<u16, Diagnostic> {
    let (value, (least, most)) = (debugger.evaluate(text)?, range.clone().into_inner());
    let fitting = u16::try_from(value)
        .ok()
        .filter(|value| range.contains(value));
    fitting.ok_or_else(|| {
        Diagnostic::error(
            "out-of-range",
            format!("expected {least} to {most}, and found {value}"),
        )
    })
}

/// Parses `ADDRESS[,COUNT]`.
fn address_and_count(
    debugger: &Debugger,
    text: &str,
    default_count: u16,
) -> Result<(u16, u16), Diagnostic> {
    match split_outside_brackets(text) {
        Some((address, count)) => Ok((
            debugger.address(address)?,
            bounded(debugger, count, 1..=u16::MAX)?,
        )),
        None => Ok((debugger.address(text)?, default_count)),
    }
}

/// Parses an optional time into microseconds.
fn duration(text: &str) -> Result<Option<u64>, Diagnostic> {
    const LONGEST: u64 = 3_600 * SECOND;
    if text.is_empty() {
        return Ok(None);
    }
    replay::parse_duration(text)
        .filter(|&micros| micros <= LONGEST)
        .map(Some)
        .ok_or_else(|| {
            Diagnostic::error(
                "invalid-duration",
                format!(
                    "expected up to an hour as `N us`, `N frames` or `N s`, and found `{text}`"
                ),
            )
        })
}
