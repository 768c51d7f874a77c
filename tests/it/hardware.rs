//! Hardware warnings, zipped discs, the second drive and CSL scripts.

use crate::support::{Folder, outside, repository, stderr, stdout};
use dedale::internals::cpc::{CrtcType, Frame, Model};
use dedale::internals::files::HostFiles;
use dedale::internals::media::{amsdos, dsk::Disc};
use dedale::internals::session::{Compiled, Session, Setup};
use std::io::Write;

/// Prints `A`, marks page &0201, and stays.
const PROGRAM: [u8; 11] = [
    0x3E, b'A', 0xCD, 0x5A, 0xBB, 0xED, 0x01, 0xED, 0x02, 0x18, 0xFE,
];

const ROUTINES: &str = "
        macro send port,value
        ld bc,port
        ld a,value
        out (c),a
        endm
        org &8000
        jr start
command ld bc,&FB7F
.next   ld a,(hl)
        out (c),a ; the command
        inc hl
        dec e
        jr nz,.next
        ret
pause   dec de
        ld a,d
        or e
        jr nz,pause
        ret
sector  db &46,0,0,0,&C1,2,&C1,&2A,&FF
seek    db &0F,0,42
start   di
";

fn disc() -> Vec<u8> {
    amsdos::bootable(0x8000, 0x8000, &PROGRAM)
        .unwrap()
        .to_bytes()
}

/// What `dedale test` prints for a program whose lines are separated by `|`.
fn test_of(program: &str, options: &[&str]) -> assert_cmd::assert::Assert {
    let source = format!("{ROUTINES} {}\n jr $\n", program.replace('|', "\n "));
    let folder = Folder::new()
        .with("a.asm", source)
        .with("a.dsk", Disc::data_format().to_bytes())
        .with(
            "a.replay",
            "model 464\nload a.asm\ninsert a.dsk\nwait 3 s\n",
        );
    folder.dedale(&[&["test", "a.replay"], options].concat())
}

#[test]
fn each_hazard_is_reported_once_with_its_line() {
    let spin = "send &FA7E,1|ld de,0|call pause|call pause";
    let read = "ld hl,sector|ld e,9|call command";
    let cases = [
        (
            format!("send &FA7E,0|{read}"),
            "before the motor",
            "; the command",
        ),
        (
            format!("{spin}|{read}|ld de,0|call pause|dec c|in d,(c)"),
            "overrun",
            "in d,(c)",
        ),
        (
            "ld hl,seek|ld e,3|call command".into(),
            "past track 41",
            "; the command",
        ),
        (
            "ld bc,&7FC4|out (c),c|ld hl,0|ld de,&4000|ld bc,99|ldir".into(),
            "64K",
            "out (c),c",
        ),
        ("ld bc,&F640|out (c),c".into(), "PSG is read", "out (c),c"),
        (
            "send &F700,&92|ld bc,&F680|out (c),c".into(),
            "PSG is written",
            "out (c),c",
        ),
        (
            "send &F400,0|send &F600,&C0|ld c,&80|out (c),c".into(),
            "idled",
            "out (c),c",
        ),
        ("ld bc,&F780|out (c),c".into(), "port B", "out (c),c"),
        (
            "send &F400,7|send &F600,&C0|send &F600,0|send &F400,&7F|ld bc,&F680|out (c),c".into(),
            "keyboard",
            "out (c),c",
        ),
        (
            "ld hl,0|ld sp,$+7|push hl|nop|inc a|inc a".into(),
            "stack",
            "push hl",
        ),
    ];
    for (program, warning, line) in cases {
        let report = stdout(test_of(&program, &[]).success());
        let is_placed = report.contains("a.asm:") && report.contains(line);
        assert!(report.contains(warning) && is_placed, "{program}: {report}");
        assert_eq!(report.matches("warning:").count(), 1, "{report}");
    }
    test_of("ld bc,&F640|out (c),c", &["--strict"]).code(1);
}

#[test]
fn looking_for_banks_and_stacking_over_finished_code_are_no_hazards() {
    let program = "send &7F00,&C4|ld (&4000),a|send &7F00,&C0|ld sp,$|push hl|push hl";
    test_of(program, &["--strict"]).success();
}

#[test]
fn run_warns_only_when_asked() {
    let folder = Folder::new().with(
        "a.asm",
        " org &8000\n di\n ld bc,&F640\n out (c),c\n jr $\n",
    );
    let errors = |option| stderr(folder.dedale(&["run", "a.asm", "--frames", "1", option]));
    assert_eq!(errors("--headless"), "");
    assert!(errors("--warnings").contains("a.asm:4"));
}

#[test]
fn the_flagship_splits_its_screen_alike_on_every_crtc_and_raises_no_warning() {
    let game = Compiled::load(&repository("examples/ys/ys.avg"), &HostFiles).unwrap();
    let machines = CrtcType::ALL
        .into_iter()
        .zip(Model::ALL.into_iter().cycle());
    let picture = |(crtc, model)| {
        let setup = Setup {
            model,
            crtc,
            warns: true,
            ..Setup::default()
        };
        let session = Session::at_first_prompt(&game, &setup).unwrap();
        assert!(session.hardware_warnings().is_empty(), "{model} {crtc}");
        // The view, the split and the first rows of text, short of the cursor.
        let lines = session.screen_origin().1 + 152;
        session.screenshot().pixels()[..lines * Frame::WIDTH].to_vec()
    };
    let pictures: Vec<_> = machines.map(picture).collect();
    assert!(pictures.iter().all(|picture| *picture == pictures[0]));
}

/// One deflated file, laid out as PKWARE's APPNOTE says.
fn zipped(name: &str, contents: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::DeflateEncoder::new(Vec::new(), Default::default());
    packer.write_all(contents).unwrap();
    let packed = packer.finish().unwrap();
    let long = |number: usize| (number as u32).to_le_bytes();
    let numbers = [
        crc32fast::hash(contents) as usize,
        packed.len(),
        contents.len(),
        name.len(),
    ];
    let fields = [
        &[20, 0, 0, 0, 8, 0, 0, 0, 0, 0],
        numbers.map(long).as_flattened(),
    ]
    .concat();
    let file = [b"PK\x03\x04", &fields[..], name.as_bytes(), &packed].concat();
    let entry = [b"PK\x01\x02\x14\0", &fields[..], &[0; 14], name.as_bytes()].concat();
    let place = [long(entry.len()), long(file.len())].concat();
    [
        &file[..],
        &entry,
        b"PK\x05\x06\0\0\0\0\x01\0\x01\0",
        &place,
        &[0; 2],
    ]
    .concat()
}

#[test]
fn a_zipped_disc_runs_and_a_bad_archive_is_refused() {
    let archive = zipped("Game.DSK", &disc());
    let mut damaged = archive.clone();
    damaged[60] ^= 0x10;
    let folder = Folder::new()
        .with("a.zip", &archive)
        .with("cut.zip", &archive[..100])
        .with("damaged.zip", damaged)
        .with("text.zip", zipped("notes.txt", b"notes"));
    assert!(folder.run("run a.zip --frames 150").ends_with("A\n"));
    folder.refuses("run cut.zip --headless", 1, "not a whole zip");
    folder.refuses("run damaged.zip --headless", 1, "is damaged");
    folder.refuses("run text.zip --headless", 1, "no .dsk");
}

#[test]
fn a_csl_script_saves_the_pages_that_its_program_marks() {
    let script =
        "csl_version 1.0\ncrtc_select 2\nreset;\ndisk_insert 'a.dsk'\nwait 3000000 ; 3 s\n";
    let folder = Folder::new()
        .with("a.dsk", disc())
        .with("a.csl", script)
        .with("bad.csl", "reset\nkey_output '\\(WHAT)'\n");
    assert_eq!(
        folder.run("csl a.csl --screenshots ."),
        "a.csl: 1 pages, 0 right, 0 wrong\n"
    );
    assert!(folder.read("a-0201.txt").contains(&b'A'));
    assert!(folder.read("a-0201.png").starts_with(b"\x89PNG"));
    folder.refuses("csl bad.csl", 1, "bad.csl:2");
}

#[test]
#[ignore = "needs Amstrad's ROMs"]
fn basic_starts_the_only_program_and_saves_to_drive_b_needs_roms() {
    let (mut disc, name) = (Disc::data_format(), "GAME.BIN".parse().unwrap());
    let file = amsdos::binary(&name, 0x8000, 0x8000, &PROGRAM).unwrap();
    amsdos::put(&mut disc, &name, &file, Default::default()).unwrap();
    let folder = Folder::new().with("a.dsk", disc.to_bytes());
    let run = |arguments: &[&str]| {
        let mut command = folder.command(&[&["run", "--headless"], arguments].concat());
        stdout(
            command
                .env("DEDALE_ROMS", outside("DEDALE_ROMS"))
                .assert()
                .success(),
        )
    };
    assert!(run(&["a.dsk"]).ends_with("\nA\n"));
    let save = ["--drive-b", "a.dsk", "--type", "save\"b:new\n"];
    assert!(run(&[&save[..], &["--protect"]].concat()).contains("write protected"));
    run(&save);
    assert!(folder.run("disc list a-changed.dsk").contains("NEW"));
}
