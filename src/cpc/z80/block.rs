//! The block instructions: `LDI`, `CPI`, `INI`, `OUTI`, and their downward and repeating forms.

use super::{
    Bus, Z80,
    alu::{
        CARRY, HALF_CARRY, PARITY, SIGN, SUBTRACT, XY, ZERO, difference, flag_if, logic_flags,
        result_flags,
    },
};

// The bits of a block instruction's opcode.
const DOWNWARD: u8 = 0x08;
const REPEATING: u8 = 0x10;
const BLOCK_IO: u8 = 0x02;

/// The undocumented flags after `LDI` or `CPI`, which are bits 1 and 3 of an internal sum.
#[inline]
fn block_xy_flags(sum: u8) -> u8 {
    sum << 4 & 0x20 | sum & 0x08
}

impl Z80 {
    /// Executes one iteration. To repeat, it moves PC back to the instruction, as the chip does, so
    /// that interrupts can come between iterations.
    #[inline(always)]
    pub(super) fn execute_block(&mut self, bus: &mut impl Bus, opcode: u8) {
        let step = if opcode & DOWNWARD == 0 { 1 } else { -1 };
        let hl = self.registers.hl();
        self.registers.set_hl(hl.wrapping_add_signed(step));
        // Each of these returns whether a repeating form would go on.
        let unfinished = match opcode & 3 {
            0 => self.copy(bus, hl, step),
            1 => self.search(bus, hl, step),
            2 => self.block_input(bus, hl, step),
            _ => self.block_output(bus, hl, step),
        };
        if opcode & REPEATING != 0 && unfinished {
            bus.idle(5);
            let r = &mut self.registers;
            r.memptr = r.pc.wrapping_sub(1);
            r.pc = r.pc.wrapping_sub(2);
            let mut flags = r.f & !XY | (r.pc >> 8) as u8 & XY;
            if opcode & BLOCK_IO != 0 {
                flags = repeated_port_flags(flags, r.b);
            }
            self.set_flags(flags);
        }
    }

    /// Decrements BC, and returns whether it is still not 0.
    #[inline(always)]
    fn count_down(&mut self) -> bool {
        let count = self.registers.bc().wrapping_sub(1);
        self.registers.set_bc(count);
        count != 0
    }

    #[inline(always)]
    fn copy(&mut self, bus: &mut impl Bus, source: u16, step: i16) -> bool {
        let unfinished = self.count_down();
        let r = &mut self.registers;
        let value = bus.read(source);
        bus.write(r.de(), value);
        bus.idle(2);
        r.set_de(r.de().wrapping_add_signed(step));
        let flags = r.f & (SIGN | ZERO | CARRY) | block_xy_flags(value.wrapping_add(r.a));
        self.set_flags(flags | flag_if(unfinished, PARITY));
        unfinished
    }

    #[inline(always)]
    fn search(&mut self, bus: &mut impl Bus, source: u16, step: i16) -> bool {
        let unfinished = self.count_down();
        let r = &mut self.registers;
        let (result, flags) = difference(r.a, bus.read(source), 0);
        bus.idle(5);
        r.memptr = r.memptr.wrapping_add_signed(step);
        let xy = block_xy_flags(result.wrapping_sub(u8::from(flags & HALF_CARRY != 0)));
        let flags = flags & (SIGN | ZERO | HALF_CARRY | SUBTRACT) | xy | self.carry();
        self.set_flags(flags | flag_if(unfinished, PARITY));
        unfinished && result != 0
    }

    #[inline(always)]
    fn block_input(&mut self, bus: &mut impl Bus, destination: u16, step: i16) -> bool {
        let r = &mut self.registers;
        bus.idle(1);
        let value = bus.input(r.bc());
        bus.write(destination, value);
        r.memptr = r.bc().wrapping_add_signed(step);
        r.b = r.b.wrapping_sub(1);
        self.finish_block_io(value, self.registers.memptr as u8)
    }

    #[inline(always)]
    fn block_output(&mut self, bus: &mut impl Bus, source: u16, step: i16) -> bool {
        let r = &mut self.registers;
        bus.idle(1);
        let value = bus.read(source);
        r.b = r.b.wrapping_sub(1);
        bus.output(r.bc(), value);
        r.memptr = r.bc().wrapping_add_signed(step);
        self.finish_block_io(value, self.registers.l)
    }

    /// Sets the flags after `INI` or `OUTI`, and returns whether B is still not 0.
    #[inline(always)]
    fn finish_block_io(&mut self, value: u8, addend: u8) -> bool {
        let b = self.registers.b;
        let (sum, carried) = value.overflowing_add(addend);
        let parity = logic_flags(sum & 7 ^ b) & PARITY;
        let subtract = flag_if(value & 0x80 != 0, SUBTRACT);
        self.set_flags(result_flags(b) | parity | subtract | flag_if(carried, HALF_CARRY | CARRY));
        b != 0
    }
}

/// The flags when `INIR` or `OTIR` repeats. While it moves PC back, the chip passes B through its
/// adder once more, which changes H and P/V.
fn repeated_port_flags(flags: u8, b: u8) -> u8 {
    let passed = match (flags & CARRY != 0, flags & SUBTRACT != 0) {
        (false, _) => b,
        (true, false) => b.wrapping_add(1),
        (true, true) => b.wrapping_sub(1),
    };
    (flags & !HALF_CARRY | (b ^ passed) & HALF_CARRY) ^ !logic_flags(passed & 7) & PARITY
}
