//! On random scripts and commands, the Z80 engine and the interpreter agree on the whole state.

mod author;
mod typist;

use crate::support::compiled;
use dedale::internals::diagnostic::Diagnostic;
use dedale::internals::game::interpreter::{Play, Reply};
use dedale::internals::game::{Command, Game, MAX_CHAINED_MOVES, Order, Random, State, Trigger};
use dedale::internals::playtest::{Session, Setup};
use fastrand::Rng;
use std::collections::BTreeMap;
use std::ops::Range;
use typist::{Typist, at_hand, is_possible};

const STEPS: usize = 120;

/// The engine's journal is short: a turn in which more rules fire may not be undone.
const UNDOABLE_RULES: usize = 8;
const UNDO_DEPTH: usize = 3;

/// How often each kind of event took place, by name.
type Tally = BTreeMap<String, usize>;

/// One game, played on both.
struct Duet<'a> {
    seed: u64,
    script: &'a str,
    game: &'a Game,
    session: Session,
    play: Play<'a>,
    typist: Typist<'a>,
    undo: Vec<State>,
    saved: Option<State>,
    transcript: String,
    /// The first, after which the game is given up.
    disagreement: Option<String>,
    tally: &'a mut Tally,
}

impl Duet<'_> {
    fn count(&mut self, event: impl Into<String>) {
        *self.tally.entry(event.into()).or_default() += 1;
    }

    fn compare(&mut self, input: &str, answer: Result<String, Diagnostic>) {
        let mut faults = differences(&self.session.state(), &self.play.state);
        match answer {
            Ok(text) => self.transcript += &format!("> {input}\n{text}\n"),
            Err(fault) => faults.push(format!("> {input}\n{fault}")),
        }
        if !faults.is_empty() && self.disagreement.is_none() {
            let fired = self.play.fired.iter().map(|rule| rule.span.line());
            let (fired, faults) = (fired.collect::<Vec<_>>(), faults.join("\n"));
            println!(
                "seed {}:\n{}\n\n{}",
                self.seed, self.script, self.transcript
            );
            self.disagreement = Some(format!(
                "seed {}, after `{input}`, where the interpreter fired lines {fired:?}:\n{faults}",
                self.seed
            ));
        }
        self.count("comparisons");
    }

    fn type_line(&mut self, line: &str) {
        let answer = self.session.command(line);
        self.compare(line, answer);
    }

    fn type_word(&mut self, spellings: [&str; 2]) {
        let word = self.typist.word(spellings);
        self.type_line(&word);
        self.count(spellings[1]);
    }

    /// Plays on the interpreter alone.
    fn turn(&mut self, command: Command) -> Reply {
        let before = self.play.state.clone();
        let reply = self.play.turn(command);
        self.count(format!("{reply:?}"));
        if reply != Reply::WithWhat {
            self.count_rules();
            self.remember(before);
        }
        reply
    }

    fn remember(&mut self, before: State) {
        self.undo.push(before);
        if self.play.fired.len() > UNDOABLE_RULES {
            self.undo.clear();
        }
        self.undo
            .drain(..self.undo.len().saturating_sub(UNDO_DEPTH));
    }

    /// Counts the keywords on the lines of each rule that fired.
    fn count_rules(&mut self) {
        for rule in self.play.fired.clone() {
            let is_in_body = |line: &&str| {
                ["#OU", "#SI", "#RES", "#FAIRE"]
                    .iter()
                    .any(|word| line.starts_with(word))
            };
            let mut lines = self.script[rule.span.range().start..].lines();
            let head = lines.next();
            for line in head.into_iter().chain(lines.take_while(is_in_body)) {
                let words = line
                    .split(|letter: char| !letter.is_ascii_uppercase() && !"#_".contains(letter));
                words
                    .filter(|word| word.len() > 1)
                    .for_each(|word| self.count(word));
            }
            if let Trigger::Command(Order {
                first: Some(object),
                ..
            }) = rule.trigger
                && at_hand(&self.play.state)
                    .iter()
                    .filter(|&&other| other == object)
                    .count()
                    > 1
            {
                self.count("twin things");
            }
        }
        if self.play.fired.len() > MAX_CHAINED_MOVES.into() {
            self.count("endless moves");
        }
        if let Some(outcome) = self.play.state.outcome {
            self.count(format!("{outcome:?}"));
        }
    }

    fn step(&mut self) {
        let is_over = self.play.state.outcome.is_some();
        match self.typist.rng.u8(..if is_over { 8 } else { 100 }) {
            0..=5 if !self.undo.is_empty() => {
                self.play.state = self.undo.pop().unwrap();
                self.type_word(["annuler", "undo"]);
            }
            6 if self.saved.is_some() => {
                let before = std::mem::replace(&mut self.play.state, self.saved.clone().unwrap());
                self.remember(before);
                self.type_word(["charger 2", "load 2"]);
            }
            _ if is_over => {
                self.play.restart();
                self.undo.clear();
                self.type_word(["o", "y"]);
            }
            7 => {
                let before = self.play.state.clone();
                self.play.restart();
                self.remember(before);
                self.type_word(["recommencer", "restart"]);
            }
            8 => {
                self.saved = Some(self.play.state.clone());
                self.type_word(["sauver 2", "save 2"]);
            }
            9 => self.type_word(["xyzzy", "xyzzy"]),
            10..=15 => self.point(),
            _ => self.command(),
        }
    }

    fn command(&mut self) {
        let command = self.typist.command(&self.play.state);
        let (line, room) = (self.typist.spell(command), self.play.state.room);
        let reply = self.turn(command);
        self.type_line(&line);
        match (reply, command) {
            (Reply::WithWhat, Command::Do(order)) if self.typist.rng.bool() => {
                let second = self.typist.object(&self.play.state);
                self.turn(Command::Do(Order {
                    second: Some(second),
                    ..order
                }));
                let noun = self.typist.noun(second);
                self.type_line(&noun);
                self.count("answers");
            }
            (Reply::Done | Reply::Refused, _)
                if self.play.state.room == room && self.typist.rng.u8(..10) == 0 =>
            {
                self.turn(command);
                self.type_word(["encore", "g"]);
            }
            _ => {}
        }
    }

    fn point(&mut self) {
        let index = self.typist.rng.usize(..author::ZONE_POINTS.len());
        let view = self.play.state.rooms[&self.play.state.room].view;
        let Some(zone) = view.and_then(|view| self.game.views[&view].zones.get(index)) else {
            return;
        };
        if let Command::Do(order) = zone.command
            && !is_possible(&self.play.state, &order)
        {
            return;
        }
        let reply = self.turn(zone.command);
        let answer = self.session.click(author::ZONE_POINTS[index]);
        self.compare(&format!("(points at line {})", zone.span.line()), answer);
        self.count("zones");
        if reply == Reply::WithWhat {
            self.command();
        }
    }
}

fn differences(engine: &State, interpreter: &State) -> Vec<String> {
    if engine == interpreter {
        return Vec::new();
    }
    let [engine, interpreter] = [engine, interpreter].map(|state| format!("{state:?}"));
    let parts = engine.split("}, ").zip(interpreter.split("}, "));
    let differing = parts.filter(|(engine, interpreter)| engine != interpreter);
    let shown = differing
        .map(|(engine, interpreter)| format!("     engine: {engine}\ninterpreter: {interpreter}"));
    std::iter::once("the states differ".into())
        .chain(shown)
        .collect()
}

fn play_seeds(seeds: Range<u64>) -> Tally {
    let (mut tally, mut disagreements) = (Tally::new(), Vec::new());
    for seed in seeds {
        let (script, files) = author::script(seed);
        let compiled = compiled(files, &script);
        let game = &compiled.game;
        let setup = Setup {
            seed: Some(seed as u32),
            ..Setup::default()
        };
        let mut duet = Duet {
            seed,
            script: &script,
            game,
            session: Session::at_first_prompt(&compiled, &setup)
                .unwrap_or_else(|fault| panic!("{script}\nseed {seed}: {fault}")),
            play: Play::start(game, Random::from_seed(seed as u32)),
            typist: Typist {
                game,
                rng: Rng::with_seed(!seed),
            },
            undo: Vec::new(),
            saved: None,
            transcript: String::new(),
            disagreement: None,
            tally: &mut tally,
        };
        duet.compare("(starts)", Ok(String::new()));
        for _ in 0..STEPS {
            if duet.disagreement.is_none() {
                duet.step();
            }
        }
        disagreements.extend(duet.disagreement);
    }
    assert!(disagreements.is_empty(), "{}", disagreements.join("\n\n"));
    tally
}

/// `DEDALE_SEEDS=1000` plays that many games instead.
#[test]
fn the_engine_agrees_with_the_interpreter() {
    let games = std::env::var("DEDALE_SEEDS").map_or(24, |count| count.parse().unwrap());
    let tally = play_seeds(0..games);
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
        "answers",
        "twin things",
        "endless moves",
        "zones",
        "undo",
        "restart",
        "y",
        "g",
        "save 2",
        "load 2",
    ];
    let mut rare: Vec<_> = in_rules.chain(events.map(String::from)).collect();
    rare.retain(|event| tally.get(event).is_none_or(|&count| count < 3));
    assert!(rare.is_empty(), "too rare to have been tested: {rare:?}");
}
