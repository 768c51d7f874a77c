//! How the screen is shared between the picture, the status line, the text and the menu of buttons.

use super::protocol::{MAX_LINE, TEXT_ROWS};
use crate::game::{Colour, Effect, Game, Piece, Signal, Theme, Trigger};
use crate::text::unaccented;
use std::ops::Range;

/// These marks show that the menu of buttons goes on above, or below.
pub const SCROLL_MARKS: [char; 2] = ['▲', '▼'];

/// Whether the top of the screen is kept for pictures.
pub fn has_view(game: &Game) -> bool {
    game.settings.reserves_picture_area && game.world.is_none()
        || (game.views.values()).any(|view| view.picture.is_some() || !view.zones.is_empty())
}

/// Whether some room may show the placeholder, for want of a picture.
pub fn has_placeholder(game: &Game) -> bool {
    let lacks_picture = (game.views.values()).any(|view| view.picture.is_none())
        || game.rooms.values().any(|room| room.view.is_none());
    has_view(game) && lacks_picture
}

/// Whether the prompt shares the screen with other rows, or stays open while rules run.
pub fn has_live_prompt(game: &Game) -> bool {
    game.has_interactions() || game.has_status_line() || !has_view(game)
}

/// Whether the status line lies between a picture and the text, and always has the room's title.
pub fn status_shows_title(game: &Game) -> bool {
    let has_title = |effect: &Effect| {
        let Effect::Print(text) = *effect else {
            return false;
        };
        let mut depth = 0;
        game.texts[text].pieces.iter().any(|piece| {
            depth += i32::from(matches!(piece, Piece::If(_))) - i32::from(*piece == Piece::End);
            depth == 0 && *piece == Piece::RoomTitle
        })
    };
    let mut rules = (game.everywhere.iter())
        .filter(|it| it.trigger == Trigger::Signal(Signal::Status) && it.condition.is_none());
    has_view(game) && rules.any(|it| it.effects.iter().any(has_title))
}

pub fn status_row(game: &Game) -> usize {
    if has_view(game) { TEXT_ROWS.start } else { 0 }
}

/// The rows of the text window. Without a picture, an empty row is left below the status line.
pub fn text_rows(game: &Game) -> Range<usize> {
    let status_rows = usize::from(game.has_status_line()) * if has_view(game) { 1 } else { 2 };
    status_row(game) + status_rows..TEXT_ROWS.end
}

/// The ink of a greyed button: half-way to the paper, and never the paper itself.
pub fn grey(theme: &Theme) -> Colour {
    let level = |weight: u8| {
        let [paper, ink] = [theme.paper, theme.ink].map(|colour| colour / weight % 3);
        weight * if paper.abs_diff(ink) == 2 { 1 } else { ink }
    };
    level(1) + level(3) + level(9)
}

/// Encodes a name in ASCII, as typed lines are, with a 0 at its end.
pub fn name(name: &str) -> Vec<u8> {
    let ascii = |it: char| {
        if (' '..='~').contains(&it) {
            it as u8
        } else {
            b'?'
        }
    };
    let name = unaccented(name);
    name.chars().take(MAX_LINE).map(ascii).chain([0]).collect()
}

pub fn most_buttons(game: &Game) -> usize {
    let counts = game.rooms.keys().map(|&id| game.button_count(id));
    counts.max().unwrap_or(0)
}
