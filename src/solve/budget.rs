//! How much time and memory the search may take, and whom it tells of its progress.

use std::cell::Cell;
use std::time::{Duration, Instant};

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

/// Called many times a second, with the bytes in use.
pub type Progress<'a> = &'a dyn Fn(Stage, usize);

pub(super) struct Meter<'a> {
    budget: Budget,
    began: Instant,
    /// From `began`. This and the ceiling are the present stage's.
    deadline: Cell<Duration>,
    ceiling: Cell<usize>,
    used: Cell<usize>,
    stage: Cell<Stage>,
    /// The last that was met.
    limit: Cell<Option<Limit>>,
    progress: Progress<'a>,
}

impl<'a> Meter<'a> {
    pub fn new(budget: Budget, progress: Progress<'a>) -> Self {
        Self {
            budget,
            began: Instant::now(),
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
        let now = self.began.elapsed();
        let left = self.budget.time.saturating_sub(now);
        self.deadline.set(now.saturating_add(left.mul_f64(share)));
        let spare = self.budget.bytes.saturating_sub(self.used.get());
        (self.ceiling).set(self.budget.bytes - (spare as f64 * (1.0 - share)) as usize);
        self.stage.set(stage);
    }

    pub fn check(&self, bytes: usize) -> Bounded<()> {
        (self.progress)(self.stage.get(), bytes);
        self.used.set(bytes);
        let limit = if bytes > self.ceiling.get() {
            Limit::Memory
        } else if self.began.elapsed() >= self.deadline.get() {
            Limit::Time
        } else {
            return Ok(());
        };
        self.limit.set(Some(limit));
        Err(limit)
    }

    /// What was held has been given back.
    pub fn release(&self) {
        self.used.set(0);
    }

    pub fn limit(&self) -> Option<Limit> {
        self.limit.get()
    }
}
