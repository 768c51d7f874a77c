//! How much time and memory the search may take, and how it reports its progress.

use super::walk::Walk;
use crate::game::RoomId;
use crate::platform::Clock;
use std::cell::Cell;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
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
    /// The script's Z80 code may set a variable that bears on the outcome.
    Z80Code,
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

/// What the search tells its caller while it runs, from any of its threads.
#[derive(Clone, Debug)]
pub enum Event {
    /// It is sent many times a second, with the stage and the bytes in use.
    Working(Stage, usize),
    Win(Walk),
    /// It is proved that the game cannot be won from this start.
    NoWin(RoomId),
    /// It is proved that the shortest win from this start has this many moves.
    Shortest(RoomId, usize),
    /// This is the number of dead ends.
    DeadEnds(usize),
}

pub type Progress<'a> = &'a (dyn Fn(Event) + Sync);

/// One of the two jobs of an analysis, which run side by side if there are two cores.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Worker {
    Main,
    Helper,
}

/// A point that one worker has reached, and that changes how the other spends its time.
#[derive(Clone, Copy)]
pub(super) enum Milestone {
    HelperHasBegun,
    Surveyed,
    MainHasEnded,
}

/// The budget of one analysis, which its workers share.
pub(super) struct Allowance<'a> {
    budget: Budget,
    clock: Clock,
    began: Duration,
    /// The bytes that each worker is using.
    used: [AtomicUsize; 2],
    progress: Progress<'a>,
    milestones: [AtomicBool; 3],
    /// Whether the events that claim a proof are withheld from `progress`.
    pub withholds_proofs: bool,
}

impl<'a> Allowance<'a> {
    pub fn new(budget: Budget, clock: Clock, progress: Progress<'a>) -> Self {
        Self {
            budget,
            clock,
            began: clock.0(),
            used: Default::default(),
            progress,
            milestones: Default::default(),
            withholds_proofs: false,
        }
    }

    pub fn meter(&'a self, worker: Worker) -> Meter<'a> {
        Meter {
            allowance: self,
            worker,
            stage: Cell::new(Stage::Scouting),
            deadline: Cell::new(self.budget.time),
            extension: Cell::new(None),
            cancellation: Cell::new(None),
            held: Cell::new(0),
            limit: Cell::new(None),
        }
    }

    pub fn pass(&self, milestone: Milestone) {
        self.milestones[milestone as usize].store(true, Relaxed);
    }

    pub fn has_passed(&self, milestone: Milestone) -> bool {
        self.milestones[milestone as usize].load(Relaxed)
    }

    fn elapsed(&self) -> Duration {
        self.clock.0().saturating_sub(self.began)
    }
}

/// Checks one worker's running search against the budget.
pub(super) struct Meter<'a> {
    allowance: &'a Allowance<'a>,
    worker: Worker,
    stage: Cell<Stage>,
    /// The elapsed time at which the current stage must stop.
    deadline: Cell<Duration>,
    /// Past this milestone, the current stage may take all the time that is left.
    extension: Cell<Option<Milestone>>,
    /// Past this milestone, the current stage must stop, because its answer is not needed.
    cancellation: Cell<Option<Milestone>>,
    /// The bytes of the worker's diagrams.
    held: Cell<usize>,
    /// The limit that the worker ran into last.
    limit: Cell<Option<Limit>>,
}

impl Meter<'_> {
    /// Gives a stage a share of the time that is left, so that a hopeless one cannot starve the next.
    pub fn begin(&self, stage: Stage, share: f64) -> &Self {
        let now = self.allowance.elapsed();
        let left = self.allowance.budget.time.saturating_sub(now);
        self.deadline.set(now.saturating_add(left.mul_f64(share)));
        self.stage.set(stage);
        self.extension.set(None);
        self.cancellation.set(None);
        self
    }

    pub fn extend_on(&self, milestone: Milestone) {
        self.extension.set(Some(milestone));
    }

    pub fn cancel_on(&self, milestone: Milestone) {
        self.cancellation.set(Some(milestone));
    }

    pub fn tell(&self, event: Event) {
        if !self.allowance.withholds_proofs || matches!(event, Event::Working(..) | Event::Win(_)) {
            (self.allowance.progress)(event);
        }
    }

    /// Records the size of the worker's diagrams.
    pub fn hold(&self, bytes: usize) {
        self.held.set(bytes);
        self.allowance.used[self.worker as usize].store(bytes, Relaxed);
    }

    /// Reports progress, and fails if the stage is out of memory or time. `bytes` are those that
    /// the worker uses besides its diagrams.
    pub fn check(&self, bytes: usize) -> Bounded<()> {
        let Allowance { budget, used, .. } = self.allowance;
        let has_passed = |it: Option<Milestone>| it.is_some_and(|it| self.allowance.has_passed(it));
        used[self.worker as usize].store(self.held.get() + bytes, Relaxed);
        let total: usize = used.iter().map(|it| it.load(Relaxed)).sum();
        // The helper gives way before the main worker runs short.
        let mut ceiling = budget.bytes - budget.bytes / 8;
        if self.worker == Worker::Main || self.allowance.has_passed(Milestone::MainHasEnded) {
            ceiling = budget.bytes;
            self.tell(Event::Working(self.stage.get(), total));
        }
        let deadline = match has_passed(self.extension.get()) {
            true => budget.time,
            false => self.deadline.get(),
        };
        let limit = if has_passed(self.cancellation.get()) {
            return Err(Limit::Time);
        } else if total >= ceiling {
            Limit::Memory
        } else if self.allowance.elapsed() >= deadline {
            Limit::Time
        } else {
            return Ok(());
        };
        self.limit.set(Some(limit));
        Err(limit)
    }

    pub fn limit(&self) -> Option<Limit> {
        self.limit.get()
    }
}
