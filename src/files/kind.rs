//! The kinds of output, and how an earlier one of each kind is told from a user's file.

use super::{MAX_FILE_BYTES, decode, seal};
use crate::media::dsk::Disc;
use crate::media::{amsdos, picture, sna};
use std::path::Path;

/// The first line of a transcript that dedale wrote.
pub const TRANSCRIPT_MARK: &str =
    "# `dedale test --bless` renews this transcript, unless this line is removed.";

/// A WAV file's header, up to its first sample.
const WAV_HEADER: usize = 44;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Replaces nothing.
    New,
    /// A replay of what a person played.
    Recording,
    /// A replay from the solver.
    Walkthrough,
    /// A replay from `test --explore`.
    Discovery,
    Transcript,
    Screenshot,
    Snapshot,
    /// A snapshot that may hold a player's game.
    QuickSave,
    Sound,
    /// A side of a game, or a copy of a disc beside a recording.
    Disc,
    SvgMap,
    DotMap,
    /// A published game's page.
    Page,
    /// A published game's zip file.
    Archive,
    Junit,
    Lcov,
    Symbols,
    Listing,
    /// Bytes that have no room for a mark, so that their folder keeps their checksum.
    Raw,
    /// A file under a name that only dedale uses. It replaces anything but an input.
    Byproduct,
}

impl Kind {
    /// How much of an old file is read to recognise it.
    pub(super) fn most_bytes(self) -> u64 {
        match self {
            Self::Sound => 1 << 30,
            _ => MAX_FILE_BYTES,
        }
    }

    /// Whether `old`, the file at `path`, is an earlier output of this kind that nobody has changed.
    /// `new` is what would replace it, if the work is done.
    pub fn may_replace(self, path: &Path, old: &[u8], new: Option<&[u8]>) -> bool {
        seal::is_intact(self, old).unwrap_or_else(|| self.has_the_form(path, old, new))
    }

    /// For a file that has no checksum.
    fn has_the_form(self, path: &Path, old: &[u8], new: Option<&[u8]>) -> bool {
        let source = decode(path, old).ok();
        let text = source.as_ref().map_or("", |source| source.text());
        let line = |rank| text.lines().nth(rank).unwrap_or_default().trim_end();
        match self {
            Self::New | Self::Recording | Self::Discovery | Self::Page | Self::Archive => false,
            // Only the solver's result can show that nobody has edited this one.
            Self::Walkthrough => new.map_or(line(2).starts_with("seed "), |new| {
                text.lines().eq(String::from_utf8_lossy(new).lines())
            }),
            Self::Transcript => line(0).replace('\u{a0}', " ") == TRANSCRIPT_MARK,
            Self::Screenshot => picture::is_our_indexed_png(old),
            Self::Snapshot => sna::is_ours(old) && !sna::holds_a_game(old),
            Self::QuickSave => sna::is_ours(old),
            // The header gives the format and the length, which another sound would not share.
            Self::Sound => new.map_or(old.starts_with(b"RIFF"), |new| {
                old.get(..WAV_HEADER) == new.get(..WAV_HEADER)
            }),
            Self::Disc => seal::has_plain_creator(old) && is_a_side(old),
            Self::SvgMap => {
                line(2).starts_with("<title>") && text.contains("\n<text class=\"game\" x=")
            }
            Self::DotMap => line(0) == "digraph map {" && line(1).contains("layout=neato"),
            // These three may be too large to decode.
            Self::Junit => old.starts_with(b"<?xml") && head(old).contains("<testsuite"),
            Self::Lcov => old.starts_with(b"TN:") || old.starts_with(b"SF:"),
            Self::Listing => String::from_utf8_lossy(old).lines().all(is_listing_line),
            Self::Symbols => new.filter(|_| !text.is_empty()).is_some_and(|new| {
                let new = String::from_utf8_lossy(new);
                text.lines()
                    .map(symbol_name)
                    .eq(new.lines().map(symbol_name))
            }),
            // Its bytes cannot tell, so `Outputs` looks it up in the folder's register.
            Self::Raw => false,
            Self::Byproduct => true,
        }
    }
}

fn head(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    String::from_utf8_lossy(&bytes[..bytes.len().min(200)])
}

/// `build` puts two read-only files on a side: the loader, and one named as in `GAME.F1`.
fn is_a_side(image: &[u8]) -> bool {
    let entries = Disc::parse(image).and_then(|disc| amsdos::list(&disc));
    entries.is_ok_and(|entries| {
        let is_data = |entry: &amsdos::Entry| entry.name.bare().contains(".F");
        entries.len() == 2
            && entries.iter().all(|entry| entry.attributes.read_only)
            && entries.iter().any(is_data)
    })
}

fn is_hexadecimal(digits: &str) -> bool {
    digits.len() >= 4 && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
}

fn is_listing_line(line: &str) -> bool {
    (line.split_once("  ")).is_some_and(|(address, _)| is_hexadecimal(address))
}

/// The symbol that the line defines, if it is written exactly as in a symbol file.
fn symbol_name(line: &str) -> Option<&str> {
    let (name, value) = line.split_once(" equ &").or(line.split_once(" equ -&"))?;
    is_hexadecimal(value).then_some(name)
}
