//! A precedence-climbing parser for expressions and conditions, which share one grammar.

use super::Reader;
use super::arguments::{after, before, expected, keyword, trim};
use super::names::Kind;
use crate::diagnostic::{Diagnostic, Message, Span, tr};
use crate::game::{Expr, MAX_EXPR_DEPTH, Operator, Variable};

/// No variable may have one of these names.
pub const KEYWORDS: [&str; 11] = [
    "SALLE", "GLOBALE", "ICI", "HASARD", "POSSEDE", "PRESENT", "ETAT", "MOD", "NON", "ET", "OU",
];

/// The precedence of an operator, from the lowest to the highest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Precedence {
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
const FOREIGN_OPERATORS: [(&str, &str); 10] = [
    ("=", "=="),
    ("<>", "!="),
    ("=<", "<="),
    ("=>", ">="),
    ("%", "MOD"),
    ("&&", "ET"),
    ("AND", "ET"),
    ("||", "OU"),
    ("OR", "OU"),
    ("!", "NON"),
];

/// Stands for a part whose fault has been reported, so that the rest is still checked.
const UNKNOWN: Expr = Expr::Here;

pub fn check_variable_name(name: &Span) -> Result<(), Diagnostic> {
    let (text, mut letters) = (name.text(), name.text().chars());
    let fault = if KEYWORDS.contains(&keyword(name).as_str()) {
        Diagnostic::error(
            "reserved-word",
            tr!(
                "`{text}` is a word of the language, and cannot name a variable",
                "`{text}` est un mot du langage, et ne peut pas nommer une variable"
            ),
        )
    } else if letters.clone().next().is_some_and(char::is_numeric) || !letters.all(is_in_word) {
        Diagnostic::error(
            "invalid-name",
            tr!(
                "`{text}` cannot name a variable",
                "`{text}` ne peut pas nommer une variable"
            ),
        )
        .hint(tr!(
            "use letters, `_` and, after the first, digits; a \
             first value follows a comma",
            "employez des lettres, `_` et, sauf au début, des chiffres ; \
             la valeur de départ suit une virgule"
        ))
    } else {
        return Ok(());
    };
    Err(fault.at(name))
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric()
        || letter == '_'
        || unicode_normalization::char::is_combining_mark(letter)
}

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
    /// Parses an expression. `has_first` says whether the rule's command has a first object, which
    /// object number 0 refers to.
    pub fn expression(&mut self, text: &Span, has_first: bool) -> Option<Expr> {
        let mut parser = Parser {
            reader: self,
            whole: text,
            rest: trim(text),
            nesting: 0,
            has_first,
        };
        let expression = parser.operation(Precedence::Nothing);
        let outcome = expression.and_then(|expression| parser.expect("").map(|()| expression));
        self.reported(outcome)
    }

    /// Joins two conditions of one rule.
    pub fn both(&mut self, left: Expr, right: Expr, span: &Span) -> Expr {
        let joined = bounded(Expr::binary(Operator::And, left, right), span);
        self.reported(joined).unwrap_or(UNKNOWN)
    }

    pub fn variable(&mut self, name: &Span) -> Option<Variable> {
        match keyword(name).as_str() {
            "SALLE" => Some(Variable::Room),
            "GLOBALE" => Some(Variable::Global),
            _ => self
                .rank(Kind::Variable, name, &KEYWORDS[..3])
                .map(|rank| Variable::Named(rank.into())),
        }
    }
}

fn bounded(expression: Expr, span: &Span) -> Result<Expr, Diagnostic> {
    if depth(&expression) > MAX_EXPR_DEPTH {
        return Err(too_deep(span));
    }
    Ok(expression)
}

/// The parser's state. Its methods return `Err` for a syntax error, which ends the parse.
struct Parser<'a, 'r> {
    reader: &'a mut Reader<'r>,
    whole: &'a Span,
    rest: Span,
    nesting: usize,
    has_first: bool,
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

    fn take(&mut self) -> Span {
        let token = self.peek();
        self.rest = trim(&after(&self.rest, token.text().len()));
        token
    }

    fn expect(&mut self, sign: &str) -> Result<(), Diagnostic> {
        match self.take() {
            token if token.text() == sign => Ok(()),
            token if sign.is_empty() => {
                Err(unexpected(&tr!("an operator", "un opérateur"), &token))
            }
            token => Err(unexpected(&tr!("`{sign}`"), &token)),
        }
    }

    /// Parses an expression, up to the first operator whose precedence is not above `outer`.
    fn operation(&mut self, outer: Precedence) -> Result<Expr, Diagnostic> {
        self.nesting += 1;
        // Brackets make the parser recurse without making the expression deeper, so they need their
        // own limit.
        if self.nesting > 4 * MAX_EXPR_DEPTH {
            return Err(too_deep(self.whole));
        }
        let mut left = bounded(self.operand()?, self.whole)?;
        let mut previous = Precedence::Nothing;
        loop {
            let word = keyword(&self.peek());
            let found = OPERATORS.iter().find(|(sign, ..)| *sign == word);
            let Some(&(_, operator, precedence)) =
                found.filter(|(.., precedence)| *precedence > outer)
            else {
                self.nesting -= 1;
                return Ok(left);
            };
            let sign = self.take();
            if precedence == Precedence::Comparison && previous == precedence {
                let fault = Diagnostic::error(
                    "chained-comparison",
                    tr!(
                        "comparisons cannot be chained",
                        "les comparaisons ne s'enchaînent pas"
                    ),
                )
                .at(&sign);
                return Err(fault.hint(tr!("write `a < b ET b < c`", "écrivez `a < b ET b < c`")));
            }
            previous = precedence;
            let right = self.operation(precedence)?;
            left = bounded(Expr::binary(operator, left, right), self.whole)?;
        }
    }

    fn operand(&mut self) -> Result<Expr, Diagnostic> {
        let token = self.take();
        let is_number = |token: &Span| {
            token
                .text()
                .starts_with(|first: char| first.is_ascii_digit() || "%&#".contains(first))
        };
        Ok(match keyword(&token).as_str() {
            "(" => {
                let inner = self.operation(Precedence::Nothing)?;
                self.expect(")")?;
                inner
            }
            // The sign is read as part of the number, so that -32768 can be written.
            "-" if is_number(&self.peek()) && self.peek().range().start == token.range().end => {
                let end = self.take().range().end;
                self.number(&token.source().span(token.range().start..end))
            }
            "-" => Expr::binary(
                Operator::Subtract,
                Expr::Number(0),
                self.operation(Precedence::Product)?,
            ),
            "+" => self.operation(Precedence::Product)?,
            "NON" => Expr::Not(Box::new(self.operation(Precedence::And)?)),
            "ICI" => Expr::Here,
            name @ ("HASARD" | "POSSEDE" | "PRESENT" | "ETAT") => {
                self.expect("(")?;
                let call = self.call(name)?;
                self.expect(")")?;
                call.unwrap_or(UNKNOWN)
            }
            "ET" | "OU" | "MOD" => return Err(unexpected(&tr!("a value", "une valeur"), &token)),
            _ if is_number(&token) => self.number(&token),
            _ if !token.text().starts_with(is_in_word) => {
                return Err(unexpected(&tr!("a value", "une valeur"), &token));
            }
            _ if self.peek().text() == "(" => {
                let functions = &KEYWORDS[3..7];
                return Err(Diagnostic::error(
                    "unknown-function",
                    tr!(
                        "there is no function `{}`",
                        "la fonction `{}` n'existe pas",
                        token.text()
                    ),
                )
                .at(&token)
                .hint(tr!(
                    "write one of {}",
                    "écrivez au choix {}",
                    functions.join(", ")
                ))
                .suggest(token.text(), functions.iter().copied()));
            }
            _ => self.reader.variable(&token).map_or(UNKNOWN, Expr::Variable),
        })
    }

    fn number(&mut self, token: &Span) -> Expr {
        self.reader.word(token).map_or(UNKNOWN, Expr::Number)
    }

    /// Parses a function's arguments.
    fn call(&mut self, name: &str) -> Result<Option<Expr>, Diagnostic> {
        if name == "HASARD" {
            let low = self.operation(Precedence::Nothing)?;
            self.expect(",")?;
            let high = self.operation(Precedence::Nothing)?;
            return Ok(Some(Expr::binary(Operator::Random, low, high)));
        }
        let object = self.word(&tr!("an object's number", "le numéro d'un objet"))?;
        if name == "ETAT" {
            let target = self.reader.target(&object, self.has_first);
            self.expect(",")?;
            let status = self.word(&tr!("a state", "un état"))?;
            let both = target.zip(self.reader.status(&status));
            return Ok(both.map(|(target, status)| Expr::HasStatus(target, status)));
        }
        let test = if name == "POSSEDE" {
            Expr::Carried
        } else {
            Expr::InRoom
        };
        Ok(self.reader.id(Kind::Object, &object).map(test))
    }

    fn word(&mut self, what: &Message) -> Result<Span, Diagnostic> {
        match self.take() {
            token if token.text().ends_with(is_in_word) => Ok(token),
            token => Err(unexpected(what, &token)),
        }
    }
}

fn unexpected(wanted: &Message, token: &Span) -> Diagnostic {
    let (fault, word) = (expected(wanted, token), keyword(token));
    match FOREIGN_OPERATORS.iter().find(|(sign, _)| *sign == word) {
        Some((_, ours)) => fault.hint(tr!(
            "did you mean `{ours}`?",
            "vouliez-vous dire `{ours}` ?"
        )),
        None => fault,
    }
}
