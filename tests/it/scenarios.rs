//! A scenario's screen and clock, where a replay cannot measure them. See also tests/replays/scenario.

use crate::support::{Folder, red_square, stdout};
use dedale::internals::compile::protocol::Wait;
use dedale::internals::cpc::Key;
use dedale::internals::files::MemoryFiles;
use dedale::internals::session::{Compiled, FRAME, SECOND, Session, Setup};

const MARKET: &str = include_str!("../replays/scenario/market.yaml");
const TIDE: &str = include_str!("../replays/scenario/tide.yaml");

fn play(scenario: &str) -> Session {
    let files = (MemoryFiles::default().with("red.png", red_square())).with("game.yaml", scenario);
    let compiled = Compiled::load("game.yaml".as_ref(), &files);
    let compiled = compiled.unwrap_or_else(|faults| panic!("{faults}"));
    Session::at_first_prompt(&compiled, &Setup::default()).unwrap()
}

/// Presses each in turn, and lets the engine answer.
fn keys(session: &mut Session, keys: &[Key]) {
    for &key in keys {
        session.tap(&[key]);
        session.finish_typing().unwrap();
        session.run_for(SECOND);
    }
}

fn variable(session: &Session, name: &str) -> i16 {
    let variable = session.compiled().unwrap().game.variable_named(name);
    session.state().variable(variable.unwrap())
}

/// The number of the first row that holds these words, read from the pixels.
fn row_of(session: &Session, words: &str) -> Option<usize> {
    (session.screen_rows().iter()).position(|row| row.contains(words))
}

#[test]
fn a_long_menu_scrolls_with_or_without_a_picture() {
    let button = |it| format!("{{button: Door {it}., do: door.=.{it}, text: Open.}}");
    let buttons = Vec::from_iter((1..=20).map(button)).join(",");
    for (picture, top) in [("", 0), ("picture: red.png,", 17)] {
        let room = format!("{{id: hall, text: Doors., {picture} events: [{buttons}]}}");
        let mut session = play(&format!("title: Doors\nlanguage: en\nrooms: [{room}]"));
        assert_eq!(row_of(&session, "Doors."), Some(top));
        assert!(row_of(&session, "▼").is_some() && row_of(&session, "Door 20.").is_none());
        keys(&mut session, &[Key::JOY_UP, Key::JOY_UP]);
        assert!(row_of(&session, "▲").is_some() && row_of(&session, "Door 1.").is_none());
        assert!(row_of(&session, "20 Door 20.").is_some());
        keys(&mut session, &[Key::JOY_UP, Key::JOY_FIRE]);
        assert_eq!(variable(&session, "door"), 19);
    }
}

#[test]
fn the_menu_of_verbs_lies_below_the_picture_and_leaves_no_trace() {
    let mut session = play(&MARKET.replace("    objects:", "    picture: red.png\n    objects:"));
    let before = session.screenshot().to_png();
    keys(&mut session, &[Key::TAB]);
    assert!(row_of(&session, "EXAMINE") > Some(17) && row_of(&session, "Coins 0") == Some(17));
    keys(&mut session, &[Key::ESC]);
    assert_eq!(row_of(&session, "Stalls."), Some(18));
    assert!(session.screenshot().to_png() == before);
}

#[test]
fn a_game_without_pictures_fills_the_screen_and_loses_no_line() {
    let lines = String::from_iter((1..=40).map(|it| format!("Line {it}.+n+")));
    let mut session = play(&MARKET.replace("Clink.", &lines));
    session.assists = false;
    session.type_text("1\n");
    session.run_until(5 * SECOND, |session| session.wait() == Wait::More);
    assert_eq!(row_of(&session, "Line 1."), Some(2));
    assert_eq!(row_of(&session, "[more]"), Some(24));
    session.run_to_prompt().unwrap();
    let last = row_of(&session, "Line 40.").unwrap();
    assert_eq!(row_of(&session, "Line 23."), Some(last - 17));
    assert!(row_of(&session, "1 Pick up a coin") > Some(last));
}

#[test]
fn each_timer_counts_its_seconds_from_its_own_start() {
    let mut session = play(TIDE);
    session.run_for(2 * SECOND + SECOND / 2);
    session.type_text("1\n");
    let mut time_until = |is_done: fn(&Session) -> bool| {
        let start = session.micros();
        while !is_done(&session) {
            session.run_for(1_000);
            assert!(session.micros() < start + 10 * SECOND);
        }
        session.micros() - start
    };
    time_until(|it| variable(it, "kettle") == 5 && it.wait() == Wait::Command);
    let kettle = time_until(|it| variable(it, "kettle") == 0);
    assert!(kettle.abs_diff(5 * SECOND) <= FRAME, "{kettle}");
}

#[test]
fn a_terminal_lists_the_buttons_and_can_wait() {
    let folder = Folder::new().with("tide.yaml", TIDE);
    let mut command = folder.command(&["play", "tide.yaml", "--terminal"]);
    let printed = stdout(command.write_stdin("1\n/wait 6\n").assert().success());
    let end = "The kettle sings.\n\n[Tide 24]\n1. Light the stove\n2. Tell a tale";
    assert!(printed.trim_end().ends_with(end), "{printed}");
}
