//! Lists the parts of a file and of the open projects, and names the numbers of V0.2 scripts.

use super::documents::{location_of, range_of, width};
use super::project::FileType;
use super::symbols::{Kind, Symbol};
use super::workspace::Workspace;
use crate::asm::outline::{Role, is_driver};
use crate::script::avg::keywords::Context;
use crate::text::{folded, parse_number};
use lsp_types::{Position, Range, SymbolKind};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::path::Path;

/// The most characters of a hint, and of a caption in the outline.
const HINT_LENGTH: usize = 24;
const CAPTION_LENGTH: usize = 60;

/// How an item nests among those that have the same indentation.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Section,
    Object,
    Detail,
}

struct Item {
    name: String,
    detail: Option<String>,
    kind: SymbolKind,
    range: Range,
    level: Level,
    may_have_children: bool,
}

pub fn of_file(workspace: &mut Workspace, path: &Path) -> Option<Vec<Value>> {
    let (file_type, text) = (workspace.file_type(path)?, workspace.documents.text(path));
    let lines = Vec::from_iter(text.split('\n'));
    let mut items = BTreeMap::new();
    for (number, line) in (0..).zip(&lines) {
        let is_after_blank = number == 0 || lines[number as usize - 1].trim().is_empty();
        items.extend(
            unnamed_item(file_type, number, line, is_after_blank).map(|it| (it.range.start, it)),
        );
    }
    if let Some(names) = workspace.occurrences(path) {
        for (span, index) in &names.spans {
            let symbol = &names.project.symbols[*index];
            if span.is_at(&symbol.definition)
                && !symbol.name.trim().is_empty()
                && symbol.kind != Kind::Z80(Role::Private)
            {
                let item = named_item(symbol, names.project.caption(symbol), file_type);
                items.insert(item.range.start, item);
            }
        }
    }
    let items = Vec::from_iter(items.into_values());
    Some(nest(&items, &lines, lines.len()))
}

fn named_item(symbol: &Symbol, caption: Option<String>, file_type: FileType) -> Item {
    let (level, may_have_children) = match symbol.kind {
        Kind::Room | Kind::Z80(Role::Label) => (Level::Section, true),
        Kind::Object => (Level::Object, file_type == FileType::Script),
        Kind::Z80(Role::LocalLabel) => (Level::Detail, false),
        _ => (Level::Section, false),
    };
    Item {
        name: symbol.name.clone(),
        detail: caption
            .filter(|it| *it != symbol.name)
            .map(|it| shortened(&it, CAPTION_LENGTH)),
        kind: symbol.kind.icons().0,
        range: range_of(&symbol.definition),
        level,
        may_have_children,
    }
}

/// The item of a line that defines no name: the head of a rule, or a comment that starts a
/// paragraph of a replay.
fn unnamed_item(
    file_type: FileType,
    number: u32,
    line: &str,
    is_after_blank: bool,
) -> Option<Item> {
    let (name, kind, level) = match file_type {
        FileType::Script => {
            let (directive, _) = super::languages::directive_of(line)?;
            let name = line.split(';').next()?;
            match (directive.name, directive.context) {
                ("PARTOUT", _) => (name, SymbolKind::NAMESPACE, Level::Section),
                ("ROUTINE", _) => return None,
                (_, Context::RuleHead) => (name, SymbolKind::EVENT, Level::Detail),
                _ => return None,
            }
        }
        FileType::Replay if is_after_blank => {
            (line.strip_prefix('#')?, SymbolKind::STRING, Level::Section)
        }
        _ => return None,
    };
    let name = Vec::from_iter(name.split_whitespace()).join(" ");
    let start = Position::new(number, width(line) - width(line.trim_start()));
    (!name.is_empty()).then(|| Item {
        name: shortened(&name, CAPTION_LENGTH),
        detail: None,
        kind,
        range: Range::new(start, Position::new(number, width(line))),
        level,
        may_have_children: level == Level::Section,
    })
}

/// Makes a tree of items that are in order, and that end before the line `end`. An item holds
/// those after it that are indented further, or that are of a lower level.
fn nest(mut items: &[Item], lines: &[&str], end: usize) -> Vec<Value> {
    let line = |number: usize| lines.get(number).copied().unwrap_or_default();
    let depth = |item: &Item| {
        let line = line(item.range.start.line as usize);
        (line.len() - line.trim_start().len(), item.level)
    };
    let mut tree = Vec::new();
    while let Some((item, rest)) = items.split_first() {
        let is_child = |next: &&Item| {
            item.may_have_children && next.level > item.level && depth(next) > depth(item)
                || item.kind == SymbolKind::CLASS && depth(next).0 > depth(item).0
        };
        let children;
        (children, items) = rest.split_at(rest.iter().take_while(is_child).count());
        let next = items
            .first()
            .map_or(end, |next| next.range.start.line as usize);
        let is_block =
            item.may_have_children || matches!(item.kind, SymbolKind::EVENT | SymbolKind::FUNCTION);
        let last = if is_block { next.saturating_sub(1) } else { 0 };
        let last = children
            .iter()
            .chain([item])
            .fold(last, |last, it| last.max(it.range.end.line as usize));
        let whole = Range::new(
            Position::new(item.range.start.line, 0),
            Position::new(last as u32, width(line(last))).max(item.range.end),
        );
        tree.push(json!({
            "name": item.name,
            "detail": item.detail.as_deref().unwrap_or_default(),
            "kind": item.kind,
            "range": whole,
            "selectionRange": item.range,
            "children": nest(children, lines, last + 1),
        }));
    }
    tree
}

/// The symbols of the open projects that have `query` in their name or in their caption.
pub fn search(workspace: &mut Workspace, query: &str) -> Vec<Value> {
    let paths = workspace.documents.open_paths();
    let projects = paths.iter().filter_map(|path| workspace.project_of(path));
    let projects = BTreeMap::from_iter(projects.map(|it| (it.entry.clone(), it)));
    let (query, mut found) = (folded(query), Vec::new());
    for project in projects.values() {
        for symbol in project
            .symbols
            .iter()
            .filter(|it| !is_driver(it.definition.path()))
        {
            let caption = project
                .caption(symbol)
                .filter(|_| symbol.is_number)
                .unwrap_or_default();
            let name = format!("{} {}", symbol.name, shortened(&caption, CAPTION_LENGTH));
            if folded(&name).contains(&query) {
                let (kind, location) = (symbol.kind.icons().0, location_of(&symbol.definition));
                found.push(json!({ "name": name.trim(), "kind": kind, "location": location }));
            }
        }
    }
    found
}

/// After each number that stands for a part of the game, the words that it stands for.
pub fn hints(workspace: &mut Workspace, path: &Path, range: Range) -> Option<Vec<Value>> {
    let names = workspace.occurrences(path)?;
    let hints = names.spans.iter().filter_map(|(span, index)| {
        let symbol = &names.project.symbols[*index];
        // The line that declares anything but a room already says what it is.
        let is_plain = span.is_at(&symbol.definition) && symbol.kind != Kind::Room;
        parse_number(span.text()).filter(|_| !is_plain)?;
        let position =
            Some(range_of(span).end).filter(|it| (range.start..=range.end).contains(it))?;
        let label = shortened(&names.project.caption(symbol)?, HINT_LENGTH);
        Some(json!({ "position": position, "label": label, "paddingLeft": true }))
    });
    Some(hints.collect())
}

fn shortened(text: &str, length: usize) -> String {
    match text.char_indices().nth(length) {
        Some((cut, _)) => format!("{}…", text[..cut].trim_end()),
        None => text.to_owned(),
    }
}
