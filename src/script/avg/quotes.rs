//! Finds where quoted texts start and end. A text starts only at the start of an argument, so a
//! quotation mark inside a word is an ordinary character.

use super::arguments::{after, trim};
use super::keywords::Directive;
use crate::diagnostic::{Diagnostic, Span, tr};
use crate::text::closing_quote;

pub const LINE_BREAK: &str = "{/}";

pub fn is_quoted(span: &Span) -> bool {
    span.text().chars().next().and_then(closing_quote).is_some()
}

/// The length of the quoted text that `text` starts with, both marks included. It is `None` if
/// there is no such text, or if a line that starts with a directive comes before the closing mark.
fn quoted_length(text: &str) -> Option<usize> {
    let mut characters = text.char_indices();
    let (_, opening) = characters.next()?;
    let (closing, mut depth) = (closing_quote(opening)?, 0);
    while let Some((at, character)) = characters.next() {
        match character {
            '\\' if text[at + 1..].starts_with(['\\', '"']) => _ = characters.next(),
            '\n' if starts_with_directive(&text[at + 1..]) => return None,
            _ if character == closing && depth == 0 => return Some(at + closing.len_utf8()),
            _ if character == closing => depth -= 1,
            _ if character == opening => depth += 1,
            _ => {}
        }
    }
    None
}

fn starts_with_directive(text: &str) -> bool {
    let line = text.trim_start_matches(|it: char| it.is_whitespace() && it != '\n');
    let word = line.strip_prefix('#').map(|rest| {
        let mut words = rest.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        words.next().unwrap_or_default()
    });
    word.is_some_and(|word| Directive::find(word).is_some())
}

/// Splits the arguments that start at `rest`, at the commas outside brackets and quotes. A quoted
/// text may run on past the end of `rest`, into the next lines of its file.
///
/// Returns the arguments, and the span of them all without the comment that may follow.
pub fn split_arguments(rest: &Span) -> (Vec<Span>, Span) {
    let (source, first) = (rest.source(), rest.range().start);
    let text = source.text();
    let (mut arguments, mut start, mut at) = (Vec::new(), first, first);
    let (mut in_brackets, mut is_blank, mut is_unclosed) = (false, true, false);
    while let Some(character) = text[at..].chars().next().filter(|it| !";\n".contains(*it)) {
        let opens_text = is_blank && !is_unclosed && closing_quote(character).is_some();
        let quoted = opens_text.then(|| quoted_length(&text[at..])).flatten();
        // After a text that never ends, the line is at fault, and is not searched again.
        is_unclosed |= opens_text && quoted.is_none();
        is_blank &= character.is_whitespace();
        match character {
            '(' | ')' => in_brackets = character == '(',
            ',' if !in_brackets => {
                arguments.push(trim(&source.span(start..at)));
                (start, is_blank) = (at + 1, true);
            }
            _ => {}
        }
        at += quoted.unwrap_or(character.len_utf8());
    }
    let last = trim(&source.span(start..at));
    arguments.extend((!last.text().is_empty()).then_some(last));
    (arguments, trim(&source.span(first..at)))
}

/// Extends an argument that is the rest of its line to the end of the quoted text that it starts, if
/// that goes on in the next line.
pub fn with_next_lines(argument: &Span) -> Span {
    let (source, range) = (argument.source(), argument.range());
    let is_continued = !source.text()[range.end..].trim_start().starts_with(';');
    let length = quoted_length(&source.text()[range.start..]).filter(|_| is_continued);
    source.span(range.start..range.end.max(range.start + length.unwrap_or(0)))
}

/// Splits an argument into the quoted text that it starts with, marks included, and what follows.
pub fn split_quoted(argument: &Span) -> Option<(Span, Span)> {
    let length = quoted_length(argument.text())?;
    Some((argument.slice(0..length), trim(&after(argument, length))))
}

/// What stands between the marks of an argument that [`is_quoted`].
pub fn inside(argument: &Span) -> Result<Span, Diagnostic> {
    let opening = argument.text().chars().next().unwrap_or('"');
    let closing = closing_quote(opening).unwrap_or('"');
    let Some((quoted, surplus)) = split_quoted(argument) else {
        let message = tr!(
            "this text has no closing `{closing}`",
            "il manque le `{closing}` qui termine ce texte"
        );
        let mark = argument.slice(0..opening.len_utf8());
        return Err(Diagnostic::error("unclosed-text", message).at(&mark));
    };
    if !surplus.text().is_empty() {
        let message = tr!(
            "the text has ended before this",
            "le texte s'est terminé juste avant ceci"
        );
        let hint = tr!(
            "inside a text, write a quotation mark as `\\\"`; between two arguments, put a comma",
            "dans un texte, un guillemet s'écrit `\\\"` ; entre deux arguments, mettez une virgule"
        );
        return Err(Diagnostic::error("unexpected-text", message)
            .at(&surplus)
            .hint(hint));
    }
    let inside = quoted.slice(opening.len_utf8()..quoted.text().len() - closing.len_utf8());
    // French typography puts a space inside each guillemet.
    Ok(if opening == '«' {
        trim(&inside)
    } else {
        inside
    })
}

/// The characters that a stretch of a quoted text stands for. A line break, with the spaces round
/// it, becomes one space.
pub fn unescaped(text: &str) -> String {
    let text = text.replace(LINE_BREAK, "\\n");
    let (mut plain, mut characters) = (String::new(), text.chars().peekable());
    while let Some(character) = characters.next() {
        match character {
            '\\' => plain.push(match characters.next_if(|next| "\\\"n{}".contains(*next)) {
                Some('n') => '\n',
                escaped => escaped.unwrap_or('\\'),
            }),
            '\n' => {
                plain.truncate(plain.trim_end_matches([' ', '\t']).len());
                while characters.next_if(|next| next.is_whitespace()).is_some() {}
                if !plain.ends_with('\n') {
                    plain.push(' ');
                }
            }
            _ => plain.push(character),
        }
    }
    plain
}
