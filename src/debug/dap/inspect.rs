//! The requests that inspect a stopped machine.

use super::{Answer, text};
use crate::cpc::Chip;
use crate::debug::Debugger;
use crate::diagnostic::{Diagnostic, Source};
use crate::files::{Files, HostFiles};
use serde_json::{Value, json};

const MOST_INSTRUCTIONS: i64 = 10_000;
const LONGEST_INSTRUCTION: i64 = 4;

fn reference(address: i64) -> String {
    format!("0x{address:04X}")
}

/// Finds the item that one of the protocol's references stands for. References count from 1.
fn by_reference<T>(items: impl IntoIterator<Item = T>, reference: &Value) -> Result<T, Diagnostic> {
    let index = reference.as_u64().and_then(|number| number.checked_sub(1));
    let item = index.and_then(|index| items.into_iter().nth(index as usize));
    item.ok_or_else(|| {
        Diagnostic::error("invalid-request", format!("{reference} refers to nothing"))
    })
}

/// Describes a source file to the editor. The built-in engine is not on the host's disc, so it gets
/// a reference by which the editor asks for its text.
fn source(debugger: &Debugger, source: &Source) -> Value {
    let path = source.path();
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_on_disc = HostFiles
        .source(path)
        .is_ok_and(|it| it.text() == source.text());
    match std::path::absolute(path).ok().filter(|_| is_on_disc) {
        Some(path) => json!({ "name": name, "path": path.to_string_lossy() }),
        None => {
            let index = debugger
                .sources()
                .iter()
                .take_while(|it| it.path() != path)
                .count();
            json!({ "name": name, "path": path.to_string_lossy(), "sourceReference": index + 1 })
        }
    }
}

pub fn source_text(debugger: &Debugger, arguments: &Value) -> Answer {
    let source = by_reference(debugger.sources(), &arguments["sourceReference"])?;
    Ok(json!({ "content": source.text() }))
}

pub fn stack(debugger: &Debugger, arguments: &Value, line_shift: usize) -> Value {
    let levels = debugger.stack();
    let number = |name: &str| {
        arguments[name]
            .as_u64()
            .filter(|&it| it > 0)
            .map(|it| it as usize)
    };
    let wanted = (levels.iter().enumerate())
        .skip(number("startFrame").unwrap_or(0))
        .take(number("levels").unwrap_or(usize::MAX));
    let frames = wanted.map(|(id, level)| {
        let mut frame = json!({
            "id": id + 1,
            "name": level.name,
            "line": 0,
            "column": 0,
            "instructionPointerReference": reference(level.address.into()),
        });
        if let Some(line) = &level.line {
            frame["source"] = source(debugger, line.source());
            frame["line"] = (line.line() - line_shift).into();
            frame["column"] = line.start_position().utf16_column.into();
        }
        frame
    });
    json!({ "stackFrames": Vec::from_iter(frames), "totalFrames": levels.len() })
}

fn field_groups(debugger: &Debugger) -> impl Iterator<Item = Chip> {
    [debugger.z80()]
        .into_iter()
        .chain(debugger.game_state())
        .chain(debugger.machine().chips())
}

pub fn scopes(debugger: &Debugger) -> Value {
    let scopes = field_groups(debugger).enumerate().map(|(index, part)| {
        json!({ "name": part.name, "variablesReference": index + 1, "expensive": false })
    });
    json!({ "scopes": Vec::from_iter(scopes) })
}

pub fn variables(debugger: &Debugger, arguments: &Value) -> Answer {
    let fields = by_reference(field_groups(debugger), &arguments["variablesReference"])?
        .fields
        .into_iter();
    let variable = |(name, value)| json!({ "name": name, "value": value, "variablesReference": 0 });
    Ok(json!({ "variables": Vec::from_iter(fields.map(variable)) }))
}

pub fn set_register(debugger: &mut Debugger, arguments: &Value) -> Answer {
    if arguments["variablesReference"] != 1 {
        return Err(Diagnostic::error(
            "cannot-be-set",
            "only the Z80's registers can be set",
        ));
    }
    let name = text(arguments, "name")?;
    debugger.assign(name, text(arguments, "value")?)?;
    let field = debugger
        .z80()
        .fields
        .into_iter()
        .find(|field| field.0 == name);
    Ok(json!({ "value": field.unwrap_or_default().1 }))
}

pub fn disassemble(debugger: &Debugger, arguments: &Value, line_shift: usize) -> Answer {
    let number = |name: &str, most: i64| arguments[name].as_i64().unwrap_or(0).clamp(-most, most);
    let base = debugger.address(text(arguments, "memoryReference")?)?;
    let base = base.wrapping_add(number("offset", 0xFFFF) as u16);
    let skipped = number("instructionOffset", MOST_INSTRUCTIONS);
    let count = number("instructionCount", MOST_INSTRUCTIONS).max(0) as usize;

    // Instructions cannot be read backwards: start early, and at a label if there is one.
    let wanted_before = (-skipped).max(0);
    let early = (i64::from(base) - wanted_before * LONGEST_INSTRUCTION).max(0) as u16;
    let memory = debugger.machine().memory();
    let early = debugger.symbols.routine(memory, early).unwrap_or(early);
    let before = Vec::from_iter(
        debugger
            .disassembly(early)
            .take_while(|it| (early..base).contains(&it.address)),
    );
    let padding = (before.len() as i64..wanted_before).map(|at| {
        let address = (at - wanted_before).to_string();
        json!({ "address": address, "instruction": "", "presentationHint": "invalid" })
    });
    let surplus = (before.len() as i64 + skipped).max(0) as usize;
    let instructions = before
        .into_iter()
        .chain(debugger.disassembly(base))
        .skip(surplus)
        .map(|it| {
            let address = reference(it.address.into());
            let mut row =
                json!({ "address": address, "instructionBytes": it.bytes, "instruction": it.text });
            if let Some(label) = it.label {
                row["symbol"] = label.into();
            }
            if let Some(line) = it.line {
                row["location"] = source(debugger, line.source());
                row["line"] = (line.line() - line_shift).into();
            }
            row
        });
    Ok(json!({ "instructions": Vec::from_iter(padding.chain(instructions).take(count)) }))
}
