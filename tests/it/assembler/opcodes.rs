//! Every instruction, spelt from the bit fields of its opcode: the way back from the assembler's.

use super::*;

const PAIRS: [&str; 4] = ["bc", "de", "hl", "sp"];
const REGISTERS: [&str; 8] = ["b", "c", "d", "e", "h", "l", "(hl)", "a"];

fn pick(words: &str, index: usize) -> String {
    words.split('|').nth(index).unwrap().to_owned()
}

fn fields(opcode: u8) -> (u8, usize, usize) {
    (
        opcode >> 6,
        usize::from(opcode >> 3 & 7),
        usize::from(opcode & 7),
    )
}

/// `NN`, `N` and `E` stand for a word, a byte and a relative address. Empty for a prefix.
fn plain(opcode: u8) -> String {
    let (x, y, z) = fields(opcode);
    let (to, from, pair, is_odd) = (REGISTERS[y], REGISTERS[z], PAIRS[y / 2], y % 2 == 1);
    let condition = pick("nz|z|nc|c|po|pe|p|m", y);
    let arithmetic = pick("add a,|adc a,|sub |sbc a,|and |xor |or |cp ", y);
    let stacked = pair.replace("sp", "af");
    match (x, z) {
        (0, 0) => pick("nop|ex af,af'|djnz E|jr E|jr nz,E|jr z,E|jr nc,E|jr c,E", y),
        (0, 1) if is_odd => format!("add hl,{pair}"),
        (0, 1) => format!("ld {pair},NN"),
        (0, 2) => {
            "ld ".to_owned()
                + &pick(
                    "(bc),a|a,(bc)|(de),a|a,(de)|(NN),hl|hl,(NN)|(NN),a|a,(NN)",
                    y,
                )
        }
        (0, 3) => format!("{} {pair}", pick("inc|dec", y % 2)),
        (0, 4) => format!("inc {to}"),
        (0, 5) => format!("dec {to}"),
        (0, 6) => format!("ld {to},N"),
        (0, _) => pick("rlca|rrca|rla|rra|daa|cpl|scf|ccf", y),
        (1, 6) if y == 6 => "halt".into(),
        (1, _) => format!("ld {to},{from}"),
        (2, _) => arithmetic + from,
        (_, 0) => format!("ret {condition}"),
        (_, 1) if is_odd => pick("ret|exx|jp (hl)|ld sp,hl", y / 2),
        (_, 1) => format!("pop {stacked}"),
        (_, 2) => format!("jp {condition},NN"),
        (_, 3) => pick("jp NN||out (N),a|in a,(N)|ex (sp),hl|ex de,hl|di|ei", y),
        (_, 4) => format!("call {condition},NN"),
        (_, 5) if is_odd => pick("call NN|||", y / 2),
        (_, 5) => format!("push {stacked}"),
        (_, 6) => arithmetic + "N",
        _ => format!("rst {}", y * 8),
    }
}

fn on_bits(opcode: u8, operand: &str) -> String {
    match fields(opcode) {
        (0, y, _) => format!("{} {operand}", pick("rlc|rrc|rl|rr|sla|sra|sll|srl", y)),
        (x, y, _) => format!("{} {y},{operand}", pick("|bit|res|set", x.into())),
    }
}

/// Empty for an opcode that does nothing, or the same as a shorter or a lower one.
fn extended(opcode: u8) -> String {
    let (x, y, z) = fields(opcode);
    let (register, pair) = (REGISTERS[y], PAIRS[y / 2]);
    match (x, z) {
        (1, 0) => format!("in {},(c)", register.replace("(hl)", "f")),
        (1, 1) => format!("out (c),{}", register.replace("(hl)", "0")),
        (1, 2) => format!("{} hl,{pair}", pick("sbc|adc", y % 2)),
        (1, 3) if pair == "hl" => String::new(),
        (1, 3) => pick(&format!("ld (NN),{pair}|ld {pair},(NN)"), y % 2),
        (1, 4) => pick("neg|||||||", y),
        (1, 5) => pick("retn|reti||||||", y),
        (1, 6) => pick("im 0||im 1|im 2||||", y),
        (1, _) => pick("ld i,a|ld r,a|ld a,i|ld a,r|rrd|rld||", y),
        (2, 0..4) if y >= 4 => {
            let names = "ldi|cpi|ini|outi|ldd|cpd|ind|outd|ldir|cpir|inir|otir|lddr|cpdr|indr|otdr";
            pick(names, (y - 4) * 4 + z)
        }
        _ => String::new(),
    }
}

/// The text with IX or IY for HL, and the displacement if it then has one. None if nothing changes.
fn indexed(text: &str, index: &str) -> Option<(String, Option<u8>)> {
    let (mnemonic, operands) = text.split_once(' ').filter(|_| text != "ex de,hl")?;
    let has_displacement = operands.contains("(hl)") && mnemonic != "jp";
    let turn = |operand: &str| match (operand, has_displacement) {
        ("(hl)", true) => format!("({index}-3)"),
        ("(hl)" | "hl", _) => operand.replace("hl", index),
        ("h" | "l", false) => format!("{index}{operand}"),
        _ => operand.to_owned(),
    };
    let turned = operands.split(',').map(turn).collect::<Vec<_>>().join(",");
    (turned != operands).then(|| {
        (
            format!("{mnemonic} {turned}"),
            has_displacement.then_some(0xFD),
        )
    })
}

fn instructions() -> Vec<(String, Vec<u8>)> {
    let mut all = Vec::new();
    for opcode in 0..=u8::MAX {
        let register = REGISTERS[usize::from(opcode & 7)];
        all.push((plain(opcode), vec![opcode]));
        all.push((on_bits(opcode, register), vec![0xCB, opcode]));
        all.push((extended(opcode), vec![0xED, opcode]));
        for (index, prefix) in [("ix", 0xDD), ("iy", 0xFD)] {
            if let Some((text, displacement)) = indexed(&plain(opcode), index) {
                all.push((
                    text,
                    [prefix, opcode].into_iter().chain(displacement).collect(),
                ));
            }
            let text = match register {
                "(hl)" => on_bits(opcode, &format!("({index}+5)")),
                _ if opcode >> 6 == 1 => continue,
                _ => on_bits(opcode, &format!("({index}+5),{register}")),
            };
            all.push((text, vec![prefix, 0xCB, 5, opcode]));
        }
    }
    all.retain(|(text, _)| !text.is_empty());
    for (text, bytes) in &mut all {
        for (mark, value, tail) in [
            ("NN", "1234h", &[0x34, 0x12][..]),
            ("N", "56h", &[0x56]),
            ("E", "$+9", &[7]),
        ] {
            if text.contains(mark) {
                *text = text.replace(mark, value);
                bytes.extend(tail);
            }
        }
    }
    all
}

#[test]
fn every_instruction_makes_its_opcode_in_either_case() {
    let all = instructions();
    // Plain, &CB, &ED, and for each index register the plain and the &CB pages.
    assert_eq!(all.len(), 252 + 256 + 58 + 2 * (85 + 200));
    for (text, expected) in all {
        let both = format!(" {text}\n {}", text.to_uppercase());
        assert_eq!(bytes(&both), expected.repeat(2), "{text}");
    }
}

#[test]
#[ignore]
fn pasmo_makes_the_same_bytes_needs_tools() {
    let pasmo_lacks =
        |text: &String| text.contains("+5),") || ["in f,(c)", "out (c),0"].contains(&&**text);
    let texts: Vec<_> = instructions()
        .into_iter()
        .map(|it| it.0)
        .filter(|it| !pasmo_lacks(it))
        .collect();
    assert_eq!(texts.len(), 798);
    let source: String = texts.iter().map(|text| format!(" {text}\n")).collect();
    assert_eq!(bytes(&source), pasmo(&source));
}

#[test]
fn no_other_pair_of_operands_is_taken_in_silence() {
    let known: Vec<_> = instructions().into_iter().map(|it| it.0).collect();
    let operands = "a b h ixh iyl i bc de hl ix iy sp af (bc) (hl) (sp) (c) (ix-3)".split(' ');
    let respelt = [
        "ex hl,de",
        "ex af,af",
        "ex hl,(sp)",
        "ex ix,(sp)",
        "ex iy,(sp)",
    ];
    for mnemonic in ["ld", "add", "adc", "sbc", "ex", "in", "out", "inc", "jp"] {
        for (first, second) in operands
            .clone()
            .flat_map(|a| operands.clone().map(move |b| (a, b)))
        {
            let text = format!("{mnemonic} {first},{second}");
            let exists = known.contains(&text) || respelt.contains(&&*text);
            assert_eq!(assemble(&format!(" {text}")).is_ok(), exists, "{text}");
        }
    }
}
