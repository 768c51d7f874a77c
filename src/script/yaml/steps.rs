//! The steps of a `do`: what each is, how it is written, and the effects that it lowers to.

use super::keys::{self, Key};
use super::lower::Lowering;
use super::read::Reader;
use super::read::fields::{Words, expected};
use super::scalar::{Scalar, is_word};
use super::syntax::{Declaration, Prose};
use super::tree::{Node, Value};
use crate::diagnostic::{Diagnostic, tr};
use crate::game::{Effect, Operator};
use crate::text::unquoted;

/// One effect of a `do`.
pub enum Step {
    /// `name.operator.value`. The operator is `None` for `=`, which may also set a text variable.
    Assign(Scalar, Option<Operator>, Scalar),
    /// `name&&variable&&value&&description`. `SetText` is the same with `variable_t`.
    SetNumber(Declaration),
    SetText(Declaration),
    Give(Scalar, Prose),
    Flag(Scalar),
    /// Takes an object or a flag away from the player.
    Remove(Scalar),
    SwitchEvent(Scalar, Switch),
    SwitchTimer(Scalar, Switch),
    Trigger(Scalar),
    Command(Scalar),
    /// Moves the player to a room, given by its id or by a variable that names it.
    Go(Scalar),
}

impl Step {
    /// The name or the command that the step acts on.
    pub fn subject(&self) -> &Scalar {
        match self {
            Self::SetNumber(it) | Self::SetText(it) => &it.name,
            Self::Assign(it, ..) | Self::Give(it, _) | Self::Flag(it) | Self::Remove(it) => it,
            Self::SwitchEvent(it, _) | Self::SwitchTimer(it, _) => it,
            Self::Trigger(it) | Self::Command(it) | Self::Go(it) => it,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Switch {
    On,
    Off,
    Toggle,
}

const OPERATORS: &Words<Option<Operator>> = &[
    (&["="], None),
    (&["+"], Some(Operator::Add)),
    (&["-"], Some(Operator::Subtract)),
    (&["*"], Some(Operator::Multiply)),
    (&["**"], Some(Operator::Power)),
    (&["/"], Some(Operator::DivideRounded)),
    (&["//"], Some(Operator::Divide)),
    (&["%%"], Some(Operator::Remainder)),
];

#[derive(Clone, Copy)]
enum Keyword {
    SwitchEvent,
    SwitchTimer,
    Trigger,
    Command,
}

const KEYWORDS: &Words<Keyword> = &[
    (&["event_global"], Keyword::SwitchEvent),
    (&["timer_global"], Keyword::SwitchTimer),
    (&["trigger_event", "declencher_event"], Keyword::Trigger),
    (&["command", "commande"], Keyword::Command),
];

const SWITCHES: &Words<Switch> = &[
    (&["ON"], Switch::On),
    (&["OFF"], Switch::Off),
    (&["SWITCH"], Switch::Toggle),
];

#[derive(Clone, Copy, PartialEq)]
enum Store {
    Inventory,
    Invisible,
    Number,
    Text,
}

/// The words that may follow `name&&`. The first two are for objects, and the others for variables.
const STORES: &Words<Store> = &[
    (&["inventory", "inventaire"], Store::Inventory),
    (&["invisible"], Store::Invisible),
    (&["variable"], Store::Number),
    (&["variable_t"], Store::Text),
];

impl Reader<'_> {
    pub fn step(&mut self, node: &Node) -> Option<Step> {
        match &node.value {
            Value::Scalar(text) => {
                // The format's own manual prints some effects in curly quotes.
                let text = text.part(unquoted(text.text().trim()));
                self.written_step(&text)
            }
            Value::Map(_) => self.structured_step(node),
            _ => (self.report).fail(expected(&tr!("an effect", "un effet"), node)),
        }
    }

    fn structured_step(&mut self, node: &Node) -> Option<Step> {
        let fields = self.fields(node, keys::EFFECT, &tr!("an effect", "un effet"))?;
        self.exclusive(&fields, [Key::Object, Key::Command], || {
            tr!(
                "give each effect an entry of its own, starting with `-`",
                "donnez à chaque effet son propre bloc, qui commence par `-`"
            )
        });
        if fields.has(Key::Command) {
            return self.required(&fields, Key::Command).map(Step::Command);
        }
        let name = self.required(&fields, Key::Object)?;
        Some(match self.word(&fields, Key::To, &STORES[..2]) {
            _ if self.is_true(&fields, Key::Remove) => Step::Remove(name),
            Some(Store::Invisible) => Step::Flag(name),
            _ => Step::Give(name, self.prose(&fields, Key::Description)),
        })
    }

    fn written_step(&mut self, text: &Scalar) -> Option<Step> {
        if let Some((name, rest)) = text.split_once("&&") {
            return self.store(text, name, &rest);
        }
        if let Some((name, rest)) = text.split_once(".")
            && is_word(name.text())
            && let Some((operator, value)) = rest.split_once(".")
        {
            return Some(Step::Assign(
                name,
                self.one_of(&operator, OPERATORS)?,
                value,
            ));
        }
        if let Some((keyword, rest)) = text.split_once(":")
            && is_word(keyword.text())
        {
            return self.keyword_step(text, &keyword, rest);
        }
        if text.text().contains(['=', '+', '*', '/', '%', '.', ':']) || text.text().is_empty() {
            return self.report.fail(not_an_effect(text));
        }
        Some(Step::Go(text.clone()))
    }

    /// Reads an effect of the form `name&&store&&…`.
    fn store(&mut self, text: &Scalar, name: Scalar, rest: &Scalar) -> Option<Step> {
        let parts = rest.split("&&");
        let removed = name.strip_prefix("-").map(|name| name.trim());
        if removed.as_ref().unwrap_or(&name).text().is_empty() {
            return self.report.fail(not_an_effect(text));
        }
        let store = self.one_of(&parts[0], STORES)?;
        let description = |rank: usize| {
            let text = parts.get(rank).filter(|it| !it.is(&["null", ""]));
            Prose::from_iter(text.map(|text| (Vec::new(), text.clone())))
        };
        let variable = |name| Declaration {
            name,
            value: parts.get(1).cloned(),
            description: description(2),
        };
        Some(match (store, removed) {
            (Store::Inventory | Store::Invisible, Some(name)) => Step::Remove(name),
            (Store::Invisible, None) => Step::Flag(name),
            (Store::Inventory, None) => Step::Give(name, description(1)),
            (Store::Number, None) if parts.len() > 1 => Step::SetNumber(variable(name)),
            (Store::Text, None) if parts.len() > 1 => Step::SetText(variable(name)),
            (Store::Number | Store::Text, ..) => return self.report.fail(not_an_effect(text)),
        })
    }

    fn keyword_step(&mut self, text: &Scalar, keyword: &Scalar, rest: Scalar) -> Option<Step> {
        let switch = match self.one_of(keyword, KEYWORDS)? {
            Keyword::Trigger => return Some(Step::Trigger(rest)),
            Keyword::Command => return Some(Step::Command(rest)),
            Keyword::SwitchEvent => Step::SwitchEvent,
            Keyword::SwitchTimer => Step::SwitchTimer,
        };
        let Some((id, state)) = rest.split_once(":") else {
            let message = tr!("`ON` or `OFF` is missing", "il manque `ON` ou `OFF`");
            let hint = tr!(
                "write `{keyword}:{rest}:ON`",
                "écrivez `{keyword}:{rest}:ON`"
            );
            let fault = Diagnostic::error("expected-value", message).at(&text.span());
            return self.report.fail(fault.hint(hint));
        };
        Some(switch(id, self.one_of(&state, SWITCHES)?))
    }
}

impl Lowering<'_> {
    pub fn step(&mut self, step: &Step) -> Vec<Effect> {
        match step {
            Step::Assign(name, operator, value) => self.assignment(name, *operator, value),
            Step::SetNumber(Declaration { name, value, .. }) => {
                Vec::from_iter(value.iter().flat_map(|value| self.set_number(name, value)))
            }
            Step::SetText(Declaration { name, value, .. }) => {
                Vec::from_iter(value.iter().map(|value| self.set_text(name, value)))
            }
            Step::Give(name, description) => self.give(name, description),
            Step::Flag(name) => Vec::from_iter(self.raise_flag(name)),
            Step::Remove(name) => self.remove(name),
            Step::SwitchEvent(id, switch) => Vec::from_iter(self.switch_event(id, *switch)),
            Step::SwitchTimer(id, switch) => self.switch_timer(id, *switch),
            Step::Trigger(id) => Vec::from_iter(self.trigger(id)),
            Step::Command(line) => Vec::from_iter(self.command(line)),
            Step::Go(room) => self.go(room),
        }
    }
}

fn not_an_effect(text: &Scalar) -> Diagnostic {
    let message = tr!("`{text}` is not an effect", "`{text}` n'est pas un effet");
    let fault = Diagnostic::error("unknown-effect", message).at(&text.span());
    match with_dots(text.text()) {
        Some(meant) => fault.did_you_mean(text.text(), &meant),
        None => fault.hint(tr!(
            "effects look like `score.+.10`, `rope&&inventory&&Ten feet.` or `event_global:tide:ON`",
            "un effet ressemble à `score.+.10`, `corde&&inventaire&&Dix mètres.` ou `event_global:maree:ON`"
        )),
    }
}

/// Rewrites an assignment such as `score += 10` in this format's syntax, for a hint.
fn with_dots(text: &str) -> Option<String> {
    let (name, rest) = text.split_at(text.find(['=', '+', '-', '*', '/'])?);
    let (operator, value) = rest.split_at(1);
    let name = name.trim_matches([' ', '.']);
    let value = value.trim_start_matches(['=', ' ', '.']);
    (is_word(name) && !value.is_empty()).then(|| format!("{name}.{operator}.{value}"))
}
