//! The µPD765 disc controller, as the CPC wires it: no DMA, no interrupt, no terminal count, and a
//! 4 MHz clock that doubles the data sheet's times.

pub mod command;
pub mod drive;
mod format;
mod rotation;
pub mod seek;
pub mod transfer;

pub use drive::Drive;

use super::hazards::{Hazard, LAST_SAFE_TRACK};
use crate::media::dsk::Disc;
use command::{Command, Operation, main_status, st0, st1, st3};
use drive::{Mechanism, Motor};
use seek::Unit;
use transfer::Transfer;

/// From a command's last byte until it shows as started. An estimate: Opera Soft's loader counts on
/// more than 52 µs.
const SET_UP_MICROS: u64 = 64;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fdc {
    /// The last microsecond that has been run.
    pub time: u64,
    pub drives: [Mechanism; 2],
    pub motor: Motor,
    /// The controller counts four drives, but only the low bit of the number is wired.
    pub units: [Unit; 4],
    /// The two parameters of SPECIFY.
    pub timings: [u8; 2],
    pub command: Command,
    /// How many of its bytes have come.
    pub received: u8,
    /// Just after the last byte of a seek or a transfer, it only shows as busy.
    pub busy_until: u64,
    /// The execution phase.
    pub transfer: Option<Transfer>,
    /// The result phase: what is left to read, last byte first.
    pub results: Vec<u8>,
    /// The last byte that went through the data register.
    pub data: u8,
}

impl Fdc {
    pub fn reset(&mut self, now: u64) {
        self.motor.switch(false, now);
        *self = Self {
            drives: std::mem::take(&mut self.drives),
            motor: self.motor.clone(),
            timings: self.timings,
            time: self.time,
            ..Self::default()
        };
    }

    /// Runs every event up to microsecond `now`, in order.
    pub fn catch_up(&mut self, now: u64) {
        if self.transfer.is_none() && self.results.is_empty() && self.received == 0 {
            self.poll_drives(now);
        }
        self.time = now;
        while let Some(due) = self.transfer.as_ref().map(|transfer| transfer.due)
            && due <= now
        {
            self.step_heads(due);
            self.continue_transfer();
        }
        self.step_heads(now);
    }

    pub fn switch_motor(&mut self, on: bool, now: u64) {
        self.catch_up(now);
        self.motor.switch(on, now);
        if !on {
            self.lose_ready();
        }
    }

    pub fn change_disc(&mut self, drive: Drive, disc: Option<Disc>) -> Option<Disc> {
        if self.command.unit() % 2 == drive as usize {
            self.lose_ready();
        }
        // However quick a swap is, the drive was empty in between, and the controller saw it.
        for unit in self.units.iter_mut().skip(drive as usize).step_by(2) {
            unit.was_ready &= disc.is_none();
        }
        let mechanism = &mut self.drives[drive as usize];
        mechanism.protected = false;
        std::mem::replace(&mut mechanism.disc, disc)
    }

    pub fn is_ready(&self, unit: usize, now: u64) -> bool {
        self.drives[unit % 2].disc.is_some() && self.motor.is_at_speed(now)
    }

    pub fn read_status(&mut self, now: u64) -> u8 {
        use main_status::{BUSY, EXECUTING, READY, TO_CPU};
        self.catch_up(now);
        let phase = match &self.transfer {
            Some(_) if now < self.busy_until => BUSY,
            Some(transfer) => {
                let direction = if self.command.takes_data() { 0 } else { TO_CPU };
                BUSY | EXECUTING | direction | if transfer.requesting { READY } else { 0 }
            }
            None if !self.results.is_empty() => READY | TO_CPU | BUSY,
            None if self.received > 0 || now < self.busy_until => READY | BUSY,
            None => READY,
        };
        phase | self.seeking_units()
    }

    pub fn read_data(&mut self, now: u64) -> u8 {
        self.catch_up(now);
        if let Some(transfer) = &mut self.transfer {
            transfer.requesting &= self.command.takes_data();
        } else if let Some(byte) = self.results.pop() {
            self.data = byte;
        }
        self.data
    }

    pub fn write_data(&mut self, value: u8, now: u64) {
        self.catch_up(now);
        if let Some(transfer) = &mut self.transfer {
            if transfer.requesting && self.command.takes_data() {
                (transfer.requesting, self.data) = (false, value);
            }
        } else if self.results.is_empty() {
            self.data = value;
            self.command.0[usize::from(self.received)] = value;
            self.received += 1;
            if self.received >= self.command.length() {
                self.received = 0;
                self.execute(now);
            }
        }
    }

    /// After a byte has been written. READ ID is a usual way to wait for the motor.
    pub fn command_hazard(&self) -> Option<Hazard> {
        let drive = &self.drives[self.command.unit() % 2];
        let has_result = self.results.len() == 7;
        match self.command.operation() {
            _ if self.received > 0 || drive.disc.is_none() => None,
            Operation::Seek if self.command.0[2] > LAST_SAFE_TRACK && !drive.is_large() => {
                Some(Hazard::PastLastTrack)
            }
            _ if self
                .transfer
                .as_ref()
                .is_some_and(|_| self.time < self.busy_until) =>
            {
                (self.seeking_units() != 0).then_some(Hazard::SeekNotSensed)
            }
            Operation::ReadId => None,
            _ => (has_result && !self.motor.is_at_speed(self.time)).then_some(Hazard::MotorNotUp),
        }
    }

    /// As the whole result of a transfer shows, of which ST1 is second.
    pub fn has_overrun(&self) -> bool {
        matches!(self.results[..], [_, _, _, _, _, status, _] if status & st1::OVERRUN != 0)
    }

    fn execute(&mut self, now: u64) {
        let [_, first, second, ..] = self.command.0;
        match self.command.operation() {
            Operation::Specify => self.timings = [first, second],
            Operation::SenseDrive => self.sense_drive(now),
            Operation::SenseInterrupt => self.sense_interrupt(),
            Operation::Recalibrate => self.start_seek(None, now),
            Operation::Seek => self.start_seek(Some(second), now),
            Operation::Invalid => self.answer(&[st0::INVALID]),
            _ => self.start_transfer(now),
        }
    }

    fn answer(&mut self, bytes: &[u8]) {
        self.results.extend(bytes.iter().rev());
    }

    fn sense_drive(&mut self, now: u64) {
        let unit = self.command.unit();
        let drive = &self.drives[unit % 2];
        let signals = [
            (drive.protected || drive.disc.is_none(), st3::PROTECTED),
            (self.is_ready(unit, now), st3::READY),
            (drive.cylinder == 0, st3::TRACK_0),
            (drive.is_two_sided(), st3::TWO_SIDED),
        ];
        let bits = signals.iter().filter(|(on, _)| *on).map(|(_, bit)| bit);
        self.answer(&[bits.sum::<u8>() | self.command.head_and_unit()]);
    }
}
