//! Arithmetic and logic, with all eight flags, the undocumented ones included.

use super::Z80;

pub const CARRY: u8 = 0x01;
pub const SUBTRACT: u8 = 0x02;
/// Parity after logic, overflow after arithmetic.
pub const PARITY: u8 = 0x04;
pub const HALF_CARRY: u8 = 0x10;
pub const ZERO: u8 = 0x40;
pub const SIGN: u8 = 0x80;
/// The two undocumented flags, which mostly copy bits 5 and 3 of the result.
pub const XY: u8 = 0x28;

const LOGIC_FLAGS: [u8; 256] = {
    let mut table = [0; 256];
    let mut value = 0;
    while value < table.len() {
        let zero = if value == 0 { ZERO } else { 0 };
        let even = value.count_ones().is_multiple_of(2);
        table[value] = value as u8 & (SIGN | XY) | zero | if even { PARITY } else { 0 };
        value += 1;
    }
    table
};

/// The flags S, Z, X and Y for a result, and its parity.
#[inline(always)]
pub fn logic_flags(result: u8) -> u8 {
    LOGIC_FLAGS[usize::from(result)]
}

/// The flags S, Z, X and Y for a result.
#[inline(always)]
pub fn result_flags(result: u8) -> u8 {
    logic_flags(result) & !PARITY
}

#[inline(always)]
pub fn flag_if(condition: bool, flag: u8) -> u8 {
    if condition { flag } else { 0 }
}

/// `a + b + carry`, and its flags.
#[inline(always)]
fn sum(a: u8, b: u8, carry: u8) -> (u8, u8) {
    let [result, carry] = (u16::from(a) + u16::from(b) + u16::from(carry)).to_le_bytes();
    let overflow = ((a ^ result) & (b ^ result)) >> 5 & PARITY;
    let half = (a ^ b ^ result) & HALF_CARRY;
    (result, result_flags(result) | half | overflow | carry)
}

/// `a - b - borrow`, and its flags.
#[inline(always)]
pub fn difference(a: u8, b: u8, borrow: u8) -> (u8, u8) {
    let wide = u16::from(a).wrapping_sub(u16::from(b) + u16::from(borrow));
    let [result, borrow] = wide.to_le_bytes();
    let overflow = ((a ^ b) & (a ^ result)) >> 5 & PARITY;
    let half = (a ^ b ^ result) & HALF_CARRY;
    let flags = result_flags(result) | half | overflow | SUBTRACT | borrow & CARRY;
    (result, flags)
}

impl Z80 {
    #[inline(always)]
    pub(super) fn set_flags(&mut self, flags: u8) {
        self.registers.f = flags;
        self.aftermath.q = flags;
    }

    #[inline(always)]
    pub(super) fn carry(&self) -> u8 {
        self.registers.f & CARRY
    }

    /// Applies to A the operation that bits 3 to 5 of the opcode name: `ADD`, `ADC`, `SUB`, `SBC`,
    /// `AND`, `XOR`, `OR` or `CP`.
    #[inline(always)]
    pub(super) fn accumulate(&mut self, opcode: u8, value: u8) {
        let a = self.registers.a;
        let (result, flags) = match opcode >> 3 & 7 {
            0 => sum(a, value, 0),
            1 => sum(a, value, self.carry()),
            2 => difference(a, value, 0),
            3 => difference(a, value, self.carry()),
            4 => (a & value, logic_flags(a & value) | HALF_CARRY),
            5 => (a ^ value, logic_flags(a ^ value)),
            6 => (a | value, logic_flags(a | value)),
            _ => (a, difference(a, value, 0).1 & !XY | value & XY),
        };
        self.registers.a = result;
        self.set_flags(flags);
    }

    #[inline(always)]
    pub(super) fn increment(&mut self, value: u8) -> u8 {
        let (result, flags) = sum(value, 1, 0);
        self.set_flags(flags & !CARRY | self.carry());
        result
    }

    #[inline(always)]
    pub(super) fn decrement(&mut self, value: u8) -> u8 {
        let (result, flags) = difference(value, 1, 0);
        self.set_flags(flags & !CARRY | self.carry());
        result
    }

    /// Returns the result and the carry of the shift that bits 3 to 5 of the opcode name: `RLC`,
    /// `RRC`, `RL`, `RR`, `SLA`, `SRA`, `SLL` or `SRL`.
    #[inline(always)]
    fn shifted(&self, opcode: u8, value: u8) -> (u8, u8) {
        let (top, bottom) = (value >> 7, value & 1);
        match opcode >> 3 & 7 {
            0 => (value.rotate_left(1), top),
            1 => (value.rotate_right(1), bottom),
            2 => (value << 1 | self.carry(), top),
            3 => (value >> 1 | self.carry() << 7, bottom),
            4 => (value << 1, top),
            5 => (value >> 1 | value & 0x80, bottom),
            6 => (value << 1 | 1, top),
            _ => (value >> 1, bottom),
        }
    }

    /// `RLCA`, `RRCA`, `RLA` or `RRA`.
    #[inline(always)]
    pub(super) fn rotate_a(&mut self, opcode: u8) {
        let (result, carry) = self.shifted(opcode, self.registers.a);
        self.registers.a = result;
        self.set_flags(self.kept_flags() | result & XY | carry);
    }

    /// Applies the shift, `RES` or `SET` that a CB opcode names.
    #[inline]
    pub(super) fn change_bits(&mut self, opcode: u8, value: u8) -> u8 {
        let mask = 1 << (opcode >> 3 & 7);
        match opcode >> 6 {
            0 => {
                let (result, carry) = self.shifted(opcode, value);
                self.set_flags(logic_flags(result) | carry);
                result
            }
            2 => value & !mask,
            _ => value | mask,
        }
    }

    /// `BIT`, whose undocumented flags are copied from `xy_source`.
    #[inline]
    pub(super) fn test_bit(&mut self, opcode: u8, value: u8, xy_source: u8) {
        let bit = value & 1 << (opcode >> 3 & 7);
        self.set_flags(logic_flags(bit) & !XY | xy_source & XY | HALF_CARRY | self.carry());
    }

    /// S, Z and P/V as they are, for the instructions that do not change them.
    #[inline(always)]
    fn kept_flags(&self) -> u8 {
        self.registers.f & (SIGN | ZERO | PARITY)
    }

    /// Applies an 8-bit operation to L and then to H, as the chip does. Returns the flags of the
    /// 16-bit result.
    #[inline(always)]
    fn on_hl(&mut self, operation: fn(u8, u8, u8) -> (u8, u8), value: u16, carry: u8) -> u8 {
        let r = &mut self.registers;
        let [low, high] = value.to_le_bytes();
        r.memptr = r.hl().wrapping_add(1);
        let (low, low_flags) = operation(r.l, low, carry);
        let (high, flags) = operation(r.h, high, low_flags & CARRY);
        (r.l, r.h) = (low, high);
        flags & (low_flags | !ZERO)
    }

    #[inline]
    pub(super) fn add_hl(&mut self, value: u16) {
        let flags = self.on_hl(sum, value, 0);
        self.set_flags(self.kept_flags() | flags & (XY | HALF_CARRY | CARRY));
    }

    #[inline]
    pub(super) fn adc_hl(&mut self, value: u16) {
        let flags = self.on_hl(sum, value, self.carry());
        self.set_flags(flags);
    }

    #[inline]
    pub(super) fn sbc_hl(&mut self, value: u16) {
        let flags = self.on_hl(difference, value, self.carry());
        self.set_flags(flags);
    }

    /// `DAA`
    pub(super) fn decimal_adjust(&mut self) {
        let (a, f) = (self.registers.a, self.registers.f);
        let carry = f & CARRY != 0 || a > 0x99;
        let correction = flag_if(f & HALF_CARRY != 0 || a & 0x0F > 9, 0x06) | flag_if(carry, 0x60);
        let result = if f & SUBTRACT == 0 {
            a.wrapping_add(correction)
        } else {
            a.wrapping_sub(correction)
        };
        self.registers.a = result;
        self.set_flags(
            logic_flags(result) | (a ^ result) & HALF_CARRY | f & SUBTRACT | u8::from(carry),
        );
    }

    /// `CPL`
    #[inline]
    pub(super) fn complement(&mut self) {
        self.registers.a ^= 0xFF;
        let kept = self.kept_flags() | self.carry();
        self.set_flags(kept | self.registers.a & XY | HALF_CARRY | SUBTRACT);
    }

    /// `SCF` and `CCF`. `q` is the previous instruction's [`Aftermath::q`](super::Aftermath::q).
    #[inline]
    pub(super) fn set_carry(&mut self, carry_and_half: u8, q: u8) {
        let xy_source = (q ^ self.registers.f | self.registers.a) & XY;
        self.set_flags(self.kept_flags() | xy_source | carry_and_half);
    }
}
