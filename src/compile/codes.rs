//! The numbers that the compiler and the engine share. Each is defined here, and nowhere in Z80.

use super::protocol::{self, Wait};
use super::{charset, layout};
use crate::game::words::CommandWord;
use crate::game::{
    self, Command, Direction, Nature, ObjectId, Phase, Status, TopicId, Verb, VerbPhrase,
};
use crate::media::picture;

pub use picture::{PALETTE_BYTES, ROW_LINES, SCREEN};

macro_rules! shared {
    ($($(#[$doc:meta])* $name:ident: $type:ty = $value:expr;)*) => {
        $($(#[$doc])* pub const $name: $type = $value;)*
        const SHARED: &[(&str, i64)] = &[$((stringify!($name), $name as i64)),*];
    };
}

shared! {
    IMAGE_START: usize = 0x0040;
    /// The loader lies below AMSDOS's memory, and leaves room for that of another ROM.
    LOADER_START: usize = 0x9E40;
    LOADER_BYTES: usize = 0x07C0;

    SECTOR_BYTES: usize = 512;
    TRACK_SECTORS: usize = 9;
    TRACK_COUNT: usize = 40;
    TRACK_BYTES: usize = TRACK_SECTORS * SECTOR_BYTES;
    SIDE_BYTES: usize = TRACK_COUNT * TRACK_BYTES;
    FIRST_SECTOR: u8 = 0xC1;
    /// The engine's sectors follow each other round the track, which takes one turn.
    IMAGE_STEP: usize = 5;
    /// How many sector numbers further each track starts, to leave time for the head's step.
    IMAGE_SKEW: usize = 1;
    IMAGE_TRACK: usize = 1;
    /// Resources take every other sector, so that there is time to copy each.
    /// Save discs lie in the same order, so it can never change.
    STREAM_SKEW: usize = 5;
    LABEL_SECTOR: usize = 8;
    /// A label's signature is the mark, the format's version and the build's checksum.
    LABEL_SIGNATURE_BYTES: usize = 11;
    LABEL_SIDE: usize = LABEL_SIGNATURE_BYTES;
    LABEL_DIRECTORY: usize = LABEL_SIDE + 1;
    PLACE_BYTES: usize = 4;
    RESOURCE_HEADER_BYTES: usize = 6;
    RESIDENT_BASE: usize = SIDE_BYTES / PLACE_BYTES;
    DIRECTORY_ID: u16 = 0xFFFE;

    SAVE_SLOTS: usize = 9;
    SAVE_COPY_SECTORS: usize = 18;
    SAVE_SEQUENCE_AT: usize = 2;
    SAVE_STAMP_AT: usize = SAVE_SEQUENCE_AT + 1;
    SAVE_STAMP_BYTES: usize = 6;
    SAVE_HEADER_BYTES: usize = SAVE_STAMP_AT + SAVE_STAMP_BYTES;
    /// The size of an entry in an AMSDOS directory.
    ENTRY_BYTES: usize = 32;

    VIEW_ROWS: usize = 16;
    STRIP_COLUMNS: usize = 16;
    STRIP_LINES: usize = 128;
    POINTER_WIDTH: usize = 3;
    POINTER_HEIGHT: usize = 11;

    VIEW_PICTURE: usize = 0;
    VIEW_SPRITES: usize = 2;
    VIEW_ZONES: usize = 4;
    VIEW_LABEL: usize = 6;
    ROOM_OUTCOME: usize = 0;
    /// A flag in the outcome's byte: a rule may change the room's view before it is shown.
    ROOM_SETS_VIEW: u8 = 0x80;
    ROOM_TUNE: usize = 1;
    ROOM_RULES: usize = 3;

    /// The last row is for a reminder of the keys.
    PAGE_ROWS: usize = picture::SCREEN_ROWS - 1;
    SCREENS_TUNE: usize = 0;
    SCREENS_FIRST_PART: usize = 2;
    SCREENS_PARTS: usize = 4;
    SCREENS_LINES: usize = 5;
    SCREENS_HAS_FONT: usize = 7;
    SCREENS_KEYS_MESSAGE: usize = 8;
    SCREENS_PICTURE_PALETTE: usize = 9;
    SCREENS_TEXT_PALETTE: usize = SCREENS_PICTURE_PALETTE + PALETTE_BYTES;

    RULE_TRIGGER: usize = 0;
    RULE_LENGTH: usize = 1;
    RULE_FIRST: usize = 3;
    RULE_SECOND: usize = 4;
    RULE_ONCE: usize = 5;
    RULE_CODE: usize = 7;
    /// A flag in the high byte of `RULE_ONCE`: the rule prints nothing, so the engine says what it did.
    RULE_NARRATES: u8 = 0x80;
    /// Another flag there, in a game with a world: the thing is taken or dropped before the rule runs.
    RULE_CARRIES: u8 = 0x40;
    VERB_FIRST_CUSTOM: u8 = 16;
    /// The built-in verbs that V0.2 lacks come after the author's.
    VERB_FIRST_NEWER: u8 = VERB_FIRST_CUSTOM + Verb::MAX_CUSTOM;
    NEWER_VERB_COUNT: usize = Verb::ADDED.len();
    TRIGGER_ENTRY: u8 = 160;
    TRIGGER_ACTION: u8 = 161;
    TRIGGER_EACH_TURN: u8 = 162;
    /// Ends a room's rules.
    TRIGGER_EVERYWHERE: u8 = 163;
    TRIGGER_SENTENCE: u8 = 164;
    TRIGGER_BUTTON: u8 = 165;
    TRIGGER_SIGNAL: u8 = 166;
    RULE_DETAILS: usize = RULE_FIRST;
    SIGNAL_DESCRIBE: u8 = 0;
    SIGNAL_STATUS: u8 = 1;
    SIGNAL_TICK: u8 = 2;
    SIGNAL_ROUTINE: u8 = 3;
    BUTTON_RULE: usize = 0;
    BUTTON_WORKS: usize = 4;
    BUTTON_BYTES: usize = 5;

    /// A code of the bytecode is an op, or one of these plus an operator, a number or a variable's rank.
    CODE_OPERATOR: u8 = 0x40;
    CODE_NUMBER: u8 = 0x80;
    CODE_VARIABLE: u8 = 0xC0;

    /// In a pattern, these stand for any direction and for any command.
    ACTION_GO: u8 = 252;
    ACTION_ANY: u8 = 253;
    /// These open the groups that start a list of rules, in a game with a world.
    TRIGGER_DETAILS: u8 = 254;
    TRIGGER_PHASE: u8 = 255;
    GROUP_HEADER_BYTES: usize = 3;
    PHASE_CHECK: u8 = Phase::Check as u8;
    PHASE_INSTEAD: u8 = Phase::Instead as u8;
    PHASE_STANDARD: u8 = Phase::Standard as u8;
    PHASE_AFTER: u8 = Phase::After as u8;
    PHASE_COUNT: usize = Phase::After as usize + 1;
    /// A room's details start with the offsets of these parts, each 0 if the room lacks it.
    DETAIL_TITLE: usize = 0;
    DETAIL_DARKNESS: usize = 2;
    DETAIL_TEXTS: usize = 4;
    /// A count, then that many objects: those that the room shares with others.
    DETAIL_SHARED: usize = 6;
    LOCAL_THING_AT: usize = 4;
    LOCAL_TEXT_AT: usize = 6;
    REACH_HELD: u8 = 0x01;
    REACH_PRESENT: u8 = 0x02;
    REACH_AT_HAND: u8 = 0x04;
    TARGET_NOUN: u8 = 0;
    TARGET_SECOND: u8 = 1;
    TARGET_KEY: u8 = 2;
    /// An object follows, or 0 for the first one typed.
    TARGET_AT_HAND: u8 = 3;
    /// A thing's rank follows, as a word.
    TARGET_FAR_THING: u8 = 4;
    TARGET_FIRST_THING: u8 = 5;
    PLACE_SHARED: u8 = 0xFE;
    PLACE_HERE: u8 = 0xFF;
    /// The flags that follow the control that names a thing typed.
    TYPED_IS_SECOND: u8 = 0x01;
    TYPED_HAS_CAPITAL: u8 = 0x02;

    CMD_SAY: u8 = TRIGGER_SENTENCE;
    CMD_PRESS: u8 = TRIGGER_BUTTON;
    /// A person and a topic follow.
    CMD_ASK: u8 = 174;
    /// No object follows, then a topic.
    CMD_ANSWER: u8 = 175;
    /// The eleven other directions follow.
    CMD_NORTH: u8 = 176;
    CMD_JUMP: u8 = 188;
    CMD_TAKE_ALL: u8 = 189;
    CMD_LOOK: u8 = 190;
    CMD_INVENTORY: u8 = 191;
    CMD_WAIT: u8 = 192;
    /// From here on, a command is not a turn.
    CMD_FIRST_META: u8 = 193;
    CMD_AGAIN: u8 = 193;
    CMD_UNDO: u8 = 194;
    CMD_SAVE: u8 = 195;
    CMD_LOAD: u8 = 196;
    CMD_RESTART: u8 = 197;
    CMD_HELP: u8 = 198;
    CMD_YES: u8 = 199;
    CMD_NO: u8 = 200;
    CMD_SCORE: u8 = 201;
    CMD_EXITS: u8 = 202;
    CMD_TRANSCRIPT: u8 = 203;
    CMD_QUIT: u8 = 204;
    /// The parser makes other commands of these four.
    CMD_BACK: u8 = 205;
    /// The word "go", with no direction after it.
    CMD_GO: u8 = 206;
    /// The menu's entry for spelling a line.
    CMD_SPELL: u8 = 207;
    /// The word "say", which may give an answer or speak to a person.
    CMD_SPEAK: u8 = 208;
    /// From here on, a command only gets a message.
    CMD_FIRST_REPLY: u8 = 209;

    OFFER_WHEN_PLAYING: u8 = 0x01;
    OFFER_WHEN_OVER: u8 = 0x02;
    OFFER_IF_EXIT: u8 = 0x04;
    OFFER_OBJECT: u8 = 0x08;
    OFFER_ALONE: u8 = 0x10;
    OFFER_SECOND: u8 = 0x20;
    OFFER_SLOT: u8 = 0x40;

    /// The fields that a word's entries in the dictionary fill. A small word has its roles, with a
    /// `WORD_` value.
    FIELD_SMALL: u8 = 0;
    FIELD_VERB: u8 = 1;
    FIELD_BARE: u8 = 2;
    FIELD_NUMBER: u8 = 4;
    FIELD_LEADS: u8 = 5;
    FIELD_SPARE: u8 = 7;
    FIELD_JOINER: u8 = 8;
    FIELD_SPECIAL: u8 = 9;
    FIELD_TOPIC: u8 = 10;
    /// The next field is for the main word of a room's name.
    FIELD_PLACE: u8 = 11;
    FIRST_SHARED_TAG: u8 = 13;
    LEADS_STRICTLY: u8 = 1;
    LEADS_PAST_FILLERS: u8 = 2;
    /// An unknown word loses its ending only if so many letters are left, or one more for a verb's.
    LEAST_STEM_LETTERS: usize = 3;
    PROSE_BUCKETS: usize = 64;
    LEAST_ABBREVIATION: usize = 3;
    /// The length and the hash that start a record of the lexicon.
    LEXICON_HEADER_BYTES: usize = 3;
    /// This flag shares a byte with a record's length.
    LEXICON_IS_PROSE: u8 = 0x80;
    /// The most that a part of the lexicon may hold.
    LEXICON_PART_BYTES: usize = 1024;
    /// The room for the records that one line calls for.
    LINE_LEXICON_BYTES: usize = 112;
    FOLD_ADDS_E: u8 = 0x80;

    /// The kinds of word that join two objects, from the weightiest down.
    JOINER_WITH: u8 = 0x01;
    JOINER_UNDER: u8 = 0x02;
    JOINER_IN: u8 = 0x04;
    JOINER_ON: u8 = 0x08;
    JOINER_ABOUT: u8 = 0x10;
    JOINER_TO: u8 = 0x20;
    JOINER_FROM: u8 = 0x40;
    JOINER_NONE: u8 = 0x80;

    SPECIAL_AND: u8 = 1;
    SPECIAL_THEN: u8 = 4;
    SPECIAL_EXCEPT: u8 = 5;
    /// The player. Among nouns, it is passed over.
    SPECIAL_SELF: u8 = 6;
    /// A word such as UP, which is passed over too.
    SPECIAL_PARTICLE: u8 = 7;
    SPECIAL_OOPS: u8 = 8;
    /// A phrase that must not be rewritten.
    SPECIAL_KEEP: u8 = 9;
    /// A word that starts a sentence with no verb.
    SPECIAL_COMMAND: u8 = 10;
    /// A verb after which nothing is rewritten.
    SPECIAL_QUOTES: u8 = 11;
    /// Plus the rank of the text that replaces the phrase.
    SPECIAL_FIRST_REWRITE: u8 = 16;
    REWRITE_ALL: u8 = 4;
    /// With this bit set, the other bits are as `engine-z80/parser/pronouns.asm` says.
    SPECIAL_PRONOUN: u8 = 0x80;
    PRONOUN_IS_PERSON: u8 = 0x10;
    PRONOUN_REWRITE_SHIFT: u8 = 5;
    PRONOUN_REWRITE_MASK: u8 = 3;

    ROLE_VERB: u8 = 0x01;
    /// A command that takes no object.
    ROLE_BARE: u8 = 0x02;
    ROLE_NUMBER: u8 = 0x04;
    ROLE_FILLER: u8 = 0x08;
    /// Joins two objects, but more often two words of one name.
    ROLE_WEAK: u8 = 0x10;
    ROLE_STRONG: u8 = 0x20;
    ROLE_ALL: u8 = 0x40;
    /// With this bit set, the other bits are the `NOUN_` flags below.
    ROLE_NOUN: u8 = 0x80;
    NOUN_IS_HEAD: u8 = 0x40;
    NOUN_IS_LAST: u8 = 0x20;
    /// Another object's name is typed the same, though it is printed otherwise.
    NOUN_IS_LOOKALIKE: u8 = 0x10;
    /// Another object's name is typed the same.
    NOUN_IS_TWIN: u8 = 0x08;
    /// The word's place in the object's name; all ones in a synonym.
    NOUN_PLACE_MASK: u8 = 0x07;
    /// The values of small words, which tell SAVE THAT from SAVE THAT GAME. SLOT has a value, but
    /// no role.
    WORD_NEEDS_MORE: u8 = 1;
    WORD_MEANS_SLOT: u8 = 2;
    WORD_MEANS_GAME: u8 = 3;
    WORD_REFERENCE_MASK: u8 = 3;

    /// A step of the table `fixed_state` that has this bit is a mask for one byte.
    FIXED_MASK_FLAG: u8 = 0x80;
    /// Any other step is this for each byte to skip, plus 1 for each byte to compare after them.
    FIXED_SKIP_UNIT: u8 = 0x10;

    GRAMMAR_ARTICLE_MASK: u8 = 7;
    /// The rank among the articles from which the indefinite ones are counted.
    GRAMMAR_FIRST_INDEFINITE: u8 = 4;
    GRAMMAR_INDEFINITE_SHIFT: u8 = 3;
    GRAMMAR_AGREEMENT_SHIFT: u8 = 6;
    CONTROLS_END: u8 = 32;
}

/// Defines an enum whose variants the engine runs through a table, each with the label of its routine.
macro_rules! routines {
    ($name:ident: $($variant:ident $routine:literal)*) => {
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub enum $name { $($variant),* }

        impl $name {
            pub const ROUTINES: &[(Self, &str)] = &[$((Self::$variant, $routine)),*];
        }
    };
}
pub(super) use routines;

routines! { Control:
    TheObject "control_the_object"
    AnObject "control_an_object"
    TheSecond "control_the_second"
    ASecond "control_a_second"
    Number "control_number"
    Word "control_word"
    Direction "control_direction"
    Title "control_title"
    Agreement "control_agreement"
    NewLine "control_new_line"
    Value "control_value"
    Capital "control_capital"
    TextVariable "control_text_variable"
    Typed "control_typed"
    TypedName "control_typed_name"
    Inventory "control_inventory"
    Pause "control_pause"
    If "control_if"
    Skip "control_skip"
    RoomTitle "control_room_title"
    Noun "control_noun"
    Contracted "control_contracted"
    Computed "control_computed"
}

impl Control {
    /// The controls up to this one are in every engine. The others are linked only if a text uses them.
    pub const LAST_STANDARD: Self = Self::Capital;

    pub const fn code(self) -> u8 {
        self as u8 + 1
    }
}

const _: () = assert!(Control::NewLine.code() == charset::NEW_LINE);
const _: () = assert!(VERB_FIRST_NEWER <= TRIGGER_ENTRY);

pub fn verb(verb: Verb) -> u8 {
    let rank = |verbs: &[(Verb, &str)]| verbs.iter().position(|it| it.0 == verb).map(|it| it as u8);
    match (verb, rank(&Verb::ADDED)) {
        (Verb::Custom(rank), _) => VERB_FIRST_CUSTOM + rank,
        (_, Some(rank)) => VERB_FIRST_NEWER + rank,
        (_, None) => 1 + rank(&Verb::STANDARD).expect("each verb is in a list"),
    }
}

/// An object's number, or 0 for none.
pub fn object(object: Option<ObjectId>) -> u8 {
    object.map_or(0, |it| it.0)
}

/// A topic's number, or 0 for none.
pub fn topic(topic: Option<TopicId>) -> u8 {
    topic.map_or(0, |it| it.0)
}

pub const fn direction(direction: Direction) -> u8 {
    CMD_NORTH + direction as u8
}

/// The code of a command that an author may give words to. OOPS has none, since it stands for another line.
pub fn command_word(word: CommandWord) -> Option<u8> {
    Some(match word {
        CommandWord::Direction(way) => direction(way),
        CommandWord::Go => CMD_GO,
        CommandWord::Back => CMD_BACK,
        CommandWord::Look => CMD_LOOK,
        CommandWord::Inventory => CMD_INVENTORY,
        CommandWord::Wait => CMD_WAIT,
        CommandWord::Again => CMD_AGAIN,
        CommandWord::Undo => CMD_UNDO,
        CommandWord::Save => CMD_SAVE,
        CommandWord::Load => CMD_LOAD,
        CommandWord::Restart => CMD_RESTART,
        CommandWord::Help => CMD_HELP,
        CommandWord::Yes => CMD_YES,
        CommandWord::No => CMD_NO,
        CommandWord::Score => CMD_SCORE,
        CommandWord::Exits => CMD_EXITS,
        CommandWord::Transcript => CMD_TRANSCRIPT,
        CommandWord::Quit => CMD_QUIT,
        CommandWord::Oops => return None,
    })
}

/// Encodes a command as the engine holds it: a code and two arguments.
pub fn command(command: Command) -> [u8; 3] {
    match command {
        Command::Go(way) => [direction(way), 0, 0],
        Command::Do(phrase) => [
            verb(phrase.verb),
            object(phrase.first),
            object(phrase.second),
        ],
        Command::Jump(room) => [CMD_JUMP, room.0, 0],
        Command::Ask(person, about) => [CMD_ASK, person.0, topic(about)],
        Command::Answer(words) => [CMD_ANSWER, 0, topic(words)],
        Command::TakeAll => [CMD_TAKE_ALL, 0, 0],
        Command::Look => [CMD_LOOK, 0, 0],
        Command::Inventory => [CMD_INVENTORY, 0, 0],
        Command::Wait => [CMD_WAIT, 0, 0],
        // These three have no such form, and no word of the dictionary gives them.
        Command::Say(..) | Command::Press(_) | Command::Tick(_) => [0; 3],
    }
}

/// The command that the engine holds in these bytes, if they are one.
pub fn command_of(bytes: [u8; 3]) -> Option<Command> {
    let topic = Some(bytes[2]).filter(|&it| it != 0).map(TopicId);
    let bare = [
        Command::Ask(ObjectId(bytes[1]), topic),
        Command::Answer(topic),
        Command::Jump(bytes[1].into()),
        Command::TakeAll,
        Command::Look,
        Command::Inventory,
        Command::Wait,
    ];
    let mut others = Direction::ALL.map(Command::Go).into_iter().chain(bare);
    (order_of(bytes).map(Command::Do)).or_else(|| others.find(|&it| command(it)[0] == bytes[0]))
}

/// The verb and objects that the engine holds in these bytes, if they are such a command.
pub fn order_of([code, first, second]: [u8; 3]) -> Option<VerbPhrase> {
    let standard = (Verb::STANDARD.into_iter().chain(Verb::ADDED)).map(|(verb, _)| verb);
    let mut verbs = standard.chain((0..Verb::MAX_CUSTOM).map(Verb::Custom));
    Some(VerbPhrase {
        verb: verbs.find(|&known| verb(known) == code)?,
        first: Some(first).filter(|&object| object != 0).map(ObjectId),
        second: Some(second).filter(|&object| object != 0).map(ObjectId),
    })
}

pub fn word(value: usize) -> [u8; 2] {
    (value as u16).to_le_bytes()
}

/// The assembler symbols that are the same for every game.
pub fn symbols() -> Vec<(String, i64)> {
    let others = [
        ("NEW_LINE", charset::NEW_LINE.into()),
        ("NO_ROOM", layout::NO_ROOM.into()),
        ("NOWHERE", layout::NOWHERE.into()),
        ("CARRIED", layout::CARRIED.into()),
        ("PORTABLE", layout::PORTABLE.into()),
        ("WON", layout::WON.into()),
        ("WORN", layout::WORN.into()),
        ("SHARED", layout::SHARED.into()),
        ("FIRST_HOLDER", layout::FIRST_HOLDER.into()),
        ("MAX_NESTING", game::MAX_NESTING.into()),
        ("CALL_BUDGET", game::CALL_BUDGET.into()),
        ("MAX_TEXT_LENGTH", game::MAX_TEXT_LENGTH as i64),
        ("GLUE", charset::GLUE.into()),
        ("FIRST_EXTRA", charset::FIRST_EXTRA.into()),
        ("SAVE_DISC", protocol::SAVE_DISC.into()),
        ("TOO_MANY_CHANGES", protocol::TOO_MANY_CHANGES as i64),
        ("MAX_LINE", protocol::MAX_LINE as i64),
        ("TEXT_COLUMNS", protocol::TEXT_COLUMNS as i64),
    ];
    let named = SHARED
        .iter()
        .chain(&others)
        .map(|&(name, value)| (name.to_owned(), value));
    let verbs = Verb::STANDARD.into_iter().chain(Verb::ADDED);
    let verbs = verbs.map(|(it, _)| (format!("VERB_{it:?}"), verb(it).into()));
    let natures = Nature::ALL.map(|it| (format!("NATURE_{it:?}"), it.bit().into()));
    let directions = Direction::ALL.map(|it| (format!("DIRECTION_{it:?}"), it as i64));
    let statuses = Status::ALL.map(|it| (format!("STATUS_{it:?}"), it as i64));
    let waits = Wait::ALL.map(|it| (format!("WAIT_{it:?}"), it as i64));
    let all = named
        .chain(picture::driver_symbols())
        .chain(verbs)
        .chain(natures)
        .chain(directions)
        .chain(statuses)
        .chain(waits);
    all.map(|(name, value)| (name.to_uppercase(), value))
        .collect()
}
