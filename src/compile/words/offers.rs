//! The joystick's menu of verbs.

use super::vocabulary::{Vocabulary, list};
use crate::compile::codes::{self, *};
use crate::game::{Direction, Game, Trigger, Verb, VerbPhrase};

/// The most used come first.
const ALWAYS_OFFERED: [Verb; 3] = [Verb::Examine, Verb::Take, Verb::Drop];

pub struct Offer {
    pub command: u8,
    pub flags: u8,
    pub name: String,
}

/// Lists the entries of the menu. Every verb has one, though the menu hides those that no rule uses.
pub fn offers(game: &Game) -> Vec<Offer> {
    let vocabulary = Vocabulary::of(game.language);
    let first = |words| list(words).next().unwrap_or_default().to_owned();
    let named = |command, flags| {
        let spelt = if command == CMD_JUMP { CMD_GO } else { command };
        let words = vocabulary.commands.iter().find(|(code, _)| *code == spelt);
        Offer {
            command,
            flags,
            name: first(words.expect("each command has words").1),
        }
    };
    let exits = Direction::USUAL
        .map(|way| named(codes::direction(way), OFFER_WHEN_PLAYING | OFFER_IF_EXIT));
    let others = [
        named(CMD_TAKE_ALL, OFFER_WHEN_PLAYING),
        named(CMD_INVENTORY, OFFER_WHEN_PLAYING),
        named(CMD_LOOK, OFFER_WHEN_PLAYING),
        named(CMD_WAIT, OFFER_WHEN_PLAYING),
        named(CMD_UNDO, OFFER_WHEN_PLAYING | OFFER_WHEN_OVER),
        named(CMD_SAVE, OFFER_WHEN_PLAYING | OFFER_SLOT),
        named(CMD_LOAD, OFFER_WHEN_PLAYING | OFFER_WHEN_OVER | OFFER_SLOT),
        named(CMD_RESTART, OFFER_WHEN_PLAYING | OFFER_WHEN_OVER),
        named(CMD_JUMP, 0),
    ];

    let standard = vocabulary
        .verbs
        .iter()
        .map(|&(verb, words)| (verb, first(words)));
    let custom = (game.verb_words.iter())
        .filter(|(verb, _)| matches!(verb, Verb::Custom(_)))
        .filter_map(|(&verb, words)| Some((verb, words.first()?.text.to_uppercase())));
    let mut verbs: Vec<_> = standard.chain(custom).collect();
    verbs.sort_by_key(|(verb, _)| ALWAYS_OFFERED.iter().take_while(|&it| it != verb).count());
    let verbs = verbs.into_iter().map(|(verb, name)| Offer {
        command: codes::verb(verb),
        flags: flags(game, verb),
        name,
    });
    exits.into_iter().chain(verbs).chain(others).collect()
}

fn flags(game: &Game, verb: Verb) -> u8 {
    let mut flags = 0;
    if ALWAYS_OFFERED.contains(&verb) {
        flags |= OFFER_WHEN_PLAYING;
    }
    if !matches!(verb, Verb::Custom(_)) {
        flags |= OFFER_OBJECT;
    }
    for phrase in awaited_phrases(game, verb) {
        flags |= OFFER_WHEN_PLAYING;
        flags |= if phrase.first.is_some() {
            OFFER_OBJECT
        } else {
            OFFER_ALONE
        };
        if phrase.second.is_some() {
            flags |= OFFER_OBJECT | OFFER_SECOND;
        }
    }
    flags
}

/// The combinations of this verb and objects that some rule waits for.
pub fn awaited_phrases(game: &Game, verb: Verb) -> impl Iterator<Item = VerbPhrase> + '_ {
    game.all_rules().filter_map(move |rule| match rule.trigger {
        Trigger::Command(phrase) if phrase.verb == verb => Some(phrase),
        _ => None,
    })
}
