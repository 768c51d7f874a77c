//! The checksum that an output carries, where its format has room for one that readers ignore.
//! It tells dedale's own output from one that a person has changed since.

use super::Kind;
use std::ops::Range;

/// Where a disc image names the program that made it.
const CREATOR: Range<usize> = 0x22..0x30;
const PLAIN_CREATOR: &[u8] = b"dedale\0\0\0\0\0\0\0\0";
const CHANGED_CREATOR: &[u8] = b"dedale disc\0\0\0";

/// The empty `IEND` chunk, which must end a PNG file.
const PNG_END: usize = 12;
const PNG_TAG: &[u8] = b"tEXtdedale checksum\0";
const WAV_TAG: &[u8] = b"ddle\x08\0\0\0";
/// Where a WAV file gives its length, which counts from the end of this field.
const WAV_LENGTH: Range<usize> = 4..8;
/// The comment that ends a zip file, after its length in two bytes.
const ZIP_TAG: &[u8] = b"dedale checksum ";
const DIGITS: usize = 8;

const TEXT_TAG: &str = "unless it has been edited. Checksum: ";

/// Where the checksum goes.
enum Place {
    /// A last line, between the marks that open and close a comment.
    Comment(&'static str, &'static str),
    PngChunk,
    WavChunk,
    ZipComment,
    Creator,
}

fn place(kind: Kind) -> Option<Place> {
    Some(match kind {
        Kind::Recording => Place::Comment("# `--record`", ""),
        Kind::Walkthrough => Place::Comment("# `dedale solve`", ""),
        Kind::Discovery => Place::Comment("# `--explore`", ""),
        Kind::Symbols => Place::Comment("; `dedale asm`", ""),
        Kind::DotMap => Place::Comment("// `dedale map`", ""),
        Kind::SvgMap => Place::Comment("<!-- `dedale map`", " -->"),
        Kind::Page => Place::Comment("<!-- `dedale publish`", " -->"),
        Kind::Archive => Place::ZipComment,
        Kind::Screenshot => Place::PngChunk,
        Kind::Sound => Place::WavChunk,
        Kind::Disc => Place::Creator,
        _ => return None,
    })
}

/// The file with its checksum, if its kind has one.
pub fn sealed(kind: Kind, mut bytes: Vec<u8>) -> Vec<u8> {
    match place(kind) {
        Some(Place::Comment(opening, closing)) => {
            let line = comment(opening, &String::from_utf8_lossy(&bytes), closing);
            bytes.extend(format!("{line}\n").bytes());
        }
        Some(Place::PngChunk) => {
            let end = bytes.split_off(bytes.len() - PNG_END);
            bytes.extend(png_chunk(&bytes).into_iter().chain(end));
        }
        Some(Place::WavChunk) => {
            let length = (bytes.len() + WAV_TAG.len() + DIGITS - WAV_LENGTH.end) as u32;
            bytes[WAV_LENGTH].copy_from_slice(&length.to_le_bytes());
            bytes.extend([WAV_TAG, checksum(&bytes).as_bytes()].concat());
        }
        Some(Place::ZipComment) => {
            bytes.truncate(bytes.len() - size_of::<u16>());
            bytes.extend(((ZIP_TAG.len() + DIGITS) as u16).to_le_bytes());
            bytes.extend([ZIP_TAG, checksum(&bytes).as_bytes()].concat());
        }
        Some(Place::Creator) => {
            let creator = creator(&bytes[CREATOR.end..]);
            bytes[CREATOR].copy_from_slice(creator.as_bytes());
        }
        None => {}
    }
    bytes
}

/// Whether the file's checksum is right for this kind. `None` if it has no checksum.
pub(super) fn is_intact(kind: Kind, bytes: &[u8]) -> Option<bool> {
    let before = |tag: &[u8]| bytes.windows(tag.len()).rposition(|found| found == tag);
    match place(kind)? {
        Place::Comment(opening, closing) => {
            before(TEXT_TAG.as_bytes())?;
            let text = String::from_utf8_lossy(bytes);
            let text = text.trim_start_matches('\u{feff}').trim_end();
            let (body, last) = text.rsplit_once('\n').unwrap_or(("", text));
            Some(last == comment(opening, body, closing))
        }
        Place::PngChunk => {
            let (body, rest) = bytes.split_at(before(PNG_TAG)?.saturating_sub(size_of::<u32>()));
            let chunk = png_chunk(body);
            Some(rest.starts_with(&chunk) && rest.len() == chunk.len() + PNG_END)
        }
        Place::WavChunk => {
            let (body, rest) = bytes.split_at(before(WAV_TAG)?);
            Some(rest[WAV_TAG.len()..] == *checksum(body).as_bytes())
        }
        Place::ZipComment => {
            let (body, rest) = bytes.split_at(before(ZIP_TAG)?);
            Some(rest[ZIP_TAG.len()..] == *checksum(body).as_bytes())
        }
        Place::Creator => {
            let found = bytes.get(CREATOR).filter(|&found| found != PLAIN_CREATOR)?;
            Some(found == creator(&bytes[CREATOR.end..]).as_bytes())
        }
    }
}

pub(super) fn has_plain_creator(image: &[u8]) -> bool {
    image.get(CREATOR) == Some(PLAIN_CREATOR)
}

/// Marks a disc image as one that a user has changed, so that no output replaces it.
pub fn mark_as_changed(image: &mut [u8]) {
    image[CREATOR].copy_from_slice(CHANGED_CREATOR);
}

pub(super) fn checksum(bytes: &[u8]) -> String {
    format!("{:0DIGITS$X}", crc32fast::hash(bytes))
}

/// Line ends do not count, since version control may change them.
fn comment(opening: &str, text: &str, closing: &str) -> String {
    let lines = Vec::from_iter(text.trim_end().lines().map(str::trim_end));
    let checksum = checksum(lines.join("\n").as_bytes());
    format!("{opening} may replace this file, {TEXT_TAG}{checksum}{closing}")
}

/// A chunk is the length of its data, a type of four letters, the data, and a CRC.
fn png_chunk(body: &[u8]) -> Vec<u8> {
    let typed = [PNG_TAG, checksum(body).as_bytes()].concat();
    let (length, crc) = (typed.len() as u32 - 4, crc32fast::hash(&typed));
    [&length.to_be_bytes()[..], &typed, &crc.to_be_bytes()].concat()
}

fn creator(rest: &[u8]) -> String {
    format!("dedale{}", checksum(rest))
}
