//! The beam, drawn over the CPC's picture.

use super::Report;
use super::widgets::ACCENT;
use crate::cpc::Frame;
use egui::{Color32, Rect, Stroke, Ui, vec2};

/// Dims the part of the picture, which lies at `place`, that the beam has yet to draw again.
pub fn show_beam(ui: &Ui, place: Rect, report: &Report) {
    let (Some((x, y)), false) = (report.now.machine().beam(), report.is_running()) else {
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
