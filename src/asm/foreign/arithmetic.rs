//! Evaluates an expression as a foreign assembler does.
//!
//! They differ in precedence, in the width of their numbers and in the value of truth. Rasm computes
//! with fractions, so values are floats here; the other dialects' values are always whole.

use crate::asm::Dialect;
use crate::asm::assembler::{Assembler, Outcome};
use crate::asm::expression::Value;
use crate::asm::grammar::MAX_NESTING;
use crate::asm::lexer::{Kind, Token};

/// Rasm's value for half a turn. It is not quite π, which shows in tables of sines.
const RASM_HALF_TURN: f64 = 3.141_592_654_5;
/// Rasm takes two numbers as equal if they differ by less than this.
const RASM_TOLERANCE: f64 = 1e-6;
/// The level of a unary operator that applies to the next operand alone.
const TIGHTEST: usize = usize::MAX;

/// The spellings of the binary operators, a level at a time from the loosest to the tightest.
#[rustfmt::skip]
fn binary_levels(dialect: Dialect) -> &'static [&'static str] {
    match dialect {
        Dialect::Maxam => &["&& ||", "= == != <> < <= > >=", "+ - * / % mod & and | or ^ xor << >>"],
        Dialect::Pasmo => &[
            "||", "&&", "| or xor", "& and", "= != < <= > >= eq ne lt le gt ge", "+ -", "* / % mod << shl >> shr",
        ],
        Dialect::Sjasmplus => &[
            "||", "&&", "| or", "^ xor", "& and", "= == !=", "< <= > >=", "<< shl >> shr", "+ -", "* / % mod",
        ],
        _ => &["||", "&&", "| or", "^ xor", "& and", "= == != <> < <= > >=", "<< >>", "+ -", "* / % mod"],
    }
}

/// The spellings of the unary operators, each with the loosest binary level that its operand takes in.
fn unary_operators(dialect: Dialect) -> &'static [(&'static str, usize)] {
    match dialect {
        Dialect::Maxam => &[("+ -", TIGHTEST)],
        Dialect::Pasmo => &[("high low", 0), ("+ - ~ not !", 4)],
        Dialect::Sjasmplus => &[("+ - ~ not ! high low", TIGHTEST)],
        _ => &[("+ - !", TIGHTEST)],
    }
}

fn rasm_function(name: &str) -> Option<fn(f64) -> f64> {
    Some(match name.to_ascii_lowercase().as_str() {
        "hi" => |x| (rounded(x) >> 8 & 0xFF) as f64,
        "lo" => |x| (rounded(x) & 0xFF) as f64,
        "int" => |x| rounded(x) as f64,
        "floor" => f64::floor,
        "ceil" => f64::ceil,
        "frac" => f64::fract,
        "abs" => f64::abs,
        "sqrt" => f64::sqrt,
        "exp" => f64::exp,
        "ln" => f64::ln,
        "log10" => f64::log10,
        "sin" => |x| (x * RASM_HALF_TURN / 180.0).sin(),
        "cos" => |x| (x * RASM_HALF_TURN / 180.0).cos(),
        "asin" => |x| x.asin() * 180.0 / RASM_HALF_TURN,
        "acos" => |x| x.acos() * 180.0 / RASM_HALF_TURN,
        "atan" => |x| x.atan() * 180.0 / RASM_HALF_TURN,
        _ => return None,
    })
}

/// Rounds as rasm does: a half goes upwards, even below zero.
fn rounded(value: f64) -> i64 {
    (value + 0.5).floor() as i64
}

fn has_16_bits(dialect: Dialect) -> bool {
    matches!(dialect, Dialect::Maxam | Dialect::Pasmo)
}

/// Cuts a result to the dialect's width. With 16 bits, a negative result keeps its sign, so that -1
/// fits in a byte and &FFFF does not.
fn wrapped(dialect: Dialect, value: i64) -> f64 {
    (match value {
        -0x10000..0 if has_16_bits(dialect) => value,
        _ if has_16_bits(dialect) => value & 0xFFFF,
        _ => i64::from(value as i32),
    }) as f64
}

fn truth(dialect: Dialect, holds: bool) -> f64 {
    match (holds, dialect) {
        (false, _) => 0.0,
        (true, Dialect::Sjasmplus | Dialect::Pasmo) => -1.0,
        (true, _) => 1.0,
    }
}

/// A value as it is divided, shifted or compared: with 16 bits, there are no negative numbers.
fn magnitude(dialect: Dialect, value: f64) -> f64 {
    match has_16_bits(dialect) {
        true => (value as i64 & 0xFFFF) as f64,
        false => value,
    }
}

fn apply_unary(dialect: Dialect, operator: &str, operand: f64) -> f64 {
    let whole = rounded(operand);
    match (operator, dialect) {
        ("-", Dialect::Rasm) => -operand,
        ("-", _) => wrapped(dialect, whole.wrapping_neg()),
        ("!", _) | ("not", Dialect::Sjasmplus) => {
            truth(dialect, rounded(magnitude(dialect, operand)) == 0)
        }
        ("~" | "not", _) => wrapped(dialect, !whole),
        ("high", _) => (whole >> 8 & 0xFF) as f64,
        ("low", _) => (whole & 0xFF) as f64,
        _ => operand,
    }
}

/// Returns `None` for a division by zero, or a shift by more than the width of a number.
fn apply_binary(dialect: Dialect, operator: &str, left: f64, right: f64) -> Option<f64> {
    let is_rasm = dialect == Dialect::Rasm;
    let (a, b) = (rounded(left), rounded(right));
    let (x, y) = (magnitude(dialect, left), magnitude(dialect, right));
    let shift = || u32::try_from(rounded(y)).ok().filter(|&by| by < 32);
    let whole = |value: i64| wrapped(dialect, value);
    Some(match operator {
        "+" if is_rasm => left + right,
        "-" if is_rasm => left - right,
        "*" if is_rasm => left * right,
        "/" if is_rasm => (right != 0.0).then(|| left / right)?,
        "+" => whole(a.wrapping_add(b)),
        "-" => whole(a.wrapping_sub(b)),
        "*" => whole(a.wrapping_mul(b)),
        "/" => whole(rounded(x).checked_div(rounded(y))?),
        "%" | "mod" => whole(rounded(x).checked_rem(rounded(y))?),
        "<<" | "shl" => whole(a << shift()?),
        ">>" | "shr" => whole(rounded(x) >> shift()?),
        "&" | "and" => whole(a & b),
        "|" | "or" => whole(a | b),
        "^" | "xor" => whole(a ^ b),
        "&&" => truth(dialect, rounded(x) != 0 && rounded(y) != 0),
        "||" => truth(dialect, rounded(x) != 0 || rounded(y) != 0),
        "=" | "==" | "eq" => truth(dialect, (x - y).abs() < RASM_TOLERANCE),
        "!=" | "<>" | "ne" => truth(dialect, x != y),
        "<" | "lt" => truth(dialect, x < y),
        "<=" | "le" => truth(dialect, x <= y),
        ">" | "gt" => truth(dialect, x > y),
        _ => truth(dialect, x >= y),
    })
}

/// Computes an expression's value as it is parsed. A value that is unknown is `None`.
struct Evaluator<'r, 't, 'a> {
    assembler: &'r mut Assembler<'a>,
    rest: &'t [Token],
    nesting: usize,
}

impl Evaluator<'_, '_, '_> {
    /// The one of `spellings`, which spaces separate, that the next token has. The token's place
    /// cannot tell, since substitution may have made the token.
    fn next_among(&self, spellings: &'static str) -> Option<&'static str> {
        let kind = self.rest.first()?.kind;
        spellings.split(' ').find(|spelling| match kind {
            Kind::Punctuation(signs) => signs.trim_ascii_end() == spelling.as_bytes(),
            Kind::Word(name) => self.assembler.names.is(name, spelling),
            _ => false,
        })
    }

    fn advance(&mut self) -> Token {
        *self.rest.split_off_first().expect("a token was seen")
    }

    /// Parses up to the first operator that is looser than the level `loosest`.
    fn binary(&mut self, loosest: usize) -> Outcome<Option<f64>> {
        let dialect = self.assembler.dialect;
        let mut left = self.operand()?;
        while let Some((level, operator)) =
            (binary_levels(dialect).iter().enumerate().skip(loosest))
                .find_map(|(level, spellings)| Some((level, self.next_among(spellings)?)))
        {
            let place = self.advance().place;
            let operands = left.zip(self.binary(level + 1)?);
            left = operands.and_then(|(a, b)| apply_binary(dialect, operator, a, b));
            if let (Some((a, b)), None) = (operands, left) {
                self.assembler
                    .error(place, format!("{a} {operator} {b} has no value"));
            }
        }
        Ok(left)
    }

    fn operand(&mut self) -> Outcome<Option<f64>> {
        let Some(token) = self.rest.first() else {
            return Err(self.assembler.expected("a value", &[]));
        };
        if self.nesting == MAX_NESTING {
            return Err(self
                .assembler
                .error(token.place, "this expression is nested too deeply"));
        }
        self.nesting += 1;
        let dialect = self.assembler.dialect;
        let unary = (unary_operators(dialect)
            .iter()
            .filter(|_| self.rest.len() > 1))
        .find_map(|&(spellings, level)| Some((self.next_among(spellings)?, level)));
        let value = match unary {
            Some((operator, level)) => {
                self.advance();
                self.binary(level)?
                    .map(|it| apply_unary(dialect, operator, it))
            }
            None => self.atom()?,
        };
        self.nesting -= 1;
        Ok(value)
    }

    fn atom(&mut self) -> Outcome<Option<f64>> {
        let token = self.advance();
        let is_call = self.assembler.dialect == Dialect::Rasm && self.next_among("(").is_some();
        match token.kind {
            Kind::Real(bits) => Ok(Some(f64::from_bits(bits))),
            Kind::Word(name)
                if is_call
                    && let Some(function) = rasm_function(self.assembler.names.spelling(name)) =>
            {
                Ok(self.atom()?.map(function))
            }
            Kind::Word(name) => {
                let whole = self.assembler.symbol_value(name, token.place)?;
                let symbol = self.assembler.note_use(name);
                let fraction = self
                    .assembler
                    .symbols
                    .get(symbol)
                    .map_or(0.0, |it| it.fraction);
                Ok(whole.map(|whole| whole as f64 + fraction))
            }
            _ if token.is(b'(') => {
                let value = self.binary(0)?;
                if self.next_among(")").is_none() {
                    return Err(self.assembler.expected("`)`", self.rest));
                }
                self.advance();
                Ok(value)
            }
            _ => Ok(self.assembler.atom(token)?.map(|whole| whole as f64)),
        }
    }
}

impl Assembler<'_> {
    /// Evaluates an expression of a foreign dialect, which must take up all of `tokens`.
    pub fn evaluate_foreign(&mut self, tokens: &[Token]) -> Outcome<Value> {
        let place = self.place(tokens);
        let tokens = self.substituted(tokens)?;
        let mut evaluator = Evaluator {
            assembler: self,
            rest: &tokens,
            nesting: 0,
        };
        let (value, rest) = (evaluator.binary(0)?, evaluator.rest);
        if !rest.is_empty() {
            return Err(self.expected("an operator or a comma", rest));
        }
        if value.is_some_and(|it| !it.is_finite()) {
            return Err(self.error(place, "this has no finite value"));
        }
        Ok(Value {
            number: value.map(rounded),
            fraction: value.map_or(0.0, |it| it - rounded(it) as f64),
            place,
        })
    }
}
