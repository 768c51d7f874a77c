//! What the controller does in the background: it steps the heads for SEEK and RECALIBRATE, and
//! polls the drives' ready signals. SENSE INTERRUPT reports the outcome of both.

use super::{Fdc, SET_UP_TIME, command::st0};
use crate::cpc::time::Micros;

/// RECALIBRATE gives up after this many steps.
const RECALIBRATE_STEPS: u8 = 77;
/// The time of a step is a multiple of this, which SPECIFY chooses.
const STEP_RATE_UNIT: Micros = Micros(2000);
const POLL_PERIOD: Micros = Micros(2048);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Seek {
    /// When the controller next looks at the head, and steps it if need be.
    pub due: Micros,
    pub recalibrating: bool,
    /// The cylinder to reach or, when recalibrating, the number of steps left.
    pub goal: u8,
}

/// What the controller knows of a drive.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Unit {
    /// Where the controller believes the head to be.
    pub cylinder: u8,
    pub seek: Option<Seek>,
    /// The ST0 that SENSE INTERRUPT has yet to collect.
    pub interrupt: Option<u8>,
    /// The drive's ready signal, when the controller last looked at it.
    pub was_ready: bool,
}

impl Unit {
    /// A seek is not over until SENSE INTERRUPT has reported it.
    fn is_seeking(&self) -> bool {
        self.seek.is_some() || self.interrupt.is_some_and(|st0| st0 & st0::SEEK_END != 0)
    }
}

impl Fdc {
    /// Starts a SEEK to this cylinder or, with `None`, a RECALIBRATE.
    pub(super) fn start_seek(&mut self, cylinder: Option<u8>, now: Micros) {
        self.busy_until = now + SET_UP_TIME;
        let unit = &mut self.units[self.command.unit()];
        unit.interrupt = None;
        unit.seek = Some(Seek {
            due: now,
            recalibrating: cylinder.is_none(),
            goal: cylinder.unwrap_or(RECALIBRATE_STEPS),
        });
        if cylinder.is_none() {
            unit.cylinder = 0;
        }
        self.step_heads(now);
    }

    /// Makes the steps that are due by `now`. They are made in order of time, since two units share
    /// each drive.
    pub(super) fn step_heads(&mut self, now: Micros) {
        let next = |fdc: &Self| {
            let units = fdc.units.iter().enumerate();
            let seeks = units.filter_map(|(number, unit)| Some((unit.seek.as_ref()?.due, number)));
            seeks.min().filter(|&(due, _)| due <= now)
        };
        while let Some((due, number)) = next(self) {
            self.step_head(number, due);
        }
    }

    fn step_head(&mut self, number: usize, now: Micros) {
        let ready = self.is_ready(number, now);
        let (unit, drive) = (&mut self.units[number], &mut self.drives[number % 2]);
        let Some(mut seek) = unit.seek.take() else {
            return;
        };
        let outcome = match seek.recalibrating {
            _ if !ready => Some(st0::ABNORMAL | st0::NOT_READY),
            true if drive.cylinder == 0 => Some(0),
            true => (seek.goal == 0).then_some(st0::ABNORMAL | st0::EQUIPMENT_CHECK),
            false => (seek.goal == unit.cylinder).then_some(0),
        };
        if let Some(status) = outcome {
            unit.was_ready = ready;
            unit.interrupt = Some(st0::SEEK_END | status | number as u8);
            return;
        }
        let inwards = !seek.recalibrating && seek.goal > unit.cylinder;
        drive.step(inwards);
        match (seek.recalibrating, inwards) {
            (true, _) => seek.goal -= 1,
            (false, true) => unit.cylinder += 1,
            (false, false) => unit.cylinder -= 1,
        }
        seek.due += STEP_RATE_UNIT * (16 - u64::from(self.timings[0] >> 4));
        unit.seek = Some(seek);
    }

    /// An idle controller polls the drives, and reports one whose ready signal has changed. Between
    /// two accesses a drive can only become ready, so only the first poll and the last are
    /// emulated.
    pub(super) fn poll_drives(&mut self, now: Micros) {
        let (first, last) = (self.time / POLL_PERIOD + 1, now / POLL_PERIOD);
        if first > last {
            return;
        }
        for time in [POLL_PERIOD * first, POLL_PERIOD * last] {
            for number in 0..self.units.len() {
                let ready = self.is_ready(number, time);
                let unit = &mut self.units[number];
                if ready != unit.was_ready && !unit.is_seeking() {
                    let state = if ready { 0 } else { st0::NOT_READY };
                    unit.was_ready = ready;
                    unit.interrupt = Some(st0::READY_CHANGED | state | number as u8);
                }
            }
        }
    }

    /// The low four bits of the main status register, one for each unit that is seeking.
    pub(super) fn seeking_units(&self) -> u8 {
        let busy = self
            .units
            .iter()
            .enumerate()
            .filter(|(_, unit)| unit.is_seeking());
        busy.map(|(number, _)| 1 << number).sum()
    }

    pub(super) fn sense_interrupt(&mut self) {
        let mut units = self.units.iter_mut();
        match units.find_map(|unit| Some([unit.interrupt.take()?, unit.cylinder])) {
            Some(result) => self.set_result(&result),
            None => self.set_result(&[st0::INVALID]),
        }
    }
}
