//! All that egui shows: the CPC's picture, with the menu, the aids and the script's errors.

mod cheats;
mod menu;
mod mouse;
mod scrollback;

use super::bindings::Bindings;
use super::controls::Control;
use super::file_picker::FilePicker;
use super::panels::{self, Panels};
use super::runner::Request;
use super::scene::{self, Scene};
use super::surface::Picture;
use cheats::Cheats;
use egui::{Color32, Label, Panel, Pos2, Rect, RichText, ScrollArea, Sense, Ui, Vec2, pos2, vec2};
use std::path::PathBuf;
use winit::keyboard::{Key, ModifiersState};

const SCENE_SIZE: Vec2 = vec2(scene::WIDTH as f32, scene::HEIGHT as f32);
const ERROR_COLOUR: Color32 = Color32::from_rgb(255, 130, 120);
const PROGRAM_FILES: &[&str] = &[
    "avg", "yaml", "yml", "dsk", "zip", "sna", "bin", "asm", "replay",
];
const DISC_FILES: &[&str] = &["dsk", "zip"];

pub struct Shell {
    pub bindings: Bindings,
    menu_is_open: bool,
    cheats_are_open: bool,
    scrollback_is_open: bool,
    cheats: Cheats,
    mouse: mouse::Mouse,
    panels: Panels,
    program_picker: Option<FilePicker>,
    disc_picker: Option<FilePicker>,
}

impl Shell {
    /// `layout_file` is where the debugger's panels keep their arrangement.
    pub fn new(bindings: Bindings, layout_file: Option<PathBuf>) -> Self {
        Self {
            bindings,
            menu_is_open: false,
            cheats_are_open: false,
            scrollback_is_open: false,
            cheats: Cheats::default(),
            mouse: mouse::Mouse::default(),
            panels: Panels::new(layout_file),
            program_picker: None,
            disc_picker: None,
        }
    }

    /// Opens or closes the menu, the scrollback or the cheats. Returns false for any other control.
    pub fn toggle(&mut self, control: Control) -> bool {
        match control {
            Control::Menu => self.menu_is_open ^= true,
            Control::Scrollback => self.scrollback_is_open ^= true,
            Control::Cheats => {
                (self.cheats_are_open, self.menu_is_open) = (!self.cheats_are_open, false)
            }
            Control::Open => {
                self.program_picker = Some(FilePicker::new("Open a file", PROGRAM_FILES));
                self.menu_is_open = false;
            }
            Control::InsertDisc => {
                self.disc_picker = Some(FilePicker::new("Insert a disc", DISC_FILES));
                self.menu_is_open = false;
            }
            _ => return false,
        }
        true
    }

    /// What a key asks of the debugger, if its panels are open and take that key.
    pub fn debugger_key(
        &self,
        key: &Key,
        modifiers: ModifiersState,
        scene: &Scene,
    ) -> Option<Request> {
        let is_running = scene.debugger.as_ref()?.0.is_running();
        match self.bindings.debugger_move(key, modifiers)? {
            // Shift and a function key is also a key of the CPC, which a running program may want.
            Control::GoBack(_) if is_running => None,
            control => Some(self.panels.request_for(control)),
        }
    }

    /// Closes the menu. Returns false if it was not open.
    pub fn close_menu(&mut self) -> bool {
        std::mem::take(&mut self.menu_is_open)
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        picture: Picture,
        scene: &Scene,
        requests: &mut Vec<Request>,
    ) {
        if !scene.faults.is_empty() {
            show_faults(ui, &scene.faults);
        }
        if scene.on.contains(&Control::Trace) {
            show_trace(ui, &scene.trace);
        }
        if self.cheats_are_open {
            Panel::top("cheats").show(ui, |ui| self.cheats.show(ui, scene, requests));
        }
        if self.scrollback_is_open {
            scrollback::show(ui, &scene.transcript, requests);
        }
        let report = scene.debugger.as_ref().map(|shared| &*shared.0);
        let mut show_screen = |ui: &mut Ui| {
            let place = fit(ui.available_rect_before_wrap());
            let response = show_picture(ui, picture);
            // Among the panels, a wheel that strays onto the picture was meant for a neighbour.
            let is_wheeled_up = ui.input(|input| input.smooth_scroll_delta.y > 0.0);
            self.scrollback_is_open |= is_wheeled_up && response.hovered() && report.is_none();
            self.mouse.show(ui, response, place, scene, requests);
            report.inspect(|report| panels::show_beam(ui, place, report));
        };
        match report {
            Some(report) => {
                let asked = (self.panels).show(ui, report, &self.bindings, &mut show_screen);
                requests.extend(asked);
            }
            None => show_screen(ui),
        }
        requests.extend(FilePicker::show(&mut self.program_picker, ui).map(Request::Start));
        requests.extend(FilePicker::show(&mut self.disc_picker, ui).map(Request::Open));
        egui::Window::new("Menu")
            .open(&mut self.menu_is_open)
            .collapsible(false)
            .resizable(false)
            .anchor(egui::Align2::CENTER_CENTER, Vec2::ZERO)
            .show(ui.ctx(), |ui| {
                menu::show(ui, &self.bindings, scene, requests)
            });
    }
}

fn show_faults(ui: &mut Ui, faults: &str) {
    let panel = Panel::bottom("faults").resizable(true).default_size(170.0);
    panel.show(ui, |ui| {
        ui.colored_label(
            ERROR_COLOUR,
            "The files have errors. The last good build plays on.",
        );
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            let text = RichText::new(faults).monospace().color(Color32::WHITE);
            ui.add(Label::new(text).extend());
        });
    });
}

fn show_trace(ui: &mut Ui, lines: &[String]) {
    let panel = Panel::bottom("trace").resizable(true).default_size(120.0);
    panel.show(ui, |ui| {
        let area = ScrollArea::vertical().auto_shrink(false);
        area.stick_to_bottom(true).show(ui, |ui| match lines {
            [] => ui.label("The rules that fire, or why none does, will show here."),
            _ => ui.label(RichText::new(lines.join("\n")).monospace()),
        });
    });
}

/// Shows the CPC's picture in all the room that the panels leave.
fn show_picture(ui: &mut Ui, picture: Picture) -> egui::Response {
    let room = ui.available_rect_before_wrap();
    let place = fit(room);
    // Below twice the size, pixels of uneven widths would show.
    let scale = place.width() * ui.pixels_per_point() / SCENE_SIZE.x;
    let is_sharp = scale >= 2.0 || (scale - 1.0).abs() < 0.001;
    let texture = if is_sharp {
        picture.sharp
    } else {
        picture.smooth
    };
    let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
    ui.painter().image(texture, place, whole, Color32::WHITE);
    ui.allocate_rect(room, Sense::CLICK)
}

/// The place of the scene in `room`: as large as fits, and centred.
fn fit(room: Rect) -> Rect {
    let scale = (room.size() / SCENE_SIZE).min_elem().max(0.0);
    Rect::from_center_size(room.center(), scale * SCENE_SIZE)
}
