//! On random scenarios and commands, the Z80 engine and the interpreter agree on the state and the texts.

pub mod author;
pub mod flow;

use super::NAME;
use crate::support::{compiled_as, setting};
use dedale::internals::files::MemoryFiles;
use dedale::internals::game::Command;
use dedale::internals::game::interpreter::Interpreter;
use dedale::internals::replay::explore::{Explorer, Intent, Outing};
use dedale::internals::session::Setup;
use std::collections::BTreeMap;

/// What the rules that fire must hold, or be triggered by, as the model's `Debug` spells it.
const PARTS: [&str; 29] = [
    "Sentence",
    "Button",
    "Tick",
    "Routine",
    "Describe",
    "Status",
    "Take",
    "Drop",
    "If",
    "Call",
    "Perform",
    "Move",
    "Previous",
    "End",
    "Give",
    "Vanish",
    "StartTimer",
    "SetText",
    "IsLeaving",
    "TypedNumber",
    "SameText",
    "TextWithin",
    "Random",
    "Power",
    "Divide",
    "DivideRounded",
    "Remainder",
    "Action",
    "endless",
];

/// `DEDALE_SEEDS=1000` plays that many games instead, and `DEDALE_COMMANDS` sets their length.
#[test]
fn the_engine_agrees_with_the_interpreter() {
    let (games, commands) = (setting("DEDALE_SEEDS", 12), setting("DEDALE_COMMANDS", 80));
    let mut tally: BTreeMap<String, usize> = BTreeMap::new();
    let first = setting("DEDALE_FIRST_SEED", 0) as u64;
    for seed in first..first + games as u64 {
        let scenario = author::scenario(seed);
        let compiled = compiled_as(NAME, MemoryFiles::default(), &scenario);
        let watcher = &mut |intent: &Intent, _, play: &Interpreter| {
            let kind = match intent {
                Intent::Type(Command::Tick(_)) => "seconds",
                _ => "commands",
            };
            let rules = play
                .fired
                .iter()
                .map(|it| (it.trigger, &it.condition, &it.effects));
            let endless = if play.was_endless { "endless" } else { "" };
            let fired = format!("{kind} {endless} {:?}", Vec::from_iter(rules));
            for word in fired.split(|it: char| !it.is_alphabetic()) {
                *tally.entry(word.into()).or_default() += 1;
            }
        };
        let explorer = Explorer::new(&compiled, Vec::new());
        let found = explorer.go_on(Outing { seed, commands }, &Setup::default(), watcher);
        if let Some(discovery) = found.unwrap() {
            let replay = discovery.replay(NAME.as_ref(), "".as_ref(), &MemoryFiles::default());
            panic!(
                "{scenario}\n\n{replay}\nseed {seed}: {}",
                discovery.account()
            );
        }
    }
    println!("{tally:?}");
    let rare = PARTS
        .iter()
        .filter(|&&part| tally.get(part).is_none_or(|&count| count < 3));
    assert_eq!(
        Vec::from_iter(rare),
        [&""; 0],
        "too rare to have been tested"
    );
}
