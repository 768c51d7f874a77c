//! The manual is true: its links lead somewhere, its examples build, and its tutorials can be followed.

mod examples;
mod layers;
mod links;
mod recipes;
mod tutorials;

use crate::support::repository;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};
use std::path::{Path, PathBuf};

struct Page {
    path: PathBuf,
    text: String,
}

/// A fenced block. The words after its fence say what it is: `avg`, `avg fragment`, `diff FILE`.
struct Block {
    tags: String,
    text: String,
}

impl Page {
    fn read(path: impl AsRef<Path>) -> Self {
        let path = repository("").join(path);
        let text = std::fs::read_to_string(&path).unwrap().replace('\r', "");
        Self { path, text }
    }

    fn all() -> Vec<Self> {
        let folders = ["docs", "examples"].map(|folder| files_below(folder, "md"));
        let paths = folders.into_iter().flatten().chain(["README.md".into()]);
        paths.map(Self::read).collect()
    }

    fn events(&self) -> Vec<Event<'_>> {
        Parser::new_ext(&self.text, Options::ENABLE_TABLES).collect()
    }

    fn blocks(&self) -> Vec<Block> {
        let block = |pair: &[Event]| match pair {
            [
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(tags))),
                Event::Text(text),
            ] => Some(Block {
                tags: tags.to_string(),
                text: text.to_string(),
            }),
            _ => None,
        };
        let events = pulldown_cmark::TextMergeStream::new(self.events().into_iter());
        Vec::from_iter(events)
            .windows(2)
            .filter_map(block)
            .collect()
    }
}

/// The files of the repository that have this extension.
pub fn files_below(folder: impl AsRef<Path>, extension: &str) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in std::fs::read_dir(repository("").join(folder)).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            found.extend(files_below(&path, extension));
        } else if path.extension().is_some_and(|it| it == extension) {
            found.push(path);
        }
    }
    found
}

/// What a line for a shell gives to `dedale`, if it runs it.
pub fn arguments(line: &str) -> Option<Vec<String>> {
    let words = shlex::split(line)?.into_iter();
    let mut words = words.skip_while(|word| word != "dedale");
    words.next()?;
    let is_argument = |word: &String| !["|", ">", ">>", "<", "&&"].contains(&word.as_str());
    Some(words.take_while(is_argument).collect())
}

/// Panics unless `dedale` takes these arguments.
pub fn assert_understood(arguments: &[String]) {
    let grammar = dedale::internals::cli::grammar().no_binary_name(true);
    if let Err(refusal) = grammar.try_get_matches_from(arguments) {
        assert!(!refusal.use_stderr(), "{arguments:?}: {refusal}");
    }
}
