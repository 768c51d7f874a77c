//! A recorded run, any moment of which can be had again.

use super::calls::CallStack;
use super::visitor::{Visit, Visitor};
use crate::cpc::{Machine, Observer, Output};
use crate::playtest::{Cue, SECOND, Session};
use std::collections::BTreeMap;

const CHECKPOINT_EVERY: u64 = SECOND / 4;
/// Each holds a machine, of about 170 KB.
const MOST_CHECKPOINTS: usize = 200;

#[derive(Clone)]
pub struct Moment {
    pub session: Session,
    pub calls: CallStack,
    next_cue: usize,
}

impl Moment {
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
    /// Where the recording ends.
    frontier: Session,
    cues: Vec<Cue>,
    checkpoints: BTreeMap<u64, Moment>,
    /// The moment of the last fork, until it is taken.
    pub fork: Option<Session>,
}

impl Timeline {
    pub fn new(mut session: Session) -> Self {
        session.set_recording(false);
        let first = Moment {
            session: session.clone(),
            calls: CallStack::default(),
            next_cue: 0,
        };
        session.set_recording(true);
        Self {
            frontier: session,
            cues: Vec::new(),
            checkpoints: BTreeMap::from([(first.micros(), first)]),
            fork: None,
        }
    }

    pub fn start(&self) -> u64 {
        self.checkpoints.keys().next().copied().unwrap_or(0)
    }

    pub fn end(&self) -> u64 {
        self.frontier.micros()
    }

    /// Adds to the recording whatever `act` does.
    pub fn extend<T>(&mut self, act: impl FnOnce(&mut Session) -> T) -> T {
        let outcome = act(&mut self.frontier);
        self.cues.extend(self.frontier.take_cues());
        outcome
    }

    /// Forgets what was recorded after a moment, and goes on from there.
    pub fn fork(&mut self, moment: &Moment) {
        if moment.micros() < self.end() {
            self.cues.truncate(moment.next_cue);
            self.checkpoints.split_off(&(moment.micros() + 1));
            self.fork = Some(moment.session.clone());
            self.frontier = moment.session.clone();
            self.frontier.set_recording(true);
            self.frontier.take_over();
        }
    }

    /// The last one that is not later, or else the first.
    pub fn checkpoint(&self, micros: u64) -> Moment {
        let mut earlier = self.checkpoints.range(..=micros.max(self.start()));
        let mut moment = earlier.next_back().expect("the first is kept").1.clone();
        self.follow_cues(&mut moment);
        moment
    }

    pub fn follow_cues(&self, moment: &mut Moment) {
        let now = moment.micros();
        while let Some(cue) = self
            .cues
            .get(moment.next_cue)
            .filter(|cue| cue.micros <= now)
        {
            moment.session.follow(&cue.input);
            moment.next_cue += 1;
        }
        let machine = moment.session.machine();
        moment
            .calls
            .observe(now, machine.registers(), machine.memory());
    }

    /// Moves a moment towards `until`, which is within the recording. It may fall short.
    pub fn play(
        &mut self,
        moment: &mut Moment,
        until: u64,
        output: &mut Output,
        follower: &mut impl Follower,
    ) {
        let now = moment.micros();
        let checkpoint = (now + 1).next_multiple_of(CHECKPOINT_EVERY);
        let cue = self
            .cues
            .get(moment.next_cue)
            .map_or(until, |cue| cue.micros);
        let length = until.min(cue).min(checkpoint).saturating_sub(now);
        (moment.session).run_observed(length, output, &mut follower.observer(&mut moment.calls));
        self.follow_cues(moment);
        if moment.micros() >= checkpoint {
            self.keep(moment);
        }
    }

    /// The first moment between two instructions that is not earlier.
    pub fn seek(&mut self, micros: u64) -> Moment {
        let mut moment = self.checkpoint(micros);
        self.play_to(&mut moment, micros, &mut Output::default());
        moment
    }

    pub fn play_to(&mut self, moment: &mut Moment, until: u64, output: &mut Output) {
        while moment.micros() < until {
            self.play(moment, until, output, &mut Visitor(|_: &Visit| {}));
        }
    }

    /// Checkpoints thin out with their distance from where the debugger is at work.
    fn keep(&mut self, moment: &Moment) {
        let now = moment.micros();
        self.checkpoints.entry(now).or_insert_with(|| {
            let mut kept = moment.clone();
            kept.session.take_text();
            kept
        });
        if self.checkpoints.len() > MOST_CHECKPOINTS {
            let times = Vec::from_iter(self.checkpoints.keys().copied());
            let least_missed = times
                .array_windows()
                .max_by_key(|[before, time, after]| time.abs_diff(now) * SECOND / (after - before));
            if let Some([_, time, _]) = least_missed {
                self.checkpoints.remove(time);
            }
        }
    }
}
