//! The real window, on an X server of its own.
#![cfg(all(target_os = "linux", feature = "desktop"))]

use crate::keeping::process::{Running, kill, until};
use crate::keeping::{house, loaded, text};
use crate::support::{Folder, setting};
use dedale::internals::files::HostFiles;
use dedale::internals::media::dsk::Disc;
use dedale::internals::session::read_disc;
use image::AnimationDecoder;
use std::io::Cursor;
use std::process::Command;
use std::time::Instant;

/// `dedale` in a window that has the keyboard.
struct Window {
    dedale: Running,
    server: Running,
    folder: Folder,
    display: String,
    id: String,
}

impl Window {
    fn open(arguments: &str) -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args("-displayfd 1 -nolisten tcp -noreset -screen 0 1400x900x24".split(' '));
        let server = Running::start(xvfb);
        let number = || (server.output().lines()).find_map(|line| line.parse::<u16>().ok());
        until(|| number().is_some());
        let (folder, display) = (house(), format!(":{}", number().unwrap()));
        let mut dedale = folder.process(arguments);
        // The keys must not be those of whoever runs the tests.
        dedale.env("XDG_CONFIG_HOME", folder.path(""));
        dedale.env("DISPLAY", &display);
        let mut window = Self {
            dedale: Running::start(dedale),
            server,
            folder,
            display,
            id: String::new(),
        };
        let search = format!("search --onlyvisible --pid {}", window.dedale.child.id());
        until(|| {
            window.id = window.xdotool(&search).trim().into();
            !window.id.is_empty()
        });
        window.xdotool(&format!("windowfocus --sync {}", window.id));
        window
    }

    /// A game at its prompt, with a recording that tells which commands it has taken.
    fn play() -> Self {
        let window = Self::open("play g.avg --record r.replay");
        window.command("i");
        window
    }

    fn xdotool(&self, line: &str) -> String {
        let mut xdotool = Command::new("xdotool");
        xdotool.env("DISPLAY", &self.display).args(line.split(' '));
        String::from_utf8(xdotool.output().unwrap().stdout).unwrap()
    }

    fn type_text(&self, text: &str) {
        let keys = text.chars().map(|character| match character {
            ' ' => "space".into(),
            '.' => "period".into(),
            '\n' => "Return".into(),
            other => other.to_string(),
        });
        self.xdotool(&format!("key --delay 0 {}", Vec::from_iter(keys).join(" ")));
    }

    /// Types a command until the game takes it, since a title or a full page uses up a key.
    #[track_caller]
    fn command(&self, line: &str) {
        let recorded = format!("> {line}");
        let count = || {
            let replay = text(&self.folder, "r.replay").to_lowercase();
            replay.lines().filter(|line| *line == recorded).count()
        };
        let (before, mut typed) = (count(), None::<Instant>);
        until(|| {
            if typed.is_none_or(|typed| typed.elapsed().as_secs() >= 3) {
                self.type_text(&format!("{line}\n"));
                typed = Some(Instant::now());
            }
            count() > before
        });
    }

    #[track_caller]
    fn save(&self, slot: u8) {
        self.command(&format!("save {slot}"));
        // A slot has four tracks, and this game's state fits in a sector.
        let (blank, tracks) = (Disc::data_format(), 4 * slot - 3..=4 * slot);
        let has_it =
            |disc: Disc| (tracks.clone()).any(|at| disc.track(at, 0) != blank.track(at, 0));
        until(|| read_disc(&self.folder.path("g-saves.dsk"), &HostFiles).is_ok_and(has_it));
        // The file may hold only the start of the sector, until the game takes another command.
        self.command("i");
    }

    fn wait_for_panels(&self) {
        let geometry = format!("getwindowgeometry {}", self.id);
        until(|| self.xdotool(&geometry).contains("1360x820"));
    }

    /// Types lines in the debugger's console, all at once, and waits for them to be obeyed.
    fn console(&self, lines: &str) {
        let (mut typed, mark) = (None::<Instant>, self.folder.path("mark.png"));
        until(|| {
            // The field takes the keyboard only once it has been drawn, and has seen the click.
            if typed.is_none_or(|typed| typed.elapsed().as_secs() >= 3) {
                self.xdotool(&format!("mousemove --window {} 200 808 click 1", self.id));
                self.type_text("\nscreen mark.png\n");
                typed = Some(Instant::now());
            }
            mark.exists()
        });
        self.type_text(&format!("{lines}\nscreen done.png\n"));
        until(|| self.folder.path("done.png").exists());
    }

    fn start_recordings(&self) {
        self.xdotool("key ctrl+f ctrl+u");
        self.command("up");
    }

    /// Checks what a game that has gone up to the attic leaves behind.
    fn has_finished_its_files(&mut self) {
        self.dedale.wait();
        assert!(!self.dedale.output().contains("panicked"));
        assert!(text(&self.folder, "r.replay").contains("expect room 2"));
        let film = Cursor::new(self.folder.read("dedale-001.gif"));
        let film = image::codecs::gif::GifDecoder::new(film).unwrap();
        assert!(film.into_frames().map(Result::unwrap).take(2).count() == 2);
        let sound = hound::WavReader::open(self.folder.path("dedale-001.wav")).unwrap();
        assert!(sound.into_samples::<i16>().map(Result::unwrap).count() > 0);
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        // A server that is killed outright leaves its socket behind.
        if let Ok(None) = self.server.child.try_wait() {
            self.server.signal("TERM");
        }
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_game_answers_after_each_drag_of_the_corner_needs_display() {
    let window = Window::play();
    for drag in 0..setting("DEDALE_DRAGS", 8) {
        let step = |step| {
            let reach = if drag % 2 == 0 { step } else { 60 - step };
            let (width, height) = (768 + 4 * reach, 544 + 3 * reach);
            format!("windowsize {} {width} {height} sleep 0.008", window.id)
        };
        window.xdotool(&Vec::from_iter((1..=60).map(step)).join(" "));
        window.command("i");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_window_that_is_destroyed_ends_cleanly_needs_display() {
    let mut window = Window::play();
    window.start_recordings();
    window.xdotool(&format!("windowclose {}", window.id));
    window.has_finished_its_files();
    assert!(window.dedale.wait().success());
}

#[test]
#[ignore = "needs Xvfb"]
fn a_signal_finishes_the_film_the_sound_and_the_replay_needs_display() {
    for signal in ["TERM", "HUP"] {
        let mut window = Window::play();
        window.start_recordings();
        assert!(window.dedale.signal(signal).success());
        window.has_finished_its_files();
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_lost_display_finishes_the_film_the_sound_and_the_replay_needs_display() {
    let mut window = Window::play();
    window.start_recordings();
    kill("TERM", window.server.child.id());
    window.has_finished_its_files();
}

#[test]
#[ignore = "needs Xvfb"]
fn a_save_under_the_panels_outlives_ctrl_c_needs_display() {
    let mut window = Window::play();
    window.command("up");
    window.xdotool("key F10");
    window.wait_for_panels();
    window.save(1);
    assert!(window.dedale.signal("INT").success());
    assert!(loaded(&window.folder, 1).contains("An attic"));
    assert!(text(&window.folder, "r.replay").contains("expect room 2"));
}

#[test]
#[ignore = "needs Xvfb"]
fn closing_the_panels_before_a_save_keeps_it_needs_display() {
    let mut window = Window::play();
    window.xdotool("key F10");
    window.wait_for_panels();
    window.command("up");
    window.save(1);
    window.console("print 1\nback continue");
    window.xdotool("key F10");
    // The cellar can only be reached from the hall, to which play has gone back.
    until(|| !text(&window.folder, "r.replay").contains("> up"));
    window.command("down");
    window.save(2);
    window.command("load 1");
    window.save(3);
    assert!(window.dedale.signal("INT").success());
    for (slot, room) in [(1, "An attic"), (2, "A cellar"), (3, "An attic")] {
        assert!(loaded(&window.folder, slot).contains(room), "slot {slot}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_debugger_s_own_window_keeps_saves_in_a_copy_needs_display() {
    let window = Window::open("debug g.avg --window");
    window.xdotool("key F10");
    window.type_text("save 1\n");
    until(|| window.dedale.output().contains("wrote g-saves-changed.dsk"));
    assert!(window.folder.path("g-saves-changed.dsk").exists());
    assert!(!window.folder.path("g-saves.dsk").exists());
}

#[test]
#[ignore = "needs Xvfb"]
fn a_field_copies_and_pastes_through_the_host_needs_display() {
    let window = Window::open("debug g.avg --window");
    window.wait_for_panels();
    window.console("print 1");
    window.type_text("screen pasted.png");
    window.xdotool("key ctrl+a ctrl+x");
    // The text reaches the clipboard only when the window is next drawn.
    until(|| {
        window.xdotool("key ctrl+a ctrl+v Return sleep 1");
        window.folder.path("pasted.png").exists()
    });
}
