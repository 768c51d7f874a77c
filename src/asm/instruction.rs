//! Parses an instruction's operands, and emits the bytes of the encoding that `encode` chooses.

use super::assembler::{Assembler, Outcome};
use super::encode::{self, AT_HL, Argument, C, CB_PREFIX, CONDITIONS, Code, HL, Operand};
use super::expression::{Bounds, Value};
use super::keyword::{Keyword, Mnemonic, Register};
use super::lexer::{self, Token};
use crate::diagnostic::Diagnostic;

fn register(token: &Token) -> Option<Register> {
    match token.keyword()? {
        Keyword::Register(register) => Some(register),
        _ => None,
    }
}

/// The tokens inside the brackets, if one pair encloses the whole operand. So `(1+2)*(3+4)` is a
/// number, and not an address.
fn bracketed(tokens: &[Token]) -> Option<&[Token]> {
    let [open, inside @ .., close] = tokens else {
        return None;
    };
    let mut depth = 0;
    let stays_inside = |token: &Token| {
        depth += i32::from(token.is(b'(')) - i32::from(token.is(b')'));
        depth >= 0
    };
    (open.is(b'(') && close.is(b')') && inside.iter().all(stays_inside)).then_some(inside)
}

impl Assembler<'_> {
    pub fn instruction(&mut self, mnemonic: Mnemonic, word: &Token, rest: &[Token]) -> Outcome {
        let items = lexer::split_at_commas(rest);
        let mut operands = Vec::with_capacity(items.len());
        for item in &items {
            let special = self
                .special_operand(mnemonic, &items)
                .filter(|_| operands.is_empty());
            operands.push(special.map_or_else(|| self.operand(item), Ok)?);
        }
        let shorthand = self.shorthand(mnemonic, &operands)?;
        // In a list such as `ld a,1,b,$`, the `$` would be the address of the second instruction.
        let operands_of_first = if mnemonic == Mnemonic::Ld { 2 } else { 1 };
        let mut later_tokens = items.iter().skip(operands_of_first).copied().flatten();
        if shorthand.is_some() && later_tokens.any(|it| it.is(b'$')) {
            return Err(self.unsupported("`$` in a list of several instructions' operands"));
        }
        let instructions = match (&shorthand, mnemonic) {
            (Some(all), _) => all
                .iter()
                .map(|(it, operands)| (*it, &operands[..]))
                .collect(),
            // `push af,bc` is two instructions.
            (None, Mnemonic::Stack(_)) if !operands.is_empty() => {
                operands.chunks(1).map(|it| (mnemonic, it)).collect()
            }
            (None, _) => vec![(mnemonic, &operands[..])],
        };
        for (mnemonic, operands) in instructions {
            let Some(code) = encode::encode(mnemonic, operands) else {
                return Err(self.report(self.place(rest), |this| {
                    let word = this.text(word.place);
                    let mut hint = format!("`{word}` takes {}", encode::usage(mnemonic));
                    if operands.iter().any(|it| matches!(it, Operand::At(_))) {
                        hint += "; brackets round a whole operand make it an address";
                    }
                    Diagnostic::error("invalid-operands", format!("the Z80 has no such `{word}`"))
                        .hint(hint)
                }));
            };
            self.emit_code(code)?;
        }
        Ok(())
    }

    /// Recognises a first operand that is a condition, or the `f` of `in f,(c)`. Anywhere else,
    /// these words can be the names of symbols.
    fn special_operand(&self, mnemonic: Mnemonic, items: &[&[Token]]) -> Option<Operand> {
        use Mnemonic::{Call, In, Jp, Jr, Ret};
        match (mnemonic, items) {
            (Jp | Jr | Call, [[first], _]) | (Ret, [[first]]) => {
                let name = first.name()?;
                let number = CONDITIONS.iter().position(|it| self.names.is(name, it))?;
                Some(Operand::Condition(number as u8))
            }
            (In, [[first], _]) => self.names.is(first.name()?, "f").then_some(Operand::Flags),
            _ => None,
        }
    }

    fn operand(&mut self, tokens: &[Token]) -> Outcome<Operand> {
        if let [only] = tokens
            && let Some(register) = register(only)
        {
            return Ok(match register {
                Register::Byte(number, index) => Operand::Byte(number, index, None),
                Register::Pair(number, index) => Operand::Pair(number, index),
                Register::Af => Operand::Af,
                Register::ShadowAf => Operand::ShadowAf,
                Register::I => Operand::I,
                Register::R => Operand::R,
            });
        }
        let Some(inside) = bracketed(tokens) else {
            return self.evaluate(tokens).map(Operand::Number);
        };
        let rest = inside.get(1..).unwrap_or_default();
        Ok(match (inside.first().and_then(register), rest) {
            (Some(Register::Pair(HL, index)), []) => Operand::Byte(AT_HL, index, None),
            (Some(Register::Pair(HL, index @ Some(_))), [sign, ..])
                if sign.is(b'+') || sign.is(b'-') =>
            {
                Operand::Byte(AT_HL, index, Some(self.evaluate(rest)?))
            }
            (Some(Register::Pair(number, _)), []) => Operand::AtPair(number),
            (Some(Register::Byte(C, _)), []) => Operand::AtC,
            _ => Operand::At(self.evaluate(inside)?),
        })
    }

    /// Emits an instruction. A value that is wrong or unknown is taken as zero, so that the
    /// instruction keeps its size and later addresses stay right.
    fn emit_code(&mut self, code: Code) -> Outcome {
        let mut opcode = code.opcode;
        let mut tail = Vec::new();
        match code.argument {
            None => {}
            Some(Argument::Byte(value)) => tail.push(self.byte(value)),
            Some(Argument::Word(value)) => tail.extend(self.word(value)),
            Some(Argument::Relative(target)) => tail.push(self.relative(target)),
            Some(Argument::Bit(bit)) => opcode |= self.field(bit, Bounds("a bit", 0..=7)) << 3,
            Some(Argument::Restart(value)) => opcode |= self.restart(value),
            Some(Argument::InterruptMode(value)) => {
                let mode = self.field(value, Bounds("an interrupt mode", 0..=2));
                opcode |= [0x00, 0x10, 0x18][usize::from(mode)];
            }
            Some(Argument::Zero(value)) => _ = self.field(value, Bounds("`out (c)`", 0..=0)),
        }
        let displacement = code.displacement.map(|value| {
            value.map_or(0, |value| {
                self.field(value, Bounds("a displacement", -128..=127))
            })
        });
        let head = match code.page {
            Some(CB_PREFIX) => [code.index, code.page, displacement, Some(opcode)],
            _ => [code.index, code.page, Some(opcode), displacement],
        };
        let bytes: Vec<u8> = head.into_iter().flatten().chain(tail).collect();
        let memory = &mut self.pass.memory;
        memory.instructions.push(memory.address as u16);
        self.emit(&bytes)
    }

    fn field(&mut self, value: Value, bounds: Bounds) -> u8 {
        self.check_range(value, bounds).unwrap_or(0) as u8
    }

    /// The displacement byte of a relative jump to `target`.
    fn relative(&mut self, target: Value) -> u8 {
        let next = self.pass.memory.address as i64 + 2;
        let distance = target.number.map_or(0, |to| to.saturating_sub(next));
        let excess = distance.abs_diff(distance.clamp(-128, 127));
        if excess > 0 {
            self.report(target.place, |_| {
                let bytes = if excess == 1 { "byte" } else { "bytes" };
                Diagnostic::error(
                    "jump-too-far",
                    format!("this is {excess} {bytes} too far for a relative jump"),
                )
                .hint("`jp` reaches any address")
            });
        }
        distance as u8
    }

    /// The address of an `rst`, whose operand is either that address or, as in Amstrad's manuals,
    /// its number from 0 to 7.
    fn restart(&mut self, value: Value) -> u8 {
        match value.number.unwrap_or(0) {
            number @ 0..8 => number as u8 * 8,
            address if address & !0x38 == 0 => address as u8,
            _ => {
                self.error(value.place, "a restart is at 0, 8, &10 and so on up to &38");
                0
            }
        }
    }
}
