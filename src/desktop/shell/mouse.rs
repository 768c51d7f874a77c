//! The mouse over the CPC's picture.

use crate::cpc::Frame;
use crate::desktop::controls::Control;
use crate::desktop::runner::Request;
use crate::desktop::scene::Scene;
use crate::session::Pixel;
use crate::studio::Command;
use egui::{Color32, CursorIcon, Pos2, Rect, Response, Stroke, StrokeKind, Ui, Vec2, vec2};

const FRAME_SIZE: Vec2 = vec2(Frame::WIDTH as f32, Frame::HEIGHT as f32);

#[derive(Default)]
pub struct Mouse {
    /// The pixel that the machine's thread was last told of.
    pixel: Option<Pixel>,
}

impl Mouse {
    /// Reports what the mouse does on `response`, and shows what a click would do. `place` is where
    /// the frame is drawn.
    pub fn show(
        &mut self,
        ui: &Ui,
        response: Response,
        place: Rect,
        scene: &Scene,
        requests: &mut Vec<Request>,
    ) {
        let pixel = response.hover_pos().and_then(|at| pixel_at(at, place));
        if std::mem::replace(&mut self.pixel, pixel) != pixel {
            requests.push(Request::Hover(pixel));
        }
        if response.secondary_clicked() {
            requests.push(Request::Control(Control::Menu));
        }
        let click = (response.interact_pointer_pos()).filter(|_| response.clicked());
        let click = click.and_then(|at| pixel_at(at, place));
        requests.extend(click.map(|pixel| Request::Command(Command::Click(pixel))));

        let Some((target, wording)) = scene.hovered.as_ref().filter(|_| pixel.is_some()) else {
            return;
        };
        ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
        if let Some((columns, lines)) = &target.outline {
            let corner = |x: usize, y: usize| {
                place.min + vec2(x as f32, y as f32) / FRAME_SIZE * place.size()
            };
            let start = corner(columns.start, lines.start);
            let outline = Rect::from_min_max(start, corner(columns.end, lines.end));
            let stroke = Stroke::new(1.0, Color32::WHITE);
            (ui.painter()).rect_stroke(outline, 2.0, stroke, StrokeKind::Outside);
        }
        if let Some(wording) = wording {
            let (context, anchor) = (ui.ctx().clone(), egui::PopupAnchor::Pointer);
            egui::Tooltip::always_open(context, ui.layer_id(), response.id, anchor)
                .gap(16.0)
                .show(|ui| ui.add(egui::Label::new(wording).extend()));
        }
    }
}

fn pixel_at(mouse: Pos2, place: Rect) -> Option<Pixel> {
    let at = (mouse - place.min) / place.size() * FRAME_SIZE;
    let is_inside = (0.0..FRAME_SIZE.x).contains(&at.x) && (0.0..FRAME_SIZE.y).contains(&at.y);
    is_inside.then_some((at.x as usize, at.y as usize))
}

#[cfg(test)]
mod tests {
    use super::*;
    use egui::pos2;

    #[test]
    fn the_mouse_is_placed_on_a_scaled_frame_between_its_bars() {
        let place = super::super::fit(Rect::from_min_max(Pos2::ZERO, pos2(2000.0, 1088.0)));
        let pixel = |x, y| pixel_at(pos2(x, y), place);
        assert_eq!(pixel(232.0, 0.0), Some((0, 0)));
        assert_eq!(pixel(1767.0, 1087.0), Some((767, 271)));
        assert_eq!((pixel(231.0, 9.0), pixel(1768.0, 9.0)), (None, None));
    }
}
