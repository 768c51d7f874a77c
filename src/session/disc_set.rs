//! A session's discs, and which of them are in the drives.

use crate::cpc::{Drive, Machine};
use crate::media::dsk::Disc;
use std::collections::BTreeMap;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot {
    /// A side of the software, numbered from 1.
    Side(u8),
    Saves,
    /// A disc that was added later, numbered from 0.
    Other(usize),
}

/// A disc, a track and a sector's number.
pub type SectorPlace = (Slot, u8, u8);

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Side(number) => write!(f, "side {number}"),
            Self::Saves => f.write_str("the save disc"),
            Self::Other(index) => write!(f, "extra disc {}", index + 1),
        }
    }
}

#[derive(Clone)]
pub struct DiscSet {
    pub drive: Drive,
    /// Every disc. For one that is in a drive, this is how it was when it went in.
    discs: BTreeMap<Slot, Disc>,
    inserted: Option<Slot>,
    /// The disc that stays in drive B while the others take turns in A.
    in_drive_b: Option<Slot>,
    is_protected: bool,
}

impl DiscSet {
    pub fn new(drive: Drive, sides: &[Disc]) -> Self {
        let slots = (1..=u8::MAX).map(Slot::Side);
        let discs = slots.zip(sides.iter().cloned()).collect();
        Self {
            drive,
            discs,
            inserted: None,
            in_drive_b: None,
            is_protected: false,
        }
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot> {
        self.discs.keys().copied()
    }

    pub fn inserted(&self) -> Option<Slot> {
        self.inserted
    }

    pub fn in_drive_b(&self) -> Option<Slot> {
        self.in_drive_b
    }

    pub fn is_protected(&self) -> bool {
        self.is_protected
    }

    pub fn disc<'a>(&'a self, slot: Slot, machine: &'a Machine) -> Option<&'a Disc> {
        match self.inserted == Some(slot) {
            true => machine.disc(self.drive),
            false if self.in_drive_b == Some(slot) => machine.disc(Drive::B),
            false => self.discs.get(&slot),
        }
    }

    pub fn put(&mut self, slot: Slot, disc: Disc, machine: &mut Machine) {
        if self.inserted == Some(slot) {
            self.load(disc.clone(), machine);
        }
        self.discs.insert(slot, disc);
    }

    pub fn insert(&mut self, slot: Slot, machine: &mut Machine) -> bool {
        if !self.discs.contains_key(&slot) {
            return false;
        }
        if self.in_drive_b == Some(slot) {
            self.empty_drive_b(machine);
        }
        if self.inserted != Some(slot) {
            self.eject(machine);
            self.load(self.discs[&slot].clone(), machine);
            self.inserted = Some(slot);
        }
        true
    }

    pub fn insert_in_drive_b(&mut self, slot: Slot, machine: &mut Machine) {
        if self.drive == Drive::B {
            self.insert(slot, machine);
            return;
        }
        if self.inserted == Some(slot) {
            self.eject(machine);
        }
        self.empty_drive_b(machine);
        if let Some(disc) = self.discs.get(&slot) {
            machine.insert(Drive::B, disc.clone());
            machine.set_protected(Drive::B, self.is_protected);
            self.in_drive_b = Some(slot);
        }
    }

    fn empty_drive_b(&mut self, machine: &mut Machine) {
        if let Some(slot) = self.in_drive_b.take() {
            (self.discs).extend(machine.eject(Drive::B).map(|disc| (slot, disc)));
        }
    }

    fn load(&self, disc: Disc, machine: &mut Machine) {
        machine.insert(self.drive, disc);
        machine.set_protected(self.drive, self.is_protected);
    }

    pub fn set_protected(&mut self, protected: bool, machine: &mut Machine) {
        self.is_protected = protected;
        machine.set_protected(self.drive, protected);
        if self.in_drive_b.is_some() {
            machine.set_protected(Drive::B, protected);
        }
    }

    pub fn set_crc_error(
        &mut self,
        (slot, track, sector): SectorPlace,
        error: bool,
        machine: &mut Machine,
    ) {
        if self.inserted == Some(slot) {
            machine.set_crc_error(self.drive, track, sector, error);
        } else if let Some(disc) = self.discs.get_mut(&slot) {
            disc.set_crc_error(track, sector, error);
        }
    }

    pub fn eject(&mut self, machine: &mut Machine) {
        self.discs
            .extend(self.inserted.take().zip(machine.eject(self.drive)));
    }
}
