//! The host's keyboard, clipboard and pads, as one set of keys on the CPC's matrix.

use super::latch::{Chord, Latch};
use crate::cpc::Key;
use crate::session::Session;
use crate::text::unaccented;
use std::collections::BTreeSet;

/// A key of the host's keyboard. The front end numbers them as it likes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct HostKey(pub usize);

#[derive(Default)]
pub struct Keyboard {
    latch: Latch<HostKey>,
    pub arrows_are_joystick: bool,
    /// Pasted text waits here for the keys before it, which include the shortcut's own. With it are
    /// the keys that came after it.
    pasted: Option<(String, Latch<HostKey>)>,
    /// The keys that this holds down on the machine.
    down: BTreeSet<Key>,
}

impl Keyboard {
    /// Presses a key, except that ESC during a paste stops the paste.
    pub fn press(&mut self, session: &mut Session, source: HostKey, chord: Chord) {
        if chord.key == Key::ESC && session.is_typing() {
            return session.stop_typing();
        }
        let switch = as_joystick(chord.key).filter(|_| self.arrows_are_joystick);
        self.latest()
            .press(source, switch.map_or(chord, Chord::from));
    }

    /// Presses the keys that type a text. Of several characters, as for `œ`, only the last stays down.
    pub fn press_text(&mut self, session: &Session, source: HostKey, text: &str) {
        for character in unaccented(text).chars() {
            if let Some([shift @ .., key]) = session.keys_for(character).as_deref() {
                let shift = Some(!shift.is_empty());
                self.latest().press(source, Chord { key: *key, shift });
            }
        }
    }

    pub fn release(&mut self, source: HostKey) {
        self.latest().release(source);
    }

    pub fn release_all(&mut self) {
        self.latest().release_all();
    }

    /// Forgets every key. Call it when the session is replaced by one in which no key is down.
    pub fn start_over(&mut self) {
        *self = Self {
            arrows_are_joystick: self.arrows_are_joystick,
            ..Self::default()
        };
    }

    pub fn paste(&mut self, text: &str) {
        self.release_all();
        self.pasted.get_or_insert_default().0.push_str(text);
    }

    pub fn is_holding_a_key(&self) -> bool {
        !self.arrows_are_joystick && !self.latch.is_idle()
    }

    /// The latch that a new key goes to.
    fn latest(&mut self) -> &mut Latch<HostKey> {
        self.pasted
            .as_mut()
            .map_or(&mut self.latch, |(_, after)| after)
    }

    /// Sets the matrix for the coming frame. `down` holds the pads' keys.
    pub fn apply(&mut self, session: &mut Session, mut down: BTreeSet<Key>) {
        let is_idle = self.down.is_empty() && self.latch.is_idle();
        if let Some((text, after)) = self.pasted.take_if(|_| is_idle) {
            session.type_text(&text);
            self.latch = after;
        }
        // Keys that are pressed while the session types wait their turn.
        if !session.is_typing() || !self.down.is_empty() {
            down.extend(self.latch.next_frame());
        }
        for key in down.symmetric_difference(&self.down) {
            session.set_key(*key, down.contains(key));
        }
        // The session answers a request for a disc with Return, which the player may still be holding.
        session.assists = self.down.is_empty() && down.is_empty();
        self.down = down;
    }
}

/// The switch that a key stands for when the arrows are the joystick.
fn as_joystick(key: Key) -> Option<Key> {
    Some(match key {
        Key::UP => Key::JOY_UP,
        Key::DOWN => Key::JOY_DOWN,
        Key::LEFT => Key::JOY_LEFT,
        Key::RIGHT => Key::JOY_RIGHT,
        Key::SPACE => Key::JOY_FIRE,
        Key::TAB => Key::JOY_FIRE2,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpc::Output;
    use crate::files::MemoryFiles;
    use crate::session::{Setup, Software};

    const RECORDER: &str = " org &4000\nnext: call &BB06\n ld (hl),a\n inc hl\n jr next";
    const TYPED_AT: u16 = 0x5000;
    const SOURCE: HostKey = HostKey(0);

    /// The codes that the firmware reads, when all of `act` happens between two frames.
    fn typed(act: impl FnOnce(&mut Keyboard, &mut Session)) -> String {
        let files = MemoryFiles::default().with("a.asm", RECORDER);
        let program = Software::open("a.asm".as_ref(), &files).unwrap();
        let mut session = Session::new(program, &Setup::default()).unwrap();
        session.machine_mut().registers_mut().set_hl(TYPED_AT);
        let mut keyboard = Keyboard::default();
        act(&mut keyboard, &mut session);
        keyboard.release_all();
        for _ in 0..200 {
            keyboard.apply(&mut session, BTreeSet::new());
            session.run_frame(&mut Output::default());
        }
        let codes = (TYPED_AT..).map(|address| session.machine().peek(address));
        codes
            .take_while(|&code| code != 0)
            .map(char::from)
            .collect()
    }

    #[test]
    fn characters_arrive_whatever_the_host_s_shift_is_doing() {
        let text = typed(|keyboard, session| {
            keyboard.press_text(session, SOURCE, "\"=");
            keyboard.press(session, HostKey(1), Key::SHIFT.into());
            keyboard.press_text(session, SOURCE, "11.Aœê");
        });
        assert_eq!(text, "\"=11.Aoee");
    }

    #[test]
    fn a_paste_keeps_its_place_among_the_keys_and_is_free_of_control() {
        let text = typed(|keyboard, session| {
            keyboard.press_text(session, SOURCE, "un ");
            keyboard.press(session, HostKey(1), Key::CONTROL.into());
            keyboard.paste("Deux");
            keyboard.press_text(session, SOURCE, " trois");
        });
        assert_eq!(text, "un Deux trois");
    }

    #[test]
    fn esc_stops_a_paste() {
        let text = typed(|keyboard, session| {
            keyboard.paste("abcdef");
            keyboard.apply(session, BTreeSet::new());
            keyboard.press(session, SOURCE, Key::ESC.into());
            keyboard.press_text(session, SOURCE, "z");
        });
        assert_eq!(text, "z");
    }
}
