//! Writes random scenarios: small, so that their parts meet often, and sound, so that they compile.

use super::flow::{Flow, map};
use fastrand::Rng;

const ROOMS: [&str; 5] = ["boluk", "arfin", "zémot_bas", "huxil", "kraps_2"];
const VARIABLES: [&str; 4] = ["a", "b", "c", "mise_m"];
const BUILT_IN: [&str; 3] = ["resultat", "valeur", "reponse"];
const TEXTS: [&str; 4] = ["nom", "mot", "action_cible", "action_cible_ok"];
const WORDS: [&str; 5] = ["jupx", "fyrt", "Okzo", "quib yalp", "été"];
const OBJECTS: [&str; 4] = ["ivolb", "wagnu", "plif", "mruz_dor"];
const FURNITURE: [&str; 2] = ["tonk", "zarb"];
const FLAGS: [&str; 2] = ["vu", "su"];
const VERBS: [&str; 4] = ["frotter", "zap", "examiner", "take"];
const EVENTS: [&str; 3] = ["g1", "g2", "g3"];
const GLOBAL_TIMERS: [&str; 2] = ["orage", "nuit"];
const LOCAL_TIMERS: [&str; 2] = ["meche", "sable"];
const POSITIONS: [&str; 3] = ["top", "left", "bottom-right"];
const OPERATORS: [&str; 10] = ["=", "=", "+", "+", "-", "*", "**", "/", "//", "%%"];
const EDGE_NUMBERS: [i16; 8] = [-32768, -257, -128, 127, 255, 256, 1000, 32767];

/// It calls itself until the engine stops it.
const ECHO: &str = "{id: echo, if: v_a_v != 5, do: [b.+.1, 'trigger_event:echo']}";

struct Author {
    rng: Rng,
    labels: usize,
}

/// As JSON-like YAML, a line to each room and to each key of the root.
pub fn scenario(seed: u64) -> String {
    let mut author = Author {
        rng: Rng::with_seed(seed),
        labels: 0,
    };
    let mut lines = author.root();
    lines.push("rooms:".into());
    lines.extend(ROOMS.map(|id| format!("  - {}", author.room(id))));
    lines.join("\n")
}

impl Flow for Author {
    fn rng(&mut self) -> &mut Rng {
        &mut self.rng
    }
}

impl Author {
    fn root(&mut self) -> Vec<String> {
        let variables = VARIABLES.map(|name| Some(format!("{name}: {}", self.number())));
        let events = EVENTS.map(|id| {
            let state = self.one_of(100, "state", &["ON", "OFF"]);
            self.event(vec![Some(format!("id: {id}")), state], 100)
        });
        let timers = GLOBAL_TIMERS.map(|id| {
            let own = [
                Some(format!("id: {id}")),
                self.one_of(100, "state", &["ON", "OFF"]),
            ];
            map(own
                .into_iter()
                .chain(self.timing())
                .chain(self.deed("text", 30)))
        });
        let entries = [
            Some("title: Random".into()),
            self.one_of(100, "language", &["en", "fr"]),
            self.one_of(50, "global_events_order", &["before", "after"]),
            Some(format!("vars: {}", map(variables))),
            Some("text_vars: {nom: {value: Jupx, description: Un nom.}, mot: ''}".into()),
            Some(format!("global_events: [{}, {ECHO}]", events.join(", "))),
            Some(format!("global_timers: [{}]", timers.join(", "))),
            self.maybe(80, "global_actions", |this| this.list(2, Self::action)),
            self.maybe(40, "options", |_| "[inventory, refresh, a, boluk]".into()),
            self.maybe(30, "hud", Self::panel),
            Some(format!(
                "tags: [{}]",
                map([Some("name: tag".into())].into_iter().chain(self.lists(40)))
            )),
        ];
        entries.into_iter().flatten().collect()
    }

    fn room(&mut self, id: &str) -> String {
        let own = [
            Some(format!("id: {id}")),
            self.maybe(90, "text", Self::prose),
            self.maybe(30, "button", Self::label),
            self.maybe(40, "hud", Self::panel),
            self.one_of(20, "tag_before", &["tag"]),
            self.one_of(20, "tag_after", &["tag"]),
        ];
        map(own.into_iter().chain(self.lists(90)))
    }

    fn lists(&mut self, percent: u8) -> [Option<String>; 5] {
        [
            self.maybe(percent / 2, "init", |this| this.list(2, Self::init)),
            self.maybe(percent + 10, "choices", |this| this.list(4, Self::choice)),
            self.maybe(percent, "objects", |this| this.list(3, Self::object)),
            self.maybe(percent, "actions", |this| this.list(3, Self::action)),
            self.maybe(percent, "events", |this| {
                this.list(4, |this| this.event(Vec::new(), 60))
            }),
        ]
    }

    fn init(&mut self) -> String {
        if self.rng.bool() {
            return map([
                self.one_of(100, "text_var", &TEXTS[..2]),
                self.one_of(40, "value", &WORDS),
            ]);
        }
        let values = [
            "7",
            "0x2",
            "'+2'",
            "'-2'",
            "'*3'",
            "'//2'",
            "'/2'",
            "'**2'",
            "'%%3'",
            "'%=2:9'",
            "'%+1:v_b_v'",
            "'%-0:3'",
        ];
        map([
            self.one_of(100, "var", &VARIABLES),
            self.one_of(100, "value", &values),
        ])
    }

    fn object(&mut self) -> String {
        match self.rng.u8(..6) {
            0 => map([
                self.one_of(100, "name", &FLAGS),
                self.maybe(50, "pickup_text", Self::prose),
            ]),
            1 => format!(
                "{{name: {}, remove: true, remove_text: {}}}",
                self.possession(),
                self.prose()
            ),
            _ => map([
                self.one_of(100, "name", &OBJECTS),
                self.one_of(100, "location", &FURNITURE),
                self.maybe(60, "description", Self::prose),
                self.maybe(30, "furniture_description", Self::prose),
                self.maybe(40, "pickup_text", Self::prose),
                self.maybe(20, "furniture_reaction", Self::label),
                self.maybe(30, "pickup_reaction", Self::label),
                self.maybe(20, "object_reaction", Self::label),
            ]),
        }
    }

    fn choice(&mut self) -> String {
        let guard = |this: &mut Self| match this.rng.u8(..5) {
            0 => "'12'".into(),
            _ => this.condition(),
        };
        let own = [
            self.maybe(100, "to", Self::destination),
            self.one_of(40, "command", &WORDS),
            self.maybe(35, "if", guard),
            self.maybe(40, "text_ok", Self::prose),
            self.maybe(60, "text_ko", Self::prose),
            self.maybe(40, "effect", Self::effects),
            self.one_of(15, "clear-hud", &["all", "top"]),
        ];
        map(own.into_iter().chain(self.menu(60)))
    }

    fn action(&mut self) -> String {
        let targets = [&OBJECTS[..2], &WORDS[..2], &["all", "all"]].concat();
        let own = [
            self.one_of(100, "verb", &VERBS),
            self.one_of(90, "target", &targets),
            self.one_of(20, "alias", &["zz", "yy"]),
            self.maybe(60, "if", Self::condition),
            self.maybe(60, "text_ko", Self::prose),
        ];
        map(own
            .into_iter()
            .chain(self.deed("text_ok", 10))
            .chain(self.menu(40)))
    }

    /// An automatic one that moves or triggers has a condition, or the chain might be refused as endless.
    fn event(&mut self, mut own: Vec<Option<String>>, guarded: u8) -> String {
        let menu = self.menu(45);
        own.push(self.maybe(
            if menu[0].is_some() { guarded } else { 100 },
            "if",
            Self::condition,
        ));
        own.push(self.one_of(25, "max", &["1", "3", "v_a_v"]));
        let is_timer = self.rng.u8(..100) < 15;
        if is_timer {
            own.push(self.one_of(100, "timer", &LOCAL_TIMERS));
            own.extend(self.timing());
        }
        own.extend(self.deed("text", if is_timer { 80 } else { 12 }));
        map(own.into_iter().chain(menu))
    }

    fn timing(&mut self) -> [Option<String>; 2] {
        let tick = |this: &mut Self| {
            map([this.maybe(70, "if", Self::condition)]
                .into_iter()
                .chain(this.deed("text", 5)))
        };
        [
            self.one_of(100, "duration", &["1", "2", "'3'", "v_c_v", "'%1:4'"]),
            self.maybe(50, "tick", |this| this.list(2, tick)),
        ]
    }

    fn menu(&mut self, percent: u8) -> [Option<String>; 3] {
        [
            self.maybe(percent, "button", Self::label),
            self.maybe(15, "visible-if", Self::condition),
            self.maybe(15, "disabled-if", Self::condition),
        ]
    }

    fn deed(&mut self, text: &str, leaving: u8) -> Vec<Option<String>> {
        let mut entries = vec![
            self.maybe(70, text, Self::prose),
            self.maybe(10, "hud", Self::panel),
        ];
        match self.one_of(4, "end", &["victory", "defeat"]) {
            None => entries.extend([
                self.maybe(85, "do", Self::effects),
                self.maybe(leaving, "to", Self::destination),
            ]),
            end => entries.push(end),
        }
        entries
    }

    fn destination(&mut self) -> String {
        self.pick(&[&ROOMS[..], &["previous", "v_a_v", "t_mot_t"]].concat())
            .into()
    }

    fn effects(&mut self) -> String {
        self.list(3, |this| format!("\"{}\"", this.effect()))
    }

    fn effect(&mut self) -> String {
        let (variable, operator) = (self.pick(&VARIABLES), self.pick(&OPERATORS));
        let switch = self.pick(&["ON", "OFF", "SWITCH"]);
        match self.rng.u8(..38) {
            0..8 => format!("{variable}.{operator}.{}", self.operand()),
            8..10 => format!(
                "{variable}.{operator}.%{}:{}",
                self.operand(),
                self.operand()
            ),
            10..12 => format!(
                "{variable}.{operator}.%1:70,{}:20,-4:{}",
                self.operand(),
                self.rng.u8(..9)
            ),
            12..14 => format!("{}&&inventory&&{}", self.pick(&OBJECTS), self.pick(&WORDS)),
            14 => format!("{}&&invisible&&null", self.pick(&FLAGS)),
            15..17 => format!("-{}&&inventory&&null", self.possession()),
            17..19 => format!(
                "{}&&variable_t&&{}&&null",
                self.pick(&TEXTS[..2]),
                self.line()
            ),
            19..21 => format!("event_global:{}:{switch}", self.pick(&EVENTS)),
            21..23 => format!("timer_global:{}:{switch}", self.pick(&GLOBAL_TIMERS)),
            23 => format!(
                "{}.{operator}.{}",
                self.pick(&GLOBAL_TIMERS),
                self.rng.u8(..4)
            ),
            24..27 => format!("trigger_event:{}", self.pick(&EVENTS)),
            27 => format!("t_{}_t", self.pick(&TEXTS)),
            28 => "trigger_event:echo".into(),
            29..31 => format!("commande: reculer\", \"{}", self.effect()),
            31 => self.variable(),
            32 => format!(
                "{variable}&&variable&&{}&&Un nombre.",
                self.pick(&["-2", "+3", "-v_b_v"])
            ),
            _ => format!("commande: {}", self.command()),
        }
    }

    fn command(&mut self) -> String {
        match self.rng.u8(..6) {
            0..2 => format!("aller {}", self.pick(&ROOMS)),
            2..5 => format!(
                "{} {}",
                self.pick(&["prendre", "examiner", "jeter", "repondre"]),
                self.pick(&OBJECTS)
            ),
            _ => self
                .pick(&["reculer", "inventaire", "rafraichir", "repondre 12"])
                .into(),
        }
    }

    fn condition(&mut self) -> String {
        let terms = (0..self.rng.usize(1..=2)).map(|_| self.term());
        format!("\"{}\"", Vec::from_iter(terms).join(" "))
    }

    fn term(&mut self) -> String {
        let sign = self.pick(&["=", "!=", "!=", "<", "<=", ">", ">="]);
        let text_sign = self.pick(&["=", "!=", "in", "out"]);
        match self.rng.u8(..12) {
            0..4 => format!("{} {sign} {}", self.variable(), self.operand()),
            4..6 => format!(
                "{} {} {}-{}",
                self.variable(),
                self.pick(&["in", "out"]),
                self.number(),
                self.operand()
            ),
            6 => self.possession().into(),
            7..9 => format!("-{}", self.possession()),
            9 => format!(
                "'{}' {text_sign} t_{}_t",
                self.pick(&WORDS),
                self.pick(&TEXTS)
            ),
            10 => format!(
                "t_{}_t {text_sign} t_{}_t",
                self.pick(&TEXTS),
                self.pick(&TEXTS)
            ),
            _ => self.pick(&["_max_atteint_", "-_max_atteint_"]).into(),
        }
    }

    fn possession(&mut self) -> &'static str {
        self.pick(&[&OBJECTS[..], &FLAGS].concat())
    }

    fn variable(&mut self) -> String {
        let names = [&VARIABLES[..], &VARIABLES, &BUILT_IN, &GLOBAL_TIMERS].concat();
        format!("v_{}_v", self.pick(&names))
    }

    fn number(&mut self) -> i16 {
        match self.rng.u8(..8) {
            0 => self.rng.choice(EDGE_NUMBERS).unwrap(),
            _ => self.rng.i16(-2..8),
        }
    }

    fn operand(&mut self) -> String {
        match self.rng.u8(..3) {
            0 => self.variable(),
            _ => self.number().to_string(),
        }
    }

    fn line(&mut self) -> String {
        match self.rng.u8(..4) {
            0 => format!("{} {}", self.pick(&WORDS), self.variable()),
            1 => format!("t_{}_t", self.pick(&TEXTS)),
            _ => self.pick(&WORDS).into(),
        }
    }

    fn prose(&mut self) -> String {
        let markup = self.pick(&["", "", "", "", " 🎲", "+n+", " [[INVENTORY]]"]);
        let default = format!("\"{}{markup}.\"", self.line());
        match self.rng.u8(..4) {
            0 => format!(
                "[{{if: {}, text: {}}}, text: {default}]",
                self.condition(),
                self.line()
            ),
            _ => default,
        }
    }

    fn panel(&mut self) -> String {
        map([
            self.one_of(70, "position", &POSITIONS),
            self.maybe(100, "text", Self::prose),
        ])
    }

    /// Now and then, the same as the last.
    fn label(&mut self) -> String {
        self.labels += usize::from(self.rng.u8(..8) > 0);
        let value = self.pick(&["", "", "", " v_a_v"]);
        format!("\"⚔️ B{}{value}\"", self.labels)
    }
}
