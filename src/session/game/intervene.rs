//! Putting a game in a state that play did not lead it to.

use super::live::{Carried, NamedState, Quick, StateNames, read_quick};
use crate::compile::protocol::{self, Wait};
use crate::diagnostic::Diagnostic;
use crate::files::Files;
use crate::game::State;
use crate::session::{SECOND, Session, Slot, Software};
use std::path::Path;

/// The longest that the engine may take to boot, or to show a room.
pub(super) const LIMIT: u64 = 60 * SECOND;
/// A time in microseconds, far shorter than the engine sleeps between two interrupts.
const GLANCE: u64 = 200;

impl Session {
    /// Lifts every key, and forgets those that are queued.
    pub(crate) fn release_controls(&mut self) {
        self.take_over();
        self.assists = true;
    }

    /// A copy that has finished its turn, and waits at the prompt.
    pub(crate) fn settled(&self) -> Result<Self, Diagnostic> {
        if self.compiled().is_none() || !self.game_has_begun() {
            return Err(Diagnostic::error("game-not-running", "no game has begun"));
        }
        let mut settled = self.clone();
        settled.release_controls();
        // A key that was down may not have been taken yet.
        settled.run_for(2 * crate::session::FRAME);
        settled.run_to_prompt()?;
        Ok(settled)
    }

    /// The same machine at power-on with other software. It keeps the save disc and the user's other
    /// discs.
    pub(crate) fn successor(&self, software: Software) -> Result<Self, Diagnostic> {
        let mut next = Self::new(software, &self.setup)?;
        next.hides_disc_talk = self.hides_disc_talk;
        next.inherit_log(&self.log);
        for slot in self.slots().filter(|slot| !matches!(slot, Slot::Side(_))) {
            (self.disc(slot).into_iter()).for_each(|disc| next.put_disc(slot, disc.clone()));
        }
        if self.discs.is_protected() {
            next.set_protected(true);
        }
        // A game starts from its first side, but source has no disc of its own.
        if let Some(slot) = self.inserted().filter(|_| next.inserted().is_none()) {
            next.insert(slot);
        }
        if let Some(slot) = self.discs.in_drive_b() {
            next.insert_in_drive_b(slot);
        }
        Ok(next)
    }

    /// Gives the engine a state, and runs until it waits for the player. If `enters`, the room's entry
    /// rules run.
    pub(crate) fn go_on_from(&mut self, state: &State, enters: bool) -> Result<(), Diagnostic> {
        let entry = self.symbol(if enters {
            protocol::ENTER
        } else {
            protocol::RESUME
        })?;
        let bytes =
            (self.compiled()).map(|it| it.build.layout.encode(&it.game.relit(state.clone())));
        self.poke_all(self.symbol(protocol::STATE)?, &bytes.unwrap_or_default());
        self.poke_all(self.symbol(protocol::WAIT)?, &[Wait::Busy as u8]);
        let registers = self.machine.registers_mut();
        (registers.pc, registers.halted) = (entry, false);
        self.watch.game_has_begun = true;
        self.watch.text.clear();
        let is_shown = |session: &Self| !matches!(session.wait(), Wait::Busy | Wait::Disc);
        match self.run_until(LIMIT, is_shown) {
            true => Ok(()),
            false => Err(self.stalled()),
        }
    }

    /// Goes on from a quick save. A game does so at its prompt, on the machine that it is running on.
    pub fn restore(&mut self, path: &Path, files: &dyn Files) -> Result<(), Diagnostic> {
        let assists = self.assists;
        match read_quick(self, path, &files.bytes(path)?)? {
            Quick::Machine(restored) => *self = *restored,
            Quick::Game(carried) => self.take_up(&carried)?,
        }
        self.assists = assists;
        Ok(())
    }

    /// Goes on from a game's state and its names, in JSON as a quick save holds them.
    pub fn resume_from(&mut self, json: &[u8]) -> Result<(), Diagnostic> {
        let named = serde_json::from_slice::<NamedState<StateNames>>(json).ok();
        let carried = (named.zip(self.compiled())).and_then(|(it, build)| it.carried_to(build));
        let cause = "this state is damaged, or what is being played is not a script";
        let carried = carried.ok_or_else(|| Diagnostic::error("invalid-state", cause))?;
        let assists = self.assists;
        self.take_up(&carried)?;
        self.assists = assists;
        Ok(())
    }

    fn take_up(&mut self, carried: &Carried) -> Result<(), Diagnostic> {
        self.run_to_prompt()?;
        self.release_controls();
        self.lead_to(&carried.state, carried.is_displaced)?;
        self.run_to_prompt()
    }

    /// Does [`Self::go_on_from`] for an engine that is at its prompt.
    pub(super) fn lead_to(&mut self, state: &State, enters: bool) -> Result<(), Diagnostic> {
        self.run_to_halt();
        self.go_on_from(state, enters)
    }

    /// Runs until the waiting engine halts, since it cannot be sent elsewhere in the middle of an
    /// interrupt.
    pub(crate) fn run_to_halt(&mut self) {
        let deadline = self.micros() + SECOND;
        while !self.machine.registers().halted && self.micros() < deadline && !self.is_overdue() {
            self.run_for(GLANCE);
        }
    }
}
