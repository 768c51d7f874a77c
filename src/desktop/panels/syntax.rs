//! Colours a line of Z80 source, of a script or of a scenario, by its words alone.

use super::widgets::{PLAIN, Row, VALUE};
use crate::asm::{self, Keyword};
use crate::files::has_extension;
use egui::Color32;
use std::collections::HashMap;
use std::path::Path;
use std::sync::LazyLock;

pub const LABEL: Color32 = Color32::from_rgb(240, 220, 140);
const COMMENT: Color32 = Color32::from_rgb(120, 165, 110);
const MNEMONIC: Color32 = Color32::from_rgb(105, 170, 255);
const DIRECTIVE: Color32 = Color32::from_rgb(210, 150, 225);
const NUMBER: Color32 = Color32::from_rgb(180, 225, 170);
const STRING: Color32 = Color32::from_rgb(225, 165, 125);

const TAB_COLUMNS: usize = 8;
/// The rest of a longer line is left out, since laying it out would slow every frame.
const LONGEST_LINE: usize = 500;

static KEYWORDS: LazyLock<HashMap<&str, Color32>> = LazyLock::new(|| {
    let colour = |keyword| match keyword {
        Keyword::Mnemonic(_) => MNEMONIC,
        Keyword::Register(_) => VALUE,
        _ => DIRECTIVE,
    };
    let conditions = ["z", "nz", "nc", "p", "m", "po", "pe"].map(|word| (word, VALUE));
    let keywords = asm::keywords().map(|(word, keyword)| (word, colour(keyword)));
    keywords.chain(conditions).collect()
});

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Z80,
    Script,
    Scenario,
}

impl Language {
    pub fn of(path: &Path) -> Self {
        match crate::script::is_script(path) {
            true if has_extension(path, "avg") => Self::Script,
            true => Self::Scenario,
            false => Self::Z80,
        }
    }

    /// Adds a line to a row, in its colours.
    pub fn add_line(self, mut row: Row, line: &str) -> Row {
        let line = printable(line);
        let mut start = 0;
        while start < line.len() {
            let (length, colour) = self.token(&line[..start], &line[start..]);
            row = row.with(&line[start..start + length], colour);
            start += length;
        }
        row
    }

    /// The length and the colour of the token that starts `rest`.
    fn token(self, before: &str, rest: &str) -> (usize, Color32) {
        let first = rest.chars().next().unwrap_or(' ');
        let is_comment = match self {
            Self::Z80 => first == ';' || rest.starts_with("//"),
            Self::Script => first == ';',
            Self::Scenario => first == '#' && (before.is_empty() || before.ends_with(' ')),
        };
        if is_comment {
            return (rest.len(), COMMENT);
        }
        // An apostrophe that follows a letter is that of `af'`.
        let opens_string = first == '"'
            || first == '\'' && self == Self::Z80 && !before.ends_with(char::is_alphanumeric);
        if opens_string {
            return (
                rest[1..].find(first).map_or(rest.len(), |end| end + 2),
                STRING,
            );
        }
        if first == ' ' {
            return (rest.len() - rest.trim_start_matches(' ').len(), PLAIN);
        }
        let sign = usize::from("&#$%@".contains(first));
        let length = sign
            + rest[sign..]
                .find(|it| !is_in_word(it))
                .unwrap_or(rest.len() - sign);
        if length == 0 {
            return (first.len_utf8(), PLAIN);
        }
        let (word, is_defined) = (&rest[..length], rest[length..].starts_with(':'));
        let colour = match (self, KEYWORDS.get(word.to_lowercase().as_str())) {
            (Self::Script, _) if first == '#' => DIRECTIVE,
            (Self::Z80, Some(&colour)) => colour,
            (Self::Scenario, _) if is_defined && before.trim_matches([' ', '-']).is_empty() => {
                LABEL
            }
            _ if asm::number(word).is_some() => NUMBER,
            (Self::Z80, None) if before.is_empty() || is_defined && before.trim().is_empty() => {
                LABEL
            }
            _ => PLAIN,
        };
        (length, colour)
    }
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || "_.".contains(character)
}

/// The word that holds a character of a line. It is empty if that character is not in a word.
pub fn word_at(line: &str, column: usize) -> &str {
    let is_outside = |it: char| !is_in_word(it) && !"&#$".contains(it);
    let Some((at, _)) = line
        .char_indices()
        .nth(column)
        .filter(|it| !is_outside(it.1))
    else {
        return "";
    };
    let start = line[..at].trim_end_matches(|it| !is_outside(it)).len();
    line[start..].split(is_outside).next().unwrap_or_default()
}

/// A line with spaces in place of its tabs and other control characters.
fn printable(line: &str) -> String {
    let mut characters = Vec::new();
    for character in line.chars().take(LONGEST_LINE) {
        characters.push(if character.is_control() {
            ' '
        } else {
            character
        });
        if character == '\t' {
            characters.resize(characters.len().next_multiple_of(TAB_COLUMNS), ' ');
        }
    }
    String::from_iter(characters)
}
