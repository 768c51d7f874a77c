//! No write that fails or is cut off harms the file that was there.

use super::{GAME, stored::stored};
use crate::support::{Folder, red_square, stderr};
use dedale::internals::media::amsdos::{self, Attributes};
use dedale::internals::media::dsk::Disc;
use std::os::unix::fs::{FileTypeExt, MetadataExt, symlink};

/// Each command, what is typed into it, and the file that it replaces.
const WRITERS: &[(&str, &str, &str)] = &[
    ("build moulin.avg", "", "moulin-1.dsk"),
    ("play moulin.avg --terminal", "sauver 3", "moulin-saves.dsk"),
    (
        "play moulin.avg --terminal",
        "sauver 3",
        "moulin-saves.json",
    ),
    ("play moulin.avg --terminal", "/save 1", "moulin-quick1.sna"),
    ("run --frames 1 --screenshot old", "", "old"),
    ("run --frames 1 --wav old", "", "old"),
    ("run --frames 1 --save-sna old", "", "old"),
    ("test a.replay --junit old", "", "old"),
    ("test c.replay --lcov old", "", "old"),
    ("test b.replay --bless", "", "old.txt"),
    ("map moulin.avg -o old.svg", "", "old.svg"),
    ("solve moulin.avg -o old", "", "old"),
    ("asm a.asm -o old", "", "old"),
    ("asm a.asm -o a.dsk", "", "a.dsk"),
    ("disc put a.dsk a.asm", "", "a.dsk"),
    ("disc remove a.dsk disc.bin", "", "a.dsk"),
    ("disc get a.dsk disc.bin -o old", "", "old"),
    ("debug a.asm", "screen old.png", "old.png"),
    ("csl a.csl --screenshots .", "", "a-page1.png"),
];

fn workshop() -> Folder {
    let kept = [
        "moulin.avg",
        "moulin-saves.dsk",
        "moulin-saves.json",
        "moulin-quick1.sna",
    ];
    let folder = kept.iter().fold(Folder::new(), |folder, name| {
        folder.with(name, stored(name))
    });
    folder
        .with("a.asm", " org &4000\n jr $")
        .with(
            "a.dsk",
            amsdos::bootable(0x4000, 0x4000, &[0xC9])
                .unwrap()
                .to_bytes(),
        )
        .with("a.replay", "wait 1 frames")
        .with("b.replay", "game moulin.avg\nexpect transcript old.txt")
        .with("c.replay", "load a.asm\nwait 1 frames")
        .with(
            "old.txt",
            "# `dedale test --bless` renews this transcript, unless this line is removed.\n",
        )
        .with("a.csl", "screenshot")
}

/// With a limit of zero on the size of files, the first write kills the program. If that signal is
/// ignored, the write fails instead, as on a full disc.
fn without_room(
    folder: &Folder,
    is_fatal: bool,
    line: &str,
    typed: &str,
) -> assert_cmd::assert::Assert {
    let trap = if is_fatal { "" } else { "trap '' XFSZ;" };
    let mut shell = assert_cmd::Command::new("sh");
    shell.arg("-c").arg(format!(
        "{trap} ulimit -c 0; ulimit -f 0; exec \"$0\" --lang en {line}"
    ));
    shell
        .arg(env!("CARGO_BIN_EXE_dedale"))
        .env_remove("DEDALE_ROMS");
    shell
        .current_dir(folder.path(""))
        .write_stdin(typed)
        .assert()
}

#[test]
fn a_full_disc_or_a_kill_leaves_the_old_file_whole() {
    for &(line, typed, name) in WRITERS {
        let folder = workshop();
        let write = || {
            let mut command = folder.command(&[]);
            command
                .args(line.split(' '))
                .write_stdin(typed)
                .assert()
                .success();
            folder.path(name).metadata().unwrap().ino()
        };
        let inode = folder
            .path(name)
            .metadata()
            .map_or_else(|_| write(), |old| old.ino());
        let (old, names) = (folder.read(name), folder.names());
        let refusal = stderr(without_room(&folder, false, line, typed));
        assert!(refusal.contains("cannot write"), "{line}: {refusal}");
        assert!(
            folder.read(name) == old && folder.names() == names,
            "{line}"
        );

        without_room(&folder, true, line, typed).interrupted();
        assert!(folder.read(name) == old, "{line}");

        assert_ne!(write(), inode, "{line} does not write {name}");
    }
}

#[test]
fn a_build_replaces_all_of_its_sides_or_none() {
    let folder = Folder::new()
        .with("a.avg", format!("{GAME}#IMAGE 1,1,a.png"))
        .with("a.png", red_square())
        .with("a-1.dsk", "")
        .with("a-2.dsk/in the way", "");
    folder.refuses("build a.avg", 1, "a-2.dsk: cannot write");
    assert_eq!(folder.read("a-1.dsk"), b"");
}

#[test]
fn links_pipes_and_read_only_files_stay_what_they_are() {
    let folder = workshop().with("old.asm", " org 0\n nop");
    folder.run("asm old.asm -o old");
    symlink("old", folder.path("link")).unwrap();
    folder.run("asm a.asm -o link");
    assert!(folder.path("link").is_symlink() && folder.read("old") == [0x18, 0xFE]);

    folder.tool("mkfifo pipe");
    let pipe = folder.path("pipe");
    let reader = std::thread::spawn(|| std::fs::read(pipe).unwrap());
    folder.run("asm a.asm -o pipe");
    assert!(
        folder
            .path("pipe")
            .metadata()
            .unwrap()
            .file_type()
            .is_fifo()
    );
    assert_eq!(reader.join().unwrap(), [0x18, 0xFE]);

    folder.run("build moulin.avg");
    folder.tool("chmod a-w moulin-1.dsk");
    folder.refuses("build moulin.avg", 1, "read-only");
}

#[test]
fn no_name_in_a_game_or_on_a_disc_leaves_the_output_folder() {
    let mut disc = Disc::data_format();
    for name in ["%2E%2E%2FA", "%2E%2E%5CB", "%2FC", "%2E%2E"] {
        amsdos::put(
            &mut disc,
            &name.parse().unwrap(),
            b"x",
            Attributes::default(),
        )
        .unwrap();
    }
    let folder = Folder::new()
        .with("in/a.avg", GAME.replace("Été", "../../x"))
        .with("in/a.dsk", disc.to_bytes());
    let inside = |line: &str| {
        let mut command = folder.command(&[]);
        command.args(line.split(' ')).current_dir(folder.path("in"));
        command
            .write_stdin("sauver\n/save 1\n/screenshot\n")
            .assert()
            .success()
    };
    for entry in amsdos::list(&disc).unwrap() {
        inside(&format!("disc get a.dsk {}", entry.name));
        assert_eq!(folder.read(&format!("in/{}", entry.name)), b"x");
    }
    inside("build a.avg -o .");
    inside("play a.avg --terminal");
    assert_eq!(folder.names(), ["in"]);
}
