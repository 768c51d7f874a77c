//! Writes random scripts with few states, but with all that could mislead a reduction: twins, objects
//! that change their number, rules that test or steal what is carried, clocks, draws and zones.

use fastrand::Rng;

const OBJECTS: u8 = 4;
const WAYS: [&str; 4] = ["NORD", "SUD", "EST", "HAUT"];
const VERBS: [&str; 7] = [
    "OUVRIR", "LIRE", "PRENDRE", "POSER", "DONNER", "MONTER", "OUVRIR",
];

pub fn script(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let mut writer = Writer {
        rooms: rng.u8(2..=4),
        draws: rng.u8(..3) == 0,
        text: "#VARIABLE a\n#VARIABLE b\n#VARIABLE score\n#LIBELLE L0,Un.\n#LIBELLE L1,Deux.\n"
            .into(),
        rng,
    };
    writer.declarations();
    writer.rooms();
    writer.text
}

struct Writer {
    rng: Rng,
    /// Those where play goes on. The next one wins, and the one after loses.
    rooms: u8,
    draws: bool,
    text: String,
}

macro_rules! line {
    ($writer:ident, $($format:tt)*) => {{
        let line = format!($($format)*);
        $writer.text += &(line + "\n");
    }};
}

impl Writer {
    fn one_in(&mut self, count: u8) -> bool {
        self.rng.u8(..count) == 0
    }

    fn pick<'a>(&mut self, words: &[&'a str]) -> &'a str {
        words[self.rng.usize(..words.len())]
    }

    fn room(&mut self) -> u8 {
        let endings = if self.one_in(3) { 2 } else { 0 };
        self.rng.u8(..self.rooms + endings)
    }

    fn object(&mut self) -> u8 {
        self.rng.u8(1..=OBJECTS)
    }

    fn declarations(&mut self) {
        for (id, name) in (1..=OBJECTS).zip(["BOLUK", "ARFIN", "HUXIL", "KRAPS"]) {
            line!(self, "#LIBELLE O{id},{name}\n#OBJET {id},M,O{id}");
        }
        line!(self, "#VUE 1,1,L0\n#VUE 2,1,L0");
        if self.one_in(4) {
            line!(
                self,
                "#ZONE 2,RECTANGLE(0,0,99,99),CMD_LIRE,{}",
                self.object()
            );
            let left = self.pick(&["10", "200"]);
            line!(
                self,
                "#ZONE 2,CERCLE({left},50,9),RES_CMD_DEPL,{}",
                self.room()
            );
        }
        line!(
            self,
            "#DEPART_MAX {}\n#ARRIVEE {}",
            self.rng.u8(..2),
            self.rooms
        );
    }

    fn rooms(&mut self) {
        let mut things = vec![Vec::new(); self.rooms.into()];
        for (object, kind) in [
            (1, "VISIBLE"),
            (2, "VISIBLE"),
            (3, "FIXE"),
            (3, "FIXE"),
            (1, "VISIBLE"),
        ] {
            let kind = if self.one_in(6) {
                self.pick(&["CACHE", "FIXE", "VISIBLE"])
            } else {
                kind
            };
            let is_skipped =
                things.iter().flatten().any(|(it, _)| *it == object) && !self.one_in(3);
            let room = &mut things[self.rng.usize(..usize::from(self.rooms))];
            if !is_skipped && room.iter().all(|(other, _)| *other != object) {
                room.push((object, kind));
            }
        }
        for (room, things) in (0..).zip(things) {
            line!(
                self,
                "#SALLE {room}\n#CHGT_VUE {}",
                1 + u8::from(self.one_in(4))
            );
            for (object, kind) in things {
                line!(self, "#OBJET_{kind} {object}");
            }
            if room > 0 && !self.one_in(4) {
                line!(self, "#SUD {}", room - 1);
            }
            if room + 1 < self.rooms && !self.one_in(3) {
                line!(self, "#NORD {}", room + 1);
            } else {
                line!(self, "#COMMANDE CMD_OUVRIR,{}", self.object());
                self.conditions();
                line!(self, "#RESULTAT RES_CMD_NORD_OK,{}", room + 1);
            }
            if self.one_in(4) {
                line!(self, "#{} {}", self.pick(&WAYS[2..]), self.room());
            }
            self.rules(4);
        }
        line!(
            self,
            "#SALLE {}\n#SALLE {}\n#PARTOUT",
            self.rooms,
            self.rooms + 1
        );
        self.rules(2);
    }

    fn rules(&mut self, most: u8) {
        let mut order = self.order();
        for _ in 0..self.rng.u8(..=most) {
            let unique = if self.one_in(6) { "UNIQUE" } else { "" };
            match self.rng.u8(..8) {
                0 => line!(self, "#ENTREE {unique}"),
                1 => line!(self, "#CHAQUE_TOUR {unique}\n#SI {}", self.condition()),
                _ => {
                    if !self.one_in(3) {
                        order = self.order();
                    }
                    line!(
                        self,
                        "{}",
                        format!("#COMMANDE {order},{unique}").trim_end_matches(',')
                    );
                    if self.one_in(8) {
                        line!(self, "#OU {}", self.order());
                    }
                }
            }
            self.conditions();
            for _ in 0..self.rng.u8(1..=2) {
                line!(self, "{}", self.effect());
            }
        }
    }

    fn order(&mut self) -> String {
        let first = if self.one_in(5) { 0 } else { self.object() };
        let second = if self.one_in(5) { self.object() } else { 0 };
        format!("CMD_{},{first},{second}", self.pick(&VERBS))
    }

    fn conditions(&mut self) {
        while self.one_in(3) {
            line!(self, "#SI {}", self.condition());
        }
    }

    fn condition(&mut self) -> String {
        let test = match self.rng.u8(..9) {
            0..=1 => format!("POSSEDE({})", self.object()),
            2 => format!("PRESENT({})", self.object()),
            3 => format!("ETAT({},OBJ_ALLUME)", self.object()),
            4 if self.draws => "HASARD(0,1)".into(),
            _ => format!("{} == {}", self.variable(), self.rng.u8(..2)),
        };
        format!("{} {test}", if self.one_in(3) { "NON" } else { "" })
    }

    fn variable(&mut self) -> &'static str {
        self.pick(&["a", "a", "a", "b", "SALLE", "GLOBALE"])
    }

    fn effect(&mut self) -> String {
        let variable = self.variable();
        let result = match self.rng.u8(..18) {
            0..=1 => format!("{}_OK,{}", self.pick(&WAYS), self.room()),
            2 => format!("{}_NOK,0", self.pick(&WAYS)),
            3 => format!("DEPL,{}", self.room()),
            4 => format!("OBJ_APPARAIT,{}", self.object()),
            5..=6 => format!("OBJ_DISPARAIT,{}", self.rng.u8(..=OBJECTS)),
            7 => format!("OBJ_REMPLACE,{},{}", self.object(), self.object()),
            8 => format!("OBJ_{},{}", self.pick(&["ALLUME", "ETEINT"]), self.object()),
            9 => format!("SETVUE,{}", self.rng.u8(1..=2)),
            10 => "AFFLIBELLE,L1".into(),
            11 => return format!("#FAIRE score = {}", self.condition()),
            12..=13 if self.draws => return format!("#FAIRE {variable} = HASARD(0,2)"),
            14 => return format!("#FAIRE {variable} = ({variable} + 1) MOD 3"),
            15 => return format!("#FAIRE {variable} = {}", self.condition()),
            _ => return format!("#FAIRE {variable} = {}", self.rng.u8(..2)),
        };
        format!("#RESULTAT RES_CMD_{result}")
    }
}
