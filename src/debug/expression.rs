//! Conditions and addresses: numbers, registers, symbols, memory and the game's variables.

use super::symbols::Symbols;
use crate::asm;
use crate::cpc::Registers;
use crate::diagnostic::Diagnostic;
use crate::game::Variable;
use crate::session::Session;

/// It bounds how deep an expression nests, too.
const LONGEST: usize = 200;

type Operation = fn(i64, i64) -> i64;

/// With their precedence. A sign comes before the shorter ones that it starts with.
const OPERATORS: [(&str, u8, Operation); 19] = [
    ("||", 1, |a, b| (a != 0 || b != 0).into()),
    ("&&", 2, |a, b| (a != 0 && b != 0).into()),
    ("<<", 6, |a, b| a.wrapping_shl(b as u32)),
    (">>", 6, |a, b| a.wrapping_shr(b as u32)),
    ("==", 3, |a, b| (a == b).into()),
    ("!=", 3, |a, b| (a != b).into()),
    ("<=", 3, |a, b| (a <= b).into()),
    (">=", 3, |a, b| (a >= b).into()),
    ("=", 3, |a, b| (a == b).into()),
    ("<", 3, |a, b| (a < b).into()),
    (">", 3, |a, b| (a > b).into()),
    ("|", 4, |a, b| a | b),
    ("^", 4, |a, b| a ^ b),
    ("&", 5, |a, b| a & b),
    ("+", 7, i64::wrapping_add),
    ("-", 7, i64::wrapping_sub),
    ("*", 8, i64::wrapping_mul),
    ("/", 8, |a, b| a.checked_div(b).unwrap_or(0)),
    ("%", 8, |a, b| a.checked_rem(b).unwrap_or(0)),
];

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
    /// By its bit in F.
    Flag(u8),
    Variable(Variable),
    Room,
    /// The byte that a watchpoint saw.
    Value,
    Time,
    Line,
    /// With its size in bytes.
    Memory(Box<Self>, u16),
    Binary(Operation, Box<Self>, Box<Self>),
}

impl Expression {
    pub fn parse(text: &str, symbols: &Symbols) -> Result<Self, Diagnostic> {
        if text.len() > LONGEST {
            return Err(Diagnostic::error(format!(
                "an expression has {LONGEST} characters at most"
            )));
        }
        let mut parser = Parser {
            rest: text.trim(),
            symbols,
        };
        let expression = parser.binary(0)?;
        match parser.rest {
            "" => Ok(expression),
            _ => Err(parser.expected("an operator")),
        }
    }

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
            Self::Binary(operation, left, right) => operation(
                left.evaluate(session, value),
                right.evaluate(session, value),
            ),
        }
    }

    fn with(self, operation: Operation, right: Self) -> Self {
        Self::Binary(operation, Box::new(self), Box::new(right))
    }
}

struct Parser<'a> {
    rest: &'a str,
    symbols: &'a Symbols,
}

impl Parser<'_> {
    fn eat(&mut self, sign: &str) -> bool {
        let rest = self.rest.strip_prefix(sign).map(str::trim_start);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn expected(&self, what: &str) -> Diagnostic {
        Diagnostic::error(match self.rest {
            "" => format!("expected {what}"),
            rest => format!("expected {what}, and found `{rest}`"),
        })
    }

    fn binary(&mut self, above: u8) -> Result<Expression, Diagnostic> {
        let mut left = self.operand()?;
        loop {
            let next = OPERATORS
                .iter()
                .find(|(sign, ..)| self.rest.starts_with(sign));
            let Some(&(sign, precedence, operation)) = next.filter(|it| it.1 > above) else {
                return Ok(left);
            };
            self.eat(sign);
            left = left.with(operation, self.binary(precedence)?);
        }
    }

    fn enclosed(&mut self, end: &str) -> Result<Expression, Diagnostic> {
        let inner = self.binary(0)?;
        match self.eat(end) {
            true => Ok(inner),
            false => Err(self.expected(&format!("`{end}`"))),
        }
    }

    fn operand(&mut self) -> Result<Expression, Diagnostic> {
        if self.eat("(") {
            self.enclosed(")")
        } else if self.eat("[") {
            Ok(Expression::Memory(Box::new(self.enclosed("]")?), 1))
        } else if self.eat("word[") {
            Ok(Expression::Memory(Box::new(self.enclosed("]")?), 2))
        } else if self.eat("-") {
            Ok(Expression::Number(0).with(i64::wrapping_sub, self.operand()?))
        } else if self.eat("!") {
            Ok(Expression::Number(0).with(|a, b| (a == b).into(), self.operand()?))
        } else {
            let prefix = usize::from(self.rest.starts_with(['&', '#', '$', '%']));
            let is_end = |next: char| !next.is_alphanumeric() && !"_.'".contains(next);
            let length = self.rest[prefix..]
                .find(is_end)
                .map_or(self.rest.len(), |at| prefix + at);
            let word = &self.rest[..length];
            if word.is_empty() {
                return Err(self.expected("a value"));
            }
            self.eat(word);
            self.word(word)
        }
    }

    fn word(&self, word: &str) -> Result<Expression, Diagnostic> {
        let (name, symbols) = (word.to_lowercase(), self.symbols);
        let register = REGISTERS.iter().find(|register| register.name == name);
        let own = || {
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
            .or_else(own)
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
                Diagnostic::error(format!(
                    "`{word}` is no number, register, symbol or variable"
                ))
                .suggest(word, known)
            })
    }
}
