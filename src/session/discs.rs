//! Changing the discs, as the user or the engine asks.

use super::{Input, SectorPlace, Session, Slot};
use crate::compile::Probes;
use crate::compile::protocol::{LOADER, SAVE_DISC, Wait};
use crate::cpc::Key;
use crate::media::dsk::Disc;
use std::sync::Arc;

/// After the engine has refused a disc this many times in a row, it is not offered again.
const MOST_ANSWERS: u8 = 2;

impl Session {
    /// The slots that hold a disc.
    pub fn slots(&self) -> impl Iterator<Item = Slot> {
        self.discs.slots()
    }

    pub fn inserted(&self) -> Option<Slot> {
        self.discs.inserted()
    }

    /// The disc of a slot as it is now, with all that was written to it.
    pub fn disc(&self, slot: Slot) -> Option<&Disc> {
        self.discs.disc(slot, &self.machine)
    }

    /// Replaces the disc of a slot, even in the drive.
    pub fn put_disc(&mut self, slot: Slot, disc: Disc) {
        self.discs.put(slot, disc, &mut self.machine);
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

    /// Puts a slot's disc in the drive. If there is no such disc, it returns false and changes nothing.
    pub fn insert(&mut self, slot: Slot) -> bool {
        let exists = self.discs.insert(slot, &mut self.machine);
        self.look_for_engine();
        exists
    }

    /// Reads, from the disc in the drive, the addresses at which to watch its engine. It keeps the old
    /// ones if an engine is running, or if a loader is, since that may have read all its engine
    /// already.
    pub(super) fn look_for_engine(&mut self) {
        let pc = usize::from(self.machine.registers().pc);
        let is_loading = self.watch.probes.is_some() && LOADER.contains(&pc);
        if !self.engine_has_started() && !is_loading {
            let disc = self.machine.disc(self.discs.drive);
            self.watch.probes = disc.and_then(Probes::read).map(Arc::new);
        }
    }

    /// A replay takes the disc to have been there from the start.
    pub fn insert_in_drive_b(&mut self, slot: Slot) {
        self.discs.insert_in_drive_b(slot, &mut self.machine);
        self.log.in_drive_b = self.disc(slot).cloned();
    }

    pub fn eject(&mut self) {
        self.discs.eject(&mut self.machine);
        self.look_for_engine();
    }

    /// Write-protects the discs in the drives, and any that are inserted later, or stops doing so.
    pub fn set_protected(&mut self, protected: bool) {
        self.log_control(Input::Protect(protected));
        self.discs.set_protected(protected, &mut self.machine);
    }

    /// Makes a sector fail its CRC, or pass it again, without the disc leaving the drive.
    pub fn set_crc_error(&mut self, sector: SectorPlace, error: bool) {
        self.discs.set_crc_error(sector, error, &mut self.machine);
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

    /// Inserts the disc that the engine asks for, if it asks, and presses Return. Returns false if that
    /// disc is missing or has been refused.
    pub(super) fn answer_disc_request(&mut self) -> bool {
        let Some(slot) = self.wanted_disc().filter(|_| self.typist.is_between_keys()) else {
            return true;
        };
        if slot == Slot::Saves {
            self.chain_save_disc();
        }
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
