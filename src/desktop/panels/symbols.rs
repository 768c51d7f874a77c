//! The symbols panel: the program's names, which a field narrows down.

use super::view::{Jump, Space, View};
use super::widgets::{FAINT, NO_FILL, PLAIN, Row, field, show_rows};
use egui::{ScrollArea, Ui};

#[derive(Default)]
pub struct SymbolsPanel {
    filter: String,
}

impl SymbolsPanel {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View) {
        ui.add(field(&mut self.filter, "part of a name", f32::INFINITY));
        let (debugger, filter) = (view.now, self.filter.trim().to_lowercase());
        let all = debugger.symbols().addresses();
        let symbols = Vec::from_iter(all.filter(|(name, _)| name.to_lowercase().contains(&filter)));
        if symbols.is_empty() {
            ui.label("There is no such symbol.");
        }
        show_rows(ui, ScrollArea::both(), symbols.len(), |ui, index| {
            let (name, address) = symbols[index];
            let row = Row::default()
                .with(format!("{address:04X}  "), FAINT)
                .with(name, PLAIN);
            let response = row.show(ui, NO_FILL).response;
            if response.clicked() {
                view.show_code(address);
            }
            response.context_menu(|ui| {
                if ui.button(format!("Break at {name}")).clicked() {
                    view.command(format!("break {name}"));
                }
                if ui.button(format!("Watch {name}")).clicked() {
                    view.jump = Some(Jump::Watch(name.to_owned()));
                }
                view.show_address_menu(ui, Space::Mapped, address);
            });
        });
    }
}
