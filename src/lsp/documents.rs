//! The texts that are open in the editor, and the protocol's ways to name a file and a place in it.

use crate::diagnostic::{self, Span};
use crate::files::{Files, HostFiles, folder_of};
use lsp_types::{Location, Position, Range, Uri};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};
use std::collections::BTreeMap;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

/// The characters that a URI's path must escape.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'-')
    .remove(b'.')
    .remove(b'_');

/// The user's files, with the editor's texts in the place of those that it has open. Clones share
/// the texts.
#[derive(Clone, Default)]
pub struct Documents(BTreeMap<PathBuf, Arc<str>>);

impl Documents {
    /// Every line break becomes `\n`, which moves no line or column.
    pub fn set(&mut self, path: &Path, text: &str) {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        self.0.insert(tidy(path), text.into());
    }

    pub fn close(&mut self, path: &Path) {
        self.0.remove(path);
    }

    pub fn is_open(&self, path: &Path) -> bool {
        self.0.contains_key(path)
    }

    pub fn open_paths(&self) -> Vec<PathBuf> {
        self.0.keys().cloned().collect()
    }

    /// The text of a file, open or not. It is empty if the file cannot be read.
    pub fn text(&self, path: &Path) -> Arc<str> {
        let saved = || Some(HostFiles.source(path).ok()?.text().into());
        self.0.get(path).cloned().or_else(saved).unwrap_or_default()
    }
}

impl Files for Documents {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        match self.0.get(&tidy(path)) {
            Some(text) => Ok(text.as_bytes().to_vec()),
            None => HostFiles.read(path),
        }
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let (mut paths, tidied) = (HostFiles.list(folder), tidy(folder));
        let open = self.0.keys().filter(|path| folder_of(path) == tidied);
        paths.extend(open.filter_map(|path| Some(folder.join(path.file_name()?))));
        paths.sort();
        paths.dedup();
        paths
    }

    fn canonical(&self, path: &Path) -> Option<PathBuf> {
        let unsaved = || Some(tidy(path)).filter(|path| self.is_open(path));
        HostFiles.canonical(path).or_else(unsaved)
    }
}

/// Removes the `.` and `..` of a path. Links are not resolved, since the editor would then take
/// the file for another than the one that it has open.
pub fn tidy(path: &Path) -> PathBuf {
    let mut tidied = PathBuf::new();
    for step in path.components() {
        match step {
            Component::CurDir => {}
            Component::ParentDir => _ = tidied.pop(),
            _ => tidied.push(step),
        }
    }
    tidied
}

/// The path of a `file:` URI.
pub fn path_of(uri: &str) -> Option<PathBuf> {
    let rest = percent_decode_str(uri.strip_prefix("file://")?)
        .decode_utf8()
        .ok()?;
    let path = match (cfg!(windows), rest.strip_prefix('/')) {
        (true, Some(on_a_drive)) => on_a_drive.to_owned(),
        (true, None) => format!("//{rest}"),
        (false, _) => rest[rest.find('/')?..].to_owned(),
    };
    Some(tidy(path.as_ref()))
}

pub fn uri_of(path: &Path) -> Uri {
    let mut path = tidy(path).to_string_lossy().into_owned();
    if cfg!(windows) {
        path = path.replace('\\', "/");
        path = path
            .strip_prefix("//")
            .map_or(format!("/{path}"), String::from);
    }
    let uri = format!("file://{}", percent_encode(path.as_bytes(), ESCAPED));
    uri.parse().expect("every reserved character is escaped")
}

pub fn range_of(span: &Span) -> Range {
    let position =
        |it: diagnostic::Position| Position::new(it.line as u32 - 1, it.utf16_column as u32 - 1);
    Range::new(
        position(span.start_position()),
        position(span.end_position()),
    )
}

pub fn location_of(span: &Span) -> Location {
    Location::new(uri_of(span.path()), range_of(span))
}

/// The width of a text in the protocol's columns, which are UTF-16 code units.
pub fn width(text: &str) -> u32 {
    text.encode_utf16().count() as u32
}

/// A position in a document, with the text on each side of it.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub position: Position,
    /// The lines above, each with its line break.
    pub above: &'a str,
    /// The line's text before the cursor.
    pub before: &'a str,
    /// The line's text after the cursor.
    pub after: &'a str,
}

impl<'a> Cursor<'a> {
    /// A position past the end of its line, or of the text, stands for that end.
    pub fn new(text: &'a str, position: Position) -> Self {
        let breaks = text.match_indices('\n').take(position.line as usize);
        let (number, start) = breaks.fold((0, 0), |(count, _), (at, _)| (count + 1, at + 1));
        let line = text[start..].split('\n').next().unwrap_or_default();
        let mut column = 0;
        let end = line.find(|character: char| {
            column += character.len_utf16() as u32;
            column > position.character
        });
        let (before, after) = line.split_at(end.unwrap_or(line.len()));
        Self {
            position: Position::new(number, width(before)),
            above: &text[..start],
            before,
            after,
        }
    }

    /// The range of the last `back` bytes before the cursor and the first `ahead` after it.
    pub fn range(&self, back: usize, ahead: usize) -> Range {
        let Position { line, character } = self.position;
        Range::new(
            Position::new(line, width(&self.before[..self.before.len() - back])),
            Position::new(line, character + width(&self.after[..ahead])),
        )
    }
}
