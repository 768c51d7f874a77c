//! The language that a scenario is played in, when it does not say. Its keys are a poor guide.

use super::fields::Fields;
use crate::game::Language;
use crate::script::yaml::keys::Key;

/// Common words that the other language lacks.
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
