//! Writes random scripts that use the world model, in both spellings, with a few older lines among them.

mod media;

pub use media::files;

use dedale::internals::game::{Direction, Status};
use fastrand::Rng;

/// Words of neither language, and none the start of another.
const NOUNS: [&str; 10] = [
    "boluk", "arfin", "zémot", "huxil", "kraps", "ivolb", "wagnu", "drelp", "yomba", "tuvix",
];
const SYNONYMS: [&str; 4] = ["yalp", "mruz", "plif", "crolt"];
const TITLES: [&str; 5] = ["Azgol", "Ebrik", "Glunt", "Ospav", "Urdim"];
const TOPICS: [&str; 5] = ["jupx", "fyrt", "okzo", "quib", "1789"];
const LONG_TOPIC: &str = "snarv gloup";
const PROSE: &str =
    "le la une des porte clé forêt cœur où Noël the and lantern quay l'eau (oui) ! ? ; , .";
const STATEFUL_VERBS: &str = "PRENDRE|TAKE POSER|DROP OUVRIR|OPEN FERMER|CLOSE ALLUMER|LIGHT \
    ETEINDRE|EXTINGUISH METTRE_DANS|PUT_IN METTRE_SUR|PUT_ON ENFILER|WEAR ENLEVER|REMOVE \
    VERROUILLER|LOCK DEVERROUILLER|UNLOCK EXAMINER|EXAMINE LIRE|READ";
const OTHER_VERBS: &str = "POUSSER|PUSH TIRER|PULL TOURNER|TURN TOUCHER|TOUCH SENTIR|SMELL \
    ECOUTER|LISTEN MANGER|EAT BOIRE|DRINK FRAPPER|HIT UTILISER|USE MONTRER|SHOW LANCER|THROW \
    PARLER|TALK DONNER|GIVE MONTER|CLIMB SOULEVER|LIFT gnarfer";
const BARE_ACTIONS: &str = "REGARDER|LOOK INVENTAIRE|INVENTORY ATTENDRE|WAIT ALLER|GO";
const ROUTINES: usize = 2;
/// The number of the one object that is declared in the older way.
const OLD_OBJECT: &str = "200";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Size {
    /// Few enough states for an exhaustive search: nothing counts without end.
    Tiny,
    Small,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Plain,
    Container,
    Supporter,
    Lamp,
    Garment,
    Person,
    Door,
    Scenery,
}

/// What the lines being written may refer to.
#[derive(Clone, Copy, Default)]
struct Scope {
    has_nouns: bool,
    may_continue: bool,
    /// What is at hand depends on the light, so `#DARK` cannot ask.
    may_ask_reach: bool,
    /// A routine calls only those before it.
    routines: usize,
}

struct Author {
    rng: Rng,
    size: Size,
    is_english: bool,
    lines: Vec<String>,
    rooms: usize,
    objects: Vec<Kind>,
    ways: &'static [Direction],
    has_old_object: bool,
    media: media::Media,
    /// The objects declared so far that have a route.
    walkers: Vec<String>,
    scope: Scope,
}

pub fn script(seed: u64, size: Size) -> String {
    use Kind::*;
    let mut rng = Rng::with_seed(seed);
    let (rooms, objects) = match size {
        Size::Tiny => (rng.usize(2..=3), rng.usize(2..=3)),
        Size::Small => (rng.usize(2..=5), rng.usize(4..NOUNS.len())),
    };
    let kinds = [
        Plain, Container, Container, Supporter, Lamp, Garment, Person, Door, Scenery,
    ];
    let mut author = Author {
        objects: (0..objects).filter_map(|_| rng.choice(kinds)).collect(),
        ways: if rng.bool() {
            &Direction::ALL
        } else {
            &Direction::USUAL
        },
        has_old_object: rng.u8(..3) == 0,
        media: match size {
            Size::Tiny => media::Media::default(),
            Size::Small => media::Media::draw(&mut rng),
        },
        is_english: seed % 2 == 1,
        lines: Vec::new(),
        walkers: Vec::new(),
        scope: Scope::default(),
        rooms,
        size,
        rng,
    };
    author.game(seed);
    author.lines.join("\n") + "\n"
}

impl Author {
    fn one_in(&mut self, count: u32) -> bool {
        self.rng.u32(..count) == 0
    }

    /// As [`Self::one_in`], but never in a tiny world.
    fn if_small_one_in(&mut self, count: u32) -> bool {
        self.size == Size::Small && self.one_in(count)
    }

    /// Picks one of some words that spaces separate, then one of its spellings, which `|` separates.
    fn word(&mut self, words: &str) -> String {
        let word = self
            .rng
            .choice(Vec::from_iter(words.split_whitespace()))
            .unwrap();
        self.rng
            .choice(Vec::from_iter(word.split('|')))
            .unwrap()
            .into()
    }

    fn line(&mut self, keyword: &str, arguments: &[String]) {
        let keyword = self.word(keyword);
        self.lines
            .push(format!("#{keyword} {}", arguments.join(",")));
    }

    /// As [`Self::line`], with arguments that are drawn at random.
    fn drawn<const N: usize>(&mut self, keyword: &str, arguments: [fn(&mut Self) -> String; N]) {
        let arguments = arguments.map(|draw| draw(self));
        self.line(keyword, &arguments);
    }

    fn room(&mut self) -> String {
        format!("r{}", self.rng.usize(..self.rooms))
    }

    fn object(&mut self) -> String {
        format!("o{}", self.rng.usize(..self.objects.len()))
    }

    /// An object of one of some kinds, among the first `count`.
    fn object_among(&mut self, kinds: &[Kind], count: usize) -> Option<String> {
        let ranks = (0..count).filter(|&rank| kinds.contains(&self.objects[rank]));
        self.rng
            .choice(Vec::from_iter(ranks))
            .map(|rank| format!("o{rank}"))
    }

    fn any_object(&mut self) -> String {
        match self.has_old_object && self.one_in(5) {
            true => OLD_OBJECT.into(),
            false => self.object(),
        }
    }

    fn target(&mut self) -> String {
        match self.scope.has_nouns && self.one_in(3) {
            true => self.word("OBJET1|NOUN OBJET1|NOUN OBJET2|SECOND"),
            false => self.object(),
        }
    }

    fn place(&mut self) -> String {
        let holder = self.object_among(&[Kind::Container, Kind::Supporter], self.objects.len());
        match (self.rng.u8(..7), holder) {
            (0..2, Some(holder)) => holder,
            (2, _) if self.scope.has_nouns => self.word("OBJET2|SECOND"),
            (..4, _) => self.room(),
            _ => {
                self.word("JOUEUR|PLAYER SUR_SOI|WORN ICI|LOCATION ICI|LOCATION NULLE_PART|NOWHERE")
            }
        }
    }

    fn status(&mut self) -> String {
        let status = self.rng.choice(Status::ALL).unwrap();
        self.rng
            .choice(Vec::from_iter(status.spellings()))
            .unwrap()
            .into()
    }

    fn way(&mut self) -> String {
        let way = self.rng.choice(self.ways).unwrap();
        self.word(&way.keywords().join("|"))
    }

    /// A condition that draws no number, and that does not ask whether it is dark.
    fn fact(&mut self) -> String {
        let fact = match self.rng.u8(..9) {
            1 if self.scope.may_ask_reach && self.if_small_one_in(2) => {
                format!("{}({})", self.word("A_PORTEE|AT_HAND"), self.target())
            }
            0 => format!("{}({})", self.word("POSSEDE|HAS"), self.any_object()),
            1 => format!("{}({})", self.word("PRESENT|HERE"), self.target()),
            2 | 3 => format!(
                "{}({},{})",
                self.word("ETAT|STATE"),
                self.target(),
                self.status()
            ),
            4 | 5 => format!(
                "{}({},{})",
                self.word("LIEU|AT"),
                self.target(),
                self.place()
            ),
            6 if self.scope.has_nouns => format!(
                "{} == {}",
                self.word("OBJET1|NOUN OBJET2|SECOND"),
                self.object()
            ),
            6 => format!("{} == {}", self.word("ICI|LOCATION"), self.room()),
            7 if self.size == Size::Small => {
                format!("{} MOD 3 == 0", self.word("TOURS|TURNS SCORE"))
            }
            _ => self.word("a b"),
        };
        match self.one_in(3) {
            true => format!("{} {fact}", self.word("NON|NOT")),
            false => fact,
        }
    }

    fn condition(&mut self) -> String {
        match self.rng.u8(..12) {
            0 => self.word("OBSCURITE|DARKNESS"),
            1 => format!("{}(0,1)", self.word("HASARD|RANDOM")),
            2 => "SCORE > 1".into(),
            3..6 => format!(
                "{} {} {}",
                self.fact(),
                self.word("ET|AND OU|OR"),
                self.fact()
            ),
            _ => self.fact(),
        }
    }

    fn words(&mut self, depth: u8) -> String {
        let part = |this: &mut Self| match this.rng.u8(..16) {
            0 | 1 if depth < 2 => {
                let [when, otherwise, end] = *this
                    .rng
                    .choice(&[["si", "sinon", "fin"], ["if", "else", "end"]])
                    .unwrap();
                let (fact, then) = (this.fact(), this.words(depth + 1));
                let otherwise = match this.if_small_one_in(4) {
                    true => format!("{otherwise} {}", this.fact()),
                    false => otherwise.into(),
                };
                match this.rng.bool() {
                    true => format!(
                        "{{{when} {fact}}}{then}{{{otherwise}}}{}{{{end}}}",
                        this.words(depth + 1)
                    ),
                    false => format!("{{{when} {fact}}}{then}{{{end}}}"),
                }
            }
            2 if this.size == Size::Small => {
                format!(
                    "{{{}}}",
                    this.word("SCORE TOURS|TURNS ICI|LOCATION a a-b b:2")
                )
            }
            3 if this.scope.has_nouns => {
                let before = this.word("de à et");
                format!("{before} {{{}}}", this.word("OBJET1|NOUN OBJET2|SECOND"))
            }
            4 if this.if_small_one_in(2) => (this.rng)
                .choice(["\\\"oh\\\"", "{/}", "et\n    puis"])
                .unwrap()
                .into(),
            _ => this.word(PROSE),
        };
        Vec::from_iter((0..self.rng.usize(1..6)).map(|_| part(self))).join(" ")
    }

    fn text(&mut self) -> String {
        format!("\"T{} {}\"", self.lines.len(), self.words(0))
    }

    fn game(&mut self, seed: u64) {
        self.line("NOM_JEU|GAME", &[format!("World {seed}")]);
        self.line(
            "LANGUE|LANGUAGE",
            &[if self.is_english { "EN" } else { "FR" }.into()],
        );
        self.line("DEPART|START", &["r0".into()]);
        self.lines
            .extend(["#VARIABLE a", "#VARIABLE b", "#VERBE gnarfer,plouzer"].map(String::from));
        if self.has_old_object {
            self.lines.push(format!(
                "#LIBELLE VIEUX,{}",
                NOUNS[NOUNS.len() - 1].to_uppercase()
            ));
            self.lines.push(format!("#OBJET {OLD_OBJECT},M,VIEUX"));
        }
        if self.one_in(3) {
            self.drawn("CHARGE|CARRY", [|it| it.word("1 2")]);
        }
        if self.size == Size::Small && self.one_in(3) {
            self.drawn("BANDEAU|STATUS", [Self::text]);
        }
        if self.if_small_one_in(3) {
            self.drawn(
                "SYNONYME|SYNONYM",
                [
                    |it| it.word("PRENDRE|TAKE POSER|DROP NORD|NORTH"),
                    |_| "zwarg".into(),
                ],
            );
        }
        self.declare_media();
        let homes = Vec::from_iter((0..self.objects.len()).map(|_| self.rng.usize(..self.rooms)));
        for room in 0..self.rooms {
            self.declare_room(room);
            for rank in (0..homes.len()).filter(|&rank| homes[rank] == room) {
                self.declare_object(rank);
            }
        }
        self.line("PARTOUT|EVERYWHERE", &[]);
        self.rules(2, None);
        for routines in 0..ROUTINES {
            self.line("ROUTINE", &[format!("p{routines}")]);
            let has_nouns = self.one_in(3);
            self.body(Scope {
                has_nouns,
                routines,
                may_continue: false,
                may_ask_reach: true,
            });
        }
        self.scope = Scope::default();
        self.line("AU_LIEU|INSTEAD", &["gnarfer".into()]);
        self.drawn("SI|IF", [Self::fact]);
        self.drawn("SI|IF", [Self::fact]);
        self.line("POINTS", &["1".into()]);
        self.drawn("GAGNER|WIN", [Self::text]);
    }

    fn declare_room(&mut self, room: usize) {
        self.scope = Scope::default();
        self.line(
            "SALLE|ROOM",
            &[format!("r{room}"), format!("\"{}\"", TITLES[room])],
        );
        self.drawn("DESCRIPTION", [Self::text]);
        self.illustrate_room();
        let mut ways = self.ways.to_vec();
        self.rng.shuffle(&mut ways);
        for (rank, way) in ways[..self.rng.usize(1..=4)].iter().enumerate() {
            let door = self.object_among(&[Kind::Door], self.objects.len());
            let arguments = match (rank, self.rng.u8(..4), door) {
                (0, ..) => vec![format!("r{}", (room + 1) % self.rooms)],
                (_, 0, _) => vec![self.text()],
                (_, 1 | 2, Some(door)) => vec![self.room(), door],
                _ => vec![self.room()],
            };
            self.line(&way.keywords().join("|"), &arguments);
        }
        match self.rng.u8(..7) {
            0 if room > 0 => self.line("SOMBRE|DARK", &[]),
            1 => self.drawn("SOMBRE|DARK", [Self::fact]),
            _ => {}
        }
        if self.has_old_object && (room == 0 || self.size == Size::Small && self.rng.bool()) {
            self.line(
                "OBJET_VISIBLE OBJET_VISIBLE OBJET_FIXE",
                &[OLD_OBJECT.into()],
            );
        }
        self.rules(3, None);
    }

    fn declare_object(&mut self, rank: usize) {
        self.scope = Scope::default();
        let kind = self.objects[rank];
        let article = match (kind, self.is_english) {
            (Kind::Person, _) => String::new(),
            (_, true) => self.word("a some the") + " ",
            (_, false) => self.word("un une des du le") + " ",
        };
        self.line(
            "OBJET|OBJECT",
            &[format!("o{rank}"), format!("\"{article}{}\"", NOUNS[rank])],
        );
        let mut natures = Vec::from_iter(match kind {
            Kind::Plain => None,
            Kind::Container => Some(self.word("CONTENANT|CONTAINER CONTENANT TRANSPARENT")),
            Kind::Supporter => Some(self.word("SUPPORT|SUPPORTER")),
            Kind::Lamp => Some(self.word("LAMPE|LAMP")),
            Kind::Garment => Some(self.word("VETEMENT|WEARABLE")),
            Kind::Person => Some(self.word("PERSONNE|PERSON")),
            Kind::Door => Some(self.word("OUVRABLE|OPENABLE") + ",FIXE"),
            Kind::Scenery => Some(self.word("DECOR|SCENERY")),
        });
        let is_holder = matches!(kind, Kind::Container | Kind::Supporter);
        let opens = kind == Kind::Door || kind == Kind::Container && !self.one_in(3);
        natures.extend((opens && kind != Kind::Door).then(|| self.word("OUVRABLE|OPENABLE")));
        natures.extend((opens && self.one_in(3)).then(|| self.word("OUVERT|OPEN")));
        natures
            .extend((is_holder && self.rng.bool()).then(|| self.word("FIXE|FIXED DECOR|SCENERY")));
        natures.extend((kind == Kind::Lamp && self.rng.bool()).then(|| self.word("ALLUME|LIT")));
        if self.if_small_one_in(4) {
            natures.push(self.word(
                "REMPLI|FULL VIDE|EMPTY M F PLURIEL|PLURAL PROPRE|PROPER H_ASPIRE|CONSONANT",
            ));
        }
        if !natures.is_empty() {
            self.line("NATURE|IS", &natures);
        }
        if rank < SYNONYMS.len() && self.if_small_one_in(2) {
            self.line("MOTS|WORDS", &[SYNONYMS[rank].into()]);
        }
        let key = self.object_among(
            &[Kind::Plain, Kind::Lamp, Kind::Garment],
            self.objects.len(),
        );
        if let Some(key) = key.filter(|_| opens && !self.one_in(3)) {
            self.line("CLE|KEY", &[key]);
            if self.if_small_one_in(5) {
                self.drawn("NATURE|IS", [|it| it.word("DEVERROUILLE|UNLOCKED")]);
            }
        }
        if is_holder && self.one_in(3) {
            self.drawn("CAPACITE|CAPACITY", [|it| it.word("1 2")]);
        }
        if !self.one_in(4) {
            self.drawn("DESCRIPTION", [Self::text]);
        }
        // A thing starts only in one that is declared with a lower number, so none holds itself.
        let holder = self.object_among(&[Kind::Container, Kind::Supporter], rank);
        match (kind, self.rng.u8(..8), holder) {
            (Kind::Door, ..) => {}
            (Kind::Person, ..5, _) => {
                let route = Vec::from_iter((0..self.rng.usize(2..5)).map(|_| self.room()));
                self.line("TRAJET|ROUTE", &route);
                self.walkers.push(format!("o{rank}"));
            }
            (Kind::Scenery, ..5, _) => self.line("LIEU|AT", &["r0".into(), "r1".into()]),
            (Kind::Scenery, 5, _) if self.size == Size::Small => {
                self.drawn("LIEU|AT", [|it| it.word("PARTOUT|EVERYWHERE")])
            }
            (Kind::Garment, ..3, _) => self.drawn("LIEU|AT", [|it| it.word("SUR_SOI|WORN")]),
            (Kind::Plain | Kind::Lamp, 0 | 1, _) => {
                self.drawn("LIEU|AT", [|it| it.word("JOUEUR|PLAYER")])
            }
            (_, 2, _) => self.drawn("LIEU|AT", [|it| it.word("NULLE_PART|NOWHERE")]),
            (_, 3..6, Some(holder)) => self.line("LIEU|AT", &[holder]),
            _ => {}
        }
        self.rules(2, Some(kind));
    }

    fn pattern(&mut self, keyword: &str, has_succeeded: bool) {
        let verb = match self.rng.u8(..12) {
            0 => return self.drawn(keyword, [Self::way]),
            1 | 2 => return self.drawn(keyword, [|it| it.word(BARE_ACTIONS)]),
            3 => "*".into(),
            4..7 if !has_succeeded => self.word(OTHER_VERBS),
            _ => self.word(STATEFUL_VERBS),
        };
        let verb = match verb != "*" && self.if_small_one_in(6) {
            true => format!("{verb}/{}", self.word(STATEFUL_VERBS)),
            false => verb,
        };
        let mut arguments = vec![verb];
        for _ in 0..self.rng.choice([0, 0, 1, 1, 1, 2]).unwrap() {
            arguments.push(if self.one_in(3) {
                "*".into()
            } else {
                self.any_object()
            });
        }
        self.line(keyword, &arguments);
    }

    fn topics(&mut self, keyword: &str) {
        let mut topics = TOPICS.map(String::from);
        self.rng.shuffle(&mut topics);
        if self.if_small_one_in(4) {
            topics[0] = LONG_TOPIC.into();
        }
        match self.rng.usize(..4) {
            0 => self.line(keyword, &["*".into()]),
            count => self.line(keyword, &topics[..count]),
        }
    }

    /// Writes up to `most` rules, and topics too for a person.
    fn rules(&mut self, most: usize, owner: Option<Kind>) {
        let most = if self.size == Size::Tiny {
            most - 1
        } else {
            most
        };
        let topics = if owner == Some(Kind::Person) { most } else { 0 };
        for rank in 0..topics + self.rng.usize(..=most) {
            let mut scope = Scope {
                has_nouns: true,
                may_continue: false,
                may_ask_reach: true,
                routines: ROUTINES,
            };
            let kind = self.rng.u8(..14);
            match kind {
                _ if rank < topics => self.topics("SUJET|TOPIC"),
                ..6 => self.pattern("AU_LIEU|INSTEAD", false),
                6..9 => self.pattern("APRES|AFTER", true),
                9 => self.topics("REPONSE|ANSWER"),
                10 => self.drawn(
                    "COMMANDE|COMMAND",
                    [|it| it.word(STATEFUL_VERBS), Self::any_object],
                ),
                11 => self.drawn(
                    "COMMANDE|COMMAND",
                    [
                        |it| it.word("POSER OUVRIR PARLER MONTRER"),
                        Self::any_object,
                        Self::object,
                    ],
                ),
                _ => self.line("ENTREE|ON_ENTER CHAQUE_TOUR|EACH_TURN", &[]),
            }
            if self.one_in(5) {
                let head = self.lines.last_mut().unwrap();
                *head += if head.ends_with(' ') {
                    "UNIQUE"
                } else {
                    ",ONCE"
                };
            }
            if rank >= topics {
                (scope.has_nouns, scope.may_continue) =
                    (kind < 9 || matches!(kind, 10 | 11), kind < 6);
                for keyword in ["OU|OR", "SAUF|EXCEPT"] {
                    if kind < 9 && self.one_in(4) {
                        self.pattern(keyword, kind >= 6);
                    }
                }
            }
            self.body(scope);
        }
    }

    fn body(&mut self, scope: Scope) {
        self.scope = scope;
        if !self.one_in(3) {
            self.drawn("SI|IF", [Self::condition]);
        }
        self.steps(0);
    }

    /// Writes one of the lines that a tiny world does without.
    fn rarer_step(&mut self, depth: u8) {
        match self.rng.u8(..12) {
            0 => self.drawn("SORTIE|EXIT", [Self::way, Self::room]),
            1 => self.drawn(
                "SORTIE|EXIT",
                [Self::way, |it| it.word("NULLE_PART|NOWHERE")],
            ),
            2 => self.drawn(
                "FAIRE|DO",
                [|it| format!("SCORE = SCORE + {}", it.word("1 -1 300"))],
            ),
            3 => self.drawn(
                "ETAT|SET",
                [
                    Self::target,
                    |it| it.word("OUVERT|OPEN FERME|CLOSED"),
                    |it| it.word("REMPLI|FULL ALLUME|LIT"),
                ],
            ),
            4 if depth > 0 => self.line("GAGNER|WIN PERDRE|LOSE", &[]),
            _ => self.media_step(),
        }
    }

    fn steps(&mut self, depth: u8) {
        for _ in 0..self.rng.usize(1..=3) {
            if self.if_small_one_in(4) {
                self.rarer_step(depth);
                continue;
            }
            match self.rng.u8(..44) {
                ..9 => self.drawn("DIRE|SAY", [Self::text]),
                9..16 => {
                    let (target, place) = (self.target(), self.place());
                    let rank = target
                        .strip_prefix('o')
                        .and_then(|it| it.parse::<usize>().ok());
                    let is_clothing = rank.is_none_or(|it| self.objects[it] == Kind::Garment);
                    let is_itself = target == place
                        || [&target, &place]
                            .iter()
                            .all(|it| ["OBJET2", "SECOND"].contains(&&it[..]));
                    if !is_itself && (is_clothing || !["SUR_SOI", "WORN"].contains(&&place[..])) {
                        self.line("DEPLACER|MOVE", &[target, place]);
                    }
                }
                16 | 17 => self.drawn("DEPLACER|MOVE", [|it| it.word("JOUEUR|PLAYER"), Self::room]),
                18..21 => self.drawn("ETAT|SET", [Self::target, Self::status]),
                21 | 22 => self.drawn("POINTS", [|it| it.word("1 2")]),
                23 if depth > 0 => self.drawn("GAGNER|WIN PERDRE|LOSE", [Self::text]),
                24..28 if depth < 2 => {
                    self.drawn("QUAND|WHEN", [Self::condition]);
                    self.steps(depth + 1);
                    if self.one_in(3) {
                        self.drawn("SINON|ELSE", [Self::condition]);
                        self.steps(depth + 1);
                    }
                    if self.rng.bool() {
                        self.line("SINON|ELSE", &[]);
                        self.steps(depth + 1);
                    }
                    self.line("FIN|END", &[]);
                }
                28..33 if self.scope.may_continue => self.line("CONTINUER|CONTINUE", &[]),
                33..36 if self.scope.routines > 0 => {
                    let routine = format!("p{}", self.rng.usize(..self.scope.routines));
                    self.line("APPELER|CALL", &[routine]);
                }
                36 => self.drawn(
                    "RESULTAT",
                    [
                        |it| {
                            it.word("RES_CMD_OBJ_DISPARAIT RES_CMD_OBJ_APPARAIT RES_CMD_OBJ_OUVRE")
                        },
                        Self::any_object,
                    ],
                ),
                37 => self.drawn(
                    "RESULTAT",
                    [|it| it.word("RES_CMD_NORD_OK RES_CMD_HAUT_OK"), Self::room],
                ),
                38 => self.drawn("SORTIE|EXIT", [Self::room, Self::way, Self::room]),
                39 => self.drawn("DEPLACER|MOVE", [|it| it.word("TOUT|ALL"), Self::place]),
                40 | 41 if !self.walkers.is_empty() => self.drawn(
                    "ARRETER|STOP REPARTIR|RESUME",
                    [|it| it.word(&it.walkers.join(" "))],
                ),
                _ => self.drawn(
                    "FAIRE|DO",
                    [|it| format!("{} = ({}) != 0", it.word("a b"), it.fact())],
                ),
            }
        }
    }
}
