//! The debugger that the console, the panels and editors all drive: a place in a recorded run, and the
//! ways to move from it.

use super::breakpoint::{Breakpoint, Direction, Trap};
use super::calls::Call;
use super::expression::Expression;
use super::profile::{self, Profile};
use super::search::{Found, Search};
use super::symbols::Symbols;
use super::timeline::{Cursor, Timeline};
use crate::cpc::{Frame, Machine, Output};
use crate::diagnostic::{Diagnostic, Source, Span};
use crate::host::DiscFiles;
use crate::session::{FRAME, Session};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

/// Stretches that are searched backwards overlap by this much, so that no change of the game's
/// state falls between two.
const OVERLAP: u64 = 2_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Continue,
    /// One instruction, into calls and interrupts.
    Step,
    Over,
    Out,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    Step,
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
    timeline: Timeline,
    now: Cursor,
    pub(super) symbols: Arc<Symbols>,
    breakpoints: Vec<Breakpoint>,
    last_id: usize,
    running: Option<Search>,
    stop: Stop,
    input_end: u64,
    /// Where the last run forwards began.
    run_start: u64,
    printed: String,
    revision: u64,
    /// Where [`Self::keep_discs`] writes. None if the front end keeps the discs itself.
    pub disc_files: Option<DiscFiles>,
}

impl Debugger {
    /// A debugger whose history starts with this session.
    pub fn new(mut session: Session) -> Self {
        session.take_text();
        let symbols = Arc::new(Symbols::new(session.software()));
        let timeline = Timeline::new(session);
        Self {
            now: timeline.checkpoint(0),
            run_start: timeline.start(),
            timeline,
            symbols,
            breakpoints: Vec::new(),
            last_id: 0,
            running: None,
            stop: Stop::HistoryStart,
            input_end: 0,
            printed: String::new(),
            revision: 0,
            disc_files: None,
        }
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
        Ok(Expression::parse(text, &self.symbols)?.evaluate(self.session(), 0))
    }

    pub fn address(&self, text: &str) -> Result<u16, Diagnostic> {
        let value = self.evaluate(text)?;
        u16::try_from(value)
            .map_err(|_| Diagnostic::error("out-of-range", format!("{value} is not an address")))
    }

    pub fn breakpoints(&self) -> &[Breakpoint] {
        &self.breakpoints
    }

    pub fn add(
        &mut self,
        description: &str,
        trap: Trap,
        condition: Option<&str>,
    ) -> Result<&Breakpoint, Diagnostic> {
        self.add_placed(description, trap, None, condition)
    }

    pub fn add_at_line(
        &mut self,
        path: &Path,
        line: usize,
        condition: Option<&str>,
    ) -> Result<&Breakpoint, Diagnostic> {
        let (trap, line) = Trap::at_line(&self.symbols, path, line)?;
        self.add_placed(&super::view::place(&line), trap, Some(line), condition)
    }

    fn add_placed(
        &mut self,
        description: &str,
        trap: Trap,
        line: Option<Span>,
        condition: Option<&str>,
    ) -> Result<&Breakpoint, Diagnostic> {
        let parsed = condition
            .map(|text| Expression::parse(text, &self.symbols))
            .transpose()?;
        self.last_id += 1;
        self.breakpoints.push(Breakpoint {
            id: self.last_id,
            description: condition
                .map_or(description.into(), |it| format!("{description} if {it}")),
            trap,
            line,
            condition: parsed,
        });
        self.rearm();
        Ok(&self.breakpoints[self.breakpoints.len() - 1])
    }

    /// Removes the unwanted breakpoints. Returns false if there was none.
    pub fn remove(&mut self, is_unwanted: impl Fn(&Breakpoint) -> bool) -> bool {
        let count = self.breakpoints.len();
        self.breakpoints.retain(|it| !is_unwanted(it));
        self.rearm();
        self.breakpoints.len() < count
    }

    fn rearm(&mut self) {
        if let Some(old) = self.running.take() {
            let mut search = Search::new(&self.symbols, &self.breakpoints, old.depth, &self.now);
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

    /// How much of what was typed or replayed is still to be played.
    pub fn input_left(&self) -> u64 {
        self.input_end.saturating_sub(self.now.micros())
    }

    fn depth(&self, motion: Motion) -> Result<Option<usize>, Diagnostic> {
        let depth = self.calls().len();
        Ok(match motion {
            Motion::Continue => None,
            Motion::Step => Some(usize::MAX),
            Motion::Over => Some(depth),
            Motion::Out if depth > 0 => Some(depth - 1),
            Motion::Out => return Err(Diagnostic::error("no-caller", "no call led here")),
        })
    }

    /// Starts a run forwards. No time passes until [`Self::advance`] is called.
    pub fn start(&mut self, motion: Motion) -> Result<(), Diagnostic> {
        let depth = self.depth(motion)?;
        self.running = Some(Search::new(
            &self.symbols,
            &self.breakpoints,
            depth,
            &self.now,
        ));
        self.run_start = self.now.micros();
        Ok(())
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
            let input_end = Some(self.input_end).filter(|&end| end > now && search.depth.is_none());
            let until = input_end.unwrap_or(self.timeline.end()).min(deadline);
            let found = search.next(&mut self.timeline, &mut self.now, until, output);
            self.printed += &self.now.session.take_text();
            if let Some(Found { stop, .. }) = found.into_iter().next() {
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

    /// Runs backwards, to the start of the history at the furthest.
    pub fn go_back(&mut self, motion: Motion) -> Result<(), Diagnostic> {
        let (depth, breakpoints) = (self.depth(motion)?, self.breakpoints.clone());
        match self.last(&breakpoints, depth) {
            Some(found) => self.land(found.micros, found.stop),
            None => self.rewind(),
        }
        Ok(())
    }

    /// Goes back to just before the last write to an address.
    pub fn go_back_to_write(&mut self, address: u16) -> Result<(), Diagnostic> {
        let watchpoint = Breakpoint {
            id: 0,
            description: "the last write".into(),
            trap: Trap::Memory(address..=address, Direction::Write),
            line: None,
            condition: None,
        };
        let found = self.last(&[watchpoint], None).ok_or_else(|| {
            Diagnostic::error(
                "no-earlier-write",
                format!("the Z80 has not written to &{address:04X} since the history starts"),
            )
        })?;
        self.land(found.micros, found.stop);
        Ok(())
    }

    fn last(&mut self, breakpoints: &[Breakpoint], depth: Option<usize>) -> Option<Found> {
        let (now, mut end) = (self.now.micros(), self.now.micros());
        while end > self.timeline.start() && (depth.is_some() || !breakpoints.is_empty()) {
            let mut cursor = self.timeline.checkpoint(end - 1);
            let (start, until) = (cursor.micros(), now.min(end + OVERLAP));
            let mut search = Search::new(&self.symbols, breakpoints, depth, &cursor);
            search.from = start.saturating_sub(1);
            let mut last: Option<Found> = None;
            while cursor.micros() < until {
                for found in search.next(
                    &mut self.timeline,
                    &mut cursor,
                    until,
                    &mut Output::default(),
                ) {
                    if found.micros < now && last.as_ref().is_none_or(|it| it.micros < found.micros)
                    {
                        last = Some(found);
                    }
                }
            }
            if last.is_some() {
                return last;
            }
            end = start;
        }
        None
    }

    fn land(&mut self, micros: u64, stop: Stop) {
        self.now = self.timeline.seek(micros);
        self.now.session.take_text();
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
