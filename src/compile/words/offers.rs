//! The joystick's menu of verbs.

use super::conjugation::conjugate;
use super::meanings::split;
use super::talk;
use super::vocabulary::{Vocabulary, first, list};
use crate::compile::codes::{self, *};
use crate::game::{Action, Convenience, Game, Language, Pattern, Phase, Trigger, Verb, VerbPhrase};

/// The most used come first.
const ALWAYS_OFFERED: [Verb; 3] = [Verb::Examine, Verb::Take, Verb::Drop];

pub struct Offer {
    pub command: u8,
    pub flags: u8,
    pub name: String,
}

/// Lists the entries of the menu. Each standard verb and each of the author's has one, though the menu
/// hides those that no rule uses.
pub fn offers(game: &Game) -> Vec<Offer> {
    let vocabulary = Vocabulary::of(game.language);
    let named = |command, flags| Offer {
        command,
        flags,
        name: (vocabulary.command_name(if command == CMD_JUMP { CMD_GO } else { command })).into(),
    };
    let exit = |&way| named(codes::direction(way), OFFER_WHEN_PLAYING | OFFER_IF_EXIT);
    let mut others = vec![
        named(CMD_TAKE_ALL, OFFER_WHEN_PLAYING),
        named(CMD_INVENTORY, OFFER_WHEN_PLAYING),
        named(CMD_LOOK, OFFER_WHEN_PLAYING),
        named(CMD_WAIT, OFFER_WHEN_PLAYING),
    ];
    if game.world.as_ref().is_some_and(|it| it.score.is_some()) {
        others.push(named(CMD_SCORE, OFFER_WHEN_PLAYING));
    }
    others.extend(offers_spelling(game).then(|| named(CMD_SPELL, OFFER_WHEN_PLAYING)));
    others.extend([
        named(CMD_UNDO, OFFER_WHEN_PLAYING | OFFER_WHEN_OVER),
        named(CMD_SAVE, OFFER_WHEN_PLAYING | OFFER_SLOT),
        named(CMD_LOAD, OFFER_WHEN_PLAYING | OFFER_WHEN_OVER | OFFER_SLOT),
        named(CMD_RESTART, OFFER_WHEN_PLAYING | OFFER_WHEN_OVER),
        named(CMD_JUMP, 0),
    ]);

    let is_needed = |verb: Verb| {
        codes::verb(verb) < VERB_FIRST_NEWER
            || flags(game, verb) & OFFER_WHEN_PLAYING != 0
            || is_in_a_zone(game, verb)
    };
    let standard = vocabulary.verbs.iter().filter(|it| is_needed(it.0));
    let standard = standard.map(|&(verb, words, _)| (verb, first(words).to_owned()));
    let custom = (game.verb_words.iter())
        .filter(|(verb, _)| matches!(verb, Verb::Custom(_)))
        .filter_map(|(&verb, words)| Some((verb, words.first()?.text.to_uppercase())));
    let mut verbs: Vec<_> = standard.chain(custom).collect();
    verbs.sort_by_key(|(verb, _)| ALWAYS_OFFERED.iter().take_while(|&it| it != verb).count());
    let verbs = verbs.into_iter().map(|(verb, name)| {
        let is_hidden = is_secret(game, verb);
        Offer {
            command: codes::verb(verb),
            flags: if is_hidden { 0 } else { flags(game, verb) },
            name: if is_hidden { String::new() } else { name },
        }
    });
    (game
        .directions()
        .iter()
        .map(exit)
        .chain(verbs)
        .chain(others))
    .collect()
}

/// Whether the game waits for words that no menu shows, so that a joystick must be able to spell them.
pub fn offers_spelling(game: &Game) -> bool {
    let has_secrets = game.world.as_ref().is_some_and(|it| !it.topics.is_empty())
        || talk::has_answers(game)
        || !game.sentences.is_empty()
        || game.verb_words.keys().any(|&verb| is_secret(game, verb));
    has_secrets && game.conveniences().has(Convenience::Senses)
}

/// Whether an author's verb is a password or a code: it never takes an object, and its name is no
/// ordinary verb.
fn is_secret(game: &Game, verb: Verb) -> bool {
    let (Verb::Custom(_), Some([name, ..])) = (verb, game.verb_words.get(&verb).map(|it| &it[..]))
    else {
        return false;
    };
    let vocabulary = Vocabulary::of(game.language);
    let verbs = vocabulary.verbs.iter().flat_map(|it| [it.1, it.2]);
    let commands = vocabulary.commands.iter().flat_map(|it| [it.1, it.2]);
    let replies = vocabulary.replies.iter().map(|it| it.1);
    let words = split(&name.text);
    let is_ordinary = match &words[..] {
        [word] | [_, word] if words.len() == 1 || ["SE", "S'"].contains(&&words[0][..]) => {
            let mut known = verbs.chain(commands).chain(replies).flat_map(list);
            known.any(|it| split(it) == words)
                || game.language == Language::French && !conjugate(word).is_empty()
        }
        _ => verbs
            .chain(replies)
            .flat_map(list)
            .any(|it| split(it) == words),
    };
    let flags = flags(game, verb);
    flags & OFFER_WHEN_PLAYING != 0
        && flags & OFFER_OBJECT == 0
        && !is_ordinary
        && !is_in_a_zone(game, verb)
        && game.conveniences().has(Convenience::Senses)
}

fn is_in_a_zone(game: &Game, verb: Verb) -> bool {
    let mut zones = game.views.values().flat_map(|view| &view.zones);
    zones.any(|zone| zone.command.phrase().is_some_and(|it| it.verb == verb))
}

fn flags(game: &Game, verb: Verb) -> u8 {
    let mut flags = 0;
    if ALWAYS_OFFERED.contains(&verb) || verb == Verb::Talk && talk::has_topics(game) {
        flags |= OFFER_WHEN_PLAYING;
    }
    if !matches!(verb, Verb::Custom(_)) {
        flags |= OFFER_OBJECT;
    }
    if matches!(verb, Verb::PutIn | Verb::PutOn | Verb::Show) {
        flags |= OFFER_SECOND;
    }
    if patterns(game, verb).any(|it| it.0 == Phase::Standard) {
        flags |= OFFER_WHEN_PLAYING;
    }
    for phrase in awaited_phrases(game, verb) {
        flags |= OFFER_WHEN_PLAYING;
        if phrase.first.is_some() {
            flags |= OFFER_OBJECT;
        } else if game.world.is_none() || !verb.needs_object() {
            flags |= OFFER_ALONE;
        }
        if phrase.second.is_some() {
            flags |= OFFER_OBJECT | OFFER_SECOND;
        }
    }
    flags
}

/// The patterns of this verb, but for those of the checks that come before any rule.
pub fn patterns(game: &Game, verb: Verb) -> impl Iterator<Item = (Phase, Pattern)> + '_ {
    game.all_rules().filter_map(move |rule| match rule.trigger {
        Trigger::On(phase, it) if phase != Phase::Check && it.action == Action::Verb(verb) => {
            Some((phase, it))
        }
        _ => None,
    })
}

/// The combinations of this verb and objects that some rule of the author's names.
pub fn awaited_phrases(game: &Game, verb: Verb) -> impl Iterator<Item = VerbPhrase> + '_ {
    let commands = game.all_rules().filter_map(move |rule| match rule.trigger {
        Trigger::Command(phrase) if phrase.verb == verb => Some(phrase),
        _ => None,
    });
    let patterns = patterns(game, verb).filter(|it| it.0 != Phase::Standard);
    commands.chain(patterns.map(move |(_, it)| VerbPhrase {
        verb,
        first: it.first,
        second: it.second,
    }))
}
