//! The two example games in Z80: their replays, their discs, and what no replay can show.

mod maze;
mod zoo;

use crate::support::{Folder, dedale, outside, repository, stdout};
use dedale::internals::asm::Program;
use dedale::internals::cpc::Key;
use dedale::internals::files::HostFiles;
use dedale::internals::host::rom_folder;
use dedale::internals::session::{FRAME, SECOND, Session, Setup, Software};
use std::path::PathBuf;
use std::sync::Arc;

const MAZE: &str = "meche-courte";
const ZOO: &str = "zoo-des-brumes";

fn folder(name: &str) -> PathBuf {
    repository("examples").join(name)
}

fn source(name: &str) -> PathBuf {
    folder(name).join(name).with_extension("asm")
}

fn key(name: &str) -> Key {
    Key::from_name(name).expect(name)
}

struct Game {
    session: Session,
    program: Arc<Program>,
}

impl Game {
    /// At its title.
    fn run(name: &str) -> Self {
        let subject = Software::open(&source(name), &HostFiles).unwrap_or_else(|it| panic!("{it}"));
        let Software::Code(program) = subject.clone() else {
            unreachable!("it is Z80 source")
        };
        let mut session = Session::new(subject, &Setup::default()).unwrap();
        session.run_for(SECOND);
        Self { session, program }
    }

    /// At its title, from the disc that `dedale asm` makes.
    fn boot(name: &str, setup: &Setup) -> Self {
        let place = Folder::new();
        let mut asm = place.command(&["asm", "-o", "game.dsk"]);
        asm.arg(source(name)).assert().success();
        let disc = Software::open(&place.path("game.dsk"), &HostFiles).unwrap();
        let mut session = Session::new(disc, setup).unwrap();
        session.run_for(20 * SECOND);
        Self {
            session,
            ..Self::run(name)
        }
    }

    fn symbol(&self, name: &str) -> u16 {
        self.program.symbol(name).expect(name) as u16
    }

    fn at(&self, address: u16) -> u8 {
        self.session.machine().peek(address)
    }

    fn byte(&self, name: &str) -> u8 {
        self.at(self.symbol(name))
    }

    fn word(&self, name: &str) -> u16 {
        u16::from_le_bytes([self.byte(name), self.at(self.symbol(name) + 1)])
    }

    fn poke(&mut self, name: &str, bytes: &[u8]) {
        for (address, &byte) in (self.symbol(name)..).zip(bytes) {
            self.session.machine_mut().poke(address, byte);
        }
    }

    fn tap(&mut self, name: &str, then_frames: u64) {
        self.session.hold(&[key(name)], 2 * FRAME);
        self.session.run_for(then_frames * FRAME);
    }

    #[track_caller]
    fn shows(&self, text: &str) {
        let screen = self.session.screen_text();
        let words = Vec::from_iter(screen.split_whitespace()).join(" ");
        assert!(words.contains(text), "{screen}");
    }
}

fn replays_pass(name: &str) {
    let mut test = dedale();
    test.args(["test", "--strict"]).arg(folder(name));
    test.assert().success();
}

/// The keys are Z, Q, S, D, K and P, where the machine has them.
fn discs_boot_and_obey(setup: &Setup, [z, q, s, d, k, p]: [&str; 6]) {
    let mut maze = Game::boot(MAZE, setup);
    maze.shows("Appuyez sur P");
    maze.tap(p, 70);
    maze.shows("Vies : 3");
    for (name, button) in [
        (z, "UP"),
        (q, "LEFT"),
        (s, "DOWN"),
        (d, "RIGHT"),
        (k, "FIRE"),
    ] {
        maze.tap(name, 0);
        let button = maze.symbol(&format!("PAD_{button}"));
        assert_eq!(u16::from(maze.byte("pad_held")), button, "{name}");
    }

    let mut zoo = Game::boot(ZOO, setup);
    zoo.tap(k, 50);
    for key in [z, q, q, q] {
        zoo.tap(key, 25);
    }
    zoo.shows("colonne ouest, 2 000 pièces");
}

const QWERTY: [&str; 6] = ["Z", "Q", "S", "D", "K", "P"];
/// A French CPC has its Z and its Q where a British one has W and A.
const AZERTY: [&str; 6] = ["W", "A", "S", "D", "K", "P"];

#[test]
fn their_discs_boot() {
    discs_boot_and_obey(&Setup::default(), QWERTY);
}

#[test]
#[ignore = "needs Amstrad's ROMs"]
fn each_letter_is_the_key_that_bears_it_needs_roms() {
    let british = outside("DEDALE_ROMS");
    let french = Some(british.join("fr")).filter(|it| it.is_dir());
    for (roms, keys) in [(Some(british), QWERTY), (french, AZERTY)] {
        if roms.is_some() {
            let setup = Setup {
                roms: roms.map(rom_folder),
                ..Setup::default()
            };
            discs_boot_and_obey(&setup, keys);
        }
    }
}
