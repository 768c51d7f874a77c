//! The breakpoints panel, which lists the watchpoints too.

use super::view::{Jump, View};
use super::widgets::{FAINT, FONT, field, is_entered};
use crate::debug::Trap;
use egui::{Label, RichText, ScrollArea, Sense, Ui};

#[derive(Default)]
pub struct BreakpointsPanel {
    typed: String,
}

impl BreakpointsPanel {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View) {
        let typed = ui.add(field(
            &mut self.typed,
            "add: label if a == 3, or watch &C000",
            f32::INFINITY,
        ));
        if is_entered(&typed) && !self.typed.trim().is_empty() {
            let text = std::mem::take(&mut self.typed);
            let is_command = ["watch ", "break ", "tbreak "]
                .iter()
                .any(|it| text.starts_with(it));
            view.command(if is_command {
                text
            } else {
                format!("break {text}")
            });
        }
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            for breakpoint in view.now.breakpoints() {
                ui.horizontal(|ui| {
                    let (id, mut is_enabled) = (breakpoint.id, breakpoint.is_enabled);
                    if ui.small_button("×").clicked() {
                        view.command(format!("delete {id}"));
                    }
                    if ui.checkbox(&mut is_enabled, format!("{id}:")).changed() {
                        view.command(format!(
                            "{} {id}",
                            if is_enabled { "enable" } else { "disable" }
                        ));
                    }
                    let description = Label::new(RichText::new(&breakpoint.description).font(FONT));
                    if ui
                        .add(description.selectable(false).sense(Sense::CLICK))
                        .clicked()
                    {
                        if let Some(line) = view.now.line_of(breakpoint) {
                            view.jump = Some(Jump::Source(line.clone()));
                        } else if let Trap::Address(range, _) = &breakpoint.trap {
                            view.jump = Some(Jump::Disassembly(*range.start()));
                        }
                    }
                    if breakpoint.hits > 0 {
                        ui.colored_label(FAINT, format!("hits: {}", breakpoint.hits));
                    }
                });
            }
        });
    }
}
