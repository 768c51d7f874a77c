//! Programs and symbols that other toolchains have built. The samples have the forms that rasm 3,
//! sjasmplus 1.2x, pasmo 0.5 and SDCC 4.2 write.

use super::console::{says_in_order, session};
use super::stops::{OVERLAYS, run};
use crate::support::{Folder, stderr, stdout};
use dedale::internals::debug::{Debugger, console};
use dedale::internals::files::MemoryFiles;
use dedale::internals::media::sna::Chunk;
use dedale::internals::session::{Session, Setup, Software, SymbolTable};

#[test]
fn each_toolchain_s_symbols_are_read() {
    for text in [
        "DRAW #4008 B0 L\nSPEED #3 B0 A\n",
        "DRAW #4008\r\nSPEED #0003\r\n",
        "label DRAW 16392 -1;alias SPEED 3;",
        "draw: EQU 0x00004008\nspeed: EQU 0x00000003\n",
        "draw\t\tEQU 04008H\nspeed\t\tEQU 00003H\n",
        "; ours\n\ndraw equ &4008\nspeed equ &0003 ; pixels\nlow equ -&0001\n",
        "DEF s__CODE 0x4000\nDEF _draw 0x4008\nDEF _speed 0x3\nLOAD c.ihx\n",
        "\x0cASxxxx Linker V03.00,  page 1.\n_CODE    00004000    00000012 =  18. bytes\n\
         \n      Value  Global\n     00004008  _draw      c\n     00000003  _speed\n",
    ] {
        let files = MemoryFiles::default().with("s", text);
        let table = SymbolTable::read(&["s".into()], &files).unwrap_or_else(|it| panic!("{it}"));
        let values = ["draw", "speed"].map(|name| table.find(name).map(|it| it.value));
        assert_eq!(values, [Some(0x4008), Some(3)], "{text}");
    }
    for (text, code) in [
        ("", "no-symbols"),
        ("02:0123 draw", "invalid-symbol-file"),
        ("draw equ &4000\n ld a,1", "invalid-symbol-file"),
        (
            "\x0cASxxxx Assembler V02.00\n  0 _draw  000008 GR",
            "invalid-symbol-file",
        ),
    ] {
        let files = MemoryFiles::default().with("s", text);
        assert_eq!(
            SymbolTable::read(&["s".into()], &files).unwrap_err().code,
            code
        );
    }
}

const GREETER: &str =
    " org &4000\n run start\nletter: db CODE\nstart: ld a,(letter)\nsay: jp &BB5A";

#[test]
fn a_binary_is_run_debugged_and_tested_by_its_symbols() {
    let replay = "load raw.bin\nwait 1 frame\nexpect mem letter = 65";
    let folder = Folder::new()
        .with("a.asm", GREETER)
        .with("a.replay", replay);
    let dedale = |line: &str| folder.dedale(&Vec::from_iter(line.split(' ')));
    dedale("asm a.asm -D CODE=65 -o raw.bin --symbols a.sym").success();
    dedale("asm a.asm -D CODE=66 -o headed.bin --header").success();
    for (arguments, printed) in [
        ("raw.bin --load 0x4000 --entry start --symbols a.sym", "A\n"),
        ("headed.bin", "B\n"),
        ("a.asm -D CODE=1 -D CODE=67", "C\n"),
    ] {
        let run = dedale(&format!("run {arguments} --frames 5"));
        assert_eq!(stdout(run.success()), printed);
    }
    dedale("test a.replay --load 0x4000 --entry 0x4001 --symbols a.sym").success();
    let mut debug = folder.command(&["debug", "headed.bin", "--symbols", "a.sym"]);
    let run = debug.write_stdin("break say\nc\nback").assert();
    says_in_order(
        &stdout(run.success()),
        &["say: jp &BB5A", "start: ld a,(letter)"],
    );
    for (arguments, cause) in [
        ("raw.bin", "--load"),
        ("raw.bin --load 0xFFFE", "do not fit"),
        ("a.asm --load 0x4000", "only a .bin"),
        (
            "headed.bin --entry stat --symbols a.sym",
            "did you mean `start`",
        ),
        ("headed.bin --symbols a.asm", "a.asm:2"),
    ] {
        let errors = stderr(dedale(&format!("run {arguments} --frames 1")).code(1));
        assert!(errors.contains(cause), "{errors}");
    }
}

fn snapshot_with(chunks: &[(&[u8; 4], &[u8])]) -> Debugger {
    let mut snapshot = session(OVERLAYS).machine().snapshot();
    let chunks = chunks.iter().map(|&(&name, data)| Chunk {
        name,
        data: data.into(),
    });
    snapshot.chunks.extend(chunks);
    Debugger::new(Session::new(Software::Snapshot(snapshot.into()), &Setup::default()).unwrap())
}

#[test]
fn a_snapshot_brings_its_symbols_and_breakpoints_with_their_banks() {
    let remu = b"brk 16384 4;label START 32768 2;label FIRST 16384 4;label SECOND 16384 5;alias SPEED 3;\
        acebreak MEM,WRITE,STOP,addr=16389,mask=65535,size=1,value=1,valmask=255,name=,condition=,step=0;\
        acebreak EXEC,RW,WATCH,addr=0,mask=65535,size=1,value=0,valmask=0,name=,condition=,step=0;";
    let mut debugger = snapshot_with(&[(b"REMU", remu)]);
    assert_eq!(debugger.notes.len(), 1);
    says_in_order(
        &run(
            &mut debugger,
            "c\nc\nprint speed\nbreak second\nback continue\nback continue",
        ),
        &[
            "SECOND+3 wrote &01",
            "Breakpoint 1, &4000\nFIRST: ",
            "\n3 = ",
            "\nSECOND: ",
        ],
    );

    // These older chunks know only whether an address is in the second 64K.
    let symbols = b"\x05START\0\0\0\0\0\0\x80\x00\x09CUT SHORT";
    let mut debugger = snapshot_with(&[
        (b"SYMB", symbols),
        (b"BRKS", b"\x01\x80\x00\0\0\x00\x40\x00\0\0"),
    ]);
    let transcript = run(&mut debugger, "c\nc 1 frame");
    says_in_order(&transcript, &["Breakpoint 1, &8001\nSTART+1: ", "Paused"]);
}

#[test]
fn imported_breakpoints_move_with_a_new_build() {
    let build = |remu: &[u8]| snapshot_with(&[(b"REMU", remu)]);
    let mut debugger = build(b"brk 32768 0;");
    run(&mut debugger, "disable 1\nbreak &5000");
    for (remu, expected) in [
        (b"brk 32768 0;", ["1: &8000 (disabled)", "2: &5000"]),
        (b"brk 32769 0;", ["2: &5000", "3: &8001"]),
    ] {
        assert!(console::start_over(&mut debugger, build(remu).session().clone()).is_empty());
        says_in_order(&run(&mut debugger, "break"), &expected);
        assert_eq!(debugger.breakpoints().len(), 2);
    }
}
