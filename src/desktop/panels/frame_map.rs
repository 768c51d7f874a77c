//! The frame map panel: each microsecond of the last frame, at its place on the monitor and in the
//! colour of the routine that ran then.

use super::DebugRequest;
use super::view::View;
use super::widgets::{ACCENT, FAINT, NO_FILL, PLAIN, ROW_HEIGHT, Row, Texture, show_rows};
use crate::debug::frame_map::{COLUMNS, Event, EventKind, FrameMap, LINES, SCREEN, raster};
use egui::ecolor::Hsva;
use egui::{
    Color32, ColorImage, Image, Rect, Response, ScrollArea, Sense, Stroke, StrokeKind, Ui, vec2,
};
use indexmap::IndexSet;

const HALT: Color32 = Color32::from_gray(38);
const INTERRUPT: Color32 = Color32::from_rgb(255, 70, 70);
/// The share of the panel's width that the map has. The lists have the rest.
const MAP_SHARE: f32 = 0.5;
/// The pointer is on an event if it is within this many points of its mark.
const REACH: f32 = 5.0;

#[derive(Default)]
pub struct FrameMapPanel {
    /// Every routine that has been shown. Its index here gives it a colour that it keeps.
    known: IndexSet<String>,
    /// The routine that the pointer is on in the list. The others are dimmed.
    highlighted: Option<usize>,
    texture: Texture,
}

fn event_colour(event: &Event) -> Color32 {
    match event.kind {
        EventKind::Interrupt => INTERRUPT,
        EventKind::GateArray => Color32::WHITE,
        EventKind::Crtc => Color32::YELLOW,
        EventKind::Ppi => Color32::CYAN,
        EventKind::OtherPort => Color32::MAGENTA,
    }
}

/// The part of the map, which lies at `map`, that stands for a microsecond of the frame.
fn cell(map: Rect, position: usize) -> Rect {
    let size = map.size() / vec2(COLUMNS as f32, LINES as f32);
    let (line, column) = (position / COLUMNS, position % COLUMNS);
    Rect::from_min_size(map.min + size * vec2(column as f32, line as f32), size)
}

impl FrameMapPanel {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View) {
        let Some(map) = &view.report.frame_map else {
            return;
        };
        let colours = Vec::from_iter(map.routines.iter().map(|it| self.colour_of(&it.name)));
        let size = ui.available_size() * vec2(MAP_SHARE, 1.0);
        ui.horizontal_top(|ui| {
            let texture = self.texture.set(ui, self.image(map, &colours));
            let response = ui.add(Image::new((texture, size)).sense(Sense::CLICK));
            show_marks(ui, response.rect, map);
            explain(response, view, map);
            ui.vertical(|ui| {
                self.show_routines(ui, view, map, &colours);
                ui.separator();
                show_events(ui, view, map);
            });
        });
    }

    fn colour_of(&mut self, name: &str) -> Color32 {
        let (index, _) = self.known.insert_full(name.to_owned());
        // Steps of the golden ratio keep neighbours far apart on the circle of hues.
        let hue = (0.58 + index as f32 * 0.618).fract();
        Hsva::new(hue, 0.8, [0.5, 0.3][index / 8 % 2], 1.0).into()
    }

    fn image(&self, map: &FrameMap, colours: &[Color32]) -> ColorImage {
        let pixels = map
            .cells
            .iter()
            .map(|cell| match cell.map(|it| it.routine) {
                None => Color32::BLACK,
                Some(Some(routine)) if self.highlighted.is_none_or(|it| it == routine) => {
                    colours[routine]
                }
                Some(Some(routine)) => colours[routine].lerp_to_gamma(HALT, 0.8),
                Some(None) => HALT,
            });
        ColorImage::new([COLUMNS, LINES], pixels.collect())
    }

    fn show_routines(&mut self, ui: &mut Ui, view: &mut View, map: &FrameMap, colours: &[Color32]) {
        let row = |colour, micros: usize, name: &str| {
            let percent = 100.0 * micros as f32 / map.cells.len() as f32;
            let row = Row::default().with_background("  ", PLAIN, colour);
            row.with(format!(" {micros:5} µs {percent:3.0}% "), FAINT)
                .with(name, PLAIN)
        };
        row(HALT, map.halted, "in halt").show(ui, NO_FILL);
        let height = (map.routines.len() as f32 * ROW_HEIGHT).min(ui.available_height() / 2.0);
        let area = ScrollArea::both().id_salt("routines").max_height(height);
        let before = self.highlighted.take();
        show_rows(ui, area, map.routines.len(), |ui, index| {
            let routine = &map.routines[index];
            let shown = row(colours[index], routine.micros, &routine.name).show(ui, NO_FILL);
            if shown.response.hovered() {
                self.highlighted = Some(index);
            }
            if shown.response.clicked() {
                view.show_code(routine.address);
            }
        });
        if self.highlighted != before {
            ui.ctx().request_repaint();
        }
    }
}

fn show_marks(ui: &Ui, place: Rect, map: &FrameMap) {
    let painter = ui.painter_at(place);
    let screen = cell(place, SCREEN.start).union(cell(place, SCREEN.end - 1));
    painter.rect_stroke(screen, 0.0, Stroke::new(1.0, FAINT), StrokeKind::Outside);
    for event in &map.events {
        let (centre, colour) = (cell(place, event.position).center(), event_colour(event));
        if event.kind == EventKind::Interrupt {
            painter.hline(place.x_range(), centre.y, Stroke::new(1.0, colour));
        }
        let mark = Rect::from_center_size(centre, vec2(3.0, 3.0));
        painter.rect(
            mark,
            0.0,
            colour,
            Stroke::new(1.0, Color32::BLACK),
            StrokeKind::Outside,
        );
    }
    let beam = cell(place, map.beam).left_center();
    painter.hline(place.left()..=beam.x, beam.y, Stroke::new(1.0, ACCENT));
    painter.circle(beam, 4.0, Color32::WHITE, Stroke::new(2.0, Color32::RED));
}

/// Tells what happened at the place under the pointer, and goes back to it on a double click.
fn explain(response: Response, view: &mut View, map: &FrameMap) {
    let (Some(pointer), place) = (response.hover_pos(), response.rect) else {
        return;
    };
    let distance = |event: &&Event| cell(place, event.position).center().distance(pointer);
    let near = map.events.iter().filter(|event| distance(event) < REACH);
    let event = near.min_by(|one, other| distance(one).total_cmp(&distance(other)));
    let at = (pointer - place.min) / place.size() * vec2(COLUMNS as f32, LINES as f32);
    let pointed = (at.y as usize).min(LINES - 1) * COLUMNS + (at.x as usize).min(COLUMNS - 1);
    let position = event.map_or(pointed, |event| event.position);
    let Some(cell) = map.cells[position] else {
        return;
    };
    if response.double_clicked() {
        view.ask(DebugRequest::GoTo(cell.micros));
    }
    let (line, column) = raster(position);
    let routine = cell
        .routine
        .map_or("halt", |index| &map.routines[index].name);
    let what = event.map_or(String::new(), |event| format!("\n{}", event.description));
    response.on_hover_text_at_pointer(format!(
        "line {line}, column {column}\n&{:04X} in {routine}{what}",
        cell.pc
    ));
}

fn show_events(ui: &mut Ui, view: &mut View, map: &FrameMap) {
    ui.colored_label(FAINT, "Interrupts and port writes, by line and column");
    let area = ScrollArea::both().id_salt("events");
    show_rows(ui, area, map.events.len(), |ui, index| {
        let event = &map.events[index];
        let (line, column) = raster(event.position);
        let row = Row::default().with(format!("{line:3},{column:02} "), FAINT);
        let shown = row
            .with(&event.description, event_colour(event))
            .show(ui, NO_FILL);
        if let Some(cell) = map.cells[event.position].filter(|_| shown.response.double_clicked()) {
            view.ask(DebugRequest::GoTo(cell.micros));
        }
    });
}
