//! The panels that show state without editing it: the inks, the other chips, and the game.

use super::view::View;
use super::widgets::{CHANGED, FAINT, FONT, ink_colour, value_colour};
use crate::cpc::Chip;
use crate::debug::Debugger;
use crate::debug::view::VARIABLES;
use crate::media::picture::from_hardware;
use egui::{
    Align2, CollapsingHeader, Color32, FontId, Grid, RichText, ScrollArea, Sense, Stroke,
    StrokeKind, Ui, vec2,
};

const BORDER: usize = 16;
/// What the Gate Array's command to set an ink adds to a hardware colour.
const SET_INK: u8 = 0x40;
/// A value longer than this would push a second column out of sight.
const LONG_VALUE: usize = 12;

pub fn show_inks(ui: &mut Ui, view: &View) {
    let (machine, before) = (view.now.machine(), view.before.machine().inks());
    let pens = [16, 4, 2, 4][usize::from(machine.screen_mode() & 3)];
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        ui.horizontal_wrapped(|ui| {
            for (pen, ink) in machine.inks().into_iter().enumerate() {
                let name = if pen == BORDER {
                    "border".into()
                } else {
                    pen.to_string()
                };
                let (rect, _) = ui.allocate_exact_size(vec2(46.0, 40.0), Sense::hover());
                let (swatch, painter) = (rect.with_max_y(rect.top() + 24.0), ui.painter());
                let colour = ink_colour(ink);
                let has_changed = ink != before[pen];
                let outline = if has_changed {
                    Stroke::new(2.0, CHANGED)
                } else {
                    Stroke::new(1.0, FAINT)
                };
                painter.rect(swatch, 2.0, colour, outline, StrokeKind::Inside);
                let contrast = if colour.intensity() > 0.5 {
                    Color32::BLACK
                } else {
                    Color32::WHITE
                };
                let small = FontId::monospace(10.5);
                painter.text(
                    swatch.center(),
                    Align2::CENTER_CENTER,
                    name,
                    small.clone(),
                    contrast,
                );
                let numbers = format!("&{:02X} {}", SET_INK | ink, from_hardware(ink));
                let is_used = pen < pens || pen == BORDER;
                let colour = if is_used || has_changed {
                    value_colour(has_changed)
                } else {
                    FAINT
                };
                painter.text(
                    rect.center_bottom(),
                    Align2::CENTER_BOTTOM,
                    numbers,
                    small,
                    colour,
                );
            }
            ui.label(format!("mode {}", machine.screen_mode()));
        });
    });
}

/// Shows the groups of fields that `groups` reads from a debugger.
pub fn show_groups(ui: &mut Ui, view: &mut View, groups: fn(&Debugger) -> Vec<Chip>) {
    let (now, before) = (groups(view.now), groups(view.before));
    if now.is_empty() {
        ui.label("No game has begun.");
    }
    ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        for group in &now {
            let before = before.iter().find(|it| it.name == group.name);
            let header = CollapsingHeader::new(group.name).default_open(true);
            header.show_unindented(ui, |ui| show_fields(ui, view, group, before));
        }
    });
}

fn show_fields(ui: &mut Ui, view: &mut View, group: &Chip, before: Option<&Chip>) {
    let is_long = |(name, value): &(String, String)| name.len().max(value.len()) > LONG_VALUE;
    let columns = if group.fields.iter().any(is_long) {
        1
    } else {
        2
    };
    let grid = Grid::new(group.name).spacing([10.0, 0.0]);
    grid.min_row_height(0.0).min_col_width(0.0).show(ui, |ui| {
        for row in group.fields.chunks(columns) {
            for field @ (name, value) in row {
                let has_changed = before.is_some_and(|it| !it.fields.contains(field));
                let label = ui.label(RichText::new(name).font(FONT));
                if group.name == VARIABLES && view.is_variable(name) {
                    label.context_menu(|ui| view.show_variable_menu(ui, name));
                }
                ui.label(
                    RichText::new(value)
                        .font(FONT)
                        .color(value_colour(has_changed)),
                );
            }
            ui.end_row();
        }
    });
}
