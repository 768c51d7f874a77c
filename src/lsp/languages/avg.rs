//! What may be written at the cursor in a `.avg` script.

use super::{Expected, Keyword, is_in_word, split_last_word};
use crate::diagnostic::{Language, Message};
use crate::game::messages;
use crate::lsp::documents::Cursor;
use crate::lsp::symbols::Kind;
use crate::script::avg::keywords::{ArgumentKind, DIRECTIVES, Directive, Word};
use crate::script::avg::value_kind;
use crate::text::{closing_quote, folded};

/// The directive that starts a line, and the text after it.
pub fn directive_of(line: &str) -> Option<(&'static Directive, &str)> {
    let word = line.trim_start().strip_prefix('#')?.trim_start();
    let rest = word.trim_start_matches(is_in_word);
    Some((Directive::find(&word[..word.len() - rest.len()])?, rest))
}

/// The language that a line's directive is spelt in, if its two spellings differ.
fn spelling_of(line: &str) -> Option<Language> {
    let (directive, rest) = directive_of(line).filter(|(it, _)| it.name != it.english)?;
    let is_french = folded(&line[..line.len() - rest.len()]).ends_with(directive.name);
    Some(if is_french {
        Language::French
    } else {
        Language::English
    })
}

pub fn expected(cursor: Cursor, language: Language) -> Expected {
    let spelling = cursor
        .above
        .lines()
        .rev()
        .find_map(spelling_of)
        .unwrap_or(language);
    let (head, word) = split_last_word(cursor.before, is_in_word);
    let Some((directive, arguments)) = statement(cursor) else {
        return match head.trim_start() {
            mark @ ("" | "#") => directives(mark.len() + word.len(), spelling),
            _ => Expected::default(),
        };
    };
    if arguments.is_empty() {
        return directives(cursor.before.trim_start().len(), spelling);
    }
    let spelling = spelling_of(cursor.before).unwrap_or(spelling);
    let mut expected = Expected {
        typed: word.len(),
        ..Expected::default()
    };
    let place = Place::after(directive, &arguments);
    let kinds = match place.state {
        State::Comment | State::Ended => return expected,
        State::Text { braces: None } => Vec::new(),
        State::Text {
            braces: Some(inside),
        } if inside.trim_start().contains(char::is_whitespace) => expression_kinds(inside),
        State::Text { .. } => vec![ArgumentKind::Placeholder],
        State::Code => place.kinds(directive),
    };
    // V0.2 wants its prefixes, so they are offered on its own lines.
    let with_prefix = !directive.is_extension && spelling == Language::French;
    for kind in kinds {
        expected.names.extend(names(kind));
        expected
            .keywords
            .extend(Word::all(kind).map(|word| keyword(word, spelling, with_prefix)));
        match kind {
            ArgumentKind::File => {
                expected.file = Some(
                    place
                        .current
                        .trim_start()
                        .trim_start_matches('"')
                        .to_owned(),
                );
            }
            ArgumentKind::EngineMessage => {
                expected.keywords.extend(messages::ALL.iter().map(|it| {
                    Keyword::new(
                        it.name,
                        Message::from_fn(|language| it.template(language).into()),
                    )
                }))
            }
            _ => {}
        }
    }
    if matches!(place.state, State::Code) {
        expected.signature = Some((directive_keyword(directive, spelling), place.earlier.len()));
    }
    expected
}

/// The directive whose arguments hold the cursor, with those up to the cursor. They start on an
/// earlier line if a quoted text runs on.
fn statement(cursor: Cursor) -> Option<(&'static Directive, String)> {
    if let Some((directive, rest)) = directive_of(cursor.before) {
        return Some((directive, rest.to_owned()));
    }
    let mut start = cursor.above.len();
    let (directive, rest) = cursor.above.split_inclusive('\n').rev().find_map(|line| {
        let found = directive_of(line);
        start -= found.map_or(line.len(), |(_, rest)| rest.len());
        found.map(|(directive, _)| (directive, &cursor.above[start..]))
    })?;
    let arguments = [rest, cursor.before].concat();
    let has_ended = matches!(Place::after(directive, &arguments).state, State::Ended);
    (!has_ended && cursor.before.trim_start() != "#").then_some((directive, arguments))
}

#[derive(Clone, Copy)]
enum State<'a> {
    Code,
    /// In a text, with what follows the `{` that is still open.
    Text {
        braces: Option<&'a str>,
    },
    Comment,
    /// The line's arguments ended on a line above.
    Ended,
}

/// Where the cursor is among the arguments of a line.
struct Place<'a> {
    state: State<'a>,
    /// The arguments before the one that holds the cursor.
    earlier: Vec<&'a str>,
    current: &'a str,
}

impl<'a> Place<'a> {
    fn after(directive: &Directive, arguments: &'a str) -> Self {
        let (mut earlier, mut start, mut depth) = (Vec::new(), 0, 0);
        let (mut closing, mut brace, mut is_comment) = (None, None, false);
        let mut characters = arguments.char_indices();
        let mut state = None;
        while let Some((at, character)) = characters.next() {
            let is_raw = directive
                .raw_argument()
                .is_some_and(|raw| earlier.len() >= raw);
            match character {
                '\n' if closing.is_none() => {
                    state = Some(State::Ended);
                    break;
                }
                _ if is_comment => {}
                '\\' if closing.is_some() => _ = characters.next(),
                '{' => brace = Some(at + 1),
                '}' => brace = None,
                _ if closing == Some(character) => (closing, brace) = (None, None),
                _ if closing.is_some() || is_raw => {}
                ';' if directive.raw_argument().is_none() => is_comment = true,
                '(' => depth += 1,
                ')' => depth -= 1,
                ',' if depth <= 0 => {
                    earlier.push(arguments[start..at].trim());
                    start = at + 1;
                }
                _ if directive.raw_argument().is_none()
                    && arguments[start..at].trim().is_empty() =>
                {
                    closing = closing_quote(character);
                }
                _ => {}
            }
        }
        let is_label = directive.name == "LIBELLE" && !earlier.is_empty();
        let state = state.unwrap_or(match () {
            _ if is_comment => State::Comment,
            _ if closing.is_some() || is_label => State::Text {
                braces: brace.map(|at| &arguments[at..]),
            },
            _ => State::Code,
        });
        Self {
            state,
            earlier,
            current: &arguments[start..],
        }
    }

    fn kinds(&self, directive: &Directive) -> Vec<ArgumentKind> {
        let mut kinds = directive.kinds_at(self.earlier.len());
        if kinds.contains(&ArgumentKind::Expression) {
            return expression_kinds(self.current);
        }
        // The value after a result or an action is of the kind that this one takes.
        let result = |word: &&str| {
            Word::find(ArgumentKind::Result, word).or(Word::find(ArgumentKind::Action, word))
        };
        match self.earlier.last().and_then(result).and_then(value_kind) {
            Some(kind) => kinds = vec![kind],
            None if self.current.contains('(') => kinds.clear(),
            None => {}
        }
        kinds
    }
}

/// What may come next in an expression. The arguments of a function narrow it.
fn expression_kinds(expression: &str) -> Vec<ArgumentKind> {
    let call = expression
        .rsplit_once('(')
        .filter(|(_, inside)| !inside.contains(')'));
    let call = call.and_then(|(head, inside)| {
        let (_, name) = split_last_word(head.trim_end(), is_in_word);
        Some((
            Word::find(ArgumentKind::Expression, name)?.name,
            inside.contains(','),
        ))
    });
    vec![match call {
        Some(("ETAT", true)) => ArgumentKind::State,
        Some(("LIEU", true)) => ArgumentKind::Place,
        Some(("POSSEDE" | "PRESENT" | "A_PORTEE" | "ETAT" | "LIEU", _)) => ArgumentKind::Object,
        _ => ArgumentKind::Expression,
    }]
}

/// The kinds of the author's names that fit an argument.
fn names(argument: ArgumentKind) -> &'static [Kind] {
    match argument {
        ArgumentKind::Room => &[Kind::Room],
        ArgumentKind::Object => &[Kind::Object],
        ArgumentKind::Place => &[Kind::Room, Kind::Object],
        ArgumentKind::View => &[Kind::View],
        ArgumentKind::Picture => &[Kind::View, Kind::Room],
        ArgumentKind::Sprite => &[Kind::Sprite],
        ArgumentKind::Tune => &[Kind::Tune],
        ArgumentKind::Sound => &[Kind::Sound],
        ArgumentKind::Routine => &[Kind::Routine],
        ArgumentKind::Text => &[Kind::Text],
        ArgumentKind::Verb => &[Kind::Verb],
        ArgumentKind::Expression => &[Kind::Variable, Kind::Room, Kind::Object],
        ArgumentKind::Placeholder => &[Kind::Variable],
        _ => &[],
    }
}

fn directives(typed: usize, spelling: Language) -> Expected {
    Expected {
        typed,
        keywords: DIRECTIVES
            .iter()
            .map(|it| directive_keyword(it, spelling))
            .collect(),
        ..Expected::default()
    }
}

fn directive_keyword(directive: &Directive, spelling: Language) -> Keyword {
    Keyword {
        other_spellings: [directive.name, directive.english]
            .map(|it| format!("#{it}"))
            .into(),
        usage: Vec::from_iter(directive.usages(spelling)).join("\n"),
        ..Keyword::new(
            format!("#{}", directive.spelling(spelling)),
            directive.help(),
        )
    }
}

pub(super) fn keyword(word: &Word, spelling: Language, with_prefix: bool) -> Keyword {
    let prefix = word.kind.prefix();
    let spellings = [word.name, word.english].map(|it| [it.to_owned(), format!("{prefix}{it}")]);
    let label = match word.spelling(spelling) {
        // V0.2 misspells this state, and other readers of it know no better.
        "ETEINT" if with_prefix => format!("{prefix}ETEIND"),
        name if with_prefix => format!("{prefix}{name}"),
        name if word.kind == ArgumentKind::Placeholder
            && ["SI", "SINON", "FIN"].contains(&word.name) =>
        {
            name.to_lowercase()
        }
        name => name.to_owned(),
    };
    Keyword {
        other_spellings: spellings.concat(),
        ..Keyword::new(label, word.help())
    }
}
