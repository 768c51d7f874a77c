//! Diagnostics and their quick fixes.

use super::*;

#[test]
fn an_included_file_is_checked_with_its_game_and_without_saving() {
    let mut editor = Editor::new(sample());
    editor.write("rooms/yard.avg", YARD);
    assert!(editor.problems("rooms/yard.avg").is_empty());
    editor.write("rooms/yard.avg", &YARD.replace("#ROOM yard", "#ROOM court"));
    assert_eq!(editor.problems("mill.avg"), ["8 unknown-name"]);
    editor.notify(
        "textDocument/didClose",
        json!({ "textDocument": { "uri": editor.uri("rooms/yard.avg") } }),
    );
    assert!(editor.problems("mill.avg").is_empty());
}

#[test]
fn a_new_file_joins_the_game_that_comes_to_include_it() {
    let mut editor = Editor::new(sample());
    editor.write("mill.avg", MAIN);
    editor.write("cave à vin [2].avg", "#ROOM cellar,\"Cellar\"\n#UP yard\n");
    assert!(
        editor
            .problems("cave à vin [2].avg")
            .contains(&"2 unknown-name".into())
    );
    editor.write(
        "mill.avg",
        &MAIN
            .replace("#DOWN yard", "#DOWN cellar")
            .replace("#WIN", "#WIN\n#INCLUDE Cave à vin [2].avg"),
    );
    assert_eq!(editor.problems("cave à vin [2].avg"), [""; 0]);
}

#[test]
fn each_quick_fix_mends_its_line() {
    for (name, good, bad) in [
        ("rooms/yard.avg", "#UP loft", "#UP lfot"),
        ("rooms/yard.avg", "#WORDS", "#WRODS"),
        ("rooms/yard.avg", "#WORDS", "WORDS"),
        ("rooms/yard.avg", "{nips}", "{nisp}"),
        ("mill.avg", "rooms/yard.avg", "rooms/yrad.avg"),
        ("ferry.yaml", "to: deck", "to: dekc"),
        ("ferry.yaml", "v_coins_v", "v_coisn_v"),
        ("ferry.yaml", "choices", "choises"),
        ("tests/bite.replay", "expect var", "expetc var"),
        ("tests/bite.replay", "here goose", "here gosoe"),
        ("tests/bite.replay", "\"yard\"", "\"yadr\""),
    ] {
        let mut editor = Editor::new(sample());
        let text = editor.text(name);
        let place = editor.write(name, &text.replacen(good, bad, 1));
        let fixes = editor.request("textDocument/codeAction", place).unwrap();
        assert_eq!(
            fixes.as_array().unwrap().len(),
            1,
            "{bad}: {:?}",
            editor.diagnostics
        );
        editor.apply(&fixes[0]["edit"]);
        assert_eq!(editor.text(name), text);
    }
}

#[test]
fn one_broken_line_leaves_the_names_and_the_errors_of_the_others() {
    let mut editor = Editor::new(sample());
    editor.write(
        "rooms/yard.avg",
        &YARD.replace("times.\"", "times.").replace("+ 1", "+ nope"),
    );
    assert_eq!(
        editor.problems("rooms/yard.avg"),
        ["2 unclosed-text", "7 unknown-name"]
    );
    let found = editor.ask("definition", "rooms/yard.avg", "lo‸ft");
    assert_eq!(editor.describe(&found), "mill.avg:7 loft");

    for broken in [
        "text: \"Aboard.",
        "text Aboard",
        "text: a: b",
        "\ttext: Aboard.",
        "text: [Aboard",
    ] {
        editor.write(
            "ferry.yaml",
            &SCENARIO
                .replace("text: Aboard.", broken)
                .replace("v_coins_v", "v_gold_v"),
        );
        let problems = editor.problems("ferry.yaml");
        assert!(
            problems[0].ends_with("invalid-yaml"),
            "{broken}: {problems:?}"
        );
        assert_eq!(problems[1..], ["6 unknown-variable"], "{broken}");
        let found = editor.ask("definition", "ferry.yaml", "to: de‸ck");
        assert_eq!(editor.describe(&found), "ferry.yaml:10 deck");
    }

    editor.write("parts/draw.asm", &DRAW.replace("ld b,count", "ld b,\"("));
    let found = editor.ask("definition", "demo.asm", "call dr‸aw");
    assert_eq!(editor.describe(&found), "parts/draw.asm:7 draw");
}

#[test]
fn a_replay_follows_its_game() {
    let mut editor = Editor::new(sample());
    editor.write("tests/bite.replay", REPLAY);
    assert!(editor.problems("tests/bite.replay").is_empty());
    editor.write("rooms/yard.avg", &YARD.replace("bird", "fowl"));
    assert_eq!(editor.problems("tests/bite.replay"), ["7 unknown-object"]);
    editor.write("tests/bite.replay", &REPLAY.replace("mill", "nothing"));
    assert_eq!(editor.problems("tests/bite.replay"), ["1 missing-file"]);
}

#[test]
fn other_yaml_is_left_alone() {
    let mut editor = Editor::new(sample());
    editor.write("ci.yaml", "jobs: [\n");
    assert!(editor.problems("ci.yaml").is_empty());
}

#[test]
fn assembling_and_building_report_from_the_background() {
    let mut editor = Editor::new(sample().with("rooms/yard.png", "not a picture"));
    editor.write("parts/draw.asm", &DRAW.replace("ret", "rett"));
    editor.await_problems("parts/draw.asm", &["9 unknown-instruction"]);
    editor.write("parts/draw.asm", DRAW);
    assert!(editor.problems("parts/draw.asm").is_empty());

    editor.write(
        "rooms/yard.avg",
        &YARD.replace("#UP loft", "#UP loft\n#PICTURE yard.png"),
    );
    editor.await_problems("rooms/yard.avg", &["4 invalid-picture"]);
}

#[test]
fn the_solvers_findings_come_after_a_save_and_follow_their_lines() {
    let mut editor = Editor::with(sample(), None, json!({}));
    let trap = "#ROOM pit,\"Pit\"\n#EACH_TURN\n#IF HAS(coin)\n#SAY \"Rich.\"\n#OBJECT coin,\"a coin\"\n#AT NOWHERE\n";
    let text = MAIN.replace("#INCLUDE", "#START yard\n#INCLUDE") + trap;
    editor.write("mill.avg", &text);
    editor.write(
        "rooms/yard.avg",
        &YARD.replace("#UP loft", "#UP loft\n#DOWN pit"),
    );
    editor.notify(
        "textDocument/didSave",
        json!({ "textDocument": { "uri": editor.uri("rooms/yard.avg") } }),
    );
    editor.await_problems("rooms/yard.avg", &["4 dead-end"]);
    assert!(
        editor
            .problems("mill.avg")
            .contains(&"13 never-reached".into()),
        "{:?}",
        editor.diagnostics
    );

    editor.write(
        "rooms/yard.avg",
        &format!("\n\n{}", editor.text("rooms/yard.avg")),
    );
    assert_eq!(editor.problems("rooms/yard.avg"), ["6 dead-end"]);
    editor.write(
        "rooms/yard.avg",
        &editor
            .text("rooms/yard.avg")
            .replace("#DOWN pit", "#EAST pit"),
    );
    assert!(editor.problems("rooms/yard.avg").is_empty());
}

#[test]
fn messages_are_in_the_editors_language_unless_one_is_chosen() {
    for (chosen, wanted) in [
        (None, "la salle `lfot` n'existe pas"),
        (Some(Language::English), "there is no room `lfot`"),
    ] {
        let mut editor = Editor::with(sample(), chosen, json!({ "locale": "fr-FR" }));
        editor.write(
            "rooms/yard.avg",
            &YARD.replace("loft", "lfot").replace('\n', "\r\n"),
        );
        editor.problems("rooms/yard.avg");
        let found = &editor.diagnostics["rooms/yard.avg"][0];
        assert!(
            found["message"].as_str().unwrap().starts_with(wanted),
            "{found}"
        );
        assert_eq!(
            found["range"]["start"],
            json!({ "line": 2, "character": 8 })
        );
    }
}
