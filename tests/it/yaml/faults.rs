//! What an author reads about a faulty scenario. Each snapshot shows the scenario, then the messages.

use super::load;
use crate::support::Folder;

macro_rules! snapshots {
    ($($name:ident: $scenario:literal)*) => {$(
        #[test]
        fn $name() {
            let (game, diagnostics) = load($scenario.trim_start());
            assert_eq!(game.is_none(), diagnostics.has_errors());
            let text = format!("{}\n-----\n{diagnostics}", $scenario.trim_start());
            insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
                insta::assert_snapshot!(text);
            });
        }
    )*};
}

snapshots! {
    keys: r#"
title: Keys
titre: Twice
models: [a]
rooms:
  - id: a
    evenement: []
    weather: rain
    tag_after: dark
    text: [[INVENTORY]]
    events:
      - {fin: victoire, faire: a.+.1}
      - {end: victry}
      - {duration: 3}
      - just words
    choices: [{command: up}, {to: celar}]
  - {id: cellar, num: 1}
  - {id: A}
"#
    conditions: r#"
title: Conditions
vars: {score: 0}
text_vars: {name: Ann}
rooms:
  - id: a
    objects: [{name: key, location: hook}]
    events:
      - if: "key v_scor_v > 1"
      - if: "v_score_v => 1"
      - if: "score > 1"
      - if: "v_score_v >"
      - if: "v_score_v"
      - if: "o_key_o"
      - if: "key or v_score_v = 1"
      - if: "(key)"
      - if: "v_score_v in 5"
      - if: "v_score_v = 40000"
      - if: "t_name_t < Bob"
      - if: "v_name_v = 1"
      - if: "\"é\" = t_name_t -kye"
      - if: >
          key
          _max_atteint_
"#
    effects: r#"
title: Effects
global_events: [{id: tide}]
global_timers: [{id: storm, duration: 0}]
rooms:
  - id: a
    events:
      - do:
          - score += 10
          - score.^.2
          - score.=.%6
          - score.=.%1:-5,2:5
          - score.=.1.5
          - rope&&inventry&&null
          - event_global:tid:ON
          - event_global:tide
          - timer_global:strom:ON
          - declencher_evt:tide
          - dance
          - commande: tkae rope
          - commande: go attic
"#
    endless_chains: r#"
title: Chains
global_events:
  - {id: ping, do: "trigger_event:pong"}
  - {id: pong, do: [n.+.1, "trigger_event:ping"]}
rooms:
  - {id: porch, events: [to: hall]}
  - {id: hall, events: [text: Hello., to: stairs]}
  - {id: stairs, events: [to: hall]}
"#
    warnings: r#"
title: "🏰 Warnings"
description: For the catalogue.
markdown: story
online_vars: {best_o: 0}
tags: [{name: spare}]
rooms:
  - id: a
    text: "✨ [[PREFIX]]go, [[PREFIX]]look <<Hello>> <<Again>> v_best_v [[https://example.com/a.png]] 漢"
    hud: {text: One, size: 12, width: 50}
    choices: [{to: b, text_ok: Unguarded., button: A label that is far too long for the menu}]
  - id: b
    hud: {text: Two, size: 14, width: 20}
    objects: [{name: key, furniture_description: It has no location.}]
    events: [{button: "🎲", text: [text: First., text: Second.]}]
  - id: island
"#
}

#[test]
fn broken_yaml_is_placed_and_explained() {
    let cases = [
        (
            "title: a\nrooms:\n\t- id: a\n",
            "game.yaml:3:",
            "spaces, not tabs",
        ),
        ("title: Note: this\n", "game.yaml:1:12", "needs quotes"),
        ("title: \"open\nrooms: []\n", "game.yaml:", "closing quote"),
        (
            "title: a\nvars: {a: %=1:2}\n",
            "game.yaml:2:11",
            "put it in quotes",
        ),
        ("title: !Bang x\n", "game.yaml:1:", "put it in quotes"),
        ("title: {{2}}\n", "game.yaml:1:9", "needs quotes"),
        ("title: a\ntitle: b\n", "game.yaml:2:1", "given twice"),
        (
            "title: a\n---\ntitle: b\n",
            "game.yaml:3:1",
            "second YAML document",
        ),
        ("title: a\n", "game.yaml:1:1", "needs `rooms`"),
        ("- a\n", "game.yaml:1:1", "expected a scenario"),
        ("# nothing\n", "game.yaml", "is empty"),
    ];
    for (scenario, place, cause) in cases {
        let (game, diagnostics) = load(scenario);
        let said = diagnostics.to_string();
        assert!(
            game.is_none() && said.contains(place) && said.contains(cause),
            "{said}"
        );
    }
}

#[test]
fn check_speaks_french_of_a_yml_file() {
    let folder = Folder::new().with("jeu.YML", "titre: t\nsalles:\n  - id: a\n    txte: b\n");
    folder.refuses(
        "check jeu.YML --lang fr",
        1,
        "clé `txte` inconnue dans une salle",
    );
}

#[test]
fn a_room_has_64_buttons_at_most_with_those_of_every_room() {
    let scenario = |count: usize| {
        let events = (0..count).map(|rank| format!("{{button: B{rank}, end: victory}}"));
        let events = Vec::from_iter(events).join(", ");
        format!("title: t\noptions: [inventory]\nrooms:\n  - {{id: a, events: [{events}]}}\n")
    };
    assert!(load(&scenario(63)).0.is_some());
    let (game, diagnostics) = load(&scenario(64));
    let said = diagnostics.to_string();
    assert!(
        game.is_none() && said.contains("game.yaml:4:") && said.contains("has 65 buttons"),
        "{said}"
    );
}
