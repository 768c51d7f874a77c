//! The graphics panel: memory drawn as pixels, in the machine's inks.

use super::view::{Jump, Space, View};
use super::widgets::{Texture, address_field, ink_colour};
use crate::cpc::Machine;
use crate::media::picture::Mode;
use egui::{Color32, ColorImage, DragValue, Image, ScrollArea, Sense, Ui, vec2};

/// A byte is this many mode 2 pixels wide, whatever the mode. A line is two of them high.
const BYTE_DOTS: usize = 8;
/// From one scan line of a row of characters to the next, in screen memory.
const SCAN_LINE_BYTES: usize = 0x800;
const ROW_LINES: usize = 8;
/// The largest sheet of sprites, in bytes across and in lines.
const SHEET: (usize, usize) = (128, 272);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Arrangement {
    /// The screen that the CRTC and the Gate Array are set to show.
    #[default]
    Displayed,
    /// Any screen: each row of characters has its 8 lines &800 bytes apart.
    Screen,
    /// One sprite after another, each stored line by line.
    Sprites,
}

pub struct GraphicsPanel {
    arrangement: Arrangement,
    /// An expression for the address of the first byte.
    start: String,
    space: Space,
    mode: Mode,
    /// The size of the screen or of a sprite, in bytes across and in lines.
    size: (usize, usize),
    zoom: f32,
    /// For the displayed screen, the CRTC's first character and the lines in each row of characters.
    first_character: usize,
    row_lines: usize,
    texture: Texture,
}

impl Default for GraphicsPanel {
    fn default() -> Self {
        Self {
            arrangement: Arrangement::default(),
            start: String::new(),
            space: Space::Ram,
            mode: Mode::One,
            size: (80, 200),
            zoom: 0.8,
            first_character: 0,
            row_lines: ROW_LINES,
            texture: Texture::default(),
        }
    }
}

impl GraphicsPanel {
    pub fn show_address(&mut self, space: Space, address: u16) {
        if self.arrangement == Arrangement::Displayed {
            self.arrange(Arrangement::Sprites);
        }
        (self.space, self.start) = (space, format!("&{address:04X}"));
    }

    fn arrange(&mut self, arrangement: Arrangement) {
        (self.size, self.zoom) = match arrangement {
            Arrangement::Sprites => ((4, 16), 2.0),
            _ => ((80, 200), 0.8),
        };
        // The display's block would hide any address that the user types next.
        if self.arrangement == Arrangement::Displayed {
            self.space = Space::Ram;
        }
        self.arrangement = arrangement;
    }

    /// Takes the address, the size and the mode from the CRTC and the Gate Array.
    fn follow_display(&mut self, machine: &Machine) {
        let crtc = machine.crtc_registers().map(usize::from);
        (self.first_character, self.row_lines) = (crtc[12] << 8 | crtc[13], crtc[9] + 1);
        let start = video_address(self.first_character, 0);
        (self.space, self.start) = (self.space_at(start), format!("&{start:04X}"));
        self.size = (
            (2 * crtc[1]).clamp(1, SHEET.0),
            (self.row_lines * crtc[6]).clamp(1, SHEET.1),
        );
        self.mode = Mode::from_number(machine.screen_mode()).unwrap_or(Mode::Zero);
    }

    /// The display reads the base 64K whatever is banked in, and an overscan screen spans two blocks.
    fn space_at(&self, address: u16) -> Space {
        match self.arrangement {
            Arrangement::Displayed => Space::Block(usize::from(address >> 14)),
            _ => self.space,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, view: &mut View) {
        let machine = view.now.machine();
        if self.arrangement == Arrangement::Displayed {
            self.follow_display(machine);
        }
        let Some(start) = self.show_settings(ui, view) else {
            return;
        };
        let (columns, lines) = self.sheet_size(ui.available_width());
        let inks = machine.inks().map(ink_colour);
        let byte_pixels = self.mode.pixels_per_byte();
        let mut pixels = Vec::with_capacity(columns * byte_pixels * lines);
        for (line, column) in
            (0..lines).flat_map(|line| (0..columns).map(move |column| (line, column)))
        {
            match self.address_at(start, column, line, columns) {
                Some(address) => {
                    let pens = self
                        .mode
                        .decode(self.space_at(address).read(machine, address));
                    pixels.extend(pens.map(|pen| inks[usize::from(pen)]));
                }
                None => pixels.extend(std::iter::repeat_n(Color32::TRANSPARENT, byte_pixels)),
            }
        }
        let texture =
            (self.texture).set(ui, ColorImage::new([columns * byte_pixels, lines], pixels));
        let byte_size = vec2(BYTE_DOTS as f32, 2.0) * self.zoom;
        let image = Image::new((texture, byte_size * vec2(columns as f32, lines as f32)));
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            let response = ui.add(image.sense(Sense::CLICK));
            let pointed = response
                .hover_pos()
                .map(|it| (it - response.rect.min) / byte_size);
            let address = pointed
                .and_then(|it| self.address_at(start, it.x as usize, it.y as usize, columns));
            if let Some(address) = address {
                if response.clicked() {
                    // A block is named only when it must be, since the memory panel then stays on it.
                    let banked_in = Space::Block(machine.memory().block(address));
                    let space = Some(self.space_at(address)).filter(|&it| it != banked_in);
                    view.jump = Some(Jump::Memory(space.unwrap_or(Space::Ram), address));
                }
                let byte = self.space_at(address).read(machine, address);
                let pens = Vec::from_iter(self.mode.decode(byte));
                response.on_hover_text_at_pointer(format!(
                    "&{address:04X} = &{byte:02X}, pens {pens:?}"
                ));
            }
        });
    }

    /// Returns the address of the first byte.
    fn show_settings(&mut self, ui: &mut Ui, view: &View) -> Option<u16> {
        let settings = |it: &Self| (it.start.clone(), it.space, it.mode, it.size);
        let before = settings(self);
        let start = ui.horizontal(|ui| {
            let (_, start) = address_field(ui, &mut self.start, view.now);
            self.space.choose(ui, view.now.machine());
            for (number, mode) in [Mode::Zero, Mode::One, Mode::Two].into_iter().enumerate() {
                ui.selectable_value(&mut self.mode, mode, format!("Mode {number}"));
            }
            start
        });
        ui.horizontal(|ui| {
            ui.add(
                DragValue::new(&mut self.size.0)
                    .range(1..=SHEET.0)
                    .speed(0.1)
                    .suffix(" bytes"),
            );
            ui.add(
                DragValue::new(&mut self.size.1)
                    .range(1..=SHEET.1)
                    .speed(0.1)
                    .suffix(" lines"),
            );
            ui.add(
                DragValue::new(&mut self.zoom)
                    .range(0.5..=8.0)
                    .speed(0.02)
                    .prefix("zoom "),
            );
            // A setting that the user has changed must no longer follow the display.
            if self.arrangement == Arrangement::Displayed && settings(self) != before {
                self.arrangement = Arrangement::Screen;
                if self.space == before.1 {
                    self.space = Space::Ram;
                }
            }
            for (arrangement, label) in [
                (Arrangement::Displayed, "As displayed"),
                (Arrangement::Screen, "As a screen"),
                (Arrangement::Sprites, "As sprites"),
            ] {
                if ui
                    .selectable_label(self.arrangement == arrangement, label)
                    .clicked()
                {
                    self.arrange(arrangement);
                }
            }
        });
        start.inner
    }

    /// The size of all that is drawn, in bytes across and in lines. Sprites fill the panel's width,
    /// with a gap of a byte and of a line between them.
    fn sheet_size(&self, room: f32) -> (usize, usize) {
        if self.arrangement != Arrangement::Sprites {
            return self.size;
        }
        let room = ((room / (BYTE_DOTS as f32 * self.zoom)) as usize).min(SHEET.0);
        let fill = |room: usize, sprite: usize| (room / (sprite + 1)).max(1) * (sprite + 1);
        (fill(room, self.size.0), fill(SHEET.1, self.size.1))
    }

    /// The address of the byte at a place of a sheet that is `columns` wide. A gap has none.
    fn address_at(&self, start: u16, column: usize, line: usize, columns: usize) -> Option<u16> {
        let (start, (width, height)) = (usize::from(start), self.size);
        if self.arrangement == Arrangement::Displayed {
            let character = self.first_character + (line / self.row_lines * width + column) / 2;
            return Some(video_address(character, line % self.row_lines) + column as u16 % 2);
        } else if self.arrangement == Arrangement::Screen {
            // The CRTC's address wraps within 2K, which is how a screen scrolls.
            let offset = (start + line / ROW_LINES * width + column) % SCAN_LINE_BYTES;
            let scan_line = start / SCAN_LINE_BYTES + line % ROW_LINES;
            return Some((scan_line * SCAN_LINE_BYTES + offset) as u16);
        }
        let sprite = line / (height + 1) * (columns / (width + 1)) + column / (width + 1);
        let (column, line) = (column % (width + 1), line % (height + 1));
        (column < width && line < height)
            .then_some((start + (sprite * height + line) * width + column) as u16)
    }
}

/// The first of the two bytes that the CPC shows for a character of the CRTC, on a line of its row.
/// Bits 10 and 11 of the character are not wired, but their carry leads to the next 16K.
fn video_address(character: usize, line: usize) -> u16 {
    let (block, offset) = (character >> 12 & 3, character & 0x3FF);
    ((block << 14) + line % ROW_LINES * SCAN_LINE_BYTES + 2 * offset) as u16
}
