//! The call stack, kept by watching calls: the Z80's own mixes return addresses with data.

use crate::cpc::{Memory, Registers};

/// Code that never returns must not fill memory.
const DEEPEST: usize = 256;
/// Further than this above a return address, SP is borrowed to move data and has not returned.
const FURTHEST_RETURN: u16 = 512;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Call {
    /// The calling instruction, or the one that an interrupt put off.
    pub site: u16,
    pub entry: u16,
    pub is_interrupt: bool,
    /// When the call began.
    pub micros: u64,
    /// Where the return address lies.
    slot: u16,
}

#[derive(Clone, Debug, Default)]
pub struct CallStack {
    calls: Vec<Call>,
    /// It shows only afterwards whether a conditional call was made.
    pending: Option<Call>,
}

impl CallStack {
    /// Outermost first.
    pub fn calls(&self) -> &[Call] {
        &self.calls
    }

    /// Between two instructions. It may be told of the same moment twice.
    #[inline]
    pub fn observe(&mut self, micros: u64, registers: &Registers, memory: &Memory) {
        let sp = registers.sp;
        if let Some(call) = self
            .pending
            .take()
            .filter(|call| call.micros < micros && call.slot == sp)
        {
            self.calls.retain(|outer| outer.slot > sp);
            if self.calls.len() == DEEPEST {
                self.calls.remove(0);
            }
            let entry = registers.pc;
            self.calls.push(Call { entry, ..call });
        }
        let has_returned =
            |call: &mut Call| (1..=FURTHEST_RETURN).contains(&sp.wrapping_sub(call.slot));
        while self.calls.pop_if(has_returned).is_some() {}
        let opcode = memory.read(registers.pc);
        if opcode == 0xCD || matches!(opcode & 0xC7, 0xC4 | 0xC7) {
            self.expect(micros, registers, false);
        }
    }

    pub fn observe_interrupt(&mut self, micros: u64, registers: &Registers, memory: &Memory) {
        self.observe(micros, registers, memory);
        self.expect(micros, registers, true);
    }

    fn expect(&mut self, micros: u64, registers: &Registers, is_interrupt: bool) {
        self.pending = Some(Call {
            site: registers.pc,
            entry: 0,
            is_interrupt,
            micros,
            slot: registers.sp.wrapping_sub(2),
        });
    }
}
