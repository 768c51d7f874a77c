//! Parses YAML into a tree of nodes with their spans. Scalars stay text, so what `ON`, `+2` or `no`
//! means depends on its key.

use super::scalar::Scalar;
use crate::diagnostic::{Diagnostic, Message, Source, Span, tr};
use granit_parser::{ErrorKind, Event, Parser, ScalarKind, ScanError};
use std::collections::HashMap;
use std::rc::Rc;

/// The limit on the nesting of lists and maps. A scenario needs 9 levels.
const MAX_DEPTH: usize = 32;
/// The most [`Node::weight`] that aliases, tags or the copies made by lowering may each add to a
/// file.
pub const MAX_REPEATED: usize = 4_000_000;
const NODE_WEIGHT: usize = 16;
const MERGE_KEY: &str = "<<";
/// The spellings of null in YAML 1.2's core schema.
const NULLS: [&str; 5] = ["", "~", "null", "Null", "NULL"];

#[derive(Clone)]
pub struct Node {
    pub value: Value,
    /// Where the node is written. For a list or a map, this covers only its first line.
    pub span: Span,
    /// Roughly how many bytes the node would take with its aliases expanded.
    pub weight: usize,
    depth: usize,
}

#[derive(Clone)]
pub enum Value {
    Null,
    Scalar(Scalar),
    List(Rc<[Node]>),
    Map(Rc<[(Scalar, Node)]>),
}

/// A list or a map whose end has not come yet.
struct Open {
    is_map: bool,
    anchor: usize,
    span: Span,
    children: Vec<Node>,
}

pub fn parse(source: &Source) -> Result<Node, Diagnostic> {
    let mut open: Vec<Open> = Vec::new();
    let mut anchors: HashMap<usize, Node> = HashMap::new();
    let (mut root, mut repeated) = (None::<Node>, 0);
    for event in Parser::new_from_str(source.text()) {
        let (event, place) = event.map_err(|fault| syntax_fault(source, &fault))?;
        let span = source.span(place.byte_range().unwrap_or_default());
        if event.tag().is_some_and(|tag| !tag.is_yaml_core_schema()) {
            let message = tr!(
                "a value that starts with `!` is a YAML tag, and scenarios have none",
                "une valeur qui commence par `!` est une étiquette YAML, et un scénario n'en a pas"
            );
            return Err(Diagnostic::error("yaml-tag", message)
                .at(&span)
                .hint(quote_it()));
        }
        let core_tag = event.tag().and_then(|tag| tag.core_suffix());
        let is_tagged_null = core_tag.map(|name| name == "null");
        let is_map = matches!(event, Event::MappingStart { .. });
        let (node, anchor) = match event {
            Event::Scalar {
                value,
                style,
                anchor_id,
                ..
            } => {
                let is_null = is_tagged_null.unwrap_or_else(|| {
                    style.kind() == ScalarKind::Plain && NULLS.contains(&&*value)
                });
                (Node::scalar(&value, style.kind(), is_null, span), anchor_id)
            }
            Event::SequenceStart { anchor_id, .. } | Event::MappingStart { anchor_id, .. } => {
                if open.len() == MAX_DEPTH {
                    return Err(too_deep(&span));
                }
                open.push(Open {
                    is_map,
                    anchor: anchor_id,
                    span: rest_of_line(&span),
                    children: Vec::new(),
                });
                continue;
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                let Some(mut closed) = open.pop() else {
                    continue;
                };
                let start = closed.span.range().start;
                if (start + 1..closed.span.range().end).contains(&span.range().end) {
                    closed.span = source.span(start..span.range().end);
                }
                let anchor = closed.anchor;
                (closed.finish()?, anchor)
            }
            Event::Alias { anchor_id, .. } => {
                let node = anchors.get(&anchor_id).ok_or_else(|| circular(&span))?;
                repeated += node.weight;
                if repeated > MAX_REPEATED {
                    return Err(too_repeated(&tr!("aliases", "les alias"), &span));
                }
                if open.len() + node.depth > MAX_DEPTH {
                    return Err(too_deep(&span));
                }
                (node.clone(), 0)
            }
            _ => continue,
        };
        if anchor != 0 {
            anchors.insert(anchor, node.clone());
        }
        match open.last_mut() {
            Some(parent) => parent.children.push(node),
            None if node.is_null() => {}
            None if root.is_none() => root = Some(node),
            None => return Err(second_document(&node.span)),
        }
    }
    root.ok_or_else(|| {
        let cause = tr!("this scenario is empty", "ce scénario est vide");
        Diagnostic::in_file("empty-scenario", source.path(), cause).hint(tr!(
            "it needs a `title` and `rooms`; `dedale new --yaml` writes one to start from",
            "il lui faut un `titre` et des `salles` ; `dedale new --yaml` en écrit un pour commencer"
        ))
    })
}

impl Node {
    fn scalar(value: &str, style: ScalarKind, is_null: bool, span: Span) -> Self {
        let written = span.text();
        let is_quoted = matches!(style, ScalarKind::SingleQuoted | ScalarKind::DoubleQuoted);
        let inside = match written.rfind(['"', '\'']) {
            Some(close @ 1..) if is_quoted => span.slice(1..close),
            _ => span.slice(0..written.trim_end().len()),
        };
        Self {
            value: match is_null {
                true => Value::Null,
                false => Value::Scalar(Scalar::new(value, inside.clone())),
            },
            span: inside,
            weight: NODE_WEIGHT + value.len(),
            depth: 0,
        }
    }

    pub fn is_null(&self) -> bool {
        matches!(self.value, Value::Null)
    }

    /// A list's items. Anything else is a list of one, and null a list of none.
    pub fn items(&self) -> &[Node] {
        match &self.value {
            Value::List(items) => items,
            Value::Null => &[],
            _ => std::slice::from_ref(self),
        }
    }
}

impl Open {
    fn finish(self) -> Result<Node, Diagnostic> {
        let children = || self.children.iter();
        Ok(Node {
            weight: NODE_WEIGHT + children().map(|it| it.weight).sum::<usize>(),
            depth: 1 + children().map(|it| it.depth).max().unwrap_or(0),
            value: match self.is_map {
                true => Value::Map(entries(&self.children)?.into()),
                false => Value::List(self.children.into()),
            },
            span: self.span,
        })
    }
}

/// A map's own entries, then those that the merge key `<<` brings and that the map does not
/// override.
fn entries(children: &[Node]) -> Result<Vec<(Scalar, Node)>, Diagnostic> {
    let (mut entries, mut merged) = (Vec::new(), Vec::new());
    let mut seen = HashMap::new();
    for [key, value] in children.as_chunks().0 {
        let Value::Scalar(name) = &key.value else {
            let message = tr!("a key must be a word", "une clé doit être un mot");
            return Err(Diagnostic::error("invalid-yaml", message)
                .at(&key.span)
                .hint(tr!(
                    "a text that starts with `{{` or `[` needs quotes",
                    "un texte qui commence par `{{` ou `[` se met entre guillemets"
                )));
        };
        if name.text() == MERGE_KEY {
            merged.extend(value.items());
        } else if let Some(first) = seen.insert(name.key(), name) {
            return Err(given_twice(name, first));
        } else {
            entries.push((name.clone(), value.clone()));
        }
    }
    for node in merged {
        let Value::Map(others) = &node.value else {
            let message = tr!("`<<` takes a map", "`<<` attend un dictionnaire");
            return Err(Diagnostic::error("invalid-yaml", message).at(&node.span));
        };
        let is_new = |(name, _): &&(Scalar, Node)| !seen.contains_key(&name.key());
        let added: Vec<_> = others.iter().filter(is_new).collect();
        seen.extend(added.iter().map(|(name, _)| (name.key(), name)));
        entries.extend(added.into_iter().cloned());
    }
    Ok(entries)
}

/// The span from the start of a node to the end of its line. Its length is capped, so that a file
/// written on one line is no slower to read.
fn rest_of_line(span: &Span) -> Span {
    const LONGEST: usize = 120;
    let start = span.range().start;
    let rest = &span.source().text()[start..];
    let line = rest[..rest.floor_char_boundary(LONGEST)].lines().next();
    (span.source()).span(start..start + line.unwrap_or_default().trim_end().len())
}

pub fn given_twice(name: &Scalar, first: &Scalar) -> Diagnostic {
    Diagnostic::error(
        "given-twice",
        tr!("`{name}` is given twice", "`{name}` figure deux fois"),
    )
    .at(&name.span())
    .related(&first.span(), tr!("first here", "la première fois ici"))
}

pub fn too_repeated(culprits: &Message, span: &Span) -> Diagnostic {
    let megabytes = MAX_REPEATED / 1_000_000;
    let message = tr!(
        "{culprits} repeat too much: written out, they would add over {megabytes} MB to the scenario",
        "{culprits} répètent trop de choses : une fois développés, ils ajouteraient plus de {megabytes} Mo au scénario"; culprits
    );
    Diagnostic::error("input-too-large", message).at(span)
}

pub fn quote_it() -> Message {
    tr!(
        "if this is a text, put it in quotes",
        "s'il s'agit d'un texte, mettez-le entre guillemets"
    )
}

fn too_deep(span: &Span) -> Diagnostic {
    let message = tr!(
        "this is nested too deeply: over {MAX_DEPTH} levels of lists and maps",
        "ceci est imbriqué trop profondément : plus de {MAX_DEPTH} niveaux de listes et de dictionnaires"
    );
    Diagnostic::error("nested-too-deep", message).at(span)
}

fn circular(span: &Span) -> Diagnostic {
    let message = tr!(
        "this alias is inside the very thing that it repeats",
        "cet alias se trouve à l'intérieur de ce qu'il répète"
    );
    Diagnostic::error("alias-cycle", message).at(span)
}

fn second_document(span: &Span) -> Diagnostic {
    let message = tr!(
        "a second YAML document starts here, and a scenario is only one",
        "un second document YAML commence ici, et un scénario n'en a qu'un"
    );
    Diagnostic::error("second-document", message)
        .at(span)
        .hint(tr!(
            "remove the `---` above",
            "retirez le `---` qui précède"
        ))
}

fn syntax_fault(source: &Source, fault: &ScanError) -> Diagnostic {
    use ErrorKind::*;
    let text = source.text();
    let start = text.floor_char_boundary(fault.marker().byte_offset().unwrap_or(0));
    let span = source.span(start..text.ceil_char_boundary(start + 1));
    let hint = match fault.kind() {
        RecursionLimitExceeded => return too_deep(&span),
        TabNotAllowed
        | TabInBlockIndentation
        | TabInIndentation
        | TabInPlainScalar
        | TabAtBlockScalarStart => tr!(
            "indent with spaces, not tabs",
            "indentez avec des espaces, pas des tabulations"
        ),
        MappingValueNotAllowed | InvalidColonPlacement => tr!(
            "a text that holds `: ` needs quotes, and the keys of one entry start in the same column",
            "un texte qui contient `: ` se met entre guillemets, et les clés d'un même bloc commencent à la même colonne"
        ),
        UnclosedQuotedScalar | InvalidQuotedScalarIndent | DocumentIndicatorInQuotedScalar => tr!(
            "a closing quote is missing, or a text's next line is not indented",
            "il manque un guillemet fermant, ou la suite d'un texte n'est pas indentée"
        ),
        InvalidTrailingSingleQuotedScalar | InvalidTrailingDoubleQuotedScalar => tr!(
            "inside quotes, write `\\\"` for `\"`, or `''` for `'`",
            "entre guillemets, écrivez `\\\"` pour `\"`, ou `''` pour `'`"
        ),
        UnknownQuotedScalarEscape | InvalidQuotedScalarHexEscape => tr!(
            "inside double quotes, write `\\\\` for `\\`",
            "entre guillemets doubles, écrivez `\\\\` pour `\\`"
        ),
        UnexpectedCharacter { .. } | UnknownAnchor | MissingAnchorOrAliasName => quote_it(),
        _ => tr!(
            "check the indentation, the `-` of lists, the space after each `:`, and the brackets",
            "vérifiez l'indentation, les `-` des listes, l'espace après chaque `:` et les crochets"
        ),
    };
    let cause = fault.info();
    let message = tr!(
        "this is not valid YAML: {cause}",
        "ceci n'est pas du YAML valide ({cause})"
    );
    Diagnostic::error("invalid-yaml", message)
        .at(&span)
        .hint(hint)
}
