//! The Z80's registers.

#[derive(Clone, Debug, Default, PartialEq, Eq)]
// With the fields in this order, a little-endian host reads a pair in one load.
#[repr(C)]
pub struct Registers {
    pub f: u8,
    pub a: u8,
    pub c: u8,
    pub b: u8,
    pub e: u8,
    pub d: u8,
    pub l: u8,
    pub h: u8,
    pub i: u8,
    pub r: u8,
    pub ix: u16,
    pub iy: u16,
    pub sp: u16,
    pub pc: u16,
    /// The alternate registers: AF', BC', DE' and HL'.
    pub af2: u16,
    pub bc2: u16,
    pub de2: u16,
    pub hl2: u16,
    /// The internal address latch, also called WZ. `BIT n,(HL)` copies two of its bits to the
    /// flags.
    pub memptr: u16,
    /// The interrupt flip-flops. IFF1 enables interrupts, and `LD A,I` reads IFF2.
    pub iff1: bool,
    pub iff2: bool,
    /// The interrupt mode, 0 to 2.
    pub im: u8,
    /// While the processor is halted, PC is the address after the `HALT`.
    pub halted: bool,
}

macro_rules! pair {
    ($get:ident, $set:ident, $high:ident, $low:ident) => {
        #[inline(always)]
        pub fn $get(&self) -> u16 {
            u16::from_be_bytes([self.$high, self.$low])
        }

        #[inline(always)]
        pub fn $set(&mut self, value: u16) {
            [self.$high, self.$low] = value.to_be_bytes();
        }
    };
}

impl Registers {
    pair!(af, set_af, a, f);
    pair!(bc, set_bc, b, c);
    pair!(de, set_de, d, e);
    pair!(hl, set_hl, h, l);

    /// The register that the low three bits of `code` name, or `None` for 6, which means `(HL)`.
    #[inline(always)]
    pub(super) fn by_code(&mut self, code: u8) -> Option<&mut u8> {
        match code & 7 {
            0 => Some(&mut self.b),
            1 => Some(&mut self.c),
            2 => Some(&mut self.d),
            3 => Some(&mut self.e),
            4 => Some(&mut self.h),
            5 => Some(&mut self.l),
            6 => None,
            _ => Some(&mut self.a),
        }
    }

    /// The pair that bits 4 and 5 of an opcode name.
    #[inline(always)]
    pub(super) fn pair(&self, opcode: u8) -> u16 {
        match opcode >> 4 & 3 {
            0 => self.bc(),
            1 => self.de(),
            2 => self.hl(),
            _ => self.sp,
        }
    }

    #[inline(always)]
    pub(super) fn set_pair(&mut self, opcode: u8, value: u16) {
        match opcode >> 4 & 3 {
            0 => self.set_bc(value),
            1 => self.set_de(value),
            2 => self.set_hl(value),
            _ => self.sp = value,
        }
    }
}
