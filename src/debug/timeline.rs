//! A recorded run, which the debugger can visit at any time. The run is played again from the
//! nearest checkpoint, with the inputs of its log.

use super::calls::CallStack;
use super::visitor::{Visit, Visitor};
use crate::cpc::{Machine, Observer, Output};
use crate::session::{Checkpoints, SECOND, Session};

const CHECKPOINT_EVERY: u64 = SECOND / 4;
/// Each holds a machine, of 170 KB at most.
const MOST_CHECKPOINTS: usize = 200;

/// A place in the run: the session and its call stack at that time.
#[derive(Clone)]
pub struct Cursor {
    pub session: Session,
    pub calls: CallStack,
}

impl Cursor {
    pub fn micros(&self) -> u64 {
        self.session.micros()
    }

    pub fn machine(&self) -> &Machine {
        self.session.machine()
    }
}

/// Makes the observer for one stretch of a run. That observer keeps the call stack up to date.
pub trait Follower {
    fn observer<'a>(&'a mut self, calls: &'a mut CallStack) -> impl Observer + 'a;
}

pub struct Timeline {
    /// The session at the end of the run. Cursors follow its input log.
    leader: Session,
    checkpoints: Checkpoints<CallStack>,
    /// The session where the run was last cut short, until the debugger takes it.
    pub fork: Option<Session>,
}

impl Timeline {
    /// A run that starts with this session.
    pub fn new(mut leader: Session) -> Self {
        let mut checkpoints = Checkpoints::default();
        checkpoints.insert(leader.micros(), leader.lead(), CallStack::default());
        Self {
            leader,
            checkpoints,
            fork: None,
        }
    }

    pub fn start(&self) -> u64 {
        self.checkpoints.times().next().unwrap_or(0)
    }

    pub fn end(&self) -> u64 {
        self.leader.micros()
    }

    /// Adds to the run whatever `act` does to the session at its end.
    pub fn extend<T>(&mut self, act: impl FnOnce(&mut Session) -> T) -> T {
        self.leader.logging(act)
    }

    /// Forgets the part of the run that is after the cursor, so that another can take its place.
    pub fn fork(&mut self, cursor: &Cursor) {
        if cursor.micros() < self.end() {
            self.checkpoints.remove(cursor.micros() + 1..);
            self.fork = Some(cursor.session.clone());
            self.leader = cursor.session.clone();
            self.leader.lead();
            self.leader.take_over();
        }
    }

    /// A cursor at the last checkpoint that is not after `micros`, or else at the first.
    pub fn checkpoint(&self, micros: u64) -> Cursor {
        let (_, session, calls) = self.checkpoints.restore(micros).expect("the first is kept");
        let mut cursor = Cursor { session, calls };
        self.apply_inputs(&mut cursor);
        cursor
    }

    /// Gives the cursor the inputs that are due at its time.
    pub fn apply_inputs(&self, Cursor { session, calls }: &mut Cursor) {
        let now = session.micros();
        session.follow(&self.leader);
        let machine = session.machine();
        calls.observe(now, machine.registers(), machine.memory());
    }

    /// Moves the cursor towards `until`, which is within the run. It stops short at an input, at a
    /// checkpoint, or when the follower's observer says so.
    pub fn play(
        &mut self,
        cursor: &mut Cursor,
        until: u64,
        output: &mut Output,
        follower: &mut impl Follower,
    ) {
        let now = cursor.micros();
        let checkpoint = (now + 1).next_multiple_of(CHECKPOINT_EVERY);
        let input = cursor.session.next_input_time(&self.leader);
        let length = (until.min(input.unwrap_or(until)).min(checkpoint)).saturating_sub(now);
        (cursor.session).run_observed(length, output, &mut follower.observer(&mut cursor.calls));
        self.apply_inputs(cursor);
        if cursor.micros() >= checkpoint {
            self.add_checkpoint(cursor.clone());
        }
    }

    /// A cursor at the first boundary between two instructions that is not before `micros`.
    pub fn seek(&mut self, micros: u64) -> Cursor {
        let mut cursor = self.checkpoint(micros);
        self.play_to(&mut cursor, micros, &mut Output::default());
        cursor
    }

    /// Moves the cursor all the way to `until`.
    pub fn play_to(&mut self, cursor: &mut Cursor, until: u64, output: &mut Output) {
        while cursor.micros() < until {
            self.play(cursor, until, output, &mut Visitor(|_: &Visit| {}));
        }
    }

    /// Moves the cursor to `until` under an observer of the caller's. Its calls are not followed.
    pub fn observe(&self, cursor: &mut Cursor, until: u64, observer: &mut impl Observer) {
        while cursor.micros() < until {
            let input = cursor.session.next_input_time(&self.leader);
            let length = (until.min(input.unwrap_or(until))).saturating_sub(cursor.micros());
            (cursor.session).run_observed(length, &mut Output::default(), observer);
            cursor.session.follow(&self.leader);
        }
    }

    /// Past the limit another is dropped, so that checkpoints thin out with their distance from here.
    fn add_checkpoint(&mut self, Cursor { mut session, calls }: Cursor) {
        let now = session.micros();
        session.take_text();
        self.checkpoints.insert(now, session, calls);
        if self.checkpoints.times().len() > MOST_CHECKPOINTS {
            let times = Vec::from_iter(self.checkpoints.times());
            let least_missed = times
                .array_windows()
                .max_by_key(|[before, time, after]| time.abs_diff(now) * SECOND / (after - before));
            if let Some(&[_, time, _]) = least_missed {
                self.checkpoints.remove(time..=time);
            }
        }
    }
}
