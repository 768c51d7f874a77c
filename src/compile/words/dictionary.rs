//! Every word that the parser knows, by hash, with its meanings.

use super::conjugation::conjugate;
use super::offers::awaited_phrases;
use super::twins::Twins;
use super::vocabulary::{Vocabulary, list};
use crate::compile::codes::{self, *};
use crate::diagnostic::{Diagnostic, Diagnostics, tr};
use crate::game::words::SmallWords;
use crate::game::{Game, Language, Object, ObjectId, Phrase, Rule, Trigger, Verb};
use crate::text::folded;
use std::collections::{BTreeMap, BTreeSet};

/// The polynomial of OpenPGP's CRC-24. If two of a game's words collide, the next odd number is
/// tried.
const FIRST_POLYNOMIAL: u32 = 0x86_4CFB;
/// A vast vocabulary may have a false verb with every polynomial, and each try takes time.
const STRICT_TRIES: usize = 16;
/// The parser gives a bit to each word of a command's objects.
pub const MAX_NAME_WORDS: usize = 8;
/// An author's verb never takes these from the player.
const VITAL_COMMANDS: [u8; 4] = [CMD_UNDO, CMD_SAVE, CMD_LOAD, CMD_RESTART];

pub struct Dictionary {
    pub polynomial: u32,
    /// By the low byte of the hash: an entry for each meaning, as `engine-z80/parser/words.asm` reads it.
    pub buckets: Vec<Vec<u8>>,
    /// By the rank of an author's verb: the code of the standard one that its word was, or 0.
    pub verb_fallbacks: Vec<u8>,
    /// Whether the names of some objects are typed the same, so that the parser must number them.
    pub has_twins: bool,
}

#[derive(Default)]
struct Meanings {
    verb: Option<u8>,
    bare: Option<u8>,
    number: Option<u8>,
    roles: u8,
    /// [`WORD_NEEDS_MORE`], [`WORD_MEANS_SLOT`], [`WORD_MEANS_GAME`] or 0.
    reference: u8,
    /// Whether a verb of several words starts with this.
    leads: bool,
    /// Each object with the `NOUN_` bits of the word in one of its names.
    nouns: BTreeSet<(ObjectId, u8)>,
}

pub struct Words<'a> {
    game: &'a Game,
    meanings: BTreeMap<String, Meanings>,
    verb_fallbacks: Vec<u8>,
}

impl Dictionary {
    pub fn new(game: &Game, diagnostics: &mut Diagnostics) -> Self {
        let words = Words::new(game, diagnostics);
        let spellings = || words.meanings.keys();
        let parts_all = |&polynomial: &u32| {
            let hashes: BTreeSet<_> = spellings().map(|word| hash(word, polynomial)).collect();
            hashes.len() == spellings().len()
        };
        // A game with so many words that every polynomial collides would not fit in memory, which is
        // reported.
        let polynomials = (FIRST_POLYNOMIAL..).step_by(2).take(256).filter(parts_all);
        let mut strict = polynomials.clone().take(STRICT_TRIES);
        let polynomial = (strict.find(|&it| !words.has_false_verb(it)))
            .or_else(|| polynomials.clone().next())
            .unwrap_or(FIRST_POLYNOMIAL);

        let mut buckets = vec![Vec::new(); 256];
        for (word, meanings) in &words.meanings {
            let [low, middle, high, _] = hash(word, polynomial).to_le_bytes();
            for (role, value) in meanings.entries() {
                let bucket = &mut buckets[usize::from(low)];
                bucket.extend([middle, high]);
                match role {
                    ROLE_VERB if SHORT_VERBS + value < SHORT_COMMANDS => {
                        bucket.push(SHORT_VERBS + value)
                    }
                    ROLE_BARE => bucket.push(SHORT_COMMANDS + (value - CMD_NORTH)),
                    _ => bucket.extend([role, value]),
                }
            }
        }
        let mut nouns = words.meanings.values().flat_map(|it| &it.nouns);
        Self {
            has_twins: nouns.any(|(_, bits)| bits & NOUN_IS_TWIN != 0),
            polynomial,
            buckets,
            verb_fallbacks: words.verb_fallbacks,
        }
    }
}

impl Meanings {
    fn entries(&self) -> Vec<(u8, u8)> {
        let valued = [
            (ROLE_VERB, self.verb),
            (ROLE_BARE, self.bare),
            (ROLE_NUMBER, self.number),
        ];
        let valued = valued
            .into_iter()
            .filter_map(|(role, value)| Some((role, value?)));
        let plain =
            (self.roles != 0 || self.reference != 0).then_some((self.roles, self.reference));
        // In PORTE A PORTE, the word must end a run before it starts another.
        let mut nouns: Vec<_> = self
            .nouns
            .iter()
            .map(|&(id, bits)| (ROLE_NOUN | bits, id.0))
            .collect();
        nouns.sort_by_key(|&(bits, _)| std::cmp::Reverse(bits & NOUN_PLACE_MASK));
        let leads = self.leads.then_some((ROLE_LEADS, 0));
        valued.chain(plain).chain(leads).chain(nouns).collect()
    }
}

impl<'a> Words<'a> {
    pub fn new(game: &'a Game, diagnostics: &mut Diagnostics) -> Self {
        let mut words = Self {
            game,
            meanings: BTreeMap::new(),
            verb_fallbacks: Vec::new(),
        };
        words.add_own();
        words.note_fallbacks();
        words.add_verbs(diagnostics);
        words.mark_leads();
        let twins = Twins::new(game, &words);
        twins.warn(diagnostics);
        for number in 0..=twins.most().clamp(10, u8::MAX.into()) as u8 {
            words.entry(&number.to_string()).number = Some(number);
        }
        for (&id, object) in &game.objects {
            words.add_object(id, object, twins.noun_bits(id), diagnostics);
        }
        words
    }

    pub fn spellings(&self) -> impl Iterator<Item = &str> {
        self.meanings.keys().map(String::as_str)
    }

    /// The code of a phrase as a verb, and as a command that takes no object.
    pub fn commands(&self, phrase: &str) -> (Option<u8>, Option<u8>) {
        (self.meanings.get(phrase)).map_or((None, None), |it| (it.verb, it.bare))
    }

    /// The code of the standard verb that the word of an author's verb was.
    pub fn fallback(&self, verb: Verb) -> Option<u8> {
        let Verb::Custom(rank) = verb else {
            return None;
        };
        self.verb_fallbacks.get(usize::from(rank)).copied()
    }

    pub fn is_grammar(&self, word: &str) -> bool {
        self.roles(word) != 0
    }

    pub fn is_noun(&self, word: &str) -> bool {
        (self.meanings.get(word)).is_some_and(|it| !it.nouns.is_empty())
    }

    pub fn named_by(&self, word: &str) -> impl Iterator<Item = ObjectId> {
        let nouns = self.meanings.get(word).into_iter().flat_map(|it| &it.nouns);
        nouns.map(|&(id, _)| id)
    }

    fn entry(&mut self, word: &str) -> &mut Meanings {
        self.meanings.entry(word.to_owned()).or_default()
    }

    fn roles(&self, word: &str) -> u8 {
        self.meanings.get(word).map_or(0, |meanings| meanings.roles)
    }

    fn add_own(&mut self) {
        let vocabulary = Vocabulary::of(self.game.language);
        let small_words = SmallWords::of(self.game.language);

        let skips_go = self.game.settings.skips_go;
        let grammar = [
            (ROLE_FILLER, small_words.fillers),
            (ROLE_WEAK, small_words.weak_joiners),
            (ROLE_STRONG, small_words.strong_joiners),
            (ROLE_ALL, vocabulary.everything),
        ];
        for (role, words) in grammar {
            for word in list(words) {
                let meanings = self.entry(word);
                meanings.roles |= role;
                meanings.reference = WORD_NEEDS_MORE;
            }
        }
        for (reference, words) in [
            (0, vocabulary.harmless),
            (WORD_MEANS_GAME, vocabulary.the_game),
            (WORD_MEANS_SLOT, vocabulary.slot),
        ] {
            list(words).for_each(|word| self.entry(word).reference = reference);
        }
        for &(verb, words) in vocabulary.verbs {
            for form in list(words)
                .flat_map(|phrase| self.forms(phrase))
                .collect::<Vec<_>>()
            {
                self.entry(&form).verb = Some(codes::verb(verb));
            }
        }
        for &(command, words) in vocabulary.commands {
            for form in list(words)
                .flat_map(|phrase| self.forms(phrase))
                .collect::<Vec<_>>()
            {
                let meanings = self.entry(&form);
                meanings.bare = Some(command);
                if command == CMD_GO && skips_go {
                    meanings.roles |= ROLE_FILLER;
                }
            }
        }
    }

    fn mark_leads(&mut self) {
        let phrases = self.spellings();
        let leads = phrases.flat_map(|it| it.match_indices(' ').map(|(at, _)| it[..at].to_owned()));
        for lead in Vec::from_iter(leads) {
            self.entry(&lead).leads = true;
        }
    }

    /// Whether the start of a verb, then a noun or a small word, has the hash of some other verb.
    fn has_false_verb(&self, polynomial: u32) -> bool {
        let those = |is_one: fn(&Meanings) -> bool| {
            let chosen = self.meanings.iter().filter(move |(_, it)| is_one(it));
            chosen.map(|(word, _)| word)
        };
        let verbs = those(|it| it.verb.is_some() || it.bare.is_some());
        let verbs = BTreeSet::from_iter(verbs.map(|verb| hash(verb, polynomial)));
        let followers = Vec::from_iter(those(|it| it.roles != 0 || !it.nouns.is_empty()));
        those(|it| it.leads).any(|lead| {
            let mut phrases = followers.iter().map(|next| format!("{lead} {next}"));
            phrases.any(|it| {
                verbs.contains(&hash(&it, polynomial)) && !self.meanings.contains_key(&it)
            })
        })
    }

    /// Records the standard meaning of each custom verb. It must run before those verbs take over
    /// their words.
    fn note_fallbacks(&mut self) {
        for (&verb, words) in &self.game.verb_words {
            if let Verb::Custom(rank) = verb {
                let standard = |word: &Phrase| self.commands(&split(&word.text).join(" ")).0;
                let fallback = words.iter().find_map(standard);
                self.verb_fallbacks.resize(usize::from(rank), 0);
                // A verb that rules await with objects goes on to the usual parser as itself.
                let takes_objects =
                    |rule: &Rule| matches!(rule.trigger, Trigger::Command(it) if it.verb == verb);
                let itself = self
                    .game
                    .all_rules()
                    .any(takes_objects)
                    .then(|| codes::verb(verb));
                self.verb_fallbacks.push(itself.or(fallback).unwrap_or(0));
            }
        }
    }

    /// The phrase as it is written, then as it may be conjugated.
    fn forms(&self, phrase: &str) -> Vec<String> {
        let words = split(phrase);
        let mut forms = vec![words.join(" ")];
        if self.game.language != Language::French {
            return forms;
        }
        let (pronouns, words): (&[&str], _) = match words.first().map(String::as_str) {
            Some("SE") => (&["ME ", "TE ", "VOUS "], &words[1..]),
            Some("S'") => (&["M' ", "T' ", "VOUS "], &words[1..]),
            _ => (&[""], &words[..]),
        };
        if let Some((infinitive, rest)) = words.split_first() {
            for form in conjugate(infinitive) {
                let phrase = [&[form], rest].concat().join(" ");
                forms.extend(pronouns.iter().map(|pronoun| format!("{pronoun}{phrase}")));
            }
        }
        forms
    }

    /// An author's word wins over ours, and a word that is written over one that is conjugated.
    fn add_verbs(&mut self, diagnostics: &mut Diagnostics) {
        let game = self.game;
        let all = || {
            game.verb_words
                .iter()
                .flat_map(|(&verb, words)| words.iter().map(move |it| (verb, it)))
        };
        for (verb, written) in all() {
            for form in self.forms(&written.text).iter().skip(1) {
                self.claim(form, verb);
            }
        }
        let mut claimed: BTreeMap<String, (Verb, &Phrase)> = BTreeMap::new();
        for (verb, written) in all() {
            let words = split(&written.text);
            let quoted = &written.text;
            if !(1..=MAX_VERB_WORDS).contains(&words.len()) {
                let message = tr!(
                    "`{quoted}` cannot be a verb, which has 1 to {MAX_VERB_WORDS} words",
                    "`{quoted}` ne peut pas être un verbe, qui a de 1 à {MAX_VERB_WORDS} mots"
                );
                diagnostics.push(Diagnostic::error("invalid-verb", message).at(&written.span));
                continue;
            }
            let phrase = words.join(" ");
            match claimed.get(&phrase) {
                Some((other, first)) if *other != verb => diagnostics.push(
                    Diagnostic::warning(
                        "duplicate-verb",
                        tr!(
                            "`{quoted}` already means another verb",
                            "`{quoted}` désigne déjà un autre verbe"
                        ),
                    )
                    .at(&written.span)
                    .related(
                        &first.span,
                        tr!(
                            "this is the one that the parser takes",
                            "c'est celui-ci que le jeu retient"
                        ),
                    ),
                ),
                _ => {
                    self.claim(&phrase, verb);
                    claimed.insert(phrase, (verb, written));
                }
            }
        }
    }

    /// A command such as ATTENDRE stays, unless the author's verb works without an object too.
    fn claim(&mut self, phrase: &str, verb: Verb) {
        let stands_alone = awaited_phrases(self.game, verb).any(|it| it.first.is_none());
        let meanings = self.entry(phrase);
        meanings.verb = Some(codes::verb(verb));
        meanings
            .bare
            .take_if(|command| stands_alone && !VITAL_COMMANDS.contains(command));
    }

    fn add_object(
        &mut self,
        id: ObjectId,
        object: &Object,
        twin_bits: u8,
        diagnostics: &mut Diagnostics,
    ) {
        let names = std::iter::once(&object.name).chain(&object.synonyms);
        for (rank, name) in names.enumerate() {
            let (words, head) = self.significant(&name.text);
            if words.is_empty() && (rank > 0 || object.synonyms.is_empty()) {
                let message = tr!(
                    "`{}` has no letter or digit, so it cannot be typed",
                    "`{}` n'a ni lettre ni chiffre, et ne peut donc pas être tapé",
                    name.text
                );
                diagnostics.push(Diagnostic::warning("cannot-be-typed", message).at(&name.span));
            }
            for (place, word) in words.iter().enumerate() {
                let mut bits = NOUN_PLACE_MASK;
                if rank == 0 && words.len() <= MAX_NAME_WORDS {
                    bits = place as u8
                        | if place + 1 == words.len() {
                            NOUN_IS_LAST
                        } else {
                            0
                        };
                }
                if place == head {
                    bits |= NOUN_IS_HEAD;
                    let singular = word.strip_suffix(['S', 'X']).filter(|it| it.len() > 2);
                    if let Some(singular) = singular.filter(|_| object.grammar.plural) {
                        self.add_noun(singular, id, NOUN_PLACE_MASK | NOUN_IS_HEAD | twin_bits);
                    }
                }
                self.add_noun(word, id, bits | twin_bits);
            }
        }
    }

    fn add_noun(&mut self, word: &str, id: ObjectId, bits: u8) {
        let nouns = &mut self.entry(word).nouns;
        let says_as_much = |&(other, known): &(ObjectId, u8)| {
            other == id && known & NOUN_IS_HEAD >= bits & NOUN_IS_HEAD
        };
        let is_synonym = bits & (NOUN_PLACE_MASK | NOUN_IS_LAST) == NOUN_PLACE_MASK;
        if !is_synonym || !nouns.iter().any(says_as_much) {
            nouns.insert((id, bits));
        }
    }

    /// The words of a name that tell it from another, and the rank of the main one.
    pub fn significant(&self, name: &str) -> (Vec<String>, usize) {
        let words = split(name);
        let last = words.len().saturating_sub(1);
        let is_empty_word = |word: &String| self.roles(word) & (ROLE_FILLER | ROLE_WEAK) != 0;
        let is_article = |word: &&String| self.roles(word) == ROLE_FILLER && word.len() <= 3;
        let first = words[..last].iter().take_while(is_article).count();
        let head = match self.game.language {
            Language::French => first,
            Language::English => (first + 1..last)
                .find(|&at| self.roles(&words[at]) != 0)
                .map_or(last, |at| at - 1),
        };
        let kept = |&(at, word): &(usize, &String)| {
            at == head || at == last || at >= first && !is_empty_word(word)
        };
        let kept: Vec<_> = words.iter().enumerate().filter(kept).collect();
        let head = kept.iter().take_while(|(at, _)| *at < head).count();
        (
            kept.into_iter().map(|(_, word)| word.clone()).collect(),
            head,
        )
    }
}

/// Splits a line as the parser does, into runs of letters and digits, each with any apostrophe that
/// ends it.
pub fn split(text: &str) -> Vec<String> {
    let text = folded(text).replace('\'', "' ");
    let words = text.split(|it: char| !it.is_ascii_alphanumeric() && it != '\'');
    words
        .filter(|word| !matches!(*word, "" | "'"))
        .map(str::to_owned)
        .collect()
}

fn hash(word: &str, polynomial: u32) -> u32 {
    const MASK: u32 = 0xFF_FFFF;
    let shift = |hash: u32, _| (hash << 1 ^ if hash >> 23 == 1 { polynomial } else { 0 }) & MASK;
    word.bytes().fold(MASK, |hash, byte| {
        (0..8).fold(hash ^ u32::from(byte) << 16, shift)
    })
}
