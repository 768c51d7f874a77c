//! Writes random scripts: small, so that their rules meet often, and sound, so that they compile.

use crate::support::red_square;
use dedale::internals::files::MemoryFiles;
use dedale::internals::game::{Direction, Status, Verb};
use fastrand::Rng;
use std::collections::BTreeSet;

/// Words of neither language, and none the start of another.
const NOUNS: [&str; 7] = [
    "BOLUK", "ARFIN", "ZÉMOT", "HUXIL", "KRAPS", "IVOLB", "WAGNU",
];
const SYNONYMS: [&str; 7] = ["jupx", "fyrt", "okzo", "quib", "yalp", "mruz", "plif"];
const VARIABLES: [&str; 3] = ["a", "b", "c"];
const LABELS: usize = 12;
/// For the packer and the line breaks: accents, signs, and a word that is longer than a line.
const PROSE: &str = "le la une des porte clé forêt cœur où à Noël garçon the and lantern quay \
    l'eau «ici» 1984 (oui) ! ? ; , . - {a} {b} {/} anticonstitutionnellementanticonstitutionnellement";
const VIEWS: [u8; 4] = [1, 2, 77, 255];
const SPRITES: [u8; 9] = [0, 1, 2, 3, 5, 8, 13, 200, 255];
const SONGS: [u8; 3] = [0, 7, 255];
const EDGE_NUMBERS: [i16; 10] = [-32768, -257, -256, -128, 127, 128, 255, 256, 1000, 32767];
const OPERATORS: [&str; 13] = [
    "+", "-", "*", "/", "MOD", "==", "!=", "<", "<=", ">", ">=", "ET", "OU",
];

const ZONE_SHAPES: [&str; 3] = [
    "RECTANGLE(0,0,40,40)",
    "CERCLE(160,60,20)",
    "POLYGONE(240,120,280,70,319,120)",
];

/// A script, and the files that it names.
pub fn script(seed: u64) -> (String, MemoryFiles) {
    let mut rng = Rng::with_seed(seed);
    let mut numbers = |edges: [u8; 2], count: std::ops::RangeInclusive<usize>| {
        let (mut numbers, count) = (BTreeSet::new(), rng.usize(count));
        while numbers.len() < count {
            let any = rng.u8(edges[0]..=edges[1]);
            numbers.insert(rng.choice([edges[0], edges[1], any, any, any]).unwrap());
        }
        numbers.into_iter().collect::<Vec<_>>()
    };
    let (rooms, objects) = (numbers([0, 220], 4..=7), numbers([1, 255], 3..=NOUNS.len()));
    let words = |prefix| {
        dedale::internals::script::avg::keywords().filter(move |word| word.starts_with(prefix))
    };
    let mut author = Author {
        lines: Vec::new(),
        results: words("RES_").collect(),
        actions: words("ACT_").collect(),
        verbs: words("CMD_")
            .chain(["CMD_A".into(), "CMD_B".into()])
            .collect(),
        here: objects.clone(),
        rooms,
        objects,
        rng,
    };
    author.declarations(seed);
    author.rooms();
    let script = author.lines.join("\n");
    let files = MemoryFiles::default()
        .with("song.mus", "B: c d e")
        .with("sprite.png", red_square());
    (script, files)
}

struct Author {
    rng: Rng,
    lines: Vec<String>,
    rooms: Vec<u8>,
    objects: Vec<u8>,
    /// The objects that the room being written holds.
    here: Vec<u8>,
    verbs: Vec<String>,
    results: Vec<String>,
    actions: Vec<String>,
}

macro_rules! line {
    ($author:ident, $($format:tt)*) => {{
        let line = format!($($format)*);
        $author.lines.push(line);
    }};
}

impl Author {
    fn one_in(&mut self, count: u32) -> bool {
        self.rng.u32(..count) == 0
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())].clone()
    }

    fn sometimes(&mut self, count: u32, text: &'static str) -> &'static str {
        if self.one_in(count) { text } else { "" }
    }

    fn room(&mut self) -> u8 {
        *self.rng.choice(&self.rooms).unwrap()
    }

    fn object(&mut self) -> u8 {
        let anywhere = self.here.is_empty() || self.one_in(4);
        *self
            .rng
            .choice(if anywhere { &self.objects } else { &self.here })
            .unwrap()
    }

    fn object_or_zero(&mut self, count: u32) -> u8 {
        if self.one_in(count) { 0 } else { self.object() }
    }

    fn label(&mut self) -> String {
        format!("{}{}", self.sometimes(2, "L"), self.rng.usize(..LABELS))
    }

    fn prose(&mut self) -> String {
        let words = Vec::from_iter(PROSE.split(' '));
        let length = self.rng.usize(1..16);
        Vec::from_iter((0..length).map(|_| self.pick(&words))).join(" ")
    }

    fn declarations(&mut self, seed: u64) {
        line!(
            self,
            "#LANGUE {}",
            if seed.is_multiple_of(2) { "FR" } else { "EN" }
        );
        let long = "Un long texte. ".repeat(30);
        let fixed = ["Un.", "a = {a}, b = {b}{/}c = {c}", "", &long];
        for rank in 0..LABELS {
            let text = fixed
                .get(rank)
                .map_or_else(|| self.prose(), |&it| it.into());
            line!(self, "#LIBELLE L{rank},{text}");
        }
        for name in VARIABLES {
            line!(self, "#VARIABLE {name},{}", self.number());
        }
        for (index, id) in self.objects.clone().into_iter().enumerate() {
            let marks = [",PLURIEL", ",PROPRE", ",H_ASPIRE"].map(|mark| self.sometimes(5, mark));
            line!(self, "#LIBELLE O{id},{}", NOUNS[index]);
            line!(
                self,
                "#OBJET {id},{},O{id}{}",
                self.pick(&["M", "F"]),
                marks.concat()
            );
            line!(self, "#SYNONYME {id},{}", SYNONYMS[index]);
            if self.one_in(2) {
                line!(self, "#DESCRIPTION {id},{}", self.label());
            }
        }
        line!(
            self,
            "#VERBE CMD_A,glorper\n#VERBE CMD_B,snarfer,vlomper\n#SYNONYME CMD_PRENDRE,chiper"
        );
        let has_zones = self.one_in(2);
        for view in VIEWS {
            line!(self, "#VUE {view},1,L{}", self.rng.usize(..2));
            for shape in ZONE_SHAPES.iter().filter(|_| has_zones) {
                let command = match self.rng.u8(..3) {
                    0 => self.pick(&Direction::USUAL).keyword().to_owned(),
                    1 => format!("RES_CMD_DEPL,{}", self.room()),
                    _ => self.order(),
                };
                line!(self, "#ZONE {view},{shape},{command}");
            }
        }
        for sprite in SPRITES {
            line!(self, "#SPRITE {sprite},{sprite},8,sprite.png");
        }
        for song in SONGS {
            line!(
                self,
                "#MUSIQUE_JEU {song},song.mus\n#SON_JEU {song},song.mus"
            );
        }
    }

    /// The last room wins, and the one before it may lose.
    fn rooms(&mut self) {
        let mut rooms = self.rooms.clone();
        line!(self, "#DEPART_MAX {}", rooms[self.rng.usize(..3)]);
        line!(self, "#ARRIVEE {}", rooms[rooms.len() - 1]);
        let (first_ending, ending_count) = (rooms.len() - 2, self.rng.usize(1..=2));
        let endings = rooms.split_off(rooms.len() - ending_count);
        // Moves mostly lead to rooms where play goes on.
        self.rooms = [rooms.repeat(6), endings.clone()].concat();
        for (index, room) in rooms.iter().chain(&endings).enumerate() {
            line!(self, "#SALLE {room}\n#VAR_SALLE {}", self.byte());
            if !self.one_in(8) {
                line!(self, "#CHGT_VUE {}", self.pick(&VIEWS));
            }
            self.things();
            if index == first_ending && endings.contains(room) {
                line!(self, "#ACTION 255,{}", self.action());
                continue;
            }
            for way in Direction::USUAL {
                if self.one_in(2) {
                    line!(self, "#{} {}", way.keyword(), self.room());
                }
            }
            self.rules(8);
        }
        line!(self, "#PARTOUT");
        self.here.clear();
        self.rules(5);
    }

    fn things(&mut self) {
        self.here = self.objects.clone();
        self.here.retain(|_| self.rng.bool());
        for object in self.here.clone() {
            let kind = self.pick(&["VISIBLE", "VISIBLE", "VISIBLE", "FIXE", "FIXE", "CACHE"]);
            let mut line = format!("#OBJET_{kind} {object}");
            for opposites in Status::USUAL.chunks(2) {
                if self.one_in(3) {
                    line += &format!(",{}", self.pick(opposites).keyword());
                }
            }
            self.lines.push(line);
        }
    }

    fn rules(&mut self, count: usize) {
        let mut order = self.order();
        for _ in 0..count {
            let unique = self.sometimes(4, ",UNIQUE");
            match self.rng.u8(..10) {
                0 => {
                    let global = self.sometimes(2, ",VAR_GLOBALE");
                    line!(self, "#ACTION %{:b},{}{global}", self.byte(), self.action());
                    continue;
                }
                1 => line!(self, "#ENTREE {}", unique.trim_start_matches(',')),
                2 => line!(self, "#CHAQUE_TOUR {}", unique.trim_start_matches(',')),
                kind => {
                    // Commands that share their words try the order of rules.
                    if !self.one_in(4) {
                        order = self.order();
                    }
                    let results = match kind {
                        3..=5 => self.inline_results(),
                        _ => String::new(),
                    };
                    line!(self, "#COMMANDE {order}{results}{unique}");
                    if self.one_in(5) {
                        line!(self, "#OU {}", self.order());
                    }
                }
            }
            while self.one_in(3) {
                line!(self, "#SI {}", self.expression(2));
            }
            for _ in 0..self.rng.u8(..5) {
                match self.rng.u8(..8) {
                    0..=1 => line!(self, "#FAIRE {} = {}", self.variable(), self.expression(4)),
                    2 => line!(self, "#RESULTAT {}", self.action()),
                    _ => line!(self, "#RESULTAT {}", self.result()),
                }
            }
        }
    }

    fn order(&mut self) -> String {
        let special = [
            Verb::Take,
            Verb::Drop,
            Verb::Give,
            Verb::Climb,
            Verb::Descend,
            Verb::Examine,
        ];
        let verb = if self.one_in(2) {
            let verb = self.pick(&special);
            Verb::STANDARD
                .iter()
                .find(|(known, _)| *known == verb)
                .unwrap()
                .1
                .to_owned()
        } else {
            self.rng.choice(&self.verbs).unwrap().clone()
        };
        let second = if self.one_in(3) { self.object() } else { 0 };
        format!("{verb},{},{second}", self.object_or_zero(5))
    }

    fn inline_results(&mut self) -> String {
        let (first, second) = (self.result(), self.result());
        match [&first, &second]
            .into_iter()
            .find(|result| result.contains("REMPLACE"))
        {
            Some(replacement) => format!(",{replacement}"),
            None => format!(",{first},{second}"),
        }
    }

    fn result(&mut self) -> String {
        let name = if self.one_in(4) {
            self.pick(&["OBJ_APPARAIT", "OBJ_DISPARAIT", "OBJ_REMPLACE", "DEPL"])
                .to_owned()
        } else {
            self.rng
                .choice(&self.results)
                .unwrap()
                .replace("RES_CMD_", "")
        };
        format!("RES_CMD_{name},{}", self.value(&name))
    }

    fn action(&mut self) -> String {
        let name = self.rng.choice(&self.actions).unwrap().clone();
        format!("{name},{}", self.value(&name))
    }

    fn value(&mut self, name: &str) -> String {
        let number = match name.rsplit('_').next().unwrap() {
            "AFFLIBELLE" | "LIBELLE" => return self.label(),
            "REMPLACE" => return format!("{},0,{}", self.object_or_zero(4), self.object()),
            "OK" | "DEPL" => self.room(),
            "APPARAIT" => self.object(),
            "SETVUE" | "NUMVUE" => self.pick(&VIEWS),
            "MUS" | "SND" => self.pick(&SONGS),
            "SPT" => self.pick(&SPRITES),
            _ if name.starts_with("OBJ_") => self.object_or_zero(4),
            _ => self.byte(),
        };
        number.to_string()
    }

    fn byte(&mut self) -> u8 {
        let any = self.rng.u8(..);
        self.pick(&[0, 1, 255, any, any, any])
    }

    fn number(&mut self) -> i16 {
        match self.rng.u8(..4) {
            0 => self.pick(&EDGE_NUMBERS),
            1 => self.rng.i16(..),
            _ => self.rng.i16(-3..=9),
        }
    }

    fn variable(&mut self) -> &'static str {
        self.pick(&[&VARIABLES[..], &["SALLE", "GLOBALE"]].concat())
    }

    fn expression(&mut self, depth: u8) -> String {
        let inner = depth.saturating_sub(1);
        match self.rng.u8(..if depth == 0 { 9 } else { 24 }) {
            0..=2 => self.number().to_string(),
            3..=4 => self.variable().into(),
            5 => "ICI".into(),
            6 => format!("POSSEDE({})", self.object()),
            7 => format!("PRESENT({})", self.object()),
            8 => format!(
                "ETAT({},{})",
                self.object_or_zero(5),
                self.pick(&Status::USUAL).keyword()
            ),
            9..=10 => format!(
                "HASARD({},{})",
                self.expression(inner),
                self.expression(inner)
            ),
            11 => format!("(NON {})", self.expression(inner)),
            12 => format!("-({})", self.expression(inner)),
            _ => format!(
                "({} {} {})",
                self.expression(inner),
                self.pick(&OPERATORS),
                self.expression(inner)
            ),
        }
    }
}
