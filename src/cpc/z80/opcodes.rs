//! The instructions without a prefix.

use super::{
    Bus, Z80,
    alu::{CARRY, HALF_CARRY, PARITY, SIGN, ZERO},
    prefixed::Index,
    read_word,
};

// The first opcode of each operation on the accumulator.
const ADD: u8 = 0x80;
const ADC: u8 = 0x88;
const SUB: u8 = 0x90;
const SBC: u8 = 0x98;
const AND: u8 = 0xA0;
const XOR: u8 = 0xA8;
const OR: u8 = 0xB0;
const CP: u8 = 0xB8;

impl Z80 {
    /// Executes an opcode that has been fetched. The match is flat, so that decoding is a single
    /// jump. `q` is the previous instruction's [`Aftermath::q`](super::Aftermath::q).
    // The web player has room for one copy.
    #[cfg_attr(not(dedale_player), inline(always))]
    #[rustfmt::skip]
    pub(super) fn execute(&mut self, bus: &mut impl Bus, opcode: u8, q: u8) {
        macro_rules! alu {
            ($operation:expr, $value:expr) => {{ let value = $value; self.accumulate($operation, value) }};
        }
        let r = &mut self.registers;
        match opcode {
            // 8-bit loads
            0x00 | 0x40 | 0x49 | 0x52 | 0x5B | 0x64 | 0x6D | 0x7F => {}
            0x41 => r.b = r.c, 0x42 => r.b = r.d, 0x43 => r.b = r.e,
            0x44 => r.b = r.h, 0x45 => r.b = r.l, 0x47 => r.b = r.a,
            0x48 => r.c = r.b, 0x4A => r.c = r.d, 0x4B => r.c = r.e,
            0x4C => r.c = r.h, 0x4D => r.c = r.l, 0x4F => r.c = r.a,
            0x50 => r.d = r.b, 0x51 => r.d = r.c, 0x53 => r.d = r.e,
            0x54 => r.d = r.h, 0x55 => r.d = r.l, 0x57 => r.d = r.a,
            0x58 => r.e = r.b, 0x59 => r.e = r.c, 0x5A => r.e = r.d,
            0x5C => r.e = r.h, 0x5D => r.e = r.l, 0x5F => r.e = r.a,
            0x60 => r.h = r.b, 0x61 => r.h = r.c, 0x62 => r.h = r.d,
            0x63 => r.h = r.e, 0x65 => r.h = r.l, 0x67 => r.h = r.a,
            0x68 => r.l = r.b, 0x69 => r.l = r.c, 0x6A => r.l = r.d,
            0x6B => r.l = r.e, 0x6C => r.l = r.h, 0x6F => r.l = r.a,
            0x78 => r.a = r.b, 0x79 => r.a = r.c, 0x7A => r.a = r.d,
            0x7B => r.a = r.e, 0x7C => r.a = r.h, 0x7D => r.a = r.l,
            0x46 => r.b = bus.read(r.hl()), 0x4E => r.c = bus.read(r.hl()),
            0x56 => r.d = bus.read(r.hl()), 0x5E => r.e = bus.read(r.hl()),
            0x66 => r.h = bus.read(r.hl()), 0x6E => r.l = bus.read(r.hl()),
            0x7E => r.a = bus.read(r.hl()),
            0x70 => bus.write(r.hl(), r.b), 0x71 => bus.write(r.hl(), r.c),
            0x72 => bus.write(r.hl(), r.d), 0x73 => bus.write(r.hl(), r.e),
            0x74 => bus.write(r.hl(), r.h), 0x75 => bus.write(r.hl(), r.l),
            0x77 => bus.write(r.hl(), r.a),
            0x06 => self.registers.b = self.imm8(bus), 0x0E => self.registers.c = self.imm8(bus),
            0x16 => self.registers.d = self.imm8(bus), 0x1E => self.registers.e = self.imm8(bus),
            0x26 => self.registers.h = self.imm8(bus), 0x2E => self.registers.l = self.imm8(bus),
            0x3E => self.registers.a = self.imm8(bus),
            0x36 => { let value = self.imm8(bus); bus.write(self.registers.hl(), value) }
            0x0A => self.load_a(bus, self.registers.bc()),
            0x1A => self.load_a(bus, self.registers.de()),
            0x3A => { let address = self.imm16(bus); self.load_a(bus, address) }
            0x02 => self.store_a(bus, self.registers.bc()),
            0x12 => self.store_a(bus, self.registers.de()),
            0x32 => { let address = self.imm16(bus); self.store_a(bus, address) }

            // 16-bit loads and exchanges
            0x01 => { let value = self.imm16(bus); self.registers.set_bc(value) }
            0x11 => { let value = self.imm16(bus); self.registers.set_de(value) }
            0x21 => { let value = self.imm16(bus); self.registers.set_hl(value) }
            0x31 => self.registers.sp = self.imm16(bus),
            0x2A => { let value = self.load_word(bus); self.registers.set_hl(value) }
            0x22 => self.store_word(bus, self.registers.hl()),
            0xF9 => { bus.idle(2); r.sp = r.hl() }
            0xC1 => { let value = self.pop(bus); self.registers.set_bc(value) }
            0xD1 => { let value = self.pop(bus); self.registers.set_de(value) }
            0xE1 => { let value = self.pop(bus); self.registers.set_hl(value) }
            0xF1 => { let value = self.pop(bus); self.registers.set_af(value) }
            0xC5 => self.push(bus, self.registers.bc()),
            0xD5 => self.push(bus, self.registers.de()),
            0xE5 => self.push(bus, self.registers.hl()),
            0xF5 => self.push(bus, self.registers.af()),
            0x08 => { let af = r.af(); r.set_af(r.af2); r.af2 = af }
            0xEB => (r.d, r.e, r.h, r.l) = (r.h, r.l, r.d, r.e),
            0xD9 => self.exchange_alternates(),
            0xE3 => self.exchange_with_stack(bus),

            // 8-bit arithmetic
            0x04 => self.registers.b = self.increment(self.registers.b),
            0x0C => self.registers.c = self.increment(self.registers.c),
            0x14 => self.registers.d = self.increment(self.registers.d),
            0x1C => self.registers.e = self.increment(self.registers.e),
            0x24 => self.registers.h = self.increment(self.registers.h),
            0x2C => self.registers.l = self.increment(self.registers.l),
            0x3C => self.registers.a = self.increment(self.registers.a),
            0x34 => _ = self.modify(bus, self.registers.hl(), Self::increment),
            0x05 => self.registers.b = self.decrement(self.registers.b),
            0x0D => self.registers.c = self.decrement(self.registers.c),
            0x15 => self.registers.d = self.decrement(self.registers.d),
            0x1D => self.registers.e = self.decrement(self.registers.e),
            0x25 => self.registers.h = self.decrement(self.registers.h),
            0x2D => self.registers.l = self.decrement(self.registers.l),
            0x3D => self.registers.a = self.decrement(self.registers.a),
            0x35 => _ = self.modify(bus, self.registers.hl(), Self::decrement),
            0x80 => alu!(ADD, r.b), 0x81 => alu!(ADD, r.c), 0x82 => alu!(ADD, r.d), 0x83 => alu!(ADD, r.e),
            0x84 => alu!(ADD, r.h), 0x85 => alu!(ADD, r.l), 0x87 => alu!(ADD, r.a),
            0x86 => alu!(ADD, bus.read(r.hl())), 0xC6 => alu!(ADD, self.imm8(bus)),
            0x88 => alu!(ADC, r.b), 0x89 => alu!(ADC, r.c), 0x8A => alu!(ADC, r.d), 0x8B => alu!(ADC, r.e),
            0x8C => alu!(ADC, r.h), 0x8D => alu!(ADC, r.l), 0x8F => alu!(ADC, r.a),
            0x8E => alu!(ADC, bus.read(r.hl())), 0xCE => alu!(ADC, self.imm8(bus)),
            0x90 => alu!(SUB, r.b), 0x91 => alu!(SUB, r.c), 0x92 => alu!(SUB, r.d), 0x93 => alu!(SUB, r.e),
            0x94 => alu!(SUB, r.h), 0x95 => alu!(SUB, r.l), 0x97 => alu!(SUB, r.a),
            0x96 => alu!(SUB, bus.read(r.hl())), 0xD6 => alu!(SUB, self.imm8(bus)),
            0x98 => alu!(SBC, r.b), 0x99 => alu!(SBC, r.c), 0x9A => alu!(SBC, r.d), 0x9B => alu!(SBC, r.e),
            0x9C => alu!(SBC, r.h), 0x9D => alu!(SBC, r.l), 0x9F => alu!(SBC, r.a),
            0x9E => alu!(SBC, bus.read(r.hl())), 0xDE => alu!(SBC, self.imm8(bus)),
            0xA0 => alu!(AND, r.b), 0xA1 => alu!(AND, r.c), 0xA2 => alu!(AND, r.d), 0xA3 => alu!(AND, r.e),
            0xA4 => alu!(AND, r.h), 0xA5 => alu!(AND, r.l), 0xA7 => alu!(AND, r.a),
            0xA6 => alu!(AND, bus.read(r.hl())), 0xE6 => alu!(AND, self.imm8(bus)),
            0xA8 => alu!(XOR, r.b), 0xA9 => alu!(XOR, r.c), 0xAA => alu!(XOR, r.d), 0xAB => alu!(XOR, r.e),
            0xAC => alu!(XOR, r.h), 0xAD => alu!(XOR, r.l), 0xAF => alu!(XOR, r.a),
            0xAE => alu!(XOR, bus.read(r.hl())), 0xEE => alu!(XOR, self.imm8(bus)),
            0xB0 => alu!(OR, r.b), 0xB1 => alu!(OR, r.c), 0xB2 => alu!(OR, r.d), 0xB3 => alu!(OR, r.e),
            0xB4 => alu!(OR, r.h), 0xB5 => alu!(OR, r.l), 0xB7 => alu!(OR, r.a),
            0xB6 => alu!(OR, bus.read(r.hl())), 0xF6 => alu!(OR, self.imm8(bus)),
            0xB8 => alu!(CP, r.b), 0xB9 => alu!(CP, r.c), 0xBA => alu!(CP, r.d), 0xBB => alu!(CP, r.e),
            0xBC => alu!(CP, r.h), 0xBD => alu!(CP, r.l), 0xBF => alu!(CP, r.a),
            0xBE => alu!(CP, bus.read(r.hl())), 0xFE => alu!(CP, self.imm8(bus)),
            0x07 => self.rotate_a(0x07), 0x0F => self.rotate_a(0x0F),
            0x17 => self.rotate_a(0x17), 0x1F => self.rotate_a(0x1F),
            0x27 => self.decimal_adjust(),
            0x2F => self.complement(),
            0x37 => self.set_carry(CARRY, q),
            0x3F => self.set_carry(if self.carry() == 0 { CARRY } else { HALF_CARRY }, q),

            // 16-bit arithmetic
            0x03 => { bus.idle(2); r.set_bc(r.bc().wrapping_add(1)) }
            0x13 => { bus.idle(2); r.set_de(r.de().wrapping_add(1)) }
            0x23 => { bus.idle(2); r.set_hl(r.hl().wrapping_add(1)) }
            0x33 => { bus.idle(2); r.sp = r.sp.wrapping_add(1) }
            0x0B => { bus.idle(2); r.set_bc(r.bc().wrapping_sub(1)) }
            0x1B => { bus.idle(2); r.set_de(r.de().wrapping_sub(1)) }
            0x2B => { bus.idle(2); r.set_hl(r.hl().wrapping_sub(1)) }
            0x3B => { bus.idle(2); r.sp = r.sp.wrapping_sub(1) }
            0x09 => { bus.idle(7); self.add_hl(self.registers.bc()) }
            0x19 => { bus.idle(7); self.add_hl(self.registers.de()) }
            0x29 => { bus.idle(7); self.add_hl(self.registers.hl()) }
            0x39 => { bus.idle(7); self.add_hl(self.registers.sp) }

            // Jumps, calls and returns
            0x10 => { bus.idle(1); r.b = r.b.wrapping_sub(1); self.jump_relative(bus, self.registers.b != 0) }
            0x18 => self.jump_relative(bus, true),
            0x20 => self.jump_relative(bus, self.registers.f & ZERO == 0),
            0x28 => self.jump_relative(bus, self.registers.f & ZERO != 0),
            0x30 => self.jump_relative(bus, self.registers.f & CARRY == 0),
            0x38 => self.jump_relative(bus, self.registers.f & CARRY != 0),
            0xC3 => self.jump_if(bus, true),
            0xC2 => self.jump_if(bus, self.condition(0xC2)), 0xCA => self.jump_if(bus, self.condition(0xCA)),
            0xD2 => self.jump_if(bus, self.condition(0xD2)), 0xDA => self.jump_if(bus, self.condition(0xDA)),
            0xE2 => self.jump_if(bus, self.condition(0xE2)), 0xEA => self.jump_if(bus, self.condition(0xEA)),
            0xF2 => self.jump_if(bus, self.condition(0xF2)), 0xFA => self.jump_if(bus, self.condition(0xFA)),
            0xE9 => r.pc = r.hl(),
            0xCD => self.call_if(bus, true),
            0xC4 | 0xCC | 0xD4 | 0xDC | 0xE4 | 0xEC | 0xF4 | 0xFC => self.call_if(bus, self.condition(opcode)),
            0xC7 | 0xCF | 0xD7 | 0xDF | 0xE7 | 0xEF | 0xF7 | 0xFF => self.restart(bus, u16::from(opcode & 0x38)),
            0xC9 => self.ret(bus),
            0xC0 => self.return_if(bus, self.condition(0xC0)), 0xC8 => self.return_if(bus, self.condition(0xC8)),
            0xD0 => self.return_if(bus, self.condition(0xD0)), 0xD8 => self.return_if(bus, self.condition(0xD8)),
            0xE0 => self.return_if(bus, self.condition(0xE0)), 0xE8 => self.return_if(bus, self.condition(0xE8)),
            0xF0 => self.return_if(bus, self.condition(0xF0)), 0xF8 => self.return_if(bus, self.condition(0xF8)),

            // Ports, control and prefixes
            0xD3 => self.output_a(bus),
            0xDB => self.input_a(bus),
            0x76 => { r.halted = true; bus.halted() }
            0xF3 => (r.iff1, r.iff2) = (false, false),
            0xFB => { (r.iff1, r.iff2) = (true, true); self.aftermath.defers_interrupt = true; bus.interrupts_enabled() }
            0xCB => self.execute_bits(bus),
            0xED => self.execute_extended(bus),
            0xDD => self.execute_indexed(bus, Index::Ix, q),
            0xFD => self.execute_indexed(bus, Index::Iy, q),
        }
    }

    /// A copy of [`Self::execute`] that the rare callers share, so that it is not inlined in each.
    #[inline(never)]
    pub(super) fn execute_out_of_line(&mut self, bus: &mut impl Bus, opcode: u8, q: u8) {
        self.execute(bus, opcode, q);
    }

    /// Tests the condition that bits 3 to 5 of the opcode name: NZ, Z, NC, C, PO, PE, P or M.
    #[inline(always)]
    fn condition(&self, opcode: u8) -> bool {
        let flag = [ZERO, CARRY, PARITY, SIGN][usize::from(opcode >> 4 & 3)];
        (self.registers.f & flag != 0) == (opcode & 8 != 0)
    }

    #[inline(always)]
    fn load_a(&mut self, bus: &mut impl Bus, address: u16) {
        self.registers.a = bus.read(address);
        self.registers.memptr = address.wrapping_add(1);
    }

    #[inline(always)]
    fn store_a(&mut self, bus: &mut impl Bus, address: u16) {
        bus.write(address, self.registers.a);
        self.registers.memptr = self.with_a_as_high_byte(address.wrapping_add(1) as u8);
    }

    #[inline(always)]
    fn with_a_as_high_byte(&self, low: u8) -> u16 {
        u16::from_be_bytes([self.registers.a, low])
    }

    fn output_a(&mut self, bus: &mut impl Bus) {
        let low = self.imm8(bus);
        bus.output(self.with_a_as_high_byte(low), self.registers.a);
        self.registers.memptr = self.with_a_as_high_byte(low.wrapping_add(1));
    }

    fn input_a(&mut self, bus: &mut impl Bus) {
        let low = self.imm8(bus);
        let port = self.with_a_as_high_byte(low);
        self.registers.a = bus.input(port);
        self.registers.memptr = port.wrapping_add(1);
    }

    /// `EXX`
    #[inline]
    fn exchange_alternates(&mut self) {
        let r = &mut self.registers;
        let main = (r.bc(), r.de(), r.hl());
        r.set_bc(r.bc2);
        r.set_de(r.de2);
        r.set_hl(r.hl2);
        (r.bc2, r.de2, r.hl2) = main;
    }

    /// `EX (SP),HL`
    fn exchange_with_stack(&mut self, bus: &mut impl Bus) {
        let r = &mut self.registers;
        r.memptr = read_word(bus, r.sp);
        bus.idle(1);
        bus.write(r.sp.wrapping_add(1), r.h);
        bus.write(r.sp, r.l);
        bus.idle(2);
        r.set_hl(r.memptr);
    }

    #[inline(always)]
    fn jump_relative(&mut self, bus: &mut impl Bus, taken: bool) {
        let offset = self.imm8(bus) as i8;
        if taken {
            bus.idle(5);
            self.jump(self.registers.pc.wrapping_add_signed(offset.into()));
        }
    }

    #[inline(always)]
    fn jump_if(&mut self, bus: &mut impl Bus, taken: bool) {
        self.registers.memptr = self.imm16(bus);
        if taken {
            self.registers.pc = self.registers.memptr;
        }
    }

    #[inline(always)]
    fn call_if(&mut self, bus: &mut impl Bus, taken: bool) {
        self.registers.memptr = self.imm16(bus);
        if taken {
            self.restart(bus, self.registers.memptr);
        }
    }

    #[inline(always)]
    fn return_if(&mut self, bus: &mut impl Bus, taken: bool) {
        bus.idle(1);
        if taken {
            self.ret(bus);
        }
    }
}
