//! The `.avg` language: V0.2 of the PJA scripts, and our extensions. `docs/language.md` describes it.
//!
//! The text is first cut into lines, and every name is declared. Each part of the model then
//! takes the lines that it needs, so the order of a script matters only inside a room.

mod arguments;
mod directives;
mod expression;
mod general;
mod lines;
mod music;
mod names;
mod pictures;
mod results;
mod rooms;
mod rules;
mod screens;
mod vocabulary;
mod zones;

use super::report::Report;
use crate::diagnostic::{Diagnostic, Message, Source, tr};
use crate::files::Files;
use crate::game::{Asset, Game, Status, Verb};
use lines::{Line, Script};
use names::Names;
use std::collections::HashMap;

/// Every directive, verb, result, action, state and word of expressions.
pub fn keywords() -> impl Iterator<Item = String> {
    let directives = directives::ALL
        .iter()
        .map(|known| format!("#{}", known.name));
    let words = (Verb::STANDARD.into_iter().map(|(_, name)| name))
        .chain(results::ALL.iter().map(|(name, _)| *name))
        .chain(Status::USUAL.map(Status::keyword))
        .chain(expression::KEYWORDS);
    directives.chain(words.map(String::from))
}

/// Reads a `.avg` script. The game is complete only if no error was reported.
pub(super) fn read(source: &Source, files: &dyn Files, report: &mut Report) -> Game {
    let mut script = Script::read(source, files, report);
    let mut game = Game::default();
    let names = Names::declare(&mut script, &mut game, report);
    let mut reader = Reader {
        script: &script,
        names,
        files,
        opened: HashMap::new(),
        report,
        game,
    };
    reader.variables();
    reader.labels();
    reader.objects();
    reader.verbs();
    reader.engine_messages();
    reader.views();
    reader.sprites();
    reader.zones();
    reader.music();
    reader.screens();
    reader.picture_settings();
    reader.theme();
    reader.rooms();
    reader.general(source.path());
    reader.game
}

/// Builds the game from a script's lines. Its methods report their own errors, and return `None`
/// after one.
struct Reader<'a> {
    script: &'a Script,
    names: Names,
    files: &'a dyn Files,
    /// A cache of the files opened so far, by the name that the script gives.
    opened: HashMap<String, Asset>,
    report: &'a mut Report,
    game: Game,
}

impl<'a> Reader<'a> {
    /// The line of a directive that a script may hold only once.
    fn only(&mut self, directive: &str) -> Option<&'a Line> {
        let mut lines = self.script.all(directive);
        let first = lines.next()?;
        for line in lines {
            self.given_twice(&tr!("`#{directive}`"), line, first);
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
}
