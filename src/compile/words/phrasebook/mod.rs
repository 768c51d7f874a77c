//! The parser in reverse: what a player types, or points at, to give a command.

mod nouns;
mod sentences;

use crate::compile::codes::{self, *};
use crate::compile::content::zone_point;
use crate::compile::protocol::MAX_LINE;
use crate::compile::words::dictionary::{MAX_NAME_WORDS, Words, split};
use crate::compile::words::twins::Twins;
use crate::compile::words::vocabulary::{Vocabulary, list};
use crate::diagnostic::Diagnostics;
use crate::game::{Command, Game, Language, ObjectId, Point, State, Trigger, Verb, VerbPhrase};
use crate::text::quoted;
use nouns::Nouns;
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
            Self::Press(label) => write!(f, "press {}", quoted(label)),
        }
    }
}

/// The commands that are not turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MetaCommand {
    Again,
    Undo,
    Save(u8),
    Load(u8),
    Restart,
    Help,
    Yes,
}

/// Chooses among alternatives: it is given how many there are, and returns an index.
pub type Pick<'a> = &'a mut dyn FnMut(usize) -> usize;

pub struct Phrasebook<'a> {
    game: &'a Game,
    words: Words<'a>,
    /// The words for the code of each verb or command, with the usual one first.
    phrases: BTreeMap<u8, Vec<String>>,
    nouns: Nouns,
    twins: Twins<'a>,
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
            nouns: Nouns::new(game, &words),
            twins: Twins::new(game, &words),
            words,
            phrases,
        }
    }

    /// The usual way to give a command in this state, or `None` if a player has none.
    /// Between two objects of the very same name, the engine may yet prefer the other.
    pub fn plain(&self, command: Command, state: &State) -> Option<Move> {
        if let Command::Press(button) = command {
            return self.press(button, state);
        }
        let line = |is_sure| {
            self.line(command, state, is_sure, &mut |_| 0)
                .map(Move::Type)
        };
        (line(true).or_else(|| self.click(command, state))).or_else(|| line(false))
    }

    /// Any line that is sure to be read as this command.
    pub fn any_line(&self, command: Command, state: &State, pick: Pick) -> Option<String> {
        if let Command::Say(id, spelling) = command {
            let words = &self.sentence(id).spellings[usize::from(spelling)];
            return self.any_sentence(id, words, state, pick);
        }
        self.line(command, state, true, pick)
    }

    /// Any unambiguous name for an object, in answer to a question.
    pub fn any_noun(&self, object: ObjectId, state: &State, pick: Pick) -> Option<String> {
        let nouns = self.nouns.of(object, Some((self.game, state)));
        let mut nouns = from_any(&nouns, pick).map(|noun| &noun.text);
        nouns
            .find(|noun| self.words.commands(&split(noun)[0]) == (None, None))
            .cloned()
    }

    pub fn meta_command(&self, command: MetaCommand, pick: Pick) -> Option<String> {
        let (code, slot) = match command {
            MetaCommand::Again => (CMD_AGAIN, None),
            MetaCommand::Undo => (CMD_UNDO, None),
            MetaCommand::Save(slot) => (CMD_SAVE, Some(slot)),
            MetaCommand::Load(slot) => (CMD_LOAD, Some(slot)),
            MetaCommand::Restart => (CMD_RESTART, None),
            MetaCommand::Help => (CMD_HELP, None),
            MetaCommand::Yes => (CMD_YES, None),
        };
        let phrases = self.phrases.get(&code)?;
        let phrase = &phrases[pick(phrases.len())];
        Some(slot.map_or_else(|| phrase.clone(), |slot| format!("{phrase} {slot}")))
    }

    /// The input that gives the same command as the menus or the pointer did, from the bytes that
    /// they left.
    pub fn equivalent(&self, bytes @ [code, slot, _]: [u8; 3], state: &State) -> Option<Move> {
        let command = match code {
            CMD_UNDO => MetaCommand::Undo,
            CMD_SAVE => MetaCommand::Save(slot),
            CMD_LOAD => MetaCommand::Load(slot),
            CMD_RESTART => MetaCommand::Restart,
            _ => return self.plain(codes::command_of(bytes)?, state),
        };
        self.meta_command(command, &mut |_| 0).map(Move::Type)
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
            Command::Do(order) => order.objects().all(|it| state.is_at_hand(self.game, it)),
            _ => true,
        };
        let offered = Vec::from_iter(view.zones.iter().filter(|it| is_offered(it.command)));
        let mut ranks = (0..offered.len()).filter(|&rank| offered[rank].command == command);
        (ranks.find_map(|rank| zone_point(offered[rank], &offered[..rank]))).map(Move::Click)
    }

    fn line(&self, command: Command, state: &State, is_sure: bool, pick: Pick) -> Option<String> {
        let complements = match command {
            Command::Say(id, spelling) => {
                let words = &self.sentence(id).spellings[usize::from(spelling)];
                return self.sentences(id, words, pick).next();
            }
            Command::Jump(_) | Command::Press(_) | Command::Tick(_) => return None,
            Command::Do(order) if is_sure => self.complements(order, state, true),
            Command::Do(order) => self.numbered_complements(order, state),
            _ => vec![String::new()],
        };
        let verbs = from_any(self.phrases.get(&codes::command(command)[0])?, pick);
        let is_short = |complement: &&String| {
            let nouns = split(complement).into_iter();
            nouns.filter(|it| self.words.is_noun(it)).count() <= MAX_NAME_WORDS
        };
        let is_bare = !matches!(command, Command::Do(_));
        (from_any(&complements, pick).filter(is_short)).find_map(|complement| {
            let verbs =
                (verbs.clone()).filter(|it| is_bare || self.keeps_its_sense(it, complement));
            verbs.into_iter().find_map(|verb| joined(verb, complement))
        })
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

    /// What may follow the verb, with the number that answers the engine's "which?" in advance.
    fn numbered_complements(&self, order: VerbPhrase, state: &State) -> Vec<String> {
        let mut complements = self.complements(order, state, false);
        let number = |object| self.twins.number(object, order.verb, state);
        if let Some(number) = order.objects().find_map(number) {
            (complements.iter_mut()).for_each(|it| *it += &format!(" {number}"));
        }
        complements
    }

    /// What may follow the verb.
    fn complements(&self, order: VerbPhrase, state: &State, is_sure: bool) -> Vec<String> {
        let nouns = |object| {
            let nouns = self
                .nouns
                .of(object, is_sure.then_some((self.game, state)))
                .into_iter();
            // The parser takes two different words of one object for a single name.
            let nouns = nouns.filter(|noun| noun.is_whole || order.first != order.second);
            Vec::from_iter(nouns.map(|noun| noun.text.clone()))
        };
        let has_rule = |order| {
            (self.game.rules_in(state.room)).any(|it| it.trigger == Trigger::Command(order))
        };
        match (order.first, order.second) {
            (None, None) => vec![String::new()],
            (Some(first), None) => {
                let (first, second) = (None, Some(first));
                let is_addressed = order.verb == Verb::Talk
                    && !has_rule(VerbPhrase {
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
        }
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
}

/// Goes through all the items, starting from the one that is picked.
fn from_any<'a, T>(items: &'a [T], pick: Pick) -> impl Iterator<Item = &'a T> + Clone + use<'a, T> {
    let (before, after) = items.split_at(pick(items.len().max(1)));
    after.iter().chain(before)
}

/// Joins two parts of a line, unless the result is too long to type.
fn joined(verb: &str, rest: &str) -> Option<String> {
    let line = format!("{verb} {rest}").trim().to_owned();
    (crate::text::unaccented(&line).len() <= MAX_LINE).then_some(line)
}

/// Spells words as a player types them: in lower case, and without the signs that the parser skips.
fn typed(text: &str) -> String {
    let is_typable = |letter: char| {
        let plain = crate::text::unaccented(letter.encode_utf8(&mut [0; 4]));
        (plain.chars()).all(|it| it.is_ascii_alphanumeric() || "'-".contains(it))
    };
    let text = text.to_lowercase();
    let words = text.split(|it| !is_typable(it)).filter(|it| !it.is_empty());
    Vec::from_iter(words).join(" ")
}
