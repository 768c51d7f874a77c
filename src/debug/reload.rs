//! Keeping the breakpoints when the program is built again.

use super::breakpoint::{Breakpoint, Trap};
use super::symbols::Symbols;
use super::{Debugger, console};
use crate::diagnostic::{Diagnostic, Source, Span};
use crate::locale;
use crate::session::{Session, Software};
use similar::{Algorithm, DiffOp};

/// Restarts the debugger on a session that may come from another build. Each breakpoint keeps its
/// number, and follows its symbol or its line. Returns an error for each that could not.
pub fn start_over(debugger: &mut Debugger, session: Session) -> Vec<Diagnostic> {
    let mut old = std::mem::replace(debugger, Debugger::new(session));
    (debugger.last_id, debugger.revision) = (old.last_id, old.revision + 1);
    debugger.inputs = old.inputs;
    // Imported breakpoints are bare addresses, so only the new build's own list says where they went.
    let [before, now] = [&old.symbols, &debugger.symbols]
        .map(|it| (&it.imported.breakpoints, &it.imported.extended_breakpoints));
    let have_moved = before != now;
    old.breakpoints.retain(|it| !(have_moved && it.is_imported));
    let lost = debugger.set_again(old.breakpoints);
    if have_moved {
        debugger.add_imported_breakpoints();
    }
    lost
}

impl Debugger {
    /// Gives way to a debugger of a new run. A front end that keeps the discs itself goes on doing so,
    /// and learns of the new ones as of a cut in the history.
    pub(super) fn replace_with(&mut self, mut new: Self) {
        if self.disc_files.is_none() {
            new.disc_files = None;
            new.timeline.fork = Some(new.at_end(|end| end.clone()));
        }
        new.revision += self.revision;
        *self = new;
    }

    /// Takes the source lines of another build of the same bytes, and keeps the history. It does
    /// nothing if that is the build that it has. Returns an error for each breakpoint that is lost.
    pub fn follow_source(&mut self, software: &Software) -> Vec<Diagnostic> {
        if self.symbols.are_of(software) {
            return Vec::new();
        }
        self.now.session.set_software(software.clone());
        self.symbols = Symbols::new(&self.now.session).into();
        self.revision += 1;
        self.set_again(self.breakpoints.clone())
    }

    fn set_again(&mut self, old: Vec<Breakpoint>) -> Vec<Diagnostic> {
        let (mut kept, mut lost) = (Vec::new(), Vec::new());
        for old in old {
            match self.placed_again(&old) {
                Ok(new) => kept.push(Breakpoint {
                    id: old.id,
                    is_enabled: old.is_enabled,
                    is_temporary: old.is_temporary,
                    hits: old.hits,
                    is_imported: old.is_imported,
                    ..new
                }),
                Err(mut fault) => {
                    let (id, cause) = (old.id, locale::text(&fault.message));
                    let what = &old.description;
                    fault.message = format!("breakpoint {id}, {what}, is removed: {cause}").into();
                    lost.push(fault);
                }
            }
        }
        self.breakpoints = kept;
        self.rearm();
        lost
    }

    fn placed_again(&self, old: &Breakpoint) -> Result<Breakpoint, Diagnostic> {
        match (&old.line, &old.trap) {
            (Some(line), _) => {
                let number = moved_line(line, self.symbols.source(line.path())?)
                    .ok_or_else(|| Diagnostic::error("no-code-at-line", "its line is gone"))?;
                self.line_breakpoint(line.path(), number, old.condition_text())
            }
            // An address stays as it is, even one that a register gave.
            (None, Trap::Address(..) | Trap::Memory(..)) if !old.is_by_name => {
                self.breakpoint(old.place(), old.trap.clone(), old.condition_text())
            }
            (None, trap) if trap.is_watchpoint() => console::watchpoint(self, &old.description),
            (None, _) => console::breakpoint(self, &old.description),
        }
    }
}

/// The number that a line has in a new text of its file, if it was kept, edited in place or moved.
fn moved_line(line: &Span, new: &Source) -> Option<usize> {
    let rows = |source: &Source| Vec::from_iter(source.lines());
    let (old_rows, new_rows) = (rows(line.source()), rows(new));
    let [old, new] =
        [&old_rows, &new_rows].map(|it| Vec::from_iter(it.iter().map(|it| it.text().trim())));
    let rank = old_rows.iter().position(|it| it.line() == line.line())?;
    let changes = similar::capture_diff_slices(Algorithm::Patience, &old, &new);
    let change = changes.iter().find(|it| it.old_range().contains(&rank))?;
    let in_place = change.new_range().start + rank - change.old_range().start;
    let is_unique = |rows: &[&str]| rows.iter().filter(|&&it| it == old[rank]).count() == 1;
    let new_rank = match *change {
        DiffOp::Equal { .. } => in_place,
        _ if is_unique(&old) && is_unique(&new) => new.iter().position(|&it| it == old[rank])?,
        DiffOp::Replace {
            old_len, new_len, ..
        } if old_len == new_len => in_place,
        _ => return None,
    };
    Some(new_rows[new_rank].line())
}
