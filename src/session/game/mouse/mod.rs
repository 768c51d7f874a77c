//! Playing with a mouse. A CPC has none, so a click becomes the keys that a player would press.

mod menus;
mod words;

use crate::compile::protocol::{self, POINTER_CELL, TEXT_COLUMNS, Wait};
use crate::compile::{Move, Phrasebook, zone_holds};
use crate::cpc::Key;
use crate::game::{Command, Point, VIEW_HEIGHT, VIEW_WIDTH};
use crate::session::{FRAME, Session};
use std::ops::Range;

/// A click that is going to open a menu has done so within this time.
const MENU_DELAY: u64 = 50 * FRAME;
const SCREEN_START: usize = 0xC000;
const SCREEN_ROWS: usize = 25;
const CELL_BYTES: usize = 2;
const ROW_BYTES: usize = TEXT_COLUMNS * CELL_BYTES;
/// The width and height of a character, in pixels of the frame.
const CELL_PIXELS: (usize, usize) = (16, 8);

/// A pixel of the frame, from its left and its top.
pub type Pixel = (usize, usize);

/// Something on the screen that answers a click.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    /// The target's columns and lines in the frame. A zone has none, since that would give its shape away.
    pub outline: Option<(Range<usize>, Range<usize>)>,
    action: Action,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Action {
    Tap(Vec<Key>),
    /// Types this in the place of what is on the command line.
    Enter(String),
    Give(Command),
    /// Fires at a zone that has this command.
    Fire(Command),
}

/// An action, with the columns of the mouse's row that offer it.
type Offer = (Range<usize>, Action);

impl Session {
    /// What a click on this pixel would do, beyond turning a page. It takes a script to tell.
    pub fn target_at(&self, pixel: Pixel) -> Option<Target> {
        self.compiled().filter(|_| !self.is_typing())?;
        if let Some(command) = self.zone_at(pixel) {
            let (outline, action) = (None, Action::Fire(command));
            return Some(Target { outline, action });
        }
        let ((left, top), (width, height)) = (self.screen_origin(), CELL_PIXELS);
        let column = pixel.0.checked_sub(left)? / width;
        let row = pixel.1.checked_sub(top)? / height;
        let (columns, action) = match self.wait() {
            _ if column >= TEXT_COLUMNS || row >= SCREEN_ROWS => None,
            Wait::Menu => self.menu_offer(column, row),
            Wait::Command => match row.checked_sub(self.prompt_row()?) {
                None => self.word_offer(column, row),
                Some(0) => Some((0..TEXT_COLUMNS, Action::Tap(vec![Key::TAB]))),
                Some(below) => self.button_offer(column, below - 1),
            },
            _ => None,
        }?;
        let columns = left + columns.start * width..left + columns.end * width;
        let outline = Some((columns, top + row * height..top + (row + 1) * height));
        Some(Target { outline, action })
    }

    /// The command that a word or a zone stands for, as a player would type it.
    pub fn wording(&self, target: &Target) -> Option<String> {
        let game = &self.compiled()?.game;
        let title = |room| Some(game.world.as_ref()?.titles.get(&room)?.text.clone());
        match target.action {
            Action::Tap(_) | Action::Enter(_) => None,
            Action::Fire(Command::Jump(room)) => title(room),
            Action::Give(command) | Action::Fire(command) => {
                match Phrasebook::new(game).plain(command, &self.state())? {
                    Move::Type(words) | Move::Press(words) => Some(words),
                    Move::Click(_) => None,
                }
            }
        }
    }

    /// Queues the keys for a click on this pixel. A click beside a menu goes back from it.
    pub fn click_pixel(&mut self, pixel: Pixel) {
        let target = self.target_at(pixel);
        let line = match target.as_ref().map(|it| (it, &it.action)) {
            Some((_, Action::Tap(keys))) => return keys.iter().for_each(|&key| self.tap(&[key])),
            Some((_, Action::Enter(line))) => Some(line.clone()),
            Some((target, Action::Give(_))) => self.wording(target),
            None if self.wait() == Wait::Menu && !self.is_typing() => return self.tap(&[Key::ESC]),
            None | Some((_, Action::Fire(_))) => {
                self.click_picture(pixel);
                None
            }
        };
        if let Some(line) = line {
            self.type_text(&format!("\x1b{line}\n"));
        }
    }

    /// Turns the page, or fires at the zone under a pixel. Returns the point that it fired at. This
    /// much works without a script.
    pub fn click_picture(&mut self, pixel: Pixel) -> Option<Point> {
        match (self.wait(), self.view_point(pixel)) {
            _ if self.is_typing() => {}
            (Wait::More | Wait::Screen, _) => self.tap(&[Key::RETURN]),
            (Wait::Command | Wait::Pointer, Some(point)) => {
                // It is tried on a copy, since a miss would open the menu.
                let mut pointing = self.clone();
                if pointing.point_at(point).is_ok() {
                    pointing.tap(&[Key::JOY_FIRE]);
                    let is_menu = |session: &Self| session.wait() == Wait::Menu;
                    if !pointing.clone().run_until(MENU_DELAY, is_menu) {
                        *self = pointing;
                        return Some(point);
                    }
                }
            }
            _ => {}
        }
        None
    }

    /// The command of the zone that the game's pointer would offer at this pixel.
    fn zone_at(&self, pixel: Pixel) -> Option<Command> {
        let is_waiting = matches!(self.wait(), Wait::Command | Wait::Pointer);
        let (x, y) = self.view_point(pixel).filter(|_| is_waiting)?;
        let cell = ((x / POINTER_CELL.0) as u8, (y / POINTER_CELL.1) as u8);
        let (game, state) = (&self.compiled()?.game, self.state());
        let mut zones = state.offered_zones(game);
        let zone = zones.find(|zone| state.outcome.is_none() && zone_holds(zone, cell))?;
        Some(zone.command)
    }

    /// The point of the game's picture at a pixel. A point is two pixels wide.
    fn view_point(&self, (x, y): Pixel) -> Option<Point> {
        let (left, top) = self.screen_origin();
        let (x, y) = (x.checked_sub(left)? / 2, y.checked_sub(top)?);
        (x < VIEW_WIDTH.into() && y < VIEW_HEIGHT.into()).then_some((x as u16, y as u16))
    }

    fn prompt_row(&self) -> Option<usize> {
        let address = u16::from_le_bytes(self.bytes_at(protocol::WINDOW_ROW)?);
        Some(usize::from(address).checked_sub(SCREEN_START)? / ROW_BYTES)
    }
}
