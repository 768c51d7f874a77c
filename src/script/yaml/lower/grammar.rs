//! Infers an object's gender and number, which JDR-Bot's format does not give, from the articles in
//! the scenario's own texts or else from the name's ending.

use crate::diagnostic::{Diagnostic, tr};
use crate::game::{Grammar, Language};
use crate::script::gender::is_feminine;
use crate::script::report::Report;
use crate::script::yaml::scalar::Scalar;
use crate::text::folded;
use std::collections::HashMap;

const SINGULAR: Grammar = Grammar {
    definite: false,
    feminine: false,
    plural: false,
    proper: false,
    aspirated: false,
    silent_h: false,
    mass: false,
};
const FEMININE: Grammar = Grammar {
    feminine: true,
    ..SINGULAR
};
const PLURAL: Grammar = Grammar {
    plural: true,
    ..SINGULAR
};
const PROPER: Grammar = Grammar {
    proper: true,
    ..SINGULAR
};

const FRENCH: [(&[&str], Grammar); 3] = [
    (&["LE", "UN", "DU", "AU", "CE", "CET"], SINGULAR),
    (&["LA", "UNE", "CETTE", "SA", "MA"], FEMININE),
    (&["LES", "DES", "AUX", "CES", "VOS"], PLURAL),
];
const OTHERS: [(&[&str], Grammar); 3] = [
    (&["A", "AN", "THE"], SINGULAR),
    (&["SOME"], PLURAL),
    (&["NONE", "AUCUN"], PROPER),
];

pub struct Articles {
    language: Language,
    /// The grammar of each French word that follows an article, according to the first article that
    /// it follows.
    nouns: HashMap<String, Grammar>,
}

impl Articles {
    pub fn new(text: &str, language: Language) -> Self {
        let mut nouns = HashMap::new();
        if language == Language::French {
            let text = folded(&text.replace("là", ""));
            let words = text.split(|it: char| !it.is_alphanumeric());
            for (article, noun) in words.clone().zip(words.skip(1)) {
                if let Some(grammar) = find(article, &FRENCH) {
                    nouns.entry(noun.to_owned()).or_insert(grammar);
                }
            }
        }
        Self { language, nouns }
    }

    /// The grammar of a name, from `article` if the author gave one. A French name whose gender
    /// cannot be inferred gets no article, rather than a wrong one.
    pub fn grammar(&self, name: &str, article: Option<&Scalar>, report: &mut Report) -> Grammar {
        let given = article.and_then(|article| {
            let key = article.key();
            find(&key, &FRENCH).or(find(&key, &OTHERS)).or_else(|| {
                let message = tr!(
                    "expected `a`, `some` or `none`, or in French `le`, `la` or `les`, found `{article}`",
                    "il faut ici `le`, `la`, `les` ou `aucun`, ou en anglais `a` ou `some`, et non `{article}`"
                );
                report.fail(Diagnostic::error("invalid-article", message).at(&article.span()))
            })
        });
        let is_capitalised = name.starts_with(char::is_uppercase);
        let name = folded(name);
        given.unwrap_or_else(|| match self.language {
            Language::French => {
                let noun = name.split(' ').next().unwrap_or_default();
                let likely = match is_feminine(noun).filter(|_| !is_capitalised) {
                    Some(true) => FEMININE,
                    Some(false) => SINGULAR,
                    None => PROPER,
                };
                self.nouns.get(noun).copied().unwrap_or(likely)
            }
            Language::English => {
                let noun = name.split(" OF ").next().unwrap_or_default();
                let is_singular = ["SS", "US", "IS"].iter().any(|it| noun.ends_with(it));
                if noun.ends_with('S') && !is_singular {
                    PLURAL
                } else {
                    SINGULAR
                }
            }
        })
    }
}

fn find(article: &str, kinds: &[(&[&str], Grammar)]) -> Option<Grammar> {
    let found = kinds.iter().find(|(words, _)| words.contains(&article));
    found.map(|&(_, grammar)| grammar)
}
