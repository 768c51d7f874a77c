//! Reads events and timers, and the parts that they share with choices and actions: conditions,
//! texts, buttons and effects.

use super::Reader;
use super::fields::{Fields, Words, expected};
use crate::diagnostic::{Diagnostic, tr};
use crate::game::Outcome;
use crate::script::yaml::keys::{self, Key};
use crate::script::yaml::scalar::Scalar;
use crate::script::yaml::syntax::*;
use crate::script::yaml::tree::{Node, Value, quote_it};

const OUTCOMES: &Words<Outcome> = &[
    (&["victory", "victoire"], Outcome::Won),
    (&["defeat", "defaite"], Outcome::Lost),
];

impl Reader<'_> {
    pub fn local_event(&mut self, node: &Node) -> Option<Event> {
        let fields = self.fields(node, keys::EVENT, &tr!("an event", "un événement"))?;
        Some(self.event(&fields))
    }

    pub fn global_event(&mut self, node: &Node) -> Option<GlobalEvent> {
        let what = tr!("a global event", "un événement global");
        let fields = self.fields(node, keys::GLOBAL_EVENT, &what)?;
        Some(GlobalEvent {
            id: self.text(&fields, Key::Id),
            is_on: self.is_on(&fields),
            event: self.event(&fields),
        })
    }

    fn event(&mut self, fields: &Fields) -> Event {
        self.useless_without(fields, &[Key::VisibleIf, Key::DisabledIf], Key::Button);
        let is_timer = [Key::Timer, Key::Duration, Key::Tick].map(|key| fields.has(key));
        let timer = is_timer
            .contains(&true)
            .then(|| self.timer(fields, Key::Timer));
        Event {
            guard: self.condition(fields, Key::If),
            deed: self.deed(fields, Key::Text),
            menu: self.menu(fields),
            max: self.text(fields, Key::Max),
            timer: timer.flatten(),
            span: fields.span.clone(),
        }
    }

    pub fn global_timer(&mut self, node: &Node) -> Option<GlobalTimer> {
        let what = tr!("a global timer", "un timer global");
        let fields = self.fields(node, keys::GLOBAL_TIMER, &what)?;
        Some(GlobalTimer {
            is_on: self.is_on(&fields),
            expiry: self.deed(&fields, Key::Text),
            timer: self.timer(&fields, Key::Id)?,
            span: fields.span,
        })
    }

    fn timer(&mut self, fields: &Fields, name: Key) -> Option<Timer> {
        let name = self.required(fields, name);
        Some(Timer {
            ticks: self.each(fields, Key::Tick, Self::tick),
            duration: self.required(fields, Key::Duration)?,
            name: name?,
        })
    }

    fn tick(&mut self, node: &Node) -> Option<Tick> {
        let fields = self.fields(node, keys::TICK, &tr!("a `tick`", "un `tick`"))?;
        Some(Tick {
            guard: self.condition(&fields, Key::If),
            deed: self.deed(&fields, Key::Text),
            span: fields.span,
        })
    }

    fn is_on(&mut self, fields: &Fields) -> bool {
        // A tool that has rewritten the file as YAML 1.1 leaves `true` and `false`.
        let states = [
            (&["ON", "ON", "true"][..], true),
            (&["OFF", "OFF", "false"], false),
        ];
        self.word(fields, Key::State, &states) == Some(true)
    }

    pub fn attempt(&mut self, fields: &Fields) -> Attempt {
        self.useless_without(fields, &[Key::TextKo], Key::If);
        Attempt {
            guard: self.condition(fields, Key::If),
            success: self.deed(fields, Key::TextOk),
            refusal: self.prose(fields, Key::TextKo),
            menu: self.menu(fields),
            span: fields.span.clone(),
        }
    }

    fn menu(&mut self, fields: &Fields) -> Menu {
        let label = self.text(fields, Key::Button);
        self.clues.read(label.as_ref().map_or("", Scalar::text));
        Menu {
            label,
            visible: self.condition(fields, Key::VisibleIf),
            greyed: self.condition(fields, Key::DisabledIf),
        }
    }

    fn deed(&mut self, fields: &Fields, text: Key) -> Deed {
        self.exclusive(fields, [Key::End, Key::Do], || {
            tr!(
                "act here, and lead with `to` to a room whose event ends the game",
                "agissez ici, et menez par `vers` à une salle dont un événement termine la partie"
            )
        });
        self.exclusive(fields, [Key::End, Key::To], || {
            tr!(
                "end the game with an event of that room",
                "terminez la partie par un événement de cette salle"
            )
        });
        let end = self.word(fields, Key::End, OUTCOMES).map(Exit::End);
        Deed {
            steps: self.each(fields, Key::Do, Self::step),
            cues: self.cues(fields),
            text: self.prose(fields, text),
            exit: self.text(fields, Key::To).map(Exit::To).or(end),
        }
    }

    fn condition(&mut self, fields: &Fields, key: Key) -> Condition {
        let mut strings = self.scalars(fields.items(key));
        strings.retain(|string| !matches!(string.text(), "" | "~"));
        strings
    }

    pub fn prose(&mut self, fields: &Fields, key: Key) -> Prose {
        let mut blocks = Prose::new();
        for node in fields.items(key) {
            let Some((guard, text)) = self.block(node) else {
                continue;
            };
            if let Some((_, default)) = blocks.last().filter(|(guard, _)| guard.is_empty()) {
                let message = tr!(
                    "this text is never printed: only the first block that passes is",
                    "ce texte ne s'affichera jamais : seul s'affiche le premier bloc qui convient"
                );
                let note = tr!("this one has no condition", "celui-ci est sans condition");
                let fault = Diagnostic::warning("never-printed", message).at(&node.span);
                self.report.push(fault.related(&default.span(), note));
                continue;
            }
            self.clues.read(text.text());
            blocks.push((guard, text.part(text.text().trim_end())));
        }
        blocks
    }

    fn block(&mut self, node: &Node) -> Option<(Condition, Scalar)> {
        let what = tr!("a text", "un texte");
        match &node.value {
            Value::Null => None,
            Value::Scalar(text) => Some((Vec::new(), text.clone())),
            Value::List(_) => self.report.fail(expected(&what, node).hint(quote_it())),
            Value::Map(_) => {
                let fields = self.fields(node, keys::TEXT_BLOCK, &what)?;
                let text = match fields.node(Key::Text) {
                    Some(text) => self.scalar(text)?,
                    None => Scalar::new("", node.span.clone()),
                };
                Some((self.condition(&fields, Key::If), text))
            }
        }
    }
}
