//! What a game is made of: rooms, objects and things.

use super::wording::same_name;
use super::{Asset, Rule, Scenario, Screen, Sprite, Statuses, Theme, Trigger, Verb, View};
use crate::diagnostic::{Diagnostic, Span};
use std::collections::BTreeMap;

pub type RoomId = u8;
pub type ObjectId = u8;
pub type ViewId = u8;

pub const LAST_ROOM: RoomId = 220;
pub const MAX_TITLE_LENGTH: usize = 32;
pub const MAX_VERB_WORDS: usize = 3;

/// A whole game. Every number and index in it names something that it holds.
#[derive(Clone, Debug, Default)]
pub struct Game {
    pub title: String,
    pub language: Language,
    pub texts: Vec<Text>,
    pub objects: BTreeMap<ObjectId, Object>,
    pub views: BTreeMap<ViewId, View>,
    pub rooms: BTreeMap<RoomId, Room>,
    /// By home room, the homeless last, then by first number: the order that settles which is meant.
    pub things: Vec<Thing>,
    /// Rules of every room, tried after the room's own.
    pub everywhere: Vec<Rule>,
    pub variables: Vec<NamedVariable>,
    /// How many rules fire only once: see [`Rule::once`].
    pub once_count: usize,
    /// The rooms that the start is drawn from, rising; never empty.
    pub starts: Vec<RoomId>,
    /// The author's words for verbs. The first word of a [`Verb::Custom`] is its name in menus.
    pub verb_words: BTreeMap<Verb, Vec<Wording>>,
    /// The author's versions of the engine's messages, by [`super::messages`] name.
    pub messages: BTreeMap<&'static str, Wording>,
    pub sprites: BTreeMap<u8, Sprite>,
    pub tunes: BTreeMap<u8, Asset>,
    pub sounds: BTreeMap<u8, Asset>,
    pub intro: Screen,
    pub ending: Screen,
    pub theme: Theme,
    /// Whether to ignore the side masks, and fill as few sides as hold the game.
    pub pack_sides: bool,
    pub scenario: Option<Scenario>,
}

impl Game {
    /// As scripts and replays give it: its name in a scenario, else its number.
    pub fn room_name(&self, id: RoomId) -> String {
        let name = self.scenario.as_ref().and_then(|it| it.room_names.get(&id));
        name.cloned().unwrap_or_else(|| id.to_string())
    }

    /// The room that [`Self::room_name`] would call so, whatever the case and accents.
    pub fn room_named(&self, name: &str) -> Result<RoomId, Diagnostic> {
        let names = Vec::from_iter(self.rooms.keys().map(|&id| (id, self.room_name(id))));
        let exact = names.iter().find(|(_, known)| known == name);
        let found = exact.or_else(|| names.iter().find(|(_, known)| same_name(known, name)));
        found.map(|&(id, _)| id).ok_or_else(|| match self.scenario {
            Some(_) => Diagnostic::error(format!("the game has no room `{name}`"))
                .suggest(name, names.iter().map(|(_, known)| &known[..])),
            None => Diagnostic::error(format!("the game has no room {name}")),
        })
    }

    /// Each room's rules, then those that apply everywhere.
    pub fn rule_lists(&self) -> impl Iterator<Item = (Option<RoomId>, &[Rule])> {
        let of_rooms = (self.rooms.iter()).map(|(&id, room)| (Some(id), &room.rules[..]));
        of_rooms.chain([(None, &self.everywhere[..])])
    }

    /// The room's own, then those that apply everywhere.
    pub fn rules_in(&self, room: RoomId) -> impl Iterator<Item = &Rule> {
        self.rooms[&room].rules.iter().chain(&self.everywhere)
    }

    /// With those that may be hidden.
    pub fn button_count(&self, room: RoomId) -> usize {
        let is_button = |rule: &&Rule| matches!(rule.trigger, Trigger::Button(_));
        self.rules_in(room).filter(is_button).count()
    }

    pub fn all_rules(&self) -> impl Iterator<Item = &Rule> {
        self.rule_lists().flat_map(|(_, rules)| rules)
    }

    /// By its name or a synonym; in an `.avg` game, by its number too.
    pub fn object_named(&self, name: &str) -> Result<ObjectId, Diagnostic> {
        let number = name.parse().ok().filter(|_| self.scenario.is_none());
        let find = |is_it: &dyn Fn(ObjectId, &Object) -> bool| {
            let mut objects = self.objects.iter();
            objects.find_map(|(&id, object)| is_it(id, object).then_some(id))
        };
        let found = find(&|id, _| Some(id) == number)
            .or_else(|| find(&|_, it| same_name(&it.name.text, name)))
            .or_else(|| find(&|_, it| it.synonyms.iter().any(|it| same_name(&it.text, name))));
        found.ok_or_else(|| match number {
            Some(_) => Diagnostic::error(format!("the game has no object {name}")),
            None => Diagnostic::error(format!("the game has no object `{name}`"))
                .suggest(name, self.objects.values().map(|it| &it.name.text[..])),
        })
    }

    /// The variable of a scenario's invisible object.
    pub fn flag_named(&self, name: &str) -> Option<usize> {
        let mut flags = self.scenario.iter().flat_map(|it| &it.flags);
        flags.find_map(|(known, &variable)| same_name(known, name).then_some(variable))
    }

    /// The rank of a scenario's text variable.
    pub fn text_variable_named(&self, name: &str) -> Option<usize> {
        let mut variables = self.scenario.iter().flat_map(|it| &it.text_variables);
        variables.position(|it| same_name(&it.name, name))
    }

    /// How many times in a row rules may move the player before a prompt; a further move is ignored.
    pub fn max_chained_moves(&self) -> u8 {
        match self.scenario {
            Some(_) => super::MAX_REDIRECTIONS,
            None => super::MAX_CHAINED_MOVES,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    French,
    English,
}

/// An author's words, holding only characters that the font can print.
#[derive(Clone, Debug)]
pub struct Wording {
    pub text: String,
    pub span: Span,
}

/// An index into [`Game::texts`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TextId(pub usize);

#[derive(Clone, Debug)]
pub struct Text {
    pub pieces: Vec<Piece>,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    /// Only characters that the font can print, and `\n`.
    Literal(String),
    /// Its value at the moment of printing.
    Value(super::Variable),

    // The rest are for scenarios alone.
    TextVariable(usize),
    /// The words after the verb of the turn's sentence. They are gone in the next room.
    Typed,
    /// Likewise, without the small words that lead up to them.
    TypedName,
    /// The things carried, as a list. It is nothing in a text variable or a comparison.
    Inventory,
    /// Seconds. It is nothing in those either, in a label or in the status line.
    Pause(u8),
}

impl Piece {
    /// Whether it may hold the player's own words.
    pub fn may_be_typed(&self) -> bool {
        matches!(self, Self::TextVariable(_) | Self::Typed | Self::TypedName)
    }
}

#[derive(Clone, Debug)]
pub struct NamedVariable {
    pub name: String,
    pub initial: i16,
}

/// What a thing is called. Several things may be the same object.
#[derive(Clone, Debug)]
pub struct Object {
    pub name: Wording,
    pub grammar: Grammar,
    pub synonyms: Vec<Wording>,
    pub description: Option<TextId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Grammar {
    pub feminine: bool,
    pub plural: bool,
    /// A name that takes no article.
    pub proper: bool,
    /// A first letter that sounds as a consonant: `le HIBOU`, `a UNICORN`.
    pub aspirated: bool,
}

/// One object in one home room.
#[derive(Clone, Debug)]
pub struct Thing {
    /// `None` for one that a rule of [`Game::everywhere`] makes appear.
    pub home: Option<RoomId>,
    /// Its first number.
    pub object: ObjectId,
    pub portable: bool,
    /// Whether it starts nowhere, rather than at home.
    pub hidden: bool,
    pub statuses: Statuses,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Room {
    /// By [`Direction`].
    pub exits: [Option<RoomId>; 6],
    /// Where each of those is written.
    pub exit_spans: [Option<Span>; 6],
    pub view: Option<ViewId>,
    pub variable: u8,
    /// In script order.
    pub rules: Vec<Rule>,
    /// Set where arriving ends the game.
    pub outcome: Option<Outcome>,
    /// `(x, y, level)` on the map.
    pub position: Option<(i32, i32, i32)>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    Won,
    Lost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    North,
    South,
    East,
    West,
    Up,
    Down,
}

impl Direction {
    pub const ALL: [Self; 6] = [
        Self::North,
        Self::South,
        Self::East,
        Self::West,
        Self::Up,
        Self::Down,
    ];

    /// As scripts and replays spell it.
    pub fn keyword(self) -> &'static str {
        ["NORD", "SUD", "EST", "OUEST", "HAUT", "BAS"][self as usize]
    }
}
