//! Decodes a text file, whichever editor or machine wrote it. `docs/limits.md` lists what is accepted.

mod normalise;
#[cfg(test)]
mod position_tests;

use super::amsdos;
use crate::diagnostic::{Diagnostic, Message, Source, Span, tr};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use std::path::Path;

/// The limit on a text and all the files that it includes. It is about twenty times the script of a
/// game that fills nine disc sides.
pub const MAX_TEXT_BYTES: usize = 2 << 20;

const CTRL_Z: u8 = 0x1A;
/// The signatures of RTF, of DOCX and ODT, of DOC, and of PDF.
const DOCUMENT_SIGNATURES: [&[u8]; 4] = [b"{\\rtf", b"PK\x03\x04", b"\xD0\xCF\x11\xE0", b"%PDF-"];

/// Decodes UTF-8, UTF-16 with a byte-order mark, or Windows-1252. In the result, every line end is
/// `\n` and accents are composed.
pub fn decode(path: &Path, file: &[u8]) -> Result<Source, Diagnostic> {
    let save_as_text = || {
        tr!(
            "save it as plain text, in UTF-8",
            "enregistrez-le en texte brut, en UTF-8"
        )
    };
    let refusal =
        |cause: Message| Diagnostic::in_file("not-plain-text", path, cause).hint(save_as_text());
    if DOCUMENT_SIGNATURES
        .iter()
        .any(|start| file.starts_with(start))
    {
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
        return Err(Diagnostic::in_file("input-too-large", path, cause));
    }
    let bytes = strip_header_and_padding(file);
    let bom_encoding = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
    let encoding = bom_encoding.unwrap_or_else(|| detect_encoding(bytes));
    let (text, is_damaged) = encoding.decode_with_bom_removal(bytes);
    let source = normalise::normalised(path, &text);
    if source.text().contains('\0') {
        return Err(refusal(tr!(
            "this is not a text file, or it is UTF-16 without its byte-order mark: it holds zero bytes",
            "ce n'est pas un fichier texte, ou c'est de l'UTF-16 sans sa marque d'ordre : il contient des octets nuls"
        )));
    }
    if bom_encoding.is_none() && ![UTF_8, WINDOWS_1252].contains(&encoding) {
        let name = encoding.name();
        return Err(refusal(tr!(
            "this file is not in UTF-8, and its accents look like {name}, which is not supported",
            "ce fichier n'est pas en UTF-8, et ses accents ressemblent à du {name}, un codage qui n'est pas lu"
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
        return Err(Diagnostic::error("invalid-encoding", message)
            .at(&source.span(at..at))
            .hint(hint));
    }
    if encoding == WINDOWS_1252
        && let Some(garbled) = first_garbled(&source)
    {
        let shown = garbled.text();
        let message = tr!(
            "`{shown}` is an accent in another encoding than Windows-1252, in a file that is not in UTF-8",
            "`{shown}` est un accent dans un autre codage que Windows-1252, dans un fichier qui n'est pas en UTF-8"
        );
        let hint = tr!(
            "the file may mix encodings, or come from MS-DOS or an old Mac: \
             correct its accents, and save it in UTF-8",
            "le fichier mélange peut-être des codages, ou vient de MS-DOS ou d'un ancien Mac : \
             corrigez ses accents, et enregistrez-le en UTF-8"
        );
        return Err(Diagnostic::error("garbled-text", message)
            .at(&garbled)
            .hint(hint));
    }
    Ok(source)
}

/// Any bytes are valid Windows-1252, so a wrong reading shows only in the text that comes out.
fn first_garbled(source: &Source) -> Option<Span> {
    let text = source.text();
    let mut previous = ' ';
    text.char_indices().find_map(|(at, character)| {
        let before = std::mem::replace(&mut previous, character);
        let end = at + character.len_utf8();
        let next = text[end..].chars().next().unwrap_or(' ');
        let is_symbol = !next.is_ascii() && !('À'..='ÿ').contains(&next);
        match character {
            // A Portuguese word in capitals may end so.
            'Ã' if before.is_uppercase() && "\u{a0}»".contains(next) => None,
            // These start a character of UTF-8: `Ã©` is `é`, `Å“` is `œ`, and `â€™` is `’`.
            'Ã' | 'Â' | 'Å' if is_symbol => Some(source.span(at..end + next.len_utf8())),
            'â' if next == '€' => Some(source.span(at..end + next.len_utf8())),
            // These are the `é` of MS-DOS and of Mac OS Roman.
            '‚' | 'Ž' if before.is_lowercase() => Some(source.span(at..end)),
            _ => None,
        }
    })
}

/// Removes the header, the Ctrl-Z and the padding that a CPC or MS-DOS puts round a text.
fn strip_header_and_padding(file: &[u8]) -> &[u8] {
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

fn detect_encoding(bytes: &[u8]) -> &'static Encoding {
    // The detector gives the same answer for valid UTF-8, but only after scoring every other encoding.
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(Some(b"fr"), Utf8Detection::Allow)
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
    fn only_garbled_text_is_taken_for_it() {
        let source = |text: &str| Source::new("a", text);
        let sound = "Âme, ÂGÉ\u{a0}!, «\u{a0}IRMÃ\u{a0}», São, Åre, ‚so‘, 5 €, © 1987";
        assert!(first_garbled(&source(sound)).is_none());
        for character in "àâçéèêëîïôùûœŒÀÂÉÎ«»°’“–…\u{a0}".chars() {
            let text = format!("a{character}");
            let (garbled, _, _) = WINDOWS_1252.decode(text.as_bytes());
            let found = first_garbled(&source(&garbled));
            assert_eq!(found.map(|span| span.column()), Some(2), "{text}");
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
        let cases: [(&[u8], _); 5] = [
            (b"a\0b\0", "UTF-16 without"),
            (b"\xef\xbb\xbf\nab\xe9", "a:2:3"),
            (
                b"deffont \"\xe0\xe8\xe9\xc0\xb0\"",
                "save it as plain text, in UTF-8",
            ),
            // This is Russian, in Windows-1251.
            (
                b"\xcf\xf0\xe8\xe2\xe5\xf2, \xea\xe0\xea \xe4\xe5\xeb\xe0",
                "windows-1251",
            ),
            (b"{\\rtf1\\ansi #SALLE 1}", "word processor"),
        ];
        for (bytes, cause) in cases {
            let refusal = decode(Path::new("a"), bytes).unwrap_err().to_string();
            assert!(refusal.contains(cause), "{refusal}");
        }
    }
}
