//! Describes the Z80's instruction set: which operands each mnemonic takes, and how they are
//! encoded.
//!
//! In the patterns below, `r` is the number of an 8-bit register, `p` of a register pair, and `c`
//! of a condition.

use super::expression::Value;
use super::keyword::Mnemonic;

/// The prefix of the shifts and the bit instructions.
pub const CB_PREFIX: u8 = 0xCB;
/// The prefix of the extended instructions.
const ED_PREFIX: u8 = 0xED;

// The numbers by which opcodes name the 8-bit operands and the register pairs.
pub const C: u8 = 1;
const H: u8 = 4;
const L: u8 = 5;
pub const AT_HL: u8 = 6;
const A: u8 = 7;
const BC: u8 = 0;
const DE: u8 = 1;
pub const HL: u8 = 2;
pub const SP: u8 = 3;

// Numbers of the arithmetic operations that also work on pairs.
pub const ADD: u8 = 0;
const ADC: u8 = 1;
pub const SBC: u8 = 3;

/// The base opcode of `bit`, as opposed to `res` and `set`.
const BIT: u8 = 0x40;

/// The conditions, in the order of their numbers in opcodes.
pub const CONDITIONS: [&str; 8] = ["nz", "z", "nc", "c", "po", "pe", "p", "m"];

/// The prefix that puts IX or IY in the place of HL, if there is one.
pub type Index = Option<u8>;

#[derive(Clone, Copy)]
pub enum Operand {
    /// An 8-bit register, `(hl)` or `(ix+d)`: its number, its index prefix and its displacement.
    Byte(u8, Index, Option<Value>),
    Pair(u8, Index),
    /// `(bc)`, `(de)` or `(sp)`.
    AtPair(u8),
    /// The port `(c)`.
    AtC,
    Af,
    ShadowAf,
    I,
    R,
    /// The `f` of `in f,(c)`.
    Flags,
    Condition(u8),
    Number(Value),
    /// An address or a port in brackets: `(nn)`.
    At(Value),
}

/// A numeric operand, which either follows the opcode or is merged into its bits.
#[derive(Clone, Copy)]
pub enum Argument {
    Byte(Value),
    Word(Value),
    Relative(Value),
    Bit(Value),
    Restart(Value),
    InterruptMode(Value),
    /// The operand of `out (c),0`, which is checked but not encoded.
    Zero(Value),
}

/// An instruction whose opcode is chosen, but whose values have not been checked against their
/// ranges.
#[derive(Default)]
pub struct Code {
    pub index: Index,
    /// The prefix &CB or &ED, which selects another table of opcodes.
    pub page: Option<u8>,
    pub opcode: u8,
    /// This is `None` without an indexed operand, and `Some(None)` for a bare `(ix)`.
    pub displacement: Option<Option<Value>>,
    pub argument: Option<Argument>,
}

fn op(opcode: u8) -> Code {
    Code {
        opcode,
        ..Code::default()
    }
}

fn extended(opcode: u8) -> Code {
    Code {
        page: Some(ED_PREFIX),
        ..op(opcode)
    }
}

impl Code {
    fn with(self, argument: Argument) -> Self {
        let argument = Some(argument);
        Self { argument, ..self }
    }

    /// Adds the prefix and the displacement that the operand calls for.
    fn on(mut self, operand: Operand) -> Self {
        if let Byte(_, index @ Some(_), _) | Pair(_, index @ Some(_)) = operand {
            self.index = index;
        }
        if let Byte(AT_HL, Some(_), displacement) = operand {
            self.displacement = Some(displacement);
        }
        self
    }
}

use Operand::*;

/// Chooses an instruction's encoding, or returns `None` if the Z80 has no such instruction.
pub fn encode(mnemonic: Mnemonic, operands: &[Operand]) -> Option<Code> {
    use {Argument as Arg, Mnemonic as M};
    Some(match (mnemonic, operands) {
        (M::Plain(opcode), []) => op(opcode),
        (M::Extended(opcode), []) => extended(opcode),
        (M::Ld, &[to, from]) => load(to, from)?,
        (M::Arithmetic(kind), _) => arithmetic(kind, operands)?,
        (M::Inc, &[it @ Byte(r, ..)]) => op(0x04 | r << 3).on(it),
        (M::Dec, &[it @ Byte(r, ..)]) => op(0x05 | r << 3).on(it),
        (M::Inc, &[it @ Pair(p, _)]) => op(0x03 | p << 4).on(it),
        (M::Dec, &[it @ Pair(p, _)]) => op(0x0B | p << 4).on(it),
        (M::Shift(kind), _) => shift_or_bit(kind << 3, operands)?,
        (M::Bit(BIT), [_, _, _]) => return None,
        (M::Bit(base), [Number(n) | At(n), rest @ ..]) => {
            shift_or_bit(base, rest)?.with(Arg::Bit(*n))
        }
        (M::Stack(base), &[it @ Pair(p @ (BC | DE | HL), _)]) => op(base | p << 4).on(it),
        (M::Stack(base), [Af]) => op(base | 0x30),
        (M::Ex, [Af, Af | ShadowAf]) => op(0x08),
        (M::Ex, [Pair(DE, _), Pair(HL, None)] | [Pair(HL, None), Pair(DE, _)]) => op(0xEB),
        (M::Ex, &[AtPair(SP), it @ Pair(HL, _)] | &[it @ Pair(HL, _), AtPair(SP)]) => {
            op(0xE3).on(it)
        }
        (M::Jp, &[Number(to)]) => op(0xC3).with(Arg::Word(to)),
        (M::Jp, &[Condition(c), Number(to)]) => op(0xC2 | c << 3).with(Arg::Word(to)),
        (M::Jp, &[Byte(AT_HL, index, None) | Pair(HL, index)]) => op(0xE9).on(Pair(HL, index)),
        (M::Jr, &[Number(to)]) => op(0x18).with(Arg::Relative(to)),
        (M::Jr, &[Condition(c @ 0..4), Number(to)]) => op(0x20 | c << 3).with(Arg::Relative(to)),
        (M::Djnz, &[Number(to)]) => op(0x10).with(Arg::Relative(to)),
        (M::Call, &[Number(to)]) => op(0xCD).with(Arg::Word(to)),
        (M::Call, &[Condition(c), Number(to)]) => op(0xC4 | c << 3).with(Arg::Word(to)),
        (M::Ret, []) => op(0xC9),
        (M::Ret, [Condition(c)]) => op(0xC0 | c << 3),
        (M::Rst, &[Number(n)]) => op(0xC7).with(Arg::Restart(n)),
        (M::Im, &[Number(n)]) => extended(0x46).with(Arg::InterruptMode(n)),
        (M::In, &[Byte(A, ..), At(port)]) => op(0xDB).with(Arg::Byte(port)),
        (M::In, &[Byte(r, None, _), AtC]) if r != AT_HL => extended(0x40 | r << 3),
        (M::In, [AtC] | [Flags, AtC]) => extended(0x70),
        (M::Out, &[At(port), Byte(A, ..)]) => op(0xD3).with(Arg::Byte(port)),
        (M::Out, &[AtC, Byte(r, None, _)]) if r != AT_HL => extended(0x41 | r << 3),
        (M::Out, &[AtC, Number(n)]) => extended(0x71).with(Arg::Zero(n)),
        _ => return None,
    })
}

fn load(to: Operand, from: Operand) -> Option<Code> {
    use Argument as Arg;
    let code = match (to, from) {
        (Byte(to_number, to_index, _), Byte(from_number, from_index, _)) => {
            // An instruction has one index prefix. It applies to (HL) if that is an operand, and
            // otherwise to both H and L.
            let is_possible = match (to_number, from_number) {
                (AT_HL, AT_HL) => false,
                (AT_HL, _) => from_index.is_none(),
                (_, AT_HL) => to_index.is_none(),
                (H | L, H | L) => to_index == from_index,
                _ => true,
            };
            is_possible.then(|| op(0x40 | to_number << 3 | from_number))?
        }
        (Byte(r, ..), Number(n)) => op(0x06 | r << 3).with(Arg::Byte(n)),
        (Byte(A, ..), AtPair(p @ (BC | DE))) => op(0x0A | p << 4),
        (AtPair(p @ (BC | DE)), Byte(A, ..)) => op(0x02 | p << 4),
        (Byte(A, ..), At(address)) => op(0x3A).with(Arg::Word(address)),
        (At(address), Byte(A, ..)) => op(0x32).with(Arg::Word(address)),
        (I, Byte(A, ..)) => extended(0x47),
        (R, Byte(A, ..)) => extended(0x4F),
        (Byte(A, ..), I) => extended(0x57),
        (Byte(A, ..), R) => extended(0x5F),
        (Pair(p, _), Number(n)) => op(0x01 | p << 4).with(Arg::Word(n)),
        (Pair(HL, _), At(address)) => op(0x2A).with(Arg::Word(address)),
        (At(address), Pair(HL, _)) => op(0x22).with(Arg::Word(address)),
        (Pair(p, _), At(address)) => extended(0x4B | p << 4).with(Arg::Word(address)),
        (At(address), Pair(p, _)) => extended(0x43 | p << 4).with(Arg::Word(address)),
        (Pair(SP, _), Pair(HL, _)) => op(0xF9),
        _ => return None,
    };
    Some(code.on(to).on(from))
}

fn arithmetic(kind: u8, operands: &[Operand]) -> Option<Code> {
    Some(match (kind, operands) {
        (_, &[it @ Byte(r, ..)] | &[Byte(A, ..), it @ Byte(r, ..)]) => {
            op(0x80 | kind << 3 | r).on(it)
        }
        (_, &[Number(n)] | &[Byte(A, ..), Number(n)]) => {
            op(0xC6 | kind << 3).with(Argument::Byte(n))
        }
        (_, [Pair(HL, to), Pair(HL, from)]) if to != from => return None,
        (ADD, &[it @ Pair(HL, _), Pair(p, _)]) => op(0x09 | p << 4).on(it),
        (ADC, [Pair(HL, None), Pair(p, _)]) => extended(0x4A | p << 4),
        (SBC, [Pair(HL, None), Pair(p, _)]) => extended(0x42 | p << 4),
        _ => return None,
    })
}

/// Encodes a shift or a bit instruction, which have the prefix &CB. The undocumented form `rlc
/// (ix+d),b` also copies its result to a register.
fn shift_or_bit(base: u8, operands: &[Operand]) -> Option<Code> {
    let code = match *operands {
        [it @ (Byte(r, None, _) | Byte(r @ AT_HL, ..))] => op(base | r).on(it),
        [it @ Byte(AT_HL, Some(_), _), Byte(r, None, _)] if r != AT_HL => op(base | r).on(it),
        _ => return None,
    };
    let page = Some(CB_PREFIX);
    Some(Code { page, ..code })
}

/// Lists the operands that a mnemonic takes, for the hint of an error message.
pub fn usage(mnemonic: Mnemonic) -> &'static str {
    use Mnemonic as M;
    match mnemonic {
        M::Plain(_) | M::Extended(_) => "no operands",
        M::Ld => {
            "r,r  r,n  r,(hl)  (hl),r  (hl),n  rr,nn  rr,(nn)  (nn),rr  sp,hl; \
             only a goes with (bc), (de), (nn), i and r"
        }
        M::Arithmetic(ADD | ADC | SBC) => "a,r  a,n  a,(hl)  a,(ix+d)  hl,rr",
        M::Arithmetic(_) => "r  n  (hl)  (ix+d)",
        M::Inc | M::Dec => "r  rr  (hl)  (ix+d)",
        M::Shift(_) => "r  (hl)  (ix+d)",
        M::Bit(_) => "n,r  n,(hl)  n,(ix+d)",
        M::Stack(_) => "af  bc  de  hl  ix  iy",
        M::Ex => "af,af'  de,hl  (sp),hl  (sp),ix  (sp),iy",
        M::Jp => "nn  condition,nn  (hl)  (ix)  (iy)",
        M::Jr => "nn  nz,nn  z,nn  nc,nn  c,nn",
        M::Djnz => "an address",
        M::Call => "nn  condition,nn",
        M::Ret => "nothing, or one of nz z nc c po pe p m",
        M::Rst | M::Im => "a number",
        M::In => "a,(n)  r,(c)",
        M::Out => "(n),a  (c),r  (c),0",
    }
}
