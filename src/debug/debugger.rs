//! The debugger that the console, the panels and editors all drive: a place in a recorded run, and the
//! ways to move from it.

use super::breakpoint::{Breakpoint, Trap};
use super::calls::Call;
use super::expression::Expression;
use super::profile::{self, Profile};
use super::search::{Found, Goal, Search};
use super::symbols::Symbols;
use super::timeline::{Cursor, Timeline};
use crate::cpc::{Frame, Machine, Output};
use crate::diagnostic::{Diagnostic, Source};
use crate::host::DiscFiles;
use crate::session::{FRAME, Session};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Continue,
    /// One instruction, into calls and interrupts.
    Step,
    /// One instruction, with all its rounds if it repeats, over calls and interrupts.
    Over,
    Out,
    /// One line of a script, into the rules that it calls.
    LineStep,
    LineOver,
    LineOut,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    Step,
    /// A step has ended at a line of a script.
    ScriptStep,
    Breakpoint {
        id: usize,
        message: String,
    },
    /// All that was typed or replayed has been played.
    InputEnded,
    HistoryStart,
    Paused,
}

pub struct Debugger {
    pub(super) timeline: Timeline,
    pub(super) now: Cursor,
    pub(super) symbols: Arc<Symbols>,
    pub(super) breakpoints: Vec<Breakpoint>,
    pub(super) last_id: usize,
    running: Option<Search>,
    pub(super) stop: Stop,
    /// The trap of the breakpoint that last stopped a run.
    last_hit: Option<Trap>,
    input_end: u64,
    /// Where the last run forwards began.
    run_start: u64,
    printed: String,
    pub(super) revision: u64,
    /// What to tell the user of the breakpoints that came with the program.
    pub notes: Vec<String>,
    /// The files that are being debugged, which no command may replace.
    pub(super) inputs: Vec<PathBuf>,
    /// Where [`Self::keep_discs`] writes. None if the front end keeps the discs itself.
    pub disc_files: Option<DiscFiles>,
}

impl Debugger {
    /// A debugger whose history starts with this session.
    pub fn new(mut session: Session) -> Self {
        session.take_text();
        let symbols = Arc::new(Symbols::new(&session));
        let timeline = Timeline::new(session);
        let mut debugger = Self {
            now: timeline.checkpoint(0),
            run_start: timeline.start(),
            timeline,
            symbols,
            breakpoints: Vec::new(),
            last_id: 0,
            running: None,
            stop: Stop::HistoryStart,
            last_hit: None,
            input_end: 0,
            printed: String::new(),
            revision: 0,
            notes: Vec::new(),
            inputs: Vec::new(),
            disc_files: None,
        };
        debugger.notes = debugger.add_imported_breakpoints();
        debugger
    }

    /// A copy of this moment, with no past and no future, for another thread to look at.
    pub fn without_history(&self) -> Self {
        let look = |_| Search::new(&self.symbols, &[], Goal::Nowhere, &self.now);
        Self {
            timeline: Timeline::new(self.session().clone()),
            now: self.now.clone(),
            symbols: self.symbols.clone(),
            breakpoints: self.breakpoints.clone(),
            running: self.running.as_ref().map(look),
            stop: self.stop.clone(),
            last_hit: self.last_hit.clone(),
            printed: String::new(),
            notes: Vec::new(),
            inputs: self.inputs.clone(),
            disc_files: None,
            ..*self
        }
    }

    pub fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    /// The time at which the last run forwards began.
    pub fn run_start(&self) -> u64 {
        self.run_start
    }

    pub fn session(&self) -> &Session {
        &self.now.session
    }

    pub fn machine(&self) -> &Machine {
        self.now.machine()
    }

    /// The calls in progress, the outermost first.
    pub(super) fn calls(&self) -> &[Call] {
        self.now.calls.calls()
    }

    pub fn sources(&self) -> &[Source] {
        self.symbols.sources()
    }

    /// Why the debugger has stopped. None while it runs.
    pub fn stop(&self) -> Option<&Stop> {
        self.running.is_none().then_some(&self.stop)
    }

    /// A count that rises at each stop, and at each change made to the machine.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// What the program printed in runs forwards, since the last call.
    pub fn take_text(&mut self) -> String {
        std::mem::take(&mut self.printed)
    }

    /// Writes the discs that have changed, as they are at the end of the recording. Returns what to
    /// tell the user. What could not be written is tried again at the next call.
    pub fn keep_discs(&mut self) -> Result<Vec<String>, Diagnostic> {
        let Some(files) = &mut self.disc_files else {
            return Ok(Vec::new());
        };
        if let Some(fork) = self.timeline.fork.take() {
            files.go_back_to(&fork);
        }
        self.timeline.extend(|latest| files.keep(latest))?;
        Ok(files.take_notices())
    }

    pub fn evaluate(&self, text: &str) -> Result<i64, Diagnostic> {
        Expression::parse(text, &self.symbols)?.value(self.session())
    }

    pub fn address(&self, text: &str) -> Result<u16, Diagnostic> {
        let value = self.evaluate(text)?;
        u16::try_from(value)
            .map_err(|_| Diagnostic::error("out-of-range", format!("{value} is not an address")))
    }

    /// Lets a run that is under way see a change of the breakpoints.
    pub(super) fn rearm(&mut self) {
        if let Some(old) = self.running.take() {
            let mut search = Search::new(&self.symbols, &self.breakpoints, old.goal, &self.now);
            search.from = old.from;
            self.running = Some(search);
        }
    }

    /// Changes the machine, or gives it input, here and now. What was recorded after now is forgotten.
    /// Any time that `act` lets pass is recorded, and the next run forwards plays it.
    pub fn act<T>(&mut self, act: impl FnOnce(&mut Session) -> T) -> T {
        self.timeline.fork(&self.now);
        let outcome = self.timeline.extend(|session| {
            let outcome = act(session);
            session.assists = true;
            outcome
        });
        let (now, end) = (self.now.micros(), self.timeline.end());
        if end > now {
            self.input_end = end;
        } else if self.input_end > now {
            self.input_end = 0;
        }
        self.timeline.apply_inputs(&mut self.now);
        self.revision += 1;
        outcome
    }

    /// Gives `act` the session at the end of the recording, wherever the debugger stands.
    /// It must let no time pass.
    pub fn at_end<T>(&mut self, act: impl FnOnce(&mut Session) -> T) -> T {
        self.timeline.extend(act)
    }

    /// If [`Self::act`] has cut the recording short since the last call, the session at the cut.
    pub fn take_fork(&mut self) -> Option<Session> {
        self.timeline.fork.take()
    }

    /// Goes to the end of the recording, ignoring breakpoints.
    pub fn skip_to_end(&mut self) {
        self.run_start = self.now.micros();
        self.land(self.timeline.end(), Stop::InputEnded);
    }

    /// Goes to the start of the history, ignoring breakpoints.
    pub fn rewind(&mut self) {
        self.land(self.timeline.start(), Stop::HistoryStart);
    }

    /// Goes to a time of the history, or to its nearer end, ignoring breakpoints.
    pub fn go_to(&mut self, micros: u64) {
        self.land(
            micros.clamp(self.timeline.start(), self.timeline.end()),
            Stop::Step,
        );
    }

    /// How much of what was typed or replayed is still to be played.
    pub fn input_left(&self) -> u64 {
        self.input_end.saturating_sub(self.now.micros())
    }

    pub(super) fn goal(&self, motion: Motion) -> Result<Goal, Diagnostic> {
        let depth = self.calls().len();
        let rule = self.calls().iter().rfind(|it| self.symbols.runs_a_rule(it));
        let rule = rule.map(|call| call.micros);
        let script_point = |rule, leaves_it| match self.symbols.rules {
            Some(_) => Ok(Goal::ScriptPoint { rule, leaves_it }),
            None => Err(Diagnostic::error("no-script", "this program has no script")),
        };
        match motion {
            Motion::Continue => Ok(Goal::Nowhere),
            Motion::Step => Ok(Goal::Step),
            Motion::Over => Ok(Goal::Depth(depth)),
            Motion::Out if depth > 0 => Ok(Goal::Depth(depth - 1)),
            Motion::Out => Err(Diagnostic::error("no-caller", "no call led here")),
            Motion::LineStep => script_point(None, false),
            Motion::LineOver => script_point(rule, false),
            Motion::LineOut => script_point(rule, true),
        }
    }

    /// Starts a run forwards. No time passes until [`Self::advance`] is called.
    pub fn start(&mut self, motion: Motion) -> Result<(), Diagnostic> {
        self.start_towards(self.goal(motion)?);
        Ok(())
    }

    /// Starts a run to any place that the console's `break` takes. Breakpoints still stop it.
    pub fn run_to(&mut self, place: &str) -> Result<(), Diagnostic> {
        let place = super::console::breakpoint(self, place)?;
        self.start_towards(Goal::Place(place.into()));
        Ok(())
    }

    fn start_towards(&mut self, goal: Goal) {
        self.running = Some(Search::new(
            &self.symbols,
            &self.breakpoints,
            goal,
            &self.now,
        ));
        self.run_start = self.now.micros();
    }

    /// Goes on with the run that was started, if any, for this long at most.
    pub fn advance(&mut self, micros: u64, output: &mut Output) {
        let deadline = self.now.micros().saturating_add(micros);
        while let Some(search) = self
            .running
            .as_mut()
            .filter(|_| self.now.micros() < deadline)
        {
            let now = self.now.micros();
            if now >= self.timeline.end() {
                self.timeline.extend(|session| session.run_for(FRAME));
            }
            let input_end =
                Some(self.input_end).filter(|&end| end > now && search.goal.is_distant());
            let until = input_end.unwrap_or(self.timeline.end()).min(deadline);
            let found = search.next(&mut self.timeline, &mut self.now, until, output);
            self.printed += &self.now.session.take_text();
            self.now
                .session
                .set_software(self.symbols.software().clone());
            if let Some(first) = found.first() {
                let stop = self.as_stop(first);
                found.iter().rev().for_each(|it| self.count_hit(&it.stop));
                self.halt(stop);
            } else if input_end.is_some_and(|end| self.now.micros() >= end) {
                self.halt(Stop::InputEnded);
            }
        }
    }

    /// Advances by a frame. Past the end of the recording, `hand` is called first to set the keys.
    pub fn advance_frame(&mut self, output: &mut Output, hand: impl FnOnce(&mut Session)) {
        let now = self.now.micros();
        if self.running.is_some() && now >= self.timeline.end() {
            self.timeline.extend(|session| {
                hand(session);
                session.run_frame(&mut Output::default());
            });
        }
        // A frame that was just recorded is played whole, even if it is a long one.
        let left = self.timeline.end() - now;
        self.advance(if left < 2 * FRAME { left } else { FRAME }, output);
    }

    pub fn pause(&mut self) {
        if self.running.is_some() {
            self.halt(Stop::Paused);
        }
    }

    /// Runs forwards, and pauses if `limit` microseconds pass first.
    pub fn go(&mut self, motion: Motion, limit: u64) -> Result<(), Diagnostic> {
        self.start(motion)?;
        self.advance(limit, &mut Output::default());
        self.pause();
        Ok(())
    }

    /// Reaching the place that a run was sent to, whose breakpoint has no number, ends a step.
    pub(super) fn as_stop(&self, found: &Found) -> Stop {
        match found.stop {
            Stop::Breakpoint { id: 0, .. }
                if self.symbols.script_point(self.session()).is_some() =>
            {
                Stop::ScriptStep
            }
            Stop::Breakpoint { id: 0, .. } => Stop::Step,
            _ => found.stop.clone(),
        }
    }

    pub(super) fn count_hit(&mut self, stop: &Stop) {
        let &Stop::Breakpoint { id, .. } = stop else {
            return;
        };
        self.last_hit = self
            .breakpoints
            .iter()
            .find(|it| it.id == id)
            .map(|it| it.trap.clone());
        self.breakpoints.retain_mut(|it| {
            it.hits += usize::from(it.id == id);
            it.id != id || !it.is_temporary
        });
    }

    /// Whether the last stop is one that an author asked for, in the terms of the script.
    pub fn is_stopped_in_script(&self) -> bool {
        match (&self.stop, &self.last_hit) {
            (Stop::Step, _) | (Stop::Breakpoint { id: 0, .. }, _) => false,
            (Stop::Breakpoint { .. }, Some(trap)) => trap.is_of_script(),
            _ => self.symbols.game().is_some(),
        }
    }

    pub(super) fn land(&mut self, micros: u64, stop: Stop) {
        self.now = self.timeline.seek(micros);
        self.now.session.take_text();
        // A checkpoint may be older than the last change of the source's lines.
        self.now
            .session
            .set_software(self.symbols.software().clone());
        self.halt(stop);
    }

    fn halt(&mut self, stop: Stop) {
        (self.running, self.stop) = (None, stop);
        self.revision += 1;
    }

    /// The monitor as it is now: this frame above the beam, and the one before below it.
    pub fn picture(&mut self) -> Frame {
        let now = self.now.micros();
        let mut cursor = self.timeline.seek(now.saturating_sub(2 * FRAME));
        let mut frame = Frame::new();
        // At the start of the history, there is no earlier frame to draw again. The Z80 of a copy is
        // stopped while it draws one, so that nothing shows that the program has yet to do. A game
        // runs on, since its interrupts change the inks between the picture and the text.
        if now < self.timeline.start() + 2 * FRAME {
            let mut still = cursor.session.clone();
            if self.symbols.game().is_none() {
                let registers = still.machine_mut().registers_mut();
                (registers.halted, registers.iff1) = (true, false);
            }
            frame = still.screenshot();
        }
        let mut output = Output {
            frame: Some(&mut frame),
            samples: None,
        };
        self.timeline.play_to(&mut cursor, now, &mut output);
        frame
    }

    /// The times of the last `micros` microseconds, or else of the last run forwards.
    pub(super) fn recent_time(&self, micros: Option<u64>) -> Range<u64> {
        let now = self.now.micros();
        micros.map_or(self.run_start.min(now), |micros| now.saturating_sub(micros))..now
    }

    pub(super) fn profile(&mut self, time: Range<u64>) -> Profile {
        Profile::measure(&mut self.timeline, &self.symbols, time.start, time.end)
    }

    pub(super) fn busiest_frame(&mut self, time: Range<u64>) -> Option<Range<u64>> {
        profile::busiest_frame(&mut self.timeline, time.start, time.end)
    }
}
