//! Going backwards: the stretches between checkpoints are searched forwards, the latest first.

use super::breakpoint::{Breakpoint, Direction, Trap};
use super::search::{Found, Goal, Search};
use super::{Debugger, Home, Motion, Stop};
use crate::cpc::Output;
use crate::diagnostic::Diagnostic;
use crate::game::Variable;
use crate::session::Bank;

/// Stretches that are searched backwards overlap by this much, so that no change of the game's
/// state falls between two.
const OVERLAP: u64 = 2_000;

impl Debugger {
    /// Runs backwards, to the start of the history at the furthest.
    pub fn go_back(&mut self, motion: Motion) -> Result<(), Diagnostic> {
        match self.last(&self.breakpoints.clone(), self.goal(motion)?) {
            Some(found) => self.land_on(&found),
            None => self.rewind(),
        }
        Ok(())
    }

    /// Goes back to the last time at any place that the console's `break` takes, past any breakpoints.
    pub fn go_back_to(&mut self, place: &str) -> Result<(), Diagnostic> {
        let goal = Goal::Place(super::console::breakpoint(self, place)?.into());
        let found = self.last(&[], goal).ok_or_else(|| {
            let message = format!("the run has not been at {place} since the history starts");
            Diagnostic::error("never-reached", message)
        })?;
        self.land_on(&found);
        Ok(())
    }

    fn land_on(&mut self, found: &Found) {
        self.land(found.micros, Stop::Step);
        self.stop = self.as_stop(found);
        self.count_hit(&found.stop);
    }

    /// Goes back to just before the last write to an address, with this block of RAM banked in there
    /// or else with the one that is now.
    pub fn go_back_to_write(
        &mut self,
        block: Option<usize>,
        address: u16,
    ) -> Result<(), Diagnostic> {
        let block = block.unwrap_or(self.machine().memory().block(address));
        let home = Home::Bank(Bank::block(block));
        let trap = Trap::Memory(address..=address, Direction::Write, home);
        let watchpoint = self.breakpoint("the last write", trap, None)?;
        let found = self.last(&[watchpoint], Goal::Nowhere).ok_or_else(|| {
            Diagnostic::error(
                "no-earlier-write",
                format!("the Z80 has not written to &{address:04X} since the history starts"),
            )
        })?;
        self.land(found.micros, found.stop);
        Ok(())
    }

    /// Goes back to the last change of a script's variable, where the line that made it still runs.
    pub fn go_back_to_change(&mut self, name: &str, variable: Variable) -> Result<(), Diagnostic> {
        let watchpoint = self.breakpoint(name, Trap::Variable(variable), None)?;
        let found = self.last(&[watchpoint], Goal::Nowhere).ok_or_else(|| {
            let message = format!("`{name}` has not changed since the history starts");
            Diagnostic::error("no-earlier-write", message)
        })?;
        self.land(found.micros, Stop::ScriptStep);
        Ok(())
    }

    fn last(&mut self, breakpoints: &[Breakpoint], goal: Goal) -> Option<Found> {
        let (now, mut end) = (self.now.micros(), self.now.micros());
        let may_stop = !matches!(goal, Goal::Nowhere) || breakpoints.iter().any(|it| it.is_enabled);
        while end > self.timeline.start() && may_stop {
            let mut cursor = self.timeline.checkpoint(end - 1);
            let (start, until) = (cursor.micros(), now.min(end + OVERLAP));
            let mut search = Search::new(&self.symbols, breakpoints, goal.clone(), &cursor);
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
}
