//! The parts of a quoted text that the engine words by itself: numbers, and French contractions.

use super::Reader;
use super::arguments::split_once;
use crate::diagnostic::{Language, Span, tr};
use crate::game::{Expr, Object, Operator, Piece, Preposition, Target};
use crate::text::folded;

/// The most digits that a value has.
const MAX_DIGITS: u8 = 5;

const PREPOSITIONS: [(&str, Preposition); 4] = [
    ("de ", Preposition::De),
    ("à ", Preposition::A),
    ("De ", Preposition::CapitalDe),
    ("À ", Preposition::CapitalA),
];

/// Whether what stands between two braces is a calculation or has a width, and so is no mere name.
pub fn is_calculation(content: &Span) -> bool {
    let text = content.text();
    text.contains(char::is_alphanumeric)
        && (text.contains(['+', '-', '*', '/', '(', ':']) || folded(text).contains(" MOD "))
}

impl Reader<'_> {
    /// Reads `expression` or `expression:width`. Zeros pad a value that is not negative to that width.
    pub fn calculation(&mut self, content: &Span) -> Vec<Piece> {
        let (text, width) = match split_once(content, ':') {
            Some((text, width)) => {
                let what = tr!("a number of digits", "un nombre de chiffres");
                (text, self.number(&width, 1..=MAX_DIGITS, &what))
            }
            None => (content.clone(), None),
        };
        let value = self.pure_condition(&text);
        let mut pieces = Vec::new();
        for digits in 1..width.unwrap_or(1) {
            let is = |operator, bound| Expr::binary(operator, value.clone(), Expr::Number(bound));
            let is_short = is(Operator::Less, 10_i16.pow(digits.into()));
            pieces.extend([
                Piece::If(is_short.and(is(Operator::GreaterOrEqual, 0))),
                Piece::Literal("0".into()),
                Piece::End,
            ]);
        }
        pieces.push(match value {
            Expr::Variable(variable) => Piece::Value(variable),
            value => Piece::Computed(value),
        });
        pieces
    }

    /// In French, merges each `de` or `à` with the article of the typed object that follows it.
    pub fn with_contractions(&self, pieces: Vec<Piece>) -> Vec<Piece> {
        if self.game.language != Language::French {
            return pieces;
        }
        let mut merged = Vec::new();
        for piece in pieces {
            let preposition = match (&piece, merged.last_mut()) {
                (Piece::Noun | Piece::Second, Some(Piece::Literal(text))) => take_preposition(text),
                _ => None,
            };
            match preposition {
                Some(preposition) => merged.extend(self.after_preposition(preposition, piece)),
                None => merged.push(piece),
            }
        }
        merged
    }

    fn after_preposition(&self, preposition: Preposition, noun: Piece) -> Vec<Piece> {
        let is_second = noun == Piece::Second;
        let contracted = Piece::Contracted {
            preposition,
            is_second,
        };
        let typed = Expr::ObjectOf(if is_second {
            Target::Second
        } else {
            Target::Noun
        });
        let elision = match preposition {
            Preposition::De => "d'",
            Preposition::CapitalDe => "D'",
            Preposition::A | Preposition::CapitalA => return vec![contracted],
        };
        let elided = (self.game.objects.iter())
            .filter(|(_, object)| elides_de(object))
            .map(|(id, _)| Expr::binary(Operator::Equal, typed.clone(), Expr::Number(id.0.into())));
        match elided.reduce(Expr::or) {
            Some(is_elided) => vec![
                Piece::If(is_elided),
                Piece::Literal(elision.into()),
                noun,
                Piece::Else,
                contracted,
                Piece::End,
            ],
            None => vec![contracted],
        }
    }
}

/// Whether an object has a proper name before which `de` becomes `d'`.
fn elides_de(Object { name, grammar, .. }: &Object) -> bool {
    let has_vowel = folded(&name.text).starts_with(['A', 'E', 'I', 'O', 'U', 'H']);
    grammar.proper && !grammar.aspirated && has_vowel
}

/// Removes the preposition that ends a text, with the space after it.
fn take_preposition(text: &mut String) -> Option<Preposition> {
    let (length, preposition) = PREPOSITIONS.into_iter().find_map(|(word, preposition)| {
        let before = text.strip_suffix(word)?;
        (!before.ends_with(char::is_alphabetic)).then_some((before.len(), preposition))
    })?;
    text.truncate(length);
    Some(preposition)
}
