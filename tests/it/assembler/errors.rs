//! Faulty source: each fault is told once, at its place, and none hangs or panics.

use super::*;

fn faults(source: &str) -> Vec<String> {
    let faults = assemble(source)
        .err()
        .unwrap_or_else(|| panic!("no fault in: {source}"));
    let tell = |fault: &dedale::internals::diagnostic::Diagnostic| {
        let place = fault
            .span
            .as_ref()
            .map(|it| format!("{}:{}", it.line(), it.column()));
        let hint = fault.hint.as_ref().map_or("", |hint| hint.english());
        format!(
            "{} {} / {hint}",
            place.unwrap_or_default(),
            fault.message.english()
        )
    };
    faults.iter().map(tell).collect()
}

#[test]
fn each_fault_is_told_once_at_its_place() {
    let cases = [
        (
            "start: jp strat",
            "1:11 `strat` is not defined / did you mean `start`?",
        ),
        (
            " ldirr",
            "1:2 `ldirr` is not an instruction, a directive or a macro / did you mean `ldir`?",
        ),
        (" ld a,256", "1:7 256 is out of range for a byte"),
        (
            " ld (ix+128),a",
            "1:8 128 is out of range for a displacement",
        ),
        (" ld de,hl", "1:5 the Z80 has no such `ld`"),
        (" bit 8,a", "1:6 8 is out of range for a bit"),
        (" rst 9", "1:6 a restart is at"),
        (" jr $+130", "1:5 this is 1 byte too far"),
        ("x: nop\nX: nop", "2:1 `x` is already defined"),
        (" db &10 &20", "1:9 expected an operator or a comma"),
        ("given equ 1", "1:1 `given` is already defined"),
        ("hl equ 1", "1:1 `hl` is a register"),
        (" db 1/0", "1:6 division by zero"),
        (" db 1<<70", "1:6 1 << 70 is out of range"),
        (" db 12x", "1:5 `12x` is not a number"),
        (" db \"abc", "1:5 this string has no closing quote"),
        (" db \"é\"", "1:5 `é` is not ASCII"),
        (" db 1,", "1:2 a value is missing"),
        (" db (1", "1:2 `)` is missing"),
        (" db v\nv = 1", "1:5 `v` is used before it is set"),
        ("x equ y\ny equ x", "1:1 `x` has a circular definition"),
        (" ds 1-x\nx: nop", "2:1 `x` never settles"),
        (" db 1\n org 0\n db 2,3", "3:2 this overwrites &0000"),
        (" org &FFFF\n dw 1\n dw 2", "2:2 this goes past &FFFF"),
        (" limit 1\n ds 3", "2:2 this goes past &0001"),
        (
            " assert GIVEN < 7,\"full\"",
            "1:9 assertion failed: full / GIVEN is 7",
        ),
        (" if 1", "1:2 this has no `endif`"),
        (" else", "1:2 this has no `if`"),
        (" macro m\n nop", "1:2 this has no `endm`"),
        ("macro m v\nendm\n m", "3:2 `m` takes 1 argument, not 0"),
        (" call there\n include \"none.asm\"", "2:10 none.asm: "),
        (
            " incbin \"five.bin\",6",
            "1:20 6 is out of range for an offset",
        ),
        (
            " include \"main.asm\"",
            "1:2 includes, macros and loops are nested 64 deep",
        ),
        (
            "macro m\n m\n m\nendm\n m",
            "2:2 includes, macros and loops are nested",
        ),
        (" while 1\n wend", "1:2 the program expands to more than"),
    ];
    let wrong = cases.iter().filter_map(|(source, start)| {
        let found = faults(source);
        (found.len() != 1 || !found[0].starts_with(start))
            .then(|| format!("{source:?}: {found:?}\n"))
    });
    assert_eq!(wrong.collect::<String>(), "");
}

#[test]
fn all_faults_are_told_in_one_run() {
    let found = faults(" ld a,nowhere\n bad\n nop\n db 300");
    let places: Vec<_> = found.iter().map(|it| &it[..3]).collect();
    assert_eq!(places, ["1:7", "2:2", "4:5"]);
}

#[test]
fn a_fault_in_a_macro_shows_the_call() {
    let text = assemble("macro m\n jr far\nendm\n m\nfar equ 999")
        .unwrap_err()
        .to_string();
    assert!(
        text.contains("main.asm:2:5") && text.contains("in this macro call"),
        "{text}"
    );
}

#[test]
fn deep_nesting_is_refused() {
    for opener in ["(", "-", "max("] {
        let source = format!(" db {}1", opener.repeat(50_000));
        assert!(faults(&source)[0].contains("nested too deeply"));
    }
}

#[test]
fn a_jumble_of_words_is_assembled_or_refused_in_words() {
    let words = "ld jr bit rst a hl ix (ix+ ( ) , , : \n \n \n \n x y .z @w m macro endm rept endr if else \
        endif ifdef equ = org ds db dw align limit nocode end local let assert incbin \"five.bin\" \
        0 1 9 &FFFF 9223372036854775807 - * / << % & $ { } ' \" é /* max hi";
    let words: Vec<_> = words.split(' ').collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..10_000 {
        let length = random.usize(1..14);
        let source: Vec<_> = (0..length)
            .map(|_| words[random.usize(..words.len())])
            .collect();
        let source = source.join(" ");
        match assemble(&source) {
            Ok(program) => assert_eq!(program.listing().is_empty(), program.bytes.is_empty()),
            Err(faults) => assert!(faults.to_string().contains("main.asm:"), "{source}"),
        }
    }
}
