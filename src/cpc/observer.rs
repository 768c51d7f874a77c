//! Watching a run without changing it.

use std::ops::ControlFlow;

use super::{Hazard, Memory, Registers};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PortAccess {
    pub micros: u64,
    pub port: u16,
    pub value: u8,
    pub is_write: bool,
}

/// A run is compiled for its observer, so what is not watched costs nothing. `()` watches nothing.
pub trait Observer {
    /// Before each instruction, whose address is in PC. `Break` stops the run there; the next run
    /// starts with that instruction, and does not show it again.
    #[inline(always)]
    fn fetch(&mut self, _registers: &Registers, _memory: &Memory) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// The time of the instruction or the interrupt that is about to be shown.
    #[inline(always)]
    fn instant(&mut self, _micros: u64) {}

    /// Before the Z80 takes an interrupt.
    #[inline(always)]
    fn interrupt(&mut self, _registers: &Registers, _memory: &Memory) {}

    /// Of data or of an operand, but not of an opcode.
    #[inline(always)]
    fn read(&mut self, _address: u16, _value: u8) {}

    #[inline(always)]
    fn write(&mut self, _address: u16, _value: u8) {}

    #[inline(always)]
    fn port(&mut self, _access: PortAccess) {}

    /// Whether port accesses are to be checked for hazards.
    #[inline(always)]
    fn heeds_hazards(&self) -> bool {
        false
    }

    #[inline(always)]
    fn hazard(&mut self, _hazard: Hazard) {}
}

impl Observer for () {}
