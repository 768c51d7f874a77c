//! Playing in a real terminal, which tmux provides.

use super::process::{kill, until};
use super::{PLAY, house, text, writer, written};
use crate::support::Folder;
use std::process::Command;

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
