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
