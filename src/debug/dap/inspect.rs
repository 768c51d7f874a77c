//! The requests that inspect a stopped machine: its calls, its variables and the values of expressions.

use super::adapter::Counting;
use super::machine_code::reference;
use crate::cpc::{Chip, Register};
use crate::debug::view::Level;
use crate::debug::{Debugger, console};
use crate::diagnostic::{self, Diagnostic};
use crate::files::{self, Files, HostFiles};
use crate::text::harmless;
use emmy_dap_types::requests::{
    CompletionsArguments, DataBreakpointInfoArguments, EvaluateArguments, ScopesArguments,
    SetVariableArguments, SourceArguments, StackTraceArguments, VariablesArguments,
};
use emmy_dap_types::responses::{
    CompletionsResponse, DataBreakpointInfoResponse, EvaluateResponse, ScopesResponse,
    SetVariableResponse, SourceResponse, StackTraceResponse, VariablesResponse,
};
use emmy_dap_types::types::{
    CompletionItem, DataBreakpointAccessType, EvaluateArgumentsContext, Scope,
    ScopePresentationhint, Source, StackFrame, StackFramePresentationhint, Variable,
};

/// The names of the two groups of fields that can be changed.
const Z80: &str = "Z80";
const SCRIPT_VARIABLES: &str = "Variables";

/// Finds the item that one of the protocol's references stands for. References count from 1.
fn by_reference<T>(items: impl IntoIterator<Item = T>, reference: i64) -> Result<T, Diagnostic> {
    let index = usize::try_from(reference)
        .ok()
        .and_then(|it| it.checked_sub(1));
    let item = index.and_then(|index| items.into_iter().nth(index));
    item.ok_or_else(|| {
        Diagnostic::error("invalid-request", format!("{reference} refers to nothing"))
    })
}

/// Describes a source file to the editor. The built-in engine is not on the host's disc, and another
/// file may have changed there, so they get a reference by which the editor asks for their text.
pub fn source(debugger: &Debugger, source: &diagnostic::Source) -> Source {
    let path = source.path();
    let is_on_disc = HostFiles
        .source(path)
        .is_ok_and(|it| it.original_text() == source.original_text());
    let whole = std::path::absolute(path).ok().filter(|_| is_on_disc);
    let index = debugger.sources().iter().position(|it| it.path() == path);
    Source {
        name: Some(files::file_name(path).to_string_lossy().into()),
        source_reference: index.filter(|_| whole.is_none()).map(|it| it as i32 + 1),
        path: Some(whole.as_deref().unwrap_or(path).to_string_lossy().into()),
        ..Source::default()
    }
}

pub fn source_text(
    debugger: &Debugger,
    wanted: SourceArguments,
) -> Result<SourceResponse, Diagnostic> {
    let source = by_reference(debugger.sources(), wanted.source_reference)?;
    Ok(SourceResponse {
        content: source.original_text().into(),
        mime_type: None,
    })
}

/// The frames of the stack. The editor shows the first, which is in the terms of what caused the stop.
fn levels(debugger: &Debugger) -> Vec<Level> {
    let mut levels = debugger.stack();
    if debugger.is_stopped_in_script() {
        levels.retain(|level| !level.is_rule);
        levels.splice(..0, debugger.script_stack());
    } else if levels[0].is_rule {
        levels.swap(0, 1);
    }
    levels
}

fn is_script_frame(debugger: &Debugger, id: Option<i64>) -> bool {
    by_reference(levels(debugger), id.unwrap_or(1)).is_ok_and(|level| level.is_rule)
}

pub fn stack(
    debugger: &Debugger,
    wanted: StackTraceArguments,
    counting: Counting,
) -> StackTraceResponse {
    let levels = levels(debugger);
    let count = |number: Option<i64>| usize::try_from(number?).ok().filter(|&it| it > 0);
    let frame = |(id, level): (i64, &Level)| StackFrame {
        id,
        name: harmless(&level.name),
        source: level.line.as_ref().map(|it| source(debugger, it.source())),
        line: level.line.as_ref().map_or(0, |it| counting.line(it)),
        column: level.line.as_ref().map_or(0, |it| counting.column(it)),
        instruction_pointer_reference: Some(reference(level.address)),
        presentation_hint: (levels[0].is_rule && !level.is_rule)
            .then_some(StackFramePresentationhint::Subtle),
        ..StackFrame::default()
    };
    let frames = (1..)
        .zip(&levels)
        .skip(count(wanted.start_frame).unwrap_or(0));
    StackTraceResponse {
        stack_frames: frames
            .take(count(wanted.levels).unwrap_or(usize::MAX))
            .map(frame)
            .collect(),
        total_frames: Some(levels.len() as i64),
    }
}

fn field_groups(debugger: &Debugger) -> impl Iterator<Item = Chip> {
    let game = debugger.game_state();
    [debugger.z80()]
        .into_iter()
        .chain(game)
        .chain(debugger.machine().chips())
}

pub fn scopes(debugger: &Debugger, wanted: ScopesArguments) -> ScopesResponse {
    let mut scopes = Vec::from_iter((1..).zip(field_groups(debugger)).map(|(id, group)| Scope {
        name: group.name.into(),
        presentation_hint: (group.name == Z80).then_some(ScopePresentationhint::Registers),
        variables_reference: id,
        ..Scope::default()
    }));
    // An editor unfolds the first scope, which for an author should be the variables.
    if is_script_frame(debugger, Some(wanted.frame_id)) {
        scopes[..=debugger.game_state().len()].rotate_left(1);
        scopes.sort_by_key(|scope| scope.name != SCRIPT_VARIABLES);
    }
    ScopesResponse { scopes }
}

/// The address that a field holds, if it is one of the Z80's pairs.
fn pointed_at(debugger: &Debugger, group: &str, name: &str) -> Option<u16> {
    let register = Register::named(name).filter(|it| group == Z80 && it.bits == 16)?;
    Some((register.get)(debugger.machine().registers()))
}

pub fn variables(
    debugger: &Debugger,
    wanted: VariablesArguments,
) -> Result<VariablesResponse, Diagnostic> {
    let group = by_reference(field_groups(debugger), wanted.variables_reference)?;
    let variable = |(name, value): (String, String)| Variable {
        memory_reference: pointed_at(debugger, group.name, &name).map(reference),
        evaluate_name: (matches!(group.name, Z80 | SCRIPT_VARIABLES)
            && debugger.evaluate(&name).is_ok())
        .then(|| name.clone()),
        name,
        value,
        ..Variable::default()
    };
    let variables = group.fields.into_iter().map(variable).collect();
    Ok(VariablesResponse { variables })
}

pub fn set_variable(
    debugger: &mut Debugger,
    wanted: SetVariableArguments,
) -> Result<SetVariableResponse, Diagnostic> {
    let group =
        |debugger: &Debugger| by_reference(field_groups(debugger), wanted.variables_reference);
    match group(debugger)?.name {
        Z80 => debugger.set_register(&wanted.name, debugger.evaluate(&wanted.value)?)?,
        SCRIPT_VARIABLES => debugger.set_variable(&wanted.name, &wanted.value)?,
        _ => {
            let message = "only the Z80's registers and a script's variables can be set";
            return Err(Diagnostic::error("cannot-be-set", message));
        }
    }
    let field = group(debugger)?
        .fields
        .into_iter()
        .find(|it| it.0 == wanted.name);
    Ok(SetVariableResponse {
        value: field.map_or(wanted.value.clone(), |it| it.1),
        ..Default::default()
    })
}

/// A data breakpoint goes on a script's variable, on the byte that a register pair points to, or on
/// whatever the console's `watch` takes.
pub fn data_breakpoint(
    debugger: &Debugger,
    wanted: DataBreakpointInfoArguments,
) -> DataBreakpointInfoResponse {
    use DataBreakpointAccessType::{Read, ReadWrite, Write};
    let group =
        (wanted.variables_reference).and_then(|it| by_reference(field_groups(debugger), it).ok());
    let place = match group.map(|it| it.name) {
        None | Some(SCRIPT_VARIABLES) => Some(wanted.name),
        Some(group) => pointed_at(debugger, group, &wanted.name).map(|it| format!("&{it:04X}")),
    };
    let can_watch = |text: &str| console::watchpoint(debugger, text).is_ok();
    let place = place.filter(|it| can_watch(it));
    DataBreakpointInfoResponse {
        description: (place.clone())
            .unwrap_or("only memory and a script's numbers can be watched".into()),
        access_types: place
            .as_ref()
            .map(|it| match can_watch(&format!("read {it}")) {
                true => vec![Write, Read, ReadWrite],
                false => vec![Write],
            }),
        can_persist: Some(true),
        data_id: place,
    }
}

/// A line of the console is a command or else an expression. `b + 1` is about the register.
fn run_line(debugger: &mut Debugger, line: &str) -> Result<String, Diagnostic> {
    let second_word = line.split_whitespace().nth(1);
    let has_operator = second_word.is_some_and(|it| it.chars().all(|it| it.is_ascii_punctuation()));
    if !console::is_command(line) || has_operator && debugger.evaluate(line).is_ok() {
        // After an unknown word and a space, a misspelt command is the likelier fault.
        let is_wordy = second_word.is_some() && !has_operator;
        return console::value(debugger, line).or_else(|fault| match is_wordy {
            true => console::execute(debugger, line),
            false => Err(fault),
        });
    }
    console::execute(debugger, line)
        .or_else(|fault| console::value(debugger, line).map_err(|_| fault))
}

pub fn evaluate(
    debugger: &mut Debugger,
    wanted: EvaluateArguments,
) -> Result<EvaluateResponse, Diagnostic> {
    let (text, is_in_script) = (
        wanted.expression.trim(),
        is_script_frame(debugger, wanted.frame_id),
    );
    let of_script = debugger.script_value(text).filter(|_| is_in_script);
    let address = debugger.address(text).ok().filter(|_| of_script.is_none());
    let result = match (wanted.context, of_script) {
        (Some(EvaluateArgumentsContext::Repl), _) => run_line(debugger, text)?,
        (_, Some(value)) => value,
        // Most words of a script are prose, even those that are spelt like a register or a label.
        (Some(EvaluateArgumentsContext::Hover), None) if is_in_script => {
            let message = format!("`{text}` is no variable and no object");
            return Err(Diagnostic::error("unknown-symbol", message));
        }
        (Some(EvaluateArgumentsContext::Hover), None) => {
            console::value(debugger, text)? + &contents(debugger, text).unwrap_or_default()
        }
        _ => console::value(debugger, text)?,
    };
    Ok(EvaluateResponse {
        result: harmless(&result),
        memory_reference: address.map(reference),
        ..Default::default()
    })
}

/// What is in memory at a label, or where a register pair points.
fn contents(debugger: &Debugger, name: &str) -> Option<String> {
    let is_label = || {
        debugger
            .symbols()
            .addresses()
            .any(|it| it.0.eq_ignore_ascii_case(name))
    };
    let address = (pointed_at(debugger, Z80, name))
        .or_else(|| debugger.address(name).ok().filter(|_| is_label()))?;
    let [low, high] = [0, 1].map(|at| debugger.machine().peek(address.wrapping_add(at)));
    Some(format!(
        "; the byte there is &{low:02X}, the word &{high:02X}{low:02X}"
    ))
}

pub fn completions(
    debugger: &Debugger,
    wanted: CompletionsArguments,
    counting: Counting,
) -> CompletionsResponse {
    let length = usize::try_from(wanted.column.saturating_sub(1 - counting.column_shift));
    let typed = Vec::from_iter(wanted.text.encode_utf16().take(length.unwrap_or(0)));
    let typed = String::from_utf16_lossy(&typed);
    let mut words = console::complete(debugger, &typed).1;
    // The line may be an expression rather than a command.
    if !typed.is_empty()
        && !typed
            .split_whitespace()
            .next()
            .is_some_and(|it| it != typed && console::is_command(it))
    {
        words.extend(console::complete(debugger, &format!("print {typed}")).1);
    }
    let target = |label| CompletionItem {
        label,
        ..CompletionItem::default()
    };
    let targets = words.into_iter().map(target).collect();
    CompletionsResponse { targets }
}
