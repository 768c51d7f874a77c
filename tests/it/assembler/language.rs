//! What the source can say.

use super::*;

#[track_caller]
fn check(cases: &[(&str, &[u8])]) {
    for (source, expected) in cases {
        assert_eq!(bytes(source), *expected, "{source}");
    }
}

#[test]
fn numbers_and_strings() {
    check(&[
        (
            " db &1B,#1b,$1B,0x1B,1Bh,&H1B,%11011,0b11011,11011b,&X1_1011,33o,27,27d",
            &[27; 13],
        ),
        (r#" db "a;\"\n\x80",'it''s\',"b"+1"#, b"a;\"\n\x80it's\\c"),
        (
            " str \"ok\"\n dw 'A',-2",
            &[b'o', b'k' | 0x80, 65, 0, 0xFE, 0xFF],
        ),
        (" db 1 ; 2\n db 3 // 4\n /* db 5\n */ db 6", &[1, 3, 6]),
    ]);
}

#[test]
fn expressions() {
    check(&[
        (
            " db 2+3*4,(2+3)*4,7/2,7 % 4,7 mod 4,1<<2+1,6&3|8,6^3,~&80,-1",
            &[14, 20, 3, 3, 3, 8, 10, 5, 0x7F, 255],
        ),
        (
            " db 1<2,2<=1,3==3,3!=3,1&&0,1||0,!5,3&1==1",
            &[1, 0, 1, 0, 0, 1, 0, 1],
        ),
        (
            " db hi(&1234),lo(&1234),high 1234h,max(1,5,3),min(4,GIVEN)",
            &[0x12, 0x34, 0x12, 5, 4],
        ),
        (
            "x equ 13\n db x&10,x%10,x & &10,x % 10,(x)&7",
            &[8, 3, 0, 3, 5],
        ),
        (
            " org 5\n db $,$\n ld a,(1+2)*(1+1)\n ld a,(1+2)",
            &[5, 5, 0x3E, 6, 0x3A, 3, 0],
        ),
    ]);
}

#[test]
fn labels_and_symbols() {
    check(&[
        (
            "a1: jr .x\n.x: jr A2.X\na2 nop\n.x jr a1.x",
            &[0x18, 0, 0x18, 1, 0, 0x18, 0xFB],
        ),
        (
            " db size\nsize equ last-first\nfirst: ds 2,9\nlast:",
            &[2, 9, 9],
        ),
        (
            "n = 1\n db n\nn = n*3\n db n\n let n=n+1\n db n",
            &[1, 3, 4],
        ),
        (
            "p: nop : ret : jp p : jp p,p",
            &[0, 0xC9, 0xC3, 0, 0, 0xF2, 0, 0],
        ),
        (" ds gap\nhere: db here\ngap equ 3", &[0, 0, 0, 3]),
    ]);
}

#[test]
fn placing_bytes() {
    check(&[
        (" org 4\n db 1\n org 1\n db 2", &[2, 0, 0, 1]),
        (" org 1\n db 1\n align 4,7\n align 4\n db 2", &[1, 7, 7, 2]),
        (" db 1\n org &8000,1\nx: dw x", &[1, 0, 0x80]),
        (
            " nocode\n org 9\n ds 2\nv: ds 1\n code\n org 9\n db v",
            &[11],
        ),
        (" include \"lib/one.asm\"\n db two", &[1, 2, 1]),
        (
            " incbin \"five.bin\",3\n incbin \"five.bin\",1,1",
            &[13, 14, 11],
        ),
    ]);
}

#[test]
fn conditionals_macros_and_loops() {
    check(&[
        (
            " if 0\n junk ` \"\n if 1\n db 1\n endif\n elseif GIVEN\n db 2\n else\n db 3\n endif",
            &[2],
        ),
        (
            " ifdef GIVEN\n db 1\n endif\n ifndef later\nlater: db 2\n endif",
            &[1, 2],
        ),
        (" if later == 4\n db 1\n endif\nlater equ 4", &[1]),
        (
            "macro wait r,n\n ld r,n\n@l: djnz @l\nendm\n wait b,1\n wait c,2",
            &[6, 1, 0x10, 0xFE, 0x0E, 2, 0x10, 0xFE],
        ),
        (
            "macro m a1,a2\n db a1,a2\nendm\nx equ 3\n m x&1,%11\n m &10,max(1,2)",
            &[1, 3, 16, 2],
        ),
        (
            "macro down n\n if n\n db n\n down (n)-1\n endif\nendm\n down 3",
            &[3, 2, 1],
        ),
        (
            " rept 2,i1\n rept 2,i2\n db i1*2+i2\n endr\n endr",
            &[0, 1, 2, 3],
        ),
        ("n = 1\n while n < 9\n db n\nn = n*2\n wend", &[1, 2, 4, 8]),
        (
            "f: nop\nmacro m\n@a: nop\nendm\n.x: m\n jr .x",
            &[0, 0, 0x18, 0xFD],
        ),
    ]);
}

#[test]
fn maxam_and_rasm_spellings() {
    check(&[
        (
            " nolist\n org &100\n.loop ld a,\"x\":rst 1:jr loop\n text \"a\":rmem 1:word 1",
            &[0x3E, b'x', 0xCF, 0x18, 0xFB, b'a', 0, 1, 0],
        ),
        (
            " macro two v\n defb {v},{v}\n mend\n two 4\n repeat 2,n\n defb n\n rend",
            &[4, 4, 1, 2],
        ),
        (
            " macro none\n nop\n mend\n none (void)\n push af,bc\n ld hx,1\n sub a,b",
            &[0, 0xF5, 0xC5, 0xDD, 0x26, 1, 0x90],
        ),
    ]);
}

#[test]
#[ignore]
fn a_program_in_pasmo_s_dialect_makes_pasmo_s_bytes_needs_tools() {
    let source = r#"
SIZE    EQU 3 SHL 2
count   DEFL 0
        ORG 8000h
pause   MACRO turns, reg
        LOCAL again
        LD reg, turns
again:  DEC reg
        JR NZ, again
        ENDM
begin:  pause SIZE MOD 5, b
        pause HIGH table, c
        REPT 3
count   DEFL count + 2
        DEFB count, LOW (table + count), count AND 6 OR 1
        ENDM
        IF SIZE GT 10
        DEFM "big\n", 'it''s'
        ELSE
        DEFM "small"
        ENDIF
table   DEFW begin, $, -SIZE, NOT 5, %1010, &HFF, #10, 17o
        DEFS 4, 0AAh
        LD A, (IX - SIZE)
        END begin
"#;
    assert_eq!(bytes(source), pasmo(source));
}

#[test]
fn addresses_lead_back_to_lines_and_symbols_to_values() {
    let source = "macro two\n nop\n nop\nendm\n org &100\nMain: ld a,1\n.on: two\n run .on";
    let program = assemble(source).unwrap();
    let lines =
        [0xFF, 0x100, 0x101, 0x103, 0x104].map(|it| program.line_at(it).map(|it| it.line()));
    assert_eq!(lines, [None, Some(6), Some(6), Some(7), None]);
    assert_eq!(
        (program.symbol("main.ON"), program.start()),
        (Some(0x102), 0x102)
    );
    assert_eq!(
        program.symbol_file(),
        "GIVEN equ &0007\nMain equ &0100\nMain.on equ &0102\n"
    );
}
