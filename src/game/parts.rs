//! What a game is made of: rooms, objects and things.

use super::{
    About, Asset, Button, ByDirection, Entity, Footprint, Name, Names, ObjectId, Origin, RoomId,
    Rule, RuleId, Screen, Sentence, Settings, Sprite, Statuses, TextId, TextVariableId, Theme,
    ThingId, VariableId, Verb, View, ViewId,
};
use crate::diagnostic::{Language, Span};
use std::collections::{BTreeMap, BTreeSet};

/// The highest number that a room may have.
pub const LAST_ROOM: u8 = 220;
pub const MAX_TITLE_LENGTH: usize = 32;
pub const MAX_VERB_WORDS: usize = 3;

/// A whole game. Every number and index in it names something that it holds.
#[derive(Clone, Debug, Default)]
pub struct Game {
    pub title: String,
    pub language: Language,
    pub about: About,
    pub settings: Settings,
    pub names: Names,
    pub texts: Vec<Text>,
    pub objects: BTreeMap<ObjectId, Object>,
    pub views: BTreeMap<ViewId, View>,
    pub rooms: BTreeMap<RoomId, Room>,
    /// Sorted by home room, with those that have none last, then by object. Where a name could mean
    /// several things, this order decides.
    pub things: Vec<Thing>,
    /// Rules of every room, tried after the room's own.
    pub everywhere: Vec<Rule>,
    /// The first value of each numeric variable.
    pub variables: Vec<i16>,
    /// The variables to which some rule gives the number of a room.
    pub room_variables: BTreeSet<VariableId>,
    /// The variables to which some rule gives the number of an object.
    pub object_variables: BTreeSet<VariableId>,
    /// The first value of each text variable, as [`super::words::kept`] gives it.
    pub text_variables: Vec<String>,
    pub buttons: Vec<Button>,
    pub sentences: Vec<Sentence>,
    /// Whether conditions look for more combinations of words than the sentences spell.
    pub has_untried_words: bool,
    /// For each routine, the name that the player is told if a chain of calls is stopped there.
    pub routines: Vec<String>,
    /// For each timer, the variable that holds its seconds. A timer runs while that is above 0.
    pub timers: Vec<VariableId>,
    /// When the player changes room, this variable is set to the old room's number plus 1.
    pub previous_room: Option<VariableId>,
    /// Whether a move goes to the room that a text variable names, so that rooms' names are data.
    pub moves_by_text: bool,
    /// How many rules fire only once: see [`Rule::once`].
    pub once_count: usize,
    /// The rooms that the start is drawn from, rising; never empty.
    pub starts: Vec<RoomId>,
    /// The author's words for verbs. The first word of a [`Verb::Custom`] is its name in menus.
    pub verb_words: BTreeMap<Verb, Vec<Phrase>>,
    /// The author's words for directions, and for the other commands that take no object.
    pub command_words: Vec<(super::words::CommandWord, Phrase)>,
    /// The author's versions of the engine's messages, by [`super::messages`] name.
    pub messages: BTreeMap<&'static str, Phrase>,
    pub sprites: BTreeMap<u8, Sprite>,
    pub tunes: BTreeMap<u8, Asset>,
    pub sounds: BTreeMap<u8, Asset>,
    pub intro: Screen,
    pub ending: Screen,
    pub theme: Theme,
    /// Whether to ignore the side masks, and fill as few sides as hold the game.
    pub pack_sides: bool,
    /// A game that has none plays by its rules alone, as those of V0.2 and scenarios do.
    pub world: Option<super::World>,
}

impl Game {
    pub fn add_variable(&mut self, name: Name, initial: i16) -> VariableId {
        let id = VariableId(self.variables.len());
        self.variables.push(initial);
        self.names.define(id, name);
        id
    }

    pub fn add_text_variable(&mut self, name: Name) -> TextVariableId {
        let id = TextVariableId(self.text_variables.len());
        self.text_variables.push(String::new());
        self.names.define(Entity::TextVariable(id), name);
        id
    }

    /// Turns the world into things and rules, numbers the rules, and sorts the table of names. Call
    /// it once, when the game is complete.
    pub fn finish(&mut self) {
        self.lower_world();
        self.names.sort_uses();
        let mut first_copies = BTreeMap::new();
        let of_rooms = self.rooms.values_mut().flat_map(|room| &mut room.rules);
        for (id, rule) in RuleId::enumerate(of_rooms.chain(&mut self.everywhere)) {
            let (path, range) = (rule.span.path().to_owned(), rule.span.range());
            let first_copy = first_copies.entry((path, range.start, range.end));
            (rule.id, rule.first_copy) = (id, *first_copy.or_insert(id));
        }
    }

    /// Finds the thing that has this home and starts as this object.
    pub fn thing_from(&self, home: Option<RoomId>, object: ObjectId) -> Option<ThingId> {
        let mut things = self.things.iter();
        (things.position(|thing| (thing.home, thing.object) == (home, object))).map(ThingId)
    }

    /// Each room's rules, then those that apply everywhere.
    pub fn rule_lists(&self) -> impl Iterator<Item = (Option<RoomId>, &[Rule])> {
        let of_rooms = (self.rooms.iter()).map(|(&id, room)| (Some(id), &room.rules[..]));
        of_rooms.chain([(None, &self.everywhere[..])])
    }

    /// The room's own rules, then those that apply everywhere.
    pub fn rules_in(&self, room: RoomId) -> impl Iterator<Item = &Rule> {
        self.rooms[&room].rules.iter().chain(&self.everywhere)
    }

    pub fn all_rules(&self) -> impl Iterator<Item = &Rule> {
        self.rule_lists().flat_map(|(_, rules)| rules)
    }

    /// Every piece of every text.
    pub fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.texts.iter().flat_map(|text| &text.pieces)
    }

    /// The footprint of every effect in the game.
    pub fn footprints(&self) -> impl Iterator<Item = Footprint<'_>> {
        super::footprints(self.all_rules())
    }
}

/// An author's words, holding only characters that the font can print.
#[derive(Clone, Debug)]
pub struct Phrase {
    pub text: String,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Text {
    pub pieces: Vec<Piece>,
    pub origin: Origin,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    /// Only characters that the font can print, and `\n`.
    Literal(String),
    /// A variable's value at the moment of printing.
    Value(super::Variable),
    TextVariable(TextVariableId),
    /// The words after the verb of the turn's sentence. They are gone in the next room.
    Typed,
    /// The same words as `Typed`, without the small words that lead up to them.
    TypedName,
    /// The things carried, as a list. It is nothing in a text variable or a comparison.
    Inventory,
    /// A pause in seconds. It is nothing in a text variable, a comparison, a label or the status line.
    Pause(u8),
    /// What follows, up to the matching `Else` or `End`, is printed only if the condition holds. The
    /// condition draws no random number.
    If(super::Expr),
    Else,
    End,
    /// The title of the player's room, if it has one.
    RoomTitle,
    /// The first object of the action under way, if any, with its definite article.
    Noun,
    /// As `Noun`, for the second object.
    Second,
    /// As `Noun` or `Second`, after a French preposition that merges with the article: `du pain`.
    Contracted {
        preposition: Preposition,
        is_second: bool,
    },
    /// The value of an expression that draws no random number.
    Computed(super::Expr),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preposition {
    De,
    A,
    /// The same two, with a capital.
    CapitalDe,
    CapitalA,
}

impl Piece {
    /// Whether it may hold the player's own words.
    pub fn may_be_typed(&self) -> bool {
        matches!(self, Self::TextVariable(_) | Self::Typed | Self::TypedName)
    }
}

/// What a thing is called. Several things may be the same object.
#[derive(Clone, Debug)]
pub struct Object {
    pub name: Phrase,
    pub grammar: Grammar,
    pub synonyms: Vec<Phrase>,
    pub description: Option<TextId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Grammar {
    pub feminine: bool,
    pub plural: bool,
    /// A name that takes no article.
    pub proper: bool,
    /// A name that keeps its definite article, even in a list: `le gardien`.
    pub definite: bool,
    /// A first letter that sounds as a consonant: `le HIBOU`, `a UNICORN`.
    pub aspirated: bool,
    /// A first letter that is not sounded, in English: `an hourglass`.
    pub silent_h: bool,
    /// A name for something that is not counted: `du gravier`, `some water`.
    pub mass: bool,
}

/// One object in one home room.
#[derive(Clone, Debug)]
pub struct Thing {
    /// `None` for one that a rule of [`Game::everywhere`] makes appear, and for an object of the world
    /// that may ever be outside one room.
    pub home: Option<RoomId>,
    /// The object that it is at the start.
    pub object: ObjectId,
    pub portable: bool,
    /// Whether it starts nowhere, rather than at home.
    pub hidden: bool,
    pub statuses: Statuses,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Room {
    pub exits: ByDirection<RoomId>,
    /// Where each exit is written.
    pub exit_spans: ByDirection<Span>,
    pub view: Option<ViewId>,
    /// The first value of the room's own byte.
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
