//! Works out which words are worth typing where a scenario accepts free text, so that `solve` and
//! the explorer can try them.

use super::Lowering;
use super::names::BuiltIn;
use super::verbs::{MAX_SPELLINGS, typable};
use crate::game::{MAX_TEXT_LENGTH, RoomId, TextVariableId};
use crate::script::yaml::scalar::Scalar;
use crate::text::folded;
use std::collections::BTreeSet;

/// Every combination of up to this many parts is tried.
const MOST_MIXED: usize = 6;

/// Something that the player types.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Code,
    Answer,
    Target,
    TextVariable(TextVariableId),
}

impl Subject {
    /// The input that fills the numeric variable of this name, if the player's input does.
    pub fn of_number(name: &Scalar) -> Option<Self> {
        match BuiltIn::number(name)? {
            BuiltIn::Code => Some(Self::Code),
            BuiltIn::Answer => Some(Self::Answer),
            _ => None,
        }
    }
}

/// What the scenario's conditions look for in the player's input.
#[derive(Default, PartialEq)]
pub struct Sought {
    /// The words that conditions look for, with the room where they do.
    pub words: BTreeSet<(Subject, Option<RoomId>, String)>,
    /// The words that are looked for as substrings, by `in` and `out`.
    pub parts: BTreeSet<(Subject, String)>,
    /// The text variables that are filled from others, and so may hold what was typed for any.
    pub copies: BTreeSet<Subject>,
}

impl Sought {
    pub fn looks_at_targets(&self) -> bool {
        let mut subjects = self.words.iter().map(|(about, ..)| about);
        subjects.any(|about| *about == Subject::Target || self.copies.contains(about))
    }
}

impl Lowering<'_> {
    /// Records that a condition of the current room compares a subject with these words.
    pub fn seek(&mut self, subject: Subject, words: String) {
        (self.found.sought.words).insert((subject, self.context.room, words));
    }

    /// The words that conditions compare a subject with, in the rooms that `is_wanted` accepts.
    pub fn sought(
        &self,
        subject: Subject,
        is_wanted: impl Fn(Option<RoomId>) -> bool,
    ) -> Vec<String> {
        let sought = self.known.sought.words.iter();
        let wanted = sought.filter(|&&(about, room, _)| about == subject && is_wanted(room));
        wanted.map(|(.., words)| words.clone()).collect()
    }

    /// The inputs to try for a text: the words that conditions look for, one word that none does,
    /// and combinations of the substrings that they look for.
    pub fn worth_typing(&self, text: Subject) -> Vec<String> {
        let mut guesses = self.guesses(text);
        guesses.retain(|it| it.len() <= MAX_TEXT_LENGTH);
        guesses
    }

    /// Whether [`Self::worth_typing`], or a sentence's limit, leaves out a mixture for some text.
    pub fn has_untried_words(&self) -> bool {
        let texts = BTreeSet::from_iter(self.known.sought.parts.iter().map(|&(text, _)| text));
        texts.into_iter().any(|text| {
            let guesses = self.guesses(text);
            self.words_and_parts(text).1.len() > MOST_MIXED
                || guesses.len() >= MAX_SPELLINGS
                || guesses.iter().any(|it| it.len() > MAX_TEXT_LENGTH)
        })
    }

    fn guesses(&self, text: Subject) -> Vec<String> {
        let (words, parts) = self.words_and_parts(text);
        let is_neutral = |other: &&str| {
            let other = folded(other);
            words.iter().all(|it| folded(it) != other)
                && parts.iter().all(|it| !other.contains(&folded(it)))
        };
        let others = [self.in_language(["nobody", "personne"]), "xyzzy", "qq"];
        let other = others.into_iter().find(is_neutral).unwrap_or(others[0]);
        let mut mixtures = vec![other.to_owned()];
        for part in parts.iter().take(MOST_MIXED) {
            mixtures.extend(Vec::from_iter(
                mixtures.iter().map(|it| format!("{part} {it}")),
            ));
        }
        // The same line may end with a number that is tested too.
        let number = match text {
            Subject::Target => Subject::Code,
            _ => Subject::Answer,
        };
        let numbers = BTreeSet::from_iter(self.sought(number, |_| true));
        let numbered = (mixtures[1..].iter()).flat_map(|words| {
            numbers
                .iter()
                .map(move |number| format!("{words} {number}"))
        });
        let numbered = numbered.take(MAX_SPELLINGS).collect();
        [words, mixtures, numbered].concat()
    }

    fn words_and_parts(&self, text: Subject) -> (Vec<String>, Vec<String>) {
        let sought = &self.known.sought;
        let typed = |(about, words): (&Subject, &String)| {
            let may_hold_it = *about == text || sought.copies.contains(about);
            (may_hold_it.then(|| typable(words))).filter(|it| !it.is_empty())
        };
        let words = sought.words.iter().map(|(about, _, words)| (about, words));
        let parts = sought.parts.iter().map(|(about, words)| (about, words));
        (
            words.filter_map(typed).collect(),
            parts.filter_map(typed).collect(),
        )
    }
}
