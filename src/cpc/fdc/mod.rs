//! The FDC (floppy disc controller): a µPD765, as the CPC wires it. It has no DMA, no interrupt and
//! no terminal count, and its 4 MHz clock doubles the data sheet's times.
//!
//! The Z80 polls a status register, and exchanges bytes through a data register. A command has up
//! to three phases: the Z80 writes its bytes, the controller executes it, and the Z80 reads the
//! result. This file handles the registers and the phases. A *transfer* is the execution of a
//! command that reads or writes the disc.

pub mod command;
pub mod drive;
mod format;
mod rotation;
pub mod seek;
pub mod transfer;

pub use drive::Drive;

use super::{
    hazards::{Hazard, LAST_SAFE_TRACK},
    time::Micros,
};
use crate::media::dsk::Disc;
use command::{Command, Operation, main_status, st0, st1, st3};
use drive::{Mechanism, Motor};
use seek::Unit;
use transfer::Transfer;

/// The time from a command's last byte until the status shows that it has started. This is an
/// estimate: Opera Soft's loader needs more than 52 µs.
const SET_UP_TIME: Micros = Micros(64);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fdc {
    /// The last microsecond that has been run.
    pub time: Micros,
    pub drives: [Mechanism; 2],
    pub motor: Motor,
    /// The controller tracks four drives, or units. Only the low bit of the unit's number is wired,
    /// so units 2 and 3 are drives A and B again.
    pub units: [Unit; 4],
    /// The two parameters of SPECIFY.
    pub timings: [u8; 2],
    pub command: Command,
    /// How many bytes of the command have been received.
    pub received: u8,
    /// The end of the set-up time of the latest seek or transfer.
    pub busy_until: Micros,
    /// The state of the execution phase.
    pub transfer: Option<Transfer>,
    /// The bytes of the result phase that are left to read, in reverse order.
    pub results: Vec<u8>,
    /// The last byte that went through the data register.
    pub data: u8,
}

impl Fdc {
    pub fn reset(&mut self, now: Micros) {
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
    pub fn catch_up(&mut self, now: Micros) {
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

    pub fn switch_motor(&mut self, on: bool, now: Micros) {
        self.catch_up(now);
        self.motor.switch(on, now);
        if !on {
            self.abort_transfer();
        }
    }

    pub fn change_disc(&mut self, drive: Drive, disc: Option<Disc>) -> Option<Disc> {
        if self.command.unit() % 2 == drive as usize {
            self.abort_transfer();
        }
        // However quickly discs are swapped, the controller saw the drive empty in between.
        for unit in self.units.iter_mut().skip(drive as usize).step_by(2) {
            unit.was_ready &= disc.is_none();
        }
        let mechanism = &mut self.drives[drive as usize];
        mechanism.protected = false;
        std::mem::replace(&mut mechanism.disc, disc)
    }

    pub fn is_ready(&self, unit: usize, now: Micros) -> bool {
        self.drives[unit % 2].disc.is_some() && self.motor.is_at_speed(now)
    }

    pub fn read_status(&mut self, now: Micros) -> u8 {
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

    pub fn read_data(&mut self, now: Micros) -> u8 {
        self.catch_up(now);
        if let Some(transfer) = &mut self.transfer {
            transfer.requesting &= self.command.takes_data();
        } else if let Some(byte) = self.results.pop() {
            self.data = byte;
        }
        self.data
    }

    pub fn write_data(&mut self, value: u8, now: Micros) {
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

    /// The hazard, if any, of a command whose last byte has just been written. READ ID with a slow
    /// motor is none, since that is a usual way to wait for the motor.
    pub fn command_hazard(&self) -> Option<Hazard> {
        let drive = &self.drives[self.command.unit() % 2];
        let has_result = self.results.len() == 7;
        match self.command.operation() {
            _ if self.received > 0 || drive.disc.is_none() => None,
            Operation::Seek if self.command.0[2] > LAST_SAFE_TRACK && !drive.is_large() => {
                Some(Hazard::PastLastTrack)
            }
            _ if self.transfer.is_some() && self.time < self.busy_until => {
                (self.seeking_units() != 0).then_some(Hazard::SeekNotSensed)
            }
            Operation::ReadId => None,
            _ => (has_result && !self.motor.is_at_speed(self.time)).then_some(Hazard::MotorNotUp),
        }
    }

    /// Whether a transfer's result is waiting with none of its seven bytes read, and its ST1
    /// reports an overrun.
    pub fn has_overrun(&self) -> bool {
        matches!(self.results[..], [_, _, _, _, _, status, _] if status & st1::OVERRUN != 0)
    }

    fn execute(&mut self, now: Micros) {
        let [_, first, second, ..] = self.command.0;
        match self.command.operation() {
            Operation::Specify => self.timings = [first, second],
            Operation::SenseDrive => self.sense_drive(now),
            Operation::SenseInterrupt => self.sense_interrupt(),
            Operation::Recalibrate => self.start_seek(None, now),
            Operation::Seek => self.start_seek(Some(second), now),
            Operation::Invalid => self.set_result(&[st0::INVALID]),
            _ => self.start_transfer(now),
        }
    }

    fn set_result(&mut self, bytes: &[u8]) {
        self.results.extend(bytes.iter().rev());
    }

    fn sense_drive(&mut self, now: Micros) {
        let unit = self.command.unit();
        let drive = &self.drives[unit % 2];
        let signals = [
            (drive.protected || drive.disc.is_none(), st3::PROTECTED),
            (self.is_ready(unit, now), st3::READY),
            (drive.cylinder == 0, st3::TRACK_0),
            (drive.is_two_sided(), st3::TWO_SIDED),
        ];
        let bits = signals.iter().filter(|(on, _)| *on).map(|(_, bit)| bit);
        self.set_result(&[bits.sum::<u8>() | self.command.head_and_unit()]);
    }
}
