//! All that the player has typed and the game has printed, for the window's scrollback.

use crate::compile::Move;
use std::sync::Arc;

const JUMP: &str = "\n[…]\n";

#[derive(Default)]
pub struct Transcript {
    text: Arc<String>,
    /// Where the part that the game's own TRANSCRIPT command asked for starts, while that is on.
    asked_from: Option<usize>,
}

impl Transcript {
    pub fn text(&self) -> &Arc<String> {
        &self.text
    }

    pub(super) fn add(&mut self, printed: &str) {
        if !printed.is_empty() {
            Arc::make_mut(&mut self.text).push_str(printed);
        }
    }

    pub(super) fn add_move(&mut self, made: &Move) {
        let gap = if self.text.ends_with('\n') { "" } else { "\n" };
        self.add(&match made {
            Move::Type(words) | Move::Press(words) => format!("{gap}\n> {words}\n"),
            Move::Click(_) => format!("{gap}\n> {made}\n"),
        });
    }

    /// Marks that play goes on from another state, as after a rewind.
    pub(super) fn add_jump(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with(JUMP) {
            self.add(JUMP);
        }
    }

    /// Follows whether the player wants a transcript. Returns it when it is no longer wanted, unless
    /// it is empty, as it is when the debugger has passed over the commands for it.
    pub fn follow(&mut self, is_wanted: bool) -> Option<&str> {
        if is_wanted {
            self.asked_from.get_or_insert(self.text.len());
        }
        let start = self.asked_from.take_if(|_| !is_wanted)?;
        Some(&self.text[start..]).filter(|text| !text.is_empty())
    }
}
