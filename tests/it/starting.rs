//! Starting a program, and what is said when it cannot start.

use crate::support::{Folder, outside, stdout};
use dedale::internals::cpc::Model;
use dedale::internals::files::MemoryFiles;
use dedale::internals::firmware::Maker;
use dedale::internals::media::{amsdos, dsk::Disc, sna::Snapshot};
use dedale::internals::session::{SECOND, Session, Setup, Software};

/// About five seconds.
const BUSY: &str = "
        ld d,11
busy:   dec bc
        ld a,b
        or c
        jr nz,busy
        dec d
        jr nz,busy";
const ECHOES: &str = "
        ld a,'?'
echo:   call &BB5A
        call &BB06
        jr echo";
const EMPTIES_THE_BUFFER: &str = "
flush:  call &BB09
        jr c,flush";
/// More than either firmware's buffer holds.
const LONG_TEXT: &str = "Jackdaws-love-my-big-sphinx-of-quartz-1100";

/// Waits for the space bar, with no help from the firmware.
const SCANS_FOR_SPACE: &str = "
        ld bc,&F40E : out (c),c
        ld bc,&F6C0 : out (c),c
        ld c,0 : out (c),c
        ld bc,&F792 : out (c),c
        ld bc,&F645 : out (c),c
        ld b,&F4
scan:   in a,(c)
        rla
        jr c,scan
        ld bc,&F782 : out (c),c";

fn source(parts: &[&str]) -> String {
    format!(" org &4000\n ld bc,0\n{}\n", parts.join("\n"))
}

fn check_typing_waits(options: &str) {
    let echoed = format!("?{LONG_TEXT}\n");
    let tests_j = "test: ld a,45\n call &BB1E\n jr z,test\n ld a,'!'\n call &BB5A\n jr $";
    for (parts, text, expected) in [
        (&[" di", BUSY, " ei", ECHOES][..], LONG_TEXT, &echoed[..]),
        (&[BUSY, ECHOES], LONG_TEXT, &echoed),
        (
            &[" call &BB09", BUSY, EMPTIES_THE_BUFFER, ECHOES],
            "J",
            "?J\n",
        ),
        (&[BUSY, tests_j], "j", "!\n"),
    ] {
        let folder = Folder::new().with("a.asm", source(parts));
        let said = folder.run(&format!("run a.asm --type {text} --frames 650 {options}"));
        assert_eq!(said, expected, "{parts:?} {options}");
    }
}

#[test]
fn a_text_waits_for_a_busy_program() {
    check_typing_waits("");
}

#[test]
#[ignore]
fn a_text_waits_for_a_busy_program_needs_roms() {
    let roms = outside("DEDALE_ROMS");
    for model in Model::ALL {
        check_typing_waits(&format!("--model {model} --roms {}", roms.display()));
    }
}

#[test]
fn a_text_waits_for_a_disc_to_load() {
    // Waits for a key, prints it, and stays there.
    let code = [0xCD, 0x06, 0xBB, 0xCD, 0x5A, 0xBB, 0x18, 0xFE];
    let disc = amsdos::bootable(0x4000, 0x4000, &code).unwrap();
    let folder = Folder::new().with("a.dsk", disc.to_bytes());
    assert!(folder.run("run a.dsk --type J").ends_with("\nJ\n"));
}

#[test]
fn a_text_waits_for_a_program_that_scans_the_keyboard_itself() {
    let program = source(&[" di", BUSY, SCANS_FOR_SPACE, ECHOES]);
    let folder = Folder::new().with("a.asm", program).with(
        "a.replay",
        "load a.asm\ntype \" \"\nwait 1 s\nexpect text \"?\"",
    );
    folder.run("test a.replay");
}

#[test]
fn a_recording_of_a_disc_has_its_commands_through_a_save_and_a_load() {
    let folder = Folder::new();
    folder.run("new g --english");
    folder.run("build g/g.avg");
    for (lines, expected) in [
        ("east\nsave\nwest\nload\nlook\n", "> save\n"),
        ("load\nlook\n", "type \"load\\n\"\ninsert "),
    ] {
        let mut run = folder.command(&["run", "g-1.dsk", "--terminal", "--record", "r.replay"]);
        run.write_stdin(lines).assert().success();
        let replay = String::from_utf8(folder.read("r.replay")).unwrap();
        assert!(
            replay.contains(expected) && replay.contains("> look\n"),
            "{replay}"
        );
        assert!(!replay.contains("hold"), "{replay}");
        folder.run("test r.replay");
    }
}

/// A snapshot of a program at its first instruction, as another emulator would write one that had
/// run Amstrad's 6128: only the two jumps that tell its firmware are Amstrad's.
fn as_if_under_amstrad_s(parts: &[&str]) -> Vec<u8> {
    let files = MemoryFiles::default().with("a.asm", source(parts));
    let program = Software::open("a.asm".as_ref(), &files).unwrap();
    let mut session = Session::new(program, &Setup::default()).unwrap();
    session.run_for(SECOND / 1000);
    let mut snapshot: Snapshot = session.machine().snapshot();
    assert_eq!(Maker::of_ram(&snapshot.ram), Some((Maker::Dedale, None)));
    snapshot.ram[0xB900..][..6].copy_from_slice(&[0xC3, 0x5F, 0xBA, 0xC3, 0x66, 0xBA]);
    snapshot.chunks.clear();
    snapshot.to_bytes()
}

#[test]
fn a_snapshot_that_calls_the_other_firmware_names_it() {
    let folder = Folder::new()
        .with("now.sna", as_if_under_amstrad_s(&[ECHOES]))
        .with("later.sna", as_if_under_amstrad_s(&[" di", BUSY, ECHOES]))
        .with("never.sna", as_if_under_amstrad_s(&[" di", " jr $"]))
        .with(
            "resets.sna",
            as_if_under_amstrad_s(&[" di", BUSY, " rst 0"]),
        )
        .with("later.replay", "load later.sna\nwait 10 s")
        .with("restore.replay", "restore now.sna");
    let needs = "needs Amstrad's ROMs";
    folder.refuses("run now.sna --terminal", 1, needs);
    folder.refuses("run later.sna --headless", 1, "--roms");
    folder.run("run never.sna --headless");
    assert!(folder.run("run resets.sna --headless").contains("no disc"));
    for replay in ["later.replay", "restore.replay"] {
        let report = stdout(folder.dedale(&["test", replay]).code(1));
        assert!(report.contains(needs), "{report}");
    }
}

#[test]
#[ignore]
fn a_snapshot_runs_under_its_own_firmware_alone_needs_roms() {
    let roms = format!("--roms {}", outside("DEDALE_ROMS").display());
    let folder = Folder::new()
        .with("calls.asm", source(&[ECHOES]))
        .with("alone.asm", source(&[" di", " jr $"]));
    for model in Model::ALL {
        for (made, other, needs) in [(&roms[..], "", "Amstrad's"), ("", &roms[..], "dedale's")] {
            for name in ["calls", "alone"] {
                let options = format!("--model {model} --frames 9 {made}");
                folder.run(&format!("run {name}.asm --save-sna {name}.sna {options}"));
            }
            assert_eq!(
                folder.run(&format!("run calls.sna --type J --headless {made}")),
                "J\n"
            );
            folder.refuses(&format!("run calls.sna --headless {other}"), 1, needs);
            folder.run(&format!("run alone.sna --headless {other}"));
        }
    }
}

#[test]
fn a_disc_with_a_boot_sector_names_the_option_that_can_start_it() {
    let blank = Disc::system_format();
    let mut system = blank.clone();
    system.sector_mut(0, 0x41).unwrap()[..2].copy_from_slice(&[0x18, 0xFE]);
    let mut without_directory = system.clone();
    without_directory.set_crc_error(2, 0x41, true);
    for (disc, boots) in [(blank, false), (system, true), (without_directory, true)] {
        let said = (Folder::new().with("a.dsk", disc.to_bytes())).run("run a.dsk --headless");
        assert_eq!(
            said.contains("|CPM") && said.contains("--roms"),
            boots,
            "{said}"
        );
        assert!(!said.contains("cannot be read"), "{said}");
    }
}
