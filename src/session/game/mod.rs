//! The game on a session's machine, read and played through the symbols of our engine.

pub(super) mod buttons;
pub(super) mod cheats;
pub(super) mod coverage;
pub(super) mod hooks;
pub(super) mod live;
pub(super) mod mouse;
pub(super) mod moves;
pub(super) mod standalone;

mod intervene;
mod player;
mod reload;
mod trace;

use super::Session;
use crate::compile::protocol::Wait;
use crate::diagnostic::Diagnostic;
use crate::game::State;

impl Session {
    /// Whether our engine is running, or about to start from the disc in the drive.
    pub fn has_engine(&self) -> bool {
        let starts_unasked = self.firmware.starts_disc || self.setup.starts_disc;
        self.engine_has_started() || self.watch.probes.is_some() && starts_unasked
    }

    pub fn engine_has_started(&self) -> bool {
        self.watch.engine_has_started
    }

    /// Whether the intro is over, so that there is a state.
    pub fn game_has_begun(&self) -> bool {
        self.engine_has_started() && self.watch.game_has_begun
    }

    /// What the engine is waiting for. It is [`Wait::Busy`] unless the engine is running.
    pub fn wait(&self) -> Wait {
        match &self.watch.probes {
            Some(probes) if self.engine_has_started() => {
                Wait::from_byte(self.machine.peek(probes.wait))
            }
            _ => Wait::Busy,
        }
    }

    /// The game's state, read from the machine's memory.
    ///
    /// # Panics
    /// If the software is not a game.
    pub fn state(&self) -> State {
        let compiled = self.compiled().expect("only a game has a state");
        compiled.build.layout.read(self.machine.ram())
    }

    /// The value of a symbol of the engine.
    fn symbol(&self, name: &str) -> Result<u16, Diagnostic> {
        let value = self.compiled().and_then(|it| it.build.engine.symbol(name));
        let address = value.and_then(|value| u16::try_from(value).ok());
        let listed = || Some(self.symbols.iter().find(|(known, _)| known == name)?.1);
        address.or_else(listed).ok_or_else(|| {
            Diagnostic::error(
                "missing-engine-symbol",
                format!("the engine has no symbol `{name}`"),
            )
        })
    }

    /// The bytes of memory at a symbol of the engine.
    fn bytes_at<const N: usize>(&self, name: &str) -> Option<[u8; N]> {
        let start = usize::from(self.symbol(name).ok()?);
        self.machine.ram().get(start..)?.first_chunk().copied()
    }
}
