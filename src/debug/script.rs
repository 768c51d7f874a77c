//! The lines of a script: which one the engine is running, and what stops at one.

use super::breakpoint::Trap;
use super::calls::Call;
use super::symbols::Symbols;
use crate::diagnostic::{Source, Span};
use crate::game::{Game, Rule, Signal, Trigger};
use crate::session::Session;

/// A place where a step through a script may end.
pub enum Point<'a> {
    /// A rule is sure to fire, and none of its effects has happened.
    Fires(&'a Rule),
    /// The effects of this line are about to happen.
    Line(&'a Span),
}

impl Symbols {
    /// The point of the script that the Z80 is exactly at, if any.
    pub(super) fn script_point(&self, session: &Session) -> Option<Point<'_>> {
        let (rules, machine) = (self.rules?, session.machine());
        let (registers, memory) = (machine.registers(), machine.memory());
        if !self.applies(session, registers.pc) {
            None
        } else if registers.pc == rules.fires {
            let rule = rules.rule(self.game()?, memory, registers.iy)?;
            is_the_author_s(rule).then_some(Point::Fires(rule))
        } else if registers.pc == rules.runs_op {
            let lines = &self.compiled()?.build.script_lines;
            let (line, is_its_start) = rules.line(lines, memory, registers.ix)?;
            is_its_start.then_some(Point::Line(line))
        } else {
            None
        }
    }

    pub(super) fn runs_a_rule(&self, call: &Call) -> bool {
        self.rules.is_some_and(|rules| rules.tried == call.entry)
    }

    /// If the first of `calls` runs one of the author's rules, that rule and the line that it is at.
    pub(super) fn running_rule(&self, session: &Session, calls: &[Call]) -> Option<(&Rule, &Span)> {
        let (rules, memory) = (self.rules?, session.machine().memory());
        let call = (calls.first()).filter(|it| self.runs_a_rule(it) && session.game_has_begun())?;
        let rule = rules.rule(self.game()?, memory, call.iy)?;
        let lines = &self.compiled()?.build.script_lines;
        let bytecode = calls.get(1).filter(|it| it.entry == rules.runs_op);
        let line = bytecode.and_then(|it| rules.line(lines, memory, it.ix));
        is_the_author_s(rule).then(|| (rule, line.map_or(&rule.span, |it| it.0)))
    }
}

/// The rules of the status line are left out, since they run before each prompt and change nothing.
fn is_the_author_s(rule: &Rule) -> bool {
    rule.written().is_some() && rule.trigger != Trigger::Signal(Signal::Status)
}

fn has_line(span: &Span, line: usize) -> bool {
    (span.line()..=span.end_position().line).contains(&line)
}

/// Makes the trap for a line of a script, and returns it with the line that it is really on. A
/// condition or another wording stands for its rule, and any other line for the rule's next effect.
pub(super) fn trap_at(game: &Game, source: &Source, line: usize) -> Option<(Trap, Span)> {
    let starts_here = |span: &Span| span.path() == source.path() && span.line() == line;
    if let Some((&id, room)) = game.rooms.iter().find(|(_, it)| starts_here(&it.span)) {
        return Some((Trap::Room(Some(id)), room.span.clone()));
    }
    let rules = (game.all_rules()).filter(|it| is_the_author_s(it));
    let rules = Vec::from_iter(rules.filter(|it| it.span.path() == source.path()));
    let around = |it: &&&Rule| has_line(&it.lines.whole, line) || has_line(&it.span, line);
    // A scenario may make several rules of one entry, each with a part of its lines.
    let start = |rule: &Rule| rule.lines.whole.range().start;
    let innermost = rules.iter().filter(around).map(|it| start(it)).max()?;
    let rules = Vec::from_iter(rules.into_iter().filter(|it| start(it) == innermost));
    let head = rules.iter().map(|it| &it.span).min_by_key(|it| it.line())?;
    let effects = rules
        .iter()
        .flat_map(|it| it.lines.effects.iter().flatten());
    let next = (effects.clone().filter(|it| it.end_position().line >= line))
        .min_by_key(|it| it.range().start)
        .filter(|_| line > head.line() && effects.clone().any(|it| it.line() <= line));
    Some(match next {
        Some(effect) => (Trap::ScriptLine(effect.clone()), effect.clone()),
        None => {
            let spans = rules.iter().map(|it| it.span.clone());
            (Trap::Rule(Some(spans.collect())), head.clone())
        }
    })
}
