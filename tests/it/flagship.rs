//! L'Horloge d'Ys: its replays on the machine, and its fairness by the solver.

use crate::generated::timing::time;
use crate::inputs::stored::stored;
use crate::support::{Folder, dedale, repository, stdout};
use dedale::internals::cpc::Model;
use dedale::internals::diagnostic::Span;
use dedale::internals::files::{Files, HostFiles};
use dedale::internals::game::Game;
use dedale::internals::script;
use dedale::internals::session::{Compiled, SECOND, Session, Setup};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

fn game() -> Game {
    let (game, warnings) = script::load(&repository("examples/ys/ys.avg"), &HostFiles, false);
    assert!(warnings.is_empty(), "{warnings:?}");
    game.unwrap()
}

fn passes(replays: &str) {
    let path = repository(replays);
    dedale()
        .args(["test", "--strict"])
        .arg(path)
        .assert()
        .success();
}

#[test]
fn the_solution_wins() {
    passes("examples/ys/replays/victoire.replay");
}

/// Lines that take the parser long to read, each after the command of the solution that gives it a sense.
const LONG_LINES: [(&str, &str); 12] = [
    ("parler à Fanch", "demande à Fanch à propos de la mer"),
    ("parler à Fanch", "ouvre le tonneau puis prends la sardine"),
    ("prendre la sardine", "donne-lui la sardine"),
    ("prendre la sardine", "donne à Fanch la sardine"),
    ("prendre la sardine", "pose la sardine par terre"),
    (
        "prendre la sardine",
        "je voudrais mettre la sardine dans le tonneau",
    ),
    ("prendre la sardine", "exam sard"),
    (
        "parler à Soazig",
        "parle de la clé du phare à Soazig, s'il te plaît",
    ),
    ("lire le carnet", "prends le carnet et la lanterne"),
    ("lire le carnet", "prends tout sauf la lanterne"),
    ("prendre la lanterne", "pose tout"),
    (
        "prendre la gargousse",
        "examine la gargousse, la lanterne et le boulet",
    ),
];

/// The times are emulated, and so the same on every host.
#[test]
fn each_answer_starts_within_a_tenth_of_a_second_on_a_464() {
    let game = Compiled::load(&repository("examples/ys/ys.avg"), &HostFiles).unwrap();
    let setup = Setup {
        model: Model::Cpc464,
        ..Setup::default()
    };
    let solution = std::fs::read_to_string(repository("examples/ys/replays/victoire.replay"));
    let solution = solution.unwrap();
    let mut session = Session::at_first_prompt(&game, &setup).unwrap();
    let mut times = Vec::new();
    for command in solution.lines().filter_map(|line| line.strip_prefix("> ")) {
        let before = session.clone();
        session.command(command).unwrap();
        let (earlier, state) = (before.state(), session.state());
        if state.room != earlier.room || state.outcome.is_some() {
            continue;
        }
        times.push((time(before, command).first_character, command));
        let long_lines = LONG_LINES.iter().filter(|it| it.0 == command);
        // A hint is a text of every room, which must be in memory.
        for line in long_lines.map(|it| it.1).chain(["indice"]) {
            times.push((time(session.clone(), line).first_character, line));
        }
    }
    times.sort_unstable();
    let (median, slowest) = (times[times.len() / 2].0, &times[times.len() - 12..]);
    println!(
        "median {median} µs, of {}; the slowest: {slowest:?}",
        times.len()
    );
    assert!(slowest.iter().all(|it| it.0 <= SECOND / 10), "{slowest:?}");
}

#[test]
fn each_death_loses() {
    passes("examples/ys/replays/morts");
}

#[test]
fn a_joystick_is_enough() {
    passes("examples/ys/replays/joystick.replay");
}

#[test]
fn people_answer_and_other_wordings_work() {
    passes("examples/ys/replays/flanerie.replay");
    passes("examples/ys/replays/tournures.replay");
}

#[test]
fn the_numbered_script_of_an_earlier_release_still_plays() {
    passes("tests/stored/ys/replays");
}

/// How many commands of the solution had been played when each slot of `ys-saves.dsk` was saved.
const SAVED_AFTER: [usize; 9] = [6, 17, 37, 47, 59, 70, 81, 96, 102];

/// From each save to the next, the game must answer as if it had been played from its start.
#[test]
fn saves_of_the_numbered_script_load_at_the_same_point_of_the_story() {
    let solution = std::fs::read_to_string(repository("tests/stored/ys/replays/victoire.replay"));
    let solution = solution.unwrap();
    let commands = Vec::from_iter(solution.lines().filter_map(|it| it.strip_prefix("> ")));
    let script = format!("#INCLURE {}", repository("examples/ys/ys.avg").display());
    let folder = ["ys-saves.dsk", "ys-saves.json"]
        .iter()
        .fold(Folder::new(), |folder, name| {
            folder.with(name, stored(name))
        })
        .with("ys.avg", script);
    let answers = |loads: bool| {
        let mut lines = String::new();
        for (rank, command) in commands.iter().enumerate() {
            if let Some(index) = SAVED_AFTER.iter().position(|&it| it == rank) {
                if loads {
                    lines += &format!("charger {}\n", index + 1);
                }
                lines += "indice\nregarder\ninventaire\nscore\n";
            }
            lines += &format!("{command}\n");
        }
        let mut play = folder.command(&["play", "ys.avg", "--terminal"]);
        let said = stdout(play.write_stdin(lines).assert().success());
        assert_eq!(
            said.matches("est chargée").count(),
            if loads { 9 } else { 0 }
        );
        // The prince's dice are drawn at random, and a save forgets the turns and hints since it was made.
        let varies = ["charger", "donner les dés", "monter sur la baleine"];
        assert!(said.contains("100 sur 100"), "{said}");
        let turns = said.split("\n> ").skip(1).map(str::to_owned);
        Vec::from_iter(turns.filter(|turn| !varies.iter().any(|it| turn.starts_with(it))))
    };
    let [played, loaded] = [false, true].map(answers);
    assert_eq!(played.len(), loaded.len());
    for (played, loaded) in played.iter().zip(&loaded) {
        assert_eq!(played, loaded);
    }
}

#[test]
fn each_place_has_its_own_picture_and_zones() {
    let game = game();
    let mut pictures = BTreeSet::new();
    for (id, room) in game
        .rooms
        .iter()
        .filter(|(_, room)| room.exits.iter().next().is_some())
    {
        let view = &game.views[&room.view.unwrap()];
        let picture = &view.picture.as_ref().unwrap().asset;
        assert!(pictures.insert(&picture.bytes), "room {id}");
        assert!(!view.zones.is_empty(), "room {id}");
    }
    assert!(pictures.len() >= 20);
}

/// The files of the numbered script, but the player may eat the sardine that the cat wants.
struct Planted;

const SARDINE: &str = "#RESULTAT   RES_CMD_AFFLIBELLE,SARDINE_SALEE";

impl Files for Planted {
    fn read(&self, path: &Path) -> std::io::Result<Vec<u8>> {
        let eaten = format!("{SARDINE}\n#RESULTAT RES_CMD_OBJ_DISPARAIT,3");
        Ok(match String::from_utf8(HostFiles.read(path)?) {
            Ok(text) => text.replace(SARDINE, &eaten).into(),
            Err(bytes) => bytes.into_bytes(),
        })
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        HostFiles.list(folder)
    }

    fn canonical(&self, path: &Path) -> Option<PathBuf> {
        HostFiles.canonical(path)
    }
}

/// So the numbered script itself has no dead end but the last flight, against the tide.
#[test]
fn the_solver_blames_a_planted_line_and_the_tide() {
    let (game, _) = script::load(&repository("tests/stored/ys/ys.avg"), &Planted, false);
    let analysis = crate::solve::analysed(&game.unwrap());
    assert!(analysis.is_complete());
    assert_eq!(
        (analysis.winnable(), analysis.needs_luck()),
        (Some(true), Some(false))
    );
    let [sardine, tide] = &analysis.dead_ends.unwrap()[..] else {
        panic!("expected two dead ends");
    };
    let rule = |span: &Span| span.source().text()[span.range().start..].to_owned();
    assert!(rule(&sardine.blame).starts_with("#COMMANDE       CMD_GOUTER,3 "));
    // Open the barrel, and eat.
    assert_eq!(sardine.shortest, Some(2));
    assert!(
        rule(&tide.blame)
            .lines()
            .nth(2)
            .unwrap()
            .ends_with("maree = maree + 1")
    );
}
