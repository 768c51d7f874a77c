//! L'Horloge d'Ys: its replays on the machine, and its fairness in the interpreter.

use crate::support::{dedale, repository};
use dedale::internals::files::HostFiles;
use dedale::internals::game::interpreter::Play;
use dedale::internals::game::{
    Command, Direction, Game, Order, Outcome, Place, Random, Trigger, Verb,
};
use dedale::internals::script;
use std::collections::BTreeSet;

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

/// Walks, takes, now and then drops, or tries a command that the room knows.
fn whim(game: &Game, play: &Play, dice: &mut fastrand::Rng) -> Option<Command> {
    let room = play.state.room;
    match dice.u8(..100) {
        0..40 => dice.choice(Direction::ALL).map(Command::Go),
        40..50 => Some(Command::TakeAll),
        50..53 => {
            let things = play.state.things.iter();
            let carried: Vec<_> = things.filter(|it| it.place == Place::Carried).collect();
            Some(Command::Do(Order {
                verb: Verb::Drop,
                first: Some(dice.choice(carried)?.object),
                second: None,
            }))
        }
        _ => {
            let rules = dice.choice([&game.rooms[&room].rules, &game.everywhere])?;
            match dice.choice(rules)?.trigger {
                Trigger::Command(order) => Some(Command::Do(order)),
                _ => None,
            }
        }
    }
}

/// Only the last flight, against the tide, can be lost for good.
#[test]
fn a_player_who_tries_anything_and_undoes_each_death_restarts_the_clock() {
    const PATIENCE: usize = 2_000_000;
    let game = game();
    let tide = game.variables.iter().position(|it| it.name == "maree");
    for seed in 0..8 {
        let mut dice = fastrand::Rng::with_seed(seed);
        let mut play = Play::start(&game, Random::from_seed(1));
        let restarts = (0..PATIENCE).any(|_| {
            let before = play.state.clone();
            if let Some(command) = whim(&game, &play, &mut dice) {
                play.turn(command);
            }
            if play.state.outcome == Some(Outcome::Lost) {
                play.state = before;
            }
            play.state.variables[tide.unwrap()] > 0
        });
        assert!(restarts, "seed {seed} is stuck: {:?}", play.state);
    }
}
