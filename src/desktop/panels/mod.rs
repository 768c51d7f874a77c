//! The debugger's panels, around the CPC's picture.

mod code;
mod debugging;

pub use debugging::{DebugRequest, Debugging, Report, Shared};

use crate::cpc::{Chip, Frame};
use crate::debug::Motion;
use code::Code;
use egui::{
    Button, CollapsingHeader, Color32, Grid, Key, Label, Panel, Rect, RichText, ScrollArea, Stroke,
    TextEdit, Ui, vec2,
};

/// The window grows to this when the panels open.
pub const ROOMY: [u32; 2] = [1360, 820];
const VALUE: Color32 = Color32::from_rgb(150, 215, 255);
const ACCENT: Color32 = Color32::from_rgb(255, 210, 90);

pub struct Panels {
    code: Code,
    shows_chips: bool,
    followed: String,
    typed: String,
    last_typed: String,
}

impl Default for Panels {
    fn default() -> Self {
        Self {
            code: Code::default(),
            shows_chips: false,
            followed: debugging::FIRST_FOLLOWED.into(),
            typed: String::new(),
            last_typed: String::new(),
        }
    }
}

impl Panels {
    pub fn show(&mut self, ui: &mut Ui, report: &Report) -> Vec<DebugRequest> {
        let mut requests = Vec::new();
        Panel::top("moves").show(ui, |ui| show_moves(ui, report, &mut requests));
        let side = |panel: Panel, size: f32| panel.resizable(true).default_size(size);
        side(Panel::bottom("console"), 200.0).show(ui, |ui| {
            side(Panel::right("memory"), 590.0)
                .show(ui, |ui| self.show_memory(ui, report, &mut requests));
            self.show_console(ui, report, &mut requests);
        });
        side(Panel::left("code"), 470.0).show(ui, |ui| self.code.show(ui, report, &mut requests));
        side(Panel::right("state"), 280.0).show(ui, |ui| self.show_state(ui, report));
        requests
    }

    fn show_state(&mut self, ui: &mut Ui, report: &Report) {
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            show_fields(ui, &report.z80, 2);
            ui.separator();
            let has_game = !report.game.is_empty();
            if has_game {
                ui.horizontal(|ui| {
                    ui.selectable_value(&mut self.shows_chips, false, "Game");
                    ui.selectable_value(&mut self.shows_chips, true, "Chips");
                });
            }
            match self.shows_chips || !has_game {
                true => report
                    .chips
                    .iter()
                    .for_each(|chip| show_fields(ui, chip, 2)),
                false => report.game.iter().for_each(|part| show_fields(ui, part, 1)),
            }
        });
    }

    fn show_memory(&mut self, ui: &mut Ui, report: &Report, requests: &mut Vec<DebugRequest>) {
        ui.horizontal(|ui| {
            ui.label("Memory at");
            let field = TextEdit::singleline(&mut self.followed)
                .code_editor()
                .hint_text("[BLOCK:]ADDRESS");
            if ui.add(field).changed() {
                requests.push(DebugRequest::Follow(self.followed.clone()));
            }
        });
        let area = ScrollArea::both().id_salt("bytes").auto_shrink(false);
        area.show(ui, |ui| {
            ui.add(Label::new(RichText::new(&report.memory).monospace()).extend())
        });
    }

    fn show_console(&mut self, ui: &mut Ui, report: &Report, requests: &mut Vec<DebugRequest>) {
        Panel::bottom("command").show(ui, |ui| {
            // A paste may hold several lines.
            let field = TextEdit::multiline(&mut self.typed)
                .code_editor()
                .return_key(None)
                .desired_rows(1)
                .desired_width(f32::INFINITY);
            let response = ui.add(field.hint_text("a command"));
            if response.has_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
                let typed = std::mem::take(&mut self.typed);
                if !typed.trim().is_empty() {
                    self.last_typed = typed;
                }
                requests
                    .extend((self.last_typed.lines()).map(|line| DebugRequest::Line(line.into())));
            }
        });
        let area = ScrollArea::vertical().id_salt("log").auto_shrink(false);
        area.stick_to_bottom(true)
            .show(ui, |ui| ui.monospace(&report.log));
    }
}

fn show_moves(ui: &mut Ui, report: &Report, requests: &mut Vec<DebugRequest>) {
    ui.horizontal(|ui| {
        let (label, request) = match report.is_running {
            true => ("Pause", DebugRequest::Pause),
            false => ("Continue", DebugRequest::Resume),
        };
        if ui
            .add(Button::new(label).min_size(vec2(70.0, 0.0)))
            .clicked()
        {
            requests.push(request);
        }
        let back = |line: &str| DebugRequest::Line(line.into());
        let moves = [
            ("Step", DebugRequest::Start(Motion::Step)),
            ("Next", DebugRequest::Start(Motion::Over)),
            ("Finish", DebugRequest::Start(Motion::Out)),
            ("Back", back("back")),
            ("Back next", back("back next")),
            ("Back finish", back("back finish")),
            ("Back continue", back("back continue")),
        ];
        for (label, request) in moves {
            if ui
                .add_enabled(!report.is_running, Button::new(label))
                .clicked()
            {
                requests.push(request);
            }
        }
        ui.colored_label(ACCENT, &report.reason);
    });
}

fn show_fields(ui: &mut Ui, chip: &Chip, columns: usize) {
    CollapsingHeader::new(chip.name)
        .default_open(true)
        .show_unindented(ui, |ui| {
            Grid::new(chip.name)
                .spacing([10.0, 0.0])
                .min_row_height(0.0)
                .min_col_width(0.0)
                .show(ui, |ui| {
                    // Long values would push a second column out of sight.
                    let is_wordy = chip.fields.iter().any(|(_, value)| value.len() > 12);
                    for row in chip.fields.chunks(if is_wordy { 1 } else { columns }) {
                        for (name, value) in row {
                            ui.monospace(name);
                            ui.label(RichText::new(value).monospace().color(VALUE));
                        }
                        ui.end_row();
                    }
                });
        });
}

/// Dims the part of the picture, which lies at `place`, that the beam has yet to draw again.
pub fn show_beam(ui: &Ui, place: Rect, report: &Report) {
    let (Some((x, y)), false) = (report.beam, report.is_running) else {
        return;
    };
    let pixel = place.size() / vec2(Frame::WIDTH as f32, Frame::HEIGHT as f32);
    let beam = place.min + pixel * vec2(x as f32, y as f32);
    let painter = ui.painter_at(place);
    painter.rect_filled(
        place.with_min_y(beam.y),
        0.0,
        Color32::from_black_alpha(140),
    );
    painter.hline(place.left()..=beam.x, beam.y, Stroke::new(1.0, ACCENT));
    painter.circle(beam, 4.0, Color32::WHITE, Stroke::new(2.0, Color32::RED));
}
