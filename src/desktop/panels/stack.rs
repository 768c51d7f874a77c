//! The panels that show how the Z80 came here: its calls, the words on its stack, and its last
//! instructions.

use super::DebugRequest;
use super::syntax::Language;
use super::view::{Jump, Space, View};
use super::widgets::{FAINT, NO_FILL, PLAIN, Row, SELECTED, show_rows, value_colour};
use crate::cpc::Machine;
use crate::files::file_name;
use egui::{ScrollArea, Ui};

const STACK_WORDS: usize = 64;

#[derive(Default)]
pub struct CallsPanel {
    /// The index of the call whose code is shown. The innermost is 0.
    pub level: usize,
}

impl CallsPanel {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View) {
        let stack = &view.report.stack;
        show_rows(ui, ScrollArea::both(), stack.len(), |ui, index| {
            let level = &stack[index];
            let mut row = Row::default().with(level.name.lines().next().unwrap_or_default(), PLAIN);
            if let Some(line) = &level.line {
                row = row.with(
                    format!("  {}:{}", file_name(line.path()).display(), line.line()),
                    FAINT,
                );
            }
            let fill = if index == self.level {
                SELECTED
            } else {
                NO_FILL
            };
            if row.show(ui, fill).response.clicked() {
                self.level = index;
                view.jump = Some(Jump::Code(level.address, level.line.clone()));
            }
        });
    }
}

pub fn show_words(ui: &mut Ui, view: &mut View) {
    let (now, before) = (view.now.machine(), view.before.machine());
    show_rows(ui, ScrollArea::both(), STACK_WORDS, |ui, index| {
        let address = now.registers().sp.wrapping_add(2 * index as u16);
        let read =
            |it: &Machine| u16::from_le_bytes([0, 1].map(|at| it.peek(address.wrapping_add(at))));
        let word = read(now);
        let row = Row::default()
            .with(format!("{address:04X}  "), FAINT)
            .with(format!("{word:04X}  "), value_colour(word != read(before)))
            .with(view.name_of(word), PLAIN);
        let response = row.show(ui, NO_FILL).response;
        if response.clicked() {
            view.show_code(word);
        }
        response.context_menu(|ui| view.show_address_menu(ui, Space::Mapped, word));
    });
}

pub fn show_trace(ui: &mut Ui, view: &mut View) {
    let (trace, now) = (&view.report.trace, view.now.machine());
    if view.report.is_running() {
        ui.label("The last instructions show here when the machine stops.");
        return;
    }
    let area = ScrollArea::both().stick_to_bottom(true);
    show_rows(ui, area, trace.len(), |ui, index| {
        let traced = &trace[index];
        let (age, instruction) = (now.micros() - traced.micros, &traced.instruction);
        let row = Row::default().with(
            format!("{:>6} {:04X}", format!("-{age}"), instruction.address),
            FAINT,
        );
        let mut row = Language::Z80.add_line(row, &format!(" {:23}", instruction.text));
        let after = trace
            .get(index + 1)
            .map_or(now.registers(), |next| &next.registers);
        let values =
            |it: &crate::cpc::Registers| [it.af(), it.bc(), it.de(), it.hl(), it.ix, it.iy, it.sp];
        let changes = values(after).into_iter().zip(values(&traced.registers));
        for (name, (new, old)) in ["AF", "BC", "DE", "HL", "IX", "IY", "SP"]
            .iter()
            .zip(changes)
        {
            if new != old {
                row = row.with(format!(" {name}={new:04X}"), PLAIN);
            }
        }
        if row.show(ui, NO_FILL).response.double_clicked() {
            view.ask(DebugRequest::GoTo(traced.micros));
        }
    });
}
