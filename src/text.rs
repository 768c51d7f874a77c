//! Comparing and typing text without regard to accents.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The text as a keyboard without accents types it: `Clé d’œil…` gives `Cle d'oeil...`.
pub fn unaccented(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for character in text
        .nfkd()
        .filter(|&character| !is_combining_mark(character))
    {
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

/// Capitals without accents, with each run of spaces and line breaks as one space.
pub fn folded(text: &str) -> String {
    unaccented(text)
        .to_uppercase()
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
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

/// A name without the quotes round it, if it has any.
pub fn unquoted(name: &str) -> &str {
    let mut characters = name.chars();
    match characters.next().and_then(closing_quote) {
        Some(closing) if characters.next_back() == Some(closing) => characters.as_str().trim(),
        _ => name,
    }
}

/// The text with `�` for each control character but the line break, so that no terminal obeys it.
pub fn harmless(text: &str) -> String {
    text.replace(
        |character: char| character.is_control() && character != '\n',
        "\u{fffd}",
    )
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
}
