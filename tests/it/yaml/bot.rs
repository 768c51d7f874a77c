//! What the format's pages leave open and `JDR-Bot.py` settles. The expected results are those of that source.

use super::{game, replay, warnings};
use crate::support::Folder;
use dedale::internals::game::{RoomId, footprints};

fn scenario(rest: &str) -> String {
    format!("title: t\nlanguage: en\n{}", rest.trim_start())
}

#[test]
fn a_sign_after_variable_is_a_part_of_the_number() {
    let scenario = scenario(
        "
vars: {a: 10, b: 10, c: 10, d: 10}
rooms:
  - id: a
    events:
      - do: a&&variable&&-2&&null
      - do: b&&variable&&+3&&null
      - do: c&&variable&&-v_b_v&&null
      - do: d&&variable&&v_a_v&&Your debt.",
    );
    let lines = r#"expect var a = -2
expect var b = 3
expect var c = -3
> examine d
expect text "d: -2 Your debt.""#;
    replay(&scenario, lines);
    let lines = warnings(&scenario).into_iter().map(|(line, _)| line);
    assert_eq!(Vec::from_iter(lines), [7, 8, 9]);
}

#[test]
fn init_has_every_operator() {
    let values = ["*3", "**2", "/2", "//2", "%%4", "%*2:2", "*v_n0_v"];
    let (mut inits, mut lines) = (String::new(), String::new());
    for (rank, (value, result)) in values.iter().zip([21, 49, 4, 3, 3, 14, 147]).enumerate() {
        inits += &format!("{{var: n{rank}, value: 7}}, {{var: n{rank}, value: '{value}'}}, ");
        lines += &format!("expect var n{rank} = {result}\n");
    }
    replay(
        &scenario(&format!("rooms: [{{id: a, init: [{inits}]}}]")),
        &lines,
    );
}

#[test]
fn furniture_tells_only_of_what_it_still_holds() {
    let scenario = scenario(
        "
rooms:
  - id: a
    objects:
      - {name: quill, location: desk, furniture_description: A quill., furniture_reaction: Search}
      - {name: seal, location: desk, description: Red wax.}
      - name: sword
        location: rack
        furniture_description: [{if: -sword, text: A sword hangs.}, text: Two bare pegs.]",
    );
    let lines = r#"press "Search"
expect text "A quill. Red wax."
> take quill
> examine desk
expect not text "quill"
expect text "Red wax."
> take seal
expect not button "Search"
> examine desk
expect text "nothing special about the desk"
> take sword
> examine rack
expect text "Two bare pegs."
> drop sword
> examine rack
expect text "nothing special about the rack""#;
    replay(&scenario, lines);
}

#[test]
fn a_second_object_of_a_name_waits_until_the_first_is_gone() {
    let scenario = scenario(
        "
rooms:
  - {id: a, objects: [{name: torch, location: wall}], choices: [b]}
  - {id: b, objects: [{name: torch, location: crate, pickup_text: A dry one.}]}",
    );
    let lines = r#"> take torch
> go b
> take torch
expect text "You already have one."
> drop torch
expect not has torch
> take torch
expect text "A dry one.""#;
    replay(&scenario, lines);
}

#[test]
fn an_object_given_on_entry_prints_its_pickup_text_once() {
    let scenario = scenario(
        "
rooms:
  - id: a
    objects: [{name: wet, pickup_text: You are soaked.}, {name: eel, location: inventory, pickup_text: An eel!}]
    choices: [a]",
    );
    let lines = r#"expect text "You are soaked. An eel!"
> go a
expect not text "soaked"
expect not text "eel""#;
    replay(&scenario, lines);
    assert_eq!(warnings(&scenario), []);
}

#[test]
fn a_word_answered_takes_the_object_of_that_name() {
    let scenario = scenario(
        "
rooms:
  - id: a
    objects: [{name: echo, location: riddle, pickup_text: Well said.}]
    events: [{if: echo, end: victory}]",
    );
    let lines = r#"> answer wind
expect text "That is not the answer."
> answer an echo
expect text "Well said."
expect won"#;
    replay(&scenario, lines);
}

#[test]
fn a_global_action_keeps_its_answers_beside_an_object() {
    let scenario = scenario(
        "
global_actions: [{verb: answer, target: [phone, bell], text_ok: Hello?}]
rooms: [{id: a, objects: [{name: phone, location: desk}]}]",
    );
    let lines = "> answer phone\nexpect text \"Hello?\"\nexpect not has phone\n> answer bell\nexpect text \"Hello?\"";
    replay(&scenario, lines);
}

#[test]
fn neither_a_word_nor_a_huge_number_passes_for_a_number() {
    let scenario = scenario(
        "
vars: {answer: 1}
rooms: [{id: a, events: [{text: Heard v_answer_v.}]}]",
    );
    let mut lines = String::new();
    for words in ["zero", "65578", "70000", "32768", "4294967338"] {
        lines +=
            &format!("> answer {words}\nexpect text \"not the answer\"\nexpect var answer = 1\n");
    }
    for number in [32767, 0, -32767] {
        lines += &format!("> answer it is {number}\nexpect text \"Heard {number}.\"\n");
    }
    replay(&scenario, &lines);
}

#[test]
fn an_answer_fills_the_last_text_variable() {
    let with = |first: &str| {
        let init = format!("[{{text_var: early{first}}}, {{text_var: late, value: b}}]");
        scenario(&format!("rooms:\n  - {{id: a, init: {init}}}"))
    };
    let lines = "> answer Ann\nexpect var early = \"a\"\nexpect var late = \"Ann\"";
    replay(&with(", value: a"), lines);
    assert_eq!(warnings(&with(", value: a")), []);
    let said = warnings(&with(""));
    assert!(
        matches!(&said[..], [(4, it)] if it.contains("goes to `late`")),
        "{said:?}"
    );
}

#[test]
fn an_edit_runs_the_events_again() {
    let scenario =
        scenario("vars: {bet_m: 0}\nrooms: [{id: a, events: [{if: v_bet_m_v = 7, end: victory}]}]");
    replay(&scenario, "> edit bet 7\nexpect won");
}

const CROSSROADS: &str = "
vars: {next: 0}
global_actions: [{verb: jump, do: v_next_v}]
options: {hub: Home}
rooms:
  - id: hub
    init: [{var: visits, value: '+1'}]
    choices: [{to: v_next_v, button: Onward}]
    events:
      - {button: Own, do: [next.=.1, v_next_v]}
      - {button: Mill, do: next.=.7}
      - {button: Tower, do: ['next.=.%8:8', v_next_v]}
  - {id: mill, num: 7}
  - {id: tower, events: [{button: Finish, end: victory}]}
  - {id: vault}";

#[test]
fn a_variable_leads_to_the_room_of_that_number() {
    let lines = r#"press "Onward"
expect text "can't go that way"
press "Own"
> jump
press "Home"
expect var visits = 1
press "Onward"
expect var visits = 2
press "Mill"
> go tower
expect room hub
> back
expect room hub
> go mill
expect room mill
press "Home"
press "Onward"
expect room mill
press "Home"
> jump
expect room mill
press "Home"
press "Tower"
expect room tower"#;
    replay(&scenario(CROSSROADS), lines);
}

#[test]
fn the_tools_know_which_rooms_a_variable_can_name() {
    let scenario = scenario(CROSSROADS);
    let game = game(&scenario);
    let leads_to = |room| {
        footprints(&game.rooms[&RoomId(1)].rules).any(|it| it.moves_to() == Some(RoomId(room)))
    };
    assert_eq!([2, 3, 4].map(leads_to), [true, true, false]);
    let folder = Folder::new().with("game.yaml", scenario);
    folder.dedale(&["solve", "game.yaml", "-o", "win.replay"]);
    assert!(folder.run("test win.replay").contains("1 passed"));
}
