//! Typing text and pressing keys.

use super::Session;
use super::typist::Stroke;
use crate::compile::protocol::Wait;
use crate::cpc::Key;
use crate::text::unaccented;

impl Session {
    /// The keys that type a character together, in the firmware's layout.
    pub fn keys_for(&self, character: char) -> Option<Vec<Key>> {
        let stroke = self.firmware.layout.keys_for(character)?;
        Some(
            stroke
                .shift
                .then_some(Key::SHIFT)
                .into_iter()
                .chain([stroke.key])
                .collect(),
        )
    }

    /// The characters of `text` that no key types, even without their accents.
    pub fn untypable(&self, text: &str) -> Vec<char> {
        let is_untypable = |&character: &char| self.keys_for(character).is_none();
        spelling(text).chars().filter(is_untypable).collect()
    }

    /// Queues the text, to be typed as time passes and whenever the program is not busy.
    /// Returns the characters that it has to leave out.
    pub fn type_text(&mut self, text: &str) -> Vec<char> {
        self.watch.text.clear();
        self.chain_text(text);
        self.queue_text(text, true);
        self.untypable(text)
    }

    pub(super) fn queue_text(&mut self, text: &str, waits: bool) {
        for character in spelling(text).chars() {
            let stroke = self.keys_for(character).map(|keys| Stroke { keys, waits });
            self.typist.queue.extend(stroke);
        }
    }

    /// Queues one press of these keys together.
    pub fn tap(&mut self, keys: &[Key]) {
        self.watch.text.clear();
        self.typist.queue.push_back(Stroke {
            keys: keys.to_vec(),
            waits: false,
        });
    }

    /// Presses a key to answer the engine, ahead of the keys that are queued.
    pub(super) fn answer(&mut self, key: Key) {
        self.typist.queue.push_front(Stroke {
            keys: vec![key],
            waits: false,
        });
    }

    /// Turns a page that holds up a queued text. The text's own Return would otherwise do it, and two
    /// of its lines would run together.
    pub(super) fn turn_page_for_text(&mut self) {
        let queue = &self.typist.queue;
        let has_text = queue.len() > 1 && queue[0].waits && queue[0].keys != [Key::RETURN];
        if has_text && self.typist.is_between_keys() && self.wait() == Wait::More {
            self.answer(Key::RETURN);
        }
    }

    pub fn is_typing(&self) -> bool {
        !self.typist.is_done()
    }

    /// Forgets the keys that are still queued.
    pub fn stop_typing(&mut self) {
        self.typist.queue.clear();
    }

    pub fn set_key(&mut self, key: Key, down: bool) {
        if down {
            self.watch.text.clear();
        }
        self.machine.set_key(key, down);
    }

    /// Holds keys down for exactly this long.
    pub fn hold(&mut self, keys: &[Key], micros: u64) {
        keys.iter().for_each(|&key| self.set_key(key, true));
        self.run_for(micros);
        keys.iter().for_each(|&key| self.set_key(key, false));
    }
}

/// A text as the CPC can type it: without accents, and with one character for each line break.
fn spelling(text: &str) -> String {
    unaccented(&text.replace("\r\n", "\n").replace('\r', "\n"))
}
