//! Articles and agreement.

use crate::compile::codes::{
    GRAMMAR_AGREEMENT_SHIFT, GRAMMAR_FIRST_INDEFINITE, GRAMMAR_INDEFINITE_SHIFT,
};
use crate::game::{Grammar, Language, Object};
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
