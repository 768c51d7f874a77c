//! Renames a symbol in the projects that know it and in their replays, or says why it cannot.
//!
//! Each project is read again with the new name before any edit is sent. If it then has a new error,
//! or if any name has gained or lost a use, the meaning would change, and the request is refused.

use super::documents::{Documents, range_of, tidy, uri_of};
use super::languages::is_in_word;
use super::project::{Project, syntax_error};
use super::symbols::{Kind, Symbol};
use super::workspace::{Occurrences, Workspace};
use crate::asm::{self, outline::is_driver};
use crate::diagnostic::{Diagnostic, Message, Severity, Span, tr};
use crate::files::{Files, file_name};
use crate::game::words::same_name;
use crate::script;
use crate::text::unaccented;
use lsp_types::{Position, Range, TextEdit};
use serde_json::{Map, Value, json};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What V0.2 puts before the name of a verb. Scripts may leave it out.
const VERB_PREFIX: &str = "CMD_";

/// The range of the name at a position, if it can be renamed.
pub fn prepare(
    workspace: &mut Workspace,
    path: &Path,
    position: Position,
) -> Result<Range, Message> {
    target(workspace, path, position).map(|(.., span)| range_of(&span))
}

fn target(
    workspace: &mut Workspace,
    path: &Path,
    position: Position,
) -> Result<(Arc<Project>, usize, Span), Message> {
    let names = workspace.occurrences(path);
    let found = names.as_ref().and_then(|it| it.at(position).cloned());
    let (Some(Occurrences { project, .. }), Some((span, index))) = (names, found) else {
        return Err(tr!(
            "There is no name of yours here.",
            "Il n'y a ici aucun nom que vous ayez défini."
        ));
    };
    check_renamable(&project, &project.symbols[index])?;
    Ok((project, index, span))
}

fn check_renamable(project: &Project, symbol: &Symbol) -> Result<(), Message> {
    Err(match symbol.kind {
        _ if symbol.is_number => tr!(
            "A number cannot be renamed: the game may count on its value.",
            "Un numéro ne peut pas être renommé : le jeu peut compter sur sa valeur."
        ),
        _ if symbol.spans().any(|it| is_driver(it.path())) => tr!(
            "This name belongs to one of dedale's drivers.",
            "Ce nom appartient à un pilote de dedale."
        ),
        Kind::Object if project.is_scenario() => tr!(
            "In a scenario, an object's name is what the player reads and types: edit it as a text.",
            "Dans un scénario, le nom d'un objet est ce que le joueur lit et tape : modifiez-le comme un texte."
        ),
        Kind::Room if project.game.as_ref().is_some_and(|it| it.moves_by_text) => tr!(
            "This scenario goes to the room that a text variable names, so any text may hold this name.",
            "Ce scénario va dans la salle que nomme une variable de texte : tout texte peut donc contenir ce nom."
        ),
        _ if syntax_error(&project.diagnostics).is_some() => tr!(
            "Mend the scenario's YAML first: a broken line may use this name.",
            "Corrigez d'abord le YAML du scénario : une ligne fautive emploie peut-être ce nom."
        ),
        _ => return Ok(()),
    })
}

/// Returns the protocol's `WorkspaceEdit`.
pub fn rename(
    workspace: &mut Workspace,
    path: &Path,
    position: Position,
    name: &str,
) -> Result<Value, Message> {
    // Not every editor reports the changes to files that it does not have open.
    workspace.reset();
    let (project, index, _) = target(workspace, path, position)?;
    let symbol = &project.symbols[index];
    let is_valid = match symbol.kind {
        Kind::Z80(_) => asm::is_symbol_name(name) && !name.contains('.'),
        _ => name.starts_with(|it: char| !it.is_numeric()) && name.chars().all(is_in_word),
    };
    if !is_valid {
        return Err(tr!(
            "`{name}` cannot be a name: write one word, of letters, `_` and, after the first, digits.",
            "`{name}` ne peut pas être un nom : écrivez un seul mot, fait de lettres, de `_` et, sauf au début, de chiffres."
        ));
    }
    let mut edits = BTreeMap::<PathBuf, Vec<(Span, String)>>::new();
    let sharers = with_sharers(workspace, project, index);
    for (project, index) in &sharers {
        let symbol = &project.symbols[*index];
        check_renamable(project, symbol)?;
        for span in workspace.references(project, *index) {
            if let Some(text) = replacement(symbol, &span, name) {
                let path = tidy(span.path());
                edits.entry(path).or_default().push((span, text));
            }
        }
    }
    let (mut documents, mut changes) = (workspace.documents.clone(), Map::new());
    for (path, edits) in &mut edits {
        check_encoding(&workspace.documents, path)?;
        edits.sort_by_key(|(span, _)| span.range().start);
        edits.dedup_by_key(|(span, _)| span.range().start);
        let edited = edits[0]
            .0
            .source()
            .edited(edits.iter().map(|(span, text)| (span.range(), text)));
        documents.set(path, edited.text());
        let edits = edits
            .iter()
            .map(|(span, text)| TextEdit::new(range_of(span), text.clone()));
        changes.insert(uri_of(path).as_str().into(), json!(Vec::from_iter(edits)));
    }
    for (project, _) in &sharers {
        check_same_meaning(project, &Project::read(&project.entry, &documents), name)?;
    }
    Ok(json!({ "changes": changes }))
}

/// A symbol, then its counterpart in each other project that includes a file where it is written.
/// Each is given as a project and an index in its symbols.
fn with_sharers(
    workspace: &mut Workspace,
    project: Arc<Project>,
    index: usize,
) -> Vec<(Arc<Project>, usize)> {
    let place = |span: &Span| (tidy(span.path()), span.range().start);
    let (mut found, mut searched) = (vec![(project, index)], 0);
    while let Some((project, index)) = found.get(searched).cloned() {
        searched += 1;
        let places = BTreeSet::from_iter(project.symbols[index].spans().map(place));
        let is_there = |symbol: &Symbol| symbol.spans().any(|it| places.contains(&place(it)));
        let files = BTreeSet::from_iter(places.iter().map(|(file, _)| file));
        for file in files.into_iter().filter(|it| !is_driver(it)) {
            for other in workspace.projects_with(file) {
                let is_known = found.iter().any(|it| it.0.files.contains(&other.entry));
                if !is_known && let Some(index) = other.symbols.iter().position(is_there) {
                    found.push((other, index));
                }
            }
        }
    }
    found
}

/// An editor opens a file by itself to edit it, and may save it at once. If it takes an older
/// encoding for UTF-8, each accent in the file is lost.
fn check_encoding(documents: &Documents, path: &Path) -> Result<(), Message> {
    let bytes = documents.read(path).unwrap_or_default();
    if std::str::from_utf8(&bytes).is_ok() {
        return Ok(());
    }
    Err(tr!(
        "`{}` is not in UTF-8, so the editor could damage its accents. Open it first, in its own encoding.",
        "`{}` n'est pas en UTF-8 : l'éditeur pourrait en abîmer les accents. Ouvrez-le d'abord, dans son encodage.",
        file_name(path).to_string_lossy().into_owned()
    ))
}

/// What to write at one of a symbol's spans. It is `None` where the symbol goes by something other
/// than its name, such as a number or a word of the player's.
fn replacement(symbol: &Symbol, span: &Span, name: &str) -> Option<String> {
    let written = span.text();
    if symbol.kind == Kind::Verb {
        let (bare, has_prefix) = (without_prefix(name), without_prefix(written) != written);
        return Some(match span.is_at(&symbol.definition) {
            _ if has_prefix => format!("{VERB_PREFIX}{bare}"),
            // Without the prefix, the name is also the verb's first word, which the player keeps.
            true => format!("{VERB_PREFIX}{bare},{written}"),
            false => bare.to_owned(),
        });
    }
    let is_in_z80 = !script::is_script(span.path()) && !crate::replay::is_replay(span.path());
    let is_games = !matches!(symbol.kind, Kind::Z80(_));
    same_name(written, &symbol.name).then(|| {
        if is_in_z80 && is_games {
            unaccented(name)
        } else {
            name.to_owned()
        }
    })
}

fn without_prefix(verb: &str) -> &str {
    match verb.split_at_checked(VERB_PREFIX.len()) {
        Some((prefix, bare)) if prefix.eq_ignore_ascii_case(VERB_PREFIX) => bare,
        _ => verb,
    }
}

fn check_same_meaning(old: &Project, new: &Project, name: &str) -> Result<(), Message> {
    let errors = |project: &Project| {
        Vec::from_iter(
            project
                .diagnostics
                .iter()
                .filter(|it| it.severity == Severity::Error)
                .cloned(),
        )
    };
    let (old_errors, new_errors) = (errors(old), errors(new));
    let is_new = |it: &&Diagnostic| !old_errors.iter().any(|old| old.message == it.message);
    if let Some(error) = new_errors
        .iter()
        .find(is_new)
        .filter(|_| new_errors.len() > old_errors.len())
    {
        return Err(tr!(
            "With this name, {}.",
            "Avec ce nom, {}.",
            error.message
        ));
    }
    let shape = |project: &Project| {
        Vec::from_iter(project.symbols.iter().map(|it| (it.kind, it.uses.len())))
    };
    match shape(old) == shape(new) {
        true => Ok(()),
        false => Err(tr!(
            "`{name}` already means something else here.",
            "`{name}` a déjà un autre sens ici."
        )),
    }
}
