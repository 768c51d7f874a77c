//! The course of a debugging session: which request does what, and which events are due.

use super::breakpoints::EditorBreakpoints;
use super::launch::Launch;
use super::wire::Request;
use super::{inspect, machine_code};
use crate::debug::view::words;
use crate::debug::{Debugger, Motion, Opened, Stop};
use crate::diagnostic::{Diagnostic, Severity, Span};
use crate::locale;
use crate::session::{FRAME, Setup};
use crate::text::harmless;
use emmy_dap_types::events::{
    ContinuedEventBody, Event, ExitedEventBody, OutputEventBody, StoppedEventBody,
    TerminatedEventBody,
};
use emmy_dap_types::requests::{InitializeArguments, NextArguments};
use emmy_dap_types::responses::ThreadsResponse;
use emmy_dap_types::types::{
    Capabilities, OutputEventCategory, SteppingGranularity, StoppedEventReason, Thread,
};
use serde::Deserialize;
use serde_json::{Value, json};

const THREAD: i64 = 1;

/// What to subtract from our numbers of lines and columns: 1 if the editor counts from 0.
#[derive(Clone, Copy, Default)]
pub struct Counting {
    pub line_shift: i64,
    pub column_shift: i64,
}

impl Counting {
    pub fn line(self, span: &Span) -> i64 {
        span.line() as i64 - self.line_shift
    }

    pub fn column(self, span: &Span) -> i64 {
        span.start_position().utf16_column as i64 - self.column_shift
    }
}

/// What the editor believes of the machine.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Told {
    /// It is still setting its breakpoints.
    #[default]
    Nothing,
    Running,
    /// It has stopped, at this revision of the debugger.
    Stopped(u64),
}

#[derive(Default)]
pub struct Adapter {
    /// The options of the command line, for those that `launch.json` leaves out.
    defaults: Setup,
    counting: Counting,
    pub launch: Launch,
    /// A debugger that has just been launched, until the server takes it.
    pub launched: Option<Debugger>,
    pub has_window: bool,
    pub has_terminated: bool,
    /// Why the replay fails.
    failure: Option<String>,
    /// Why the discs could not be written at the last try. It is only told once.
    keep_fault: Option<String>,
    breakpoints: EditorBreakpoints,
    told: Told,
    pub events: Vec<Event>,
}

#[derive(Deserialize)]
struct Restart {
    arguments: Option<Launch>,
}

impl Adapter {
    pub fn new(defaults: Setup) -> Self {
        Self {
            defaults,
            ..Self::default()
        }
    }

    /// Carries out a request, and returns the body of its response.
    pub fn answer(
        &mut self,
        debugger: Option<&mut Debugger>,
        request: &Request,
    ) -> Result<Value, Diagnostic> {
        match (request.command.as_str(), debugger) {
            ("initialize", _) => {
                let editor: InitializeArguments = request.arguments()?;
                self.counting = Counting {
                    line_shift: (editor.lines_start_at1 == Some(false)).into(),
                    column_shift: (editor.columns_start_at1 == Some(false)).into(),
                };
                return Ok(json!(capabilities()));
            }
            ("launch", None) => {
                self.launch = request.arguments()?;
                (self.has_window, self.has_terminated) = (self.launch.window, false);
                self.launched = Some(self.open()?);
                (self.told, self.breakpoints) = Default::default();
                self.events.push(Event::Initialized);
            }
            ("launch", Some(_)) => {
                return Err(Diagnostic::error(
                    "invalid-request",
                    "a program is running already",
                ));
            }
            ("threads", _) => {
                let name = "CPC".into();
                let threads = vec![Thread { id: THREAD, name }];
                return Ok(json!(ThreadsResponse { threads }));
            }
            ("terminate", _) => self.terminate(None),
            ("disconnect" | "setExceptionBreakpoints", _) => {}
            (_, Some(debugger)) => return self.answer_with(debugger, request),
            (_, None) => {
                return Err(Diagnostic::error(
                    "not-launched",
                    "no program has been launched",
                ));
            }
        }
        Ok(json!({}))
    }

    fn answer_with(
        &mut self,
        debugger: &mut Debugger,
        request: &Request,
    ) -> Result<Value, Diagnostic> {
        let (counting, was_running) = (self.counting, debugger.stop().is_none());
        Ok(match request.command.as_str() {
            "configurationDone" => self.begin(debugger).map(|()| json!({}))?,
            "restart" => self
                .restart(debugger, request.arguments()?)
                .map(|()| json!({}))?,
            "setBreakpoints"
            | "setFunctionBreakpoints"
            | "setInstructionBreakpoints"
            | "setDataBreakpoints" => {
                json!(self.breakpoints.replace(
                    debugger,
                    request,
                    counting,
                    !self.launch.no_debug
                )?)
            }
            "dataBreakpointInfo" => json!(inspect::data_breakpoint(debugger, request.arguments()?)),
            "continue" | "stepIn" | "next" | "stepOut" | "stepBack" | "reverseContinue" => {
                self.go(debugger, request).map(|()| json!({}))?
            }
            "pause" => {
                debugger.pause();
                json!({})
            }
            "stackTrace" => json!(inspect::stack(debugger, request.arguments()?, counting)),
            "scopes" => json!(inspect::scopes(debugger, request.arguments()?)),
            "variables" => json!(inspect::variables(debugger, request.arguments()?)?),
            "source" => json!(inspect::source_text(debugger, request.arguments()?)?),
            "completions" => json!(inspect::completions(
                debugger,
                request.arguments()?,
                counting
            )),
            "evaluate" => {
                let response = inspect::evaluate(debugger, request.arguments()?)?;
                // A player who types a command in the console goes on playing.
                if was_running && self.has_window && debugger.stop() == Some(&Stop::InputEnded) {
                    debugger.start(Motion::Continue)?;
                }
                json!(response)
            }
            "setVariable" => json!(self.edit(debugger, |it| inspect::set_variable(
                it,
                request.arguments()?
            ))?),
            "writeMemory" => {
                json!(self.edit(debugger, |it| machine_code::write(it, request.arguments()?))?)
            }
            "readMemory" => json!(machine_code::read(debugger, request.arguments()?)?),
            "disassemble" => json!(machine_code::disassemble(
                debugger,
                request.arguments()?,
                counting
            )?),
            other => {
                let message = format!("`{other}` is not supported");
                return Err(Diagnostic::error("unsupported-request", message));
            }
        })
    }

    /// Builds and opens the program of the last `launch`.
    pub fn open(&mut self) -> Result<Debugger, Diagnostic> {
        let opened = self.launch.open(&self.defaults, self.has_window);
        let Opened { debugger, failure } = opened.map_err(|faults| {
            self.warn(&locale::text(&faults.to_message()));
            let mut errors = faults
                .into_iter()
                .filter(|it| it.severity == Severity::Error);
            let fault =
                || Diagnostic::in_file("cannot-launch", &self.launch.path(), "it cannot be run");
            errors.next().unwrap_or_else(fault)
        })?;
        self.failure = failure.map(|failure| failure.to_string());
        debugger.notes.iter().for_each(|note| self.warn(note));
        Ok(debugger)
    }

    /// Runs from the start, now that the breakpoints are set.
    fn begin(&mut self, debugger: &mut Debugger) -> Result<(), Diagnostic> {
        debugger.rewind();
        if self.launch.no_debug {
            debugger.remove(|_| true);
        }
        let pc = debugger.machine().registers().pc;
        let is_at_a_breakpoint =
            debugger.symbols().game().is_none() && debugger.breakpoint_at(pc).is_some();
        if self.launch.no_debug || !self.launch.stop_on_entry && !is_at_a_breakpoint {
            debugger.start(Motion::Continue)?;
        }
        self.told = Told::Running;
        Ok(())
    }

    /// Builds the program again, and runs it with the editor's breakpoints. If it does not build, the
    /// old one stays as it is.
    fn restart(&mut self, debugger: &mut Debugger, restart: Restart) -> Result<(), Diagnostic> {
        if let Some(launch) = restart.arguments {
            self.launch = launch;
        }
        debugger.replace_with(self.open()?);
        (self.events).extend(self.breakpoints.set_again(debugger, self.counting));
        self.tell_running();
        self.begin(debugger)
    }

    fn go(&mut self, debugger: &mut Debugger, request: &Request) -> Result<(), Diagnostic> {
        // The arguments of `next` are those of every move.
        let NextArguments { granularity, .. } = request.arguments()?;
        let is_by_line = debugger.is_stopped_in_script()
            && !matches!(granularity, Some(SteppingGranularity::Instruction));
        let [step, over, out] = match is_by_line {
            true => [Motion::LineStep, Motion::LineOver, Motion::LineOut],
            false => [Motion::Step, Motion::Over, Motion::Out],
        };
        match request.command.as_str() {
            "stepIn" => debugger.start(step)?,
            "next" => debugger.start(over)?,
            "stepOut" => debugger.start(out)?,
            "stepBack" => debugger.go_back(over)?,
            "reverseContinue" => debugger.go_back(Motion::Continue)?,
            _ if self.has_replay_ended(debugger) => self.terminate(Some(self.failure.is_some())),
            _ => debugger.start(Motion::Continue)?,
        }
        self.told = Told::Running;
        // Most steps end at once, before the editor can ask anything else.
        debugger.advance(FRAME, &mut Default::default());
        Ok(())
    }

    /// Makes a change that the editor asked for, and so needs no news of.
    fn edit<T>(&mut self, debugger: &mut Debugger, edit: impl FnOnce(&mut Debugger) -> T) -> T {
        let outcome = edit(debugger);
        if let Told::Stopped(revision) = &mut self.told {
            *revision = debugger.revision();
        }
        outcome
    }

    /// Whether a replay has been played to its end, with no window in which to play on.
    fn has_replay_ended(&self, debugger: &Debugger) -> bool {
        self.launch.is_of_replay() && !self.has_window && debugger.stop() == Some(&Stop::InputEnded)
    }

    /// Ends the session. `has_failed` is the verdict of a replay that was played to its end.
    pub fn terminate(&mut self, has_failed: Option<bool>) {
        if !std::mem::replace(&mut self.has_terminated, true) {
            let exit_code = has_failed.map(i64::from);
            (self.events)
                .extend(exit_code.map(|exit_code| Event::Exited(ExitedEventBody { exit_code })));
            (self.events).push(Event::Terminated(Some(TerminatedEventBody::default())));
        }
    }

    fn output(&mut self, category: OutputEventCategory, text: &str) {
        if !text.is_empty() {
            self.events.push(Event::Output(OutputEventBody {
                category: Some(category),
                output: harmless(text),
                ..Default::default()
            }));
        }
    }

    pub fn warn(&mut self, line: &str) {
        self.output(OutputEventCategory::Stderr, &format!("{line}\n"));
    }

    fn tell_running(&mut self) {
        if matches!(self.told, Told::Stopped(_)) {
            self.told = Told::Running;
            self.events.push(Event::Continued(ContinuedEventBody {
                thread_id: THREAD,
                all_threads_continued: Some(true),
            }));
        }
    }

    /// Queues events for the text that the program has printed, for the discs that it has written,
    /// and for a stop or a start that the editor has not heard of.
    pub fn note_changes(&mut self, debugger: &mut Debugger) {
        if self.told == Told::Nothing || self.has_terminated {
            return;
        }
        self.output(OutputEventCategory::Stdout, &debugger.take_text());
        let kept = debugger.keep_discs().map_err(|fault| words(&fault));
        let fault = std::mem::replace(&mut self.keep_fault, kept.clone().err());
        if fault.is_none() || fault != self.keep_fault {
            let lines = kept.unwrap_or_else(|fault| vec![format!("error: {fault}")]);
            lines.iter().for_each(|line| self.warn(line));
        }
        let stopped = Told::Stopped(debugger.revision());
        match debugger.stop().cloned() {
            None => self.tell_running(),
            Some(stop) if self.told != stopped => {
                self.told = stopped;
                self.note_stop(debugger, &stop);
            }
            Some(_) => {}
        }
    }

    fn note_stop(&mut self, debugger: &mut Debugger, stop: &Stop) {
        let failure = self.failure.clone().filter(|_| *stop == Stop::InputEnded);
        failure.iter().for_each(|failure| self.warn(failure));
        if self.launch.no_debug && self.has_replay_ended(debugger) {
            return self.terminate(Some(failure.is_some()));
        } else if self.launch.no_debug && *stop == Stop::InputEnded {
            self.told = Told::Running;
            return debugger.start(Motion::Continue).unwrap_or_default();
        }
        let (reason, hit) = match *stop {
            _ if failure.is_some() => (StoppedEventReason::Exception, None),
            Stop::Step | Stop::ScriptStep => (StoppedEventReason::Step, None),
            Stop::Breakpoint { id, .. } => self.breakpoints.reason_and_id(id),
            Stop::HistoryStart => (StoppedEventReason::Entry, None),
            Stop::InputEnded | Stop::Paused => (StoppedEventReason::Pause, None),
        };
        let text = failure.and_then(|it| it.lines().next().map(harmless));
        self.events.push(Event::Stopped(StoppedEventBody {
            reason,
            description: text.clone().or(stop.message().map(|it| harmless(&it))),
            thread_id: Some(THREAD),
            preserve_focus_hint: None,
            text,
            all_threads_stopped: Some(true),
            hit_breakpoint_ids: hit.map(|id| vec![id]),
        }));
    }
}

fn capabilities() -> Capabilities {
    let yes = Some(true);
    Capabilities {
        supports_completions_request: yes,
        supports_conditional_breakpoints: yes,
        supports_configuration_done_request: yes,
        supports_data_breakpoints: yes,
        supports_disassemble_request: yes,
        supports_evaluate_for_hovers: yes,
        supports_function_breakpoints: yes,
        supports_instruction_breakpoints: yes,
        supports_read_memory_request: yes,
        supports_restart_request: yes,
        supports_set_variable: yes,
        supports_step_back: yes,
        supports_stepping_granularity: yes,
        supports_terminate_request: yes,
        supports_write_memory_request: yes,
        ..Capabilities::default()
    }
}
