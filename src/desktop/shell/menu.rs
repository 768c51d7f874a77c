//! Every control, with its key.

use crate::cpc::{CrtcType, Model};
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
                        let key = match scene.debugger {
                            Some(_) if bindings.is_hidden_by_a_move(entry.control) => String::new(),
                            _ => bindings.key_of(entry.control),
                        };
                        let button = Button::new(entry.label)
                            .right_text(key)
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
    show_machines(ui, scene.machine, requests);
    ui.separator();
    ui.label(HINTS);
    if let Some(path) = Bindings::path() {
        ui.label(format!("Keys and pads are remapped in {}", path.display()));
    }
}

fn show_machines(ui: &mut Ui, present: (Model, CrtcType), requests: &mut Vec<Request>) {
    let (mut model, mut crtc) = present;
    ui.horizontal(|ui| {
        ui.strong("Model");
        for choice in Model::ALL {
            ui.selectable_value(&mut model, choice, choice.to_string());
        }
        ui.add_space(20.0);
        ui.strong("CRTC");
        for choice in CrtcType::ALL {
            ui.selectable_value(&mut crtc, choice, format!("type {choice}"));
        }
    });
    if (model, crtc) != present {
        requests.push(Request::Machine(model, crtc));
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
