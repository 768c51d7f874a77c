//! Source for other assemblers. The expected bytes are those of rasm 3.2.7, sjasmplus 1.23 and pasmo
//! 0.5.3; Maxam's are those of `rasm -m`, or follow from the Z80's opcodes.

use crate::support::{Folder, stderr};
use dedale::internals::asm::{self, Container, Dialect, Program};
use dedale::internals::diagnostic::Diagnostics;
use dedale::internals::files::MemoryFiles;
use dedale::internals::media::amsdos::Header;

fn read(source: &str, dialect: Option<Dialect>) -> Result<Program, Diagnostics> {
    let files = MemoryFiles::default().with("a.asm", source);
    asm::assemble_any("a.asm".as_ref(), &files, &[], dialect)
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

#[track_caller]
fn check(dialect: Option<Dialect>, cases: &[(&str, &str)]) {
    for (source, expected) in cases {
        let program = read(source, dialect).unwrap_or_else(|errors| panic!("{errors}"));
        assert_eq!(hex(&program.bytes), *expected, "{source}");
    }
}

#[rustfmt::skip]
const RASM: &[(&str, &str)] = &[
    (" org 5\n db $,$\n dw $,$", "050607000900"),
    (" db 7/2,-7/2,5/2,0-5/2,1/3*3,", "04fd03fe01"),
    ("x equ 7/2\n db x*2,hi(511.6),floor(2.7),sin(30)*100", "07020232"),
    (" db 1<2,3&1==1,!0+1,'\\n'", "0101020a"),
    (" nop 3\n exa\n ld de,hl\n srl bc\n sla hl\n inc a,b", "00000008545dcb38cb19cb25cb143c04"),
    (" ld de,(ix+2)\n ld hl,sp\n brk", "dd5603dd5e0221000039edff"),
    ("n=1\nlab{n+1}x: db lab2x+1\n n+=2\n db n", "0103"),
    (" macro chan,n\nvol{n}: db {n}*2\n mend\n chan 1\n chan 2\n db vol2", "020401"),
    ("v equ 9\n macro m v\n db v\n endm\n m 1", "09"),
    (" repeat 2,n,5,3\n db n\n rend\n db n", "05080b"),
    (" switch 2\n case 1\n db 1\n case 2\n db 2\n case 3\n db 3\n break\n default\n db 4\n endswitch", "0203"),
    (" nop\n module m\nx: db x\n module off\n db m_x", "000101"),
    (" struct s\na1 db 1\nb1 dw 2\n endstruct\n db s.b1,{sizeof}s,s\n struct s k\n db k.b1", "01030301020004"),
    (" org #100\n db 1\n org #200,$\n db hi($)\n org $\n db hi($)", "010201"),
    (" str 'ab','cd',1,'e'", "61e2636401e5"),
    (" incbin 'a.asm',17,0", "372c30"),
    (" repeat 3,n\n db n\nn=9\n rend", "010a0a"),
    (" switch 5\n default\n db 1\n break\n case 4\n db 3\n case 5\n db 2\n endswitch", "0102"),
];

#[rustfmt::skip]
const SJASMPLUS: &[(&str, &str)] = &[
    (" db 1<2,3&1==1,not 1,high 1234h+1,7/2", "ff03001303"),
    (" ld de,(ix+2)\n ld hl,ix\n ld de,(hl)\n sla hl\n exd", "dd5e02dd5603dde5e15e23562b29eb"),
    (" sub a,b\n sub hl,de\n ld a,1,b,2\n ld a,[5]", "9790b7ed523e0106023a0500"),
    (" define x 1+2\n db x*2\n undefine x\nx: ifndef x\n db x\n endif", "0501"),
    ("Up: nop\nUP: db Up,UP\n dz \"ab\"\n dc \"ab\"", "00000161620061e2"),
    ("1: nop\n jr 1b\n jr 1f\n1: nop", "0018fd180000"),
    (" macro m\n.x: db .x\n endm\na1: m\n m", "0001"),
    ("x: nop\n module m\n db x\nx: nop\n@y: nop\n.z: db .z\n endmodule\n db y.z,m.x", "00020000040402"),
    (" struct s\na1 db 1\nb1 dw 2\n ends\n db s.b1,s\ni1 s 5\n db i1.b1", "010305020003"),
    (" org 1\n disp 9\n db $\n ent\n db $\n dup 2,n\n db n\n edup", "09020001"),
    (" dc 'ab','c',\"d\"", "61e263e4"),
    ("1: nop\n dw 1_b,1_f\n1: nop", "000000050000"),
    (" macro m n,p_2\nv_n: db n\np_2_w: db p_2_w,nn_1\n endm\nnn_1 equ 9\n m 3,q\n db v_3,q_w", "0301090001"),
];

#[rustfmt::skip]
const PASMO: &[(&str, &str)] = &[
    (" db -1+2,1<2,high 1234h+1,not 1+1,1+2 shl 1,1 or 3 xor 1", "fdff12fd0502"),
    (" dw (0-4)/2,256*256/16\n ld a,(ix-1+3)", "fe7f0000dd7efc"),
    ("x: proc\n local y\ny: db y\n endp\n proc\n local y\ny: db y\n endp\nX: db X", "000102"),
    ("n defl 7\n rept 2,n\n db n\n endm\n db n", "000107"),
];

#[test]
fn each_dialect_gives_its_own_assembler_s_bytes() {
    check(Some(Dialect::Rasm), RASM);
    check(Some(Dialect::Sjasmplus), SJASMPLUS);
    check(Some(Dialect::Pasmo), PASMO);
    check(
        Some(Dialect::Maxam),
        &[
            (" db 2+3*4,7/2,1 or 2*2\n dw 0-4/2", "140306fe7f"),
            ("start: ld hl,msg\n.msg db \"a\\n\"", "210300615c6e"),
        ],
    );
}

#[test]
#[ignore]
fn pasmo_agrees_with_the_bytes_expected_of_it_needs_tools() {
    for (source, expected) in PASMO {
        assert_eq!(hex(&super::pasmo(source)), *expected, "{source}");
    }
}

#[test]
fn a_source_shows_its_dialect_by_its_spellings_or_in_a_comment() {
    check(
        None,
        &[
            (" nop 2\n db 7/2", "000004"),
            (" device amstradcpc6128\n db 7/2,1<2", "03ff"),
            (" write direct -1,-1,&c0\n db 2+3*4", "14"),
            (" ld b,9\n again\n djnz again", "060910fe"),
            (" ld a,0 :level\n ld (level-1),a", "3e00320100"),
            (";#dialect=RASM\n dw $,$", "00000200"),
            ("; dialect: WinAPE\n db 2+3*4", "14"),
            ("; dialect: Breton\n db 2+3*4", "0e"),
        ],
    );
}

#[test]
fn no_source_gets_other_bytes_in_silence() {
    for (source, rival) in [
        (" nop\n dw $,$", "rasm"),
        (" nop\n db 2+3*4", "maxam"),
        (" nop\n cp a,5", "sjasmplus"),
        (" nop\n db -1+2", "pasmo"),
        (" nop\n str \"ab\",0", "rasm"),
    ] {
        let text = read(source, None).unwrap().warnings.to_string();
        assert!(
            text.contains(&format!("{rival} would make other bytes")) && text.contains("a.asm:2:2"),
            "{text}"
        );
        assert!(
            read(&format!("{source}\n; dialect: dedale"), None)
                .unwrap()
                .warnings
                .is_empty()
        );
    }
    assert!(read(" ld a,1+2\n ret", None).unwrap().warnings.is_empty());
    for (source, cause) in [
        (" ld de,(ix+2)", "rasm and sjasmplus make different bytes"),
        (
            " nop 2\n lz48\n nop\n lzclose",
            "rasm has this directive, but dedale does not",
        ),
        (" nop 2\n bank 4\n nop", "rasm has banks"),
        (
            " write direct -1,-1,&c4\n nop",
            "writing to a ROM or to a bank",
        ),
        (
            "; dialect: rasm\n macro m v\n db \"{v}\"\n mend\n m 1",
            "does not join",
        ),
        ("; dialect: sjasmplus\n ld a,1,hl,$", "`$` in a list"),
        (" nop\n rett", "`rett` is not an instruction"),
        (" ld b,(5)", "no such `ld`"),
    ] {
        let errors = read(source, None).unwrap_err().to_string();
        assert!(errors.contains(cause), "{errors}");
    }
    assert_eq!(
        read(" nop 2\n rett", None).unwrap().warnings[0].code,
        "unused-bare-label"
    );
}

#[test]
fn each_way_of_saving_gives_its_file() {
    let saved = |source: &str| {
        let program = read(source, None).unwrap_or_else(|errors| panic!("{errors}"));
        let saves = program.saves.into_iter();
        Vec::from_iter(saves.map(|it| (it.name, it.container, it.load, it.entry, hex(&it.bytes))))
    };
    let file = |name: &str, container, load, entry, bytes: &str| {
        (name.to_owned(), container, load, entry, bytes.to_owned())
    };
    assert_eq!(
        saved(" save 'a.bin',9,2,DSK,'out/g.dsk'\n org 8\n db 1,2,3"),
        [file(
            "a.bin",
            Container::Disc("g.dsk".into()),
            9,
            None,
            "0203"
        )]
    );
    assert_eq!(
        saved(" org 8\n write direct \"a:game.bin\",9\n db 1\n org 20\n db 2\n close\n db 3"),
        [file("game.bin", Container::Header, 8, Some(9), "0102")]
    );
    assert_eq!(
        saved(" output b.rom\n size 3\n org 8\n db 1,2\n saveamsdos \"c.bin\",9,1,8"),
        [
            file("c.bin", Container::Header, 9, Some(8), "02"),
            file("b.rom", Container::Raw, 8, None, "010200")
        ]
    );
}

#[test]
fn a_source_writes_only_in_the_output_folder_and_replaces_no_work() {
    let source = " org #4000\n nop 2\n save \"../../x.bin\",#4000,2\n save \"/y.bin\",#4000,1,AMSDOS\n\
        save \"z.bin\",#4000,2,DSK,\"c:\\\\g.dsk\"";
    let folder = Folder::new().with("src/a.asm", source).with("out/keep", "");
    let said = folder.run("asm src/a.asm");
    assert!(
        said.starts_with("read as source for rasm\n") && said.contains("Z.BIN on src"),
        "{said}"
    );
    assert_eq!(folder.read("src/x.bin"), [0, 0]);
    assert_eq!(
        Header::read(&folder.read("src/y.bin")).unwrap().load,
        0x4000
    );
    assert!(!folder.path("src/a.bin").exists());
    folder.run("asm src/a.asm -o out/all.bin");
    assert!(folder.run("disc list out/g.dsk").contains("1 file"));
    assert_eq!(folder.read("out/all.bin"), folder.read("out/x.bin"));

    let saving = |name: &str| format!(" nop 1\n save \"{name}\",0,1");
    let folder = (folder
        .with("b.asm", saving("b.asm"))
        .with("c.asm", saving("notes.txt")))
    .with("d.asm", saving(".profile"))
    .with("e.asm", saving("out"))
    .with(
        "g.asm",
        " nop 2\n save \"a/p.bin\",0,1\n save \"b/p.bin\",0,2",
    )
    .with("notes.txt", "mine");
    folder.refuses("asm g.asm", 1, "would replace another file");
    folder.refuses("asm b.asm", 1, "already reads");
    folder.refuses("asm c.asm", 1, "left as it is");
    folder.refuses("asm d.asm --dialect rasm", 1, "start with a dot");
    folder.refuses("asm e.asm", 1, "a link, a folder or a device");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../escaped.bin", folder.path("out/link.bin")).unwrap();
        let folder = folder.with("out/f.asm", saving("link.bin"));
        folder.refuses("asm out/f.asm", 1, "a link, a folder or a device");
        assert!(!folder.path("escaped.bin").exists());

        let folder = folder.with("gift/a.asm", saving("x.bin"));
        std::os::unix::fs::symlink("../notes.txt", folder.path("gift/.dedale-outputs")).unwrap();
        folder.refuses("asm gift/a.asm", 1, "may not be a link");
        assert_eq!(folder.read("notes.txt"), b"mine");
    }
}

#[test]
fn the_command_shows_the_warning_and_takes_a_dialect() {
    let folder = Folder::new().with("a.asm", " dw $,$");
    let warning = stderr(folder.dedale(&["asm", "a.asm"]).success());
    assert!(warning.contains("`; dialect: rasm`"), "{warning}");
    assert_eq!(folder.read("a.bin"), [0, 0, 0, 0]);
    assert_eq!(
        stderr(
            folder
                .dedale(&["asm", "a.asm", "--dialect", "rasm"])
                .success()
        ),
        ""
    );
    assert_eq!(folder.read("a.bin"), [0, 0, 2, 0]);
}

#[test]
fn a_jumble_of_foreign_words_is_assembled_or_refused_in_words() {
    let words = "ld nop jr 1f 1b de hl (ix+ ( ) , , : \n \n \n \n \nx \n1 x y .z @w m macro endm repeat rend if \
        endif switch case break default endswitch struct ends module define undefine disp ent save write direct \
        output size bank proc endp local equ = += org db dw dz \"a\" 0 1 1.5 &FFFF 9223372036854775807 - * / << \
        % $ { } x{y} {x} {é {sizeof}x [ ] ' sqrt( high";
    let words = Vec::from_iter(words.split(' '));
    let mut random = fastrand::Rng::with_seed(1);
    for dialect in Dialect::FOREIGN.into_iter().cycle().take(2_000) {
        let source =
            Vec::from_iter((0..random.usize(1..14)).map(|_| words[random.usize(..words.len())]));
        let source = format!(" {}", source.join(" "));
        if let Err(errors) = read(&source, Some(dialect)) {
            assert!(errors.to_string().contains("a.asm:"), "{source}");
        }
    }
}
