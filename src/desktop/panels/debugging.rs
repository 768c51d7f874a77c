//! The debugger on the machine's thread. The panels send it requests, and get back reports.

use crate::cpc::{Chip, Frame, Output};
use crate::debug::view::{self, Instruction, Level};
use crate::debug::{Breakpoint, Debugger, Motion, console};
use crate::diagnostic::Diagnostic;
use crate::session::{FRAME, Session};
use std::sync::Arc;

const LOG_LINES: usize = 500;
const INSTRUCTIONS: usize = 6;
const MEMORY_BYTES: usize = 160;
/// While the machine runs, nobody can read the panels any faster.
const REPORT_EVERY: u64 = 10 * FRAME;
pub const FIRST_FOLLOWED: &str = "hl";

pub enum DebugRequest {
    /// A command of the console.
    Line(String),
    Resume,
    Start(Motion),
    Pause,
    /// What the memory panel shows from now on.
    Follow(String),
}

pub struct Report {
    pub is_running: bool,
    pub reason: String,
    pub stack: Vec<Level>,
    pub code: Vec<Instruction>,
    pub breakpoints: Vec<Breakpoint>,
    pub z80: Chip,
    pub chips: Vec<Chip>,
    pub game: Vec<Chip>,
    pub memory: String,
    pub beam: Option<(usize, usize)>,
    pub log: String,
    pub micros: u64,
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
    followed: String,
    report: Option<Shared>,
    /// The debugger's revision at the last report.
    reported: Option<u64>,
    /// The time and the edits of the session that was last handed out.
    lent: (u64, u64),
}

fn stamp(session: &Session) -> (u64, u64) {
    (session.micros(), session.machine().edits())
}

fn words(fault: Diagnostic) -> String {
    format!("error: {}", view::words(&fault))
}

impl Debugging {
    pub fn new(debugger: Debugger, greeting: &str) -> Self {
        let mut debugging = Self {
            lent: stamp(debugger.session()),
            debugger,
            log: Vec::new(),
            followed: FIRST_FOLLOWED.into(),
            report: None,
            reported: None,
        };
        debugging.note(greeting);
        debugging.note("`help` lists the commands. An empty line repeats the last one.");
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

    pub fn obey(&mut self, request: DebugRequest) {
        let mut reply = Ok(String::new());
        match request {
            DebugRequest::Line(line) => {
                self.note(&format!("(dedale) {line}"));
                reply = console::execute(&mut self.debugger, &line);
            }
            DebugRequest::Resume => return self.obey(DebugRequest::Start(Motion::Continue)),
            DebugRequest::Start(motion) => {
                reply = self.debugger.start(motion).map(|()| String::new())
            }
            DebugRequest::Pause => self.debugger.pause(),
            DebugRequest::Follow(expression) => self.followed = expression,
        }
        self.note(&reply.unwrap_or_else(words));
    }

    /// Runs a frame under the debugger. `hand` sets the keys.
    pub fn run_frame(&mut self, output: &mut Output, hand: impl FnOnce(&mut Session)) {
        self.debugger.advance_frame(output, hand);
        // What the game prints is on the screen already.
        self.debugger.take_text();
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
            let was_running = self.is_running();
            let lost = console::start_over(&mut self.debugger, session.clone());
            if was_running {
                self.obey(DebugRequest::Resume);
            }
            lost.into_iter().for_each(|fault| self.note(&words(fault)));
            self.note("The machine was changed from outside: the history starts again.");
            self.reported = None;
        }
        if is_replaced || stamp(self.debugger.session()) != self.lent {
            session.clone_from(self.debugger.session());
            session.take_over();
            self.lent = stamp(session);
        }
        is_replaced
    }

    /// What the panels are to show. At each stop, this also draws the frame as far as the beam has
    /// come.
    pub fn report(&mut self, frame: &mut Frame) -> Shared {
        let (revision, micros) = (self.debugger.revision(), self.debugger.session().micros());
        let is_running = self.is_running();
        if self.reported.replace(revision) != Some(revision) && !is_running {
            (*frame, self.report) = (self.debugger.picture(), None);
        }
        let is_fresh = |report: &Shared| report.0.micros.abs_diff(micros) < REPORT_EVERY;
        let report = self.report.take().filter(is_fresh);
        let report = report.unwrap_or_else(|| Shared(Arc::new(self.gather())));
        self.report.insert(report).clone()
    }

    fn gather(&mut self) -> Report {
        let line = format!("memory {},{MEMORY_BYTES}", self.followed);
        let memory = console::execute(&mut self.debugger, &line).unwrap_or_else(words);
        let (debugger, machine) = (&self.debugger, self.debugger.machine());
        let code = debugger.disassembly(machine.registers().pc);
        Report {
            is_running: self.is_running(),
            reason: debugger
                .stop()
                .map_or(Some("Running".into()), |it| it.message())
                .unwrap_or_default(),
            stack: debugger.stack(),
            code: code.take(INSTRUCTIONS).collect(),
            breakpoints: debugger.breakpoints().to_vec(),
            z80: debugger.z80(),
            chips: machine.chips(),
            game: debugger.game_state(),
            memory,
            beam: machine.beam(),
            log: self.log.join("\n"),
            micros: machine.micros(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpc::Key;
    use crate::files::MemoryFiles;
    use crate::session::{Setup, Software};

    #[test]
    fn a_key_reaches_a_breakpoint_and_a_reset_keeps_it() {
        let files =
            MemoryFiles::default().with("a.asm", " org &4000\n call &BB06\ntyped: jr typed");
        let software = Software::open("a.asm".as_ref(), &files).unwrap();
        let mut session = Session::new(software, &Setup::default()).unwrap();
        let mut debugging = Debugging::new(Debugger::new(session.clone()), "");
        debugging.obey(DebugRequest::Line("break typed".into()));
        for _ in 0..2 {
            debugging.obey(DebugRequest::Resume);
            for frame in 0..10 {
                let hand = |session: &mut Session| session.set_key(Key::SPACE, frame >= 5);
                debugging.run_frame(&mut Output::default(), hand);
                assert!(!debugging.synchronise(&mut session));
            }
            let report = debugging.report(&mut Frame::new()).0;
            assert_eq!(report.reason, "Breakpoint 1, typed");
            assert_eq!(session.machine().registers().a, b' ');
            session.reset().unwrap();
            assert!(debugging.synchronise(&mut session));
        }
    }
}
