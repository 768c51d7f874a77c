//! The memory panel: a hexadecimal dump that scrolls, and that is edited by typing over it.

use super::DebugRequest;
use super::view::{Jump, Space, View};
use super::widgets::{
    ACCENT, CHANGED, FAINT, NO_FILL, PLAIN, ROW_HEIGHT, Row, SELECTED, VALUE, address_field,
    character_width, is_entered, show_rows,
};
use egui::{Color32, Event, EventFilter, Id, Key, Label, ScrollArea, Sense, Ui};
use std::ops::Range;

/// The columns before a row's first byte.
const ADDRESS_COLUMNS: usize = 6;
/// Two digits and a space.
const BYTE_COLUMNS: usize = 3;

#[derive(Default)]
pub struct MemoryPanel {
    space: Space,
    /// An expression, whose value the cursor follows.
    followed: String,
    /// The value that `followed` last had.
    followed_address: Option<u16>,
    cursor: u16,
    /// Whether the cursor is among the characters, rather than the digits.
    is_in_text: bool,
    /// The first digit of a byte that is half typed.
    high_digit: Option<u8>,
    must_scroll: bool,
    /// The rows that were in sight at the last frame.
    in_sight: Range<usize>,
}

impl MemoryPanel {
    pub fn show_address(&mut self, space: Space, address: u16) {
        self.followed.clear();
        self.space = space;
        self.move_to(address);
    }

    fn move_to(&mut self, address: u16) {
        (self.cursor, self.high_digit, self.must_scroll) = (address, None, true);
    }

    pub fn show(&mut self, ui: &mut Ui, view: &mut View) {
        ui.horizontal(|ui| self.show_header(ui, view));
        let columns = (ui.available_width() / character_width(ui)) as usize;
        let fits = |count: &usize| ADDRESS_COLUMNS + count * (BYTE_COLUMNS + 1) < columns;
        let row_bytes = [32, 16].into_iter().find(fits).unwrap_or(8);

        let editor = Id::new("memory editor");
        let room = ui.available_rect_before_wrap();
        let has_focus = (ui.interact(room, editor, Sense::focusable_noninteractive())).has_focus();
        if has_focus {
            self.take_keys(ui, view, editor, row_bytes);
        }
        let mut area = ScrollArea::vertical();
        let row = usize::from(self.cursor) / row_bytes;
        if std::mem::take(&mut self.must_scroll) && !self.in_sight.contains(&row) {
            // The arrows move the view by a row, and a jump puts its row near the top.
            let offset = match row == self.in_sight.end {
                true => (row + 1) as f32 * ROW_HEIGHT - room.height(),
                false => row as f32 * ROW_HEIGHT,
            };
            area = area.vertical_scroll_offset(offset.max(0.0));
        }
        let mut in_sight = None::<Range<usize>>;
        show_rows(ui, area, 0x1_0000 / row_bytes, |ui, row| {
            if room.expand(1.0).y_range().contains(ui.cursor().top())
                && ui.cursor().top() + ROW_HEIGHT <= room.bottom() + 1.0
            {
                in_sight.get_or_insert(row..row).end = row + 1;
            }
            if self.show_row(ui, view, (row * row_bytes) as u16, row_bytes, has_focus) {
                ui.memory_mut(|memory| memory.request_focus(editor));
            }
        });
        self.in_sight = in_sight.unwrap_or_default();
    }

    fn show_header(&mut self, ui: &mut Ui, view: &View) {
        let (field, address) = address_field(ui, &mut self.followed, view.now);
        let is_asked = field.changed() || is_entered(&field);
        if is_asked || address != self.followed_address && !view.report.is_running() {
            self.followed_address = address;
            address
                .into_iter()
                .for_each(|address| self.move_to(address));
        }
        self.space.choose(ui, view.now.machine());
        let (machine, cursor) = (view.now.machine(), self.cursor);
        let bytes = [0, 1].map(|at| self.space.read(machine, cursor.wrapping_add(at)));
        let name = match self.space {
            Space::Block(_) => String::new(),
            _ => view.name_of(cursor),
        };
        let word = u16::from_le_bytes(bytes);
        let about = format!("&{cursor:04X} {name} = {}, word &{word:04X}", bytes[0]);
        ui.add(Label::new(about).truncate());
    }

    fn take_keys(&mut self, ui: &Ui, view: &mut View, editor: Id, row_bytes: usize) {
        let filter = EventFilter {
            tab: true,
            horizontal_arrows: true,
            vertical_arrows: true,
            escape: false,
        };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(editor, filter));
        let (row, page) = (
            row_bytes as isize,
            (row_bytes * self.in_sight.len()) as isize,
        );
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::Text(text) | Event::Paste(text) => {
                    text.chars().for_each(|typed| self.type_over(view, typed))
                }
                Event::Key {
                    key, pressed: true, ..
                } => {
                    self.is_in_text ^= key == Key::Tab;
                    let distance = match key {
                        Key::ArrowLeft | Key::Backspace => -1,
                        Key::ArrowRight => 1,
                        Key::ArrowUp => -row,
                        Key::ArrowDown => row,
                        Key::PageUp => -page,
                        Key::PageDown => page,
                        Key::Tab => 0,
                        _ => continue,
                    };
                    self.move_to(self.cursor.wrapping_add(distance as u16));
                }
                _ => {}
            }
        }
    }

    fn type_over(&mut self, view: &mut View, typed: char) {
        let byte = match (self.is_in_text, typed.to_digit(16), self.high_digit) {
            (true, ..) if typed.is_ascii() => typed as u8,
            (false, Some(low), Some(high)) => high << 4 | low as u8,
            (false, Some(high), None) => return self.high_digit = Some(high as u8),
            _ => return,
        };
        let block = match self.space {
            Space::Block(block) => Some(block),
            _ => None,
        };
        // A write goes to the RAM under a ROM, so that is where the user is taken to see it.
        if self.space == Space::Mapped && view.now.machine().memory().is_rom(self.cursor) {
            self.space = Space::Ram;
        }
        view.ask(DebugRequest::Write(block, self.cursor, byte));
        self.move_to(self.cursor.wrapping_add(1));
    }

    /// Returns true if a byte was clicked, to edit it.
    fn show_row(
        &mut self,
        ui: &mut Ui,
        view: &mut View,
        start: u16,
        count: usize,
        has_focus: bool,
    ) -> bool {
        let (now, before) = (view.now.machine(), view.before.machine());
        let is_rom = self.space == Space::Mapped && now.memory().is_rom(start);
        // A ROM that has been paged in or out since is not a change to memory.
        let compared = if self.space == Space::Mapped {
            Space::Ram
        } else {
            self.space
        };
        let mut row = Row::default().with(format!("{start:04X}  "), FAINT);
        for is_text in [false, true] {
            for address in (start..=u16::MAX).take(count) {
                let byte = self.space.read(now, address);
                let (colour, fill) = match byte != compared.read(before, address) && !is_rom {
                    _ if address == self.cursor && has_focus && is_text == self.is_in_text => {
                        (Color32::BLACK, ACCENT)
                    }
                    true => (CHANGED, NO_FILL),
                    false => (if is_rom { VALUE } else { PLAIN }, NO_FILL),
                };
                let is_cursor = address == self.cursor;
                let fill = if is_cursor && fill == NO_FILL {
                    SELECTED
                } else {
                    fill
                };
                let text = match self.high_digit.filter(|_| is_cursor && has_focus) {
                    _ if is_text && (b' '..=b'~').contains(&byte) => char::from(byte).into(),
                    _ if is_text => ".".into(),
                    Some(high) => format!("{high:X}_"),
                    None => format!("{byte:02X}"),
                };
                row = row.with_background(text, colour, fill);
                if !is_text {
                    row = row.with(" ", PLAIN);
                }
            }
        }
        let shown = row.show(ui, NO_FILL);
        let is_clicked = shown.response.clicked();
        if let Some(column) = shown
            .column
            .filter(|_| is_clicked || shown.response.secondary_clicked())
        {
            let column = column.saturating_sub(ADDRESS_COLUMNS);
            let in_text = column.checked_sub(count * BYTE_COLUMNS);
            let index = in_text.unwrap_or(column / BYTE_COLUMNS).min(count - 1);
            self.is_in_text = in_text.is_some();
            self.move_to(start + index as u16);
        }
        shown.response.context_menu(|ui| self.show_menu(ui, view));
        is_clicked
    }

    fn show_menu(&self, ui: &mut Ui, view: &mut View) {
        let read = |at| {
            self.space
                .read(view.now.machine(), self.cursor.wrapping_add(at))
        };
        let word = u16::from_le_bytes([0, 1].map(read));
        if ui
            .button(format!("Follow the word to &{word:04X}"))
            .clicked()
        {
            view.jump = Some(Jump::Memory(Space::Mapped, word));
        }
        view.show_address_menu(ui, self.space, self.cursor);
    }
}
