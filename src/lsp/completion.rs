//! Offers the keywords, the names and the files that may stand at the cursor.

use super::documents::{Cursor, tidy, width};
use super::languages::{self, Expected};
use super::project::{FileType, Project};
use super::symbols::{Key, Kind, Symbol, Z80_PREFIXES};
use super::workspace::Workspace;
use crate::asm::outline::Role;
use crate::diagnostic::{Language, Localize};
use crate::files::{Files, file_name, folder_of, locate};
use crate::text::{quoted, unaccented};
use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionTextEdit, Documentation, Range, TextEdit,
};
use serde_json::{Value, json};
use std::path::Path;

fn item(label: String, kind: CompletionItemKind, range: Range) -> CompletionItem {
    CompletionItem {
        text_edit: Some(CompletionTextEdit::Edit(TextEdit::new(
            range,
            label.clone(),
        ))),
        label,
        kind: Some(kind),
        ..Default::default()
    }
}

pub fn complete(
    workspace: &mut Workspace,
    path: &Path,
    cursor: Cursor,
    language: Language,
) -> Option<Vec<CompletionItem>> {
    let file_type = workspace.file_type(path)?;
    let mut expected = languages::expected(file_type, cursor, language);
    let range = cursor.range(expected.typed, 0);
    let mut items = Vec::new();
    if let Some(project) = workspace.project_of(path) {
        let is_operand = expected.names.contains(&Kind::Z80(Role::Constant));
        if file_type == FileType::Z80 && is_operand && project.game.is_some() {
            expected.names.extend(Z80_PREFIXES.map(|(_, kind)| kind));
            expected.keywords.extend(languages::game_routines());
        }
        let scope = label_above(&project, path, cursor.position.line);
        for symbol in project.symbols_of(&expected.names) {
            let Some(label) = spelling(symbol, &expected, file_type, scope) else {
                continue;
            };
            let caption = project.caption(symbol);
            items.push(CompletionItem {
                // A number is found by the words that it stands for, too.
                filter_text: caption
                    .as_ref()
                    .filter(|_| symbol.is_number)
                    .map(|it| format!("{label} {it}")),
                detail: Some(
                    caption.unwrap_or_else(|| symbol.kind.noun().localize(language).to_owned()),
                ),
                ..item(label, symbol.kind.icons().1, range)
            });
        }
    }
    items.extend(expected.keywords.iter().map(|keyword| {
        let text = |text: &str| (!text.is_empty()).then(|| text.to_owned());
        CompletionItem {
            label: keyword.label.clone(),
            detail: text(keyword.usage.lines().next().unwrap_or_default()),
            documentation: text(keyword.help.localize(language)).map(Documentation::String),
            ..item(
                keyword.label.clone() + keyword.suffix,
                CompletionItemKind::KEYWORD,
                range,
            )
        }
    }));
    if let Some(typed) = &expected.file {
        let (folder, name) = typed.rsplit_once(['/', '\\']).unwrap_or(("", typed));
        let folder = locate(&workspace.documents, folder_of(path), folder);
        for entry in workspace
            .documents
            .list(&folder)
            .iter()
            .filter(|it| *it != path)
        {
            let label = file_name(entry).to_string_lossy().into_owned();
            let kind = if entry.is_dir() {
                CompletionItemKind::FOLDER
            } else {
                CompletionItemKind::FILE
            };
            items.extend(
                (!label.starts_with('.')).then(|| item(label, kind, cursor.range(name.len(), 0))),
            );
        }
    }
    // The order is kept, so that the likelier items come first.
    for (rank, item) in items.iter_mut().enumerate() {
        item.sort_text = Some(format!("{rank:05}"));
    }
    Some(items)
}

/// The last global label of Z80 source at or above a line.
fn label_above<'a>(project: &'a Project, path: &Path, line: u32) -> Option<&'a str> {
    let labels = project.symbols_of(&[Kind::Z80(Role::Label)]);
    let above = labels.filter(|it| {
        it.definition.line() <= line as usize + 1 && tidy(it.definition.path()) == path
    });
    above
        .max_by_key(|it| it.definition.line())
        .map(|it| &it.name[..])
}

/// How to write a symbol here, if it can be.
fn spelling(
    symbol: &Symbol,
    expected: &Expected,
    file_type: FileType,
    scope: Option<&str>,
) -> Option<String> {
    let name = &symbol.name;
    let prefix = Z80_PREFIXES.into_iter().find(|it| it.1 == symbol.kind);
    if let Some((prefix, _)) = prefix.filter(|_| file_type == FileType::Z80) {
        return Some(format!("{prefix}{}", unaccented(name)));
    }
    Some(match (symbol.kind, &symbol.key) {
        (Kind::Z80(Role::LocalLabel), Key::Z80(key)) => {
            let (owner, _) = key.split_once('.')?;
            scope
                .filter(|it| it.to_lowercase() == owner)
                .map(|_| format!(".{name}"))?
        }
        (Kind::Variable, _) if expected.marks_variables => format!("v_{name}_v"),
        (Kind::TextVariable, _) if expected.marks_variables => format!("t_{name}_t"),
        _ if file_type == FileType::Replay && name.contains(' ') => quoted(name),
        _ if file_type == FileType::Scenario => symbol.definition.text().to_owned(),
        _ => name.clone(),
    })
}

/// The ways to write the line that holds the cursor, with the argument that is being typed.
pub fn signatures(
    workspace: &Workspace,
    path: &Path,
    cursor: Cursor,
    language: Language,
) -> Option<Value> {
    let (keyword, index) =
        languages::expected(workspace.file_type(path)?, cursor, language).signature?;
    let forms = keyword.usage.lines().map(|usage| {
        let (head, arguments) = usage.split_once(' ').unwrap_or((usage, ""));
        let (mut start, mut in_brackets) = (width(head) + 1, false);
        let parts = arguments.split(|sign| {
            in_brackets = sign == '(' || in_brackets && sign != ')';
            sign == ',' && !in_brackets
        });
        let parameters = Vec::from_iter(parts.filter(|it| !it.is_empty()).map(|part| {
            let label = [start, start + width(part.trim_end_matches(['[', ']']))];
            start += width(part) + 1;
            json!({ "label": label })
        }));
        let active = match usage.contains("...") {
            true => index.min(parameters.len().saturating_sub(1)),
            false => index,
        };
        let help = keyword.help.localize(language);
        json!({ "label": usage, "documentation": help, "parameters": parameters, "activeParameter": active })
    });
    Some(json!({ "signatures": Value::from_iter(forms), "activeParameter": index }))
}
