//! The console's commands. The editor's and the window's consoles take the same ones.

mod breakpoints;
mod execution;
mod inspection;

pub use breakpoints::start_over;
pub use inspection::position;
pub(super) use {breakpoints::add_breakpoint, execution::set};

use super::Debugger;
use crate::diagnostic::Diagnostic;
use crate::locale;
use crate::replay;
use crate::session::SECOND;

type Reply = Result<String, Diagnostic>;

struct Command {
    name: &'static str,
    /// The length of the command's shortest abbreviation.
    letters: usize,
    arguments: &'static str,
    help: &'static str,
    run: fn(&mut Debugger, &str) -> Reply,
}

const fn command(
    name: &'static str,
    letters: usize,
    arguments: &'static str,
    help: &'static str,
    run: fn(&mut Debugger, &str) -> Reply,
) -> Command {
    Command {
        name,
        letters,
        arguments,
        help,
        run,
    }
}

#[rustfmt::skip]
const COMMANDS: &[Command] = &[
    command("break", 1, "[PLACE [if TEST]]", "stop at ADDRESS, FILE:LINE, raster LINE [COLUMN], interrupt or room [N]; alone, list them", breakpoints::add_breakpoint),
    command("watch", 1, "[read|access] WHAT [if TEST]", "stop at a write to ADDRESS[,LENGTH] or port PORT, or when a script's variable changes", breakpoints::watch),
    command("delete", 3, "[N]", "remove a breakpoint, or all", breakpoints::delete),
    command("continue", 1, "[TIME]", "run to a breakpoint, to the end of the input, or for 10 s", execution::resume),
    command("step", 1, "[N]", "run an instruction, into calls and interrupts", execution::step),
    command("next", 1, "[N]", "run an instruction, over calls and interrupts", execution::next),
    command("finish", 1, "", "run until this routine returns", execution::finish),
    command("back", 2, "[MOVE|write ADDRESS]", "step, next, finish or continue backwards; or go to before the last write", execution::back),
    command(">", 1, "TEXT", "type a line, and run to the next prompt", execution::line),
    command("type", 1, "TEXT", "type it; \\n is Return", execution::type_text),
    command("key", 1, "NAME...", "press keys together", execution::key),
    command("set", 3, "WHAT = VALUE", "change a register, [ADDRESS] or word[ADDRESS]", execution::set),
    command("print", 1, "EXPRESSION", "show a value", inspection::print),
    command("stack", 3, "", "show the calls that led here", inspection::stack),
    command("list", 1, "[ADDRESS|FILE:LINE]", "show the source", inspection::list),
    command("disassemble", 1, "[ADDRESS[,COUNT]]", "show instructions", inspection::disassemble),
    command("memory", 1, "[BLOCK:]ADDRESS[,LENGTH]", "show what the Z80 would read, or a 16K block of RAM", inspection::memory),
    command("registers", 1, "", "show the Z80, the raster and the time", inspection::registers),
    command("chips", 2, "[NAME]", "show the other chips", inspection::chips),
    command("game", 1, "", "show the room, the variables and the things at hand", inspection::game),
    command("screen", 2, "[FILE.png]", "show the screen's text, or save the half-drawn frame", inspection::screen),
    command("profile", 3, "[worst] [TIME]", "microseconds by routine, over the last run or the last TIME; or in its busiest frame", inspection::profile),
    command("help", 1, "", "show this list", help),
];

/// Carries out a line. A blank one, or one that starts with `#`, does nothing.
pub fn execute(debugger: &mut Debugger, line: &str) -> Reply {
    let line = line.trim();
    if line.is_empty() || line.starts_with('#') {
        return Ok(String::new());
    }
    let (word, arguments) = line
        .strip_prefix('>')
        .map_or(first_word(line), |text| (">", text.trim()));
    let is_meant = |it: &&Command| word.len() >= it.letters && it.name.starts_with(word);
    let command = COMMANDS.iter().find(is_meant).ok_or_else(|| {
        Diagnostic::error("unknown-command", format!("`{word}` is not a command"))
            .hint("`help` lists them")
            .suggest(word, COMMANDS.iter().map(|it| it.name))
    })?;
    let usage = format!("usage: {} {}", command.name, command.arguments);
    let reply = match command.arguments.is_empty() && !arguments.is_empty() {
        true => Err(Diagnostic::error(
            "wrong-argument-count",
            format!("`{}` takes no argument", command.name),
        )),
        false => (command.run)(debugger, arguments),
    };
    let reply = reply.map_err(|fault| match fault.hint {
        Some(_) => fault,
        None => fault.hint(usage.trim_end()),
    })?;
    let notices = (debugger.keep_discs())
        .unwrap_or_else(|it| vec![format!("error: {}", locale::text(&it.message))]);
    Ok(lines([reply].into_iter().chain(notices)))
}

fn help(_: &mut Debugger, _: &str) -> Reply {
    let usage = |it: &Command| format!("{} {}", it.name, it.arguments);
    Ok(lines(
        COMMANDS
            .iter()
            .map(|it| format!("{:35} {}", usage(it), it.help)),
    ))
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
    Some((file.as_ref(), line.parse().ok()?))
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
    let mut depth = 0;
    let is_outer_comma = |next| {
        depth += i32::from(next == '(') - i32::from(next == ')');
        depth == 0 && next == ','
    };
    match text.split_once(is_outer_comma) {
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
