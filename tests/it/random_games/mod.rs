//! On random scripts and commands, the Z80 engine and the interpreter agree on the state and the texts.

mod author;
mod features;

use crate::support::{compiled, setting};
use dedale::internals::files::MemoryFiles;
use dedale::internals::game::interpreter::{Interpreter, Reply};
use dedale::internals::game::{Settings, Trigger, VerbPhrase};
use dedale::internals::replay::explore::{Explorer, Intent, Outing};
use dedale::internals::session::Setup;
use std::collections::BTreeMap;

/// How often each kind of event took place, by name.
#[derive(Default, Debug)]
struct Tally(BTreeMap<String, usize>);

impl Tally {
    fn count(&mut self, event: &str) {
        *self.0.entry(event.into()).or_default() += 1;
    }

    fn count_words(&mut self, text: &str, is_letter: fn(char) -> bool) {
        let words = text.split(|letter| !is_letter(letter));
        (words.filter(|word| word.len() > 1)).for_each(|word| self.count(word));
    }

    fn watch(&mut self, intent: &Intent, reply: Option<Reply>, play: &Interpreter) {
        self.count("commands");
        if !matches!(intent, Intent::Type(_)) {
            self.count_words(&format!("{intent:?}"), char::is_alphabetic);
        }
        let Some(reply) = reply else { return };
        self.count(&format!("{reply:?}"));
        for rule in &play.fired {
            let is_in_body = |line: &&str| {
                let starts = ["#OU", "#SI", "#RES", "#FAIRE"];
                starts.iter().any(|word| line.starts_with(word))
            };
            let mut lines = rule.span.source().text()[rule.span.range().start..].lines();
            let head = lines.next();
            for line in head.into_iter().chain(lines.take_while(is_in_body)) {
                self.count_words(line, |it| it.is_ascii_uppercase() || "#_".contains(it));
            }
            if let Trigger::Command(VerbPhrase { first, .. }) = rule.trigger
                && play
                    .state
                    .objects_at_hand(play.game)
                    .filter(|&it| Some(it) == first)
                    .count()
                    > 1
            {
                self.count("twin things");
            }
        }
        if play.fired.len() > Settings::default().max_chained_moves.into() {
            self.count("endless moves");
        }
        if let Some(outcome) = play.state.outcome {
            self.count(&format!("{outcome:?}"));
        }
    }
}

/// `DEDALE_SEEDS=1000` plays that many games instead, and `DEDALE_COMMANDS` sets their length.
#[test]
fn the_engine_agrees_with_the_interpreter() {
    let (games, commands) = (setting("DEDALE_SEEDS", 24), setting("DEDALE_COMMANDS", 120));
    let mut tally = Tally::default();
    let first = setting("DEDALE_FIRST_SEED", 0) as u64;
    for seed in first..first + games as u64 {
        let (script, files) = author::script(seed);
        let compiled = compiled(files, &script);
        let watcher =
            &mut |intent: &Intent, reply, play: &Interpreter| tally.watch(intent, reply, play);
        let explorer = Explorer::new(&compiled, Vec::new());
        let found = explorer.go_on(Outing { seed, commands }, &Setup::default(), watcher);
        if let Some(discovery) = found.unwrap() {
            let replay =
                discovery.replay("game.avg".as_ref(), "".as_ref(), &MemoryFiles::default());
            panic!("{script}\n\n{replay}\nseed {seed}: {}", discovery.account());
        }
        println!("game {seed}: {} commands so far", tally.0["commands"]);
    }
    println!("{tally:?}");
    let in_rules = dedale::internals::script::avg::keywords().filter(|word| !word.starts_with('#'));
    let events = [
        "#COMMANDE",
        "#OU",
        "#ACTION",
        "#ENTREE",
        "#CHAQUE_TOUR",
        "#SI",
        "#FAIRE",
        "UNIQUE",
        "VAR_GLOBALE",
        "Refused",
        "WithWhat",
        "Won",
        "Lost",
        "Answer",
        "twin things",
        "endless moves",
        "Point",
        "Undo",
        "Restart",
        "Yes",
        "Again",
        "Save",
        "Load",
    ];
    let mut rare: Vec<_> = in_rules.chain(events.map(String::from)).collect();
    rare.retain(|event| tally.0.get(event).is_none_or(|&count| count < 3));
    assert!(rare.is_empty(), "too rare to have been tested: {rare:?}");
}
