//! The words that the engine knows of itself.
//!
//! Commas part the words of a list, and the first of a verb or a command names it in the menus. A French
//! infinitive stands for all its forms. Semicolons part the shades of a meaning: an author who takes a
//! word for a verb of their own gets the rest of its shade too. A star marks one of the rarer words, which go
//! to the lexicon, as do those of the thesaurus.
//! An infinitive after `=` stands for itself alone.

mod english;
mod french;

use crate::game::{Language, Verb};

pub struct Vocabulary {
    /// Each verb with its main words, and those that [`crate::game::Convenience::MoreWords`] adds.
    pub verbs: &'static [(Verb, &'static str, &'static str)],
    /// As `verbs`, for the commands that take no object.
    pub commands: &'static [(u8, &'static str, &'static str)],
    /// Words that mean the first verb where the game has a use for it, and otherwise the second.
    pub two_senses: &'static [(Verb, Verb, &'static str)],
    /// The verbs that only get an answer, with the message of each.
    pub replies: &'static [(&'static str, &'static str)],
    /// The verbs that are followed by something to say, to a person or as an answer.
    pub speaking: &'static str,
    /// The verbs that are followed by a code.
    pub dialling: &'static str,
    /// The verbs for going in and for going out, which a direction may follow.
    pub entering: [&'static str; 2],
    /// Words for going out that are another verb before an object.
    pub leaving: (Verb, &'static str),
    pub everything: &'static str,
    /// The other words for everything, which come with the rewriting of lines.
    pub all_of_them: &'static str,
    /// The verbs that lead up to another, as in FAIRE TOURNER. With no other, they only get an answer.
    pub helping: &'static str,
    /// The small words that may stand with SAVE and leave it a command, as in PLEASE SAVE.
    pub harmless: &'static str,
    /// The small words that name the game itself.
    pub the_game: &'static str,
    /// The word that may come before the number of a saved game.
    pub slot: &'static str,
    /// What "yes" in one letter reads as.
    pub short_yes: u8,
    /// The small words of each `JOINER_` kind.
    pub joiners: &'static [(u8, &'static str)],
    /// The words that have a `SPECIAL_` code below those of the rewrites.
    pub specials: &'static [(u8, &'static str)],
    /// Each text with the phrases that are rewritten as it. The first five are in the order that the
    /// engine counts on: nothing, "in", "on", "under" and "all".
    pub rewrites: &'static [(&'static str, &'static str)],
    pub pronouns: &'static [(Pronoun, &'static str)],
    pub articles: &'static str,
    /// Things that any place has, whether or not the game's texts mention them.
    pub surroundings: &'static str,
    /// Paragraphs of the form `WORD: its, rarer, synonyms`. Each synonym means whatever that word does
    /// in the game. Where several words precede the colon, it is the first that the author has taken, or
    /// else the last. A paragraph that starts with `#` is a comment.
    pub thesaurus: &'static str,
    /// Everyday nouns and adjectives, parted by spaces, which count as words of every game's prose.
    pub common_words: &'static str,
}

#[derive(Clone, Copy)]
pub struct Pronoun {
    /// A bit for each form that it agrees with: masculine, feminine, and their plurals.
    pub forms: u8,
    pub is_person: bool,
    /// The rank in [`Vocabulary::rewrites`] of the word that it holds too, as DEDANS holds DANS.
    pub joiner: u8,
}

const fn thing(forms: u8) -> Pronoun {
    held(forms, 0)
}

const fn held(forms: u8, joiner: u8) -> Pronoun {
    Pronoun {
        forms,
        is_person: false,
        joiner,
    }
}

const fn person(forms: u8) -> Pronoun {
    Pronoun {
        is_person: true,
        ..thing(forms)
    }
}

const MASCULINE: u8 = 0b0001;
const FEMININE: u8 = 0b0010;
const SINGULAR: u8 = 0b0011;
const PLURAL: u8 = 0b1100;
const ANY_FORM: u8 = 0b1111;

impl Vocabulary {
    pub fn of(language: Language) -> &'static Self {
        match language {
            Language::French => &french::FRENCH,
            Language::English => &english::ENGLISH,
        }
    }

    /// The two lists of each paragraph of [`Self::thesaurus`].
    pub fn synonyms(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let paragraphs = self
            .thesaurus
            .split("\n\n")
            .filter(|it| !it.starts_with('#'));
        paragraphs.filter_map(|it| it.split_once(':'))
    }

    /// The name of a command in the menus.
    pub fn command_name(&self, command: u8) -> &'static str {
        let words = self.commands.iter().find(|it| it.0 == command);
        first(words.expect("each command has words").1)
    }
}

pub fn list(words: &str) -> impl Iterator<Item = &str> + Clone {
    marked(words).map(|it| it.trim_end_matches('*'))
}

/// The words of a list that have no star.
pub fn usual(words: &str) -> impl Iterator<Item = &str> {
    marked(words).filter(|it| !it.ends_with('*'))
}

fn marked(words: &str) -> impl Iterator<Item = &str> + Clone {
    (words.split([',', ';']).map(str::trim)).filter(|it| !it.is_empty())
}

pub fn first(words: &str) -> &str {
    list(words).next().unwrap_or_default()
}
