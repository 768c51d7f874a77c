//! `dedale run`, and sessions of programs that are not games.

use crate::support::{Folder, dedale, outside, stderr, stdout};
use dedale::internals::media::amsdos;
use dedale::internals::media::dsk::Disc;

/// Prints a greeting, then each key in turn between brackets.
pub const ECHO: &str = r#"
        org &4000
start:  ld hl,greeting
.next:  ld a,(hl)
        inc hl
        call &BB5A
        cp 10
        jr nz,.next
.echo:  call &BB06
        ld (last),a
        push af
        ld a,"["
        call &BB5A
        pop af
        cp 32
        call nc,&BB5A
        ld a,"]"
        call &BB5A
        jr .echo
greeting: db "Hello there",13,10
last:   db 0,42
"#;

/// A tone of 62,500 / 142 = 440 Hz on channel A, which is on the left.
const TONE: &str = "
        org &4000
        di
        ld de,&008E
        call set_register
        ld de,&0100
        call set_register
        ld de,&073E
        call set_register
        ld de,&080F
        call set_register
        jr $
set_register:
        ld b,&F4
        out (c),d
        ld bc,&F6C0
        out (c),c
        ld c,0
        out (c),c
        ld b,&F4
        out (c),e
        ld bc,&F680
        out (c),c
        ld c,0
        out (c),c
        ret
";

fn echo_disc() -> Vec<u8> {
    let files = dedale::internals::files::MemoryFiles::default().with("echo.asm", ECHO);
    let program = dedale::internals::asm::assemble("echo.asm".as_ref(), &files, &[]).unwrap();
    let disc = amsdos::bootable(program.origin, program.origin, &program.bytes);
    disc.unwrap().to_bytes()
}

#[test]
fn source_is_assembled_started_and_typed_at() {
    let folder = Folder::new().with("echo.asm", ECHO);
    let run = folder.dedale(&[
        "run",
        "echo.asm",
        "--headless",
        "--frames",
        "60",
        "--type",
        r#"aBé"\n"#,
    ]);
    assert_eq!(stdout(run.success()), "Hello there\n[a][B][e][\"][]\n");
}

#[test]
fn a_program_that_returns_keeps_its_output() {
    let folder = Folder::new().with("a.asm", " org &100\n ld a,33\n jp &BB5A");
    assert_eq!(
        stdout(folder.dedale(&["run", "a.asm", "--headless"]).success()),
        "!\n"
    );
}

#[test]
fn a_missing_firmware_entry_is_named() {
    let folder = Folder::new().with("a.asm", " org &4000\n jp &BC9E");
    assert!(stdout(folder.dedale(&["run", "a.asm", "--headless"]).code(1)).contains("BC9E"));
}

#[test]
fn a_disc_starts_by_itself_and_is_left_as_it_was() {
    let folder = Folder::new().with("echo.dsk", echo_disc());
    let run = folder.dedale(&[
        "run", "echo.dsk", "--frames", "300", "--model", "464", "--crtc", "1",
    ]);
    assert!(stdout(run.success()).ends_with("Hello there\n"));
    assert_eq!(folder.names(), ["echo.dsk"]);
}

#[test]
fn a_snapshot_goes_on_where_the_run_ended() {
    let folder = Folder::new().with("echo.asm", ECHO);
    let save = [
        "--frames",
        "20",
        "--model",
        "464",
        "--save-sna",
        "a.sna",
        "--screenshot",
        "a.png",
    ];
    folder
        .dedale(&[&["run", "echo.asm"], &save[..]].concat())
        .success();
    folder
        .dedale(&[
            "run",
            "a.sna",
            "--frames",
            "5",
            "--render-all",
            "--screenshot",
            "b.png",
        ])
        .success();
    assert!(folder.read("a.png") == folder.read("b.png"));
    let typed = folder.dedale(&["run", "a.sna", "--frames", "20", "--type", "z"]);
    assert_eq!(stdout(typed.success()), "[z]\n");
}

#[test]
fn the_recording_holds_the_programs_tone() {
    let folder = Folder::new().with("tone.asm", TONE);
    folder
        .dedale(&["run", "tone.asm", "--frames", "100", "--wav", "a.wav"])
        .success();
    let mut wav = hound::WavReader::open(folder.path("a.wav")).unwrap();
    assert_eq!((wav.spec().channels, wav.spec().sample_rate), (2, 48_000));
    assert!(
        wav.duration().abs_diff(96_000) < 1_200,
        "{}",
        wav.duration()
    );
    let left: Vec<i16> = wav.samples().step_by(2).map(Result::unwrap).collect();
    let last_second = left[left.len() - 48_000..].windows(2);
    let cycles = last_second
        .filter(|pair| pair[0] < 0 && pair[1] >= 0)
        .count();
    assert!(cycles.abs_diff(440) <= 1, "{cycles} Hz");
}

#[test]
fn piped_lines_are_typed_at_any_program() {
    let folder = Folder::new().with("echo.asm", ECHO);
    let run = folder
        .command(&["run", "echo.asm", "--terminal"])
        .write_stdin("hi\r\nΩ\nx")
        .assert();
    let run = run.success();
    assert!(
        String::from_utf8_lossy(&run.get_output().stderr).contains("no key of the CPC types 'Ω'")
    );
    assert_eq!(stdout(run), "Hello there\n[h][i][]\n[x][]\n");
}

#[test]
fn bad_files_are_named_with_the_cause() {
    let folder = Folder::new()
        .with("cut.dsk", &Disc::data_format().to_bytes()[..700])
        .with("text.sna", "hello")
        .with("empty.asm", "; nothing")
        .with("wrong.asm", " org 0\n ld q,1")
        .with("game.avg", "");
    for (file, cause) in [
        ("cut.dsk", "cut.dsk: "),
        ("text.sna", "text.sna: "),
        ("absent.dsk", "absent.dsk: "),
        ("empty.asm", "no code"),
        ("wrong.asm", "wrong.asm:2"),
        ("game.avg", "dedale play"),
        ("notes.txt", "expected a .dsk, .sna, .zip, .bin or .asm"),
    ] {
        let message = stderr(folder.dedale(&["run", file, "--headless"]).code(1));
        assert!(message.contains(cause), "{message}");
    }
    let unwritable = folder.dedale(&["run", "--frames", "1", "--screenshot", "no/such/a.png"]);
    assert!(stderr(unwritable.code(1)).contains("cannot write"));
    assert!(stderr(folder.dedale(&["run", "--headless", "--type", "Ω"]).code(1)).contains('Ω'));
}

#[test]
fn wrong_calls_exit_with_2() {
    let calls: [&[&str]; 6] = [
        &["run", "--model", "465"],
        &["run", "--crtc", "9"],
        &["run", "--frames", "many"],
        &["run", "--terminal", "--headless"],
        &["play"],
        &["test"],
    ];
    for call in calls {
        dedale().args(call).assert().code(2);
    }
}

#[test]
#[ignore = "needs Amstrad's ROMs"]
fn basic_answers_and_its_writes_go_to_a_copy_needs_roms() {
    let original = echo_disc();
    let folder = Folder::new().with("work.dsk", &original);
    let run = |disc, text| {
        let mut command = folder.command(&["run", disc, "--frames", "900", "--type", text]);
        stdout(
            command
                .env("DEDALE_ROMS", outside("DEDALE_ROMS"))
                .assert()
                .success(),
        )
    };
    assert!(run("work.dsk", "").contains("Hello there"));
    run("work.dsk", r#"cat\n10 print 6*7\nsave"answer\n"#);
    assert!(folder.read("work.dsk") == original);
    assert!(run("work-changed.dsk", r#"run"answer\n"#).contains(" 42"));
}
