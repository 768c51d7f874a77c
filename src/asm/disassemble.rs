//! Disassembles one Z80 instruction.
//!
//! An opcode is decoded by its bit fields, `xxyyyzzz`: `x` selects a quarter of the opcode table,
//! and `y` and `z` select an operation or an operand within it.

use super::encode::CONDITIONS;

const REGISTERS: [&str; 8] = ["b", "c", "d", "e", "h", "l", "(hl)", "a"];
const ARITHMETIC: [&str; 8] = [
    "add a,", "adc a,", "sub ", "sbc a,", "and ", "xor ", "or ", "cp ",
];
const SHIFTS: [&str; 8] = ["rlc", "rrc", "rl", "rr", "sla", "sra", "sll", "srl"];
const ACCUMULATOR_OPERATIONS: [&str; 8] =
    ["rlca", "rrca", "rla", "rra", "daa", "cpl", "scf", "ccf"];
const BLOCK_OPERATIONS: [[&str; 4]; 4] = [
    ["ldi", "cpi", "ini", "outi"],
    ["ldd", "cpd", "ind", "outd"],
    ["ldir", "cpir", "inir", "otir"],
    ["lddr", "cpdr", "indr", "otdr"],
];

pub struct Decoded {
    pub text: String,
    pub length: u16,
}

/// Disassembles the instruction at `address`. `read` returns a byte of memory, and `name` the
/// symbol for an address, if it has one. Bytes that no mnemonic would produce are shown as `db`.
pub fn disassemble(
    address: u16,
    read: &dyn Fn(u16) -> u8,
    name: &dyn Fn(u16) -> Option<String>,
) -> Decoded {
    let mut decoder = Decoder {
        read,
        name,
        next: address,
        pair: "hl",
        uses_pair: false,
    };
    let text = decoder.instruction();
    let length = decoder.next.wrapping_sub(address);
    let bytes = (0..length).map(|at| format!("&{:02X}", read(address.wrapping_add(at))));
    Decoded {
        text: text.unwrap_or_else(|| format!("db {}", Vec::from_iter(bytes).join(","))),
        length,
    }
}

struct Decoder<'a> {
    read: &'a dyn Fn(u16) -> u8,
    name: &'a dyn Fn(u16) -> Option<String>,
    next: u16,
    /// `hl`, or the index register that a prefix has put in its place.
    pair: &'static str,
    /// Whether the instruction has used `pair`. If it has not, an index prefix has no effect.
    uses_pair: bool,
}

/// Splits an opcode into its fields `x`, `y` and `z`.
fn fields(opcode: u8) -> (u8, usize, usize) {
    (opcode >> 6, (opcode >> 3 & 7).into(), (opcode & 7).into())
}

impl Decoder<'_> {
    fn take(&mut self) -> u8 {
        let byte = (self.read)(self.next);
        self.next = self.next.wrapping_add(1);
        byte
    }

    fn byte(&mut self) -> String {
        format!("&{:02X}", self.take())
    }

    fn address(&self, address: u16) -> String {
        (self.name)(address).unwrap_or_else(|| format!("&{address:04X}"))
    }

    fn word(&mut self) -> String {
        let word = u16::from_le_bytes([self.take(), self.take()]);
        self.address(word)
    }

    fn relative(&mut self) -> String {
        let distance = self.take() as i8;
        self.address(self.next.wrapping_add_signed(distance.into()))
    }

    fn hl(&mut self) -> &'static str {
        self.uses_pair = true;
        self.pair
    }

    /// The register pair that `y` selects. The fourth is `last`, which is SP or AF depending on the
    /// opcode.
    fn pair(&mut self, y: usize, last: &'static str) -> &'static str {
        match y / 2 {
            0 => "bc",
            1 => "de",
            2 => self.hl(),
            _ => last,
        }
    }

    fn register(&mut self, code: usize) -> String {
        match code {
            4 | 5 if self.pair != "hl" => format!("{}{}", self.hl(), REGISTERS[code]),
            6 if self.pair != "hl" => format!("({}{:+})", self.hl(), self.take() as i8),
            _ => REGISTERS[code].into(),
        }
    }

    fn instruction(&mut self) -> Option<String> {
        let first = self.take();
        self.pair = match first {
            0xDD => "ix",
            0xFD => "iy",
            _ => return self.after_index_prefix(first),
        };
        let (after_prefix, opcode) = (self.next, self.take());
        let text = self.after_index_prefix(opcode);
        if !self.uses_pair || opcode == 0xED {
            self.next = after_prefix;
            return None;
        }
        text
    }

    fn after_index_prefix(&mut self, opcode: u8) -> Option<String> {
        Some(match fields(opcode) {
            _ if opcode == 0xCB => return self.bits(),
            _ if opcode == 0xED => return self.extended(),
            _ if opcode == 0xDD || opcode == 0xFD => return None,
            (0, y, z) => self.first_quarter(y, z),
            (1, 6, 6) => "halt".into(),
            (1, 6, z) => format!("ld {},{}", self.register(6), REGISTERS[z]),
            (1, y, 6) => format!("ld {},{}", REGISTERS[y], self.register(6)),
            (1, y, z) => format!("ld {},{}", self.register(y), self.register(z)),
            (2, y, z) => format!("{}{}", ARITHMETIC[y], self.register(z)),
            (_, y, z) => self.last_quarter(y, z),
        })
    }

    fn first_quarter(&mut self, y: usize, z: usize) -> String {
        match (z, y) {
            (0, 0) => "nop".into(),
            (0, 1) => "ex af,af'".into(),
            (0, 2) => format!("djnz {}", self.relative()),
            (0, 3) => format!("jr {}", self.relative()),
            (0, _) => format!("jr {},{}", CONDITIONS[y - 4], self.relative()),
            (1, 0 | 2 | 4 | 6) => format!("ld {},{}", self.pair(y, "sp"), self.word()),
            (1, _) => format!("add {},{}", self.hl(), self.pair(y, "sp")),
            (2, 0 | 2) => format!("ld ({}),a", self.pair(y, "")),
            (2, 1 | 3) => format!("ld a,({})", self.pair(y, "")),
            (2, 4) => format!("ld ({}),{}", self.word(), self.hl()),
            (2, 5) => format!("ld {},({})", self.hl(), self.word()),
            (2, 6) => format!("ld ({}),a", self.word()),
            (2, _) => format!("ld a,({})", self.word()),
            (3, _) => format!("{} {}", ["inc", "dec"][y % 2], self.pair(y, "sp")),
            (4, _) => format!("inc {}", self.register(y)),
            (5, _) => format!("dec {}", self.register(y)),
            (6, _) => format!("ld {},{}", self.register(y), self.byte()),
            _ => ACCUMULATOR_OPERATIONS[y].into(),
        }
    }

    fn last_quarter(&mut self, y: usize, z: usize) -> String {
        match (z, y) {
            (0, _) => format!("ret {}", CONDITIONS[y]),
            (1, 1) => "ret".into(),
            (1, 3) => "exx".into(),
            (1, 5) => format!("jp ({})", self.hl()),
            (1, 7) => format!("ld sp,{}", self.hl()),
            (1, _) => format!("pop {}", self.pair(y, "af")),
            (2, _) => format!("jp {},{}", CONDITIONS[y], self.word()),
            (3, 0) => format!("jp {}", self.word()),
            (3, 2) => format!("out ({}),a", self.byte()),
            (3, 3) => format!("in a,({})", self.byte()),
            (3, 4) => format!("ex (sp),{}", self.hl()),
            (3, 5) => "ex de,hl".into(),
            (3, _) => ["di", "ei"][y % 2].into(),
            (4, _) => format!("call {},{}", CONDITIONS[y], self.word()),
            (5, 1) => format!("call {}", self.word()),
            (5, _) => format!("push {}", self.pair(y, "af")),
            (6, _) => format!("{}{}", ARITHMETIC[y], self.byte()),
            _ => format!("rst &{:02X}", 8 * y),
        }
    }

    /// Decodes what follows the prefix &CB. After an index prefix, the displacement comes before
    /// the opcode, and a register may receive a copy of the result.
    fn bits(&mut self) -> Option<String> {
        let indexed = (self.pair != "hl").then(|| self.register(6));
        let (x, y, z) = fields(self.take());
        let operand = match indexed {
            None => REGISTERS[z].into(),
            Some(place) if z == 6 => place,
            Some(_) if x == 1 => return None,
            Some(place) => format!("{place},{}", REGISTERS[z]),
        };
        Some(match x {
            0 => format!("{} {operand}", SHIFTS[y]),
            _ => format!(
                "{} {y},{operand}",
                ["bit", "res", "set"][usize::from(x) - 1]
            ),
        })
    }

    fn extended(&mut self) -> Option<String> {
        Some(match fields(self.take()) {
            (1, 6, 0) => "in f,(c)".into(),
            (1, y, 0) => format!("in {},(c)", REGISTERS[y]),
            (1, 6, 1) => "out (c),0".into(),
            (1, y, 1) => format!("out (c),{}", REGISTERS[y]),
            (1, y, 2) => format!("{} hl,{}", ["sbc", "adc"][y % 2], self.pair(y, "sp")),
            (1, y @ (0 | 2 | 4 | 6), 3) => format!("ld ({}),{}", self.word(), self.pair(y, "sp")),
            (1, y, 3) => format!("ld {},({})", self.pair(y, "sp"), self.word()),
            (1, 0, 4) => "neg".into(),
            (1, y @ (0 | 1), 5) => ["retn", "reti"][y].into(),
            (1, y @ (0 | 2 | 3), 6) => format!("im {}", y.saturating_sub(1)),
            (1, y @ 0..6, 7) => ["ld i,a", "ld r,a", "ld a,i", "ld a,r", "rrd", "rld"][y].into(),
            (2, y @ 4.., z @ 0..4) => BLOCK_OPERATIONS[y - 4][z].into(),
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::MemoryFiles;

    fn decoded(bytes: &[u8]) -> Decoded {
        let read = |address: u16| bytes[usize::from(address - 0x4000)];
        disassemble(0x4000, &read, &|at| (at == 0x4000).then(|| "start".into()))
    }

    #[test]
    fn every_opcode_assembles_back_to_its_bytes() {
        let prefixes: [&[u8]; 7] = [
            &[],
            &[0xCB],
            &[0xED],
            &[0xDD],
            &[0xFD],
            &[0xDD, 0xCB, 5],
            &[0xFD, 0xCB, 0x80],
        ];
        for (prefix, opcode) in prefixes
            .iter()
            .flat_map(|&it| (0..=255).map(move |opcode| (it, opcode)))
        {
            let bytes = [prefix, &[opcode, 0xF4, 0x12, 0x34]].concat();
            let Decoded { text, length } = decoded(&bytes);
            let files = MemoryFiles::default().with("a", format!(" org &4000\n {text}"));
            let program = crate::asm::assemble("a".as_ref(), &files, &[]);
            let program = program.unwrap_or_else(|errors| panic!("{errors}"));
            // These two instructions also have a shorter encoding, which the assembler prefers.
            let has_shorter_form = prefix == [0xED] && matches!(opcode, 0x63 | 0x6B);
            assert!(
                has_shorter_form || program.bytes == bytes[..length.into()],
                "{text}"
            );
        }
    }

    #[test]
    fn it_names_addresses_and_spells_out_what_is_no_instruction() {
        assert_eq!(decoded(&[0x10, 0xFE]).text, "djnz start");
        assert_eq!(decoded(&[0xDD, 0x66, 0xFF]).text, "ld h,(ix-1)");
        assert_eq!(decoded(&[0xFD, 0x00]).text, "db &FD");
        assert_eq!(decoded(&[0xED, 0x00]).text, "db &ED,&00");
    }
}
