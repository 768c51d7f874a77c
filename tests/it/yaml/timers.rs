//! Timers, in emulated time.

use super::play;
use dedale::internals::cpc::FRAME_MICROS;
use dedale::internals::session::{SECOND, Session};

const HOURGLASS: &str = include_str!("../../replays/yaml/local-timer.yaml");

/// From the prompt at which the timer starts to the loss of its last second.
fn lasts(mut session: Session, typed: &str) -> u64 {
    let seconds = session.compiled().unwrap().game.timers[0];
    session.command("aller salle").unwrap();
    let start = session.micros();
    session.run_for(3 * SECOND);
    session.type_text(typed);
    session.run_for(26 * SECOND);
    while session.state().variables[seconds] > 0 && session.micros() - start < 40 * SECOND {
        session.run_for(1000);
    }
    session.micros() - start
}

#[test]
fn thirty_seconds_last_thirty_seconds_whether_the_player_thinks_or_types() {
    let session = play(HOURGLASS);
    for typed in ["", "examiner la table sans jamais finir ma phrase"] {
        let micros = lasts(session.clone(), typed);
        assert!(
            micros.abs_diff(30 * SECOND) <= FRAME_MICROS,
            "{typed:?}: {micros} µs"
        );
    }
}
