//! Chooses commands that are likely to matter, and spells them as a player might.

use dedale::internals::game::{
    Command, Direction, Game, Language, ObjectId, Order, Place, Rule, State, Trigger, Verb,
};
use fastrand::Rng;

/// In the order of [`Verb::STANDARD`].
const VERBS: [[&str; 2]; 15] = [
    ["ouvrir|ouvre|j'ouvre|ouvrez", "open"],
    ["fermer|ferme", "close"],
    ["soulever|soulève", "lift"],
    ["examiner|examine", "examine|x"],
    ["allumer|allume", "light"],
    ["éteindre|éteins", "extinguish"],
    ["remplir|remplis", "fill"],
    ["vider|vide", "empty"],
    ["monter|monte", "climb"],
    ["descendre|descends", "descend"],
    ["prendre|prend|je prends", "take"],
    ["poser|pose", "drop"],
    ["lire|lis", "read"],
    ["parler|parle", "talk"],
    ["donner|donne", "give"],
];

const DIRECTIONS: [[&str; 2]; 6] = [
    ["n|nord|aller au nord", "n|north|go north"],
    ["s|sud", "s|south"],
    ["e|est|aller à l'est", "e|east"],
    ["o|ouest", "w|west"],
    ["h|haut", "u|up"],
    ["b|bas", "d|down"],
];

/// The number of each thing at hand.
pub fn at_hand(state: &State) -> Vec<ObjectId> {
    let places = [Place::Carried, Place::Room(state.room)];
    let things = state
        .things
        .iter()
        .filter(|thing| places.contains(&thing.place));
    things.map(|thing| thing.object).collect()
}

pub fn is_possible(state: &State, order: &Order) -> bool {
    let mut objects = order.first.into_iter().chain(order.second);
    objects.all(|object| at_hand(state).contains(&object))
}

pub struct Typist<'a> {
    pub game: &'a Game,
    pub rng: Rng,
}

impl<'a> Typist<'a> {
    /// One of the French or the English spellings, which `|` parts.
    pub fn word(&mut self, spellings: [&str; 2]) -> String {
        let own = spellings[usize::from(self.game.language == Language::English)];
        self.rng
            .choice(own.split('|').collect::<Vec<_>>())
            .unwrap()
            .into()
    }

    fn orders(&self, state: &State) -> Vec<Order> {
        let rules = self.game.rooms[&state.room]
            .rules
            .iter()
            .chain(&self.game.everywhere);
        let order = |rule: &Rule| match rule.trigger {
            Trigger::Command(order) => Some(order),
            _ => None,
        };
        rules.filter_map(order).collect()
    }

    pub fn object(&mut self, state: &State) -> ObjectId {
        match self
            .rng
            .choice(at_hand(state))
            .filter(|_| self.rng.u8(..8) > 0)
        {
            Some(object) => object,
            None => *self.rng.choice(self.game.objects.keys()).unwrap(),
        }
    }

    pub fn command(&mut self, state: &State) -> Command {
        let mut orders = self.orders(state);
        if self.rng.u8(..5) > 0 {
            orders.retain(|order| is_possible(state, order));
        }
        let object = self.object(state);
        let on_object = |verb| Order {
            verb,
            first: Some(object),
            second: None,
        };
        match (self.rng.u8(..22), self.rng.choice(orders)) {
            (0..=8, Some(order)) => Command::Do(order),
            (9..=10, Some(order)) => Command::Do(Order {
                second: None,
                ..order
            }),
            (16, _) => Command::TakeAll,
            (11, _) => Command::Do(on_object(Verb::Take)),
            (12, _) => Command::Do(on_object(Verb::Drop)),
            (13, _) => self
                .rng
                .choice([Command::Look, Command::Inventory, Command::Wait])
                .unwrap(),
            (14..=15, _) => Command::Do(Order {
                second: self.rng.bool().then(|| self.object(state)),
                ..on_object(self.rng.choice(Verb::STANDARD).unwrap().0)
            }),
            _ => Command::Go(self.rng.choice(Direction::ALL).unwrap()),
        }
    }

    pub fn noun(&mut self, object: ObjectId) -> String {
        let object = &self.game.objects[&object];
        let word = self
            .rng
            .choice([&object.name, &object.name, &object.synonyms[0]])
            .unwrap();
        self.word(["|le |la ", "|the "]) + &word.text
    }

    pub fn spell(&mut self, command: Command) -> String {
        let Command::Do(Order {
            verb,
            first,
            second,
        }) = command
        else {
            return self.word(match command {
                Command::Go(way) => DIRECTIONS[way as usize],
                Command::TakeAll => ["prendre tout", "take all"],
                Command::Look => ["regarder", "l|look"],
                Command::Inventory => ["i", "i|inventory"],
                Command::Wait => ["attendre", "z|wait"],
                _ => unreachable!("a jump is pointed at"),
            });
        };
        let standard = Verb::STANDARD.iter().position(|(known, _)| *known == verb);
        let own = self
            .game
            .verb_words
            .get(&verb)
            .and_then(|words| self.rng.choice(words));
        let mut line = match (standard, own) {
            (Some(_), Some(word)) if self.rng.bool() => word.text.clone(),
            (Some(index), _) => self.word(VERBS[index]),
            (None, word) => word.unwrap().text.clone(),
        };
        // The parser takes two different words of one object for a single name.
        let noun = |typist: &mut Self, object| match first == second {
            true => typist.game.objects[&object].name.text.clone(),
            false => typist.noun(object),
        };
        if let Some(object) = first {
            line += &format!(" {}", noun(self, object));
        }
        if let Some(object) = second {
            let link = match (verb, first) {
                (Verb::Give, Some(_)) => ["à", "to"],
                _ => ["avec", "with"],
            };
            line += &format!(" {} {}", self.word(link), noun(self, object));
        }
        line
    }
}
