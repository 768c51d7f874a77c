//! The names and the source lines of what a session runs.

use super::overlays::{self, Overlays};
use crate::asm::Program;
use crate::compile::RuleFinder;
use crate::cpc::{Memory, Register};
use crate::diagnostic::{Diagnostic, Source, Span};
use crate::files::HostFiles;
use crate::game::{Entity, Game, State, Variable};
use crate::session::{Bank, Compiled, Session, Software, SymbolTable};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::Path;

/// Below this value, a symbol that is not a label is more likely a number than an address.
const LOWEST_NAMED: u16 = 0x100;
/// Another toolchain does not say where a routine ends, so none is taken to be longer than this.
const LONGEST_IMPORTED_ROUTINE: u16 = 0x400;

/// The memory that must be mapped at an address for a symbol or a breakpoint to apply there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    Anywhere,
    /// The base 64K, with no other bank over it.
    Base,
    Bank(Bank),
    /// Wherever the program's own statements of this shift are: see [`Program::statements`].
    Overlay(isize),
}

impl Home {
    /// Whether the right RAM is banked in, even if a ROM hides it or other code has replaced it.
    pub(super) fn is_banked_in(self, memory: &Memory, address: u16) -> bool {
        match self {
            Self::Anywhere | Self::Overlay(_) | Self::Bank(Bank::Rom) => true,
            Self::Base => overlays::is_unbanked(memory, address),
            Self::Bank(Bank::Ram(blocks)) => blocks >> memory.block(address) & 1 != 0,
        }
    }
}

/// The kinds of name that an address may have. It is shown by the last kind that it has.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Constant,
    LocalLabel,
    Routine,
}

struct Name {
    text: String,
    kind: Kind,
    home: Home,
}

fn label_kind(name: &str) -> Kind {
    match name.contains('.') {
        true => Kind::LocalLabel,
        false => Kind::Routine,
    }
}

pub struct Symbols {
    subject: Software,
    pub(super) imported: SymbolTable,
    pub(super) overlays: Overlays,
    /// Labels, and the other symbols that may be addresses.
    names: BTreeMap<u16, Vec<Name>>,
    sources: Vec<Source>,
    pub(super) rules: Option<RuleFinder>,
}

impl Symbols {
    pub(super) fn new(session: &Session) -> Self {
        let subject = session.software();
        // The files may have been written again, along with the program.
        let first_read = &session.setup().program.symbols;
        let imported = SymbolTable::read(&first_read.paths, &HostFiles);
        let mut imported = imported.unwrap_or_else(|_| SymbolTable::clone(first_read));
        if let Software::Snapshot(snapshot) = subject {
            imported.add_snapshot(snapshot);
        }
        let compiled = session.compiled();
        let overlays = (subject.program()).map(|it| Overlays::new(it, compiled.is_some()));
        let mut symbols = Self {
            subject: subject.clone(),
            imported,
            overlays: overlays.unwrap_or_default(),
            names: BTreeMap::new(),
            sources: Vec::new(),
            rules: compiled.and_then(|it| RuleFinder::new(&it.build.engine)),
        };
        symbols.names = symbols.list_names();
        symbols.sources = symbols.list_sources();
        symbols
    }

    fn list_names(&self) -> BTreeMap<u16, Vec<Name>> {
        let mut names = BTreeMap::<_, Vec<_>>::new();
        let mut add = |address, text: &str, kind, home| {
            let text = text.to_owned();
            (names.entry(address).or_default()).push(Name { text, kind, home });
        };
        for symbol in &self.imported.symbols {
            let is_surely_a_label = symbol.bank != Bank::ANY_RAM;
            let address = u16::try_from(symbol.value).ok();
            match address.filter(|&it| it >= LOWEST_NAMED || is_surely_a_label) {
                Some(address) if !symbol.is_constant => add(
                    address,
                    &symbol.name,
                    label_kind(&symbol.name),
                    Home::Bank(symbol.bank),
                ),
                _ => {}
            }
        }
        let Some(program) = self.program() else {
            return names;
        };
        let labels = BTreeMap::from_iter(program.shifted_labels().map(|it| (it.0, it)));
        for (name, value) in program.symbols() {
            if let Ok(address @ LOWEST_NAMED..) = u16::try_from(value)
                && name.contains(char::is_lowercase)
                && !labels.contains_key(name)
            {
                add(address, name, Kind::Constant, self.default_home());
            }
        }
        for (name, address, shift) in program.shifted_labels() {
            let home = match self.overlays.covers(shift, address) {
                true => Home::Overlay(shift),
                false => self.default_home(),
            };
            add(address, name, label_kind(name), home);
        }
        names
    }

    fn list_sources(&self) -> Vec<Source> {
        let mut spans = Vec::from_iter(self.overlays.statements().map(|it| &it.1.span));
        if let Some(game) = self.game() {
            spans.extend(game.rooms.values().map(|room| &room.span));
            spans.extend(game.all_rules().map(|rule| &rule.span));
        }
        let sources = BTreeMap::from_iter(spans.iter().map(|it| (it.path(), it.source())));
        sources.into_values().cloned().collect()
    }

    /// The home of a symbol that is not on one of the program's statements.
    fn default_home(&self) -> Home {
        match self.game() {
            Some(_) => Home::Base,
            None => Home::Bank(Bank::ANY_RAM),
        }
    }

    pub(super) fn software(&self) -> &Software {
        &self.subject
    }

    /// Whether these symbols were made from that very build.
    pub(super) fn are_of(&self, software: &Software) -> bool {
        self.program().map(std::ptr::from_ref) == software.program().map(std::ptr::from_ref)
    }

    pub fn program(&self) -> Option<&Program> {
        self.subject.program()
    }

    pub(super) fn compiled(&self) -> Option<&Compiled> {
        match &self.subject {
            Software::Game(compiled) => Some(compiled),
            _ => None,
        }
    }

    pub fn game(&self) -> Option<&Game> {
        self.compiled().map(|it| &it.game)
    }

    pub fn sources(&self) -> &[Source] {
        &self.sources
    }

    /// The value of one of the program's own symbols, or else of an imported one.
    pub fn value(&self, name: &str) -> Option<i64> {
        let own = self.program().and_then(|it| it.symbol(name));
        own.or_else(|| Some(self.imported.find(name)?.value))
    }

    pub fn address(&self, name: &str) -> Option<u16> {
        u16::try_from(self.value(name)?).ok()
    }

    pub fn variable(&self, name: &str) -> Option<Variable> {
        let game = self.game()?;
        (game.variable_named(name)).or_else(|| game.flag_named(name).map(Variable::Named))
    }

    /// Every symbol, and the names of a script's variables, rooms and objects.
    pub fn all_names(&self) -> impl Iterator<Item = &str> {
        let own = self.program().into_iter().flat_map(|it| it.symbols());
        let imported = self.imported.symbols.iter().map(|it| it.name.as_str());
        let of_game = self.game().into_iter().flat_map(|game| {
            let rooms = game.rooms.keys().map(|&id| Entity::Room(id));
            let others = rooms.chain(game.objects.keys().map(|&id| Entity::Object(id)));
            let variables = game.names.public_variables().map(|(_, name)| name);
            variables.chain(others.filter_map(|it| game.names.word(it)))
        });
        own.map(|(name, _)| name).chain(imported).chain(of_game)
    }

    /// Each label, and each other symbol that may be an address, in order of address.
    pub fn addresses(&self) -> impl Iterator<Item = (&str, u16)> {
        (self.names.iter()).flat_map(|(&at, names)| names.iter().map(move |it| (&it.text[..], at)))
    }

    /// The first symbol that an expression names.
    pub(super) fn first_in<'a>(&self, text: &'a str) -> Option<&'a str> {
        let mut words = text.split(|it: char| !it.is_alphanumeric() && !"_.&#$".contains(it));
        words
            .find(|it| self.value(it).is_some() && Register::named(it).is_none_or(|it| it.bits < 8))
    }

    /// Where the code at `address` must be mapped for a breakpoint that `text` places there. That is
    /// the home of the label that `text` starts with.
    pub(super) fn code_home(&self, text: &str, address: u16) -> Home {
        let Some(symbol) = self
            .first_in(text)
            .filter(|it| text.trim_start().starts_with(it))
        else {
            return Home::Anywhere;
        };
        if self.program().and_then(|it| it.symbol(symbol)).is_none() {
            let imported = self.imported.find(symbol).filter(|it| !it.is_constant);
            return imported.map_or(Home::Anywhere, |it| Home::Bank(it.bank));
        }
        let mut labels = self
            .program()
            .into_iter()
            .flat_map(|it| it.shifted_labels());
        let label = labels.find(|it| it.0.eq_ignore_ascii_case(symbol));
        match label.map_or(0, |it| it.2) {
            shift if self.overlays.covers(shift, address) => Home::Overlay(shift),
            _ => Home::Anywhere,
        }
    }

    /// Which RAM a watchpoint that `text` places at `address` is on.
    pub(super) fn data_home(&self, text: &str, address: u16) -> Home {
        match self.code_home(text, address) {
            _ if self.game().is_some() && self.first_in(text).is_some() => Home::Base,
            Home::Overlay(0) => Home::Base,
            home => home,
        }
    }

    /// Whether the engine's symbols apply at an address: it has started, and no ROM or bank hides it.
    pub(super) fn applies(&self, session: &Session, address: u16) -> bool {
        self.is_at_home(Home::Base, session, address)
    }

    pub(super) fn is_at_home(&self, home: Home, session: &Session, address: u16) -> bool {
        // Until the engine has started, its addresses hold the loader.
        let is_loading = self.game().is_some() && !session.engine_has_started();
        let is_the_engine_s = matches!(home, Home::Base | Home::Overlay(_));
        !(is_loading && is_the_engine_s)
            && self.is_mapped(home, session.machine().memory(), address)
    }

    fn is_mapped(&self, home: Home, memory: &Memory, address: u16) -> bool {
        match home {
            Home::Anywhere => true,
            Home::Overlay(shift) => {
                (self.overlays.at(memory, address)).is_some_and(|it| it.0 == shift)
            }
            Home::Bank(Bank::Rom) => memory.is_rom(address),
            _ => !memory.is_rom(address) && home.is_banked_in(memory, address),
        }
    }

    /// The statement that is at an address now.
    pub fn line(&self, session: &Session, address: u16) -> Option<&Span> {
        let (_, statement) = self.overlays.at(session.machine().memory(), address)?;
        (self.game().is_none() || session.engine_has_started()).then_some(&statement.span)
    }

    pub fn name(&self, session: &Session, address: u16) -> Option<&str> {
        let names = self.names.get(&address)?.iter();
        let applicable = names.filter(|it| self.is_at_home(it.home, session, address));
        Some(&applicable.max_by_key(|it| it.kind)?.text)
    }

    /// Names an address by its symbol, or as in `routine+3`, or else by its number.
    pub fn describe(&self, session: &Session, address: u16) -> String {
        let within = (self.routine_name(session.machine().memory(), address))
            .filter(|(_, name)| self.is_at_home(name.home, session, address));
        match (self.name(session, address), within) {
            (Some(name), _) => name.to_owned(),
            (None, Some((start, name))) => format!("{}+{}", name.text, address - start),
            (None, None) => format!("&{address:04X}"),
        }
    }

    /// The address of the routine that holds an instruction.
    pub fn routine(&self, memory: &Memory, address: u16) -> Option<u16> {
        self.routine_name(memory, address).map(|(start, _)| start)
    }

    /// The address and the name of the routine that holds an instruction.
    pub fn named_routine(&self, memory: &Memory, address: u16) -> Option<(u16, &str)> {
        (self.routine_name(memory, address)).map(|(start, name)| (start, name.text.as_str()))
    }

    fn routine_name(&self, memory: &Memory, address: u16) -> Option<(u16, &Name)> {
        let overlay = (self.overlays.at(memory, address)).map(|it| Home::Overlay(it.0));
        let first = match overlay {
            Some(_) => 0,
            None if self.imported.symbols.is_empty() => return None,
            None => address.saturating_sub(LONGEST_IMPORTED_ROUTINE),
        };
        let holds_it = |name: &&Name| match (overlay, name.home) {
            _ if name.kind != Kind::Routine => false,
            (Some(overlay), home) => home == overlay,
            (None, home) => matches!(home, Home::Bank(_)) && self.is_mapped(home, memory, address),
        };
        let mut before = self.names.range(first..=address).rev();
        before.find_map(|(&start, names)| Some((start, names.iter().rfind(holds_it)?)))
    }

    /// The file with this path, or the only one whose path ends like it.
    pub fn source(&self, path: &Path) -> Result<&Source, Diagnostic> {
        let whole = path.canonicalize().ok();
        let is_same = |source: &&Source| {
            source.path() == path || whole.is_some() && source.path().canonicalize().ok() == whole
        };
        if let Some(source) = self.sources.iter().find(is_same) {
            return Ok(source);
        }
        let ends_alike = |it: &&Source| it.path().ends_with(path) || path.ends_with(it.path());
        match Vec::from_iter(self.sources.iter().filter(ends_alike))[..] {
            [source] => Ok(source),
            [] => Err(Diagnostic::in_file(
                "unknown-source",
                path,
                "no code comes from such a file",
            )),
            [first, second, ..] => Err(Diagnostic::in_file(
                "ambiguous-source",
                path,
                format!("this could be {first:?} or {second:?}"),
            )),
        }
    }

    pub fn state(&self, session: &Session) -> Option<State> {
        (self.game().is_some() && session.game_has_begun()).then(|| session.state())
    }

    /// The addresses that hold the game's state.
    pub fn state_bytes(&self) -> Option<RangeInclusive<u16>> {
        let start = self.address("state")?;
        Some(start..=start.saturating_add(self.address("STATE_BYTES")?.saturating_sub(1)))
    }

    /// The addresses of the engine's routines that change the state. While they run, a word may be
    /// half written.
    pub fn state_writers(&self) -> Option<RangeInclusive<u16>> {
        let program = self.program()?;
        let file = program.line_at(self.address("state_write")?)?.path();
        let mut addresses = program.lines().filter(|(_, span)| span.path() == file);
        Some(addresses.next()?.0..=addresses.last()?.0)
    }
}
