//! Expands the shorthands of rasm and sjasmplus, such as `ld de,hl`, into the Z80's instructions.

use crate::asm::Dialect::{self, Rasm, Sjasmplus};
use crate::asm::assembler::{Assembler, Outcome, Stop};
use crate::asm::encode::{ADD, AT_HL, HL, Operand, SBC, SP};
use crate::asm::expression::{COUNT, Value};
use crate::asm::keyword::Mnemonic as M;
use Operand::{Byte, Number, Pair};

type Instructions = Vec<(M, Vec<Operand>)>;

// The numbers by which opcodes name these operations.
const SUB: u8 = 2;
const AND: u8 = 4;
const OR: u8 = 6;
const CP: u8 = 7;
const RL: u8 = 2;
const RR: u8 = 3;
const SLA: u8 = 4;
const SRA: u8 = 5;
const SLL: u8 = 6;
const SRL: u8 = 7;

const POP: M = M::Stack(0xC1);
const PUSH: M = M::Stack(0xC5);
const ACCUMULATOR: Operand = Byte(7, None, None);

impl Assembler<'_> {
    /// The instructions that this one stands for, if it is a shorthand of the dialect.
    pub fn shorthand(
        &mut self,
        mnemonic: M,
        operands: &[Operand],
    ) -> Outcome<Option<Instructions>> {
        let zero = Value {
            number: Some(0),
            fraction: 0.0,
            place: self.pass.statement,
        };
        match (self.dialect, operands) {
            (Rasm, &[Number(count)]) if takes_a_count(mnemonic) => {
                let count = self.check_range(count, COUNT).ok_or(Stop::Statement)?;
                Ok(Some(vec![(mnemonic, Vec::new()); count as usize]))
            }
            (Rasm | Sjasmplus, _) => Ok(expansion(self.dialect, mnemonic, operands, zero)),
            _ => Ok(None),
        }
    }
}

/// Whether rasm can repeat this instruction, as in `nop 4`: `nop`, `halt`, the rotations of A, and
/// the block instructions that do not repeat by themselves.
fn takes_a_count(mnemonic: M) -> bool {
    matches!(
        mnemonic,
        M::Plain(0x00 | 0x76 | 0x07 | 0x0F | 0x17 | 0x1F) | M::Extended(0xA0..=0xAB)
    )
}

/// The high and the low register of a pair other than SP.
fn halves(pair: Operand) -> Option<[Operand; 2]> {
    match pair {
        Pair(number, index) if number != SP => {
            Some([0, 1].map(|half| Byte(2 * number + half, index, None)))
        }
        _ => None,
    }
}

fn expansion(
    dialect: Dialect,
    mnemonic: M,
    operands: &[Operand],
    zero: Value,
) -> Option<Instructions> {
    let in_groups = |size| {
        operands
            .chunks(size)
            .map(|it| (mnemonic, it.to_vec()))
            .collect()
    };
    Some(match (dialect, mnemonic, operands) {
        (_, M::Inc | M::Dec, [_, _, ..]) => in_groups(1),
        (Sjasmplus, M::Ld, [_, _, _, _, ..]) => in_groups(2),
        (Sjasmplus, M::Arithmetic(SUB), &[to @ Pair(HL, None), from @ Pair(..)]) => vec![
            (M::Arithmetic(OR), vec![ACCUMULATOR]),
            (M::Arithmetic(SBC), vec![to, from]),
        ],
        // So `sub a,b` is `sub a` and then `sub b`.
        (Sjasmplus, M::Arithmetic(SUB | AND..=CP), [_, _, ..]) => in_groups(1),
        (Sjasmplus, M::Shift(SLA), &[pair @ Pair(HL, None)]) => {
            vec![(M::Arithmetic(ADD), vec![pair, pair])]
        }
        (_, M::Shift(kind), &[pair]) => {
            let [high, low] = halves(pair)?;
            match kind {
                RL | SLA | SLL => vec![(mnemonic, vec![low]), (M::Shift(RL), vec![high])],
                RR | SRA | SRL => vec![(mnemonic, vec![high]), (M::Shift(RR), vec![low])],
                _ => return None,
            }
        }
        (_, M::Ld, &[to, from]) => load_pair(dialect, to, from, zero)?,
        _ => return None,
    })
}

fn load_pair(dialect: Dialect, to: Operand, from: Operand, zero: Value) -> Option<Instructions> {
    let load = |to, from| (M::Ld, vec![to, from]);
    let (pair, memory, is_store) = match (to, from) {
        (Pair(HL, _), Pair(SP, _)) if dialect == Rasm => {
            return Some(vec![
                load(to, Number(zero)),
                (M::Arithmetic(ADD), vec![to, from]),
            ]);
        }
        (Pair(HL, one), Pair(HL, other)) if one != other => {
            return (dialect == Sjasmplus).then(|| vec![(PUSH, vec![from]), (POP, vec![to])]);
        }
        (Pair(..), Pair(..)) => {
            let ([to_high, to_low], [high, low]) = (halves(to)?, halves(from)?);
            return Some(vec![load(to_high, high), load(to_low, low)]);
        }
        (Pair(_, None), Byte(AT_HL, ..)) => (to, from, false),
        (Byte(AT_HL, ..), Pair(_, None)) => (from, to, true),
        _ => return None,
    };
    let [high, low] = halves(pair)?;
    let transfer = |register, memory| match is_store {
        true => load(memory, register),
        false => load(register, memory),
    };
    match memory {
        Byte(_, index @ Some(_), displacement) => {
            let mut next = displacement.unwrap_or(zero);
            next.number = next.number.map(|it| it.saturating_add(1));
            let mut both = vec![
                transfer(low, memory),
                transfer(high, Byte(AT_HL, index, Some(next))),
            ];
            if dialect == Rasm {
                both.reverse();
            }
            Some(both)
        }
        _ if dialect == Rasm || matches!(pair, Pair(HL, _)) => None,
        _ => Some(vec![
            transfer(low, memory),
            (M::Inc, vec![Pair(HL, None)]),
            transfer(high, memory),
            (M::Dec, vec![Pair(HL, None)]),
        ]),
    }
}
