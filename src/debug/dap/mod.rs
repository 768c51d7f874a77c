//! The Debug Adapter Protocol, through which an editor drives the debugger.

mod breakpoints;
mod inspect;
mod wire;

use super::view::words;
use super::{Debugger, Motion, Opened, Stop, console};
use crate::compile::{EngineSources, Options};
use crate::cpc::Output;
use crate::diagnostic::Diagnostic;
use crate::files::HostFiles;
use crate::locale;
use crate::session::{FRAME, Setup};
use crate::text::harmless;
use serde_json::{Value, json};
use std::collections::HashMap;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use wire::{Request, Sender};

const THREAD: u8 = 1;

type Answer = Result<Value, Diagnostic>;

/// Serves one editor, until it disconnects.
pub fn serve(
    input: impl Read + Send + 'static,
    output: impl Write,
    setup: Setup,
) -> io::Result<()> {
    let (requests, inbox) = mpsc::channel();
    std::thread::spawn(move || {
        let mut input = BufReader::new(input);
        while let Some(request) = wire::read(&mut input).transpose() {
            if requests.send(request).is_err() {
                break;
            }
        }
    });
    let mut sender = Sender::new(output);
    let mut adapter = Adapter {
        setup,
        ..Adapter::default()
    };
    loop {
        match inbox.recv_timeout(adapter.request_timeout()) {
            Ok(request) => {
                let request = request?;
                let answer = adapter.answer(&request).map_err(|fault| words(&fault));
                sender.respond(&request, answer)?;
                if request.command == "disconnect" {
                    return Ok(());
                }
            }
            Err(RecvTimeoutError::Timeout) => adapter.run(),
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
        adapter.report_stop();
        for (name, body) in adapter.events.drain(..) {
            sender.event(name, body)?;
        }
    }
}

fn text<'a>(arguments: &'a Value, name: &str) -> Result<&'a str, Diagnostic> {
    (arguments[name].as_str()).ok_or_else(|| {
        Diagnostic::error(
            "invalid-request",
            format!("`{name}` must be given, as text"),
        )
    })
}

#[derive(Default)]
struct Adapter {
    setup: Setup,
    debugger: Option<Debugger>,
    /// What to subtract from our line numbers: 1 if the editor counts lines from 0, and otherwise
    /// 0.
    line_shift: usize,
    stops_on_entry: bool,
    /// Why the replay failed.
    failure: Option<String>,
    /// Why the discs could not be written at the last try. It is only told once.
    keep_fault: Option<String>,
    /// The ids of the breakpoints that each file, or each kind of request, has set.
    breakpoint_ids: HashMap<String, Vec<usize>>,
    /// The debugger's revision at the last stop that was reported. It is `None` until the editor
    /// has set its breakpoints.
    reported_revision: Option<u64>,
    events: Vec<(&'static str, Value)>,
}

impl Adapter {
    fn debugger(&mut self) -> Result<&mut Debugger, Diagnostic> {
        (self.debugger.as_mut())
            .ok_or_else(|| Diagnostic::error("not-launched", "no program has been launched"))
    }

    /// How long to wait for a request before running another frame. Recorded input is played at
    /// full speed, and what follows it no faster than a real CPC.
    fn request_timeout(&self) -> Duration {
        match &self.debugger {
            Some(it) if it.stop().is_none() && it.input_left() > 0 => Duration::ZERO,
            Some(it) if it.stop().is_none() => Duration::from_micros(FRAME),
            _ => Duration::from_secs(3_600),
        }
    }

    fn run(&mut self) {
        if let Some(debugger) = &mut self.debugger {
            debugger.advance(FRAME, &mut Output::default());
        }
    }

    fn answer(&mut self, request: &Request) -> Answer {
        let arguments = &request.arguments;
        let shift = self.line_shift;
        match request.command.as_str() {
            "initialize" => {
                self.line_shift = (arguments["linesStartAt1"] == false).into();
                return Ok(capabilities());
            }
            "launch" => self.launch(arguments)?,
            "configurationDone" => self.begin()?,
            "disconnect" => {}
            "threads" => return Ok(json!({ "threads": [{ "id": THREAD, "name": "Z80" }] })),
            "setBreakpoints" => return self.set_line_breakpoints(arguments),
            "setFunctionBreakpoints" => return self.set_named_breakpoints(arguments, "name"),
            "setInstructionBreakpoints" => {
                return self.set_named_breakpoints(arguments, "instructionReference");
            }
            "setExceptionBreakpoints" => {}
            "continue" => self.debugger()?.start(Motion::Continue)?,
            "stepIn" => self.start_step(Motion::Step)?,
            "next" => self.start_step(Motion::Over)?,
            "stepOut" => self.start_step(Motion::Out)?,
            "stepBack" => self.debugger()?.go_back(Motion::Over)?,
            "reverseContinue" => self.debugger()?.go_back(Motion::Continue)?,
            "pause" => self.debugger()?.pause(),
            "stackTrace" => return Ok(inspect::stack(self.debugger()?, arguments, shift)),
            "scopes" => return Ok(inspect::scopes(self.debugger()?)),
            "variables" => return inspect::variables(self.debugger()?, arguments),
            "setVariable" => return inspect::set_register(self.debugger()?, arguments),
            "source" => return inspect::source_text(self.debugger()?, arguments),
            "disassemble" => return inspect::disassemble(self.debugger()?, arguments, shift),
            "evaluate" => {
                let prefix = if arguments["context"] == "repl" {
                    ""
                } else {
                    "print "
                };
                let line = format!("{prefix}{}", text(arguments, "expression")?);
                let result = harmless(&console::execute(self.debugger()?, &line)?);
                return Ok(json!({ "result": result, "variablesReference": 0 }));
            }
            other => {
                return Err(Diagnostic::error(
                    "unsupported-request",
                    format!("`{other}` is not supported"),
                ));
            }
        }
        Ok(json!({}))
    }

    fn start_step(&mut self, motion: Motion) -> Result<(), Diagnostic> {
        self.debugger()?.start(motion)?;
        self.run();
        Ok(())
    }

    fn launch(&mut self, arguments: &Value) -> Result<(), Diagnostic> {
        let options = Options {
            engine: EngineSources::select(arguments["engine"].as_str().map(Path::new), &HostFiles)?,
            ..crate::host::build_options()
        };
        let path = Path::new(text(arguments, "program")?);
        let Opened { debugger, failure } =
            super::open(path, &self.setup, &options).map_err(|faults| {
                self.output("stderr", &(locale::text(&faults.to_message()) + "\n"));
                let first = faults.into_iter().next();
                first.unwrap_or_else(|| {
                    Diagnostic::in_file("cannot-launch", path, "it cannot be run")
                })
            })?;
        self.debugger = Some(debugger);
        self.failure = failure.map(|failure| format!("{failure}\n"));
        self.stops_on_entry = arguments["stopOnEntry"] == true;
        (self.reported_revision, self.breakpoint_ids) = (None, HashMap::new());
        self.events.push(("initialized", json!({})));
        Ok(())
    }

    /// Runs from the start, now that the breakpoints are set.
    fn begin(&mut self) -> Result<(), Diagnostic> {
        let stops_on_entry = self.stops_on_entry;
        let debugger = self.debugger()?;
        debugger.rewind();
        let pc = debugger.machine().registers().pc;
        if !stops_on_entry && !debugger.breakpoints().iter().any(|it| it.stops_at(pc)) {
            debugger.start(Motion::Continue)?;
        }
        self.reported_revision = Some(0);
        Ok(())
    }

    fn output(&mut self, category: &str, text: &str) {
        if !text.is_empty() {
            let body = json!({ "category": category, "output": harmless(text) });
            self.events.push(("output", body));
        }
    }

    /// Queues events for the text that the program has printed, and for a stop that the editor has
    /// not heard of.
    fn report_stop(&mut self) {
        let (Some(debugger), Some(reported_revision)) =
            (&mut self.debugger, self.reported_revision)
        else {
            return;
        };
        let (printed, revision) = (debugger.take_text(), debugger.revision());
        let stop = debugger
            .stop()
            .filter(|_| revision != reported_revision)
            .cloned();
        let kept = debugger.keep_discs().map_err(|fault| words(&fault));
        self.output("stdout", &printed);
        let fault = std::mem::replace(&mut self.keep_fault, kept.clone().err());
        if fault.is_none() || fault != self.keep_fault {
            for line in kept.unwrap_or_else(|fault| vec![format!("error: {fault}")]) {
                self.output("stderr", &(line + "\n"));
            }
        }
        let Some(stop) = stop else { return };
        self.reported_revision = Some(revision);
        let failure = self.failure.take_if(|_| stop == Stop::InputEnded);
        self.output("stderr", failure.as_deref().unwrap_or_default());
        let (reason, hits) = match stop {
            _ if failure.is_some() => ("exception", None),
            Stop::Step | Stop::ScriptStep => ("step", None),
            Stop::Breakpoint { id, .. } => ("breakpoint", Some(id)),
            Stop::HistoryStart => ("entry", None),
            Stop::InputEnded | Stop::Paused => ("pause", None),
        };
        let mut body = json!({
            "reason": reason,
            "threadId": THREAD,
            "allThreadsStopped": true,
            "hitBreakpointIds": Vec::from_iter(hits),
        });
        if let Some(message) = stop.message() {
            body["description"] = harmless(&message).into();
        }
        self.events.push(("stopped", body));
    }
}

fn capabilities() -> Value {
    json!({
        "supportsConfigurationDoneRequest": true,
        "supportsConditionalBreakpoints": true,
        "supportsFunctionBreakpoints": true,
        "supportsInstructionBreakpoints": true,
        "supportsEvaluateForHovers": true,
        "supportsStepBack": true,
        "supportsSetVariable": true,
        "supportsDisassembleRequest": true,
    })
}
