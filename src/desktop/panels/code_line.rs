//! A line of the source or of the disassembly: its margin, its marks, its menu and its tooltip.

use super::DebugRequest;
use super::syntax::word_at;
use super::view::{Jump, Space, View};
use super::widgets::{ACCENT, FAINT, NO_FILL, ROW_HEIGHT, Row, SELECTED};
use crate::debug::Breakpoint;
use egui::{Color32, Id, Shape, Stroke, Ui, vec2};

/// The columns of the two marks and of the line's number or address. A click there sets a breakpoint.
const MARGIN_COLUMNS: usize = 8;
const BREAKPOINT: Color32 = Color32::from_rgb(235, 60, 60);
const CURRENT: Color32 = Color32::from_rgb(78, 66, 20);

pub struct CodeLine<'a> {
    /// The row, which starts with [`margin`].
    pub row: Row,
    /// The line as the `break` command takes it.
    pub place: String,
    /// The address of its instruction, in the disassembly.
    pub address: Option<u16>,
    pub breakpoint: Option<&'a Breakpoint>,
    /// Whether the machine is stopped at this line.
    pub is_current: bool,
    pub is_selected: bool,
}

/// Starts a row with room for its marks, and with its line number or its address.
pub fn margin(number: &str) -> Row {
    Row::default().with(format!("{number:>0$} ", MARGIN_COLUMNS - 1), FAINT)
}

impl CodeLine<'_> {
    /// Returns true if the line was clicked outside its margin.
    pub fn show(mut self, ui: &mut Ui, view: &mut View) -> bool {
        let fill = match (self.is_selected, self.is_current) {
            (true, _) => SELECTED,
            (_, true) => CURRENT,
            _ => NO_FILL,
        };
        let text = self.row.text().to_owned();
        let shown = std::mem::take(&mut self.row).show(ui, fill);
        let (response, column) = (shown.response, shown.column);
        let is_in_margin = column.is_some_and(|column| column < MARGIN_COLUMNS);
        self.show_marks(ui, response.rect.left_center(), is_in_margin);
        if is_in_margin && response.clicked() {
            view.command(self.toggle_command());
        } else if response.double_clicked() {
            view.ask(DebugRequest::RunTo(self.place.clone()));
        }
        let word = column
            .filter(|_| !is_in_margin)
            .map_or("", |at| word_at(&text, at));
        // The menu is about the word that was clicked, wherever the pointer goes next.
        let clicked_word = Id::new("clicked word");
        if response.secondary_clicked() {
            ui.data_mut(|data| data.insert_temp(clicked_word, word.to_owned()));
        }
        response.context_menu(|ui| {
            let word = ui.data(|data| data.get_temp::<String>(clicked_word));
            self.show_menu(ui, view, &word.unwrap_or_default());
        });
        let is_clicked = response.clicked() && !is_in_margin;
        if let Some(value) = explain(view, word) {
            response.on_hover_text_at_pointer(value);
        }
        is_clicked
    }

    fn toggle_command(&self) -> String {
        match self.breakpoint {
            Some(breakpoint) => format!("delete {}", breakpoint.id),
            None => format!("break {}", self.place),
        }
    }

    fn show_marks(&self, ui: &Ui, left: egui::Pos2, is_pointed_at: bool) {
        let (painter, dot) = (ui.painter(), left + vec2(6.0, 0.0));
        let radius = ROW_HEIGHT / 2.0 - 3.0;
        match self.breakpoint {
            Some(it) if it.is_enabled => _ = painter.circle_filled(dot, radius, BREAKPOINT),
            Some(_) => _ = painter.circle_stroke(dot, radius, Stroke::new(1.0, BREAKPOINT)),
            None if is_pointed_at => {
                painter.circle_filled(dot, radius, BREAKPOINT.gamma_multiply(0.4));
            }
            None => {}
        }
        if self.is_current {
            let corners = [vec2(12.0, -4.0), vec2(19.0, 0.0), vec2(12.0, 4.0)];
            let arrow = corners.map(|corner| left + corner).to_vec();
            painter.add(Shape::convex_polygon(arrow, ACCENT, Stroke::NONE));
        }
    }

    fn show_menu(&self, ui: &mut Ui, view: &mut View, word: &str) {
        if ui.button("Run to here").clicked() {
            view.ask(DebugRequest::RunTo(self.place.clone()));
        }
        if ui.button("Go back to here").clicked() {
            view.ask(DebugRequest::BackTo(self.place.clone()));
        }
        let toggle = self
            .breakpoint
            .map_or("Break here", |_| "Delete the breakpoint");
        if ui.button(toggle).clicked() {
            view.command(self.toggle_command());
        }
        if let Some(address) = self.address {
            if ui.button("Set PC here").clicked() {
                view.command(format!("set pc = &{address:04X}"));
            }
            let line = view.now.symbols().line(view.now.session(), address);
            if let Some(line) = line.filter(|_| ui.button("Show its source").clicked()) {
                view.jump = Some(Jump::Source(line.clone()));
            }
        }
        if let Ok(value) = view.now.evaluate(word) {
            ui.separator();
            if ui.button(format!("Watch {word}")).clicked() {
                view.jump = Some(Jump::Watch(word.to_owned()));
            }
            if view.is_variable(word) {
                view.show_variable_menu(ui, word);
            } else if let Ok(address) = u16::try_from(value) {
                view.show_address_menu(ui, Space::Mapped, address);
            }
        }
    }
}

/// The value of a register, a symbol or a variable, and what it points to.
fn explain(view: &View, word: &str) -> Option<String> {
    if word.is_empty() || word.starts_with(|first: char| first.is_ascii_digit()) {
        return None;
    }
    let value = view.now.evaluate(word).ok()?;
    if view.is_variable(word) {
        return Some(format!("{word} = {value}"));
    }
    let [value, contents] = super::watches::describe(view.now, value);
    Some(
        format!("{word} = {value}\n{contents}")
            .trim_end()
            .to_owned(),
    )
}
