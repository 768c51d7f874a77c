//! The disassembly panel: the instructions at any address, with their labels and their times.

use super::code_line::{CodeLine, margin};
use super::syntax::{LABEL, Language};
use super::view::View;
use super::widgets::{ACCENT, FAINT, NO_FILL, ROW_HEIGHT, address_field, is_entered};
use crate::debug::Debugger;
use crate::debug::view::Instruction;
use egui::{Label, Rect, RichText, Sense, Ui, UiBuilder, vec2};

/// How many instructions are shown above the one that is scrolled to, and at least below it.
const CONTEXT: usize = 5;
const SCROLL_BAR_WIDTH: f32 = 10.0;
const SCROLL_HANDLE_HEIGHT: f32 = 24.0;

#[derive(Default)]
pub struct DisassemblyPanel {
    /// The address of the first instruction in sight.
    top: u16,
    /// An address that is yet to be scrolled to.
    target: Option<u16>,
    /// The addresses of the instruction that was clicked, and of the one then clicked with Shift.
    selection: Option<(u16, u16)>,
    /// How far the wheel has turned beyond a whole number of rows, in points.
    wheel: f32,
    typed: String,
}

/// Formats the shortest and the longest time of some instructions.
fn micros((shortest, longest): (u32, u32)) -> String {
    match shortest == longest {
        true => shortest.to_string(),
        false => format!("{shortest}/{longest}"),
    }
}

fn times(instruction: &Instruction) -> (u32, u32) {
    (instruction.micros.0.into(), instruction.micros.1.into())
}

/// Decodes forwards from `start`. Data may hide the start of an instruction from a disassembler, so
/// this falls into step again at `anchor`, which is known to be one.
fn instructions(debugger: &Debugger, start: u16, anchor: u16) -> impl Iterator<Item = Instruction> {
    let mut next = start;
    std::iter::from_fn(move || {
        let instruction = debugger.disassembly(next).next()?;
        let to_anchor = anchor.wrapping_sub(next);
        next = match (1..instruction.length).contains(&to_anchor) {
            true => anchor,
            false => next.wrapping_add(instruction.length),
        };
        Some(instruction)
    })
}

impl DisassemblyPanel {
    pub fn show_address(&mut self, address: u16) {
        (self.target, self.selection) = (Some(address), Some((address, address)));
    }

    pub fn show(&mut self, ui: &mut Ui, view: &mut View) {
        ui.horizontal(|ui| {
            let (field, address) = address_field(ui, &mut self.typed, view.now);
            if let Some(address) = address.filter(|_| field.changed() || is_entered(&field)) {
                self.show_address(address);
            }
            if ui.button("PC").clicked() {
                self.show_address(view.report.stack[0].address);
            }
            ui.add(
                Label::new(RichText::new(self.selection_time(view.now)).color(ACCENT)).truncate(),
            );
        });
        let room = ui.available_rect_before_wrap();
        let (list, bar) = room.split_left_right_at_x(room.right() - SCROLL_BAR_WIDTH);
        let rows = (list.height() / ROW_HEIGHT) as usize;
        self.scroll(ui, view, room, rows);
        self.show_scroll_bar(ui, bar);
        let mut ui = ui.new_child(UiBuilder::new().max_rect(list));
        ui.shrink_clip_rect(list);
        ui.spacing_mut().item_spacing.y = 0.0;
        for instruction in self.listing(view) {
            if ui.cursor().top() >= list.bottom() {
                break;
            }
            self.show_instruction(&mut ui, view, &instruction);
        }
    }

    /// The instructions from the top of the panel on.
    fn listing<'a>(&self, view: &View<'a>) -> impl Iterator<Item = Instruction> + use<'a> {
        let anchor = self
            .selection
            .map_or(view.report.stack[0].address, |it| it.0);
        instructions(view.now, self.top, anchor)
    }

    fn selection_time(&self, debugger: &Debugger) -> String {
        let Some((one, other)) = self.selection.filter(|(one, other)| one != other) else {
            return String::new();
        };
        let (mut count, mut bytes, mut total) = (0, 0, (0, 0));
        for instruction in debugger.disassembly(one.min(other)) {
            if bytes > u32::from(one.abs_diff(other)) {
                break;
            }
            let (shortest, longest) = times(&instruction);
            (count, bytes) = (count + 1, bytes + u32::from(instruction.length));
            total = (total.0 + shortest, total.1 + longest);
        }
        format!("{count} instructions, {bytes} bytes, {} µs", micros(total))
    }

    fn scroll(&mut self, ui: &Ui, view: &View, room: Rect, rows: usize) {
        let above = |address, count| {
            let before = view.now.disassembly_before(address, count);
            before.first().map_or(address, |first| first.address)
        };
        if let Some(target) = self.target.take() {
            let mut rows_left = rows.saturating_sub(CONTEXT / 2);
            let mut in_sight = self.listing(view).take_while(|it| {
                rows_left = rows_left.saturating_sub(1 + usize::from(it.label.is_some()));
                rows_left > 0
            });
            if !in_sight.any(|it| it.address == target) {
                self.top = above(target, CONTEXT.min(rows / 4));
            }
        }
        if ui.rect_contains_pointer(room) {
            self.wheel += ui.input(|input| input.smooth_scroll_delta.y);
        }
        let turned = (self.wheel / ROW_HEIGHT) as isize;
        self.wheel %= ROW_HEIGHT;
        if turned > 0 {
            self.top = above(self.top, turned.unsigned_abs());
        } else if let Some(new_top) = self.listing(view).nth(turned.unsigned_abs()) {
            self.top = new_top.address;
        }
    }

    /// Instructions differ in length, so the bar stands for the addresses and not for rows.
    fn show_scroll_bar(&mut self, ui: &mut Ui, bar: Rect) {
        let response = ui.allocate_rect(bar, Sense::CLICK | Sense::DRAG);
        let travel = bar.shrink2(vec2(0.0, SCROLL_HANDLE_HEIGHT / 2.0));
        if let Some(pointer) = response.interact_pointer_pos() {
            self.top = ((pointer.y - travel.top()) / travel.height() * 65536.0) as u16;
        }
        let centre = travel.lerp_inside(vec2(0.5, f32::from(self.top) / 65536.0));
        let handle =
            Rect::from_center_size(centre, vec2(SCROLL_BAR_WIDTH - 2.0, SCROLL_HANDLE_HEIGHT));
        ui.painter()
            .rect_filled(bar, 2.0, ui.visuals().extreme_bg_color);
        (ui.painter()).rect_filled(handle, 2.0, ui.style().interact(&response).bg_fill);
    }

    fn show_instruction(&mut self, ui: &mut Ui, view: &mut View, instruction: &Instruction) {
        let (address, report) = (instruction.address, view.report);
        if let Some(label) = &instruction.label {
            margin("")
                .with(format!("{label}:"), LABEL)
                .show(ui, NO_FILL);
        }
        let row = margin(&format!("{address:04X}"))
            .with(format!(" {:11} ", instruction.bytes), FAINT)
            .with(format!("{:>3} ", micros(times(instruction))), ACCENT);
        let innermost = report.stack.iter().find(|level| !level.is_rule);
        let is_current = !report.is_running() && innermost.is_some_and(|it| it.address == address);
        let is_selected = self.selection.is_some_and(|(one, other)| {
            (one.min(other)..=one.max(other)).contains(&address) && (one != other || !is_current)
        });
        let line = CodeLine {
            // The space keeps the mnemonic from being taken for a label.
            row: Language::Z80.add_line(row, &format!(" {}", instruction.text)),
            place: format!("&{address:04X}"),
            address: Some(address),
            breakpoint: report.now.breakpoint_at(address),
            is_current,
            is_selected,
        };
        if line.show(ui, view) {
            let extended = self
                .selection
                .filter(|_| ui.input(|input| input.modifiers.shift));
            self.selection = Some((extended.map_or(address, |it| it.0), address));
        }
    }
}
