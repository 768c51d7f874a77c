//! What to type to press a button or to say a sentence.

use super::{Move, Phrasebook, Pick, from_any, joined};
use crate::compile::codes::{self, CMD_FIRST_META, CMD_GO};
use crate::compile::words::meanings::split;
use crate::game::interpreter::Interpreter;
use crate::game::words::{self, Typed};
use crate::game::{ButtonId, Sentence, SentenceId, State, Trigger, Verb};
use crate::text::folded;

impl Phrasebook<'_> {
    /// Presses a button by its label or, if another button has the same label, by its number.
    pub(super) fn press(&self, button: ButtonId, state: &State) -> Option<Move> {
        let mut play = Interpreter::resume(self.game, state.clone());
        let offers = play.buttons();
        let rank = offers.iter().position(|it| it.button == button)?;
        let labels = Vec::from_iter(offers.iter().map(|it| play.label(it.button)));
        let own = folded(&labels[rank]);
        let is_clear = labels.iter().filter(|it| folded(it) == own).count() == 1;
        Some(match is_clear && !own.is_empty() {
            true => Move::Press(labels[rank].clone()),
            false => Move::Type((rank + 1).to_string()),
        })
    }

    /// The lines that say a sentence in these words, one for each word of its verb.
    pub(super) fn sentences(
        &self,
        id: SentenceId,
        words: &str,
        pick: Pick,
    ) -> impl Iterator<Item = String> {
        const NO_VERB: &[String] = &[String::new()];
        let verbs = match self.sentence(id).verb {
            Some(verb) => self
                .phrases
                .get(&codes::verb(verb))
                .map_or(&[][..], Vec::as_slice),
            None => NO_VERB,
        };
        let is_alone = move |verb: &str| verb.is_empty() || words.is_empty();
        (from_any(verbs, pick).filter(move |it| is_alone(it) || self.keeps_its_sense(it, words)))
            .filter_map(move |verb| joined(verb, words))
    }

    /// Any line that is sure to be read as this sentence, in these words.
    pub fn any_sentence(
        &self,
        id: SentenceId,
        words: &str,
        state: &State,
        pick: Pick,
    ) -> Option<String> {
        let sentence = self.sentence(id);
        self.sentences(id, words, pick).find(|line| {
            let is_whole = |it: &Sentence| it.verb.is_none() && self.suits(it, line);
            let key = words::key(line, self.game.language);
            let mut play = Interpreter::resume(self.game, state.clone());
            let letters = |text: &str| split(text).concat().replace('\'', "");
            let is_a_label =
                (play.buttons().iter()).any(|it| letters(&play.label(it.button)) == letters(line));
            // GO, with words that no sentence has, is tried against the others' words.
            let spells =
                |it: &Sentence| it.verb == sentence.verb && !it.takes_any && self.suits(it, words);
            let typed = split(line);
            let goes = |length| self.words.commands(&typed[..length].join(" ")).1 == Some(CMD_GO);
            let is_stray = (1..=typed.len()).any(goes) && !self.awaited(state).any(spells);
            let is_reserved = is_a_label && sentence.verb.is_some()
                || is_stray && !words.is_empty()
                || !self.is_read_as_written(line)
                || key.bytes().all(|it| it.is_ascii_digit())
                || self
                    .words
                    .commands(&key)
                    .1
                    .is_some_and(|it| (CMD_FIRST_META..=codes::CMD_NO).contains(&it));
            !is_reserved
                && self
                    .awaited(state)
                    .any(|it| it.verb == sentence.verb && self.suits(it, words))
                && (sentence.verb.is_none() || !self.awaited(state).any(is_whole))
        })
    }

    /// Whether a sentence may catch the line before the usual parser does.
    pub fn is_a_sentence(&self, line: &str, state: &State) -> bool {
        let words = split(line);
        self.awaited(state).any(|sentence| match sentence.verb {
            None => self.suits(sentence, line),
            Some(verb) => (1..=words.len()).any(|length| {
                let (code, _) = self.words.commands(&words[..length].join(" "));
                code.is_some_and(|code| self.is_said_by(verb, code))
                    && self.suits(sentence, &words[length..].join(" "))
            }),
        })
    }

    /// Whether a sentence or a label may catch the line, though it is not just theirs. It errs towards yes.
    /// This follows `engine-z80/parser/loose.asm`.
    pub fn may_be_caught(&self, line: &str, state: &State) -> bool {
        let words = split(line);
        let are_alike = |one: &String, other: &String| {
            let [one, other] = [one, other].map(|it| it.trim_end_matches(['\'', 'S']));
            one.starts_with(other) || other.starts_with(one)
        };
        let shares_a_word = |text: &str, words: &[String]| {
            let mut theirs = split(text).into_iter().filter(|it| it != "S");
            theirs.any(|it| words.iter().any(|word| are_alike(word, &it)))
        };
        let lengths = 1..=words.len();
        let verbs =
            Vec::from_iter(lengths.filter_map(|it| self.words.commands(&words[..it].join(" ")).0));
        let is_caught = |sentence: &Sentence| {
            sentence.verb.is_none_or(|verb| {
                verbs.iter().any(|&it| self.is_said_by(verb, it)) || verbs.len() != 1
            }) && (sentence.spellings.iter())
                .any(|it| shares_a_word(&words::key(it, self.game.language), &words))
        };
        let mut play = Interpreter::resume(self.game, state.clone());
        let last = &words[words.len().saturating_sub(1)..];
        self.is_a_sentence(line, state)
            || self.awaited(state).any(is_caught)
            || play.buttons().iter().any(|it| {
                let label = play.label(it.button);
                shares_a_word(&label, last) || shares_a_word(&label, &words[..words.len().min(1)])
            })
    }

    fn is_said_by(&self, verb: Verb, code: u8) -> bool {
        code == codes::verb(verb) || self.words.fallback(verb) == Some(code)
    }

    fn suits(&self, sentence: &Sentence, words: &str) -> bool {
        let language = self.game.language;
        let (typed, mut spellings) = (Typed::new(words, language), sentence.spellings.iter());
        sentence.takes_any || spellings.any(|it| typed.matches(&words::key(it, language)))
    }

    pub(super) fn sentence(&self, id: SentenceId) -> &Sentence {
        &self.game.sentences[id]
    }

    /// The sentences that the room's rules, and those of every room, wait for.
    fn awaited(&self, state: &State) -> impl Iterator<Item = &Sentence> {
        let rules = self.game.rules_in(state.room);
        let is_playing = state.outcome.is_none();
        rules.filter_map(move |rule| match rule.trigger {
            Trigger::Sentence(id) if is_playing => Some(self.sentence(id)),
            _ => None,
        })
    }
}
