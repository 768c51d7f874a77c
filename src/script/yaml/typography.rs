//! Undoes what a word processor or a web page does to YAML's own punctuation.

use crate::diagnostic::Source;

const NO_BREAK_SPACES: [char; 2] = ['\u{a0}', '\u{202f}'];

/// Restores plain spaces, dashes and quotes. Each character is replaced by exactly one, so lines
/// and columns do not move.
pub fn plain(source: &Source) -> Source {
    let lines = source.text().split('\n').map(plain_line);
    source.with_characters_replaced(&Vec::from_iter(lines).join("\n"))
}

fn plain_line(line: &str) -> String {
    let (head, rest) = line.split_at(value_start(line));
    let (value, margin) = rest.split_at(rest.trim_end().len());
    let head = head.replace(NO_BREAK_SPACES, " ").replace('–', "-");
    let margin = margin.replace(NO_BREAK_SPACES, " ");
    let inside = value.strip_prefix('“').and_then(|it| it.strip_suffix('”'));
    match inside.filter(|it| !head.trim().is_empty() && !it.contains(['“', '”', '"', '\\'])) {
        Some(inside) => format!("{head}\"{inside}\"{margin}"),
        None => format!("{head}{value}{margin}"),
    }
}

/// The offset at which a line's value starts: after the indentation, the dashes of lists, and a
/// one-word key with its colon.
fn value_start(line: &str) -> usize {
    let mut rest = line.trim_start();
    while let Some(item) = after_sign(rest, &['-', '–']) {
        rest = item;
    }
    let after_key =
        rest.trim_start_matches(|next: char| next.is_alphanumeric() || "_-".contains(next));
    line.len()
        - after_sign(after_key.trim_start(), &[':'])
            .unwrap_or(rest)
            .len()
}

/// The text after one of `signs`, if `text` starts with one that is followed by a space or by the
/// end of the line.
fn after_sign<'a>(text: &'a str, signs: &[char]) -> Option<&'a str> {
    let rest = text.strip_prefix(signs)?;
    (rest.chars().next().is_none_or(char::is_whitespace)).then(|| rest.trim_start())
}
