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
/// One byte of the hash picks the part.
const MOST_PARTS: usize = 256;

/// Words and phrases, with those of their meanings that are stored in one place.
pub type Stored<'a> = BTreeMap<&'a str, Meanings>;

/// The part that holds a stem's record, and the bytes of the hash that start it.
type Place = (usize, [u8; 2]);

/// The lexicon as the engine reads it.
#[derive(Default)]
pub struct Encoded {
    pub parts: Vec<Vec<u8>>,
    /// For each part, the copies that stay in memory, so that a scenario's own commands need no disc.
    pub own_records: Vec<Vec<u8>>,
}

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

    /// A power of two, for parts of about a sector. There are more if one would overflow.
    fn part_count(&self) -> usize {
        let entries: usize = self.0.values().map(|it| entry_count(&it.words)).sum();
        // Most entries name a shared meaning, which saves a byte.
        let bytes = self.0.len() * LEXICON_HEADER_BYTES + entries * (ENTRY_BYTES - 1);
        let count = bytes.div_ceil(LEXICON_PART_BYTES * 3 / 4);
        count.next_power_of_two().min(MOST_PARTS)
    }

    /// Whether the engine can tell apart the records that have words. One that is only of the prose may
    /// share another's place.
    pub fn suits(&self, key: u8) -> bool {
        let (count, mut seen) = (self.part_count(), HashSet::new());
        let mut with_words = self.0.iter().filter(|(_, it)| !it.words.is_empty());
        with_words.all(|(stem, _)| seen.insert(place(stem, key, count)))
    }

    /// `entries` gives the bytes of a word's entries. The records of `own_stems` are copied for memory.
    pub fn encode(
        &self,
        key: u8,
        own_stems: &BTreeSet<String>,
        entries: impl Fn((&&str, &Meanings)) -> Vec<u8>,
    ) -> Encoded {
        if self.0.is_empty() {
            return Encoded::default();
        }
        let mut count = self.part_count();
        let (records, parts) = loop {
            let records = self.records(key, count, &entries);
            let mut parts = vec![Vec::new(); count];
            let mut lacks_room = false;
            for (&(rank, _), record) in &records {
                match parts[rank].len() + record.len() < LEXICON_PART_BYTES {
                    true => parts[rank].extend_from_slice(record),
                    false => lacks_room = true,
                }
            }
            // Only a prose of tens of thousands of words could overfill the most parts.
            if !lacks_room || count == MOST_PARTS {
                break (records, parts);
            }
            count *= 2;
        };

        let mut own_records = vec![Vec::new(); count];
        for stem in own_stems {
            let (rank, hash) = place(stem, key, count);
            let empty = vec![LEXICON_HEADER_BYTES as u8, hash[0], hash[1]];
            own_records[rank].extend_from_slice(records.get(&(rank, hash)).unwrap_or(&empty));
        }
        let ended = |list: Vec<u8>| [list, vec![LEXICON_IS_PROSE]].concat();
        Encoded {
            parts: parts.into_iter().map(ended).collect(),
            own_records: own_records.into_iter().map(ended).collect(),
        }
    }

    /// The bytes of each record. Stems that have the same place share one.
    fn records(
        &self,
        key: u8,
        part_count: usize,
        entries: &impl Fn((&&str, &Meanings)) -> Vec<u8>,
    ) -> BTreeMap<Place, Vec<u8>> {
        let mut records = BTreeMap::new();
        for (stem, record) in &self.0 {
            let (rank, hash) = place(stem, key, part_count);
            let bytes = (records.entry((rank, hash))).or_insert_with(|| vec![0, hash[0], hash[1]]);
            bytes.extend(record.words.iter().flat_map(entries));
            let is_prose = record.is_prose || bytes[0] & LEXICON_IS_PROSE != 0;
            bytes[0] = bytes.len() as u8 | if is_prose { LEXICON_IS_PROSE } else { 0 };
        }
        records
    }
}

/// The stems of the words of a scenario's sentences and labels that are neither in `stored` nor in
/// `prose`. The engine calls for their records, though they are the game's own commands.
pub fn own_stems(game: &Game, stored: &Stored, prose: &BTreeSet<String>) -> BTreeSet<String> {
    let spellings = game.sentences.iter().flat_map(|it| it.spellings.clone());
    let labels = (game.buttons.iter()).map(|it| prose::literal(&game.texts[it.label]));
    let words = spellings.chain(labels).flat_map(|it| split(&it));
    words
        .filter(|word| !stored.contains_key(word.as_str()))
        .map(|word| stem(&word, game.language).to_owned())
        .filter(|stem| !stored.contains_key(stem.as_str()) && !prose.contains(stem))
        .collect()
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
        self.words.contains(word) || self.knows_stem(stem(word, self.language))
    }

    fn knows_stem(&self, stem: &str) -> bool {
        let sets = [&self.words, &self.later_words, &self.abbreviations];
        sets.iter().any(|it| it.contains(stem))
    }

    /// A verb needs to be a word of the prose too only if it is also a noun, as MARCHE is.
    fn keeps_prose(&self, stem: &str) -> bool {
        match self.words.contains(stem) {
            true => self.described.contains(stem),
            false => self.knows_stem(stem),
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

fn place(stem: &str, key: u8, part_count: usize) -> Place {
    let [low, high, last] = hash(stem, key);
    (usize::from(last) % part_count, [low, high])
}
