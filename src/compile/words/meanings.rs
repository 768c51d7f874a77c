//! Every word and phrase that the parser knows in a game, with its meanings.

use super::conjugation::conjugate;
use super::offers::awaited_phrases;
use super::twins::Twins;
use super::vocabulary::Vocabulary;
use crate::compile::codes::{self, *};
use crate::diagnostic::{Diagnostic, Diagnostics, tr};
use crate::game::{
    Convenience, Conveniences, Game, Language, MAX_VERB_WORDS, Object, ObjectId, Phrase, RoomId,
    Rule, Trigger, Verb,
};
use crate::text::folded;
use std::collections::{BTreeMap, BTreeSet};

/// The parser gives a bit to each word of a command's objects.
pub const MAX_NAME_WORDS: usize = 8;
/// An author's verb never takes these from the player.
const VITAL_COMMANDS: [u8; 4] = [CMD_UNDO, CMD_SAVE, CMD_LOAD, CMD_RESTART];

#[derive(Clone, Default, PartialEq)]
pub struct Meanings {
    /// The code of a verb that may take objects.
    pub verb: Option<u8>,
    /// The verb that the word means where no rule has a use for `verb`.
    pub spare: Option<u8>,
    /// The code of a command that takes no object.
    pub bare: Option<u8>,
    pub number: Option<u8>,
    /// The `ROLE_` bits of a small word.
    pub roles: u8,
    /// [`WORD_NEEDS_MORE`], [`WORD_MEANS_SLOT`], [`WORD_MEANS_GAME`] or 0.
    pub reference: u8,
    /// A `JOINER_` bit.
    pub joiner: Option<u8>,
    /// A `SPECIAL_` code.
    pub special: Option<u8>,
    pub topic: Option<u8>,
    /// A `LEADS_` code, if a longer phrase starts with this.
    pub leads: Option<u8>,
    /// Each object with the `NOUN_` bits of the word in one of its names.
    pub nouns: BTreeSet<(ObjectId, u8)>,
    /// Each room whose name holds the word, and whether it is the main one there.
    pub places: BTreeMap<RoomId, bool>,
}

impl Meanings {
    /// The tag and the value of each of the word's entries in the dictionary.
    pub fn entries(&self) -> Vec<(u8, u8)> {
        let small = Some(self.roles | self.reference).filter(|&it| it != 0);
        let fields = [
            (FIELD_SMALL, small),
            (FIELD_VERB, self.verb),
            (FIELD_BARE, self.bare),
            (FIELD_NUMBER, self.number),
            (FIELD_LEADS, self.leads),
            (FIELD_SPARE, self.spare),
            (FIELD_JOINER, self.joiner),
            (FIELD_SPECIAL, self.special),
            (FIELD_TOPIC, self.topic),
        ];
        let fields = (fields.into_iter()).filter_map(|(field, value)| Some((field, value?)));
        let places =
            (self.places.iter()).map(|(id, &is_main)| (FIELD_PLACE + u8::from(is_main), id.0));
        // In PORTE A PORTE, the word must end a run before it starts another.
        let mut nouns = Vec::from_iter(
            self.nouns
                .iter()
                .map(|&(id, bits)| (ROLE_NOUN | bits, id.0)),
        );
        nouns.sort_by_key(|&(bits, _)| std::cmp::Reverse(bits & NOUN_PLACE_MASK));
        fields.chain(places).chain(nouns).collect()
    }

    pub fn is_command(&self) -> bool {
        self.verb.is_some() || self.bare.is_some()
    }

    /// Whether it is nothing but a verb, and the same verb as a word that names nothing either.
    pub fn is_only_verb_of(&self, other: &Self) -> bool {
        let as_verb = |it: &Self| (it.verb, it.spare, it.bare, it.special, it.leads);
        let is_plain = |it: &Self| it.roles | it.reference == 0 && it.places.is_empty();
        as_verb(self) == as_verb(other)
            && is_plain(self)
            && is_plain(other)
            && self.nouns.is_empty()
            && other.nouns.is_empty()
            && (self.topic, other.topic) == (None, None)
    }
}

pub struct Words<'a> {
    pub(super) game: &'a Game,
    pub(super) vocabulary: &'static Vocabulary,
    pub(super) conveniences: Conveniences,
    pub(super) meanings: BTreeMap<String, Meanings>,
    pub(super) verb_fallbacks: Vec<u8>,
    /// Every form of the words that the author has given to verbs and commands.
    pub(super) claimed: BTreeSet<String>,
}

impl<'a> Words<'a> {
    pub fn new(game: &'a Game, conveniences: Conveniences, diagnostics: &mut Diagnostics) -> Self {
        let mut words = Self {
            game,
            vocabulary: Vocabulary::of(game.language),
            conveniences,
            meanings: BTreeMap::new(),
            verb_fallbacks: Vec::new(),
            claimed: BTreeSet::new(),
        };
        words.add_basic_words();
        words.note_fallbacks();
        words.add_command_words();
        words.add_verbs(diagnostics);
        let twins = Twins::new(game, &words);
        twins.warn(diagnostics);
        for number in 0..=twins.most().clamp(10, u8::MAX.into()) as u8 {
            words.entry(&number.to_string()).number = Some(number);
        }
        for (&id, object) in &game.objects {
            words.add_object(id, object, twins.noun_bits(id), diagnostics);
        }
        words.add_topics();
        words.add_places();
        words.add_further_words();
        words.mark_leads();
        words
    }

    pub fn spellings(&self) -> impl Iterator<Item = &str> {
        self.meanings.keys().map(String::as_str)
    }

    /// The meanings that the engine finds for a word or a phrase, which may be those of its stem.
    pub fn find(&self, phrase: &str) -> Option<&Meanings> {
        let by_stem = || (self.meanings).get(super::dictionary::stem(phrase, self.game.language));
        self.meanings.get(phrase).or_else(by_stem)
    }

    /// The code of a phrase as a verb, and as a command that takes no object.
    pub fn commands(&self, phrase: &str) -> (Option<u8>, Option<u8>) {
        (self.find(phrase)).map_or((None, None), |it| (it.verb, it.bare))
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

    pub(super) fn has(&self, convenience: Convenience) -> bool {
        self.conveniences.has(convenience)
    }

    pub(super) fn entry(&mut self, word: &str) -> &mut Meanings {
        self.meanings.entry(word.to_owned()).or_default()
    }

    pub(super) fn roles(&self, word: &str) -> u8 {
        self.meanings.get(word).map_or(0, |meanings| meanings.roles)
    }

    /// The entry of a phrase within which the player may type an article, or leave one out.
    pub(super) fn loose_entry(&mut self, phrase: &str) -> &mut Meanings {
        let words = Vec::from_iter(phrase.split(' '));
        let is_kept = |&(at, word): &(usize, &&str)| {
            at == 0 || at + 1 == words.len() || self.roles(word) & ROLE_FILLER == 0
        };
        let kept = Vec::from_iter(words.iter().enumerate().filter(is_kept).map(|it| *it.1));
        for length in 1..kept.len() {
            self.entry(&kept[..length].join(" ")).leads = Some(LEADS_PAST_FILLERS);
        }
        self.entry(&kept.join(" "))
    }

    fn mark_leads(&mut self) {
        let phrases = self.spellings();
        let leads = phrases.flat_map(|it| it.match_indices(' ').map(|(at, _)| it[..at].to_owned()));
        for lead in Vec::from_iter(leads) {
            self.entry(&lead).leads.get_or_insert(LEADS_STRICTLY);
        }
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
    pub(super) fn forms(&self, phrase: &str) -> Vec<String> {
        let words = split(phrase);
        let mut forms = vec![words.join(" ")];
        if self.game.language != Language::French || phrase.starts_with('=') {
            return forms;
        }
        let (pronouns, words) = match words.first().map(String::as_str) {
            Some("SE") => (Some(["ME", "TE"]), &words[1..]),
            Some("S'") => (Some(["M'", "T'"]), &words[1..]),
            _ => (None, &words[..]),
        };
        let Some((infinitive, rest)) = words.split_first() else {
            return forms;
        };
        let rest = String::from_iter(rest.iter().map(|it| format!(" {it}")));
        let conjugated = conjugate(infinitive);
        for form in &conjugated {
            match pronouns {
                None => forms.push(format!("{form}{rest}")),
                Some(_) if conjugated.last() == Some(form) => {
                    forms.extend([format!("VOUS {form}{rest}"), format!("{form} VOUS{rest}")]);
                }
                Some(pronouns) => {
                    forms.extend(pronouns.map(|it| format!("{it} {form}{rest}")));
                    forms.push(format!("{form} TOI{rest}"));
                }
            }
        }
        forms
    }

    /// Adds the author's words for directions and for the commands about the game.
    fn add_command_words(&mut self) {
        for (word, phrase) in &self.game.command_words {
            let code = codes::command_word(*word);
            let forms = self.forms(&phrase.text).into_iter();
            for form in forms.filter(|it| !it.is_empty()) {
                match code {
                    Some(code) if self.knows_command(code) => {
                        let meanings = self.entry(&form);
                        (meanings.verb, meanings.bare) = (None, Some(code));
                    }
                    None if self.has(Convenience::Clauses) => {
                        self.entry(&form).special = Some(SPECIAL_OOPS)
                    }
                    _ => continue,
                }
                self.claimed.insert(form);
            }
        }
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

    /// A command such as ATTENDRE stays, unless the author's verb works without an object too. A word
    /// such as LOOK still examines what no rule of the author's verb wants.
    fn claim(&mut self, phrase: &str, verb: Verb) {
        let stands_alone = awaited_phrases(self.game, verb).any(|it| it.first.is_none());
        let may_examine = self.has(Convenience::Senses)
            && matches!(verb, Verb::Custom(_))
            && self.game.sentences.is_empty();
        self.claimed.insert(phrase.to_owned());
        let meanings = self.entry(phrase);
        let older = meanings.verb.replace(codes::verb(verb));
        if may_examine && older == Some(codes::verb(Verb::Examine)) {
            meanings.spare = older;
        }
        meanings
            .bare
            .take_if(|command| stands_alone && !VITAL_COMMANDS.contains(command));
    }

    /// A topic of several words is also found with other articles, or none.
    fn add_topics(&mut self) {
        let topics = self.game.world.iter().flat_map(|world| &world.topics);
        for (id, phrases) in (1..=u8::MAX).zip(topics) {
            for phrase in phrases {
                let mut words = split(&phrase.text);
                let is_small = |word: &&String| self.is_grammar(word);
                let small = words.iter().take_while(is_small).count();
                words.drain(..small.min(words.len().saturating_sub(1)));
                let key = Vec::from_iter(words.iter().filter(|it| !is_small(it)).cloned());
                for spelling in [words, key].iter().filter(|it| !it.is_empty()) {
                    self.loose_entry(&spelling.join(" "))
                        .topic
                        .get_or_insert(id);
                }
            }
        }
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
