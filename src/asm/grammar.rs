//! The grammar of expressions, which the assembler and the debugger share.
//!
//! This module knows the operators, their precedence and the brackets. Each user of it supplies the
//! tokens, reads its own kinds of operand, and decides what a value is: the assembler computes a
//! number at once, and the debugger builds a tree that it evaluates later.

pub(super) const MAX_NESTING: usize = 100;

/// A binary operator. It returns `None` on overflow or division by zero.
pub type BinaryOperation = fn(i64, i64) -> Option<i64>;
pub type UnaryOperation = fn(i64) -> i64;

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

const UNARY_OPERATORS: [(&[&str], UnaryOperation); 6] = [
    (&["+"], |a| a),
    (&["-"], i64::saturating_neg),
    (&["~", "not"], |a| !a),
    (&["!"], |a| (a == 0).into()),
    (&["hi", "high"], |a| a >> 8 & 0xFF),
    (&["lo", "low"], |a| a & 0xFF),
];

/// Functions of one argument or more, each with the operation that combines two of them.
const FUNCTIONS: [(&[&str], BinaryOperation); 2] = [
    (&["max"], |a, b| Some(a.max(b))),
    (&["min"], |a, b| Some(a.min(b))),
];

/// A source of tokens, and the meaning of what is parsed from them.
pub trait Parser: Sized {
    /// Identifies a token that has been consumed, for use in an error message.
    type Token: Copy;
    type Value;
    type Error;

    /// The text of the token that follows the next `skipped` ones. It is empty past the end.
    fn peek(&self, skipped: usize) -> &str;
    /// Consumes the next token, which must exist.
    fn advance(&mut self) -> Self::Token;
    /// Parses an operand that has no operator or round bracket in front, such as a number or a name.
    fn atom(&mut self) -> Result<Self::Value, Self::Error>;
    fn apply_unary(&mut self, operation: UnaryOperation, operand: Self::Value) -> Self::Value;
    fn apply_binary(
        &mut self,
        operator: Self::Token,
        operation: BinaryOperation,
        operands: [Self::Value; 2],
    ) -> Self::Value;
    /// Makes the error that says `what` should come next.
    fn expected(&mut self, what: &str) -> Self::Error;
    /// Makes an error at the next token, which must exist.
    fn error(&mut self, message: &str) -> Self::Error;

    /// Parses an expression, and stops at the first token that cannot continue it.
    fn expression(&mut self) -> Parsed<Self> {
        binary(self, 0, 0)
    }

    /// Consumes the closing `bracket`, which must come next.
    fn close(&mut self, bracket: &str) -> Result<(), Self::Error> {
        if self.peek(0) != bracket {
            return Err(self.expected(&format!("`{bracket}`")));
        }
        self.advance();
        Ok(())
    }
}

type Parsed<P> = Result<<P as Parser>::Value, <P as Parser>::Error>;

fn is_spelt(token: &str, spellings: &[&str]) -> bool {
    spellings.iter().any(|it| it.eq_ignore_ascii_case(token))
}

fn binary_operator(token: &str) -> Option<(u8, BinaryOperation)> {
    let found = BINARY_OPERATORS.iter().find(|it| is_spelt(token, it.0));
    found.map(|&(_, precedence, operation)| (precedence, operation))
}

/// Parses by precedence climbing, up to the first operator whose precedence is `floor` or lower.
fn binary<P: Parser>(parser: &mut P, floor: u8, nesting: usize) -> Parsed<P> {
    let mut left = operand(parser, nesting)?;
    while let Some((precedence, operation)) = binary_operator(parser.peek(0))
        && precedence > floor
    {
        let operator = parser.advance();
        let right = binary(parser, precedence, nesting)?;
        left = parser.apply_binary(operator, operation, [left, right]);
    }
    Ok(left)
}

fn operand<P: Parser>(parser: &mut P, nesting: usize) -> Parsed<P> {
    let token = parser.peek(0);
    if token.is_empty() {
        return Err(parser.expected("a value"));
    }
    if nesting == MAX_NESTING {
        return Err(parser.error("this expression is nested too deeply"));
    }
    // A symbol may be called `low` or `max`: those words are operators only before a value.
    if let Some(&(_, operation)) = UNARY_OPERATORS.iter().find(|it| is_spelt(token, it.0))
        && (!token.starts_with(char::is_alphabetic) || starts_value(parser.peek(1)))
    {
        parser.advance();
        let value = operand(parser, nesting + 1)?;
        return Ok(parser.apply_unary(operation, value));
    }
    let function = (FUNCTIONS.iter()).find(|it| is_spelt(token, it.0) && parser.peek(1) == "(");
    if function.is_some() {
        parser.advance();
    } else if token != "(" {
        return parser.atom();
    }
    parser.advance();
    let mut value = binary(parser, 0, nesting + 1)?;
    while let Some(&(_, operation)) = function
        && parser.peek(0) == ","
    {
        let comma = parser.advance();
        let argument = binary(parser, 0, nesting + 1)?;
        value = parser.apply_binary(comma, operation, [value, argument]);
    }
    parser.close(")").map(|()| value)
}

fn starts_value(token: &str) -> bool {
    !matches!(token, "" | ")" | "]" | ",") && binary_operator(token).is_none()
}
