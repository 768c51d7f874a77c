//! The colours and the small widgets that the panels share.

use super::view::evaluate_field;
use crate::debug::{Debugger, view};
use egui::text::{CCursor, CCursorRange, LayoutJob};
use egui::{
    Color32, ColorImage, FontId, Id, Key, Response, ScrollArea, Sense, TextEdit, TextFormat,
    TextureHandle, TextureId, TextureOptions, Ui, vec2,
};

pub const PLAIN: Color32 = Color32::from_gray(225);
pub const FAINT: Color32 = Color32::from_gray(140);
pub const VALUE: Color32 = Color32::from_rgb(150, 215, 255);
pub const ACCENT: Color32 = Color32::from_rgb(255, 210, 90);
/// The colour of a value that differs from the stop before, and of an error.
pub const CHANGED: Color32 = Color32::from_rgb(255, 110, 100);
pub const SELECTED: Color32 = Color32::from_rgb(35, 65, 105);
pub const NO_FILL: Color32 = Color32::TRANSPARENT;

pub const FONT: FontId = FontId::monospace(12.0);
pub const ROW_HEIGHT: f32 = 15.0;

pub fn value_colour(has_changed: bool) -> Color32 {
    if has_changed { CHANGED } else { VALUE }
}

pub fn character_width(ui: &Ui) -> f32 {
    ui.ctx().fonts_mut(|fonts| fonts.glyph_width(&FONT, '0'))
}

/// A line of coloured text in a fixed-width font. It is one widget, however many colours it has.
#[derive(Default)]
pub struct Row(LayoutJob);

pub struct ShownRow {
    pub response: Response,
    /// The character that the pointer is over, counted from 0.
    pub column: Option<usize>,
}

impl Row {
    pub fn with(self, text: impl AsRef<str>, colour: Color32) -> Self {
        self.with_background(text, colour, NO_FILL)
    }

    pub fn with_background(
        mut self,
        text: impl AsRef<str>,
        colour: Color32,
        fill: Color32,
    ) -> Self {
        let mut format = TextFormat::simple(FONT, colour);
        format.background = fill;
        self.0.append(text.as_ref(), 0.0, format);
        self
    }

    pub fn text(&self) -> &str {
        &self.0.text
    }

    pub fn show(self, ui: &mut Ui, fill: Color32) -> ShownRow {
        let galley = ui.painter().layout_job(self.0);
        let size = vec2(ui.available_width().max(galley.size().x), ROW_HEIGHT);
        let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
        let is_pointed_at = response.hovered() || response.context_menu_opened();
        let fill = match fill == NO_FILL && is_pointed_at {
            true => Color32::from_white_alpha(8),
            false => fill,
        };
        ui.painter().rect_filled(rect, 0.0, fill);
        let column = response.hover_pos().map(|pointer| {
            let glyphs = galley.rows.iter().flat_map(|row| &row.glyphs);
            (glyphs.take_while(|glyph| rect.left() + glyph.max_x() < pointer.x)).count()
        });
        ui.painter().galley(rect.min, galley, PLAIN);
        ShownRow { response, column }
    }
}

/// Shows a list of rows that scrolls. Only those in sight are made.
pub fn show_rows(
    ui: &mut Ui,
    area: ScrollArea,
    count: usize,
    mut show: impl FnMut(&mut Ui, usize),
) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = area.auto_shrink(false).min_scrolled_height(0.0);
        area.show_rows(ui, ROW_HEIGHT, count, |ui, rows| {
            rows.for_each(|index| show(ui, index))
        });
    });
}

pub fn field<'a>(text: &'a mut String, hint: &'static str, width: f32) -> TextEdit<'a> {
    (TextEdit::singleline(text).font(FONT).hint_text(hint)).desired_width(width)
}

/// Whether Return has just been pressed in a field of one line.
pub fn is_entered(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(Key::Enter))
}

/// Shows a field for an address, which turns red while it holds none, and returns that address.
pub fn address_field(
    ui: &mut Ui,
    text: &mut String,
    debugger: &Debugger,
) -> (Response, Option<u16>) {
    let address = |text: &str| {
        let value = evaluate_field(debugger, text).map_err(|fault| view::words(&fault))?;
        u16::try_from(value).map_err(|_| format!("{value} is not an address"))
    };
    let fault = address(text).err().filter(|_| !text.is_empty());
    let colour = if fault.is_some() { CHANGED } else { PLAIN };
    let mut response = ui.add(field(text, "address or label", 130.0).text_color(colour));
    if let Some(fault) = fault {
        response = response.on_hover_text(fault);
    }
    (response, address(text).ok())
}

/// Selects these characters of a field. An empty range only places the cursor.
pub fn select(ui: &Ui, field: Id, characters: std::ops::Range<usize>) {
    let mut state = TextEdit::load_state(ui.ctx(), field).unwrap_or_default();
    let [start, end] = [characters.start, characters.end].map(CCursor::new);
    (state.cursor).set_char_range(Some(CCursorRange::two(start, end)));
    state.store(ui.ctx(), field);
}

/// A picture that a panel draws pixel by pixel, and shows without smoothing.
#[derive(Default)]
pub struct Texture(Option<TextureHandle>);

impl Texture {
    pub fn set(&mut self, ui: &Ui, image: ColorImage) -> TextureId {
        match &mut self.0 {
            Some(handle) => {
                handle.set(image, TextureOptions::NEAREST);
                handle.id()
            }
            None => {
                let handle = (ui.ctx()).load_texture("panel", image, TextureOptions::NEAREST);
                self.0.insert(handle).id()
            }
        }
    }
}

pub fn ink_colour(hardware_colour: u8) -> Color32 {
    let [red, green, blue] = crate::cpc::rgb(hardware_colour);
    Color32::from_rgb(red, green, blue)
}
