//! The stopwatch: the emulated time since its reset, and from each stop to the next.

use super::DebugRequest;
use super::view::View;
use super::widgets::{ACCENT, FAINT, FONT, NO_FILL, Row, VALUE, show_rows};
use crate::cpc::FRAME_MICROS;
use egui::{Label, RichText, ScrollArea, Ui};

const MOST_LAPS: usize = 50;
const LINE_MICROS: u64 = 64;

#[derive(Clone)]
pub struct Stopwatch {
    /// The machine's time at the last reset.
    zero: u64,
    /// The latest comes first.
    laps: Vec<Lap>,
}

#[derive(Clone)]
struct Lap {
    /// It is negative for a move backwards.
    micros: i64,
    /// The names of the two stops.
    places: String,
}

impl Stopwatch {
    pub fn new(zero: u64) -> Self {
        let laps = Vec::new();
        Self { zero, laps }
    }

    pub fn add_lap(&mut self, micros: i64, from: &str, to: &str) {
        let places = format!("{from} to {to}");
        self.laps.insert(0, Lap { micros, places });
        self.laps.truncate(MOST_LAPS);
    }
}

pub fn show(ui: &mut Ui, view: &mut View) {
    let stopwatch = &view.report.stopwatch;
    let elapsed = view.now.machine().micros() as i64 - stopwatch.zero as i64;
    ui.horizontal(|ui| {
        if ui.button("Reset").clicked() {
            view.ask(DebugRequest::ResetStopwatch);
        }
        ui.label(
            RichText::new(format!("{elapsed} µs"))
                .monospace()
                .size(16.0)
                .color(ACCENT),
        );
    });
    let (frames, rest) = (
        elapsed.unsigned_abs() / FRAME_MICROS,
        elapsed.unsigned_abs() % FRAME_MICROS,
    );
    let (lines, micros) = (rest / LINE_MICROS, rest % LINE_MICROS);
    let parts = RichText::new(format!("{frames} frames + {lines} lines + {micros} µs"));
    ui.add(Label::new(parts.font(FONT)).truncate());
    show_rows(ui, ScrollArea::both(), stopwatch.laps.len(), |ui, index| {
        let lap = &stopwatch.laps[index];
        let row = Row::default().with(format!("{:6} µs ", lap.micros), VALUE);
        row.with(&lap.places, FAINT).show(ui, NO_FILL);
    });
}
