//! The rarer words, which the engine fetches only for a line that has one. `engine-z80/parser/lexicon.asm`
//! gives their format.

use super::dictionary::{hash, stem};
use super::meanings::{Meanings, Words, split};
use super::{offers, prose};
use crate::compile::codes::*;
use crate::diagnostic::Diagnostics;
use crate::game::{Convenience, Game, Language};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

/// A record must leave room in a line for others.
const MOST_RECORD_ENTRIES: usize = LINE_LEXICON_BYTES * 2 / 3 / ENTRY_BYTES;
/// The most that an entry takes.
const ENTRY_BYTES: usize = 4;

/// Words and phrases, with those of their meanings that are stored in one place.
pub type Stored<'a> = BTreeMap<&'a str, Meanings>;

#[derive(Default)]
struct Record<'a> {
    is_prose: bool,
    words: Stored<'a>,
}

/// Each record, by the stem of the word that calls for it.
#[derive(Default)]
pub struct Lexicon<'a>(BTreeMap<String, Record<'a>>);

impl<'a> Lexicon<'a> {
    /// Takes from `stored` and `prose` all that the engine can do without, until it meets a word that
    /// it does not know.
    pub fn take(words: &Words, stored: &mut Stored<'a>, prose: &mut BTreeSet<String>) -> Self {
        let mut lexicon = Self::default();
        if !words.has(Convenience::Lexicon) {
            return lexicon;
        }
        let resident = Resident::new(words);
        for stem in prose.extract_if(.., |it| !resident.keeps_prose(it)) {
            lexicon.0.entry(stem).or_default().is_prose = true;
        }
        // The mark that a longer phrase starts with some words goes wherever that phrase does.
        let leads = stored
            .iter_mut()
            .filter_map(|(&word, it)| Some((word, it.leads.take()?)));
        let leads = HashMap::from_iter(leads);
        for (phrase, meanings) in std::mem::take(stored) {
            let entries = meanings.entries().len();
            if entries == 0 {
                continue;
            }
            let unknown = phrase.rsplit(' ').find(|it| !resident.knows(it));
            let unknown = unknown.filter(|_| !resident.words.contains(phrase));
            let record = unknown.map(|it| stem(it, resident.language).to_owned());
            let record = record.map(|it| &mut lexicon.0.entry(it).or_default().words);
            // A phrase for which its record has no room stays in memory.
            let needed = entries + phrase.matches(' ').count();
            let fits = |it: &Stored| entry_count(it) + needed <= MOST_RECORD_ENTRIES;
            let home = record.filter(|it| unknown == Some(phrase) || fits(it));
            add(home.unwrap_or(stored), phrase, meanings, &leads);
        }
        // A word that leads to a phrase in memory is known, so the engine would never call for its record.
        loop {
            let leaders = stored.keys().filter(|it| !resident.knows(it));
            let mut stems = leaders.map(|it| stem(it, resident.language));
            let has_words = |it: &&str| lexicon.0.get(*it).is_some_and(|it| !it.words.is_empty());
            let Some(record) = stems.find(has_words).and_then(|it| lexicon.0.get_mut(it)) else {
                break;
            };
            for (phrase, meanings) in std::mem::take(&mut record.words) {
                if meanings.entries().len() > meanings.leads.iter().len() {
                    add(stored, phrase, meanings, &leads);
                }
            }
        }
        lexicon
    }

    /// A power of two, for parts of about a sector.
    fn part_count(&self) -> usize {
        let entries: usize = self.0.values().map(|it| entry_count(&it.words)).sum();
        let most_bytes = self.0.len() * LEXICON_HEADER_BYTES + entries * ENTRY_BYTES;
        let count = most_bytes.div_ceil(LEXICON_PART_BYTES * 3 / 4);
        count.next_power_of_two().min(256)
    }

    /// Whether the engine can tell apart the records that have words. One that is only of the prose may
    /// share another's place.
    pub fn suits(&self, key: u8) -> bool {
        let (count, mut seen) = (self.part_count(), HashSet::new());
        let mut with_words = self.0.iter().filter(|(_, it)| !it.words.is_empty());
        with_words.all(|(stem, _)| seen.insert(place(stem, key, count)))
    }

    /// `encode` gives a word's entries.
    pub fn parts(&self, key: u8, encode: impl Fn((&&str, &Meanings)) -> Vec<u8>) -> Vec<Vec<u8>> {
        if self.0.is_empty() {
            return Vec::new();
        }
        let count = self.part_count();
        let mut records: BTreeMap<_, (bool, Vec<u8>)> = BTreeMap::new();
        for (stem, record) in &self.0 {
            let (is_prose, entries) = records.entry(place(stem, key, count)).or_default();
            *is_prose |= record.is_prose;
            entries.extend(record.words.iter().flat_map(&encode));
        }
        let mut parts = vec![Vec::new(); count];
        for ((rank, hash), (is_prose, entries)) in records {
            let length = LEXICON_HEADER_BYTES + entries.len();
            // Only a prose of tens of thousands of words could fill a part.
            if parts[rank].len() + length < LEXICON_PART_BYTES {
                parts[rank].push(length as u8 | if is_prose { LEXICON_IS_PROSE } else { 0 });
                parts[rank].extend(hash.into_iter().chain(entries));
            }
        }
        parts.iter_mut().for_each(|it| it.push(LEXICON_IS_PROSE));
        parts
    }
}

fn entry_count(words: &Stored) -> usize {
    words.values().map(|it| it.entries().len()).sum()
}

/// Adds a phrase, and marks the words that lead to it.
fn add<'a>(home: &mut Stored<'a>, phrase: &'a str, meanings: Meanings, leads: &HashMap<&str, u8>) {
    for (at, _) in phrase.match_indices(' ') {
        let lead = &phrase[..at];
        home.entry(lead).or_default().leads = leads.get(lead).copied();
    }
    let entry = home.entry(phrase).or_default();
    *entry = Meanings {
        leads: entry.leads,
        ..meanings
    };
}

/// What must be in memory, since the engine would not call for it, or a usual command would wait for it.
struct Resident {
    language: Language,
    /// What the game would know with no lexicon, but for the verbs that only get an answer, and for the
    /// forms that are seldom typed.
    words: HashSet<String>,
    /// The stems of those words, where they are not the first of a phrase.
    later_words: HashSet<String>,
    /// The stems of the nouns of the descriptions that are verbs too.
    described: BTreeSet<String>,
    /// The engine tries a word as an abbreviation before it calls for the lexicon.
    abbreviations: HashSet<String>,
}

impl Resident {
    fn new(all: &Words) -> Self {
        let (game, fewer) = (all.game, all.conveniences.without(Convenience::Lexicon));
        let usual = Words::new(game, fewer, &mut Diagnostics::default());
        let only_replies = |it: &Meanings| {
            it.bare >= Some(CMD_FIRST_REPLY) && it.entries().len() == 1 + it.leads.iter().len()
        };
        let is_rare_form = |phrase: &str| {
            let word = phrase.split(' ').next().unwrap_or(phrase);
            let is_only_verb =
                |it: &Meanings| it.is_command() && it.nouns.is_empty() && it.topic.is_none();
            game.language == Language::French
                && is_seldom_typed(word, &usual)
                && usual.meanings.get(word).is_some_and(is_only_verb)
        };
        let kept = || {
            usual
                .meanings
                .iter()
                .filter(|it| !only_replies(it.1) && !is_rare_form(it.0))
        };
        let is_verb = |stem: &String| {
            usual
                .meanings
                .get(stem)
                .is_some_and(|it| it.nouns.is_empty() && it.is_command())
        };
        let commands = kept().filter(|(_, it)| it.is_command() || it.topic.is_some());
        let later_words = commands.flat_map(|(phrase, _)| phrase.split(' ').skip(1));
        Self {
            language: game.language,
            words: kept().map(|(word, _)| word.clone()).collect(),
            later_words: later_words
                .map(|it| stem(it, game.language).into())
                .collect(),
            described: prose::stems(game, &usual)
                .into_iter()
                .filter(is_verb)
                .collect(),
            abbreviations: abbreviations(game),
        }
    }

    /// Whether the engine may take the word as it is, without calling for its record.
    fn knows(&self, word: &str) -> bool {
        let stem = stem(word, self.language);
        let sets = [&self.words, &self.later_words, &self.abbreviations];
        self.words.contains(word) || sets.iter().any(|it| it.contains(stem))
    }

    /// A verb needs to be a word of the prose too only if it is also a noun, as MARCHE is.
    fn keeps_prose(&self, stem: &str) -> bool {
        match self.words.contains(stem) {
            true => self.described.contains(stem),
            false => self.knows(stem),
        }
    }
}

/// Whether a French word is the form for VOUS or IL of a verb, as BUVEZ and BOIT are.
fn is_seldom_typed(word: &str, words: &Words) -> bool {
    let for_tu = word.strip_suffix('T').map(|it| format!("{it}S"));
    let has_form_for_tu = |it: String| words.commands(&it) == words.commands(word);
    word.ends_with("EZ")
        || word.ends_with("ITES")
        || for_tu.is_some_and(has_form_for_tu) && !words.meanings.contains_key(&format!("{word}S"))
}

/// The starts of the words of the menu and of the objects' names.
fn abbreviations(game: &Game) -> HashSet<String> {
    let verbs = offers(game).into_iter().flat_map(|it| split(&it.name));
    let nouns = game.objects.values().flat_map(|it| split(&it.name.text));
    let starts = |word: String| {
        (LEAST_ABBREVIATION..word.len()).map(move |length| word[..length].to_owned())
    };
    verbs.chain(nouns).flat_map(starts).collect()
}

/// The part that holds a stem's record, and the bytes of the hash that start it.
fn place(stem: &str, key: u8, part_count: usize) -> (usize, [u8; 2]) {
    let [low, high, last] = hash(stem, key);
    (usize::from(last) % part_count, [low, high])
}
