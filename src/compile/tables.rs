//! `tables.asm`: the part of a game that is always in memory, and the symbols that fit the engine to it.

use super::codes::*;
use super::content::{Content, Kind, OPERATORS, Op, output_queue_bytes, placeholder};
use super::fixed_state::FixedState;
use super::saves;
use super::words::{Dictionary, PackedTexts, articles, contractions, control, grammar_byte};
use super::{StateLayout, disc, screen_layout};
use crate::diagnostic::{Message, tr};
use crate::game::{Game, ObjectId, Variable, messages, words};
use crate::media::font;
use crate::media::picture::{Mode, ink};
use std::collections::HashSet;

#[derive(Default)]
pub struct Tables {
    pub source: String,
    pub symbols: Vec<(String, i64)>,
    /// What the tables hold, in bytes, for the author.
    pub sizes: Vec<(Message, usize)>,
    unreported: usize,
}

impl Tables {
    pub fn new(
        game: &Game,
        layout: &StateLayout,
        texts: &PackedTexts,
        dictionary: &Dictionary,
        content: &Content,
    ) -> Self {
        let mut tables = Self::default();
        tables.define(game, texts, content);
        for message in messages::ALL {
            let number = texts.message_number(message.name);
            tables.symbol(&format!("MSG_{}", message.name), number.into());
        }
        for (name, offset) in layout.parts() {
            tables.source += &format!("{name} equ state+{offset}\n");
        }
        tables.routines(game, content);
        tables.identity(game);
        tables.bytes(
            "starts",
            &Vec::from_iter(game.starts.iter().map(|room| room.0)),
        );
        tables.bytes("intro_screens", &content.intro.bytes);
        tables.bytes("ending_screens", &content.ending.bytes);
        if screen_layout::has_placeholder(game) {
            let title = placeholder::title_dots(game);
            tables.symbol("PLACEHOLDER_TITLE_BYTES", title.len());
            tables.bytes("placeholder_title", &title);
            tables.bytes("placeholder_strip", &content.placeholder);
        }
        tables.bytes("directory", &vec![0; 2 * content.id_count()]);
        tables.report(tr!(
            "directory and placeholder",
            "le répertoire et l'image par défaut"
        ));

        let glyphs: Vec<_> = texts.charset.glyphs().flat_map(|(_, rows)| rows).collect();
        tables.bytes("font", &glyphs);
        tables.bytes("text_pairs", texts.pair_table());
        tables.index("messages", &texts.messages);
        tables.bytes("agreements", &texts.agreements);
        if let Some(pattern) = &game.theme.pattern {
            let pens = |row: u8| (0..8).map(move |x| (row >> (7 - x) & 1) * 3);
            let pens: Vec<_> = pattern.rows.into_iter().flat_map(pens).collect();
            tables.bytes("background_pattern", &Mode::One.encode(&pens));
        }
        tables.report(tr!("font and messages", "la police et les messages"));

        tables.names(game, texts);
        tables.parser(game, layout, texts, dictionary);
        tables.report(tr!("names and vocabulary", "les noms et le vocabulaire"));

        tables.bytes("everywhere_rules", &content.everywhere.bytes);
        tables.features(game, layout, texts, dictionary, content);
        tables.report(tr!(
            "rules of every room",
            "les règles communes à toutes les salles"
        ));
        tables.world(game, layout, content);
        tables.report(tr!("tables of the world", "les tables du monde"));
        tables
    }

    fn define(&mut self, game: &Game, texts: &PackedTexts, content: &Content) {
        let (ids, theme) = (&content.ids, &game.theme);
        let pattern = theme.pattern.as_ref();
        let rows = screen_layout::text_rows(game);
        let flags = [
            ("DESCRIBES_BY_RULES", game.describes_by_rules()),
            ("REPORTS_CHAINS", game.reports_chains()),
            ("REPORTS_ENDLESS_MOVES", game.settings.reports_endless_moves),
            ("HAS_BUTTONS", !game.buttons.is_empty()),
            ("HAS_SENTENCES", !game.sentences.is_empty()),
            ("HAS_TIMERS", !game.timers.is_empty()),
            ("HAS_STATUS", game.has_status_line()),
            (
                "STATUS_SHOWS_TITLE",
                screen_layout::status_shows_title(game),
            ),
            ("HAS_LIVE_PROMPT", screen_layout::has_live_prompt(game)),
            ("HAS_PLACEHOLDER", screen_layout::has_placeholder(game)),
            ("HAS_VIEW", screen_layout::has_view(game)),
            (
                "HAS_MUSIC",
                content.largest(&[Kind::Tune, Kind::Sound]).is_some()
                    || content.sound_buffer_bytes > 0,
            ),
            ("HAS_SPRITES", !game.sprites.is_empty()),
            (
                "HAS_ZONES",
                game.views.values().any(|view| !view.zones.is_empty()),
            ),
            ("HAS_PATTERN", pattern.is_some()),
            ("HAS_ENDING_SCREENS", content.ending.shows_anything),
        ];
        let bytes = [
            ("INK_PAPER", ink(theme.paper)),
            ("INK_TEXT", ink(theme.ink)),
            ("INK_ACCENT", ink(theme.accent)),
            (
                "INK_PATTERN",
                ink(match pattern {
                    Some(pattern) => pattern.colour,
                    None if screen_layout::has_live_prompt(game) => screen_layout::grey(theme),
                    None => theme.paper,
                }),
            ),
            ("MAX_CHAINED_MOVES", game.settings.max_chained_moves),
            ("FIRST_PAIR", texts.charset.end()),
            (
                "OBJECT_COUNT",
                game.objects.keys().last().map_or(1, |it| it.0),
            ),
        ];
        let numbers = [
            ("FIRST_LEXICON_ID", content.lexicon.start),
            ("LEXICON_PARTS", content.lexicon.len()),
            ("WINDOW_FIRST_ROW", rows.start),
            ("WINDOW_ROWS", rows.len()),
            ("OUTPUT_QUEUE_BYTES", output_queue_bytes(game)),
            ("THING_COUNT", game.things.len()),
            ("START_COUNT", game.starts.len()),
            ("SPRITE_SET_BYTES", game.sprites.len().div_ceil(8)),
            ("FIRST_ROOM_ID", ids.rooms),
            ("FIRST_VIEW_ID", ids.views),
            ("FIRST_DESCRIPTION_ID", ids.descriptions),
            ("FIRST_TUNE_ID", ids.tunes),
            ("INITIAL_STATE_ID", ids.initial_state),
        ];
        flags
            .into_iter()
            .for_each(|(name, value)| self.symbol(name, value.into()));
        bytes
            .into_iter()
            .for_each(|(name, value)| self.symbol(name, value.into()));
        numbers
            .into_iter()
            .for_each(|(name, value)| self.symbol(name, value));
    }

    /// Writes the marks that tell this game's discs and saves from another's.
    fn identity(&mut self, game: &Game) {
        self.bytes("label_signature", disc::LABEL_MARK);
        self.bytes(
            "label_build",
            &[0; LABEL_SIGNATURE_BYTES - disc::LABEL_MARK.len()],
        );
        self.bytes("save_stamp", &saves::stamp(game));
        self.bytes("save_stamp_1", &saves::stamp_of_version_1(game));
        self.bytes("fixed_state", &FixedState::of(game).table());
        self.bytes("save_file_name", saves::file_name(game).as_bytes());
    }

    fn names(&mut self, game: &Game, texts: &PackedTexts) {
        self.bytes("title", &texts.literal(&font::printable(&game.title).0));
        let articles = articles(game.language).iter().map(|it| texts.literal(it));
        self.index("articles", &articles.collect::<Vec<_>>());
        let contractions = Vec::from_iter(contractions(game).iter().map(|it| texts.literal(it)));
        if !contractions.is_empty() {
            self.index("contractions", &contractions);
        }
        let has_definite_names = game.objects.values().any(|it| it.grammar.definite);
        self.symbol("HAS_DEFINITE_NAMES", usize::from(has_definite_names));
        let record = |number| match game.objects.get(&ObjectId(number)) {
            Some(it) => [
                vec![grammar_byte(it, game.language)],
                texts.literal(&it.name.text),
            ]
            .concat(),
            None => Vec::new(),
        };
        let last = game.objects.keys().last().map_or(0, |it| it.0);
        self.index("objects", &(0..=last).map(record).collect::<Vec<_>>());
    }

    /// The tables through which the engine runs ops, operators and the controls of texts.
    fn routines(&mut self, game: &Game, content: &Content) {
        let used = &content.instructions;
        self.routine_table("ops", Op::ROUTINES, used.ops.iter().copied().map(Some));
        self.routine_table(
            "operators",
            OPERATORS,
            used.operators.iter().copied().map(Some),
        );

        // A control's code is fixed, so one that is not used leaves a gap.
        let in_texts = HashSet::<_>::from_iter(game.pieces().filter_map(control));
        let is_used =
            |it: &Control| it.code() <= Control::LAST_STANDARD.code() || in_texts.contains(it);
        let mut controls = Vec::from_iter(
            Control::ROUTINES
                .iter()
                .map(|it| Some(it.0).filter(is_used)),
        );
        while controls.pop_if(|it| it.is_none()).is_some() {}
        self.routine_table("text_controls", Control::ROUTINES, controls);
    }

    /// Writes the addresses of the `used` routines, and defines a `USES_` symbol for each known one.
    fn routine_table<T: Copy + PartialEq>(
        &mut self,
        label: &str,
        known: &[(T, &str)],
        used: impl IntoIterator<Item = Option<T>>,
    ) {
        let used = Vec::from_iter(used);
        for &(item, routine) in known {
            let name = format!("USES_{}", routine.to_uppercase());
            self.symbol(&name, used.contains(&Some(item)).into());
        }
        let routine = |item| {
            known
                .iter()
                .find(|it| it.0 == item)
                .expect("each has a routine")
                .1
        };
        self.addresses(label, used.iter().map(|item| item.map_or("0", routine)));
    }

    /// The symbols and tables of the optional features.
    fn features(
        &mut self,
        game: &Game,

        layout: &StateLayout,
        texts: &PackedTexts,
        dictionary: &Dictionary,
        content: &Content,
    ) {
        let offset = |variable| layout.variable(Variable::Named(variable));
        let extras = texts.charset.extras();
        let [above, below] = screen_layout::SCROLL_MARKS.map(|it| texts.charset.code(it).into());
        for (name, value) in [
            ("STATUS_ROW_NUMBER", screen_layout::status_row(game)),
            ("PREVIOUS_VARIABLE", game.previous_room.map_or(0, offset)),
            ("TIMER_COUNT", game.timers.len()),
            ("BUTTON_CAPACITY", screen_layout::most_buttons(game)),
            ("EXTRA_COUNT", extras.len()),
            ("CHAR_ABOVE", above),
            ("CHAR_BELOW", below),
        ] {
            self.symbol(name, value);
        }
        let timers = game.timers.iter();
        let timers = timers.flat_map(|&it| [format!("state+{}", offset(it)), "0".into()]);
        self.addresses("timers", timers);
        let routines = game.routines.iter().filter(|_| game.world.is_none());
        let names = routines.map(|it| screen_layout::name(it));
        self.indexed("routine_names", &Vec::from_iter(names));
        if !game.sentences.is_empty() {
            self.bytes("verb_fallbacks", &dictionary.verb_fallbacks);
        }
        let compares = [Op::SameText, Op::TextWithin]
            .iter()
            .any(|op| content.instructions.ops.contains(op));
        let each = |convert: fn(char) -> u8| Vec::from_iter(extras.iter().copied().map(convert));
        if compares || !game.text_variables.is_empty() {
            self.bytes("extra_bytes", &each(words::byte));
        }
        if compares {
            self.bytes("extra_plain", &each(words::plain));
        }
    }

    pub(super) fn symbol(&mut self, name: &str, value: usize) {
        self.symbols.push((name.to_owned(), value as i64));
    }

    pub(super) fn bytes(&mut self, label: &str, bytes: &[u8]) {
        self.source += &data(label, bytes);
        self.unreported += bytes.len();
    }

    pub(super) fn addresses(
        &mut self,
        label: &str,
        addresses: impl IntoIterator<Item: std::fmt::Display>,
    ) {
        self.source += &format!("{label}:\n");
        for address in addresses {
            self.source += &format!(" dw {address}\n");
            self.unreported += 2;
        }
    }

    /// Writes up to 256 items of any length, in the form that `index_find` in lookup.asm reads.
    pub(super) fn index(&mut self, label: &str, items: &[Vec<u8>]) {
        let starts = Vec::from_iter(items.iter().scan(0, |next, item| {
            Some(std::mem::replace(next, *next + item.len()))
        }));
        let full_pages = starts.last().map_or(0, |start| start / 256);
        let last_in = |page| (starts.partition_point(|start| start / 256 <= page) - 1) as u8;
        let lasts = (0..full_pages).map(last_in).chain([u8::MAX]);
        self.bytes(&format!("{label}_pages"), &Vec::from_iter(lasts.rev()));
        self.addresses(&format!("{label}_base"), [format!("{label}_bytes")]);
        self.bytes(label, &Vec::from_iter(starts.iter().map(|&it| it as u8)));
        self.bytes(&format!("{label}_bytes"), &items.concat());
    }

    /// A table of addresses, then what they point at.
    fn indexed(&mut self, label: &str, items: &[Vec<u8>]) {
        let starts = items.iter().scan(0, |next, item| {
            Some(std::mem::replace(next, *next + item.len()))
        });
        self.addresses(label, starts.map(|start| format!("{label}_bytes+{start}")));
        self.bytes(&format!("{label}_bytes"), &items.concat());
    }

    fn report(&mut self, name: Message) {
        self.sizes
            .push((name, std::mem::take(&mut self.unreported)));
    }
}

/// Writes bytes as assembler source, under a label.
pub fn data(label: &str, bytes: &[u8]) -> String {
    let line = |bytes: &[u8]| {
        let numbers: Vec<_> = bytes.iter().map(u8::to_string).collect();
        format!(" db {}\n", numbers.join(","))
    };
    format!("{label}:\n") + &bytes.chunks(32).map(line).collect::<String>()
}
