//! L'Horloge d'Ys: its replays on the machine, and its fairness by the solver.

use crate::support::{dedale, repository};
use dedale::internals::diagnostic::Span;
use dedale::internals::files::{Files, HostFiles};
use dedale::internals::game::Game;
use dedale::internals::script;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

fn game() -> Game {
    let (game, warnings) = script::load(&repository("examples/ys/ys.avg"), &HostFiles, false);
    assert!(warnings.is_empty(), "{warnings:?}");
    game.unwrap()
}

fn passes(replays: &str) {
    let path = repository("examples/ys/replays").join(replays);
    dedale()
        .args(["test", "--strict"])
        .arg(path)
        .assert()
        .success();
}

#[test]
fn the_solution_wins() {
    passes("victoire.replay");
}

#[test]
fn each_death_loses() {
    passes("morts");
}

#[test]
fn a_joystick_is_enough() {
    passes("joystick.replay");
}

#[test]
fn each_place_has_its_own_picture_and_zones() {
    let game = game();
    let mut pictures = BTreeSet::new();
    for (id, room) in game.rooms.iter().filter(|(_, room)| room.outcome.is_none()) {
        let view = &game.views[&room.view.unwrap()];
        let picture = &view.picture.as_ref().unwrap().asset;
        assert!(pictures.insert(&picture.bytes), "room {id}");
        assert!(!view.zones.is_empty(), "room {id}");
    }
    assert!(pictures.len() >= 20);
}

/// The game's files, but the player may eat the sardine that the cat wants.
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

/// So the game itself has no dead end but the last flight, against the tide.
#[test]
fn the_solver_blames_a_planted_line_and_the_tide() {
    let (game, _) = script::load(&repository("examples/ys/ys.avg"), &Planted, false);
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
    assert_eq!(sardine.shortest(), Some(2));
    assert!(
        rule(&tide.blame)
            .lines()
            .nth(2)
            .unwrap()
            .ends_with("maree = maree + 1")
    );
}
