//! The `.avg` language: V0.2 of the PJA scripts, and our extensions. `docs/language.md` describes it.
//!
//! The text is first cut into lines, and every name is declared. Each part of the model then
//! takes the lines that it needs, so the order of a script matters only under a room or an object.

mod arguments;
mod articles;
mod blocks;
mod body;
mod calls;
mod commands;
mod expression;
mod general;
pub mod keywords;
mod lines;
mod music;
mod names;
mod objects;
mod operands;
mod patterns;
mod pictures;
mod places;
mod quotes;
mod results;
mod rooms;
mod rules;
mod screens;
mod statements;
mod symbols;
mod texts;
mod traits;
mod views;
mod vocabulary;
mod wording;
mod zones;

pub use results::value_kind;

use super::report::Report;
use crate::diagnostic::{Diagnostic, Message, Source, Span, tr};
use crate::files::Files;
use crate::game::{Asset, Effect, Game, ObjectId, RoomId, Status, TopicId, Verb, ViewId, World};
use lines::{Line, Script};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use symbols::Symbols;

/// Every directive, and the verbs, results, actions, states and words of expressions that need no
/// world, all as V0.2 would spell them. The module [`mod@keywords`] has the whole language.
pub fn keywords() -> impl Iterator<Item = String> {
    let directives = (keywords::DIRECTIVES.iter()).map(|known| format!("#{}", known.name));
    let words = (Verb::STANDARD.into_iter().map(|(_, name)| name))
        .chain(results::ALL.iter().map(|(name, _)| *name))
        .chain(Status::USUAL.map(Status::keyword))
        .chain(symbols::RESERVED_WORDS);
    directives.chain(words.map(String::from))
}

/// Reads a `.avg` script. The game is complete only if no error was reported.
pub(super) fn read(source: &Source, files: &dyn Files, report: &mut Report) -> Game {
    let mut script = Script::read(source, files, report);
    let mut game = Game::default();
    let symbols = Symbols::declare(&mut script, &mut game, report);
    let mut reader = Reader {
        script: &script,
        symbols,
        files,
        opened: HashMap::new(),
        report,
        game,
        scope: Scope::default(),
        label_count: 0,
        room_views: BTreeMap::new(),
        doors: BTreeSet::new(),
        topics: BTreeMap::new(),
        calls: BTreeMap::new(),
        single_things: Vec::new(),
    };
    reader.check_contexts();
    reader.language();
    reader.variables();
    reader.labels();
    reader.find_doors();
    reader.objects();
    reader.object_details();
    reader.verbs();
    reader.engine_messages();
    reader.views();
    reader.view_pictures();
    reader.sprites();
    reader.zones();
    reader.music();
    reader.screens();
    reader.picture_settings();
    reader.theme();
    reader.about();
    reader.topics();
    reader.rooms();
    reader.general(source.path());
    reader.check_single_things();
    reader.check_calls();
    reader.game
}

/// Builds the game from a script's lines. Its methods report their own errors, and return `None`
/// after one.
struct Reader<'a> {
    script: &'a Script,
    symbols: Symbols,
    files: &'a dyn Files,
    /// A cache of the files opened so far, by the name that the script gives.
    opened: HashMap<String, Asset>,
    report: &'a mut Report,
    game: Game,
    scope: Scope,
    /// How many of the game's texts are labels. Those in quotes follow them.
    label_count: usize,
    /// The view that each room starts with.
    room_views: BTreeMap<RoomId, ViewId>,
    doors: BTreeSet<ObjectId>,
    /// The topics that each line of words gives, by the line's index.
    topics: BTreeMap<usize, Vec<TopicId>>,
    /// The effect that calls each routine, by the routine's rank.
    calls: BTreeMap<usize, Effect>,
    /// The mentions of numbered objects that are right only if one room holds the object.
    single_things: Vec<(ObjectId, Span)>,
}

/// What the expression or the effect being read may refer to.
#[derive(Clone, Copy)]
struct Scope {
    /// Whether there is a first object typed, which object number 0 stands for.
    has_first: bool,
    /// Whether there may be objects typed, which `OBJET1` and `OBJET2` stand for.
    has_nouns: bool,
    may_draw: bool,
}

/// The scope outside any rule. A description may be printed in answer to a command.
impl Default for Scope {
    fn default() -> Self {
        Self {
            has_first: false,
            has_nouns: true,
            may_draw: true,
        }
    }
}

impl<'a> Reader<'a> {
    /// The line of a directive that a script may hold only once.
    fn only(&mut self, directive: &str) -> Option<&'a Line> {
        let mut lines = self.script.all(directive);
        let first = lines.next()?;
        for line in lines {
            self.given_twice(&tr!("`{}`", self.script.spell(directive)), line, first);
        }
        Some(first)
    }

    fn given_twice(&mut self, what: &Message, line: &Line, first: &Line) {
        self.report.push(
            Diagnostic::error(
                "given-twice",
                tr!("{what} is given twice", "{what} figure deux fois"; what),
            )
            .at(&line.span)
            .related(&first.span, tr!("first here", "la première fois ici")),
        );
    }

    fn reported<T>(&mut self, outcome: Result<T, Diagnostic>) -> Option<T> {
        outcome.map_err(|fault| self.report.push(fault)).ok()
    }

    /// The game's world. A game has none until its script uses something that needs one.
    fn world(&mut self) -> &mut World {
        self.game.world_mut()
    }

    /// Returns a value that only has a meaning in a world, and gives the game one.
    fn in_world<T>(&mut self, value: T) -> T {
        self.world();
        value
    }
}
