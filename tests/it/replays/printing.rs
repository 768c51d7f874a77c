//! A step that is printed reads back as the same step.

use dedale::internals::diagnostic::Source;
use dedale::internals::files::MemoryFiles;
use dedale::internals::replay::parse;
use proptest::prelude::*;
use proptest::string::string_regex;
use proptest::test_runner::RngSeed;

/// Every kind of line, in the printer's spelling. The capitals in angle brackets are in `PARTS`.
const LINES: &[&str] = &[
    r"> [a-zé][a-z#]{0,3}( [a-z]{1,3})?",
    "(type|press) <TEXT>",
    "key <KEYS>",
    "hold <KEYS> <TIME>",
    "insert (saves|side [1-9]|<PATH>)",
    "(insert_b|restore) <PATH>",
    ">|eject|protect|unprotect|repair|reset",
    "damage [0-9](,&C[1-9])?",
    "click [12][0-9]{2},[0-9]",
    "wait (<TIME>|prompt|write|timer marée)",
    "wait (text <TEXT>|<MEMORY>) within <TIME>",
    "expect (not )?(won|lost|playing|view [0-9]|<MEMORY>)",
    r#"expect (not )?(room|has|here) ([0-9]|vieille clé|"n #2"|" a")"#,
    "expect (not )?(state ([0-9]|porte) OBJ_(OUVERT|VERROUILLE)|exit (SUD|HAUT|NORD_EST) (none|[1-9]|cave))",
    r#"expect (not )?(at (3|lampe|"vieille clé") (cave|WORN|2)|score -?[1-9])"#,
    "expect (not )?var score = (-?[1-9][0-9]{0,3}|<TEXT>)",
    "expect (not )?(button|greyed|hud|text|shown) <TEXT>",
    r"poke (word )?(&[1-9A-F]{4}|state) = (&[0-9A-F]{2},){0,2}limit",
    r"(set (a|hl|de'|ixh) =|expect (not )?reg (a|sp|af') <SIGN>) (&[0-9A-F]{2}|limit)",
    r"call (&[1-9A-F]{4}|state\+3)( with interrupts)?( within <TIME>)?",
    "expect (not )?(time <SIGN> [1-9][0-9]{0,4} us|mem state (<SIGN> &01|!?= &01,&02))",
    "expect (score (!=|<=?|>=?)|var n <SIGN>) -?[1-9]",
    "expect (not )?(screen|transcript) <PATH>",
];

const PARTS: [(&str, &str); 6] = [
    ("<SIGN>", "!?=|[<>]=?"),
    ("<TEXT>", r#""[a-z]([né #«»]|\\n|\\"|\\\\){0,6}""#),
    ("<KEYS>", r"(SHIFT\+)?(A|7|F_DOT|JOY_FIRE2)"),
    (
        "<TIME>",
        r"1 frame|[2-9][0-9]? frames|[1-9][0-9]{0,3}\.[0-9]{0,5}[1379] s|[1-9] s",
    ),
    ("<PATH>", r#""(\.\./|dir/)?(saves|side 2|a #é\.dsk)""#),
    (
        "<MEMORY>",
        r"(mem|word) (&[1-9A-F]{4}|state(\+[1-9])?) = (&[0-9A-F]{2}|limit)",
    ),
];

fn reprinted(lines: &str) -> String {
    let source = Source::new("a.replay", format!("game a.avg\n{lines}"));
    let replay = parse(&source, &MemoryFiles::default()).unwrap();
    Vec::from_iter(replay.steps.iter().map(|step| step.value.to_string())).join("\n")
}

fn a_line_of_each_kind() -> impl Strategy<Value = Vec<String>> {
    Vec::from_iter(LINES.iter().map(|&line| {
        let expand =
            |line: String, &(name, part): &(&str, &str)| line.replace(name, &format!("({part})"));
        string_regex(&PARTS.iter().fold(line.to_owned(), expand)).unwrap()
    }))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn every_kind_of_line_survives_parsing_and_printing(lines in a_line_of_each_kind()) {
        let lines = lines.join("\n");
        prop_assert_eq!(reprinted(&lines), lines);
    }
}

#[test]
fn a_time_is_printed_in_frames_or_else_in_seconds() {
    assert_eq!(
        reprinted("wait 39936 us\nwait 1us\nwait 1.5 frames"),
        "wait 2 frames\nwait 0.000001 s\nwait 0.029952 s"
    );
}

#[test]
fn a_hash_sign_before_a_rooms_number_is_its_base_and_after_it_a_comment() {
    assert_eq!(
        reprinted("expect room #0C # why\nexpect has 3#why\nexpect room 2 rue Haute"),
        "expect room \"#0C\"\nexpect has 3\nexpect room 2 rue Haute"
    );
}
