//! Hooks through which a debugger or a test watches a run without changing it.

use std::ops::ControlFlow;

use super::{Hazard, Memory, Registers};

/// An `IN` or an `OUT`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PortAccess {
    /// The microsecond in which it happened, counted from power-on.
    pub micros: u64,
    pub port: u16,
    pub value: u8,
    pub is_write: bool,
}

/// The hooks that a run calls. The run loop is compiled for each type of observer, so a hook that
/// is left empty costs nothing. `()` watches nothing.
pub trait Observer {
    /// Called before each instruction, whose address is in PC. `Break` stops the run there. The
    /// next run starts with that instruction, and does not call this for it again.
    #[inline(always)]
    fn fetch(&mut self, _registers: &Registers, _memory: &Memory) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// Called with the time since power-on, before [`Self::fetch`] and [`Self::interrupt`].
    #[inline(always)]
    fn instant(&mut self, _micros: u64) {}

    /// Called before the Z80 takes an interrupt.
    #[inline(always)]
    fn interrupt(&mut self, _registers: &Registers, _memory: &Memory) {}

    /// Called for each read of data or of an operand, but not of an opcode.
    #[inline(always)]
    fn read(&mut self, _address: u16, _value: u8) {}

    #[inline(always)]
    fn write(&mut self, _address: u16, _value: u8) {}

    #[inline(always)]
    fn port(&mut self, _access: PortAccess) {}

    /// Whether to check port accesses for hazards, and report them to [`Self::hazard`].
    #[inline(always)]
    fn heeds_hazards(&self) -> bool {
        false
    }

    #[inline(always)]
    fn hazard(&mut self, _hazard: Hazard) {}
}

impl Observer for () {}
