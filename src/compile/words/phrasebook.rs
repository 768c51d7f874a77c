//! The parser in reverse: what a player types, or points at, to give a command.

use super::dictionary::{MAX_NAME_WORDS, Words, split};
use super::grammar::definite_article;
use super::vocabulary::{Vocabulary, list};
use crate::compile::codes::{self, *};
use crate::compile::content::zone_point;
use crate::compile::protocol::MAX_LINE;
use crate::diagnostic::Diagnostics;
use crate::game::interpreter::Play;
use crate::game::{
    ButtonId, Command, Game, Language, ObjectId, Order, Point, SentenceId, State, Trigger, Verb,
};
use crate::text::folded;
use std::collections::BTreeMap;
use std::fmt;

/// One input. It displays as its line in a replay.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Move {
    Type(String),
    Click(Point),
    /// A button, by its label.
    Press(String),
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Type(line) => write!(f, "> {line}"),
            Self::Click((x, y)) => write!(f, "click {x},{y}"),
            Self::Press(label) => {
                let label = label.replace('\\', "\\\\").replace('"', "\\\"");
                write!(f, "press \"{label}\"")
            }
        }
    }
}

/// The commands that are not turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aside {
    Again,
    Undo,
    Save(u8),
    Load(u8),
    Restart,
    Help,
    Yes,
}

/// Given a count, a rank below it.
pub type Pick<'a> = &'a mut dyn FnMut(usize) -> usize;

pub struct Phrasebook<'a> {
    game: &'a Game,
    words: Words<'a>,
    /// By the code of a verb or a command, the usual one first.
    phrases: BTreeMap<u8, Vec<String>>,
}

impl<'a> Phrasebook<'a> {
    pub fn new(game: &'a Game) -> Self {
        let words = Words::new(game, &mut Diagnostics::default());
        let vocabulary = Vocabulary::of(game.language);
        let ours = (vocabulary.verbs.iter().map(|it| it.1))
            .chain(vocabulary.commands.iter().map(|it| it.1))
            .flat_map(list);
        let authors = game.verb_words.values().flatten().map(|it| &it.text[..]);
        let mut phrases: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for phrase in ours.chain(authors).chain(words.spellings()) {
            let (verb, bare) = words.commands(&split(phrase).join(" "));
            for code in verb.into_iter().chain(bare) {
                phrases.entry(code).or_default().push(typed(phrase));
            }
        }
        Self {
            game,
            words,
            phrases,
        }
    }

    /// The usual way to give a command in this state, or `None` if a player has none.
    /// Between two things of the very same name, the engine may yet take the other.
    pub fn plain(&self, command: Command, state: &State) -> Option<Move> {
        if let Command::Press(button) = command {
            return self.press(button, state);
        }
        let line = |is_sure| self.lines(command, state, is_sure).next().map(Move::Type);
        (line(true).or_else(|| self.click(command, state))).or_else(|| line(false))
    }

    /// By its label or, if another has the same, by its number.
    fn press(&self, button: ButtonId, state: &State) -> Option<Move> {
        let mut play = Play::resume(self.game, state.clone());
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

    /// With each word of its verb.
    fn sentences(&self, id: SentenceId, spelling: u8) -> Vec<String> {
        let Some(sentence) = self.game.scenario.as_ref().map(|it| it.sentence(id)) else {
            return Vec::new();
        };
        let words = &sentence.spellings[usize::from(spelling)];
        let Some(verb) = sentence.verb else {
            return vec![words.clone()];
        };
        let verbs = self.phrases.get(&codes::verb(verb)).into_iter().flatten();
        let verbs = verbs.filter(|verb| words.is_empty() || self.keeps_its_sense(verb, words));
        let lines = verbs.map(|verb| format!("{verb} {words}").trim_end().to_owned());
        lines.filter(|line| line.len() <= MAX_LINE).collect()
    }

    /// Any line that is sure to be read as this command.
    pub fn any_line(&self, command: Command, state: &State, pick: Pick) -> Option<String> {
        let mut lines: Vec<_> = self.lines(command, state, true).collect();
        (!lines.is_empty()).then(|| lines.swap_remove(pick(lines.len())))
    }

    /// Any sure way to name an object, in answer to a question.
    pub fn any_noun(&self, object: ObjectId, state: &State, pick: Pick) -> Option<String> {
        let mut nouns = self.nouns(object, state, true);
        nouns.retain(|noun| self.words.commands(&split(noun)[0]) == (None, None));
        (!nouns.is_empty()).then(|| nouns.swap_remove(pick(nouns.len())))
    }

    pub fn aside(&self, aside: Aside, pick: Pick) -> Option<String> {
        let (code, slot) = match aside {
            Aside::Again => (CMD_AGAIN, None),
            Aside::Undo => (CMD_UNDO, None),
            Aside::Save(slot) => (CMD_SAVE, Some(slot)),
            Aside::Load(slot) => (CMD_LOAD, Some(slot)),
            Aside::Restart => (CMD_RESTART, None),
            Aside::Help => (CMD_HELP, None),
            Aside::Yes => (CMD_YES, None),
        };
        let phrases = self.phrases.get(&code)?;
        let phrase = &phrases[pick(phrases.len())];
        Some(slot.map_or_else(|| phrase.clone(), |slot| format!("{phrase} {slot}")))
    }

    /// A word that the game does not know.
    pub fn nonsense(&self, pick: Pick) -> String {
        let mut word = String::from("xyzzy");
        word.extend((0..pick(4)).map(|_| char::from(b'a' + pick(26) as u8)));
        while self
            .words
            .spellings()
            .any(|it| it.eq_ignore_ascii_case(&word))
        {
            word.push('z');
        }
        word
    }

    /// A point of the view at which the pointer offers this command.
    pub fn click(&self, command: Command, state: &State) -> Option<Move> {
        let view = &self.game.views[&state.rooms[&state.room].view?];
        let is_offered = |command| match command {
            Command::Do(order) => order.objects().all(|it| state.is_at_hand(it)),
            _ => true,
        };
        let offered = Vec::from_iter(view.zones.iter().filter(|it| is_offered(it.command)));
        let mut ranks = (0..offered.len()).filter(|&rank| offered[rank].command == command);
        (ranks.find_map(|rank| zone_point(offered[rank], &offered[..rank]))).map(Move::Click)
    }

    fn lines(
        &self,
        command: Command,
        state: &State,
        is_sure: bool,
    ) -> impl Iterator<Item = String> {
        let (order, complements) = match command {
            Command::Jump(_) | Command::Say(..) | Command::Press(_) | Command::Tick(_) => {
                (None, Vec::new())
            }
            Command::Do(order) => (Some(order), self.complements(order, state, is_sure)),
            _ => (None, vec![String::new()]),
        };
        let verbs = self.phrases.get(&codes::command(command)[0]);
        let sentences = match command {
            Command::Say(sentence, spelling) => self.sentences(sentence, spelling),
            _ => Vec::new(),
        };
        let lines = complements.into_iter().flat_map(move |complement| {
            verbs.into_iter().flatten().filter_map(move |verb| {
                let line = format!("{verb} {complement}").trim_end().to_owned();
                let fits = crate::text::unaccented(&line).len() <= MAX_LINE;
                (fits && (order.is_none() || self.keeps_its_sense(verb, &complement)))
                    .then_some(line)
            })
        });
        lines.chain(sentences)
    }

    /// REGARDER alone is another command, and CLIMB before DOWN PILLOW another verb.
    fn keeps_its_sense(&self, verb: &str, complement: &str) -> bool {
        let (verb, rest) = (split(verb), split(complement));
        let (Some(next), Some(last)) = (rest.first(), rest.last()) else {
            return self.words.commands(&verb.join(" ")).1.is_none();
        };
        let longer = [
            format!("{} {next}", verb.join(" ")),
            format!("{} {last}", verb[0]),
        ];
        (longer.iter()).all(|phrase| self.words.commands(phrase) == (None, None))
    }

    /// What may follow the verb.
    fn complements(&self, order: Order, state: &State, is_sure: bool) -> Vec<String> {
        let nouns = |object| {
            let mut nouns = self.nouns(object, state, is_sure);
            // The parser takes two different words of one object for a single name.
            if order.first == order.second {
                nouns.retain(|noun| self.significant(noun) == self.name(object));
            }
            nouns
        };
        let has_rule = |order| {
            let rules = self.game.rooms[&state.room].rules.iter();
            (rules.chain(&self.game.everywhere)).any(|it| it.trigger == Trigger::Command(order))
        };
        let mut complements = match (order.first, order.second) {
            (None, None) => vec![String::new()],
            (Some(first), None) => {
                let (first, second) = (None, Some(first));
                let is_addressed = order.verb == Verb::Talk
                    && !has_rule(Order {
                        first,
                        second,
                        ..order
                    });
                let nouns = order.objects().flat_map(nouns);
                Vec::from_iter(nouns.map(|it| if is_addressed { self.to(&it) } else { it }))
            }
            (None, Some(_)) if !has_rule(order) => Vec::new(),
            (None, Some(second)) => Vec::from_iter(nouns(second).iter().map(|it| self.with(it))),
            (Some(first), Some(second)) => {
                let join = |noun: &String| match order.verb {
                    Verb::Give => self.to(noun),
                    _ => self.with(noun),
                };
                let seconds = Vec::from_iter(nouns(second).iter().map(join));
                let pairs = |first| seconds.iter().map(move |it| format!("{first} {it}"));
                nouns(first).into_iter().flat_map(pairs).collect()
            }
        };
        complements.retain(|it| {
            let nouns = split(it).into_iter().filter(|it| self.words.is_noun(it));
            nouns.count() <= MAX_NAME_WORDS
        });
        complements
    }

    fn with(&self, noun: &str) -> String {
        match self.game.language {
            Language::French => format!("avec {noun}"),
            Language::English => format!("with {noun}"),
        }
    }

    fn to(&self, noun: &str) -> String {
        match (self.game.language, noun.split_once(' ')) {
            (Language::English, _) => format!("to {noun}"),
            (Language::French, Some(("le", rest))) => format!("au {rest}"),
            (Language::French, Some(("les", rest))) => format!("aux {rest}"),
            (Language::French, _) => format!("à {noun}"),
        }
    }

    /// Its name with its article, its name, its synonyms, then each word of its name.
    fn nouns(&self, id: ObjectId, state: &State, is_sure: bool) -> Vec<String> {
        let object = &self.game.objects[&id];
        let name = typed(&object.name.text);
        let has_article = (split(&name).first()).is_none_or(|it| self.words.is_grammar(it));
        let article = definite_article(object, self.game.language);
        let mut nouns = Vec::from_iter((!has_article).then(|| format!("{article}{name}")));
        nouns.push(name);
        nouns.extend(object.synonyms.iter().map(|it| typed(&it.text)));
        let parts = self.name(id).into_iter();
        nouns.extend((parts.filter(|it| !self.words.is_grammar(it))).map(|it| typed(&it)));
        nouns
            .retain(|noun| !split(noun).is_empty() && (!is_sure || self.is_clear(noun, id, state)));
        nouns
    }

    /// Whether no other thing at hand could be meant.
    fn is_clear(&self, noun: &str, id: ObjectId, state: &State) -> bool {
        let said = self.significant(noun);
        let (is_at_hand, is_whole) = (state.is_at_hand(id), said == self.name(id));
        !state.at_hand().filter(|&it| it != id).any(|rival| {
            let names_it = |word: &String| self.words.names(word, rival);
            match (is_at_hand, is_whole) {
                (true, true) => said == self.name(rival),
                _ => said.iter().any(names_it),
            }
        })
    }

    fn name(&self, id: ObjectId) -> Vec<String> {
        self.significant(&self.game.objects[&id].name.text)
    }

    fn significant(&self, name: &str) -> Vec<String> {
        self.words.significant(name).0
    }
}

/// In small letters, and without the signs that the parser skips and a keyboard may lack.
fn typed(text: &str) -> String {
    let is_typable = |letter: char| {
        let plain = crate::text::unaccented(letter.encode_utf8(&mut [0; 4]));
        (plain.chars()).all(|it| it.is_ascii_alphanumeric() || "'-".contains(it))
    };
    let text = text.to_lowercase();
    let words = text.split(|it| !is_typable(it)).filter(|it| !it.is_empty());
    Vec::from_iter(words).join(" ")
}
