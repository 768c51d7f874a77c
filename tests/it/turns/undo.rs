//! The last turn can be undone, or the player is told beforehand.

use super::replay_scenario;
use crate::support::{play, replay};

fn dawn(timer: &str) -> String {
    format!(
        "title: T
language: en
global_timers: [{{id: dawn, state: ON, end: defeat, {timer}}}]
rooms:
  - {{id: a, text: Room A., choices: [{{to: b, button: B}}]}}
  - {{id: b, text: Room B., choices: [{{to: a, button: A}}]}}"
    )
}

#[test]
fn a_turn_is_undone_however_many_seconds_follow_it() {
    replay_scenario(
        &dawn("duration: 270"),
        r#"> 1
        wait timer dawn
        expect lost
        expect text "UNDO"
        wait 4 s
        > undo
        expect room a
        expect var dawn = 270
        wait 2.5 s
        expect var dawn = 268"#,
    );
}

#[test]
fn the_clock_waits_after_an_undo_that_leaves_no_time() {
    replay_scenario(
        &dawn("duration: 12"),
        "wait 10.2 s
        > 1
        wait timer dawn
        > undo
        wait 20 s
        expect playing
        expect var dawn = 2
        > 1
        wait 3 s
        expect lost",
    );
}

#[test]
fn undo_is_not_offered_before_any_turn() {
    replay_scenario(
        &dawn("duration: 2"),
        r#"wait timer dawn
        expect text "Play again (Y/N) or LOAD?""#,
    );
    replay(
        "#LANGUE EN\n#SALLE 1\n#NORD 1",
        r#"key TAB
        wait 1 s
        expect shown "RESTART"
        expect not shown "UNDO"
        > wait
        key TAB
        wait 1 s
        expect shown "UNDO""#,
    );
}

/// LOW and HIGH each change a byte of 130 variables, and BOTH two bytes. SPIN changes one often.
fn counters() -> String {
    let each = |line: &dyn Fn(usize) -> String| String::from_iter((0..130).map(line));
    let add = |number: u16| each(&|n| format!("#FAIRE v{n} = v{n} + {number}\n"));
    format!(
        "#LANGUE EN
        {}
        #VERBE CMD_LOW,low
        #VERBE CMD_HIGH,high
        #VERBE CMD_BOTH,both
        #VERBE CMD_SPIN,spin
        #SALLE 1
        #NORD 1
        #BAS 2
        #COMMANDE CMD_LOW\n{}
        #COMMANDE CMD_HIGH\n{}
        #COMMANDE CMD_BOTH\n{}
        #COMMANDE CMD_SPIN\n{}
        #SALLE 2",
        each(&|n| format!("#VARIABLE v{n}\n")),
        add(1),
        add(256),
        add(257),
        "#FAIRE v0 = v0 + 1\n".repeat(300)
    )
}

#[test]
fn repeated_writes_take_one_entry() {
    let lines = "> spin\n> spin\nexpect var v0 = 600\n> undo\nexpect var v0 = 300\n> undo";
    replay(&counters(), &format!("{lines}\nexpect var v0 = 0"));
}

#[test]
fn an_enormous_turn_is_named_as_the_cause() {
    replay(
        &counters(),
        r#"> both
        > undo
        expect text "changed too much"
        expect var v129 = 257"#,
    );
}

#[test]
fn a_restart_that_can_be_undone_does_not_ask() {
    let lines = "> low\n> restart\nexpect var v129 = 0\n> undo\nexpect var v129 = 1";
    replay(&counters(), lines);
}

#[test]
fn a_restart_or_a_load_that_cannot_be_undone_asks_first() {
    let mut played = play(&counters());
    played.command("save 2").unwrap();
    let first = played.state();
    played.command("low").unwrap();
    played.command("high").unwrap();
    let last = played.state();
    for command in ["restart", "load 2"] {
        let mut session = played.clone();
        for refusal in ["n", "no", "", "xyzzy", "low", "load 3"] {
            assert!(session.command(command).unwrap().ends_with("(Y/N)?\n"));
            assert!(session.command(refusal).unwrap().ends_with("Given up.\n"));
            session.command("yes").unwrap();
            assert!(session.state() == last, "{command}, {refusal}");
        }
        for consent in ["y", "yes", command] {
            let mut session = session.clone();
            session.command(command).unwrap();
            session.command(consent).unwrap();
            assert!(session.state() == first, "{command}, {consent}");
            assert!(session.command("undo").unwrap().contains("nothing left"));
        }
        session.command("undo").unwrap();
        assert_eq!(session.state().variables[129], 1);
    }
}

#[test]
fn a_game_that_is_over_is_not_asked_about_twice() {
    let lines = "> both\n> d\nexpect lost\n> y\nexpect playing\nexpect var v129 = 0";
    replay(&counters(), lines);
}
