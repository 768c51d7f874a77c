//! Holds the state of an assembly, runs its passes, and collects its errors.

use super::assets::{Assets, Pens};
use super::block::Macro;
use super::lexer::{self, Place, Token};
use super::library;
use super::memory::{Memory, StoreError};
use super::names::{Name, Names};
use super::program::{Program, Statement};
use super::symbols::{Symbol, Symbols};
use super::{Dialect, foreign};
use crate::diagnostic::{Diagnostic, Diagnostics, Message, Source, Span};
use crate::files::{Files, MAX_TEXT_BYTES};
use rustc_hash::FxHashMap;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

const MAX_PASSES: usize = 50;
const MAX_ERRORS: usize = 100;
/// The limit on work, which counts the tokens read and the bytes emitted in all the passes. It is
/// about fifty times what it takes to fill the 64K with plain code.
const MAX_WORK: usize = 10_000_000;
/// The most macro calls that an error message lists.
const CALLS_SHOWN: usize = 4;

/// How much of the source is abandoned. The error that caused it, if any, is already recorded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    /// Only the rest of this statement is skipped.
    Statement,
    /// The rest of this file is skipped, because of an `end` directive.
    File,
    /// The whole assembly stops, because going on would never finish or would only find spurious
    /// errors.
    Assembly,
}

pub type Outcome<T = ()> = Result<T, Stop>;

/// The result of assembling a source in one dialect, with signs of how well that dialect suits it.
pub struct Attempt {
    pub result: Result<Program, Diagnostics>,
    /// The words that were taken for labels, but that nothing uses and that might be instructions.
    pub unused_bare_labels: Vec<Span>,
    /// Whether the rest of the source was left unread, so that the errors are not all known.
    pub stopped_early: bool,
}

pub struct Assembler<'a> {
    pub dialect: Dialect,
    pub files: &'a dyn Files,
    /// The symbols that the caller defines before the first line.
    predefined: &'a [(String, i64)],
    sources: Vec<Source>,
    tokens: HashMap<PathBuf, Result<Rc<[Token]>, Diagnostic>>,
    pub binaries: HashMap<PathBuf, Result<Rc<[u8]>, Diagnostic>>,
    pub assets: Assets,
    pub names: Names,
    pub symbols: Symbols,
    pub pass: Pass,
    /// The work done so far, which may not exceed [`MAX_WORK`].
    work: usize,
    /// Maps a path as the source spells it to the file that was found, whose case may differ.
    pub resolved_paths: HashMap<PathBuf, PathBuf>,
    stopped_early: bool,
}

/// The state that is reset at the start of each pass.
pub struct Pass {
    pub memory: Memory,
    pub entry: Option<u16>,
    pub macros: FxHashMap<Name, Rc<Macro>>,
    pub pens: Option<Pens>,
    /// The characters that the last `deffont` added after ASCII.
    pub extra_characters: Vec<char>,
    /// The last global label, to which local labels belong.
    pub scope: Option<Name>,
    /// Each label, with how far the code that follows it is stored from where it runs.
    pub labels: Vec<(Name, isize)>,
    /// The last label as it was written, with its address.
    pub last_label: Option<(Name, usize)>,
    pub foreign: foreign::State,
    /// The place of the statement that is being assembled.
    pub statement: Place,
    /// The address of the statement's first byte, which is the value of `$`.
    pub here: usize,
    /// The macro calls that led here, outermost first.
    pub calls: Vec<Place>,
    /// How deeply includes, macros and loops are nested.
    pub depth: usize,
    /// The number of expansions so far, which makes private names unique.
    pub expansions: usize,
    has_errors: bool,
    /// The messages. This is `None` in the passes that only compute the symbols' values.
    errors: Option<Diagnostics>,
    /// The places already reported, each with the outermost macro call that led to it.
    reported: HashSet<(Place, Option<Place>)>,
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
            last_label: None,
            foreign: foreign::State::default(),
            statement: Place::default(),
            here: 0,
            calls: Vec::new(),
            depth: 0,
            expansions: 0,
            has_errors: false,
            errors,
            reported: HashSet::new(),
        }
    }
}

impl<'a> Assembler<'a> {
    pub fn new(files: &'a dyn Files, predefined: &'a [(String, i64)], dialect: Dialect) -> Self {
        Self {
            dialect,
            stopped_early: false,
            files,
            predefined,
            sources: Vec::new(),
            tokens: HashMap::new(),
            binaries: HashMap::new(),
            assets: Assets::default(),
            names: Names::with_keywords(dialect),
            symbols: Symbols::default(),
            pass: Pass::new(None),
            work: 0,
            resolved_paths: HashMap::new(),
        }
    }

    pub fn attempt(mut self, entry: &Path) -> Attempt {
        Attempt {
            result: self.assemble(entry),
            unused_bare_labels: self.unused_bare_labels(),
            stopped_early: self.stopped_early,
        }
    }

    pub fn assemble(&mut self, entry: &Path) -> Result<Program, Diagnostics> {
        let tokens = self.load(entry)?;
        for passes in 1.. {
            let before = self.symbols.clone();
            let work_before = self.work;
            if self.run_pass(&tokens, None) == Err(Stop::Assembly) {
                self.stopped_early = true;
                return Err(self.pass.errors.take().unwrap_or_default());
            }
            match self.symbols.end_pass() {
                Some(symbol) if passes == MAX_PASSES => {
                    let hint = "its value changes the size or the presence of the code before it";
                    return Err(self
                        .symbol_error(&symbol, "never settles")
                        .hint(hint)
                        .into());
                }
                Some(_) => {}
                None if self.pass.has_errors => {
                    // Repeat the last pass from the same state, this time building the messages.
                    (self.symbols, self.work) = (before, work_before);
                    let _ = self.run_pass(&tokens, Some(Diagnostics::default()));
                    return Err(self.pass.errors.take().unwrap_or_default());
                }
                None => break,
            }
        }
        match self.symbols.iter().find(|symbol| symbol.value.is_none()) {
            Some(symbol) => Err(self
                .symbol_error(symbol, "has a circular definition")
                .into()),
            None => Ok(self.program()),
        }
    }

    fn run_pass(&mut self, tokens: &[Token], errors: Option<Diagnostics>) -> Outcome {
        self.pass = Pass::new(errors);
        for (name, value) in self.predefined {
            // If the caller gives a name twice, its first value is kept.
            let _ = self.symbols.define(Symbol {
                name: self.names.intern(name),
                value: Some(*value),
                fraction: 0.0,
                place: None,
                is_variable: false,
            });
        }
        let outcome = self.run(tokens);
        if outcome != Err(Stop::Assembly) {
            self.finish_foreign_pass();
        }
        outcome
    }

    fn symbol_error(&self, symbol: &Symbol, error: &str) -> Diagnostic {
        let name = self.names.as_written(symbol.name);
        Diagnostic {
            span: symbol.place.map(|place| self.span(place)),
            ..Diagnostic::error("invalid-symbol", format!("`{name}` {error}"))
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
        let labels = (self.pass.labels.iter()).filter(|it| !self.names.is_private(it.0));
        let labels = labels.map(|&(name, shift)| (self.names.spelling(name).to_owned(), shift));
        let mut instructions = memory.instructions.clone();
        instructions.sort_unstable();
        Program {
            instructions,
            labels: labels.collect(),
            origin: extent.start as u16,
            bytes: memory.bytes[extent].to_vec(),
            entry: self.pass.entry,
            dialects: vec![self.dialect],
            saves: self.saves(),
            warnings: self.pass.foreign.warnings.clone(),
            symbols: symbols.collect(),
            statements,
        }
    }

    /// Returns the tokens of a file, which is read only the first time.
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
                return Err(Diagnostic::in_file("input-too-large", path, cause));
            }
            let file = self.sources.len() as u32;
            let tokens = lexer::tokenize(source.text(), file, &mut self.names, self.dialect);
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

    /// The place from the first token to the last one on the same line; after a macro's expansion,
    /// the others may come from elsewhere. With no tokens, it is the place of the current
    /// statement.
    pub fn place(&self, tokens: &[Token]) -> Place {
        let mut places = tokens.iter().map(|token| token.place);
        let first = places.next().unwrap_or(self.pass.statement);
        let last = places.rfind(|it| (it.file, it.line_start) == (first.file, first.line_start));
        Place {
            end: last.map_or(first.end, |last| last.end.max(first.end)),
            ..first
        }
    }

    /// Records an error. `describe` is called only in the pass that builds the messages, since most
    /// errors of earlier passes are just unresolved forward references.
    pub fn report(&mut self, place: Place, describe: impl FnOnce(&Self) -> Diagnostic) -> Stop {
        self.pass.has_errors = true;
        let outermost_call = self.pass.calls.first().copied();
        if self.pass.errors.is_some() && self.pass.reported.insert((place, outermost_call)) {
            let reported = self.pass.reported.len();
            let error = match reported {
                ..=MAX_ERRORS => self.with_calls(describe(self).at(&self.span(place))),
                _ if reported == MAX_ERRORS + 1 => {
                    Diagnostic::error("too-many-diagnostics", "there are more errors")
                }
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

    pub fn error(&mut self, place: Place, message: impl Into<Message>) -> Stop {
        self.report(place, |_| Diagnostic::error("invalid-assembly", message))
    }

    /// Stops the assembly with this error alone. The rest of the source has not been read, so the
    /// errors found so far may be spurious.
    pub fn give_up(&mut self, place: Place, error: Diagnostic) -> Stop {
        self.pass.errors = Some(Diagnostics::default());
        self.pass.reported.clear();
        self.report(place, |_| error);
        Stop::Assembly
    }

    /// Adds to the work done, and stops the assembly if that exceeds [`MAX_WORK`].
    pub fn count_work(&mut self, work: usize) -> Outcome {
        self.work += work;
        if self.work <= MAX_WORK {
            return Ok(());
        }
        let message = format!("the program expands to more than {MAX_WORK} tokens and bytes");
        let error = Diagnostic::error("assembly-too-large", message)
            .hint("look for a loop or a macro that does not end");
        Err(self.give_up(self.pass.statement, error))
    }

    /// Stores bytes at the current address. Inside a macro, they are attributed to the outermost
    /// call.
    pub fn emit(&mut self, bytes: &[u8]) -> Outcome {
        if self.divert(bytes) {
            return self.count_work(bytes.len());
        }
        let statement = self.pass.statement;
        let place = self.pass.calls.first().copied().unwrap_or(statement);
        if let Err(clash) = self.pass.memory.put(bytes, place) {
            self.report(statement, |this| match clash {
                StoreError::PastLimit(limit) => {
                    Diagnostic::error("past-memory-limit", format!("this goes past &{limit:04X}"))
                }
                StoreError::Overlap(address, owner) => {
                    Diagnostic::error("code-overlaps", format!("this overwrites &{address:04X}"))
                        .related(&this.span(owner), "which this has filled")
                }
            });
        }
        self.count_work(bytes.len())
    }
}
