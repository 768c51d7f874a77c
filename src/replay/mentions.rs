//! Finds the names that a replay mentions, without running it. Faulty lines are skipped, since an
//! editor asks for this while the replay is being written.

use super::parse::parse_line;
use super::syntax::{Check, Contents, Name, Operand, Placed, Replay, StateCheck, Step, Target};
use super::words::Words;
use crate::diagnostic::{Diagnostic, Source, Span};
use crate::files::Files;
use crate::game::{Entity, Game, Place, ViewId};
use crate::text::unquoted;
use std::path::PathBuf;

/// What a name must refer to, where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Room,
    Object,
    /// An object or a flag.
    Possession,
    Place,
    View(ViewId),
    Variable,
    /// A symbol of a Z80 program.
    Symbol,
    /// The words that the player types.
    Command,
}

pub struct Mention {
    pub role: Role,
    /// The name, without any quotes.
    pub span: Span,
}

#[derive(Default)]
pub struct Mentions {
    /// The file of the `game` or `load` line, and where that line names it.
    pub target: Option<(PathBuf, Span)>,
    pub names: Vec<Mention>,
}

pub fn find(source: &Source, files: &dyn Files) -> Mentions {
    let mut replay = Replay::default();
    for line in source.lines() {
        let mut words = Words::new(line, files);
        if !words.is_done() {
            _ = parse_line(&mut words, &mut replay);
        }
    }
    let target = replay.target.map(|target| match target.value {
        Target::Script(path) | Target::Program(path) => (path, target.span),
    });
    let mut mentions = Mentions {
        target,
        names: Vec::new(),
    };
    mentions.add_names(replay.start.iter().map(|room| (Role::Room, room)));
    for step in &replay.steps {
        match &step.value {
            Step::Command(words) => mentions.add_within(Role::Command, &step.span, words),
            Step::WaitForTimer(name) => mentions.add_within(Role::Variable, name, name.text()),
            Step::WaitForMemory(contents, _) | Step::Poke(contents) => {
                mentions.add_symbols(contents)
            }
            Step::Set(_, value) => mentions.add_symbol(value),
            Step::Call(call) => mentions.add_symbol(&call.address),
            Step::Expect { check, .. } => match check {
                Check::State(check) => mentions.add_check(check),
                Check::Memory(contents) => mentions.add_symbols(contents),
                Check::Register(_, _, value) => mentions.add_symbol(value),
                _ => {}
            },
            _ => {}
        }
    }
    mentions
}

impl Mentions {
    fn add_within(&mut self, role: Role, words: &Span, name: &str) {
        if let Some(at) = words.text().find(name) {
            let span = words.slice(at..at + name.len());
            self.names.push(Mention { role, span });
        }
    }

    fn add_names<'a>(&mut self, names: impl IntoIterator<Item = (Role, &'a Name)>) {
        for (role, name) in names {
            self.add_within(role, &name.span, unquoted(name.span.text()));
        }
    }

    fn add_symbols(&mut self, contents: &Contents) {
        self.add_symbol(&contents.address);
        contents.values.iter().for_each(|it| self.add_symbol(it));
    }

    fn add_symbol(&mut self, operand: &Placed<Operand>) {
        if let Operand::Symbol(name, _) = &operand.value {
            self.add_within(Role::Symbol, &operand.span, name);
        }
    }

    fn add_check(&mut self, check: &StateCheck) {
        match check {
            StateCheck::Room(room) | StateCheck::Exit(_, Some(room)) => {
                self.add_names([(Role::Room, room)]);
            }
            StateCheck::Has(name) => self.add_names([(Role::Possession, name)]),
            StateCheck::Here(name) | StateCheck::Status(name, _) => {
                self.add_names([(Role::Object, name)]);
            }
            StateCheck::At(name, place) => {
                self.add_names([(Role::Object, name), (Role::Place, place)])
            }
            StateCheck::View(view) => {
                self.add_within(Role::View(view.value), &view.span, view.span.text());
            }
            StateCheck::Variable(name, ..) | StateCheck::TextVariable(name, _) => {
                self.add_within(Role::Variable, name, name.text());
            }
            _ => {}
        }
    }
}

impl Mention {
    /// The part of a game that this names, if it names one. The error is for a name that the game
    /// lacks.
    pub fn entity(&self, game: &Game) -> Result<Option<Entity>, Diagnostic> {
        let name = self.span.text();
        let object = || game.object_named(name).map(Entity::Object);
        let found = match self.role {
            Role::Room => game.room_named(name).map(Entity::Room),
            Role::Object => object(),
            Role::Possession => {
                object().or_else(|fault| game.flag_named(name).map(Entity::Flag).ok_or(fault))
            }
            // The keywords for places name no entity, so it does not matter where the player is.
            Role::Place => match (game.room_named(name), game.place_named(name, 0.into())) {
                (Ok(room), _) => Ok(Entity::Room(room)),
                (_, Ok(Place::In(thing))) => Ok(Entity::Object(game.things[thing].object)),
                (_, Ok(_)) => return Ok(None),
                (_, Err(fault)) => Err(fault),
            },
            Role::View(view) => Ok(Entity::View(view)),
            Role::Variable => (game.variable_named(name).map(Entity::Variable))
                .or(game.text_variable_named(name).map(Entity::TextVariable))
                .ok_or_else(|| {
                    let message = format!("the game has no variable `{name}`");
                    let known = game.names.public_variables().map(|(_, known)| known);
                    Diagnostic::error("unknown-variable", message).suggest(name, known)
                }),
            Role::Symbol | Role::Command => return Ok(None),
        };
        found.map(Some).map_err(|fault| fault.at(&self.span))
    }
}
