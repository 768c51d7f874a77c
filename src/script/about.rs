//! Checks what a script says for its published page, in either language: its cover and its IFID.

use super::report::Report;
use crate::diagnostic::{Diagnostic, Message, Source, Span, tr};
use crate::files::Files;
use crate::game::Asset;
use image::{ImageFormat, ImageReader};
use std::io::Cursor;
use std::path::Path;

/// Returns the file, if it will do as a cover.
pub(super) fn cover(asset: Asset, report: &mut Report) -> Option<Asset> {
    match is_cover(&asset.bytes) {
        true => Some(asset),
        false => report.fail(Diagnostic::error("invalid-cover", not_a_cover()).at(&asset.span)),
    }
}

/// Reads a cover that no script names.
pub fn cover_at(path: &Path, files: &dyn Files) -> Result<Asset, Diagnostic> {
    match files.bytes(path)? {
        bytes if is_cover(&bytes) => Ok(Asset {
            path: path.into(),
            bytes: bytes.into(),
            span: Source::new(path, "").span(0..0),
        }),
        _ => Err(Diagnostic::in_file("invalid-cover", path, not_a_cover())),
    }
}

fn is_cover(bytes: &[u8]) -> bool {
    image::guess_format(bytes).is_ok_and(|format| {
        let reader = ImageReader::with_format(Cursor::new(bytes), format);
        matches!(format, ImageFormat::Png | ImageFormat::Jpeg) && reader.into_dimensions().is_ok()
    })
}

fn not_a_cover() -> Message {
    tr!(
        "a cover must be a PNG or JPEG picture",
        "une couverture doit être une image PNG ou JPEG"
    )
}

/// Returns the IFID that is written at `span`, if it is one.
pub(super) fn ifid(text: &str, span: &Span, report: &mut Report) -> Option<String> {
    as_ifid(text).or_else(|| {
        let message = tr!(
            "an IFID has 8 to 63 letters, digits and hyphens",
            "un IFID compte de 8 à 63 lettres, chiffres et tirets"
        );
        report.fail(
            Diagnostic::error("invalid-ifid", message)
                .at(span)
                .hint(tr!(
                    "without this line, `dedale publish` prints one for the game",
                    "sans cette ligne, `dedale publish` en affiche un pour ce jeu"
                )),
        )
    })
}

/// What comes before the IFID on its line, in the language of this script.
pub fn ifid_line_start(script: &Path) -> &'static str {
    match super::is_scenario(script) {
        true => "ifid:",
        false => "#IFID",
    }
}

/// The text in capitals, if it has the form that the Treaty of Babel gives to an IFID.
pub fn as_ifid(text: &str) -> Option<String> {
    let ifid = crate::text::folded(text);
    let is_allowed = |it: char| it.is_ascii_alphanumeric() || it == '-';
    ((8..=63).contains(&ifid.len()) && ifid.chars().all(is_allowed)).then_some(ifid)
}
