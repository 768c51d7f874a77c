//! Files that would take for ever or fill the memory are refused, and damaged ones never panic.

use super::load;
use dedale::internals::game::interpreter::Play;
use dedale::internals::game::{Command, Random, Trigger};
use fastrand::Rng;

fn refusal(scenario: &str) -> String {
    let (game, diagnostics) = load(scenario);
    assert!(game.is_none());
    diagnostics.iter().map(|it| it.message.clone()).collect()
}

/// Each level repeats the one before nine times.
fn bomb(level: impl Fn(usize, String) -> String, mention: impl Fn(usize) -> String) -> String {
    let nine = |below| vec![mention(below); 9].join(", ");
    (1..30).map(|at| level(at, nine(at - 1))).collect()
}

#[test]
fn an_alias_bomb_is_refused() {
    let lists = bomb(
        |at, nine| format!("a{at}: &a{at} [{nine}]\n"),
        |at| format!("*a{at}"),
    );
    let merges = bomb(
        |at, nine| format!("a{at}: &a{at} {{<<: [{nine}]}}\n"),
        |at| format!("*a{at}"),
    );
    let long = format!(
        "a: &a {}\nb: [{}]",
        "x".repeat(100_000),
        "*a, ".repeat(1000)
    );
    for scenario in [
        format!("a0: &a0 lol\n{lists}"),
        format!("a0: &a0 {{k: v}}\n{merges}"),
        long,
    ] {
        assert!(refusal(&scenario).contains("aliases repeat too much"));
    }
    assert!(refusal("a: &a [*a]").contains("inside the very thing"));
}

#[test]
fn deep_nesting_is_refused() {
    let indented = (0..500).map(|depth| format!("{}a:\n", " ".repeat(depth)));
    let by_alias = (1..100).map(|at| format!("a{at}: &a{at} [*a{}]\n", at - 1));
    for scenario in [
        "[".repeat(200_000),
        "{a: ".repeat(100_000),
        "- ".repeat(100_000),
        indented.collect(),
        format!("a0: &a0 x\n{}", String::from_iter(by_alias)),
    ] {
        assert!(refusal(&scenario).contains("nested too deeply"));
    }
}

#[test]
fn tags_and_included_texts_make_no_bomb_either() {
    let (text, uses) = ("x".repeat(100_000), "t, ".repeat(1000));
    let tagged = format!(
        "title: t\ntags: [{{name: t, events: [text: {text}]}}]\nrooms: [{{id: a, tag_after: [{uses}]}}]"
    );
    assert!(refusal(&tagged).contains("tags repeat too much"));
    let selfish = format!(
        "title: t\nrooms: [{{id: a, text: '{}'}}]",
        "[[ROOM:1]]".repeat(50)
    );
    assert!(refusal(&selfish).contains("includes itself"));
}

#[test]
fn no_mutation_panics_and_what_is_accepted_can_be_played() {
    const SCRAPS: [&str; 24] = [
        "",
        " ",
        ",",
        ".",
        ":",
        "-",
        "%",
        "&&",
        "v_",
        "_v",
        "t_",
        "[[",
        "]]",
        "{{",
        "<<",
        "**",
        "'",
        "\\\"",
        "0",
        "-32768",
        "99999999999999999999",
        "e\u{301}",
        "漢🙂",
        "\\e[2J",
    ];
    let (mut accepted, mut refused) = (0, 0);
    for seed in 0..400 {
        let (mut rng, scenario) = (Rng::with_seed(seed), super::random::author::scenario(seed));
        let mut pieces = Vec::from_iter(scenario.split_inclusive(|it: char| !it.is_alphanumeric()));
        for _ in 0..rng.choice([1, 1, 2, 8]).unwrap() {
            let (at, other) = (rng.usize(..pieces.len()), rng.usize(..pieces.len()));
            match rng.u8(..3) {
                0 => pieces[at] = pieces[other],
                1 => pieces[at] = rng.choice(SCRAPS).unwrap(),
                _ => pieces.insert(at, rng.choice(SCRAPS).unwrap()),
            }
        }
        let (game, diagnostics) = load(&pieces.concat());
        assert!(!diagnostics.to_string().contains('\x1b'), "seed {seed}");
        let Some(game) = game else {
            refused += 1;
            continue;
        };
        accepted += 1;
        let mut play = Play::start(&game, Random::from_seed(1));
        for _ in 0..30 {
            match rng
                .choice(&game.rooms[&play.state.room].rules)
                .map(|it| it.trigger)
            {
                Some(Trigger::Button(button)) => play.turn(Command::Press(button)),
                Some(Trigger::Sentence(sentence)) => play.turn(Command::Say(sentence, 0)),
                _ => play.turn(Command::TakeAll),
            };
        }
    }
    assert!(
        accepted > 20 && refused > 100,
        "{accepted} accepted, {refused} refused"
    );
}
