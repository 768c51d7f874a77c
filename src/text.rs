//! Helpers for plain text: removing accents, quoting, and parsing numbers.

use unicode_properties::emoji::{UnicodeEmoji, is_text_presentation_selector};

/// Spells text as a keyboard without accents would type it: `Clé d’œil…` gives `Cle d'oeil...`.
/// Characters with no such spelling are kept.
///
/// A game's vocabulary is built from the result, so changing a spelling changes its discs.
pub fn unaccented(text: &str) -> String {
    if text.is_ascii() {
        return text.to_owned();
    }
    let mut plain = String::with_capacity(text.len());
    for character in base_letters(text) {
        match character {
            'œ' => plain.push_str("oe"),
            'Œ' => plain.push_str("OE"),
            'æ' => plain.push_str("ae"),
            'Æ' => plain.push_str("AE"),
            'ß' => plain.push_str("ss"),
            '‘' | '’' | '‚' | 'ʼ' => plain.push('\''),
            '“' | '”' | '„' | '«' | '»' => plain.push('"'),
            '‐'..='―' | '−' => plain.push('-'),
            other => plain.push(other),
        }
    }
    plain
}

/// The characters of a text once they are decomposed, without the combining marks.
#[cfg(not(dedale_player))]
fn base_letters(text: &str) -> impl Iterator<Item = char> {
    use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};
    text.nfkd().filter(|&it| !is_combining_mark(it))
}

/// The web player asks the browser, since Unicode's tables would make it a third larger.
#[cfg(dedale_player)]
#[allow(unsafe_code, reason = "imports are declared as unsafe")]
fn base_letters(text: &str) -> impl Iterator<Item = char> {
    #[link(wasm_import_module = "page")]
    unsafe extern "C" {
        /// One of the base letters of a character, or 0 past the last.
        safe fn base_letter(character: u32, index: u32) -> u32;
    }
    let letters = |it: char| (0..).map(move |index| base_letter(it.into(), index));
    let codes = (text.chars()).flat_map(move |it| letters(it).take_while(|&code| code != 0));
    codes.filter_map(char::from_u32)
}

/// Removes the differences of case and accents, and leaves the spacing as it is.
pub fn folded_letters(text: &str) -> String {
    unaccented(text).to_uppercase()
}

/// Normalises text for comparison: upper case, no accents, and one space between words.
pub fn folded(text: &str) -> String {
    // Most texts are one plain word, and a script's reader folds thousands at each keystroke.
    if text.bytes().all(|byte| byte.is_ascii_graphic()) {
        return text.to_ascii_uppercase();
    }
    folded_letters(text)
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

/// Whether a character is an emoji, or one of those that join, vary and tag them. Unicode also
/// counts digits, `#`, `*`, `©`, `®` and `™`, but those are ordinary text.
pub fn is_emoji(character: char) -> bool {
    let is_text = character.is_ascii() || matches!(character, '©' | '®' | '™');
    !is_text && character.is_emoji_char_or_emoji_component()
        || is_text_presentation_selector(character)
}

/// The mark that closes a quotation which starts with `opening`, as typed or as a word processor sets it.
pub fn closing_quote(opening: char) -> Option<char> {
    match opening {
        '"' => Some('"'),
        '“' => Some('”'),
        '«' => Some('»'),
        _ => None,
    }
}

/// Writes text as a replay's string literal, in double quotes and with escapes.
pub fn quoted(text: &str) -> String {
    let escaped = text.replace('\\', "\\\\").replace('"', "\\\"");
    format!("\"{}\"", escaped.replace('\n', "\\n"))
}

/// The character that a backslash and `letter` stand for, in a text that is to be typed on the CPC.
pub fn escape_meaning(letter: char) -> Option<char> {
    match letter {
        'n' => Some('\n'),
        '\\' => Some('\\'),
        _ => None,
    }
}

/// Replaces the escapes in a text that has no quotes round it. A backslash that starts no escape
/// stands for the CPC's backslash key.
pub fn unescaped(text: &str) -> String {
    let (mut plain, mut characters) = (String::new(), text.chars().peekable());
    while let Some(character) = characters.next() {
        let letter =
            characters.next_if(|&next| character == '\\' && escape_meaning(next).is_some());
        plain.push(letter.and_then(escape_meaning).unwrap_or(character));
    }
    plain
}

/// Removes the quotes round a name, if it has any.
pub fn unquoted(name: &str) -> &str {
    let mut characters = name.chars();
    match characters.next().and_then(closing_quote) {
        Some(closing) if characters.next_back() == Some(closing) => characters.as_str().trim(),
        _ => name,
    }
}

/// Replaces each control character except the line break with `�`, so that printing the text cannot
/// send commands to a terminal.
pub fn harmless(text: &str) -> String {
    text.replace(
        |character: char| character.is_control() && character != '\n',
        "\u{fffd}",
    )
}

/// Parses a number in decimal, in binary after `%`, or in hexadecimal after `&`, `#` or `0x`. One
/// that overflows is clamped to ±`i64::MAX`, so that the caller reports it as out of range.
pub fn parse_number(text: &str) -> Option<i64> {
    let (sign, unsigned) = match text.strip_prefix(['-', '–', '−']) {
        Some(unsigned) => (-1, unsigned),
        None => (1, text.strip_prefix('+').unwrap_or(text)),
    };
    let prefixes = [
        ("%", 2),
        ("&", 16),
        ("#", 16),
        ("0x", 16),
        ("0X", 16),
        ("", 10),
    ];
    let (digits, radix) = (prefixes.into_iter())
        .find_map(|(prefix, radix)| Some((unsigned.strip_prefix(prefix)?, radix)))?;
    let is_number = !digits.is_empty() && digits.chars().all(|digit| digit.is_digit(radix));
    is_number.then(|| sign * i64::from_str_radix(digits, radix).unwrap_or(i64::MAX))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn accents_ligatures_and_typography_are_spelt_plainly() {
        assert_eq!(
            unaccented("Clé d’œil…\u{a0}– e\u{301}"),
            "Cle d'oeil... - e"
        );
        assert_eq!(folded(" Une\n pièce "), "UNE PIECE");
    }

    #[test]
    fn emoji_include_their_joiners_but_not_digits_or_trade_marks() {
        let emoji = "🗝‼⁉ℹ⤴⤵\u{200d}\u{20e3}\u{fe0e}\u{fe0f}\u{e0020}\u{e007f}";
        assert!(emoji.chars().all(is_emoji));
        assert!(!"1#*©®™é€".chars().any(is_emoji));
    }
}
