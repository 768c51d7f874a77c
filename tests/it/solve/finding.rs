//! Games that are large or endless: finding a win, saying what is lacking, and helping in play.

use super::cases::{column, report};
use super::game;
use super::quests::Quest;
use crate::support::Folder;
use dedale::internals::files::MemoryFiles;
use dedale::internals::game::interpreter::Interpreter;
use dedale::internals::game::{Outcome, Random};
use dedale::internals::platform::Clock;
use dedale::internals::script;
use dedale::internals::solve::{Advice, Budget, Event, Limit, advise, analyse};
use serde_json::{Value, json};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// A coat to hang up, and a floor that two steps in the dark wipe clean.
const HALL: &str = "#LANGUAGE EN\n#START hall\n#VARIABLE steps\n#VERB hang
#OBJECT coat,\"a coat\"\n#AT PLAYER
#ROOM hall,\"Hall\"\n#SOUTH cellar
#OBJECT peg,\"a peg\"\n#IS FIXED\n#INSTEAD hang,coat,peg\n#MOVE coat,NOWHERE
#ROOM cellar,\"Cellar\"\n#NORTH hall\n#DARK HAS(coat)
#INSTEAD *\n#EXCEPT NORTH\n#IF DARKNESS\n#DO steps = steps + 1
#OBJECT floor,\"a floor\"\n#IS SCENERY\n#INSTEAD READ\n#OR OPEN\n#IF steps < 2\n#WIN \"Read.\"
";

fn hall() -> Folder {
    Folder::new().with("g.avg", HALL)
}

#[test]
fn generated_games_are_won() {
    for seed in 0..2 {
        let quest = Quest::new(seed);
        let game = game("quest.avg", &quest.script);
        assert!(quest.is_solved(&game), "seed {seed}");
        let mut play = Interpreter::start(&game, Random(1));
        let advice = advise(&game, &play.state, &[], Budget::default(), Clock::default());
        let Advice::Steps(steps) = advice else {
            panic!("seed {seed}: {advice:?}");
        };
        steps.iter().for_each(|it| it.take(&game, &mut play));
        assert_eq!(play.state.outcome, Some(Outcome::Won), "seed {seed}");
    }
}

#[test]
fn an_endless_counter_leaves_nothing_unknown() {
    let report = report(&hall(), &["g.avg", "--time", "3600"]);
    assert_eq!(report["complete"], true);
    assert_eq!(report["assumed_not_to_overflow"], json!(["steps"]));
    // Go down, and fumble twice.
    assert_eq!(column(&report["dead_ends"], "shortest"), json!([3]));
}

#[test]
fn a_win_is_worded_as_a_person_would() {
    let script = format!("{HALL}#EVERYWHERE\n#INSTEAD DROP,coat\n#SAY \"No.\"\n");
    let report = report(
        &Folder::new().with("g.avg", script),
        &["g.avg", "--time", "3600"],
    );
    assert_eq!(
        report["starts"][0]["walkthrough"]["moves"],
        json!(["> hang the coat on the peg", "> south", "> read the floor"])
    );
}

#[test]
fn a_partial_answer_names_the_variable_that_is_the_cost() {
    let script = HALL.replace("steps + 1", "steps * 3 + RANDOM(0,9)");
    let folder = Folder::new().with("g.avg", &script);
    let report = report(&folder, &["g.avg", "--memory", "2", "--time", "3600"]);
    assert_eq!(
        (&report["winnable"], &report["limit"]),
        (&json!(true), &json!("memory"))
    );
    let names = column(&report["costs"]["variables"], "name");
    assert!(
        names.as_array().unwrap().contains(&json!("steps")),
        "{report}"
    );
    let text = folder.run("solve g.avg --memory 2 --time 3600");
    let line = script.lines().position(|it| it == "#INSTEAD *").unwrap() + 1;
    assert!(
        text.contains(&format!("`steps` (g.avg:{line}) takes")),
        "{text}"
    );
}

#[test]
fn talking_is_not_worded_as_a_question() {
    let script = "#LANGUAGE EN\n#START hall\n#ROOM hall,\"Hall\"\n#OBJECT guard,\"a guard\"
#IS PERSON\n#TOPIC weather\n#LOSE \"Bored.\"\n#INSTEAD TALK\n#WIN \"Pass.\"\n";
    let report = report(
        &Folder::new().with("g.avg", script),
        &["g.avg", "--time", "3600"],
    );
    assert_eq!(
        report["starts"][0]["walkthrough"]["moves"],
        json!(["> talk to the guard"])
    );
}

/// Only the Z80 code opens the gate, so a search that does not run it finds no win.
#[test]
fn z80_code_that_sets_what_matters_leaves_nothing_proved() {
    let script = "#LANGUAGE EN\n#START hall\n#VARIABLE gate\n#VARIABLE tally\n#Z80 code,code.asm
#ROOM hall,\"Hall\"\n#INSTEAD WAIT\n#CALL code\n#EACH_TURN\n#IF gate\n#WIN \"Out.\"\n";
    let solved = |variable: &str| {
        let source = format!(" ld hl,var_{variable}\n ld de,1\n jp game_set\n");
        let files = (MemoryFiles::default().with("g.avg", script)).with("code.asm", &source[..]);
        let (game, faults) = script::load("g.avg".as_ref(), &files, false);
        let game = game.unwrap_or_else(|| panic!("{faults}"));
        let (claims_no_win, host) = (AtomicBool::new(false), Default::default());
        let analysis = analyse(&game, Budget::default(), host, &|event| {
            claims_no_win.fetch_or(matches!(event, Event::NoWin(_)), Relaxed);
        });
        (
            analysis.winnable(),
            analysis.limit,
            claims_no_win.into_inner(),
        )
    };
    assert_eq!(solved("gate"), (None, Some(Limit::Z80Code), false));
    assert_eq!(solved("tally"), (Some(false), None, true));
}

#[test]
fn a_winning_replay_is_evidence_unless_it_fails_to_win() {
    let moves = "game ../g.avg\n> drop coat\nexpect text \"Reworded since.\"\n> south\n";
    let folder = hall().with("tests/short.replay", format!("{moves}expect won\n"));
    let verdict = |folder: &Folder| report(folder, &["g.avg", "--time", "0"]);
    assert_eq!(verdict(&folder)["winnable"], Value::Null);
    let report = verdict(&folder.with(
        "tests/win.replay",
        format!("{moves}> read floor\nexpect won\n"),
    ));
    assert_eq!(
        (&report["winnable"], &report["shortest"]),
        (&json!(true), &Value::Null)
    );
    assert!(
        report["winning_replay"]
            .as_str()
            .unwrap()
            .ends_with("win.replay")
    );
}

#[test]
fn a_hint_gives_the_next_move_or_says_that_there_is_none() {
    let folder = hall();
    let lines = "drop coat\n/hint\ns\n/hint\n/set steps 9\n/hint\n";
    let run = folder
        .command(&["play", "g.avg", "--terminal"])
        .write_stdin(lines)
        .assert()
        .success();
    let told = String::from_utf8_lossy(&run.get_output().stderr).into_owned();
    let hints = Vec::from_iter(
        told.lines()
            .filter(|it| it.contains("won") || it.contains("wins")),
    );
    assert_eq!(
        hints,
        [
            "the game can be won in 2 moves or fewer. Next: south",
            "one move wins: read the floor",
            "the game can no longer be won from here"
        ]
    );
}
