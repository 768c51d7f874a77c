//! How long a player of the flagship waits, in emulated seconds: the same on every host.
//!
//! With `DEDALE_ROMS`, it also times `RUN"DISC` under Amstrad's ROMs.

use dedale::internals::compile::protocol::{TRANSCRIPT, WAIT, Wait};
use dedale::internals::cpc::{Key, Memory, Model, Observer, Output, Registers};
use dedale::internals::files::HostFiles;
use dedale::internals::host::rom_folder;
use dedale::internals::session::{Compiled, FRAME, SECOND, Session, Setup, Software};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const MILLISECOND: u64 = 1000;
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

/// From Return going down.
struct Times {
    /// Until the first character of the answer is drawn.
    first_character: u64,
    /// Until the picture and the text are there, and the engine waits for the player.
    end: u64,
}

/// Notes the first character drawn once the game has begun to speak.
struct FirstCharacter {
    awaited: Vec<u16>,
}

impl Observer for FirstCharacter {
    fn fetch(&mut self, registers: &Registers, _: &Memory) -> ControlFlow<()> {
        self.awaited.pop_if(|&mut next| next == registers.pc);
        ControlFlow::Continue(())
    }
}

fn time(mut session: Session, command: &str) -> Times {
    session.type_text(command);
    session.finish_typing().unwrap();
    session.run_for(2 * FRAME);
    let engine = &session.compiled().unwrap().build.engine;
    let address = |symbol| engine.symbol(symbol).unwrap() as u16;
    let mut observer = FirstCharacter {
        awaited: vec![address("cell_draw"), address(TRANSCRIPT)],
    };
    let mut machine = session.machine().clone();
    // A player's Return falls anywhere between two scans of the keyboard.
    let phase = u64::from(crc32fast::hash(&machine.micros().to_le_bytes())) % FRAME;
    machine.run(phase, &mut Output::default(), &mut ());
    let start = machine.micros();
    let mut first_character = None;
    loop {
        let elapsed = machine.micros() - start;
        machine.set_key(Key::RETURN, elapsed <= FRAME);
        if observer.awaited.is_empty() {
            let first_character = *first_character.get_or_insert(elapsed);
            if Wait::from_byte(machine.peek(address(WAIT))) != Wait::Busy {
                return Times {
                    first_character,
                    end: elapsed,
                };
            }
        }
        assert!(elapsed < 60 * SECOND, "`{command}` has no answer");
        machine.run(MILLISECOND, &mut Output::default(), &mut observer);
    }
}

fn report(name: &str, mut times: Vec<u64>) {
    times.sort_unstable();
    let seconds = |rank: usize| times[rank] as f64 / SECOND as f64;
    let (median, worst) = (seconds(times.len() / 2), seconds(times.len() - 1));
    println!("{name:40}{median:8.3}{worst:8.3}{:8}", times.len());
}
