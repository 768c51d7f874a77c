//! Declares verbs, and works out the ways in which a choice or an action may be typed.

use super::Lowering;
use super::guesses::Subject;
use crate::diagnostic::{Span, tr};
use crate::game::{Language, Phrase, Sentence, SentenceId, Verb, words};
use crate::script::yaml::scalar::{Scalar, name_key};
use crate::script::yaml::syntax::{Action, Choice, PREVIOUS, Room, Step};
use crate::text::unaccented;
use std::collections::BTreeMap;

/// A sentence's spellings are counted in a byte.
pub const MAX_SPELLINGS: usize = 255;

#[derive(Default)]
pub struct Verbs {
    by_key: BTreeMap<String, Verb>,
    count: usize,
    sentences: BTreeMap<(Option<Verb>, Vec<String>, bool), SentenceId>,
    /// Whether the scenario has any `command` effect.
    pub has_commands: bool,
}

/// The format's own commands, which are understood in both languages.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Basic {
    Go,
    Back,
    Take,
    Examine,
    Drop,
    Inventory,
    Refresh,
    Answer,
    Edit,
    GiveUp,
}

/// The words of each basic command, in English and in French. The first word of each list is the
/// format's own.
#[rustfmt::skip]
pub const BASICS: [(Basic, [&[&str]; 2]); 10] = [
    (Basic::Go, [&["go"], &["aller", "avancer", "va", "vais", "allez"]]),
    (Basic::Back, [&["back"], &["reculer", "recule", "retour", "revenir"]]),
    (Basic::Take, [&["take"], &["prendre"]]),
    (Basic::Examine, [&["examine"], &["examiner"]]),
    (Basic::Drop, [&["drop"], &["jeter"]]),
    (Basic::Inventory, [&["inventory"], &["inventaire"]]),
    (Basic::Refresh, [&["refresh", "look"], &["rafraichir", "regarder"]]),
    (Basic::Answer, [&["answer", "reply"], &["repondre", "reponds"]]),
    (Basic::Edit, [&["edit", "modify"], &["modifier"]]),
    (Basic::GiveUp, [&["give up", "abandon"], &["abandonner"]]),
];

/// Verbs that also mean "go", unless an action uses them.
const GOING: [&[&str]; 2] = [&["walk", "enter"], &["marcher", "entrer"]];

/// Each direction and its abbreviation, in English and in French.
const COMPASS: [&[(&str, &str)]; 2] = [
    &[
        ("north", "n"),
        ("south", "s"),
        ("east", "e"),
        ("west", "w"),
        ("up", "u"),
        ("down", "d"),
    ],
    &[
        ("nord", "n"),
        ("sud", "s"),
        ("est", "e"),
        ("ouest", "o"),
        ("haut", "h"),
        ("bas", "b"),
    ],
];

impl Basic {
    pub fn of(words: &str) -> Option<Self> {
        let key = name_key(words);
        let mut basics = BASICS.iter().map(|(basic, _)| *basic);
        basics.find(|basic| basic.all_words().any(|word| name_key(word) == key))
    }

    pub fn words(self) -> [&'static [&'static str]; 2] {
        BASICS[self as usize].1
    }

    pub fn all_words(self) -> impl Iterator<Item = &'static str> {
        self.words().into_iter().flatten().copied()
    }

    /// The engine's own verb, for those that have one.
    pub fn standard(self) -> Option<Verb> {
        match self {
            Self::Take => Some(Verb::Take),
            Self::Examine => Some(Verb::Examine),
            Self::Drop => Some(Verb::Drop),
            _ => None,
        }
    }
}

impl Lowering<'_> {
    pub fn declare_verbs(&mut self) {
        let document = self.document;
        self.verbs.has_commands = document.steps().any(|it| matches!(it, Step::Command(_)));
        self.basic_verb(Basic::Go);
        for (verb, words) in &document.synonyms {
            let verb = self.verb(verb);
            for word in words {
                self.add_word(verb, &word.spaced(), &word.span());
            }
        }
        for verb in document.actions().flat_map(|action| &action.verb) {
            self.verb(verb);
        }
    }

    pub fn finish_verbs(&mut self) {
        let (go, span) = (self.basic_verb(Basic::Go), self.nowhere());
        for word in self.in_language(GOING) {
            self.add_word(go, word, &span);
        }
        for (basic, [english, french]) in BASICS {
            if let Some(verb) = basic.standard() {
                self.add_word(verb, self.in_language([french, english])[0], &span);
            }
        }
    }

    /// An empty span, for what the compiler generates and the author did not write.
    pub fn nowhere(&self) -> Span {
        self.document.rooms[0].span.slice(0..0)
    }

    pub fn find_verb(&self, words: &str) -> Option<Verb> {
        let native = Basic::of(words).filter(|it| it.standard().is_some());
        let words = native.map_or(words, |basic| self.in_language(basic.words())[0]);
        self.verbs.by_key.get(&name_key(words)).copied()
    }

    pub fn verb(&mut self, word: &Scalar) -> Verb {
        match Basic::of(word.text()) {
            Some(basic @ (Basic::Go | Basic::Answer | Basic::Edit)) => self.basic_verb(basic),
            Some(basic) if basic.standard().is_some() => self.basic_verb(basic),
            _ => {
                let words = self.printable(word).replace('_', " ");
                self.verb_of(&[&words], word.whole_span())
            }
        }
    }

    /// The verb for the sentences of a basic command. If the engine has its own meaning for the
    /// word, that remains.
    pub fn basic_verb(&mut self, basic: Basic) -> Verb {
        let [english, french] = basic.words();
        let mut words = self.in_language([english, french]).to_vec();
        if basic.standard().is_none() {
            words.extend(self.in_language([french, english]).iter().take(2));
        }
        self.verb_of(&words, &self.nowhere())
    }

    pub fn verb_of(&mut self, words: &[&str], span: &Span) -> Verb {
        if let Some(&verb) = self.verbs.by_key.get(&name_key(words[0])) {
            return verb;
        }
        let (count, most) = (self.verbs.count, usize::from(Verb::MAX_CUSTOM));
        if !self.fits(count, most, || tr!("verbs", "verbes"), span) {
            return Verb::Custom(0);
        }
        self.verbs.count += 1;
        let verb = Verb::Custom(count as u8);
        words
            .iter()
            .for_each(|word| self.add_word(verb, word, span));
        verb
    }

    /// Adds a word to a verb, unless some verb already has it.
    fn add_word(&mut self, verb: Verb, word: &str, span: &Span) {
        if let std::collections::btree_map::Entry::Vacant(entry) =
            self.verbs.by_key.entry(name_key(word))
        {
            entry.insert(verb);
            self.game.verb_words.entry(verb).or_default().push(Phrase {
                text: self.report.printable(word, span),
                span: span.clone(),
            });
        }
    }

    pub fn key_of(&self, words: &str) -> String {
        words::key(words, self.game.language)
    }

    /// The id of this sentence, which is added if it is new. Duplicate spellings are dropped, and
    /// the first stays first.
    pub fn sentence(
        &mut self,
        verb: Option<Verb>,
        spellings: Vec<String>,
        takes_any: bool,
    ) -> SentenceId {
        let mut keys = std::collections::BTreeSet::new();
        let distinct = spellings
            .into_iter()
            .filter(|it| keys.insert(self.key_of(it)));
        let spellings: Vec<_> = distinct.take(MAX_SPELLINGS).collect();
        let sentences = &mut self.game.sentences;
        let entry = (self.verbs.sentences).entry((verb, spellings.clone(), takes_any));
        *entry.or_insert_with(|| {
            sentences.push(Sentence {
                verb,
                spellings,
                takes_any,
            });
            SentenceId((sentences.len() - 1) as u16)
        })
    }

    /// The ways to type a choice: its own word first, then its destination's id and number unless
    /// another choice has those as its word.
    pub fn choice_spellings(&self, choice: &Choice, room: &Room) -> Vec<String> {
        let word = typable(choice.word().text());
        let mut others = Vec::from_iter(self.abbreviation(&word));
        match self
            .document
            .room(&choice.to)
            .map(|it| &self.document.rooms[it])
        {
            Some(to) => {
                let id = typable(to.id.text());
                let rivals = room.choices.iter().map(|other| &other.to);
                others.extend(self.main_word(&id, rivals));
                others.push(id);
                others.extend(to.has_number.then(|| to.number.to_string()));
            }
            None if self.document.is_previous(&choice.to) => {
                others.extend(PREVIOUS.iter().map(ToString::to_string));
            }
            None => {}
        }
        others.retain(|other| !self.is_a_choice(other, room));
        [vec![word], others].concat()
    }

    pub fn is_a_choice(&self, words: &str, room: &Room) -> bool {
        let key = self.key_of(words);
        let mut choices = room.choices.iter();
        choices.any(|choice| self.key_of(&typable(choice.word().text())) == key)
    }

    pub fn abbreviation(&self, word: &str) -> Option<String> {
        let mut ways = self.in_language(COMPASS).iter();
        let (_, letter) = ways.find(|(way, _)| way.eq_ignore_ascii_case(word))?;
        Some((*letter).to_owned())
    }

    pub fn target_spellings(&self, action: &Action, neighbours: &[Action]) -> Vec<String> {
        if action.targets.is_empty() || action.takes_any() {
            let mut sought = match self.known.sought.looks_at_targets() {
                true => self.worth_typing(Subject::Target),
                false => Vec::new(),
            };
            sought.extend(self.sought(Subject::Code, |room| room == self.context.room));
            let sought = sought.iter().filter(|_| action.takes_any());
            return [""]
                .into_iter()
                .chain(sought.map(String::as_str))
                .map(typable)
                .collect();
        }
        let mut spellings: Vec<_> = action.targets.iter().map(|it| typable(it.text())).collect();
        let rivals = neighbours.iter().chain(&self.document.global_actions);
        let objects = self
            .current_room()
            .into_iter()
            .flat_map(|room| &room.objects);
        let rivals = (rivals.flat_map(|other| &other.targets)).chain(objects.map(|it| &it.name));
        spellings.extend(self.main_word(&spellings[0], rivals));
        for target in &action.targets {
            spellings.extend(self.things.synonyms(target).map(|it| typable(it.text())));
        }
        spellings
    }

    /// The noun of a two-word name, unless another name has it too.
    fn main_word<'n>(
        &self,
        name: &str,
        rivals: impl Iterator<Item = &'n Scalar>,
    ) -> Option<String> {
        let key = self.key_of(name);
        let noun = match (&Vec::from_iter(key.split(' '))[..], self.game.language) {
            _ if key.contains(|it: char| it.is_ascii_digit()) => return None,
            (&[noun, _], Language::French) | (&[_, noun], Language::English) => noun,
            _ => return None,
        };
        let mut rivals = rivals.map(|rival| self.key_of(&typable(rival.text())));
        let is_shared = rivals.any(|rival| rival != key && rival.split(' ').any(|it| it == noun));
        (!is_shared).then(|| noun.to_ascii_lowercase())
    }
}

/// A name as a player would type it: in ASCII, with no accents, and with single spaces for
/// underscores.
pub fn typable(text: &str) -> String {
    let text = unaccented(text).replace(|it: char| it == '_' || !it.is_ascii_graphic(), " ");
    Vec::from_iter(text.split_whitespace()).join(" ")
}
