//! A signal ends the program with its files finished.

use super::process::{Running, kill, until};
use super::{PLAY, house, text};
use std::fs::File;
use std::io::Write;
use std::process::{Command, Stdio};

#[test]
fn a_signal_finishes_the_recording_while_input_is_awaited() {
    for signal in ["INT", "TERM", "HUP"] {
        let folder = house();
        let mut player = Running::start(folder.process(&format!("{PLAY} --record r.replay")));
        player.say("up", "An attic");
        assert!(player.signal(signal).success());
        assert!(text(&folder, "r.replay").contains("expect room 2"));
    }
}

#[test]
fn a_signal_that_was_ignored_at_the_start_stays_ignored() {
    for (ignored, heeded) in [("HUP", "TERM"), ("INT", "HUP"), ("TERM", "INT")] {
        let folder = house();
        let line = format!("trap '' {ignored}; exec \"$0\" {PLAY} --record r.replay");
        let mut play = Command::new("sh");
        play.args(["-c", &line, env!("CARGO_BIN_EXE_dedale")]);
        play.current_dir(folder.path(""));
        let mut player = Running::start(play);
        player.say("up", "An attic");
        kill(ignored, player.child.id());
        player.say("down", "A hall");
        player.say("down", "A cellar");
        assert!(player.signal(heeded).success());
        assert!(text(&folder, "r.replay").contains("expect room 3"));
    }
}

#[test]
fn a_signal_finishes_the_recording_while_nobody_reads_the_output() {
    let folder = house();
    // The socket is full from the start, so the game's first text has to wait.
    let (mut full, _unread) = std::os::unix::net::UnixStream::pair().unwrap();
    full.set_nonblocking(true).unwrap();
    while full.write(b"x").is_ok() {}
    full.set_nonblocking(false).unwrap();
    let mut play = Command::new("sh");
    play.args(["-c", "exec \"$0\" $1 2>&1", env!("CARGO_BIN_EXE_dedale")]);
    play.arg(format!("{PLAY} --record r.replay"));
    play.current_dir(folder.path("")).stdin(Stdio::piped());
    let mut player = Running {
        child: play
            .stdout(std::os::fd::OwnedFd::from(full))
            .spawn()
            .unwrap(),
        output: tempfile::NamedTempFile::new().unwrap(),
    };
    until(|| folder.path("r.replay").exists());
    assert!(player.signal("TERM").success());
    assert!(text(&folder, "r.replay").contains("expect room 1"));
}

#[test]
fn a_second_signal_ends_a_process_that_is_stuck() {
    let folder = house();
    let mut player = Running::start(folder.process(PLAY));
    player.say("up", "An attic");
    let lock = File::create(folder.path(".g-saves.dsk.lock")).unwrap();
    lock.lock().unwrap();
    player.say("save 1", "> save 1");
    until(|| {
        kill("INT", player.child.id());
        player.child.try_wait().unwrap().is_some()
    });
    assert_eq!(player.wait().code(), Some(130));
    assert!(!player.output().contains("is saved"));
}
