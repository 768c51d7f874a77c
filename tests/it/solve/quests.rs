//! Writes games of thirty rooms that use the whole world model, and that can be won by construction.
//!
//! The rooms grow as a tree, with a few loops. A third of the passages have an obstacle, and what
//! overcomes it is hidden among the rooms made before. The generator plays along as it writes, so
//! each game comes with a solution, which also sets how much oil the lamp has.

use dedale::internals::game::interpreter::Interpreter;
use dedale::internals::game::{
    Command, Direction, Entity, Game, Outcome, Random, TopicId, Verb, VerbPhrase,
};
use fastrand::Rng;

const ROOMS: usize = 30;
const LAMP: &str = "lamp";

enum Move {
    Go(Direction),
    Do(Verb, String, Option<String>),
    Ask(String, String),
    Answer(String),
    /// Waits until a person comes by.
    Await(String),
}

#[derive(Default)]
struct Room {
    /// The room that it was reached from, and the direction taken from there.
    parent: Option<(usize, Direction)>,
    ways: Vec<Direction>,
    /// The number of obstacles between it and the start is the same for all the rooms of a zone.
    zone: usize,
    is_dark: bool,
    lines: String,
    objects: String,
}

pub struct Quest {
    pub script: String,
    solution: Vec<Move>,
}

struct Writer {
    rng: Rng,
    rooms: Vec<Room>,
    head: String,
    names: usize,
    solution: Vec<Move>,
    /// Where the solution has left the player.
    here: usize,
    is_lit: bool,
    /// How many turns of the solution have had the lamp lit.
    oil: usize,
}

impl Quest {
    pub fn new(seed: u64) -> Self {
        let mut writer = Writer {
            rng: Rng::with_seed(seed),
            rooms: vec![Room::default()],
            head: "#GAME Quest\n#LANGUAGE EN\n#START r0\n#VARIABLE gems\n".into(),
            names: 0,
            solution: Vec::new(),
            here: 0,
            is_lit: false,
            oil: 0,
        };
        writer.act(Verb::Take, LAMP, None);
        (1..ROOMS).for_each(|_| writer.add_room());
        writer.add_loops();
        writer.add_ending();
        writer.add_clutter();
        Self {
            script: writer.script(),
            solution: writer.solution,
        }
    }

    /// Whether the generator's own solution wins the game that its script gives.
    pub fn is_solved(&self, game: &Game) -> bool {
        let object = |name: &str| {
            let mut objects = game.objects.keys().copied();
            objects
                .find(|&it| game.names.word(Entity::Object(it)) == Some(name))
                .unwrap()
        };
        let topics = &game.world.as_ref().unwrap().topics;
        let topic = |word: &str| {
            let rank = topics.iter().position(|it| it[0].text == word);
            rank.map(|it| TopicId(it as u8 + 1))
        };
        let mut play = Interpreter::start(game, Random(1));
        for step in &self.solution {
            let command = match step {
                Move::Go(way) => Command::Go(*way),
                Move::Do(verb, first, second) => Command::Do(VerbPhrase {
                    verb: *verb,
                    first: Some(object(first)),
                    second: second.as_deref().map(object),
                }),
                Move::Ask(person, word) => Command::Ask(object(person), topic(word)),
                Move::Answer(word) => Command::Answer(topic(word)),
                Move::Await(person) => {
                    for _ in 0..ROOMS {
                        if !play.state.is_at_hand(game, object(person)) {
                            play.turn(Command::Wait);
                        }
                    }
                    continue;
                }
            };
            play.turn(command);
        }
        play.state.outcome == Some(Outcome::Won)
    }
}

impl Writer {
    /// A new word, which is no other's beginning.
    fn name(&mut self) -> String {
        let [high, low] = [self.names / 12, self.names % 12].map(|it| b"bdfgklmnprtv"[it] as char);
        self.names += 1;
        format!("z{high}u{low}o")
    }

    fn object(&mut self, room: usize, lines: &str) -> String {
        let name = self.name();
        let lines = lines.replace("SELF", &name);
        self.rooms[room].objects += &format!("#OBJECT {name},\"a {name}\"\n{lines}\n");
        name
    }

    fn variable(&mut self) -> String {
        let name = self.name();
        self.head += &format!("#VARIABLE {name}\n");
        name
    }

    fn any_room(&mut self) -> usize {
        self.rng.usize(..self.rooms.len())
    }

    fn lit_room(&mut self) -> usize {
        let rooms = (0..self.rooms.len()).filter(|&it| !self.rooms[it].is_dark);
        self.rng.choice(Vec::from_iter(rooms)).unwrap()
    }

    fn play(&mut self, step: Move) {
        self.oil += usize::from(self.is_lit);
        self.solution.push(step);
    }

    fn act(&mut self, verb: Verb, first: &str, second: Option<&str>) {
        self.play(Move::Do(verb, first.into(), second.map(String::from)));
    }

    /// Lights the lamp in a dark room, and puts it out in any other.
    fn tend_lamp(&mut self) {
        if self.is_lit != self.rooms[self.here].is_dark {
            self.is_lit ^= true;
            self.act(
                if self.is_lit {
                    Verb::Light
                } else {
                    Verb::Extinguish
                },
                LAMP,
                None,
            );
        }
    }

    fn walk_to(&mut self, goal: usize) {
        while self.here != goal {
            let mut back = std::iter::successors(Some(goal), |&it| Some(self.rooms[it].parent?.0));
            let next = back.find(|&it| self.rooms[it].parent.is_some_and(|it| it.0 == self.here));
            let (to, way) = match next {
                Some(next) => (next, self.rooms[next].parent.unwrap().1),
                None => self.rooms[self.here]
                    .parent
                    .map(|it| (it.0, it.1.opposite()))
                    .unwrap(),
            };
            self.play(Move::Go(way));
            self.here = to;
            self.tend_lamp();
        }
    }

    /// Hides a new portable object, and has the solution fetch it.
    fn fetch(&mut self, lines: &str) -> String {
        let room = self.any_room();
        let holder = match self.rng.u8(..7) {
            0 => return self.fetch_from_wanderer(lines),
            1 => Some(self.object(room, "#IS FIXED,SUPPORTER")),
            2 | 3 => {
                let key = self.rng.bool().then(|| self.fetch(""));
                let lock = key
                    .as_ref()
                    .map_or(String::new(), |it| format!("#KEY {it}"));
                let chest = self.object(room, &format!("#IS FIXED,CONTAINER,OPENABLE\n{lock}"));
                self.walk_to(room);
                self.act(Verb::Open, &chest, None);
                key.inspect(|it| self.act(Verb::Drop, it, None));
                Some(chest)
            }
            _ => None,
        };
        let place = holder.map_or(String::new(), |it| format!("#AT {it}\n"));
        let name = self.object(room, &format!("{place}{lines}"));
        self.walk_to(room);
        self.act(Verb::Take, &name, None);
        name
    }

    fn fetch_from_wanderer(&mut self, lines: &str) -> String {
        let (room, topic) = (self.lit_room(), self.name());
        let gift = self.object(room, &format!("#AT NOWHERE\n{lines}"));
        let [second, third] = [self.any_room(), self.any_room()];
        let person = self.object(room, &format!(
            "#IS PERSON\n#ROUTE r{room},r{second},r{third}\n#TOPIC {topic}\n#IF AT({gift},NOWHERE)\n#MOVE {gift},LOCATION"
        ));
        self.walk_to(room);
        self.play(Move::Await(person.clone()));
        self.play(Move::Ask(person, topic));
        self.act(Verb::Take, &gift, None);
        gift
    }

    fn free_way(&mut self, from: usize, to: Option<usize>) -> Option<Direction> {
        let is_free = |way: &Direction| {
            !self.rooms[from].ways.contains(way)
                && to.is_none_or(|it| !self.rooms[it].ways.contains(&way.opposite()))
        };
        let ways = Vec::from_iter(Direction::ALL.into_iter().filter(is_free));
        self.rng.choice(ways)
    }

    fn connect(&mut self, from: usize, way: Direction, to: usize, door: &str) {
        for (from, way, to) in [(from, way, to), (to, way.opposite(), from)] {
            self.rooms[from].ways.push(way);
            self.rooms[from]
                .lines
                .insert_str(0, &format!("#{} r{to}{door}\n", way.keyword()));
        }
    }

    fn add_room(&mut self) {
        let new = self.rooms.len();
        let from = self.rng.usize(new.saturating_sub(5)..new);
        let way = self.free_way(from, None).unwrap();
        let has_obstacle = new > 2 && self.rng.u8(..3) == 0;
        let door = if has_obstacle {
            self.obstacle(from, way)
        } else {
            None
        };
        let room = Room {
            parent: Some((from, way)),
            zone: if has_obstacle {
                new
            } else {
                self.rooms[from].zone
            },
            is_dark: self.rng.u8(..7) == 0,
            ..Room::default()
        };
        self.rooms.push(room);
        if self.rooms[new].is_dark {
            let back = way.opposite().keyword();
            self.rooms[new].lines +=
                &format!("#DARK\n#INSTEAD GO\n#EXCEPT {back}\n#IF DARKNESS\n#SAY \"Too dark.\"\n");
        }
        self.connect(
            from,
            way,
            new,
            &door.map_or(String::new(), |it| format!(",{it}")),
        );
    }

    /// Bars a way, and has the solution clear it. Returns the door, if it is one.
    fn obstacle(&mut self, room: usize, way: Direction) -> Option<String> {
        let condition = match self.rng.u8(..7) {
            0 | 1 => {
                let key = self.fetch("");
                let door = self.object(room, &format!("#IS FIXED,OPENABLE\n#KEY {key}"));
                self.walk_to(room);
                self.act(Verb::Open, &door, None);
                self.act(Verb::Drop, &key, None);
                return Some(door);
            }
            2 => {
                let (food, fed) = (
                    self.fetch("#INSTEAD EAT\n#MOVE SELF,NOWHERE"),
                    self.variable(),
                );
                let guard = self.object(room, &format!(
                    "#IS PERSON\n#INSTEAD GIVE,{food},SELF\n#MOVE {food},NOWHERE\n#DO {fed} = 1\n#POINTS 5"
                ));
                self.walk_to(room);
                self.act(Verb::Give, &food, Some(&guard));
                fed
            }
            3 => {
                let (home, topic, word) = (self.any_room(), self.name(), self.name());
                let (known, said) = (self.variable(), self.variable());
                let sage = self.object(
                    home,
                    &format!("#IS PERSON\n#TOPIC {topic}\n#DO {known} = 1"),
                );
                self.rooms[room].lines += &format!("#ANSWER {word}\n#IF {known}\n#DO {said} = 1\n");
                self.walk_to(home);
                self.play(Move::Ask(sage, topic));
                self.walk_to(room);
                self.play(Move::Answer(word));
                said
            }
            4 => {
                let garment = self.fetch("#IS WEARABLE");
                self.act(Verb::Wear, &garment, None);
                format!("AT({garment},WORN)")
            }
            5 => {
                let (home, weight) = (self.any_room(), self.fetch(""));
                let plate = self.object(home, "#IS FIXED,SUPPORTER\n#CAPACITY 1");
                self.walk_to(home);
                self.act(Verb::PutOn, &weight, Some(&plate));
                format!("AT({weight},{plate})")
            }
            _ => {
                let (home, pulled, tool) = (self.any_room(), self.variable(), self.fetch(""));
                let lever = self.object(home, &format!(
                    "#IS FIXED\n#INSTEAD PULL\n#IF HAS({tool})\n#DO {pulled} = 1\n#INSTEAD HIT\n#MOVE SELF,NOWHERE"
                ));
                self.walk_to(home);
                self.act(Verb::Pull, &lever, None);
                self.act(Verb::Drop, &tool, None);
                pulled
            }
        };
        let way = way.keyword();
        self.rooms[room].lines +=
            &format!("#INSTEAD {way}\n#IF NOT {condition}\n#SAY \"Not yet.\"\n");
        None
    }

    fn add_loops(&mut self) {
        for _ in 0..ROOMS {
            let [one, other] = [self.lit_room(), self.lit_room()];
            if one < other
                && self.rooms[one].zone == self.rooms[other].zone
                && let Some(way) = self.free_way(one, Some(other))
            {
                self.connect(one, way, other, "");
            }
        }
    }

    /// The game is won by bringing three gems to an idol in the last room.
    fn add_ending(&mut self) {
        let last = ROOMS - 1;
        let idol = self.object(
            last,
            "#IS PERSON\n#INSTEAD TOUCH\n#IF gems >= 3\n#WIN \"Well done.\"",
        );
        for _ in 0..3 {
            let gem = self.fetch(&format!(
                "#INSTEAD GIVE,SELF,{idol}\n#MOVE SELF,NOWHERE\n#DO gems = gems + 1"
            ));
            self.walk_to(last);
            self.act(Verb::Give, &gem, Some(&idol));
        }
        self.act(Verb::Touch, &idol, None);
    }

    fn add_clutter(&mut self) {
        let kinds = [
            "",
            "",
            "#IS WEARABLE",
            "#IS CONTAINER,OPENABLE\n#CAPACITY 2",
            "#INSTEAD DRINK\n#LOSE \"Poison.\"",
            "#IS FIXED\n#INSTEAD PUSH\n#IF RANDOM(0,1)\n#LOSE \"It falls on you.\"",
        ];
        for lines in kinds {
            let room = self.any_room();
            self.object(room, lines);
        }
    }

    fn script(&mut self) -> String {
        let (limit, oil) = (self.rng.u8(3..=5), 2 * self.oil + 10);
        let mut script = format!("{}#CARRY {limit}\n#VARIABLE oil,{oil}\n", self.head);
        self.rooms[0].objects += &format!(
            "#OBJECT {LAMP},\"a lamp\"\n#IS LAMP\n#INSTEAD LIGHT\n#IF oil <= 0\n#SAY \"No oil.\"\n"
        );
        for (number, Room { lines, objects, .. }) in self.rooms.iter().enumerate() {
            script += &format!("#ROOM r{number},\"Room {number}\"\n{lines}{objects}");
        }
        script
            + &format!(
                "#EVERYWHERE\n#EACH_TURN\n#IF STATE({LAMP},LIT)\n#DO oil = oil - 1\n#WHEN oil <= 0\n#SET {LAMP},UNLIT\n#END\n"
            )
    }
}
