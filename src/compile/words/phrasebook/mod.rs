//! The parser in reverse: what a player types, or points at, to give a command.

mod commands;
mod compound;
mod nouns;
mod sentences;

use crate::compile::codes::{self, *};
use crate::compile::content::zone_point;
use crate::compile::protocol::MAX_LINE;
use crate::compile::words::meanings::{Words, split};
use crate::compile::words::twins::Twins;
use crate::compile::words::vocabulary::list;
use crate::compile::words::{prose, talk};
use crate::diagnostic::Diagnostics;
use crate::game::{Command, Conveniences, Game, ObjectId, Point, State};
use crate::text::quoted;
use nouns::Nouns;
use std::collections::{BTreeMap, BTreeSet};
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
    persons: BTreeSet<ObjectId>,
    /// As [`prose::distant_objects`] gives them.
    distant_objects: Vec<[u8; 2]>,
    /// As [`prose::stems`] gives them.
    prose: BTreeSet<String>,
}

impl<'a> Phrasebook<'a> {
    /// The phrasebook of any build of the game: its [`Self::plain`] wordings need no convenience.
    pub fn new(game: &'a Game) -> Self {
        Self::with_conveniences(game, game.conveniences())
    }

    pub fn with_conveniences(game: &'a Game, conveniences: Conveniences) -> Self {
        let words = Words::new(game, conveniences, &mut Diagnostics::default());
        let vocabulary = words.vocabulary;
        let ours = (vocabulary.verbs.iter().map(|it| it.1))
            .chain(vocabulary.commands.iter().map(|it| it.1))
            .chain([vocabulary.speaking, vocabulary.dialling])
            .flat_map(list);
        let authors = game.verb_words.values().flatten().map(|it| &it.text[..]);
        let mut phrases: BTreeMap<_, Vec<_>> = BTreeMap::new();
        // An author's verb goes by the author's words, before any of ours that follow it.
        for phrase in authors
            .clone()
            .filter(|it| is_custom(&words, it))
            .chain(ours)
            .chain(authors)
            .chain(words.spellings())
        {
            let (verb, bare) = words.commands(&split(phrase).join(" "));
            for code in verb.into_iter().chain(bare) {
                phrases.entry(code).or_default().push(typed(phrase));
            }
        }
        Self {
            game,
            nouns: Nouns::new(game, &words),
            twins: Twins::new(game, &words),
            persons: talk::persons(game),
            distant_objects: prose::distant_objects(game, &words),
            prose: prose::stems(game, &words),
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
        let nouns = self.nouns.of(object, Some((self.game, state)), false);
        let mut nouns = from_any(&nouns, pick).map(|noun| &noun.text);
        nouns
            .find(|noun| {
                self.words.commands(&split(noun)[0]) == (None, None)
                    && self.is_read_as_written(noun)
            })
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
            CMD_SCORE => return Some(Move::Type(self.phrases.get(&code)?[0].clone())),
            _ => return self.plain(codes::command_of(bytes)?, state),
        };
        self.meta_command(command, &mut |_| 0).map(Move::Type)
    }

    /// A line that takes no turn and changes nothing: SCORE, EXITS or a tester's remark.
    pub fn any_query(&self, pick: Pick) -> Option<String> {
        let Some(code) = [Some(CMD_SCORE), Some(CMD_EXITS), None][pick(3)] else {
            return Some(format!("* {}", self.nonsense(pick)));
        };
        let is_only_that = |phrase: &&String| {
            let meanings = self.words.find(&split(phrase).join(" "));
            meanings
                .is_some_and(|it| it.verb.is_none() && it.topic.is_none() && it.nouns.is_empty())
        };
        (from_any(self.phrases.get(&code)?, pick).find(is_only_that)).cloned()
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
        let offered = Vec::from_iter(state.offered_zones(self.game));
        let mut ranks = (0..offered.len()).filter(|&rank| offered[rank].command == command);
        (ranks.find_map(|rank| zone_point(offered[rank], &offered[..rank]))).map(Move::Click)
    }
}

fn is_custom(words: &Words, phrase: &str) -> bool {
    let (verb, _) = words.commands(&split(phrase).join(" "));
    verb.is_some_and(|it| (VERB_FIRST_CUSTOM..VERB_FIRST_NEWER).contains(&it))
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
