//! A precedence-climbing parser for expressions and conditions, which share one grammar.

use super::Reader;
use super::arguments::{after, before, expected, is_in_word, keyword, trim};
use super::keywords::{ArgumentKind, Word};
use super::operands::{FUNCTIONS, Value};
use crate::diagnostic::{Diagnostic, Language, Message, Span, tr};
use crate::game::{Expr, MAX_EXPR_DEPTH, Operator};

/// The precedence of an operator, from the lowest to the highest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    Nothing,
    Or,
    And,
    Comparison,
    Sum,
    Product,
}

const OPERATORS: [(&str, Operator, Precedence); 13] = [
    ("OU", Operator::Or, Precedence::Or),
    ("ET", Operator::And, Precedence::And),
    ("==", Operator::Equal, Precedence::Comparison),
    ("!=", Operator::NotEqual, Precedence::Comparison),
    ("<", Operator::Less, Precedence::Comparison),
    ("<=", Operator::LessOrEqual, Precedence::Comparison),
    (">", Operator::Greater, Precedence::Comparison),
    (">=", Operator::GreaterOrEqual, Precedence::Comparison),
    ("+", Operator::Add, Precedence::Sum),
    ("-", Operator::Subtract, Precedence::Sum),
    ("*", Operator::Multiply, Precedence::Product),
    ("/", Operator::Divide, Precedence::Product),
    ("MOD", Operator::Remainder, Precedence::Product),
];

/// Operators of other languages, each with the one to suggest instead.
const FOREIGN_OPERATORS: [(&str, &str); 8] = [
    ("=", "=="),
    ("<>", "!="),
    ("=<", "<="),
    ("=>", ">="),
    ("%", "MOD"),
    ("&&", "ET"),
    ("||", "OU"),
    ("!", "NON"),
];

/// Stands for a part whose fault has been reported, so that the rest is still checked.
pub const UNKNOWN: Expr = Expr::Number(0);

fn depth(expression: &Expr) -> usize {
    match expression {
        Expr::Not(inner) => 1 + depth(inner),
        Expr::Binary(_, left, right) => 1 + depth(left).max(depth(right)),
        _ => 1,
    }
}

fn too_deep(span: &Span) -> Diagnostic {
    Diagnostic::error(
        "nested-too-deep",
        tr!(
            "this expression is more than {MAX_EXPR_DEPTH} operations deep",
            "cette expression imbrique plus de {MAX_EXPR_DEPTH} opérations"
        ),
    )
    .at(span)
    .hint(tr!(
        "work out a part of it in a variable first",
        "calculez-en d'abord une partie dans une variable"
    ))
}

impl Reader<'_> {
    /// Parses a condition. One with an error still counts as one, so that its rule is not reported
    /// as hiding the next.
    pub fn condition(&mut self, text: &Span) -> Expr {
        let value = self.value(text).unwrap_or(UNKNOWN.into());
        self.check_not_a_name(&value);
        value.expression
    }

    /// Parses an expression, whose value may be a room or an object.
    pub fn value(&mut self, text: &Span) -> Option<Value> {
        let mut parser = Parser {
            reader: self,
            whole: text,
            rest: trim(text),
            nesting: 0,
        };
        let value = parser.operation(Precedence::Nothing);
        let outcome = value.and_then(|value| parser.expect("").map(|()| value));
        self.reported(outcome)
    }

    /// Joins two expressions that were read apart, and reports a result that is too deep.
    pub fn joined(&mut self, operator: Operator, left: Expr, right: Expr, span: &Span) -> Expr {
        let joined = bounded(Expr::binary(operator, left, right), span);
        self.reported(joined).unwrap_or(UNKNOWN)
    }
}

fn bounded(expression: Expr, span: &Span) -> Result<Expr, Diagnostic> {
    if depth(&expression) > MAX_EXPR_DEPTH {
        return Err(too_deep(span));
    }
    Ok(expression)
}

/// The parser's state. Its methods return `Err` for a syntax error, which ends the parse.
pub struct Parser<'a, 'r> {
    pub reader: &'a mut Reader<'r>,
    whole: &'a Span,
    rest: Span,
    nesting: usize,
}

impl Parser<'_, '_> {
    /// The next token, which is empty at the end of the text.
    fn peek(&self) -> Span {
        let text = self.rest.text();
        let mut signs = (OPERATORS.iter().map(|(sign, ..)| sign))
            .chain(FOREIGN_OPERATORS.iter().map(|(sign, _)| sign));
        let is_pair = |sign: &&str| sign.len() == 2 && text.starts_with(sign);
        let end = match text.chars().next() {
            None => None,
            Some(first) if !is_in_word(first) && signs.any(is_pair) => Some(2),
            Some(first) if is_in_word(first) || "%&#".contains(first) => (text.char_indices())
                .skip(1)
                .find_map(|(at, letter)| (!is_in_word(letter)).then_some(at)),
            Some(sign) => Some(sign.len_utf8()),
        };
        before(&self.rest, end)
    }

    pub fn take(&mut self) -> Span {
        let token = self.peek();
        self.rest = trim(&after(&self.rest, token.text().len()));
        token
    }

    pub fn expect(&mut self, sign: &str) -> Result<(), Diagnostic> {
        let spelling = self.reader.script.spelling;
        match self.take() {
            token if token.text() == sign => Ok(()),
            token if sign.is_empty() => Err(unexpected(
                &tr!("an operator", "un opérateur"),
                &token,
                spelling,
            )),
            token => Err(unexpected(&tr!("`{sign}`"), &token, spelling)),
        }
    }

    /// Parses an expression that may not be the bare name of a room or an object.
    pub fn quantity(&mut self, outer: Precedence) -> Result<Expr, Diagnostic> {
        let value = self.operation(outer)?;
        self.reader.check_not_a_name(&value);
        Ok(value.expression)
    }

    /// Parses an expression, up to the first operator whose precedence is not above `outer`.
    fn operation(&mut self, outer: Precedence) -> Result<Value, Diagnostic> {
        self.nesting += 1;
        // Brackets make the parser recurse without making the expression deeper, so they need their
        // own limit.
        if self.nesting > 4 * MAX_EXPR_DEPTH {
            return Err(too_deep(self.whole));
        }
        let mut left = self.operand()?;
        left.expression = bounded(left.expression, self.whole)?;
        let mut previous = Precedence::Nothing;
        loop {
            let token = self.peek();
            let word = Word::find(ArgumentKind::Expression, token.text());
            let word = word.map_or_else(|| keyword(&token), |word| word.name.into());
            let found = OPERATORS.iter().find(|(sign, ..)| *sign == word);
            let Some(&(_, operator, precedence)) =
                found.filter(|(.., precedence)| *precedence > outer)
            else {
                self.nesting -= 1;
                return Ok(left);
            };
            let sign = self.take();
            if precedence == Precedence::Comparison && previous == precedence {
                return Err(self.chained_comparison(&sign));
            }
            previous = precedence;
            let right = self.operation(precedence)?;
            self.reader.check_operands(operator, &left, &right, &sign);
            let joined = Expr::binary(operator, left.expression, right.expression);
            left = bounded(joined, self.whole)?.into();
        }
    }

    fn chained_comparison(&self, sign: &Span) -> Diagnostic {
        let and = self.reader.spell(ArgumentKind::Expression, "ET");
        let message = tr!(
            "comparisons cannot be chained",
            "les comparaisons ne s'enchaînent pas"
        );
        let hint = tr!("write `a < b {and} b < c`", "écrivez `a < b {and} b < c`");
        Diagnostic::error("chained-comparison", message)
            .at(sign)
            .hint(hint)
    }

    fn operand(&mut self) -> Result<Value, Diagnostic> {
        let token = self.take();
        let is_number = |token: &Span| {
            token
                .text()
                .starts_with(|first: char| first.is_ascii_digit() || "%&#".contains(first))
        };
        // A name of the script's wins over a keyword, unless a bracket shows that it is a call.
        let is_call = self.peek().text() == "(";
        let word = match is_call {
            true => Word::find(ArgumentKind::Expression, token.text()).map(|word| word.name),
            false => self.reader.built_in(ArgumentKind::Expression, &token),
        };
        let expression = match word.unwrap_or(&keyword(&token)) {
            "(" => {
                let inner = self.operation(Precedence::Nothing)?;
                return self.expect(")").map(|()| inner);
            }
            // The sign is read as part of the number, so that -32768 can be written.
            "-" if is_number(&self.peek()) && self.peek().range().start == token.range().end => {
                let end = self.take().range().end;
                self.number(&token.source().span(token.range().start..end))
            }
            "-" => Expr::binary(
                Operator::Subtract,
                Expr::Number(0),
                self.quantity(Precedence::Product)?,
            ),
            "+" => self.quantity(Precedence::Product)?,
            "NON" => Expr::Not(Box::new(self.quantity(Precedence::And)?)),
            name if word.is_some() && FUNCTIONS.contains(&name) => {
                self.expect("(")?;
                let call = self.call(name, &token)?;
                self.expect(")")?;
                call.unwrap_or(UNKNOWN)
            }
            _ if is_number(&token) => self.number(&token),
            name if ["ET", "OU", "MOD"].contains(&name)
                || !token.text().starts_with(is_in_word) =>
            {
                let spelling = self.reader.script.spelling;
                return Err(unexpected(&tr!("a value", "une valeur"), &token, spelling));
            }
            _ if is_call => return Err(self.unknown_function(&token)),
            _ => return Ok(self.reader.named_value(&token)),
        };
        Ok(expression.into())
    }

    fn number(&mut self, token: &Span) -> Expr {
        self.reader.word(token).map_or(UNKNOWN, Expr::Number)
    }
}

/// The error for a token that is out of place. `spelling` is the language of the script's keywords.
pub fn unexpected(wanted: &Message, token: &Span, spelling: Language) -> Diagnostic {
    let (fault, word) = (expected(wanted, token), keyword(token));
    let Some(&(_, ours)) = FOREIGN_OPERATORS.iter().find(|(sign, _)| *sign == word) else {
        return fault;
    };
    let ours = Word::find(ArgumentKind::Expression, ours).map_or(ours, |it| it.spelling(spelling));
    fault.did_you_mean(token.text(), ours)
}
