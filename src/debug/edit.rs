//! Changing the stopped machine: its registers, its memory and a game's variables.

use super::Debugger;
use super::expression::Expression;
use super::overlays::BLOCK;
use crate::cpc::Register;
use crate::diagnostic::Diagnostic;
use crate::game::{State, Variable, words};

/// Checks that a value fits in so many bits, as a signed or an unsigned number.
fn fitted(value: i64, bits: u8) -> Result<u16, Diagnostic> {
    let least = if bits < 8 { 0 } else { -(1 << (bits - 1)) };
    match (least..1 << bits).contains(&value) {
        true => Ok(value as u16),
        false => {
            let unit = if bits == 1 { "bit" } else { "bits" };
            let message = format!("{value} does not fit in {bits} {unit}");
            Err(Diagnostic::error("out-of-range", message))
        }
    }
}

impl Debugger {
    /// Gives the value of one expression to the register, the memory or the variable that another
    /// names. A scenario's text variable takes a text, with or without quotes.
    pub fn assign(&mut self, place: &str, value: &str) -> Result<(), Diagnostic> {
        let (place, value) = (place.trim(), value.trim());
        if (self.symbols.game()).is_some_and(|it| it.text_variable_named(place).is_some()) {
            return self.set_variable(place, value);
        }
        let (address, size) = match Expression::parse(place, &self.symbols)? {
            Expression::Register(it) => return self.set_register(it.name, self.evaluate(value)?),
            Expression::Variable(_) => return self.set_variable(place, value),
            Expression::Memory(address, size) => (address, size),
            _ => {
                let message = "only a register, a flag, memory or a script's variable can be set";
                return Err(Diagnostic::error("cannot-be-set", message));
            }
        };
        let bytes = fitted(self.evaluate(value)?, 8 * size as u8)?.to_le_bytes();
        let address = address.value(self.session())? as u16;
        self.write_memory(None, address, &bytes[..size.into()]);
        Ok(())
    }

    pub fn set_register(&mut self, name: &str, value: i64) -> Result<(), Diagnostic> {
        let register = Register::named(name).ok_or_else(|| {
            Diagnostic::error("cannot-be-set", format!("there is no register `{name}`"))
        })?;
        let value = fitted(value, register.bits)?;
        if register.name == "im" && value > 2 {
            let message = "the interrupt modes are 0, 1 and 2";
            return Err(Diagnostic::error("out-of-range", message));
        }
        self.act(|session| (register.set)(session.machine_mut().registers_mut(), value));
        Ok(())
    }

    /// Changes a variable of the script. The game's undo does not know of the change.
    pub fn set_variable(&mut self, name: &str, value: &str) -> Result<(), Diagnostic> {
        let (Some(game), Some(mut state)) =
            (self.symbols.game(), self.symbols.state(self.session()))
        else {
            return Err(Diagnostic::error("game-not-running", "no game has begun"));
        };
        if let Some(id) = game.text_variable_named(name) {
            state.text_variables[id] = words::kept(crate::text::unquoted(value));
        } else {
            let variable = self.symbols.variable(name).ok_or_else(|| {
                Diagnostic::error("cannot-be-set", format!("there is no variable `{name}`"))
            })?;
            let bits = if matches!(variable, Variable::Named(_)) {
                16
            } else {
                8
            };
            state.set_variable(variable, fitted(self.evaluate(value)?, bits)? as i16);
        }
        self.write_state(&state);
        Ok(())
    }

    /// Writes only the bytes that change, since the engine may be half-way through changing others.
    fn write_state(&mut self, state: &State) {
        let start = self
            .symbols
            .state_bytes()
            .map(|it| usize::from(*it.start()));
        let Some((start, compiled)) = start.zip(self.symbols.compiled()) else {
            return;
        };
        let [old, new] =
            [&self.session().state(), state].map(|it| compiled.build.layout.encode(it));
        self.act(|session| {
            let ram = &mut session.machine_mut().ram_mut()[start..];
            for ((byte, old), new) in ram.iter_mut().zip(old).zip(new) {
                *byte = if old == new { *byte } else { new };
            }
        });
    }

    /// The number of 16K blocks of RAM.
    pub fn block_count(&self) -> usize {
        self.machine().ram().len() / BLOCK
    }

    fn ram_index(&self, block: Option<usize>, address: u16) -> usize {
        let block = block.unwrap_or(self.machine().memory().block(address));
        block % self.block_count() * BLOCK + usize::from(address) % BLOCK
    }

    /// Reads a byte of a block of RAM or, with no block, what the Z80 would read.
    pub fn read_memory(&self, block: Option<usize>, address: u16) -> u8 {
        match block {
            Some(_) => self.machine().ram()[self.ram_index(block, address)],
            None => self.machine().memory().read(address),
        }
    }

    /// Writes to a block of RAM or, with no block, where the Z80 would write.
    pub fn write_memory(&mut self, block: Option<usize>, start: u16, bytes: &[u8]) {
        let addresses = (0..bytes.len()).map(|at| start.wrapping_add(at as u16));
        let indices = Vec::from_iter(addresses.map(|address| self.ram_index(block, address)));
        self.act(|session| {
            let ram = session.machine_mut().ram_mut();
            (indices.into_iter().zip(bytes)).for_each(|(index, &byte)| ram[index] = byte);
        });
    }
}
