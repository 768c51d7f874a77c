//! The controller: all that a front end can ask of a studio.

use super::{Chord, HostKey, Storage, Studio};
use crate::diagnostic::Diagnostic;
use crate::session::{Cheat, Pixel, Slot};

pub enum Command {
    /// Holds a key of the CPC down, until the host's key is released.
    PressKey(HostKey, Chord),
    /// Types what a key of the host stands for, and holds its last character down.
    PressText(HostKey, String),
    ReleaseKey(HostKey),
    ReleaseAllKeys,
    /// Makes the arrows, Space and Tab the joystick, or keys again.
    ToggleJoystick,
    /// Types a text, in its place among the keys.
    Paste(String),
    /// Types a whole line and Return, as time passes.
    EnterLine(String),
    /// A click of the mouse, on a zone, a menu, a button or a highlighted word, or to turn the page.
    Click(Pixel),
    /// Lets a game's timers run for this many microseconds, at once.
    Wait(u64),
    InsertDisc(Slot),
    NextDisc,
    PreviousDisc,
    Reset,
    Cheat(Cheat),
    ToggleTrace,
    /// Goes back by more than this many microseconds, or as far as it can.
    Rewind(u64),
    QuickSave(u8),
    QuickLoad(u8),
    /// Keeps this PNG file of what the front end shows.
    Screenshot(Vec<u8>),
    BugReport,
}

/// What came of a command.
#[derive(Default)]
pub struct Reply {
    /// What to tell the user. It is often empty.
    pub notice: String,
    /// Whether the session has jumped to another state, so that the last frame is out of date.
    pub has_jumped: bool,
}

impl<S: Storage> Studio<S> {
    /// Carries out a command. Keys and text only reach the machine as the front end runs it.
    pub fn execute(&mut self, command: Command) -> Result<Reply, Diagnostic> {
        let (mut notice, mut has_jumped) = Default::default();
        match command {
            Command::PressKey(key, chord) => self.keyboard.press(&mut self.session, key, chord),
            Command::PressText(key, text) => self.keyboard.press_text(&self.session, key, &text),
            Command::ReleaseKey(key) => self.keyboard.release(key),
            Command::ReleaseAllKeys => self.keyboard.release_all(),
            Command::ToggleJoystick => self.keyboard.arrows_are_joystick ^= true,
            Command::Paste(text) => notice = self.paste(&text),
            Command::EnterLine(line) => {
                self.session.check_line(&line)?;
                self.remember_now();
                self.session.type_text(&format!("{line}\n"));
            }
            Command::Click(pixel) => self.session.click_pixel(pixel),
            Command::Wait(micros) => {
                self.remember_now();
                self.session.idle(micros)?;
                has_jumped = true;
            }
            Command::InsertDisc(slot) => notice = self.insert(slot),
            Command::NextDisc => notice = self.insert_neighbour(false),
            Command::PreviousDisc => notice = self.insert_neighbour(true),
            Command::Reset => self.session.reset()?,
            Command::Cheat(cheat) => {
                self.remember_now();
                self.session.take_text();
                self.session.cheat(&cheat)?;
                self.transcript.add_jump();
                self.transcript.add(self.session.text());
                self.keyboard.start_over();
                has_jumped = true;
            }
            Command::ToggleTrace => self.set_tracing(!self.traces),
            Command::Rewind(micros) => has_jumped = self.rewind(micros),
            Command::QuickSave(slot) => notice = self.save_quick(slot)?,
            Command::QuickLoad(slot) => (notice, has_jumped) = (self.load_quick(slot)?, true),
            Command::Screenshot(png) => notice = self.storage.write_screenshot(&png)?,
            Command::BugReport => notice = self.storage.write_bug_report(&self.session)?,
        }
        Ok(Reply { notice, has_jumped })
    }

    /// Returns a notice of what cannot be typed.
    fn paste(&mut self, text: &str) -> String {
        self.keyboard.paste(text);
        let mut lacking = self.session.untypable(text);
        lacking.sort();
        lacking.dedup();
        let codes = Vec::from_iter(lacking.iter().map(|&it| format!("U+{:04X}", u32::from(it))));
        match codes[..] {
            _ if text.is_empty() => "the clipboard holds no text".into(),
            [] => String::new(),
            _ => format!("left out, since no key types them: {}", codes.join(" ")),
        }
    }

    /// Inserts the disc after the one in the drive, or the one before it. Returns a notice.
    fn insert_neighbour(&mut self, backwards: bool) -> String {
        let mut slots = Vec::from_iter(self.session.slots());
        if backwards {
            slots.reverse();
        }
        let inserted = (slots.iter()).position(|&slot| Some(slot) == self.session.inserted());
        match slots.iter().cycle().nth(inserted.map_or(0, |at| at + 1)) {
            Some(&slot) => self.insert(slot),
            None => "there is no disc: drop a .dsk file on this window".into(),
        }
    }

    fn insert(&mut self, slot: Slot) -> String {
        self.session.insert(slot);
        format!("inserted {}", self.storage.disc_name(slot))
    }
}
