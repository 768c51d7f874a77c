//! Articles and agreement.

use crate::compile::codes::{
    GRAMMAR_AGREEMENT_SHIFT, GRAMMAR_FIRST_INDEFINITE, GRAMMAR_INDEFINITE_SHIFT,
};
use crate::game::{Game, Grammar, Language, Object, Piece, Preposition};
use crate::text::folded;

/// The definite articles end with none, which is also the first of the indefinite ones.
pub fn articles(language: Language) -> &'static [&'static str] {
    match language {
        Language::French => &[
            "le ", "la ", "l'", "les ", "", "un ", "une ", "des ", "du ", "de la ", "de l'",
        ],
        Language::English => &["the ", "", "", "", "", "a ", "an ", "some "],
    }
}

/// What each preposition becomes with each definite article, in the order of [`articles`].
const CONTRACTIONS: [[&str; 5]; 4] = [
    ["du ", "de la ", "de l'", "des ", "de "],
    ["au ", "à la ", "à l'", "aux ", "à "],
    ["Du ", "De la ", "De l'", "Des ", "De "],
    ["Au ", "À la ", "À l'", "Aux ", "À "],
];

/// The contracted articles, up to those of the last preposition that a text of the game needs.
pub fn contractions(game: &Game) -> &'static [&'static str] {
    let rows = game.pieces().filter_map(|piece| match *piece {
        Piece::Contracted { preposition, .. } => Some(preposition as usize + 1),
        _ => None,
    });
    let all: &'static [[&str; 5]] = &CONTRACTIONS;
    all[..rows.max().unwrap_or(0)].as_flattened()
}

/// The rank among the [`contractions`] at which those of a preposition start.
pub fn first_contraction(preposition: Preposition) -> u8 {
    preposition as u8 * CONTRACTIONS[0].len() as u8
}

/// The ranks of an object's two articles, and of its form in an agreement.
pub fn grammar_byte(object: &Object, language: Language) -> u8 {
    let Grammar {
        feminine, plural, ..
    } = object.grammar;
    let rank = |article| {
        articles(language)
            .iter()
            .take_while(|&&it| it != article)
            .count() as u8
    };
    let (definite, indefinite) = choose(&object.name.text, object.grammar, language);
    let indefinite = if object.grammar.definite {
        ""
    } else {
        indefinite
    };
    let form = u8::from(feminine) + 2 * u8::from(plural);
    let indefinite = rank(indefinite).saturating_sub(GRAMMAR_FIRST_INDEFINITE);
    rank(definite) | indefinite << GRAMMAR_INDEFINITE_SHIFT | form << GRAMMAR_AGREEMENT_SHIFT
}

pub fn definite_article(object: &Object, language: Language) -> &'static str {
    choose(&object.name.text, object.grammar, language).0
}

fn choose(name: &str, grammar: Grammar, language: Language) -> (&'static str, &'static str) {
    let name = folded(name);
    let starts_with =
        |letters: &str| !grammar.aspirated && name.starts_with(|it| letters.contains(it));
    match language {
        _ if grammar.proper => ("", ""),
        Language::French if grammar.plural => ("les ", "des "),
        Language::French if grammar.mass && starts_with("AEIOUH") => ("l'", "de l'"),
        Language::French if grammar.mass && grammar.feminine => ("la ", "de la "),
        Language::French if grammar.mass => ("le ", "du "),
        Language::French => {
            let (definite, indefinite) = if grammar.feminine {
                ("la ", "une ")
            } else {
                ("le ", "un ")
            };
            (
                if starts_with("AEIOUH") {
                    "l'"
                } else {
                    definite
                },
                indefinite,
            )
        }
        Language::English if grammar.plural || grammar.mass => ("the ", "some "),
        Language::English if grammar.silent_h || starts_with("AEIOU") => ("the ", "an "),
        Language::English => ("the ", "a "),
    }
}
