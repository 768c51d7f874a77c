//! The drives: their heads and discs, and their motors, which one latch switches together.

use crate::cpc::time::Micros;
use crate::media::dsk::{Disc, Track};

/// How long the motor takes to reach its speed. This is an estimate: AMSDOS allows twice as long.
const SPIN_UP_TIME: Micros = Micros(500_000);
/// The disc stays at speed if the motor is off for less than this, as some loaders make it. This is
/// an estimate.
const HARMLESS_PAUSE: Micros = Micros(10_000);
/// The last cylinder that the head of a 3-inch drive can reach.
const LAST_CYLINDER: u8 = 42;
/// The last cylinder of the larger drive that is assumed for a disc with more cylinders, or with
/// two sides.
pub const LAST_LARGE_CYLINDER: u8 = 101;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drive {
    A,
    B,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Motor {
    pub on: bool,
    /// When the motor reaches its speed if it is on, or comes to rest if it is off.
    pub settles_at: Micros,
}

impl Motor {
    /// The motor slows down at the rate at which it speeds up, so it recovers from a short pause
    /// quickly.
    pub fn switch(&mut self, on: bool, now: Micros) {
        if on != self.on {
            let unsettled = self.settles_at.saturating_sub(now).min(SPIN_UP_TIME);
            let needed = SPIN_UP_TIME - unsettled;
            let is_harmless = on && needed < HARMLESS_PAUSE;
            (self.on, self.settles_at) = (on, if is_harmless { now } else { now + needed });
        }
    }

    pub fn is_at_speed(&self, now: Micros) -> bool {
        self.on && now >= self.settles_at
    }
}

/// A physical drive.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mechanism {
    pub disc: Option<Disc>,
    pub protected: bool,
    /// Where the head really is, which may not be where the controller believes it to be.
    pub cylinder: u8,
}

impl Mechanism {
    /// Whether the disc needs a larger drive than the 3-inch one.
    pub fn is_large(&self) -> bool {
        let large = |disc: &Disc| disc.cylinders() > LAST_CYLINDER + 1 || disc.sides() > 1;
        self.disc.as_ref().is_some_and(large)
    }

    pub fn step(&mut self, inwards: bool) {
        let last = if self.is_large() {
            LAST_LARGE_CYLINDER
        } else {
            LAST_CYLINDER
        };
        if !inwards {
            self.cylinder = self.cylinder.saturating_sub(1);
        } else if self.cylinder < last {
            self.cylinder += 1;
        }
    }

    pub fn is_two_sided(&self) -> bool {
        self.disc.as_ref().is_some_and(|disc| disc.sides() > 1)
    }

    /// A drive with one head ignores the side that is asked for.
    fn side(&self, head: u8) -> u8 {
        head & u8::from(self.is_two_sided())
    }

    pub fn track(&self, head: u8) -> Option<&Track> {
        self.disc.as_ref()?.track(self.cylinder, self.side(head))
    }

    pub fn track_mut(&mut self, head: u8) -> Option<&mut Track> {
        let side = self.side(head);
        self.disc.as_mut()?.track_mut(self.cylinder, side)
    }

    pub fn replace_track(&mut self, head: u8, track: Track) {
        let side = self.side(head);
        if let Some(disc) = &mut self.disc {
            disc.set_track(self.cylinder, side, track);
        }
    }
}
