//! The lines that give one command, and which of them the parser is sure to read so.

use super::{Phrasebook, Pick, from_any, joined, typed};
use crate::compile::codes::{self, *};
use crate::compile::words::meanings::{MAX_NAME_WORDS, split};
use crate::compile::words::talk;
use crate::compile::words::twins::is_where_wanted;
use crate::game::{
    Action, Command, Convenience, Direction, Language, ObjectId, Phase, State, TopicId, Trigger,
    Verb, VerbPhrase,
};

/// Words that are no topic and no answer.
const OTHER_WORDS: &str = "xyzzyq";

#[derive(Clone, Copy)]
enum Joiner {
    With,
    To,
    In,
    On,
    About,
}

impl Phrasebook<'_> {
    pub(super) fn line(
        &self,
        command: Command,
        state: &State,
        is_sure: bool,
        pick: Pick,
    ) -> Option<String> {
        if is_sure && self.may_be_redirected(command, state) {
            return None;
        }
        let mut code = codes::command(command)[0];
        let complements = match command {
            Command::Say(id, spelling) => {
                let words = &self.sentence(id).spellings[usize::from(spelling)];
                return self.sentences(id, words, pick).next();
            }
            Command::Jump(_) | Command::Press(_) | Command::Tick(_) => return None,
            Command::Do(phrase) if is_sure => {
                // PUT has the words of DROP too, which its joiner tells apart.
                if matches!(phrase.verb, Verb::PutIn | Verb::PutOn)
                    && phrase.second.is_some()
                    && self.game.world.is_some()
                    && !self.is_awaited(Command::Do(swapped(Verb::Fill, phrase)), state)
                    && pick(2) == 0
                {
                    code = codes::verb(Verb::Drop);
                }
                self.complements(phrase, state, true)
            }
            Command::Do(phrase) => self.numbered_complements(phrase, state),
            Command::Ask(person, topic) => {
                code = codes::verb(Verb::Talk);
                self.questions(person, topic, is_sure.then_some(state))
            }
            Command::Answer(topic) => {
                if topic.is_some()
                    && self.is_awaited(command, state)
                    && self.phrases.contains_key(&CMD_SPEAK)
                    && pick(2) == 0
                {
                    code = CMD_SPEAK;
                }
                self.topic_words(topic)
            }
            _ => vec![String::new()],
        };
        let verbs = from_any(self.phrases.get(&code)?, pick);
        let verbs = verbs.filter(|it| !is_sure || self.has_one_sense(it, command, state));
        let is_short = |complement: &&String| {
            let nouns = split(complement).into_iter();
            nouns.filter(|it| self.words.is_noun(it)).count() <= MAX_NAME_WORDS
        };
        let is_bare =
            command.phrase().is_none() && complements == [""] || matches!(command, Command::Go(_));
        (from_any(&complements, pick).filter(is_short)).find_map(|complement| {
            let verbs =
                (verbs.clone()).filter(|it| is_bare || self.keeps_its_sense(it, complement));
            let mut lines = verbs.filter_map(|verb| joined(verb, complement));
            lines.find(|it| !is_sure || self.is_sure(it, command, state))
        })
    }

    /// Whether a rule of this room waits for just this command.
    /// This follows `command_is_awaited`, in `engine-z80/parser/senses.asm`.
    pub(super) fn is_awaited(&self, command: Command, state: &State) -> bool {
        self.game
            .rules_in(state.room)
            .any(|rule| match rule.trigger {
                Trigger::Command(phrase) => command == Command::Do(phrase),
                Trigger::On(Phase::Instead, it) => {
                    let is_exact = match (it.action, command) {
                        (Action::Verb(_), Command::Do(phrase)) => it.second == phrase.second,
                        (Action::Go(way), Command::Go(_)) => way.is_some(),
                        (Action::Ask(one), Command::Ask(_, other))
                        | (Action::Answer(one), Command::Answer(other)) => one == other,
                        _ => false,
                    };
                    is_exact && it.matches(command)
                }
                _ => false,
            })
    }

    /// Whether the parser may make another command of this one, however it is worded.
    fn may_be_redirected(&self, command: Command, state: &State) -> bool {
        let is_at_hand = |object| state.is_at_hand(self.game, object);
        let has_senses = self.words.has(Convenience::Senses);
        match command {
            Command::Go(way) if !self.game.directions().contains(&way) => true,
            Command::Go(way @ (Direction::In | Direction::Out)) => {
                self.words.has(Convenience::Travel)
                    && state.rooms[&state.room].exits[way].is_none()
                    && !self.is_awaited(command, state)
            }
            Command::Do(phrase) if self.may_lead_to_place(phrase, state) => true,
            Command::Do(phrase) if has_senses && phrase.verb == Verb::Talk => {
                let is_awaited = self.is_awaited(command, state);
                match (phrase.first, phrase.second) {
                    (None, None) => self.persons.iter().any(|&it| is_at_hand(it)) && !is_awaited,
                    (Some(first), None) => {
                        let alone = VerbPhrase {
                            first: None,
                            second: Some(first),
                            ..phrase
                        };
                        self.is_awaited(Command::Do(alone), state) && !self.persons.contains(&first)
                    }
                    _ => {
                        !is_awaited
                            || !phrase.objects().all(is_at_hand)
                            || talk::has_topics(self.game)
                    }
                }
            }
            Command::Do(phrase)
                if has_senses && phrase.verb == Verb::Use && phrase.second.is_some() =>
            {
                !self.is_awaited(command, state)
                    && self.is_awaited(Command::Do(swapped(Verb::Use, phrase)), state)
            }
            Command::Ask(person, Some(_)) => {
                !talk::has_topics(self.game)
                    || !self.is_awaited(command, state) && is_at_hand(person)
            }
            Command::Ask(..) => !talk::has_topics(self.game),
            Command::Answer(_) => !talk::has_answers(self.game),
            _ => false,
        }
    }

    /// Whether the parser may take an absent object for the name of a place to go to.
    /// This follows `travel_consider`, in `engine-z80/parser/travel.asm`.
    fn may_lead_to_place(&self, phrase: VerbPhrase, state: &State) -> bool {
        let moves = matches!(phrase.verb, Verb::Climb | Verb::Descend)
            || self.words.entering_verb() == Some(codes::verb(phrase.verb));
        moves
            && self.game.world.is_some()
            && self.words.has(Convenience::Travel)
            && (phrase.first).is_some_and(|it| !state.is_at_hand(self.game, it))
    }

    /// Whether a verb's word keeps to that verb here, though it may have another sense.
    fn has_one_sense(&self, verb: &str, command: Command, state: &State) -> bool {
        let (Command::Do(_), Some(meanings)) = (command, self.words.find(&split(verb).join(" ")))
        else {
            return true;
        };
        let is_a_way = meanings.bare == Some(codes::direction(Direction::Out));
        let is_own_word = meanings.verb == Some(codes::command(command)[0]);
        meanings.spare.is_none() && !is_a_way || is_own_word && self.is_awaited(command, state)
    }

    fn is_sure(&self, line: &str, command: Command, state: &State) -> bool {
        let words = split(line);
        let is_distant =
            |object: ObjectId| self.distant_objects.contains(&[object.0, state.room.0]);
        let is_absent = |object| !state.is_at_hand(self.game, object);
        let may_name_distant = command
            .phrase()
            .is_some_and(|it| it.objects().any(is_absent))
            && words
                .iter()
                .any(|it| self.words.named_by(it).any(is_distant));
        let may_be_answer = !matches!(command, Command::Answer(_))
            && self
                .words
                .find(&words.join(" "))
                .is_some_and(|it| it.topic.is_some());
        !may_name_distant && !may_be_answer && self.is_read_as_written(line)
    }

    /// Whether the line has no word or sign that `clause_cut` would change, or cut it at.
    pub(super) fn is_read_as_written(&self, line: &str) -> bool {
        if !self.words.has(Convenience::Clauses) {
            return true;
        }
        let words = split(line);
        let is_changed = |start: usize| {
            let special = |end| self.words.find(&words[start..end].join(" "))?.special;
            let is_article = |next: &String| {
                self.words.roles(next) & ROLE_STRONG == 0
                    || self.words.is_noun(next) && start + 2 == words.len()
            };
            (start + 1..=words.len())
                .filter_map(special)
                .any(|code| match code {
                    SPECIAL_AND..=SPECIAL_EXCEPT | SPECIAL_OOPS => true,
                    SPECIAL_PRONOUN.. if self.words.is_grammar(&words[start]) => {
                        !words.get(start + 1).is_some_and(is_article)
                    }
                    // DEDANS alone is a direction.
                    SPECIAL_PRONOUN.. => {
                        words.len() > 1 || self.words.commands(&words[0]).1.is_none()
                    }
                    _ => code >= SPECIAL_FIRST_REWRITE,
                })
        };
        !line.contains([',', '.', ';', '!', '?']) && !(0..words.len()).any(is_changed)
    }

    /// REGARDER alone is another command, and CLIMB before DOWN PILLOW another verb.
    pub(super) fn keeps_its_sense(&self, verb: &str, complement: &str) -> bool {
        let (verb, rest) = (split(verb), split(complement));
        let Some(last) = rest.last() else {
            return self.words.commands(&verb.join(" ")).1.is_none();
        };
        let is_no_filler = |word: &&String| self.words.roles(word) & ROLE_FILLER == 0;
        let without_fillers = Vec::from_iter(rest.iter().filter(is_no_filler).cloned());
        let starts = [&rest, &without_fillers].into_iter().flat_map(|rest| {
            (1..=rest.len()).map(|length| [&verb[..], &rest[..length]].concat().join(" "))
        });
        let mut longer = starts.chain([format!("{} {last}", verb[0])]);
        longer.all(|phrase| self.words.commands(&phrase) == (None, None))
    }

    /// What may follow the verb, with the number that answers the engine's "which?" in advance.
    fn numbered_complements(&self, phrase: VerbPhrase, state: &State) -> Vec<String> {
        let mut complements = self.complements(phrase, state, false);
        let number = |object| self.twins.number(object, phrase, state);
        if let Some(number) = phrase.objects().find_map(number) {
            (complements.iter_mut()).for_each(|it| *it += &format!(" {number}"));
        }
        complements
    }

    /// What may follow the verb.
    pub(super) fn complements(
        &self,
        phrase: VerbPhrase,
        state: &State,
        is_sure: bool,
    ) -> Vec<String> {
        let nouns = |object| {
            let is_misplaced =
                is_where_wanted(self.game, state, phrase.verb, object) == Some(false);
            let is_addressed = phrase.verb == Verb::Talk && self.words.has(Convenience::Senses);
            let must_share_none = is_addressed || is_misplaced && phrase.first == Some(object);
            let nouns = self.nouns.of(
                object,
                is_sure.then_some((self.game, state)),
                must_share_none,
            );
            // The parser takes two different words of one object for a single name.
            let nouns = nouns
                .into_iter()
                .filter(|noun| noun.is_whole || phrase.first != phrase.second);
            Vec::from_iter(nouns.map(|noun| noun.text.clone()))
        };
        let has_rule = |phrase| {
            (self.game.rules_in(state.room)).any(|it| it.trigger == Trigger::Command(phrase))
        };
        let all_joined =
            |joiner, object| Vec::from_iter(nouns(object).iter().map(|it| self.join(joiner, it)));
        match (phrase.first, phrase.second) {
            (None, None) => vec![String::new()],
            (Some(first), None)
                if phrase.verb == Verb::Talk && !has_rule(swapped(Verb::Talk, phrase)) =>
            {
                all_joined(Joiner::To, first)
            }
            (Some(first), None) => nouns(first),
            (None, Some(_)) if !has_rule(phrase) => Vec::new(),
            (None, Some(second)) => all_joined(Joiner::With, second),
            (Some(first), Some(second)) => {
                let joiner = match phrase.verb {
                    Verb::Give | Verb::Show => Joiner::To,
                    Verb::PutIn => Joiner::In,
                    Verb::PutOn => Joiner::On,
                    _ => Joiner::With,
                };
                pairs(&nouns(first), &all_joined(joiner, second))
            }
        }
    }

    /// What may follow TALK, to ask a person about a topic. Given a state, it is sure to be read so there.
    fn questions(
        &self,
        person: ObjectId,
        topic: Option<TopicId>,
        state: Option<&State>,
    ) -> Vec<String> {
        let nouns = self.nouns.of(person, state.map(|it| (self.game, it)), true);
        let listeners = Vec::from_iter(nouns.iter().map(|it| self.join(Joiner::To, &it.text)));
        let mut topics = self.topic_words(topic);
        let is_apart = |word: &String| !self.words.named_by(word).any(|it| it == person);
        topics.retain(|it| state.is_none() || split(it).iter().all(is_apart));
        let about = Vec::from_iter(topics.iter().map(|it| self.join(Joiner::About, it)));
        let is_one_word = |it: &&String| split(it).len() == 2;
        let before = Vec::from_iter(about.iter().filter(is_one_word).cloned());
        [pairs(&listeners, &about), pairs(&before, &listeners)].concat()
    }

    fn topic_words(&self, topic: Option<TopicId>) -> Vec<String> {
        match topic.zip(self.game.world.as_ref()) {
            Some((id, world)) => world.topic(id).iter().map(|it| typed(&it.text)).collect(),
            None => vec![OTHER_WORDS.into()],
        }
    }

    fn join(&self, joiner: Joiner, noun: &str) -> String {
        let [french, english] = match joiner {
            Joiner::With => ["avec", "with"],
            Joiner::To => ["à", "to"],
            Joiner::In => ["dans", "in"],
            Joiner::On => ["sur", "on"],
            Joiner::About => ["de", "about"],
        };
        match (self.game.language, joiner, noun.split_once(' ')) {
            (Language::English, ..) => format!("{english} {noun}"),
            (_, Joiner::To, Some(("le", rest))) => format!("au {rest}"),
            (_, Joiner::To, Some(("les", rest))) => format!("aux {rest}"),
            (_, Joiner::About, Some(("le", rest))) => format!("du {rest}"),
            (_, Joiner::About, Some(("les", rest))) => format!("des {rest}"),
            _ => format!("{french} {noun}"),
        }
    }
}

/// A verb with the objects of a phrase, in the other order.
fn swapped(verb: Verb, phrase: VerbPhrase) -> VerbPhrase {
    VerbPhrase {
        verb,
        first: phrase.second,
        second: phrase.first,
    }
}

fn pairs(firsts: &[String], seconds: &[String]) -> Vec<String> {
    let with = |first: &String| Vec::from_iter(seconds.iter().map(|it| format!("{first} {it}")));
    firsts.iter().flat_map(with).collect()
}
