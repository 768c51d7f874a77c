//! Buttons, typed answers and timers as moves.

use super::cases::{column, report};
use crate::support::{Folder, repository};
use serde_json::{Value, json};

fn solved(scenario: &str) -> Value {
    let folder = Folder::new().with("game.yaml", format!("title: Test\n{scenario}"));
    report(&folder, &["game.yaml", "--time", "3600"])
}

#[test]
fn a_timer_that_runs_out_is_one_move() {
    let report = solved(
        "rooms:
  - id: quay
    text: The quay.
    choices: [{to: stop, button: Walk}]
  - id: stop
    text: The stop.
    events: [{timer: bus, duration: 5, to: home}]
  - id: home
    text: Home.
    events: [{end: victory}]",
    );
    assert_eq!(report["shortest"], 2);
    let start = &report["starts"][0];
    assert_eq!(start["room"], "quay");
    assert_eq!(
        start["walkthrough"]["moves"],
        json!(["press \"Walk\"", "wait timer bus"])
    );
}

#[test]
fn a_number_that_must_be_guessed_leaves_only_the_win() {
    let riddle = |secret| {
        solved(&format!(
            "vars: {{secret: 0}}
rooms:
  - id: gate
    text: How many?
    init: [{{var: secret, value: '%=30:32'}}]
    events: [{{if: v_answer_v = {secret}, end: victory}}]"
        ))
    };
    let fixed = riddle("4321");
    assert_eq!(
        (&fixed["shortest"], &fixed["complete"]),
        (&json!(1), &json!(true))
    );
    let drawn = riddle("v_secret_v");
    assert_eq!(
        (&drawn["winnable"], &drawn["limit"]),
        (&json!(true), &json!("answers"))
    );
    assert_eq!(drawn["dead_ends_known"], false);
}

#[test]
fn the_first_scenario_can_be_won_but_the_fare_can_be_thrown_away() {
    let path = repository("examples/first-scenario/first-scenario.yaml");
    let report = report(&Folder::new(), &[path.to_str().unwrap(), "--time", "3600"]);
    // Fish, go in, take the token, use it, go out, board, jump.
    assert_eq!(
        (&report["shortest"], &report["needs_luck"]),
        (&json!(7), &json!(false))
    );
    assert_eq!(
        column(&report["dead_ends"], "objects"),
        json!([["token"], ["ticket"]])
    );
}

#[test]
fn night_mail_is_won_by_letting_a_timer_run_out() {
    let path = repository("examples/night-mail/night-mail.yaml");
    let report = report(&Folder::new(), &[path.to_str().unwrap(), "--time", "3600"]);
    assert_eq!(report["winnable"], true);
    let moves = report["starts"][0]["walkthrough"]["moves"].as_array();
    assert!(moves.unwrap().contains(&json!("wait timer tunnel")));
    // Its `drop all` action keeps the player from throwing anything away.
    assert!(
        !column(&report["dead_ends"], "left_behind")
            .to_string()
            .contains("true")
    );
}
