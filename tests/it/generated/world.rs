//! A world of 100 rooms, each with a picture, 150 objects, 10 people and 300 rules.
//!
//! The rooms make ten districts in a row. Each district has the same plan, with its own names and texts.

use super::timing::{Times, time};
use super::{picture, prose};
use dedale::internals::cpc::Model;
use dedale::internals::files::MemoryFiles;
use dedale::internals::game::Outcome;
use dedale::internals::session::{Compiled, Session, Setup};
use fastrand::Rng;
use std::fmt::Write;

const DISTRICTS: usize = 10;
const DISTRICT_ROOMS: usize = 10;
const ROOMS: usize = DISTRICTS * DISTRICT_ROOMS;
const COLOURS: [&str; DISTRICTS] = [
    "red", "blue", "green", "grey", "black", "white", "brown", "pink", "gold", "purple",
];
const PEOPLE: [&str; DISTRICTS] = [
    "Agnes", "Basil", "Clara", "Denis", "Edith", "Felix", "Greta", "Hugo", "Irene", "Jules",
];

pub struct LargeWorld {
    pub script: String,
    pub files: MemoryFiles,
    /// The commands that win, each with words that its answer holds.
    walk: Vec<(String, String)>,
    random: Rng,
}

pub struct Turn {
    pub changes_room: bool,
    pub times: Times,
}

impl LargeWorld {
    pub fn new() -> Self {
        let mut world = Self {
            script: "#GAME Ten Districts\n#LANGUAGE EN\n#START room0\n#CARRY 9\n#VARIABLE deeds\n\
                     #STATUS \"{LOCATION}  Score {SCORE}\"\n"
                .to_owned(),
            files: MemoryFiles::default(),
            walk: Vec::new(),
            random: Rng::with_seed(2),
        };
        (0..ROOMS).for_each(|room| world.room(room));
        world.line("#EVERYWHERE");
        for count in 0..10 {
            world.line(&format!("#INSTEAD LISTEN\n#IF deeds MOD 10 == {count}"));
            world.text("#SAY", 60);
        }
        world.files = std::mem::take(&mut world.files).with("game.avg", &*world.script);
        world
    }

    fn line(&mut self, line: &str) {
        writeln!(self.script, "{line}").unwrap();
    }

    /// Adds a line that ends with a text of about this length, and returns the text.
    fn text(&mut self, keyword: &str, bytes: usize) -> String {
        let text = prose(&mut self.random, bytes);
        self.line(&format!("{keyword} \"{text}\""));
        text
    }

    fn step(&mut self, command: String, answer: &str) {
        self.walk.push((command, answer.to_owned()));
    }

    /// Adds a rule that says something and counts a deed, and returns what it says.
    fn rule(&mut self, head: &str) -> String {
        self.line(&format!("{head}\n#DO deeds = deeds + 1"));
        self.text("#SAY", 70)
    }

    /// Declares an object of this district, and returns its description.
    fn object(&mut self, district: usize, noun: &str, lines: &str) -> String {
        let colour = COLOURS[district];
        self.line(&format!(
            "#OBJECT {noun}{district},\"a {colour} {noun}\"\n{lines}"
        ));
        self.text("#DESCRIPTION", 80)
    }

    /// Declares a portable object with one rule, which the walk takes, and returns what that rule says.
    fn tool(&mut self, district: usize, noun: &str, lines: &str) -> String {
        let name = format!("{} {noun}", COLOURS[district]);
        let description = self.object(district, noun, lines);
        self.step(format!("take the {name}"), "You take");
        self.step(format!("examine {name}"), &description);
        self.rule("#INSTEAD TOUCH")
    }

    fn room(&mut self, room: usize) {
        let (district, rank) = (room / DISTRICT_ROOMS, room % DISTRICT_ROOMS);
        let (colour, file) = (COLOURS[district], format!("{room}.png"));
        self.files = std::mem::take(&mut self.files).with(&file, picture(&mut self.random, 8));
        self.line(&format!(
            "#ROOM room{room},\"The {colour} street {rank}\"\n#IMAGE {file}"
        ));
        self.text("#DESCRIPTION", 150);
        match rank {
            _ if room + 1 == ROOMS => self.line("#NORTH \"The town ends here.\""),
            8 => self.line(&format!("#NORTH room{},gate{district}", room + 1)),
            _ => self.line(&format!("#NORTH room{}", room + 1)),
        }
        if room > 0 {
            let gate = if rank == 9 {
                format!(",gate{district}")
            } else {
                String::new()
            };
            self.line(&format!("#SOUTH room{}{gate}\n#SOUTHWEST room0", room - 1));
        }
        if rank == 5 {
            self.line("#DARK");
        }
        let smell = self.rule("#INSTEAD SMELL");
        self.step("smell".into(), &smell);
        if room + 1 == ROOMS {
            self.line("#ANSWER farewell\n#WIN");
        } else if rank == 9 {
            self.rule("#ANSWER hello");
        }
        self.things(district, rank);
        let leaving = if room + 1 == ROOMS {
            "say farewell"
        } else {
            "north"
        };
        self.step(leaving.into(), "");
    }

    fn things(&mut self, district: usize, rank: usize) {
        let colour = COLOURS[district];
        if let Some(noun) = ["wall", "well", "tree", "statue", "fence"]
            .get(rank / 2)
            .filter(|_| rank % 2 == 1)
        {
            let description = self.object(district, noun, "#IS SCENERY");
            let pushed = self.rule("#INSTEAD PUSH");
            self.step(format!("examine the {noun}"), &description);
            self.step(format!("push {colour} {noun}"), &pushed);
        }
        match rank {
            0 => {
                self.tool(district, "bag", "#IS CONTAINER");
                self.tool(district, "coat", "#IS WEARABLE");
                self.step("wear coat".into(), "You put on");
            }
            1 => {
                self.object(district, "chest", "#IS FIXED,CONTAINER,OPENABLE");
                self.step("open the chest".into(), "you see");
                self.tool(district, "key", &format!("#AT chest{district}"));
                self.line("#AFTER TAKE\n#POINTS 1");
                self.step("put the key in the bag".into(), "You put");
            }
            2 => {
                self.object(district, "table", "#IS FIXED,SUPPORTER");
                self.tool(district, "lamp", &format!("#IS LAMP\n#AT table{district}"));
                self.step("light the lamp".into(), "You light");
            }
            3 => {
                let (person, first) = (PEOPLE[district], district * DISTRICT_ROOMS + rank);
                let route = format!("room{first},room{}", first + 1);
                self.line(&format!(
                    "#OBJECT person{district},\"{person}\"\n#IS PERSON\n#ROUTE {route}"
                ));
                self.text("#DESCRIPTION", 80);
                for topic in ["weather,rain", "mayor", "harvest", "*"] {
                    self.rule(&format!("#TOPIC {topic}"));
                }
            }
            4 => {
                let touched = self.tool(district, "coin", "");
                self.step("touch coin".into(), &touched);
                self.step(format!("ask {} about the mayor", PEOPLE[district]), "");
                self.step(format!("ask {} about the rain", PEOPLE[district]), "");
            }
            6 => {
                self.tool(district, "book", "");
                let read = self.rule("#INSTEAD READ");
                self.step("inventory".into(), "You are wearing");
                self.step("north".into(), "");
                self.step("read the book".into(), &read);
                self.step("south".into(), "");
                self.step("listen".into(), "");
            }
            7 => {
                self.tool(district, "rope", "");
                self.step("look".into(), "Exits");
            }
            8 => {
                self.object(district, "gate", &format!("#KEY key{district}"));
                self.step(
                    format!("unlock the {colour} gate with the {colour} key"),
                    "You unlock",
                );
                self.step("open gate".into(), "You open");
                for noun in ["bag", "coat", "lamp", "coin", "book", "rope"] {
                    self.step(format!("drop the {noun}"), "You put down");
                }
            }
            _ => {}
        }
    }

    /// Wins the game on a 464, and times each turn that leaves the same disc in the drive.
    pub fn play(&self) -> Vec<Turn> {
        let game = Compiled::load("game.avg".as_ref(), &self.files)
            .unwrap_or_else(|faults| panic!("{faults}"));
        let setup = Setup {
            model: Model::Cpc464,
            ..Setup::default()
        };
        let mut session = Session::at_first_prompt(&game, &setup).unwrap();
        let mut turns = Vec::new();
        for (command, expected) in &self.walk {
            let before = session.clone();
            let answer = session.command(command).unwrap();
            assert!(answer.contains(expected), "{command}: {answer}");
            if session.inserted() == before.inserted() && session.state().outcome.is_none() {
                turns.push(Turn {
                    changes_room: session.state().room != before.state().room,
                    times: time(before, command),
                });
            }
        }
        assert_eq!(session.state().outcome, Some(Outcome::Won));
        turns
    }
}
