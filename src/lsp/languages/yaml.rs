//! What may be written at the cursor in a scenario. The keys above the cursor are found by their
//! indentation, so this works in a file that is not valid YAML yet.

use super::{Expected, Keyword, is_in_word, split_last_word, yaml_help};
use crate::diagnostic::Language;
use crate::lsp::documents::Cursor;
use crate::lsp::symbols::Kind;
use crate::script::yaml::keys::{self, Key, Shape};

pub fn expected(cursor: Cursor, language: Language) -> Expected {
    let (column, entry) = without_dashes(cursor.before);
    let spelling = spelling(cursor.above).unwrap_or(language);
    let (mut shape, mut parent) = (Some(keys::ROOT), None);
    for name in ancestors(cursor.above, column) {
        // The keys of a map of variables are the author's names.
        if matches!(parent, Some(Key::Vars | Key::TextVars | Key::OnlineVars)) {
            (shape, parent) = (Some(keys::VARIABLE), None);
            continue;
        }
        parent = shape.and_then(|shape| Key::find(name, shape));
        shape = parent.and_then(shape_under);
    }
    if entry.starts_with('#') || entry.contains(" #") {
        return Expected::default();
    }
    if let Some((name, value)) = split_key(entry)
        && let Some(key) = shape.and_then(|shape| Key::find(name, shape))
    {
        return of_value(key, value, spelling);
    }
    // An item of a list may be a bare value, and a text may run over several lines.
    let mut expected = parent.map_or_else(Expected::default, |key| of_value(key, entry, spelling));
    if let Some(shape) = shape.filter(|_| entry.chars().all(|it| is_in_word(it) || it == '-')) {
        expected.typed = entry.len();
        expected
            .keywords
            .extend(keys::all(shape).map(|key| Keyword {
                suffix: if cursor.after.contains(':') { "" } else { ": " },
                other_spellings: key.spellings().iter().map(|&it| it.into()).collect(),
                ..Keyword::new(in_language(key.spellings(), spelling), yaml_help::of(key))
            }));
    }
    expected
}

/// The column at which a line's entry starts, after the dashes of lists, and that entry.
fn without_dashes(line: &str) -> (usize, &str) {
    let mut entry = line.trim_start_matches(' ');
    while let Some(rest) = entry.strip_prefix("- ") {
        entry = rest.trim_start_matches(' ');
    }
    (line.len() - entry.len(), entry)
}

fn split_key(entry: &str) -> Option<(&str, &str)> {
    entry
        .split_once(": ")
        .or(entry.strip_suffix(':').map(|name| (name, "")))
}

/// The keys that hold an entry at this column, from the outermost.
fn ancestors(above: &str, mut column: usize) -> Vec<&str> {
    let mut names = Vec::new();
    for (start, entry) in above.lines().rev().map(without_dashes) {
        if start < column && !entry.is_empty() && !entry.starts_with('#') {
            column = start;
            names.extend(split_key(entry).map(|(name, _)| name));
        }
    }
    names.reverse();
    names
}

/// The language of the last key of the root that shows one.
fn spelling(above: &str) -> Option<Language> {
    above
        .lines()
        .rev()
        .filter(|line| !line.starts_with(' '))
        .find_map(|line| {
            let (name, _) = split_key(line)?;
            match Key::find(name, keys::ROOT)?.spellings() {
                [english, _, ..] if name.eq_ignore_ascii_case(english) => Some(Language::English),
                [_, _, ..] => Some(Language::French),
                _ => None,
            }
        })
}

/// Chooses among spellings that start with the English one, then the French one.
fn in_language<'a>(spellings: &[&'a str], language: Language) -> &'a str {
    let french = spellings.get(1).filter(|_| language == Language::French);
    french.unwrap_or(&spellings[0])
}

/// The keys of the entries that a key holds.
fn shape_under(key: Key) -> Option<Shape> {
    Some(match key {
        Key::Rooms => keys::ROOM,
        Key::Tags => keys::TAG,
        Key::Init => keys::INIT,
        Key::Choices => keys::CHOICE,
        Key::Objects => keys::OBJECT,
        Key::Actions | Key::GlobalActions => keys::ACTION,
        Key::Events => keys::EVENT,
        Key::GlobalEvents => keys::GLOBAL_EVENT,
        Key::GlobalTimers => keys::GLOBAL_TIMER,
        Key::Tick => keys::TICK,
        Key::Do => keys::EFFECT,
        Key::Text | Key::TextOk | Key::TextKo | Key::Description | Key::FurnitureDescription => {
            keys::TEXT_BLOCK
        }
        Key::Hud => keys::PANEL,
        Key::Options => keys::OPTION,
        Key::Picture => keys::PICTURE,
        Key::Intro | Key::Ending => keys::SCREEN,
        _ => return None,
    })
}

fn of_value(key: Key, value: &str, spelling: Language) -> Expected {
    let (head, word) = split_last_word(value, is_in_word);
    let is_marked = word.starts_with("v_") || word.starts_with("t_");
    let names: &[Kind] = match key {
        _ if is_marked => &[Kind::Variable, Kind::TextVariable],
        Key::To | Key::Choices => &[Kind::Room],
        Key::If | Key::VisibleIf | Key::DisabledIf => {
            &[Kind::Object, Kind::Flag, Kind::Variable, Kind::TextVariable]
        }
        Key::Do if head.ends_with(':') => &[Kind::Routine],
        Key::Do => &[
            Kind::Variable,
            Kind::TextVariable,
            Kind::Object,
            Kind::Flag,
            Kind::Room,
        ],
        Key::Var => &[Kind::Variable],
        Key::TextVar => &[Kind::TextVariable],
        Key::Object | Key::Target | Key::Location => &[Kind::Object],
        _ => &[],
    };
    let words: &[&[&str]] = match key {
        Key::To => &[&["previous", "precedent"]],
        Key::End => &[&["victory", "victoire"], &["defeat", "defaite"]],
        Key::State => &[&["ON"], &["OFF"]],
        Key::Location => &[&["inventory", "inventaire"], &["invisible"]],
        Key::GlobalEventsOrder => &[&["before", "avant"], &["after", "apres"]],
        Key::Language => &[&["en"], &["fr"]],
        Key::Remove | Key::Dither => &[&["true"], &["false"]],
        _ => &[],
    };
    let is_file = matches!(
        key,
        Key::Picture | Key::Tune | Key::Sound | Key::File | Key::Cover
    );
    let is_assigned =
        key == Key::Do && !head.contains('.') || matches!(key, Key::Var | Key::TextVar);
    Expected {
        typed: word.len(),
        keywords: words
            .iter()
            .map(|it| Keyword::new(in_language(it, spelling), ""))
            .collect(),
        names: names.to_vec(),
        marks_variables: is_marked || !is_assigned,
        file: is_file.then(|| {
            value
                .trim_start()
                .trim_start_matches(['"', '\''])
                .to_owned()
        }),
        signature: None,
    }
}
