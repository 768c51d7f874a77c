//! The debugger on the machine's thread. The panels send it requests, and get back reports.

use super::console::PROMPT;
use super::stopwatch::Stopwatch;
use crate::cpc::{Frame, Output};
use crate::debug::frame_map::FrameMap;
use crate::debug::view::{self, Level, Traced};
use crate::debug::{Debugger, Motion, console};
use crate::diagnostic::Diagnostic;
use crate::session::{FRAME, Session};
use std::sync::Arc;

const LOG_LINES: usize = 500;
const TRACED_INSTRUCTIONS: usize = 500;
/// While the machine runs, nobody can read the panels any faster.
const REPORT_EVERY: u64 = 10 * FRAME;

pub enum DebugRequest {
    /// A command of the console.
    Line(String),
    Pause,
    /// Starts a move forwards, unless the machine is running. It goes on at the CPC's own pace.
    Start(Motion),
    /// Makes a move backwards, unless the machine is running.
    Back(Motion),
    /// Runs to a place, which is written as for the `break` command.
    RunTo(String),
    /// Goes back to the last time that the machine was at such a place.
    BackTo(String),
    /// Goes to a time of the history.
    GoTo(u64),
    /// Writes a byte at an address of a block, or of the RAM that is banked in.
    Write(Option<usize>, u16, u8),
    ResetStopwatch,
    Want(Wanted),
    /// Shows an error that a panel has met.
    Complain(Diagnostic),
}

/// The parts of a report that need the history to be played again. They are only made for a panel
/// that is in sight.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Wanted {
    pub frame_map: bool,
    pub trace: bool,
}

pub struct Report {
    /// A copy of the debugger, without its history.
    pub now: Arc<Debugger>,
    /// Such a copy from the last stop at another time.
    pub before: Arc<Debugger>,
    /// The calls in progress. There is always one level at least.
    pub stack: Vec<Level>,
    pub log: Vec<String>,
    /// Why the last request failed.
    pub fault: Option<String>,
    pub stopwatch: Stopwatch,
    pub wanted: Wanted,
    pub frame_map: Option<FrameMap>,
    pub trace: Vec<Traced>,
}

impl Report {
    pub fn is_running(&self) -> bool {
        self.now.stop().is_none()
    }
}

/// A shared value that is compared by its address, which is quick.
#[derive(Clone)]
pub struct Shared(pub Arc<Report>);

impl PartialEq for Shared {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

pub struct Debugging {
    pub debugger: Debugger,
    log: Vec<String>,
    fault: Option<String>,
    /// Copies of the debugger at its last stop, and at the stop before that.
    last_stop: Arc<Debugger>,
    stop_before: Arc<Debugger>,
    stopwatch: Stopwatch,
    wanted: Wanted,
    report: Option<Shared>,
    /// The debugger's revision at the last report.
    reported: Option<u64>,
    /// The time and the edits of the session that was last handed out.
    lent: (u64, u64),
}

fn stamp(session: &Session) -> (u64, u64) {
    (session.micros(), session.machine().edits())
}

impl Debugging {
    pub fn new(debugger: Debugger, greeting: &str) -> Self {
        let start = Arc::new(debugger.without_history());
        let mut debugging = Self {
            lent: stamp(debugger.session()),
            stopwatch: Stopwatch::new(debugger.session().micros()),
            debugger,
            log: Vec::new(),
            fault: None,
            last_stop: start.clone(),
            stop_before: start,
            wanted: Wanted::default(),
            report: None,
            reported: None,
        };
        debugging.note(greeting);
        debugging.note(&debugging.debugger.notes.join("\n"));
        debugging.note("`help` lists the commands. An empty line repeats the last one.");
        debugging
    }

    /// Debugs a session with the breakpoints of a debugger that was closed, perhaps on another build.
    pub fn reopen(mut debugger: Debugger, session: Session) -> Self {
        let lost = console::start_over(&mut debugger, session);
        let mut debugging = Self::new(debugger, "");
        lost.iter().for_each(|fault| debugging.complain(fault));
        debugging
    }

    pub fn is_running(&self) -> bool {
        self.debugger.stop().is_none()
    }

    fn note(&mut self, text: &str) {
        let text = crate::text::harmless(&text.replace('\t', " "));
        self.log.extend(text.lines().map(str::to_owned));
        self.log.drain(..self.log.len().saturating_sub(LOG_LINES));
        self.report = None;
    }

    fn complain(&mut self, fault: &Diagnostic) {
        let words = view::words(fault);
        self.note(&format!("error: {words}"));
        self.fault = Some(words);
    }

    pub fn obey(&mut self, request: DebugRequest) {
        if !matches!(request, DebugRequest::Want(_)) {
            self.fault = None;
        }
        if let Err(fault) = self.carry_out(request) {
            self.complain(&fault);
        }
        self.report = None;
        self.note_stop();
    }

    fn carry_out(&mut self, request: DebugRequest) -> Result<(), Diagnostic> {
        match request {
            DebugRequest::Line(line) => {
                self.note(&format!("{PROMPT}{line}"));
                let reply = console::execute(&mut self.debugger, &line)?;
                self.note(&reply);
            }
            DebugRequest::Pause => self.debugger.pause(),
            // A key that repeats must not cut short the move that it began.
            DebugRequest::Start(_) | DebugRequest::Back(_) if self.is_running() => {}
            DebugRequest::Start(Motion::Continue) => self.debugger.start(Motion::Continue)?,
            DebugRequest::Start(motion) => {
                self.debugger.start(motion)?;
                // Most steps end at once, so that the next finds the machine stopped.
                self.debugger.advance(FRAME, &mut Output::default());
            }
            DebugRequest::Back(motion) => self.debugger.go_back(motion)?,
            DebugRequest::RunTo(place) => self.debugger.run_to(&place)?,
            DebugRequest::BackTo(place) => self.debugger.go_back_to(&place)?,
            DebugRequest::GoTo(micros) => self.debugger.go_to(micros),
            DebugRequest::Write(block, address, byte) => {
                self.debugger.write_memory(block, address, &[byte])
            }
            DebugRequest::ResetStopwatch => {
                self.stopwatch = Stopwatch::new(self.debugger.session().micros())
            }
            DebugRequest::Want(wanted) => self.wanted = wanted,
            DebugRequest::Complain(fault) => return Err(fault),
        }
        Ok(())
    }

    /// If the debugger has stopped, remembers its state, and times the move that led there.
    fn note_stop(&mut self) {
        if self.is_running() {
            return;
        }
        let last = std::mem::replace(
            &mut self.last_stop,
            Arc::new(self.debugger.without_history()),
        );
        let lap = self.debugger.session().micros() as i64 - last.session().micros() as i64;
        if lap != 0 {
            let [from, to] = [&last, &self.last_stop].map(|it| it.stack().swap_remove(0).name);
            self.stopwatch.add_lap(lap, &from, &to);
            self.stop_before = last;
        }
    }

    /// Runs a frame under the debugger. `hand` sets the keys.
    pub fn run_frame(&mut self, output: &mut Output, hand: impl FnOnce(&mut Session)) {
        self.debugger.advance_frame(output, hand);
        // What the game prints is on the screen already.
        self.debugger.take_text();
        self.note_stop();
    }

    /// Whether a reload, a rewind or the like has changed the session that was handed out.
    pub fn is_replaced(&self, session: &Session) -> bool {
        stamp(session) != self.lent
    }

    /// Keeps the window's session at the debugger's moment. If a reload, a rewind or the like has
    /// replaced that session meanwhile, the history starts again from it, and this gives true.
    pub fn synchronise(&mut self, session: &mut Session) -> bool {
        let is_replaced = self.is_replaced(session);
        if is_replaced {
            self.start_over(session);
        } else {
            // A reload that only moves lines leaves the machine as it is.
            let lost = self.debugger.follow_source(session.software());
            lost.iter().for_each(|fault| self.complain(fault));
        }
        if is_replaced || stamp(self.debugger.session()) != self.lent {
            session.clone_from(self.debugger.session());
            session.take_over();
            self.lent = stamp(session);
        }
        is_replaced
    }

    fn start_over(&mut self, session: &Session) {
        let was_running = self.is_running();
        let lost = console::start_over(&mut self.debugger, session.clone());
        self.last_stop = Arc::new(self.debugger.without_history());
        self.stop_before = self.last_stop.clone();
        self.stopwatch = Stopwatch::new(session.micros());
        if was_running {
            self.obey(DebugRequest::Start(Motion::Continue));
        }
        lost.iter().for_each(|fault| self.complain(fault));
        self.note("The machine was changed from outside: the history starts again.");
        self.reported = None;
    }

    /// What the panels are to show. At each stop, this also draws the frame as far as the beam has
    /// come.
    pub fn report(&mut self, frame: &mut Frame) -> Shared {
        let (revision, micros) = (self.debugger.revision(), self.debugger.session().micros());
        if self.reported.replace(revision) != Some(revision) && !self.is_running() {
            (*frame, self.report) = (self.debugger.picture(), None);
        }
        let is_fresh = |it: &Shared| it.0.now.session().micros().abs_diff(micros) < REPORT_EVERY;
        let report = self.report.take().filter(is_fresh);
        let report = report.unwrap_or_else(|| Shared(Arc::new(self.gather())));
        self.report.insert(report).clone()
    }

    fn gather(&mut self) -> Report {
        self.note_stop();
        let (now, before, trace) = match self.is_running() {
            true => (
                Arc::new(self.debugger.without_history()),
                &self.last_stop,
                false,
            ),
            false => (self.last_stop.clone(), &self.stop_before, self.wanted.trace),
        };
        Report {
            stack: now.stack(),
            now,
            before: before.clone(),
            log: self.log.clone(),
            fault: self.fault.clone(),
            stopwatch: self.stopwatch.clone(),
            wanted: self.wanted,
            frame_map: (self.wanted.frame_map).then(|| FrameMap::measure(&mut self.debugger)),
            trace: match trace {
                true => self.debugger.trace(TRACED_INSTRUCTIONS),
                false => Vec::new(),
            },
        }
    }
}
