//! The watches panel: expressions that are worked out again at each stop.

use super::view::{Space, View, evaluate_field};
use super::widgets::{
    CHANGED, FAINT, NO_FILL, PLAIN, Row, field, is_entered, show_rows, value_colour,
};
use crate::debug::{Debugger, view};
use egui::{ScrollArea, Ui};

/// Below this, a value is more likely a number than an address.
const LOWEST_ADDRESS: u16 = 0x100;
const BYTES_SHOWN: u16 = 4;

#[derive(Default)]
pub struct WatchesPanel {
    pub expressions: Vec<String>,
    typed: String,
}

/// Formats a value in hexadecimal and in decimal, and then the bytes of RAM there if it may be an
/// address.
pub fn describe(debugger: &Debugger, value: i64) -> [String; 2] {
    match u16::try_from(value) {
        Ok(address @ LOWEST_ADDRESS..) => {
            let bytes =
                (0..BYTES_SHOWN).map(|at| debugger.machine().peek(address.wrapping_add(at)));
            [
                format!("&{value:04X} {value}"),
                format!("[{}]", view::hex(bytes)),
            ]
        }
        Ok(_) => [format!("&{value:02X} {value}"), String::new()],
        Err(_) => [value.to_string(), String::new()],
    }
}

impl WatchesPanel {
    pub fn add(&mut self, expression: String) {
        if !expression.is_empty() && !self.expressions.contains(&expression) {
            self.expressions.push(expression);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, view: &mut View) {
        let typed = ui.add(field(
            &mut self.typed,
            "add: label, [hl], word[sp]",
            f32::INFINITY,
        ));
        if is_entered(&typed) {
            let expression = std::mem::take(&mut self.typed);
            self.add(expression.trim().to_owned());
        }
        let mut removed = None;
        show_rows(
            ui,
            ScrollArea::both(),
            self.expressions.len(),
            |ui, index| {
                if show_watch(ui, view, &self.expressions[index]) {
                    removed = Some(index);
                }
            },
        );
        removed.map(|index| self.expressions.remove(index));
    }
}

/// Returns true if the user removes the watch.
fn show_watch(ui: &mut Ui, view: &mut View, expression: &str) -> bool {
    let mut row = Row::default()
        .with("× ", FAINT)
        .with(format!("{expression} "), PLAIN);
    let value = evaluate_field(view.now, expression);
    match &value {
        Ok(value) => {
            let before = evaluate_field(view.before, expression).unwrap_or(*value);
            let before = describe(view.before, before);
            for (part, before) in describe(view.now, *value).into_iter().zip(before) {
                row = row.with(format!(" {part}"), value_colour(part != before));
            }
        }
        Err(fault) => {
            row = match [view.now, view.before].map(|it| it.script_value(expression)) {
                [Some(text), before] => row.with(
                    format!(" {text}"),
                    value_colour(before.as_ref() != Some(&text)),
                ),
                [None, _] => row.with(view::words(fault), CHANGED),
            }
        }
    }
    let shown = row.show(ui, NO_FILL);
    // For `[count]`, the address of interest is that of the byte, and not the byte's value.
    let inner = expression.trim_start_matches("word").strip_prefix('[');
    let pointer = inner.and_then(|it| view.now.evaluate(it.strip_suffix(']')?).ok());
    if view.is_variable(expression) {
        (shown.response).context_menu(|ui| view.show_variable_menu(ui, expression));
    } else if let Some(Ok(address)) = pointer.or(value.ok()).map(u16::try_from) {
        (shown.response).context_menu(|ui| view.show_address_menu(ui, Space::Mapped, address));
    }
    shown.response.clicked() && shown.column.is_some_and(|column| column < 2)
}
