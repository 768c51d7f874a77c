//! The instructions behind the prefixes CB, ED, DD and FD.

use super::{
    Bus, Z80,
    alu::{PARITY, difference, flag_if, logic_flags, result_flags},
};

#[derive(Clone, Copy)]
pub enum Index {
    Ix,
    Iy,
}

/// Whether a CB opcode is a `BIT`.
fn is_bit_test(opcode: u8) -> bool {
    opcode >> 6 == 1
}

impl Z80 {
    /// Executes the instruction after a CB prefix: a shift, `BIT`, `RES` or `SET`.
    pub(super) fn execute_bits(&mut self, bus: &mut impl Bus) {
        let opcode = self.fetch(bus);
        let Some(&mut value) = self.registers.by_code(opcode) else {
            return self.bits_in_memory(bus, opcode, self.registers.hl());
        };
        if is_bit_test(opcode) {
            self.test_bit(opcode, value, value);
        } else {
            let result = self.change_bits(opcode, value);
            self.set_by_code(opcode, result);
        }
    }

    /// Executes a CB opcode on a byte of memory. After an index prefix, the result is also copied
    /// to any register that the opcode names.
    fn bits_in_memory(&mut self, bus: &mut impl Bus, opcode: u8, address: u16) {
        if is_bit_test(opcode) {
            let value = bus.read(address);
            bus.idle(1);
            self.test_bit(opcode, value, (self.registers.memptr >> 8) as u8);
        } else {
            let result = self.modify(bus, address, |z80, value| z80.change_bits(opcode, value));
            self.set_by_code(opcode, result);
        }
    }

    #[inline(always)]
    fn set_by_code(&mut self, code: u8, value: u8) {
        if let Some(register) = self.registers.by_code(code) {
            *register = value;
        }
    }

    /// The register that `code` names. Code 6 gives 0, which is what `OUT (C),0` sends on an NMOS
    /// chip.
    #[inline(always)]
    fn get_by_code(&mut self, code: u8) -> u8 {
        self.registers.by_code(code).map_or(0, |register| *register)
    }

    /// Executes the instruction after an ED prefix. Block copies and port accesses, on which
    /// programs spend the most time, are inlined here.
    #[inline(always)]
    #[rustfmt::skip]
    pub(super) fn execute_extended(&mut self, bus: &mut impl Bus) {
        let opcode = self.fetch(bus);
        let r = &self.registers;
        match opcode {
            0xA0 => self.execute_block(bus, 0xA0), 0xB0 => self.execute_block(bus, 0xB0),
            0xA8 => self.execute_block(bus, 0xA8), 0xB8 => self.execute_block(bus, 0xB8),
            0xA3 => self.execute_block(bus, 0xA3),
            0x41 => self.output_at_bc(bus, r.b), 0x49 => self.output_at_bc(bus, r.c),
            0x51 => self.output_at_bc(bus, r.d), 0x59 => self.output_at_bc(bus, r.e),
            0x61 => self.output_at_bc(bus, r.h), 0x69 => self.output_at_bc(bus, r.l),
            0x79 => self.output_at_bc(bus, r.a),
            0x78 => self.registers.a = self.input_at_bc(bus),
            _ => self.execute_any_extended(bus, opcode),
        }
    }

    #[inline(always)]
    fn input_at_bc(&mut self, bus: &mut impl Bus) -> u8 {
        let port = self.registers.bc();
        self.registers.memptr = port.wrapping_add(1);
        let value = bus.input(port);
        self.set_flags(logic_flags(value) | self.carry());
        value
    }

    #[inline(always)]
    fn output_at_bc(&mut self, bus: &mut impl Bus, value: u8) {
        let port = self.registers.bc();
        self.registers.memptr = port.wrapping_add(1);
        bus.output(port, value);
    }

    #[inline(never)]
    fn execute_any_extended(&mut self, bus: &mut impl Bus, opcode: u8) {
        match opcode {
            0x40..=0x7F => self.execute_miscellaneous(bus, opcode),
            0xA0..=0xBF if opcode & 4 == 0 => self.execute_block(bus, opcode),
            _ => {}
        }
    }

    /// Executes ED 40 to ED 7F, where the undocumented opcodes mirror their neighbours. In the
    /// usual table of opcodes, bits 3 to 5 give the row and bits 0 to 2 the column.
    #[inline]
    fn execute_miscellaneous(&mut self, bus: &mut impl Bus, opcode: u8) {
        let r = &mut self.registers;
        let (row, odd_row) = (opcode >> 3 & 7, opcode & 8 != 0);
        match opcode & 7 {
            0 => {
                let value = self.input_at_bc(bus);
                self.set_by_code(row, value);
            }
            1 => {
                let value = self.get_by_code(row);
                self.output_at_bc(bus, value);
            }
            2 => {
                bus.idle(7);
                let value = r.pair(opcode);
                if odd_row {
                    self.adc_hl(value);
                } else {
                    self.sbc_hl(value);
                }
            }
            3 if odd_row => {
                let value = self.load_word(bus);
                self.registers.set_pair(opcode, value);
            }
            3 => self.store_word(bus, self.registers.pair(opcode)),
            // NEG
            4 => {
                let (negated, flags) = difference(0, r.a, 0);
                r.a = negated;
                self.set_flags(flags);
            }
            // RETN and RETI
            5 => {
                r.iff1 = r.iff2;
                bus.interrupts_enabled();
                self.ret(bus);
            }
            6 => r.im = (row & 3).saturating_sub(1),
            _ => match row {
                0..=3 => self.move_special(bus, row),
                4 | 5 => self.rotate_digits(bus, odd_row),
                _ => {}
            },
        }
    }

    /// `LD I,A`, `LD R,A`, `LD A,I` and `LD A,R`.
    fn move_special(&mut self, bus: &mut impl Bus, row: u8) {
        bus.idle(1);
        let r = &mut self.registers;
        let special = if row & 1 == 0 { &mut r.i } else { &mut r.r };
        if row < 2 {
            *special = r.a;
        } else {
            r.a = *special;
            let flags = result_flags(r.a) | flag_if(r.iff2, PARITY);
            self.set_flags(flags | self.carry());
            self.aftermath.read_iff2 = true;
        }
    }

    /// `RLD` and `RRD`.
    fn rotate_digits(&mut self, bus: &mut impl Bus, leftwards: bool) {
        let r = &mut self.registers;
        let value = bus.read(r.hl());
        let (stored, digit) = if leftwards {
            (value << 4 | r.a & 0x0F, value >> 4)
        } else {
            (r.a << 4 | value >> 4, value & 0x0F)
        };
        bus.idle(4);
        bus.write(r.hl(), stored);
        r.a = r.a & 0xF0 | digit;
        r.memptr = r.hl().wrapping_add(1);
        self.set_flags(logic_flags(self.registers.a) | self.carry());
    }

    /// Executes the instruction after a DD or FD prefix, which puts IX or IY in the place of HL.
    #[inline(never)]
    pub(super) fn execute_indexed(&mut self, bus: &mut impl Bus, index: Index, q: u8) {
        // A prefix before another prefix counts as a whole instruction, so that a run can stop even
        // in memory that is full of them.
        if matches!(bus.preview(self.registers.pc), 0xDD | 0xED | 0xFD) {
            self.aftermath.defers_interrupt = true;
            return;
        }
        let opcode = self.fetch(bus);
        match opcode {
            0x34 | 0x35 => {
                let address = self.indexed_operand(bus, index);
                let change = [Self::increment, Self::decrement][usize::from(opcode & 1)];
                self.modify(bus, address, change);
            }
            0x36 | 0xCB => {
                let address = self.displace(bus, index);
                let byte = self.imm8(bus);
                bus.idle(2);
                if opcode == 0x36 {
                    bus.write(address, byte);
                } else {
                    self.bits_in_memory(bus, byte, address);
                }
            }
            0x46 | 0x4E | 0x56 | 0x5E | 0x66 | 0x6E | 0x7E => {
                let address = self.indexed_operand(bus, index);
                self.set_by_code(opcode >> 3, bus.read(address));
            }
            0x70..=0x75 | 0x77 => {
                let address = self.indexed_operand(bus, index);
                bus.write(address, self.get_by_code(opcode));
            }
            0x86 | 0x8E | 0x96 | 0x9E | 0xA6 | 0xAE | 0xB6 | 0xBE => {
                let address = self.indexed_operand(bus, index);
                self.accumulate(opcode, bus.read(address));
            }
            // EXX and EX DE,HL ignore the prefix.
            0xD9 | 0xEB => self.execute_out_of_line(bus, opcode, q),
            _ => {
                self.swap_hl_with(index);
                self.execute_out_of_line(bus, opcode, q);
                self.swap_hl_with(index);
            }
        }
    }

    #[inline(always)]
    fn index(&mut self, index: Index) -> &mut u16 {
        match index {
            Index::Ix => &mut self.registers.ix,
            Index::Iy => &mut self.registers.iy,
        }
    }

    #[inline(always)]
    fn swap_hl_with(&mut self, index: Index) {
        let hl = self.registers.hl();
        let value = std::mem::replace(self.index(index), hl);
        self.registers.set_hl(value);
    }

    /// Reads the `d` of `(IX+d)`, and returns the address.
    #[inline(always)]
    fn displace(&mut self, bus: &mut impl Bus, index: Index) -> u16 {
        let offset = self.imm8(bus) as i8;
        self.registers.memptr = self.index(index).wrapping_add_signed(offset.into());
        self.registers.memptr
    }

    /// Like [`Self::displace`], but also spends the time of the addition. The instructions that
    /// read one more byte overlap the addition with that read instead.
    #[inline(always)]
    fn indexed_operand(&mut self, bus: &mut impl Bus, index: Index) -> u16 {
        let address = self.displace(bus, index);
        bus.idle(5);
        address
    }
}
