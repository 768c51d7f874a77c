//! Reads the YAML tree into a document, checking that every key is known and every value has the
//! right form.

mod deeds;

pub mod fields;
mod language;
mod lost_text;
mod rooms;
mod style;

use super::keys::{self, Key};
use super::scalar::Scalar;
use super::syntax::{Declaration, Document, Shortcut};
use super::tree::{Node, Value};
use crate::diagnostic::{Diagnostic, tr};
use crate::game::Language;
use crate::script::report::Report;
use fields::Fields;
use std::collections::HashSet;

/// The state of the reading. Its methods report their own errors, and go on with what is left.
pub struct Reader<'a> {
    pub report: &'a mut Report,
    /// The ignored keys that have been warned of, which happens once for each.
    ignored: HashSet<Key>,
    clues: language::Clues,
}

pub fn document(root: &Node, report: &mut Report) -> Option<Document> {
    let mut reader = Reader {
        report,
        ignored: HashSet::new(),
        clues: language::Clues::default(),
    };
    let fields = reader.fields(root, keys::ROOT, &tr!("a scenario", "un scénario"))?;
    reader.document(&fields)
}

impl Reader<'_> {
    fn document(&mut self, root: &Fields) -> Option<Document> {
        self.ignore(root, &[Key::Description]);
        self.refuse_models(root);
        let order = [
            (&["before", "avant"][..], true),
            (&["after", "apres"], false),
        ];
        let languages = [
            (&["en", "english", "anglais"][..], Language::English),
            (&["fr", "french", "francais"], Language::French),
        ];
        let rooms = self.rooms(root);
        let numbers = rooms.iter().map(|room| room.number.to_string()).zip(0..);
        let ids = rooms.iter().map(|room| room.id.key()).zip(0..);
        let document = Document {
            title: self.required(root, Key::Title),
            author: self.text(root, Key::Author),
            cover: self.text(root, Key::Cover),
            ifid: self.text(root, Key::Ifid),
            colours: self.colours(root),
            variables: self.variables(root),
            text_variables: self.declarations(root, Key::TextVars),
            room_indices: numbers.chain(ids).collect(),
            rooms,
            global_events: self.each(root, Key::GlobalEvents, Self::global_event),
            global_events_come_first: self.word(root, Key::GlobalEventsOrder, &order) == Some(true),
            global_actions: self.each(root, Key::GlobalActions, Self::action),
            global_timers: self.each(root, Key::GlobalTimers, Self::global_timer),
            aliases: self.pairs(root, Key::GlobalAliases, Self::scalar),
            options: self.options(root),
            synonyms: self.pairs(root, Key::Synonyms, |reader, words| {
                Some(reader.scalars(words.items()))
            }),
            messages: self.pairs(root, Key::Messages, Self::scalar),
            hud: self.each(root, Key::Hud, Self::panel),
            intro: self.screen(root, Key::Intro),
            ending: self.screen(root, Key::Ending),
            language: (self.word(root, Key::Language, &languages))
                .unwrap_or_else(|| self.clues.language(root)),
        };
        (!document.rooms.is_empty()).then_some(document)
    }

    fn refuse_models(&mut self, root: &Fields) {
        if let Some(key) = root.written(Key::Models) {
            let message = tr!(
                "`{key}` is not supported: no description of its syntax is known",
                "`{key}` n'est pas pris en charge : on n'en connaît pas la syntaxe"
            );
            let fault = Diagnostic::error("unsupported-key", message).at(&key.span());
            self.report.push(fault.hint(tr!(
                "share what rooms have in common through `tags`",
                "mettez en commun ce que les salles partagent avec `tags`"
            )));
        }
    }

    fn variables(&mut self, root: &Fields) -> Vec<Declaration> {
        if let Some(key) = root.written(Key::OnlineVars) {
            let message = tr!(
                "a CPC has no server: `{key}` are ordinary variables, kept only in saved games",
                "un CPC n'a pas de serveur : `{key}` donne des variables ordinaires, que seules les sauvegardes conservent"
            );
            self.report
                .push(Diagnostic::warning("meaningless-on-cpc", message).at(&key.span()));
        }
        let mut variables = self.declarations(root, Key::Vars);
        variables.extend(self.declarations(root, Key::OnlineVars));
        variables
    }

    fn declarations(&mut self, root: &Fields, key: Key) -> Vec<Declaration> {
        let entries = self.pairs(root, key, |reader, node| match &node.value {
            Value::Null => Some((None, Vec::new())),
            Value::Scalar(value) => Some((Some(value.clone()), Vec::new())),
            _ => {
                let what = tr!("a variable", "une variable");
                let fields = reader.fields(node, keys::VARIABLE, &what)?;
                let value = reader.text(&fields, Key::Value);
                Some((value, reader.prose(&fields, Key::Description)))
            }
        });
        let declaration = |(name, (value, description))| Declaration {
            name,
            value,
            description,
        };
        entries.into_iter().map(declaration).collect()
    }

    /// Reads `options`, which is a map from each subject to its label, or a list of subjects and of
    /// `{button, …}`.
    fn options(&mut self, root: &Fields) -> Vec<Shortcut> {
        let mut shortcuts = Vec::new();
        for node in root.items(Key::Options) {
            let is_label = |(key, _): &(Scalar, Node)| key.is(Key::Button.spellings());
            match &node.value {
                Value::Map(entries) if entries.iter().any(is_label) => {
                    shortcuts.extend(self.option(node));
                }
                Value::Map(entries) => {
                    for (subject, label) in entries.iter() {
                        let label = self.scalars(label.items()).pop();
                        if !label.as_ref().is_some_and(|it| it.is(&["false", "off"])) {
                            shortcuts.push(Shortcut {
                                subject: subject.clone(),
                                label: label.filter(|it| !it.is(&["true", "on"])),
                            });
                        }
                    }
                }
                _ => shortcuts.extend(self.scalar(node).map(|subject| Shortcut {
                    subject,
                    label: None,
                })),
            }
        }
        shortcuts
    }

    fn option(&mut self, node: &Node) -> Option<Shortcut> {
        let fields = self.fields(node, keys::OPTION, &tr!("an option", "une option"))?;
        let key = [Key::Var, Key::To].into_iter().find(|&it| fields.has(it));
        Some(Shortcut {
            subject: self.required(&fields, key.unwrap_or(Key::Command))?,
            label: self.text(&fields, Key::Button),
        })
    }
}
