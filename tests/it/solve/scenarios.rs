//! Solving YAML scenarios, in which buttons, typed answers and waits for timers are moves.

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
fn with_a_random_number_to_guess_a_win_is_found_but_dead_ends_are_unknown() {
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

/// Solves a scenario of one room with these events. The player's answer goes in the text variable
/// `guess`.
fn riddle(events: &str) -> Value {
    solved(&format!(
        "text_vars: {{kept: ''}}
rooms:
  - id: gate
    init: [{{text_var: guess}}]
    events: [{events}]"
    ))
}

#[test]
fn an_answer_may_hold_several_words_that_are_looked_for() {
    let both = riddle("{if: echo in t_guess_t cave in t_guess_t, end: victory}");
    assert_eq!(both["shortest"], 1);
    let more = riddle("{if: echo in t_guess_t t_guess_t != echo, end: victory}");
    assert_eq!(more["shortest"], 1);
    let neither = riddle("{if: no out t_guess_t t_guess_t != '', end: victory}");
    assert_eq!(neither["shortest"], 1);
    let numbered = riddle("{if: echo in t_guess_t v_answer_v = 7, end: victory}");
    assert_eq!(numbered["shortest"], 1);
}

#[test]
fn an_answer_may_be_tested_in_a_copy() {
    let copied = riddle("{do: kept.=.t_guess_t}, {if: t_kept_t = echo, end: victory}");
    assert_eq!(copied["shortest"], 1);
}

#[test]
fn answers_that_cannot_all_be_tried_leave_the_verdict_unknown() {
    let words = ["ant", "bee", "cow", "doe", "elk", "fox", "gnu"];
    let many = words.map(|word| format!("{word} in t_guess_t")).join(" ");
    for events in [
        format!("{{if: {many}, end: victory}}"),
        "{if: t_guess_t in echo t_guess_t != echo t_guess_t != '', end: victory}".into(),
        "{do: kept.=.Sir t_guess_t}, {if: t_kept_t = 'Sir Echo', end: victory}".into(),
    ] {
        let report = riddle(&events);
        assert_eq!(report["winnable"], Value::Null, "{events}");
        assert_eq!(report["limit"], "answers", "{events}");
    }
}

#[test]
fn a_wait_whose_last_second_is_fatal_is_one_move() {
    let report = solved(
        "rooms:
  - id: quay
    events: [{timer: tide, duration: 5, to: sea}, {button: Board, end: victory}]
  - id: sea
    text: Nothing but water.",
    );
    assert_eq!(column(&report["dead_ends"], "shortest"), json!([1]));
    assert_eq!(
        report["dead_ends"][0]["way_in"]["moves"],
        json!(["wait timer tide"])
    );
}

#[test]
fn a_win_by_a_timer_s_tick_is_played_on_the_engine() {
    let tick = "duration: 9, tick: {if: v_bell_v = 7, to: home}";
    let local = format!("rooms:\n  - {{id: quay, events: {{timer: bell, {tick}, end: defeat}}}}");
    let global = format!(
        "global_timers: {{id: bell, state: ON, {tick}, end: defeat}}\nrooms:\n  - id: quay"
    );
    for opening in [local, global] {
        let report = solved(&format!(
            "{opening}\n  - {{id: home, events: {{button: Sleep, end: victory}}}}"
        ));
        assert_eq!(report["shortest"], 2, "{opening}");
    }
}

#[test]
fn a_code_may_follow_the_room_s_name_where_another_choice_has_the_word() {
    let report = solved(
        "rooms:
  - id: hall
    choices: [{to: pit, command: door}, {to: vault, command: door, if: '42'}]
  - {id: pit, events: {end: defeat}}
  - {id: vault, events: {end: victory}}",
    );
    assert_eq!(report["shortest"], 1);
}

#[test]
fn a_wait_through_two_rooms_is_one_move() {
    let report = solved(
        "rooms:
  - {id: quay, choices: {to: boat, button: Board}, events: {timer: tide, duration: 2, to: boat}}
  - {id: boat, events: {timer: tide, duration: 1, to: isle}}
  - {id: isle, events: {button: Land, end: victory}}",
    );
    assert_eq!(report["shortest"], 2);
}
