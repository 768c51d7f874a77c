//! Gives the engine's own words their meanings in a game.
//!
//! The basic words come before the author's, which replace them. The further words come after, and take
//! only the spellings that change nothing of what the game's own words mean.

use super::meanings::{Meanings, Words, split};
use super::offers::awaited_phrases;
use super::vocabulary::{Pronoun, first, list, usual};
use crate::compile::codes::{self, *};
use crate::game::words::SmallWords;
use crate::game::{Convenience, Direction, Trigger, Verb};
use std::collections::BTreeSet;

/// What a further word means.
#[derive(Clone, Copy, PartialEq)]
enum Sense {
    Verb(u8),
    Bare(u8),
}

impl Words<'_> {
    /// The code for which a verb's words stand in this game, if it has the verb.
    pub(super) fn verb_code(&self, verb: Verb) -> Option<u8> {
        let has_world = self.game.world.is_some();
        match verb.older() {
            _ if has_world || Verb::STANDARD.iter().any(|it| it.0 == verb) => {
                Some(codes::verb(verb))
            }
            Some(older) => Some(codes::verb(older)),
            None => self.has(Convenience::MoreWords).then(|| codes::verb(verb)),
        }
    }

    pub(super) fn knows_command(&self, code: u8) -> bool {
        let way = (Direction::ALL.into_iter()).find(|&way| codes::direction(way) == code);
        match code {
            CMD_SPELL => false,
            CMD_BACK => self.has(Convenience::Travel),
            CMD_SCORE => self.has(Convenience::GameCommands) || self.game.world.is_some(),
            CMD_EXITS | CMD_TRANSCRIPT | CMD_QUIT => self.has(Convenience::GameCommands),
            _ => way.is_none_or(|way| {
                self.has(Convenience::Travel) || self.game.directions().contains(&way)
            }),
        }
    }

    fn all_forms(&self, words: &str) -> Vec<String> {
        let phrases = self.kept(words).into_iter();
        phrases.flat_map(|it| self.forms(it)).collect()
    }

    /// The phrases of a list that this game has room for.
    fn kept<'w>(&self, words: &'w str) -> Vec<&'w str> {
        match self.has(Convenience::Lexicon) {
            true => list(words).collect(),
            false => usual(words).collect(),
        }
    }

    pub(super) fn add_basic_words(&mut self) {
        let (vocabulary, small_words) = (self.vocabulary, SmallWords::of(self.game.language));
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
        for &(verb, words, _) in vocabulary.verbs.iter().filter(|it| is_basic_verb(it.0)) {
            for form in self.all_forms(words) {
                self.entry(&form).verb = self.verb_code(verb);
            }
        }
        let [entering, leaving] = vocabulary.entering;
        let way = |way| Some(codes::direction(way)).filter(|&it| self.knows_command(it));
        let ways = [(Direction::In, entering), (Direction::Out, leaving)];
        let ways = ways.map(|(to, words)| (way(to).unwrap_or(CMD_GO), words, true));
        let commands = (vocabulary
            .commands
            .iter()
            .filter(|it| is_basic_command(it.0)))
        .map(|&(code, words, _)| (code, words, code == CMD_GO));
        for (code, words, goes) in commands.chain(ways) {
            let leads_up = goes && self.game.settings.skips_go;
            for form in self.all_forms(words) {
                let meanings = self.entry(&form);
                meanings.bare = Some(code);
                meanings.roles |= if leads_up { ROLE_FILLER } else { 0 };
            }
        }
    }

    pub(super) fn add_further_words(&mut self) {
        let game_words = self.game_words();
        self.add_further_verbs(&game_words);
        self.add_further_commands(&game_words);
        if self.has(Convenience::Senses) {
            self.loosen_claimed_phrases();
            self.add_two_senses();
            for &(joiner, words) in self.vocabulary.joiners {
                list(words).for_each(|word| self.entry(word).joiner = Some(joiner));
            }
            self.add_specials();
        }
        if self.has(Convenience::Clauses) {
            self.add_rewrites();
        }
        self.add_helping_verbs(&game_words);
        if self.has(Convenience::Lexicon) {
            self.add_thesaurus(&game_words);
        }
        if self.has(Convenience::Clauses) {
            self.mark_sentences();
            self.keep_phrases_whole();
        }
    }

    /// A game with sentences has none, since a sentence may hold any word but a small one.
    fn add_helping_verbs(&mut self, game_words: &BTreeSet<String>) {
        if !self.has(Convenience::MoreWords) || !self.game.sentences.is_empty() {
            return;
        }
        let last_reply = CMD_FIRST_REPLY + self.vocabulary.replies.len() as u8 - 1;
        for form in self.all_forms(self.vocabulary.helping) {
            if !game_words.contains(&form) && self.commands(&form) == (None, None) {
                let meanings = self.entry(&form);
                (meanings.bare, meanings.roles) = (Some(last_reply), ROLE_FILLER);
                meanings.reference = WORD_NEEDS_MORE;
            }
        }
    }

    /// The words of the names, the topics and the sentences, but for the small ones.
    fn game_words(&self) -> BTreeSet<String> {
        let named = (self.meanings.iter())
            .filter(|(_, it)| !it.nouns.is_empty() || it.topic.is_some())
            .map(|(phrase, _)| phrase);
        let spellings = self.game.sentences.iter().flat_map(|it| &it.spellings);
        let words = named.chain(spellings).flat_map(|it| split(it));
        words.filter(|it| !self.is_grammar(it)).collect()
    }

    fn add_further_verbs(&mut self, game_words: &BTreeSet<String>) {
        let (vocabulary, has_more) = (self.vocabulary, self.has(Convenience::MoreWords));
        let has_world = self.game.world.is_some();
        for &(verb, main, more) in vocabulary.verbs {
            let Some(code) = self.verb_code(verb).filter(|_| has_more || has_world) else {
                continue;
            };
            // The name of PUT IN is for the menus. Typed, its joiner comes after an object.
            let is_put = matches!(verb, Verb::PutIn | Verb::PutOn);
            let main = Vec::from_iter(list(main).skip(is_put.into())).join(",");
            let words = if has_more {
                format!("{main},{more}")
            } else {
                main
            };
            // A verb that works keeps its first shade.
            let works = is_basic_verb(verb) || is_put || self.has_rules_for(verb);
            for (rank, shade) in words.split(';').enumerate() {
                self.add_shade(shade, Sense::Verb(code), rank > 0 || !works, game_words);
            }
        }
        let has_answers = super::talk::has_answers(self.game);
        if has_more || has_world {
            self.add_shade(
                vocabulary.speaking,
                Sense::Verb(CMD_SPEAK),
                !has_answers,
                game_words,
            );
            let dial = if has_answers { CMD_ANSWER } else { CMD_SPEAK };
            self.add_shade(
                vocabulary.dialling,
                Sense::Verb(dial),
                !has_answers,
                game_words,
            );
        }
        for (code, (_, words)) in (CMD_FIRST_REPLY..).zip(vocabulary.replies) {
            for shade in words.split(';').filter(|_| has_more) {
                self.add_shade(shade, Sense::Bare(code), true, game_words);
            }
        }
    }

    fn has_rules_for(&self, verb: Verb) -> bool {
        super::offers::patterns(self.game, verb).next().is_some()
            || awaited_phrases(self.game, verb).next().is_some()
    }

    fn add_further_commands(&mut self, game_words: &BTreeSet<String>) {
        for &(code, main, more) in self.vocabulary.commands {
            // Where the author's rules do the moving, RETURN TO THE VAN is one more way to say GO.
            let (code, main, more) = match code {
                CMD_BACK if !self.knows_command(code) && !self.game.sentences.is_empty() => {
                    (CMD_GO, self.vocabulary.command_name(CMD_GO), main)
                }
                _ => (code, main, more),
            };
            if !self.knows_command(code) {
                continue;
            }
            let sense = Sense::Bare(code);
            if !is_basic_command(code) {
                // A direction must work whatever else its word is, such as SE or IN.
                let is_way = (CMD_NORTH..CMD_JUMP).contains(&code);
                for form in self.all_forms(main) {
                    match is_way && !self.claimed.contains(&form) {
                        true => self.entry(&form).bare = Some(code),
                        false => self.add_form(&form, sense, false, game_words),
                    }
                }
            }
            // Where the author's rules answer GO, they answer its synonyms too.
            let go = self.authors_verb(first(main)).filter(|_| code == CMD_GO);
            for form in self.all_forms(more) {
                if !self.has(Convenience::MoreWords) || self.claimed.contains(&form) {
                    continue;
                }
                match self.meanings.get_mut(&form) {
                    Some(verb) if code == CMD_LOOK && verb.verb.is_some() => verb.bare = Some(code),
                    _ => self.add_form(&form, sense, false, game_words),
                }
                if let Some(added) = self
                    .meanings
                    .get_mut(&form)
                    .filter(|it| it.bare == Some(code))
                {
                    added.verb = added.verb.or(go);
                }
            }
        }
        let (verb, words) = self.vocabulary.leaving;
        for form in self.all_forms(words) {
            if self.has(Convenience::Travel)
                && !self.claimed.contains(&form)
                && !self.is_noun(&form)
            {
                let meanings = self.entry(&form);
                meanings.verb = Some(codes::verb(verb));
                meanings.bare = Some(codes::direction(Direction::Out));
            }
        }
    }

    /// The author's own verb for going in, if there is one.
    pub(super) fn entering_verb(&self) -> Option<u8> {
        self.authors_verb(self.vocabulary.entering[0])
    }

    /// The verb to which the author has given this word.
    pub(super) fn authors_verb(&self, word: &str) -> Option<u8> {
        let phrase = split(word).join(" ");
        self.claimed
            .contains(&phrase)
            .then(|| self.commands(&phrase).0)?
    }

    /// Adds words of one shade of meaning. If the author has taken one of them and `may_follow`, the
    /// others go to the same verb.
    fn add_shade(
        &mut self,
        words: &str,
        sense: Sense,
        may_follow: bool,
        game_words: &BTreeSet<String>,
    ) {
        let authors = list(words)
            .find_map(|it| self.authors_verb(it))
            .filter(|_| may_follow);
        for form in self.all_forms(words) {
            let sense = authors.map_or(sense, Sense::Verb);
            self.add_form(&form, sense, authors.is_some(), game_words);
        }
    }

    fn add_form(
        &mut self,
        form: &str,
        sense: Sense,
        is_authors: bool,
        game_words: &BTreeSet<String>,
    ) {
        let words = Vec::from_iter(form.split(' '));
        let is_taken = |it: &Meanings| it.is_command() || it.roles != 0;
        // METTRE LE FEU might be a verb and its object, but DEMI-TOUR is not about a tower.
        let may_have_object = self.commands(words[0]) != (None, None)
            && words[1..].iter().any(|&it| game_words.contains(it));
        if self.meanings.get(form).is_some_and(is_taken) || may_have_object {
            return;
        }
        let older = self.commands(words[0]).0;
        let mut spare = None;
        let mut sense = sense;
        // PUT ON THE TABLE already means something, as PUT does.
        if let Some(older) = older.filter(|&it| it < VERB_FIRST_NEWER)
            && words.len() > 1
            && words[1..].iter().all(|it| self.is_grammar(it))
            && self.game.world.is_none()
        {
            match sense {
                _ if self.claimed.contains(words[0]) => return,
                Sense::Verb(_) if is_authors => {}
                Sense::Verb(newer) => (sense, spare) = (Sense::Verb(older), Some(newer)),
                Sense::Bare(_) => return,
            }
        }
        // The name of an object or a place is a verb only before an article: PORTE LA CAPE.
        let is_place = (self.meanings.get(form)).is_some_and(|it| !it.places.is_empty());
        let spellings = match is_place || self.is_noun(form) {
            true => Vec::from_iter(list(self.vocabulary.articles).map(|it| format!("{form} {it}"))),
            false => vec![form.to_owned()],
        };
        let has_inner_article = words.len() > 2;
        for spelling in spellings {
            let meanings = match has_inner_article && self.has(Convenience::Senses) {
                true => self.loose_entry(&spelling),
                false => self.entry(&spelling),
            };
            match sense {
                _ if meanings.is_command() => {}
                Sense::Verb(code) => (meanings.verb, meanings.spare) = (Some(code), spare),
                Sense::Bare(code) => meanings.bare = Some(code),
            }
        }
    }

    /// Lets the player type an author's phrase with other articles, unless it would then read as a
    /// verb and its object.
    fn loosen_claimed_phrases(&mut self) {
        for phrase in Vec::from_iter(self.claimed.iter().filter(|it| it.contains(' ')).cloned()) {
            let words = Vec::from_iter(phrase.split(' '));
            let has_object = words[1..]
                .iter()
                .any(|it| self.is_noun(it) && !self.is_grammar(it));
            let (verb, bare) = self.commands(&phrase);
            if !has_object || self.commands(words[0]).0.is_none() {
                let loose = self.loose_entry(&phrase);
                if !loose.is_command() {
                    (loose.verb, loose.bare) = (verb, bare);
                }
            }
        }
    }

    fn add_two_senses(&mut self) {
        let game = self.game;
        for &(likely, usual, words) in self.vocabulary.two_senses {
            let main = self.vocabulary.verbs.iter().find(|it| it.0 == likely);
            let code = main.and_then(|it| self.commands(&split(first(it.1)).join(" ")).0);
            // With no world, only an author's verb can do more than refuse. It must not take a
            // command from the usual verb's rules.
            let is_apart = |verb: Verb| {
                let objects = |verb| awaited_phrases(game, verb).map(|it| (it.first, it.second));
                game.sentences.is_empty()
                    && !objects(verb).any(|it| objects(usual).any(|that| that == it))
            };
            let mut authors = game
                .verb_words
                .keys()
                .filter(|&&it| Some(codes::verb(it)) == code);
            let code = code.filter(|_| game.world.is_some() || authors.any(|&it| is_apart(it)));
            let usual = codes::verb(usual);
            for form in self.all_forms(words) {
                let is_new = self.commands(&form).0.is_none();
                let is_wanted = self.has(Convenience::MoreWords) || game.world.is_some();
                if self.claimed.contains(&form) || is_new && (self.is_noun(&form) || !is_wanted) {
                    continue;
                }
                let meanings = self.entry(&form);
                (meanings.verb, meanings.spare) = (code.or(Some(usual)), code.and(Some(usual)));
            }
        }
    }

    fn add_specials(&mut self) {
        let has_clauses = self.has(Convenience::Clauses);
        for &(special, words) in self.vocabulary.specials {
            let is_passed_over = matches!(special, SPECIAL_SELF | SPECIAL_PARTICLE);
            for phrase in list(words).filter(|_| has_clauses || is_passed_over) {
                let phrase = split(phrase).join(" ");
                if special != SPECIAL_OOPS || !self.claimed.contains(&phrase) {
                    self.entry(&phrase).special.get_or_insert(special);
                }
            }
        }
        for &(pronoun, words) in self.vocabulary.pronouns {
            for word in list(words).map(|it| split(it).join(" ")) {
                let is_free = self.is_grammar(&word) || !self.is_the_games(&word);
                if is_free && self.has(Convenience::Pronouns) {
                    self.entry(&word).special = Some(pronoun_code(pronoun));
                }
            }
        }
    }

    /// Whether the author has given the word a meaning.
    fn is_the_games(&self, word: &str) -> bool {
        let meanings = self.meanings.get(word);
        self.claimed.contains(word)
            || meanings.is_some_and(|it| !it.nouns.is_empty() || it.topic.is_some())
    }

    fn add_rewrites(&mut self) {
        for word in list(self.vocabulary.all_of_them) {
            let meanings = self.entry(word);
            (meanings.roles, meanings.reference) = (ROLE_ALL, WORD_NEEDS_MORE);
        }
        let triggers = self
            .game
            .all_rules()
            .flat_map(|rule| rule.trigger.objects().into_iter().flatten());
        let holders = self.game.holders().map(|it| self.game.things[it].object);
        let used = BTreeSet::from_iter(triggers.chain(holders));
        for (code, (_, phrases)) in (SPECIAL_FIRST_REWRITE..).zip(self.vocabulary.rewrites) {
            for words in self.kept(phrases).into_iter().map(split) {
                let phrase = words.join(" ");
                let names_what_matters = |word: &String| {
                    let is_topic = self.meanings.get(word).is_some_and(|it| it.topic.is_some());
                    !self.is_grammar(word)
                        && (is_topic || self.named_by(word).any(|it| used.contains(&it)))
                };
                let is_command = self.meanings.get(&phrase).is_some_and(Meanings::is_command);
                if is_command || self.is_the_games(&phrase) || words.iter().any(names_what_matters)
                {
                    continue;
                }
                self.loose_entry(&phrase).special.get_or_insert(code);
            }
        }
    }

    /// Marks the words that start a sentence with no verb, and the verbs that take the player's very words.
    fn mark_sentences(&mut self) {
        let game = self.game;
        let awaited = game.all_rules().filter_map(|rule| match rule.trigger {
            Trigger::Sentence(id) => Some(&game.sentences[id]),
            _ => None,
        });
        let speech = list(self.vocabulary.speaking).chain(list(self.vocabulary.dialling));
        let mut quoting = BTreeSet::from_iter(speech.filter_map(|it| self.authors_verb(it)));
        quoting.retain(|_| !game.sentences.is_empty());
        for sentence in awaited {
            match sentence.verb {
                Some(verb) if sentence.takes_any && self.fallback(verb) == Some(0) => {
                    quoting.insert(codes::verb(verb));
                }
                Some(_) => {}
                None => {
                    let starts = sentence
                        .spellings
                        .iter()
                        .filter_map(|it| split(it).into_iter().next());
                    for word in starts {
                        let meanings = self.entry(&word);
                        if !meanings.is_command()
                            && meanings.roles == 0
                            && meanings.number.is_none()
                        {
                            meanings.special.get_or_insert(SPECIAL_COMMAND);
                        }
                    }
                }
            }
        }
        let go = self.authors_verb(self.vocabulary.command_name(CMD_GO));
        for meanings in self.meanings.values_mut() {
            if meanings.verb.is_some_and(|it| quoting.contains(&it)) && meanings.verb != go {
                meanings.special = Some(SPECIAL_QUOTES);
            }
        }
    }

    /// Keeps the rewriting of a line away from the phrases and names that hold one of its words.
    fn keep_phrases_whole(&mut self) {
        let special = |word: &String| self.meanings.get(word).and_then(|it| it.special);
        let divides = |word: &String| {
            matches!(
                special(word),
                Some(SPECIAL_AND | SPECIAL_THEN | SPECIAL_EXCEPT)
            )
        };
        let is_changed =
            |word: &String| divides(word) || special(word) >= Some(SPECIAL_FIRST_REWRITE);
        let mut whole = Vec::new();
        for (phrase, meanings) in &self.meanings {
            let is_own = meanings.is_command() || meanings.topic.is_some();
            if !phrase.contains(' ') || !is_own && !self.claimed.contains(phrase) {
                continue;
            }
            let words = split(phrase);
            let ends = |at: usize| words[at..].join(" ");
            let is_spoilt = |at| is_changed(&ends(at)) || divides(&words[at]);
            if (1..words.len()).any(is_spoilt) {
                whole.push(phrase.clone());
            }
        }
        for object in self.game.objects.values() {
            for words in object
                .synonyms
                .iter()
                .chain([&object.name])
                .map(|it| split(&it.text))
            {
                let within = words.windows(3).filter(|it| divides(&it[1]));
                whole.extend(within.map(|it| it.join(" ")));
            }
        }
        for phrase in whole {
            self.entry(&phrase).special.get_or_insert(SPECIAL_KEEP);
        }
    }
}

/// Whether the words of a verb are in every game, whatever it means there.
fn is_basic_verb(verb: Verb) -> bool {
    matches!(verb, Verb::Lock | Verb::Unlock) || Verb::STANDARD.iter().any(|it| it.0 == verb)
}

fn is_basic_command(code: u8) -> bool {
    let is_usual_way = Direction::USUAL.map(codes::direction).contains(&code);
    is_usual_way || (CMD_JUMP..=CMD_NO).contains(&code) || code == CMD_GO
}

fn pronoun_code(pronoun: Pronoun) -> u8 {
    let person = if pronoun.is_person {
        PRONOUN_IS_PERSON
    } else {
        0
    };
    SPECIAL_PRONOUN | pronoun.joiner << PRONOUN_REWRITE_SHIFT | person | pronoun.forms
}
