//! Gives each synonym of the thesaurus the meaning that its usual word has in a game. A synonym takes only
//! a spelling that the game has no other use for.

use super::dictionary::stem;
use super::meanings::{Meanings, Words, split};
use super::vocabulary::list;
use crate::compile::codes::*;
use std::collections::BTreeSet;

impl Words<'_> {
    pub(super) fn add_thesaurus(&mut self, game_words: &BTreeSet<String>) {
        for (heads, synonyms) in self.vocabulary.synonyms() {
            let authors = list(heads).find(|it| self.authors_verb(it).is_some());
            let head = authors.or(list(heads).last()).unwrap_or_default();
            let Some(head) = self.meanings.get(&split(head).join(" ")) else {
                continue;
            };
            let (verb, spare, bare) = (head.verb, head.spare, head.bare);
            let special = head.special.filter(|_| !head.is_command());
            if !head.is_command() && special.is_none() {
                continue;
            }
            for synonym in list(synonyms) {
                let forms = match special {
                    Some(_) => vec![split(synonym).join(" ")],
                    None => self.forms(synonym),
                };
                for form in forms {
                    if !self.is_free(&form, special.is_some(), game_words) {
                        continue;
                    }
                    let it = self.loose_entry(&form);
                    if !it.is_command() && it.special.is_none() && it.topic.is_none() {
                        (it.verb, it.spare, it.bare, it.special) = (verb, spare, bare, special);
                    }
                }
            }
        }
    }

    /// Whether a new meaning for this form would change nothing that the game understands.
    fn is_free(&self, form: &str, is_dropped: bool, game_words: &BTreeSet<String>) -> bool {
        let names =
            |word: &str| game_words.contains(word) || self.meanings.get(word).is_some_and(is_place);
        let is_named = |word: &str| {
            let by_stem = names(stem(word, self.game.language));
            !self.is_grammar(word) && (names(word) || by_stem || names(&format!("{word}S")))
        };
        let Some((first, rest)) = form.split_once(' ') else {
            let has_meaning =
                |it: &Meanings| it.is_command() || it.roles != 0 || it.special.is_some();
            return !is_named(form) && !self.find(form).is_some_and(has_meaning);
        };
        // In PRENDRE LE CHEMIN, the last word must not be an object. Nor may a joiner take an author's verb away.
        let is_verb = self.commands(first).0.is_some();
        let is_joiner = |word: &str| self.roles(word) & (ROLE_STRONG | ROLE_WEAK) != 0;
        let hides_object =
            (is_verb || is_dropped) && rest.split(' ').any(is_named) || is_named(first) && !is_verb;
        !hides_object
            && (is_dropped || !is_verb || !self.claimed.contains(first) || !is_joiner(rest))
    }
}

fn is_place(meanings: &Meanings) -> bool {
    !meanings.places.is_empty()
}
