//! The parser's part of `tables.asm`.

use super::vocabulary::Vocabulary;
use super::{Dictionary, PackedTexts, offers, talk};
use crate::compile::StateLayout;
use crate::compile::codes::FOLD_ADDS_E;
use crate::compile::tables::Tables;
use crate::game::{Convenience, Game, Language};
use crate::text::folded_letters;

/// The names that the menu of topics shows, by number. It is empty if there is no such menu.
pub fn topic_menu(game: &Game) -> Vec<String> {
    let names = talk::topic_names(game);
    let has_any = names.iter().any(|it| !it.is_empty());
    if has_any { names } else { Vec::new() }
}

impl Tables {
    pub(in crate::compile) fn parser(
        &mut self,
        game: &Game,
        layout: &StateLayout,
        texts: &PackedTexts,
        dictionary: &Dictionary,
    ) {
        let (conveniences, vocabulary) = (game.conveniences(), Vocabulary::of(game.language));
        let has = |convenience| conveniences.has(convenience);
        let topics = topic_menu(game);
        for (name, is_set) in [
            ("HAS_HISTORY", has(Convenience::History)),
            ("HAS_SENSES", has(Convenience::Senses)),
            ("HAS_CLAUSES", has(Convenience::Clauses)),
            ("HAS_PRONOUNS", has(Convenience::Pronouns)),
            ("HAS_MORE_WORDS", has(Convenience::MoreWords)),
            ("HAS_GAME_COMMANDS", has(Convenience::GameCommands)),
            ("HAS_PROSE", has(Convenience::ProseNouns)),
            ("HAS_TRAVEL", has(Convenience::Travel)),
            ("HAS_ABBREVIATIONS", has(Convenience::Abbreviations)),
            ("HAS_LEXICON", has(Convenience::Lexicon)),
            ("HAS_TOPICS", talk::has_topics(game)),
            ("HAS_ANSWERS", talk::has_answers(game)),
            ("HAS_TOPIC_MENU", !topics.is_empty()),
            ("HAS_SPELLING", offers::offers_spelling(game)),
            ("HAS_TWINS", dictionary.has_twins),
            ("HAS_PARTICLES", game.language == Language::English),
            ("CONJUGATES", game.language == Language::French),
        ] {
            self.symbol(name, is_set.into());
        }
        let last_room = game.rooms.keys().last().map_or(0, |it| it.0);
        for (name, value) in [
            ("HASH_KEY", dictionary.key.into()),
            ("CMD_SHORT_YES", vocabulary.short_yes.into()),
            ("VERB_ENTER", dictionary.entering_verb.unwrap_or(0).into()),
            ("LAST_ROOM_NUMBER", last_room.into()),
            ("TOPIC_COUNT", topics.len().saturating_sub(1)),
            (
                "OWN_SCORE_VARIABLE",
                game.own_score().map_or(0, |it| layout.variable(it)),
            ),
        ] {
            self.symbol(name, value);
        }

        let offers = offers(game);
        self.symbol("OFFER_COUNT", offers.len());
        let codes = offers.iter().flat_map(|it| [it.command, it.flags]);
        self.bytes("offers", &Vec::from_iter(codes));
        let names = offers.iter().map(|it| texts.literal(&it.name));
        self.index("offer_names", &Vec::from_iter(names));
        if !topics.is_empty() {
            self.index(
                "topic_names",
                &Vec::from_iter(topics.iter().map(|it| texts.literal(it))),
            );
        }

        self.bytes("shared_meanings", dictionary.shared_meanings.as_flattened());
        self.index("buckets", &dictionary.buckets);
        self.source += "buckets_end:\n";
        // The engine looks past a word's last entry, for a 0 that would start another.
        self.bytes("buckets_guard", &[u8::MAX]);
        if has(Convenience::Senses) {
            let persons = talk::persons(game).into_iter().map(|it| it.0);
            self.bytes("persons", &Vec::from_iter(persons.chain([0])));
        }
        if talk::has_topics(game) {
            let informants = talk::informants(game).into_iter().map(|it| it.0);
            self.bytes("informants", &Vec::from_iter(informants.chain([0])));
        }
        if has(Convenience::Clauses) || has(Convenience::Senses) && !game.buttons.is_empty() {
            let letters = texts.charset.extras().iter().map(|&it| letter(it));
            self.bytes("extra_letters", &Vec::from_iter(letters));
        }
        if has(Convenience::Clauses) {
            let text = |(text, _): &(&str, _)| Vec::from_iter(text.bytes().chain([0]));
            self.index(
                "rewrites",
                &Vec::from_iter(vocabulary.rewrites.iter().map(text)),
            );
        }
        if has(Convenience::ProseNouns) {
            self.index("prose", &dictionary.prose);
            self.bytes(
                "distant_objects",
                &[dictionary.distant_objects.as_flattened(), &[0]].concat(),
            );
        }
        if has(Convenience::Lexicon) && !(game.sentences.is_empty() && game.buttons.is_empty()) {
            self.index("own_records", &dictionary.lexicon.own_records);
        }
        if game.world.is_some() && has(Convenience::Travel) {
            self.bytes(
                "door_ways",
                &[dictionary.ways.as_flattened(), &[0]].concat(),
            );
        }
    }
}

/// What is typed for a character that is not ASCII.
fn letter(character: char) -> u8 {
    match *folded_letters(character.encode_utf8(&mut [0; 4])).as_bytes() {
        [letter, b'E'] => letter | FOLD_ADDS_E,
        [letter, ..] if letter.is_ascii() => letter,
        _ => b' ',
    }
}
