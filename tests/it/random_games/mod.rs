//! On random scripts and commands, the Z80 engine and the interpreter agree on the state and the texts.

mod author;
mod features;
pub mod worlds;

use crate::support::{compiled, setting};
use dedale::internals::files::MemoryFiles;
use dedale::internals::game::interpreter::{Interpreter, Reply};
use dedale::internals::game::messages;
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

impl Tally {
    /// Counts the parts of the model that the author's rules have used, and the library's messages.
    fn watch_world(&mut self, intent: &Intent, reply: Option<Reply>, play: &Interpreter) {
        self.count("commands");
        self.count_words(
            &format!("{intent:?} {reply:?} {:?}", play.state.outcome),
            char::is_alphabetic,
        );
        for rule in play.fired.iter().filter(|it| it.written().is_some()) {
            let texts = Vec::from_iter(rule.texts().map(|it| &play.game.texts[it].pieces));
            let parts = format!(
                "{:?}",
                (rule.trigger, &rule.condition, &rule.effects, texts)
            );
            self.count_words(&parts, char::is_alphabetic);
        }
        play.told.iter().for_each(|message| self.count(message));
        if play.state.is_dark(play.game) {
            self.count("dark");
        }
    }

    /// Plays random games on both sides, and fails at the first disagreement. `DEDALE_SEEDS=1000`
    /// plays that many games instead, and `DEDALE_COMMANDS` sets their length.
    fn of_games(
        (games, commands): (usize, usize),
        script: impl Fn(u64) -> (String, MemoryFiles),
        watch: fn(&mut Self, &Intent, Option<Reply>, &Interpreter),
    ) -> Self {
        let (games, commands) = (
            setting("DEDALE_SEEDS", games),
            setting("DEDALE_COMMANDS", commands),
        );
        let mut tally = Self::default();
        let first = setting("DEDALE_FIRST_SEED", 0) as u64;
        for seed in first..first + games as u64 {
            let (script, files) = script(seed);
            let compiled = compiled(files, &script);
            let watcher = &mut |intent: &Intent, reply, play: &Interpreter| {
                watch(&mut tally, intent, reply, play)
            };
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
        println!(
            "{} commands explored in {games} games, with no disagreement",
            tally.0["commands"]
        );
        tally
    }

    fn assert_common(&self, events: impl IntoIterator<Item = String>, least: usize) {
        let is_rare = |event: &String| self.0.get(event).is_none_or(|&count| count < least);
        let rare = Vec::from_iter(events.into_iter().filter(is_rare));
        assert!(rare.is_empty(), "too rare to have been tested: {rare:?}");
    }
}

#[test]
fn they_agree_on_random_worlds() {
    let script = |seed| (worlds::script(seed, worlds::Size::Small), worlds::files());
    let tally = Tally::of_games((30, 150), script, Tally::watch_world);
    let events = "Instead After Standard Command Entry EachTurn Routine Any Go Look Inventory Wait Ask \
        Answer Put Continue Award Call If Else End SetStatus Move At Is Matches ObjectOf HasStatus Noun \
        Second Named Worn In RoomTitle Won dark WithWhat TakeAll Undo Load Again Query Point Jump Native SetView ShowSprite \
        PlaySound PlayTune SetExit AtHand";
    tally.assert_common(events.split(' ').map(String::from), 1);
    // Some refusals need several things to meet, which only a longer run is sure to bring about.
    if setting("DEDALE_SEEDS", 0) >= 500 {
        let library = messages::ALL
            .iter()
            .skip_while(|it| it.name != "TROP_SOMBRE");
        let library = library
            .take_while(|it| it.name != "DEJA_PORTE")
            .map(|it| it.name);
        tally.assert_common(library.chain(["DEJA_PORTE"]).map(String::from), 1);
    }
}

#[test]
fn the_engine_agrees_with_the_interpreter() {
    let tally = Tally::of_games((24, 120), author::script, Tally::watch);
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
    tally.assert_common(in_rules.chain(events.map(String::from)), 3);
}
