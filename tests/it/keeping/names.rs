//! The files that play keeps beside a script never take each other's names.

use super::process::Running;
use super::{HOUSE, PLAY, house, text};
use crate::support::{Folder, stdout};

#[test]
fn of_two_recordings_to_one_file_neither_is_lost() {
    let folder = house();
    let start = || Running::start(folder.process(&format!("{PLAY} --record r.replay")));
    let mut first = start();
    first.say("up", "An attic");
    let mut second = start();
    second.say("down", "A cellar");
    assert!(second.signal("TERM").success() && first.signal("TERM").success());
    assert!(text(&folder, "r.replay").contains("expect room 3"));
    assert!(text(&folder, "r-2.replay").contains("expect room 2"));
}

#[test]
fn no_output_takes_the_name_of_a_save_disc_that_is_not_made_yet() {
    let folder = house();
    folder.run("build g.avg -o .");
    std::fs::remove_file(folder.path("g-saves.dsk")).unwrap();
    for line in [
        "play g.avg --terminal --record g-saves.dsk",
        "play g.avg --terminal --record ./G-SAVES.json",
        "run g-1.dsk --frames 1 --save-sna g-saves.dsk",
    ] {
        folder.refuses(line, 1, "saved games in this file");
    }
    assert!(!folder.path("g-saves.dsk").exists());
}

#[test]
fn two_scripts_of_one_stem_keep_their_saved_games_apart() {
    let barn = "title: Barn\nrooms:\n  - id: barn\n    text: A barn.\n";
    for is_barn_first in [false, true] {
        let mut scripts = [("g.avg", HOUSE, "An attic"), ("g.yaml", barn, "A barn")];
        scripts.rotate_left(is_barn_first.into());
        let mut folder = Folder::new();
        for (name, script, _) in scripts {
            folder = folder.with(name, script);
            let mut play = folder.command(&["play", name, "--terminal"]);
            play.write_stdin("up\nsave 1\n/save 1\n").assert().success();
        }
        for (prefix, (name, _, room)) in ["g", scripts[1].0].into_iter().zip(scripts) {
            assert!(folder.path(&format!("{prefix}-saves.dsk")).exists());
            assert!(folder.path(&format!("{prefix}-quick1.sna")).exists());
            let mut play = folder.command(&["play", name, "--terminal"]);
            let run = play.write_stdin("load 1\n/load 1\n").assert().success();
            assert!(!String::from_utf8_lossy(&run.get_output().stderr).contains("not carried"));
            assert!(stdout(run).split_once("> load").unwrap().1.contains(room));
        }
    }
}

#[test]
fn saves_that_may_be_either_script_s_go_to_neither_until_they_are_renamed() {
    let barn = "title: Barn\nrooms:\n  - id: barn\n    text: A barn.\n";
    let play = |folder: &Folder, lines: &str| {
        let mut play = folder.command(&["play", "g.yaml", "--terminal"]);
        stdout(play.write_stdin(lines).assert().success())
    };
    let folder = Folder::new().with("g.yaml", barn);
    play(&folder, "/save 1\n");
    let folder = folder.with("g.avg", HOUSE);
    folder.refuses("play g.avg --terminal", 1, "or those of g.yaml");
    folder.refuses("play g.yaml --terminal", 1, "`g.yaml-saves.dsk`");
    let [old, new] = ["g-quick1.sna", "g.yaml-quick1.sna"].map(|name| folder.path(name));
    std::fs::rename(old, new).unwrap();
    assert_eq!(play(&folder, "/load 1\n").matches("A barn.").count(), 2);
    folder.run("play g.avg --terminal");
}

#[test]
fn a_save_disc_of_another_title_is_named_when_it_is_refused() {
    let folder = house();
    let play = |arguments: &[&str]| {
        let run = folder.command(arguments).write_stdin("save 1\n").assert();
        crate::support::stderr(run.success())
    };
    assert!(!play(&["play", "g.avg", "--terminal"]).contains("refuses"));
    std::fs::write(folder.path("g.avg"), HOUSE.replace("House", "Villa")).unwrap();
    folder.run("build g.avg -o .");
    let told = play(&["run", "g-1.dsk", "--terminal"]);
    assert!(
        told.contains("g-saves.dsk") && told.contains("move it away"),
        "{told}"
    );
}

#[test]
fn loading_an_empty_quick_slot_says_so() {
    let folder = house();
    Running::start(folder.process(PLAY)).say("/load 4", "there is no quick save 4");
}
