//! Evaluates expressions while parsing them, and checks that their values are in range.

use super::assembler::{Assembler, Outcome, Stop};
use super::grammar::{BinaryOperation, Parser, UnaryOperation};
use super::keyword::Keyword;
use super::lexer::{self, Kind, Place, Token};
use super::names::Name;
use crate::diagnostic::Diagnostic;
use std::ops::RangeInclusive;

#[derive(Clone, Copy)]
pub struct Value {
    /// This is `None` if the expression uses a symbol that is undefined, or not defined yet.
    pub number: Option<i64>,
    /// What rounding took from the number. Only rasm's values have such a part.
    pub fraction: f64,
    pub place: Place,
}

/// What a value is called in error messages, such as "a byte", and the range that it must be in.
pub struct Bounds(pub &'static str, pub RangeInclusive<i64>);

// Bytes and words may be as low as the complement of any unsigned value, to allow `and ~&80`.
pub const BYTE: Bounds = Bounds("a byte", -0x100..=0xFF);
pub const WORD: Bounds = Bounds("a word", -0x10000..=0xFFFF);
pub const ADDRESS: Bounds = Bounds("an address", 0..=0xFFFF);
pub const COUNT: Bounds = Bounds("a count", 0..=0x10000);

/// Computes an expression's value as it is parsed.
struct Evaluator<'r, 'a> {
    assembler: &'r mut Assembler<'a>,
    rest: &'r [Token],
}

impl Parser for Evaluator<'_, '_> {
    type Token = Token;
    /// A value that is unknown is `None`.
    type Value = Option<i64>;
    type Error = Stop;

    fn peek(&self, skipped: usize) -> &str {
        (self.rest.get(skipped)).map_or("", |token| self.assembler.text(token.place))
    }

    fn advance(&mut self) -> Token {
        let token = self.rest[0];
        self.rest = &self.rest[1..];
        token
    }

    fn atom(&mut self) -> Outcome<Option<i64>> {
        let token = self.advance();
        self.assembler.atom(token)
    }

    fn apply_unary(&mut self, operation: UnaryOperation, operand: Option<i64>) -> Option<i64> {
        operand.map(operation)
    }

    fn apply_binary(
        &mut self,
        operator: Token,
        operation: BinaryOperation,
        [left, right]: [Option<i64>; 2],
    ) -> Option<i64> {
        let (a, b) = (left?, right?);
        let result = operation(a, b);
        if result.is_none() {
            let sign = self.assembler.text(operator.place);
            let message = match b {
                0 => "division by zero".to_owned(),
                _ => format!("{a} {sign} {b} is out of range"),
            };
            self.assembler.error(operator.place, message);
        }
        result
    }

    fn expected(&mut self, what: &str) -> Stop {
        self.assembler.expected(what, self.rest)
    }

    fn error(&mut self, message: &str) -> Stop {
        self.assembler.error(self.rest[0].place, message.to_owned())
    }
}

impl Assembler<'_> {
    /// Evaluates an expression, which must take up all of `tokens`.
    pub fn evaluate(&mut self, tokens: &[Token]) -> Outcome<Value> {
        if self.dialect.is_foreign() {
            return self.evaluate_foreign(tokens);
        }
        let place = self.place(tokens);
        let mut parser = Evaluator {
            assembler: self,
            rest: tokens,
        };
        let number = parser.expression()?;
        match parser.rest {
            [] => Ok(Value {
                number,
                fraction: 0.0,
                place,
            }),
            rest => Err(parser.assembler.expected("an operator or a comma", rest)),
        }
    }

    /// The value of an operand that is a single token, or `None` if it is unknown.
    pub fn atom(&mut self, token: Token) -> Outcome<Option<i64>> {
        match token.kind {
            Kind::Number(number) => Ok(Some(number)),
            Kind::Word(name) => self.symbol_value(name, token.place),
            Kind::String => match self.string(&token)?[..] {
                [character] => Ok(Some(character.into())),
                _ => {
                    let message = "a string in an expression must hold one character";
                    Err(self.error(token.place, message))
                }
            },
            _ if token.is(b'$') => Ok(Some(self.pass.here as i64)),
            _ => Err(self.expected("a value", &[token])),
        }
    }

    /// Returns the value's number if it is known and in range. One that is out of range is
    /// reported.
    pub fn check_range(&mut self, value: Value, Bounds(what, range): Bounds) -> Option<i64> {
        let number = value.number?;
        if !range.contains(&number) {
            self.report(value.place, |_| {
                Diagnostic::error(
                    "out-of-range",
                    format!("{number} is out of range for {what}"),
                )
                .hint(format!(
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
        lexer::string_bytes(
            self.text(token.place),
            &self.pass.extra_characters,
            self.dialect,
        )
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
            Kind::TemplateString => {
                "dedale does not join a macro's parameter to a string".to_owned()
            }
            Kind::UnclosedComment => {
                place.end = place.start + 2;
                "this comment has no closing `*/`".to_owned()
            }
            _ => format!("expected {what}, found `{text}`"),
        };
        self.error(place, message)
    }

    pub fn symbol_value(&mut self, written: Name, place: Place) -> Outcome<Option<i64>> {
        if let Some(Keyword::Register(_)) = written.keyword {
            let message = format!("`{}` is a register, not a value", self.text(place));
            return Err(self.error(place, message));
        }
        let name = self.symbol_meant(written);
        match self.symbols.get(name) {
            Some(symbol) if !symbol.is_variable || self.symbols.is_defined_above(name) => {
                return Ok(symbol.value);
            }
            Some(_) => self.report(place, |this| {
                Diagnostic::error(
                    "used-before-set",
                    format!("`{}` is used before it is set", this.text(place)),
                )
                .hint("only labels and `equ` can be used above their line")
            }),
            None => self.report(place, |this| this.undefined(name, place)),
        };
        Ok(None)
    }

    fn undefined(&self, name: Name, place: Place) -> Diagnostic {
        let written = self.text(place);
        let error = Diagnostic::error(
            "unknown-symbol",
            format!("`{}` is not defined", self.names.as_written(name)),
        );
        let known = || (self.symbols.iter()).map(|symbol| self.names.as_written(symbol.name));
        let ending = format!(".{}", written.trim_start_matches('.').to_lowercase());
        if let Some(local) = known().find(|known| known.to_lowercase().ends_with(&ending)) {
            return error.did_you_mean(written, local);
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
