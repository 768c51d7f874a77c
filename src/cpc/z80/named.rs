//! The registers and the flags by name, for the tools that let a user read and change them.

use super::Registers;

#[derive(Debug)]
pub struct Register {
    pub name: &'static str,
    pub bits: u8,
    pub get: fn(&Registers) -> u16,
    /// Stores a value, which must fit in `bits`.
    pub set: fn(&mut Registers, u16),
}

impl Register {
    /// Finds a register, a half of one or a flag by its name, in any case.
    pub fn named(name: &str) -> Option<&'static Self> {
        (REGISTERS.iter()).find(|it| it.name.eq_ignore_ascii_case(name))
    }
}

macro_rules! register {
    ($name:literal, $bits:literal, $field:ident) => {
        register!($name, $bits, $field >> 0)
    };
    // The register is some of the bits of a field, from `$shift` upwards.
    ($name:literal, $bits:literal, $field:ident >> $shift:literal) => {
        Register {
            name: $name,
            bits: $bits,
            get: |registers| extract(registers.$field.into(), $bits, $shift),
            set: |registers, value| {
                registers.$field = insert(registers.$field.into(), $bits, $shift, value) as _
            },
        }
    };
    ($name:literal, $get:ident, $set:ident) => {
        Register {
            name: $name,
            bits: 16,
            get: Registers::$get,
            set: Registers::$set,
        }
    };
}

fn extract(field: u32, bits: u8, shift: u8) -> u16 {
    (field >> shift & ((1 << bits) - 1)) as u16
}

fn insert(field: u32, bits: u8, shift: u8, value: u16) -> u32 {
    let mask = ((1 << bits) - 1) << shift;
    field & !mask | u32::from(value) << shift & mask
}

#[rustfmt::skip]
pub static REGISTERS: [Register; 42] = [
    register!("af", af, set_af), register!("bc", bc, set_bc),
    register!("de", de, set_de), register!("hl", hl, set_hl),
    register!("ix", 16, ix), register!("iy", 16, iy), register!("sp", 16, sp),
    // A halted Z80 that is sent elsewhere must run there.
    Register { name: "pc", bits: 16, get: |it| it.pc, set: |it, pc| (it.pc, it.halted) = (pc, false) },
    register!("af'", 16, af2), register!("bc'", 16, bc2), register!("de'", 16, de2), register!("hl'", 16, hl2),
    register!("a", 8, a), register!("f", 8, f), register!("b", 8, b), register!("c", 8, c),
    register!("d", 8, d), register!("e", 8, e), register!("h", 8, h), register!("l", 8, l),
    register!("i", 8, i), register!("r", 8, r),
    register!("ixh", 8, ix >> 8), register!("ixl", 8, ix), register!("iyh", 8, iy >> 8), register!("iyl", 8, iy),
    register!("a'", 8, af2 >> 8), register!("f'", 8, af2), register!("b'", 8, bc2 >> 8), register!("c'", 8, bc2),
    register!("d'", 8, de2 >> 8), register!("e'", 8, de2), register!("h'", 8, hl2 >> 8), register!("l'", 8, hl2),
    register!("sf", 1, f >> 7), register!("zf", 1, f >> 6), register!("hf", 1, f >> 4),
    register!("pf", 1, f >> 2), register!("nf", 1, f >> 1), register!("cf", 1, f),
    Register { name: "im", bits: 2, get: |it| it.im.into(), set: |it, mode| it.im = mode.min(2) as u8 },
    Register { name: "iff", bits: 1, get: |it| it.iff1.into(), set: |it, on| (it.iff1, it.iff2) = (on != 0, on != 0) },
];
