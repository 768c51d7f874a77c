//! Runs the directives that only foreign dialects have.

use super::keywords::Foreign;
use crate::asm::Dialect;
use crate::asm::assembler::{Assembler, Outcome, Stop};
use crate::asm::expression::ADDRESS;
use crate::asm::keyword::Directive;
use crate::asm::lexer::Token;
use crate::asm::names::Name;
use crate::diagnostic::Diagnostic;

/// The most warnings that are kept, since a loop may repeat one.
const MAX_WARNINGS: usize = 20;

impl Assembler<'_> {
    pub fn foreign_directive(&mut self, directive: Foreign, rest: &[Token]) -> Outcome {
        match directive {
            Foreign::Skipped => {}
            Foreign::Unwritten => self.warn(
                Diagnostic::warning(
                    "unwritten-output",
                    "dedale does not write this kind of file",
                )
                .hint("`dedale run` starts the source as it is, and `-o FILE.dsk` makes a disc"),
            ),
            Foreign::Unsupported => return Err(self.unsupported("this directive")),
            Foreign::ZeroTerminated => {
                self.directive(Directive::Bytes, rest)?;
                self.emit(&[0])?;
            }
            Foreign::Define => {
                let name = self.expect_name(rest.get(..1).unwrap_or_default())?;
                if self.names.is(name, "_") {
                    let message = "`_` is replaced as this says, but recent versions of sjasmplus join its neighbours instead";
                    self.warn(
                        Diagnostic::warning("ambiguous-dialect", message)
                            .hint("give it another name"),
                    );
                }
                if self
                    .pass
                    .foreign
                    .defines
                    .insert(name, rest[1..].into())
                    .is_some()
                {
                    return Err(self.error(rest[0].place, "this is already defined"));
                }
            }
            Foreign::Undefine => {
                let name = self.expect_name(rest)?;
                self.pass.foreign.defines.remove(&name);
            }
            Foreign::Module => self.open_module(rest)?,
            Foreign::EndModule => {
                self.pass.foreign.modules.pop();
                self.pass.scope = None;
            }
            Foreign::Structure => self.structure(rest)?,
            Foreign::EndStructure => self.end_structure()?,
            Foreign::Displace => {
                let address = self.required_value(rest, ADDRESS)?;
                self.pass.foreign.is_displaced = true;
                self.pass
                    .memory
                    .move_to(address, self.pass.memory.stored_at);
            }
            Foreign::EndDisplace => {
                self.expect_end(rest)?;
                let (memory, state) = (&mut self.pass.memory, &mut self.pass.foreign);
                state.is_displaced = false;
                memory.move_to(memory.stored_at, memory.stored_at);
            }
            // These forms select the one 64K that there is.
            Foreign::Bank if rest.is_empty() && self.pass.memory.pieces.is_empty() => {
                self.pass.memory.move_to(0, 0);
            }
            Foreign::BankSet if self.evaluate(rest)?.number.unwrap_or(0) == 0 => {}
            Foreign::Bank | Foreign::BankSet => return Err(self.unsupported("banks")),
            Foreign::Save | Foreign::SaveWithHeader => self.save(directive, rest)?,
            Foreign::Write => self.open_stream(rest)?,
            Foreign::Close => self.close_stream(),
            Foreign::Size => self.pad_stream(rest)?,
        }
        Ok(())
    }

    /// Sjasmplus's modules nest. In rasm, one ends at the next, or at `module off`.
    fn open_module(&mut self, rest: &[Token]) -> Outcome {
        self.pass.scope = None;
        if self.dialect == Dialect::Rasm {
            self.pass.foreign.modules.clear();
            if rest
                .iter()
                .all(|it| it.name().is_some_and(|it| self.names.is(it, "off")))
            {
                return Ok(());
            }
        }
        let name = self.expect_name(rest)?;
        self.pass.foreign.modules.push(name);
        // Every name in a module is made of all those that are open.
        self.count_work(self.pass.foreign.modules.len().pow(3))
    }

    /// Where the bytes go after an `org` with one argument: under `disp`, they go on as before.
    pub fn storage_after_org(&self, address: usize) -> usize {
        match self.pass.foreign.is_displaced {
            true => self.pass.memory.stored_at,
            false => address,
        }
    }

    /// Whether sjasmplus's `ifdef` holds. It sees only `define` and the command line.
    pub fn is_a_define(&self, name: Name) -> bool {
        self.pass.foreign.defines.contains_key(&name)
            || self.symbols.get(name).is_some_and(|it| it.place.is_none())
    }

    /// Reports what is left open, or would be surprising, once the whole source has been read.
    pub fn finish_foreign_pass(&mut self) {
        if let Some(structure) = self.pass.foreign.open_structure.take() {
            self.error(structure.word.place, "this structure is not closed");
        }
        let state = &self.pass.foreign;
        let mut pairs = self.pass.memory.pieces.windows(2);
        if self.dialect == Dialect::Sjasmplus
            && state.saves.is_empty()
            && state.stream.is_none()
            && let Some([_, moved]) = pairs.find(|it| it[0].stored.end != it[1].stored.start)
        {
            self.pass.statement = moved.place;
            let message =
                "these bytes go to their address, where sjasmplus's `--raw` would append them";
            self.warn(
                Diagnostic::warning("gap-filled", message).hint("`output \"file\"` appends them"),
            );
        }
    }

    pub fn unsupported(&mut self, what: &str) -> Stop {
        let message = format!("{} has {what}, but dedale does not", self.dialect);
        self.report(self.pass.statement, |_| {
            Diagnostic::error("unsupported-feature", message)
        })
    }

    fn warn(&mut self, warning: Diagnostic) {
        if self.pass.foreign.warnings.len() < MAX_WARNINGS {
            let warning = warning.at(&self.span(self.pass.statement));
            self.pass.foreign.warnings.push(warning);
        }
    }
}
