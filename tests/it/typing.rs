//! A person types on while the flagship reads its disc, and no key is lost.

use crate::support::{repository, setting};
use dedale::internals::cpc::Model;
use dedale::internals::files::HostFiles;
use dedale::internals::game::{Direction, RoomId};
use dedale::internals::session::{Compiled, SECOND, Session, Setup};
use rayon::prelude::*;

const WAYS: [&str; 6] = ["nord", "sud", "est", "ouest", "haut", "bas"];
const COMMANDS_IN_A_WALK: usize = 12;
const MILLISECOND: u64 = 1000;

/// The game at every tenth command of its solution, short of the last flight.
fn starting_points(model: Model) -> Vec<Session> {
    let game = Compiled::load(&repository("examples/ys/ys.avg"), &HostFiles).unwrap();
    let setup = Setup {
        model,
        warns: true,
        ..Setup::default()
    };
    let mut session = Session::at_first_prompt(&game, &setup).unwrap();
    let solution = std::fs::read_to_string(repository("examples/ys/replays/victoire.replay"));
    let solution = solution.unwrap();
    let commands = solution.lines().filter_map(|line| line.strip_prefix("> "));
    let mut points = Vec::new();
    for (rank, command) in commands.take(81).enumerate() {
        if rank % 10 == 0 {
            points.push(session.clone());
        }
        session.command(command).unwrap();
    }
    points
}

/// Walks at random, waiting for each prompt. Returns the commands, and all that the game answered.
fn plan_walk(session: &mut Session, random: &mut fastrand::Rng) -> (Vec<String>, String) {
    let (mut commands, mut answers) = (Vec::new(), String::new());
    while commands.len() < COMMANDS_IN_A_WALK {
        let state = session.state();
        let way = random.usize(..WAYS.len());
        let command = match state.rooms[&state.room].exits[Direction::ALL[way]] {
            Some(_) if random.bool() => WAYS[way].to_owned(),
            Some(_) => format!("aller {}", WAYS[way]),
            None if random.u8(..8) == 0 => "attendre".to_owned(),
            None => continue,
        };
        let mut next = session.clone();
        let answer = next.command(&command).unwrap();
        if next.state().outcome.is_none() {
            *session = next;
            answers += &answer;
            commands.push(command);
        }
    }
    (commands, answers)
}

/// Types without ever waiting for the game. A word is five keys, and a key is down for 40% of its time.
fn type_blind(session: &mut Session, text: &str, words_a_minute: u64, random: &mut fastrand::Rng) {
    let period = 60 * SECOND / (5 * words_a_minute);
    for character in text.chars() {
        let keys = session.keys_for(character).unwrap();
        let unevenness = random.u64(..40 * MILLISECOND);
        for (is_down, time) in [
            (true, period * 2 / 5),
            (false, period * 3 / 5 - 20 * MILLISECOND + unevenness),
        ] {
            for &key in &keys {
                session.machine_mut().set_key(key, is_down);
            }
            session.run_for(time);
        }
    }
}

#[test]
fn no_key_is_lost_in_a_walk_through_the_flagship() {
    for model in [Model::Cpc464, Model::Cpc6128] {
        let points = starting_points(model);
        let seeds = 0..setting("DEDALE_SEEDS", 4);
        seeds.into_par_iter().for_each(|seed| {
            let mut random = fastrand::Rng::with_seed(seed as u64);
            let mut start = points[seed * 2 % points.len()].clone();
            // Long enough, at times, for the motor to stop.
            start.run_for(random.u64(..12 * SECOND));
            start.take_text();
            let mut patient = start.clone();
            let (commands, answers) = plan_walk(&mut patient, &mut random);
            for words_a_minute in [60, 100] {
                let mut hasty = start.clone();
                let text = commands.join("\n") + "\n";
                type_blind(&mut hasty, &text, words_a_minute, &mut random);
                hasty.run_to_prompt().unwrap();
                let case = format!("seed {seed}, {model}, {words_a_minute} words a minute: {text}");
                assert_eq!(hasty.text(), answers, "{case}");
                assert_eq!(hasty.state(), patient.state(), "{case}");
                assert!(hasty.hardware_warnings().is_empty(), "{case}");
            }
        });
    }
}

#[test]
fn the_return_that_ends_a_command_is_not_taken_to_turn_a_page() {
    let long = "word ".repeat(400);
    let script = format!(
        "#LANGUE EN\n#LIBELLE LONG,{long}\n#VUE 1,1,LONG
         #SALLE 0\n#NORD 1\n#SALLE 1\n#CHGT_VUE 1\n#SUD 0"
    );
    let start = crate::support::play(&script);
    // The page fills at each moment of the typing in turn.
    for delay in 0..30 {
        let (mut session, mut random) = (start.clone(), fastrand::Rng::with_seed(delay));
        type_blind(&mut session, "n\n", 100, &mut random);
        session.run_for(delay * 40 * MILLISECOND);
        type_blind(&mut session, "go south\n", 100, &mut random);
        session.run_to_prompt().unwrap();
        assert_eq!(
            session.state().room,
            RoomId(0),
            "{delay}: {}",
            session.text()
        );
    }
}
