//! Calls a closure for each instruction of a run, without stopping the run.

use super::calls::CallStack;
use super::timeline::Follower;
use crate::cpc::{Memory, Observer, Registers};
use std::ops::ControlFlow;

/// An instruction that is about to run, or an interrupt that is about to be taken.
pub struct Visit<'a> {
    pub micros: u64,
    pub pc: u16,
    /// The instruction's first byte, or `None` for an interrupt.
    pub opcode: Option<u8>,
    pub memory: &'a Memory,
    pub calls: &'a CallStack,
}

pub struct Visitor<F>(pub F);

struct VisitObserver<'a, F> {
    visit: &'a mut F,
    calls: &'a mut CallStack,
    micros: u64,
}

impl<F: FnMut(&Visit)> Follower for Visitor<F> {
    fn observer<'a>(&'a mut self, calls: &'a mut CallStack) -> impl Observer + 'a {
        VisitObserver {
            visit: &mut self.0,
            calls,
            micros: 0,
        }
    }
}

impl<F: FnMut(&Visit)> VisitObserver<'_, F> {
    #[inline]
    fn notify(&mut self, pc: u16, opcode: Option<u8>, memory: &Memory) {
        let (micros, calls) = (self.micros, &*self.calls);
        (self.visit)(&Visit {
            micros,
            pc,
            opcode,
            memory,
            calls,
        });
    }
}

impl<F: FnMut(&Visit)> Observer for VisitObserver<'_, F> {
    #[inline]
    fn instant(&mut self, micros: u64) {
        self.micros = micros;
    }

    #[inline]
    fn fetch(&mut self, registers: &Registers, memory: &Memory) -> ControlFlow<()> {
        self.calls.observe(self.micros, registers, memory);
        self.notify(registers.pc, Some(memory.read(registers.pc)), memory);
        ControlFlow::Continue(())
    }

    fn interrupt(&mut self, registers: &Registers, memory: &Memory) {
        self.calls.observe_interrupt(self.micros, registers, memory);
        self.notify(registers.pc, None, memory);
    }
}
