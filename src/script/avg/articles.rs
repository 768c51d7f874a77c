//! Works out the grammar of an object's name from the article that the author wrote before it.

use crate::game::{Grammar, Language};
use crate::script::gender::is_feminine;
use crate::text::folded;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Number {
    Singular,
    Plural,
    Mass,
}

/// Each French article, the number that it shows, and whether it is feminine if it shows that.
/// An article comes before any other that it starts with.
const FRENCH: [(&str, Number, Option<bool>); 10] = [
    ("un ", Number::Singular, Some(false)),
    ("une ", Number::Singular, Some(true)),
    ("le ", Number::Singular, Some(false)),
    ("la ", Number::Singular, Some(true)),
    ("l'", Number::Singular, None),
    ("des ", Number::Plural, None),
    ("les ", Number::Plural, None),
    ("du ", Number::Mass, Some(false)),
    ("de la ", Number::Mass, Some(true)),
    ("de l'", Number::Mass, None),
];
const ENGLISH: [&str; 4] = ["a ", "an ", "the ", "some "];

/// How the common French nouns with an aspirated h start, without their accents.
const ASPIRATED: &str = "HACH HADDOCK HAIE HAILLON HAINE HALL HALO HALTE HAMAC HAMBURGER \
    HAMEAU HAMPE HAMSTER HANAP HANCHE HANGAR HANNETON HAQUET HARAS HARDE HAREM HARENG HARICOT \
    HARNAIS HARNOIS HARPE HARPIE HARPON HASE HAUBAN HAUBERT HAUT HAVRE HAYON HEAUME HENNIN \
    HERAUT HERISSON HERON HERSE HETRE HEURTOIR HIBOU HIEROGLYPHE HOBBIT HOCHET HOMARD HORDE HORS \
    HOTTE HOUBLON HOUE HOULE HOUPPE HOUSSE HOUX HOYAU HUBLOT HUCHE HULOTTE HUNE HUNIER HUPPE \
    HURE HURLEMENT HUSSARD HUTTE";
const IRREGULAR_PLURALS: &str = "PEOPLE MEN WOMEN CHILDREN TEETH FEET MICE GEESE OXEN DICE";

/// An object's name, as an author writes it.
pub struct NounPhrase<'a> {
    /// The name without its article.
    pub name: &'a str,
    pub grammar: Grammar,
    /// Whether sentences need its gender, and neither its article nor its ending shows it.
    pub lacks_gender: bool,
}

/// Reads a name such as `une lampe` or `some water`. With no article, it is a proper name.
pub fn parse(text: &str, language: Language) -> NounPhrase<'_> {
    let text = text.trim();
    let with_article = match language {
        Language::French => FRENCH.iter().find_map(|&(article, number, feminine)| {
            Some(french(without(text, article)?, article, number, feminine))
        }),
        Language::English => {
            (ENGLISH.iter()).find_map(|article| Some(english(without(text, article)?, article)))
        }
    };
    with_article.unwrap_or(NounPhrase {
        name: text,
        grammar: Grammar {
            proper: true,
            ..Grammar::default()
        },
        lacks_gender: language == Language::French,
    })
}

/// Whether a name takes `an` though it starts with an h.
pub fn has_silent_h(name: &str, language: Language) -> bool {
    let (name, starts) = (folded(name), ["HOUR", "HEIR", "HONEST", "HONOR", "HONOUR"]);
    language == Language::English && starts.iter().any(|start| name.starts_with(start))
}

fn without<'a>(text: &'a str, article: &str) -> Option<&'a str> {
    // The font's spelling of a text has only straight apostrophes, but may have no-break spaces.
    let length = text.char_indices().nth(article.len())?.0;
    let start = text[..length].replace('\u{a0}', " ");
    (start.eq_ignore_ascii_case(article)).then(|| text[length..].trim_start())
}

fn french<'a>(
    name: &'a str,
    article: &str,
    number: Number,
    feminine: Option<bool>,
) -> NounPhrase<'a> {
    let words = folded(name);
    let noun = words.split(' ').next().unwrap_or_default();
    let singular = noun.strip_suffix(['S', 'X']);
    let noun = singular
        .filter(|_| number == Number::Plural)
        .unwrap_or(noun);
    let feminine = feminine.or(if noun == "EAU" {
        Some(true)
    } else {
        is_feminine(noun)
    });
    let aspirated = match article {
        "le " | "la " | "du " | "de la " => noun.starts_with(['A', 'E', 'I', 'O', 'U', 'H']),
        "l'" | "de l'" => false,
        _ => ASPIRATED.split(' ').any(|start| noun.starts_with(start)),
    };
    NounPhrase {
        name,
        grammar: Grammar {
            feminine: feminine.unwrap_or(false),
            plural: number == Number::Plural,
            mass: number == Number::Mass,
            definite: article.starts_with('l'),
            aspirated,
            ..Grammar::default()
        },
        lacks_gender: feminine.is_none(),
    }
}

fn english<'a>(name: &'a str, article: &str) -> NounPhrase<'a> {
    let words = folded(name);
    let head = words.split(" OF ").next().unwrap_or_default();
    let noun = head.rsplit(' ').next().unwrap_or_default();
    let looks_plural = IRREGULAR_PLURALS.split(' ').any(|plural| plural == noun)
        || noun.ends_with('S') && !["SS", "US", "IS"].iter().any(|it| noun.ends_with(it));
    let plural = looks_plural && matches!(article, "the " | "some ");
    let has_vowel = words.starts_with(['A', 'E', 'I', 'O', 'U']);
    NounPhrase {
        name,
        grammar: Grammar {
            plural,
            mass: article == "some " && !plural,
            definite: article == "the ",
            aspirated: article == "a " && has_vowel,
            silent_h: article == "an " && !has_vowel,
            ..Grammar::default()
        },
        lacks_gender: false,
    }
}
