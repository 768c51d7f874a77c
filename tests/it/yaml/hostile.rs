//! Files that would take for ever or fill the memory are refused, and damaged ones never panic.

use super::{NAME, load};
use crate::fuzz::{damage, trials};
use dedale::internals::diagnostic::Diagnostics;
use dedale::internals::files::MemoryFiles;
use dedale::internals::game::interpreter::Interpreter;
use dedale::internals::game::{Command, Random, Trigger};
use dedale::internals::session::Compiled;

fn refusal(scenario: &str) -> String {
    let (game, diagnostics) = load(scenario);
    assert!(game.is_none());
    diagnostics.iter().map(|it| it.message.english()).collect()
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
fn a_damaged_scenario_is_refused_in_words_or_else_builds_and_plays() {
    let scraps = "% && v_ _v t_ [[ ]] {{ << >> ** +n+ '' -32768 previous all null [[ROOM:1]] 🎲";
    let scraps = Vec::from_iter(scraps.split(' ').map(String::from));
    trials(120, |rng| {
        let sound = super::random::author::scenario(rng.u64(..));
        let files = MemoryFiles::default().with(NAME, damage::text(&sound, &scraps, rng));
        let game = &Compiled::load(NAME.as_ref(), &files)?.game;
        let mut play = Interpreter::start(game, Random::from_seed(1));
        for _ in 0..30 {
            let rule = rng.choice(&game.rooms[&play.state.room].rules);
            play.turn(match rule.map(|it| it.trigger) {
                Some(Trigger::Button(button)) => Command::Press(button),
                Some(Trigger::Sentence(sentence)) => Command::Say(sentence, 0),
                _ => Command::TakeAll,
            });
        }
        Ok::<_, Diagnostics>(())
    });
}
