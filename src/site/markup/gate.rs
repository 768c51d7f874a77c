//! Parses the value of a `GATE=` line, in both of its spellings.

use super::{Gate, Shape, inline, split_once};
use crate::diagnostic::{Diagnostic, Span, tr};

/// Each kind of gate, its coordinates as the manual writes them, and the most numbers that it takes.
const KINDS: [(&str, &str, usize); 3] = [
    ("RECT", "x1,y1,x2,y2", 4),
    ("CIRCLE", "cx,cy,r", 3),
    ("POLY", "x1,y1,x2,y2,x3,y3…", usize::MAX),
];

/// Reads `KIND|COORDINATES|TARGET` or `KIND,COORDINATES,TARGET`.
pub fn parse(value: &Span) -> Result<Gate, Diagnostic> {
    let separator = value.text().chars().find(|sign| matches!(sign, '|' | ','));
    let parts = separator.and_then(|separator| split_once(value, separator));
    let (name, rest) = parts.unwrap_or_else(|| (value.clone(), value.slice(0..0)));
    let found = KINDS
        .iter()
        .find(|(kind, ..)| kind.eq_ignore_ascii_case(name.text()));
    let &(kind, coordinates, most) = found.ok_or_else(|| {
        let message = tr!(
            "a gate is a `RECT`, a `CIRCLE` or a `POLY`",
            "une porte est de type `RECT`, `CIRCLE` ou `POLY`"
        );
        Diagnostic::error("invalid-gate", message).at(&name)
    })?;
    let invalid = || {
        let message = tr!(
            "expected `{kind}|{coordinates}|TARGET`, with a shape that is not empty",
            "il faut `{kind}|{coordinates}|CIBLE`, et une forme qui ne soit pas vide"
        );
        Diagnostic::error("invalid-gate", message).at(value)
    };
    let (numbers, target) = match separator {
        Some('|') => split_once(&rest, '|').and_then(|(numbers, target)| {
            Some((
                numbers
                    .text()
                    .split(',')
                    .map(number)
                    .collect::<Option<_>>()?,
                target,
            ))
        }),
        _ => Some(leading_numbers(rest, most)),
    }
    .ok_or_else(invalid)?;
    // With commas, a number too many would be taken for the start of the target.
    if target
        .text()
        .split_once(',')
        .and_then(|(first, _)| number(first))
        .is_some()
        && separator == Some(',')
    {
        return Err(invalid());
    }
    let shape = match (kind, numbers.as_slice()) {
        ("RECT", &[x1, y1, x2, y2]) if x1 != x2 && y1 != y2 => {
            Shape::Polygon(vec![[x1, y1], [x2, y1], [x2, y2], [x1, y2]])
        }
        ("CIRCLE", &[x, y, radius]) if radius > 0.0 => Shape::Circle {
            centre: [x, y],
            radius,
        },
        ("POLY", numbers) if numbers.len() >= 6 && numbers.len() % 2 == 0 => {
            Shape::Polygon(numbers.as_chunks().0.to_vec())
        }
        _ => return Err(invalid()),
    };
    Ok(Gate {
        shape,
        target: inline::target(&target)?,
        span: value.clone(),
    })
}

/// Takes up to `most` numbers that are each followed by a comma, and returns what is left too.
fn leading_numbers(mut rest: Span, most: usize) -> (Vec<f32>, Span) {
    let mut numbers = Vec::new();
    while numbers.len() < most
        && let Some((first, after)) = split_once(&rest, ',')
        && let Some(number) = number(first.text())
    {
        numbers.push(number);
        rest = after;
    }
    (numbers, rest)
}

fn number(text: &str) -> Option<f32> {
    text.trim()
        .parse()
        .ok()
        .filter(|number: &f32| number.is_finite())
}
