//! What a person can do to the machine: the keys and the drive.

use super::typist::Stroke;
use super::{Input, SectorPlace, Session, Slot};
use crate::compile::Probes;
use crate::compile::protocol::{LOADER, SAVE_DISC, Wait};
use crate::cpc::Key;
use crate::media::dsk::Disc;
use crate::text::unaccented;
use std::sync::Arc;

/// A disc that the engine turns down this often will not do.
const MOST_ANSWERS: u8 = 2;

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

    /// A key that goes before those queued, and is not the player's input.
    pub(super) fn answer(&mut self, key: Key) {
        self.typist.queue.push_front(Stroke {
            keys: vec![key],
            waits: false,
        });
    }

    /// Else the text's own Return would turn the page, and two of its lines would run together.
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

    pub fn slots(&self) -> impl Iterator<Item = Slot> {
        self.shelf.slots()
    }

    pub fn inserted(&self) -> Option<Slot> {
        self.shelf.inserted()
    }

    /// As it is now, with all that was written to it.
    pub fn disc(&self, slot: Slot) -> Option<&Disc> {
        self.shelf.disc(slot, &self.machine)
    }

    /// Replaces the disc of a slot, even in the drive.
    pub fn put_disc(&mut self, slot: Slot, disc: Disc) {
        self.shelf.put(slot, disc, &mut self.machine);
    }

    pub fn add_disc(&mut self, disc: Disc) -> Slot {
        let slot = Slot::Other(
            self.slots()
                .filter(|slot| matches!(slot, Slot::Other(_)))
                .count(),
        );
        self.put_disc(slot, disc);
        slot
    }

    /// False, and nothing changes, if there is no such disc.
    pub fn insert(&mut self, slot: Slot) -> bool {
        let exists = self.shelf.insert(slot, &mut self.machine);
        self.look_for_engine();
        exists
    }

    /// Until an engine runs, the one to watch for is that of the disc in the drive. But a loader at
    /// work keeps its own, since it may have read all of it already.
    pub(super) fn look_for_engine(&mut self) {
        let pc = usize::from(self.machine.registers().pc);
        let is_loading = self.watch.probes.is_some() && LOADER.contains(&pc);
        if !self.engine_has_started() && !is_loading {
            let disc = self.machine.disc(self.shelf.drive);
            self.watch.probes = disc.and_then(Probes::read).map(Arc::new);
        }
    }

    /// A replay takes the disc to have been there from the start.
    pub fn insert_in_drive_b(&mut self, slot: Slot) {
        self.shelf.insert_in_drive_b(slot, &mut self.machine);
        self.log.in_drive_b = self.disc(slot).cloned();
    }

    pub fn eject(&mut self) {
        self.shelf.eject(&mut self.machine);
        self.look_for_engine();
    }

    /// Holds for whichever discs are in the drives, until it is changed.
    pub fn set_protected(&mut self, protected: bool) {
        self.log_control(Input::Protect(protected));
        self.shelf.set_protected(protected, &mut self.machine);
    }

    /// Makes a sector fail its CRC, or pass it again, without the disc leaving the drive.
    pub fn set_crc_error(&mut self, sector: SectorPlace, error: bool) {
        self.shelf.set_crc_error(sector, error, &mut self.machine);
    }

    /// The disc that the engine is asking for.
    pub fn wanted_disc(&self) -> Option<Slot> {
        let probes = self
            .watch
            .probes
            .as_ref()
            .filter(|_| self.wait() == Wait::Disc)?;
        Some(match self.machine.peek(probes.wanted_side) {
            SAVE_DISC => Slot::Saves,
            side => Slot::Side(side),
        })
    }

    /// Inserts the disc asked for and presses Return. False if there is none, or it was turned down.
    pub(super) fn answer_disc_request(&mut self) -> bool {
        let Some(slot) = self.wanted_disc().filter(|_| self.typist.is_between_keys()) else {
            return true;
        };
        let answers = self
            .answered
            .filter(|&(last, _)| last == slot)
            .map_or(0, |(_, count)| count);
        if answers == MOST_ANSWERS || !self.insert(slot) {
            self.has_refused_save_disc |= slot == Slot::Saves;
            return false;
        }
        self.answered = Some((slot, answers + 1));
        if self.hides_disc_talk {
            let request = self
                .watch
                .text
                .trim_end()
                .rfind('\n')
                .map_or(0, |at| at + 1);
            self.watch.text.truncate(request);
        }
        self.answer(Key::RETURN);
        self.typist.begin_stroke(&mut self.machine, false);
        true
    }
}

fn spelling(text: &str) -> String {
    unaccented(&text.replace("\r\n", "\n").replace('\r', "\n"))
}
