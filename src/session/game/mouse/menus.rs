//! The mouse on the engine's menus and buttons.

use super::{Action, Offer};
use crate::compile::protocol::{self, MENU_ROWS, TEXT_COLUMNS};
use crate::cpc::Key;
use crate::session::Session;

/// The column of the marks which say that there are more items.
const MARK_COLUMN: usize = TEXT_COLUMNS - 1;

impl Session {
    pub(super) fn menu_offer(&self, column: usize, row: usize) -> Option<Offer> {
        let [choice, count, page_items, width] = self.bytes_at(protocol::MENU)?.map(usize::from);
        let rows = MENU_ROWS.len();
        let row = row.checked_sub(MENU_ROWS.start).filter(|&it| it < rows)?;
        let place = choice.checked_rem(page_items)?;
        let page_start = choice - place;
        if (column, row) == (MARK_COLUMN, rows - 1) && page_start + page_items < count {
            let keys = vec![Key::RIGHT; page_items / rows - place / rows];
            return Some((MARK_COLUMN..TEXT_COLUMNS, Action::Tap(keys)));
        }
        let list = column.checked_div(width)?;
        let wanted = list * rows + row;
        if wanted >= page_items || page_start + wanted >= count {
            return None;
        }
        let across = steps(place / rows, list, [Key::LEFT, Key::RIGHT]);
        let along = steps(place % rows, row, [Key::UP, Key::DOWN]);
        // Only the last list may be short, so the row is changed in the one further left.
        let keys = match wanted > place {
            true => [along, across, vec![Key::RETURN]],
            false => [across, along, vec![Key::RETURN]],
        };
        Some((list * width..(list + 1) * width, Action::Tap(keys.concat())))
    }

    /// `row` counts from the first row of buttons.
    pub(super) fn button_offer(&self, column: usize, row: usize) -> Option<Offer> {
        let [choice, above, rows] = self.bytes_at(protocol::PANEL)?.map(usize::from);
        let [buttons] = self.bytes_at(protocol::BUTTON_COUNT)?.map(usize::from);
        // The items count from 1. The one after the buttons leads to the menu of verbs.
        let (item, last) = (above + row + 1, buttons + 1);
        if row >= rows || item > last || buttons == 0 {
            return None;
        }
        let scroll_to = |item| {
            let keys = steps(choice, item, [Key::JOY_UP, Key::JOY_DOWN]);
            (MARK_COLUMN..TEXT_COLUMNS, Action::Tap(keys))
        };
        Some(match column {
            MARK_COLUMN if row + 1 == rows && item < last => scroll_to(last.min(item + rows)),
            MARK_COLUMN if row == 0 && above > 0 => scroll_to(item.saturating_sub(rows).max(1)),
            _ if item == last => (0..TEXT_COLUMNS, Action::Tap(vec![Key::TAB])),
            _ => (0..TEXT_COLUMNS, Action::Enter(item.to_string())),
        })
    }
}

/// The key presses that move a choice from one place to another.
fn steps(from: usize, to: usize, [back, forth]: [Key; 2]) -> Vec<Key> {
    vec![if to < from { back } else { forth }; from.abs_diff(to)]
}
