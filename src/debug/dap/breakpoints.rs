//! The editor's breakpoints. Whenever one changes, it sends all those of that file or of that kind.
//! They are kept as it sent them, to be set again when the program is built again.

use super::adapter::Counting;
use super::wire::Request;
use crate::debug::view::words;
use crate::debug::{Debugger, console};
use crate::diagnostic::Diagnostic;
use emmy_dap_types::events::{BreakpointEventBody, Event};
use emmy_dap_types::requests::{
    SetBreakpointsArguments, SetDataBreakpointsArguments, SetFunctionBreakpointsArguments,
    SetInstructionBreakpointsArguments,
};
use emmy_dap_types::responses::SetBreakpointsResponse;
use emmy_dap_types::types::{
    Breakpoint, BreakpointEventReason, DataBreakpointAccessType, StoppedEventReason,
};
use std::collections::BTreeMap;
use std::path::PathBuf;

/// The set that a request replaces.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    File(PathBuf),
    Function,
    Instruction,
    Data,
}

enum Place {
    Line(PathBuf, usize),
    /// What the console's `break` takes.
    Break(String),
    /// What the console's `watch` takes.
    Watch(String),
}

struct Wanted {
    place: Place,
    condition: Option<String>,
    /// The id that the editor knows it by, which outlives a build.
    id: i64,
    /// The breakpoint's number in the debugger, if it could be set.
    number: Option<usize>,
}

impl Wanted {
    fn set(&mut self, debugger: &mut Debugger, counting: Counting) -> Breakpoint {
        let condition = self.condition.as_deref().filter(|it| !it.trim().is_empty());
        let tested = |place: &str| condition.map_or(place.into(), |it| format!("{place} if {it}"));
        let made = match &self.place {
            Place::Line(path, line) => debugger.line_breakpoint(path, *line, condition),
            Place::Break(place) => console::breakpoint(debugger, &tested(place)),
            Place::Watch(place) => console::watchpoint(debugger, &tested(place)),
        };
        let added = made.map(|it| debugger.add(it));
        self.number = added.as_ref().ok().map(|it| it.id);
        Breakpoint {
            id: Some(self.id),
            verified: added.is_ok(),
            message: added.as_ref().err().map(words),
            line: added
                .ok()
                .and_then(|it| Some(counting.line(it.line.as_ref()?))),
            ..Breakpoint::default()
        }
    }
}

#[derive(Default)]
pub struct EditorBreakpoints {
    groups: BTreeMap<Group, Vec<Wanted>>,
    last_id: i64,
}

/// A place, with its condition.
type Conditional = (Place, Option<String>);

fn read(request: &Request, counting: Counting) -> Result<(Group, Vec<Conditional>), Diagnostic> {
    Ok(match request.command.as_str() {
        "setBreakpoints" => {
            let all: SetBreakpointsArguments = request.arguments()?;
            let fault = || Diagnostic::error("invalid-request", "the source has no path");
            let path = PathBuf::from(all.source.path.ok_or_else(fault)?);
            let places = all.breakpoints.into_iter().flatten().map(|it| {
                let line = usize::try_from(it.line.saturating_add(counting.line_shift));
                (Place::Line(path.clone(), line.unwrap_or(0)), it.condition)
            });
            (Group::File(path.clone()), places.collect())
        }
        "setFunctionBreakpoints" => {
            let all: SetFunctionBreakpointsArguments = request.arguments()?;
            let places =
                (all.breakpoints.into_iter()).map(|it| (Place::Break(it.name), it.condition));
            (Group::Function, places.collect())
        }
        "setInstructionBreakpoints" => {
            let all: SetInstructionBreakpointsArguments = request.arguments()?;
            let places = all.breakpoints.into_iter().map(|it| {
                let place = format!("{}{:+}", it.instruction_reference, it.offset.unwrap_or(0));
                (Place::Break(place), it.condition)
            });
            (Group::Instruction, places.collect())
        }
        _ => {
            let all: SetDataBreakpointsArguments = request.arguments()?;
            let places = all.breakpoints.into_iter().map(|it| {
                let access = match it.access_type {
                    Some(DataBreakpointAccessType::Read) => "read ",
                    Some(DataBreakpointAccessType::ReadWrite) => "access ",
                    _ => "",
                };
                (
                    Place::Watch(format!("{access}{}", it.data_id)),
                    it.condition,
                )
            });
            (Group::Data, places.collect())
        }
    })
}

impl EditorBreakpoints {
    /// Answers any of the requests that set breakpoints. Unless `is_debugging`, none is set.
    pub fn replace(
        &mut self,
        debugger: &mut Debugger,
        request: &Request,
        counting: Counting,
        is_debugging: bool,
    ) -> Result<SetBreakpointsResponse, Diagnostic> {
        let (group, places) = read(request, counting)?;
        if !is_debugging {
            let breakpoints = vec![Breakpoint::default(); places.len()];
            return Ok(SetBreakpointsResponse { breakpoints });
        }
        let group = self.groups.entry(group).or_default();
        debugger.remove(|it| group.iter().any(|old| old.number == Some(it.id)));
        let ids = self.last_id + 1..;
        self.last_id += places.len() as i64;
        *group = Vec::from_iter(ids.zip(places).map(|(id, (place, condition))| Wanted {
            place,
            condition,
            id,
            number: None,
        }));
        let breakpoints = Vec::from_iter(group.iter_mut().map(|it| it.set(debugger, counting)));
        Ok(SetBreakpointsResponse { breakpoints })
    }

    /// Sets them all in a new debugger. Returns the events that say where each now is.
    pub fn set_again(&mut self, debugger: &mut Debugger, counting: Counting) -> Vec<Event> {
        let changed = |wanted: &mut Wanted| {
            Event::Breakpoint(BreakpointEventBody {
                reason: BreakpointEventReason::Changed,
                breakpoint: wanted.set(debugger, counting),
            })
        };
        self.groups.values_mut().flatten().map(changed).collect()
    }

    /// How to report a stop at the debugger's breakpoint of this number. One that the console set has no id.
    pub fn reason_and_id(&self, number: usize) -> (StoppedEventReason, Option<i64>) {
        let mut all =
            (self.groups.iter()).flat_map(|(group, all)| all.iter().map(move |it| (group, it)));
        let found = all.find(|it| it.1.number == Some(number));
        // The library's own variants for these three are misspelt.
        let reason = match found.map(|it| it.0) {
            Some(Group::Function) => "function breakpoint",
            Some(Group::Instruction) => "instruction breakpoint",
            Some(Group::Data) => "data breakpoint",
            _ => "breakpoint",
        };
        (
            StoppedEventReason::String(reason.into()),
            found.map(|it| it.1.id),
        )
    }
}
