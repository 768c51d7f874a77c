//! A project is a script or a Z80 program with all that it includes, as the editor has it now.

use super::documents::{Documents, tidy};
use super::symbols::{self, Key, Kind, Symbol};
use crate::asm::outline;
use crate::diagnostic::{Diagnostic, Diagnostics, Span};
use crate::files::{Files, has_extension};
use crate::game::{Entity, Game};
use crate::replay::mentions::{Mention, Role};
use crate::text::folded;
use crate::{replay, script};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// How many lines of a scenario may be set aside, so that the rest can be read.
const MAX_BROKEN_LINES: usize = 4;
/// How many lines are suspected for a YAML error, from the one that it names upwards.
const SUSPECT_LINES: usize = 3;
/// The words with which a command takes a choice of a scenario.
const GO_VERBS: [&str; 6] = ["GO", "ALLER", "AVANCER", "VA", "VAIS", "ALLEZ"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileType {
    Script,
    Scenario,
    Replay,
    Z80,
}

impl FileType {
    /// A YAML file is a scenario only if it has rooms. Editors send other tools' YAML too.
    pub fn of(path: &Path, documents: &Documents) -> Option<Self> {
        let is_rooms = |line: &str| {
            let key = line
                .split_once(':')
                .map(|(key, _)| key.trim_end().trim_matches(['"', '\'']));
            key.is_some_and(|key| {
                ["rooms", "salles"]
                    .iter()
                    .any(|it| key.eq_ignore_ascii_case(it))
            })
        };
        match () {
            _ if script::is_scenario(path) => {
                (documents.text(path).lines().any(is_rooms)).then_some(Self::Scenario)
            }
            _ if script::is_script(path) => Some(Self::Script),
            _ if replay::is_replay(path) => Some(Self::Replay),
            _ => (has_extension(path, "asm") || has_extension(path, "z80")).then_some(Self::Z80),
        }
    }
}

pub struct Project {
    /// The file that the compiler is given.
    pub entry: PathBuf,
    /// The files that were read, or looked for.
    pub files: BTreeSet<PathBuf>,
    /// Whether it includes one of dedale's Z80 drivers.
    pub uses_drivers: bool,
    /// What could be read of the game. A Z80 program has none.
    pub game: Option<Arc<Game>>,
    /// What reading a script finds. Those of a Z80 program come from assembling it, in the background.
    pub diagnostics: Diagnostics,
    pub symbols: Vec<Symbol>,
}

impl Project {
    pub fn read(entry: &Path, documents: &Documents) -> Self {
        let mut project = Self {
            entry: entry.to_owned(),
            files: BTreeSet::from([entry.to_owned()]),
            uses_drivers: false,
            game: None,
            diagnostics: Diagnostics::default(),
            symbols: Vec::new(),
        };
        if !script::is_script(entry) {
            project.add_z80(entry, documents);
            return project;
        }
        let files = Recorder {
            documents,
            read: RefCell::default(),
            listings: RefCell::default(),
        };
        let (mut game, mut diagnostics) = script::read(entry, &files, false);
        if syntax_error(&diagnostics).is_some() {
            (game, diagnostics) = read_around_broken_lines(entry, documents, (game, diagnostics));
        }
        project.files.extend(files.read.take());
        project.symbols = symbols::of_game(&game);
        for native in game.natives() {
            project.add_z80(&native.source.path, documents);
        }
        (project.game, project.diagnostics) = (Some(Arc::new(game)), diagnostics);
        project
    }

    fn add_z80(&mut self, entry: &Path, documents: &Documents) {
        let outline = outline::read(entry, documents);
        let (drivers, own): (Vec<_>, Vec<_>) =
            outline.files.iter().partition(|it| outline::is_driver(it));
        self.uses_drivers |= !drivers.is_empty();
        self.files.extend(own.into_iter().map(|path| tidy(path)));
        symbols::add_z80(&mut self.symbols, outline);
    }

    pub fn is_scenario(&self) -> bool {
        script::is_scenario(&self.entry)
    }

    pub fn caption(&self, symbol: &Symbol) -> Option<String> {
        match symbol.key {
            Key::Entity(entity) => symbols::caption(self.game.as_ref()?, entity),
            Key::Z80(_) => None,
        }
    }

    /// The symbols that a name in a replay refers to, each as its index and the span that names it.
    pub fn resolve(&self, mention: &Mention) -> Vec<(Span, usize)> {
        let find =
            |key: Key, span: Span| Some((span, self.symbols.iter().position(|it| it.key == key)?));
        let (span, name) = (&mention.span, mention.span.text());
        let found = match (mention.role, &self.game) {
            (Role::Symbol, _) => {
                let (global, whole) = (name.split('.').next().unwrap_or(name), name.len());
                let local = (global != name).then(|| (name, global.len() + 1..whole));
                let parts = [(global, 0..global.len())].into_iter().chain(local);
                let found = parts
                    .filter_map(|(key, at)| find(Key::Z80(key.to_lowercase()), span.slice(at)));
                return found.collect();
            }
            // In a scenario, a room's name is also the command that goes there.
            (Role::Command, Some(game)) if self.is_scenario() => {
                // Small words may come between the verb and the name, and a code may follow.
                let words = match name.rsplit_once(' ') {
                    Some((words, code)) if code.parse::<u32>().is_ok() => words.trim_end(),
                    _ => name,
                };
                let verb = folded(words.split(' ').next().unwrap_or_default());
                let has_verb = GO_VERBS.contains(&&verb[..]);
                let breaks = words.match_indices([' ', '\'', '’']).filter(|_| has_verb);
                let mut starts = [0].into_iter().chain(breaks.map(|(at, it)| at + it.len()));
                starts.find_map(|start| {
                    let room = Entity::Room(game.room_named(&words[start..]).ok()?);
                    find(Key::Entity(room), span.slice(start..words.len()))
                })
            }
            (_, Some(game)) => {
                let entity = mention.entity(game).ok().flatten();
                entity.and_then(|entity| find(Key::Entity(entity), span.clone()))
            }
            _ => None,
        };
        Vec::from_iter(found)
    }

    pub fn symbols_of<'a>(&'a self, kinds: &'a [Kind]) -> impl Iterator<Item = &'a Symbol> {
        self.symbols.iter().filter(|it| kinds.contains(&it.kind))
    }
}

/// The error of a scenario that is not valid YAML.
pub fn syntax_error(diagnostics: &Diagnostics) -> Option<&Diagnostic> {
    diagnostics.iter().find(|it| it.code == "invalid-yaml")
}

/// A YAML parser stops at its first error. This blanks the line at fault and reads the scenario
/// again, so that the names and the errors of the other lines are still known.
fn read_around_broken_lines(
    entry: &Path,
    documents: &Documents,
    mut best: (Game, Diagnostics),
) -> (Game, Diagnostics) {
    let error_line = |found: &Diagnostics| Some(syntax_error(found)?.span.as_ref()?.line());
    let (text, mut documents) = (documents.text(entry), documents.clone());
    let (mut lines, mut errors) = (Vec::from_iter(text.split('\n')), Diagnostics::default());
    while let Some(broken) = error_line(&best.1).filter(|_| errors.len() < MAX_BROKEN_LINES) {
        // The parser may notice a fault a little after its line, or blame the text that it continues.
        let is_written = |at: &usize| !lines[*at].trim().is_empty();
        let (above, below) = (0..broken.min(lines.len()), broken..lines.len());
        let above = above.rev().filter(is_written).take(SUSPECT_LINES);
        let mut mended = None;
        let mut furthest = broken + 1;
        for at in above.chain(below.filter(is_written).take(1)) {
            let mut patched = lines.clone();
            // The dash of a list's item stays, for the lines below that belong to the item.
            let rest = lines[at]
                .trim_start()
                .strip_prefix("- ")
                .unwrap_or(lines[at]);
            patched[at] = &lines[at][..lines[at].len() - rest.len()];
            documents.set(entry, &patched.join("\n"));
            let read = script::read(entry, &documents, false);
            let next = error_line(&read.1).unwrap_or(usize::MAX);
            if next > furthest {
                (furthest, mended) = (next, Some((patched, read)));
            }
            if next == usize::MAX {
                break;
            }
        }
        let Some((patched, read)) = mended else { break };
        errors.extend(syntax_error(&best.1).cloned());
        (lines, best) = (patched, read);
    }
    // What is missing may be on a line that was blanked.
    errors.extend(best.1.into_iter().filter(|it| it.code != "missing-key"));
    (best.0, errors)
}

/// Notes the path of each file that is read. It also lists each folder only once, since the reader
/// lists one for every picture.
struct Recorder<'a> {
    documents: &'a Documents,
    read: RefCell<BTreeSet<PathBuf>>,
    listings: RefCell<BTreeMap<PathBuf, Vec<PathBuf>>>,
}

impl Files for Recorder<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.read.borrow_mut().insert(tidy(path));
        self.documents.read(path)
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let mut listings = self.listings.borrow_mut();
        let listing = listings.entry(folder.to_owned());
        listing
            .or_insert_with(|| self.documents.list(folder))
            .clone()
    }

    fn canonical(&self, path: &Path) -> Option<PathBuf> {
        self.documents.canonical(path)
    }
}
