//! The state of an assembly: its files, its passes, and how faults are told.

use super::assets::{Assets, Pens};
use super::block::Macro;
use super::lexer::{self, Place, Token};
use super::library;
use super::memory::{Clash, Memory};
use super::names::{Name, Names};
use super::program::{Program, Statement};
use super::symbols::{Symbol, Symbols};
use crate::diagnostic::{Diagnostic, Diagnostics, Source, Span};
use crate::files::{Files, MAX_TEXT_BYTES};
use rustc_hash::FxHashMap;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

const MAX_PASSES: usize = 50;
const MAX_ERRORS: usize = 100;
/// Tokens read and bytes made in all the passes: some fifty times what fills the 64K with plain code.
const MAX_WORK: usize = 10_000_000;
const CALLS_SHOWN: usize = 4;

/// Why a statement was left. Its fault, if any, is already recorded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    Statement,
    /// `end`.
    File,
    /// To go on would take for ever, or would only find false faults.
    Assembly,
}

pub type Outcome<T = ()> = Result<T, Stop>;

pub struct Assembler<'a> {
    pub files: &'a dyn Files,
    given: &'a [(String, i64)],
    sources: Vec<Source>,
    tokens: HashMap<PathBuf, Result<Rc<[Token]>, Diagnostic>>,
    pub binaries: HashMap<PathBuf, Result<Rc<[u8]>, Diagnostic>>,
    pub assets: Assets,
    pub names: Names,
    pub symbols: Symbols,
    pub pass: Pass,
    work: usize,
    /// Where each name of a file leads, by the path that it spells.
    pub located: HashMap<PathBuf, PathBuf>,
}

/// What each pass starts afresh.
pub struct Pass {
    pub memory: Memory,
    pub entry: Option<u16>,
    pub macros: FxHashMap<Name, Rc<Macro>>,
    pub pens: Option<Pens>,
    /// Those that the last `deffont` added to ASCII.
    pub extra_characters: Vec<char>,
    /// The last global label.
    pub scope: Option<Name>,
    pub labels: Vec<Name>,
    pub statement: Place,
    /// The address of the statement's first byte.
    pub here: usize,
    /// The macro calls that led here, outermost first.
    pub calls: Vec<Place>,
    /// Of includes, macros and repeats.
    pub depth: usize,
    pub expansions: usize,
    has_faults: bool,
    /// None in the passes that only look for the symbols' values.
    errors: Option<Diagnostics>,
    told: HashSet<(Place, Option<Place>)>,
}

impl Pass {
    fn new(errors: Option<Diagnostics>) -> Self {
        Self {
            memory: Memory::new(),
            entry: None,
            macros: FxHashMap::default(),
            pens: None,
            extra_characters: Vec::new(),
            scope: None,
            labels: Vec::new(),
            statement: Place::default(),
            here: 0,
            calls: Vec::new(),
            depth: 0,
            expansions: 0,
            has_faults: false,
            errors,
            told: HashSet::new(),
        }
    }
}

impl<'a> Assembler<'a> {
    pub fn new(files: &'a dyn Files, given: &'a [(String, i64)]) -> Self {
        Self {
            files,
            given,
            sources: Vec::new(),
            tokens: HashMap::new(),
            binaries: HashMap::new(),
            assets: Assets::default(),
            names: Names::with_keywords(),
            symbols: Symbols::default(),
            pass: Pass::new(None),
            work: 0,
            located: HashMap::new(),
        }
    }

    pub fn assemble(mut self, entry: &Path) -> Result<Program, Diagnostics> {
        let tokens = self.load(entry)?;
        for passes in 1.. {
            let before = self.symbols.clone();
            let work_before = self.work;
            if self.run_pass(&tokens, None) == Err(Stop::Assembly) {
                return Err(self.pass.errors.unwrap_or_default());
            }
            match self.symbols.end_pass() {
                Some(symbol) if passes == MAX_PASSES => {
                    let hint = "its value changes the size or the presence of the code before it";
                    return Err(self.about(&symbol, "never settles").hint(hint).into());
                }
                Some(_) => {}
                None if self.pass.has_faults => {
                    // The same pass again, which stops where it did, but now in words.
                    (self.symbols, self.work) = (before, work_before);
                    let _ = self.run_pass(&tokens, Some(Diagnostics::default()));
                    return Err(self.pass.errors.unwrap_or_default());
                }
                None => break,
            }
        }
        match self.symbols.iter().find(|symbol| symbol.value.is_none()) {
            Some(symbol) => Err(self.about(symbol, "has a circular definition").into()),
            None => Ok(self.program()),
        }
    }

    fn run_pass(&mut self, tokens: &[Token], errors: Option<Diagnostics>) -> Outcome {
        self.pass = Pass::new(errors);
        for (name, value) in self.given {
            // Of two with one name, the first holds.
            let _ = self.symbols.define(Symbol {
                name: self.names.get(name),
                value: Some(*value),
                place: None,
                is_variable: false,
            });
        }
        self.run(tokens)
    }

    fn about(&self, symbol: &Symbol, fault: &str) -> Diagnostic {
        let name = self.names.as_written(symbol.name);
        Diagnostic {
            span: symbol.place.map(|place| self.span(place)),
            ..Diagnostic::error(format!("`{name}` {fault}"))
        }
    }

    fn program(&self) -> Program {
        let memory = &self.pass.memory;
        let extent = memory.extent();
        let mut statements: Vec<_> = (memory.pieces.iter())
            .map(|piece| Statement {
                address: piece.address,
                bytes: piece.stored.start - extent.start..piece.stored.end - extent.start,
                span: self.span(piece.place),
            })
            .collect();
        statements.sort_by_key(|statement| statement.address);
        let public = (self.symbols.iter()).filter(|symbol| !self.names.is_private(symbol.name));
        let symbols = public.filter_map(|symbol| {
            let name = self.names.spelling(symbol.name);
            Some((name.to_lowercase(), (name.to_owned(), symbol.value?)))
        });
        let labels = (self.pass.labels.iter()).filter(|&&name| !self.names.is_private(name));
        let mut instructions = memory.instructions.clone();
        instructions.sort_unstable();
        Program {
            instructions,
            labels: Vec::from_iter(labels.map(|&name| self.names.spelling(name).to_owned())),
            origin: extent.start as u16,
            bytes: memory.bytes[extent].to_vec(),
            entry: self.pass.entry,
            symbols: symbols.collect(),
            statements,
        }
    }

    pub fn load(&mut self, path: &Path) -> Result<Rc<[Token]>, Diagnostic> {
        let entry = self.tokens.entry(path.to_owned()).or_insert_with(|| {
            let source = library::source(path).unwrap_or_else(|| self.files.source(path))?;
            let sizes = self
                .sources
                .iter()
                .chain([&source])
                .map(|it| it.text().len());
            if sizes.sum::<usize>() > MAX_TEXT_BYTES {
                let cause = format!(
                    "the source has more than {} MB in all",
                    MAX_TEXT_BYTES >> 20
                );
                return Err(Diagnostic::in_file(path, cause));
            }
            let tokens = lexer::tokens(source.text(), self.sources.len() as u32, &mut self.names);
            self.sources.push(source);
            Ok(tokens.into())
        });
        entry.clone()
    }

    pub fn source(&self, place: Place) -> &Source {
        &self.sources[place.file as usize]
    }

    pub fn span(&self, place: Place) -> Span {
        self.source(place).span(place.range())
    }

    pub fn text(&self, place: Place) -> &str {
        &self.source(place).text()[place.range()]
    }

    /// From the first token to the last of its line: in a macro they come from several lines.
    /// With no tokens, the statement.
    pub fn place(&self, tokens: &[Token]) -> Place {
        let mut places = tokens.iter().map(|token| token.place);
        let first = places.next().unwrap_or(self.pass.statement);
        let last = places.rfind(|it| (it.file, it.line) == (first.file, first.line));
        Place {
            end: last.map_or(first.end, |last| last.end.max(first.end)),
            ..first
        }
    }

    /// Records a fault. Its wording is only paid for in the pass that reports.
    pub fn report(&mut self, place: Place, word: impl FnOnce(&Self) -> Diagnostic) -> Stop {
        self.pass.has_faults = true;
        let outermost_call = self.pass.calls.first().copied();
        if self.pass.errors.is_some() && self.pass.told.insert((place, outermost_call)) {
            let told = self.pass.told.len();
            let error = match told {
                ..=MAX_ERRORS => self.with_calls(word(self).at(&self.span(place))),
                _ if told == MAX_ERRORS + 1 => Diagnostic::error("there are more errors"),
                _ => return Stop::Statement,
            };
            self.pass.errors.get_or_insert_default().push(error);
        }
        Stop::Statement
    }

    fn with_calls(&self, mut error: Diagnostic) -> Diagnostic {
        let mut calls = self.pass.calls.clone();
        calls.dedup();
        if calls.len() > CALLS_SHOWN {
            calls.drain(1..=calls.len() - CALLS_SHOWN);
        }
        for &call in calls.iter().rev() {
            error = error.related(&self.span(call), "in this macro call");
        }
        error
    }

    pub fn error(&mut self, place: Place, message: impl Into<String>) -> Stop {
        self.report(place, |_| Diagnostic::error(message))
    }

    /// Tells this fault alone: what lay below was never read, so the others may be false.
    pub fn give_up(&mut self, place: Place, fault: Diagnostic) -> Stop {
        self.pass.errors = Some(Diagnostics::default());
        self.pass.told.clear();
        self.report(place, |_| fault);
        Stop::Assembly
    }

    /// Counts work against the assembly's allowance.
    pub fn spend(&mut self, work: usize) -> Outcome {
        self.work += work;
        if self.work <= MAX_WORK {
            return Ok(());
        }
        let message = format!("the program expands to more than {MAX_WORK} tokens and bytes");
        let fault = Diagnostic::error(message).hint("look for a loop or a macro that does not end");
        Err(self.give_up(self.pass.statement, fault))
    }

    pub fn emit(&mut self, bytes: &[u8]) -> Outcome {
        let statement = self.pass.statement;
        let place = self.pass.calls.first().copied().unwrap_or(statement);
        if let Err(clash) = self.pass.memory.put(bytes, place) {
            self.report(statement, |this| match clash {
                Clash::Beyond(limit) => Diagnostic::error(format!("this goes past &{limit:04X}")),
                Clash::Overlap(address, owner) => {
                    Diagnostic::error(format!("this overwrites &{address:04X}"))
                        .related(&this.span(owner), "which this has filled")
                }
            });
        }
        self.spend(bytes.len())
    }
}
