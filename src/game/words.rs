//! Normalises the words that the player types, and encodes the contents of text variables.

use super::{Direction, Language, MAX_TEXT_LENGTH};
use crate::text::{folded, unaccented};
use encoding_rs::WINDOWS_1252;

/// A command that takes no object, to which an author may give more words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CommandWord {
    Direction(Direction),
    Go,
    Back,
    Look,
    Inventory,
    Wait,
    Again,
    Undo,
    Save,
    Load,
    Restart,
    Help,
    Yes,
    No,
    Score,
    Exits,
    Transcript,
    Quit,
    Oops,
}

/// The articles, pronouns and prepositions of a language, in lists that commas separate.
pub struct SmallWords {
    pub fillers: &'static str,
    /// Words that may join two objects, but more often join two words of one name.
    pub weak_joiners: &'static str,
    /// Prepositions that join the two objects of a command.
    pub strong_joiners: &'static str,
}

impl SmallWords {
    pub fn of(language: Language) -> Self {
        match language {
            Language::French => Self {
                fillers: "LE, LA, LES, L', L, UN, UNE, CE, CET, CETTE, CES, MON, MA, MES, SON, SA, \
                    SES, JE, J', J, TU, VOUS, ON, ME, M', TE, T', SE, S', MOI, TOI, VEUX, PARTIE, JEU",
                weak_joiners: "DE, D', D, DU, DES, EN",
                strong_joiners: "AVEC, A, AU, AUX, SUR, DANS, SOUS, PAR, VERS, CONTRE",
            },
            Language::English => Self {
                fillers: "THE, A, AN, SOME, MY, THIS, THAT, I, PLEASE, GAME",
                weak_joiners: "OF",
                strong_joiners: "WITH, TO, ON, ONTO, IN, INTO, AT, FROM, USING, ABOUT, UNDER",
            },
        }
    }

    fn contains(&self, word: &str) -> bool {
        let lists = [self.fillers, self.weak_joiners, self.strong_joiners];
        (lists.iter()).any(|list| list.split(", ").any(|it| it.eq_ignore_ascii_case(word)))
    }
}

/// What follows the verb of a sentence.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Typed {
    /// The line without its accents, from its first character that is not a space to the end of its
    /// last word.
    pub text: String,
    /// The line as in `text`, without the small words that it starts with.
    pub name: String,
    /// The form in which the line is compared: see [`key`].
    pub key: String,
    /// The value of the last word, if that is all digits and at most 32,767. A `-` just before it
    /// makes it negative.
    pub number: Option<i16>,
}

impl Typed {
    pub fn new(line: &str, language: Language) -> Self {
        let line = unaccented(line);
        let mut words = Vec::new();
        let mut start = 0;
        for run in line.split_inclusive(|it: char| !it.is_ascii_alphanumeric()) {
            let word = run.trim_end_matches(|it: char| !it.is_ascii_alphanumeric());
            if !word.is_empty() {
                words.push((start, word, if run.ends_with('\'') { run } else { word }));
            }
            start += run.len();
        }
        let Some((last_start, last, _)) = words.pop() else {
            return Self::default();
        };
        let small_words = SmallWords::of(language);
        words.retain(|(_, _, spelt)| !small_words.contains(spelt));
        words.push((last_start, last, last));

        let end = last_start + last.len();
        let sign = if line[..last_start].ends_with('-') {
            -1
        } else {
            1
        };
        let key: Vec<_> = words.iter().map(|(_, word, _)| *word).collect();
        Self {
            text: line[..end].trim_start_matches(' ').to_owned(),
            name: line[words[0].0..end].to_owned(),
            key: key.join(" ").to_ascii_uppercase(),
            number: last.parse().ok().map(|number: i16| sign * number),
        }
    }

    /// Whether the line's key is `key`, or is `key` followed by a number.
    pub fn matches(&self, key: &str) -> bool {
        let before_number = self.number.and(self.key.rsplit_once(' '));
        self.key == key || before_number.is_some_and(|(before, _)| before == key)
    }
}

/// The form in which lines are compared: their words in capitals, separated by one space. Small
/// words are left out, unless one is the last word.
pub fn key(line: &str, language: Language) -> String {
    Typed::new(line, language).key
}

/// Whether tools take two names for the same: case, accents and `_` for a space do not matter.
pub fn same_name(one: &str, other: &str) -> bool {
    folded(&one.replace('_', " ")) == folded(&other.replace('_', " "))
}

/// Encodes a character for a text variable. The encoding is Windows-1252 rather than the font's, so
/// that it is the same in every build of a game.
pub fn byte(character: char) -> u8 {
    match character {
        '\n' | '\u{a0}' => b' ',
        ' '..='~' => character as u8,
        // The web player only carries texts from one state to another, and does without the tables.
        _ if cfg!(dedale_player) => character as u8,
        _ if character.is_control() => b'?',
        _ => match WINDOWS_1252.encode(character.encode_utf8(&mut [0; 4])) {
            (bytes, _, false) => bytes[0],
            _ => b'?',
        },
    }
}

pub fn from_bytes(bytes: &[u8]) -> String {
    if cfg!(dedale_player) {
        return bytes.iter().copied().map(char::from).collect();
    }
    let (text, _) = WINDOWS_1252.decode_without_bom_handling(bytes);
    text.into_owned()
}

/// The text as a text variable would hold it: cut to [`MAX_TEXT_LENGTH`] characters, each encoded
/// by [`byte`].
pub fn kept(text: &str) -> String {
    from_bytes(&Vec::from_iter(
        text.chars().take(MAX_TEXT_LENGTH).map(byte),
    ))
}

/// The byte that stands for a character in comparisons. For a letter it is the capital without an
/// accent, so `œ` gives `O`.
pub fn plain(character: char) -> u8 {
    let stored = byte(character);
    match unaccented(&from_bytes(&[stored])).bytes().next() {
        Some(letter) if letter.is_ascii_alphabetic() => letter.to_ascii_uppercase(),
        _ => stored,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_keeps_the_words_that_matter() {
        let typed = Typed::new("  à l'Écurie du roi -12 !", Language::French);
        assert_eq!(typed.text, "a l'Ecurie du roi -12");
        assert_eq!(typed.name, "Ecurie du roi -12");
        assert_eq!(typed.number, Some(-12));
        assert!(typed.matches("ECURIE ROI 12") && typed.matches("ECURIE ROI"));
        assert!(!typed.matches("ECURIE"));
        assert_eq!(key("le son", Language::French), "SON");
        assert_eq!(key("to the old_mill", Language::English), "OLD MILL");
        assert_eq!(Typed::new(" ? ", Language::English), Typed::default());
    }

    #[test]
    fn a_text_variable_holds_western_text_of_a_bounded_length() {
        assert_eq!(kept("Cœur\u{a0}à 5 €\n▲"), "Cœur à 5 € ?");
        assert_eq!(kept(&"é".repeat(99)).chars().count(), MAX_TEXT_LENGTH);
        assert_eq!(['é', 'Ç', 'z', '7'].map(plain), *b"ECZ7");
    }
}
