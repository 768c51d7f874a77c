//! The debugger's expressions, made of numbers, registers, symbols, memory and the game's
//! variables.

use super::symbols::Symbols;
use crate::asm;
use crate::asm::grammar::{BinaryOperation, Parser, UnaryOperation};
use crate::cpc::Registers;
use crate::diagnostic::Diagnostic;
use crate::game::Variable;
use crate::session::Session;

/// The limit on an expression's length, which also bounds the depth of its tree.
const LONGEST: usize = 200;

pub struct Register {
    pub name: &'static str,
    pub bits: u8,
    pub get: fn(&Registers) -> u16,
    pub set: fn(&mut Registers, u16),
}

macro_rules! register {
    ($name:literal, $bits:literal, $field:ident) => {
        Register {
            name: $name,
            bits: $bits,
            get: |registers| registers.$field as _,
            set: |registers, value| registers.$field = value as _,
        }
    };
    ($name:literal, $get:ident, $set:ident) => {
        Register {
            name: $name,
            bits: 16,
            get: Registers::$get,
            set: Registers::$set,
        }
    };
}

#[rustfmt::skip]
pub static REGISTERS: [Register; 22] = [
    register!("af", af, set_af), register!("bc", bc, set_bc),
    register!("de", de, set_de), register!("hl", hl, set_hl),
    register!("ix", 16, ix), register!("iy", 16, iy), register!("sp", 16, sp), register!("pc", 16, pc),
    register!("af'", 16, af2), register!("bc'", 16, bc2), register!("de'", 16, de2), register!("hl'", 16, hl2),
    register!("a", 8, a), register!("f", 8, f), register!("b", 8, b), register!("c", 8, c),
    register!("d", 8, d), register!("e", 8, e), register!("h", 8, h), register!("l", 8, l),
    register!("i", 8, i), register!("r", 8, r),
];

#[derive(Clone)]
pub enum Expression {
    Number(i64),
    Register(&'static Register),
    /// A Z80 flag, given by its bit in F.
    Flag(u8),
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

    /// Computes the result. `value` is the byte that a watchpoint saw. An operation that overflows
    /// or divides by zero gives 0, since a condition is tested in the middle of a run.
    pub fn evaluate(&self, session: &Session, value: u8) -> i64 {
        let machine = session.machine();
        match self {
            Self::Number(number) => *number,
            Self::Register(register) => (register.get)(machine.registers()).into(),
            Self::Flag(bit) => (machine.registers().f >> bit & 1).into(),
            Self::Variable(variable) => session.state().variable(*variable).into(),
            Self::Room => session.state().room.0.into(),
            Self::Value => value.into(),
            Self::Time => session.micros() as i64,
            Self::Line => machine.raster().line.into(),
            Self::Memory(address, size) => {
                let address = address.evaluate(session, value) as u16;
                let bytes = (0..*size)
                    .rev()
                    .map(|at| machine.peek(address.wrapping_add(at)));
                bytes.fold(0, |whole, byte| whole << 8 | i64::from(byte))
            }
            Self::Unary(operation, operand) => operation(operand.evaluate(session, value)),
            Self::Binary(operation, left, right) => operation(
                left.evaluate(session, value),
                right.evaluate(session, value),
            )
            .unwrap_or(0),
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
        let register = REGISTERS.iter().find(|register| register.name == name);
        let built_in = || {
            Some(match name.as_str() {
                "cf" => Expression::Flag(0),
                "pf" => Expression::Flag(2),
                "zf" => Expression::Flag(6),
                "sf" => Expression::Flag(7),
                "room" if symbols.game().is_some() => Expression::Room,
                "value" => Expression::Value,
                "time" => Expression::Time,
                "line" => Expression::Line,
                _ => return None,
            })
        };
        (register.map(Expression::Register))
            .or_else(|| symbols.variable(word).map(Expression::Variable))
            .or_else(|| symbols.program()?.symbol(word).map(Expression::Number))
            .or_else(built_in)
            .or_else(|| {
                Some(Expression::Number(
                    symbols.game()?.room_named(word).ok()?.0.into(),
                ))
            })
            .or_else(|| asm::number(word).map(Expression::Number))
            .ok_or_else(|| {
                let labels = symbols.program().into_iter().flat_map(|it| it.symbols());
                let variables = symbols
                    .game()
                    .into_iter()
                    .flat_map(|game| game.names.public_variables());
                let known = labels
                    .map(|(name, _)| name)
                    .chain(variables.map(|(_, name)| name));
                Diagnostic::error(
                    "unknown-symbol",
                    format!("`{word}` is no number, register, symbol or variable"),
                )
                .suggest(word, known)
            })
    }
}
