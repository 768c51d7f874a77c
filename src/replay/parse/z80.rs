//! Parses the lines about memory, registers and routines.

use super::{Parsed, duration};
use crate::cpc::{REGISTERS, Register};
use crate::diagnostic::Diagnostic;
use crate::replay::syntax::{Call, Check, Comparison, Contents, Operand, Placed, Step};
use crate::replay::words::Words;
use crate::replay::z80::capacity;

pub fn poke(words: &mut Words) -> Parsed<Step> {
    let is_word = words.eat("word");
    let contents = contents(words, is_word)?;
    match contents.comparison {
        Comparison::Equal => Ok(Step::Poke(contents)),
        _ => Err(
            Diagnostic::error("expected-value", "expected `=` after this")
                .at(&contents.address.span),
        ),
    }
}

pub fn set(words: &mut Words) -> Parsed<Step> {
    let register = register(words)?;
    words.sign('=')?;
    Ok(Step::Set(register, register_value(words, register)?))
}

pub fn call(words: &mut Words) -> Parsed<Step> {
    let address = operand(words, "an address", u16::MAX)?;
    let takes_interrupts = words.eat("with");
    if takes_interrupts && !words.eat("interrupts") {
        return Err(words.missing("`interrupts`"));
    }
    let limit = words.eat("within").then(|| duration(words)).transpose()?;
    Ok(Step::Call(Call {
        address,
        takes_interrupts,
        limit,
    }))
}

pub fn register_check(words: &mut Words) -> Parsed<Check> {
    let register = register(words)?;
    Ok(Check::Register(
        register,
        comparison(words)?,
        register_value(words, register)?,
    ))
}

fn register(words: &mut Words) -> Parsed<&'static Register> {
    let name = words.placed(|words| {
        let name = words.name("a register")?.text().to_owned();
        Ok(name + if words.eat_sign('\'') { "'" } else { "" })
    })?;
    Register::named(&name.value).ok_or_else(|| {
        let names = Vec::from_iter(REGISTERS.iter().map(|it| it.name)).join(", ");
        Diagnostic::error(
            "expected-value",
            format!("`{}` is not a register", name.value),
        )
        .at(&name.span)
        .hint(format!("write one of: {names}"))
    })
}

fn register_value(words: &mut Words, register: &Register) -> Parsed<Placed<Operand>> {
    operand(words, &register.name.to_uppercase(), capacity(register))
}

pub fn optional_comparison(words: &mut Words) -> Option<Comparison> {
    let found = (Comparison::SIGNS.iter()).find(|(signs, _)| words.eat_signs(signs));
    found.map(|&(_, comparison)| comparison)
}

pub fn comparison(words: &mut Words) -> Parsed<Comparison> {
    let hint = "or one of `!=`, `<`, `<=`, `>` and `>=`";
    optional_comparison(words).ok_or_else(|| words.missing("`=`").hint(hint))
}

/// Reads `ADDRESS = VALUE,VALUE…`. Among bytes, a text stands for the codes of its characters.
pub fn contents(words: &mut Words, is_word: bool) -> Parsed<Contents> {
    let mut contents = Contents {
        address: operand(words, "an address", u16::MAX)?,
        comparison: comparison(words)?,
        values: Vec::new(),
        is_word,
    };
    let what = format!("a {}", contents.unit());
    while contents.values.is_empty() || words.eat_sign(',') {
        match !is_word && words.starts_quotation() {
            true => contents.values.extend(characters(words)?),
            false => contents
                .values
                .push(operand(words, &what, contents.capacity())?),
        }
    }
    match (contents.comparison, contents.values.get(1)) {
        (Comparison::Equal | Comparison::NotEqual, _) | (_, None) => Ok(contents),
        (_, Some(second)) => Err(Diagnostic::error(
            "unexpected-text",
            "only `=` and `!=` take several values",
        )
        .at(&second.span)),
    }
}

fn characters(words: &mut Words) -> Parsed<Vec<Placed<Operand>>> {
    let Placed { value: text, span } = words.placed(Words::quoted)?;
    if text.is_empty() || !text.is_ascii() {
        return Err(
            Diagnostic::error("expected-value", "expected some ASCII characters").at(&span),
        );
    }
    let code = |byte: u8| Placed {
        value: Operand::Number(byte.into()),
        span: span.clone(),
    };
    Ok(text.bytes().map(code).collect())
}

fn operand(words: &mut Words, what: &str, most: u16) -> Parsed<Placed<Operand>> {
    words.placed(|words| {
        if !words.starts_with(|first| first.is_alphabetic() || first == '_') {
            return words.number(what, 0..=most).map(Operand::Number);
        }
        let name = words.name("a symbol")?.text().to_owned();
        let offset = words
            .eat_sign('+')
            .then(|| words.number("an offset", 0..=u16::MAX));
        Ok(Operand::Symbol(name, offset.transpose()?.unwrap_or(0)))
    })
}
