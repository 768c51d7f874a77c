//! Evaluates expressions while parsing them, and checks that their values are in range.

use super::assembler::{Assembler, Outcome, Stop};
use super::keyword::Keyword;
use super::lexer::{self, Kind, Place, Token};
use super::names::Name;
use crate::diagnostic::Diagnostic;
use std::ops::RangeInclusive;

const MAX_NESTING: usize = 100;

#[derive(Clone, Copy)]
pub struct Value {
    /// This is `None` if the expression uses a symbol that is undefined, or not defined yet.
    pub number: Option<i64>,
    pub place: Place,
}

/// What a value is called in error messages, such as "a byte", and the range that it must be in.
pub struct Bounds(pub &'static str, pub RangeInclusive<i64>);

// Bytes and words may be as low as the complement of any unsigned value, to allow `and ~&80`.
pub const BYTE: Bounds = Bounds("a byte", -0x100..=0xFF);
pub const WORD: Bounds = Bounds("a word", -0x10000..=0xFFFF);
pub const ADDRESS: Bounds = Bounds("an address", 0..=0xFFFF);
pub const COUNT: Bounds = Bounds("a count", 0..=0x10000);

/// A binary operator. It returns `None` on overflow or division by zero.
type BinaryOperation = fn(i64, i64) -> Option<i64>;

/// Each binary operator's spellings, precedence and function. A higher precedence binds more
/// tightly.
const BINARY_OPERATORS: [(&[&str], u8, BinaryOperation); 18] = [
    (&["+"], 8, i64::checked_add),
    (&["-"], 8, i64::checked_sub),
    (&["*"], 9, i64::checked_mul),
    (&["/"], 9, i64::checked_div),
    (&["%", "mod"], 9, i64::checked_rem),
    (&["<<", "shl"], 7, |a, b| {
        a.checked_mul(2i64.checked_pow(b.try_into().ok()?)?)
    }),
    (&[">>", "shr"], 7, |a, b| a.checked_shr(b.try_into().ok()?)),
    (&["&", "and"], 6, |a, b| Some(a & b)),
    (&["^", "xor"], 5, |a, b| Some(a ^ b)),
    (&["|", "or"], 4, |a, b| Some(a | b)),
    (&["==", "=", "eq"], 3, |a, b| Some((a == b).into())),
    (&["!=", "<>", "ne"], 3, |a, b| Some((a != b).into())),
    (&["<", "lt"], 3, |a, b| Some((a < b).into())),
    (&["<=", "le"], 3, |a, b| Some((a <= b).into())),
    (&[">", "gt"], 3, |a, b| Some((a > b).into())),
    (&[">=", "ge"], 3, |a, b| Some((a >= b).into())),
    (&["&&"], 2, |a, b| Some((a != 0 && b != 0).into())),
    (&["||"], 1, |a, b| Some((a != 0 || b != 0).into())),
];

type UnaryOperation = fn(i64) -> i64;

const UNARY_OPERATORS: [(&[&str], UnaryOperation); 6] = [
    (&["+"], |a| a),
    (&["-"], i64::saturating_neg),
    (&["~", "not"], |a| !a),
    (&["!"], |a| (a == 0).into()),
    (&["hi", "high"], |a| a >> 8 & 0xFF),
    (&["lo", "low"], |a| a & 0xFF),
];

type Fold = fn(i64, i64) -> i64;

const FUNCTIONS: [(&str, Fold); 2] = [("max", i64::max), ("min", i64::min)];

/// A precedence-climbing parser. Its methods return `Ok(None)` for a value that is unknown.
struct Parser<'r, 'a> {
    assembler: &'r mut Assembler<'a>,
    rest: &'r [Token],
    nesting: usize,
}

impl Parser<'_, '_> {
    fn is_spelt(&self, token: &Token, spellings: &[&str]) -> bool {
        let text = self.assembler.text(token.place);
        spellings.iter().any(|it| it.eq_ignore_ascii_case(text))
    }

    /// Consumes the next token if it is `sign`, and returns whether it was.
    fn consume(&mut self, sign: u8) -> bool {
        let is_next = self.rest.first().is_some_and(|token| token.is(sign));
        self.rest = &self.rest[usize::from(is_next)..];
        is_next
    }

    /// Evaluates an expression, stopping at the first operator whose precedence is `floor` or
    /// lower.
    fn binary(&mut self, floor: u8) -> Outcome<Option<i64>> {
        let mut left = self.unary()?;
        while let Some((token, rest)) = self.rest.split_first()
            && let Some(&(_, precedence, apply)) = BINARY_OPERATORS
                .iter()
                .find(|it| self.is_spelt(token, it.0))
            && precedence > floor
        {
            self.rest = rest;
            let operands = left.zip(self.binary(precedence)?);
            left = operands.and_then(|(a, b)| apply(a, b));
            if let (None, Some((a, b))) = (left, operands) {
                let sign = self.assembler.text(token.place);
                let message = match b {
                    0 => "division by zero".to_owned(),
                    _ => format!("{a} {sign} {b} is out of range"),
                };
                self.assembler.error(token.place, message);
            }
        }
        Ok(left)
    }

    fn unary(&mut self) -> Outcome<Option<i64>> {
        let Some((token, rest)) = self.rest.split_first() else {
            return Err(self.assembler.expected("a value", self.rest));
        };
        if self.nesting == MAX_NESTING {
            let message = "this expression is nested too deeply";
            return Err(self.assembler.error(token.place, message));
        }
        self.rest = rest;
        self.nesting += 1;
        let value = self.operand(token);
        self.nesting -= 1;
        value
    }

    /// Evaluates the operand that starts with `token`, which has just been consumed.
    fn operand(&mut self, token: &Token) -> Outcome<Option<i64>> {
        // A symbol may be called `low` or `max`: those are operators only before a value.
        let may_be_operator = token.name().is_none() || self.is_before_value();
        if may_be_operator
            && let Some((_, apply)) = UNARY_OPERATORS.iter().find(|it| self.is_spelt(token, it.0))
        {
            return Ok(self.unary()?.map(apply));
        }
        if may_be_operator
            && let Some(&(_, fold)) = FUNCTIONS.iter().find(|it| self.is_spelt(token, &[it.0]))
            && self.consume(b'(')
        {
            let mut value = self.binary(0)?;
            while self.consume(b',') {
                value = value.zip(self.binary(0)?).map(|(a, b)| fold(a, b));
            }
            return self.expect_closing_bracket(value);
        }
        match token.kind {
            Kind::Number(number) => Ok(Some(number)),
            Kind::Word(name) => self.assembler.symbol_value(name, token.place),
            Kind::String => match self.assembler.string(token)?[..] {
                [character] => Ok(Some(character.into())),
                _ => {
                    let message = "a string in an expression must hold one character";
                    Err(self.assembler.error(token.place, message))
                }
            },
            _ if token.is(b'$') => Ok(Some(self.assembler.pass.here as i64)),
            _ if token.is(b'(') => {
                let value = self.binary(0)?;
                self.expect_closing_bracket(value)
            }
            _ => Err(self.assembler.expected("a value", &[*token])),
        }
    }

    fn is_before_value(&self) -> bool {
        self.rest.first().is_some_and(|next| match next.kind {
            Kind::Word(_) => !BINARY_OPERATORS.iter().any(|it| self.is_spelt(next, it.0)),
            Kind::Punctuation(_) => next.is(b'(') || next.is(b'$'),
            _ => true,
        })
    }

    fn expect_closing_bracket(&mut self, value: Option<i64>) -> Outcome<Option<i64>> {
        match self.consume(b')') {
            true => Ok(value),
            false => Err(self.assembler.expected("`)`", self.rest)),
        }
    }
}

impl Assembler<'_> {
    /// Evaluates an expression, which must take up all of `tokens`.
    pub fn evaluate(&mut self, tokens: &[Token]) -> Outcome<Value> {
        let place = self.place(tokens);
        let mut parser = Parser {
            assembler: self,
            rest: tokens,
            nesting: 0,
        };
        let number = parser.binary(0)?;
        match parser.rest {
            [] => Ok(Value { number, place }),
            rest => Err(parser.assembler.expected("an operator or a comma", rest)),
        }
    }

    /// Returns the value's number if it is known and in range. One that is out of range is
    /// reported.
    pub fn check_range(&mut self, value: Value, Bounds(what, range): Bounds) -> Option<i64> {
        let number = value.number?;
        if !range.contains(&number) {
            self.report(value.place, |_| {
                Diagnostic::error(format!("{number} is out of range for {what}")).hint(format!(
                    "it must be from {} to {}",
                    range.start(),
                    range.end()
                ))
            });
            return None;
        }
        Some(number)
    }

    /// Evaluates an argument that the statement cannot do without, such as the address of an `org`.
    /// If it is unknown or out of range, the statement is skipped.
    pub fn required_value(&mut self, tokens: &[Token], bounds: Bounds) -> Outcome<usize> {
        let value = self.evaluate(tokens)?;
        let number = self.check_range(value, bounds).ok_or(Stop::Statement)?;
        Ok(number as usize)
    }

    pub fn byte(&mut self, value: Value) -> u8 {
        self.check_range(value, BYTE).unwrap_or(0) as u8
    }

    pub fn word(&mut self, value: Value) -> [u8; 2] {
        (self.check_range(value, WORD).unwrap_or(0) as u16).to_le_bytes()
    }

    pub fn string(&mut self, token: &Token) -> Outcome<Vec<u8>> {
        self.count_work(token.place.range().len())?;
        lexer::string_bytes(self.text(token.place), &self.pass.extra_characters)
            .map_err(|why| self.error(token.place, why))
    }

    /// Reports that `what` was expected where `rest` starts.
    pub fn expected(&mut self, what: &str, rest: &[Token]) -> Stop {
        let Some(token) = rest.first() else {
            return self.error(self.pass.statement, format!("{what} is missing"));
        };
        let mut place = token.place;
        let text = self.text(place);
        let message = match token.kind {
            Kind::BadNumber => format!("`{text}` is not a number, or is too large"),
            Kind::UnclosedString => "this string has no closing quote".to_owned(),
            Kind::UnclosedComment => {
                place.end = place.start + 2;
                "this comment has no closing `*/`".to_owned()
            }
            _ => format!("expected {what}, found `{text}`"),
        };
        self.error(place, message)
    }

    fn symbol_value(&mut self, written: Name, place: Place) -> Outcome<Option<i64>> {
        if let Some(Keyword::Register(_)) = written.keyword {
            let message = format!("`{}` is a register, not a value", self.text(place));
            return Err(self.error(place, message));
        }
        let name = self.names.in_scope(self.pass.scope, written);
        match self.symbols.get(name) {
            Some(symbol) if !symbol.is_variable || self.symbols.is_defined_above(name) => {
                return Ok(symbol.value);
            }
            Some(_) => self.report(place, |this| {
                Diagnostic::error(format!("`{}` is used before it is set", this.text(place)))
                    .hint("only labels and `equ` can be used above their line")
            }),
            None => self.report(place, |this| this.undefined(name, place)),
        };
        Ok(None)
    }

    fn undefined(&self, name: Name, place: Place) -> Diagnostic {
        let written = self.text(place);
        let error = Diagnostic::error(format!("`{}` is not defined", self.names.as_written(name)));
        let known = || (self.symbols.iter()).map(|symbol| self.names.as_written(symbol.name));
        let ending = format!(".{}", written.trim_start_matches('.').to_lowercase());
        if let Some(local) = known().find(|known| known.to_lowercase().ends_with(&ending)) {
            return error.hint(format!("did you mean `{local}`?"));
        }
        let scope = match self.pass.scope {
            Some(scope) if written.starts_with('.') => self.names.spelling(scope),
            _ => "",
        };
        error.suggest(
            written,
            known().filter_map(|known| known.strip_prefix(scope)),
        )
    }
}
