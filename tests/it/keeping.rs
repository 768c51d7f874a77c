//! What is saved reaches the host's disc, however the program ends.
#![cfg(unix)]

use crate::debugger::adapter::message;
use crate::support::{Folder, setting, stdout};
use dedale::internals::files::HostFiles;
use dedale::internals::host::HostStudio;
use dedale::internals::media::dsk::Disc;
use dedale::internals::session::{Setup, Slot, read_disc};
use serde_json::json;
use std::ffi::OsStr;
use std::fs::File;
use std::io::Write;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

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

/// Waits for a condition. The limit is only there so that a failure ends.
#[track_caller]
pub fn until(mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(
            started.elapsed().as_secs() < setting("DEDALE_PATIENCE", 120) as u64,
            "it never came true"
        );
        std::thread::sleep(Duration::from_millis(20));
    }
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

pub fn kill(signal: &str, process: impl std::fmt::Display) {
    let line = format!("kill -{signal} {process}");
    let sent = Command::new("sh").args(["-c", &line]).status();
    assert!(sent.unwrap().success());
}

/// Lets signals reach the process, even if the tests themselves run under `nohup` or with `&`.
#[expect(unsafe_code, reason = "`Command` has no safe way to reset a signal")]
pub fn heed_signals(command: &mut Command) -> &mut Command {
    let reset = || {
        for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
            // SAFETY: the default action installs no code to run.
            unsafe { libc::signal(signal, libc::SIG_DFL) };
        }
        Ok(())
    };
    // SAFETY: `signal` may be called between `fork` and `exec`.
    unsafe { command.pre_exec(reset) }
}

/// A process that does not outlive its test.
pub struct Running {
    pub child: Child,
    output: tempfile::NamedTempFile,
}

impl Running {
    pub fn start(mut command: Command) -> Self {
        let output = tempfile::NamedTempFile::new().unwrap();
        let file = || File::options().append(true).open(&output).unwrap();
        command.stdin(Stdio::piped()).stdout(file()).stderr(file());
        let child = heed_signals(&mut command).spawn().unwrap();
        Self { child, output }
    }

    /// All that it has printed, on both streams.
    pub fn output(&self) -> String {
        std::fs::read_to_string(&self.output).unwrap()
    }

    /// Sends some lines, and waits for an answer that holds `expected`.
    #[track_caller]
    fn say(&mut self, lines: &str, expected: &str) {
        let before = self.output().len();
        writeln!(self.child.stdin.as_mut().unwrap(), "{lines}").unwrap();
        until(|| self.output()[before..].contains(expected));
    }

    pub fn wait(&mut self) -> ExitStatus {
        until(|| self.child.try_wait().unwrap().is_some());
        self.child.wait().unwrap()
    }

    pub fn signal(&mut self, signal: &str) -> ExitStatus {
        kill(signal, self.child.id());
        self.wait()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
        if std::thread::panicking() {
            eprintln!("it printed:\n{}", self.output());
        }
    }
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

/// `dedale` on a terminal of its own, whose settings are noted before and after.
struct Terminal<'a>(&'a Folder);

impl<'a> Terminal<'a> {
    fn start(folder: &'a Folder, arguments: &str) -> Self {
        let dedale = env!("CARGO_BIN_EXE_dedale");
        let script = format!(
            "unset DEDALE_ROMS; stty -g >before
            DEDALE_LANG=en sh -c 'echo $$ >pid; exec \"$0\" {arguments}' '{dedale}'
            stty -g >after; cat"
        );
        let terminal = Self(folder);
        terminal.tmux(&["new", "-d", "-x", "200", "-y", "80", "sh", "-c", &script]);
        terminal
    }

    fn tmux(&self, arguments: &[&str]) -> String {
        let mut tmux = Command::new("tmux");
        tmux.args(["-f", "/dev/null", "-S"])
            .arg(self.0.path("socket"));
        let run = tmux.current_dir(self.0.path("")).args(arguments).output();
        String::from_utf8(run.unwrap().stdout).unwrap()
    }

    #[track_caller]
    fn shows(&self, expected: &str) {
        until(|| self.tmux(&["capture-pane", "-p"]).contains(expected));
    }

    fn paste(&self, lines: &str) {
        self.tmux(&[
            "set-buffer",
            lines,
            ";",
            "paste-buffer",
            "-p",
            ";",
            "send",
            "Enter",
        ]);
    }

    #[track_caller]
    fn is_given_back(&self) {
        until(|| !text(self.0, "after").is_empty());
        assert_eq!(text(self.0, "after"), text(self.0, "before"));
        assert_eq!(self.tmux(&["display", "-p", "#{alternate_on}"]), "0\n");
    }
}

impl Drop for Terminal<'_> {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]);
    }
}

#[test]
#[ignore = "needs tmux"]
fn a_signal_finishes_the_files_and_gives_the_terminal_back_needs_tools() {
    // No signal stands for the terminal's closing.
    for signal in [Some("INT"), Some("TERM"), Some("HUP"), None] {
        let end = |terminal: Terminal| {
            if let Some(signal) = signal {
                kill(signal, text(terminal.0, "pid"));
                terminal.is_given_back();
            }
        };
        let folder = house();
        let game = Terminal::start(&folder, &format!("{PLAY} --record r.replay"));
        game.tmux(&["send", "u", "Enter", "half a li"]);
        game.shows("> half a li");
        end(game);
        until(|| text(&folder, "r.replay").contains("expect room 2"));

        let folder = writer("a.dsk");
        let run = "run w.asm --drive-b a.dsk --terminal --record r.replay";
        let program = Terminal::start(&folder, run);
        program.shows("Ctrl-C leaves");
        program.tmux(&["send", "x"]);
        program.shows("!");
        assert_eq!(written(&folder, "a-changed.dsk"), 'x');
        end(program);
        until(|| text(&folder, "r.replay").contains("expect"));
    }
}

#[test]
#[ignore = "needs tmux"]
fn lines_that_arrive_together_are_each_obeyed_needs_tools() {
    let folder = house();
    let game = Terminal::start(&folder, PLAY);
    game.shows("\n>");
    game.tmux(&["send", "save 1", "Enter", "save 2", "Enter"]);
    game.shows("Game 1 is saved");
    game.shows("Game 2 is saved.\n\n>");
    game.paste("up\n/save 3\nsave 4");
    game.shows("Game 4 is saved");
    assert!(folder.path("g-quick3.sna").exists());

    let folder = house();
    let console = Terminal::start(&folder, "debug g.avg");
    console.shows("(dedale)");
    console.tmux(&["send", "print 17", "Enter", "print 18", "Enter"]);
    console.shows("17 = &11");
    console.shows("18 = &12\n(dedale)");
    console.paste("nonsense\nprint 19\nquit");
    console.shows("19 = &13");
    console.is_given_back();
}
