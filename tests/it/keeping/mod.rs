//! What is saved reaches the host's disc, however the program ends.
#![cfg(unix)]

mod names;
pub mod process;
mod signals;
mod terminal;

use crate::debugger::adapter::message;
use crate::support::{Folder, stdout};
use dedale::internals::files::HostFiles;
use dedale::internals::host::HostStudio;
use dedale::internals::media::dsk::Disc;
use dedale::internals::session::{Setup, Slot, read_disc};
use process::{Running, until};
use serde_json::json;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

pub const HOUSE: &str = "
#NOM_JEU House
#LANGUE EN
#ARRIVEE 4
#LIBELLE HALL,A hall.
#LIBELLE ATTIC,An attic.
#LIBELLE CELLAR,A cellar.
#VUE 1,1,HALL
#VUE 2,1,ATTIC
#VUE 3,1,CELLAR
#SALLE 1
    #CHGT_VUE 1
    #HAUT 2
    #BAS 3
#SALLE 2
    #CHGT_VUE 2
    #BAS 1
#SALLE 3
    #CHGT_VUE 3
    #HAUT 1
    #NORD 4
#SALLE 4
    #CHGT_VUE 3
";
const PLAY: &str = "play g.avg --terminal";

/// Prints `?`. For each key that is typed, it fills sector &C5 of drive B's first track, and prints `!`.
const WRITER: &str = "
        org &4000
        ld a,'?'
        call &BB5A
next:   call &BB06
        cp 13
        jr z,next
        ld e,a
        di
        ld bc,&FA7E
        ld a,1
        out (c),a
again:  ld bc,&FB7E
        ld hl,command
        ld d,9
send:   call ready
        ld a,(hl)
        inc hl
        inc c
        out (c),a
        dec c
        dec d
        jr nz,send
fill:   call ready
        and &20
        jr z,results
        inc c
        out (c),e
        dec c
        jr fill
results: ld hl,status
        ld d,7
result: call ready
        inc c
        in a,(c)
        dec c
        ld (hl),a
        inc hl
        dec d
        jr nz,result
        ld a,(status)
        and 8                   ; the drive is not up to speed
        jr nz,again
        ld bc,&FA7E
        out (c),a
        ei
        ld a,'!'
        call &BB5A
        jr next
ready:  in a,(c)
        ret m
        jr ready
command: db &45,1,0,0,&C5,2,&C5,&2A,&FF
status: ds 7
";

pub fn house() -> Folder {
    Folder::new().with("g.avg", HOUSE)
}

fn writer(disc: &str) -> Folder {
    let blank = Disc::data_format().to_bytes();
    Folder::new().with("w.asm", WRITER).with(disc, blank)
}

/// The key with which [`WRITER`] filled a disc's sector.
fn written(folder: &Folder, name: &str) -> char {
    let disc = read_disc(&folder.path(name), &HostFiles).unwrap();
    disc.sector(0, 0xC5).unwrap()[511].into()
}

/// Empty if there is no such file.
pub fn text(folder: &Folder, name: &str) -> String {
    String::from_utf8_lossy(&std::fs::read(folder.path(name)).unwrap_or_default()).into()
}

/// What a new `play` answers to `load`.
pub fn loaded(folder: &Folder, slot: u8) -> String {
    let mut play = folder.command(&["play", "g.avg", "--terminal"]);
    let played = stdout(
        play.write_stdin(format!("load {slot}\n"))
            .assert()
            .success(),
    );
    played.split_once("> load").unwrap().1.to_owned()
}

/// Two `play` that have both read the save disc, or found none.
fn two_players(folder: &Folder) -> [Running; 2] {
    let mut players = [(); 2].map(|()| Running::start(folder.process(PLAY)));
    players[0].say("up", "An attic");
    players[1].say("down", "A cellar");
    players
}

#[test]
fn a_game_is_in_its_file_when_it_is_said_to_be_saved() {
    let folder = house();
    let mut player = Running::start(folder.process(PLAY));
    player.say("up\nsave 4", "Game 4 is saved");
    player.signal("KILL");
    assert!(loaded(&folder, 4).contains("An attic"));
}

#[test]
fn two_players_load_each_other_s_saves() {
    let folder = house();
    let [mut upper, mut lower] = two_players(&folder);
    upper.say("save 1", "is saved");
    lower.say("save 2", "is saved");
    upper.say("load 2", "A cellar");
    lower.say("load 1", "An attic");
    assert!(loaded(&folder, 1).contains("An attic") && loaded(&folder, 2).contains("A cellar"));
    assert_eq!(folder.names(), ["g-saves.dsk", "g-saves.json", "g.avg"]);
}

#[test]
fn the_later_save_in_a_slot_wins_and_says_so() {
    let folder = house();
    let [mut upper, mut lower] = two_players(&folder);
    upper.say("save 1\nsave 1\nsave 1\ni", "> i");
    lower.say(
        "save 1",
        "this replaces the game 1 that another dedale saved",
    );
    assert!(loaded(&folder, 1).contains("A cellar"));
    upper.say("load 1", "A cellar");
}

/// Each studio saves on the blank disc that it started with, before any has written the file.
#[test]
fn saves_made_at_the_same_moment_are_merged_with_their_legends() {
    let folder = house();
    let saves = [
        &["up", "save 1", "save 9", "save 9", "save 9"][..],
        &["down", "save 2", "save 9"],
        &["down", "save 3"],
        &["up", "save 4"],
    ];
    let mut studios = saves.map(|commands| {
        let mut studio =
            HostStudio::of_script(&folder.path("g.avg"), None, &Setup::default()).unwrap();
        (commands.iter()).for_each(|line| _ = studio.session.command(line).unwrap());
        studio
    });
    let [first, others @ ..] = &mut studios;
    first.keep().unwrap();
    std::thread::scope(|scope| {
        for studio in others {
            scope.spawn(|| studio.keep().unwrap());
        }
    });
    // Only its legend lets a saved game load after this edit.
    let folder = folder.with("g.avg", format!("#VARIABLE added\n{HOUSE}"));
    for (slot, room) in [
        (1, "attic"),
        (2, "cellar"),
        (3, "cellar"),
        (4, "attic"),
        (9, "cellar"),
    ] {
        assert!(loaded(&folder, slot).contains(room), "slot {slot}");
    }
    assert_eq!(folder.names(), ["g-saves.dsk", "g-saves.json", "g.avg"]);
}

#[test]
fn going_back_past_a_save_leaves_it_saved() {
    let folder = house();
    let mut studio = HostStudio::of_script(&folder.path("g.avg"), None, &Setup::default()).unwrap();
    studio.session.command("up").unwrap();
    let past = studio.session.clone();
    for save in ["save 1", "save 2"] {
        studio.session.command(save).unwrap();
        studio.keep().unwrap();
        studio.session = past.clone();
        studio.storage.discs.go_back_to(&past);
        studio.keep().unwrap();
    }
    assert!(loaded(&folder, 1).contains("An attic") && loaded(&folder, 2).contains("An attic"));
    studio.refresh_saves();
    assert!(
        studio
            .session
            .command("load 1")
            .unwrap()
            .contains("is loaded")
    );
}

#[test]
fn going_back_past_a_write_to_another_disc_loses_neither_version() {
    let folder = writer("a.dsk");
    let program = folder.path("w.asm");
    let mut studio = HostStudio::of_program(Some(&program), &Setup::default(), "").unwrap();
    let disc = studio
        .storage
        .discs
        .open(&mut studio.session, &folder.path("a.dsk"));
    assert_eq!(disc.unwrap(), Slot::Other(0));
    studio.session.insert_in_drive_b(Slot::Other(0));
    // The second write is rewound before it has been kept.
    for (key, is_kept_first) in [("x", true), ("y", false)] {
        studio.remember_now();
        studio.session.command(key).unwrap();
        if is_kept_first {
            studio.keep().unwrap();
        }
        assert!(studio.rewind(0));
        studio.keep().unwrap();
    }
    assert!(!folder.path("a-changed-changed-changed.dsk").exists());
    let copies = ["a-changed.dsk", "a-changed-changed.dsk"];
    assert_eq!(copies.map(|name| written(&folder, name)), ['x', 'y']);
}

#[test]
fn of_two_programs_on_one_disc_the_second_says_where_its_changes_went() {
    let folder = writer("a-changed.dsk");
    let run = "run w.asm --drive-b a-changed.dsk --terminal";
    let [mut first, mut second] = [(); 2].map(|()| Running::start(folder.process(run)));
    until(|| first.output().contains('?') && second.output().contains('?'));
    first.say("w", "!");
    second.say("x", "could not add these changes to a-changed.dsk");
    first.say("y", "!");
    assert!(
        second
            .output()
            .contains("wrote a-changed-changed.dsk instead")
    );
    let names = ["a-changed.dsk", "a-changed-changed.dsk"];
    assert_eq!(names.map(|name| written(&folder, name)), ['y', 'x']);
}

#[test]
fn a_save_that_cannot_be_written_is_said_not_to_be_kept_and_is_tried_again() {
    let folder = house();
    let mut player = Running::start(folder.process(PLAY));
    player.say("up", "An attic");
    std::fs::create_dir(folder.path("g-saves.dsk")).unwrap();
    player.say("save 1", "the saved game is NOT kept: g-saves.dsk");
    std::fs::remove_dir(folder.path("g-saves.dsk")).unwrap();
    player.say("i", "wrote g-saves.dsk");
    assert!(loaded(&folder, 1).contains("An attic"));

    std::fs::remove_file(folder.path("g-saves.dsk")).unwrap();
    std::fs::create_dir(folder.path("g-saves.dsk")).unwrap();
    player.say("save 2", "NOT kept");
    assert_eq!(player.signal("TERM").code(), Some(1));
}

#[test]
#[cfg(target_os = "linux")]
fn a_script_whose_name_is_not_utf8_plays_and_saves() {
    let (folder, name) = (Folder::new(), OsStr::from_bytes(b"caf\xE9.avg"));
    std::fs::write(folder.path("").join(name), HOUSE).unwrap();
    let play = |input: &str| {
        let mut play = folder.command(&["play", "--terminal"]);
        stdout(play.arg(name).write_stdin(input).assert().success())
    };
    play("up\nsave 1\n");
    assert!(play("load 1\n").contains("An attic"));
}

#[test]
fn the_debugger_keeps_its_saves_in_a_copy() {
    let folder = house();
    let debug = |arguments: &[&str], input: String| {
        stdout(
            folder
                .command(arguments)
                .write_stdin(input)
                .assert()
                .success(),
        )
    };
    let commands = "> up\n> save 1\n> save 2\nback continue\nregisters\n";
    let console = debug(&["debug", "g.avg"], commands.into());
    let replies = console.split("(dedale)").skip(1);
    let told = Vec::from_iter(replies.map(|reply| reply.contains("wrote g-saves-changed.dsk")));
    assert_eq!(told, [false, true, false, false, false], "{console}");

    let requests = [
        message("launch", json!({ "program": "g.avg" })),
        message(
            "evaluate",
            json!({ "context": "repl", "expression": "> save 1" }),
        ),
    ];
    assert!(debug(&["dap"], requests.concat()).contains("wrote g-saves-changed2.dsk"));
    let copies = ["g-saves-changed.dsk", "g-saves-changed2.dsk"];
    assert_eq!(folder.names(), [copies[0], copies[1], "g.avg"]);
    std::fs::rename(folder.path(copies[0]), folder.path("g-saves.dsk")).unwrap();
    assert!(loaded(&folder, 1).contains("An attic") && loaded(&folder, 2).contains("An attic"));
}
