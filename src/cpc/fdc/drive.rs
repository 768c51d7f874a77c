//! The mechanics: two drives, and the one latch that turns both their motors.

use crate::media::dsk::{Disc, Track};

/// An estimate: AMSDOS allows twice as long.
pub const SPIN_UP_MICROS: u64 = 500_000;
/// An estimate: the disc loses no speed that matters in a break this short. Some loaders make one.
const UNNOTICED_MICROS: u64 = 10_000;
/// A 3-inch drive's head meets its stop after this cylinder.
const LAST_CYLINDER: u8 = 42;
/// That of the larger drive which a disc with more cylinders, or two sides, must have come from.
pub const LAST_LARGE_CYLINDER: u8 = 101;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drive {
    A,
    B,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Motor {
    pub on: bool,
    /// While it is on, when it reaches its speed. While it is off, when it comes to rest.
    pub settles_at: u64,
}

impl Motor {
    /// It slows down as fast as it speeds up, so a short break costs little.
    pub fn switch(&mut self, on: bool, now: u64) {
        if on != self.on {
            let unsettled = self.settles_at.saturating_sub(now).min(SPIN_UP_MICROS);
            let needed = SPIN_UP_MICROS - unsettled;
            let is_unnoticed = on && needed < UNNOTICED_MICROS;
            (self.on, self.settles_at) = (on, if is_unnoticed { now } else { now + needed });
        }
    }

    pub fn is_at_speed(&self, now: u64) -> bool {
        self.on && now >= self.settles_at
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mechanism {
    pub disc: Option<Disc>,
    pub protected: bool,
    /// Where the head is, whatever the controller believes.
    pub cylinder: u8,
}

impl Mechanism {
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
