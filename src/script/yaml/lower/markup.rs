//! Splits a text into tokens at its markup, and removes emoji.

use crate::media::font;
use crate::script::yaml::scalar::{Scalar, is_word_character};
use crate::text::is_emoji;

/// How far to look for the end of a piece of markup. The limit keeps a long text quick to scan.
const LONGEST: usize = 400;

pub enum Token {
    Words(Scalar),
    /// From a `v_` or a `t_` to the end of its word.
    Variable(Scalar),
    LineBreak,
    /// These three hold what is between `{{ }}`, `[[ ]]` and `<< >>`.
    Braces(Scalar),
    Brackets(Scalar),
    Angles(Scalar),
}

pub fn tokens(text: &Scalar) -> Vec<Token> {
    let whole = text.text();
    let (mut tokens, mut start, mut at) = (Vec::new(), 0, 0);
    let mut is_bold = false;
    while let Some(character) = whole[at..].chars().next() {
        let rest = &whole[at..];
        let rest = &rest[..rest.floor_char_boundary(LONGEST)];
        let found = if rest.starts_with("**") && (is_bold || opens_bold(rest)) {
            is_bold = !is_bold;
            Some((None, 2))
        } else {
            markup(text, rest).map(|(token, length)| (Some(token), length))
        };
        match found {
            Some((token, length)) => {
                tokens.push(Token::Words(text.part(&whole[start..at])));
                tokens.extend(token);
                at += length;
                start = at;
            }
            None => at += character.len_utf8(),
        }
    }
    tokens.push(Token::Words(text.part(&whole[start..])));
    tokens
}

/// Whether `rest` opens Discord's `**bold**`, whose stars are dropped.
fn opens_bold(rest: &str) -> bool {
    !rest[2..].starts_with([' ', '*', '\n']) && rest[2..].contains("**")
}

/// The markup that `rest` starts with, and its length.
fn markup(text: &Scalar, rest: &str) -> Option<(Token, usize)> {
    let (close, token): (_, fn(Scalar) -> Token) = match rest.get(..2)? {
        "{{" => ("}}", Token::Braces),
        "[[" => ("]]", Token::Brackets),
        "<<" => (">>", Token::Angles),
        "+n" if rest.starts_with("+n+") => return Some((Token::LineBreak, 3)),
        "v_" | "t_" => {
            let length = rest.find(|it| !is_word_character(it)).unwrap_or(rest.len());
            return Some((Token::Variable(text.part(&rest[..length])), length));
        }
        _ => return None,
    };
    let inside = &rest[2..][..rest[2..].find(close)?];
    Some((token(text.part(inside)), inside.len() + 4))
}

/// Removes emoji, and the extra space that each would leave. `before` is the character before the
/// text on its line.
pub fn without_emoji(text: &str, before: Option<char>) -> String {
    let mut kept = String::with_capacity(text.len());
    let mut characters = text.chars().peekable();
    let mut has_dropped = false;
    while let Some(character) = characters.next() {
        let is_pictured =
            characters.peek() == Some(&'\u{fe0f}') && font::glyph(character).is_none();
        if is_pictured || is_decoration(character) {
            has_dropped = true;
            continue;
        }
        let follows_a_gap = matches!(
            kept.chars().last().or(before),
            None | Some(' ' | '\n' | '(')
        );
        if has_dropped && follows_a_gap && character == ' ' {
            continue;
        }
        if std::mem::take(&mut has_dropped) && matches!(character, '.' | ',' | ')' | '\n') {
            kept.truncate(kept.trim_end_matches(' ').len());
        }
        kept.push(character);
    }
    kept
}

/// Whether a character is an emoji, or one of the symbols that authors use in the same way, such
/// as `★`, `✓` and `●`, which Unicode does not count as emoji.
fn is_decoration(character: char) -> bool {
    let is_symbol = matches!(character,
        '\u{2194}'..='\u{21aa}' | '\u{231a}'..='\u{23ff}' | '\u{25aa}'..='\u{25fe}'
        | '\u{2600}'..='\u{27bf}' | '\u{2b00}'..='\u{2bff}' | '\u{1f000}'..='\u{1faff}');
    (is_symbol || is_emoji(character)) && font::glyph(character).is_none()
}
