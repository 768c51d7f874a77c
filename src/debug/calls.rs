//! Tracks the call stack by watching calls, since the Z80's own stack mixes return addresses with
//! data.

use crate::cpc::{Memory, Registers};

/// The most calls that are kept, so that code which never returns cannot fill memory.
const DEEPEST: usize = 256;
/// If SP is further than this above a return address, the program is using it to move data, and has
/// not returned.
const FURTHEST_RETURN: u16 = 512;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Call {
    /// The address of the calling instruction, or of the one that an interrupt delayed.
    pub site: u16,
    pub entry: u16,
    pub is_interrupt: bool,
    /// When the call began.
    pub micros: u64,
    /// IX and IY, as they were when the Z80 was last at `entry`. The engine keeps its place in a
    /// script in them.
    pub ix: u16,
    pub iy: u16,
    /// Whether it is an interrupt that came between two rounds of a repeating instruction.
    splits_repetition: bool,
    /// The address in the Z80's stack that holds the return address.
    slot: u16,
}

#[derive(Clone, Debug, Default)]
pub struct CallStack {
    calls: Vec<Call>,
    /// A call that may be about to happen. Only the next instruction shows whether a conditional
    /// call was made.
    pending: Option<Call>,
    /// The time and the address of the instruction that was last observed.
    last: (u64, u16),
    is_repeating: bool,
}

/// Whether the instruction at an address is `ldir`, `cpir`, `inir`, `otir` or one of their opposites.
fn repeats(memory: &Memory, address: u16) -> bool {
    memory.read(address) == 0xED && memory.read(address.wrapping_add(1)) & 0xF4 == 0xB0
}

impl CallStack {
    /// The calls that have not returned, outermost first.
    pub fn calls(&self) -> &[Call] {
        &self.calls
    }

    /// Whether the next instruction is a further round of an `ldir` or the like.
    pub fn is_repeating(&self) -> bool {
        self.is_repeating
    }

    /// Updates the stack between two instructions. Calling this twice at the same time does no
    /// harm.
    #[inline]
    pub fn observe(&mut self, micros: u64, registers: &Registers, memory: &Memory) {
        let (sp, pc) = (registers.sp, registers.pc);
        if self.last != (micros, pc) {
            self.is_repeating = self.last.1 == pc && repeats(memory, pc);
            self.last = (micros, pc);
        }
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
        while let Some(call) = self.calls.pop_if(has_returned) {
            self.is_repeating = call.splits_repetition && call.site == pc;
        }
        if let Some(call) = self.calls.last_mut().filter(|call| call.entry == pc) {
            (call.ix, call.iy) = (registers.ix, registers.iy);
        }
        let opcode = memory.read(registers.pc);
        // These are `call`, the conditional calls and `rst`.
        if opcode == 0xCD || matches!(opcode & 0xC7, 0xC4 | 0xC7) {
            self.set_pending(micros, registers, false);
        }
    }

    pub fn observe_interrupt(&mut self, micros: u64, registers: &Registers, memory: &Memory) {
        self.observe(micros, registers, memory);
        self.set_pending(micros, registers, true);
    }

    fn set_pending(&mut self, micros: u64, registers: &Registers, is_interrupt: bool) {
        self.pending = Some(Call {
            site: registers.pc,
            entry: 0,
            is_interrupt,
            micros,
            ix: 0,
            iy: 0,
            splits_repetition: is_interrupt && self.is_repeating,
            slot: registers.sp.wrapping_sub(2),
        });
    }
}
