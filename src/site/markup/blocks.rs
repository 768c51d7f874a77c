//! Splits a page into headings, paragraphs and blocks.

use super::{Block, Inline, Item, gate, inline, plain_text, split_once, trimmed};
use crate::diagnostic::{Diagnostic, Diagnostics, Source, Span, tr};
use crate::text::folded;
use std::collections::HashMap;
use std::iter::Peekable;
use std::vec::IntoIter;

/// The tags that take one line, from the largest heading down.
const HEADINGS: [&str; 3] = ["TITLE", "CHAPTER", "SECTION"];
/// The blocks whose lines are kept as they are, up to `:TAG`.
const VERBATIM: [&str; 4] = ["CODE", "CONF", "CMD", "OUTPUT"];
/// The other blocks, each with the keys of its parameters.
const BLOCKS: [(&str, &[&str]); 9] = [
    ("ARTICLES", &["TITLE", "SYNOPSIS", "ALIGN"]),
    ("IMAGES", &["SORT"]),
    ("IMAGE", &["TITLE"]),
    ("SOUNDS", &[]),
    ("NOTE", &[]),
    ("TREE", &[]),
    ("SCREEN", &["IMAGE", "TITLE", "GATE"]),
    ("GAME", &["TITLE"]),
    ("MAP", &["TITLE"]),
];

/// Returns the blocks that can be read, and adds the faults of the others to `faults`.
pub fn parse(source: &Source, faults: &mut Diagnostics) -> Vec<Block> {
    let mut parser = Parser {
        lines: Vec::from_iter(source.lines()).into_iter().peekable(),
        faults,
        anchors: HashMap::new(),
    };
    let mut blocks = Vec::new();
    while let Some(line) = parser.lines.next() {
        match parser.block(&trimmed(&line)) {
            Ok(block) => blocks.extend(block),
            Err(fault) => parser.faults.push(fault),
        }
    }
    blocks
}

struct Parser<'a> {
    lines: Peekable<IntoIter<Span>>,
    faults: &'a mut Diagnostics,
    /// How many headings have asked for each anchor.
    anchors: HashMap<String, usize>,
}

/// The lines of a block, sorted into parameters and items.
#[derive(Default)]
struct Body {
    parameters: Vec<(&'static str, Span)>,
    items: Vec<Item>,
}

impl Body {
    fn get(&self, key: &str) -> Option<&Span> {
        let found = self.parameters.iter().find(|(it, _)| *it == key);
        found.map(|(_, value)| value)
    }
}

impl Parser<'_> {
    /// Reads what starts at `line`, and takes its other lines if it has any.
    fn block(&mut self, line: &Span) -> Result<Option<Block>, Diagnostic> {
        let text = line.text();
        if text
            .strip_prefix(':')
            .is_some_and(|tag| tag.is_empty() || is_known(tag))
        {
            let message = tr!(
                "this line closes no block",
                "cette ligne ne ferme aucun bloc"
            );
            return Err(Diagnostic::error("unopened-block", message).at(line));
        }
        let Some((tag, rest)) = text.split_once(':').filter(|(tag, _)| is_tag_like(tag)) else {
            if let Some((word, rest)) = text.split_once(':')
                && is_known(&word.to_ascii_uppercase())
                && (rest.is_empty() || rest.ends_with(&format!(":{word}")))
            {
                let message = tr!(
                    "this is shown as text: a tag is written in capitals",
                    "ceci s'affiche comme du texte : une balise s'écrit en majuscules"
                );
                self.faults
                    .push(Diagnostic::warning("tag-in-lower-case", message).at(line));
            }
            return Ok(self.paragraph(line));
        };
        let tag_span = line.slice(0..tag.len());
        let heading = rest.strip_suffix(tag).and_then(|it| it.strip_suffix(':'));
        if let Some((_, level)) = HEADINGS.iter().zip(1..).find(|(it, _)| **it == tag) {
            let heading = heading.filter(|it| !it.trim().is_empty()).ok_or_else(|| {
                let message = tr!(
                    "expected `{tag}:text:{tag}`, on one line",
                    "il faut `{tag}:texte:{tag}`, sur une seule ligne"
                );
                Diagnostic::error("unclosed-heading", message).at(line)
            })?;
            let start = tag.len() + 1;
            return Ok(Some(
                self.heading(level, &line.slice(start..start + heading.len())),
            ));
        }
        match (is_known(tag), rest.is_empty()) {
            (true, true) if VERBATIM.contains(&tag) => self.verbatim(&tag_span).map(Some),
            (true, true) => self.listing(&tag_span).map(Some),
            (true, false) if !rest.starts_with(char::is_whitespace) => {
                let message = tr!(
                    "`{tag}:` stands alone on its line",
                    "`{tag}:` s'écrit seul sur sa ligne"
                );
                Err(Diagnostic::error("text-after-tag", message)
                    .at(line)
                    .hint(tr!(
                        "put the rest on the next line, and close the block on another",
                        "mettez la suite à la ligne, et fermez le bloc sur une autre"
                    )))
            }
            (false, true) => {
                // The block's lines are not text for readers, and its end is not a second fault.
                while self
                    .lines
                    .next_if(|line| !closes_block(line) && !opens_block(line))
                    .is_some()
                {}
                self.lines.next_if(closes_block);
                Err(unknown_tag(&tag_span))
            }
            (false, false) if heading.is_some() => Err(unknown_tag(&tag_span)),
            _ => Ok(self.paragraph(line)),
        }
    }

    fn paragraph(&mut self, line: &Span) -> Option<Block> {
        (!line.text().is_empty()).then(|| Block::Paragraph(self.inline(line)))
    }

    fn inline(&mut self, text: &Span) -> Vec<Inline> {
        inline::parse(&trimmed(text), self.faults)
    }

    fn heading(&mut self, level: u8, text: &Span) -> Block {
        let text = self.inline(text);
        let words = folded(&plain_text(&text).replace(|it: char| !it.is_alphanumeric(), " "));
        let mut anchor = words.to_lowercase().replace(' ', "-");
        let count = self.anchors.entry(anchor.clone()).or_default();
        *count += 1;
        if *count > 1 || anchor.is_empty() {
            anchor += &format!("_{count}");
        }
        Block::Heading {
            level,
            text,
            anchor,
        }
    }

    fn verbatim(&mut self, tag: &Span) -> Result<Block, Diagnostic> {
        let (end, mut lines) = (format!(":{}", tag.text()), Vec::new());
        loop {
            let line = self.lines.next().ok_or_else(|| unclosed(tag, &end))?;
            if line.text().trim_end() == end {
                let tag = tag.text().to_lowercase();
                return Ok(Block::Verbatim {
                    tag,
                    text: lines.join("\n"),
                });
            }
            lines.push(line.text().to_owned());
        }
    }

    /// Reads a block that ends at a line which starts with a colon.
    fn listing(&mut self, tag: &Span) -> Result<Block, Diagnostic> {
        let mut lines = Vec::new();
        loop {
            let line = self.lines.next_if(|line| !opens_block(line));
            match line.ok_or_else(|| unclosed(tag, ":"))? {
                line if closes_block(&line) => break,
                line => lines.push(trimmed(&line)),
            }
        }
        if tag.text() == "NOTE" {
            return Ok(Block::Note(
                lines.iter().map(|line| self.inline(line)).collect(),
            ));
        }
        let body = self.body(tag.text(), &lines);
        let mut text = |key| {
            body.get(key)
                .map_or_else(Vec::new, |value| self.inline(value))
        };
        let (title, synopsis) = (text("TITLE"), text("SYNOPSIS"));
        if tag.text() == "SCREEN" {
            return Ok(self.screen(tag, &body, title));
        }
        let is_centred = self.is_second(body.get("ALIGN"), ["LEFT", "CENTER"]);
        let is_descending = self.is_second(body.get("SORT"), ["ASC", "DESC"]);
        let (name, mut items) = (tag.text(), body.items);
        if items.is_empty() {
            let message = tr!(
                "this `{name}` names no file or folder",
                "ce bloc `{name}` ne nomme ni fichier ni dossier"
            );
            return Err(Diagnostic::error("empty-block", message).at(tag));
        }
        let of_first = match name {
            "ARTICLES" => {
                return Ok(Block::Articles {
                    folders: items,
                    title,
                    synopsis,
                    is_centred,
                });
            }
            "IMAGES" => {
                return Ok(Block::Images {
                    pictures: items,
                    is_descending,
                });
            }
            "SOUNDS" => return Ok(Block::Sounds(items)),
            "IMAGE" => Block::Image,
            "TREE" => Block::Tree,
            "GAME" => Block::Game,
            _ => Block::Map,
        };
        if let Some(second) = items.get(1) {
            let message = tr!(
                "`{name}` shows only its first entry",
                "`{name}` n'affiche que sa première entrée"
            );
            self.faults
                .push(Diagnostic::warning("ignored-entry", message).at(&second.path));
        }
        let mut first = items.swap_remove(0);
        if !title.is_empty() {
            first.title = title;
        }
        Ok(of_first(first))
    }

    fn body(&mut self, tag: &str, lines: &[Span]) -> Body {
        let keys = BLOCKS
            .iter()
            .find(|(it, _)| *it == tag)
            .map_or(&[][..], |it| it.1);
        let mut body = Body::default();
        for line in lines.iter().filter(|line| !line.text().is_empty()) {
            let known = |key: &Span| keys.iter().find(|it| it.eq_ignore_ascii_case(key.text()));
            match split_once(line, '=') {
                Some((name, value)) if let Some(&key) = known(&name) => {
                    if key != "GATE"
                        && let Some(first) = body.get(key)
                    {
                        let message = tr!("`{key}` is given twice", "`{key}` est donné deux fois");
                        let fault = Diagnostic::error("duplicate-parameter", message).at(&name);
                        self.faults.push(fault.related(
                            first,
                            tr!("it is first given here", "il est d'abord donné ici"),
                        ));
                    } else {
                        body.parameters.push((key, value));
                    }
                }
                Some((name, _)) if is_tag_like(name.text()) => {
                    let key = name.text();
                    let message = tr!(
                        "`{tag}` has no parameter `{key}`",
                        "`{tag}` n'a pas de paramètre `{key}`"
                    );
                    let fault = Diagnostic::error("unknown-parameter", message).at(&name);
                    self.faults.push(fault.suggest(key, keys.iter().copied()));
                }
                _ => body.items.push(match split_once(line, '|') {
                    Some((path, title)) => Item {
                        path,
                        title: self.inline(&title),
                    },
                    None => Item {
                        path: line.clone(),
                        title: Vec::new(),
                    },
                }),
            }
        }
        body
    }

    fn screen(&mut self, tag: &Span, body: &Body, title: Vec<Inline>) -> Block {
        for item in &body.items {
            let message = tr!(
                "a line of `SCREEN` starts with `IMAGE=`, `TITLE=` or `GATE=`",
                "une ligne de `SCREEN` commence par `IMAGE=`, `TITLE=` ou `GATE=`"
            );
            self.faults
                .push(Diagnostic::error("unknown-parameter", message).at(&item.path));
        }
        let values = body.parameters.iter().filter(|(key, _)| *key == "GATE");
        let gates = values.filter_map(|(_, value)| {
            gate::parse(value)
                .map_err(|fault| self.faults.push(fault))
                .ok()
        });
        Block::Screen {
            tag: tag.clone(),
            picture: body.get("IMAGE").cloned(),
            title,
            gates: gates.collect(),
        }
    }

    /// Whether a parameter has the second of its two possible values. The first is the default.
    fn is_second(&mut self, value: Option<&Span>, [first, second]: [&str; 2]) -> bool {
        let is = |choice: &str| value.is_some_and(|it| it.text().eq_ignore_ascii_case(choice));
        if let Some(value) = value.filter(|_| !is(first) && !is(second)) {
            let message = tr!(
                "expected `{first}` or `{second}`",
                "il faut `{first}` ou `{second}`"
            );
            self.faults
                .push(Diagnostic::error("invalid-parameter", message).at(value));
        }
        is(second)
    }
}

fn all_tags() -> impl Iterator<Item = &'static str> {
    HEADINGS
        .into_iter()
        .chain(VERBATIM)
        .chain(BLOCKS.map(|(tag, _)| tag))
}

fn is_known(tag: &str) -> bool {
    all_tags().any(|it| it == tag)
}

/// Whether a word is written as tags and keys are, in capitals.
fn is_tag_like(word: &str) -> bool {
    !word.is_empty()
        && word
            .bytes()
            .all(|letter| letter.is_ascii_uppercase() || letter == b'_')
}

fn opens_block(line: &Span) -> bool {
    line.text().trim().strip_suffix(':').is_some_and(is_known)
}

fn closes_block(line: &Span) -> bool {
    line.text().starts_with(':') || line.text().trim() == ":"
}

fn unclosed(tag: &Span, end: &str) -> Diagnostic {
    let name = tag.text();
    let message = tr!(
        "this `{name}` block is not closed",
        "ce bloc `{name}` n'est pas fermé"
    );
    let hint = tr!(
        "end it with a line `{end}`",
        "terminez-le par une ligne `{end}`"
    );
    Diagnostic::error("unclosed-block", message)
        .at(tag)
        .hint(hint)
}

fn unknown_tag(tag: &Span) -> Diagnostic {
    let name = tag.text();
    let message = tr!(
        "there is no tag `{name}`",
        "la balise `{name}` n'existe pas"
    );
    let hint = tr!(
        "if this is text, write `{name}\\:`",
        "si c'est du texte, écrivez `{name}\\:`"
    );
    Diagnostic::error("unknown-tag", message)
        .at(tag)
        .hint(hint)
        .suggest(name, all_tags())
}
