//! Decides which statements are assembled, under an `if` or under rasm's `switch`.

use super::Dialect;
use super::assembler::{Assembler, Outcome, Stop};
use super::keyword::Block;
use super::lexer::{Place, Token};

/// An `if` or a `switch` whose end has not been reached yet.
pub struct Conditional {
    place: Place,
    branch: Branch,
    has_else: bool,
    /// The value that the cases are compared with, if this is a `switch`.
    switched: Option<i64>,
}

#[derive(Clone, Copy, PartialEq)]
enum Branch {
    /// The current branch is being assembled.
    Taken,
    /// No branch has been taken yet.
    Waiting,
    /// A `break` has left a `switch`. A later `case` may still be taken, but not `default`.
    AfterBreak,
    /// The current branch and all the later ones are skipped.
    Done,
}

impl Conditional {
    pub fn is_taken(&self) -> bool {
        self.branch == Branch::Taken
    }
}

impl Assembler<'_> {
    /// Handles an `if` of any kind, an `elseif`, an `else` or an `endif`. `is_active` is false
    /// inside a branch that is being skipped.
    pub fn conditional(
        &mut self,
        block: Block,
        rest: &[Token],
        is_active: bool,
        open: &mut Vec<Conditional>,
    ) -> Outcome {
        let place = self.pass.statement;
        if !matches!(block, Block::ElseIf | Block::Else | Block::EndIf) {
            let branch = match is_active {
                true => self.branch(block, rest),
                false => Branch::Done,
            };
            open.push(Conditional {
                place,
                branch,
                has_else: false,
                switched: None,
            });
            return Ok(());
        }
        let Some(mut innermost) = open.pop_if(|it| it.switched.is_none()) else {
            return Err(self.error(place, "this has no `if`"));
        };
        if block != Block::EndIf {
            if innermost.has_else {
                self.error(place, "this comes after the `else`");
            }
            innermost.has_else |= block == Block::Else;
            innermost.branch = match innermost.branch {
                Branch::Waiting => self.branch(block, rest),
                _ => Branch::Done,
            };
            open.push(innermost);
        }
        match block {
            Block::ElseIf => Ok(()),
            _ => self.expect_end(rest),
        }
    }

    /// Decides whether a branch is taken. While a condition's value is unknown, no branch is.
    fn branch(&mut self, block: Block, rest: &[Token]) -> Branch {
        let is_true = match block {
            Block::Else => Ok(true),
            Block::IfDefined => self.is_defined(rest),
            Block::IfUndefined => self.is_defined(rest).map(|is_true| !is_true),
            Block::IfNot => self.is_true(rest).map(|is_true| !is_true),
            _ => self.is_true(rest),
        };
        match is_true {
            Ok(true) => Branch::Taken,
            Ok(false) => Branch::Waiting,
            Err(_) => Branch::Done,
        }
    }

    pub fn is_true(&mut self, condition: &[Token]) -> Outcome<bool> {
        Ok(self.evaluate(condition)?.number.ok_or(Stop::Statement)? != 0)
    }

    fn is_defined(&mut self, rest: &[Token]) -> Outcome<bool> {
        if self.dialect == Dialect::Sjasmplus {
            return self.expect_name(rest).map(|name| self.is_a_define(name));
        }
        let rest = self.substituted(rest)?;
        let name = self.expect_name(&rest)?;
        let symbol = self.note_use(name);
        Ok(self.symbols.is_defined_above(symbol) || self.pass.macros.contains_key(&name))
    }

    /// Handles a `switch`, or a keyword inside one. A case runs on into the next, up to a `break`.
    pub fn switch(
        &mut self,
        block: Block,
        rest: &[Token],
        is_active: bool,
        open: &mut Vec<Conditional>,
    ) -> Outcome {
        let place = self.pass.statement;
        if block == Block::Switch {
            let value = is_active
                .then(|| self.evaluate(rest).ok()?.number)
                .flatten();
            open.push(Conditional {
                place,
                branch: value.map_or(Branch::Done, |_| Branch::Waiting),
                has_else: false,
                switched: Some(value.unwrap_or(0)),
            });
            return Ok(());
        }
        // Only `break` may lie inside an `if` that is inside the `switch`.
        let found = open.iter().rposition(|it| it.switched.is_some());
        let Some(index) = found.filter(|index| block == Block::Break || index + 1 == open.len())
        else {
            return Err(self.error(place, "this has no `switch`"));
        };
        let switch = &mut open[index];
        match (block, switch.branch) {
            (Block::Case, Branch::Waiting | Branch::AfterBreak)
                if self.evaluate(rest)?.number == switch.switched =>
            {
                switch.branch = Branch::Taken;
            }
            (Block::Default, Branch::Waiting) => switch.branch = Branch::Taken,
            (Block::Break, _) if is_active => {
                switch.branch = Branch::AfterBreak;
                for inner in &mut open[index + 1..] {
                    inner.branch = Branch::Done;
                }
            }
            (Block::EndSwitch, _) => _ = open.pop(),
            _ => {}
        }
        Ok(())
    }

    pub fn report_unclosed(&mut self, open: &Conditional) {
        let closer = open.switched.map_or("endif", |_| "endswitch");
        self.error(open.place, format!("this has no `{closer}`"));
    }
}
