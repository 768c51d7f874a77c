//! The commands that show the machine's state without changing it.

use super::{Reply, address_and_count, bounded, duration, file_and_line, first_word, lines};
use crate::cpc::Chip;
use crate::debug::view::{Level, first_line, place};
use crate::debug::{Debugger, Stop};
use crate::diagnostic::Diagnostic;
use crate::files::{Kind, Outputs};

const WIDTH: usize = 80;
const LINES_AROUND: usize = 6;
const PROFILED_ROUTINES: usize = 20;

fn describe(debugger: &Debugger, level: &Level) -> String {
    match &level.line {
        Some(line) if level.is_rule => format!("rule at {}: {}", place(line), first_line(line)),
        Some(line) => format!("{} at {}: {}", level.name, place(line), line.text()),
        None => {
            let instruction = debugger.disassembly(level.address).next();
            format!(
                "{}: {}",
                level.name,
                instruction.map(|it| it.text).unwrap_or_default()
            )
        }
    }
}

/// Says why the machine stopped, and where.
pub fn position(debugger: &Debugger) -> String {
    let stack = debugger.stack();
    let [rule, code] = [true, false].map(|is_rule| stack.iter().find(|it| it.is_rule == is_rule));
    let is_stepping = debugger.stop() == Some(&Stop::Step);
    let code = code.filter(|_| rule.is_none() || debugger.stop() != Some(&Stop::ScriptStep));
    let levels = rule.filter(|_| !is_stepping).into_iter().chain(code);
    let reason = debugger.stop().and_then(Stop::message);
    lines(
        reason
            .into_iter()
            .chain(levels.map(|level| describe(debugger, level))),
    )
}

pub fn print(debugger: &mut Debugger, text: &str) -> Reply {
    value(debugger, text)
}

/// Shows the value of an expression, or else what a name of the script stands for.
pub fn value(debugger: &Debugger, text: &str) -> Reply {
    let value = match debugger.evaluate(text) {
        Ok(value) => value,
        Err(fault) => return debugger.script_value(text).ok_or(fault),
    };
    let Ok(word) = u16::try_from(value) else {
        return Ok(value.to_string());
    };
    let name = debugger.symbols.describe(debugger.session(), word);
    Ok(match word {
        0..256 => format!("{value} = &{value:02X}"),
        _ if name.starts_with('&') => format!("{value} = {name}"),
        _ => format!("{value} = &{value:04X} = {name}"),
    })
}

pub fn stack(debugger: &mut Debugger, _: &str) -> Reply {
    Ok(lines(
        debugger
            .stack()
            .iter()
            .map(|level| describe(debugger, level)),
    ))
}

pub fn list(debugger: &mut Debugger, text: &str) -> Reply {
    let (symbols, session) = (&debugger.symbols, debugger.session());
    let is_in_script = debugger.is_stopped_in_script()
        && matches!(
            debugger.stop(),
            Some(Stop::ScriptStep | Stop::Breakpoint { .. })
        );
    let levels = match is_in_script {
        true => debugger.script_stack(),
        false => debugger.stack(),
    };
    let here = levels.into_iter().find(|it| it.is_rule == is_in_script);
    let here = here.and_then(|level| level.line);
    let (source, middle) = match file_and_line(text) {
        Some((file, line)) => (symbols.source(file)?, line),
        None => {
            let line = match text {
                "" => here.as_ref(),
                _ => symbols.line(session, debugger.address(text)?),
            };
            let fault = || {
                Diagnostic::error("no-source", "this code has no source").hint("try `disassemble`")
            };
            line.map(|line| (line.source(), line.line()))
                .ok_or_else(fault)?
        }
    };
    let near = source
        .lines()
        .filter(|line| line.line().abs_diff(middle) <= LINES_AROUND);
    let shown = lines(near.map(|line| {
        let is_here = here
            .as_ref()
            .is_some_and(|here| place(here) == place(&line));
        let row = format!(
            "{} {:4}  {}",
            if is_here { '>' } else { ' ' },
            line.line(),
            line.text()
        );
        row.trim_end().replace('\t', "    ")
    }));
    match shown.is_empty() {
        true => Err(Diagnostic::in_file(
            "no-such-line",
            source.path(),
            format!("there is no line {middle}"),
        )),
        false => Ok(shown),
    }
}

pub fn disassemble(debugger: &mut Debugger, text: &str) -> Reply {
    let (start, count) =
        address_and_count(debugger, if text.is_empty() { "pc" } else { text }, 10)?;
    Ok(lines(debugger.disassembly(start).take(count.into()).map(
        |it| {
            let label = it
                .label
                .map(|label| format!("{label}:\n"))
                .unwrap_or_default();
            let micros = match it.micros {
                (shortest, longest) if shortest == longest => shortest.to_string(),
                (shortest, longest) => format!("{shortest}/{longest}"),
            };
            format!(
                "{label}  &{:04X}  {:11}  {micros:3}  {}",
                it.address, it.bytes, it.text
            )
        },
    )))
}

pub fn trace(debugger: &mut Debugger, count: &str) -> Reply {
    let count = bounded(
        debugger,
        if count.is_empty() { "20" } else { count },
        1..=10_000,
    )?;
    let (now, trace) = (debugger.session().micros(), debugger.trace(count.into()));
    if trace.is_empty() {
        return Ok("No instruction has run since the history starts".into());
    }
    let head = "  us ago  AF   BC   DE   HL   IX   IY   SP    address".to_owned();
    let rows = trace.iter().map(|it| {
        let (r, instruction) = (&it.registers, &it.instruction);
        let pairs =
            [r.af(), r.bc(), r.de(), r.hl(), r.ix, r.iy, r.sp].map(|it| format!("{it:04X}"));
        let label = instruction.label.iter().map(|label| format!("{label}: "));
        let (ago, label) = (now - it.micros, String::from_iter(label));
        format!(
            "{ago:8}  {}  &{:04X}  {label}{}",
            pairs.join(" "),
            r.pc,
            instruction.text
        )
    });
    Ok(lines([head].into_iter().chain(rows)))
}

/// Formats each chip as a paragraph, with line breaks only between fields.
fn paragraphs(chips: impl IntoIterator<Item = Chip>) -> String {
    let mut rows = Vec::new();
    for chip in chips {
        let mut row = format!("{:10}", chip.name);
        for (index, (name, value)) in chip.fields.iter().enumerate() {
            let field = format!("  {name}={value}");
            if index > 0 && row.chars().count() + field.chars().count() > WIDTH {
                rows.push(std::mem::replace(&mut row, " ".repeat(10)));
            }
            row += &field;
        }
        rows.push(row.trim_end().to_owned());
    }
    lines(rows)
}

pub fn registers(debugger: &mut Debugger, _: &str) -> Reply {
    Ok(paragraphs([debugger.z80()]))
}

pub fn chips(debugger: &mut Debugger, name: &str) -> Reply {
    let mut chips = debugger.machine().chips();
    let names = Vec::from_iter(chips.iter().map(|chip| chip.name)).join(", ");
    chips.retain(|chip| chip.name.to_lowercase().starts_with(&name.to_lowercase()));
    match chips.is_empty() {
        true => Err(Diagnostic::error(
            "unknown-chip",
            format!("the chips are: {names}"),
        )),
        false => Ok(paragraphs(chips)),
    }
}

pub fn game(debugger: &mut Debugger, _: &str) -> Reply {
    match debugger.game_state() {
        parts if parts.is_empty() => {
            Err(Diagnostic::error("game-not-running", "no game has begun"))
        }
        parts => Ok(paragraphs(parts)),
    }
}

pub fn screen(debugger: &mut Debugger, file: &str) -> Reply {
    if file.is_empty() {
        return Ok(debugger.session().screen_text());
    }
    if !file.to_lowercase().ends_with(".png") {
        return Err(Diagnostic::error(
            "unknown-file-type",
            "the file's name must end in .png",
        ));
    }
    Outputs::default().write(file.as_ref(), Kind::Screenshot, debugger.picture().to_png())?;
    Ok(format!("wrote {file}"))
}

pub fn profile(debugger: &mut Debugger, arguments: &str) -> Reply {
    let (wants_worst, time) = match first_word(arguments) {
        ("worst", time) => (true, time),
        _ => (false, arguments),
    };
    let mut time = debugger.recent_time(duration(time)?);
    if wants_worst {
        let frame = debugger.busiest_frame(time);
        time = frame.ok_or_else(|| {
            Diagnostic::error("no-whole-frame", "no whole frame has run in that time")
        })?;
    }
    let profile = debugger.profile(time.clone());
    let (micros, halted) = (profile.micros, profile.halted);
    let head = [
        match wants_worst {
            true => format!(
                "the busiest frame starts at time {}: {} us of work, and {halted} in halt",
                time.start,
                micros - halted
            ),
            false => format!("{micros} us, of which {halted} in halt"),
        },
        format!(
            "{:>10} {:>10} {:>7}  routine",
            "own us", "total us", "calls"
        ),
    ];
    let rows = profile.routines.iter().take(PROFILED_ROUTINES).map(|it| {
        let name = debugger.symbols.describe(debugger.session(), it.address);
        format!("{:10} {:10} {:7}  {name}", it.own, it.total, it.calls)
    });
    Ok(lines(head.into_iter().chain(rows)))
}
