//! Reading from the engine each command that the player gives, for the input log.

use super::hooks::Hook;
use super::live::{self, NamedState};
use crate::compile::protocol;
use crate::compile::{Move, Phrasebook, RuleFinder};
use crate::game::{Command, Random, State, Trigger};
use crate::session::input_log::ReplayForm;
use crate::session::{Input, InputLog, Session};
use std::sync::Arc;

/// Where a game stands.
pub struct GamePosition {
    pub state: NamedState,
    /// For how many microseconds the clock of the game's timers has run.
    pub clock: u64,
}

impl Session {
    /// Hooks the places where the engine takes a command, and starts or stops its clock.
    pub(crate) fn hook_moves(&mut self) {
        if let ReplayForm::Moves(_) = self.log.replay {
            (protocol::INPUT_GIVEN.iter()).for_each(|name| self.hook_at(name, Hook::Input));
            self.hook_at(protocol::CLOCK_TOGGLE, Hook::Clock);
        }
    }

    /// Logs the seed of the engine's generator, the first time that it is seeded.
    pub(crate) fn log_seed(&mut self) {
        if let Some(probes) = &self.watch.probes {
            let bytes = std::array::from_fn(|at| self.machine.peek(probes.random + at as u16));
            (self.log.seed).get_or_insert(Random(u32::from_le_bytes(bytes)).seed());
        }
    }

    /// Notes that the clock of the game's timers has started or stopped.
    pub(crate) fn note_clock(&mut self) {
        let now = self.micros();
        match self.log.clock_started.take() {
            Some(started) => self.log.clock += now - started,
            None => self.log.clock_started = Some(now),
        }
    }

    /// Logs the command that the engine has just taken. The carry is clear if it was typed.
    pub(crate) fn log_move(&mut self) {
        const CARRY: u8 = 1;
        let made = match self.machine.registers().f & CARRY {
            0 => self.line_entered(),
            _ => self.command_chosen(),
        };
        if let Some((made, position)) = made.zip(self.position()) {
            (self.log).push(self.micros(), Input::Move(made, Arc::new(position)), true);
        }
    }

    fn line_entered(&self) -> Option<Move> {
        let bytes: [u8; protocol::MAX_LINE] = self.bytes_at(protocol::LINE)?;
        let typed = bytes.into_iter().take_while(|&byte| byte != 0);
        // The parser skips these, and in a replay `#` would start a comment.
        let plain = |byte: u8| match byte.is_ascii_graphic() && byte != b'#' {
            true => char::from(byte),
            false => ' ',
        };
        let line = String::from_iter(typed.map(plain));
        (!line.trim().is_empty()).then(|| Move::Type(line.trim().into()))
    }

    /// The move that does the same as the command given with the menus, the pointer or a button.
    fn command_chosen(&self) -> Option<Move> {
        let (compiled, state) = (self.compiled()?, self.state());
        let (bytes @ [_, low, high], game) = (self.bytes_at(protocol::COMMAND)?, &compiled.game);
        let phrasebook = Phrasebook::new(game);
        phrasebook.equivalent(bytes, &state).or_else(|| {
            let (memory, address) = (self.machine.memory(), u16::from_le_bytes([low, high]));
            match RuleFinder::new(&compiled.build.engine)?
                .rule(game, memory, address)?
                .trigger
            {
                Trigger::Button(button) => phrasebook.plain(Command::Press(button), &state),
                _ => None,
            }
        })
    }

    /// Where the game stands now. None unless its moves are being logged.
    pub fn position(&self) -> Option<GamePosition> {
        let ReplayForm::Moves(names) = self.log.replay.clone() else {
            return None;
        };
        let state = self.compiled()?.build.layout.encode(&self.state());
        let running = (self.log.clock_started).map_or(0, |started| self.micros() - started);
        Some(GamePosition {
            state: NamedState { names, state },
            clock: self.log.clock + running,
        })
    }

    /// The log and the position once the turn in progress is over. None if the game hangs.
    pub fn log_after_turn(&self) -> Option<(InputLog, GamePosition)> {
        let settled = self.settled().ok()?;
        settled.input_log().zip(settled.position())
    }

    /// Whether two positions, perhaps of earlier builds, are the same state in this build.
    pub fn are_alike(&self, one: &GamePosition, other: &GamePosition) -> bool {
        let state = |it: &GamePosition| Some(it.state.carried_to(self.compiled()?)?.state);
        let is_same_build = Arc::ptr_eq(&one.state.names, &other.state.names);
        is_same_build && one.state.state == other.state.state || state(one) == state(other)
    }

    /// The state of a position that was logged under this very build.
    pub fn state_at(&self, position: &GamePosition) -> Option<State> {
        Some(self.compiled()?.build.layout.decode(&position.state.state))
    }

    /// The bytes of a quick save that puts the game in this position.
    pub fn quick_save_at(&self, position: &GamePosition) -> Vec<u8> {
        live::quick_bytes(self, Some(&position.state))
    }
}
