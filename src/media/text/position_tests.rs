//! Spans give the line and the column that an editor shows, whatever decoding did to the text.

use super::decode;
use crate::diagnostic::{Diagnostic, Position, Source, Span};
use unicode_normalization::UnicodeNormalization;

fn source(bytes: impl AsRef<[u8]>) -> Source {
    decode("a".as_ref(), bytes.as_ref()).unwrap()
}

fn find(source: &Source, word: &str) -> Span {
    let start = source.text().find(word).unwrap();
    source.span(start..start + word.len())
}

fn numbers(position: Position) -> [usize; 3] {
    [position.line, position.column, position.utf16_column]
}

#[test]
fn a_word_is_where_the_editor_shows_it() {
    for (text, start) in [
        ("a\r\n\r\nb word\r\n", [3, 3, 3]),
        ("a\r\rb word", [3, 3, 3]),
        ("a\r\r\nword", [3, 1, 1]),
        ("e\u{301}te\u{301} word", [1, 7, 7]),
        ("e\u{200b}\u{301} word", [1, 5, 5]),
        ("\u{200b}\u{2060}word\u{200b}", [1, 3, 3]),
        ("\u{feff}word", [1, 1, 1]),
        ("\u{feff}a\n\u{feff}word", [2, 2, 2]),
        ("a\x0bb\u{2028}c\u{2029}word", [1, 7, 7]),
        ("a\u{2028}b\r\nword", [2, 1, 1]),
        ("🗝 word", [1, 3, 4]),
    ] {
        let marked = format!("\u{feff}{}", text.trim_start_matches('\u{feff}'));
        let utf16 = Vec::from_iter(marked.encode_utf16().flat_map(u16::to_le_bytes));
        for source in [source(text), source(utf16)] {
            let (span, [line, column, utf16]) = (find(&source, "word"), start);
            assert_eq!(numbers(span.start_position()), start, "{text:?}");
            assert_eq!(numbers(span.end_position()), [line, column + 4, utf16 + 4]);
            assert_eq!([span.line(), span.column()], [line, column]);
            assert_eq!(span.to_string(), format!("a:{line}:{column}"));
            let message = Diagnostic::error("example", "bad").at(&span).to_string();
            assert!(message.contains(&format!(" {span}\n")), "{message}");
            assert!(!message.contains(['\r', '␍']), "{message}");
        }
    }
}

#[test]
fn a_span_covers_its_accents_and_a_line_ends_before_its_cr() {
    let source = source("cle\u{301}\r\nb");
    assert_eq!(find(&source, "clé").end_position().column, 5);
    assert_eq!(find(&source, "clé").length(), 4);
    let line = source.lines().next().unwrap();
    assert_eq!(numbers(line.slice(4..4).start_position()), [1, 5, 5]);
}

#[test]
fn a_message_gives_the_column_in_a_very_long_line() {
    let source = source("a\u{2028}".repeat(6000) + "word");
    let message = Diagnostic::error("example", "bad").at(&find(&source, "word"));
    assert!(message.to_string().contains(" a:1:12001\n"), "{message}");
}

#[test]
fn any_mixture_is_normalised_and_keeps_its_positions() {
    let alphabet = Vec::from_iter(
        "xeé \r\n\x0b\u{2028}\u{200b}\u{feff}\u{301}\u{327}\u{212b}\u{1100}\u{1161}🗝".chars(),
    );
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let mut some = || String::from_iter((0..8).map(|_| random.choice(&alphabet).unwrap()));
        let (before, after) = (format!("a{}", some()), some());
        let text = format!("{before}#{after}");
        let source = source(&text);
        let plain = (text.replace("\r\n", "\n"))
            .replace(['\r', '\x0b', '\u{2028}'], "\n")
            .replace(['\u{200b}', '\u{feff}'], "");
        assert_eq!(source.text(), String::from_iter(plain.nfc()));
        let before = before.replace("\r\n", "\n");
        let lines = Vec::from_iter(before.split(['\r', '\n']));
        let last = lines[lines.len() - 1];
        let columns = [last.chars().count(), last.encode_utf16().count()];
        assert_eq!(
            numbers(find(&source, "#").start_position()),
            [lines.len(), columns[0] + 1, columns[1] + 1],
            "{text:?}"
        );
    }
}
