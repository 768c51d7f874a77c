//! Answers the questions about what is under the cursor: what it is, and where else it stands.

use super::documents::{Cursor, location_of, range_of, uri_of};
use super::languages::{self, is_in_word};
use super::problems::Problems;
use super::project::{FileType, Project};
use super::symbols::{Key, Kind, Symbol};
use super::workspace::Workspace;
use crate::asm::outline::is_driver;
use crate::diagnostic::{Language, Localize, Span, tr};
use crate::files::{folder_of, locate};
use crate::game::{Entity, Variable};
use crate::text::unquoted;
use lsp_types::{
    DocumentHighlight, Hover, HoverContents, Location, MarkupContent, MarkupKind, Position, Range,
};
use std::path::Path;

/// The most lines of a comment that a hover shows.
const MAX_COMMENT_LINES: usize = 12;

pub fn hover(
    workspace: &mut Workspace,
    problems: &Problems,
    path: &Path,
    cursor: Cursor,
    language: Language,
) -> Option<Hover> {
    let names = workspace.occurrences(path);
    let name = names
        .as_ref()
        .and_then(|it| Some((&it.project, it.at(cursor.position)?)));
    let (value, range) = match name {
        Some((project, (span, symbol))) => (
            describe(project, problems, &project.symbols[*symbol], language),
            range_of(span),
        ),
        None => keyword_help(workspace, path, cursor, language)?,
    };
    Some(Hover {
        contents: HoverContents::Markup(MarkupContent {
            kind: MarkupKind::Markdown,
            value,
        }),
        range: Some(range),
    })
}

fn keyword_help(
    workspace: &Workspace,
    path: &Path,
    cursor: Cursor,
    language: Language,
) -> Option<(String, Range)> {
    // The word is looked up as if the author had just typed its last letter.
    let after = cursor.after.strip_prefix('#').unwrap_or(cursor.after);
    let file_type = workspace.file_type(path)?;
    let rest = after
        .trim_start_matches(|it| is_in_word(it) || it == '-' && file_type == FileType::Scenario);
    let line = [cursor.before, cursor.after].concat();
    let (before, after) = line.split_at(line.len() - rest.len());
    let position = cursor.range(0, cursor.after.len() - rest.len()).end;
    let end = Cursor {
        position,
        before,
        after,
        ..cursor
    };
    let mut expected = languages::expected(file_type, end, language);
    if file_type == FileType::Z80 {
        expected.keywords.extend(languages::game_routines());
    }
    let word = &before[before.len() - expected.typed..];
    let keyword = expected.keywords.iter().find(|it| it.is_spelt(word))?;
    let help = keyword.help.localize(language);
    let usage = Some(&keyword.usage)
        .filter(|it| !it.is_empty())
        .unwrap_or(&keyword.label);
    (!help.is_empty()).then(|| {
        (
            format!("{}\n\n{}", fenced(usage), escaped(help)),
            end.range(word.len(), 0),
        )
    })
}

/// A symbol's kind, what it stands for, and its definition with the comment above that.
fn describe(project: &Project, problems: &Problems, symbol: &Symbol, language: Language) -> String {
    let mut heading = format!(
        "{} **{}**",
        symbol.kind.noun().localize(language),
        escaped(&symbol.name)
    );
    let value = match (&symbol.key, &project.game) {
        (Key::Z80(name), _) => {
            let value = problems.program(project).and_then(|it| it.symbol(name));
            value.map(|value| match value {
                0.. => format!(" = `&{value:04X}` ({value})"),
                _ => format!(" = {value}"),
            })
        }
        (Key::Entity(Entity::Variable(Variable::Named(id))), Some(game)) => {
            let text = game
                .variables
                .get(id.0)
                .map(|it| tr!(", {it} at the start", ", {it} au départ"));
            text.map(|text| text.localize(language).to_owned())
        }
        _ => None,
    };
    heading.extend(value);
    let mut parts = vec![heading];
    let definition = with_comment_above(&symbol.definition, project.is_scenario());
    let is_shown = |caption: &String| {
        !symbol.is_number && symbol.kind != Kind::Text && definition.contains(caption)
    };
    parts.extend(
        project
            .caption(symbol)
            .filter(|it| !is_shown(it))
            .map(|it| escaped(&it)),
    );
    if symbol.kind != Kind::Text {
        parts.push(fenced(&definition));
    }
    parts.join("\n\n")
}

fn with_comment_above(span: &Span, is_yaml: bool) -> String {
    let line = span.whole_lines();
    let above = line.source().text()[..line.range().start]
        .lines()
        .rev()
        .map(str::trim);
    let comment = above.take_while(|it| it.starts_with(if is_yaml { '#' } else { ';' }));
    let mut lines = Vec::from_iter(comment.take(MAX_COMMENT_LINES));
    lines.reverse();
    lines.push(line.text().trim());
    lines.join("\n")
}

/// Makes a block of code in Markdown, with a fence that the text cannot close.
fn fenced(text: &str) -> String {
    let longest = text.split(|it| it != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}\n{text}\n{fence}")
}

/// Keeps a text from being read as Markdown.
fn escaped(text: &str) -> String {
    let escape = |it: char| {
        "\\`*_[]<>#&~|"
            .contains(it)
            .then_some('\\')
            .into_iter()
            .chain([it])
    };
    text.chars().flat_map(escape).collect()
}

/// Where a name is defined, or the file that a line names.
pub fn definition(workspace: &mut Workspace, path: &Path, cursor: Cursor) -> Option<Location> {
    if let Some(names) = workspace.occurrences(path)
        && let Some((_, symbol)) = names.at(cursor.position)
    {
        let definition = &names.project.symbols[*symbol].definition;
        return (!is_driver(definition.path())).then(|| location_of(definition));
    }
    let start = languages::expected(workspace.file_type(path)?, cursor, Language::English).file?;
    let rest = cursor.after.split(['"', '\'']).next().unwrap_or_default();
    let rest = rest.split(" #").next().unwrap_or_default();
    let name = [start.as_str(), rest].concat();
    let file = locate(&workspace.documents, folder_of(path), unquoted(name.trim()));
    file.is_file()
        .then(|| Location::new(uri_of(&file), Range::default()))
}

pub fn references(
    workspace: &mut Workspace,
    path: &Path,
    position: Position,
    with_definition: bool,
) -> Option<Vec<Location>> {
    let names = workspace.occurrences(path)?;
    let spans = workspace.references(&names.project, names.at(position)?.1);
    let spans = spans.iter().skip(usize::from(!with_definition));
    Some(
        spans
            .filter(|it| !is_driver(it.path()))
            .map(location_of)
            .collect(),
    )
}

pub fn highlights(
    workspace: &mut Workspace,
    path: &Path,
    position: Position,
) -> Option<Vec<DocumentHighlight>> {
    let names = workspace.occurrences(path)?;
    let symbol = names.at(position)?.1;
    let spans = names.spans.iter().filter(|it| it.1 == symbol);
    Some(
        spans
            .map(|(span, _)| DocumentHighlight {
                range: range_of(span),
                kind: None,
            })
            .collect(),
    )
}
