//! Looks up a map's entries by key, and reads values of the simple kinds.

use super::Reader;
use crate::diagnostic::{Diagnostic, Message, Span, nearest, tr};
use crate::script::yaml::keys::{self, Key, Shape};
use crate::script::yaml::scalar::Scalar;
use crate::script::yaml::tree::{Node, Value, given_twice, quote_it};

/// A key with this prefix is ignored. Authors use such keys to hold anchors.
const PRIVATE_PREFIX: &str = "x-";
pub const MAX_ITEMS: usize = 500;

pub struct Fields<'a> {
    entries: Vec<(Key, &'a Scalar, &'a Node)>,
    /// Whether an unknown key was reported. A missing key is then not reported, since it may only
    /// be misspelt.
    has_unknown: bool,
    /// What messages call this map, such as "an event".
    what: Message,
    pub span: Span,
}

impl<'a> Fields<'a> {
    /// The fields of an entry that is written in short form, as just the value of its main key.
    pub fn only(key: Key, value: &'a Scalar, node: &'a Node) -> Self {
        Self {
            entries: vec![(key, value, node)],
            has_unknown: false,
            what: tr!("this entry", "ce bloc"),
            span: node.span.clone(),
        }
    }

    /// A key as written, and its value. A key whose value is null counts as absent.
    fn entry(&self, key: Key) -> Option<(&'a Scalar, &'a Node)> {
        let found = self.entries.iter().find(|(known, ..)| *known == key);
        let found = found.filter(|(.., node)| !node.is_null());
        found.map(|&(_, written, node)| (written, node))
    }

    pub fn has(&self, key: Key) -> bool {
        self.entry(key).is_some()
    }

    pub fn node(&self, key: Key) -> Option<&'a Node> {
        self.entry(key).map(|(_, node)| node)
    }

    /// The key itself, as the author spelt it.
    pub fn written(&self, key: Key) -> Option<&'a Scalar> {
        self.entry(key).map(|(written, _)| written)
    }

    pub fn items(&self, key: Key) -> &'a [Node] {
        self.node(key).map_or(&[], Node::items)
    }
}

impl Reader<'_> {
    pub fn fields<'a>(
        &mut self,
        node: &'a Node,
        shape: Shape,
        what: &Message,
    ) -> Option<Fields<'a>> {
        let Value::Map(entries) = &node.value else {
            let fault = expected(what, node);
            return self.report.fail(fault.hint(allowed(shape)));
        };
        let mut fields = Fields {
            entries: Vec::new(),
            has_unknown: false,
            what: what.to_owned(),
            span: node.span.clone(),
        };
        for (written, value) in entries.iter() {
            match Key::find(written.text(), shape) {
                Some(key) => match fields.entries.iter().find(|(known, ..)| *known == key) {
                    Some((_, first, _)) => self.report.push(given_twice(written, first)),
                    None => {
                        self.warn_of_lost_text(key, written, value);
                        fields.entries.push((key, written, value));
                    }
                },
                None if written.text().starts_with(PRIVATE_PREFIX) => {}
                None => {
                    fields.has_unknown = true;
                    self.report.push(unknown_key(written, value, shape, what));
                }
            }
        }
        Some(fields)
    }

    pub fn scalar(&mut self, node: &Node) -> Option<Scalar> {
        match &node.value {
            Value::Scalar(scalar) => Some(scalar.clone()),
            Value::Null => None,
            _ => {
                let fault = expected(&tr!("a single value", "une valeur simple"), node);
                self.report.fail(fault.hint(quote_it()))
            }
        }
    }

    pub fn scalars(&mut self, nodes: &[Node]) -> Vec<Scalar> {
        let scalars = nodes.iter().filter_map(|node| self.scalar(node));
        scalars.map(|scalar| scalar.trim()).collect()
    }

    /// A key's value as trimmed text. An empty text counts as absent.
    pub fn text(&mut self, fields: &Fields, key: Key) -> Option<Scalar> {
        let text = self.scalar(fields.node(key)?)?.trim();
        (!text.text().is_empty()).then_some(text)
    }

    pub fn required(&mut self, fields: &Fields, key: Key) -> Option<Scalar> {
        let text = self.text(fields, key);
        let is_simple = |node: &Node| matches!(node.value, Value::Scalar(_));
        if text.is_none() && fields.node(key).is_none_or(is_simple) {
            self.missing(fields, key);
        }
        text
    }

    pub fn missing(&mut self, fields: &Fields, key: Key) {
        if !fields.has_unknown {
            let (what, key) = (&fields.what, key.name());
            let message = tr!("{what} needs `{key}`", "il faut `{key}` pour {what}"; key, what);
            self.report
                .push(Diagnostic::error("missing-key", message).at(&fields.span));
        }
    }

    /// Reports that two keys cannot stand together, if they do.
    pub fn exclusive(&mut self, fields: &Fields, keys: [Key; 2], hint: impl Fn() -> Message) {
        if let [Some(one), Some(other)] = keys.map(|key| fields.written(key)) {
            let message = tr!(
                "`{one}` cannot go with `{other}`",
                "`{one}` ne peut pas accompagner `{other}`"
            );
            let note = tr!("`{other}` is here", "`{other}` est ici");
            let fault = Diagnostic::error("conflicting-keys", message).at(&one.span());
            (self.report).push(fault.related(&other.span(), note).hint(hint()));
        }
    }

    /// Warns of each of `keys` that is present without the key `needed`.
    pub fn useless_without(&mut self, fields: &Fields, keys: &[Key], needed: Key) {
        let written = keys.iter().filter_map(|&key| fields.written(key));
        for key in written.filter(|_| !fields.has(needed) && !fields.has_unknown) {
            let needed = needed.name();
            let message = tr!(
                "`{key}` has no effect without `{needed}`",
                "`{key}` est sans effet sans `{needed}`"; needed
            );
            self.report
                .push(Diagnostic::warning("no-effect", message).at(&key.span()));
        }
    }

    pub fn each<T>(
        &mut self,
        fields: &Fields,
        key: Key,
        mut read: impl FnMut(&mut Self, &Node) -> Option<T>,
    ) -> Vec<T> {
        let items = fields.items(key).iter().filter(|node| !node.is_null());
        let mut list = items.filter_map(|node| read(self, node)).collect();
        self.limit(&mut list, MAX_ITEMS, key, fields);
        list
    }

    pub fn limit<T>(&mut self, list: &mut Vec<T>, most: usize, key: Key, owner: &Fields) {
        if list.len() > most {
            let (count, key) = (list.len(), key.name());
            let message = tr!(
                "`{key}` has {count} entries here, and may have {most}",
                "`{key}` compte ici {count} éléments, et peut en compter {most}"; key
            );
            self.report
                .push(Diagnostic::error("too-many", message).at(&owner.span));
            list.clear();
        }
    }

    /// Reads a map whose keys are names that the author chose.
    pub fn pairs<T>(
        &mut self,
        fields: &Fields,
        key: Key,
        mut read: impl FnMut(&mut Self, &Node) -> Option<T>,
    ) -> Vec<(Scalar, T)> {
        let mut pairs = Vec::new();
        for node in fields.items(key) {
            let Value::Map(entries) = &node.value else {
                let what = tr!("`name: value`", "`nom: valeur`");
                self.report.push(expected(&what, node));
                continue;
            };
            for (name, value) in entries.iter() {
                self.warn_of_lost_text(key, name, value);
                pairs.extend(read(self, value).map(|value| (name.clone(), value)));
            }
        }
        pairs
    }

    pub fn word<T: Copy>(&mut self, fields: &Fields, key: Key, words: &Words<T>) -> Option<T> {
        let word = self.text(fields, key)?;
        self.one_of(&word, words)
    }

    pub fn one_of<T: Copy>(&mut self, word: &Scalar, words: &Words<T>) -> Option<T> {
        if let Some(&(_, meaning)) = words.iter().find(|(spellings, _)| word.is(spellings)) {
            return Some(meaning);
        }
        let first = words.iter().map(|(spellings, _)| {
            let (english, french) = (spellings[0], spellings.get(1).unwrap_or(&spellings[0]));
            tr!("`{english}`", "`{french}`")
        });
        let list = Message::join(first, ", ");
        let message = tr!(
            "expected one of {list}, found `{word}`",
            "il faut ici, au choix, {list}, et non `{word}`"; list
        );
        // Only words are suggested, because any sign is one typing error away from any other.
        let all = words.iter().flat_map(|(spellings, _)| *spellings);
        let all = all.filter(|known| known.contains(char::is_alphabetic));
        let fault = Diagnostic::error("expected-value", message).at(&word.span());
        self.report.fail(fault.suggest(word.text(), all.copied()))
    }

    pub fn is_true(&mut self, fields: &Fields, key: Key) -> bool {
        let words = [
            (&["true", "oui", "yes", "vrai", "on"][..], true),
            (&["false", "non", "no", "faux", "off"], false),
        ];
        self.word(fields, key, &words) == Some(true)
    }
}

/// Each meaning with its spellings: the English one, the French one, then any others.
pub type Words<'a, T> = [(&'a [&'a str], T)];

pub fn expected(what: &Message, node: &Node) -> Diagnostic {
    let found = match &node.value {
        Value::Null => tr!("nothing", "une valeur vide"),
        Value::Scalar(scalar) => tr!("`{scalar}`"),
        Value::List(_) => tr!("a list", "une liste"),
        Value::Map(_) => tr!("keys and values", "des clés et des valeurs"),
    };
    let message = tr!(
        "expected {what}, found {found}",
        "il faut ici {what}, et non {found}"; what, found
    );
    Diagnostic::error("expected-value", message).at(&node.span)
}

fn unknown_key(written: &Scalar, value: &Node, shape: Shape, what: &Message) -> Diagnostic {
    let message = tr!(
        "unknown key `{written}` in {what}",
        "clé `{written}` inconnue dans {what}"; what
    );
    let fault = Diagnostic::error("unknown-yaml-key", message).at(&written.span());
    let spellings = || keys::all(shape).flat_map(|key| key.spellings()).copied();
    match nearest(written.text(), spellings()) {
        Some(_) => fault.suggest(written.text(), spellings()),
        None if value.is_null() => fault.hint(tr!(
            "between `{{` and `}}`, a text that holds a comma needs quotes",
            "entre `{{` et `}}`, un texte qui contient une virgule se met entre guillemets"
        )),
        None => fault.hint(allowed(shape)),
    }
}

fn allowed(shape: Shape) -> Message {
    let names = Message::join(keys::all(shape).map(Key::name), ", ");
    tr!("its keys are {names}", "ses clés sont {names}"; names)
}
