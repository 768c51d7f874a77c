//! Values as YAML 1.2's core schema reads them, and comments that cut a text.

use super::{game, load, replay, warnings};

#[test]
fn numbers_have_every_form_and_texts_stay_as_written() {
    let scenario = "
title: t
language: en
background: 0x1A
vars: {a: 0x1f, b: 0o17, c: +5, d: 010, e: 1e3, f: -2.0, g: !!int '0x10'}
text_vars: {code: 0x10}
rooms:
  - id: a
    text: 1e3
    init: [{var: h, value: 0o10}]
    events:
      - {text: 'v_a_v v_b_v v_c_v v_d_v v_e_v v_f_v v_g_v v_h_v t_code_t', max: 0x1}
      - {text: True}
      - {text: !!str null}
    choices: [{to: 0x10, command: on, if: 0xC}]
  - {id: b, num: 0o20, events: [{timer: fuse, duration: 6e1}]}";
    let lines = "expect text \"1e3 31 15 5 10 1000 -2 16 8 0x10 True null\"\n> go on 12\nexpect room b\nexpect var fuse = 60";
    replay(scenario, lines);
    assert_eq!(game(scenario).theme.paper, 26);
}

#[test]
fn a_number_that_is_not_whole_or_does_not_fit_is_refused() {
    let large = ["0x8000", "1e5", "0xFFFFFFFFFFFFFFFFFF"].map(|it| (it, "too large"));
    let others = ["1.5", ".inf", "inf", ".nan", "0x", "0x-1", "0o8"].map(|it| (it, "whole number"));
    for (number, cause) in large.into_iter().chain(others) {
        let (game, said) = load(&format!("title: t\nvars: {{a: {number}}}\nrooms: [id: a]"));
        assert!(game.is_none() && said.to_string().contains(cause), "{said}");
    }
}

#[test]
fn nulls_and_booleans_have_every_form() {
    let scenario = "
title: t
rooms:
  - id: a
    text: Null
    objects: [hat, {name: hat, remove: TRUE}]
    events:
      - {if: Null, do: n.+.1}
      - {if: !!null '', do: n.+.1}
      - {if: True, do: n.+.1}
      - {if: false, do: n.+.10}";
    replay(
        scenario,
        "expect var n = 3\nexpect not has hat\nexpect not text \"Null\"",
    );
    assert!(matches!(warnings(scenario)[..], [(5, _)]));
}

#[test]
fn a_comment_that_cuts_a_text_is_pointed_out_and_no_other() {
    let cut = [
        "text: Room #1 is dark.",
        "text: Room # 1 is dark.",
        "text: Press the # key.",
        "text: Dark. #2 is darker.",
        "text: #1 fan",
        "button: Join #general",
        "do: key&&inventory&&Key #4",
    ];
    let whole = [
        "text: It is dark. # Say why.",
        "text: It is dark. #todo",
        "text: It is dark # for now",
        "text: Dark  #1",
        "text: 'Room #1' #2",
        "text: Room#1",
        "text: # none yet",
        "max: 3 #2 was too few",
        "do: n.+.1 #1 more",
    ];
    let lines_of = |entry| {
        let said = warnings(&format!(
            "title: t\nrooms:\n- id: a\n  events:\n  - {entry}\n"
        ));
        Vec::from_iter(
            said.into_iter()
                .map(|(line, it)| (line, it.contains("`#`"))),
        )
    };
    cut.iter()
        .for_each(|it| assert_eq!(lines_of(it), [(5, true)], "{it}"));
    whole
        .iter()
        .for_each(|it| assert_eq!(lines_of(it), [], "{it}"));
    assert_eq!(
        warnings("title: t\nbackground: #000080\nrooms: [id: a]").len(),
        1
    );
}
