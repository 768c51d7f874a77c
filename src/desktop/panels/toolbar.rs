//! The bar above the panels: the moves both ways, the list of panels, and why the machine stopped.

use super::DebugRequest;
use super::layout::{Dock, Tab};
use super::view::View;
use super::widgets::{ACCENT, CHANGED};
use crate::debug::Motion;
use crate::desktop::bindings::Bindings;
use crate::desktop::controls::{Control, MOVES};
use crate::desktop::runner::Request;
use egui::{Button, Label, RichText, Ui, vec2};

#[derive(Default)]
pub struct Toolbar {
    /// Whether a step is a line of the script, rather than an instruction.
    pub steps_by_lines: bool,
}

impl Toolbar {
    pub fn request_for(&self, control: Control) -> Request {
        let scaled = |motion| match motion {
            Motion::Step if self.steps_by_lines => Motion::LineStep,
            Motion::Over if self.steps_by_lines => Motion::LineOver,
            Motion::Out if self.steps_by_lines => Motion::LineOut,
            other => other,
        };
        match control {
            Control::Go(motion) => Request::Debug(DebugRequest::Start(scaled(motion))),
            Control::GoBack(motion) => Request::Debug(DebugRequest::Back(scaled(motion))),
            other => Request::Control(other),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, view: &mut View, bindings: &Bindings, dock: &mut Dock) {
        let is_running = view.report.is_running();
        let button = |label, control| {
            let key = RichText::new(bindings.key_of(control)).small().weak();
            Button::new(label).right_text(key)
        };
        ui.horizontal_wrapped(|ui| {
            if ui.add(button("Menu", Control::Menu)).clicked() {
                view.requests.push(Request::Control(Control::Menu));
            }
            ui.menu_button("Panels", |ui| show_panel_list(ui, dock));
            ui.separator();
            let pause = button("Pause", Control::Pause);
            if ui.add_enabled(is_running, pause).clicked() {
                view.ask(DebugRequest::Pause);
            }
            for entry in MOVES {
                if entry.control == Control::GoBack(Motion::Continue) {
                    ui.separator();
                }
                if (ui.add_enabled(!is_running, button(entry.label, entry.control))).clicked() {
                    view.requests.push(self.request_for(entry.control));
                }
            }
            match view.now.session().compiled() {
                Some(_) => _ = ui.checkbox(&mut self.steps_by_lines, "By script lines"),
                None => self.steps_by_lines = false,
            }
        });
        let status = match &view.report.fault {
            Some(fault) => RichText::new(fault).color(CHANGED),
            None => RichText::new(reason(view, self.steps_by_lines)).color(ACCENT),
        };
        ui.add(Label::new(status).truncate());
    }
}

fn reason(view: &View, is_in_script: bool) -> String {
    let Some(stop) = view.now.stop() else {
        return "Running".into();
    };
    let stack = &view.report.stack;
    let rule = stack.iter().find(|level| level.is_rule && is_in_script);
    let line = rule.and_then(|level| level.line.as_ref());
    let place = line.map_or_else(|| stack[0].name.clone(), crate::debug::view::place);
    match stop.message() {
        Some(message) => format!("{message}. At {place}"),
        None => format!("At {place}"),
    }
}

fn show_panel_list(ui: &mut Ui, dock: &mut Dock) {
    for tab in Tab::ALL {
        let item = Button::selectable(dock.is_shown(tab), tab.title());
        if ui.add(item.min_size(vec2(140.0, 0.0))).clicked() {
            dock.bring_forward(tab);
        }
    }
    ui.separator();
    if ui.button("Reset the layout").clicked() {
        dock.reset();
    }
}
