//! The parser's words as the engine holds them: by hash, with their meanings.

use super::lexicon::{Encoded, Lexicon, Stored, own_stems};
use super::meanings::{Meanings, Words};
use super::{prose, ways};
use crate::compile::codes::*;
use crate::diagnostic::Diagnostics;
use crate::game::{Game, Language};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// A vast vocabulary may have a false verb with every key, and each try takes time.
const STRICT_TRIES: usize = 16;
/// A shared meaning takes two bytes, and saves one for each word that has it.
const LEAST_SHARERS: usize = 3;
/// In the place of a hash, this says that an entry is another meaning of the word before it.
const SAME_WORD: u8 = 0;

pub struct Dictionary {
    /// What the hash mixes into each character. It is chosen so that no two words collide.
    pub key: u8,
    /// An entry for each meaning of each word, as `engine-z80/parser/words.asm` reads them.
    pub buckets: Vec<Vec<u8>>,
    /// The words that `buckets` and `prose` leave out.
    pub lexicon: Encoded,
    /// The `[value, field]` pairs that an entry may name by their rank.
    pub shared_meanings: Vec<[u8; 2]>,
    /// The stems of the words of the prose, as `engine-z80/parser/prose.asm` reads them.
    pub prose: Vec<Vec<u8>>,
    /// As [`prose::distant_objects`] gives them.
    pub distant_objects: Vec<[u8; 2]>,
    /// As [`ways::ways`] gives them.
    pub ways: Vec<[u8; 3]>,
    /// The author's own verb for going in, if there is one.
    pub entering_verb: Option<u8>,
    /// By the rank of an author's verb: the code of the standard one that its word was, or 0.
    pub verb_fallbacks: Vec<u8>,
    /// Whether the names of some objects are typed the same, so that the parser must number them.
    pub has_twins: bool,
}

impl Dictionary {
    pub fn new(game: &Game, diagnostics: &mut Diagnostics) -> Self {
        let words = Words::new(game, game.conveniences(), diagnostics);
        let mut stored = without_endings(&words.meanings, game.language);
        let mut stems = prose::stems(game, &words);
        let lexicon = Lexicon::take(&words, &mut stored, &mut stems);
        let parts_all = |&key: &u8| {
            let mut hashes = HashMap::new();
            (stored.iter()).all(|(&word, _)| hashes.insert(kept(hash(word, key)), word).is_none())
                && (words.spellings()).all(|word| {
                    hashes
                        .get(&kept(hash(word, key)))
                        .is_none_or(|&it| it == word)
                })
                && lexicon.suits(key)
        };
        // A game with so many words that every key collides would not fit in memory, which is reported.
        let mut keys = (0..=u8::MAX)
            .filter(parts_all)
            .take(STRICT_TRIES)
            .peekable();
        let first_key = keys.peek().copied().unwrap_or_default();
        let key = keys.find(|&it| !has_false_phrase(&stored, &words, it));
        let key = key.unwrap_or(first_key);

        let shared_meanings = most_shared(stored.values().flat_map(Meanings::entries));
        let encode = |(word, meanings): (&&str, &Meanings)| {
            let mut bytes = Vec::new();
            for (tag, value) in meanings.entries() {
                match bytes.is_empty() {
                    true => bytes.extend(&kept(hash(word, key))[..2]),
                    false => bytes.push(SAME_WORD),
                }
                match shared_meanings.iter().position(|&it| it == [value, tag]) {
                    Some(rank) => bytes.push(FIRST_SHARED_TAG + rank as u8),
                    None => bytes.extend([tag, value]),
                }
            }
            bytes
        };
        let mut buckets = vec![Vec::new(); 256];
        for word in &stored {
            buckets[usize::from(hash(word.0, key)[2])].extend(encode(word));
        }
        let lexicon = lexicon.encode(key, &own_stems(game, &stored, &stems), encode);

        let mut prose = vec![Vec::new(); PROSE_BUCKETS + 1];
        for stem in stems {
            let [low, high, bucket] = hash(&stem, key);
            let bucket = &mut prose[usize::from(bucket) % PROSE_BUCKETS];
            if bucket.len() + 2 <= usize::from(u8::MAX) {
                bucket.extend([low, high]);
            }
        }
        let mut nouns = words.meanings.values().flat_map(|it| &it.nouns);
        Self {
            has_twins: nouns.any(|(_, bits)| bits & NOUN_IS_TWIN != 0),
            key,
            buckets,
            lexicon,
            shared_meanings,
            prose,
            distant_objects: prose::distant_objects(game, &words),
            ways: ways::ways(game, &words),
            entering_verb: words.entering_verb(),
            verb_fallbacks: words.verb_fallbacks.clone(),
        }
    }
}

/// The word or phrase without the ending that the engine drops from one that it does not know.
pub fn stem(word: &str, language: Language) -> &str {
    let letters = word.rsplit(' ').next().unwrap_or(word).len();
    let least = match word.bytes().last() {
        Some(b'S' | b'X') => LEAST_STEM_LETTERS,
        Some(b'R' | b'Z') if language == Language::French => LEAST_STEM_LETTERS + 1,
        _ => return word,
    };
    &word[..word.len() - usize::from(letters > least)]
}

/// Leaves out each form of a verb that the engine would read the same by its stem, with the phrases
/// that start with it.
fn without_endings(meanings: &BTreeMap<String, Meanings>, language: Language) -> Stored<'_> {
    let phrases = |lead: &str| {
        let length = lead.len();
        let phrases = meanings.range(format!("{lead} ")..format!("{lead}!"));
        phrases.map(move |(phrase, it)| (&phrase[length..], it))
    };
    let mut left_out = BTreeSet::new();
    for (word, own) in meanings {
        let stem = stem(word, language);
        if stem != word
            && (meanings.get(stem)).is_some_and(|it| own.is_only_verb_of(it))
            && phrases(word).eq(phrases(stem))
        {
            left_out.insert(word.clone());
            left_out.extend(phrases(word).map(|(rest, _)| format!("{word}{rest}")));
        }
    }
    let kept = meanings.iter().filter(|it| !left_out.contains(it.0));
    kept.map(|(word, it)| (&word[..], it.clone())).collect()
}

fn most_shared(entries: impl Iterator<Item = (u8, u8)>) -> Vec<[u8; 2]> {
    let mut counts = BTreeMap::new();
    for (tag, value) in entries.filter(|&(tag, _)| tag & ROLE_NOUN == 0) {
        *counts.entry([value, tag]).or_insert(0) += 1;
    }
    let mut shared = Vec::from_iter(counts.into_iter().filter(|it| it.1 >= LEAST_SHARERS));
    shared.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let most = usize::from(ROLE_NOUN - FIRST_SHARED_TAG);
    shared.into_iter().take(most).map(|it| it.0).collect()
}

/// Whether the start of a phrase, then a noun or a small word, has the hash of some other phrase or verb.
fn has_false_phrase(stored: &Stored, words: &Words, key: u8) -> bool {
    let those = |is_one: fn(&Meanings) -> bool| {
        let chosen = stored.iter().filter(move |(_, it)| is_one(it));
        chosen.map(|(&word, _)| word)
    };
    let verbs = those(|it| it.verb.is_some() || it.bare.is_some() || it.special.is_some());
    let mut verbs = Vec::from_iter(verbs.map(|verb| kept(hash(verb, key))));
    verbs.sort_unstable();
    let followers = Vec::from_iter(those(|it| it.roles != 0 || !it.nouns.is_empty()));
    those(|it| it.leads.is_some()).any(|lead| {
        let start = mix(hash(lead, key), " ", key);
        followers.iter().any(|next| {
            verbs.binary_search(&kept(mix(start, next, key))).is_ok()
                && !words.meanings.contains_key(&format!("{lead} {next}"))
        })
    })
}

/// A hash as the dictionary keeps it, which never starts with [`SAME_WORD`].
fn kept([low, high, bucket]: [u8; 3]) -> [u8; 3] {
    [low.max(SAME_WORD + 1), high, bucket]
}

/// As `word_next` computes it, in `engine-z80/parser/words.asm`.
pub fn hash(word: &str, key: u8) -> [u8; 3] {
    mix([u8::MAX; 3], word, key)
}

fn mix(hash: [u8; 3], text: &str, key: u8) -> [u8; 3] {
    text.bytes().fold(hash, |[low, high, bucket], byte| {
        let low = low.wrapping_add(byte).rotate_left(3) ^ key;
        let high = high.wrapping_add(low).rotate_right(1);
        [low, high, bucket.wrapping_add(high).rotate_left(2)]
    })
}
