//! The mouse on the words that the engine highlights: objects, exits and the room's title. They are
//! read from the screen's memory, by the game's font.

use super::{Action, CELL_BYTES, Offer, ROW_BYTES, SCREEN_START};
use crate::compile::protocol::{self, TEXT_COLUMNS};
use crate::game::messages::EngineMessage;
use crate::game::{Command, Direction, Game, State, Verb, VerbPhrase};
use crate::session::Session;
use crate::text::folded;
use std::ops::Range;

const GLYPH_LINES: usize = 8;
/// From a line of a character to its next, in the screen's memory.
const LINE_STEP: usize = 0x800;

/// Highlighted words that follow each other on a row.
struct Run {
    columns: Range<usize>,
    text: String,
}

impl Session {
    pub(super) fn word_offer(&self, column: usize, row: usize) -> Option<Offer> {
        let runs = self.runs(row)?;
        let run = runs.iter().find(|it| it.columns.contains(&column))?;
        // A name may have been wrapped, so it is first tried with its neighbour on the next or last row.
        let next = self.runs(row + 1)?.into_iter().next();
        let next = next.filter(|it| it.columns.start == 0);
        let last = (row.checked_sub(1)).and_then(|above| self.runs(above)?.pop());
        let last = last.filter(|_| run.columns.start == 0);
        let readings = [
            next.map(|next| format!("{} {}", run.text, next.text)),
            last.map(|last| format!("{} {}", last.text, run.text)),
            Some(run.text.clone()),
        ];
        let names = names(&self.compiled()?.game, &self.state());
        let command = readings.iter().flatten().find_map(|reading| {
            let reading = folded(reading);
            Some(names.iter().find(|(name, _)| *name == reading)?.1)
        })?;
        Some((run.columns.clone(), Action::Give(command)))
    }

    fn runs(&self, row: usize) -> Option<Vec<Run>> {
        let (ram, charset) = (self.machine.ram(), &self.compiled()?.build.charset);
        let font = u16::from_le_bytes(self.bytes_at(protocol::FONT)?);
        let glyph = |code: u8| {
            let start = font.wrapping_add(u16::from(code) * GLYPH_LINES as u16);
            ram[usize::from(start)..].first_chunk::<GLYPH_LINES>()
        };
        let mut runs: Vec<Run> = Vec::new();
        let mut is_open = false;
        for column in 0..TEXT_COLUMNS {
            let cell = SCREEN_START + row * ROW_BYTES + column * CELL_BYTES;
            // In mode 1, a byte's high half has bit 0 of four pixels' pens, and its low half bit 1.
            let dots = |of_byte: fn(u8) -> u8| -> [u8; GLYPH_LINES] {
                let line = |line| ram.get(cell + line * LINE_STEP..)?.first_chunk().copied();
                let lines = std::array::from_fn(|at| line(at).unwrap_or_default());
                lines.map(|[left, right]| of_byte(left) << 4 | of_byte(right) & 0x0F)
            };
            let (plain, highlighted) = (dots(|it| it >> 4 & !it), dots(|it| it & !(it >> 4)));
            if highlighted == [0; GLYPH_LINES] {
                is_open &= plain == [0; GLYPH_LINES];
                continue;
            }
            let mut codes = (b'!'..=u8::MAX).filter(|&code| glyph(code) == Some(&highlighted));
            let character = codes.find_map(|code| charset.character(code));
            if !std::mem::replace(&mut is_open, true) {
                let (columns, text) = (column..column, String::new());
                runs.push(Run { columns, text });
            }
            let run = runs.last_mut()?;
            run.text.extend((run.columns.end < column).then_some(' '));
            run.text.extend(character);
            run.columns.end = column + 1;
        }
        Some(runs)
    }
}

/// Each name that a click may find, folded, with the command that it gives.
fn names(game: &Game, state: &State) -> Vec<(String, Command)> {
    let exits = Direction::ALL.into_iter().filter_map(|direction| {
        let message = EngineMessage::find(direction.keyword())?;
        let authors = game.messages.get(message.name).map(|it| &it.text[..]);
        let name = authors.unwrap_or(message.template(game.language));
        Some((name, Command::Go(direction)))
    });
    let objects = state.objects_at_hand(game).map(|object| {
        let examine = Command::Do(VerbPhrase::with_object(Verb::Examine, object));
        (&game.objects[&object].name.text[..], examine)
    });
    let title = game
        .world
        .iter()
        .filter_map(|it| it.titles.get(&state.room));
    let title = title.map(|it| (&it.text[..], Command::Look));
    let all = exits.chain(objects).chain(title);
    all.map(|(name, command)| (folded(name), command)).collect()
}
