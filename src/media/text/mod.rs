//! Decodes a text file, whichever editor or machine wrote it. `docs/limits.md` lists what is accepted.

mod normalise;
#[cfg(test)]
mod position_tests;

use super::amsdos;
use crate::diagnostic::{Diagnostic, Source, tr};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use std::path::Path;

/// The limit on a text and all the files that it includes. It is about twenty times the script of a
/// game that fills nine disc sides.
pub const MAX_TEXT_BYTES: usize = 2 << 20;

const CTRL_Z: u8 = 0x1A;
/// The signatures of RTF, of DOCX and ODT, of DOC, and of PDF.
const DOCUMENTS: [&[u8]; 4] = [b"{\\rtf", b"PK\x03\x04", b"\xD0\xCF\x11\xE0", b"%PDF-"];
/// Where these put `é`. Windows-1252 has `Ž` and `‚` there.
const FOREIGN_E_ACUTE: [(u8, &str); 2] = [(0x8E, "Mac OS Roman"), (0x82, "MS-DOS")];

/// Reads UTF-8, UTF-16 with its mark, or Windows-1252. Lines come out ending in `\n`, and accents composed.
pub fn decode(path: &Path, file: &[u8]) -> Result<Source, Diagnostic> {
    let save_as_text = || {
        tr!(
            "save it as plain text, in UTF-8",
            "enregistrez-le en texte brut, en UTF-8"
        )
    };
    let refusal = |cause: String| Diagnostic::in_file(path, cause).hint(save_as_text());
    if DOCUMENTS.iter().any(|start| file.starts_with(start)) {
        return Err(refusal(tr!(
            "this is not a text file, but a word processor's document or an archive",
            "ce n'est pas un fichier texte, mais un document de traitement de texte ou une archive"
        )));
    }
    if file.len() > MAX_TEXT_BYTES {
        let limit = MAX_TEXT_BYTES >> 20;
        let cause = tr!(
            "a text file has at most {limit} MB",
            "un fichier texte fait au plus {limit} Mo"
        );
        return Err(Diagnostic::in_file(path, cause));
    }
    let bytes = without_wrapping(file);
    let (text, encoding, is_damaged) = unmarked_encoding(bytes).decode(bytes);
    let source = normalise::normalised(path, &text);
    if source.text().contains('\0') {
        return Err(refusal(tr!(
            "this is not a text file, or it is UTF-16 without its byte-order mark: it holds zero bytes",
            "ce n'est pas un fichier texte, ou c'est de l'UTF-16 sans sa marque d'ordre : il contient des octets nuls"
        )));
    }
    if is_damaged && let Some(at) = source.text().find(char::REPLACEMENT_CHARACTER) {
        let name = encoding.name();
        let message = tr!(
            "this character is not valid {name}, as the rest of the file is",
            "ce caractère n'est pas en {name}, comme l'est le reste du fichier"
        );
        let hint = tr!(
            "type it again, and save the file",
            "retapez-le, puis enregistrez le fichier"
        );
        return Err(Diagnostic::error(message)
            .at(&source.span(at..at))
            .hint(hint));
    }
    if encoding == WINDOWS_1252
        && let Some(name) = foreign_encoding(bytes)
    {
        return Err(refusal(tr!(
            "its accents look like those of {name}, which is not read",
            "ses accents semblent être ceux de {name}, un codage qui n'est pas lu"
        )));
    }
    Ok(source)
}

/// Removes the header, the Ctrl-Z and the padding that a CPC or MS-DOS puts round a text.
fn without_wrapping(file: &[u8]) -> &[u8] {
    if Encoding::for_bom(file).is_some_and(|(encoding, _)| encoding != UTF_8) {
        return file
            .strip_suffix(&[CTRL_Z])
            .filter(|rest| rest.len() % 2 == 0)
            .unwrap_or(file);
    }
    let bytes = amsdos::strip_header(file);
    let last_block = bytes.len().saturating_sub(amsdos::BLOCK);
    let is_end = |rest: &[u8]| rest[0] == CTRL_Z || rest.iter().all(|&byte| byte == 0);
    let end = (last_block..bytes.len()).find(|&at| is_end(&bytes[at..]));
    // In a file copied from a disc, what follows the end mark is arbitrary padding. In any other
    // file, what follows a Ctrl-Z is kept.
    match end.filter(|_| amsdos::may_be_padded(bytes)) {
        Some(end) => &bytes[..end],
        None => bytes,
    }
}

fn unmarked_encoding(bytes: &[u8]) -> &'static Encoding {
    // No text in Windows-1252 has `Ã©` or `Ã¨`: this is UTF-8, into which something else was pasted.
    let has_utf8_accent = || {
        bytes
            .windows(2)
            .any(|pair| matches!(pair, [0xC3, 0xA7..=0xAA]))
    };
    match std::str::from_utf8(bytes).is_ok() || has_utf8_accent() {
        true => UTF_8,
        false => WINDOWS_1252,
    }
}

/// Windows-1252 takes any bytes, so it would misread these in silence.
fn foreign_encoding(bytes: &[u8]) -> Option<&'static str> {
    let has_windows_accent = bytes.iter().any(|byte| b"\xE0\xE8\xE9".contains(byte));
    let is_inside_a_word = |code: u8| {
        let is_letter = u8::is_ascii_lowercase;
        (bytes.windows(3)).any(|run| run[1] == code && is_letter(&run[0]) && is_letter(&run[2]))
    };
    let found = FOREIGN_E_ACUTE
        .into_iter()
        .find(|&(code, _)| !has_windows_accent && is_inside_a_word(code));
    found.map(|(_, name)| name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_and_line_end_reads_alike() {
        let spellings: [&[u8]; 10] = [
            b"\xc3\xa9\na",
            b"\xef\xbb\xbf\xc3\xa9\r\na",
            b"\xe9\ra\x1a",
            b"\xe9\x0ba\x1a\r\n",
            &[b"\xe9\na", &[0; 125][..]].concat(),
            "e\u{301}\u{2028}\u{200b}a".as_bytes(),
            b"\xff\xfe\xe9\0\r\0\n\0a\0",
            b"\xff\xfe\xe9\0\n\0a\0\x1a",
            b"\xfe\xff\0\xe9\0\n\0a\0\x1a",
            &[b"\xc3\xa9\r\na\x1a", &[b'x'; 122][..]].concat(),
        ];
        for bytes in spellings {
            assert_eq!(decode(Path::new("a"), bytes).unwrap().text(), "é\na");
        }
    }

    #[test]
    fn text_after_a_ctrl_z_is_kept() {
        assert_eq!(
            decode(Path::new("a"), b"a\x1a\nb").unwrap().text(),
            "a\x1a\nb"
        );
    }

    #[test]
    fn what_cannot_be_read_is_refused_with_its_cause() {
        let cases: [(&[u8], _); 6] = [
            (b"a\0b\0", "UTF-16 without"),
            (b"\xef\xbb\xbf\nab\xe9", "a:2:3"),
            (b"cl\xc3\xa9\nbl\xe9", "a:2:3"),
            (b"la v\x8erit\x8e", "Mac OS Roman"),
            (b"la v\x82rit\x82", "MS-DOS"),
            (b"{\\rtf1\\ansi #SALLE 1}", "word processor"),
        ];
        for (bytes, cause) in cases {
            let refusal = decode(Path::new("a"), bytes).unwrap_err().to_string();
            assert!(refusal.contains(cause), "{refusal}");
        }
    }
}
