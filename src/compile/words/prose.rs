//! What the parser learns from the game's texts: the words that name no object, and the names of places.

use super::dictionary::stem;
use super::meanings::{Words, split};
use super::talk::persons;
use super::vocabulary::list;
use crate::compile::codes::{NOUN_IS_HEAD, ROLE_ALL};
use crate::game::{Convenience, Entity, Game, Language, Piece, Room, RoomId, Text};
use std::collections::BTreeSet;

/// A first sentence of up to so many words is taken for its room's name.
const SHORT_SENTENCE_WORDS: usize = 5;

/// The stems of the words that the texts have and the game does not. Without [`Convenience::Lexicon`],
/// they are those that come within two words of an article or a preposition.
pub fn stems(game: &Game, words: &Words) -> BTreeSet<String> {
    if !words.has(Convenience::ProseNouns) {
        return BTreeSet::new();
    }
    let takes_all = words.has(Convenience::Lexicon);
    let mut found = Vec::from_iter(list(words.vocabulary.surroundings).flat_map(split));
    if takes_all {
        found.extend(split(words.vocabulary.common_words));
    }
    // Where rules describe the rooms, any text may be a description.
    let reads_all = takes_all || game.describes_by_rules();
    let labels = game.views.values().map(|view| view.label);
    let descriptions = labels.chain(game.objects.values().filter_map(|it| it.description));
    let mut texts = Vec::from_iter(descriptions.map(|id| literal(&game.texts[id])));
    if reads_all {
        texts.extend(game.texts.iter().map(literal));
        texts.extend(game.intro.lines.iter().map(|line| line.text.clone()));
    }
    let titles = game.world.iter().flat_map(|it| it.titles.values());
    texts.extend(titles.map(|it| it.text.clone()));
    for text in texts {
        for run in text.split(['.', ',', ';', ':', '!', '?']).map(split) {
            let follows_small = |at: usize| {
                run[at.saturating_sub(2)..at]
                    .iter()
                    .any(|it| words.is_grammar(it))
            };
            let kept = (0..run.len())
                .filter(|&at| takes_all || at == 0 && run.len() <= 2 || follows_small(at));
            found.extend(kept.map(|at| run[at].clone()));
        }
    }
    // A sentence's word names something that may matter, in some room.
    let spellings = game
        .sentences
        .iter()
        .filter(|it| it.verb.is_some())
        .flat_map(|it| &it.spellings);
    let targets = BTreeSet::from_iter(spellings.flat_map(|it| split(it)));
    let is_prose = |word: &&String| {
        let is_named = words.meanings.get(*word).is_some_and(|it| {
            !it.nouns.is_empty()
                || it.roles & !ROLE_ALL != 0
                || it.topic.is_some()
                || !it.places.is_empty()
        });
        word.len() > 1
            && word.bytes().all(|it| it.is_ascii_alphabetic())
            && !is_named
            && !targets.contains(*word)
    };
    // COULOIR loses its R, but COULOIRS only its S.
    let stems = found.iter().filter(is_prose).flat_map(|word| {
        let of_plural = (takes_all && word.ends_with('R')).then_some(&word[..]);
        of_plural.into_iter().chain([stem(word, game.language)])
    });
    stems.map(str::to_owned).collect()
}

/// Each `[object, room]` where the room's description mentions an object that is never there.
pub fn distant_objects(game: &Game, words: &Words) -> Vec<[u8; 2]> {
    if !words.has(Convenience::ProseNouns) {
        return Vec::new();
    }
    let (persons, mut pairs) = (persons(game), BTreeSet::new());
    for (&id, room) in &game.rooms {
        let is_distant = |object| {
            let mut things = game
                .things
                .iter()
                .filter(|it| it.object == object)
                .peekable();
            let is_away = match game.traits(object) {
                Some(_) => game.rooms_of(object).is_some_and(|it| !it.contains(&id)),
                None => things.peek().is_some() && !things.any(|it| it.may_be_at_hand_in(id)),
            };
            is_away && !persons.contains(&object)
        };
        for word in split(&description(game, room)) {
            let nouns = words
                .find(&word)
                .filter(|it| it.roles == 0)
                .into_iter()
                .flat_map(|it| &it.nouns);
            if nouns.clone().all(|it| is_distant(it.0)) {
                pairs.extend(
                    nouns
                        .filter(|it| it.1 & NOUN_IS_HEAD != 0)
                        .map(|it| [it.0.0, id.0]),
                );
            }
        }
    }
    pairs.into_iter().collect()
}

pub(super) fn literal(text: &Text) -> String {
    let words = text.pieces.iter().filter_map(|piece| match piece {
        Piece::Literal(words) => Some(&words[..]),
        _ => None,
    });
    Vec::from_iter(words).join(" ")
}

pub(super) fn description(game: &Game, room: &Room) -> String {
    (room.view).map_or(String::new(), |view| {
        literal(&game.texts[game.views[&view].label])
    })
}

impl Words<'_> {
    /// Adds the words of each room's name: its title, its name in the script, or else the first thing
    /// that its description names.
    pub(super) fn add_places(&mut self) {
        let game = self.game;
        let rooms = game.rooms.iter().filter(|(_, room)| room.outcome.is_none());
        for (&id, room) in rooms
            .filter(|_| self.conveniences.has(Convenience::Travel))
            .collect::<Vec<_>>()
        {
            let title = game.world.as_ref().and_then(|it| it.titles.get(&id));
            let name = game.names.get(Entity::Room(id)).filter(|it| !it.is_number);
            let guess = || self.first_named(&description(game, room));
            let title = title.map_or_else(guess, |it| it.text.clone());
            self.add_place(id, &title, true);
            self.add_place(id, name.map_or("", |it| &it.text), title.is_empty());
        }
    }

    fn add_place(&mut self, id: RoomId, name: &str, has_main_word: bool) {
        let (words, main) = self.significant(name);
        for (rank, word) in words.iter().enumerate() {
            if !self.is_grammar(word) {
                *self.entry(word).places.entry(id).or_default() |= has_main_word && rank == main;
            }
        }
    }

    /// The words after the first article of a description.
    fn first_named(&self, description: &str) -> String {
        let sentence = split(
            description
                .split(['.', '!', '?', ':', '\n'])
                .next()
                .unwrap_or_default(),
        );
        let is_article = |word: &String| list(self.vocabulary.articles).any(|it| it == word);
        let start = sentence.iter().position(is_article).map(|at| at + 1);
        let length = match self.game.language {
            _ if sentence.len() <= SHORT_SENTENCE_WORDS => {
                return sentence[start.unwrap_or(0)..].join(" ");
            }
            Language::French => 1,
            Language::English => 2,
        };
        let named = sentence
            .iter()
            .skip(start.unwrap_or(sentence.len()))
            .take(length);
        Vec::from_iter(named.cloned()).join(" ")
    }
}
