//! The text that has scrolled off the CPC's screen.

use crate::desktop::controls::Control;
use crate::desktop::runner::Request;
use egui::{Color32, Label, Panel, RichText, ScrollArea, Ui};

/// To lay out more would slow the window. The saved transcript has all the lines.
const MOST_LINES: usize = 2_000;

pub fn show(ui: &mut Ui, transcript: &str, requests: &mut Vec<Request>) {
    let panel = Panel::right("scrollback").resizable(true);
    panel.default_size(340.0).show(ui, |ui| {
        ui.horizontal(|ui| {
            for (label, control) in [
                ("Save the transcript", Control::SaveTranscript),
                ("Close", Control::Scrollback),
            ] {
                requests.extend((ui.button(label).clicked()).then_some(Request::Control(control)));
            }
        });
        ui.separator();
        let mut line_ends = transcript.rmatch_indices('\n');
        let start = line_ends.nth(MOST_LINES).map_or(0, |(at, _)| at);
        let area = ScrollArea::vertical().auto_shrink(false);
        area.stick_to_bottom(true).show(ui, |ui| {
            let text = RichText::new(transcript[start..].trim()).size(14.0);
            ui.add(Label::new(text.color(Color32::LIGHT_GRAY)).wrap());
        });
    });
}
