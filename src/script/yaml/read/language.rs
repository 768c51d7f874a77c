//! Guesses the language of a scenario that does not state it, by counting common words in its
//! texts. The language of its keys is a poor guide, and only breaks a tie.

use super::fields::Fields;
use crate::game::Language;
use crate::script::yaml::keys::Key;

/// Common French words that are not English. `ENGLISH` has the converse.
const FRENCH: &[&str] = &[
    "le", "la", "les", "un", "une", "des", "du", "de", "et", "est", "vous", "tu", "dans", "sur",
    "pas", "il", "votre", "au", "qui", "ici", "l", "à", "êtes", "rien", "avec", "pour",
];
const ENGLISH: &[&str] = &[
    "the", "you", "your", "is", "are", "of", "and", "to", "in", "it", "with", "there", "here",
    "not", "at", "have", "has", "from", "this", "nothing", "no",
];

#[derive(Default)]
pub struct Clues {
    french: usize,
    english: usize,
}

impl Clues {
    pub fn read(&mut self, text: &str) {
        for word in text.to_lowercase().split(|it: char| !it.is_alphabetic()) {
            self.french += usize::from(FRENCH.contains(&word));
            self.english += usize::from(ENGLISH.contains(&word));
        }
    }

    pub fn language(&self, root: &Fields) -> Language {
        let has_english_keys = root.written(Key::Rooms).is_some_and(|it| it.is(&["rooms"]));
        match (self.english, has_english_keys) > (self.french, false) {
            true => Language::English,
            false => Language::French,
        }
    }
}
