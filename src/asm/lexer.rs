//! Splits source text into tokens, and reads the values of number and string literals.

use super::Dialect;
use super::keyword::{Block, Directive, Keyword};
use super::names::{Name, Names};
use unicode_normalization::UnicodeNormalization;

/// A range of bytes in one of the source files. It is cheaper to copy than a `Span`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Place {
    /// The file's index among the assembler's sources.
    pub file: u32,
    /// The offset at which the line that holds `start` begins.
    pub line_start: u32,
    pub start: u32,
    pub end: u32,
}

impl Place {
    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Clone, Copy)]
pub struct Token {
    pub kind: Kind,
    pub place: Place,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Word(Name),
    Number(i64),
    /// The bits of a number with a decimal point, which only rasm has.
    Real(u64),
    /// A string literal. Its text, with the quotes, is read from the token's place.
    String,
    /// An operator, a comma or a bracket. If it has one character, the second byte is a space.
    Punctuation([u8; 2]),
    Colon,
    LineEnd,
    /// This kind and those below are malformed text. They become errors only if their line is
    /// assembled, so a skipped conditional branch may hold anything.
    BadNumber,
    UnclosedString,
    UnclosedComment,
    UnknownCharacter,
    /// A string that holds a parameter of a rasm macro, or that was made from one.
    TemplateString,
}

impl Token {
    pub fn name(&self) -> Option<Name> {
        match self.kind {
            Kind::Word(name) => Some(name),
            _ => None,
        }
    }

    pub fn keyword(&self) -> Option<Keyword> {
        self.name()?.keyword
    }

    /// Whether this token is the one-character punctuation mark `sign`.
    pub fn is(&self, sign: u8) -> bool {
        self.kind == Kind::Punctuation([sign, b' '])
    }

    pub fn is_in_first_column(&self) -> bool {
        self.place.start == self.place.line_start
    }

    pub fn ends_statement(&self) -> bool {
        matches!(self.kind, Kind::Colon | Kind::LineEnd)
    }

    /// Whether this token defines the name before it, as `=`, `equ`, `defl` and `macro` do.
    pub fn defines(&self) -> bool {
        use {Directive::*, Keyword as K};
        self.is(b'=')
            || matches!(
                self.keyword(),
                Some(K::Directive(Equ | Defl) | K::Block(Block::Macro))
            )
    }
}

/// The operators that are spelt with two characters.
pub const LONG_PUNCTUATION: [&str; 9] = ["<<", ">>", "<=", ">=", "==", "!=", "<>", "&&", "||"];
const SHORT_PUNCTUATION: &str = "+-*/%&|^~!<>=(),${}";

/// Tokenizes a file. The last token is always a line end.
pub fn tokenize(text: &str, file: u32, names: &mut Names, dialect: Dialect) -> Vec<Token> {
    let mut tokens = Vec::with_capacity(text.len() / 6);
    let (mut line, mut start) = (0, 0);
    let place = |line: usize, start: usize, length: usize| Place {
        file,
        line_start: line as u32,
        start: start as u32,
        end: (start + length) as u32,
    };
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        if let Some(length) = blank_length(first, rest) {
            start += length;
            continue;
        }
        let after_value = tokens.last().is_some_and(|last| ends_value(last, start));
        let (kind, length) = foreign_token(first, rest, names, dialect)
            .unwrap_or_else(|| token(first, rest, after_value, names));
        let place = place(line, start, length);
        push(&mut tokens, Token { kind, place });
        start += length;
        if kind == Kind::LineEnd {
            line = start;
        }
    }
    tokens.push(Token {
        kind: Kind::LineEnd,
        place: place(line, start, 0),
    });
    tokens
}

/// Appends a token, dropping the optional colon in `name: equ 1` and `name: macro`.
fn push(tokens: &mut Vec<Token>, token: Token) {
    if let [.., name, colon] = tokens[..]
        && colon.kind == Kind::Colon
        && token.defines()
        && (name.name()).is_some_and(|name| !name.keyword.is_some_and(Keyword::stands_alone))
    {
        tokens.pop();
    }
    tokens.push(token);
}

/// The length of the space or comment that `rest` starts with, if it starts with one.
fn blank_length(first: char, rest: &str) -> Option<usize> {
    if first == ';' || rest.starts_with("//") {
        Some(rest.find('\n').unwrap_or(rest.len()))
    } else if let Some(comment) = rest.strip_prefix("/*") {
        comment.find("*/").map(|length| length + 4)
    } else {
        (first != '\n' && first.is_whitespace()).then_some(first.len_utf8())
    }
}

/// Whether `last` is a value that ends exactly at the offset `next`.
///
/// Right after a value, `&` and `%` are operators. After a space they may start a number, so that
/// `db &10 &20` is reported as a missing comma instead of being read as a bitwise `and`.
fn ends_value(last: &Token, next: usize) -> bool {
    let is_value = match last.kind {
        Kind::Word(name) => name.keyword.is_none(),
        Kind::Number(_) | Kind::Real(_) | Kind::String => true,
        _ => last.is(b')') || last.is(b'$'),
    };
    is_value && last.place.end as usize == next
}

/// Reads the token that `rest` starts with, and returns its kind and its length in bytes.
fn token(first: char, rest: &str, after_value: bool, names: &mut Names) -> (Kind, usize) {
    let tail = &rest[first.len_utf8()..];
    let word = || &rest[..rest.len() - tail.trim_start_matches(continues_word).len()];
    let numeral = || {
        (
            number(word()).map_or(Kind::BadNumber, Kind::Number),
            word().len(),
        )
    };
    match first {
        '\n' => (Kind::LineEnd, 1),
        ':' => (Kind::Colon, 1),
        '"' | '\'' => string(rest, first == '"'),
        '0'..='9' => numeral(),
        '#' | '$' if word().len() > 1 => numeral(),
        '&' | '%' if !after_value && number(word()).is_some() => numeral(),
        '/' if tail.starts_with('*') => (Kind::UnclosedComment, rest.len()),
        _ if starts_word(first) => {
            let word = word();
            let is_shadow_af = word.eq_ignore_ascii_case("af") && rest[2..].starts_with('\'');
            let word = &rest[..word.len() + usize::from(is_shadow_af)];
            (Kind::Word(names.intern(word)), word.len())
        }
        _ if LONG_PUNCTUATION.iter().any(|sign| rest.starts_with(sign)) => {
            (Kind::Punctuation([first as u8, tail.as_bytes()[0]]), 2)
        }
        _ if SHORT_PUNCTUATION.contains(first) => (Kind::Punctuation([first as u8, b' ']), 1),
        _ => (Kind::UnknownCharacter, first.len_utf8()),
    }
}

/// Reads the token that `rest` starts with, if this dialect reads it otherwise than dedale's own.
fn foreign_token(
    first: char,
    rest: &str,
    names: &mut Names,
    dialect: Dialect,
) -> Option<(Kind, usize)> {
    let sign = |sign| Some((Kind::Punctuation([sign, b' ']), 1));
    match (dialect, first) {
        (Dialect::Dedale, _) => None,
        (Dialect::Rasm | Dialect::Maxam, '"' | '\'') => {
            Some(string(rest, dialect == Dialect::Rasm))
        }
        (Dialect::Sjasmplus | Dialect::Pasmo, '[') => sign(b'('),
        (Dialect::Sjasmplus | Dialect::Pasmo, ']') => sign(b')'),
        (Dialect::Sjasmplus, '&') if !rest.starts_with("&&") => sign(b'&'),
        (Dialect::Rasm, '0'..='9') => {
            let word = &rest[..rest.len() - rest.trim_start_matches(continues_word).len()];
            let real: f64 = word.parse().ok().filter(|_| word.contains('.'))?;
            Some((Kind::Real(real.to_bits()), word.len()))
        }
        (Dialect::Rasm, _) if first == '{' || starts_word(first) => {
            // A name may hold expressions in braces, as in `channel{n+1}_volume`.
            let mut depth = 0;
            let belongs = |next: char| {
                let is_inside = depth > 0 && next != '\n';
                depth += i32::from(next == '{') - i32::from(next == '}');
                is_inside || next == '{' || continues_word(next)
            };
            let word = &rest[..rest.len() - rest.trim_start_matches(belongs).len()];
            word.contains('{')
                .then(|| (Kind::Word(names.intern(word)), word.len()))
        }
        _ => None,
    }
}

fn starts_word(character: char) -> bool {
    character.is_alphabetic() || matches!(character, '_' | '.' | '@' | '?')
}

fn continues_word(character: char) -> bool {
    starts_word(character) || character.is_ascii_digit()
}

/// Whether `text` is a valid name for a global symbol.
pub fn is_symbol_name(text: &str) -> bool {
    let keyword = Names::with_keywords(Dialect::Dedale).intern(text).keyword;
    text.starts_with(|first: char| first.is_alphabetic() || first == '_')
        && text.chars().all(continues_word)
        && !matches!(keyword, Some(Keyword::Register(_)))
}

/// Reads the string literal that `rest` starts with, and returns its kind and its length in bytes.
fn string(rest: &str, has_escapes: bool) -> (Kind, usize) {
    let line = rest.as_bytes();
    let quote = line[0];
    let mut at = 1;
    loop {
        match line[at..] {
            [] | [b'\n', ..] => return (Kind::UnclosedString, at),
            [b'\\', b'"' | b'\'' | b'\\', ..] if has_escapes => at += 2,
            [b'\'', b'\'', ..] if quote == b'\'' => at += 2,
            [byte, ..] if byte == quote => return (Kind::String, at + 1),
            _ => at += 1,
        }
    }
}

/// The number of character codes above ASCII, which is also the first such code.
pub const EXTRA_CODES: usize = 128;

/// Encodes text as ASCII, extended by the characters that `deffont` has added.
fn encode_text(text: &str, extras: &[char]) -> Result<Vec<u8>, String> {
    let code = |character: char| match extras.iter().position(|&known| known == character) {
        _ if character.is_ascii() => Ok(character as u8),
        Some(rank) => Ok((EXTRA_CODES + rank) as u8),
        None => Err(format!(
            "`{character}` is not ASCII: give its code as a number, or add it to a `deffont` above"
        )),
    };
    text.nfc().map(code).collect()
}

/// The bytes that a string literal stands for, or an error message.
pub fn string_bytes(token: &str, extras: &[char], dialect: Dialect) -> Result<Vec<u8>, String> {
    let inner = &token[1..token.len() - 1];
    match (dialect, token.starts_with('\'')) {
        (Dialect::Rasm, _) => {}
        (_, true) => return encode_text(&inner.replace("''", "'"), extras),
        (Dialect::Maxam, false) => return encode_text(inner, extras),
        (_, false) => {}
    }
    let mut bytes = Vec::with_capacity(inner.len());
    let mut rest = inner;
    while let Some((plain, escape)) = rest.split_once('\\') {
        bytes.extend(encode_text(plain, extras)?);
        let after_x = escape
            .strip_prefix('x')
            .filter(|_| dialect != Dialect::Sjasmplus);
        let hexadecimal = || digits(after_x?.get(..2)?, 16);
        let has_c_escapes = matches!(dialect, Dialect::Rasm | Dialect::Sjasmplus);
        let (byte, length) = match escape.as_bytes() {
            [b'n', ..] => (b'\n', 1),
            [b'r', ..] => (b'\r', 1),
            [b't', ..] => (b'\t', 1),
            [b'0', b'0'..=b'7', ..] if dialect == Dialect::Pasmo => {
                return Err("dedale does not read pasmo's octal escapes".into());
            }
            [b'0', ..] => (0, 1),
            [b'a', ..] if dialect.is_foreign() => (0x07, 1),
            [b'b', ..] if has_c_escapes => (0x08, 1),
            [b'v', ..] if has_c_escapes => (0x0B, 1),
            [b'f', ..] if has_c_escapes => (0x0C, 1),
            [b'e', ..] if has_c_escapes => (0x1B, 1),
            [itself @ (b'\\' | b'"' | b'\''), ..] => (*itself, 1),
            _ => match hexadecimal() {
                Some(code) => (code as u8, 3),
                None => return Err(r#"the escapes are \n \r \t \0 \\ \" and \xFF"#.into()),
            },
        };
        bytes.push(byte);
        rest = &escape[length..];
    }
    bytes.extend(encode_text(rest, extras)?);
    Ok(bytes)
}

/// Parses a number in any of the assembler's notations.
pub fn number(word: &str) -> Option<i64> {
    const PREFIXES: [(&str, u32); 8] = [
        ("&x", 2),
        ("&h", 16),
        ("&", 16),
        ("#", 16),
        ("$", 16),
        ("0x", 16),
        ("%", 2),
        ("0b", 2),
    ];
    const SUFFIXES: [(&str, u32); 6] =
        [("", 10), ("h", 16), ("b", 2), ("o", 8), ("q", 8), ("d", 10)];
    let word = word.to_ascii_lowercase();
    let prefixed = |&(prefix, radix)| digits(word.strip_prefix::<&str>(prefix)?, radix);
    let suffixed = |&(suffix, radix)| digits(word.strip_suffix::<&str>(suffix)?, radix);
    let starts_with_digit = word.starts_with(|first: char| first.is_ascii_digit());
    (SUFFIXES.iter().filter(|_| starts_with_digit))
        .find_map(suffixed)
        .or_else(|| PREFIXES.iter().find_map(prefixed))
}

/// Parses digits in a radix, ignoring any `_` after the first digit. Returns `None` on overflow
/// too.
fn digits(text: &str, radix: u32) -> Option<i64> {
    if !text.starts_with(|first: char| first.is_digit(radix)) {
        return None;
    }
    let mut digits = text.chars().filter(|&digit| digit != '_');
    digits.try_fold(0i64, |value, digit| {
        let digit = digit.to_digit(radix)?;
        value.checked_mul(radix.into())?.checked_add(digit.into())
    })
}

/// Splits tokens at the commas that are outside brackets. An empty slice gives an empty list.
pub fn split_at_commas(tokens: &[Token]) -> Vec<&[Token]> {
    if tokens.is_empty() {
        return Vec::new();
    }
    let mut depth = 0;
    let separates = |token: &Token| {
        depth += i32::from(token.is(b'(')) - i32::from(token.is(b')'));
        depth <= 0 && token.is(b',')
    };
    tokens.split(separates).collect()
}
