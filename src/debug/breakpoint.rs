//! Breakpoints and watchpoints, and how one is placed on a line of source.

use super::expression::Expression;
use super::symbols::Symbols;
use crate::diagnostic::{Diagnostic, Source, Span};
use crate::game::{Game, RoomId, Rule, Variable};
use std::ops::RangeInclusive;
use std::path::Path;

#[derive(Clone)]
pub struct Breakpoint {
    pub id: usize,
    /// The breakpoint as the user typed it.
    pub description: String,
    pub trap: Trap,
    /// The line that it was set on, if any.
    pub line: Option<Span>,
    pub(super) condition: Option<Expression>,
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
    /// The instruction at this address, whatever is mapped there.
    Address(u16),
    /// The instructions at these addresses, only while the program itself is mapped there.
    Code(Vec<u16>),
    Memory(RangeInclusive<u16>, Direction),
    /// An access to a port. A number below 256 stands for every port with that high byte.
    Port(u16, Direction),
    Raster {
        line: u16,
        column: u8,
    },
    Interrupt,
    /// The firing of a rule that starts at one of these lines.
    Rule(Vec<Span>),
    /// A move to this room, or to any.
    Room(Option<RoomId>),
    Variable(Variable),
}

impl Trap {
    /// Makes the trap for a line of source, and returns it with the line that it is really on. In
    /// Z80 source, that is the next line that assembled to any bytes.
    pub(super) fn at_line(
        symbols: &Symbols,
        path: &Path,
        line: usize,
    ) -> Result<(Self, Span), Diagnostic> {
        let source = symbols.source(path)?;
        let statements = symbols.program().into_iter().flat_map(|it| it.lines());
        let statements = Vec::from_iter(statements.filter(|(_, it)| it.path() == source.path()));
        let fault = |what| {
            Diagnostic::in_file(
                "no-code-at-line",
                source.path(),
                format!("{what} line {line}"),
            )
        };
        if let (true, Some(game)) = (statements.is_empty(), symbols.game()) {
            return Self::in_script(game, source, line)
                .ok_or_else(|| fault("no rule or room starts at"));
        }
        let later = statements
            .iter()
            .map(|&(_, span)| span)
            .filter(|span| span.line() >= line);
        let first = later
            .min_by_key(|span| span.range().start)
            .ok_or_else(|| fault("there is no code from"))?;
        // A file that is included twice, or a repeat, puts one statement in several places.
        let copies = statements
            .iter()
            .filter(|(_, span)| span.range() == first.range());
        Ok((
            Self::Code(copies.map(|&(address, _)| address).collect()),
            first.clone(),
        ))
    }

    /// Makes the trap for the room or the rule at a line of a script. A line that continues a rule
    /// stands for the rule's first line, and the trap covers the rule's `#OU` wordings too.
    fn in_script(game: &Game, source: &Source, line: usize) -> Option<(Self, Span)> {
        source.lines().nth(line.checked_sub(1)?)?;
        let mut upwards = Vec::from_iter(source.lines().take(line)).into_iter().rev();
        let head = upwards.find(|line| !is_one_of(line, &["#OU", "#SI", "#RESULTAT", "#FAIRE"]))?;
        let is_head = |span: &Span| span.path() == head.path() && span.line() == head.line();
        if let Some((&id, _)) = game.rooms.iter().find(|(_, room)| is_head(&room.span)) {
            return Some((Self::Room(Some(id)), head));
        }
        let with_wordings = |(_, rules): (_, &[Rule])| {
            let mut spans = rules.iter().map(|rule| rule.span.clone());
            let first = spans.find(is_head)?;
            let others = spans.take_while(|span| is_one_of(span, &["#OU"]));
            Some([first].into_iter().chain(others).collect())
        };
        let spans = game.rule_lists().find_map(with_wordings)?;
        Some((Self::Rule(spans), head))
    }
}

fn is_one_of(line: &Span, directives: &[&str]) -> bool {
    let word = line.text().split_whitespace().next().unwrap_or_default();
    directives.iter().any(|it| it.eq_ignore_ascii_case(word))
}
