//! Works out what may be written at the cursor, in each of the four languages.
//!
//! The line is usually unfinished, so these modules read only the text before the cursor, and use no
//! parser. Their keywords come from the parsers' own tables.

mod avg;
mod replay;
mod yaml;
mod yaml_help;
mod z80;

pub use avg::directive_of;
pub use z80::game_routines;

use super::documents::Cursor;
use super::project::FileType;
use super::symbols::Kind;
use crate::diagnostic::{Language, Message, tr};
use crate::text::folded;

#[derive(Default)]
pub struct Expected {
    /// How many bytes before the cursor are the start of the word.
    pub typed: usize,
    pub keywords: Vec<Keyword>,
    /// The kinds of the author's names that may stand here.
    pub names: Vec<Kind>,
    /// Whether a variable is written as `v_name_v` here.
    pub marks_variables: bool,
    /// If a file's name may stand here, what has been typed of it.
    pub file: Option<String>,
    /// The line's keyword, and the index of the argument that holds the cursor.
    pub signature: Option<(Keyword, usize)>,
}

#[derive(Default)]
pub struct Keyword {
    /// The spelling to offer.
    pub label: String,
    /// What completion adds after it.
    pub suffix: &'static str,
    pub other_spellings: Vec<String>,
    /// Each way to write it with its arguments, one a line.
    pub usage: String,
    pub help: Message,
}

impl Keyword {
    fn new(label: impl Into<String>, help: impl Into<Message>) -> Self {
        Self {
            label: label.into(),
            help: help.into(),
            ..Self::default()
        }
    }

    pub fn is_spelt(&self, word: &str) -> bool {
        let plain = |word: &str| folded(word).replace('-', "_");
        let word = plain(word);
        self.other_spellings
            .iter()
            .chain([&self.label])
            .any(|it| plain(it) == word)
    }
}

/// `language` is that of the keywords to offer, where the file does not show which it uses.
pub fn expected(file_type: FileType, cursor: Cursor, language: Language) -> Expected {
    match file_type {
        FileType::Script => avg::expected(cursor, language),
        FileType::Scenario => yaml::expected(cursor, language),
        FileType::Replay => replay::expected(cursor, language),
        FileType::Z80 => z80::expected(cursor),
    }
}

pub fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric()
        || letter == '_'
        || unicode_normalization::char::is_combining_mark(letter)
}

/// Splits a text before the word that ends it, which may be empty.
fn split_last_word(text: &str, belongs: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.trim_end_matches(belongs).len())
}

/// A text that a table gives in English, then in French.
fn bilingual(english: &str, french: &str) -> Message {
    tr!("{english}", "{french}")
}
