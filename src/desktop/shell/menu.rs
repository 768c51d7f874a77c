//! Every control, with its key.

use crate::desktop::bindings::Bindings;
use crate::desktop::controls::{CONTROLS, Control};
use crate::desktop::runner::Request;
use crate::desktop::scene::Scene;
use crate::studio::QUICK_SLOTS;
use egui::{Button, Ui, vec2};

const COLUMN_WIDTH: f32 = 270.0;

const HINTS: &str = "Drop a .dsk file to insert it. Click the picture, a highlighted word, a button, or the prompt for the verbs.
On the CPC: Backspace is DEL, Delete is CLR, Insert and End are COPY;
Shift+F1 to F12 are f1 to f9, f0, the keypad's dot and CAPS LOCK.";

pub fn show(ui: &mut Ui, bindings: &Bindings, scene: &Scene, requests: &mut Vec<Request>) {
    ui.horizontal_top(|ui| {
        for column in 0..2 {
            ui.vertical(|ui| {
                for (heading, entries) in CONTROLS.iter().skip(column).step_by(2) {
                    ui.strong(*heading);
                    for entry in *entries {
                        let button = Button::new(entry.label)
                            .right_text(bindings.key_of(entry.control))
                            .selected(scene.on.contains(&entry.control))
                            .min_size(vec2(COLUMN_WIDTH, 0.0));
                        if ui.add(button).clicked() {
                            requests.push(Request::Control(entry.control));
                        }
                        if entry.control == Control::QuickLoad {
                            show_slots(ui, scene.quick_slot, requests);
                        }
                    }
                    ui.add_space(6.0);
                }
            });
        }
    });
    ui.separator();
    ui.label(HINTS);
    if let Some(path) = Bindings::path() {
        ui.label(format!("Keys and pads are remapped in {}", path.display()));
    }
}

fn show_slots(ui: &mut Ui, chosen: u8, requests: &mut Vec<Request>) {
    ui.horizontal(|ui| {
        ui.label("Quick slot");
        for slot in QUICK_SLOTS {
            if (ui.selectable_label(slot == chosen, slot.to_string())).clicked() {
                requests.push(Request::QuickSlot(slot));
            }
        }
    });
}
