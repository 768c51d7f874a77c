//! Writes random scenarios with few states, but with all that could mislead a reduction: timers, greyed
//! buttons, actions that hide a command, events that run one another, codes and typed answers.

use crate::yaml::random::flow::{Flow, map};
use fastrand::Rng;

const ROOMS: [&str; 4] = ["boluk", "arfin", "huxil", "kraps"];
const OBJECTS: [&str; 2] = ["ivolb", "wagnu"];
const POSSESSIONS: [&str; 3] = ["ivolb", "wagnu", "seen"];
const VARIABLES: [&str; 3] = ["a", "a", "b"];
const WORDS: [&str; 2] = ["jupx", "fyrt"];

/// Each scenario uses only a few of these, or it would have too many states.
#[derive(Clone, Copy, PartialEq)]
enum Feature {
    Draws,
    LocalTimer,
    GlobalTimer,
    GlobalEvent,
    Previous,
    Number,
    Words,
    Commands,
}

struct Writer {
    rng: Rng,
    features: [Feature; 2],
    /// Those where play goes on.
    rooms: &'static [&'static str],
    labels: usize,
}

pub fn scenario(seed: u64) -> String {
    use Feature::*;
    let mut rng = Rng::with_seed(seed);
    let all = [
        Draws,
        Draws,
        LocalTimer,
        GlobalTimer,
        GlobalEvent,
        Previous,
        Number,
        Words,
        Commands,
    ];
    let mut writer = Writer {
        features: [(); 2].map(|()| rng.choice(all).unwrap()),
        rooms: &ROOMS[..rng.usize(2..=ROOMS.len())],
        labels: 0,
        rng,
    };
    let mut lines = writer.root();
    lines.push("rooms:".into());
    lines.extend((0..writer.rooms.len()).map(|rank| format!("  - {}", writer.room(rank))));
    lines.push("  - {id: won, events: [{end: victory}]}".into());
    lines.push("  - {id: lost, events: [{end: defeat}]}".into());
    // It makes every name known, whatever was drawn.
    lines.push(
        "  - {id: attic, init: [{text_var: word}], objects: [{name: seen}, \
         {name: ivolb, location: tonk}, {name: wagnu, location: tonk}]}"
            .into(),
    );
    lines.join("\n")
}

impl Flow for Writer {
    fn rng(&mut self) -> &mut Rng {
        &mut self.rng
    }
}

impl Writer {
    fn has(&self, feature: Feature) -> bool {
        self.features.contains(&feature)
    }

    /// A chance in a hundred, or none without the feature.
    fn chance(&self, feature: Feature, percent: u8) -> u8 {
        percent * u8::from(self.has(feature))
    }

    fn root(&mut self) -> Vec<String> {
        let global = |this: &mut Self, id, more: Vec<_>| {
            let own = [
                Some(format!("id: {id}")),
                this.one_of(100, "state", &["ON", "OFF"]),
            ];
            map(own.into_iter().chain(more).chain(this.deed()))
        };
        let entries = [
            Some("title: Random\nlanguage: en\nvars: {a: 0, b: 0, score: 0}".into()),
            self.maybe(
                self.chance(Feature::GlobalEvent, 100),
                "global_events",
                |this| {
                    let guard = this.maybe(100, "if", Self::condition);
                    global(this, "tide", vec![guard])
                },
            ),
            self.maybe(
                self.chance(Feature::GlobalTimer, 100),
                "global_timers",
                |this| {
                    let timing = this.timing().into();
                    global(this, "storm", timing)
                },
            ),
            self.maybe(25, "global_actions", Self::action),
        ];
        entries.into_iter().flatten().collect()
    }

    fn room(&mut self, rank: usize) -> String {
        let next = self.rooms.get(rank + 1).unwrap_or(&"won");
        let mut choices = vec![self.choice(next, 60)];
        if rank > 0 && self.rng.u8(..4) > 0 {
            choices.push(self.choice(self.rooms[rank - 1], 10));
        }
        if self.rng.u8(..3) == 0 {
            let to = self.destination();
            choices.push(self.choice(&to, 50));
        }
        let inits = [
            (self.chance(Feature::Words, 50), "{text_var: word}"),
            (self.chance(Feature::Draws, 60), "{var: a, value: '%=0:1'}"),
            (5, "{var: a, value: 1}"),
            (5, "{var: b, value: 0}"),
        ];
        map([
            Some(format!("id: {}", self.rooms[rank])),
            (inits.into_iter()).find_map(|(percent, init)| self.one_of(percent, "init", &[init])),
            Some(format!("choices: [{}]", choices.join(", "))),
            self.maybe(60, "objects", Self::object),
            self.maybe(50, "actions", |this| this.list(2, Self::action)),
            self.maybe(70, "events", |this| this.list(2, Self::event)),
        ])
    }

    fn object(&mut self) -> String {
        match self.rng.u8(..8) {
            0 => "{name: seen}".into(),
            1 => format!("{{name: {}, remove: true}}", self.pick(&POSSESSIONS)),
            _ => map([
                self.one_of(100, "name", &OBJECTS),
                self.one_of(100, "location", &["tonk", "tonk", "tonk", "inventory"]),
                self.maybe(30, "pickup_reaction", Self::label),
            ]),
        }
    }

    fn choice(&mut self, to: &str, guarded: u8) -> String {
        let own = [
            Some(format!("to: {to}")),
            self.one_of(25, "command", &WORDS),
            self.maybe(guarded, "if", Self::guard),
            self.maybe(25, "effect", Self::effects),
        ];
        map(own.into_iter().chain(self.menu(50)))
    }

    fn action(&mut self) -> String {
        let own = [
            self.one_of(100, "verb", &["zap", "zap", "take", "drop", "examine"]),
            self.one_of(100, "target", &["ivolb", "wagnu", "jupx", "all"]),
            self.maybe(50, "if", Self::guard),
        ];
        map(own.into_iter().chain(self.deed()).chain(self.menu(30)))
    }

    fn event(&mut self) -> String {
        let menu = self.menu(55);
        let mut own = vec![
            self.maybe(
                if menu[0].is_some() { 40 } else { 100 },
                "if",
                Self::condition,
            ),
            self.one_of(20, "max", &["1", "2"]),
        ];
        if let Some(timer) = self.one_of(self.chance(Feature::LocalTimer, 50), "timer", &["fuse"]) {
            own.extend([Some(timer), self.maybe(100, "to", Self::destination)]);
            own.extend(self.timing());
        } else {
            own.extend(self.deed());
        }
        map(own.into_iter().chain(menu))
    }

    fn timing(&mut self) -> [Option<String>; 2] {
        let tick = |this: &mut Self| {
            let guard = this.maybe(70, "if", Self::condition);
            map([guard].into_iter().chain(this.deed()))
        };
        [
            self.one_of(100, "duration", &["1", "2", "3"]),
            self.maybe(40, "tick", tick),
        ]
    }

    fn menu(&mut self, percent: u8) -> [Option<String>; 3] {
        [
            self.maybe(percent, "button", Self::label),
            self.maybe(8, "visible-if", Self::condition),
            self.maybe(8, "disabled-if", Self::condition),
        ]
    }

    fn deed(&mut self) -> [Option<String>; 2] {
        [
            self.maybe(100, "do", Self::effects),
            self.maybe(15, "to", Self::destination),
        ]
    }

    fn destination(&mut self) -> String {
        match self.rng.u8(..8) {
            0 => self.pick(&["won", "lost"]).into(),
            1..4 if self.has(Feature::Previous) => "previous".into(),
            _ => self.pick(self.rooms).into(),
        }
    }

    fn effects(&mut self) -> String {
        self.list(2, |this| format!("\"{}\"", this.effect()))
    }

    fn effect(&mut self) -> String {
        let (variable, switch) = (self.pick(&VARIABLES), self.pick(&["ON", "OFF", "SWITCH"]));
        let feature = self.rng.choice(self.features).unwrap();
        match (self.rng.u8(..12), feature) {
            (0, _) => format!("{}&&inventory&&null", self.pick(&OBJECTS)),
            (1, _) => "seen&&invisible&&null".into(),
            (2, _) => format!("-{}&&inventory&&null", self.pick(&POSSESSIONS)),
            (3, _) => "score.=.v_a_v".into(),
            (4, _) => format!("{variable}.+.1\", \"{variable}.%%.3"),
            (5..11, Feature::Draws) => format!("{variable}.=.{}", self.pick(&["%0:2", "%0:9,1:1"])),
            (5..8, Feature::GlobalTimer) => format!("timer_global:storm:{switch}"),
            (8, Feature::GlobalTimer) => "storm.-.1".into(),
            (5..7, Feature::GlobalEvent) => format!("event_global:tide:{switch}"),
            (7..9, Feature::GlobalEvent) => "trigger_event:tide".into(),
            (5, Feature::Previous) => "command: back".into(),
            (5, Feature::Words) => format!("word.=.{}", self.pick(&WORDS)),
            (5..8, Feature::Commands) => {
                let verb = self.pick(&["take", "drop"]);
                format!("command: {verb} {}", self.pick(&OBJECTS))
            }
            (8, Feature::Commands) => format!("command: go {}", self.pick(self.rooms)),
            _ => format!("{variable}.=.{}", self.rng.u8(..2)),
        }
    }

    /// Of what can be typed, which may also take a code.
    fn guard(&mut self) -> String {
        match self.rng.u8(..100) < self.chance(Feature::Number, 30) {
            true => "'2'".into(),
            false => self.condition(),
        }
    }

    fn condition(&mut self) -> String {
        let (sign, not) = (self.pick(&["=", "=", "!=", ">"]), self.pick(&["", "", "-"]));
        let feature = self.rng.choice(self.features).unwrap();
        let term = match (self.rng.u8(..9), feature) {
            (0..3, _) => format!("{not}{}", self.pick(&POSSESSIONS)),
            (3..6, Feature::Number) => format!("v_answer_v {sign} 2"),
            (3..6, Feature::Words) => {
                let word = self.pick(&WORDS);
                format!("{word} {} t_word_t", self.pick(&["=", "!=", "in"]))
            }
            (3, Feature::GlobalTimer) => format!("v_storm_v {sign} 1"),
            _ => format!("v_{}_v {sign} {}", self.pick(&VARIABLES), self.rng.u8(..2)),
        };
        format!("\"{term}\"")
    }

    fn label(&mut self) -> String {
        self.labels += 1;
        format!("B{}", self.labels)
    }
}
