//! The machine's two units of time. Each has its own type, so that they cannot be mixed up.
//!
//! The Z80 runs at 4 MHz and counts [`TStates`]. The other chips count [`Micros`]. A value is
//! either a duration or a time since power-on, and microsecond `n` lasts from time `n` to `n + 1`.

use std::ops::{Add, AddAssign, Div, Mul, Rem, Sub};

const T_STATES_PER_MICRO: u64 = 4;

/// A number of cycles of the Z80's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(transparent)]
pub struct TStates(pub u64);

/// A number of emulated microseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Micros(pub u64);

/// Gives a unit of time its limits, its addition and its subtraction.
macro_rules! arithmetic {
    ($unit:ident) => {
        impl $unit {
            pub const ZERO: Self = Self(0);
            pub const MAX: Self = Self(u64::MAX);
        }

        impl Add for $unit {
            type Output = Self;

            #[inline(always)]
            fn add(self, other: Self) -> Self {
                Self(self.0 + other.0)
            }
        }

        impl AddAssign for $unit {
            #[inline(always)]
            fn add_assign(&mut self, other: Self) {
                self.0 += other.0;
            }
        }

        impl Sub for $unit {
            type Output = Self;

            #[inline(always)]
            fn sub(self, other: Self) -> Self {
                Self(self.0 - other.0)
            }
        }
    };
}

arithmetic!(TStates);
arithmetic!(Micros);

impl TStates {
    /// Whether a microsecond starts at this time.
    #[inline(always)]
    pub fn is_aligned(self) -> bool {
        self.0.is_multiple_of(T_STATES_PER_MICRO)
    }

    /// Rounds up to a time at which a microsecond starts.
    #[inline(always)]
    pub fn align_up(self) -> Self {
        Self((self.0 + (T_STATES_PER_MICRO - 1)) & !(T_STATES_PER_MICRO - 1))
    }

    /// Converts, rounding down: the number of microseconds that have ended.
    #[inline(always)]
    pub fn to_micros_floor(self) -> Micros {
        Micros(self.0 / T_STATES_PER_MICRO)
    }

    /// Converts, rounding up: the number of microseconds that have begun.
    #[inline(always)]
    pub fn to_micros_ceil(self) -> Micros {
        self.align_up().to_micros_floor()
    }
}

impl Micros {
    #[inline(always)]
    pub fn to_t_states(self) -> TStates {
        TStates(self.0 * T_STATES_PER_MICRO)
    }

    /// How long the CRTC takes to count this many characters, at one a microsecond.
    #[inline(always)]
    pub(super) fn of_characters(count: impl Into<u64>) -> Self {
        Self(count.into())
    }

    /// How many characters the CRTC counts in this time.
    #[inline(always)]
    pub(super) fn characters(self) -> u64 {
        self.0
    }

    #[inline(always)]
    pub fn saturating_add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }

    #[inline(always)]
    pub fn saturating_sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }

    #[inline(always)]
    pub fn checked_sub(self, other: Self) -> Option<Self> {
        self.0.checked_sub(other.0).map(Self)
    }
}

impl Mul<u64> for Micros {
    type Output = Self;

    #[inline(always)]
    fn mul(self, count: u64) -> Self {
        Self(self.0 * count)
    }
}

impl Div<u64> for Micros {
    type Output = Self;

    #[inline(always)]
    fn div(self, parts: u64) -> Self {
        Self(self.0 / parts)
    }
}

/// Dividing by a period gives the number of whole periods.
impl Div for Micros {
    type Output = u64;

    #[inline(always)]
    fn div(self, period: Self) -> u64 {
        self.0 / period.0
    }
}

impl Rem for Micros {
    type Output = Self;

    #[inline(always)]
    fn rem(self, period: Self) -> Self {
        Self(self.0 % period.0)
    }
}
