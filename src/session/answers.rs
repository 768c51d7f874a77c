//! Logs what a game answers to each command, for as long as a replay would do exactly as play did.
//!
//! That holds while whole lines are typed at the prompt, and nothing else happens to the machine
//! between them: this is how a terminal plays. A recording can then be written from the log, without
//! playing everything again. Anything else ends the chain for good.

use super::input_log::ReplayForm;
use super::{Input, Session, Slot};
use crate::compile::blank_save_disc;
use crate::media::dsk::Disc;

/// The machine's time and its count of edits. If neither has changed, nothing has happened to it.
type Instant = (u64, u64);

#[derive(Clone, Default)]
pub(super) enum Chain {
    /// The game has not reached its first prompt.
    #[default]
    Unstarted,
    Unbroken {
        /// When the game last came to its prompt.
        prompt: Instant,
        /// Whether a line has been queued since then.
        has_line: bool,
        /// The save disc as a replay would have it, or `None` once the real one has been seen to differ.
        save_disc: Option<Disc>,
    },
    Broken,
}

impl Session {
    fn instant(&self) -> Instant {
        (self.micros(), self.machine.edits())
    }

    /// Notes that text has been queued for typing.
    pub(super) fn chain_text(&mut self, text: &str) {
        let saves = self.discs.disc(Slot::Saves, &self.machine);
        if let Chain::Unbroken {
            has_line,
            save_disc,
            ..
        } = &mut self.log.chain
        {
            let is_one_line = text.find('\n').is_some_and(|at| at + 1 == text.len());
            save_disc.take_if(|it| Some(&*it) != saves);
            if std::mem::replace(has_line, true) || !is_one_line {
                self.log.chain = Chain::Broken;
            }
        }
    }

    /// Notes that the game is about to read the save disc, which a replay starts with blank.
    pub(super) fn chain_save_disc(&mut self) {
        if let Chain::Unbroken {
            save_disc: None, ..
        } = self.log.chain
        {
            self.log.chain = Chain::Broken;
        }
    }

    /// Calls `run`, which runs to the prompt, and logs the answer to the line that was queued.
    pub(super) fn chain_answer<E>(
        &mut self,
        run: impl FnOnce(&mut Self) -> Result<(), E>,
    ) -> Result<(), E> {
        if self.compiled().is_none() || !matches!(self.log.replay, ReplayForm::Moves(_)) {
            return run(self);
        }
        if self.inserted() == Some(Slot::Saves) {
            self.chain_save_disc();
        }
        let (start, logged) = (self.instant(), self.log.entries.len());
        let outcome = run(self);
        let inputs = (logged..self.log.entries.len()).filter_map(|at| self.log.entries.get(at));
        let moves = inputs
            .filter(|it| matches!(it.input, Input::Move(..)))
            .count();
        // A replay's timers would not tick at quite the same instants.
        let is_plain = outcome.is_ok() && self.hides_disc_talk && !self.has_running_timer();
        self.log.chain = match std::mem::take(&mut self.log.chain) {
            Chain::Unstarted if is_plain && logged + moves == 0 => {
                self.unbroken(Some(blank_save_disc()))
            }
            chain @ Chain::Unbroken {
                prompt,
                has_line: false,
                ..
            } if prompt == self.instant() => chain,
            Chain::Unbroken {
                prompt,
                has_line: true,
                save_disc,
            } if is_plain && prompt == start && moves == 1 => {
                let answer = Input::Answer(self.text().into());
                self.log.push(self.micros(), answer, true);
                self.unbroken(save_disc.and_then(|_| self.disc(Slot::Saves).cloned()))
            }
            _ => Chain::Broken,
        };
        outcome
    }

    fn unbroken(&self, save_disc: Option<Disc>) -> Chain {
        Chain::Unbroken {
            prompt: self.instant(),
            has_line: false,
            save_disc,
        }
    }

    /// Whether the log has an answer for every move, which a replay would print too.
    pub fn has_logged_every_answer(&self) -> bool {
        matches!(self.log.chain, Chain::Unbroken { prompt, has_line: false, .. } if prompt == self.instant())
            && self.log.in_drive_b.is_none()
    }
}
