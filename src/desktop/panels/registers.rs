//! The registers panel, where a click edits a register or flips a flag.

use super::DebugRequest;
use super::view::{Space, View, evaluate_field};
use super::widgets::{FAINT, FONT, PLAIN, field, is_entered, select, value_colour};
use crate::cpc::Registers;
use egui::{Color32, Grid, Id, Label, Response, RichText, ScrollArea, Sense, Ui};

/// The room for the symbol that a register points to.
const NAME_COLUMNS: usize = 20;

/// A register's name in the console, its number of hexadecimal digits, and how to read it.
type Register = (&'static str, usize, fn(&Registers) -> u16);

#[rustfmt::skip]
const ROWS: [[Register; 2]; 8] = [
    [("af", 4, Registers::af), ("af'", 4, |it| it.af2)],
    [("bc", 4, Registers::bc), ("bc'", 4, |it| it.bc2)],
    [("de", 4, Registers::de), ("de'", 4, |it| it.de2)],
    [("hl", 4, Registers::hl), ("hl'", 4, |it| it.hl2)],
    [("ix", 4, |it| it.ix), ("i", 2, |it| it.i.into())],
    [("iy", 4, |it| it.iy), ("r", 2, |it| it.r.into())],
    [("sp", 4, |it| it.sp), ("im", 1, |it| it.im.into())],
    [("pc", 4, |it| it.pc), ("iff", 1, |it| it.iff1.into())],
];

/// Each flag's name in the console and its bit of F, then its label when it is clear and when set.
const FLAGS: [(&str, u8, [&str; 2]); 6] = [
    ("sf", 7, ["P", "M"]),
    ("zf", 6, ["NZ", "Z"]),
    ("hf", 4, ["NH", "H"]),
    ("pf", 2, ["PO", "PE"]),
    ("nf", 1, ["NN", "N"]),
    ("cf", 0, ["NC", "C"]),
];

#[derive(Default)]
pub struct RegistersPanel {
    /// The register that is being edited, and its new text.
    edited: Option<(&'static str, String)>,
}

fn text(ui: &mut Ui, text: impl Into<String>, colour: Color32) -> Response {
    let text = RichText::new(text).font(FONT).color(colour);
    ui.add(
        Label::new(text)
            .selectable(false)
            .extend()
            .sense(Sense::CLICK),
    )
}

impl RegistersPanel {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View) {
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            let grid = Grid::new("registers")
                .spacing([8.0, 1.0])
                .min_col_width(0.0);
            grid.min_row_height(0.0).show(ui, |ui| {
                for [left @ (name, _, read), right] in ROWS {
                    text(ui, name.to_uppercase(), FAINT);
                    self.show_value(ui, view, left);
                    let symbol = match name {
                        "af" => String::new(),
                        _ => view.name_of(read(view.now.machine().registers())),
                    };
                    text(ui, format!("{symbol:NAME_COLUMNS$.NAME_COLUMNS$}"), FAINT);
                    text(ui, right.0.to_uppercase(), FAINT);
                    self.show_value(ui, view, right);
                    ui.end_row();
                }
            });
            ui.horizontal(|ui| show_flags(ui, view));
            let (machine, raster) = (view.now.machine(), view.now.machine().raster());
            let halted = if machine.registers().halted {
                ", halted"
            } else {
                ""
            };
            text(
                ui,
                format!("line {}, column {}{halted}", raster.line, raster.column),
                PLAIN,
            );
        });
    }

    fn show_value(&mut self, ui: &mut Ui, view: &mut View, (name, digits, read): Register) {
        let id = Id::new(("register", name));
        if let Some((_, typed)) = self.edited.as_mut().filter(|it| it.0 == name) {
            let editor = field(typed, "", 30.0).clip_text(false).margin(0);
            let editor = ui.add(editor.id(id));
            if is_entered(&editor) {
                match evaluate_field(view.now, typed) {
                    Ok(value @ 0..) => view.command(format!("set {name} = &{value:0digits$X}")),
                    Ok(value) => view.command(format!("set {name} = {value}")),
                    Err(fault) => view.ask(DebugRequest::Complain(fault)),
                }
            }
            if !editor.has_focus() {
                self.edited = None;
            }
            return;
        }
        let [value, before] = [view.now, view.before].map(|it| read(it.machine().registers()));
        let shown = format!("{value:0digits$X}");
        let response = text(ui, &shown, value_colour(value != before));
        if response.clicked() {
            self.edited = Some((name, shown));
            select(ui, id, 0..digits);
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        if digits == 4 {
            response.context_menu(|ui| view.show_address_menu(ui, Space::Mapped, value));
            response.on_hover_ui(|ui| {
                let lines = super::watches::describe(view.now, value.into());
                ui.label(lines.join("\n").trim_end());
            });
        }
    }
}

fn show_flags(ui: &mut Ui, view: &mut View) {
    for (name, bit, labels) in FLAGS {
        let [value, before] =
            [view.now, view.before].map(|it| it.machine().registers().f >> bit & 1);
        let label = format!("{:2}", labels[usize::from(value)]);
        if text(ui, label, value_colour(value != before)).clicked() {
            view.command(format!("set {name} = {}", 1 - value));
        }
    }
}
