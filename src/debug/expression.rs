//! The debugger's expressions, made of numbers, registers, symbols, memory and the game's
//! variables.

use super::symbols::Symbols;
use crate::asm;
use crate::asm::grammar::{BinaryOperation, Parser, UnaryOperation};
use crate::cpc::Register;
use crate::diagnostic::Diagnostic;
use crate::game::Variable;
use crate::session::Session;

/// The limit on an expression's length, which also bounds the depth of its tree.
const LONGEST: usize = 200;

#[derive(Clone)]
pub enum Expression {
    Number(i64),
    Register(&'static Register),
    Variable(Variable),
    Room,
    /// The byte that a watchpoint saw.
    Value,
    Time,
    Line,
    /// The contents of RAM at an address, with their size in bytes.
    Memory(Box<Self>, u16),
    Unary(UnaryOperation, Box<Self>),
    Binary(BinaryOperation, Box<Self>, Box<Self>),
}

impl Expression {
    pub fn parse(text: &str, symbols: &Symbols) -> Result<Self, Diagnostic> {
        if text.len() > LONGEST {
            return Err(Diagnostic::error(
                "input-too-large",
                format!("an expression has {LONGEST} characters at most"),
            ));
        }
        let mut parser = TreeBuilder {
            rest: text.trim(),
            symbols,
        };
        let expression = parser.expression()?;
        match parser.rest {
            "" => Ok(expression),
            _ => Err(parser.expected("an operator")),
        }
    }

    /// Computes the result. It is an error if an operation overflows or divides by zero.
    pub fn value(&self, session: &Session) -> Result<i64, Diagnostic> {
        let mut has_failed = false;
        let value = self.evaluate(session, 0, &mut has_failed);
        let fault =
            || Diagnostic::error("invalid-expression", "this overflows, or divides by zero");
        (!has_failed).then_some(value).ok_or_else(fault)
    }

    /// Tests a breakpoint's condition. `value` is the byte that a watchpoint saw. An operation that
    /// overflows or divides by zero gives 0, since the test is made in the middle of a run.
    pub fn holds(&self, session: &Session, value: u8) -> bool {
        self.evaluate(session, value, &mut false) != 0
    }

    fn evaluate(&self, session: &Session, value: u8, has_failed: &mut bool) -> i64 {
        let machine = session.machine();
        match self {
            Self::Number(number) => *number,
            Self::Register(register) => (register.get)(machine.registers()).into(),
            Self::Variable(variable) => session.state().variable(*variable).into(),
            Self::Room => session.state().room.0.into(),
            Self::Value => value.into(),
            Self::Time => session.micros() as i64,
            Self::Line => machine.raster().line.into(),
            Self::Memory(address, size) => {
                let address = address.evaluate(session, value, has_failed) as u16;
                let bytes = (0..*size)
                    .rev()
                    .map(|at| machine.peek(address.wrapping_add(at)));
                bytes.fold(0, |whole, byte| whole << 8 | i64::from(byte))
            }
            Self::Unary(operation, it) => operation(it.evaluate(session, value, has_failed)),
            Self::Binary(operation, left, right) => {
                let [left, right] = [left, right].map(|it| it.evaluate(session, value, has_failed));
                let result = operation(left, right);
                *has_failed |= result.is_none();
                result.unwrap_or(0)
            }
        }
    }
}

struct TreeBuilder<'a> {
    rest: &'a str,
    symbols: &'a Symbols,
}

fn word_length(text: &str) -> usize {
    let is_end = |next: char| !next.is_alphanumeric() && !"_.'".contains(next);
    text.find(is_end).unwrap_or(text.len())
}

/// Splits a word or a punctuation mark off the start of `text`.
fn split_token(text: &str) -> (&str, &str) {
    let length = match word_length(text) {
        0 if asm::LONG_PUNCTUATION.iter().any(|it| text.starts_with(it)) => 2,
        0 => text.chars().next().map_or(0, char::len_utf8),
        length => length,
    };
    (&text[..length], text[length..].trim_start())
}

impl Parser for TreeBuilder<'_> {
    type Token = ();
    type Value = Expression;
    type Error = Diagnostic;

    fn peek(&self, skipped: usize) -> &str {
        split_token((0..skipped).fold(self.rest, |rest, _| split_token(rest).1)).0
    }

    fn advance(&mut self) {
        self.rest = split_token(self.rest).1;
    }

    fn atom(&mut self) -> Result<Expression, Diagnostic> {
        for (opening, size) in [("[", 1), ("word[", 2)] {
            if let Some(rest) = self.rest.strip_prefix(opening) {
                self.rest = rest.trim_start();
                let address = self.expression()?;
                self.close("]")?;
                return Ok(Expression::Memory(Box::new(address), size));
            }
        }
        // Where a value is due, these signs give a number's base.
        let prefix = usize::from(self.rest.starts_with(['&', '#', '$', '%']));
        let (word, rest) = (self.rest).split_at(prefix + word_length(&self.rest[prefix..]));
        if word.is_empty() {
            return Err(self.expected("a value"));
        }
        self.rest = rest.trim_start();
        self.look_up(word)
    }

    fn apply_unary(&mut self, operation: UnaryOperation, operand: Expression) -> Expression {
        Expression::Unary(operation, Box::new(operand))
    }

    fn apply_binary(
        &mut self,
        (): (),
        operation: BinaryOperation,
        [left, right]: [Expression; 2],
    ) -> Expression {
        Expression::Binary(operation, Box::new(left), Box::new(right))
    }

    fn expected(&mut self, what: &str) -> Diagnostic {
        Diagnostic::error(
            "invalid-expression",
            match self.rest {
                "" => format!("expected {what}"),
                rest => format!("expected {what}, and found `{rest}`"),
            },
        )
    }

    fn error(&mut self, message: &str) -> Diagnostic {
        Diagnostic::error("invalid-expression", message.to_owned())
    }
}

impl TreeBuilder<'_> {
    /// Finds what a name or a number means, in the order that `docs/debugger.md` gives.
    fn look_up(&self, word: &str) -> Result<Expression, Diagnostic> {
        let (name, symbols) = (word.to_lowercase(), self.symbols);
        // A symbol may well be called `im` or `cf`, as it may not be called `hl`.
        let register = Register::named(word);
        let built_in = || {
            Some(match name.as_str() {
                "room" if symbols.game().is_some() => Expression::Room,
                "value" => Expression::Value,
                "time" => Expression::Time,
                "line" => Expression::Line,
                _ => return None,
            })
        };
        (register.filter(|it| it.bits >= 8).map(Expression::Register))
            .or_else(|| symbols.variable(word).map(Expression::Variable))
            .or_else(|| symbols.value(word).map(Expression::Number))
            .or_else(|| register.map(Expression::Register))
            .or_else(built_in)
            .or_else(|| {
                Some(Expression::Number(
                    symbols.game()?.room_named(word).ok()?.0.into(),
                ))
            })
            .or_else(|| asm::number(word).map(Expression::Number))
            .ok_or_else(|| {
                Diagnostic::error(
                    "unknown-symbol",
                    format!("`{word}` is no number, register, symbol or variable"),
                )
                .suggest(word, symbols.all_names())
            })
    }
}
