//! How long a player of the flagship waits, in emulated seconds: the same on every host.
//!
//! With `DEDALE_ROMS`, it also times `RUN"DISC` under Amstrad's ROMs.

#[path = "../tests/it/generated/mod.rs"]
mod generated;

use dedale::internals::compile::protocol::Wait;
use dedale::internals::cpc::{Key, Model};
use dedale::internals::files::HostFiles;
use dedale::internals::host::rom_folder;
use dedale::internals::session::{Compiled, FRAME, SECOND, Session, Setup, Software};
use generated::timing::time;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const LONGER_THAN_THE_MOTOR_RUNS: u64 = 12 * SECOND;

fn main() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/ys");
    let game = Compiled::load(&folder.join("ys.avg"), &HostFiles).expect("the flagship builds");
    let replay = std::fs::read_to_string(folder.join("replays/victoire.replay")).unwrap();
    let commands = replay.lines().filter_map(|line| line.strip_prefix("> "));
    let commands: Vec<_> = commands.collect();

    println!("{:40}{:>8}{:>8}{:>8}", "", "median", "worst", "count");
    match std::env::var_os("DEDALE_ROMS") {
        Some(roms) => {
            let times = Model::ALL.map(|model| boot(&game, model, roms.clone().into()));
            report("RUN\"DISC to the title", times.to_vec());
        }
        None => println!("RUN\"DISC to the title needs DEDALE_ROMS"),
    }
    let [mut answers, mut running, mut stopped, mut cached] = [const { Vec::new() }; 4];
    let [mut small, mut large] = [Model::Cpc464, Model::Cpc6128].map(|model| {
        let setup = Setup {
            model,
            ..Setup::default()
        };
        Session::at_first_prompt(&game, &setup).unwrap()
    });
    for command in commands {
        let (before, room) = (small.clone(), small.state().room);
        small.command(command).unwrap();
        large.command(command).unwrap();
        if small.inserted() != before.inserted() || small.state().outcome.is_some() {
            continue;
        }
        if small.state().room == room {
            answers.push(time(before, command).first_character);
            continue;
        }
        let mut resting = before.clone();
        resting.run_for(LONGER_THAN_THE_MOTOR_RUNS);
        stopped.push(time(resting, command).end);
        if before.machine().motor_on() {
            running.push(time(before, command).end);
        }
        let mut returning = large.clone();
        returning.command("annuler").unwrap();
        cached.push(time(returning, command).end);
    }
    report("new room, motor running", running);
    report("new room, motor stopped", stopped);
    report("new room, from the cache", cached);
    report("first character of any other answer", answers);

    let world = generated::world::LargeWorld::new();
    let (moves, answers): (Vec<_>, Vec<_>) =
        world.play().into_iter().partition(|it| it.changes_room);
    let answers = answers.iter().map(|it| it.times.first_character);
    report("the same, in a large world", answers.collect());
    report(
        "new room, in a large world",
        moves.iter().map(|it| it.times.end).collect(),
    );
}

/// From the Return of `RUN"DISC` going down, until the title waits for a key.
fn boot(game: &Arc<Compiled>, model: Model, roms: PathBuf) -> u64 {
    let setup = Setup {
        model,
        roms: Some(rom_folder(roms)),
        starts_disc: false,
        ..Setup::default()
    };
    let mut session = Session::new(Software::Game(game.clone()), &setup).unwrap();
    for character in "run\"disc".chars() {
        session.tap(&session.keys_for(character).unwrap());
    }
    session.finish_typing().unwrap();
    let start = session.micros();
    session.hold(&[Key::RETURN], 3 * FRAME);
    assert!(session.run_until(60 * SECOND, |it| it.wait() == Wait::Screen));
    session.micros() - start
}

fn report(name: &str, mut times: Vec<u64>) {
    times.sort_unstable();
    let seconds = |rank: usize| times[rank] as f64 / SECOND as f64;
    let (median, worst) = (seconds(times.len() / 2), seconds(times.len() - 1));
    println!("{name:40}{median:8.3}{worst:8.3}{:8}", times.len());
}
