//! The source, the next instructions, the call stack and the breakpoints.

use super::{ACCENT, DebugRequest, Report};
use crate::debug::view::place;
use crate::diagnostic::Span;
use egui::{Color32, Label, Panel, RichText, ScrollArea, Sense, TextStyle, TextWrapMode, Ui};

/// Short lines are padded, so that a click beside their text counts.
const ROW_WIDTH: usize = 52;
const BREAKPOINT: Color32 = Color32::from_rgb(130, 30, 30);

#[derive(Default)]
pub struct Code {
    /// The level of the stack whose source is shown.
    level: usize,
    /// The moment and the level that the source was last scrolled to.
    centred: Option<(u64, usize)>,
}

impl Code {
    pub fn show(&mut self, ui: &mut Ui, report: &Report, requests: &mut Vec<DebugRequest>) {
        ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
        if self
            .centred
            .is_some_and(|(micros, _)| micros != report.micros)
        {
            self.level = 0;
        }
        Panel::bottom("calls")
            .resizable(true)
            .default_size(250.0)
            .show(ui, |ui| {
                let area = ScrollArea::both().auto_shrink(false);
                area.show(ui, |ui| self.show_lists(ui, report, requests));
            });
        let here = Some((report.micros, self.level));
        let has_moved = std::mem::replace(&mut self.centred, here) != here;
        match report.stack.get(self.level).and_then(|it| it.line.as_ref()) {
            Some(line) => show_source(ui, line, has_moved, report, requests),
            None => _ = ui.label("This code has no source."),
        }
    }

    fn show_lists(&mut self, ui: &mut Ui, report: &Report, requests: &mut Vec<DebugRequest>) {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.strong("Instructions");
        for it in &report.code {
            ui.monospace(format!("&{:04X}  {:11}  {}", it.address, it.bytes, it.text));
        }
        ui.separator();
        ui.strong("Calls");
        for (index, level) in report.stack.iter().enumerate() {
            ui.selectable_value(
                &mut self.level,
                index,
                RichText::new(&level.name).monospace(),
            );
        }
        ui.separator();
        ui.strong("Breakpoints (click a line of the source to set one)");
        for breakpoint in &report.breakpoints {
            ui.horizontal(|ui| {
                if ui.small_button("delete").clicked() {
                    requests.push(DebugRequest::Line(format!("delete {}", breakpoint.id)));
                }
                ui.monospace(format!("{}: {}", breakpoint.id, breakpoint.description));
            });
        }
    }
}

fn show_source(
    ui: &mut Ui,
    here: &Span,
    has_moved: bool,
    report: &Report,
    requests: &mut Vec<DebugRequest>,
) {
    ui.add(Label::new(RichText::new(place(here)).strong()).truncate());
    ui.spacing_mut().item_spacing.y = 0.0;
    let (source, height) = (here.source(), ui.text_style_height(&TextStyle::Monospace));
    let mut area = ScrollArea::both().id_salt("source").auto_shrink(false);
    if has_moved {
        let offset = here.line() as f32 * height - ui.available_height() / 2.0;
        area = area.vertical_scroll_offset(offset.max(0.0));
    }
    area.show_rows(ui, height, source.lines().count(), |ui, rows| {
        for line in source.lines().skip(rows.start).take(rows.len()) {
            let mut text =
                RichText::new(format!("{:4} {:ROW_WIDTH$}", line.line(), line.text())).monospace();
            let is_on_it = |at: &Span| at.path() == line.path() && at.line() == line.line();
            let breakpoint = report
                .breakpoints
                .iter()
                .find(|it| it.line.as_ref().is_some_and(is_on_it));
            if breakpoint.is_some() {
                text = text.background_color(BREAKPOINT);
            }
            if is_on_it(here) {
                text = text.color(ACCENT);
            }
            if ui
                .add(Label::new(text).selectable(false).sense(Sense::CLICK))
                .clicked()
            {
                requests.push(DebugRequest::Line(match breakpoint {
                    Some(breakpoint) => format!("delete {}", breakpoint.id),
                    None => format!("break {}", place(&line)),
                }));
            }
        }
    });
}
