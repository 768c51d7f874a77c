//! The host's keyboard, clipboard and pads, as one set of keys on the CPC's matrix.

use super::keymap::as_joystick;
use super::latch::{Chord, Latch};
use crate::cpc::Key;
use crate::playtest::Session;
use crate::text::unaccented;
use std::collections::BTreeSet;
use winit::keyboard::PhysicalKey;

#[derive(Default)]
pub struct Input {
    keyboard: Latch<PhysicalKey>,
    pub arrows_are_joystick: bool,
    /// Pasted text waits for the keys before it, the shortcut's own among them. Those after it wait here.
    pasted: Option<(String, Latch<PhysicalKey>)>,
    down: BTreeSet<Key>,
}

impl Input {
    pub fn press(&mut self, session: &mut Session, source: PhysicalKey, chord: Chord) {
        if chord.key == Key::ESC && session.is_typing() {
            return session.stop_typing();
        }
        let switch = as_joystick(chord.key).filter(|_| self.arrows_are_joystick);
        self.latest()
            .press(source, switch.map_or(chord, Chord::from));
    }

    /// Of several characters, as for `œ`, only the last stays down.
    pub fn press_text(&mut self, session: &Session, source: PhysicalKey, text: &str) {
        for character in unaccented(text).chars() {
            if let Some([shift @ .., key]) = session.keys_for(character).as_deref() {
                let shift = Some(!shift.is_empty());
                self.latest().press(source, Chord { key: *key, shift });
            }
        }
    }

    pub fn release(&mut self, source: PhysicalKey) {
        self.latest().release(source);
    }

    pub fn release_all(&mut self) {
        self.latest().release_all();
    }

    /// For a session in which no key is down.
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
        !self.arrows_are_joystick && !self.keyboard.is_idle()
    }

    fn latest(&mut self) -> &mut Latch<PhysicalKey> {
        self.pasted
            .as_mut()
            .map_or(&mut self.keyboard, |(_, after)| after)
    }

    /// Sets the matrix for the coming frame.
    pub fn apply(&mut self, session: &mut Session, mut down: BTreeSet<Key>) {
        let is_idle = self.down.is_empty() && self.keyboard.is_idle();
        if let Some((text, after)) = self.pasted.take_if(|_| is_idle) {
            session.type_text(&text);
            self.keyboard = after;
        }
        // Keys that are pressed while the session types wait their turn.
        if !session.is_typing() || !self.down.is_empty() {
            down.extend(self.keyboard.next_frame());
        }
        for key in down.symmetric_difference(&self.down) {
            session.set_key(*key, down.contains(key));
        }
        // The session answers a request for a disc with Return, which the player may still be holding.
        session.assists = self.down.is_empty() && down.is_empty();
        self.down = down;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpc::Output;
    use crate::files::MemoryFiles;
    use crate::playtest::{Setup, Subject};
    use winit::keyboard::KeyCode;

    const RECORDER: &str = " org &4000\nnext: call &BB06\n ld (hl),a\n inc hl\n jr next";
    const TYPED_AT: u16 = 0x5000;
    const SOURCE: PhysicalKey = PhysicalKey::Code(KeyCode::KeyQ);

    /// The codes that the firmware reads, when all of `act` happens between two frames.
    fn typed(act: impl FnOnce(&mut Input, &mut Session)) -> String {
        let files = MemoryFiles::default().with("a.asm", RECORDER);
        let program = Subject::open("a.asm".as_ref(), &files).unwrap();
        let mut session = Session::new(program, &Setup::default()).unwrap();
        session.machine_mut().registers_mut().set_hl(TYPED_AT);
        let mut input = Input::default();
        act(&mut input, &mut session);
        input.release_all();
        for _ in 0..200 {
            input.apply(&mut session, BTreeSet::new());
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
        let text = typed(|input, session| {
            input.press_text(session, SOURCE, "\"=");
            input.press(session, KeyCode::ShiftLeft.into(), Key::SHIFT.into());
            input.press_text(session, SOURCE, "11.Aœê");
        });
        assert_eq!(text, "\"=11.Aoee");
    }

    #[test]
    fn a_paste_keeps_its_place_among_the_keys_and_is_free_of_control() {
        let text = typed(|input, session| {
            input.press_text(session, SOURCE, "un ");
            input.press(session, KeyCode::ControlLeft.into(), Key::CONTROL.into());
            input.paste("Deux");
            input.press_text(session, SOURCE, " trois");
        });
        assert_eq!(text, "un Deux trois");
    }

    #[test]
    fn esc_stops_a_paste() {
        let text = typed(|input, session| {
            input.paste("abcdef");
            input.apply(session, BTreeSet::new());
            input.press(session, SOURCE, Key::ESC.into());
            input.press_text(session, SOURCE, "z");
        });
        assert_eq!(text, "z");
    }
}
