//! Looking at a stretch of the history by running it again. Nothing is logged while the program runs.

use super::Debugger;
use super::view::{self, Traced};
use super::visitor::{Visit, Visitor};
use crate::cpc::{Observer, Output};
use std::collections::VecDeque;
use std::ops::Range;

impl Debugger {
    /// The last instructions that ran, oldest first. All the rounds of an `ldir` count as one.
    pub fn trace(&mut self, count: usize) -> Vec<Traced> {
        let times = self.last_instruction_times(count);
        let Some(&first) = times.front() else {
            return Vec::new();
        };
        let mut cursor = self.timeline.seek(first);
        let traced = |micros| {
            (self.timeline).play_to(&mut cursor, micros, &mut Output::default());
            let registers = cursor.machine().registers().clone();
            Traced {
                micros,
                instruction: view::instruction(&self.symbols, &cursor.session, registers.pc),
                registers,
            }
        };
        times.into_iter().map(traced).collect()
    }

    fn last_instruction_times(&mut self, count: usize) -> VecDeque<u64> {
        let (now, mut length) = (self.now.micros(), 8 * count as u64 + 1);
        loop {
            let mut cursor = self.timeline.checkpoint(now.saturating_sub(length));
            let (start, mut times) = (cursor.micros(), VecDeque::new());
            let mut visitor = Visitor(|visit: &Visit| {
                if visit.opcode.is_some() && !visit.calls.is_repeating() && visit.micros < now {
                    times.push_back(visit.micros);
                    if times.len() > count {
                        times.pop_front();
                    }
                }
            });
            while cursor.micros() < now {
                (self.timeline).play(&mut cursor, now, &mut Output::default(), &mut visitor);
            }
            if times.len() == count || start <= self.timeline.start() {
                return times;
            }
            length = 2 * (now - start).max(length);
        }
    }

    /// Runs a stretch of the history again under an observer. The debugger stays where it is.
    pub fn observe(&mut self, time: Range<u64>, observer: &mut impl Observer) {
        let end = time.end.min(self.timeline.end());
        let mut cursor = self.timeline.seek(time.start.min(end));
        self.timeline.observe(&mut cursor, end, observer);
    }
}
