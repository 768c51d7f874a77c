//! Loads dedale's 8x8 font from `roms/font.txt`, and reduces text to the characters that it has.

use std::collections::BTreeMap;
use std::sync::LazyLock;
use unicode_normalization::{UnicodeNormalization, is_nfc};

pub const NO_BREAK_SPACE: char = '\u{a0}';

static GLYPHS: LazyLock<BTreeMap<char, [u8; 8]>> = LazyLock::new(|| {
    let lines = include_str!("../../roms/font.txt").lines();
    let lines: Vec<_> = lines
        .filter(|line| !line.is_empty() && !line.starts_with("//"))
        .collect();
    lines.chunks(9).flat_map(parse_strip).collect()
});

/// Parses one strip of the font file: a line that names some characters, then eight lines that draw
/// them side by side.
fn parse_strip(lines: &[&str]) -> Vec<(char, [u8; 8])> {
    let names = lines[0].split_whitespace();
    let mut glyphs: Vec<_> = names.map(|name| (character_named(name), [0; 8])).collect();
    for (row, line) in lines[1..].iter().enumerate() {
        for ((_, glyph), pixels) in glyphs.iter_mut().zip(line.split_whitespace()) {
            let bits = pixels.bytes().map(|pixel| u8::from(pixel == b'#'));
            glyph[row] = bits.fold(0, |byte, bit| byte << 1 | bit);
        }
    }
    glyphs
}

fn character_named(name: &str) -> char {
    let character = match name.strip_prefix("U+") {
        Some(code) => u32::from_str_radix(code, 16).ok().and_then(char::from_u32),
        None => name.parse().ok(),
    };
    character.expect("font.txt names each glyph by its character or its code")
}

/// A character's rows of pixels from the top, with the leftmost pixel in bit 7.
pub fn glyph(character: char) -> Option<[u8; 8]> {
    GLYPHS.get(&character).copied()
}

/// Every character of the font with its glyph, in Unicode's order. Only the two spaces look alike.
pub fn glyphs() -> impl Iterator<Item = (char, [u8; 8])> {
    GLYPHS.iter().map(|(&character, &glyph)| (character, glyph))
}

/// Rewrites text with only the font's characters and line breaks. Typographic punctuation becomes
/// its plain equivalent, and any other missing character becomes `?`. Also returns those missing
/// characters.
pub fn printable(text: &str) -> (String, Vec<char>) {
    let mut printed = String::with_capacity(text.len());
    let mut missing = Vec::new();
    let composed = (!is_nfc(text)).then(|| String::from_iter(text.nfc()));
    for character in composed.as_deref().unwrap_or(text).chars() {
        match character {
            ' '..='~' => printed.push(character),
            '‘' | '’' | '‚' | 'ʼ' | '′' | '´' => printed.push('\''),
            '“' | '”' | '„' | '″' => printed.push('"'),
            '‹' => printed.push('<'),
            '›' => printed.push('>'),
            '‐'..='―' | '−' => printed.push('-'),
            '…' => printed.push_str("..."),
            'º' => printed.push('°'),
            '\u{2007}' | '\u{202f}' => printed.push(NO_BREAK_SPACE),
            '\t' | '\u{2000}'..='\u{200a}' => printed.push(' '),
            // The soft hyphen and the zero-width spaces are dropped.
            '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}' => {}
            known if known == '\n' || GLYPHS.contains_key(&known) => printed.push(known),
            unknown => {
                printed.push('?');
                missing.push(unknown);
            }
        }
    }
    missing.sort_unstable();
    missing.dedup();
    (printed, missing)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn has_ascii_and_french_in_both_cases() {
        let french = "àâæçéèêëîïôœùûüÿ";
        let wanted = format!("{french}{}«»°€£ñ¿¡ßöì▲▼◄►█", french.to_uppercase());
        for character in (' '..='~').chain(wanted.chars()) {
            assert!(glyph(character).is_some(), "{character}");
        }
        assert_eq!(glyph('_'), Some([0, 0, 0, 0, 0, 0, 0, 0xFF]));
        assert_eq!(glyph('T').unwrap()[1], 0b1111_1100);
    }

    #[test]
    fn no_two_glyphs_are_alike_even_in_inverse() {
        let mut seen = BTreeMap::new();
        for (character, glyph) in glyphs().filter(|&(c, _)| c != NO_BREAK_SPACE && c != '█') {
            assert_eq!(seen.insert(glyph, character), None, "{character}");
            assert_eq!(seen.insert(glyph.map(|row| !row), character), None);
        }
    }

    #[test]
    fn typography_is_made_printable() {
        let (text, missing) = printable("L’e\u{301}te\u{301}…\t“a” – 5\u{202f}€\nΩ\x1bΩ");
        assert_eq!(text, "L'été... \"a\" - 5\u{a0}€\n???");
        assert_eq!(missing, ['\x1b', 'Ω']);
    }
}
