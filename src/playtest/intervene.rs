//! Putting a game in a state that play did not lead it to.

use super::live::{Quick, read_quick};
use super::{SECOND, Session, Slot, Subject};
use crate::compile::protocol::{self, Wait};
use crate::diagnostic::Diagnostic;
use crate::files::Files;
use crate::game::{Game, ObjectId, Place, State, ThingId, Variable, words};
use std::path::Path;

pub(super) const LIMIT: u64 = 60 * SECOND;
/// Far less than the engine sleeps between two interrupts.
const GLANCE: u64 = 200;

/// Rooms, objects and variables are as the user spelt them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cheat {
    Go(String),
    Give(String),
    Set(String, String),
}

impl Session {
    /// Whether the intro is over, so that there is a state.
    pub fn game_has_begun(&self) -> bool {
        self.engine_has_started() && self.watch.game_has_begun
    }

    /// Lifts every key, and forgets those that are queued.
    pub(crate) fn let_go(&mut self) {
        self.take_over();
        self.assists = true;
    }

    /// A copy that has finished its turn, and waits at the prompt.
    pub(super) fn settled(&self) -> Result<Self, Diagnostic> {
        if self.compiled().is_none() || !self.game_has_begun() {
            return Err(Diagnostic::error("no game has begun"));
        }
        let mut settled = self.clone();
        settled.let_go();
        // A key that was down may not have been taken yet.
        settled.run_for(2 * super::FRAME);
        settled.run_to_prompt()?;
        Ok(settled)
    }

    /// The same machine at power-on with another subject, and with the discs that are the user's.
    pub(crate) fn successor(&self, subject: Subject) -> Result<Self, Diagnostic> {
        let mut next = Self::new(subject, &self.setup)?;
        next.hides_disc_talk = self.hides_disc_talk;
        next.inherit_log(&self.log);
        for slot in self.slots().filter(|slot| !matches!(slot, Slot::Side(_))) {
            (self.disc(slot).into_iter()).for_each(|disc| next.put_disc(slot, disc.clone()));
        }
        if self.shelf.is_protected() {
            next.set_protected(true);
        }
        // A game starts from its first side, but source has no disc of its own.
        if let Some(slot) = self.inserted().filter(|_| next.inserted().is_none()) {
            next.insert(slot);
        }
        if let Some(slot) = self.shelf.in_drive_b() {
            next.insert_in_drive_b(slot);
        }
        Ok(next)
    }

    /// Runs until the engine waits for the player. `enters` has the room's entry rules run.
    pub(super) fn go_on_from(&mut self, state: &State, enters: bool) -> Result<(), Diagnostic> {
        let entry = self.symbol(if enters {
            protocol::ENTER
        } else {
            protocol::RESUME
        })?;
        let bytes = self.compiled().map(|it| it.build.layout.encode(state));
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
            Quick::Game(carried) => {
                self.run_to_prompt()?;
                self.let_go();
                self.lead_to(&carried.state, carried.is_displaced)?;
                self.run_to_prompt()?;
            }
        }
        self.assists = assists;
        Ok(())
    }

    /// As [`Self::go_on_from`], from the prompt.
    fn lead_to(&mut self, state: &State, enters: bool) -> Result<(), Diagnostic> {
        self.run_to_halt();
        self.go_on_from(state, enters)
    }

    /// Runs until the waiting engine sleeps, since it cannot be led out of the middle of an interrupt.
    pub(super) fn run_to_halt(&mut self) {
        let deadline = self.micros() + SECOND;
        while !self.machine.registers().halted && self.micros() < deadline && !self.is_overdue() {
            self.run_for(GLANCE);
        }
    }

    /// Undo takes it back as it would a turn. After an error, nothing has changed.
    pub fn cheat(&mut self, cheat: &Cheat) -> Result<(), Diagnostic> {
        let mut session = self.settled()?;
        let mut state = session.state();
        let game = &self.compiled().expect("only a game settles").game;
        match cheat {
            Cheat::Go(room) => (state.room, state.outcome) = (game.room_named(room)?, None),
            Cheat::Give(object) => match game.flag_named(object) {
                Some(flag) => state.variables[flag] = 1,
                None => give(game, &mut state, game.object_named(object)?)?,
            },
            Cheat::Set(name, value) => set(game, &mut state, name, value)?,
        }
        let mut past = session.undo_states();
        past.push(session.state());
        session.keep_draft(session.draft());
        session.lead_to(&state, matches!(cheat, Cheat::Go(_)))?;
        session.set_undo_states(&past);
        *self = session;
        Ok(())
    }
}

/// Of the things that are this object, a portable one, and one that is here, come first.
fn give(game: &Game, state: &mut State, object: ObjectId) -> Result<(), Diagnostic> {
    let best = ThingId::enumerate(&game.things)
        .filter(|&(id, first)| state.things[id].object == object || first.object == object)
        .min_by_key(|&(id, first)| {
            (
                state.things[id].object != object,
                !first.portable,
                !state.is_thing_at_hand(id),
            )
        });
    let name = &game.objects[&object].name.text;
    match best {
        Some((id, first)) if first.portable => {
            let thing = &mut state.things[id];
            (thing.object, thing.place) = (object, Place::Carried);
            Ok(())
        }
        Some(_) => Err(Diagnostic::error(format!("{name} is fixed in its place"))),
        None => Err(Diagnostic::error(format!("no room has {name}"))
            .hint("if it replaces another object, give that one")),
    }
}

fn set(game: &Game, state: &mut State, name: &str, value: &str) -> Result<(), Diagnostic> {
    if let Some(rank) = game.text_variable_named(name) {
        state.text_variables[rank] = words::kept(value);
        return Ok(());
    }
    let out_of = |range| Diagnostic::error(format!("{name} takes {range}, not `{value}`"));
    let variable = game.variable_named(name).ok_or_else(|| {
        Diagnostic::error(format!("there is no variable `{name}`"))
            .suggest(name, game.names.public_variables().map(|(_, known)| known))
    })?;
    let value = match variable {
        Variable::Named(_) => value.parse().map_err(|_| out_of("-32768 to 32767"))?,
        Variable::Room | Variable::Global => {
            value.parse::<u8>().map_err(|_| out_of("0 to 255"))?.into()
        }
    };
    state.set_variable(variable, value);
    Ok(())
}
