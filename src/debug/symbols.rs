//! The names and the source lines of what a session runs.

use crate::asm::Program;
use crate::compile::RuleFinder;
use crate::cpc::Memory;
use crate::diagnostic::{Diagnostic, Source, Span};
use crate::game::{Game, Rule, State, Variable};
use crate::session::{Session, Software};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::Path;

/// Below this value, a symbol that is not a label is more likely a number than an address.
const LOWEST_NAMED: u16 = 0x100;
const BLOCK: u16 = 0x4000;

pub struct Symbols {
    subject: Software,
    /// Labels, and the other symbols that may be addresses.
    names: BTreeMap<u16, String>,
    /// The labels that are not local.
    routines: BTreeMap<u16, String>,
    sources: Vec<Source>,
    pub rules: Option<RuleFinder>,
}

impl Symbols {
    pub fn new(subject: &Software) -> Self {
        let (mut names, mut routines, mut sources) =
            (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
        let mut add_source = |span: &Span| {
            if !sources.contains_key(span.path()) {
                sources.insert(span.path().to_owned(), span.source().clone());
            }
        };
        if let Some(program) = program_of(subject) {
            for (name, value) in program
                .symbols()
                .filter(|(name, _)| name.contains(char::is_lowercase))
            {
                if let Ok(address @ LOWEST_NAMED..) = u16::try_from(value) {
                    names.insert(address, name.to_owned());
                }
            }
            for (name, address) in program.labels() {
                if !name.contains('.') {
                    routines.insert(address, name.to_owned());
                }
                names.insert(address, name.to_owned());
            }
            names.extend(routines.clone());
            program.lines().for_each(|(_, span)| add_source(span));
        }
        let mut rules = None;
        if let Software::Game(compiled) = subject {
            compiled
                .game
                .rooms
                .values()
                .for_each(|room| add_source(&room.span));
            compiled
                .game
                .all_rules()
                .for_each(|rule| add_source(&rule.span));
            rules = RuleFinder::new(&compiled.build.engine);
        }
        Self {
            subject: subject.clone(),
            names,
            routines,
            sources: sources.into_values().collect(),
            rules,
        }
    }

    pub fn program(&self) -> Option<&Program> {
        program_of(&self.subject)
    }

    pub fn game(&self) -> Option<&Game> {
        match &self.subject {
            Software::Game(compiled) => Some(&compiled.game),
            _ => None,
        }
    }

    pub fn sources(&self) -> &[Source] {
        &self.sources
    }

    pub fn address(&self, name: &str) -> Option<u16> {
        u16::try_from(self.program()?.symbol(name)?).ok()
    }

    pub fn variable(&self, name: &str) -> Option<Variable> {
        self.game()?.variable_named(name)
    }

    /// Whether the symbols apply at an address: the program is mapped there, and not a ROM, a bank
    /// or the engine's loader.
    pub fn applies(&self, session: &Session, address: u16) -> bool {
        let has_started = !session.has_engine() || session.engine_has_started();
        has_started && self.is_mapped(session.machine().memory(), address)
    }

    fn is_mapped(&self, memory: &Memory, address: u16) -> bool {
        let is_unbanked = memory.block(address) == usize::from(address / BLOCK);
        !memory.is_rom(address) && (is_unbanked || self.game().is_none())
    }

    pub fn line(&self, session: &Session, address: u16) -> Option<&Span> {
        (self.program()?.line_at(address)).filter(|_| self.applies(session, address))
    }

    pub fn name(&self, session: &Session, address: u16) -> Option<&str> {
        let name = self.names.get(&address).map(String::as_str);
        name.filter(|_| self.applies(session, address))
    }

    /// Names an address by its symbol, or as in `routine+3`, or else by its number.
    pub fn describe(&self, session: &Session, address: u16) -> String {
        let within = self
            .line(session, address)
            .and(self.routines.range(..=address).next_back());
        match (self.name(session, address), within) {
            (Some(name), _) => name.to_owned(),
            (None, Some((start, name))) => format!("{name}+{}", address - start),
            (None, None) => format!("&{address:04X}"),
        }
    }

    /// The address of the routine that holds an instruction.
    pub fn routine(&self, memory: &Memory, address: u16) -> Option<u16> {
        let program = self.program()?;
        let extent = usize::from(program.origin)..usize::from(program.origin) + program.bytes.len();
        let is_inside = extent.contains(&address.into()) && self.is_mapped(memory, address);
        let (&start, _) = self.routines.range(..=address).next_back()?;
        is_inside.then_some(start)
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

    /// The rule that IY points to, while the engine tries it or carries it out.
    pub fn rule(&self, session: &Session) -> Option<&Rule> {
        let machine = session.machine();
        self.rules?
            .rule(self.game()?, machine.memory(), machine.registers().iy)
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

fn program_of(subject: &Software) -> Option<&Program> {
    match subject {
        Software::Game(compiled) => Some(&compiled.build.engine),
        Software::Code(program) => Some(program),
        _ => None,
    }
}
