//! The console panel: the debugger's commands, with their history and completion.

use super::view::View;
use super::widgets::{CHANGED, FAINT, FONT, PLAIN, select};
use crate::debug::console;
use egui::text::LayoutJob;
use egui::{Id, Key, Label, Modifiers, Panel, RichText, ScrollArea, TextEdit, TextFormat, Ui};

pub const PROMPT: &str = "(dedale) ";
const MOST_COMPLETIONS: usize = 24;

#[derive(Default)]
pub struct ConsolePanel {
    typed: String,
    /// The lines that were entered, the latest last.
    history: Vec<String>,
    /// While the arrows go through the history: the index there, and what was being typed before.
    recalled: Option<(usize, String)>,
    /// The words that the last Tab could not choose between.
    completions: Vec<String>,
}

impl ConsolePanel {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View) {
        let bottom = Panel::bottom("command").frame(egui::Frame::NONE);
        bottom
            .show_separator_line(false)
            .show(ui, |ui| self.show_field(ui, view));
        let mut log = LayoutJob::default();
        for (index, line) in view.report.log.iter().enumerate() {
            let colour = match line {
                _ if line.starts_with(PROMPT) => FAINT,
                _ if line.starts_with("error: ") => CHANGED,
                _ => PLAIN,
            };
            let line = if index == 0 {
                line.clone()
            } else {
                format!("\n{line}")
            };
            log.append(&line, 0.0, TextFormat::simple(FONT, colour));
        }
        let area = ScrollArea::vertical()
            .auto_shrink(false)
            .stick_to_bottom(true);
        area.min_scrolled_height(0.0).show(ui, |ui| {
            ui.label(log);
            if !self.completions.is_empty() {
                let mut shown =
                    Vec::from_iter(self.completions.iter().take(MOST_COMPLETIONS).cloned());
                shown.extend((self.completions.len() > MOST_COMPLETIONS).then(|| "…".to_owned()));
                ui.add(Label::new(
                    RichText::new(shown.join("  ")).font(FONT).color(FAINT),
                ));
            }
        });
    }

    fn show_field(&mut self, ui: &mut Ui, view: &mut View) {
        let id = Id::new("console field");
        let has_focus = ui.memory(|memory| memory.has_focus(id));
        // These keys are taken before the field sees them, and obeyed once it has seen the text that
        // came with them.
        let [tab, up, down] = [Key::Tab, Key::ArrowUp, Key::ArrowDown]
            .map(|key| has_focus && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        // A paste may hold several lines.
        let field = TextEdit::multiline(&mut self.typed)
            .id(id)
            .font(FONT)
            .lock_focus(true);
        let field = field
            .return_key(None)
            .desired_rows(1)
            .desired_width(f32::INFINITY);
        let response = ui.add(field.hint_text("a command; Tab completes"));
        if response.changed() {
            self.completions.clear();
        }
        if has_focus && ui.input(|input| input.key_pressed(Key::Enter)) {
            self.enter(view);
        } else if tab {
            self.complete(view);
        } else if up || down {
            self.recall(up);
        } else {
            return;
        }
        let end = self.typed.chars().count();
        select(ui, id, end..end);
        ui.ctx().request_repaint();
    }

    /// Runs what was typed or, if that is nothing, the last command again.
    fn enter(&mut self, view: &mut View) {
        let typed = std::mem::take(&mut self.typed);
        if !typed.trim().is_empty() && self.history.last() != Some(&typed) {
            self.history.push(typed);
        }
        (self.recalled, self.completions) = (None, Vec::new());
        let lines = self.history.last().into_iter().flat_map(|it| it.lines());
        lines.for_each(|line| view.command(line.to_owned()));
    }

    fn recall(&mut self, goes_back: bool) {
        let latest = || (self.history.len(), self.typed.clone());
        let (index, draft) = self.recalled.take().unwrap_or_else(latest);
        let index = if goes_back {
            index.saturating_sub(1)
        } else {
            index + 1
        };
        self.typed = self.history.get(index).unwrap_or(&draft).clone();
        self.recalled = (index < self.history.len()).then_some((index, draft));
    }

    /// Completes the last word as far as all its completions agree.
    fn complete(&mut self, view: &View) {
        let (start, words) = console::complete(view.now, &self.typed);
        let Some(first) = words.first() else {
            return;
        };
        let ends = first.char_indices().map(|(at, it)| at + it.len_utf8());
        let is_shared = |&end: &usize| words.iter().all(|word| word.starts_with(&first[..end]));
        let shared = ends.take_while(is_shared).last().unwrap_or(0);
        if start + shared >= self.typed.len() {
            self.typed.replace_range(start.., &first[..shared]);
        }
        match words.len() {
            1 if start == 0 => self.typed.push(' '),
            1 => {}
            _ => self.completions = words,
        }
    }
}
