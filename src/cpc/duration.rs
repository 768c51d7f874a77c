//! How long an instruction takes on a CPC, found by running it on a bus that only counts time.

use super::time::TStates;
use super::z80::{Bus, Z80};

/// The shortest and the longest time of the instruction that starts with these bytes, in
/// microseconds. They differ for a conditional jump, and for a round of a repeating instruction.
pub fn instruction_micros(bytes: [u8; 4]) -> (u8, u8) {
    // Among these values of AF and BC, each condition holds and fails, and each loop goes on and ends.
    let cases = [(0x0100, 0x0001), (0x01FF, 0x0102), (0x0100, 0x0202)];
    let mut times = cases.map(|(af, bc)| {
        let mut cpu = Z80::default();
        cpu.registers.set_af(af);
        cpu.registers.set_bc(bc);
        cpu.registers.set_hl(0x8000);
        let mut bus = CountingBus(bytes, TStates::ZERO);
        cpu.step(&mut bus);
        bus.1.to_micros_ceil().0 as u8
    });
    times.sort_unstable();
    (times[0], times[2])
}

/// Holds the instruction at address 0 with zeros after it, and has the CPC's wait states.
struct CountingBus([u8; 4], TStates);

impl CountingBus {
    fn cycle(&mut self, t_states: u64, address: u16) -> u8 {
        self.1 = self.1.align_up() + TStates(t_states);
        self.preview(address)
    }
}

impl Bus for CountingBus {
    fn fetch(&mut self, address: u16) -> u8 {
        self.cycle(4, address)
    }

    fn read(&mut self, address: u16) -> u8 {
        self.cycle(3, address)
    }

    fn write(&mut self, address: u16, _: u8) {
        self.cycle(3, address);
    }

    fn input(&mut self, port: u16) -> u8 {
        self.idle(1);
        self.cycle(3, port)
    }

    fn output(&mut self, port: u16, _: u8) {
        self.input(port);
    }

    fn acknowledge(&mut self) -> u8 {
        unreachable!("no interrupt is raised")
    }

    fn idle(&mut self, t_states: u8) {
        self.1 += TStates(t_states.into());
    }

    fn preview(&self, address: u16) -> u8 {
        self.0.get(usize::from(address)).copied().unwrap_or(0)
    }
}
