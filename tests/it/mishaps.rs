//! Accidents at every moment of a disc's work. tests/replays tells one of each as a story.

use crate::support::repository;
use dedale::internals::compile::protocol::Wait;
use dedale::internals::cpc::{Frame, Key, Model};
use dedale::internals::files::HostFiles;
use dedale::internals::session::{Compiled, SECOND, Session, Setup, Slot, Software};

/// Shorter than a sector takes to pass the head.
const STEP: u64 = 13_000;

fn lighthouse() -> Session {
    let compiled = Compiled::load(&repository("tests/replays/phare.avg"), &HostFiles).unwrap();
    let setup = Setup {
        model: Model::Cpc464,
        ..Setup::default()
    };
    Session::new(Software::Game(compiled), &setup).unwrap()
}

fn play(session: &mut Session, commands: &[&str]) {
    for command in commands {
        session.command(command).unwrap();
    }
}

/// The session at each step from now to the prompt.
fn moments(mut session: Session, step: u64) -> Vec<Session> {
    let mut moments = Vec::new();
    while session.is_typing() || session.wait() == Wait::Busy || session.wait() == Wait::Disc {
        assert!(moments.len() < 2_000);
        moments.push(session.clone());
        session.run_for(step);
    }
    moments
}

#[test]
fn a_save_cut_short_at_any_moment_leaves_the_old_game_or_the_new() {
    let mut session = lighthouse();
    play(
        &mut session,
        &["sauver", "nord", "sauver", "sud", "prendre clé"],
    );
    let mut reader = session.clone();
    play(&mut reader, &["charger"]);
    let (old, new) = (reader.state(), session.state());

    session.type_text("sauver\n");
    let mut discs = Vec::new();
    for mut moment in moments(session, STEP) {
        moment.reset().unwrap();
        discs.push(moment.disc(Slot::Saves).unwrap().clone());
    }
    discs.dedup();
    let load = |disc| {
        let mut reader = reader.clone();
        play(&mut reader, &["recommencer"]);
        reader.put_disc(Slot::Saves, disc);
        play(&mut reader, &["charger"]);
        reader.state()
    };
    // The disc before, then with a sector that is torn at one place or more, then after.
    let loaded = Vec::from_iter(discs.into_iter().map(load));
    assert!(loaded.len() >= 3);
    assert_eq!(loaded, [vec![old; loaded.len() - 1], vec![new]].concat());
}

#[test]
fn a_disc_taken_out_or_changed_at_any_moment_of_a_read_does_no_harm() {
    let mut session = lighthouse();
    session.run_to_prompt().unwrap();
    session.type_text("n\n");
    let mut undisturbed = session.clone();
    undisturbed.run_to_prompt().unwrap();
    let picture = |session: &Session| {
        let (frame, (_, top)) = (session.screenshot(), session.screen_origin());
        frame.pixels()[..(top + 128) * Frame::WIDTH].to_vec()
    };
    let expected = (undisturbed.state(), picture(&undisturbed));

    for (rank, moment) in moments(session, STEP).into_iter().enumerate() {
        for stranger in [None, Some(Slot::Side(3)), Some(Slot::Saves)] {
            let mut session = moment.clone();
            session.eject();
            if let Some(slot) = stranger {
                session.insert(slot);
            }
            session.run_to_prompt().unwrap();
            assert!(
                (session.state(), picture(&session)) == expected,
                "step {rank}, {stranger:?}"
            );
        }
    }
}

#[test]
fn the_game_loads_through_a_disc_taken_out_and_over_any_memory() {
    let mut undisturbed = lighthouse();
    undisturbed.run_to_prompt().unwrap();

    // From a reset, so that the memory holds an earlier game.
    let mut session = undisturbed.clone();
    play(&mut session, &["prendre clé", "nord"]);
    session.insert(Slot::Side(1));
    session.reset().unwrap();
    for (rank, mut moment) in moments(session, SECOND / 3).into_iter().enumerate() {
        moment.eject();
        moment.run_for(3 * SECOND);
        moment.insert(Slot::Side(1));
        // The loader has asked for a key by now.
        moment.tap(&[Key::SPACE]);
        moment
            .run_to_prompt()
            .unwrap_or_else(|fault| panic!("step {rank}: {fault}\n{}", moment.screen_text()));
        assert_eq!(moment.state(), undisturbed.state());
    }
}

#[test]
fn a_reset_in_the_very_first_save_leaves_a_disc_that_still_takes_saves() {
    let steps = "type \"sauver\\n\"\nwait 1 s\ninsert saves\nkey RETURN\nwait write\nreset
        > n\n> sauver\n> s\n> charger\nexpect room 1";
    crate::support::replay("#SALLE 0\n#NORD 1\n#SALLE 1\n#SUD 0", steps);
}
