//! How much time and memory the search may take, and how it reports its progress.

use crate::platform::Clock;
use std::cell::Cell;
use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub time: Duration,
    pub bytes: usize,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(30),
            bytes: 800 << 20,
        }
    }
}

/// Why a question was left open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Time,
    Memory,
    /// The player may type more answers that matter than can be tried.
    Answers,
}

pub(super) type Bounded<T> = Result<T, Limit>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Scouting,
    Exploring,
    Shortening,
    DeadEnds,
    Unreached,
}

/// The search calls this many times a second, with its stage and the bytes in use.
pub type Progress<'a> = &'a dyn Fn(Stage, usize);

/// Checks a running search against its budget.
pub(super) struct Meter<'a> {
    budget: Budget,
    /// Gives the time since the search began.
    elapsed: Box<dyn Fn() -> Duration>,
    /// The elapsed time at which the current stage must stop.
    deadline: Cell<Duration>,
    /// The most bytes that the current stage may use.
    ceiling: Cell<usize>,
    used: Cell<usize>,
    stage: Cell<Stage>,
    /// The limit that the search ran into last.
    limit: Cell<Option<Limit>>,
    progress: Progress<'a>,
}

impl<'a> Meter<'a> {
    pub fn new(budget: Budget, clock: Clock, progress: Progress<'a>) -> Self {
        Self {
            budget,
            elapsed: Box::new(clock.stopwatch()),
            deadline: Cell::new(budget.time),
            ceiling: Cell::new(budget.bytes),
            used: Cell::new(0),
            stage: Cell::new(Stage::Scouting),
            limit: Cell::new(None),
            progress,
        }
    }

    /// Gives a stage a share of what is left, so that a hopeless one cannot starve the next.
    pub fn begin(&self, stage: Stage, share: f64) {
        let now = (self.elapsed)();
        let left = self.budget.time.saturating_sub(now);
        self.deadline.set(now.saturating_add(left.mul_f64(share)));
        let spare = self.budget.bytes.saturating_sub(self.used.get());
        (self.ceiling).set(self.budget.bytes - (spare as f64 * (1.0 - share)) as usize);
        self.stage.set(stage);
    }

    /// Reports progress with the bytes in use, and fails if the stage is out of memory or time.
    pub fn check(&self, bytes: usize) -> Bounded<()> {
        (self.progress)(self.stage.get(), bytes);
        self.used.set(bytes);
        let limit = if bytes > self.ceiling.get() {
            Limit::Memory
        } else if (self.elapsed)() >= self.deadline.get() {
            Limit::Time
        } else {
            return Ok(());
        };
        self.limit.set(Some(limit));
        Err(limit)
    }

    /// Records that the search has freed all its memory.
    pub fn release(&self) {
        self.used.set(0);
    }

    pub fn limit(&self) -> Option<Limit> {
        self.limit.get()
    }
}
