//! Every opcode's duration, against the microseconds measured in chapter 26 of the Compendium.

use super::*;

/// The microseconds of each opcode without a prefix, one digit each, when its condition fails or
/// its loop ends. A dash marks a prefix.
const PLAIN: &str = "
    1322112113221121 3322112133221121 2352112123521121 2342333123421121
    1111112111111121 1111112111111121 1111112111111121 2222221211111121
    1111112111111121 1111112111111121 1111112111111121 1111112111111121
    23333424233-3524 2333342421333-24 2336342421313-24 2331342422313-24";

/// The microseconds of `ED 40` to `ED BF`. The other ED opcodes take 2.
const EXTENDED: &str = "
    4446242344462423 4446242344462423 4446242544462425 4446242244462422
    2222222222222222 2222222222222222 5455222254552222 5455222254552222";

const INDEX_PREFIXES: [u8; 2] = [0xDD, 0xFD];

fn entries(table: &str) -> impl Iterator<Item = Option<u64>> {
    let digits = table.split_whitespace().flat_map(str::chars);
    digits.map(|digit| digit.to_digit(10).map(u64::from))
}

/// The shortest and the longest duration of an instruction, over several flags and counters.
fn durations(idle: &Machine, bytes: &[u8]) -> (u64, u64) {
    let all = [(0x00, 0x0001), (0xFF, 0x0102), (0x00, 0x0202)].map(|(flags, counters)| {
        let mut machine = idle.clone();
        machine.start(&[bytes, &[0; 3]].concat());
        machine.poke(0x9000, 1);
        let registers = machine.registers_mut();
        registers.set_af(flags);
        registers.set_bc(counters);
        registers.set_hl(0x9000);
        machine.wait(1);
        machine.micros()
    });
    (*all.iter().min().unwrap(), *all.iter().max().unwrap())
}

#[test]
fn plain_and_indexed_opcodes() {
    let idle = Machine::idle(CrtcType::Type0);
    for (opcode, micros) in (0..=0xFF).zip(entries(PLAIN)) {
        let Some(micros) = micros else { continue };
        let if_taken = match opcode {
            0x10 | 0x20 | 0x28 | 0x30 | 0x38 => 1,
            _ if opcode & 0xC3 == 0xC0 => 2,
            _ => 0,
        };
        let expected = |added| (micros + added, micros + if_taken + added);
        assert_eq!(durations(&idle, &[opcode]), expected(0), "{opcode:02X}");

        let is_displaced = match opcode {
            0x76 => false,
            0x34..=0x36 | 0x70..=0x77 => true,
            _ => (0x40..0xC0).contains(&opcode) && opcode & 7 == 6,
        };
        for prefix in INDEX_PREFIXES {
            let added = if is_displaced { 3 } else { 1 };
            let measured = durations(&idle, &[prefix, opcode]);
            assert_eq!(measured, expected(added), "{prefix:02X} {opcode:02X}");
        }
    }
}

#[test]
fn bit_opcodes() {
    let idle = Machine::idle(CrtcType::Type0);
    for opcode in 0..=0xFF {
        let in_memory = if opcode >> 6 == 1 { 3 } else { 4 };
        let micros = if opcode & 7 == 6 { in_memory } else { 2 };
        let measured = durations(&idle, &[0xCB, opcode]);
        assert_eq!(measured, (micros, micros), "CB {opcode:02X}");
        for prefix in INDEX_PREFIXES {
            let measured = durations(&idle, &[prefix, 0xCB, 0, opcode]);
            let micros = in_memory + 3;
            assert_eq!(measured, (micros, micros), "{prefix:02X} CB {opcode:02X}");
        }
    }
}

#[test]
fn extended_opcodes() {
    let idle = Machine::idle(CrtcType::Type0);
    let mut listed = entries(EXTENDED).flatten();
    for opcode in 0..=0xFF {
        let micros = match opcode {
            0x40..0xC0 => listed.next().unwrap(),
            _ => 2,
        };
        let longest = if opcode & 0xF4 == 0xB0 { 6 } else { micros };
        let measured = durations(&idle, &[0xED, opcode]);
        assert_eq!(measured, (micros, longest), "ED {opcode:02X}");
    }
}
