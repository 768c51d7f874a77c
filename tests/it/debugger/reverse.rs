use crate::support::repository;
use dedale::internals::debug::{Debugger, Motion, Stop, open};
use dedale::internals::session::{SECOND, Setup};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use std::cell::RefCell;

/// The whole machine, down to each chip's counters, and the call stack.
fn state(debugger: &Debugger) -> (Vec<u8>, Vec<u16>) {
    let stack = debugger.stack().into_iter().map(|level| level.address);
    (debugger.machine().snapshot().to_bytes(), stack.collect())
}

/// A whole game: its loading, its keys and two changes of disc.
fn won_game() -> Debugger {
    let opened = open(
        &repository("tests/replays/win.replay"),
        &Setup::default(),
        &Default::default(),
    )
    .unwrap();
    assert!(opened.failure.is_none());
    opened.debugger
}

#[test]
fn stepping_back_then_forwards_gives_the_identical_machine() {
    let debugger = RefCell::new(won_game());
    let (end, last) = (
        debugger.borrow().machine().micros(),
        state(&debugger.borrow()),
    );
    let config = Config {
        cases: 40,
        max_shrink_iters: 0,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    debugger.borrow_mut().rewind();
    let outcome = TestRunner::new(config).run(&(1..end / 40, 1..8_usize), |(gap, steps)| {
        let mut debugger = debugger.borrow_mut();
        debugger.go(Motion::Continue, gap).unwrap();
        let mut seen = Vec::new();
        for _ in 0..=steps {
            debugger.go(Motion::Step, SECOND).unwrap();
            prop_assert_eq!(debugger.stop(), Some(&Stop::Step));
            seen.push(state(&debugger));
        }
        for earlier in seen.iter().rev().skip(1) {
            debugger.go_back(Motion::Step).unwrap();
            prop_assert!(
                state(&debugger) == *earlier,
                "back, at {:?}",
                debugger.machine()
            );
        }
        for later in &seen[1..] {
            debugger.go(Motion::Step, SECOND).unwrap();
            prop_assert!(
                state(&debugger) == *later,
                "forwards, at {:?}",
                debugger.machine()
            );
        }
        Ok(())
    });
    outcome.unwrap();

    let mut debugger = debugger.into_inner();
    debugger.go(Motion::Continue, end).unwrap();
    assert!(state(&debugger) == last);
}

#[test]
fn the_recording_ends_in_the_machine_that_an_unwatched_run_gives() {
    let paths = [repository("tests/replays/win.replay")];
    let mut verdicts = dedale::internals::replay::run_all(
        &paths,
        &dedale::internals::files::HostFiles,
        &Setup::default(),
    );
    let unwatched = verdicts.remove(0).session.unwrap();
    assert!(state(&won_game()).0 == unwatched.machine().snapshot().to_bytes());
}
