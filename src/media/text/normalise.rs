//! Normalises decoded text, so that parsers see one form of line end and one form of each accent.

use super::CTRL_Z;
use crate::diagnostic::Source;
use std::path::Path;
use unicode_normalization::char::canonical_combining_class;
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc, is_nfc_quick};

/// The characters that word processors write for a line break.
const SOFT_BREAKS: [char; 3] = ['\x0b', '\u{2028}', '\u{2029}'];
/// Characters with no width. Pasting from a web page leaves the first two, and joining files leaves
/// the last, a byte-order mark.
const INVISIBLE: [char; 3] = ['\u{200b}', '\u{2060}', '\u{feff}'];

/// Makes the source that parsers read: its lines end in `\n`, it has no invisible characters, and
/// its accents are composed.
pub fn normalised(path: &Path, text: &str) -> Source {
    // A lone CR ends a line in an editor. Replacing it with LF moves nothing, so it needs no edit.
    let lines = without_final_ctrl_z(text).split("\r\n");
    let lines = Vec::from_iter(lines.map(|line| line.replace('\r', "\n")));
    let file = Source::new(path, lines.join("\r\n"));
    let edits = file.text().char_indices().filter_map(|(at, character)| {
        let range = at..at + character.len_utf8();
        match character {
            '\r' => Some((at..at + "\r\n".len(), "\n")),
            _ if SOFT_BREAKS.contains(&character) => Some((range, "\n")),
            _ if INVISIBLE.contains(&character) => Some((range, "")),
            _ => None,
        }
    });
    with_composed_accents(file.edited(edits))
}

/// Cuts the text at a Ctrl-Z that is followed only by white space and more of them.
fn without_final_ctrl_z(text: &str) -> &str {
    let ctrl_z = char::from(CTRL_Z);
    let body = text.trim_end_matches(|last: char| last == ctrl_z || last.is_whitespace());
    let end = text[body.len()..].find(ctrl_z);
    end.map_or(text, |at| &text[..body.len() + at])
}

/// Converts to Unicode's form NFC one letter at a time, so that each keeps its position in the file.
fn with_composed_accents(source: Source) -> Source {
    let text = source.text();
    if is_nfc(text) {
        return source;
    }
    // Such a character never combines with those before it.
    let starts_letter = |character: char| {
        canonical_combining_class(character) == 0
            && is_nfc_quick(std::iter::once(character)) == IsNormalized::Yes
    };
    let ends = text.match_indices(starts_letter).map(|(at, _)| at);
    let mut start = 0;
    let letters = (ends.chain([text.len()])).map(|end| std::mem::replace(&mut start, end)..end);
    let decomposed = letters.filter(|letter| !is_nfc(&text[letter.clone()]));
    source.edited(decomposed.map(|letter| (letter.clone(), String::from_iter(text[letter].nfc()))))
}
