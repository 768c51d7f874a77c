//! Breakpoints and watchpoints, and the debugger's list of them.

use super::expression::Expression;
use super::symbols::{Home, Symbols};
use super::{Debugger, console, script, view};
use crate::diagnostic::{Diagnostic, Span};
use crate::game::{RoomId, Variable};
use std::ops::RangeInclusive;
use std::path::Path;

#[derive(Clone)]
pub struct Breakpoint {
    pub id: usize,
    /// The breakpoint as the user typed it, with its condition.
    pub description: String,
    pub trap: Trap,
    /// The line that it was set on, if any.
    pub line: Option<Span>,
    pub is_enabled: bool,
    /// Whether it is removed at its first stop.
    pub is_temporary: bool,
    /// How many times the debugger has stopped at it.
    pub hits: usize,
    /// The condition, with its text.
    pub(super) condition: Option<(String, Expression)>,
    /// Whether its place was given by a symbol, which a new build may move or remove.
    pub(super) is_by_name: bool,
    /// Whether it came with the program, in a snapshot or in a file of symbols.
    pub(super) is_imported: bool,
}

impl Breakpoint {
    pub(super) fn condition_text(&self) -> Option<&str> {
        self.condition.as_ref().map(|it| it.0.as_str())
    }

    /// The description without its condition.
    pub(super) fn place(&self) -> &str {
        let condition = self
            .condition_text()
            .map_or(0, |it| " if ".len() + it.len());
        &self.description[..self.description.len() - condition]
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Read,
    Write,
    Both,
}

impl Direction {
    pub fn admits(self, is_write: bool) -> bool {
        self != if is_write { Self::Read } else { Self::Write }
    }
}

/// The event that a breakpoint stops at.
#[derive(Clone)]
pub enum Trap {
    /// Any instruction at these addresses, while that memory is mapped there.
    Address(RangeInclusive<u16>, Home),
    /// The copies of one statement of the source, each at its address while it is mapped there.
    Code(Vec<(u16, Home)>),
    Memory(RangeInclusive<u16>, Direction, Home),
    /// An access to a port. A number below 256 stands for every port with that high byte.
    Port(u16, Direction),
    Raster {
        line: u16,
        column: u8,
    },
    Interrupt,
    /// The firing of a rule that starts at one of these lines, or of any rule of the author's.
    Rule(Option<Vec<Span>>),
    /// The start of the effects of this line of a script.
    ScriptLine(Span),
    /// A move to this room, or to any.
    Room(Option<RoomId>),
    Variable(Variable),
}

impl Trap {
    pub fn is_watchpoint(&self) -> bool {
        matches!(self, Self::Memory(..) | Self::Port(..) | Self::Variable(_))
    }

    /// Whether it is in the terms of a script, rather than of the machine.
    pub fn is_of_script(&self) -> bool {
        matches!(
            self,
            Self::Rule(_) | Self::ScriptLine(_) | Self::Room(_) | Self::Variable(_)
        )
    }

    /// Makes the trap for a line of source, and returns it with the line that it is really on. In
    /// Z80 source, that is the next line that assembled to any bytes.
    fn at_line(symbols: &Symbols, path: &Path, line: usize) -> Result<(Self, Span), Diagnostic> {
        let source = symbols.source(path)?;
        let statements = symbols.overlays.statements();
        let statements = Vec::from_iter(statements.filter(|it| it.1.span.path() == source.path()));
        let fault = |what| {
            let cause = format!("{what} line {line}");
            Diagnostic::in_file("no-code-at-line", source.path(), cause)
        };
        if let (true, Some(game)) = (statements.is_empty(), symbols.game()) {
            return script::trap_at(game, source, line)
                .ok_or_else(|| fault("no rule has, and no room starts at,"));
        }
        let spans = statements.iter().map(|it| &it.1.span);
        let first = (spans.filter(|span| span.line() >= line))
            .min_by_key(|span| span.range().start)
            .ok_or_else(|| fault("there is no code from"))?;
        // A file that is included twice, or a repeat, puts one statement in several places.
        let copies = (statements.iter()).filter(|it| it.1.span.range() == first.range());
        let copies = copies.map(|&(shift, it)| (it.address, Home::Overlay(shift)));
        Ok((Self::Code(copies.collect()), first.clone()))
    }
}

impl Debugger {
    pub fn breakpoints(&self) -> &[Breakpoint] {
        &self.breakpoints
    }

    /// The first breakpoint on the instruction that is mapped at this address now.
    pub fn breakpoint_at(&self, address: u16) -> Option<&Breakpoint> {
        let is_at = |home| self.symbols.is_at_home(home, self.session(), address);
        self.breakpoints.iter().find(|it| match &it.trap {
            Trap::Address(range, home) => range.contains(&address) && is_at(*home),
            Trap::Code(copies) => copies.iter().any(|it| it.0 == address && is_at(it.1)),
            _ => false,
        })
    }

    /// The line that a breakpoint was set on, or else the line of its first instruction.
    pub fn line_of<'a>(&'a self, breakpoint: &'a Breakpoint) -> Option<&'a Span> {
        let Trap::Address(range, home) = &breakpoint.trap else {
            return breakpoint.line.as_ref();
        };
        let (symbols, address) = (&self.symbols, *range.start());
        match *home {
            Home::Overlay(shift) => Some(&symbols.overlays.of(shift, address)?.span),
            home => (symbols.line(self.session(), address))
                .filter(|_| symbols.is_at_home(home, self.session(), address)),
        }
    }

    /// Sets a breakpoint on anything that the console's `break` takes.
    pub fn break_at(&mut self, text: &str) -> Result<&Breakpoint, Diagnostic> {
        Ok(self.add(console::breakpoint(self, text)?))
    }

    pub fn add_at_line(
        &mut self,
        path: &Path,
        line: usize,
        condition: Option<&str>,
    ) -> Result<&Breakpoint, Diagnostic> {
        Ok(self.add(self.line_breakpoint(path, line, condition)?))
    }

    /// Gives a breakpoint its number, and arms it.
    pub(super) fn add(&mut self, breakpoint: Breakpoint) -> &Breakpoint {
        self.last_id += 1;
        let id = self.last_id;
        self.breakpoints.push(Breakpoint { id, ..breakpoint });
        self.rearm();
        &self.breakpoints[self.breakpoints.len() - 1]
    }

    /// Makes a breakpoint that has no number, and is not set yet.
    pub(super) fn breakpoint(
        &self,
        place: &str,
        trap: Trap,
        condition: Option<&str>,
    ) -> Result<Breakpoint, Diagnostic> {
        let parse = |text: &str| Expression::parse(text, &self.symbols).map(|it| (text.into(), it));
        Ok(Breakpoint {
            id: 0,
            description: condition.map_or(place.into(), |it| format!("{place} if {it}")),
            trap,
            line: None,
            is_enabled: true,
            is_temporary: false,
            hits: 0,
            condition: condition.map(parse).transpose()?,
            is_by_name: self.symbols.first_in(place).is_some(),
            is_imported: false,
        })
    }

    pub(super) fn line_breakpoint(
        &self,
        path: &Path,
        line: usize,
        condition: Option<&str>,
    ) -> Result<Breakpoint, Diagnostic> {
        let (trap, line) = Trap::at_line(&self.symbols, path, line)?;
        let breakpoint = self.breakpoint(&view::place(&line), trap, condition)?;
        Ok(Breakpoint {
            line: Some(line),
            ..breakpoint
        })
    }

    /// Removes the unwanted breakpoints. Returns false if there was none.
    pub fn remove(&mut self, is_unwanted: impl Fn(&Breakpoint) -> bool) -> bool {
        let count = self.breakpoints.len();
        self.breakpoints.retain(|it| !is_unwanted(it));
        self.rearm();
        self.breakpoints.len() < count
    }

    /// Returns false if there is no such breakpoint.
    pub fn set_enabled(&mut self, id: usize, is_enabled: bool) -> bool {
        let Some(breakpoint) = self.breakpoints.iter_mut().find(|it| it.id == id) else {
            return false;
        };
        breakpoint.is_enabled = is_enabled;
        self.rearm();
        true
    }
}
