//! Calling one routine of the program, for tests of Z80 code.

use super::Session;

/// The return address that a call is given. It is at the end of the screen, where no code runs.
const RETURN_ADDRESS: u16 = 0xFFFE;

/// Why a routine did not return as it should.
pub enum CallFailure {
    /// The time limit passed first.
    StillRunning,
    /// It came back with the stack pointer this many bytes above where it should be.
    UnbalancedStack(i16),
}

impl Session {
    /// Runs the routine at `address` until it returns, and gives the microseconds from its first
    /// instruction to the end of its last. The registers are then as it left them, but for the
    /// program counter and the state of interrupts, which are put back.
    pub fn call_routine(
        &mut self,
        address: u16,
        takes_interrupts: bool,
        limit: u64,
    ) -> Result<u64, CallFailure> {
        let before = self.machine.registers().clone();
        let stack = before.sp.wrapping_sub(2);
        self.poke_all(stack, &RETURN_ADDRESS.to_le_bytes());
        let registers = self.machine.registers_mut();
        (registers.pc, registers.sp, registers.halted) = (address, stack, false);
        (registers.iff1, registers.iff2) = (takes_interrupts, takes_interrupts);
        self.watch.text.clear();

        let start = self.micros();
        self.watch.return_address = Some(RETURN_ADDRESS);
        let has_returned = self.run_to_stop(limit);
        self.watch.return_address = None;
        if !has_returned {
            return Err(CallFailure::StillRunning);
        }
        let registers = self.machine.registers_mut();
        (registers.pc, registers.halted) = (before.pc, before.halted);
        (registers.iff1, registers.iff2) = (before.iff1, before.iff2);
        match registers.sp.wrapping_sub(before.sp) as i16 {
            0 => Ok(self.micros() - start),
            excess => Err(CallFailure::UnbalancedStack(excess)),
        }
    }
}
